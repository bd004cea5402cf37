// 64 bytes of unsigned lanes, LANE_BITS wide, in the widest registers of the instruction set being built for.
#pragma once

#include "backend/sweep.h"

#if defined(__AVX512BW__)
#include <immintrin.h>
#define PART_BYTES 64
#define NATIVE(name) _mm512_##name
typedef __m512i Native;
#elif defined(__AVX2__)
#include <immintrin.h>
#define PART_BYTES 32
#define NATIVE(name) _mm256_##name
typedef __m256i Native;
#else
#include <simde/x86/sse4.1.h>
#define PART_BYTES 16
#define NATIVE(name) simde_mm_##name
typedef simde__m128i Native;
#endif

#if LANE_BITS == 8
typedef uint8_t Lane;
#define UNSIGNED(name, a, b) (Part) NATIVE(name##_epu8)((Native)(a), (Native)(b))
#else
typedef uint16_t Lane;
#define UNSIGNED(name, a, b) (Part) NATIVE(name##_epu16)((Native)(a), (Native)(b))
#endif

enum { PART_COUNT = VECTOR_BYTES / PART_BYTES, LANE_MAX = (1 << LANE_BITS) - 1 };

typedef Lane Part __attribute__((vector_size(PART_BYTES)));

typedef struct Lanes {
    Part parts[PART_COUNT];
} Lanes;

#define EACH_PART _Pragma("GCC unroll 4") for (int i = 0; i < PART_COUNT; i++)

#define DEFINE_OPERATION(name, expression)                                                                   \
    static inline __attribute__((always_inline)) Lanes name(Lanes one, Lanes other) {                        \
        Lanes result;                                                                                        \
        EACH_PART {                                                                                          \
            Part a = one.parts[i], b = other.parts[i];                                                       \
            result.parts[i] = (expression);                                                                  \
        }                                                                                                    \
        return result;                                                                                       \
    }

DEFINE_OPERATION(lanes_max, UNSIGNED(max, a, b))
DEFINE_OPERATION(lanes_min, UNSIGNED(min, a, b))
DEFINE_OPERATION(lanes_add, a + b)
DEFINE_OPERATION(lanes_subtract, a - b)
DEFINE_OPERATION(lanes_add_capped, UNSIGNED(adds, a, b))
DEFINE_OPERATION(lanes_excess, UNSIGNED(subs, a, b))    // a - b, or 0
DEFINE_OPERATION(lanes_mean, UNSIGNED(avg, a, b))       // rounded up
DEFINE_OPERATION(lanes_if_nonzero, b &(Part)(a != 0))   // else 0
DEFINE_OPERATION(lanes_unless_zero, b | (Part)(a == 0)) // else LANE_MAX

static inline __attribute__((always_inline)) Lanes lanes_of(unsigned value) {
    Lanes result;
    EACH_PART result.parts[i] = (Part){0} + (Lane)value;
    return result;
}

static inline __attribute__((always_inline)) bool lanes_any(Lanes lanes) {
    Part all = {0};
    EACH_PART all |= lanes.parts[i];
#if PART_BYTES == 64
    return _mm512_test_epi32_mask((Native)all, (Native)all) != 0;
#elif PART_BYTES == 32
    return !_mm256_testz_si256((Native)all, (Native)all);
#else
    return simde_mm_movemask_epi8((Native)(all == 0)) != 0xffff;
#endif
}

static inline __attribute__((always_inline)) bool lanes_any_above(Lanes a, Lanes b) {
#if PART_BYTES == 64 && LANE_BITS == 8
    return _mm512_cmpgt_epu8_mask((Native)a.parts[0], (Native)b.parts[0]) != 0;
#else
    return lanes_any(lanes_excess(a, b));
#endif
}

// The top bit of each byte.
static inline __attribute__((always_inline)) uint64_t lanes_top_bits(Lanes lanes) {
#if PART_BYTES == 64
    return _mm512_movepi8_mask((Native)lanes.parts[0]);
#else
    uint64_t bits = 0;
    EACH_PART bits |= (uint64_t)(uint32_t)NATIVE(movemask_epi8)((Native)lanes.parts[i]) << i * PART_BYTES;
    return bits;
#endif
}

// Whole vectors move part by part, which keeps them in registers.
static inline __attribute__((always_inline)) Lanes lanes_load(const Lanes *from) {
    Lanes result;
    EACH_PART result.parts[i] = from->parts[i];
    return result;
}

static inline __attribute__((always_inline)) void lanes_store(Lanes *to, Lanes lanes) {
    EACH_PART to->parts[i] = lanes.parts[i];
}

// Sums that may outgrow a lane: those of the even bytes, and of the odd ones, in 16 bits each.
typedef uint16_t WidePart __attribute__((vector_size(PART_BYTES)));

typedef struct {
    WidePart even[PART_COUNT], odd[PART_COUNT];
} Sums;

static inline __attribute__((always_inline)) void sums_add(Sums *sums, Lanes lanes) {
    EACH_PART {
        sums->even[i] += (WidePart)lanes.parts[i] & (uint16_t)LANE_MAX;
        sums->odd[i] += (WidePart)lanes.parts[i] >> 8;
    }
}

// Not 0 in the lanes whose sum is below the bar.
static inline __attribute__((always_inline)) Lanes sums_below(const Sums *sums, uint16_t bar) {
    Lanes below;
    EACH_PART {
        WidePart even = (WidePart)(sums->even[i] < bar);
        below.parts[i] = (Part)(LANE_BITS == 8 ? even >> 8 | (WidePart)(sums->odd[i] < bar) << 8 : even);
    }
    return below;
}
