/* Why a soul does what it does, as records. Nothing is kept for this but its recent choices: the
 * scores are worked out again. */
#include "ai/explain.h"
#include "ai/scoring.h"

static bool has(const lw_ai *ai, uint32_t desire, uint32_t soul)
{
    return lwi_ai_is_in(ai->holders.at[desire].has.at, soul);
}

static int64_t ready_time(const lw_ai *ai, uint32_t desire, uint32_t soul)
{
    uint64_t ticks = ai->holders.at[desire].ready.at[soul] - ai->ticks;
    uint64_t left = (uint64_t)LW_MAX_TIME - (uint64_t)ai->desc.time, tick = (uint64_t)ai->desc.tick;
    return ticks > left / tick ? LW_MAX_TIME : (int64_t)((uint64_t)ai->desc.time + ticks * tick);
}

static lw_ai_reason reason_for(const lw_ai *ai, const lwi_ai_desire *desire, uint32_t index,
                               uint32_t soul, uint64_t target)
{
    const lwi_ai_consideration *c = &desire->considerations[index];
    lw_ai_reason reason = {.curve = c->curve.type,
                           .of_target = c->of_target,
                           .desire = desire->name.text,
                           .input = lwi_ai_input_at(&ai->content, c->input)->name.text};
    if (c->offset != LWI_NO_INDEX)
        reason.offset = lwi_ai_input_at(&ai->content, c->offset)->name.text;
    lwi_ai_reason(ai, c, soul, lwi_ids_find(&ai->ids, target), &reason.value, &reason.response);
    return reason;
}

static bool reads_nan(const lw_ai *ai, const lwi_ai_desire *desire, uint32_t soul, uint64_t target)
{
    for (uint32_t i = 0; i < desire->consideration_count; i++) {
        bool readable = target || !lwi_ai_needs_target(&ai->content, &desire->considerations[i]);
        if (readable && isnan(reason_for(ai, desire, i, soul, target).value))
            return true;
    }
    return false;
}

lw_status lwi_ai_score_one(const lw_ai *ai, uint32_t desire, uint32_t soul, lw_ai_score *score,
                           lw_error *error)
{
    const lwi_ai_desire *d = lwi_ai_desire_at(&ai->content, desire);
    lwi_ai_answer answer;
    bool nan_answer;
    LWI_TRY(lwi_ai_ask_one(ai, desire, soul, &answer, &nan_answer, error));
    lwi_ai_rating rating = lwi_ai_rate(ai, desire, soul, answer);
    uint64_t target = lwi_ai_id(ai, rating.target);
    bool running = ai->following.at[soul] == (int32_t)desire + 1;
    bool cooling = lwi_ai_is_cooling(ai, desire, soul);
    *score = (lw_ai_score){
        .target = target,
        .ready = cooling ? ready_time(ai, desire, soul) : 0,
        .combined = rating.combined,
        .answer = answer.score,
        .weight = d->weight,
        .threshold = d->threshold,
        .momentum = running && ai->souls.at[soul].target == target ? d->momentum : 0,
        .score = cooling ? 0 : rating.score,
        .tier = d->tier,
        .flags = (running ? LW_AI_SCORE_RUNNING : 0) | (cooling ? LW_AI_SCORE_COOLING : 0) |
                 (rating.scored ? 0 : LW_AI_SCORE_NO_TARGET) |
                 (nan_answer || reads_nan(ai, d, soul, target) ? LW_AI_SCORE_NAN : 0),
        .consideration_count = d->consideration_count,
        .desire = d->name.text};
    return LW_OK;
}

static lw_status fill_account(const lw_ai *ai, uint32_t soul, lwi_ai_account *account,
                              lw_error *error)
{
    lw_ai_score none = {.score = 0}, *best = &none, *score = account->scores;
    lw_ai_reason *reason = account->reasons;
    for (uint32_t i = 0; i < ai->content.desires.count; i++) {
        if (!has(ai, i, soul))
            continue;
        LWI_TRY(lwi_ai_score_one(ai, i, soul, score, error));
        for (uint32_t j = 0; j < score->consideration_count; j++)
            *reason++ = reason_for(ai, lwi_ai_desire_at(&ai->content, i), j, soul, score->target);
        if (lwi_ai_outranks(score, best))
            best = score;
        score++;
    }
    best->flags |= LW_AI_SCORE_BEST;
    return LW_OK;
}

