#include "plan/stock.h"

#include "base/parallel.h"
#include "base/report.h"

// For each connection and ride: what planning takes at worst, and what it usually does.
enum { GENEROUS_BYTES = 1000, USUAL_BYTES = 400 };

typedef struct {
    Plan *plan;
    bool was_taken;
} Slot;

struct Stock {
    const Region *regions;
    uint32_t count;
    Spots sources;
    PlanRequest common;
    uint64_t most_connections; // of one region, times the rides

    Slot *slots;     // by region
    uint32_t *order; // the regions, by their first sources
    uint64_t held_bytes;
    GPtrArray *reaches; // for the workers after the first
};

static int compare_regions(const void *one, const void *other, void *regions) {
    const Region *all = regions;
    return COMPARE(all[*(const uint32_t *)one].first_source, all[*(const uint32_t *)other].first_source);
}

Stock *stock_new(const GArray *regions, Spots sources, const PlanRequest *common) {
    Stock stock = {(Region *)regions->data,
                   regions->len,
                   sources,
                   *common,
                   .slots = g_new0(Slot, regions->len),
                   .order = (uint32_t *)g_array_free(indexes_new(regions->len), FALSE),
                   .reaches = g_ptr_array_new_with_free_func((GDestroyNotify)reach_free)};
    g_qsort_with_data(stock.order, (int)stock.count, sizeof *stock.order, compare_regions, regions->data);
    for (uint32_t i = 0; i < stock.count; i++)
        stock.most_connections = MAX(stock.most_connections, stock.regions[i].connection_count);
    stock.most_connections *= MAX(common->reach->lines->timetable->question->options->max_rides, 1);
    return g_memdup2(&stock, sizeof stock);
}

void stock_free(Stock *stock) {
    if (!stock)
        return;
    for (uint32_t i = 0; i < stock->count; i++)
        plan_free(stock->slots[i].plan);
    g_free(stock->slots);
    g_free(stock->order);
    g_ptr_array_unref(stock->reaches);
    g_free(stock);
}

uint64_t stock_planning_bytes(const Stock *stock) {
    return stock->most_connections * GENEROUS_BYTES;
}

static Plan *build(const Stock *stock, uint32_t index, PlanRequest request, Budget budget,
                   BynineReport *report) {
    const Region *region = &stock->regions[index];
    Stopwatch watch = stopwatch_start();
    reach_find(request.reach, stock->sources, (uint32_t *)region->sources->data, region->sources->len);
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
    request.sinks = region->sinks;
    return plan_new(&request, budget, report);
}

typedef struct {
    Stock *stock;
    GArray *regions;
    Budget budget_each;
} Batch;

// A plan that fails is tried again alone when its turn comes, and says why then.
static bool build_in_batch(void *context, size_t index, unsigned worker) {
    const Batch *batch = context;
    Stock *stock = batch->stock;
    PlanRequest request = stock->common;
    request.threads /= batch->regions->len;
    if (worker > 0)
        request.reach = stock->reaches->pdata[worker - 1];
    uint32_t region = g_array_index(batch->regions, uint32_t, index);
    stock->slots[region].plan = build(stock, region, request, batch->budget_each, &(BynineReport){0});
    return true;
}

// Builds this region's plan with those of the next few, if there are threads and memory for more than one.
static void build_ahead(Stock *stock, uint32_t first, Budget budget, BynineReport *report) {
    uint64_t spare_bytes = budget_less(budget, stock_planning_bytes(stock)).left_bytes;
    size_t most = MIN(stock->common.threads, 1 + spare_bytes / (stock->most_connections * USUAL_BYTES + 1));
    g_autoptr(GArray) regions = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(uint32_t)), first);
    for (const uint32_t *next = stock->order; next < stock->order + stock->count && regions->len < most;
         next++)
        if (!stock->slots[*next].plan && !stock->slots[*next].was_taken && stock->regions[*next].sinks->len)
            g_array_append_vals(regions, next, 1);
    if (regions->len < 2)
        return;
    Stopwatch watch = stopwatch_start();
    while (stock->reaches->len < regions->len - 1)
        g_ptr_array_add(stock->reaches, reach_new(stock->common.reach->lines));
    budget.left_bytes /= regions->len;
    parallel_for(regions->len, regions->len, build_in_batch, &(Batch){stock, regions, budget});
    for (guint i = 0; i < regions->len; i++) {
        const Plan *plan = stock->slots[g_array_index(regions, uint32_t, i)].plan;
        if (plan) {
            stock->held_bytes += plan_bytes(plan);
            plan_count(plan, report);
        }
    }
    stopwatch_lap(&watch, report, BYNINE_STAGE_PLAN);
}

Plan *stock_take(Stock *stock, uint32_t region, double share_done, Budget *budget, BynineReport *report) {
    Slot *slot = &stock->slots[region];
    slot->was_taken = true;
    stock->common.share_done = share_done;
    if (!slot->plan)
        build_ahead(stock, region, budget_less(*budget, stock->held_bytes), report);
    *budget = budget_less(*budget, stock->held_bytes);
    if (slot->plan) {
        stock->held_bytes -= plan_bytes(slot->plan);
        return g_steal_pointer(&slot->plan);
    }
    Plan *plan = build(stock, region, stock->common, *budget, report);
    *budget = budget_less(*budget, plan ? plan_bytes(plan) : 0);
    return plan;
}

void stock_return(Stock *stock, uint32_t region, Plan *plan, bool is_needed_again, Budget budget) {
    if (is_needed_again &&
        stock->held_bytes + plan_bytes(plan) + stock_planning_bytes(stock) <= budget.left_bytes) {
        stock->slots[region].plan = plan;
        stock->held_bytes += plan_bytes(plan);
    } else {
        plan_free(plan);
    }
}
