/* Meetings: their log, and those that the host asks for. */
#include "news/news.h"

#define MOST_PREFETCHED 2048 /* Bytes of one mind; an innkeeper's is less. */

/* How many meetings ahead each link of a chain of references is fetched. Actors come last. */
#define TRAITS_AHEAD 10
#define MIND_AHEAD 4
#define ITEMS_AHEAD 2

bool lwi_reserve_meetings(lw_news *news, uint64_t count, uint64_t told, uint64_t extra)
{
    if (news->rules.logs & LW_NEWS_LOG_MEETINGS &&
        !lwi_news_log_reserve(news->context, &news->meeting_log, count, sizeof(lw_news_meeting)))
        return false;
    extra += lwi_news_distorts(news) ? count * told : 0;
    return extra == 0 || lwi_reserve_items(news, extra);
}

uint64_t lwi_meeting_key(const lw_news *news, uint64_t later)
{
    return lwi_draw(news->meeting_key, news->meetings + later);
}

void lwi_end_meeting(lw_news *news, uint32_t first, uint32_t second, uint32_t manner,
                     uint32_t learnt)
{
    news->meetings++;
    news->tellings += learnt;
    if (news->rules.logs & LW_NEWS_LOG_MEETINGS) {
        lw_news_meeting meeting = {news->rules.time, lwi_subject_id(news, first),
                                   lwi_subject_id(news, second), manner, learnt};
        lwi_news_log_add(&news->meeting_log, &meeting, sizeof meeting);
    }
}

void lwi_prefetch_items(const lw_news *news, const lwi_subject *person)
{
    for (uint32_t at = 0; at < person->traits.item_count; at++) {
        uint32_t item = lwi_item_of(lwi_memories(person)[at]);
        LWI_PREFETCH(&news->items[item]);
        LWI_PREFETCH(&news->ranks[item]);
    }
}

void lwi_swap_news(lw_news *news, uint32_t first, uint32_t second, uint32_t prices, uint64_t key)
{
    if (prices > 0) {
        /* Talk of prices reads most of what both know. */
        lwi_prefetch_items(news, &news->subjects[first]);
        lwi_prefetch_items(news, &news->subjects[second]);
    }
    uint32_t here = news->subjects[second].traits.home;
    uint32_t learnt = lwi_chat(news, first, second, prices, here, key);
    learnt += lwi_chat(news, second, first, prices, here, ~key);
    lwi_end_meeting(news, first, second, LW_NEWS_SWAP, learnt);
}

static void hold_meeting(lw_news *news, uint32_t first, uint32_t second, uint32_t manner)
{
    uint64_t key = lwi_meeting_key(news, 0);
    if (manner == LW_NEWS_SWAP) {
        lwi_swap_news(news, first, second, 0, key);
        return;
    }
    uint32_t learnt = manner == LW_NEWS_TELL ? lwi_chat(news, first, second, 0, LWI_NOBODY, key)
                                             : lwi_brief(news, first, second, key);
    lwi_end_meeting(news, first, second, manner, learnt);
}

void lwi_prefetch_mind(const lwi_subject *person)
{
    size_t size = lwi_mind_size(&person->traits);
    for (size_t at = 0; at < LWI_MIN(size, MOST_PREFETCHED); at += LWI_CACHE_LINE)
        LWI_PREFETCH(person->block + at);
}

/* For one side of the meetings that are left. `foreseen` carries items from call to call. */
static void fetch_ahead(const lw_news *news, const uint64_t *people, size_t left, bool second,
                        uint32_t *foreseen)
{
    if (left <= TRAITS_AHEAD)
        return;
    for (uint32_t i = 0; i < LWI_FORESEEN && foreseen[i] != LWI_NOBODY; i++)
        lwi_prefetch_actors(news, &news->items[foreseen[i]].tale);
    const lwi_subject *later = &news->subjects[(uint32_t)people[TRAITS_AHEAD]];
    LWI_PREFETCH(later);
    LWI_PREFETCH(&later->traits.forgotten);
    lwi_prefetch_mind(&news->subjects[(uint32_t)people[MIND_AHEAD]]);
    LWI_PREFETCH(&news->mentions[(uint32_t)people[MIND_AHEAD]]);
    uint64_t key = lwi_meeting_key(news, ITEMS_AHEAD);
    lwi_foresee_chat(news, (uint32_t)people[ITEMS_AHEAD], second ? ~key : key, foreseen);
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
    uint32_t foreseen[2][LWI_FORESEEN] = {{LWI_NOBODY}, {LWI_NOBODY}};
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(news, first + i, count - i, false, foreseen[0]);
        fetch_ahead(news, second + i, count - i, true, foreseen[1]);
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
