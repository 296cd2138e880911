/* A vector of 32-bit lanes, so that kernels are written once for every instruction set.
 *
 * Define one of WIDE_AVX512, WIDE_AVX2, WIDE_SSE2, WIDE_NEON or WIDE_WASM before including this, or
 * WIDE_BASELINE for the one that every processor of the architecture has. With none, a vector has
 * one lane. Every operation gives the same bits in all six. A lane holds a float or an int, as the
 * operation takes it. A Mask says yes or no for each lane. */
#ifndef DEEM_BASE_SIMD_WIDE_H
#define DEEM_BASE_SIMD_WIDE_H

#include "base/common.h"

#if defined(WIDE_BASELINE) && (defined(__x86_64__) || defined(_M_X64))
#define WIDE_SSE2
#elif defined(WIDE_BASELINE) && (defined(__aarch64__) || defined(_M_ARM64))
#define WIDE_NEON
#elif defined(WIDE_BASELINE) && defined(__wasm_simd128__)
#define WIDE_WASM
#endif

#if defined(WIDE_AVX512)
#include "base/simd/wide_avx512.h"
#elif defined(WIDE_AVX2)
#include "base/simd/wide_avx2.h"
#elif defined(WIDE_SSE2)
#include "base/simd/wide_sse2.h"
#elif defined(WIDE_NEON)
#include "base/simd/wide_neon.h"
#elif defined(WIDE_WASM)
#include "base/simd/wide_wasm.h"
#else
#include "base/simd/wide_scalar.h"
#endif

#ifndef WIDE_TABLE
/* Without an instruction for it, looking up goes lane by lane. */
static inline Wide wide_gather(const void *table, Wide index) {
    uint32_t lanes[WIDE_LANES];
    wide_store(lanes, index);
    for (int i = 0; i < WIDE_LANES; i++) {
        memcpy(&lanes[i], (const uint32_t *)table + lanes[i], sizeof lanes[i]);
    }
    return wide_load(lanes);
}
#endif

static inline Wide wide_abs(Wide x) {
    return wide_and(x, wide_int(INT32_MAX));
}

static inline Wide wide_negate(Wide x) {
    return wide_xor(x, wide_int(INT32_MIN));
}

/* NaN becomes `low`. */
static inline Wide wide_clamp(Wide x, float low, float high) {
    return wide_min(wide_max(x, wide_float(low)), wide_float(high));
}

static inline Mask wide_is_number(Wide x) {
    return wide_equal(x, x);
}

/* A bool is held as the int 0 or 1. */
static inline Mask wide_is_true(Wide x) {
    return wide_int_less(wide_int(0), x);
}

static inline Wide wide_bool(Mask mask) {
    return wide_keep(mask, wide_int(1));
}

#endif
