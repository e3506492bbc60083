/* The vector layer, for kernels alone (see core/dispatch.h).
 *
 * vf, vi and vu hold LWI_LANES floats, signed and unsigned 32-bit integers. Use C's operators for
 * arithmetic, bits and shifts, and the functions here for the rest: comparisons and casts mean
 * different things for a vector and for the one-lane plain form. A mask is a vi of 0 and -1.
 * Every function gives the same bits in each lane at every level. */
#ifndef LWI_SIMD_H
#define LWI_SIMD_H

#include "core/bits.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(LWI_LEVEL_AVX512)
#define LWI_LANES 16
#define LWI_KERNEL(name) name##_avx512
#elif defined(LWI_LEVEL_AVX2)
#define LWI_LANES 8
#define LWI_KERNEL(name) name##_avx2
#elif defined(LWI_LEVEL_BASELINE)
#ifdef __GNUC__
#define LWI_LANES 4
#else
#define LWI_LANES 1
#endif
#define LWI_KERNEL(name) name##_baseline
#else
#define LWI_LANES 1
#define LWI_KERNEL(name) name##_plain
#endif

#ifdef __GNUC__
#define LWI_INLINE static inline __attribute__((always_inline, unused))
#else
#define LWI_INLINE static inline
#endif

#if LWI_LANES > 1 && defined(__SSE2__)
#include <immintrin.h>
#define LWI_X86_LANES LWI_LANES
#else
#define LWI_X86_LANES 0
#endif

#if LWI_LANES == 1
typedef float vf;
typedef int32_t vi;
typedef uint32_t vu;
#define LWI_MASK(test) (-(vi)(test))
#define LWI_CONVERT(x, type) ((type)(x))
#define LWI_LANE(x, lane) (x)
#else
typedef float vf __attribute__((vector_size(4 * LWI_LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LWI_LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LWI_LANES)));
#define LWI_MASK(test) ((vi)(test))
#define LWI_CONVERT(x, type) __builtin_convertvector(x, type)
#define LWI_LANE(x, lane) ((x)[lane])
#endif

LWI_INLINE vf vf_set(float x)
{
    return x - (vf){0};
}

LWI_INLINE vi vi_set(int32_t x)
{
    return x + (vi){0};
}

LWI_INLINE vu vu_set(uint32_t x)
{
    return x + (vu){0};
}

/* Loads and stores need no alignment. */
LWI_INLINE vf vf_load(const float *from)
{
    vf x;
    memcpy(&x, from, sizeof x);
    return x;
}

LWI_INLINE vi vi_load(const void *from)
{
    vi x;
    memcpy(&x, from, sizeof x);
    return x;
}

LWI_INLINE void vf_store(float *to, vf x)
{
    memcpy(to, &x, sizeof x);
}

LWI_INLINE void vi_store(void *to, vi x)
{
    memcpy(to, &x, sizeof x);
}

