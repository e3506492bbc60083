/* What the host is told of actions, and what it answers. */
#include "ai/acting.h"

bool lwi_ai_reserve_events(lw_ai *ai, size_t souls, size_t each)
{
    return souls <= (SIZE_MAX - ai->event_count) / each &&
           lwi_grow(ai->context, &ai->events.at, &ai->events.capacity,
                    ai->event_count + souls * each, sizeof *ai->events.at);
}

void lwi_ai_tell(lw_ai *ai, uint32_t soul, uint32_t state, uint32_t cause, uint32_t amount)
{
    const lwi_ai_soul *s = &ai->souls.at[soul];
    bool hosted = s->phase == LWI_AI_HOSTED;
    if (ai->desc.quiet && !hosted && state != LW_AI_FAILED)
        return;
    uint32_t desire = (uint32_t)ai->following.at[soul] - 1;
    const lwi_ai_action *action = &lwi_ai_desire_at(&ai->content, desire)->actions[s->action];
    ai->events.at[ai->event_count++] = (lwi_ai_event){.soul = lwi_ai_id(ai, soul),
                                                      .key = ai->ids.slots[soul].key,
                                                      .target = s->party,
                                                      .building = s->destination,
                                                      .time = ai->desc.time,
                                                      .amount = amount,
                                                      .ticket = hosted ? s->ticket : 0,
                                                      .desire = desire,
                                                      .word = action->word,
                                                      .type = (uint16_t)action->type,
                                                      .state = (uint16_t)state,
                                                      .cause = (uint16_t)cause};
}

lw_status lw_ai_list_events(const lw_ai *ai, lw_ai_event *events, size_t size, size_t capacity,
                            size_t *count)
{
    LWI_REQUIRE(ai, NULL);
    LWI_TRY(lwi_list_open(events, size, capacity, count, ai->event_count));
    for (size_t i = 0; events && i < ai->event_count; i++) {
        const lwi_ai_event *e = &ai->events.at[i];
        lw_ai_event record = {.soul = e->soul,
                              .key = e->key,
                              .target = e->target,
                              .building = e->building,
                              .time = e->time,
                              .amount = e->amount,
                              .type = e->type,
                              .state = e->state,
                              .cause = e->cause,
                              .ticket = e->ticket,
                              .desire = lwi_ai_desire_at(&ai->content, e->desire)->name.text,
                              .action = lwi_ai_word_at(&ai->content, e->word)};
        lwi_record_write((char *)events + i * size, size, &record, sizeof record);
    }
    return LW_OK;
}

lw_status lw_ai_report(lw_ai *ai, const lw_ai_outcome *outcomes, size_t count, lw_error *error)
{
    LWI_REQUIRE(ai, error);
    if (count > 0)
        LWI_REQUIRE(outcomes, error);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_check_range("state", outcomes[i].state, LW_AI_DONE, LW_AI_CANCELLED, error));
    for (size_t i = 0; i < count; i++) {
        uint32_t soul = lwi_ids_find(&ai->ids, outcomes[i].soul), state = outcomes[i].state;
        const lwi_ai_soul *s = soul != LWI_NO_INDEX ? &ai->souls.at[soul] : NULL;
        if (s && s->phase == LWI_AI_HOSTED && s->ticket == outcomes[i].ticket && !s->outcome)
            lwi_ai_conclude(ai, soul, state, state == LW_AI_DONE ? 0 : LW_AI_CAUSE_HOST);
    }
    return LW_OK;
}
