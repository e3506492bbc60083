/* Elementary functions with the same bits everywhere, good to a few units in the last place.
 *
 * From <math.h> the library may use only what IEEE 754 defines exactly: sqrt, fabs, floor, ceil
 * and the classification macros. */
#ifndef LWI_MATHS_H
#define LWI_MATHS_H

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* MinGW's own sqrt rounds twice, in the x87 unit. These are the builds that might call it. */
#if defined(__MINGW32__) && defined(__SSE2__) &&                                                   \
    !(defined(__OPTIMIZE__) && defined(__NO_MATH_ERRNO__))
static inline double lwi_sse_sqrt(double x)
{
    __asm__("sqrtsd %0, %0" : "+x"(x));
    return x;
}
#define sqrt lwi_sse_sqrt
#endif

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "libworld gives other worlds under fast maths. Compile it without."
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "libworld gives other worlds under x87 arithmetic. Compile it with -msse2 -mfpmath=sse."
#endif

#define LWI_PI 3.14159265358979323846
#define LWI_DEGREE (LWI_PI / 180)

#define LWI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LWI_MAX(a, b) ((a) > (b) ? (a) : (b))
#define LWI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Angles beyond 10^9 lose accuracy gradually; those beyond 2^50 count as 0. */
double lwi_sin(double x);
double lwi_cos(double x);
double lwi_atan2(double y, double x);
/* These two clamp their argument to -1..1. */
double lwi_asin(double x);
double lwi_acos(double x);
/* 0 where the result would be denormal. */
double lwi_exp(double x);
/* Minus infinity at 0, at denormals and below. */
double lwi_log(double x);
/* For x of 0 or more. */
double lwi_pow(double x, double y);
double lwi_tanh(double x);

/* The clamps turn NaN into `least`, so their result is safe to cast. */
static inline double lwi_clamp(double x, double least, double most)
{
    return x > least ? (x < most ? x : most) : least;
}

static inline float lwi_clampf(float x, float least, float most)
{
    return x > least ? (x < most ? x : most) : least;
}

static inline double lwi_lerp(double a, double b, double t)
{
    return a + (b - a) * t;
}

/* 0 at `from`, 1 at `to` (which may be the smaller), and level at both. */
static inline double lwi_smoothstep(double from, double to, double x)
{
    double t = lwi_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline uint32_t lwi_float_bits(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float lwi_bits_float(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* A value fit to store or hand out: far from denormal, no minus zero, and the one NaN. */
static inline float lwi_tidy(double x)
{
    if (isnan(x))
        return lwi_bits_float(0x7fc00000u);
    return fabs(x) < 1e-30 ? 0.0f : (float)x;
}

#endif
