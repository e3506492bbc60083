/* Meetings: what a person brings up, and what the other takes away. */
#include "news/news.h"

#define CACHE_LINE 64
#define MOST_PREFETCHED 512 /* Bytes of one mind; a commoner's is less. */
#define MEETINGS_AHEAD 4    /* Far enough that a mind arrives in time from main memory. */

enum {
    PURPOSE_MEETING = 0x6e657773
};

bool lwi_reserve_meetings(lw_news *news, uint64_t count, uint64_t told, uint64_t extra)
{
    if (news->rules.logs & LW_NEWS_LOG_MEETINGS &&
        !lwi_news_log_reserve(news->context, &news->meeting_log, count, sizeof(lw_news_meeting)))
        return false;
    extra += lwi_news_distorts(news) ? count * told : 0;
    return extra == 0 || lwi_reserve_items(news, extra);
}

uint64_t lwi_begin_meeting(lw_news *news)
{
    return lwi_draw(lwi_key(news->rules.seed, PURPOSE_MEETING), news->meetings++);
}

void lwi_end_meeting(lw_news *news, uint32_t first, uint32_t second, uint32_t manner,
                     uint32_t learnt)
{
    news->tellings += learnt;
    if (news->rules.logs & LW_NEWS_LOG_MEETINGS) {
        lw_news_meeting meeting = {news->rules.time, lwi_subject_id(news, first),
                                   lwi_subject_id(news, second), manner, learnt};
        lwi_news_log_add(&news->meeting_log, &meeting, sizeof meeting);
    }
}

static bool may_hear(const lw_news *news, lwi_memory memory, uint32_t groups)
{
    uint32_t secret = news->items[lwi_item_of(memory)].tale.secret;
    return (!secret || secret & groups) && lwi_hands_of(memory) < LW_NEWS_MAX_HANDS;
}

bool lwi_may_tell(const lw_news *news, lwi_memory memory, uint32_t groups)
{
    return may_hear(news, memory, groups) &&
           lwi_freshness(news, &news->items[lwi_item_of(memory)].tale) > 0;
}

lwi_hearing lwi_pass_on(lw_news *news, uint32_t teller, uint32_t listener, lwi_memory memory,
                        uint32_t told, uint64_t luck)
{
    lwi_hearing hearing =
        lwi_hear(news, listener, lwi_memory_of(told, teller, lwi_hands_of(memory) + 1), luck);
    if (hearing == LWI_LEARNT)
        lwi_spread_fame(news, &news->items[told].tale);
    return hearing;
}

/* One person talking to another. */
typedef struct talk {
    lw_news *news;
    uint32_t teller, listener;
    lwi_memory *memories; /* The teller's, which stay in place while they talk. */
    uint32_t count;
    uint32_t groups; /* The listener's. */
    uint64_t key, draws;
    uint32_t learnt;
} talk;

static talk begin_talk(lw_news *news, uint32_t teller, uint32_t listener, uint64_t key)
{
    const lwi_subject *speaker = &news->subjects[teller];
    return (talk){.news = news,
                  .teller = teller,
                  .listener = listener,
                  .memories = lwi_memories(speaker),
                  .count = speaker->traits.item_count,
                  .groups = news->subjects[listener].traits.groups,
                  .key = key};
}

static uint64_t next_luck(talk *t)
{
    return lwi_draw(t->key, t->draws++);
}

/* One of the four chances in a draw, from 0 up to 1. */
static double quarter(uint64_t luck, int which)
{
    return ((double)(int32_t)(luck >> 16 * which & 0xffff) + 0.5) * 0x1p-16;
}

static lwi_hearing tell(talk *t, lwi_memory memory, uint64_t luck)
{
    lw_news *news = t->news;
    bool distorts = lwi_news_distorts(news);
    uint32_t told = lwi_item_of(memory);
    if (distorts)
        told = lwi_distort(news, t->teller, told, luck);
    lwi_hearing hearing = lwi_pass_on(news, t->teller, t->listener, memory, told, luck);
    if (distorts)
        lwi_release_item(news, told);
    t->learnt += hearing == LWI_LEARNT;
    return hearing;
}

