// Reads a scenario, and makes its changes one after another.
#include "base/file.h"
#include "base/report.h"
#include "base/text.h"
#include "gtfs/network.h"
#include "scenario/changes.h"

#include <errno.h>

enum { VERSION = 1, MAX_SCENARIO_MIB = 4, MAX_SCENARIO_BYTES = MAX_SCENARIO_MIB << 20, MAX_CHANGES = 2000 };

static const struct {
    const char *type;
    bool (*make)(const Edits *edits, const Value *change);
    const char *keys[14];
} kinds[] = {
    {"remove-routes", scenario_remove_routes, {"type", "description", "routes"}},
    {"remove-stops", scenario_remove_stops, {"type", "description", "stops", "routes"}},
    {"set-speed", scenario_set_speed, {"type", "description", "routes", "speed", "factor"}},
    {"set-headway", scenario_set_headway, {"type", "description", "routes", "headway", "hours"}},
    {"add-line",
     scenario_add_line,
     {"type", "description", "id", "name", "mode", "color", "stops", "speed", "dwell", "headway", "hours",
      "days", "directions"}},
};

static bool check_description(const Value *object) {
    Value description = value_member(object, "description");
    return value_expect(&description, !description.json || json_is_string(description.json),
                        "text in quotes");
}

static bool make_change(const Edits *edits, const Value *change) {
    const char *types[G_N_ELEMENTS(kinds) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        types[i] = kinds[i].type;
    Value type = value_member(change, "type");
    uint32_t kind;
    return value_expect(change, json_is_object(change->json), "an object with a \"type\"") &&
           value_choice(&type, types, &kind) && value_expect_keys(change, kinds[kind].keys) &&
           check_description(change) && kinds[kind].make(edits, change);
}

// The version comes first, since a later one may have other keys.
static bool check_root(const Value *root, const char **name) {
    Value version = value_member(root, "version"), title = value_member(root, "name"),
          changes = value_member(root, "changes");
    if (json_number_value(version.json) > VERSION)
        return value_fail(&version, "newer-scenario", "is %g, and this bynine reads version %d; upgrade it",
                          json_number_value(version.json), VERSION);
    return value_expect(root, json_is_object(root->json), "an object with a list of \"changes\"") &&
           value_expect(&version, !version.json || json_number_value(version.json) == VERSION,
                        "the number 1") &&
           value_expect_keys(root, (const char *[]){"version", "name", "description", "changes", NULL}) &&
           (!title.json || value_name(&title, name)) && check_description(root) &&
           value_expect_list(&changes, 1, MAX_CHANGES, "changes");
}

static BynineNetwork *apply(const BynineNetwork *network, const Value *changes, const char *name) {
    Edits edits = {g_new(Edit, network->feed_count), network->feed_count};
    for (uint32_t i = 0; i < edits.count; i++)
        edits.at[i] = edit_new(network->feeds[i]);
    bool made = true;
    for (size_t i = 0; made && i < json_array_size(changes->json); i++) {
        Value change = value_item(changes, i);
        made = make_change(&edits, &change);
    }
    g_autofree Feed **feeds = g_new(Feed *, edits.count);
    for (uint32_t i = 0; i < edits.count; i++) {
        feeds[i] = made ? edit_finish(&edits.at[i]) : NULL;
        edit_clear(&edits.at[i]);
    }
    g_free(edits.at);
    return made ? network_derive(network, feeds, name) : NULL;
}

static BynineNetwork *fail_as_too_long(const char *source, BynineReport *report) {
    report_fail(report, "input-limit", "%s is over the limit of %d MiB for a scenario", source,
                MAX_SCENARIO_MIB);
    return NULL;
}

static json_t *load(const char *text, size_t length, const char *source, BynineReport *report) {
    json_error_t error;
    json_t *root = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    if (root)
        return root;
    if (!g_utf8_validate_len(text, length, NULL))
        report_fail(report, "not-utf8", "%s is not UTF-8 text; save it as that", source);
    else
        report_fail(
            report, json_error_code(&error) == json_error_duplicate_key ? "duplicate-key" : "bad-json",
            "%s line %d, column %d is not valid JSON: %s", source, error.line, error.column, error.text);
    return NULL;
}

// `name` is for a scenario that gives itself none.
static BynineNetwork *parse(const BynineNetwork *network, const char *text, size_t length, const char *source,
                            const char *name, BynineReport *report) {
    Stopwatch watch = stopwatch_start();
    json_auto_t *json = load(text, length, source, report);
    Value root = {.json = json, .source = source, .report = report}, changes = value_member(&root, "changes");
    BynineNetwork *changed = json && check_root(&root, &name) ? apply(network, &changes, name) : NULL;
    stopwatch_lap(&watch, report, BYNINE_STAGE_LOAD);
    return changed;
}

BynineNetwork *bynine_scenario_parse(const BynineNetwork *network, const char *json, BynineReport *report) {
    size_t length = strlen(json), mark = text_mark_bytes(json, length);
    return length > MAX_SCENARIO_BYTES
               ? fail_as_too_long("the scenario", report)
               : parse(network, json + mark, length - mark, "the scenario", "unnamed", report);
}

BynineNetwork *bynine_scenario_read(const BynineNetwork *network, const char *path, BynineReport *report) {
    uint64_t bytes;
    g_autoptr(GString) text = file_read_text(path, MAX_SCENARIO_BYTES, &bytes);
    if (bytes > MAX_SCENARIO_BYTES)
        return fail_as_too_long(path, report);
    if (!text) {
        report_fail(report, "unreadable-scenario", "cannot read the scenario %s: %s", path,
                    g_strerror(errno));
        return NULL;
    }
    g_autofree char *file_name = g_path_get_basename(path), *name = g_utf8_make_valid(file_name, -1);
    return parse(network, text->str, text->len, path, name, report);
}
