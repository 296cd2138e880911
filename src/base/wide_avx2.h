/* Eight lanes with AVX2. See wide_scalar.h for what each operation means. */
#ifndef DEEM_BASE_WIDE_AVX2_H
#define DEEM_BASE_WIDE_AVX2_H

#include <immintrin.h>
#include <stdint.h>

#define WIDE_LANES 8
#define WIDE_TABLE 8 /* entries that wide_lookup can index */

typedef __m256 Wide;
typedef __m256 Mask;

#define as_ints _mm256_castps_si256
#define as_floats _mm256_castsi256_ps

// clang-format off
static inline Wide wide_load(const void *from) { return _mm256_loadu_ps(from); }
static inline void wide_store(void *to, Wide a) { _mm256_storeu_ps(to, a); }
static inline Wide wide_float(float f) { return _mm256_set1_ps(f); }
static inline Wide wide_int(int32_t i) { return as_floats(_mm256_set1_epi32(i)); }
static inline Wide wide_add(Wide a, Wide b) { return _mm256_add_ps(a, b); }
static inline Wide wide_subtract(Wide a, Wide b) { return _mm256_sub_ps(a, b); }
static inline Wide wide_multiply(Wide a, Wide b) { return _mm256_mul_ps(a, b); }
static inline Wide wide_divide(Wide a, Wide b) { return _mm256_div_ps(a, b); }
static inline Wide wide_sqrt(Wide a) { return _mm256_sqrt_ps(a); }
static inline Wide wide_min(Wide a, Wide b) { return _mm256_min_ps(a, b); }
static inline Wide wide_max(Wide a, Wide b) { return _mm256_max_ps(a, b); }
static inline Mask wide_less(Wide a, Wide b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
static inline Mask wide_less_equal(Wide a, Wide b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
static inline Mask wide_equal(Wide a, Wide b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
static inline Wide wide_and(Wide a, Wide b) { return _mm256_and_ps(a, b); }
static inline Wide wide_or(Wide a, Wide b) { return _mm256_or_ps(a, b); }
static inline Wide wide_xor(Wide a, Wide b) { return _mm256_xor_ps(a, b); }
static inline Wide wide_int_add(Wide a, Wide b) {
    return as_floats(_mm256_add_epi32(as_ints(a), as_ints(b)));
}
static inline Wide wide_int_subtract(Wide a, Wide b) {
    return as_floats(_mm256_sub_epi32(as_ints(a), as_ints(b)));
}
static inline Mask wide_int_less(Wide a, Wide b) {
    return as_floats(_mm256_cmpgt_epi32(as_ints(b), as_ints(a)));
}
static inline Mask wide_int_equal(Wide a, Wide b) {
    return as_floats(_mm256_cmpeq_epi32(as_ints(a), as_ints(b)));
}
static inline Wide wide_to_exponent(Wide a) { return as_floats(_mm256_slli_epi32(as_ints(a), 23)); }
static inline Wide wide_from_exponent(Wide a) {
    return as_floats(_mm256_srli_epi32(as_ints(a), 23));
}
static inline Wide wide_to_float(Wide a) { return _mm256_cvtepi32_ps(as_ints(a)); }
static inline Wide wide_truncate(Wide a) { return as_floats(_mm256_cvttps_epi32(a)); }
static inline Wide wide_select(Mask m, Wide a, Wide b) { return _mm256_blendv_ps(b, a, m); }
static inline Wide wide_keep(Mask m, Wide a) { return _mm256_and_ps(m, a); }
static inline Wide wide_count(Mask m, Wide a) { return wide_int_subtract(a, m); }
static inline Mask mask_and(Mask a, Mask b) { return _mm256_and_ps(a, b); }
static inline Mask mask_or(Mask a, Mask b) { return _mm256_or_ps(a, b); }
static inline Mask mask_unless(Mask a, Mask b) { return _mm256_andnot_ps(b, a); }
static inline uint32_t mask_bits(Mask m) { return (uint32_t)_mm256_movemask_ps(m); }
static inline Wide wide_gather(const void *table, Wide index) {
    return _mm256_i32gather_ps(table, as_ints(index), 4);
}
static inline Wide wide_lookup(Wide table, Wide index) {
    return _mm256_permutevar8x32_ps(table, as_ints(index));
}
// clang-format on

#endif
