/* The state of the news module.
 *
 * Items are shared: a person's memory is a short list of references to them, most interesting
 * first. All items lose interest at one rate, so that order never changes and needs no upkeep.
 * Items and removed subjects count what refers to them, and go when nothing does. */
#ifndef LWI_NEWS_H
#define LWI_NEWS_H

#include "core/error.h"
#include "core/ids.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"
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
    uint16_t tag;        /* A hash of the topic, never 0. */
    uint16_t actor_bits; /* The index by subject: lwi_actor_bits() of each actor. */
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
    double usual; /* What the host set. */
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
    unsigned char *block; /* A person's tags, memories and attitudes. */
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

typedef struct lwi_trip_time {
    uint64_t from, to; /* Nodes. */
    uint64_t revision; /* Of the roads. */
    int64_t time;
} lwi_trip_time;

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
    uint64_t meeting_key, visit_key, bubble_key;
    uint32_t today;
    double eagerness[LWI_HANDS_THAT_MATTER + 1]; /* To tell a fresh item, by its hands. */
    uint32_t removed_count, player_count, liar_count;
    lwi_news_stand *stands; /* The places that have nodes, in the order of those. */
    size_t stand_count, stand_room;
    lwi_trip_time *trip_times;
    size_t trip_slots;

    /* Room for the work of one step. */
    lw_roads_leg *legs;
    lw_roads_place *goals;
    int64_t *times;
    uint32_t *crowd;
    size_t leg_room, goal_room, time_room, crowd_room;
};

/* ---- A subject's block ---- */

/* Tags are searched this many at a time, so their room is a multiple of it. */
#define LWI_TAG_RUN 32u

static inline size_t lwi_tag_room(const lwi_traits *traits)
{
    return ((size_t)traits->item_room + LWI_TAG_RUN - 1) / LWI_TAG_RUN * LWI_TAG_RUN;
}

static inline uint16_t *lwi_tags(const lwi_subject *subject)
{
    return (uint16_t *)subject->block;
}

static inline uint16_t *lwi_actor_index(const lwi_subject *subject)
{
    return lwi_tags(subject) + lwi_tag_room(&subject->traits);
}

static inline lwi_memory *lwi_memories(const lwi_subject *subject)
{
    return (lwi_memory *)(lwi_actor_index(subject) + lwi_tag_room(&subject->traits));
}

/* Whom a person has an attitude to. */
static inline uint32_t *lwi_acquaintances(const lwi_subject *subject)
{
    return (uint32_t *)(lwi_memories(subject) + subject->traits.item_room);
}

static inline float *lwi_attitudes(const lwi_subject *subject)
{
    return (float *)(lwi_acquaintances(subject) + subject->traits.attitude_room);
}

