#include "render/map/words.h"

#include "table/phrases.h"

// What each kind of map shows; NULL for the travel time.
static const char *const leads[] = {
    [SHOW_SPREAD] = "How much the time varies", [SHOW_FELT] = "How long it feels",
    [SHOW_WAIT] = "Time spent waiting",         [SHOW_WALK] = "Time spent walking",
    [SHOW_RIDE] = "Time spent riding",          [SHOW_RIDES] = "Number of rides"};

char *words_clock(const Surface *surface, int minutes) {
    g_autoptr(GDateTime) time =
        g_date_time_add_minutes(surface->time, surface->arriving ? -minutes : minutes);
    return phrase_clock(time);
}

static char *spell_time(const Surface *surface) {
    return phrase_window(surface->time, surface->window_minutes, surface->arriving);
}

// "9 days in 10"
static char *spell_odds(int percentile) {
    if (percentile == 100)
        return g_strdup("every day");
    int out_of = percentile % 10 == 0 ? 10 : percentile % 25 == 0 ? 4 : percentile % 5 == 0 ? 20 : 100;
    int days = percentile * out_of / 100;
    return g_strdup_printf("%d day%s in %d", days, days == 1 ? "" : "s", out_of);
}

static bool has_other_time(const Surface *surface) {
    return surface->before && !g_date_time_equal(surface->time, surface->before->time);
}

char *words_title(const Surface *surface) {
    g_autofree char *place = phrase_name(surface->place->name), *time = spell_time(surface);
    const char *lead = surface->before ? "Change in travel time" : leads[surface->show];
    GString *title = g_string_new(NULL);
    if (lead)
        g_string_printf(title, "%s, %s %s", lead, surface->arriving ? "getting to" : "leaving", place);
    else
        g_string_printf(title, "%s %s", surface->arriving ? "Getting to" : "Leaving", place);
    if (!has_other_time(surface))
        g_string_append_printf(title, " %s", time);
    if (!lead && surface->draw_count) {
        g_autofree char *odds = spell_odds(surface->percentile);
        g_string_append_printf(title, ", on time %s", odds);
    }
    return g_string_free(title, FALSE);
}

// "60 deadlines", or "100 simulated days"
static char *spell_samples(const Surface *surface) {
    GString *text = g_string_new(NULL);
    if (surface->window_minutes > 1)
        g_string_printf(text, "%d %s%s", surface->window_minutes,
                        surface->arriving ? "deadlines" : "departures", surface->draw_count ? " on " : "");
    if (surface->draw_count)
        g_string_append_printf(text, "%d simulated day%s", surface->draw_count,
                               surface->draw_count == 1 ? "" : "s");
    return g_string_free(text, FALSE);
}

// "median travel time over 60 deadlines,"
static char *spell_percentile(const Surface *surface, const char *what) {
    g_autofree char *samples = spell_samples(surface), *odds = spell_odds(surface->percentile);
    if (!*samples)
        return g_strdup(what);
    if (surface->draw_count)
        return g_strdup_printf("%s that is enough %s, over %s,", what, odds, samples);
    if (surface->percentile == 50)
        return g_strdup_printf("median %s over %s,", what, samples);
    return g_strdup_printf("%s that is enough for %d%% of %s,", what, surface->percentile, samples);
}

static char *spell_measure(const Surface *surface) {
    g_autofree char *time =
        spell_percentile(surface, surface->show == SHOW_FELT ? "felt time" : "travel time");
    g_autofree char *samples = spell_samples(surface);
    if (surface->show == SHOW_SPREAD)
        return g_strdup_printf("percentile %d minus percentile %d of the travel times over %s,",
                               surface->top_percentile, surface->percentile,
                               *samples ? samples : "one minute");
    if (surface->show == SHOW_FELT)
        return g_strdup_printf("%s%s with waiting counted %g times,", time, *samples ? "" : ",",
                               surface->wait_weight);
    if (surface->show != SHOW_TIME)
        return *samples ? g_strdup_printf("%s on the journey with the %s", leads[surface->show], time)
                        : g_strdup_printf("%s on the quickest journey", leads[surface->show]);
    return g_strconcat(surface->before ? "after minus before, in the " : "", time, NULL);
}

static void append_when(GString *text, const Surface *surface, bool with_time) {
    g_autofree char *date = phrase_date(surface->time), *time = spell_time(surface);
    if (with_time)
        g_string_append_printf(text, "%s %s on ", surface->arriving ? "arriving" : "leaving", time);
    g_string_append(text, date);
}

char *words_subtitle(const Surface *surface, bool with_time) {
    g_autofree char *measure = spell_measure(surface);
    bool has_rides = surface->has_rides || (surface->before && surface->before->has_rides);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%c%s %s", g_ascii_toupper(*measure), measure + 1,
                    has_rides ? "by public transport and on foot" : "on foot (no ride is within reach)");
    if (has_other_time(surface)) {
        append_when(g_string_append(text, ". Before: "), surface->before, true);
        append_when(g_string_append(text, ". After: "), surface, true);
    } else {
        append_when(g_string_append(text, ", "), surface, with_time);
    }
    return g_string_free(text, FALSE);
}

static char *spell_credit(const Surface *surface, const BynineOptions *options) {
    g_autofree char *after = phrase_credit(surface->network, options);
    g_autofree char *before = phrase_credit((surface->before ?: surface)->network, options);
    return g_str_equal(before, after) ? g_strdup(after)
                                      : g_strdup_printf("%s before; %s after", before, after);
}

char *words_caption(const Surface *surface, const BynineOptions *options) {
    g_autofree char *credit = spell_credit(surface, options);
    return phrase_caption(credit, options, surface->assumptions);
}

char *words_description(const Surface *surface, const BynineOptions *options) {
    g_autofree char *title = words_title(surface), *subtitle = words_subtitle(surface, false);
    g_autofree char *caption = words_caption(surface, options);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s. %s. %s", title, subtitle, caption);
    g_string_replace(text, PHRASE_ISOLATE, "", 0);
    g_string_replace(text, PHRASE_END_ISOLATE, "", 0);
    return g_string_free(text, FALSE);
}
