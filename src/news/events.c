/* What the host reports, and who sees it. */
#include "news/news.h"

#include "core/desc.h"

static lw_status check_event(const lw_news *news, const lw_news_event_desc *event, lw_error *error)
{
    LWI_TRY(lwi_check_range("flags", event->flags, 0, LW_NEWS_PINNED | LW_NEWS_UNSEEN, error));
    if (event->age < 0 || event->age - LW_MAX_TIME >= news->rules.time)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "age is %lld; it must be 0 or more, and not reach the start of time",
                        (long long)event->age);
    LWI_TRY(
        lwi_check_range("amount", event->amount, -LW_NEWS_MAX_AMOUNT, LW_NEWS_MAX_AMOUNT, error));
    LWI_TRY(lwi_check_range("weight", event->weight, LWI_LEAST_WEIGHT, LWI_MOST_WEIGHT, error));
    LWI_TRY(lwi_check_range("radius", event->radius, 0, LW_NEWS_MAX_AMOUNT, error));
    LWI_TRY(lwi_news_check_text("text", event->text, error));
    LWI_REQUIRE(event->kind, error);
    return lwi_check_subjects(news, event->witnesses, event->witness_count, LWI_WANT_PERSON,
                              "a witness", error);
}

static lw_status find_cast(const lw_news *news, const lw_news_event_desc *event, uint32_t *actors,
                           uint32_t *place, lw_error *error)
{
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++)
        LWI_TRY(lwi_find_subject_or_none(news, event->actors[i], LWI_WANT_MENTIONED, "an actor",
                                         &actors[i], error));
    LWI_TRY(
        lwi_find_subject_or_none(news, event->place, LWI_WANT_MENTIONED, "place", place, error));
    if (*place != LWI_NOBODY && news->subjects[*place].traits.role != LW_NEWS_PLACE)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "place, \"%s\", is not a place",
                        news->subjects[*place].name);
    return LW_OK;
}

static const lwi_subject *scene_of(const lw_news *news, const lwi_tale *tale)
{
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++) {
        uint32_t actor = tale->actors[i];
        if (actor != LWI_NOBODY && news->subjects[actor].traits.flags & LW_NEWS_LOCATED)
            return &news->subjects[actor];
    }
    return tale->place == LWI_NOBODY ? NULL : &news->subjects[tale->place];
}

static void show_to_bystanders(lw_news *news, uint32_t item, double radius)
{
    const lwi_tale *tale = &news->items[item].tale;
    const lwi_subject *scene = radius > 0 ? scene_of(news, tale) : NULL;
    for (uint32_t i = 0; scene && i < news->subject_ids.used; i++) {
        const lwi_subject *subject = &news->subjects[i];
        if (lwi_ids_lives(&news->subject_ids, i) && lwi_is_person(subject) &&
            lwi_news_distance_squared(news, scene, subject) <= radius * radius &&
            !lwi_tale_is_about(tale, i))
            lwi_see(news, i, item);
    }
}

void lw_news_event_desc_init(lw_news_event_desc *desc, size_t size)
{
    const lw_news_event_desc defaults = {.weight = 1, .kind = "plot"};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_news_report(lw_news *news, const lw_news_event_desc *event, uint64_t *item,
                         lw_error *error)
{
    LWI_REQUIRE(news, error);
    lw_news_event_desc used;
    lw_news_event_desc_init(&used, sizeof used);
    LWI_TRY(lwi_desc_read(&used, sizeof used, event, "lw_news_event_desc", error));
    LWI_TRY(check_event(news, &used, error));
    uint32_t kind, actors[LW_NEWS_MAX_ACTORS], place;
    LWI_TRY(lwi_news_find_kind(news, used.kind, &kind, error));
    LWI_TRY(find_cast(news, &used, actors, &place, error));
    size_t text_size = used.text && *used.text ? strlen(used.text) + 1 : 0;
    char *text = NULL;
    if (!lwi_reserve_items(news, 1) ||
        (text_size && !(text = lwi_alloc(news->context, text_size, 1))))
        return lwi_fail_memory(error);

    lwi_tale tale = {.time = news->rules.time - used.age,
                     .amount = lwi_news_tidy(used.amount),
                     .actors = {actors[0], actors[1], actors[2]},
                     .place = place,
                     .secret = used.secret,
                     .kind = (uint16_t)kind,
                     .flags = used.flags & LW_NEWS_PINNED};
    uint32_t made = lwi_make_item(news, tale, used.weight, used.key);
    news->footnotes[made].text = text ? memcpy(text, used.text, text_size) : NULL;

    uint32_t innkeeper = lwi_innkeeper_at(news, place);
    if (innkeeper != LWI_NOBODY && !(used.flags & LW_NEWS_UNSEEN))
        lwi_see(news, innkeeper, made);
    for (uint32_t i = 0; i < used.witness_count; i++)
        lwi_see(news, (uint32_t)used.witnesses[i], made);
    show_to_bystanders(news, made, used.radius);
    if (item)
        *item = news->items[made].holders > 1 ? lwi_id_at(&news->item_ids, made) : 0;
    lwi_release_item(news, made);
    return LW_OK;
}

lw_status lw_news_witness(lw_news *news, uint64_t item, const uint64_t *people, size_t count,
                          lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, people, count, LWI_WANT_PERSON, "a witness", error));
    uint32_t seen;
    LWI_TRY(lwi_find_item(news, item, &seen, error));
    for (size_t i = 0; i < count; i++)
        lwi_see(news, (uint32_t)people[i], seen);
    return LW_OK;
}
