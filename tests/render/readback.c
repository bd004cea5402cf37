#include "render/readback.h"

#include "io/place.h"

char *output_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(Shell) run = run_shell("%s", command);
    cr_assert_eq(run->status, 0, "%s: %s", command, run->err);
    return g_steal_pointer(&run->out);
}

Samples samples_read(const char *path, int stride) {
    return samples_read_band(path, 1, stride);
}

Samples samples_read_band(const char *path, int band, int stride) {
    g_autofree char *lines = output_of(
        "gdal_translate -q -b %d -of XYZ %s /vsistdout/ | awk 'NR %% %d == 0' | gdaltransform -s_srs "
        "\"$(gdalsrsinfo -o wkt1 --single-line %s)\" -t_srs EPSG:4326",
        band, path, stride, path);
    Samples samples = {g_array_new(FALSE, FALSE, sizeof(Coordinate)), g_array_new(FALSE, FALSE, sizeof(int))};
    for (char *at = lines; *at; at++) {
        Coordinate centre;
        centre.lon = g_ascii_strtod(at, &at);
        centre.lat = g_ascii_strtod(at, &at);
        int minutes = (int)g_ascii_strtod(at, &at);
        minutes = minutes == BYNINE_UNREACHED ? UNREACHED : minutes;
        g_array_append_val(samples.centres, centre);
        g_array_append_val(samples.minutes, minutes);
    }
    return samples;
}

void samples_clear(Samples *samples) {
    g_array_unref(samples->centres);
    g_array_unref(samples->minutes);
}

void expect_equal_to_matrix(const char *feeds, const char *place, const char *question, const char *size,
                            int stride) {
    bool arriving = strstr(question, "--arrive-by") != NULL;
    g_free(output_of("bynine map %s %s --%s %s --size %s -o map.tif", feeds, question,
                     arriving ? "to" : "from", place, size));
    g_auto(Samples) samples = samples_read("map.tif", stride);

    g_autoptr(BynineReport) report = test_report();
    g_autoptr(BynineOptions) options = test_options("--from %s", place);
    g_auto(GStrv) paths = g_strsplit(feeds, " ", -1);
    g_autoptr(BynineNetwork) network =
        bynine_network_open((const char *const *)paths, g_strv_length(paths), options, report);
    g_autoptr(Place) found = network ? place_find(network, options->from, report) : NULL;
    cr_assert_not_null(found, "%s", report->error);
    g_autoptr(ByninePoints) pixels = test_points((Coordinate *)samples.centres->data, samples.centres->len);
    g_autoptr(ByninePoints) end = test_points(found->at, 1);
    g_autoptr(GArray) expected =
        ask_matrix(network, question, "reference", arriving ? pixels : end, arriving ? end : pixels);
    guint reached = 0, wrong = 0;
    for (guint i = 0; i < expected->len; i++) {
        reached += g_array_index(expected, int, i) != UNREACHED;
        wrong += g_array_index(expected, int, i) != g_array_index(samples.minutes, int, i);
    }
    cr_expect_gt(reached, expected->len / 10);
    cr_expect_lt(wrong * 10000, reached, "%s: %u of %u reached pixels differ", question, wrong, reached);
}

int count_pixels(cairo_surface_t *image, uint32_t rgb) {
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    int count = 0;
    for (int i = 0; i < cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image); i++)
        count += pixels[i] == (0xff000000 | rgb);
    return count;
}
