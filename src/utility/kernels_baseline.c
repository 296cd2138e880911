/* The kernels that every processor of this architecture can run. */
#include "utility/kernels.h"

#if defined(HAS_X86_KERNELS)
#define WIDE_SSE2
#define KERNELS deem_kernels_sse2
#define KERNELS_NAME "sse2"
#include "utility/wide_kernels.h"
#elif defined(HAS_NEON_KERNELS)
#define WIDE_NEON
#define KERNELS deem_kernels_neon
#define KERNELS_NAME "neon"
#include "utility/wide_kernels.h"
#elif defined(__wasm_simd128__)
#define WIDE_WASM
#define KERNELS deem_kernels_wasm
#define KERNELS_NAME "wasm"
#include "utility/wide_kernels.h"
#endif
