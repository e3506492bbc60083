/* Sharing an amount among claims: by rank, and within a rank by weight. */
#ifndef LWI_CIRCUIT_SHARE_H
#define LWI_CIRCUIT_SHARE_H

#include "circuit/circuit.h"

typedef struct lwi_claim {
    int64_t cap;   /* The most that it takes, up to LW_CIRCUIT_MAX_AMOUNT. */
    int64_t share; /* The result. */
    double weight; /* Above 0, unless the cap is 0. */
    uint32_t rank;
} lwi_claim;

/* A number between 0 and 1 that is added before rounding down. From beat to beat it covers that
 * range evenly, so no rounding is biased and remainders go round. */
static inline double lwi_dither(uint64_t beat)
{
    return ((double)(uint32_t)((beat + 1) * 0x9e3779b97f4a7c15u >> 44) + 0.5) * 0x1p-20;
}

/* Gives what is left over. The claims are in order of rank. Each share is within a unit of the
 * exact one, in which claims of equal rank get the same for their weight unless they are full. */
int64_t lwi_share_out(int64_t amount, lwi_claim *claims, size_t count, double dither);

/* The commonest case, with few branches and no memory. Gives the first claim's share, and puts the
 * second's in `other`. The first has the same rank as the second, or a better one. */
static inline int64_t lwi_share_between(int64_t amount, lwi_claim a, lwi_claim b, double dither,
                                        int64_t *other)
{
    int64_t fair = amount;
    if (a.rank == b.rank) {
        double part = a.weight / (a.weight + b.weight + 1e-300);
        fair = LWI_MIN((int64_t)((double)amount * part + dither), amount);
    }
    int64_t first = LWI_MIN(LWI_MAX(fair, amount - b.cap), a.cap);
    *other = LWI_MIN(amount - first, b.cap);
    return first;
}

/* Either of the two, by the count. */
static inline void lwi_share_among(int64_t amount, lwi_claim *claims, size_t count, double dither)
{
    if (count == 2)
        claims[0].share = lwi_share_between(amount, claims[0], claims[1], dither, &claims[1].share);
    else
        lwi_share_out(amount, claims, count, dither);
}

#endif
