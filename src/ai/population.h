/* A population's state.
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
    lw_ai_balance ledger;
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

#endif
