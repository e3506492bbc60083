/* Folk in the realm's section. What a quarter works out from its plan is worked out again. */
#include "realm/folk/folk.h"

#define FARTHEST 1e13                /* Metres. */
#define MOST_HELD ((int64_t)1 << 60) /* By one purse. */

static void write_quarter(lwi_writer *writer, const lwi_quarter *quarter)
{
    lwi_write(writer, &quarter->facts, sizeof quarter->facts);
    lwi_write(writer, quarter->nodes, quarter->corner_count * sizeof *quarter->nodes);
    lwi_write(writer, quarter->lines, quarter->street_count * sizeof *quarter->lines);
    lwi_write(writer, quarter->buildings, quarter->plot_count * sizeof *quarter->buildings);
    lwi_write(writer, quarter->awake, quarter->plot_count);
    lwi_write(writer, quarter->shops, quarter->shop_count * sizeof *quarter->shops);
}

void lwi_folk_write(lwi_writer *writer, const lw_realm *realm)
{
    const lwi_folk *folk = realm->folk;
    lwi_write(writer, &folk->facts, sizeof folk->facts);
    lwi_ids_write(writer, &folk->viewer_ids);
    for (uint32_t i = 0; i < folk->viewer_ids.used; i++) {
        if (lwi_ids_lives(&folk->viewer_ids, i))
            lwi_write(writer, &folk->viewers[i], sizeof *folk->viewers);
    }
    lwi_write_u32(writer, folk->quarter_count);
    for (uint32_t i = 0; i < folk->quarter_count; i++)
        write_quarter(writer, &folk->quarters[i]);
    lwi_ids_write(writer, &folk->person_ids);
    for (uint32_t i = 0; i < folk->person_ids.used; i++) {
        if (lwi_ids_lives(&folk->person_ids, i))
            lwi_write(writer, &folk->people[i], sizeof *folk->people);
    }
    lwi_write_u32(writer, folk->grave_count);
    if (folk->grave_count)
        lwi_write(writer, folk->graves, folk->grave_count * sizeof *folk->graves);
}

static bool is_amount(int64_t amount)
{
    return amount >= 0 && amount <= MOST_HELD;
}

static bool is_stake(lwi_stake stake)
{
    return is_amount(stake.money) && is_amount(stake.bread);
}

/* 0 will do. */
static bool is_soul(const lw_realm *realm, uint64_t id)
{
    lw_ai_soul soul;
    return !id || lw_ai_get_soul(realm->ai, id, &soul, sizeof soul) == LW_OK;
}

static bool is_subject(const lw_realm *realm, uint64_t id, uint32_t role)
{
    lw_news_subject subject;
    return !id || (lw_news_get_subject(realm->news, id, &subject, sizeof subject) == LW_OK &&
                   subject.role == role && !(subject.flags & LW_NEWS_REMOVED));
}

static bool can_wake(const lw_realm *realm, uint32_t town)
{
    return town < realm->town_ids.used && realm->towns[town].plan &&
           realm->towns[town].facts.abandoned == 0;
}

/* Gives a table's things zeroed room, and reads those that live. */
static lw_status read_table(lwi_reader *reader, lw_context *context, lwi_ids *ids, uint32_t most,
                            void *array, size_t *capacity, size_t size, lw_error *error)
{
    LWI_TRY(lwi_ids_read(context, reader, ids, most, error));
    if (!lwi_reader_has(reader, ids->living, size))
        return lwi_fail_damaged(reader, "its people are cut short", error);
    if (!lwi_grow(context, array, capacity, ids->used, size))
        return lwi_fail_memory(error);
    char *items;
    memcpy(&items, array, sizeof items);
    for (uint32_t i = 0; i < ids->used; i++) {
        memset(items + i * size, 0, size);
        if (lwi_ids_lives(ids, i))
            lwi_read(reader, items + i * size, size);
    }
    return LW_OK;
}

static lw_status read_viewers(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    LWI_TRY(read_table(reader, realm->context, &folk->viewer_ids, LW_REALM_MAX_VIEWERS,
                       &folk->viewers, &folk->viewer_capacity, sizeof *folk->viewers, error));
    for (uint32_t i = 0; i < folk->viewer_ids.used; i++) {
        const lwi_viewer *viewer = &folk->viewers[i];
        if (!(lwi_length(viewer->position) <= FARTHEST && viewer->reach >= 0 &&
              viewer->reach <= LW_REALM_MAX_REACH && viewer->is_hosts <= 1 &&
              is_soul(realm, viewer->soul) &&
              (viewer->is_hosts || is_subject(realm, viewer->subject, LW_NEWS_PLAYER))))
            return lwi_fail_damaged(reader, "a viewer is out of range", error);
    }
    return LW_OK;
}

static bool quarter_is_sound(const lw_realm *realm, const lwi_quarter *quarter)
{
    const lwi_quarter_facts *facts = &quarter->facts;
    bool sound = facts->corners <= quarter->corner_count && facts->lines <= quarter->street_count &&
                 facts->closing <= 1 && is_stake(facts->purse);
    for (uint32_t i = 0; i < quarter->plot_count; i++)
        sound = sound && quarter->awake[i] <= lwi_quarter_is_ready(quarter);
    for (uint32_t i = 0; i < quarter->shop_count; i++) {
        const lwi_shop *shop = &quarter->shops[i];
        sound = sound && is_soul(realm, shop->soul) &&
                is_subject(realm, shop->place, LW_NEWS_PLACE) && (shop->place || !shop->soul) &&
                shop->price >= 0 && shop->price <= LW_AI_MAX_AMOUNT;
    }
    return sound;
}

