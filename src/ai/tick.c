/* One tick: the traffic moves, souls decide, actions end and begin, and needs drift.
 *
 * All that can fail comes before the clock moves, and is safe to do again. */
#include "ai/acting.h"
#include "ai/scoring.h"

#include "core/clock.h"

/* A soul may end one action, then run a whole sequence, in a tick. */
#define EVENTS_BEYOND_SEQUENCE 1
#define CHOICES_A_LINE 2 /* Of the cache. */
#define CHOICES_AHEAD 4  /* The default history, all of which is fetched. */
#define BLOCKS_AHEAD 8   /* Of prefetching. */

/* Adds the time since `*since` to a system's. */
static void clock_in(const lw_ai *ai, double *since, double *system)
{
    if (!ai->timing)
        return;
    double now = lwi_clock_seconds();
    *system += now - *since;
    *since = now;
}

static lwi_ai_turn whose_turn(const lw_ai *ai)
{
    uint32_t period = ai->desc.period, first = (uint32_t)(ai->ticks % period);
    uint32_t blocks = lwi_ai_block_count(ai);
    return (lwi_ai_turn){first, first < blocks ? (blocks - first + period - 1) / period : 0};
}

static size_t count_due(const lw_ai *ai, uint64_t tick)
{
    size_t count = 0;
    for (uint32_t block = 0; ai->soonest_of_all <= tick && block < lwi_ai_block_count(ai);
         block++) {
        LWI_AI_EACH(lane, ai->soonest.at[block] <= tick ? ai->timed.at[block] : 0)
            count += ai->due.at[(size_t)block * LWI_AI_BLOCK + lane] <= tick;
    }
    return count;
}

static void resume_block(lw_ai *ai, uint32_t block)
{
    ai->soonest.at[block] = LWI_AI_NEVER;
    LWI_AI_EACH(lane, ai->timed.at[block]) {
        uint32_t soul = block * LWI_AI_BLOCK + (uint32_t)lane;
        if (ai->due.at[soul] <= ai->ticks)
            lwi_ai_resume(ai, soul);
        else
            ai->soonest.at[block] = LWI_MIN(ai->soonest.at[block], ai->due.at[soul]);
    }
}

static void resume_due(lw_ai *ai)
{
    if (ai->soonest_of_all > ai->ticks)
        return;
    ai->soonest_of_all = LWI_AI_NEVER;
    for (uint32_t block = 0; block < lwi_ai_block_count(ai); block++) {
        if (ai->soonest.at[block] <= ai->ticks)
            resume_block(ai, block);
        ai->soonest_of_all = LWI_MIN(ai->soonest_of_all, ai->soonest.at[block]);
    }
}

/* The soul's action may have moved on since it decided, to one that is firm or to a cooldown. */
static void act_on(lw_ai *ai, uint32_t soul, lwi_ai_option option)
{
    const lwi_ai_action *action = lwi_ai_running(ai, soul);
    if (action && action->flags & LW_AI_FIRM)
        ai->souls.at[soul].defied = 1;
    else if (option.desire == LWI_NO_INDEX)
        lwi_ai_end(ai, soul, LW_AI_CANCELLED, LW_AI_CAUSE_OUTSCORED);
    else if (!lwi_ai_is_cooling(ai, option.desire, soul))
        lwi_ai_begin(ai, soul, option.desire, option.target, option.score);
}

/* How far a need drifts in the period that ends now. Adding a tiny step to a float would round the
 * same way every time, so the drift is counted in whole units that a float of its range holds. */
static float drift_of(const lw_ai *ai, const lwi_ai_input *input)
{
    float range = LWI_MAX(LWI_MAX(fabsf(input->least), fabsf(input->most)), 0x1p-40f);
    double unit = lwi_bits_float(lwi_float_bits(range) & 0x7f800000) * 0x1p-22;
    double hours_a_tick = LWI_AI_DAY_HOURS * (double)ai->desc.tick / (double)ai->desc.day_length;
    double rate = input->drift * hours_a_tick / unit;
    uint64_t before = ai->ticks - LWI_MIN(ai->ticks, ai->desc.period);
    return (float)((floor(rate * (double)ai->ticks) - floor(rate * (double)before)) * unit);
}

static void drift_needs(lw_ai *ai, lwi_ai_turn turn)
{
    for (uint32_t i = 0; turn.count > 0 && i < ai->content.inputs.count; i++) {
        const lwi_ai_input *input = lwi_ai_input_at(&ai->content, i);
        if (input->drift == 0)
            continue;
        float change = drift_of(ai, input);
        for (size_t slot = 0; slot < turn.count; slot++) {
            size_t first = (turn.first + slot * ai->desc.period) * LWI_AI_BLOCK;
            ai->kernels->drift(ai->stores.at[i].numbers.at + first, change, input->least,
                               input->most);
        }
    }
}

