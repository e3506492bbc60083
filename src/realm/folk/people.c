/* People as the host sees them, and as it adds and removes them. */
#include "core/desc.h"
#include "realm/folk/folk.h"

#define PURPOSE_LODGERS 0x6c6f6467
#define BATCH 64
#define MOST_RADIUS 1e6 /* Metres. */

static const lw_realm_person_desc defaults = {.size = sizeof defaults,
                                              .home = LW_REALM_ANY_PLOT,
                                              .work = LW_REALM_ANY_PLOT,
                                              .significance = 1};

static bool is_known(const lwi_person *person)
{
    return person->state & (LWI_PERSON_MET | LWI_PERSON_PLACED) &&
           !(person->state & LWI_PERSON_DEAD);
}

static lw_status find_person(const lw_realm *realm, uint64_t id, uint32_t *index, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    *index = lwi_ids_find(&realm->folk->person_ids, id);
    if (*index == LWI_NO_INDEX || !is_known(&realm->folk->people[*index]))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no person with the id %llu",
                        (unsigned long long)id);
    return LW_OK;
}

/* Those who have not yet set out face along some level line. */
static lwi_vec3 first_heading(const lw_realm *realm, lwi_vec3 at)
{
    lwi_vec3 level = {at.z, 0, -at.x};
    return realm->facts.radius > 0 && lwi_length(level) > 1e-9 ? lwi_unit(level)
                                                               : (lwi_vec3){1, 0, 0};
}

static void find_body(const lw_realm *realm, uint64_t id, lw_realm_person *record)
{
    lw_ai_soul soul;
    lw_traffic_pose pose;
    if (lw_ai_get_soul(realm->ai, id, &soul, sizeof soul) != LW_OK)
        return;
    record->soul = id;
    memcpy(record->position, soul.position, sizeof soul.position);
    if (soul.building || lw_traffic_poses(realm->traffic, &soul.traveller, 1, &pose, sizeof pose))
        return;
    memcpy(record->heading, pose.heading, sizeof pose.heading);
    record->speed = pose.speed;
    record->flags |= pose.stage == LW_TRAFFIC_INSIDE ? 0 : LW_REALM_OUTDOORS;
}

static lw_realm_person describe(const lw_realm *realm, uint32_t index)
{
    const lwi_ids *ids = &realm->folk->person_ids;
    const lwi_person *person = &realm->folk->people[index];
    lwi_vec3 door = person->door, heading = first_heading(realm, door);
    lw_realm_person record = {.id = lwi_id_at(ids, index),
                              .key = ids->slots[index].key,
                              .town = lwi_id_at(&realm->town_ids, person->town),
                              .subject = person->subject,
                              .position = {door.x, door.y, door.z},
                              .heading = {heading.x, heading.y, heading.z},
                              .flags = person->state & LWI_PERSON_MET ? LW_REALM_MET : 0,
                              .gender = person->gender,
                              .home = person->home,
                              .work = person->work};
    memcpy(record.name, person->name, sizeof record.name);
    if (lwi_is_soul(person))
        find_body(realm, person->soul, &record);
    return record;
}

/* A street runs straight from corner to corner, and the ground does not. The terrain is quicker
 * asked about many points at once. */
static void set_feet_down(const lw_realm *realm, lw_realm_person *records, size_t count)
{
    double positions[3 * BATCH], altitudes[BATCH];
    for (size_t i = 0; i < count; i++)
        memcpy(positions + 3 * i, records[i].position, sizeof records->position);
    if (!count || lw_terrain_heights(realm->terrain, positions, count, 0, altitudes) != LW_OK)
        return;
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 feet =
            lwi_realm_at_altitude(realm, lwi_folk_point(positions + 3 * i), altitudes[i]);
        memcpy(records[i].position, &feet, sizeof feet);
    }
}

lw_status lw_realm_get_person(const lw_realm *realm, uint64_t id, lw_realm_person *person,
                              size_t size)
{
    uint32_t index;
    LWI_TRY(find_person(realm, id, &index, NULL));
    lw_realm_person record = describe(realm, index);
    set_feet_down(realm, &record, record.flags & LW_REALM_OUTDOORS ? 1 : 0);
    return lwi_record_write(person, size, &record, sizeof record);
}

