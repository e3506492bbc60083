/* A population's state, and what its files ask of each other.
 *
 * What scoring reads lies in columns, with an item for each soul's index or, for sets of souls, a
 * word for each block. Here time is counted in ticks since the start. */
#ifndef LWI_AI_POPULATION_H
#define LWI_AI_POPULATION_H

#include "ai/content.h"
#include "core/bits.h"
#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

#define LWI_AI_NEVER UINT64_MAX
#define LWI_AI_LEAST_SCORE                                                                         \
    1e-20f /* Far enough from denormal that flushing to zero changes none.                         \
            */

#define LWI_AI_COLUMN(type)                                                                        \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t capacity;                                                                           \
    }

/* What a soul's action is waiting for. */
enum {
    LWI_AI_IDLE,    /* It has none. */
    LWI_AI_RESTING, /* The tick at which its sequence repeats. */
    LWI_AI_WAITING,
    LWI_AI_HOSTED,
    LWI_AI_TRAVELLING
};

/* What the traffic has yet to be told of a soul. */
enum {
    LWI_AI_NO_ORDER,
    LWI_AI_SEND,
    LWI_AI_HALT
};

/* Goods that a soul has reserved of its target. An amount of 0 is none. */
typedef struct lwi_ai_claim {
    uint32_t good, amount;
} lwi_ai_claim;

/* Saved whole. `target` and `party` are always living souls or 0. */
typedef struct lwi_ai_soul {
    uint64_t target, party; /* Of its desire, and of its running action. */
    uint64_t building, destination, traveller;
    uint64_t choice_count;
    double position[3], speed;
    uint32_t kind;
    uint16_t action;
    uint16_t defied; /* 1 if a firm action has kept it from another desire, in this round. */
    uint32_t ticket; /* Counts its actions that take time, to tell a late answer. */
    uint8_t phase, order;
    uint8_t outcome, cause; /* How its action will end when it is due. */
    lwi_ai_claim claims[LW_AI_MAX_RESERVATIONS];
} lwi_ai_soul;

typedef struct lwi_ai_pair {
    uint64_t target;
    uint32_t input;
    float value;
} lwi_ai_pair;

/* The part of a soul that is not saved whole. */
typedef struct lwi_ai_ties {
    LWI_AI_COLUMN(lwi_ai_pair) pairs; /* By input and then target, which may be gone. */
    uint32_t pair_count;
    uint32_t suitors; /* How often it is another's target or party. */
    uint32_t member;  /* Its place among the souls of its kind. */
    uint32_t tally;   /* 0, except within a call that counts how often it is named. */
} lwi_ai_ties;

/* An input's values. Only those for its type are in use. */
typedef struct lwi_ai_store {
    LWI_AI_COLUMN(float) numbers;
    LWI_AI_COLUMN(int64_t) held;
    LWI_AI_COLUMN(int64_t) reserved;
    LWI_AI_COLUMN(uint64_t) links;
    lw_ai_ledger ledger;
    float world;
    bool considered; /* Whether some desire reads its `numbers`. */
} lwi_ai_store;

/* Who has a desire. `ready` exists once it has had a cooldown or a retry. */
typedef struct lwi_ai_holders {
    LWI_AI_COLUMN(uint64_t) has;
    LWI_AI_COLUMN(uint64_t) cooling; /* The souls whose `ready` is in use; it may have passed. */
    LWI_AI_COLUMN(uint64_t) ready;
} lwi_ai_holders;

typedef struct lwi_ai_members {
    LWI_AI_COLUMN(uint32_t) souls; /* In no order. */
    uint32_t count;
} lwi_ai_members;

typedef struct lwi_ai_binding {
    lw_ai_score_fn score;
    void *user;
} lwi_ai_binding;

/* These two are saved whole. */
typedef struct lwi_ai_choice {
    int64_t time;
    uint64_t target;
    float score;
    uint32_t desire, state, cause;
} lwi_ai_choice;

typedef struct lwi_ai_event {
    uint64_t soul, key, target, building;
    int64_t time;
    uint32_t amount, ticket, desire, word;
    uint16_t type, state, cause, reserved;
} lwi_ai_event;

/* A desire for a target. With LWI_NO_INDEX for its desire, it is to do nothing. */
typedef struct lwi_ai_option {
    float score;
    uint32_t desire, target;
} lwi_ai_option;

