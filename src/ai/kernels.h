/* The scorer's vector loops. A block is the souls that are scored together, one a lane. */
#ifndef LWI_AI_KERNELS_H
#define LWI_AI_KERNELS_H

#include "core/dispatch.h"

#include <world/ai.h>

#define LWI_AI_BLOCK 64  /* So that a set of its souls is one word. */
#define LWI_AI_WIDEST 16 /* Lanes. Arrays are read and written up to a multiple of this. */
#define LWI_AI_DAY_HOURS 24

/* As in lw_ai_consideration_desc. */
typedef struct lwi_ai_curve {
    uint32_t type, point_count;
    float from, to, exponent, steepness, middle, width, low, high;
    float scale; /* What lwi_ai_scale_of() gives. */
    float points[LW_AI_MAX_POINTS][2];
} lwi_ai_curve;

/* The best desire so far of each soul in a block. It starts as zeros. */
typedef struct lwi_ai_ranking {
    float score[LWI_AI_BLOCK];
    int32_t tier[LWI_AI_BLOCK];
    int32_t desire[LWI_AI_BLOCK]; /* One more than its index. */
} lwi_ai_ranking;

/* A desire's entry to a ranking. */
typedef struct lwi_ai_bid {
    uint64_t souls;
    int32_t desire, tier;
    float weight, threshold;
    float boost; /* The factor for the souls that are following it. */
} lwi_ai_bid;

typedef struct lwi_ai_kernels {
    /* Sets sums[i] to before[i] combined with the response to inputs[i]. */
    void (*consider)(const lwi_ai_curve *curve, uint32_t combine, float compensation,
                     const float *inputs, const float *before, float *sums, size_t count);
    /* Turns a block's sums into scores, and gives the souls for whom they are now the best. */
    uint64_t (*rank)(const lwi_ai_bid *bid, const int32_t *following, float *scores,
                     lwi_ai_ranking *ranking);
    /* The lanes in which two blocks differ. */
    uint64_t (*differ)(const int32_t *a, const int32_t *b);
    void (*drift)(float *block, float change, float least, float most);
} lwi_ai_kernels;

LWI_DECLARE_KERNELS(lwi_ai_kernels, lwi_ai);

#endif
