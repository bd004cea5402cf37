#pragma once

#include "base/options.h"
#include "gtfs/feed.h"
#include "load/source.h"

// One subject's columns, from the cache or else from the files. The feed has no name or zone yet.
Feed *feed_recall(const char *path, Subject subject, const BynineOptions *options, BynineReport *report);