/* The first memory from `at` on that is about a subject and is of another topic, or the count. */
static uint32_t next_about(const lw_news *news, const lwi_subject *person, uint32_t at,
                           uint32_t subject, uint64_t other_than)
{
    const uint32_t *tags = lwi_tags(person), bit = lwi_subject_bit(subject);
    for (; at < person->traits.item_count; at++) {
        if (!(tags[at] & bit))
            continue;
        const lwi_item *item = &news->items[lwi_item_of(lwi_memories(person)[at])];
        if (item->topic != other_than && lwi_tale_is_about(&item->tale, subject))
            break;
    }
    return at;
}

/* "Who is Joe?" The listener asks about the first actor of whom they know nothing else. */
static void ask_who(talk *t, const lwi_item *story)
{
    const lw_news *news = t->news;
    const lwi_subject *teller = &news->subjects[t->teller];
    const lwi_subject *listener = &news->subjects[t->listener];
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++) {
        uint32_t actor = story->tale.actors[i];
        if (actor == LWI_NOBODY || actor == t->listener || !lwi_is_person(&news->subjects[actor]) ||
            next_about(news, listener, 0, actor, story->topic) < listener->traits.item_count)
            continue;
        uint32_t at = next_about(news, teller, 0, actor, story->topic);
        while (at < t->count && !lwi_may_tell(news, t->memories[at], t->groups))
            at = next_about(news, teller, at + 1, actor, story->topic);
        if (at < t->count) {
            tell(t, t->memories[at], next_luck(t));
            return;
        }
    }
}

static double eagerness(const lw_news *news, lwi_memory memory)
{
    /* 0 for a witness, 1 at first hand, and toward 1.5 beyond. */
    double hands = lwi_hands_of(memory), remove = 1.5 * hands / (hands + 0.5);
    return news->rules.talkativeness * LWI_MAX(1 - (1 - news->rules.hearsay) * remove, 0) *
           lwi_freshness(news, &news->items[lwi_item_of(memory)].tale);
}

static void bring_up(talk *t, uint32_t at, uint64_t luck)
{
    const lw_news *news = t->news;
    lwi_memory memory = t->memories[at];
    if (memory & LWI_STIFLED || lwi_teller_of(memory) == t->listener ||
        quarter(luck, 1) >= eagerness(news, memory) || !may_hear(news, memory, t->groups))
        return;
    lwi_hearing hearing = tell(t, memory, luck);
    if (hearing == LWI_KNEW && quarter(luck, 2) < news->rules.stifling)
        t->memories[at] |= LWI_STIFLED;
    if (hearing == LWI_LEARNT && quarter(luck, 3) < news->rules.curiosity)
        ask_who(t, &news->items[lwi_item_of(memory)]);
}

/* A stratified sample of the memory, cubed so that it crowds toward the most interesting. */
static void gossip(talk *t)
{
    uint32_t picks = LWI_MIN(t->news->rules.items_told, t->count), least = 0;
    double stratum = 1.0 / LWI_MAX(picks, 1);
    for (uint32_t pick = 0; pick < picks; pick++) {
        uint64_t luck = next_luck(t);
        double depth = (pick + quarter(luck, 0)) * stratum;
        uint32_t at = (uint32_t)(depth * depth * depth * t->count);
        at = LWI_MIN(LWI_MAX(at, least), t->count - (picks - pick));
        bring_up(t, at, luck);
        least = at + 1;
    }
}

/* The freshest prices of other places: the local ones are there for both to see. */
static void talk_shop(talk *t, uint32_t most, uint32_t here)
{
    for (uint32_t at = 0; at < t->count && most > 0; at++) {
        lwi_memory memory = t->memories[at];
        const lwi_tale *tale = &t->news->items[lwi_item_of(memory)].tale;
        if (tale->kind != LWI_PRICE_KIND || tale->place == here ||
            lwi_teller_of(memory) == t->listener || !lwi_may_tell(t->news, memory, t->groups))
            continue;
        tell(t, memory, next_luck(t));
        most--;
    }
}

static uint32_t chat(lw_news *news, uint32_t teller, uint32_t listener, uint32_t prices,
                     uint32_t here, uint64_t key)
{
    if (news->subjects[teller].traits.flags & LW_NEWS_SILENT)
        return 0;
    talk t = begin_talk(news, teller, listener, key);
    gossip(&t);
    talk_shop(&t, prices, here);
    return t.learnt;
}