/* The souls of a block that change their minds, and to what. The options are packed, so that a few
 * share a cache line with the set. */
typedef struct lwi_ai_verdict {
    uint64_t changes;
    lwi_ai_option options[LWI_AI_BLOCK];
} lwi_ai_verdict;

/* What a callback said of one soul. A desire without a callback has an answer of 1. */
typedef struct lwi_ai_answer {
    float score;
    uint32_t target; /* LWI_NO_INDEX if it named none. */
} lwi_ai_answer;

#define LWI_AI_SAVE_TAG "SOUL"
#define LWI_AI_SAVE_VERSION 1

/* What a save begins with. */
typedef struct lwi_ai_heading {
    uint64_t seed, ticks;
    int64_t time, tick, day_length;
    double wrap_x, wrap_z;
    uint32_t period, history, quiet, travels;
} lwi_ai_heading;

struct lw_ai {
    lw_context *context;
    const lwi_ai_kernels *kernels;
    lw_ai_desc desc; /* Its `time` is that of the last tick. */
    uint64_t ticks;

    lwi_ai_content content;
    LWI_AI_COLUMN(lwi_ai_store) stores;     /* For each input. */
    LWI_AI_COLUMN(lwi_ai_members) members;  /* For each kind. */
    LWI_AI_COLUMN(lwi_ai_holders) holders;  /* For each desire. */
    LWI_AI_COLUMN(lwi_ai_binding) bindings; /* For each word. */
    uint32_t most_actions;                  /* Of any desire. */
    bool gambles;                           /* Whether any kind chooses by chance. */

    lwi_ids ids;
    size_t block_room; /* The blocks that every column has room for. */
    LWI_AI_COLUMN(lwi_ai_soul) souls;
    LWI_AI_COLUMN(lwi_ai_ties) ties;
    LWI_AI_COLUMN(int32_t) following; /* One more than a desire's index, or 0. */
    LWI_AI_COLUMN(uint64_t) due;      /* When a soul's action ends. */
    LWI_AI_COLUMN(uint64_t) timed;    /* The souls whose `due` is in use. */
    LWI_AI_COLUMN(uint64_t) soonest;  /* For each block; none of its souls is due before. */
    uint64_t soonest_of_all;
    LWI_AI_COLUMN(uint64_t) ordered; /* The souls with an order for the traffic. */
    bool has_orders;
    LWI_AI_COLUMN(lwi_ai_choice) choices; /* A ring for each soul. */

    LWI_AI_COLUMN(lwi_ai_event) events;
    size_t event_count, events_seen;

    /* Scratch for a tick, with an item for each block or soul whose turn it is. */
    LWI_AI_COLUMN(lwi_ai_verdict) verdicts;
    LWI_AI_COLUMN(lwi_ai_answer) answers; /* For one callback after another. */
    LWI_AI_COLUMN(uint64_t) asked;        /* Souls, then as many targets. */
    LWI_AI_COLUMN(float) told;

    bool timing;
    lw_ai_timings timings;
};

/* Makes room for `needed` items in a column; the new ones are zeros. */
#define LWI_AI_FIT(ai, column, needed)                                                             \
    lwi_ai_fit((ai)->context, &(column).at, &(column).capacity, needed, sizeof *(column).at)

