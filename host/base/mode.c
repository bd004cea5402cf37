#include "base/mode.h"

const char *mode_name(Mode mode) {
    static const char *const names[MODE_COUNT] = {"tram", "subway", "rail", "bus", "ferry", "cable", "other"};
    return names[mode];
}