/* 0, 1, 2... */
LWI_INLINE vi vi_lanes(void)
{
    static const int32_t lanes[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(lanes);
}

LWI_INLINE vi vf_bits(vf x)
{
    vi bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

LWI_INLINE vf vf_from_bits(vi bits)
{
    vf x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

LWI_INLINE vf vf_from_int(vi x)
{
    return LWI_CONVERT(x, vf);
}

/* Toward zero. The value must fit. */
LWI_INLINE vi vf_to_int(vf x)
{
    return LWI_CONVERT(x, vi);
}

LWI_INLINE vi vf_less(vf a, vf b)
{
    return LWI_MASK(a < b);
}

LWI_INLINE vi vf_equal(vf a, vf b)
{
    return LWI_MASK(a == b);
}

LWI_INLINE vi vi_less(vi a, vi b)
{
    return LWI_MASK(a < b);
}

LWI_INLINE vi vi_equal(vi a, vi b)
{
    return LWI_MASK(a == b);
}

LWI_INLINE vi vi_select(vi mask, vi yes, vi no)
{
    return (mask & yes) | (~mask & no);
}

LWI_INLINE vu vu_select(vi mask, vu yes, vu no)
{
    return (vu)vi_select(mask, (vi)yes, (vi)no);
}

LWI_INLINE vf vf_select(vi mask, vf yes, vf no)
{
#if LWI_X86_LANES == 8
    return _mm256_blendv_ps(no, yes, vf_from_bits(mask));
#else
    return vf_from_bits(vi_select(mask, vf_bits(yes), vf_bits(no)));
#endif
}

/* a < b ? a : b, so `b` if either is NaN. */
LWI_INLINE vf vf_min(vf a, vf b)
{
#if LWI_X86_LANES == 16
    return _mm512_min_ps(a, b);
#elif LWI_X86_LANES == 8
    return _mm256_min_ps(a, b);
#elif LWI_X86_LANES == 4
    return _mm_min_ps(a, b);
#else
    return vf_select(vf_less(a, b), a, b);
#endif
}

/* a > b ? a : b, so `b` if either is NaN. */
LWI_INLINE vf vf_max(vf a, vf b)
{
#if LWI_X86_LANES == 16
    return _mm512_max_ps(a, b);
#elif LWI_X86_LANES == 8
    return _mm256_max_ps(a, b);
#elif LWI_X86_LANES == 4
    return _mm_max_ps(a, b);
#else
    return vf_select(vf_less(b, a), a, b);
#endif
}

LWI_INLINE vf vf_abs(vf x)
{
    return vf_from_bits(vf_bits(x) & 0x7fffffff);
}

LWI_INLINE vf vf_sqrt(vf x)
{
#if LWI_X86_LANES == 16
    return _mm512_sqrt_ps(x);
#elif LWI_X86_LANES == 8
    return _mm256_sqrt_ps(x);
#elif LWI_X86_LANES == 4
    return _mm_sqrt_ps(x);
#else
    for (int lane = 0; lane < LWI_LANES; lane++)
        LWI_LANE(x, lane) = sqrtf(LWI_LANE(x, lane));
    return x;
#endif
}

/* One bit a lane, the first lane lowest. */
LWI_INLINE uint32_t vi_mask_bits(vi mask)
{
#if LWI_X86_LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif LWI_X86_LANES == 8
    return (uint32_t)_mm256_movemask_ps(vf_from_bits(mask));
#elif LWI_X86_LANES == 4
    return (uint32_t)_mm_movemask_ps(vf_from_bits(mask));
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LWI_LANES; lane++)
        bits |= (uint32_t)(LWI_LANE(mask, lane) & 1) << lane;
    return bits;
#endif
}

/* table[index % 8] in each lane. */
LWI_INLINE vf vf_lookup8(const float table[8], vu index)
{
#if LWI_X86_LANES == 16
    return _mm512_permutexvar_ps((__m512i)index, _mm512_broadcast_f32x8(_mm256_loadu_ps(table)));
#elif LWI_X86_LANES == 8
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (__m256i)index);
#elif LWI_LANES == 4
    index &= 7;
    return (vf){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#else
    return table[index & 7];
#endif
}

/* -x in the lanes where the top bit of `bits` is set, x in the others. */
LWI_INLINE vf vf_flip_sign(vf x, vu bits)
{
#if LWI_X86_LANES == 8
    return _mm256_blendv_ps(x, -x, (vf)bits);
#else
    return vf_from_bits(vf_bits(x) ^ (vi)(bits & 0x80000000u));
#endif
}

/* The sum of the squares of a lane's two halves, each taken as a signed 16-bit number. */
LWI_INLINE vu vu_square_halves(vu x)
{
#if LWI_X86_LANES == 16
    return (vu)_mm512_madd_epi16((__m512i)x, (__m512i)x);
#elif LWI_X86_LANES == 8
    return (vu)_mm256_madd_epi16((__m256i)x, (__m256i)x);
#elif LWI_X86_LANES == 4
    return (vu)_mm_madd_epi16((__m128i)x, (__m128i)x);
#else
    vu low = (vu)((vi)(x << 16) >> 16), high = (vu)((vi)x >> 16);
    return low * low + high * high;
#endif
}

/* The lanes of `a` and `b` in turn: the first half of them, and then the second. */
LWI_INLINE void vf_zip(vf a, vf b, vf out[2])
{
#if LWI_X86_LANES == 16
    vi first = (vi_lanes() >> 1) + ((vi_lanes() & 1) << 4);
    out[0] = _mm512_permutex2var_ps(a, (__m512i)first, b);
    out[1] = _mm512_permutex2var_ps(a, (__m512i)(first + 8), b);
#elif LWI_X86_LANES == 8
    vf low = _mm256_unpacklo_ps(a, b), high = _mm256_unpackhi_ps(a, b);
    out[0] = _mm256_permute2f128_ps(low, high, 0x20);
    out[1] = _mm256_permute2f128_ps(low, high, 0x31);
#elif LWI_LANES == 4
    out[0] = (vf){a[0], b[0], a[1], b[1]};
    out[1] = (vf){a[2], b[2], a[3], b[3]};
#else
    out[0] = a;
    out[1] = b;
#endif
}

/* Shuffles eight vectors as a deck of cards, once for each bit that counting to `until` takes. */
LWI_INLINE void vf_riffle(vf deck[8], int until)
{
    for (int done = 1; done < until; done *= 2) {
        vf mixed[8];
        for (size_t i = 0; i < 4; i++)
            vf_zip(deck[i], deck[i + 4], mixed + 2 * i);
        for (size_t i = 0; i < 8; i++)
            deck[i] = mixed[i];
    }
}

/* Stores LWI_LANES records of eight floats, given each member's vector. They are spoilt. */
LWI_INLINE void vf_store_octets(void *to, vf members[8])
{
    vf_riffle(members, 8);
    for (size_t i = 0; i < 8; i++)
        vi_store((char *)to + i * sizeof(vf), vf_bits(members[i]));
}

LWI_INLINE void vf_load_octets(const float *from, vf members[8])
{
    for (size_t i = 0; i < 8; i++)
        members[i] = vf_load(from + i * LWI_LANES);
    vf_riffle(members, LWI_LANES);
}

/* The sum of the lanes, modulo 2^32. */
LWI_INLINE uint32_t vu_sum(vu x)
{
    uint32_t sum = 0;
    for (int lane = 0; lane < LWI_LANES; lane++)
        sum += LWI_LANE(x, lane);
    return sum;
}

/* vd holds LWI_DOUBLE_LANES doubles, so that LWI_DOUBLE_PARTS of them match the lanes of a vf. */
#if LWI_LANES == 1
#define LWI_DOUBLE_PARTS 1
typedef double vd;
#else
#define LWI_DOUBLE_PARTS 2
typedef double vd __attribute__((vector_size(4 * LWI_LANES)));
#endif
#define LWI_DOUBLE_LANES (LWI_LANES / LWI_DOUBLE_PARTS)

LWI_INLINE vd vd_load(const double *from)
{
    vd x;
    memcpy(&x, from, sizeof x);
    return x;
}

LWI_INLINE void vd_store(double *to, vd x)
{
    memcpy(to, &x, sizeof x);
}

/* Loads LWI_DOUBLE_LANES triples, and gives their first, second and third members. */
LWI_INLINE void vd_load_triples(const double *from, vd members[3])
{
#if LWI_X86_LANES == 8
    vd xy = _mm256_loadu2_m128d(from + 6, from), zx = _mm256_loadu2_m128d(from + 8, from + 2);
    vd yz = _mm256_loadu2_m128d(from + 10, from + 4);
    members[0] = _mm256_blend_pd(xy, zx, 10);
    members[1] = _mm256_shuffle_pd(xy, yz, 5);
    members[2] = _mm256_blend_pd(zx, yz, 10);
#else
    for (int member = 0; member < 3; member++) {
        vd x = {0};
        for (int lane = 0; lane < LWI_DOUBLE_LANES; lane++)
            LWI_LANE(x, lane) = from[3 * lane + member];
        members[member] = x;
    }
#endif
}

/* To the nearest whole number, and ties to an even one. The sign of a zero result varies. */
LWI_INLINE vd vd_round(vd x)
{
#if LWI_X86_LANES == 16
    return _mm512_roundscale_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif LWI_X86_LANES == 8
    return _mm256_round_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#elif LWI_LANES > 1
    /* Adding 2^52 rounds; what is larger than that is whole already. */
    typedef int64_t bits __attribute__((vector_size(sizeof(vd))));
    bits sign = (bits)x & INT64_MIN;
    bits small = (bits)((vd)((bits)x ^ sign) < 0x1p52);
    vd shift = (vd)((small & (bits)(0x1p52 - (vd){0})) | sign);
    return (x + shift) - shift;
#else
    double shift = fabs(x) < 0x1p52 ? copysign(0x1p52, x) : 0;
    return (x + shift) - shift;
#endif
}

/* Rounds to the nearest floats. */
LWI_INLINE vf vf_from_doubles(const vd parts[LWI_DOUBLE_PARTS])
{
#if LWI_X86_LANES == 16
    __m512 low = _mm512_castps256_ps512(_mm512_cvtpd_ps(parts[0]));
    return _mm512_insertf32x8(low, _mm512_cvtpd_ps(parts[1]), 1);
#elif LWI_X86_LANES == 8
    return _mm256_set_m128(_mm256_cvtpd_ps(parts[1]), _mm256_cvtpd_ps(parts[0]));
#elif LWI_X86_LANES == 4
    return _mm_movelh_ps(_mm_cvtpd_ps(parts[0]), _mm_cvtpd_ps(parts[1]));
#elif LWI_LANES == 4
    return (vf){(float)parts[0][0], (float)parts[0][1], (float)parts[1][0], (float)parts[1][1]};
#else
    return (float)parts[0];
#endif
}

/* The low 32 bits of each double's representation. */
LWI_INLINE vu vu_low_words(const vd parts[LWI_DOUBLE_PARTS])
{
#if LWI_X86_LANES == 16
    return (vu)_mm512_permutex2var_ps((vf)parts[0], (__m512i)(vi_lanes() * 2), (vf)parts[1]);
#elif LWI_X86_LANES == 8
    return (vu)_mm256_permute4x64_pd((vd)_mm256_shuffle_ps((vf)parts[0], (vf)parts[1], 0x88), 0xd8);
#elif LWI_LANES == 4
    vu low = (vu)parts[0], high = (vu)parts[1];
    return (vu){low[0], low[2], high[0], high[2]};
#else
    uint64_t bits;
    memcpy(&bits, parts, sizeof bits);
    return (uint32_t)bits;
#endif
}

#endif
