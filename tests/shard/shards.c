// Shards merge into the bytes of the single run, and only shards of one run do.
#include "cli/command.h"
#include "osm/town.h"

#define POINTS " --origins city/points.csv --quiet"
#define COUNTS "--opportunities jobs,population --cutoffs 20,40 --percentiles 25,75 "
#define ASK(command) "bynine " command " city" POINTS MORNING
#define MATRIX ASK("matrix")
#define ACCESS ASK("access") COUNTS

static void write_city(void) {
    assert_shell("bynine-city city --stops 300 --points 23 && mkdir shards");
}

static void make_shards(const char *command, int count) {
    assert_shell("rm -f shards/*; for i in $(seq %d); do %s --shard $i/%d -o shards/$i || exit; done", count,
                 command, count);
}

// Takes the shards in reverse.
static void expect_same(const char *command, const char *extension, const char *output_options) {
    assert_shell("%s %s -o single.%s && bynine merge $(ls -r shards/*) %s --quiet -o merged.%s && "
                 "test $(wc -c <single.%s) -gt 100 && cmp single.%s merged.%s",
                 command, output_options, extension, output_options, extension, extension, extension,
                 extension);
}

TestSuite(shards, .init = write_city);

Test(shards, of_a_matrix) {
    static const char *const commands[] = {
        MATRIX, MATRIX "--percentiles 10,50,90 --max-duration 30 --destinations stops",
        "bynine matrix city --origins stops --destinations city/points.csv --date 2026-07-08 --arrive-by "
        "09:00 -q",
        MATRIX "--draws 3 --delays bus=2min"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        make_shards(commands[i], 3);
        expect_same(commands[i], "csv", "");
        expect_same(commands[i], "npy", "");
    }
    assert_shell("bynine merge shards/* | cmp - single.csv");
}

Test(shards, of_cities_too_far_apart_to_list_each_other) {
    assert_shell("rm -r city; bynine-city city --stops 900 --cities 3 --points 400");
    make_shards(MATRIX "--max-duration 20", 2);
    expect_same(MATRIX "--max-duration 20", "csv", "");
    expect_same(MATRIX "--max-duration 20", "npy", "");
}

Test(shards, of_a_matrix_with_more_columns) {
    static const char *const commands[] = {MATRIX "--breakdown", MATRIX "--show spread"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        make_shards(commands[i], 3);
        expect_same(commands[i], "csv", "");
        g_autoptr(Shell) run = run_shell("bynine merge shards/* -o matrix.npy");
        cr_expect_eq(run->status, 2);
        expect_contains(run->err, "CSV");
    }
}

Test(shards, of_access_with_its_summary) {
    assert_shell("awk '{print $0 \",\" (NR == 1 ? \"class\" : NR %% 3)}' city/points.csv >points && "
                 "mv points city/points.csv");
    const char *command = ACCESS "--decay exponential --weight population --group-by class";
    make_shards(command, 4);
    expect_same(command, "csv", "");
    expect_same(command, "geojson", "");
    assert_shell("%s --summary single >/dev/null && bynine merge shards/* --summary merged >/dev/null && "
                 "test -s single && cmp single merged",
                 command);
}

Test(shards, of_reach_from_a_grid_that_is_partly_unreached) {
    const char *command =
        "bynine reach city --origins grid:500m --share 30 --max-duration 35 --percentiles 10,90 -q" MORNING;
    make_shards(command, 3);
    expect_same(command, "csv", "");
    expect_same(command, "geojson", "");
    expect_same(command, "png", "--size 400x300 --title Reach");
    assert_shell("grep -q 'p90\": *null' merged.geojson");
}

Test(shards, keep_the_shapes_and_properties_of_geojson) {
    assert_shell("bynine reach city --origins grid:1km --share 5 -q -o cells.geojson" MORNING);
    const char *command = "bynine access city --origins cells.geojson --cutoffs 30 -q" MORNING;
    make_shards(command, 2);
    expect_same(command, "geojson", "");
    assert_shell("grep -q Polygon merged.geojson && grep -q travel_time_p50 merged.geojson");
}

Test(shards, may_outnumber_the_origins) {
    assert_shell("sed -i '4,$d' city/points.csv");
    static const char *const commands[] = {MATRIX "--destinations stops", MATRIX "--breakdown", ACCESS};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        make_shards(commands[i], 5);
        expect_same(commands[i], "csv", "");
    }
}

Test(shards, may_have_any_name_or_go_through_a_pipe) {
    assert_shell(MATRIX "--shard 1/2 -o part1.csv && " MATRIX "--shard 2/2 | cat >part2.csv && "
                        "bynine merge part*.csv -o merged.csv && " MATRIX "| cmp - merged.csv");
}

// Whether the command makes shards/2 anew. The file is as it was afterwards.
static bool is_redone(const char *command) {
    g_autoptr(Shell) run = run_shell(
        "ln shards/2 kept && %s --shard 2/3 -o shards/2 || exit 9; [ kept -ef shards/2 ]; redone=$?; "
        "rm shards/2; mv kept shards/2; exit $redone",
        command);
    cr_assert_leq(run->status, 1, "%s", run->err);
    return run->status;
}

Test(shards, are_kept_if_only_the_machine_or_the_place_of_the_inputs_differs) {
    make_shards(MATRIX, 3);
    cr_expect_not(is_redone(MATRIX));
    cr_expect_not(is_redone(MATRIX "--backend reference --threads 3 --memory 1G --no-cache --verify 1"));
    assert_shell("zip -qj other.zip city/*.txt");
    cr_expect_not(is_redone("bynine matrix other.zip --origins <(cat city/points.csv)" MORNING));
}

