/* Notoriety: it saturates as people learn of someone, and fades by the day. The fading is worked
 * out when it is read, so those whom nobody speaks of cost nothing. */
#include "news/news.h"

double lwi_notoriety(const lw_news *news, const lwi_traits *traits)
{
    uint32_t days = news->today - traits->noted_day;
    if (days == 0 || traits->notoriety == 0)
        return traits->notoriety;
    return lwi_tidy(traits->notoriety * lwi_pow(0.5, days / news->rules.notoriety_half_life));
}

double lwi_significance(const lw_news *news, const lwi_traits *traits)
{
    return traits->significance * (1 + lwi_notoriety(news, traits));
}

void lwi_spread_fame(lw_news *news, const lwi_tale *tale)
{
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++) {
        if (tale->actors[i] == LWI_NOBODY || !lwi_is_person(&news->subjects[tale->actors[i]]))
            continue;
        lwi_traits *traits = &news->subjects[tale->actors[i]].traits;
        traits->notoriety = lwi_tidy(lwi_lerp(
            lwi_notoriety(news, traits), news->rules.max_notoriety, news->rules.notoriety_gain));
        traits->noted_day = news->today;
    }
}
