#pragma once

#include "base/options.h"
#include "gtfs/feed.h"

#include <jansson.h>

// All that `info` says of a feed, as docs/commands/inputs.md describes it.
json_t *info_facts(const Feed *feed, const BynineOptions *options);
