#include "city/service.h"

enum { FIRST_DEPARTURE = 5 * HOUR, LAST_DEPARTURE = 25 * HOUR, LONGEST_LAYOVER = 45 * MINUTE };

typedef struct {
    int end_seconds;
    double headway_factor;
} Period;

static const Period periods[] = {
    {6 * HOUR + 30 * MINUTE, 2}, {9 * HOUR + 30 * MINUTE, 1}, {15 * HOUR, 1.5}, {19 * HOUR, 1},
    {22 * HOUR, 1.75},           {LAST_DEPARTURE, 2.5}};

static double headway_factor_at(int seconds) {
    const Period *period = periods;
    while (seconds >= period->end_seconds)
        period++;
    return period->headway_factor;
}

void fit_service(System *system, double connections) {
    double peak_minutes = 0; // of peak service, that make as many trips as the day
    for (int seconds = FIRST_DEPARTURE; seconds < LAST_DEPARTURE; seconds += MINUTE)
        peak_minutes += 1 / headway_factor_at(seconds);
    double planned = 0;
    for (uint32_t i = 0; i < system->lines->len; i++) {
        const Line *line = system_line(system, i);
        planned += 2 * (line->halts->len - 1) * peak_minutes / line->headway_minutes;
    }
    for (uint32_t i = 0; i < system->lines->len; i++)
        system_line(system, i)->headway_minutes *= planned / connections;
}

// A vehicle that stands at a terminus, or is on its way there.
typedef struct {
    int block, arrival_seconds;
} Arrival;

typedef struct {
    const Tables *tables;
    const System *system;
    const Line *line;
    double *hop_seconds; // off the peak, by the hop's place in direction 0
    GArray *arrivals[2]; // where that direction starts, oldest first
    int trip_count, block_count;
    int skipped_percent;
    GRand *random;
} Schedule;

static const Stop *stop_of_call(const Schedule *schedule, int direction, uint32_t call) {
    const GArray *halts = schedule->line->halts;
    Halt halt = g_array_index(halts, Halt, direction ? halts->len - 1 - call : call);
    return system_stop(schedule->system, halt.stops[direction]);
}

// The vehicle that has stood longest, or a fresh one. Those that stood too long have gone to the depot.
static int take_block(Schedule *schedule, int direction, int start_seconds) {
    GArray *arrivals = schedule->arrivals[direction];
    while (arrivals->len) {
        Arrival oldest = g_array_index(arrivals, Arrival, 0);
        if (start_seconds - oldest.arrival_seconds < schedule->line->vehicle->layover_seconds)
            break;
        g_array_remove_index(arrivals, 0);
        if (start_seconds - oldest.arrival_seconds <= LONGEST_LAYOVER)
            return oldest.block;
    }
    return ++schedule->block_count;
}

// printf would take most of a country's time.
static char *put_digits(char *at, int value, int least_digits) {
    int digits = 1;
    for (int rest = value; rest >= 10; rest /= 10)
        digits++;
    digits = MAX(digits, least_digits);
    for (int i = digits - 1; i >= 0; i--, value /= 10)
        at[i] = (char)('0' + value % 10);
    return at + digits;
}

static char *put_time(char *at, int seconds) {
    at = stpcpy(put_digits(at, seconds / HOUR, 2), ":");
    at = stpcpy(put_digits(at, seconds / MINUTE % 60, 2), ":");
    return stpcpy(put_digits(at, seconds % MINUTE, 2), ",");
}

// Returns the last arrival.
static int write_calls(const Schedule *schedule, const char *trip_id, int direction, int start_seconds) {
    const Vehicle *vehicle = schedule->line->vehicle;
    double slowdown = headway_factor_at(start_seconds) == 1 ? vehicle->peak_slowdown : 1;
    uint32_t last = schedule->line->halts->len - 1;
    int arrival = start_seconds;
    for (uint32_t call = 0;; call++) {
        int departure = arrival + (call == 0 || call == last ? 0 : vehicle->dwell_seconds);
        char row[4 * ID_BYTES];
        char *at = put_time(put_time(stpcpy(stpcpy(row, trip_id), ","), arrival), departure);
        at = stpcpy(stpcpy(at, stop_of_call(schedule, direction, call)->id), ",");
        at = stpcpy(put_digits(at, (int)call + 1, 1), "\n");
        if (call == 0 || call == last || !schedule->skipped_percent ||
            g_rand_int_range(schedule->random, 0, 100) >= schedule->skipped_percent)
            fwrite_unlocked(row, 1, (size_t)(at - row), schedule->tables->files[TABLE_STOP_TIMES]);
        if (call == last)
            return arrival;
        arrival = departure + (int)(schedule->hop_seconds[direction ? last - 1 - call : call] * slowdown);
    }
}

static void write_trip(Schedule *schedule, int direction, int start_seconds) {
    const char *prefix = schedule->system->id_prefix, *route = schedule->line->short_name;
    char id[ID_BYTES];
    g_snprintf(id, sizeof id, "%s%s-%d", prefix, route, ++schedule->trip_count);
    Arrival arrival = {take_block(schedule, direction, start_seconds),
                       write_calls(schedule, id, direction, start_seconds)};
    g_array_append_val(schedule->arrivals[!direction], arrival);
    fprintf(schedule->tables->files[TABLE_TRIPS], "%s%s,daily,%s,%s,%d,%s%s-b%d\n", prefix, route, id,
            stop_of_call(schedule, !direction, 0)->name, direction, prefix, route, arrival.block);
}

static void write_line(const Tables *tables, const System *system, const Line *line, int skipped_percent,
                       GRand *random) {
    g_autofree double *hop_seconds = g_new0(double, line->halts->len);
    g_autoptr(GArray) outward = g_array_new(FALSE, FALSE, sizeof(Arrival));
    g_autoptr(GArray) inward = g_array_new(FALSE, FALSE, sizeof(Arrival));
    Schedule schedule = {tables, system, line, hop_seconds, {outward, inward}, 0, 0, skipped_percent, random};
    for (uint32_t hop = 0; hop + 1 < line->halts->len; hop++) {
        double metres =
            geo_distance_m(stop_of_call(&schedule, 0, hop)->at, stop_of_call(&schedule, 0, hop + 1)->at);
        hop_seconds[hop] = line->vehicle->lost_seconds +
                           metres * 3.6 / line->vehicle->kmh * g_rand_double_range(random, 0.9, 1.2);
    }
    double headway_seconds = line->headway_minutes * MINUTE, next[2];
    for (int direction = 0; direction < 2; direction++)
        next[direction] =
            FIRST_DEPARTURE + g_rand_double(random) * headway_seconds * periods[0].headway_factor;
    while (fmin(next[0], next[1]) < LAST_DEPARTURE) {
        int direction = next[1] < next[0];
        int start_seconds = (int)(next[direction] / 30) * 30;
        write_trip(&schedule, direction, start_seconds);
        next[direction] += headway_seconds * headway_factor_at(start_seconds);
    }
}

void write_service(const Tables *tables, const System *system, int skipped_percent, GRand *random) {
    for (uint32_t i = 0; i < system->lines->len; i++)
        write_line(tables, system, system_line(system, i), skipped_percent, random);
}
