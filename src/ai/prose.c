/* Why a soul does what it does, as text. Its records are its only source. */
#include "ai/explain.h"

#define DAY_MINUTES 1440

static const char *const states[] = {"running", "done", "failed", "cancelled"};
static const char *const causes[] = {"",
                                     ", outscored",
                                     " by the host",
                                     ", someone else got it",
                                     ", it had too little",
                                     ", something was removed",
                                     ", something is unset",
                                     ", there was no route",
                                     ", there is too much already"};

/* Formats as an error's message is, without the C locale. */
#define SAY(text, ...)                                                                             \
    do {                                                                                           \
        lw_error piece;                                                                            \
        lwi_report(&piece, LW_OK, __VA_ARGS__);                                                    \
        lwi_bytes_add(text, piece.message, strlen(piece.message));                                 \
    } while (0)

static void end_line(lwi_bytes *text)
{
    lwi_bytes_add(text, "\n", 1);
}

/* To three decimals, unless that would hide it. */
static double brief(double x)
{
    return fabs(x) >= 0.001 && fabs(x) < 1e6 ? floor(x * 1000 + 0.5) / 1000 : x;
}

static void say_time(lwi_bytes *text, const lw_ai *ai, int64_t time)
{
    int64_t length = ai->desc.day_length, day = time / length - (time % length < 0);
    int64_t since_midnight = (time % length + length) % length;
    uint32_t minute = (uint32_t)lwi_clamp(DAY_MINUTES * (double)since_midnight / (double)length, 0,
                                          DAY_MINUTES - 1);
    SAY(text, "day %lld, %u%u:%u%u", (long long)day, minute / 600, minute / 60 % 10,
        minute % 60 / 10, minute % 10);
}

/* By its key, which the host knows it by, or else by its index. */
static void say_soul(lwi_bytes *text, const lw_ai *ai, const char *before, uint64_t id)
{
    lw_ai_soul soul;
    if (lw_ai_get_soul(ai, id, &soul, sizeof soul) == LW_OK)
        SAY(text, "%s%s %s%llu", before, soul.kind ? soul.kind : "soul", soul.key ? "" : "#",
            (unsigned long long)(soul.key ? soul.key : (uint32_t)id));
    else if (id)
        SAY(text, "%sone now gone", before);
}

static void say_heading(lwi_bytes *text, const lw_ai *ai, uint64_t id)
{
    const lwi_ai_desire *desire = lwi_ai_followed(ai, (uint32_t)id);
    const lwi_ai_action *action = lwi_ai_running(ai, (uint32_t)id);
    say_soul(text, ai, "", id);
    SAY(text, ", on ");
    say_time(text, ai, ai->desc.time);
    SAY(text, ": %s", desire ? desire->name.text : "idle");
    if (action)
        SAY(text, " (%s%s)", lwi_ai_word_at(&ai->content, action->word),
            action->flags & LW_AI_FIRM ? ", which nothing interrupts" : "");
    end_line(text);
}

static void say_score(lwi_bytes *text, const lw_ai *ai, const lw_ai_score *score)
{
    SAY(text, "%s %s", score->flags & LW_AI_SCORE_BEST ? "*" : " ", score->desire);
    say_soul(text, ai, " for ", score->target);
    SAY(text, ": %g, from %g x weight %g", brief(score->score), brief(score->combined),
        score->weight);
    if (score->answer != 1)
        SAY(text, " x callback %g", brief(score->answer));
    if (score->momentum > 0)
        SAY(text, " x momentum %g", 1 + score->momentum);
    if (score->score == 0 && score->threshold > 0)
        SAY(text, "; it needs %g", score->threshold);
    if (score->tier > 0)
        SAY(text, "; tier %u", score->tier);
    SAY(text, "%s%s", score->flags & LW_AI_SCORE_NO_TARGET ? "; no target" : "",
        score->flags & LW_AI_SCORE_NAN ? "; an input is NaN" : "");
    if (score->flags & LW_AI_SCORE_COOLING) {
        SAY(text, "; cooling until ");
        say_time(text, ai, score->ready);
    }
    end_line(text);
}

static void say_account(lwi_bytes *text, const lw_ai *ai, const lwi_ai_account *account)
{
    const lw_ai_reason *reason = account->reasons;
    for (size_t i = 0; i < account->score_count; i++) {
        say_score(text, ai, &account->scores[i]);
        for (uint32_t j = 0; j < account->scores[i].consideration_count; j++, reason++) {
            SAY(text, "      %s%s%s%s %g, %s: %g", reason->of_target ? "its " : "", reason->input,
                reason->offset ? " less " : "", reason->offset ? reason->offset : "",
                brief(reason->value), lwi_ai_curve_types[reason->curve], brief(reason->response));
            end_line(text);
        }
    }
    for (size_t i = 0; i < account->choice_count; i++) {
        const lw_ai_choice *choice = &account->choices[i];
        say_time(text, ai, choice->time);
        SAY(text, ": chose %s", choice->desire);
        say_soul(text, ai, " for ", choice->target);
        SAY(text, " at %g; %s%s", brief(choice->score), states[choice->state],
            causes[choice->cause]);
        end_line(text);
    }
}

lw_status lw_ai_explain(const lw_ai *ai, uint64_t soul, char *text, size_t capacity, size_t *count,
                        lw_error *error)
{
    LWI_REQUIRE(ai, error);
    lwi_ai_account account;
    lwi_bytes said = {.context = ai->context};
    lw_status status = lwi_ai_give_account(ai, soul, true, &account, error);
    if (status == LW_OK) {
        say_heading(&said, ai, soul);
        say_account(&said, ai, &account);
        lwi_bytes_add(&said, "", 1);
        status = said.failed
                     ? lwi_fail_memory(error)
                     : lwi_ai_hand_out(text, 1, capacity, count, said.at, 1, said.size, error);
    }
    lwi_free(said.at);
    lwi_scratch_free(&account.scratch);
    return status;
}
