#include "backend/sweep.h"

#include "base/report.h"

#include <simde/x86/sse2.h>

enum { BLOCK = 8 };

void sweep_starts(const Sweep *sweep, unsigned worker, uint32_t first, uint32_t count, uint32_t first_lane,
                  GArray *starts) {
    const Timetable *timetable = sweep->plan->timetable;
    for (uint32_t i = 0; i < count; i++) {
        const Walk *walks;
        uint32_t walk_count =
            walker_walks(sweep->walkers->pdata[worker], spots_get(sweep->spots, sweep->sources[first + i]),
                         timetable->question->walking->end_limit, timetable->served, &walks);
        guint length = starts->len;
        Start *list = (Start *)g_array_set_size(starts, length + walk_count)->data;
        for (const Walk *walk = walks; walk < walks + walk_count; walk++) {
            Start start = {sweep->plan->entry_of_stop[walk->to],
                           walk->seconds + timetable->first_slack_seconds, first_lane + i};
            list[length] = start;
            length += start.entry != NONE && start.seconds <= timetable->question->span_seconds;
        }
        g_array_set_size(starts, length);
    }
}

// Interleaves the first half of the vectors with the second. Three rounds transpose 8 by 8 words.
static inline void interleave(const simde__m128i *in, simde__m128i *out) {
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK / 2; i++) {
        out[2 * i] = simde_mm_unpacklo_epi16(in[i], in[i + BLOCK / 2]);
        out[2 * i + 1] = simde_mm_unpackhi_epi16(in[i], in[i + BLOCK / 2]);
    }
}

static inline void store_block(const uint8_t *cells, size_t lane_bytes, int16_t max_minutes,
                               uint16_t *const *rows, size_t column) {
    simde__m128i a[BLOCK], b[BLOCK], limit = simde_mm_set1_epi16(max_minutes);
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i++) {
        const void *lanes = cells + i * VECTOR_BYTES;
        a[i] = lane_bytes == 2
                   ? simde_mm_loadu_si128(lanes)
                   : simde_mm_unpacklo_epi8(simde_mm_loadl_epi64(lanes), simde_mm_setzero_si128());
    }
    interleave(a, b);
    interleave(b, a);
    interleave(a, b);
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i++)
        simde_mm_storeu_si128((void *)(rows[i] + column),
                              simde_mm_or_si128(b[i], simde_mm_cmpgt_epi16(b[i], limit)));
}

static void transpose(const Plan *plan, const uint8_t *tile, size_t lane_bytes, uint16_t *const *rows,
                      size_t count) {
    size_t width = (size_t)plan->percentile_count * plan->sink_count;
    size_t whole_width = width / BLOCK * BLOCK, whole_count = count / BLOCK * BLOCK;
    // A strip of the tile stays in the first-level cache while each of its lanes is written out.
    enum { STRIP = 256 };
    for (size_t strip = 0; strip < whole_width; strip += STRIP)
        for (size_t lane = 0; lane < whole_count; lane += BLOCK)
            for (size_t column = strip; column < MIN(strip + STRIP, whole_width); column += BLOCK)
                store_block(tile + column * VECTOR_BYTES + lane * lane_bytes, lane_bytes,
                            (int16_t)plan->max_minutes, rows + lane, column);
    for (size_t lane = 0; lane < count; lane++) {
        for (size_t column = lane < whole_count ? whole_width : 0; column < width; column++) {
            const void *cell = tile + column * VECTOR_BYTES + lane * lane_bytes;
            uint16_t minutes = lane_bytes == 2 ? *(const uint16_t *)cell : *(const uint8_t *)cell;
            rows[lane][column] = minutes > plan->max_minutes ? BYNINE_UNREACHED : minutes;
        }
    }
}

bool sweep_store(const Sweep *sweep, unsigned worker, uint32_t first, uint32_t count, const void *tile,
                 size_t lane_bytes) {
    const Plan *plan = sweep->plan;
    uint16_t *rows[VECTOR_BYTES];
    for (uint32_t lane = 0; lane < count; lane++)
        rows[lane] = results_row(sweep->results, worker, sweep->sources[first + lane], lane,
                                 (size_t)plan->percentile_count * plan->sink_count);
    transpose(plan, tile, lane_bytes, rows, count);
    for (uint32_t lane = 0; lane < count; lane++) {
        const Walk *walks;
        Spot source = spots_get(sweep->spots, sweep->sources[first + lane]);
        for (uint32_t i = walker_walks(sweep->walkers->pdata[worker], source, plan->last_limit,
                                       plan->sink_tree, &walks);
             i--;) {
            for (size_t p = 0; p < plan->percentile_count; p++) {
                uint16_t *cell = &rows[lane][p * plan->sink_count + walks[i].to];
                *cell = MIN(*cell, walks[i].seconds / MINUTE);
            }
        }
    }
    return results_finish(sweep->results, worker,
                          &(Block){count, sweep->sources + first, rows, sweep->columns});
}

bool sweep_progress(const Sweep *sweep, uint32_t done_count, BynineReport *report) {
    return report_progress(report, sweep->first_share + sweep->share_per_source * done_count);
}
