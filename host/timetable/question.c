#include "timetable/question.h"

#include "base/report.h"
#include "base/text.h"
#include "timetable/clock.h"
#include "timetable/draws.h"

enum { SPREAD_WINDOW_MINUTES = 10 };

static bool ask_for_date(const Feed *feed, BynineReport *report) {
    g_autofree char *dates = feed_describe_dates(feed);
    return report_usage(report, "missing-option", "give the day of travel, as --date YYYY-MM-DD: %s runs %s",
                        feed->name, dates);
}

static bool check_complete(const BynineNetwork *network, const BynineOptions *options, BynineReport *report) {
    if (options->day == UNSET)
        return ask_for_date(network->feeds[0], report);
    if ((options->depart_seconds == UNSET) == (options->arrive_by_seconds == UNSET))
        return report_usage(report, "missing-option", "give either --depart HH:MM or --arrive-by HH:MM");
    if (options->osm_path && options->walk_hop_m != UNSET)
        return report_usage(report, "bad-option", "--walk-hop and --osm are two ways to walk: give one");
    if (options->draw_count == UNSET && (options->delays.given || bynine_options_get(options, "seed")))
        return report_usage(report, "missing-option",
                            "--%s needs --draws, the number of days to simulate, such as 100",
                            options->delays.given ? "delays" : "seed");
    if (options->draw_count != UNSET && options_need_search(options))
        return report_usage(report, "bad-option", "--draws gives travel times alone: leave out --%s",
                            options->breakdown ? "breakdown" : "show");
    if (options->show != SHOW_FELT && bynine_options_get(options, "wait-weight"))
        return report_usage(report, "missing-option", "--wait-weight needs --show felt");
    return options->show != SHOW_SPREAD || options->percentiles.count > 1 ||
           report_usage(report, "bad-option",
                        "--show spread is the gap between two --percentiles, such as 10,90");
}

static bool find_instant(Question *question, BynineReport *report) {
    const BynineOptions *options = question->options;
    int seconds = question->arriving ? options->arrive_by_seconds : options->depart_seconds;
    if (clock_instant(question_zone(question), options->day, seconds, &question->instant))
        return true;

    return report_fail(report, "skipped-time", "there is no %02d:%02d on %s in %s: the clocks skip it",
                       seconds % DAY / HOUR, seconds % HOUR / MINUTE,
                       day_text(options->day + seconds / DAY).text,
                       g_time_zone_get_identifier(question_zone(question)));
}

static bool choose_feeds(Question *question, BynineReport *report) {
    const BynineNetwork *network = question->network;
    uint32_t day = question->options->day, covering = 0;
    for (uint32_t i = 0; i < network->feed_count; i++)
        covering += question->feed_in_use[i] = feed_covers(network->feeds[i], day);

    for (uint32_t i = 0; i < network->feed_count; i++) {
        const Feed *feed = network->feeds[i];
        if (!feed_check_losses(feed, day, report))
            return false;
        if (question->feed_in_use[i])
            continue;
        g_autofree char *dates = feed_describe_dates(feed);
        g_autofree char *problem =
            feed->last_day ? g_strdup_printf("%s has no service on %s: it runs %s", feed->name,
                                             day_text(day).text, dates)
                           : g_strdup_printf("%s has no timetabled trips on any date", feed->name);
        if (!covering || !question->options->allow_expired)
            return report_fail(report, "date-not-covered", "%s%s", problem,
                               covering ? " (--allow-expired goes on without this feed)" : "");
        report_warn(report, "feed-left-out", "%s; going on without it", problem);
    }
    return true;
}

// Draws that are all alike give the percentiles of one.
static bool count_samples(Question *question, BynineReport *report) {
    int asked = question->options->draw_count;
    if (asked * question->window_minutes > MAX_SAMPLES)
        return report_usage(
            report, "too-many-samples",
            "--draws %d times a window of %d minutes is over the limit of %d: lower one of them", asked,
            question->window_minutes, MAX_SAMPLES);
    if (question->options->show == SHOW_SPREAD && MAX(asked, 1) * question->window_minutes == 1)
        return report_usage(
            report, "bad-option",
            "--show spread is always 0 over one minute of one day: raise --window or --draws");
    draws_warn_of_absent_modes(question, report);
    bool vary = asked != UNSET && draws_vary(question);
    if (asked != UNSET && !vary)
        report_warn(report, "nothing-to-draw",
                    "every draw is the timetable itself, since no trip runs on a headway and none is late: "
                    "see --delays");
    question->draw_count = vary ? asked : 1;
    question->sample_count = question->draw_count * question->window_minutes;
    for (int i = 0; i < question->percentile_count; i++)
        question->ranks[i] = (question->options->percentiles.values[i] * question->sample_count + 99) / 100;
    return true;
}

