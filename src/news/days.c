/* The passing of time.
 *
 * Subjects are dealt to the day's steps in small runs by their index, so there is no schedule to
 * keep, and no step has more than its share. A step is a row of turns, each of which does all or
 * nothing; `cursor` says which comes next. */
#include "news/news.h"

/* Neighbours in the table who share a step. They mostly share an inn too, and what is known there
 * is then fetched once for all. */
#define RUN 24u

/* Coprime with the steps in a day and near their golden section, so that a small world too is
 * spread over the whole day. */
#define STRIDE 889u

#define CACHED_ITEMS 16384 /* So many stay in the processor's cache unasked. */

static int64_t day_of(int64_t count, int64_t per_day)
{
    return count / per_day - (count % per_day < 0);
}

/* It wraps millions of years from day 0, so that visits keep their rhythm across that. */
static uint32_t day_number(int64_t day)
{
    return (uint32_t)day + 0x80000000u;
}

static int64_t step_length(const lw_news *news)
{
    return news->rules.day_length / LW_NEWS_STEPS_A_DAY;
}

static int64_t time_of_step(const lw_news *news, int64_t step)
{
    int64_t day = day_of(step, LW_NEWS_STEPS_A_DAY);
    return day * news->rules.day_length + (step - day * LW_NEWS_STEPS_A_DAY) * step_length(news);
}

void lwi_news_set_time(lw_news *news, int64_t time)
{
    news->rules.time = time;
    news->today = day_number(day_of(time, news->rules.day_length));
}

int64_t lwi_news_next_step(const lw_news *news)
{
    int64_t day = day_of(news->rules.time, news->rules.day_length);
    int64_t minute = (news->rules.time - day * news->rules.day_length) / step_length(news);
    return day * LW_NEWS_STEPS_A_DAY + LWI_MIN(minute + 1, LW_NEWS_STEPS_A_DAY);
}

bool lwi_news_is_at_step(const lw_news *news)
{
    return time_of_step(news, lwi_news_next_step(news) - 1) == news->rules.time;
}

static bool goes_to_market(const lw_news *news, uint32_t index)
{
    const lwi_traits *traits = &news->subjects[index].traits;
    return traits->role == LW_NEWS_PERSON && traits->home != LWI_NOBODY && traits->visit_days > 0 &&
           (news->today + index / RUN) % traits->visit_days == 0;
}

/* It does not depend on other meetings, so what the visit needs can be fetched ahead. */
static uint64_t key_of_visit(const lw_news *news, uint32_t person)
{
    return lwi_draw(news->visit_key, (uint64_t)news->today << 32 | person);
}

static lw_status visit_market(lw_news *news, uint32_t person, lw_error *error)
{
    uint32_t innkeeper = lwi_innkeeper_at(news, news->subjects[person].traits.home);
    if (innkeeper == LWI_NOBODY)
        return LW_OK;
    if (!lwi_reserve_meetings(news, 1, lwi_told_in_swap(news), 0))
        return lwi_fail_memory(error);
    lwi_swap_news(news, person, innkeeper, 0, key_of_visit(news, person));
    return LW_OK;
}

/* Subject i has turns 2i and 2i + 1. */
static lw_status wake(lw_news *news, uint32_t index, lw_error *error)
{
    const lwi_subject *subject = &news->subjects[index];
    if (lwi_is_removed(subject) ||
        (subject->traits.role == LW_NEWS_PERSON && !goes_to_market(news, index)))
        return LW_OK;
    if (news->cursor <= 2 * index) {
        news->cursor = 2 * index;
        if (subject->traits.role == LW_NEWS_PERSON)
            LWI_TRY(visit_market(news, index, error));
        else if (subject->traits.role == LW_NEWS_PLACE)
            LWI_TRY(lwi_wake_market(news, index, error));
        else if (lwi_role_travels(subject->traits.role))
            LWI_TRY(lwi_merchant_travel(news, index, error));
        news->cursor++;
    }
    if (news->cursor == 2 * index + 1 && lwi_role_travels(subject->traits.role))
        return lwi_merchant_set_out(news, index, error);
    return LW_OK;
}

/* Lists in `crowd` the people near a player, who are themselves no players. */
static uint32_t gather_crowd(lw_news *news, const lwi_subject *player)
{
    double reach = news->rules.bubble_radius * news->rules.bubble_radius;
    uint32_t count = 0;
    for (uint32_t i = 0; i < news->subject_ids.used; i++) {
        const lwi_subject *subject = &news->subjects[i];
        if (subject->traits.role < LW_NEWS_PLAYER &&
            lwi_news_distance_squared(news, player, subject) <= reach)
            news->crowd[count++] = i;
    }
    return count;
}

/* Those in a bubble start meetings at a steady rate, each with anyone else in it. */
static uint32_t meetings_in_crowd(const lw_news *news, uint32_t crowd, uint64_t key)
{
    double expected = crowd * news->rules.bubble_meetings / LW_NEWS_STEPS_A_DAY;
    return crowd < 2 ? 0 : (uint32_t)(expected + lwi_uniform(key, 0));
}

