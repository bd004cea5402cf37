#include "table/results.h"

// The file, with ' for ".
static const char *features_of(const BynineTable *table, const ByninePoints *points, BynineReport *report) {
    cr_assert(results_write(table, points, "", "out.geojson", report), "%s", report->error);
    g_autofree char *text = read_file("out.geojson");
    return kept(g_strdelimit(text, "\"", '\''));
}

Test(features, rows_become_points_whose_numbers_are_numbers_and_whose_codes_are_text) {
    g_autoptr(ByninePoints) points = results_points(
        "id;lat;lon;jobs;zip;note\n5350001.00;43,5;-79;1.234,5;02134;<b>\n7;44;-79;NA;10001\n");
    g_autoptr(BynineTable) table = results_add(NULL, "t", MEASURE_MINUTES, 2, (double[]){12, NAN}, NULL);
    g_autoptr(BynineReport) report = test_report();
    expect_contains(
        features_of(table, points, report),
        "{'id':'5350001.00','lat':43.5,'lon':-79,'jobs':1234.5,'zip':'02134','note':'<b>','t':12},"
        "'geometry':{'type':'Point','coordinates':[-79,43.5]}},\n",
        "{'id':'7','lat':44,'lon':-79,'jobs':null,'zip':'10001','note':null,'t':null}");
}

#define TRIANGLE                                                                                             \
    "{'type':'Polygon','coordinates':[[[-79.1,43.1,8.5],[-79,43.10000000000001],[-79,43.2],[-79.1,43.1]]]}"

Test(features, geometry_and_properties_are_kept_and_never_overwritten) {
    g_autoptr(ByninePoints) whole = results_points(
        "{'features':[{'id':1,'geometry':{'type':'Point','coordinates':[-79,43]},'properties':{'first':1}},"
        "{'id':2,'geometry':" TRIANGLE
        ",'properties':{'T_after':'12','tags':{'a':[0.1,true]},'gap':null}}]}");
    g_autoptr(ByninePoints) points = points_slice(whole, 1, 1);
    g_autoptr(BynineTable) table = results_add(NULL, "t", MEASURE_MINUTES, 1, (double[]){30}, (double[]){35});
    g_autoptr(BynineReport) report = test_report();
    expect_contains(features_of(table, points, report),
                    "'properties':{'T_after':'12','tags':{'a':[0.1,true]},'gap':null,'id':'2',"
                    "'t_before':35,'t_after_2':30,'t_change':-5},'geometry':" TRIANGLE "}");
    expect_message(report, "renamed-property", "t_after_2");
    cr_expect_not(results_write(table, whole, "", "out.geojson", report));
    expect_error(report, "wrong-points", "1 points");
}

Test(features, a_grids_squares_tile_the_ground_and_read_back_as_the_grid) {
    g_autoptr(ByninePoints) grid = results_points("grid:250m");
    g_autofree double *zeros = g_new0(double, grid->count);
    g_autoptr(BynineTable) table = results_add(NULL, "n", MEASURE_AMOUNT, grid->count, zeros, NULL);
    g_autoptr(BynineReport) report = test_report();
    g_autoptr(ByninePoints) again = results_points(features_of(table, grid, report));
    cr_assert_eq(again->count, grid->count);
    for (uint32_t i = 0; i < grid->count; i++)
        cr_expect(g_str_equal(again->ids[i], grid->ids[i]) &&
                  geo_distance_m(again->at[i], grid->at[i]) < 0.02);
    g_autoptr(Shell) gdal =
        run_shell("ogrinfo -q out.geojson -dialect sqlite -sql 'select sum(ST_IsPolygonCCW(geometry)) ccw, "
                  "ST_NumGeometries(ST_Union(geometry)) parts, abs(avg(ST_Area(geometry, 1)) - 62500) < 500 "
                  "sized from out'");
    g_autofree char *anticlockwise = g_strdup_printf("ccw (Integer) = %u\n", grid->count);
    expect_contains(gdal->out, anticlockwise, "parts (Integer) = 1\n", "sized (Integer) = 1\n");
}
