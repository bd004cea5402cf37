#include "shard/shard.h"

#include "base/report.h"
#include "shard/contents.h"

bool shard_look_at(const char *path, const ShardLabel *label, bool *is_finished, BynineReport *report) {
    *is_finished = false;
    BynineReport reading = {0};
    g_auto(ShardFile) file;
    g_auto(ShardLabel) found = {0};
    if (!shard_file_open(&file, path, &reading) || !shard_file_verify(&file) || !get_label(&file, &found)) {
        if (file.is_damaged)
            report_note(report, "shard-redone", "%s is damaged, so it is made again", path);
        return true;
    }
    g_autofree char *difference = shard_difference(&found, label);
    if (difference)
        report_note(report, "shard-redone", "%s is made again: its run and this one differ in %s", path,
                    difference);
    else if (found.number != label->number)
        return report_usage(report, "shard-in-the-way",
                            "%s holds shard %u/%u of this run: give each shard a file of its own", path,
                            found.number, found.count);
    else
        report_note(report, "shard-finished", "%s already holds shard %u/%u of this run: nothing to do", path,
                    found.number, found.count);
    *is_finished = !difference;
    return true;
}

typedef struct {
    const ShardedRun *run;
    const ShardLabel *label;
    BynineReport *report;
} Work;

static bool put_answers(const Work *work, const ByninePoints *origins, FILE *stream) {
    const ShardedRun *run = work->run;
    g_autoptr(BynineTable) table = (run->command == BYNINE_ACCESS ? bynine_access : bynine_reach)(
        run->network, run->options, origins, run->destinations, work->report);
    if (!table)
        return false;
    if (work->label->number == 1) // in case it is merged into a map
        bynine_table_add_routes(table, run->network, run->options);
    put_table(stream, table);
    return true;
}

static bool put_matrix(const Work *work, const ByninePoints *origins, FILE *stream) {
    const ShardedRun *run = work->run;
    BynineReport *report = work->report;
    if (run->options->breakdown)
        return bynine_matrix_write(run->network, run->options, origins, run->destinations, BYNINE_CSV, stream,
                                   report);
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return bynine_matrix(run->network, run->options, origins, run->destinations, put_row,
                         &(RowWriter){stream, listed, report}, report);
}

static bool put_shard(const void *user, FILE *stream) {
    const Work *work = user;
    const ShardedRun *run = work->run;
    put_label(stream, work->label);
    if (work->label->number == 1) {
        put_points(run->origins, stream);
        if (run->command == BYNINE_MATRIX)
            put_points(run->destinations, stream);
    }
    OriginRange range = shard_origins(work->label);
    g_autoptr(ByninePoints) origins =
        range.count ? points_slice(run->origins, range.first, range.count) : NULL;
    return !origins || (run->command == BYNINE_MATRIX ? put_matrix : put_answers)(work, origins, stream);
}

bool shard_write(const ShardedRun *run, const ShardLabel *label, FILE *stream, BynineReport *report) {
    return shard_file_write(stream, put_shard, &(Work){run, label, report}, report);
}