/* Runs a statement with `lane` as each member of a set. */
#define LWI_AI_EACH(lane, set)                                                                     \
    for (uint64_t lane##_left = (set), (lane) = 0;                                                 \
         lane##_left && ((lane) = lwi_lowest_bit(lane##_left), 1); lane##_left &= lane##_left - 1)

static inline uint64_t lwi_ai_bit(uint32_t soul)
{
    return (uint64_t)1 << soul % LWI_AI_BLOCK;
}

static inline bool lwi_ai_is_in(const uint64_t *set, uint32_t soul)
{
    return set[soul / LWI_AI_BLOCK] & lwi_ai_bit(soul);
}

static inline void lwi_ai_put_in(uint64_t *set, uint32_t soul, bool member)
{
    uint64_t *word = &set[soul / LWI_AI_BLOCK];
    *word = member ? *word | lwi_ai_bit(soul) : *word & ~lwi_ai_bit(soul);
}

static inline uint32_t lwi_ai_block_count(const lw_ai *ai)
{
    return (ai->ids.used + LWI_AI_BLOCK - 1) / LWI_AI_BLOCK;
}

static inline uint64_t lwi_ai_id(const lw_ai *ai, uint32_t soul)
{
    return soul == LWI_NO_INDEX ? 0 : lwi_id_at(&ai->ids, soul);
}

/* The desire that a soul is following, or NULL. */
static inline const lwi_ai_desire *lwi_ai_followed(const lw_ai *ai, uint32_t soul)
{
    int32_t following = ai->following.at[soul];
    return following ? lwi_ai_desire_at(&ai->content, (uint32_t)following - 1) : NULL;
}

/* The action that a soul is in the middle of, or NULL. */
static inline const lwi_ai_action *lwi_ai_running(const lw_ai *ai, uint32_t soul)
{
    const lwi_ai_soul *s = &ai->souls.at[soul];
    const lwi_ai_desire *desire = lwi_ai_followed(ai, soul);
    return desire && s->phase > LWI_AI_RESTING ? &desire->actions[s->action] : NULL;
}

static inline bool lwi_ai_travels(const lw_ai *ai, const lwi_ai_soul *soul)
{
    return ai->desc.traffic && soul->speed > 0;
}

static inline bool lwi_ai_is_soul_id(uint64_t id)
{
    return id >> 56 == LWI_ID_AI_SOUL;
}

/* 0 if it is unset, or names a soul that is gone. */
static inline uint64_t lwi_ai_link(const lw_ai *ai, uint32_t input, uint32_t soul)
{
    uint64_t link = ai->stores.at[input].links.at[soul];
    return lwi_ai_is_soul_id(link) && lwi_ids_find(&ai->ids, link) == LWI_NO_INDEX ? 0 : link;
}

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

static inline void lwi_ai_set_building(lw_ai *ai, uint32_t soul, uint64_t building)
{
    ai->souls.at[soul].building = building;
    ai->stores.at[LWI_AI_INDOORS].numbers.at[soul] = building ? 1.0f : 0.0f;
}

/* population.c */
bool lwi_ai_fit(lw_context *context, void *array, size_t *capacity, size_t needed, size_t size);
/* Makes every column long enough for so many indexes. */
bool lwi_ai_make_room(lw_ai *ai, size_t indexes);
/* Makes the columns that a draft's content needs. */
bool lwi_ai_fit_content(lw_ai *ai, const lwi_ai_content *draft, size_t blocks);
void lwi_ai_set_time(lw_ai *ai, int64_t time);

/* revise.c. Changes a copy of the content, and takes that on if all goes well. */
typedef lw_status lwi_ai_edit_fn(lwi_ai_content *draft, const void *source, lw_error *error);
lw_status lwi_ai_revise(lw_ai *ai, lwi_ai_edit_fn *edit, const void *source, lw_error *error);
void lwi_ai_survey_content(lw_ai *ai);

/* souls.c */
lw_status lwi_ai_check_souls(const lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error);
lw_status lwi_ai_check_body(const double position[3], double speed, lw_error *error);
/* Adds a soul to its kind's members, for which there is room. */
void lwi_ai_enlist(lw_ai *ai, uint32_t soul);

/* values.c */
float lwi_ai_initial(const lw_ai *ai, uint32_t input, uint32_t soul);
/* The index of an input of that type, given living souls. */
lw_status lwi_ai_open_input(const lw_ai *ai, const char *name, uint32_t type, const uint64_t *souls,
                            size_t count, uint32_t *input, lw_error *error);

/* pairs.c. Where a pair is among a soul's, or would be. */
uint32_t lwi_ai_seek_pair(const lwi_ai_ties *ties, uint32_t input, uint64_t target);
float lwi_ai_pair_value(const lw_ai *ai, uint32_t input, uint32_t soul, uint32_t target);

/* goods.c. Carries out an action on goods, and gives why it failed or LW_AI_CAUSE_NONE. */
uint32_t lwi_ai_handle_goods(lw_ai *ai, uint32_t soul, uint32_t party, const lwi_ai_action *action,
                             uint32_t *amount);
void lwi_ai_drop_claims(lw_ai *ai, uint32_t soul);
/* What `holder` has that is free or is reserved by `soul`. */
int64_t lwi_ai_available(const lw_ai *ai, uint32_t good, uint32_t holder, uint32_t soul);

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

/* explain.c. All that there is to say of a soul. */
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

#endif