/* The souls that change their minds are few and far apart in memory. */
static void prefetch_changers(const lw_ai *ai, lwi_ai_turn turn, uint32_t slot)
{
    const lwi_ai_verdict *verdict = &ai->verdicts.at[slot];
    LWI_AI_EACH(lane, verdict->changes) {
        size_t soul = (size_t)(turn.first + slot * ai->desc.period) * LWI_AI_BLOCK + (size_t)lane;
        LWI_PREFETCH(&ai->souls.at[soul].target);
        LWI_PREFETCH(&ai->souls.at[soul].claims);
        LWI_PREFETCH(&ai->ids.slots[soul]);
        LWI_PREFETCH(&ai->following.at[soul]);
        LWI_PREFETCH(&ai->timed.at[soul / LWI_AI_BLOCK]);
        for (size_t i = 0; i < LWI_MIN(ai->desc.history, CHOICES_AHEAD); i += CHOICES_A_LINE)
            LWI_PREFETCH(&ai->choices.at[soul * ai->desc.history + i]);
    }
}

static lw_status act(lw_ai *ai, lwi_ai_turn turn, lw_error *error)
{
    size_t acting = count_due(ai, ai->ticks + 1);
    for (uint32_t slot = 0; slot < turn.count; slot++)
        acting += lwi_count_bits(ai->verdicts.at[slot].changes);
    if (!lwi_ai_reserve_events(ai, acting, ai->most_actions + EVENTS_BEYOND_SEQUENCE))
        return lwi_fail_memory(error);
    ai->ticks++;
    lwi_ai_set_time(ai, ai->desc.time + ai->desc.tick);
    resume_due(ai);
    for (uint32_t slot = 0; slot < turn.count; slot++) {
        uint32_t first = (turn.first + slot * ai->desc.period) * LWI_AI_BLOCK;
        if (slot + BLOCKS_AHEAD < turn.count)
            prefetch_changers(ai, turn, slot + BLOCKS_AHEAD);
        const lwi_ai_option *option = ai->verdicts.at[slot].options;
        LWI_AI_EACH(lane, ai->verdicts.at[slot].changes)
            act_on(ai, first + (uint32_t)lane, *option++);
    }
    return LW_OK;
}

static lw_status tick(lw_ai *ai, double *since, lw_error *error)
{
    lwi_ai_turn turn = whose_turn(ai);
    lw_ai_timings *timings = &ai->timings;
    if (!LWI_AI_FIT(ai, ai->verdicts, turn.count))
        return lwi_fail_memory(error);
    LWI_TRY(lwi_ai_move(ai, ai->desc.time + ai->desc.tick, error));
    lwi_ai_hear_outcomes(ai);
    clock_in(ai, since, &timings->travel);
    LWI_TRY(lwi_ai_ask_turn(ai, turn, error));
    clock_in(ai, since, &timings->callbacks);
    lwi_ai_decide(ai, turn);
    clock_in(ai, since, &timings->scoring);
    LWI_TRY(act(ai, turn, error));
    clock_in(ai, since, &timings->actions);
    drift_needs(ai, turn);
    clock_in(ai, since, &timings->needs);
    timings->ticks += ai->timing;
    return LW_OK;
}

static void drop_seen_events(lw_ai *ai)
{
    if (ai->events_seen == 0)
        return;
    ai->event_count -= ai->events_seen;
    memmove(ai->events.at, ai->events.at + ai->events_seen,
            ai->event_count * sizeof *ai->events.at);
    ai->events_seen = 0;
}

/* With no souls a tick only moves the traffic, which the last one does for all. */
static void skip_empty_ticks(lw_ai *ai, int64_t time)
{
    uint64_t due = ((uint64_t)time - (uint64_t)ai->desc.time) / (uint64_t)ai->desc.tick;
    if (ai->ids.living > 0 || due < 2)
        return;
    ai->ticks += due - 1;
    lwi_ai_set_time(ai, (int64_t)((uint64_t)ai->desc.time + (due - 1) * (uint64_t)ai->desc.tick));
}

lw_status lw_ai_advance(lw_ai *ai, int64_t time, lw_error *error)
{
    LWI_REQUIRE(ai, error);
    if (time < ai->desc.time || time > LW_MAX_TIME)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "time is %lld; it must be from the last tick's, %lld, to LW_MAX_TIME",
                        (long long)time, (long long)ai->desc.time);
    double since = ai->timing ? lwi_clock_seconds() : 0;
    drop_seen_events(ai);
    skip_empty_ticks(ai, time);
    while (time - ai->desc.tick >= ai->desc.time)
        LWI_TRY(tick(ai, &since, error));
    LWI_TRY(lwi_ai_move(ai, time, error));
    clock_in(ai, &since, &ai->timings.travel);
    ai->events_seen = ai->event_count;
    return LW_OK;
}

lw_status lw_ai_set_timing(lw_ai *ai, uint32_t on)
{
    LWI_REQUIRE(ai, NULL);
    LWI_TRY(lwi_check_range("on", on, 0, 1, NULL));
    ai->timing = on;
    if (on)
        ai->timings = (lw_ai_timings){0};
    return LW_OK;
}

lw_status lw_ai_get_timings(const lw_ai *ai, lw_ai_timings *timings, size_t size)
{
    LWI_REQUIRE(ai, NULL);
    return lwi_record_write(timings, size, &ai->timings, sizeof ai->timings);
}
