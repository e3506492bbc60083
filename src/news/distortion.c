/* How an account changes in the telling, by blur or by a lie. */
#include "news/news.h"

#define AMOUNT_BLUR 0.2  /* The share by which a number may drift in one telling. */
#define TIME_BLUR 0.5    /* Likewise its age. */
#define EXAGGERATION 1.5 /* A liar's factor on a number. */

enum {
    DRAW_LIE = 1,
    DRAW_BLUR,
    DRAW_DETAIL,
    DRAW_SIZE,
    DRAW_DIRECTION
};

static void scale_amount(lwi_tale *tale, double factor)
{
    tale->amount =
        lwi_news_tidy(lwi_clamp(tale->amount * factor, -LW_NEWS_MAX_AMOUNT, LW_NEWS_MAX_AMOUNT));
}

/* A liar lays a bad deed on their worst enemy, gives a good one to their best friend, or else
 * stretches a number. False if they have nothing to gain. */
static bool lie(const lw_news *news, const lwi_subject *liar, lwi_tale *tale, uint64_t luck)
{
    const lwi_news_kind *kind = &news->kinds[tale->kind];
    if (kind->effect_count > 0) {
        const lw_news_effect *effect = &kind->effects[0];
        uint32_t target = lwi_most_felt_about(liar, effect->if_stranger < 0 ? -1 : 1);
        if (target != LWI_NOBODY && lwi_is_person(&news->subjects[target]) &&
            !lwi_tale_is_about(tale, target)) {
            tale->actors[effect->toward] = target;
            return true;
        }
    }
    scale_amount(tale, lwi_draw(luck, DRAW_DIRECTION) & 1 ? EXAGGERATION : 1 / EXAGGERATION);
    return tale->amount != 0;
}

static void blur_time(const lw_news *news, lwi_tale *tale, double drift)
{
    double age = (double)news->rules.time - (double)lwi_believed_time(news, tale);
    tale->slip =
        lwi_tidy(lwi_clamp(tale->slip - age * TIME_BLUR * drift, -LWI_MOST_SLIP, LWI_MOST_SLIP));
}

/* Loses the place or an actor, or shifts the amount or the time. What names a topic is kept: a
 * price of nothing at nowhere is not news. */
static void blur(const lw_news *news, lwi_tale *tale, uint64_t luck)
{
    uint32_t detail = lwi_below(luck, DRAW_DETAIL, LW_NEWS_MAX_ACTORS + 3);
    double drift = 2 * lwi_uniform(luck, DRAW_SIZE) - 1;
    uint32_t *name = detail < LW_NEWS_MAX_ACTORS ? &tale->actors[detail] : &tale->place;
    if (detail <= LW_NEWS_MAX_ACTORS && !tale->replaces && *name != LWI_NOBODY)
        *name = LWI_NOBODY;
    else if (tale->amount != 0 && detail % 2 == 0)
        scale_amount(tale, 1 + AMOUNT_BLUR * drift);
    else
        blur_time(news, tale, drift);
}

uint32_t lwi_distort(lw_news *news, uint32_t teller, uint32_t item, uint64_t luck)
{
    const lwi_subject *speaker = &news->subjects[teller];
    lwi_tale tale = news->items[item].tale;
    bool lied =
        lwi_uniform(luck, DRAW_LIE) < speaker->traits.lying && lie(news, speaker, &tale, luck);
    bool blurred = lwi_uniform(luck, DRAW_BLUR) < news->rules.blur;
    if (!lied && !blurred) {
        news->items[item].holders++;
        return item;
    }
    if (blurred)
        blur(news, &tale, luck);
    tale.flags |= (lied ? LW_NEWS_FALSE : 0) | (blurred ? LW_NEWS_BLURRED : 0);
    return lwi_make_variant(news, &tale);
}
