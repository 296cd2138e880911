/* Two registers of four lanes in WebAssembly. See wide_scalar.h for what each operation means. */
#ifndef DEEM_BASE_SIMD_WIDE_WASM_H
#define DEEM_BASE_SIMD_WIDE_WASM_H

#include <stdint.h>
#include <string.h>
#include <wasm_simd128.h>

#define HALF_LANES 4
#define WIDE_TABLE 8 /* entries that wide_lookup can index */

typedef v128_t Half;
typedef v128_t HalfMask;

// clang-format off
static inline Half half_load(const void *from) { return wasm_v128_load(from); }
static inline void half_store(void *to, Half a) { wasm_v128_store(to, a); }
static inline Half half_float(float f) { return wasm_f32x4_splat(f); }
static inline Half half_int(int32_t i) { return wasm_i32x4_splat(i); }
static inline Half half_add(Half a, Half b) { return wasm_f32x4_add(a, b); }
static inline Half half_subtract(Half a, Half b) { return wasm_f32x4_sub(a, b); }
static inline Half half_multiply(Half a, Half b) { return wasm_f32x4_mul(a, b); }
static inline Half half_divide(Half a, Half b) { return wasm_f32x4_div(a, b); }
static inline Half half_sqrt(Half a) { return wasm_f32x4_sqrt(a); }
/* These two give their first operand for a NaN or a tie, so the operands change places. */
static inline Half half_min(Half a, Half b) { return wasm_f32x4_pmin(b, a); }
static inline Half half_max(Half a, Half b) { return wasm_f32x4_pmax(b, a); }
static inline HalfMask half_less(Half a, Half b) { return wasm_f32x4_lt(a, b); }
static inline HalfMask half_less_equal(Half a, Half b) { return wasm_f32x4_le(a, b); }
static inline HalfMask half_equal(Half a, Half b) { return wasm_f32x4_eq(a, b); }
static inline Half half_and(Half a, Half b) { return wasm_v128_and(a, b); }
static inline Half half_or(Half a, Half b) { return wasm_v128_or(a, b); }
static inline Half half_xor(Half a, Half b) { return wasm_v128_xor(a, b); }
static inline Half half_int_add(Half a, Half b) { return wasm_i32x4_add(a, b); }
static inline Half half_int_subtract(Half a, Half b) { return wasm_i32x4_sub(a, b); }
static inline HalfMask half_int_less(Half a, Half b) { return wasm_i32x4_lt(a, b); }
static inline HalfMask half_int_equal(Half a, Half b) { return wasm_i32x4_eq(a, b); }
static inline Half half_to_exponent(Half a) { return wasm_i32x4_shl(a, 23); }
static inline Half half_from_exponent(Half a) { return wasm_u32x4_shr(a, 23); }
static inline Half half_to_float(Half a) { return wasm_f32x4_convert_i32x4(a); }
static inline Half half_truncate(Half a) { return wasm_i32x4_trunc_sat_f32x4(a); }
static inline Half half_select(HalfMask m, Half a, Half b) { return wasm_v128_bitselect(a, b, m); }
static inline Half half_keep(HalfMask m, Half a) { return wasm_v128_and(m, a); }
static inline Half half_count(HalfMask m, Half a) { return wasm_i32x4_sub(a, m); }
static inline HalfMask half_mask_and(HalfMask a, HalfMask b) { return wasm_v128_and(a, b); }
static inline HalfMask half_mask_or(HalfMask a, HalfMask b) { return wasm_v128_or(a, b); }
static inline HalfMask half_mask_unless(HalfMask a, HalfMask b) { return wasm_v128_andnot(a, b); }
static inline uint32_t half_mask_bits(HalfMask m) { return wasm_i32x4_bitmask(m); }
static inline Half half_gather(const void *table, Half index) {
    const uint32_t *words = table;
    return wasm_u32x4_make(
        words[wasm_u32x4_extract_lane(index, 0)], words[wasm_u32x4_extract_lane(index, 1)],
        words[wasm_u32x4_extract_lane(index, 2)], words[wasm_u32x4_extract_lane(index, 3)]);
}
/* A swizzle picks bytes, and gives 0 for one that is out of range. */
static inline Half half_lookup(const float *table, uint32_t count, Half index) {
    Half bytes = half_int_add(wasm_i32x4_mul(index, half_int(0x04040404)), half_int(0x03020100));
    Half found = wasm_i8x16_swizzle(half_load(table), bytes);
    if (count <= 4) return found;
    bytes = half_xor(bytes, half_int(0x10101010));
    return half_or(found, wasm_i8x16_swizzle(half_load(table + 4), bytes));
}
// clang-format on

#include "base/simd/wide_pair.h"

#endif
