#include "base/maths.h"

#include "base/simd/wide_maths.h"
#include "base/strict_floats.h"

float deem_sine_of_turns(float turns) {
    return wide_sine_of_turns(wide_float(turns)).f;
}

float deem_power(float base, float exponent) {
    if (isnan(base) || isnan(exponent)) return NAN;
    if (base == 1) return 1;
    /* wide_power takes a whole exponent that is too large to multiply out for a fraction. */
    bool is_whole = exponent == floorf(exponent);
    float size = wide_power(wide_float(is_whole ? fabsf(base) : base), exponent).f;
    return base < 0 && fabsf(fmodf(exponent, 2)) == 1 ? -size : size;
}

float deem_exponential(float x) {
    return wide_exp(wide_float(x)).f;
}

float deem_logarithm(float x) {
    return x >= 0 ? wide_log(wide_float(x)).f : NAN;
}

float deem_sine_of_degrees(float degrees, int quarters) {
    if (!isfinite(degrees)) return NAN;
    double turns = fmod(degrees, 360) / 360 + quarters * 0.25;
    return deem_sine_of_turns((float)(turns - round(turns))) + 0.0f;
}

float deem_left_after(double seconds, double half_life) {
    if (seconds <= 0) return half_life > 0;
    if (seconds >= 100 * half_life) return 0;
    return wide_exp(wide_float((float)(-0.6931471805599453 * seconds / half_life))).f;
}

#if defined(__x86_64__) || defined(_M_X64)

#include <xmmintrin.h>

/* The low six bits only record what has happened. */
enum { DEFAULT_MODE = 0x1f80, MODE_BITS = 0xffc0 };

static FloatMode get_mode(void) {
    return _mm_getcsr() & MODE_BITS;
}

static void set_mode(FloatMode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

enum { DEFAULT_MODE = 0 };

static FloatMode get_mode(void) {
    FloatMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(FloatMode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

#include <fenv.h>

enum { DEFAULT_MODE = FE_TONEAREST };

static FloatMode get_mode(void) {
    return (FloatMode)fegetround();
}

static void set_mode(FloatMode mode) {
    fesetround((int)mode);
}

#endif

FloatMode deem_float_mode_enter(void) {
    FloatMode game_mode = get_mode();
    if (game_mode != DEFAULT_MODE) set_mode(DEFAULT_MODE);
    return game_mode;
}

void deem_float_mode_leave(FloatMode game_mode) {
    if (game_mode != DEFAULT_MODE) set_mode(game_mode);
}