Test(shards, are_redone_if_an_option_or_the_content_of_an_input_differs) {
    assert_shell("cp city/points.csv ends.csv");
    const char *command = MATRIX "--destinations ends.csv";
    make_shards(command, 3);
    cr_expect(is_redone(MATRIX "--destinations ends.csv --window 11"));
    cr_expect(is_redone(MATRIX "--destinations ends.csv --preset r5r"));
    static const char *const edits[][2] = {{"ends.csv", "$s/^/x/"},
                                           {"city/points.csv", "$s/^/x/"},
                                           {"city/stop_times.txt", "$d"},
                                           {"city/calendar.txt", "s/2035/2034/"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const char *path = edits[i][0];
        assert_shell("sed -i.old '%s' %s && touch -r %s.old %s", edits[i][1], path, path, path);
        cr_expect(is_redone(command), "after an edit of %s", path);
        assert_shell("mv %s.old %s", path, path);
    }
    cr_expect_not(is_redone(command));
    assert_shell("truncate -s -1 shards/2");
    cr_expect(is_redone(command));
}

Test(shards, are_redone_if_the_streets_or_the_scenario_differ) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:10, B 8:30");
    const char *command = "bynine matrix feed --origins stops --scenario faster.json -q " IN_TOWN MORNING;
    write_file("faster.json",
               "{\"changes\": [{\"type\": \"set-speed\", \"routes\": [\"bus\"], \"factor\": 2}]}");
    town_write("highway=residential: 0,0 100,0");
    make_shards(command, 3);
    cr_expect_not(is_redone(command));
    assert_shell("sed -i s/2/3/ faster.json");
    cr_expect(is_redone(command));
    make_shards(command, 3);
    town_write("highway=residential: 0,0 200,0");
    cr_expect(is_redone(command));
}

Test(shards, of_tables_are_redone_if_their_caption_would_differ) {
    make_shards(ACCESS, 3);
    assert_shell("cp -r city town");
    cr_expect(is_redone("bynine access town" POINTS MORNING COUNTS));
    cr_expect_not(is_redone("bynine access ./city/" POINTS MORNING COUNTS));
}

Test(shards, do_not_replace_one_another) {
    g_autoptr(Shell) run = run_shell(MATRIX "--shard 1/2 -o all.csv && " MATRIX "--shard 2/2 -o all.csv");
    cr_expect_eq(run->status, 2);
    expect_contains(run->err, "all.csv holds shard 1/2", "a file of its own");
}

Test(shards, that_cannot_be_written_are_absent) {
    expect_refusal("ulimit -f 1; " MATRIX "--destinations stops --shard 1/2", 1, "File too large");
}

Test(shards, refuse_slips) {
    static const char *const wrong[] = {"0/3", "4/3", "2", "2/", "1/0", "a/b", "-1/3", "1/2/3", "1/1000001"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autofree char *command = g_strconcat(MATRIX "--shard ", wrong[i], NULL);
        expect_refusal(command, 2, "I from 1 to N", wrong[i]);
    }
    expect_refusal(ACCESS "--shard 1/2 --weight jobs --summary s.csv", 2, "--summary",
                   "give it to bynine merge");
    expect_refusal(ACCESS "--shard 1/2 --title Jobs", 2, "--title", "give it to bynine merge");
    make_shards(ACCESS, 1);
    expect_refusal("bynine merge shards/1 --summary s.csv", 2, "made with --weight");
    expect_refusal("bynine merge shards/1 --title Jobs", 2, "--title is for a map");
    make_shards(MATRIX, 1);
    expect_refusal("bynine merge shards/1 --summary s.csv", 2, "has no --summary");
}

Test(shards, are_not_merged_unless_each_is_there_once) {
    make_shards(MATRIX, 6);
    expect_refusal("bynine merge shards/[1-5]", 1, "shard 6 of 6 is missing");
    expect_refusal("bynine merge shards/[26]", 1, "shards 1, 3-5 of 6 are missing");
    expect_refusal("cp shards/1 copy; bynine merge shards/* copy", 1, "shards/1 and copy are both shard 1/6");
    expect_refusal("bynine merge shards", 1, "shards is not a file");
    expect_refusal("bynine merge shards/* city/points.csv", 1, "city/points.csv is not a shard");
    expect_refusal("bynine merge shards/7", 1, "cannot read shards/7");
    expect_refusal("sed -i '1s/1/2/' shards/3; bynine merge shards/*", 1, "shards/3", "later format");
}

Test(shards, are_not_merged_across_runs) {
    make_shards(MATRIX, 2);
    static const char *const others[][2] = {
        {MATRIX "--shard 2/2 --window 5", "--window (not given and 5)"},
        {MATRIX "--shard 2/3", "the number of shards (2 and 3)"},
        {MATRIX "--shard 2/2 --destinations stops", "their destinations"},
        {ACCESS "--shard 2/2", "command (matrix and access)"},
        {"sed -i '$d' city/stop_times.txt; " MATRIX "--shard 2/2", "their feeds"}};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        assert_shell("%s -o shards/2", others[i][0]);
        expect_refusal("bynine merge shards/*", 1, "shards/1 and shards/2 are not of one run", others[i][1]);
    }
}

Test(shards, are_not_merged_if_damaged_and_nothing_is_printed) {
    make_shards(MATRIX, 2);
    static const char *const harms[] = {"truncate -s 0", "truncate -s 9", "truncate -s -1", "truncate -s +1",
                                        "sed -i s/2026-07-08/2026-07-09/"};
    for (size_t i = 0; i < G_N_ELEMENTS(harms); i++) {
        g_autoptr(Shell) run =
            run_shell("cp shards/2 last && %s last && bynine merge shards/1 last", harms[i]);
        cr_expect(run->status == 1 && !*run->out, "after %s", harms[i]);
        expect_contains(run->err, "last is damaged");
    }
}