void lwi_swap_news(lw_news *news, uint32_t first, uint32_t second, uint32_t prices)
{
    uint64_t key = lwi_begin_meeting(news);
    uint32_t here = news->subjects[second].traits.home;
    uint32_t learnt = chat(news, first, second, prices, here, key);
    learnt += chat(news, second, first, prices, here, ~key);
    lwi_end_meeting(news, first, second, LW_NEWS_SWAP, learnt);
}

static uint32_t brief(lw_news *news, uint32_t teller, uint32_t listener, uint64_t key)
{
    talk t = begin_talk(news, teller, listener, key);
    /* No more than fits can be new, and the best come first. */
    uint32_t room = news->subjects[listener].traits.item_room;
    for (uint32_t at = 0; at < t.count && t.learnt < room; at++) {
        if (lwi_may_tell(news, t.memories[at], t.groups))
            tell(&t, t.memories[at], next_luck(&t));
    }
    return t.learnt;
}

static void hold_meeting(lw_news *news, uint32_t first, uint32_t second, uint32_t manner)
{
    if (manner == LW_NEWS_SWAP) {
        lwi_swap_news(news, first, second, 0);
        return;
    }
    uint64_t key = lwi_begin_meeting(news);
    uint32_t learnt = manner == LW_NEWS_TELL ? chat(news, first, second, 0, LWI_NOBODY, key)
                                             : brief(news, first, second, key);
    lwi_end_meeting(news, first, second, manner, learnt);
}

void lwi_prefetch_mind(const lwi_subject *person)
{
    size_t size = (size_t)((unsigned char *)lwi_subject_name(person) - person->block);
    for (size_t at = 0; at < LWI_MIN(size, MOST_PREFETCHED); at += CACHE_LINE)
        LWI_PREFETCH(person->block + at);
}

static void prefetch_meetings(const lw_news *news, const uint64_t *people, size_t left)
{
    if (left > 2 * MEETINGS_AHEAD) {
        const lwi_subject *later = &news->subjects[(uint32_t)people[2 * MEETINGS_AHEAD]];
        LWI_PREFETCH(later);
        LWI_PREFETCH(&later->traits.forgotten);
    }
    if (left > MEETINGS_AHEAD)
        lwi_prefetch_mind(&news->subjects[(uint32_t)people[MEETINGS_AHEAD]]);
}

lw_status lw_news_meet(lw_news *news, const uint64_t *first, const uint64_t *second, size_t count,
                       uint32_t manner, lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, first, count, LWI_WANT_PERSON, "first", error));
    LWI_TRY(lwi_check_subjects(news, second, count, LWI_WANT_PERSON, "second", error));
    LWI_TRY(lwi_check_range("manner", manner, 0, LW_NEWS_BRIEF, error));
    uint64_t told = 0;
    for (size_t i = 0; i < count; i++) {
        if (first[i] == second[i])
            return lwi_fail(error, LW_ERROR_ARGUMENT, "pair %zu has the same person twice", i);
        told += manner == LW_NEWS_BRIEF ? news->subjects[(uint32_t)first[i]].traits.item_room
                                        : lwi_told_in_swap(news);
    }
    if (!lwi_reserve_meetings(news, count, 0, lwi_news_distorts(news) ? told : 0))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        prefetch_meetings(news, first + i, count - i);
        prefetch_meetings(news, second + i, count - i);
        hold_meeting(news, (uint32_t)first[i], (uint32_t)second[i], manner);
    }
    return LW_OK;
}

static uint32_t informant_of(const lw_news *news, uint32_t person)
{
    uint32_t innkeeper = lwi_innkeeper_at(news, news->subjects[person].traits.home);
    return innkeeper == person ? LWI_NOBODY : innkeeper;
}

lw_status lw_news_catch_up(lw_news *news, const uint64_t *people, size_t count, lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, people, count, LWI_WANT_PERSON, "a person", error));
    uint64_t told = 0;
    for (size_t i = 0; i < count && lwi_news_distorts(news); i++) {
        uint32_t innkeeper = informant_of(news, (uint32_t)people[i]);
        told += innkeeper == LWI_NOBODY ? 0 : news->subjects[innkeeper].traits.item_count;
    }
    if (!lwi_reserve_meetings(news, count, 0, told))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        uint32_t innkeeper = informant_of(news, (uint32_t)people[i]);
        if (innkeeper != LWI_NOBODY)
            hold_meeting(news, innkeeper, (uint32_t)people[i], LW_NEWS_BRIEF);
    }
    return LW_OK;
}