static lw_status read_quarter(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    lwi_quarter_facts facts;
    lwi_read(reader, &facts, sizeof facts);
    if (reader->failed || !can_wake(realm, facts.town) || lwi_folk_quarter(realm, facts.town))
        return lwi_fail_damaged(reader, "a town that is awake cannot be", error);
    if (!lwi_grow(realm->context, &folk->quarters, &folk->quarter_capacity,
                  (size_t)folk->quarter_count + 1, sizeof *folk->quarters))
        return lwi_fail_memory(error);
    lwi_quarter *quarter = &folk->quarters[folk->quarter_count++];
    *quarter = (lwi_quarter){.facts = facts};
    LWI_TRY(lwi_quarter_survey(realm, quarter, error));
    lwi_read(reader, quarter->nodes, quarter->corner_count * sizeof *quarter->nodes);
    lwi_read(reader, quarter->lines, quarter->street_count * sizeof *quarter->lines);
    lwi_read(reader, quarter->buildings, quarter->plot_count * sizeof *quarter->buildings);
    lwi_read(reader, quarter->awake, quarter->plot_count);
    lwi_read(reader, quarter->shops, quarter->shop_count * sizeof *quarter->shops);
    return quarter_is_sound(realm, quarter)
               ? LW_OK
               : lwi_fail_damaged(reader, "a town that is awake is out of range", error);
}

/* Each stage of waking needs those before it. */
static bool is_in_step(const lwi_person *person, const lwi_quarter *quarter)
{
    uint32_t state = person->state;
    bool out = state & LWI_PERSON_OUT, called = state & LWI_PERSON_CALLED;
    if ((out || called) && !(quarter && lwi_quarter_is_ready(quarter)))
        return false;
    return (!called || (quarter->awake[person->home] && !(state & LWI_PERSON_DEAD))) &&
           (out || !(person->soul || person->held.money || person->held.bread)) &&
           (person->subject || !(person->soul || state & LWI_PERSON_MET)) &&
           (person->soul || !(state & LWI_PERSON_PLACED));
}

static bool person_is_sound(const lw_realm *realm, const lwi_person *person)
{
    if (!can_wake(realm, person->town))
        return false;
    const lwi_quarter *quarter = lwi_folk_quarter(realm, person->town);
    return person->state <= LWI_PERSON_STATES && person->seat <= LWI_LODGER &&
           (!quarter || LWI_MAX(person->home, person->work) < quarter->plot_count) &&
           person->gender <= LW_NEWS_NEUTER && is_in_step(person, quarter) &&
           is_soul(realm, person->soul) && is_subject(realm, person->subject, LW_NEWS_PERSON) &&
           is_amount(person->means) && is_stake(person->held) &&
           lwi_length(person->door) <= FARTHEST && !person->name[LW_MAX_NAME];
}

static lw_status read_people(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    LWI_TRY(read_table(reader, realm->context, &folk->person_ids, LW_NEWS_MAX_COUNT, &folk->people,
                       &folk->person_capacity, sizeof *folk->people, error));
    for (uint32_t i = 0; i < folk->person_ids.used; i++) {
        const lwi_person *person = &folk->people[i];
        if (!lwi_ids_lives(&folk->person_ids, i))
            continue;
        if (!person_is_sound(realm, person))
            return lwi_fail_damaged(reader, "a person is out of range", error);
        if (person->state & LWI_PERSON_OUT)
            lwi_folk_quarter(realm, person->town)->out++;
    }
    return LW_OK;
}

static lw_status read_graves(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    uint32_t count = lwi_read_u32(reader);
    if (!lwi_reader_has(reader, count, sizeof *folk->graves))
        return lwi_fail_damaged(reader, "its dead are cut short", error);
    if (!lwi_grow(realm->context, &folk->graves, &folk->grave_capacity, count,
                  sizeof *folk->graves))
        return lwi_fail_memory(error);
    for (; folk->grave_count < count; folk->grave_count++)
        lwi_read(reader, &folk->graves[folk->grave_count], sizeof *folk->graves);
    return LW_OK;
}

lw_status lwi_folk_read(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    if (!lwi_folk_new(realm))
        return lwi_fail_memory(error);
    lwi_folk_facts *facts = &realm->folk->facts;
    lwi_read(reader, facts, sizeof *facts);
    if (facts->most_souls > LW_REALM_MAX_SOULS ||
        (facts->unsurveyed | facts->unsettled | facts->wired) > 1)
        return lwi_fail_damaged(reader, "its souls' settings are out of range", error);
    LWI_TRY(read_viewers(reader, realm, error));
    for (uint32_t left = lwi_read_u32(reader); left > 0; left--)
        LWI_TRY(read_quarter(reader, realm, error));
    LWI_TRY(read_people(reader, realm, error));
    return read_graves(reader, realm, error);
}
