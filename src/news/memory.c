/* One person's memory: a bounded list, in falling order of rank.
 *
 * A deed must change attitudes once, however often it is heard and forgotten. An item's interest
 * never changes, so one number is enough for that: the greatest interest of any deed that the
 * person has counted and lost. Nothing at or below it is counted on hearsay again, unless nobody
 * has ever lost it, as with an old deed that is pinned. */
#include "news/news.h"

static inline uint32_t next_with_tag(const lw_news *news, const lwi_subject *person,
                                     const lwi_item *item, uint32_t from)
{
    return news->kernels->next_match(lwi_clues(person), from, person->traits.item_count,
                                     LWI_CLUE_TAG, item->clue & LWI_CLUE_TAG);
}

/* `at` is the first memory with the item's tag, and nearly always the only one. */
static inline uint32_t find_from(const lw_news *news, const lwi_subject *person,
                                 const lwi_item *item, uint32_t at)
{
    for (; at < person->traits.item_count; at = next_with_tag(news, person, item, at + 1)) {
        if (news->items[lwi_item_of(lwi_memories(person)[at])].topic == item->topic)
            return at;
    }
    return LWI_NOBODY;
}

uint32_t lwi_find_topic(const lw_news *news, const lwi_subject *person, const lwi_item *item)
{
    return find_from(news, person, item, next_with_tag(news, person, item, 0));
}

static uint32_t outranks(const lw_news *news, lwi_memory memory, double rank)
{
    return news->ranks[lwi_item_of(memory)] > rank;
}

/* How many of the first `count` memories outrank `rank`. It searches by quarters, since three
 * ranks arrive from memory as soon as one does. */
static uint32_t count_above(const lw_news *news, const lwi_memory *memories, uint32_t count,
                            double rank)
{
    uint32_t low = 0;
    while (count >= 4) {
        size_t quarter = count / 4;
        const lwi_memory *from = memories + low;
        uint32_t passed = outranks(news, from[quarter - 1], rank) +
                          outranks(news, from[2 * quarter - 1], rank) +
                          outranks(news, from[3 * quarter - 1], rank);
        low += passed * (uint32_t)quarter;
        count -= 3 * (uint32_t)quarter;
    }
    uint32_t above = low;
    for (uint32_t i = 0; i < count; i++)
        above += outranks(news, memories[low + i], rank);
    return above;
}

static void shift(const lwi_subject *person, uint32_t to, uint32_t from, uint32_t count)
{
    memmove(lwi_clues(person) + to, lwi_clues(person) + from, count * sizeof(uint32_t));
    memmove(lwi_memories(person) + to, lwi_memories(person) + from, count * sizeof(lwi_memory));
}

/* Puts a memory where it belongs among the first `count`, which are in order. It takes the room of
 * the one at `gap`, or of none if that is the count. */
static inline void file_memory(const lw_news *news, lwi_subject *person, uint32_t count,
                               uint32_t gap, lwi_memory memory)
{
    uint32_t at = count_above(news, lwi_memories(person), count, news->ranks[lwi_item_of(memory)]);
    if (at > gap)
        shift(person, gap, gap + 1, --at - gap);
    else if ((gap | (LWI_CLUE_RUN - 1)) < person->traits.item_room)
        news->kernels->open_gap(lwi_clues(person), lwi_memories(person), at, gap);
    else
        shift(person, at + 1, at, gap - at);
    lwi_put_memory(news, person, at, memory);
}

void lwi_reorder_memory(const lw_news *news, lwi_subject *person, uint32_t at)
{
    lwi_memory memory = lwi_memories(person)[at];
    uint32_t last = person->traits.item_count - 1u;
    shift(person, at, at + 1, last - at);
    file_memory(news, person, last, last, memory);
}

static void hold(lw_news *news, lwi_memory memory)
{
    news->items[lwi_item_of(memory)].holders++;
    lwi_mention(news, lwi_teller_of(memory));
}

static void let_go(lw_news *news, lwi_memory memory)
{
    lwi_release_item(news, lwi_item_of(memory));
    lwi_unmention(news, lwi_teller_of(memory));
}

static void forget(lw_news *news, lwi_subject *person, lwi_memory memory)
{
    if (memory & LWI_COUNTED) {
        uint32_t item = lwi_item_of(memory);
        person->traits.forgotten = LWI_MAX(person->traits.forgotten, lwi_interest(news, item));
        news->items[news->items[item].tale.origin].tale.flags |= LWI_ONCE_LOST;
    }
    let_go(news, memory);
}

void lwi_forget_all(lw_news *news, uint32_t person)
{
    lwi_subject *subject = &news->subjects[person];
    for (uint32_t i = 0; i < subject->traits.item_count; i++)
        let_go(news, lwi_memories(subject)[i]);
    for (uint32_t i = 0; i < subject->traits.attitude_count; i++)
        lwi_unmention(news, lwi_acquaintances(subject)[i]);
    subject->traits.item_count = subject->traits.attitude_count = 0;
}

