/* The state of the news module.
 *
 * Items are shared: a person's memory is a short list of references to them, most interesting
 * first. All items lose interest at one rate, so that order never changes and needs no upkeep.
 * Items and removed subjects count what refers to them, and go when nothing does. */
#ifndef LWI_NEWS_STATE_H
#define LWI_NEWS_STATE_H

#include "core/error.h"
#include "core/ids.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"
#include "news/clues.h"
#include "news/pool.h"

#include <world/news.h>

/* No subject or item. Indexes fit in 24 bits. */
#define LWI_NOBODY ((uint32_t)LW_NEWS_MAX_COUNT)

#define LWI_CACHE_LINE 64

#define LWI_LEAST_WEIGHT 1e-6
#define LWI_MOST_WEIGHT 1e6
#define LWI_LEAST_SIGNIFICANCE 1e-30
#define LWI_MOST_SIGNIFICANCE 1e30
#define LWI_MOST_SLIP 0x1p61
#define LWI_LEAST_PRICE 1e-9
#define LWI_MOST_ITEMS_TOLD 64
#define LWI_HANDS_THAT_MATTER 15u /* Beyond so many, one rumour is as good as another. */

#define LWI_NEWS_TAG "NEWS"
#define LWI_NEWS_VERSION 1
#define LWI_NEWS_RULE_BYTES offsetof(lw_news_desc, roads) /* So much of it is kept, and saved. */

/* The first of the built-in kinds. */
#define LWI_PRICE_KIND 0

typedef struct lwi_news_kind {
    char name[LW_MAX_NAME + 1];
    uint32_t replaces, effect_count;
    double weight, lifetime;
    double fortunes[LW_NEWS_MAX_ACTORS];
    lw_news_effect effects[LW_NEWS_MAX_EFFECTS];
    double fade; /* Freshness lost in a microsecond. Derived, so the save ends before it. */
} lwi_news_kind;

/* Among an origin's flags, and never handed out: someone has counted this deed and lost it. */
#define LWI_ONCE_LOST 0x80u

/* What an item says. A blurred or false account is an item too, with the truth as its origin. */
typedef struct lwi_tale {
    int64_t time;
    double amount;
    uint32_t actors[LW_NEWS_MAX_ACTORS], place;
    uint32_t origin; /* Itself, for the truth. */
    uint32_t secret;
    uint16_t kind;
    uint8_t flags, replaces;
    float slip; /* Microseconds by which the time has blurred. */
} lwi_tale;

/* All that a telling reads, in one cache line. */
typedef struct lwi_item {
    uint64_t topic; /* Nobody holds two items of one topic. */
    uint32_t holders;
    uint32_t clue; /* A hash of the topic, never 0, and lwi_actor_bits() of each actor. */
    lwi_tale tale;
} lwi_item;

/* The rest, which only an origin has. */
typedef struct lwi_footnote {
    uint64_t serial; /* Of the report. */
    double significance;
    char *text;
} lwi_footnote;

/* One person's hold on one item: the item (24 bits), the teller (24), the hands (10) and flags. */
typedef uint64_t lwi_memory;

#define LWI_STIFLED (UINT64_C(1) << 58) /* They no longer bring it up. */
#define LWI_COUNTED (UINT64_C(1) << 59) /* It has changed their attitudes. */

static inline lwi_memory lwi_memory_of(uint32_t item, uint32_t teller, uint32_t hands)
{
    return item | (uint64_t)teller << 24 | (uint64_t)hands << 48;
}

static inline uint32_t lwi_item_of(lwi_memory memory)
{
    return (uint32_t)memory & LWI_NOBODY;
}

static inline uint32_t lwi_teller_of(lwi_memory memory)
{
    return (uint32_t)(memory >> 24) & LWI_NOBODY;
}

static inline uint32_t lwi_hands_of(lwi_memory memory)
{
    return (uint32_t)(memory >> 48) & LW_NEWS_MAX_HANDS;
}

/* What is saved of every subject. */
typedef struct lwi_traits {
    uint16_t item_count, item_room, attitude_count, attitude_room;
    uint8_t role, gender;
    uint16_t visit_days;
    uint32_t home;
    float notoriety;
    uint32_t noted_day; /* When `notoriety` held, modulo 2^32. */
    uint32_t groups, flags;
    float lying, significance;
    double forgotten; /* The greatest interest of a deed that was counted and has been lost. */
    double position[3];
} lwi_traits;

typedef struct lwi_offer {
    uint32_t item; /* The true price. */
    uint32_t good;
    double usual; /* What the host set; 0 if it is no longer sold, which is news too. */
} lwi_offer;

typedef struct lwi_market {
    uint64_t node;
    uint32_t innkeeper, offer_count;
    lwi_offer *offers;
    size_t offer_room;
    size_t coming; /* New goods in the call at hand. */
} lwi_market;

/* Saved whole. */
typedef struct lwi_merchant {
    double day_share, carriage;
    uint64_t node;    /* The last that they passed. */
    uint64_t line;    /* That they are on, */
    int64_t progress; /* and the road time that they have done along it. */
    double price, heard_price, profit;
    int64_t heard_time;
    uint32_t at, destination, good, reason;
    uint32_t halted_days;
    uint32_t next_stop, stop_count, reserved;
    uint32_t stops[];
} lwi_merchant;

