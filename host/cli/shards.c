// --shard, and the command that merges shards.
#include "base/report.h"
#include "cli/job.h"
#include "cli/outputs.h"
#include "shard/merge.h"
#include "shard/shard.h"

#include <unistd.h>

static bool read_number(const char *text, guint64 most, guint64 *number) {
    return g_ascii_string_to_unsigned(text, 10, 1, most, number, NULL);
}

static bool read_shard(const char *text, guint64 *number, guint64 *count, BynineReport *report) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    return (g_strv_length(parts) == 2 && read_number(parts[1], MAX_SHARDS, count) &&
            read_number(parts[0], *count, number)) ||
           report_usage(report, "bad-option",
                        "--shard needs I/N, such as 2/8, with I from 1 to N and N up to %d, not \"%.100s\"",
                        MAX_SHARDS, text);
}

static ShardedRun run_of(const Job *job) {
    return (ShardedRun){job->arguments->command->command, job->network, job->arguments->options, job->origins,
                        job->destinations ?: job->origins};
}

static bool write_shard(Job *job, void *subject, FILE *stream) {
    if (isatty(fileno(stream)))
        return report_usage(job->report, "missing-option",
                            "a shard is not text: add -o FILE, such as -o 2.shard");
    ShardedRun run = run_of(job);
    const ShardLabel *label = subject;
    if (!shard_write(&run, label, stream, job->report))
        return false;
    report_note(job->report, "shard-written",
                "Shard %u/%u has %u of %u origins. It is for `bynine merge`, which writes the result",
                label->number, label->count, shard_origins(label).count, label->origin_count);
    return true;
}

bool run_shard(Job *job) {
    const Arguments *arguments = job->arguments;
    ShardedRun run = run_of(job);
    guint64 number = 0, count = 0;
    g_auto(ShardLabel) label = {0};
    bool is_finished = false, is_to_file = !is_standard_output(arguments->output);
    return read_shard(arguments->shard, &number, &count, job->report) &&
           shard_label_init(&label, &run, number, count, job->report) &&
           (!is_to_file || shard_look_at(arguments->output, &label, &is_finished, job->report)) &&
           (is_finished || job_write(job, arguments->output, write_shard, &label));
}

static bool write_matrix(Job *job, void *merge, FILE *stream) {
    return merge_write_matrix(merge, job->arguments->format, stream);
}

static bool save_matrix(Job *job, Merge *merge) {
    if (job->arguments->summary)
        return report_usage(job->report, "bad-option",
                            "these are shards of a matrix, which has no --summary");
    return job_write(job, job->arguments->output, write_matrix, merge);
}

static bool save_table(Job *job, Merge *merge) {
    if (job->arguments->format == BYNINE_NPY)
        return report_usage(job->report, "bad-option",
                            "these are not shards of a matrix: write .csv, .geojson or .png, not .npy");
    g_autoptr(BynineTable) table = merge_table(merge);
    if (table && job->arguments->summary && !bynine_table_summary(table))
        return report_usage(job->report, "missing-option",
                            "--summary needs shards made with --weight or --group-by");
    job->origins = g_steal_pointer(&merge->origins);
    return table && job_save_table(job, table);
}

bool run_merge(Job *job) {
    g_auto(Merge) merge;
    return merge_init(&merge, job->arguments->feeds, job->arguments->options, job->report) &&
           (merge.command == BYNINE_MATRIX ? save_matrix : save_table)(job, &merge);
}
