#include "shard/merge.h"

#include "base/report.h"
#include "shard/contents.h"
#include "sums/summary.h"
#include "write/matrix.h"

enum { NAMED_GAPS = 20 };

typedef struct {
    const char *path;
    uint32_t number;
    OriginRange origins;
    uint64_t checksum, results_bytes;
} Part;

static bool read_points(Merge *merge, ShardFile *file, const ShardLabel *label) {
    return (merge->origins = get_points(file)) &&
           shard_file_expect(file, merge->origins->count == label->origin_count) &&
           (merge->command != BYNINE_MATRIX || (merge->destinations = get_points(file)));
}

// The first file's label stands for the run.
static bool add_part(Merge *merge, const char *path, ShardLabel *run) {
    g_auto(ShardFile) file;
    g_auto(ShardLabel) later = {0};
    ShardLabel *label = merge->parts->len ? &later : run;
    if (!shard_file_open(&file, path, merge->report) || !shard_file_verify(&file) || !get_label(&file, label))
        return false;
    g_autofree char *difference = shard_difference(run, label);
    if (difference)
        return report_fail(merge->report, "mismatched-shard",
                           "%s and %s are not of one run: they differ in %s",
                           g_array_index(merge->parts, Part, 0).path, path, difference);
    merge->command = shard_command(run);
    if (!shard_file_expect(&file, label->origin_count == run->origin_count) ||
        (label->number == 1 && !merge->origins && !read_points(merge, &file, label)))
        return false;
    Part part = {path, label->number, shard_origins(label), file.checksum, file.left_bytes};
    g_array_append_val(merge->parts, part);
    return true;
}

static int compare_parts(const void *one, const void *other) {
    return COMPARE(((const Part *)one)->number, ((const Part *)other)->number);
}

static bool check_each_once(const Merge *merge, uint32_t count) {
    const Part *parts = (Part *)merge->parts->data;
    g_autoptr(GString) gaps = g_string_new(NULL);
    for (uint32_t i = 0, wanted = 1, gap_count = 0; i <= merge->parts->len; i++) {
        uint32_t number = i < merge->parts->len ? parts[i].number : count + 1;
        if (number < wanted)
            return report_fail(merge->report, "repeated-shard",
                               "%s and %s are both shard %u/%u: name it once", parts[i - 1].path,
                               parts[i].path, number, count);
        if (number > wanted && gap_count++ < NAMED_GAPS)
            g_string_append_printf(gaps, number > wanted + 1 ? ", %u-%u" : ", %u", wanted, number - 1);
        else if (number > wanted && gap_count == NAMED_GAPS + 1)
            g_string_append(gaps, ", ...");
        wanted = number + 1;
    }
    uint32_t missing = count - merge->parts->len;
    return !missing || report_fail(merge->report, "missing-shard",
                                   "shard%s %s of %u %s missing: run %s, and name every shard's file",
                                   missing > 1 ? "s" : "", gaps->str + strlen(", "), count,
                                   missing > 1 ? "are" : "is", missing > 1 ? "them" : "it");
}

bool merge_init(Merge *merge, char **paths, BynineOptions *options, BynineReport *report) {
    *merge = (Merge){.options = options, .parts = g_array_new(FALSE, FALSE, sizeof(Part)), .report = report};
    Stopwatch watch = stopwatch_start();
    g_auto(ShardLabel) run = {0};
    for (char **path = paths; *path; path++)
        if (!add_part(merge, *path, &run))
            return false;
    g_array_sort(merge->parts, compare_parts);
    stopwatch_lap(&watch, report, BYNINE_STAGE_LOAD);
    return check_each_once(merge, run.count) && shard_restore_options(&run, options, report);
}

void merge_clear(Merge *merge) {
    bynine_points_free(merge->origins);
    bynine_points_free(merge->destinations);
    g_array_unref(merge->parts);
}

typedef bool ResultReader(ShardFile *file, OriginRange origins, void *user);

static bool read_results(const Merge *merge, ResultReader *read, void *user) {
    for (guint i = 0; i < merge->parts->len; i++) {
        const Part *part = &g_array_index(merge->parts, Part, i);
        g_auto(ShardFile) file;
        if (!shard_file_open(&file, part->path, merge->report))
            return false;
        if (file.checksum != part->checksum)
            return report_fail(merge->report, "mismatched-shard",
                               "%s was replaced during the merge: merge again", part->path);
        skip_bytes(&file, file.left_bytes - part->results_bytes);
        if ((part->origins.count && !read(&file, part->origins, user)) ||
            !shard_file_expect(&file, file.left_bytes == 0) ||
            !report_progress(merge->report, (i + 1.0) / merge->parts->len))
            return false;
    }
    return true;
}

static bool read_rows(ShardFile *file, OriginRange origins, void *reader) {
    return get_rows(file, reader, origins.first, origins.count);
}

static bool hand_over_rows(void *source, BynineRowFunction *on_row, void *user) {
    const Merge *merge = source;
    return read_results(merge, read_rows,
                        &(RowReader){merge->options, merge->destinations->count, on_row, user});
}

// Each shard's CSV has the header.
static bool copy_csv(ShardFile *file, OriginRange origins, void *stream) {
    char block[1 << 16] = "";
    while (origins.first && *block != '\n' && !file->is_damaged)
        get_bytes(file, block, 1);
    for (size_t count;
         !file->is_damaged && !ferror(stream) && (count = MIN(file->left_bytes, sizeof block));) {
        get_bytes(file, block, count);
        put_bytes(stream, block, count);
    }
    return report_written(file->report, stream);
}

bool merge_write_matrix(Merge *merge, BynineFormat format, FILE *stream) {
    if (merge->options->breakdown && format != BYNINE_CSV)
        return report_usage(merge->report, "bad-option", "shards made with --breakdown merge only to CSV");
    Stopwatch watch = stopwatch_start();
    bool done = merge->options->breakdown
                    ? read_results(merge, copy_csv, stream)
                    : matrix_write_rows(merge->options, merge->origins, merge->destinations, format, stream,
                                        hand_over_rows, merge, merge->report);
    stopwatch_lap(&watch, merge->report, BYNINE_STAGE_WRITE);
    return done;
}

static bool read_table(ShardFile *file, OriginRange origins, void *user) {
    GPtrArray *tables = user;
    BynineTable *table = get_table(file, origins.count, tables->len ? tables->pdata[0] : NULL);
    g_ptr_array_add(tables, table);
    return table != NULL;
}

BynineTable *merge_table(const Merge *merge) {
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)bynine_table_free);
    if (!read_results(merge, read_table, tables))
        return NULL;
    g_autoptr(BynineTable) table = join_tables((BynineTable **)tables->pdata, tables->len);
    return summary_add(table, merge->origins, merge->options, merge->report) ? g_steal_pointer(&table) : NULL;
}
