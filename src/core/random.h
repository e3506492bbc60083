/* Random numbers by hashing. These are frozen: noise is built on them. */
#ifndef LWI_RANDOM_H
#define LWI_RANDOM_H

#include <stdint.h>

/* A bijection in which every input bit reaches every output bit (Stafford's "mix 13"). */
static inline uint64_t lwi_mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

/* Draw number `index` under a key. A draw can serve as a key in its turn. */
static inline uint64_t lwi_draw(uint64_t key, uint64_t index)
{
    return lwi_mix(key + (index + 1) * 0x9e3779b97f4a7c15u);
}

/* The key for one purpose of a seed. */
static inline uint64_t lwi_key(uint64_t seed, uint64_t purpose)
{
    return lwi_mix(lwi_draw(seed, 0) ^ lwi_draw(0x6c6962776f726c64u, purpose));
}

/* From 0 up to 1. */
static inline double lwi_uniform(uint64_t key, uint64_t index)
{
    return (double)(int64_t)(lwi_draw(key, index) >> 11) * 0x1p-53;
}

/* From 0 up to `bound`. */
static inline uint32_t lwi_below(uint64_t key, uint64_t index, uint32_t bound)
{
    return (uint32_t)(((lwi_draw(key, index) >> 32) * bound) >> 32);
}

#endif
