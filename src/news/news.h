/* What the files of the news module ask of one another. */
#ifndef LWI_NEWS_H
#define LWI_NEWS_H

#include "core/desc.h"
#include "news/state.h"

/* ---- news.c ---- */

/* With no rules and no kinds; NULL if memory is short. */
lw_news *lwi_news_make_empty(lw_context *context, const lw_roads *roads);

/* Works out what follows from the rules. */
void lwi_news_apply_rules(lw_news *news);

lw_status lwi_news_check_rules(const lw_news_desc *rules, lw_error *error);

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
    lwi_memories(person)[at] = memory;
    lwi_clues(person)[at] = news->items[lwi_item_of(memory)].clue;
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

static inline void lwi_prefetch_actors(const lw_news *news, const lwi_tale *tale)
{
    /* Most stories have a doer, who is judged, and one other. */
    uint32_t doer = tale->actors[0] == LWI_NOBODY ? 0 : tale->actors[0];
    uint32_t other = tale->actors[1] == LWI_NOBODY ? doer : tale->actors[1];
    LWI_PREFETCH(&news->subjects[doer].traits.notoriety);
    LWI_PREFETCH(&news->subjects[other].traits.notoriety);
    LWI_PREFETCH(&news->mentions[doer]);
}

void lwi_prefetch_mind(const lwi_subject *person);
void lwi_prefetch_items(const lw_news *news, const lwi_subject *person);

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

/* Makes the table now, so that no trader's turn pauses to. */
bool lwi_reserve_trip_times(lw_news *news);

/* Fills the news's `times` with the time from a node to each place, or LW_ROADS_NO_ROUTE. */
lw_status lwi_times_to_places(lw_news *news, uint64_t from, const uint32_t *places, uint32_t count,
                              lw_error *error);

/* The route between two nodes that the roads have. Its legs last until either of these is next
 * called. */
lw_status lwi_news_find_trip(lw_news *news, uint64_t from, uint64_t to, lwi_trip *trip,
                             lw_error *error);

/* ---- days.c ---- */

void lwi_news_set_time(lw_news *news, int64_t time);

/* The first step that comes after now. */
int64_t lwi_news_next_step(const lw_news *news);

/* Whether now is the very time of a step. */
bool lwi_news_is_at_step(const lw_news *news);

#endif