static void describe_draws(GString *line, const BynineOptions *options) {
    g_string_append_printf(line, "; a simulation of %d day%s (seed %d) with headways at random phases",
                           options->draw_count, options->draw_count == 1 ? "" : "s", options->seed);
    const char *lead = " and mean delays of";
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (options->delays.mean_seconds[mode] > 0) {
            g_string_append_printf(line, "%s %g s by %s", lead, options->delays.mean_seconds[mode],
                                   mode_name(mode));
            lead = ",";
        }
    }
    g_string_append(line, ", in which riders replan perfectly");
}

static void describe_limit(GString *line, WalkLimit limit, const char *what) {
    if (isfinite(limit.metres))
        g_string_append_printf(line, ", up to %.0f m %s", limit.metres, what);
    else if (isfinite(limit.seconds))
        g_string_append_printf(line, ", up to %.4g min %s", limit.seconds / MINUTE, what);
    else
        g_string_append_printf(line, ", any distance %s", what);
}

static char *describe(const Question *question) {
    const BynineOptions *options = question->options;
    GString *line = g_string_new(NULL);
    if (options->osm_path)
        g_string_printf(line, "Walking %g km/h along streets (beyond the extract, straight lines times %g)",
                        options->walk_kmh, options->detour);
    else
        g_string_printf(line, "Walking %g km/h on straight lines times %g", options->walk_kmh,
                        options->detour);
    if (options->walk_hop_m != UNSET)
        g_string_append_printf(line, " in hops of %g m between stops", options->walk_hop_m);
    describe_limit(line, options->max_walk, "at each end");
    describe_limit(line, options->max_transfer_walk, "at changes");
    g_string_append_printf(line, "; %d s slack at changes", options->transfer_slack_seconds);
    if (options->board_slack_seconds)
        g_string_append_printf(line, ", %d s at the first boarding", options->board_slack_seconds);
    if (options->max_rides != UNSET)
        g_string_append_printf(line, "; at most %d ride%s", options->max_rides,
                               options->max_rides == 1 ? "" : "s");
    if (options->show == SHOW_FELT)
        g_string_append_printf(line, "; waiting counts %g times", options->wait_weight);
    g_string_append_printf(line, "; journeys %sup to %d min", options->show == SHOW_FELT ? "that feel " : "",
                           question->max_minutes);
    if (question->window_minutes > 1)
        g_string_append_printf(line, "; window of %d min", question->window_minutes);
    if (options->draw_count != UNSET)
        describe_draws(line, options);
    if (question->network->scenario) {
        g_autofree char *name = text_printable(question->network->scenario);
        g_string_append_printf(line, "; scenario: %s", name);
    }
    return g_string_free(line, FALSE);
}

Question *question_new(const BynineNetwork *network, const BynineOptions *options, int default_window_minutes,
                       BynineReport *report) {
    if (!check_complete(network, options, report))
        return NULL;
    if (options->show == SHOW_SPREAD && options->draw_count == UNSET)
        default_window_minutes = MAX(default_window_minutes, SPREAD_WINDOW_MINUTES);
    int window = options->window_minutes == UNSET ? default_window_minutes : options->window_minutes;
    g_autoptr(Question) question = g_new(Question, 1);
    *question = (Question){.network = network,
                           .options = options,
                           .feed_in_use = g_new(bool, network->feed_count),
                           .arriving = options->arrive_by_seconds != UNSET,
                           .window_minutes = window,
                           .max_minutes = options->max_minutes,
                           .span_seconds = (window + options->max_minutes) * MINUTE - 1,
                           .percentile_count = options->percentiles.count,
                           .budget = budget_of(options)};
    if (!choose_feeds(question, report) || !find_instant(question, report) ||
        !count_samples(question, report))
        return NULL;
    if (options->walk_kmh < 2 || options->walk_kmh > 25)
        report_warn(report, "odd-speed", "--walk-speed is in km/h, so %g is %.2g m/s", options->walk_kmh,
                    options->walk_kmh / 3.6);
    question->walking = walking_new(network, options);
    question->assumptions = describe(question);
    return g_steal_pointer(&question);
}

void question_free(Question *question) {
    if (!question)
        return;
    g_free(question->feed_in_use);
    walking_free(question->walking);
    g_free(question->assumptions);
    g_free(question);
}