static inline size_t lwi_mind_size(const lwi_traits *traits)
{
    return 2 * lwi_tag_room(traits) * sizeof(uint16_t) + traits->item_room * sizeof(lwi_memory) +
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

/* Bits that an item's `actor_bits` has if this subject is among its actors. */
static inline uint32_t lwi_actor_bits(uint32_t subject)
{
    uint32_t hash = subject * 0x9e3779b1u;
    return 1u << (hash >> 28) | 1u << (hash >> 24 & 15);
}

/* Tidy, as lwi_tidy() is, but with a double's precision. */
static inline double lwi_news_tidy(double x)
{
    return fabs(x) < 1e-30 ? 0 : x;
}

/* ---- news.c ---- */

/* With no rules and no kinds; NULL if memory is short. */
lw_news *lwi_news_make_empty(lw_context *context, const lw_roads *roads);

/* Works out what follows from the rules. */
void lwi_news_apply_rules(lw_news *news);

lw_status lwi_news_check_rules(const lw_news_desc *rules, lw_error *error);

/* Reads one of an array of descriptors over `out`, which holds the defaults. */
lw_status lwi_news_read_nth(void *out, size_t out_size, const void *array, size_t index,
                            const char *type, lw_error *error);

/* Refuses a text that is too long or not UTF-8. NULL is fine. */
lw_status lwi_news_check_text(const char *what, const char *text, lw_error *error);

/* ---- kinds.c ---- */

lw_status lwi_news_find_kind(const lw_news *news, const char *name, uint32_t *kind,
                             lw_error *error);
void lwi_derive_fade(const lw_news *news, lwi_news_kind *kind);
lw_status lwi_news_check_kind(const lwi_news_kind *kind, lw_error *error);

/* ---- subjects.c ---- */

typedef enum lwi_wanted {
    LWI_WANT_MENTIONED, /* Any subject, even a removed one. */
    LWI_WANT_PRESENT,
    LWI_WANT_PERSON,
    LWI_WANT_PLACE
} lwi_wanted;

lw_status lwi_find_subject(const lw_news *news, uint64_t id, lwi_wanted wanted, const char *what,
                           uint32_t *subject, lw_error *error);
/* Likewise, but 0 gives LWI_NOBODY. */
lw_status lwi_find_subject_or_none(const lw_news *news, uint64_t id, lwi_wanted wanted,
                                   const char *what, uint32_t *subject, lw_error *error);
/* Once this has passed, the low half of each id is its index. */
lw_status lwi_check_subjects(const lw_news *news, const uint64_t *ids, size_t count,
                             lwi_wanted wanted, const char *what, lw_error *error);

void lwi_drop_subject(lw_news *news, uint32_t subject);

static inline uint32_t lwi_mention(lw_news *news, uint32_t subject)
{
    if (subject != LWI_NOBODY)
        news->mentions[subject]++;
    return subject;
}

static inline void lwi_unmention(lw_news *news, uint32_t subject)
{
    if (subject != LWI_NOBODY && --news->mentions[subject] == 0)
        lwi_drop_subject(news, subject);
}

/* Between two subjects, round a wrapping map; infinite if either is nowhere. */
double lwi_news_distance_squared(const lw_news *news, const lwi_subject *a, const lwi_subject *b);

/* ---- roster.c ---- */

/* Gives a subject its name and an empty mind, for which the pools have room. */
void lwi_house_subject(lw_news *news, lwi_subject *subject, const char *name);
void lwi_free_subject_extra(lwi_subject *subject);

/* Enters a subject in the counts, at its inn and at its node, for which there is room. */
void lwi_enrol_subject(lw_news *news, uint32_t subject);

/* The place at a node, or LWI_NOBODY. */
uint32_t lwi_place_at_node(const lw_news *news, uint64_t node);

/* ---- items.c ---- */

bool lwi_reserve_items(lw_news *news, uint64_t extra);

/* Makes the item for a new event, with one hold for the caller. It fills in the origin and what the
 * kind replaces. */
uint32_t lwi_make_item(lw_news *news, lwi_tale tale, double weight, uint64_t key);

/* Likewise for another account of one. */
uint32_t lwi_make_variant(lw_news *news, const lwi_tale *tale);

/* Derives the rest of an item from its tale, and counts what it refers to. */
void lwi_index_item(lw_news *news, uint32_t item);

/* The logarithm of an item's significance, plus its time in half-lives. */
double lwi_interest(const lw_news *news, uint32_t item);

int64_t lwi_believed_time(const lw_news *news, const lwi_tale *tale);

lw_status lwi_find_item(const lw_news *news, uint64_t id, uint32_t *item, lw_error *error);
void lwi_drop_item(lw_news *news, uint32_t item);

static inline void lwi_release_item(lw_news *news, uint32_t item)
{
    if (--news->items[item].holders == 0)
        lwi_drop_item(news, item);
}

/* From 1 when it is new to 0 or less when it is too old to tell. */
static inline double lwi_freshness(const lw_news *news, const lwi_tale *tale)
{
    int64_t age = tale->flags & LW_NEWS_PINNED ? 0 : news->rules.time - tale->time;
    return 1 - (double)age * news->kinds[tale->kind].fade;
}

static inline bool lwi_tale_is_about(const lwi_tale *tale, uint32_t subject)
{
    return tale->actors[0] == subject || tale->actors[1] == subject || tale->actors[2] == subject ||
           tale->place == subject;
}

/* ---- memory.c ---- */

typedef enum lwi_hearing {
    LWI_LEARNT,
    LWI_KNEW,
    LWI_IGNORED
} lwi_hearing;

/* Where a person holds an item of this one's topic, or LWI_NOBODY. */
uint32_t lwi_find_topic(const lw_news *news, const lwi_subject *person, const lwi_item *item);

/* Offers a person an item, on which the caller has a hold. `luck` is a random key. */
lwi_hearing lwi_hear(lw_news *news, uint32_t person, lwi_memory heard, uint64_t luck);

static inline void lwi_see(lw_news *news, uint32_t person, uint32_t item)
{
    lwi_hear(news, person, lwi_memory_of(item, LWI_NOBODY, 0), 0);
}

static inline void lwi_put_memory(const lw_news *news, const lwi_subject *person, uint32_t at,
                                  lwi_memory memory)
{
    const lwi_item *item = &news->items[lwi_item_of(memory)];
    lwi_memories(person)[at] = memory;
    lwi_tags(person)[at] = item->tag;
    lwi_actor_index(person)[at] = item->actor_bits;
}

/* Moves a memory whose rank has changed to where it now belongs. */
void lwi_reorder_memory(const lw_news *news, lwi_subject *person, uint32_t at);
void lwi_forget_all(lw_news *news, uint32_t person);

/* ---- attitudes.c ---- */

float lwi_attitude_to(const lw_news *news, uint32_t person, uint32_t subject);

/* Applies a deed's effects, or with a `sign` of -1 takes them back. */
void lwi_judge_deed(lw_news *news, uint32_t person, const lwi_tale *deed, double sign);

/* The person's best friend, or with a `sign` of -1 their worst enemy; or LWI_NOBODY. */
uint32_t lwi_most_felt_about(const lwi_subject *person, float sign);

/* ---- notoriety.c ---- */

double lwi_notoriety(const lw_news *news, const lwi_traits *traits);
double lwi_significance(const lw_news *news, const lwi_traits *traits);
void lwi_spread_fame(lw_news *news, const lwi_tale *tale);

/* ---- distortion.c ---- */

static inline bool lwi_news_distorts(const lw_news *news)
{
    return news->rules.blur > 0 || news->liar_count > 0;
}

/* What an item becomes in one telling: itself or a new one, with a hold for the caller. */
uint32_t lwi_distort(lw_news *news, uint32_t teller, uint32_t item, uint64_t luck);

/* ---- telling.c ---- */

void lwi_derive_eagerness(lw_news *news);

/* Whether a memory may be passed to a listener in these groups. */
bool lwi_may_tell(const lw_news *news, lwi_memory memory, uint32_t groups);

/* Has a listener hear `told`, which is what the teller made of their `memory`. */
lwi_hearing lwi_pass_on(lw_news *news, uint32_t teller, uint32_t listener, lwi_memory memory,
                        uint32_t told, uint64_t luck);

/* These give the count of items learnt. A chat is a few items by chance, and then up to `prices`
 * prices of other places than `here`. A briefing is all that fits. */
uint32_t lwi_chat(lw_news *news, uint32_t teller, uint32_t listener, uint32_t prices, uint32_t here,
                  uint64_t key);
uint32_t lwi_brief(lw_news *news, uint32_t teller, uint32_t listener, uint64_t key);

/* Starts to fetch the items that a chat under this key will need, and lists the first few. */
#define LWI_FORESEEN 3u
void lwi_foresee_chat(const lw_news *news, uint32_t teller, uint64_t key,
                      uint32_t items[LWI_FORESEEN]);

/* ---- meetings.c ---- */

/* Room for so many meetings, in each of which up to `told` items pass, and for `extra` items. */
bool lwi_reserve_meetings(lw_news *news, uint64_t count, uint64_t told, uint64_t extra);

/* The most items that pass in a swap, with the answers to questions. */
static inline uint32_t lwi_told_in_swap(const lw_news *news)
{
    return 4 * news->rules.items_told;
}

/* The random key of the next meeting, or of a `later` one. */
uint64_t lwi_meeting_key(const lw_news *news, uint64_t later);
void lwi_end_meeting(lw_news *news, uint32_t first, uint32_t second, uint32_t manner,
                     uint32_t learnt);

/* A whole meeting. The second speaks under the complement of the key. */
void lwi_swap_news(lw_news *news, uint32_t first, uint32_t second, uint32_t prices, uint64_t key);

void lwi_prefetch_mind(const lwi_subject *person);

/* ---- logs.c ---- */

bool lwi_news_log_reserve(lw_context *context, lwi_news_log *log, uint64_t count, size_t size);
void lwi_news_log_add(lwi_news_log *log, const void *record, size_t size);

/* ---- markets.c ---- */

/* NULL if the good is not sold there. `market` may be NULL. */
lwi_offer *lwi_find_offer(const lwi_market *market, uint32_t good);

/* Buys a load, or with `loads` of -1 sells one. It needs room for an item. */
void lwi_trade_load(lw_news *news, uint32_t place, uint32_t good, double loads);
void lwi_see_prices(lw_news *news, uint32_t person, uint32_t place);
lw_status lwi_wake_market(lw_news *news, uint32_t place, lw_error *error);

/* ---- merchants.c, ventures.c ---- */

/* The two halves of a merchant's day. Each does all or nothing. */
lw_status lwi_merchant_travel(lw_news *news, uint32_t merchant, lw_error *error);
lw_status lwi_merchant_set_out(lw_news *news, uint32_t merchant, lw_error *error);

bool lwi_reserve_journeys(lw_news *news, uint32_t count);
void lwi_log_journey(lw_news *news, uint32_t merchant, uint32_t stage);

/* Road time in one of a merchant's days. */
int64_t lwi_days_road(const lw_news *news, const lwi_merchant *merchant);

/* A place's node if the roads still have it, or 0. */
uint64_t lwi_node_of_place(const lw_news *news, uint32_t place);

/* The node that a merchant's next route starts from, or 0. */
uint64_t lwi_merchant_node(const lw_news *news, const lwi_merchant *merchant);

/* ---- distances.c ---- */

/* Fills the news's `times` with the time from a node to each place, or LW_ROADS_NO_ROUTE. */
lw_status lwi_times_to_places(lw_news *news, uint64_t from, const uint32_t *places, uint32_t count,
                              lw_error *error);

/* ---- days.c ---- */

void lwi_news_set_time(lw_news *news, int64_t time);

/* The first step that comes after now. */
int64_t lwi_news_next_step(const lw_news *news);

/* Whether now is the very time of a step. */
bool lwi_news_is_at_step(const lw_news *news);

#endif
