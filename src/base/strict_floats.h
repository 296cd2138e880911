/* Stops a build whose flags would change what floats do. */
#ifndef DEEM_BASE_STRICT_FLOATS_H
#define DEEM_BASE_STRICT_FLOATS_H

/* deem relies on NaN and infinity, and on the order of each sum. */
#if defined(__FAST_MATH__)
#error "deem cannot be compiled with -ffast-math: add -fno-fast-math for it"
#elif defined(_M_FP_FAST)
#error "deem cannot be compiled with /fp:fast: add /fp:precise for it"
#elif (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "deem cannot be compiled with a part of -ffast-math: add -fno-fast-math for it"
#endif

#endif
