#include "load/source.h"

#include "base/report.h"
#include "gtfs/feed_limits.h"
#include "load/inflate.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

struct Source {
    char *path;
    zip_t *zip;   // NULL for a folder
    GTree *files; // lower-case name -> path, in the zip or on disk
};

struct SourceFile {
    char *label;
    zip_file_t *entry;
    Inflater *inflater; // if the entry is deflated
    int descriptor;
    uint64_t size, bytes_read;
    char *failure;
};

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return strcmp(a, b);
}

// Of names that differ only in case, the one in lower case counts.
static void add_file(Source *source, const char *name, char *path) {
    char *key = g_ascii_strdown(name, -1);
    const char *rival = g_tree_lookup(source->files, key);
    if (*name && *name != '.' && (!rival || strcmp(path, rival) > 0)) {
        g_tree_replace(source->files, key, path);
    } else {
        g_free(key);
        g_free(path);
    }
}

static bool list_folder(Source *source, BynineReport *report) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(source->path, 0, &error);
    if (!folder)
        return report_fail(report, "unreadable-feed", "%s", error->message);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(source->path, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            add_file(source, name, g_steal_pointer(&path));
    }
    return true;
}

static const char *entry_path(zip_t *zip, zip_int64_t index) {
    const char *path = zip_get_name(zip, index, 0);
    return path ? path : "";
}

// Some Windows tools separate folders with backslashes.
static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !strchr("/\\", path[length - 1]))
        length--;
    return length;
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++)
        depth += *path == '/' || *path == '\\';
    return depth;
}

static bool list_zip(Source *source, BynineReport *report) {
    zip_int64_t count = zip_get_num_entries(source->zip, 0);
    const char *stops = NULL, *rival = NULL;
    for (zip_int64_t i = 0; i < count; i++) {
        const char *path = entry_path(source->zip, i);
        if (g_ascii_strcasecmp(path + folder_length(path), "stops.txt") != 0 || strstr(path, "__MACOSX"))
            continue;
        if (!stops || depth_of(path) < depth_of(stops)) {
            stops = path;
            rival = NULL;
        } else if (depth_of(path) == depth_of(stops)) {
            rival = path;
        }
    }
    if (rival)
        return report_fail(report, "several-feeds", "%s holds both %s and %s; unpack it and name each folder",
                           source->path, stops, rival);
    size_t prefix = stops ? folder_length(stops) : 0;
    for (zip_int64_t i = 0; stops && i < count; i++) {
        const char *path = entry_path(source->zip, i);
        if (folder_length(path) == prefix && strncmp(path, stops, prefix) == 0)
            add_file(source, path + prefix, g_strdup(path));
    }
    return true;
}

static bool open_zip(Source *source, BynineReport *report) {
    int code;
    source->zip = zip_open(source->path, ZIP_RDONLY, &code);
    if (source->zip)
        return list_zip(source, report);
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    report_fail(report, "unreadable-feed", "cannot open %s: %s; a feed is a complete GTFS zip or a folder",
                source->path, zip_error_strerror(&error));
    zip_error_fini(&error);
    return false;
}

