#include "shard/fields.h"

#include "base/report.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define SIGNATURE "bynine shard "
#define FIRST_LINE SIGNATURE "1\n"

enum { BLOCK_BYTES = 1 << 16 };

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); // arrays are stored as they are in memory

G_DEFINE_AUTOPTR_CLEANUP_FUNC(XXH3_state_t, XXH3_freeState)

void put_bytes(FILE *stream, const void *bytes, size_t count) {
    if (count)
        (void)fwrite(bytes, 1, count, stream);
}

void put_number(FILE *stream, uint32_t number) {
    put_bytes(stream, &number, sizeof number);
}

void put_text(FILE *stream, const char *text) {
    put_number(stream, strlen(text));
    put_bytes(stream, text, strlen(text));
}

typedef struct {
    XXH3_state_t *hash;
    FILE *target; // may be NULL
} Tap;

static ssize_t pass_through(void *cookie, const char *bytes, size_t count) {
    const Tap *tap = cookie;
    XXH3_128bits_update(tap->hash, bytes, count);
    return (ssize_t)(tap->target ? fwrite(bytes, 1, count, tap->target) : count);
}

static bool write_hashed(FILE *target, FieldWriter *write, const void *user, XXH128_hash_t *hash) {
    g_autoptr(XXH3_state_t) state = XXH3_createState();
    XXH3_128bits_reset(state);
    Tap tap = {state, target};
    FILE *stream = fopencookie(&tap, "w", (cookie_io_functions_t){.write = pass_through});
    char buffer[BLOCK_BYTES];
    (void)setvbuf(stream, buffer, _IOFBF, sizeof buffer);
    bool done = write(user, stream);
    (void)fclose(stream);
    *hash = XXH3_128bits_digest(state);
    return done;
}

bool shard_file_write(FILE *stream, FieldWriter *write, const void *user, BynineReport *report) {
    XXH128_hash_t hash;
    (void)fputs(FIRST_LINE, stream);
    if (!write_hashed(stream, write, user, &hash))
        return false;
    put_bytes(stream, &hash.low64, sizeof hash.low64);
    // A pipe or a device has nothing to wait for.
    return report_written(report, stream) &&
           (fsync(fileno(stream)) == 0 || errno == EINVAL ||
            report_fail(report, "write-failed", "cannot write the shard: %s", g_strerror(errno)));
}

char *shard_digest(FieldWriter *write, const void *user) {
    XXH128_hash_t hash;
    write_hashed(NULL, write, user, &hash);
    return g_strdup_printf("%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

static bool check_first_line(ShardFile *file) {
    char line[sizeof FIRST_LINE] = "";
    size_t count = fread(line, 1, strlen(FIRST_LINE), file->stream);
    if (memcmp(line, FIRST_LINE, count) == 0)
        return true; // or cut short, which the checksum shows
    if (g_str_has_prefix(line, SIGNATURE) && g_ascii_isdigit(line[strlen(SIGNATURE)]))
        return report_fail(file->report, "shard-version",
                           "%s is a shard in a later format: merge it with the bynine that made it",
                           file->path);
    return report_fail(file->report, "not-a-shard",
                       "%s is not a shard: name only the files that --shard wrote", file->path);
}

static bool go_to_fields(ShardFile *file) {
    return shard_file_expect(file, fseek(file->stream, strlen(FIRST_LINE), SEEK_SET) == 0);
}

bool shard_file_open(ShardFile *file, const char *path, BynineReport *report) {
    *file = (ShardFile){path, .report = report};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return report_fail(report, "not-a-shard", "%s is not a file: name each shard, as in shards/*", path);
    if (!(file->stream = fopen(path, "rbe")) || fstat(fileno(file->stream), &status) != 0)
        return report_fail(report, "unreadable-shard", "cannot read %s: %s", path, g_strerror(errno));
    off_t end = status.st_size - (off_t)sizeof file->checksum, start = strlen(FIRST_LINE);
    file->left_bytes = MAX(end, start) - start;
    return check_first_line(file) &&
           shard_file_expect(file, end > start && fseeko(file->stream, end, SEEK_SET) == 0 &&
                                       fread(&file->checksum, sizeof file->checksum, 1, file->stream) == 1) &&
           go_to_fields(file);
}

void shard_file_clear(ShardFile *file) {
    if (file->stream)
        (void)fclose(file->stream);
}

bool shard_file_verify(ShardFile *file) {
    g_autoptr(XXH3_state_t) state = XXH3_createState();
    XXH3_128bits_reset(state);
    char block[BLOCK_BYTES];
    for (uint64_t left = file->left_bytes, count;
         (count = fread(block, 1, MIN(left, sizeof block), file->stream)); left -= count)
        XXH3_128bits_update(state, block, count);
    return shard_file_expect(file, XXH3_128bits_digest(state).low64 == file->checksum) && go_to_fields(file);
}

bool shard_file_expect(ShardFile *file, bool condition) {
    file->is_damaged |= !condition;
    return !file->is_damaged || report_fail(file->report, "damaged-shard",
                                            "%s is damaged or cut short: run that shard again", file->path);
}

void get_bytes(ShardFile *file, void *bytes, size_t count) {
    if (!count)
        return;
    if (shard_file_expect(file, count <= file->left_bytes && fread(bytes, count, 1, file->stream) == 1))
        file->left_bytes -= count;
    else
        memset(bytes, 0, count);
}

void skip_bytes(ShardFile *file, uint64_t count) {
    if (shard_file_expect(file,
                          count <= file->left_bytes && fseeko(file->stream, (off_t)count, SEEK_CUR) == 0))
        file->left_bytes -= count;
}

uint32_t get_number(ShardFile *file) {
    uint32_t number;
    get_bytes(file, &number, sizeof number);
    return number;
}

uint32_t get_count(ShardFile *file) {
    uint32_t count = get_number(file);
    return shard_file_expect(file, count <= file->left_bytes) ? count : 0;
}

char *get_text(ShardFile *file) {
    size_t length = get_count(file);
    char *text = g_malloc0(length + 1);
    get_bytes(file, text, length);
    return text;
}
