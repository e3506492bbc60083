/* More of the vector layer, for doubles. For kernels alone. */
#ifndef LWI_SIMD_DOUBLES_H
#define LWI_SIMD_DOUBLES_H

#include "core/simd.h"

#if LWI_X86_LANES == 16
#define LWI_X86_PD(name) _mm512_##name##_pd
#elif LWI_X86_LANES == 8
#define LWI_X86_PD(name) _mm256_##name##_pd
#elif LWI_X86_LANES == 4
#define LWI_X86_PD(name) _mm_##name##_pd
#endif

LWI_INLINE vd vd_set(double x)
{
    return x - (vd){0};
}

/* a > b ? a : b, so `b` if either is NaN. */
LWI_INLINE vd vd_max(vd a, vd b)
{
#if LWI_X86_LANES
    return LWI_X86_PD(max)(a, b);
#else
    for (int lane = 0; lane < LWI_DOUBLE_LANES; lane++)
        LWI_LANE(a, lane) =
            LWI_LANE(a, lane) > LWI_LANE(b, lane) ? LWI_LANE(a, lane) : LWI_LANE(b, lane);
    return a;
#endif
}

LWI_INLINE vd vd_min(vd a, vd b)
{
#if LWI_X86_LANES
    return LWI_X86_PD(min)(a, b);
#else
    return -vd_max(-a, -b);
#endif
}

LWI_INLINE vd vd_abs(vd x)
{
    return vd_max(x, -x);
}

/* NaN becomes `least`. */
LWI_INLINE vd vd_clamp(vd x, double least, double most)
{
    return vd_min(vd_max(x, vd_set(least)), vd_set(most));
}

/* Smoothstep from 0 to 1. */
LWI_INLINE vd vd_step(vd x)
{
    vd t = vd_clamp(x, 0, 1);
    return t * t * (3 - (t + t));
}

LWI_INLINE vd vd_sqrt(vd x)
{
#if LWI_X86_LANES
    return LWI_X86_PD(sqrt)(x);
#else
    for (int lane = 0; lane < LWI_DOUBLE_LANES; lane++)
        LWI_LANE(x, lane) = sqrt(LWI_LANE(x, lane));
    return x;
#endif
}

/* a < b ? yes : no. */
LWI_INLINE vd vd_if_less(vd a, vd b, vd yes, vd no)
{
#if LWI_LANES == 1
    return a < b ? yes : no;
#else
    vi less = (vi)(a < b);
    return (vd)((less & (vi)yes) | (~less & (vi)no));
#endif
}

/* Whether any lane is above 0. */
LWI_INLINE bool vd_any_positive(vd x)
{
#if LWI_X86_LANES == 16
    return _mm512_cmp_pd_mask(x, vd_set(0), _CMP_GT_OQ) != 0;
#elif LWI_X86_LANES
    return LWI_X86_PD(movemask)((vd)(x > 0)) != 0;
#else
    bool any = false;
    for (int lane = 0; lane < LWI_DOUBLE_LANES; lane++)
        any |= LWI_LANE(x, lane) > 0;
    return any;
#endif
}

/* One of the LWI_DOUBLE_PARTS of a vector of floats. */
LWI_INLINE vd vd_from_floats(vf x, int part)
{
#if LWI_X86_LANES == 16
    return _mm512_cvtps_pd(part ? _mm512_extractf32x8_ps(x, 1) : _mm512_castps512_ps256(x));
#elif LWI_X86_LANES == 8
    return _mm256_cvtps_pd(part ? _mm256_extractf128_ps(x, 1) : _mm256_castps256_ps128(x));
#elif LWI_LANES == 4
    return (vd){x[2 * part], x[2 * part + 1]};
#else
    (void)part;
    return x;
#endif
}

#endif