Source *source_open(const char *path, BynineReport *report) {
    struct stat status;
    if (stat(path, &status) != 0) {
        report_fail(report, "missing-feed", "cannot open %s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(Source) source = g_new0(Source, 1);
    source->path = g_strdup(path);
    source->files = g_tree_new_full(compare_names, NULL, g_free, g_free);
    bool listed = S_ISDIR(status.st_mode) ? list_folder(source, report) : open_zip(source, report);
    return listed ? g_steal_pointer(&source) : NULL;
}

void source_free(Source *source) {
    if (source->zip)
        zip_discard(source->zip);
    g_tree_unref(source->files);
    g_free(source->path);
    g_free(source);
}

const char *source_path(const Source *source) {
    return source->path;
}

static Subject subject_of(const char *name) {
    return g_str_equal(name, FARES_FILE) || g_str_equal(name, FARE_RULES_FILE) ? SUBJECT_FARES
                                                                               : SUBJECT_TIMETABLE;
}

const char **source_names(const Source *source, Subject subject) {
    const char **names = g_new0(const char *, g_tree_nnodes(source->files) + 1), **name = names;
    for (GTreeNode *node = g_tree_node_first(source->files); node; node = g_tree_node_next(node))
        if (subject_of(g_tree_node_key(node)) == subject)
            *name++ = g_tree_node_key(node);
    return names;
}

bool source_has(const Source *source, const char *name) {
    return g_tree_lookup(source->files, name) != NULL;
}

// These two return the size that the file takes up in its source.
static uint64_t open_entry(SourceFile *file, zip_t *zip, const char *path) {
    zip_stat_t status;
    bool found = zip_stat(zip, path, 0, &status) == 0;
    bool deflated = found && status.comp_method == ZIP_CM_DEFLATE;
    if (!found || !(file->entry = zip_fopen_index(zip, status.index, deflated ? ZIP_FL_COMPRESSED : 0))) {
        file->failure = g_strdup(zip_strerror(zip));
        return 0;
    }
    file->inflater = deflated ? inflater_new(file->entry, status.crc) : NULL;
    file->size = status.size;
    return status.comp_size;
}

static uint64_t open_plain(SourceFile *file, const char *path) {
    struct stat status;
    file->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        file->failure = g_strdup(g_strerror(errno));
    else
        file->size = status.st_size;
    return file->size;
}

static bool check_size(const SourceFile *file, uint64_t packed_size, BynineReport *report) {
    g_autofree char *size = g_format_size_full(file->size, G_FORMAT_SIZE_IEC_UNITS);
    if (file->size > MAX_FILE_BYTES)
        return report_fail(report, "input-limit", "%s holds %s, over the limit of %u GiB; split the feed",
                           file->label, size, (unsigned)(MAX_FILE_BYTES >> 30));
    if (file->size > MAX_BYTES_AT_ANY_RATIO && file->size / MAX_PACKING_RATIO > packed_size)
        return report_fail(report, "input-limit",
                           "%s unpacks to %s, over %d times its packed size; if it is a real timetable, "
                           "unpack the zip and name the folder",
                           file->label, size, MAX_PACKING_RATIO);
    return true;
}

SourceFile *source_file_open(Source *source, const char *name, BynineReport *report) {
    const char *path = g_tree_lookup(source->files, name);
    g_autoptr(SourceFile) file = g_new(SourceFile, 1);
    *file = (SourceFile){.label = g_strdup_printf("%s: %s", source->path, name), .descriptor = -1};
    uint64_t packed_size = source->zip ? open_entry(file, source->zip, path) : open_plain(file, path);
    return source_file_check(file, report) && check_size(file, packed_size, report) ? g_steal_pointer(&file)
                                                                                    : NULL;
}

void source_file_free(SourceFile *file) {
    if (file->entry)
        zip_fclose(file->entry);
    if (file->descriptor >= 0)
        close(file->descriptor);
    g_free(file->inflater);
    g_free(file->failure);
    g_free(file->label);
    g_free(file);
}

uint64_t source_file_size(const SourceFile *file) {
    return file->size;
}

ptrdiff_t source_file_read(void *data, char *buffer, size_t size) {
    SourceFile *file = data;
    ptrdiff_t got = file->inflater ? inflater_read(file->inflater, buffer, size)
                    : file->entry  ? zip_fread(file->entry, buffer, size)
                                   : TEMP_FAILURE_RETRY(read(file->descriptor, buffer, size));
    if (got < 0)
        file->failure = g_strdup(file->entry ? "the zip is damaged; get a fresh copy" : g_strerror(errno));
    else if ((file->bytes_read += got) > file->size)
        file->failure = g_strdup("it is longer than its stated size");
    return file->failure ? -1 : got;
}

bool source_file_check(const SourceFile *file, BynineReport *report) {
    return !file->failure ||
           report_fail(report, "unreadable-feed", "%s cannot be read: %s", file->label, file->failure);
}

// A zip states each file's checksum, and reading the file verifies it.
static bool add_entry_to_key(const Source *source, const char *name, CacheKey *key) {
    zip_stat_t status;
    if (zip_stat(source->zip, g_tree_lookup(source->files, name), 0, &status) != 0)
        return false;
    uint64_t facts[] = {status.crc, status.size, status.comp_size, status.encryption_method};
    cache_key_add(key, facts, sizeof facts);
    return true;
}

static bool add_table_to_key(Source *source, const char *name, CacheKey *key) {
    g_autoptr(SourceFile) file = source_file_open(source, name, &(BynineReport){0});
    char block[1 << 16];
    ptrdiff_t got = -1;
    while (file && (got = source_file_read(file, block, sizeof block)) > 0)
        cache_key_add(key, block, got);
    return got == 0;
}

bool source_key(Source *source, Subject subject, CacheKey *key) {
    *key = cache_key(subject == SUBJECT_FARES ? "fares" : "feed");
    g_autofree const char **names = source_names(source, subject);
    for (const char **name = names; *name; name++) {
        cache_key_add(key, *name, strlen(*name));
        if (g_str_has_suffix(*name, ".txt") &&
            !(source->zip ? add_entry_to_key(source, *name, key) : add_table_to_key(source, *name, key)))
            return false;
    }
    return true;
}
