/* Changing the content under living souls, wholly or not at all. */
#include "ai/acting.h"

void lwi_ai_survey_content(lw_ai *ai)
{
    const lwi_ai_content *content = &ai->content;
    ai->most_actions = 0;
    ai->gambles = false;
    for (uint32_t i = 0; i < content->inputs.count; i++)
        ai->stores.at[i].considered = false;
    for (uint32_t i = 0; i < content->desires.count; i++) {
        const lwi_ai_desire *desire = lwi_ai_desire_at(content, i);
        ai->most_actions = LWI_MAX(ai->most_actions, desire->action_count);
        for (uint32_t j = 0; j < desire->consideration_count; j++) {
            uint32_t input = desire->considerations[j].input;
            ai->stores.at[input].considered =
                lwi_ai_input_at(content, input)->type == LW_AI_INPUT_SOUL;
        }
    }
    for (uint32_t i = 0; i < content->kinds.count; i++)
        ai->gambles |= lwi_ai_kind_at(content, i)->choices > 1;
}

static bool follows_fresh(const lw_ai *ai, const lwi_ai_content *draft, uint32_t soul)
{
    int32_t following = ai->following.at[soul];
    return following && lwi_ai_desire_at(draft, (uint32_t)following - 1)->fresh;
}

/* Only where a kind gains or loses the desire, so that what the host set for one soul stays. */
static void hand_out(lw_ai *ai, uint32_t index, const lwi_ai_desire *desire)
{
    bool is_new = index >= ai->content.desires.count;
    for (uint32_t kind = 0; kind < ai->content.kinds.count; kind++) {
        bool had = !is_new && lwi_ai_kind_has(lwi_ai_desire_at(&ai->content, index), kind);
        const lwi_ai_members *members = &ai->members.at[kind];
        for (uint32_t i = 0; had != lwi_ai_kind_has(desire, kind) && i < members->count; i++)
            lwi_ai_put_in(ai->holders.at[index].has.at, members->souls.at[i], !had);
    }
}

static void start_input(lw_ai *ai, uint32_t input)
{
    const lwi_ai_input *definition = lwi_ai_input_at(&ai->content, input);
    ai->stores.at[input].world = definition->initial;
    for (uint32_t soul = 0; definition->type == LW_AI_INPUT_SOUL && soul < ai->ids.used; soul++)
        ai->stores.at[input].numbers.at[soul] = lwi_ai_initial(ai, input, soul);
}

/* Swaps the two, so that the old content is freed as the draft. */
static lw_status adopt(lw_ai *ai, lwi_ai_content *draft, lw_error *error)
{
    size_t cancelled = 0;
    for (uint32_t soul = 0; soul < ai->ids.used; soul++)
        cancelled += follows_fresh(ai, draft, soul);
    if (!lwi_ai_fit_content(ai, draft, ai->block_room) || !lwi_ai_reserve_events(ai, cancelled, 1))
        return lwi_fail_memory(error);
    for (uint32_t soul = 0; cancelled && soul < ai->ids.used; soul++) {
        if (follows_fresh(ai, draft, soul))
            lwi_ai_end(ai, soul, LW_AI_CANCELLED, LW_AI_CAUSE_HOST);
    }
    lwi_ai_desire *desires = draft->desires.at;
    for (uint32_t i = 0; i < draft->desires.count; i++) {
        if (desires[i].fresh)
            hand_out(ai, i, &desires[i]);
        desires[i].fresh = 0;
    }
    lwi_ai_content old = ai->content;
    ai->content = *draft;
    *draft = old;
    for (uint32_t input = old.inputs.count; input < ai->content.inputs.count; input++)
        start_input(ai, input);
    lwi_ai_survey_content(ai);
    return LW_OK;
}

lw_status lwi_ai_revise(lw_ai *ai, lwi_ai_edit_fn *edit, const void *source, lw_error *error)
{
    LWI_REQUIRE(ai, error);
    lwi_ai_content draft;
    lw_status status = lwi_ai_copy_content(&ai->content, &draft, error);
    if (status == LW_OK)
        status = edit(&draft, source, error);
    if (status == LW_OK)
        status = adopt(ai, &draft, error);
    lwi_ai_free_content(&draft);
    return status;
}

lw_status lw_ai_define_input(lw_ai *ai, const lw_ai_input_desc *desc, lw_error *error)
{
    return lwi_ai_revise(ai, lwi_ai_draft_input, desc, error);
}

lw_status lw_ai_define_kind(lw_ai *ai, const lw_ai_kind_desc *desc, lw_error *error)
{
    return lwi_ai_revise(ai, lwi_ai_draft_kind, desc, error);
}

lw_status lw_ai_define_desire(lw_ai *ai, const lw_ai_desire_desc *desc, lw_error *error)
{
    return lwi_ai_revise(ai, lwi_ai_draft_desire, desc, error);
}