static lw_status gossip_round_player(lw_news *news, uint32_t player, lw_error *error)
{
    if (!lwi_grow(news->context, &news->crowd, &news->crowd_room, news->subject_ids.used,
                  sizeof *news->crowd))
        return lwi_fail_memory(error);
    uint64_t key = lwi_draw(news->bubble_key, (uint64_t)news->step);
    key = lwi_draw(key, player);
    uint32_t crowd = gather_crowd(news, &news->subjects[player]);
    uint32_t meetings = meetings_in_crowd(news, crowd, key);
    if (!lwi_reserve_meetings(news, meetings, lwi_told_in_swap(news), 0))
        return lwi_fail_memory(error);
    for (uint64_t i = 0; i < meetings; i++) {
        uint32_t first = lwi_below(key, 2 * i + 1, crowd);
        uint32_t second = (first + 1 + lwi_below(key, 2 * i + 2, crowd - 1)) % crowd;
        lwi_swap_news(news, news->crowd[first], news->crowd[second], 0, lwi_meeting_key(news, 0));
    }
    return LW_OK;
}

/* The bubbles have their turns after all others. */
static lw_status gossip_in_bubbles(lw_news *news, lw_error *error)
{
    uint32_t left = news->rules.bubble_meetings > 0 ? news->player_count : 0;
    for (uint32_t i = 0; left > 0; i++) {
        const lwi_subject *subject = &news->subjects[i];
        if (subject->traits.role != LW_NEWS_PLAYER || lwi_is_removed(subject))
            continue;
        left--;
        uint32_t turn = 2 * LWI_NOBODY + i;
        if (news->cursor <= turn && subject->traits.flags & LW_NEWS_LOCATED) {
            news->cursor = turn;
            LWI_TRY(gossip_round_player(news, i, error));
        }
    }
    return LW_OK;
}

static uint32_t first_of_step(uint32_t minute)
{
    return minute * STRIDE % LW_NEWS_STEPS_A_DAY * RUN;
}

static void fetch_traits(const lw_news *news, uint32_t run, uint32_t end)
{
    const char *first = (const char *)&news->subjects[run];
    for (size_t at = 0; at < (end - run) * sizeof(lwi_subject); at += LWI_CACHE_LINE)
        LWI_PREFETCH(first + at);
}

/* The innkeeper whom the first of a run visits today, as the rest nearly always do. */
static uint32_t host_of(const lw_news *news, uint32_t run)
{
    return goes_to_market(news, run) ? lwi_innkeeper_at(news, news->subjects[run].traits.home)
                                     : LWI_NOBODY;
}

static void fetch_minds(const lw_news *news, uint32_t run, uint32_t end)
{
    uint32_t innkeeper = host_of(news, run);
    if (innkeeper != LWI_NOBODY)
        lwi_prefetch_mind(&news->subjects[innkeeper]);
    else if (news->subjects[run].traits.role == LW_NEWS_PERSON)
        return;
    for (uint32_t i = run; i < end; i++) {
        lwi_prefetch_mind(&news->subjects[i]);
        if (news->subjects[i].extra)
            LWI_PREFETCH(news->subjects[i].extra);
    }
}

static void fetch_items(const lw_news *news, uint32_t run, uint32_t end)
{
    uint32_t items[LWI_FORESEEN], innkeeper = host_of(news, run);
    for (uint32_t i = run; innkeeper != LWI_NOBODY && i < end; i++) {
        uint64_t key = key_of_visit(news, i);
        lwi_foresee_chat(news, i, key, items);
        lwi_foresee_chat(news, innkeeper, ~key, items);
        if (news->item_ids.used > CACHED_ITEMS)
            lwi_prefetch_items(news, &news->subjects[i]);
    }
    if (innkeeper != LWI_NOBODY && news->item_ids.used > CACHED_ITEMS)
        lwi_prefetch_items(news, &news->subjects[innkeeper]);
}

/* Each link of a chain of references is fetched some steps before the next. */
static void look_ahead(const lw_news *news, uint32_t minute,
                       void (*fetch)(const lw_news *news, uint32_t run, uint32_t end))
{
    const uint32_t used = news->subject_ids.used;
    for (uint32_t run = first_of_step(minute); run < used; run += LW_NEWS_STEPS_A_DAY * RUN)
        fetch(news, run, LWI_MIN(run + RUN, used));
}

static lw_status run_step(lw_news *news, uint32_t minute, lw_error *error)
{
    const uint32_t used = news->subject_ids.used;
    look_ahead(news, minute + 6, fetch_traits);
    look_ahead(news, minute + 3, fetch_minds);
    look_ahead(news, minute + 1, fetch_items);
    for (uint32_t run = first_of_step(minute); run < used; run += LW_NEWS_STEPS_A_DAY * RUN) {
        for (uint32_t i = run; i < LWI_MIN(run + RUN, used); i++)
            LWI_TRY(wake(news, i, error));
    }
    return gossip_in_bubbles(news, error);
}

lw_status lw_news_advance(lw_news *news, int64_t time, lw_error *error)
{
    LWI_REQUIRE(news, error);
    LWI_TRY(lwi_check_time(time, news->rules.time, error));
    for (;; news->step++, news->cursor = 0) {
        int64_t day = day_of(news->step, LW_NEWS_STEPS_A_DAY);
        int64_t minute = news->step - day * LW_NEWS_STEPS_A_DAY;
        int64_t due = time_of_step(news, news->step);
        if (due > time)
            break;
        news->rules.time = due;
        news->today = day_number(day);
        LWI_TRY(run_step(news, (uint32_t)minute, error));
    }
    lwi_news_set_time(news, time);
    return LW_OK;
}
