/* Four lanes in WebAssembly. See wide_scalar.h for what each operation means. */
#ifndef DEEM_BASE_SIMD_WIDE_WASM_H
#define DEEM_BASE_SIMD_WIDE_WASM_H

#include <stdint.h>
#include <string.h>
#include <wasm_simd128.h>

#define WIDE_LANES 4

typedef v128_t Wide;
typedef v128_t Mask;

// clang-format off
static inline Wide wide_load(const void *from) { return wasm_v128_load(from); }
static inline void wide_store(void *to, Wide a) { wasm_v128_store(to, a); }
static inline Wide wide_float(float f) { return wasm_f32x4_splat(f); }
static inline Wide wide_int(int32_t i) { return wasm_i32x4_splat(i); }
static inline Wide wide_add(Wide a, Wide b) { return wasm_f32x4_add(a, b); }
static inline Wide wide_subtract(Wide a, Wide b) { return wasm_f32x4_sub(a, b); }
static inline Wide wide_multiply(Wide a, Wide b) { return wasm_f32x4_mul(a, b); }
static inline Wide wide_divide(Wide a, Wide b) { return wasm_f32x4_div(a, b); }
static inline Wide wide_sqrt(Wide a) { return wasm_f32x4_sqrt(a); }
/* These two give their first operand for a NaN or a tie, so the operands change places. */
static inline Wide wide_min(Wide a, Wide b) { return wasm_f32x4_pmin(b, a); }
static inline Wide wide_max(Wide a, Wide b) { return wasm_f32x4_pmax(b, a); }
static inline Mask wide_less(Wide a, Wide b) { return wasm_f32x4_lt(a, b); }
static inline Mask wide_less_equal(Wide a, Wide b) { return wasm_f32x4_le(a, b); }
static inline Mask wide_equal(Wide a, Wide b) { return wasm_f32x4_eq(a, b); }
static inline Wide wide_and(Wide a, Wide b) { return wasm_v128_and(a, b); }
static inline Wide wide_or(Wide a, Wide b) { return wasm_v128_or(a, b); }
static inline Wide wide_xor(Wide a, Wide b) { return wasm_v128_xor(a, b); }
static inline Wide wide_int_add(Wide a, Wide b) { return wasm_i32x4_add(a, b); }
static inline Wide wide_int_subtract(Wide a, Wide b) { return wasm_i32x4_sub(a, b); }
static inline Mask wide_int_less(Wide a, Wide b) { return wasm_i32x4_lt(a, b); }
static inline Mask wide_int_equal(Wide a, Wide b) { return wasm_i32x4_eq(a, b); }
static inline Wide wide_to_exponent(Wide a) { return wasm_i32x4_shl(a, 23); }
static inline Wide wide_from_exponent(Wide a) { return wasm_u32x4_shr(a, 23); }
static inline Wide wide_to_float(Wide a) { return wasm_f32x4_convert_i32x4(a); }
static inline Wide wide_truncate(Wide a) { return wasm_i32x4_trunc_sat_f32x4(a); }
static inline Wide wide_select(Mask m, Wide a, Wide b) { return wasm_v128_bitselect(a, b, m); }
static inline Wide wide_keep(Mask m, Wide a) { return wasm_v128_and(m, a); }
static inline Wide wide_count(Mask m, Wide a) { return wasm_i32x4_sub(a, m); }
static inline Mask mask_and(Mask a, Mask b) { return wasm_v128_and(a, b); }
static inline Mask mask_or(Mask a, Mask b) { return wasm_v128_or(a, b); }
static inline Mask mask_unless(Mask a, Mask b) { return wasm_v128_andnot(a, b); }
static inline uint32_t mask_bits(Mask m) { return wasm_i32x4_bitmask(m); }
// clang-format on

#endif
