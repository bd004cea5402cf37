// The plans of a job's regions. Much of planning is serial, so those that are needed next are built side by
// side, and those that will be needed again are kept, as far as memory allows.
#pragma once

#include "plan/plan.h"
#include "plan/regions.h"

typedef struct Stock Stock;

// `common` has a Reach to work in, and all else but the sinks.
Stock *stock_new(const GArray *regions, Spots sources, const PlanRequest *common);
void stock_free(Stock *stock);

// Generous, for what planning takes.
uint64_t stock_planning_bytes(const Stock *stock);

// Charges the budget for this plan and for those that stay in stock.
Plan *stock_take(Stock *stock, uint32_t region, double share_done, Budget *budget, BynineReport *report);

// Takes the plan back, with the same budget as before it was taken.
void stock_return(Stock *stock, uint32_t region, Plan *plan, bool is_needed_again, Budget budget);