static void write_people(const lw_realm *realm, char *out, size_t size)
{
    const lwi_folk *folk = realm->folk;
    for (uint32_t index = 0; index < folk->person_ids.used;) {
        lw_realm_person walkers[BATCH];
        char *places[BATCH];
        size_t count = 0;
        for (; index < folk->person_ids.used && count < BATCH; index++) {
            if (!is_known(&folk->people[index]))
                continue;
            walkers[count] = describe(realm, index);
            if (walkers[count].flags & LW_REALM_OUTDOORS)
                places[count++] = out;
            else
                lwi_record_write(out, size, &walkers[count], sizeof *walkers);
            out += size;
        }
        set_feet_down(realm, walkers, count);
        for (size_t i = 0; i < count; i++)
            lwi_record_write(places[i], size, &walkers[i], sizeof *walkers);
    }
}

lw_status lw_realm_list_people(const lw_realm *realm, lw_realm_person *people, size_t size,
                               size_t capacity, size_t *count)
{
    LWI_REQUIRE(realm, NULL);
    size_t known = 0;
    for (uint32_t i = 0; i < realm->folk->person_ids.used; i++)
        known += is_known(&realm->folk->people[i]);
    LWI_TRY(lwi_list_open(people, size, capacity, count, known));
    if (people)
        write_people(realm, (char *)people, size);
    return LW_OK;
}

lw_status lw_realm_meet(lw_realm *realm, uint64_t viewer, uint64_t person, lw_error *error)
{
    uint32_t index;
    LWI_TRY(find_person(realm, person, &index, error));
    if (lwi_ids_find(&realm->folk->viewer_ids, viewer) == LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no viewer with the id %llu",
                        (unsigned long long)viewer);
    realm->folk->people[index].state |= LWI_PERSON_MET;
    return LW_OK;
}

void lw_realm_person_desc_init(lw_realm_person_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status find_lodgings(const lwi_quarter *plan, const lw_realm_person_desc *desc,
                               lwi_person *person, lw_error *error)
{
    if (plan->plot_count == 0)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "town has no buildings");
    person->home =
        desc->home == LW_REALM_ANY_PLOT ? lwi_folk_draw_home(plan, person->nature) : desc->home;
    LWI_TRY(lwi_check_range("home", person->home, 0, plan->plot_count - 1, error));
    person->work = desc->work == LW_REALM_ANY_PLOT
                       ? lwi_folk_draw_work(plan, person->nature, person->home)
                       : desc->work;
    person->door = lwi_folk_point(plan->plots[person->home].door);
    return lwi_check_range("work", person->work, 0, plan->plot_count - 1, error);
}

static lw_status draft_person(const lw_realm *realm, const lw_realm_person_desc *desc, uint64_t id,
                              lwi_person *person, lw_error *error)
{
    LWI_TRY(lwi_check_name("name", desc->name, error));
    uint32_t town = lwi_ids_find(&realm->town_ids, desc->town);
    if (town == LWI_NO_INDEX || !realm->towns[town].plan || realm->towns[town].facts.abandoned > 0)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "town is no living town that has a plan");
    *person = (lwi_person){.state = LWI_PERSON_MET,
                           .town = town,
                           .seat = LWI_LODGER,
                           .gender = desc->gender,
                           .nature = lwi_draw(lwi_key(realm->facts.seed, PURPOSE_LODGERS), id)};
    memcpy(person->name, desc->name, strlen(desc->name));
    lwi_quarter plan = {.facts = {.town = town}};
    lw_status status = lwi_quarter_survey(realm, &plan, error);
    if (status == LW_OK)
        status = find_lodgings(&plan, desc, person, error);
    lwi_scratch_free(&plan.memory);
    return status;
}

