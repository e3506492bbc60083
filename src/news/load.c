/* Reading a save back. All is read first, then every reference is checked, then counted. */
#include "news/news.h"

#define ALL_SUBJECT_FLAGS (2 * LW_NEWS_REMOVED - 1)
#define ALL_TALE_FLAGS (LW_NEWS_PINNED | LW_NEWS_BLURRED | LW_NEWS_FALSE | LWI_ONCE_LOST)

static bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static lw_status read_rules(lw_news *news, lwi_reader *reader, lw_error *error)
{
    lwi_read(reader, &news->rules, LWI_NEWS_RULE_BYTES);
    news->meetings = lwi_read_u64(reader);
    news->tellings = lwi_read_u64(reader);
    news->reports = lwi_read_u64(reader);
    uint32_t unfinished = lwi_read_u32(reader);
    news->cursor = lwi_read_u32(reader);
    if (lwi_news_check_rules(&news->rules, NULL) != LW_OK || unfinished > 1 ||
        (!unfinished && news->cursor))
        return lwi_fail_damaged(reader, "a rule is out of range", error);
    lwi_news_apply_rules(news);
    if (unfinished && !lwi_news_is_at_step(news))
        return lwi_fail_damaged(reader, "its clock is inconsistent", error);
    news->step -= unfinished;
    return LW_OK;
}

static lw_status read_kinds(lw_news *news, lwi_reader *reader, lw_error *error)
{
    uint32_t count = lwi_read_u32(reader);
    if (!within(count, 1, LW_NEWS_MAX_KINDS))
        return lwi_fail_damaged(reader, "its count of kinds is wrong", error);
    if (!lwi_grow(news->context, &news->kinds, &news->kind_room, count, sizeof *news->kinds))
        return lwi_fail_memory(error);

    news->kind_count = count;
    for (uint32_t i = 0; i < count; i++) {
        lwi_read(reader, &news->kinds[i], offsetof(lwi_news_kind, fade));
        if (news->kinds[i].name[LW_MAX_NAME] || lwi_news_check_kind(&news->kinds[i], NULL) != LW_OK)
            return lwi_fail_damaged(reader, "a kind is out of range", error);
        lwi_derive_fade(news, &news->kinds[i]);
    }
    return LW_OK;
}

static lw_status read_tables(lw_news *news, lwi_reader *reader, lw_error *error)
{
    LWI_TRY(lwi_ids_read(news->context, reader, &news->subject_ids, LW_NEWS_MAX_COUNT, error));
    LWI_TRY(lwi_ids_read(news->context, reader, &news->item_ids, LW_NEWS_MAX_COUNT, error));
    if (news->subject_ids.used > LW_NEWS_MAX_COUNT || news->item_ids.used > LW_NEWS_MAX_COUNT)
        return lwi_fail_damaged(reader, "it has too many ids", error);
    news->subject_room = news->mention_room = news->subject_ids.used;
    news->item_room = news->footnote_room = news->rank_room = news->item_ids.used;
    news->subjects = lwi_alloc_zero(news->context, news->subject_room, sizeof *news->subjects);
    news->items = lwi_alloc_zero(news->context, news->item_room, sizeof *news->items);
    news->ranks = lwi_alloc_zero(news->context, news->rank_room, sizeof *news->ranks);
    news->mentions = lwi_alloc_zero(news->context, news->mention_room, sizeof *news->mentions);
    news->footnotes = lwi_alloc_zero(news->context, news->item_room, sizeof *news->footnotes);
    bool made = news->subjects && news->mentions && news->items && news->footnotes && news->ranks;
    return made ? LW_OK : lwi_fail_memory(error);
}

static lw_status read_item(lw_news *news, lwi_reader *reader, uint32_t item, lw_error *error)
{
    char text[LW_NEWS_MAX_TEXT + 1];
    lwi_footnote *note = &news->footnotes[item];
    lwi_read(reader, &news->items[item].tale, sizeof(lwi_tale));
    note->serial = lwi_read_u64(reader);
    note->significance = lwi_read_f64(reader);
    lwi_read_text(reader, text, sizeof text);
    if (reader->failed || lwi_news_check_text("", text, NULL) != LW_OK)
        return lwi_fail_damaged(reader, "an item is cut short or garbled", error);
    size_t size = strlen(text) + 1;
    if (size > 1 && !(note->text = lwi_alloc(news->context, size, 1)))
        return lwi_fail_memory(error);
    if (note->text)
        memcpy(note->text, text, size);
    return LW_OK;
}

