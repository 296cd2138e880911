/* Asks the processor which kernels it can run. */
#include "utility/kernels.h"

#if defined(HAS_X86_KERNELS)
#if defined(__GNUC__) || defined(__clang__)
#include <cpuid.h>

static void identify(unsigned leaf, unsigned *registers) {
    __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
}

static unsigned saved_registers(void) {
    unsigned low;
    unsigned high;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <intrin.h>

static void identify(unsigned leaf, unsigned *registers) {
    __cpuidex((int *)registers, (int)leaf, 0);
}

static unsigned saved_registers(void) {
    return (unsigned)_xgetbv(0);
}
#endif

static bool has_all(unsigned flags, unsigned wanted) {
    return (flags & wanted) == wanted;
}

/* An instruction set is of use only if the system also saves its registers. */
static uint32_t count_unusable(void) {
    enum { XSAVE_AND_AVX = 3 << 27, AVX2 = 1 << 5, AVX512_F_AND_DQ = 3 << 16 };
    enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6 };
    unsigned leaves[4];
    unsigned basic[4];
    unsigned extended[4];
    identify(0, leaves);
    identify(1, basic);
    if (leaves[0] < 7 || !has_all(basic[2], XSAVE_AND_AVX)) return 2;
    identify(7, extended);
    if (!has_all(saved_registers(), YMM_STATE) || !has_all(extended[1], AVX2)) return 2;
    return has_all(saved_registers(), ZMM_STATE) && has_all(extended[1], AVX512_F_AND_DQ) ? 0 : 1;
}
#endif

const Kernels *deem_kernels_available(uint32_t index) {
#if defined(HAS_X86_KERNELS)
    const Kernels *const sets[] = {&deem_kernels_avx512, &deem_kernels_avx2, &deem_kernels_sse2,
                                   &deem_kernels_scalar};
    index += count_unusable();
#elif defined(HAS_NEON_KERNELS)
    const Kernels *const sets[] = {&deem_kernels_neon, &deem_kernels_scalar};
#elif defined(__wasm_simd128__)
    extern const Kernels deem_kernels_wasm;
    const Kernels *const sets[] = {&deem_kernels_wasm, &deem_kernels_scalar};
#else
    const Kernels *const sets[] = {&deem_kernels_scalar};
#endif
    return index < COUNT_OF(sets) ? sets[index] : NULL;
}
