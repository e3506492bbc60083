/* Counting bits. */
#ifndef LWI_BITS_H
#define LWI_BITS_H

#include <stdint.h>

/* The place of the lowest bit that is set in `bits`, which must not be 0. */
static inline uint32_t lwi_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}

/* Compilers know this form, and use the processor's instruction where there is one. */
static inline uint32_t lwi_count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u) >> 56);
}

#endif
