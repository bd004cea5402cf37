// bynine-city: writes a synthetic city or country.
#include "base/report.h"
#include "base/units.h"
#include "city.h"

#include <getopt.h>

static const char USAGE[] =
    "usage: bynine-city FOLDER [OPTION]...\n"
    "Writes a synthetic GTFS feed, and " CITY_POINTS " with population and jobs, into a new folder.\n\n"
    "  --seed N         Another seed gives another city (default: 0)\n"
    "  --stops N        About this many stops (default: 9000)\n"
    "  --connections N  About this many connections a day (default: 122 for each stop)\n"
    "  --points N       This many points (default: 2 for every 5 stops)\n"
    "  --cities N       Share them among N cities joined by intercity rail (default: 1)\n"
    "  --only-city N    Write just the Nth largest of those cities\n"
    "  --skip N         Each trip passes N percent of its stops by, at random\n";

static bool run(int argc, char **argv, BynineReport *report) {
    CityParams params = {0};
    int *fields[] = {&params.seed,   &params.stops,     &params.connections,    &params.points,
                     &params.cities, &params.only_city, &params.skipped_percent};
    static const struct option options[] = {{"seed", required_argument, NULL, 0},
                                            {"stops", required_argument, NULL, 0},
                                            {"connections", required_argument, NULL, 0},
                                            {"points", required_argument, NULL, 0},
                                            {"cities", required_argument, NULL, 0},
                                            {"only-city", required_argument, NULL, 0},
                                            {"skip", required_argument, NULL, 0},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    opterr = 0;
    for (int found, index; (found = getopt_long(argc, argv, "h", options, &index)) != -1;) {
        if (found == 'h')
            return fputs(USAGE, stdout) >= 0;
        if (found != 0)
            return report_usage(report, "unknown-option", "%s is unknown or needs a value; see --help",
                                argv[optind - 1]);
        if (!parse_integer(optarg, 0, INT_MAX, fields[index]))
            return report_usage(report, "bad-option", "--%s needs a whole number, not \"%s\"",
                                options[index].name, optarg);
    }
    if (optind != argc - 1)
        return report_usage(report, "no-folder", "name one folder to write into; see --help");
    return city_write(&params, argv[optind], report);
}

int main(int argc, char **argv) {
    BynineReport report = {0};
    if (run(argc, argv, &report))
        return 0;
    fprintf(stderr, "bynine-city: %s\n", report.error);
    return report.status == BYNINE_USAGE ? 2 : 1;
}
