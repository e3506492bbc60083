/* Which homes are awake: the nearest to a viewer, as far as the bound on souls allows.
 *
 * A home wakes within reach and sleeps only well beyond it. At the bound it gives way only to one
 * that is much nearer. So a viewer who paces to and fro changes nothing. */
#include "realm/folk/folk.h"

#define CALLS_A_TICK 32 /* People; the last home may go beyond it. */
#define HOME_COST 2     /* Looking for a home counts as so many people. */
#define TOWN_COST CALLS_A_TICK

/* A home; or with no quarter, a town that sleeps. */
typedef struct site {
    lwi_quarter *quarter;
    uint32_t index;
    double remoteness;
} site;

typedef struct outlook {
    site nearest;  /* That sleeps, and is within reach. */
    site farthest; /* That is awake. */
    uint32_t called;
} outlook;

static double town_remoteness(const lw_realm *realm, uint32_t town)
{
    lw_structure_plan_info plan;
    if (realm->towns[town].facts.abandoned > 0 ||
        lw_structure_plan_get_info(realm->towns[town].plan, &plan, sizeof plan) != LW_OK)
        return INFINITY;
    return lwi_folk_remoteness(realm, lwi_folk_point(plan.centre), plan.radius);
}

static void consider_sleeper(outlook *view, site sleeper)
{
    if (sleeper.remoteness <= 1 && sleeper.remoteness < view->nearest.remoteness)
        view->nearest = sleeper;
}

static void look_at_homes(const lw_realm *realm, lwi_quarter *quarter, outlook *view)
{
    for (uint32_t i = 0; i < quarter->plot_count; i++) {
        if (!quarter->awake[i] && !quarter->seats[i])
            continue;
        lwi_vec3 door = lwi_folk_point(quarter->plots[i].door);
        site home = {quarter, i, lwi_folk_remoteness(realm, door, 0)};
        if (!quarter->awake[i])
            consider_sleeper(view, home);
        else if (home.remoteness > view->farthest.remoteness)
            view->farthest = home;
    }
}

/* One who has been met keeps their home, though the town has shrunk and left it no seats. */
static void look_at_people(const lw_realm *realm, outlook *view)
{
    const lwi_folk *folk = realm->folk;
    for (uint32_t i = 0; i < folk->person_ids.used; i++) {
        const lwi_person *person = &folk->people[i];
        view->called += (person->state & LWI_PERSON_CALLED) != 0;
        if ((person->state & (LWI_PERSON_MET | LWI_PERSON_CALLED)) != LWI_PERSON_MET)
            continue;
        lwi_quarter *quarter = lwi_folk_quarter(realm, person->town);
        if (quarter && lwi_quarter_is_ready(quarter) && person->home < quarter->plot_count &&
            !quarter->awake[person->home])
            consider_sleeper(
                view, (site){quarter, person->home, lwi_folk_remoteness(realm, person->door, 0)});
    }
}

static site nearest_sleeping_town(const lw_realm *realm)
{
    outlook view = {.nearest = {.remoteness = INFINITY}};
    for (uint32_t i = 0; i < realm->town_ids.used; i++) {
        site town = {NULL, i, town_remoteness(realm, i)};
        if (town.remoteness <= 1 && !lwi_folk_quarter(realm, i))
            consider_sleeper(&view, town);
    }
    return view.nearest;
}

static outlook look_round(const lw_realm *realm, site town)
{
    outlook view = {.nearest = town, .farthest = {.remoteness = -1}};
    for (uint32_t i = 0; i < realm->folk->quarter_count; i++) {
        if (lwi_quarter_is_ready(&realm->folk->quarters[i]))
            look_at_homes(realm, &realm->folk->quarters[i], &view);
    }
    look_at_people(realm, &view);
    return view;
}

static bool lives_at(const lwi_person *person, site home)
{
    return person->state && !(person->state & LWI_PERSON_DEAD) && person->home == home.index &&
           person->town == home.quarter->facts.town;
}