static bool traits_are_sound(const lwi_traits *t)
{
    bool thinks = t->role < LW_NEWS_PLACE && !(t->flags & LW_NEWS_REMOVED);
    double least = thinks, most = thinks ? LW_NEWS_MAX_MEMORY : 0;
    bool sound = t->role <= LW_NEWS_THING && t->gender <= LW_NEWS_NEUTER &&
                 t->flags <= ALL_SUBJECT_FLAGS && within(t->item_room, least, most) &&
                 within(t->attitude_room, least, most) && t->item_count <= t->item_room &&
                 t->attitude_count <= t->attitude_room && within(t->lying, 0, 1) &&
                 within(t->significance, (float)LWI_LEAST_WEIGHT, LWI_MOST_WEIGHT) &&
                 within(t->notoriety, 0, 1000) && !isnan(t->forgotten) &&
                 (thinks || t->home == LWI_NOBODY) &&
                 !(t->flags & LW_NEWS_REMOVED && t->flags & LW_NEWS_LOCATED);
    for (int axis = 0; axis < 3; axis++)
        sound &= within(t->position[axis], -LW_NEWS_MAX_AMOUNT, LW_NEWS_MAX_AMOUNT);
    return sound;
}

static lw_status read_market(lw_news *news, lwi_reader *reader, lwi_subject *place, lw_error *error)
{
    lwi_market *market = place->extra = lwi_alloc_zero(news->context, 1, sizeof *market);
    if (!market)
        return lwi_fail_memory(error);
    market->innkeeper = LWI_NOBODY;
    market->node = lwi_read_u64(reader);
    uint32_t count = lwi_read_u32(reader);
    if (count > LW_NEWS_MAX_MEMORY || !lwi_reader_has(reader, count, sizeof(lwi_offer)))
        return lwi_fail_damaged(reader, "a market is cut short", error);
    if (!lwi_grow(news->context, &market->offers, &market->offer_room, count, sizeof(lwi_offer)))
        return lwi_fail_memory(error);
    lwi_read(reader, market->offers, count * sizeof(lwi_offer));
    market->offer_count = count;
    news->priced_count += count > 0;
    return LW_OK;
}

static lw_status read_merchant(lw_news *news, lwi_reader *reader, lwi_subject *subject,
                               lw_error *error)
{
    lwi_merchant head;
    lwi_read(reader, &head, sizeof head);
    if (head.stop_count > LW_NEWS_MAX_STOPS)
        return lwi_fail_damaged(reader, "a route is too long", error);
    size_t stops = head.stop_count * sizeof(uint32_t);
    lwi_merchant *merchant = subject->extra = lwi_alloc(news->context, 1, sizeof head + stops);
    if (!merchant)
        return lwi_fail_memory(error);
    *merchant = head;
    lwi_read(reader, merchant->stops, stops);
    return LW_OK;
}

static lw_status read_subject(lw_news *news, lwi_reader *reader, lwi_subject *subject,
                              lw_error *error)
{
    char name[LW_NEWS_MAX_TEXT + 1];
    const lwi_traits *traits = &subject->traits;
    lwi_read(reader, &subject->traits, sizeof *traits);
    lwi_read_text(reader, name, sizeof name);
    if (reader->failed || !traits_are_sound(traits) || lwi_news_check_text("", name, NULL) != LW_OK)
        return lwi_fail_damaged(reader, "a subject is cut short or out of range", error);
    if (!lwi_news_pool_reserve(&news->minds, lwi_news_pool_cost(lwi_mind_size(traits))) ||
        !lwi_news_pool_reserve(&news->names, lwi_news_pool_cost(strlen(name) + 1)))
        return lwi_fail_memory(error);
    lwi_house_subject(news, subject, name);
    lwi_read(reader, lwi_memories(subject), traits->item_count * sizeof(lwi_memory));
    lwi_read(reader, lwi_acquaintances(subject), traits->attitude_count * sizeof(uint32_t));
    lwi_read(reader, lwi_attitudes(subject), traits->attitude_count * sizeof(float));
    if (lwi_is_removed(subject))
        return LW_OK;
    if (traits->role == LW_NEWS_PLACE)
        return read_market(news, reader, subject, error);
    return lwi_role_travels(traits->role) ? read_merchant(news, reader, subject, error) : LW_OK;
}

