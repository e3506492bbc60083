/* The life of a soul's desire, from one action of its sequence to the next. */
#include "ai/acting.h"

#define DAY_SECONDS 86400.0
#define LONGEST_WAIT 0x1p62 /* Ticks: for ever, but with room to add. */

static uint64_t ticks_in(const lw_ai *ai, double seconds)
{
    double microseconds = seconds * ((double)ai->desc.day_length / DAY_SECONDS);
    return (uint64_t)ceil(lwi_clamp(microseconds / (double)ai->desc.tick, 1, LONGEST_WAIT));
}

void lwi_ai_set_due(lw_ai *ai, uint32_t soul, uint64_t tick)
{
    uint64_t *soonest = &ai->soonest.at[soul / LWI_AI_BLOCK];
    ai->due.at[soul] = tick;
    lwi_ai_put_in(ai->timed.at, soul, true);
    *soonest = LWI_MIN(*soonest, tick);
    ai->soonest_of_all = LWI_MIN(ai->soonest_of_all, tick);
}

static void end_at(lw_ai *ai, uint32_t soul, uint64_t tick, uint32_t state, uint32_t cause)
{
    ai->souls.at[soul].outcome = (uint8_t)state;
    ai->souls.at[soul].cause = (uint8_t)cause;
    lwi_ai_set_due(ai, soul, tick);
}

void lwi_ai_conclude(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause)
{
    end_at(ai, soul, ai->ticks + 1, state, cause);
}

/* Sets a soul's target or party. */
static void point(lw_ai *ai, uint64_t *field, uint64_t other)
{
    if (*field)
        ai->ties.at[(uint32_t)*field].suitors--;
    if (other)
        ai->ties.at[(uint32_t)other].suitors++;
    *field = other;
}

/* What an action concerns: the soul, building or vehicle of its link, or else the target. */
static uint64_t object_of(const lw_ai *ai, uint32_t soul, const lwi_ai_action *action,
                          uint64_t target)
{
    return action->link == LWI_NO_INDEX ? target : lwi_ai_link(ai, action->link, soul);
}

uint64_t lwi_ai_destination(const lw_ai *ai, uint32_t soul, const lwi_ai_action *go,
                            uint64_t target)
{
    uint64_t object = object_of(ai, soul, go, target);
    return lwi_ai_is_soul_id(object) ? ai->souls.at[(uint32_t)object].building : object;
}

static void close_action(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause, uint32_t amount)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    lwi_ai_tell(ai, soul, state, cause, amount);
    point(ai, &s->party, 0);
    s->destination = 0;
    s->phase = LWI_AI_IDLE;
    s->outcome = s->cause = 0;
    lwi_ai_put_in(ai->timed.at, soul, false);
}

static lwi_ai_choice *last_choice(lw_ai *ai, uint32_t soul)
{
    uint32_t history = ai->desc.history;
    uint64_t count = ai->souls.at[soul].choice_count;
    return history ? &ai->choices.at[(size_t)soul * history + (count - 1) % history] : NULL;
}

/* Returns the soul to having no desire. */
static void give_up(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    if (s->phase == LWI_AI_TRAVELLING)
        lwi_ai_order(ai, soul, s->traveller ? LWI_AI_HALT : LWI_AI_NO_ORDER);
    if (s->phase > LWI_AI_RESTING)
        close_action(ai, soul, state, cause, 0);
    lwi_ai_drop_claims(ai, soul);
    point(ai, &s->target, 0);
    s->phase = LWI_AI_IDLE;
    s->action = s->defied = 0;
    lwi_ai_put_in(ai->timed.at, soul, false);
    ai->following.at[soul] = 0;
    lwi_ai_choice *choice = last_choice(ai, soul);
    if (choice) {
        choice->state = state;
        choice->cause = cause;
    }
}

void lwi_ai_end(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause)
{
    const lwi_ai_desire *desire = lwi_ai_followed(ai, soul);
    if (!desire)
        return;
    double pause = state == LW_AI_FAILED ? desire->retry : desire->cooldown;
    lwi_ai_holders *holders = &ai->holders.at[ai->following.at[soul] - 1];
    if (pause > 0 && holders->ready.at) {
        holders->ready.at[soul] = ai->ticks + ticks_in(ai, pause);
        lwi_ai_put_in(holders->cooling.at, soul, true);
    }
    give_up(ai, soul, state, cause);
}

static void open_action(lw_ai *ai, uint32_t soul, uint8_t phase)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    s->phase = phase;
    s->ticket = s->ticket % UINT32_MAX + 1;
    lwi_ai_tell(ai, soul, LW_AI_RUNNING, LW_AI_CAUSE_NONE, 0);
}

static uint32_t set_out(lw_ai *ai, uint32_t soul, const lwi_ai_action *go)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    s->destination = lwi_ai_destination(ai, soul, go, s->target);
    if (s->destination == 0)
        return LW_AI_CAUSE_UNSET;
    if (s->destination == s->building)
        return LW_AI_CAUSE_NONE;
    if (lwi_ai_travels(ai, s))
        lwi_ai_order(ai, soul, LWI_AI_SEND);
    else
        lwi_ai_set_building(ai, soul, 0);
    open_action(ai, soul, lwi_ai_travels(ai, s) ? LWI_AI_TRAVELLING : LWI_AI_HOSTED);
    return LW_AI_CAUSE_NONE;
}

