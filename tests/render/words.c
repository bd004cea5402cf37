#include "render/map/words.h"

#include "render/surfaces.h"

#define QUEEN "\xe2\x81\xa8Queen\xe2\x81\xa9"

static void expect_words(char *words, const char *expected) {
    cr_expect_str_eq(words, expected, "\"%s\" is not \"%s\"", words, expected);
    g_free(words);
}

Test(words, a_map_without_a_ride_says_so) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 1);
    expect_words(words_subtitle(surface, false),
                 "Travel time on foot (no ride is within reach), Wednesday 8 July 2026");
}

Test(words, they_read_as_the_question_was_asked) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 9);
    expect_words(words_title(surface), "Getting to " QUEEN " by 09:00");
    expect_words(words_subtitle(surface, false),
                 "Travel time by public transport and on foot, Wednesday 8 July 2026");
    expect_words(words_clock(surface, 45), "08:15");
    expect_words(words_subtitle(surface, true),
                 "Travel time by public transport and on foot, arriving by 09:00 on Wednesday 8 July 2026");
    surface->arriving = false;
    expect_words(words_title(surface), "Leaving " QUEEN " at 09:00");
    expect_words(words_clock(surface, 45), "09:45");
}

Test(words, a_window_has_minutes_and_no_one_clock_time) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 1, .window = 60, .percentile = 75);
    expect_words(words_title(surface), "Getting to " QUEEN " between 08:01 and 09:00");
    g_autofree char *subtitle = words_subtitle(surface, false);
    expect_contains(subtitle, "75% of 60 deadlines");
    surface->arriving = false;
    expect_words(words_title(surface), "Leaving " QUEEN " between 09:00 and 09:59");
    surface->window_minutes = MAX_WINDOW_MINUTES;
    expect_words(words_title(surface), "Leaving " QUEEN " between 09:00 and 08:59 the next day");
}

Test(words, a_simulation_says_so_and_what_its_percentile_means) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 9, .percentile = 90);
    surface->draw_count = 100;
    expect_words(words_title(surface), "Getting to " QUEEN " by 09:00, on time 9 days in 10");
    expect_words(words_subtitle(surface, false),
                 "Travel time that is enough 9 days in 10, over 100 simulated days, by public transport and "
                 "on foot, Wednesday 8 July 2026");
    surface->percentile = 95;
    surface->window_minutes = 5;
    g_autofree char *subtitle = words_subtitle(surface, true);
    expect_contains(subtitle, "19 days in 20, over 5 deadlines on 100 simulated days");
}

Test(words, a_subtitle_says_what_is_shown_under_any_title) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 9, .window = 10, .percentile = 10);
    surface->top_percentile = 90;
    surface->wait_weight = 2.5;
    static const char *const starts[] = {
        [SHOW_SPREAD] = "Percentile 90 minus percentile 10 of the travel times over 10 deadlines",
        [SHOW_FELT] = "Felt time that is enough for 10% of 10 deadlines, with waiting counted 2.5 times",
        [SHOW_WAIT] = "Time spent waiting on the journey with",
        [SHOW_WALK] = "Time spent walking",
        [SHOW_RIDE] = "Time spent riding",
        [SHOW_RIDES] = "Number of rides"};
    for (surface->show = SHOW_SPREAD; surface->show <= SHOW_RIDES; surface->show++) {
        g_autofree char *subtitle = words_subtitle(surface, true);
        cr_expect(g_str_has_prefix(subtitle, starts[surface->show]), "%s", subtitle);
    }
}

Test(words, the_legend_follows_a_change_of_the_clocks_and_keeps_seconds) {
    g_autoptr(MadeSurface) surface = made_surface(.anchor_count = 1);
    g_autoptr(GDateTime) summer = surface->time;
    surface->time = g_date_time_new(g_date_time_get_timezone(summer), 2026, 3, 8, 3, 10, 30);
    expect_words(words_clock(surface, 30), "01:40:30");
}