typedef struct lwi_subject {
    unsigned char *block; /* A person's attitudes, clues and memories. */
    lwi_traits traits;
    char *name;
    void *extra; /* A place's lwi_market or a merchant's lwi_merchant. */
} lwi_subject;

typedef struct lwi_news_log {
    unsigned char *records;
    size_t first, end, room;
} lwi_news_log;

typedef struct lwi_news_stand {
    uint64_t node;
    uint32_t place;
} lwi_news_stand;

typedef struct lwi_trip {
    uint64_t from, to; /* Nodes. */
    int64_t time;
    uint32_t first_leg, leg_count; /* In the news's `legs`; none if only the time was asked. */
} lwi_trip;

struct lw_news {
    lw_context *context;
    const lw_roads *roads;
    lw_news_desc rules; /* Its `time` is now. */
    uint64_t meetings, tellings, reports;
    int64_t step;    /* The next, counted from time 0. */
    uint32_t cursor; /* How far that has come, if memory ran out within it. */

    lwi_news_kind *kinds;
    size_t kind_count, kind_room;
    lwi_ids subject_ids, item_ids;
    lwi_subject *subjects; /* A free slot has the traits of a removed subject. */
    lwi_item *items;
    lwi_footnote *footnotes;
    double *ranks;      /* Each item's interest, lifted above all others if it is pinned. */
    uint32_t *mentions; /* Of each subject. One is its own, until it is removed. */
    size_t subject_room, item_room, footnote_room, rank_room, mention_room;
    lwi_news_pool minds, names;
    lwi_news_log meeting_log, journey_log;

    /* Derived. */
    const lwi_clue_kernels *kernels;
    uint64_t meeting_key, visit_key, bubble_key;
    uint32_t today;
    double eagerness[LWI_HANDS_THAT_MATTER + 1]; /* To tell a fresh item, by its hands. */
    uint32_t removed_count, player_count, liar_count;
    lwi_news_stand *stands; /* The places that have nodes, in the order of those. */
    size_t stand_count, stand_room;
    size_t priced_count; /* Places that have had prices, and so may be asked about. */
    lwi_trip *trips;
    lw_roads_leg *legs;
    size_t trip_slots, leg_count, leg_room;
    uint64_t trip_revision; /* Of the roads. */
    bool has_trips;

    /* Room for the work of one step. */
    lw_roads_place *goals;
    int64_t *times;
    uint32_t *crowd;
    size_t goal_room, time_room, crowd_room;
};

/* ---- A subject's block ---- */

static inline size_t lwi_clue_room(const lwi_traits *traits)
{
    return ((size_t)traits->item_room + LWI_CLUE_RUN - 1) / LWI_CLUE_RUN * LWI_CLUE_RUN;
}

/* Whom a person has an attitude to. */
static inline uint32_t *lwi_acquaintances(const lwi_subject *subject)
{
    return (uint32_t *)subject->block;
}

static inline float *lwi_attitudes(const lwi_subject *subject)
{
    return (float *)(lwi_acquaintances(subject) + subject->traits.attitude_room);
}

/* These follow the attitudes, so that the word before them can be read. */
static inline uint32_t *lwi_clues(const lwi_subject *subject)
{
    return (uint32_t *)(lwi_attitudes(subject) + subject->traits.attitude_room);
}

static inline lwi_memory *lwi_memories(const lwi_subject *subject)
{
    return (lwi_memory *)(lwi_clues(subject) + lwi_clue_room(&subject->traits));
}

static inline size_t lwi_mind_size(const lwi_traits *traits)
{
    return lwi_clue_room(traits) * sizeof(uint32_t) + traits->item_room * sizeof(lwi_memory) +
           traits->attitude_room * (sizeof(uint32_t) + sizeof(float));
}

static inline bool lwi_is_person(const lwi_subject *subject)
{
    return subject->traits.role < LW_NEWS_PLACE;
}

static inline bool lwi_is_removed(const lwi_subject *subject)
{
    return subject->traits.flags & LW_NEWS_REMOVED;
}

static inline bool lwi_role_travels(uint32_t role)
{
    return role == LW_NEWS_MERCHANT || role == LW_NEWS_TRADER;
}

static inline uint64_t lwi_subject_id(const lw_news *news, uint32_t subject)
{
    return subject == LWI_NOBODY ? 0 : lwi_id_at(&news->subject_ids, subject);
}

/* NULL for no place, or a removed one. */
static inline lwi_market *lwi_market_at(const lw_news *news, uint32_t place)
{
    return place == LWI_NOBODY ? NULL : news->subjects[place].extra;
}

static inline uint32_t lwi_innkeeper_at(const lw_news *news, uint32_t place)
{
    const lwi_market *market = lwi_market_at(news, place);
    return market ? market->innkeeper : LWI_NOBODY;
}

/* The index by subject: bits that an item's clue has if this subject is among its actors. */
static inline uint32_t lwi_actor_bits(uint32_t subject)
{
    uint32_t hash = subject * 0x9e3779b1u;
    return 0x10000u << (hash >> 28) | 0x10000u << (hash >> 24 & 15);
}

/* Tidy, as lwi_tidy() is, but with a double's precision. */
static inline double lwi_news_tidy(double x)
{
    return fabs(x) < 1e-30 ? 0 : x;
}

#endif