/* Takes a new story into the place of the memory at `gap`, or into a free one at the count. */
static void learn(lw_news *news, uint32_t person, uint32_t gap, lwi_memory heard)
{
    lwi_subject *subject = &news->subjects[person];
    const lwi_item *item = &news->items[lwi_item_of(heard)];
    if (news->kinds[item->tale.kind].effect_count > 0 &&
        (lwi_interest(news, lwi_item_of(heard)) > subject->traits.forgotten ||
         lwi_hands_of(heard) == 0 ||
         !(news->items[item->tale.origin].tale.flags & LWI_ONCE_LOST))) {
        lwi_judge_deed(news, person, &item->tale, 1);
        heard |= LWI_COUNTED;
    }
    hold(news, heard);
    uint32_t count = subject->traits.item_count;
    if (gap == count) {
        subject->traits.item_count++;
        file_memory(news, subject, count, gap, heard);
        return;
    }
    lwi_memory lost = lwi_memories(subject)[gap];
    file_memory(news, subject, count, gap, heard);
    forget(news, subject, lost);
}

static double credit_of(const lw_news *news, uint32_t person, lwi_memory memory)
{
    return news->rules.trust * lwi_attitude_to(news, person, lwi_teller_of(memory)) -
           lwi_hands_of(memory);
}

static bool is_more_credible(const lw_news *news, uint32_t person, lwi_memory heard,
                             lwi_memory held, uint64_t luck)
{
    if (lwi_hands_of(held) == 0 || lwi_hands_of(heard) == 0)
        return lwi_hands_of(held) > 0;
    return lwi_item_of(heard) != lwi_item_of(held) && lwi_uniform(luck, 0) < news->rules.scrutiny &&
           credit_of(news, person, heard) > credit_of(news, person, held);
}

/* Exchanges one account of a story for another, and moves the blame with it. */
static void change_mind(lw_news *news, uint32_t person, uint32_t at, lwi_memory heard)
{
    lwi_subject *subject = &news->subjects[person];
    lwi_memory held = lwi_memories(subject)[at];
    const lwi_item *before = &news->items[lwi_item_of(held)];
    const lwi_item *after = &news->items[lwi_item_of(heard)];
    if (held & LWI_COUNTED &&
        memcmp(before->tale.actors, after->tale.actors, sizeof after->tale.actors) != 0) {
        lwi_judge_deed(news, person, &before->tale, -1);
        lwi_judge_deed(news, person, &after->tale, 1);
    }
    lwi_put_memory(news, subject, at, heard | (held & (LWI_COUNTED | LWI_STIFLED)));
    hold(news, heard);
    let_go(news, held);
}

static lwi_hearing hear_known_topic(lw_news *news, uint32_t person, uint32_t at, lwi_memory heard,
                                    uint64_t luck)
{
    lwi_memory held = lwi_memories(&news->subjects[person])[at];
    const lwi_tale *old = &news->items[lwi_item_of(held)].tale;
    const lwi_tale *tale = &news->items[lwi_item_of(heard)].tale;
    if (tale->origin == old->origin) {
        if (is_more_credible(news, person, heard, held, luck))
            change_mind(news, person, at, heard);
        return LWI_KNEW;
    }
    if (tale->time < old->time ||
        (tale->time == old->time &&
         news->footnotes[tale->origin].serial < news->footnotes[old->origin].serial))
        return LWI_KNEW;
    learn(news, person, at, heard);
    return LWI_LEARNT;
}

lwi_hearing lwi_hear(lw_news *news, uint32_t person, lwi_memory heard, uint64_t luck)
{
    const lwi_subject *subject = &news->subjects[person];
    uint32_t item = lwi_item_of(heard), gap = subject->traits.item_count;
    uint32_t at = next_with_tag(news, subject, &news->items[item], 0);
    /* Most of what is said is known already, word for word. */
    if (at < gap && lwi_item_of(lwi_memories(subject)[at]) == item && lwi_hands_of(heard) > 0)
        return LWI_KNEW;
    at = find_from(news, subject, &news->items[item], at);
    if (at != LWI_NOBODY)
        return hear_known_topic(news, person, at, heard, luck);
    if (gap == subject->traits.item_room) {
        /* What one sees displaces the dullest memory, even if it is duller still. */
        uint32_t dullest = lwi_item_of(lwi_memories(subject)[--gap]);
        if ((lwi_hands_of(heard) > 0 && news->ranks[item] <= news->ranks[dullest]) ||
            news->items[dullest].tale.flags & LW_NEWS_PINNED)
            return LWI_IGNORED;
    }
    learn(news, person, gap, heard);
    return LWI_LEARNT;
}