static void put_to_sleep(lwi_folk *folk, site home)
{
    home.quarter->awake[home.index] = 0;
    folk->facts.spent += HOME_COST;
    folk->facts.unsettled = 1;
    for (uint32_t i = 0; i < folk->person_ids.used; i++) {
        lwi_person *person = &folk->people[i];
        if (!lives_at(person, home))
            continue;
        person->state &= ~(uint32_t)LWI_PERSON_CALLED;
        folk->facts.spent++;
    }
}

/* Counts all who live in a home. `taken` gets a bit for the seat of each who is known already. */
static uint32_t count_household(const lwi_folk *folk, site home, uint64_t *taken)
{
    uint32_t seats = home.quarter->seats[home.index], count = seats;
    *taken = 0;
    for (uint32_t i = 0; i < folk->person_ids.used; i++) {
        const lwi_person *person = &folk->people[i];
        if (!lives_at(person, home))
            continue;
        count += person->seat >= seats;
        *taken |= person->seat < seats ? (uint64_t)1 << person->seat : 0;
    }
    return count;
}

/* Calls up to `room` of its people, and first those who are known. */
static lw_status wake(lw_realm *realm, site home, uint64_t taken, uint32_t room, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    uint32_t seats = home.quarter->seats[home.index], called = 0;
    if (!lwi_folk_reserve_people(realm, seats))
        return lwi_fail_memory(error);
    for (uint32_t i = 0; i < folk->person_ids.used && called < room; i++) {
        if (lives_at(&folk->people[i], home)) {
            folk->people[i].state |= LWI_PERSON_CALLED;
            called++;
        }
    }
    for (uint32_t seat = 0; seat < seats && called < room; seat++) {
        if (taken >> seat & 1)
            continue;
        lwi_person native = lwi_folk_native(realm, home.quarter, home.index, seat);
        folk->people[lwi_ids_take(&folk->person_ids, native.nature)] = native;
        called++;
    }
    home.quarter->awake[home.index] = 1;
    folk->facts.spent += HOME_COST + called;
    folk->facts.unsettled = 1;
    return LW_OK;
}

static void close_empty_quarters(const lw_realm *realm)
{
    for (uint32_t i = 0; i < realm->folk->quarter_count; i++) {
        lwi_quarter *quarter = &realm->folk->quarters[i];
        if (!quarter->out && !memchr(quarter->awake, 1, quarter->plot_count) &&
            town_remoteness(realm, quarter->facts.town) > LWI_SLACK)
            quarter->facts.closing = 1;
    }
}

/* Makes the one change that is most due, or finds that there is none. */
static lw_status improve(lw_realm *realm, site town, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    outlook view = look_round(realm, town);
    uint32_t most = folk->facts.most_souls, room = most - LWI_MIN(view.called, most);
    bool any_awake = view.farthest.quarter, any_near = view.nearest.remoteness <= 1;
    uint64_t taken = 0;
    uint32_t needed = view.nearest.quarter ? count_household(folk, view.nearest, &taken) : 1;
    bool fits = needed <= room || (room > 0 && !any_awake);
    bool outranked =
        any_near && !fits && view.farthest.remoteness > LWI_SLACK * view.nearest.remoteness;

    if (any_awake && (view.farthest.remoteness > LWI_SLACK || view.called > most || outranked)) {
        put_to_sleep(folk, view.farthest);
    } else if (any_near && fits && view.nearest.quarter) {
        return wake(realm, view.nearest, taken, room, error);
    } else if (any_near && fits) {
        LWI_TRY(lwi_quarter_open(realm, view.nearest.index, error));
        folk->facts.spent += TOWN_COST;
    } else {
        close_empty_quarters(realm);
        folk->facts.unsurveyed = 0;
    }
    return LW_OK;
}

lw_status lwi_folk_survey_homes(lw_realm *realm, lw_error *error)
{
    const lwi_folk_facts *facts = &realm->folk->facts;
    if (!facts->unsurveyed)
        return LW_OK;
    site town = nearest_sleeping_town(realm);
    while (facts->unsurveyed && facts->spent < CALLS_A_TICK)
        LWI_TRY(improve(realm, town, error));
    return LW_OK;
}
