// The page's files, which are in the program. No path of a request ever reaches the file system.
#pragma once

#include "server/reply.h"

Reply page_reply(const char *path);
