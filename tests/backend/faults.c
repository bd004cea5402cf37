// Devices that go wrong. libepoxy calls GL through pointers, which these tests turn aside.
#include "backend/cities.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

static const CityParams TOWN = {.stops = 400, .points = 100};

static const char *sound_text, *corrupt_text;
static int corruptions;

static void corrupt_shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                  const GLint *lengths) {
    g_autoptr(GString) source = g_string_new(texts[0]);
    corruptions += (int)g_string_replace(source, sound_text, corrupt_text, 0);
    ((PFNGLSHADERSOURCEPROC)eglGetProcAddress("glShaderSource"))(shader, count,
                                                                 (const GLchar *[]){source->str}, lengths);
}

static void corrupt(const char *sound, const char *corrupted) {
    sound_text = sound;
    corrupt_text = corrupted;
    corruptions = 0;

    epoxy_glShaderSource = corrupt_shader_source;
}

Test(corrupt_kernel, is_caught_by_default_in_each_stage) {
    static const char *const faults[][2] = {
        {"/ 60u + 1u, start_count)", "/ 60u + 2u, start_count)"},
        {"label != last_start; i++", "label != last_start; i += 2u"},
        {"min(steps.x, i), i + 1u", "min(steps.x, i), i"},
        {"+ walk.y) / 60u, first_row)", "+ walk.y + 20u) / 60u, first_row)"}};
    g_autoptr(City) city = test_city(TOWN);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(BynineReport) report = test_report();
        corrupt(faults[i][0], faults[i][1]);
        cr_expect_eq(city_matrix(city, CITY_MORNING "--percentiles 10,90 --backend gpu --no-cache", report),
                     -1, "%s", faults[i][1]);
        cr_assert_eq(corruptions, 1, "no kernel has %s", faults[i][0]);
        expect_error(report, "verify-mismatch", "the gpu backend differs", "and should be");
    }
}

Test(corrupt_kernel, is_caught_by_default_in_access_from_either_end) {
    g_autoptr(City) city = test_city(TOWN);
    g_autoptr(ByninePoints) some = test_points(city->points->at, 20);
    g_autoptr(BynineOptions) options = test_options(CITY_MORNING "--cutoffs 90 --backend gpu --no-cache");
    for (int turned = 0; turned < 2; turned++) {
        g_autoptr(BynineReport) report = test_report();
        corrupt("/ 60u + 1u, start_count)", "/ 60u + 2u, start_count)");
        cr_expect_null(
            bynine_access(city->network, options, city->points, turned ? some : city->points, report));
        expect_error(report, "verify-mismatch", "the gpu backend differs", "and should be");
    }
}

Test(corrupt_kernel, has_its_first_difference_named) {
    g_autoptr(TestFeed) feed = test_feed("trip t: A 8:00, B 8:10");
    g_autoptr(BynineNetwork) network = test_network(feed);
    g_autoptr(BynineReport) report = test_report();
    corrupt("best = seconds - minute * 60u", "best = seconds - minute * 60u + 1u");
    cr_expect_null(try_times(network, "--date 2026-07-08 --from A --depart 08:00 --no-cache", "gpu", report));
    expect_error(report, "verify-mismatch", "to B", "is 601 s and should be 600 s");
}

Test(corrupt_kernel, fails_verify) {
    g_autoptr(City) city = test_city(TOWN);
    g_autoptr(BynineOptions) options = test_options("--verify 8 --no-cache");
    g_autoptr(BynineReport) report = test_report();
    FILE *summary = fopen("summary", "we");
    cr_expect(bynine_verify(city->network, options, summary, report), "%s", report->error);
    corrupt("excess(rank * ONES, quicker)", "excess((rank + 1u) * ONES, quicker)");
    cr_expect_not(bynine_verify(city->network, options, summary, report));
    (void)fclose(summary);
    expect_error(report, "verify-mismatch", "the gpu backend differs", "percentile 50");
    g_autofree char *text = read_file("summary");
    expect_contains(text, "cpu  depart", "gpu  arrive by", "in seconds  identical");
}

static GLenum error_to_raise;
static int checks_left;

static GLenum failing_get_error(void) {
    return checks_left-- == 0 ? error_to_raise : GL_NO_ERROR;
}

Test(failing_device, is_an_error_wherever_it_happens) {
    static const struct {
        GLenum error;
        const char *name;
    } failures[] = {{GL_OUT_OF_MEMORY, "gl-out-of-memory"}, {GL_CONTEXT_LOST, "gl-context-lost"}};
    g_autoptr(City) city = test_city(TOWN);
    epoxy_glGetError = failing_get_error;
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        error_to_raise = failures[i].error;
        int moment = 0;
        for (;; moment++) {
            g_autoptr(BynineReport) report = test_report();
            checks_left = moment;
            int64_t reached = city_matrix(city, CITY_MORNING "--backend gpu --verify 0", report);
            if (checks_left >= 0)
                break; // the run had fewer checks than that
            cr_expect_eq(reached, -1, "at check %d", moment);
            cr_expect_str_eq(report->error_name, failures[i].name);
        }
        cr_expect_geq(moment, 4, "after the upload, the scan, the routing and the reading");
    }
}
