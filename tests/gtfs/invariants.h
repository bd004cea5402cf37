#pragma once

#include "gtfs/feed.h"

// Aborts unless the feed keeps every promise of gtfs/feed.h. The fuzzer uses it too.
void assert_invariants(const Feed *feed);

// The same for a feed that a scenario changed, whose first and last day may have no service left.
void assert_changed_invariants(const Feed *feed);
