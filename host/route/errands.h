#pragma once

#include "analysis/errand_search.h"