static lw_status read_log(lw_news *news, lwi_reader *reader, lwi_news_log *log, size_t size,
                          lw_error *error)
{
    uint64_t count = lwi_read_u64(reader);
    if (!lwi_reader_has(reader, count, size))
        return lwi_fail_damaged(reader, "a log is cut short", error);
    if (!lwi_news_log_reserve(news->context, log, count, size))
        return lwi_fail_memory(error);
    log->end = (size_t)count;
    lwi_read(reader, log->records, log->end * size);
    return LW_OK;
}

static bool is_subject_or_none(const lw_news *news, uint32_t index)
{
    return index == LWI_NOBODY || lwi_ids_lives(&news->subject_ids, index);
}

static bool is_place(const lw_news *news, uint32_t index)
{
    return lwi_ids_lives(&news->subject_ids, index) &&
           news->subjects[index].traits.role == LW_NEWS_PLACE;
}

static bool is_place_or_none(const lw_news *news, uint32_t index)
{
    return index == LWI_NOBODY || is_place(news, index);
}

static bool is_past(const lw_news *news, int64_t time)
{
    return time > -LW_MAX_TIME && time <= news->rules.time;
}

static bool tale_is_sound(const lw_news *news, const lwi_tale *tale)
{
    bool sound = lwi_ids_lives(&news->item_ids, tale->origin) &&
                 news->items[tale->origin].tale.origin == tale->origin &&
                 is_past(news, tale->time) && within(tale->slip, -LWI_MOST_SLIP, LWI_MOST_SLIP) &&
                 is_place_or_none(news, tale->place) && tale->kind < news->kind_count &&
                 !(tale->flags & ~ALL_TALE_FLAGS) && tale->replaces <= LW_NEWS_REPLACES_BY_BOTH &&
                 within(news->footnotes[tale->origin].significance, LWI_LEAST_SIGNIFICANCE,
                        LWI_MOST_SIGNIFICANCE) &&
                 within(tale->amount, -LW_NEWS_MAX_AMOUNT, LW_NEWS_MAX_AMOUNT);
    for (int i = 0; i < LW_NEWS_MAX_ACTORS; i++)
        sound &= is_subject_or_none(news, tale->actors[i]);
    return sound;
}

static bool link_mind(lw_news *news, lwi_subject *person)
{
    for (uint32_t i = 0; i < person->traits.item_count; i++) {
        lwi_memory memory = lwi_memories(person)[i];
        uint32_t item = lwi_item_of(memory), teller = lwi_teller_of(memory);
        if (!lwi_ids_lives(&news->item_ids, item) || !is_subject_or_none(news, teller) ||
            (teller == LWI_NOBODY) != (lwi_hands_of(memory) == 0) || memory >= 2 * LWI_COUNTED)
            return false;
        lwi_put_memory(news, person, i, memory);
        news->items[item].holders++;
        lwi_mention(news, teller);
    }
    for (uint32_t i = 0; i < person->traits.attitude_count; i++) {
        uint32_t subject = lwi_acquaintances(person)[i];
        if (!lwi_ids_lives(&news->subject_ids, subject) || !within(lwi_attitudes(person)[i], -1, 1))
            return false;
        lwi_mention(news, subject);
    }
    return true;
}

static bool link_market(lw_news *news, const lwi_market *market)
{
    for (uint32_t i = 0; i < market->offer_count; i++) {
        const lwi_offer *offer = &market->offers[i];
        if (!lwi_ids_lives(&news->item_ids, offer->item) || offer->good == LWI_NOBODY ||
            news->items[offer->item].tale.actors[0] != offer->good ||
            (offer->usual != 0 && !within(offer->usual, LWI_LEAST_PRICE, LW_NEWS_MAX_AMOUNT)))
            return false;
        news->items[offer->item].holders++;
    }
    return lwi_place_at_node(news, market->node) == LWI_NOBODY;
}

