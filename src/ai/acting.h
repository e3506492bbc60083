/* Carrying out a desire: its actions, their events, journeys and goods. */
#ifndef LWI_AI_ACTING_H
#define LWI_AI_ACTING_H

#include "ai/population.h"

/* actions.c. There must be room for events: one for an end, and for the others a sequence's. */
void lwi_ai_begin(lw_ai *ai, uint32_t soul, uint32_t desire, uint32_t target, float score);
void lwi_ai_end(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause);
/* Ends a soul's action that is due, and goes on with the next. */
void lwi_ai_resume(lw_ai *ai, uint32_t soul);
/* Has a soul's action end so at the next tick. */
void lwi_ai_conclude(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause);
void lwi_ai_set_due(lw_ai *ai, uint32_t soul, uint64_t tick);
/* The building that an action goes to, or 0. */
uint64_t lwi_ai_destination(const lw_ai *ai, uint32_t soul, const lwi_ai_action *go,
                            uint64_t target);

/* events.c */
bool lwi_ai_reserve_events(lw_ai *ai, size_t souls, size_t each);
/* Tells of the soul's present action. */
void lwi_ai_tell(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause, uint32_t amount);

/* journeys.c */
void lwi_ai_order(lw_ai *ai, uint32_t soul, uint8_t order);
/* Passes on the orders, then brings the traffic up to `time` if it is behind. */
lw_status lwi_ai_move(lw_ai *ai, int64_t time, lw_error *error);
void lwi_ai_hear_outcomes(lw_ai *ai);
void lwi_ai_position(const lw_ai *ai, uint32_t soul, double position[3]);
/* Whether it is a building of the traffic's. If so, it gives the door. */
bool lwi_ai_find_door(const lw_ai *ai, uint64_t building, double door[3]);
/* Takes the travellers of these souls out of the traffic. */
lw_status lwi_ai_remove_travellers(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error);

/* goods.c. Carries out an action on goods, and gives why it failed or LW_AI_CAUSE_NONE. */
uint32_t lwi_ai_handle_goods(lw_ai *ai, uint32_t soul, uint32_t party, const lwi_ai_action *action,
                             uint32_t *amount);
void lwi_ai_drop_claims(lw_ai *ai, uint32_t soul);
/* What `holder` has that is free or is reserved by `soul`. */
int64_t lwi_ai_available(const lw_ai *ai, uint32_t good, uint32_t holder, uint32_t soul);

#endif
