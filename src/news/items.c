/* The table of items. */
#include "news/news.h"

/* Above any interest, and small enough that the sum keeps pinned items in order. */
#define PINNED_RANK 1e15

bool lwi_reserve_items(lw_news *news, uint64_t extra)
{
    if (extra > LW_NEWS_MAX_COUNT)
        return false;
    size_t room = lwi_ids_room(&news->item_ids, (size_t)extra);
    return room <= LW_NEWS_MAX_COUNT &&
           lwi_ids_reserve(news->context, &news->item_ids, (size_t)extra) &&
           lwi_grow(news->context, &news->items, &news->item_room, room, sizeof *news->items) &&
           lwi_grow(news->context, &news->footnotes, &news->footnote_room, room,
                    sizeof *news->footnotes) &&
           lwi_grow(news->context, &news->ranks, &news->rank_room, room, sizeof *news->ranks);
}

static uint64_t topic_of(const lwi_tale *truth)
{
    if (truth->replaces == LW_NEWS_REPLACES_NOTHING)
        return UINT64_C(1) << 63 | truth->origin;
    uint64_t place = truth->replaces & LW_NEWS_REPLACES_BY_PLACE ? truth->place : LWI_NOBODY;
    uint64_t actor = truth->replaces & LW_NEWS_REPLACES_BY_ACTOR ? truth->actors[0] : LWI_NOBODY;
    return (uint64_t)truth->kind << 48 | place << 24 | actor;
}

static double derive_interest(const lw_news *news, const lwi_tale *tale)
{
    const double ln_2 = 0.6931471805599453;
    return lwi_log(news->footnotes[tale->origin].significance) / ln_2 +
           (double)tale->time / (news->rules.half_life * (double)news->rules.day_length);
}

double lwi_interest(const lw_news *news, uint32_t item)
{
    const lwi_tale *tale = &news->items[item].tale;
    return tale->flags & LW_NEWS_PINNED ? derive_interest(news, tale) : news->ranks[item];
}

int64_t lwi_believed_time(const lw_news *news, const lwi_tale *tale)
{
    int64_t time = tale->time + (int64_t)tale->slip;
    return LWI_MAX(LWI_MIN(time, news->rules.time), 1 - LW_MAX_TIME);
}

static void rank_item(lw_news *news, uint32_t item)
{
    const lwi_tale *tale = &news->items[item].tale;
    news->ranks[item] =
        derive_interest(news, tale) + (tale->flags & LW_NEWS_PINNED ? PINNED_RANK : 0);
}

void lwi_index_item(lw_news *news, uint32_t item)
{
    lwi_item *made = &news->items[item];
    const lwi_tale *tale = &made->tale;
    made->topic = topic_of(&news->items[tale->origin].tale);
    made->clue = (uint32_t)(lwi_mix(made->topic) % LWI_CLUE_TAG + 1);
    lwi_mention(news, tale->place);
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++) {
        if (lwi_mention(news, tale->actors[i]) != LWI_NOBODY)
            made->clue |= lwi_actor_bits(tale->actors[i]);
    }
    rank_item(news, item);
    if (tale->origin != item || tale->flags & LW_NEWS_PINNED)
        news->items[tale->origin].holders++;
}

uint32_t lwi_make_item(lw_news *news, lwi_tale tale, double weight, uint64_t key)
{
    double significance = weight * news->kinds[tale.kind].weight;
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++) {
        if (tale.actors[i] != LWI_NOBODY)
            significance *= lwi_significance(news, &news->subjects[tale.actors[i]].traits);
    }
    significance = lwi_clamp(significance, LWI_LEAST_SIGNIFICANCE, LWI_MOST_SIGNIFICANCE);
    uint32_t item = tale.origin = lwi_ids_take(&news->item_ids, key);
    tale.replaces = (uint8_t)news->kinds[tale.kind].replaces;
    news->items[item] = (lwi_item){.holders = 1, .tale = tale};
    news->footnotes[item] = (lwi_footnote){news->reports++, significance, NULL};
    lwi_index_item(news, item);
    return item;
}

uint32_t lwi_make_variant(lw_news *news, const lwi_tale *tale)
{
    uint32_t item = lwi_ids_take(&news->item_ids, 0);
    news->items[item] = (lwi_item){.holders = 1, .tale = *tale};
    news->footnotes[item] = (lwi_footnote){0};
    lwi_index_item(news, item);
    return item;
}

void lwi_drop_item(lw_news *news, uint32_t item)
{
    const lwi_tale *tale = &news->items[item].tale;
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++)
        lwi_unmention(news, tale->actors[i]);
    lwi_unmention(news, tale->place);
    lwi_free(news->footnotes[item].text);
    lwi_ids_release(&news->item_ids, item);
    if (tale->origin != item)
        lwi_release_item(news, tale->origin);
}

lw_status lwi_find_item(const lw_news *news, uint64_t id, uint32_t *item, lw_error *error)
{
    *item = lwi_ids_find(&news->item_ids, id);
    if (*item == LWI_NO_INDEX || news->items[*item].tale.origin != *item)
        return lwi_fail(error, LW_ERROR_NOT_FOUND,
                        "item is %llu, which is no item's id, or one that all have forgotten",
                        (unsigned long long)id);
    return LW_OK;
}

static void reorder_knowers(lw_news *news, uint32_t item)
{
    for (uint32_t i = 0; i < news->subject_ids.used; i++) {
        if (!lwi_ids_lives(&news->subject_ids, i))
            continue;
        uint32_t at = lwi_find_topic(news, &news->subjects[i], &news->items[item]);
        if (at != LWI_NOBODY)
            lwi_reorder_memory(news, &news->subjects[i], at);
    }
}

lw_status lw_news_mark(lw_news *news, uint64_t item, uint32_t flags, uint32_t secret,
                       lw_error *error)
{
    LWI_REQUIRE(news, error);
    uint32_t truth;
    LWI_TRY(lwi_find_item(news, item, &truth, error));
    LWI_TRY(lwi_check_range("flags", flags, 0, LW_NEWS_PINNED, error));
    uint32_t was = news->items[truth].tale.flags & LW_NEWS_PINNED;
    for (uint32_t i = 0; i < news->item_ids.used; i++) {
        lwi_tale *tale = &news->items[i].tale;
        if (!lwi_ids_lives(&news->item_ids, i) || tale->origin != truth)
            continue;
        tale->flags = (uint8_t)((tale->flags & ~LW_NEWS_PINNED) | flags);
        tale->secret = secret;
        rank_item(news, i);
    }
    if (flags == was)
        return LW_OK;
    reorder_knowers(news, truth);
    if (flags)
        news->items[truth].holders++;
    else
        lwi_release_item(news, truth);
    return LW_OK;
}