static bool merchant_is_sound(const lw_news *news, const lwi_merchant *m)
{
    bool sound = within(m->day_share, 0.001, 1) && within(m->carriage, 0, LW_NEWS_MAX_AMOUNT) &&
                 m->progress >= 0 && m->progress <= LW_ROADS_MAX_LINE_TIME + 1000 &&
                 is_place(news, m->at) && is_place_or_none(news, m->destination) &&
                 is_subject_or_none(news, m->good) &&
                 (m->destination != LWI_NOBODY || m->good == LWI_NOBODY) &&
                 m->reason <= LW_NEWS_TURNING_BACK && m->next_stop <= m->stop_count &&
                 isfinite(m->price) && isfinite(m->heard_price) && isfinite(m->profit);
    for (uint32_t i = 0; i < m->stop_count; i++)
        sound &= is_place(news, m->stops[i]);
    return sound;
}

static bool link_subject(lw_news *news, uint32_t index)
{
    lwi_subject *subject = &news->subjects[index];
    uint32_t role = subject->traits.role, home = subject->traits.home;
    if (lwi_is_removed(subject)) {
        news->removed_count++;
        return true;
    }
    if (!is_place_or_none(news, home) || !link_mind(news, subject) ||
        (role == LW_NEWS_PLACE && !link_market(news, subject->extra)) ||
        (role == LW_NEWS_INNKEEPER && lwi_innkeeper_at(news, home) != LWI_NOBODY) ||
        (lwi_role_travels(role) && !merchant_is_sound(news, subject->extra)))
        return false;
    lwi_enrol_subject(news, index);
    return true;
}

static bool link_all(lw_news *news)
{
    const lwi_ids *items = &news->item_ids, *subjects = &news->subject_ids;
    bool sound = true;
    for (uint32_t i = 0; sound && i < items->used; i++) {
        if (lwi_ids_lives(items, i) && (sound = tale_is_sound(news, &news->items[i].tale)))
            lwi_index_item(news, i);
    }
    for (uint32_t i = 0; sound && i < subjects->used; i++)
        sound = !lwi_ids_lives(subjects, i) || link_subject(news, i);
    for (uint32_t i = 0; sound && i < items->used; i++)
        sound = !lwi_ids_lives(items, i) || news->items[i].holders > 0;
    for (uint32_t i = 0; sound && i < subjects->used; i++)
        sound = !lwi_ids_lives(subjects, i) || news->mentions[i] > 0;
    return sound;
}

static lw_status read_news(lw_news *news, lwi_reader *reader, lw_error *error)
{
    LWI_TRY(read_rules(news, reader, error));
    LWI_TRY(read_kinds(news, reader, error));
    LWI_TRY(read_tables(news, reader, error));
    for (uint32_t i = 0; i < news->item_ids.used; i++) {
        if (lwi_ids_lives(&news->item_ids, i))
            LWI_TRY(read_item(news, reader, i, error));
    }
    size_t places = 0;
    for (uint32_t i = 0; i < news->subject_ids.used; i++) {
        /* A free slot is looked at too, so its empty arrays need an address. */
        news->subjects[i].block = (void *)news->subjects;
        news->subjects[i].traits = (lwi_traits){.home = LWI_NOBODY, .flags = LW_NEWS_REMOVED};
        if (lwi_ids_lives(&news->subject_ids, i))
            LWI_TRY(read_subject(news, reader, &news->subjects[i], error));
        places += news->subjects[i].traits.role == LW_NEWS_PLACE;
    }
    LWI_TRY(read_log(news, reader, &news->meeting_log, sizeof(lw_news_meeting), error));
    LWI_TRY(read_log(news, reader, &news->journey_log, sizeof(lw_news_journey), error));
    LWI_TRY(lwi_reader_finish(reader, error));
    if (!lwi_grow(news->context, &news->stands, &news->stand_room, places, sizeof *news->stands))
        return lwi_fail_memory(error);
    return link_all(news) ? LW_OK : lwi_fail_damaged(reader, "its references are wrong", error);
}

lw_status lw_news_load(lw_context *context, const lw_roads *roads, const lw_archive *archive,
                       const char *name, lw_news **news, lw_error *error)
{
    LWI_REQUIRE_OUT(news, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, LWI_NEWS_TAG, LWI_NEWS_VERSION, &reader, error));
    lw_news *made = lwi_news_make_empty(context, roads);
    if (!made)
        return lwi_fail_memory(error);
    lw_status status = read_news(made, &reader, error);
    if (status == LW_OK && !lwi_reserve_trip_times(made))
        status = lwi_fail_memory(error);
    if (status == LW_OK)
        *news = made;
    else
        lw_news_destroy(made);
    return status;
}