static void recall_choices(const lw_ai *ai, uint32_t soul, lwi_ai_account *account)
{
    uint32_t history = ai->desc.history;
    uint64_t oldest = ai->souls.at[soul].choice_count - account->choice_count;
    for (size_t i = 0; history > 0 && i < account->choice_count; i++) {
        const lwi_ai_choice *c = &ai->choices.at[(size_t)soul * history + (oldest + i) % history];
        account->choices[i] =
            (lw_ai_choice){.time = c->time,
                           .target = c->target,
                           .score = c->score,
                           .state = c->state,
                           .cause = c->cause,
                           .desire = lwi_ai_desire_at(&ai->content, c->desire)->name.text};
    }
}

lw_status lwi_ai_give_account(const lw_ai *ai, uint64_t id, bool scored, lwi_ai_account *account,
                              lw_error *error)
{
    *account = (lwi_ai_account){.scores = NULL};
    LWI_TRY(lwi_ai_check_souls(ai, &id, 1, error));
    uint32_t soul = (uint32_t)id;
    for (uint32_t i = 0; i < ai->content.desires.count; i++) {
        if (has(ai, i, soul)) {
            account->score_count++;
            account->reason_count += lwi_ai_desire_at(&ai->content, i)->consideration_count;
        }
    }
    account->choice_count = (size_t)LWI_MIN(ai->souls.at[soul].choice_count, ai->desc.history);
    lwi_scratch *scratch = &account->scratch;
    scratch->context = ai->context;
    account->scores = lwi_scratch_alloc(scratch, account->score_count, sizeof(lw_ai_score));
    account->reasons = lwi_scratch_alloc(scratch, account->reason_count, sizeof(lw_ai_reason));
    account->choices = lwi_scratch_alloc(scratch, account->choice_count, sizeof(lw_ai_choice));
    if (scratch->failed)
        return lwi_fail_memory(error);
    recall_choices(ai, soul, account);
    return scored ? fill_account(ai, soul, account, error) : LW_OK;
}

lw_status lwi_ai_hand_out(void *out, size_t size, size_t capacity, size_t *count, const void *items,
                          size_t item_size, size_t needed, lw_error *error)
{
    lw_status status = lwi_list_write(out, size, capacity, count, items, item_size, needed);
    if (status == LW_ERROR_CAPACITY)
        lwi_report(error, status, "capacity is %zu, and %zu are needed", capacity, needed);
    else if (status != LW_OK)
        lwi_report(error, status, "size is 0");
    return status;
}

enum {
    SCORES,
    REASONS,
    CHOICES
};

static lw_status list_part(const lw_ai *ai, uint64_t soul, int part, void *out, size_t size,
                           size_t capacity, size_t *count, lw_error *error)
{
    lwi_ai_account account;
    lw_status status = lwi_ai_give_account(ai, soul, out && part != CHOICES, &account, error);
    const struct {
        const void *items;
        size_t size, count;
    } parts[] = {
        [SCORES] = {account.scores, sizeof *account.scores, account.score_count},
        [REASONS] = {account.reasons, sizeof *account.reasons, account.reason_count},
        [CHOICES] = {account.choices, sizeof *account.choices, account.choice_count},
    };
    if (status == LW_OK)
        status = lwi_ai_hand_out(out, size, capacity, count, parts[part].items, parts[part].size,
                                 parts[part].count, error);
    lwi_scratch_free(&account.scratch);
    return status;
}

lw_status lw_ai_list_scores(const lw_ai *ai, uint64_t soul, lw_ai_score *scores, size_t size,
                            size_t capacity, size_t *count, lw_error *error)
{
    return list_part(ai, soul, SCORES, scores, size, capacity, count, error);
}

lw_status lw_ai_list_reasons(const lw_ai *ai, uint64_t soul, lw_ai_reason *reasons, size_t size,
                             size_t capacity, size_t *count, lw_error *error)
{
    return list_part(ai, soul, REASONS, reasons, size, capacity, count, error);
}

lw_status lw_ai_list_choices(const lw_ai *ai, uint64_t soul, lw_ai_choice *choices, size_t size,
                             size_t capacity, size_t *count, lw_error *error)
{
    return list_part(ai, soul, CHOICES, choices, size, capacity, count, error);
}
