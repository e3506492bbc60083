/* Desires that the host scores. It is asked once a tick about all the souls whose turn it is. */
#include "ai/scoring.h"

static lw_status call(const lw_ai *ai, const lwi_ai_desire *desire, const uint64_t *souls,
                      size_t count, float *scores, uint64_t *targets, lw_error *error)
{
    const lwi_ai_binding *binding = &ai->bindings.at[desire->callback];
    const char *name = lwi_ai_word_at(&ai->content, desire->callback);
    if (!binding->score)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "callback \"%s\" of desire \"%s\" is not bound",
                        name, desire->name.text);
    memset(scores, 0, count * sizeof *scores);
    memset(targets, 0, count * sizeof *targets);
    if (binding->score(binding->user, ai, souls, count, scores, targets) != 0)
        return lwi_fail(error, LW_ERROR_CALLBACK, "callback \"%s\" failed", name);
    return LW_OK;
}

/* A target that is gone scores 0. */
static lwi_ai_answer answer_of(const lw_ai *ai, float score, uint64_t target)
{
    uint32_t index = lwi_ids_find(&ai->ids, target);
    bool stale = target && index == LWI_NO_INDEX;
    return (lwi_ai_answer){stale ? 0 : lwi_tidy(lwi_clamp(score, 0, LWI_AI_MAX_SCORE)), index};
}

static lw_status ask_desire(lw_ai *ai, uint32_t desire, lwi_ai_turn turn, lwi_ai_answer *answers,
                            lw_error *error)
{
    uint64_t *souls = ai->asked.at, *targets = souls + (size_t)turn.count * LWI_AI_BLOCK;
    size_t count = 0;
    for (uint32_t slot = 0; slot < turn.count; slot++) {
        uint32_t block = turn.first + slot * ai->desc.period;
        LWI_AI_EACH(lane, lwi_ai_eligible(ai, desire, block))
            souls[count++] = lwi_ai_id(ai, block * LWI_AI_BLOCK + (uint32_t)lane);
    }
    if (count > 0)
        LWI_TRY(call(ai, lwi_ai_desire_at(&ai->content, desire), souls, count, ai->told.at, targets,
                     error));
    for (size_t i = 0; i < count; i++) {
        uint32_t soul = (uint32_t)souls[i], slot = soul / LWI_AI_BLOCK / ai->desc.period;
        answers[slot * LWI_AI_BLOCK + soul % LWI_AI_BLOCK] =
            answer_of(ai, ai->told.at[i], targets[i]);
    }
    return LW_OK;
}

lw_status lwi_ai_ask_turn(lw_ai *ai, lwi_ai_turn turn, lw_error *error)
{
    size_t lanes = (size_t)turn.count * LWI_AI_BLOCK, used = 0;
    for (uint32_t i = 0; lanes > 0 && i < ai->content.desires.count; i++) {
        if (lwi_ai_desire_at(&ai->content, i)->callback == LWI_NO_INDEX)
            continue;
        if (!LWI_AI_FIT(ai, ai->answers, used + lanes) || !LWI_AI_FIT(ai, ai->asked, 2 * lanes) ||
            !LWI_AI_FIT(ai, ai->told, lanes))
            return lwi_fail_memory(error);
        LWI_TRY(ask_desire(ai, i, turn, ai->answers.at + used, error));
        used += lanes;
    }
    return LW_OK;
}

lw_status lwi_ai_ask_one(const lw_ai *ai, uint32_t desire, uint32_t soul, lwi_ai_answer *answer,
                         bool *was_nan, lw_error *error)
{
    const lwi_ai_desire *definition = lwi_ai_desire_at(&ai->content, desire);
    uint64_t id = lwi_ai_id(ai, soul), target = 0;
    float score = 1;
    if (definition->callback != LWI_NO_INDEX)
        LWI_TRY(call(ai, definition, &id, 1, &score, &target, error));
    *answer = answer_of(ai, score, target);
    *was_nan = isnan(score);
    return LW_OK;
}

lw_status lw_ai_bind(lw_ai *ai, const char *name, lw_ai_score_fn score, void *user, lw_error *error)
{
    LWI_REQUIRE(ai, error);
    LWI_REQUIRE(name, error);
    for (uint32_t i = 0; i < ai->content.desires.count; i++) {
        uint32_t word = lwi_ai_desire_at(&ai->content, i)->callback;
        if (word != LWI_NO_INDEX && strcmp(lwi_ai_word_at(&ai->content, word), name) == 0) {
            ai->bindings.at[word] = (lwi_ai_binding){score, user};
            return LW_OK;
        }
    }
    return lwi_fail(error, LW_ERROR_NOT_FOUND, "no desire has a callback \"%s\"", name);
}
