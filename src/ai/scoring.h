/* Scoring desires and choosing among them, which only reads the souls. */
#ifndef LWI_AI_SCORING_H
#define LWI_AI_SCORING_H

#include "ai/population.h"

/* Far enough from denormal that flushing to zero changes none. */
#define LWI_AI_LEAST_SCORE 1e-20f

static inline float lwi_ai_threshold(const lwi_ai_desire *desire)
{
    return LWI_MAX(desire->threshold, LWI_AI_LEAST_SCORE);
}

static inline bool lwi_ai_outranks(const lw_ai_score *a, const lw_ai_score *b)
{
    return a->score > 0 && (a->tier != b->tier ? a->tier > b->tier : a->score > b->score);
}

static inline bool lwi_ai_is_cooling(const lw_ai *ai, uint32_t desire, uint32_t soul)
{
    const lwi_ai_holders *holders = &ai->holders.at[desire];
    return holders->ready.at && lwi_ai_is_in(holders->cooling.at, soul) &&
           holders->ready.at[soul] > ai->ticks;
}

/* The souls of a block for whom a desire is cooling. */
static inline uint64_t lwi_ai_cooling(const lw_ai *ai, uint32_t desire, uint32_t block)
{
    const lwi_ai_holders *holders = &ai->holders.at[desire];
    uint64_t cooling = 0;
    LWI_AI_EACH(lane, holders->ready.at ? holders->cooling.at[block] : 0)
        cooling |= (uint64_t)(holders->ready.at[(size_t)block * LWI_AI_BLOCK + lane] > ai->ticks)
                   << lane;
    return cooling;
}

/* The souls of a block that may choose a desire now. */
static inline uint64_t lwi_ai_eligible(const lw_ai *ai, uint32_t desire, uint32_t block)
{
    return ai->holders.at[desire].has.at[block] & ~lwi_ai_cooling(ai, desire, block);
}

/* score.c */
typedef struct lwi_ai_rating {
    float combined, score; /* The score has its momentum. */
    uint32_t target;
    bool scored; /* False if it needs a target and has none. */
} lwi_ai_rating;

/* Combines the considerations that need no target, for each soul of a block. */
void lwi_ai_consider_block(const lw_ai *ai, const lwi_ai_desire *desire, uint32_t block,
                           float sums[LWI_AI_BLOCK]);
/* One soul's score for a desire and its best target, whatever the cooldown. */
lwi_ai_rating lwi_ai_rate(const lw_ai *ai, uint32_t desire, uint32_t soul, lwi_ai_answer answer);
/* One consideration's input and response. */
void lwi_ai_reason(const lw_ai *ai, const lwi_ai_consideration *consideration, uint32_t soul,
                   uint32_t target, float *value, float *response);

/* decide.c. The blocks whose turn it is are `first` and every `period` after it. */
typedef struct lwi_ai_turn {
    uint32_t first, count;
} lwi_ai_turn;

void lwi_ai_decide(lw_ai *ai, lwi_ai_turn turn);

/* callbacks.c */
lw_status lwi_ai_ask_turn(lw_ai *ai, lwi_ai_turn turn, lw_error *error);
/* The answer for one soul, and whether it was NaN. */
lw_status lwi_ai_ask_one(const lw_ai *ai, uint32_t desire, uint32_t soul, lwi_ai_answer *answer,
                         bool *was_nan, lw_error *error);

#endif
