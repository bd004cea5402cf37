#include "base/report.h"
#include "load/table.h"
#include "load/zone.h"

enum { ZONE, NAME };

static bool read_agency(Loader *loader, const char *const *field, G_GNUC_UNUSED void *context) {
    g_array_append_vals(loader->draft.agencies, &(Text){loader_text(loader, field[NAME])}, 1);
    FeedSummary *summary = draft_summary(&loader->draft);
    if (summary->zone)
        return g_str_equal(field[ZONE], loader->draft.text->data + summary->zone) ||
               loader_note(loader, PROBLEM_MIXED_ZONES, field[ZONE]);
    g_autofree char *where =
        g_strdup_printf("%s: agency.txt line %u", source_path(loader->source), loader->line);
    g_autoptr(GTimeZone) zone = zone_find(field[ZONE], where, loader->report);
    summary->zone = loader_text(loader, field[ZONE]);
    return zone != NULL;
}

bool load_agency(Loader *loader) {
    static const Table table = {
        "agency.txt", {"agency_timezone", "agency_name"}, .required_columns = 1, .on_row = read_agency};
    if (!table_read(loader, &table, NULL))
        return false;
    return loader->draft.agencies->len ||
           report_fail(loader->report, "unknown-zone", "%s: agency.txt has no row to give the time zone",
                       source_path(loader->source));
}
