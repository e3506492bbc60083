/* Why a soul does what it does. */
#ifndef LWI_AI_EXPLAIN_H
#define LWI_AI_EXPLAIN_H

#include "ai/population.h"

/* All that there is to say of a soul. */
typedef struct lwi_ai_account {
    lwi_scratch scratch; /* The caller frees it, even after a failure. */
    size_t score_count, reason_count, choice_count;
    lw_ai_score *scores;
    lw_ai_reason *reasons;
    lw_ai_choice *choices;
} lwi_ai_account;

/* Unless `scored`, it only counts the scores and the reasons. */
lw_status lwi_ai_give_account(const lw_ai *ai, uint64_t id, bool scored, lwi_ai_account *account,
                              lw_error *error);
/* lwi_list_write(), with a message. */
lw_status lwi_ai_hand_out(void *out, size_t size, size_t capacity, size_t *count, const void *items,
                          size_t item_size, size_t needed, lw_error *error);
/* A soul's rating of one desire, as it is handed out. */
lw_status lwi_ai_score_one(const lw_ai *ai, uint32_t desire, uint32_t soul, lw_ai_score *score,
                           lw_error *error);

#endif
