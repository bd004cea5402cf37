// The input is a scenario. It is applied to two small feeds, whose ids clash.
#include "../gtfs/invariants.h"
#include "fuzz.h"
#include "gtfs/network.h"

#include <sys/stat.h>

static const char *const TABLES[][2] = {
    {"feed/agency.txt", "agency_name,agency_timezone\nT,UTC\n"},
    {"feed/stops.txt", "stop_id,stop_lat,stop_lon,location_type,parent_station\n"
                       "A,43,-79,,S\nB,43.01,-79,,\nC,43.03,-79,,\nS,43,-79,1,\n"},
    {"feed/routes.txt", "route_id,route_type\nr,3\nq,1\n"},
    {"feed/calendar_dates.txt", "service_id,date,exception_type\ns,20260708,1\ns,20260709,1\nx,20260709,1\n"},
    {"feed/trips.txt", "trip_id,route_id,service_id,block_id\nt,r,s,1\nu,r,x,1\nf,r,s,\nv,q,s,\n"},
    {"feed/stop_times.txt", "trip_id,stop_sequence,stop_id,departure_time\n"
                            "t,1,A,23:50:00\nt,2,B,24:00:00\nt,3,C,24:10:00\nu,1,C,9:00:00\nu,2,A,9:30:00\n"
                            "f,1,B,0:00:00\nf,2,C,0:09:00\nv,1,A,8:00:00\nv,2,C,8:09:00\n"},
    {"feed/frequencies.txt", "trip_id,start_time,end_time,headway_secs\nf,6:00:00,22:00:00,3600\n"},
    {"feed/transfers.txt", "transfer_type,from_stop_id,to_stop_id,from_route_id,from_trip_id,to_trip_id\n"
                           "3,S,B,q,,\n4,,,,t,u\n"}};

static BynineNetwork *open_network(void) {
    mkdir("feed", 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        fuzz_write(TABLES[i][0], TABLES[i][1], strlen(TABLES[i][1]));
    g_autoptr(BynineOptions) options = fuzz_options();
    return bynine_network_open((const char *[]){"feed", "feed"}, 2, options, &(BynineReport){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static BynineNetwork *network;
    network = network ?: open_network();
    assert(network);
    g_autofree char *json = g_strndup((const char *)data, size);
    BynineReport report = fuzz_report();
    g_autoptr(BynineNetwork) changed = bynine_scenario_parse(network, json ?: "", &report);
    fuzz_check_outcome(&report, changed);
    for (uint32_t i = 0; changed && i < changed->feed_count; i++)
        assert_changed_invariants(changed->feeds[i]);
    return 0;
}