static void change_number(lw_ai *ai, uint32_t soul, const lwi_ai_action *action)
{
    const lwi_ai_input *input = lwi_ai_input_at(&ai->content, action->input);
    float *number = &ai->stores.at[action->input].numbers.at[soul];
    if (!isnan(*number))
        *number = lwi_tidy(lwi_clamp(*number + action->amount, input->least, input->most));
}

/* Gives why it failed, or LW_AI_CAUSE_NONE. One that takes time leaves the soul in its phase. */
static uint32_t start_action(lw_ai *ai, uint32_t soul, const lwi_ai_action *action,
                             uint32_t *amount)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    uint64_t object = object_of(ai, soul, action, s->target);
    point(ai, &s->party, lwi_ai_is_soul_id(object) ? object : 0);
    switch (action->type) {
    case LW_AI_ACTION_HOST:
        s->destination = s->party ? 0 : object;
        open_action(ai, soul, LWI_AI_HOSTED);
        return LW_AI_CAUSE_NONE;
    case LW_AI_ACTION_WAIT:
        open_action(ai, soul, LWI_AI_WAITING);
        if (action->seconds > 0)
            end_at(ai, soul, ai->ticks + ticks_in(ai, action->seconds), LW_AI_DONE, 0);
        return LW_AI_CAUSE_NONE;
    case LW_AI_ACTION_GO:
        return set_out(ai, soul, action);
    case LW_AI_ACTION_CHANGE:
        change_number(ai, soul, action);
        return LW_AI_CAUSE_NONE;
    default:
        if (!s->party && action->type <= LW_AI_ACTION_BUY)
            return LW_AI_CAUSE_UNSET;
        return lwi_ai_handle_goods(ai, soul, (uint32_t)s->party, action, amount);
    }
}

/* Closes the present action, and gives whether the sequence goes on. */
static bool finish_action(lw_ai *ai, uint32_t soul, const lwi_ai_action *action, uint32_t state,
                          uint32_t cause, uint32_t amount)
{
    close_action(ai, soul, state, cause, amount);
    if (state == LW_AI_DONE || (state == LW_AI_FAILED && action->flags & LW_AI_OPTIONAL)) {
        ai->souls.at[soul].action++;
        return true;
    }
    lwi_ai_end(ai, soul, state, cause);
    return false;
}

/* Until the soul next decides, which may be later in this tick. */
static uint64_t ticks_to_turn(const lw_ai *ai, uint32_t soul)
{
    uint32_t period = ai->desc.period;
    return ((uint64_t)soul / LWI_AI_BLOCK + period - (ai->ticks - 1) % period) % period;
}

/* Runs actions until one takes time or the sequence ends. */
static void proceed(lw_ai *ai, uint32_t soul, const lwi_ai_desire *desire)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    while (s->action < desire->action_count) {
        const lwi_ai_action *action = &desire->actions[s->action];
        uint32_t amount = 0, cause = start_action(ai, soul, action, &amount);
        if (s->phase != LWI_AI_IDLE ||
            !finish_action(ai, soul, action, cause ? LW_AI_FAILED : LW_AI_DONE, cause, amount))
            return;
    }
    if (!desire->repeat) {
        lwi_ai_end(ai, soul, LW_AI_DONE, LW_AI_CAUSE_NONE);
        return;
    }
    /* Rounds of a firm action could otherwise shut out every other desire for ever. */
    lwi_ai_set_due(ai, soul, ai->ticks + 1 + (s->defied ? ticks_to_turn(ai, soul) : 0));
    s->action = s->defied = 0;
    s->phase = LWI_AI_RESTING;
}

void lwi_ai_resume(lw_ai *ai, uint32_t soul)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    const lwi_ai_desire *desire = lwi_ai_followed(ai, soul);
    const lwi_ai_action *action = lwi_ai_running(ai, soul);
    lwi_ai_put_in(ai->timed.at, soul, false);
    if (!action)
        s->phase = LWI_AI_IDLE;
    else if (action->type == LW_AI_ACTION_GO && s->phase == LWI_AI_HOSTED &&
             s->outcome == LW_AI_DONE)
        lwi_ai_set_building(ai, soul, s->destination);
    if (desire && (!action || finish_action(ai, soul, action, s->outcome, s->cause, 0)))
        proceed(ai, soul, desire);
}

void lwi_ai_begin(lw_ai *ai, uint32_t soul, uint32_t desire, uint32_t target, float score)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    /* Turning to another target does not cool the desire. */
    if (ai->following.at[soul] == (int32_t)desire + 1)
        give_up(ai, soul, LW_AI_CANCELLED, LW_AI_CAUSE_OUTSCORED);
    lwi_ai_end(ai, soul, LW_AI_CANCELLED, LW_AI_CAUSE_OUTSCORED);
    ai->following.at[soul] = (int32_t)desire + 1;
    if (ai->holders.at[desire].ready.at)
        lwi_ai_put_in(ai->holders.at[desire].cooling.at, soul, false);
    point(ai, &s->target, lwi_ai_id(ai, target));
    s->choice_count++;
    lwi_ai_choice *choice = last_choice(ai, soul);
    if (choice)
        *choice = (lwi_ai_choice){ai->desc.time, s->target, score, desire, LW_AI_RUNNING, 0};
    const lwi_ai_desire *definition = lwi_ai_desire_at(&ai->content, desire);
    if (definition->action_count > 0)
        proceed(ai, soul, definition);
}