lw_status lw_realm_add_person(lw_realm *realm, const lw_realm_person_desc *desc, uint64_t *id,
                              lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_REQUIRE(desc, error);
    lwi_folk *folk = realm->folk;
    lw_realm_person_desc own = defaults;
    LWI_TRY(lwi_desc_read(&own, sizeof own, desc, "lw_realm_person_desc", error));
    if (!lwi_folk_reserve_people(realm, 1))
        return lwi_fail_memory(error);
    uint64_t next = lwi_ids_next(&folk->person_ids);
    lwi_person person;
    LWI_TRY(draft_person(realm, &own, next, &person, error));
    LWI_TRY(lwi_folk_introduce(realm, &person, next, own.significance, error));
    lwi_life_change_people(realm, person.town, true);
    const lwi_quarter *quarter = lwi_folk_quarter(realm, person.town);
    if (quarter && quarter->awake[person.home]) {
        person.state |= LWI_PERSON_CALLED;
        folk->facts.unsettled = 1;
    }
    folk->facts.unsurveyed = 1;
    folk->people[lwi_ids_take(&folk->person_ids, own.key)] = person;
    if (id)
        *id = next;
    return LW_OK;
}

static bool reserve_grave(lw_realm *realm)
{
    lwi_folk *folk = realm->folk;
    return lwi_grow(realm->context, &folk->graves, &folk->grave_capacity,
                    (size_t)folk->grave_count + 1, sizeof *folk->graves);
}

/* If memory is short, the next tick finishes it. */
static void bury(lw_realm *realm, uint32_t index)
{
    lwi_folk *folk = realm->folk;
    lwi_person *person = &folk->people[index];
    if (person->seat != LWI_LODGER)
        folk->graves[folk->grave_count++] = (lwi_grave){person->town, person->home, person->seat};
    person->state = (person->state & ~(uint32_t)LWI_PERSON_CALLED) | LWI_PERSON_DEAD;
    if (lwi_folk_dismiss(realm, index, NULL) != LW_OK)
        folk->facts.unsettled = 1;
}

lw_status lw_realm_remove_person(lw_realm *realm, uint64_t person, lw_error *error)
{
    uint32_t index;
    LWI_TRY(find_person(realm, person, &index, error));
    if (!reserve_grave(realm))
        return lwi_fail_memory(error);
    bury(realm, index);
    return LW_OK;
}

static uint32_t find_witnesses(const lw_realm *realm, uint32_t victim, double radius,
                               uint64_t *witnesses)
{
    const lwi_folk *folk = realm->folk;
    lw_realm_person body = describe(realm, victim);
    lwi_vec3 scene = lwi_folk_point(body.position);
    uint32_t count = 0;
    for (uint32_t i = 0; i < folk->person_ids.used; i++) {
        if (i == victim || !lwi_is_soul(&folk->people[i]))
            continue;
        body = describe(realm, i);
        if (lwi_realm_distance(realm, scene, lwi_folk_point(body.position)) <= radius)
            witnesses[count++] = body.subject;
    }
    for (uint32_t i = 0; i < folk->viewer_ids.used; i++) {
        if (lwi_ids_lives(&folk->viewer_ids, i) &&
            lwi_realm_distance(realm, scene, folk->viewers[i].position) <= radius)
            witnesses[count++] = folk->viewers[i].subject;
    }
    return count;
}

lw_status lw_realm_kill(lw_realm *realm, uint64_t person, uint64_t killer, double radius,
                        uint64_t *item, lw_error *error)
{
    uint32_t index;
    LWI_TRY(find_person(realm, person, &index, error));
    LWI_TRY(lwi_check_range("radius", radius, 0, MOST_RADIUS, error));
    const lwi_folk *folk = realm->folk;
    size_t room = (size_t)folk->person_ids.living + folk->viewer_ids.living;
    uint64_t *witnesses =
        reserve_grave(realm) ? lwi_alloc(realm->context, room, sizeof *witnesses) : NULL;
    if (!witnesses)
        return lwi_fail_memory(error);
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.flags = LW_NEWS_UNSEEN;
    event.kind = killer ? "killing" : "death";
    event.actors[0] = killer;
    event.actors[killer != 0] = folk->people[index].subject;
    event.place = realm->towns[folk->people[index].town].facts.place;
    event.witnesses = witnesses;
    event.witness_count = radius > 0 ? find_witnesses(realm, index, radius, witnesses) : 0;
    lw_status status = lw_news_report(realm->news, &event, item, error);
    lwi_free(witnesses);
    if (status == LW_OK)
        bury(realm, index);
    return status;
}
