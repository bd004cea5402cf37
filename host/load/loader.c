#include "load/loader.h"

#include "base/machine.h"
#include "base/report.h"
#include "gtfs/values.h"

static void loader_clear(Loader *loader) {
    draft_clear(&loader->draft);
    Ids *all_ids[] = {&loader->stop_ids, &loader->route_ids, &loader->service_ids,
                      &loader->trip_ids, &loader->block_ids, &loader->files_read};
    for (size_t i = 0; i < G_N_ELEMENTS(all_ids); i++)
        ids_clear(all_ids[i]);
    g_array_unref(loader->stop_names);
    g_array_unref(loader->trip_names);
    g_hash_table_unref(loader->shared_texts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

static Loader loader_new(Source *source, unsigned threads, BynineReport *report) {
    return (Loader){.source = source,
                    .threads = threads,
                    .report = report,
                    .resident_bytes_at_start = machine_resident_bytes(),
                    .stop_ids = ids_new(),
                    .route_ids = ids_new(),
                    .service_ids = ids_new(),
                    .trip_ids = ids_new(),
                    .block_ids = ids_new(),
                    .stop_names = g_array_new(FALSE, FALSE, sizeof(StopName)),
                    .trip_names = g_array_new(FALSE, FALSE, sizeof(TripName)),
                    .shared_texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .files_read = ids_new(),
                    .draft = draft_new(NULL)};
}

bool loader_note(Loader *loader, ProblemKind kind, const char *example) {
    problems_add(&draft_summary(&loader->draft)->problems, kind, loader->file, loader->line, example);
    return true;
}

Text loader_text(Loader *loader, const char *text) {
    if (g_utf8_validate(text, -1, NULL))
        return draft_add_text(&loader->draft, text);
    loader_note(loader, PROBLEM_NOT_UTF8, text);
    g_autofree char *repaired = g_utf8_make_valid(text, -1);
    return draft_add_text(&loader->draft, repaired);
}

Text loader_shared_text(Loader *loader, const char *text) {
    Text offset = GPOINTER_TO_UINT(g_hash_table_lookup(loader->shared_texts, text));
    if (!offset && *text) {
        offset = loader_text(loader, text);
        g_hash_table_insert(loader->shared_texts, g_strdup(text), GUINT_TO_POINTER(offset));
    }
    return offset;
}

Text loader_zone_text(Loader *loader, const char *id) {
    g_autofree char *escaped = g_utf8_validate(id, -1, NULL) ? NULL : g_strescape(id, NULL);
    return loader_shared_text(loader, escaped ? escaped : id);
}

uint32_t loader_choice(Loader *loader, const char *text, uint32_t most) {
    uint32_t value;
    if (!*text)
        return 0;
    if (read_whole(text, &value) && value <= most)
        return value;
    loader_note(loader, PROBLEM_BAD_OPTIONAL_VALUE, text);
    return 0;
}

void loader_list_unused(Loader *loader, const char *file, const char *column) {
    g_autofree char *valid_file = g_utf8_make_valid(file, -1);
    g_autofree char *valid_column = g_utf8_make_valid(column, -1);
    FeedPart part = {.file = loader_shared_text(loader, valid_file)};
    part.column = loader_text(loader, valid_column);
    g_array_append_val(loader->draft.unused_parts, part);
}

static bool require(const Loader *loader, const char *file, const char *alternative) {
    if (source_has(loader->source, file) || (alternative && source_has(loader->source, alternative)))
        return true;
    return report_fail(loader->report, "missing-table", "%s has no %s%s%s, which a GTFS feed needs%s",
                       source_path(loader->source), file, alternative ? " or " : "",
                       alternative ? alternative : "",
                       source_has(loader->source, "stops.txt")
                           ? ""
                           : "; if it holds other zips or folders of feeds, unpack it and name each");
}

// A feed of stops or fares alone can be described, but half a timetable is a damaged one.
static bool has_its_tables(const Loader *loader) {
    if (!require(loader, "stops.txt", NULL) || !require(loader, "agency.txt", NULL))
        return false;
    if (!source_has(loader->source, "trips.txt") && !source_has(loader->source, "stop_times.txt"))
        return true;
    return require(loader, "trips.txt", NULL) && require(loader, "stop_times.txt", NULL) &&
           require(loader, "calendar.txt", "calendar_dates.txt");
}

static void list_unused_files(Loader *loader, Subject subject) {
    g_autofree const char **names = source_names(loader->source, subject);
    for (const char **name = names; *name; name++)
        if (ids_find(&loader->files_read, *name) == NONE)
            loader_list_unused(loader, *name, "");
}

static bool load_timetable(Loader *loader) {
    if (!has_its_tables(loader) || !load_agency(loader) || !load_stops(loader) || !load_routes(loader) ||
        !load_calendar(loader) || !load_trips(loader) || !load_stop_times(loader) ||
        !load_frequencies(loader))
        return false;
    settle_trips(loader);
    draft_survey(&loader->draft);
    return load_transfers(loader);
}

Feed *feed_load(Source *source, Subject subject, unsigned threads, BynineReport *report) {
    g_auto(Loader) loader = loader_new(source, threads, report);
    if (!(subject == SUBJECT_FARES ? load_fares(&loader) : load_timetable(&loader)))
        return NULL;
    list_unused_files(&loader, subject);
    return draft_finish(&loader.draft, NULL);
}
