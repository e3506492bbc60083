/* Keeps the towns' records in step with the cells: a new dwelling is a town, and a lost one a ruin.
 */
#include "settlement/settlement.h"

/* People in a band of settlers, and the greatest share of its parent that it takes. */
#define BAND 24.0f
#define PARENT_SHARE 0.2f

/* The most events of one town in a year: each feature, and one each of founding, rank, disaster,
 * end and sailing. */
#define EVENTS_A_TOWN (LWI_FEATURES + 5)

#define MOST_TOWNS 100000000

/* A place keeps the fish and game of poor soil, so a yield never falls below this share. */
#define POOREST_SOIL 0.12

lw_status lwi_towns_reserve(lw_settlement *s, uint32_t more, lw_error *error)
{
    size_t towns = (size_t)s->town_count + more;
    LWI_TRY(lwi_check_range("the number of towns", (double)towns, 0, MOST_TOWNS, error));
    size_t events = s->event_count + EVENTS_A_TOWN * towns + s->river_cells + 1;
    if (!lwi_grow(s->context, &s->towns, &s->town_capacity, towns, sizeof *s->towns) ||
        !lwi_grow(s->context, &s->estates, &s->estate_capacity, towns, sizeof *s->estates) ||
        !lwi_grow(s->context, &s->hubs, &s->hub_capacity, towns, sizeof *s->hubs) ||
        !lwi_grow(s->context, &s->events, &s->event_capacity, events, sizeof *s->events) ||
        !lwi_grow(s->context, &s->census, &s->census_capacity, s->census_count + towns,
                  sizeof *s->census))
        return lwi_fail_memory(error);
    return lwi_names_reserve(s, towns, error);
}

/* Adds a cell in that state to a town's estate, or with a `sign` of -1 takes it away. */
static void credit(lw_settlement *s, uint32_t town, uint32_t cell, uint32_t state, int32_t sign)
{
    if (town == LWI_NO_TOWN)
        return;
    const lwi_meaning *meaning = &s->meanings[state];
    lwi_estate *estate = &s->estates[town];
    double soil = POOREST_SOIL + (1 - POOREST_SOIL) * s->ground.fertility[cell];
    estate->food +=
        sign * (int64_t)(LWI_PORTIONS * meaning->yield * soil * lwi_cell_square_km(s, cell));
    estate->income += sign * (int64_t)(LWI_PORTIONS * meaning->income);
    for (uint32_t i = 0; meaning->land != LW_LAND_DWELLING && meaning->features >> i; i++)
        estate->features[i] += meaning->features >> i & 1 ? sign : 0;
}

void lwi_estates_count(lw_settlement *s)
{
    for (uint32_t town = 0; town < s->town_count; town++)
        s->estates[town] = (lwi_estate){0};
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        credit(s, s->lands[cell].town, cell, s->states[cell], 1);
}

static void change_hands(lw_settlement *s, uint32_t cell, uint32_t loser)
{
    credit(s, loser, cell, s->states[cell], -1);
    credit(s, s->lands[cell].town, cell, s->states[cell], 1);
    lwi_outlook_at(s, cell);
}

static void account_for(lw_settlement *s, uint32_t cell, uint32_t from, uint32_t to)
{
    credit(s, s->lands[cell].town, cell, from, -1);
    credit(s, s->lands[cell].town, cell, to, 1);
    if ((s->meanings[from].features ^ s->meanings[to].features) & LW_TOWN_PORT)
        lwi_ways_price_cell(s, cell);
}

static void set_state(lw_settlement *s, uint32_t cell, uint32_t state)
{
    uint32_t before = s->states[cell];
    lwi_automaton_set_cell(s->automaton, cell, state);
    account_for(s, cell, before, state);
}

/* `name` is NULL for an invented one. */
static uint32_t add_town(lw_settlement *s, uint32_t cell, uint32_t parent, float people,
                         const char *name)
{
    uint32_t town = s->town_count++;
    const lwi_meaning *meaning = &s->meanings[s->states[cell]];
    lwi_town *place = &s->towns[town];
    *place = (lwi_town){.cell = cell,
                        .parent = parent,
                        .wave = lwi_wave_of(s->year),
                        .founded = s->year,
                        .rank = LWI_MAX(meaning->rank, LW_RANK_CAMP),
                        .own_features = meaning->features,
                        .partner = LWI_NO_TOWN,
                        .people = people,
                        .peak = people,
                        .field_reach = lwi_first_field_reach(people)};
    s->estates[town] = (lwi_estate){0};
    if (name)
        memcpy(place->name, name, strlen(name));
    else
        lwi_name_invent(s, town, place->name);
    lwi_name_enter(s, town);
    s->town_at[cell] = town;
    s->network_is_stale = true;
    lwi_event_add(s, LW_SETTLEMENT_EVENT_FOUNDED, town, place->wave)->other = lwi_town_id(parent);
    lwi_reach_from(s, s->lands, town, change_hands);
    s->layers[LWI_HARVEST][cell] = 1;
    lwi_outlook_of_town(s, town);
    return town;
}

static void settle(lw_settlement *s, uint32_t cell)
{
    uint32_t parent = s->lands[cell].town;
    if (lwi_town_lives(s, parent)) {
        float *people = &s->towns[parent].people;
        *people = LWI_MAX(*people - LWI_MIN(BAND, PARENT_SHARE * *people), 1);
        lwi_ways_blaze(s, cell);
    } else {
        parent = LWI_NO_TOWN;
    }
    add_town(s, cell, parent, BAND, NULL);
}

static void end_town(lw_settlement *s, uint32_t town, uint32_t event)
{
    lwi_town *place = &s->towns[town];
    lwi_event_add(s, event, town, lwi_headcount_of(place->peak));
    place->rank = LW_RANK_RUIN;
    place->ended = s->year;
    place->features = place->own_features = 0;
    place->people = place->trade = place->customers = 0;
    lwi_outlook_of_town(s, town);
    s->network_is_stale = true;
}

static void strike(lw_settlement *s, uint32_t town, const lwi_meaning *disaster)
{
    lwi_town *place = &s->towns[town];
    uint64_t key = lwi_draw(lwi_key(s->seed, LWI_FOR_TOLLS), s->year);
    double share = LWI_MIN(disaster->toll * (0.5 + lwi_uniform(key, town)), 1);
    float dead = lwi_tidy(share * (place->people - 1));
    lwi_event_add(s, disaster->disaster, town, lwi_headcount_of(dead));
    place->people = LWI_MAX(place->people - dead, 1);
}

/* A dwelling with no rank of its own, such as a stricken one, leaves the town what it had. */
static void change_dwelling(lw_settlement *s, uint32_t town, const lwi_meaning *meaning)
{
    lwi_town *place = &s->towns[town];
    if (meaning->disaster)
        strike(s, town, meaning);
    if (!meaning->rank)
        return;
    if (meaning->rank != place->rank)
        lwi_event_add(
            s, meaning->rank > place->rank ? LW_SETTLEMENT_EVENT_GREW : LW_SETTLEMENT_EVENT_SHRANK,
            town, meaning->rank);
    place->rank = meaning->rank;
    place->own_features = meaning->features;
}

static void follow(lw_settlement *s, lw_automaton_change change, uint32_t *room)
{
    const lwi_meaning *meaning = &s->meanings[change.to];
    uint32_t town = s->town_at[change.cell];
    bool dwelling = meaning->land == LW_LAND_DWELLING;
    if (lwi_town_lives(s, town)) {
        if (dwelling)
            change_dwelling(s, town, meaning);
        else
            end_town(s, town, LW_SETTLEMENT_EVENT_ABANDONED);
    } else if (dwelling && (*room == 0 || lwi_is_open_water(s, change.cell))) {
        set_state(s, change.cell, change.from);
    } else if (dwelling) {
        --*room;
        settle(s, change.cell);
    } else if (town != LWI_NO_TOWN && meaning->land == LW_LAND_FOREST &&
               !s->towns[town].is_overgrown) {
        s->towns[town].is_overgrown = 1;
        lwi_event_add(s, LW_SETTLEMENT_EVENT_OVERGROWN, town, 0);
    }
}

void lwi_towns_follow_changes(lw_settlement *s, uint32_t room)
{
    /* Every estate is brought up to date before a new town takes land from any. */
    lw_automaton_change change;
    for (uint32_t at = 0; lwi_automaton_next_change(s->automaton, at, &change);
         at = change.cell + 1)
        account_for(s, change.cell, change.from, change.to);
    for (uint32_t at = 0; lwi_automaton_next_change(s->automaton, at, &change);
         at = change.cell + 1)
        follow(s, change, &room);
}

void lwi_towns_update_features(lw_settlement *s)
{
    for (uint32_t town = 0; town < s->town_count; town++) {
        if (!lwi_town_lives(s, town))
            continue;
        lwi_town *place = &s->towns[town];
        uint32_t features = place->own_features;
        for (uint32_t i = 0; i < LWI_FEATURES; i++)
            features |= s->estates[town].features[i] > 0 ? 1u << i : 0;
        uint32_t changed = features ^ place->features;
        place->features = features;
        for (uint32_t bit = 1; bit <= changed; bit *= 2)
            if (changed & bit)
                lwi_event_add(s,
                              features & bit ? LW_SETTLEMENT_EVENT_BUILT : LW_SETTLEMENT_EVENT_LOST,
                              town, bit);
        if (changed & features & LW_TOWN_MARKET)
            lwi_reach_from(s, s->catchments, town, lwi_outlook_market_at);
    }
}

/* The first state of that kind of land; `state_count` if there is none. */
static uint32_t first_state(const lw_settlement *s, uint32_t land)
{
    uint32_t state = 0;
    while (state < s->state_count && s->meanings[state].land != land)
        state++;
    return state;
}

static lw_status check_founding(const lw_settlement *s, uint32_t cell, const char *name,
                                lw_error *error)
{
    LWI_TRY(lwi_check_range("cell", cell, 0, s->surface->count - 1, error));
    if (lwi_is_open_water(s, cell))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "cell %u is under water", cell);
    if (lwi_town_lives(s, s->town_at[cell]))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s stands on cell %u already",
                        s->towns[s->town_at[cell]].name, cell);
    if (first_state(s, LW_LAND_DWELLING) == s->state_count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the rules have no dwelling");
    if (!name)
        return LW_OK;
    LWI_TRY(lwi_check_range("the name's length", (double)strlen(name), 1, LW_TOWN_NAME_SIZE - 1,
                            error));
    if (lwi_name_is_taken(s, name))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "there is a town called \"%s\" already", name);
    return LW_OK;
}

lw_status lw_settlement_found(lw_settlement *settlement, uint32_t cell, const char *name,
                              uint32_t population, uint64_t key, uint64_t *id, lw_error *error)
{
    LWI_REQUIRE(settlement, error);
    lw_settlement *s = settlement;
    LWI_TRY(check_founding(s, cell, name, error));
    LWI_TRY(lwi_check_range("population", population, 1, LWI_MOST_PEOPLE, error));
    LWI_TRY(lwi_towns_reserve(s, 1, error));
    LWI_TRY(lwi_network_rebuild(s, cell, error));
    set_state(s, cell, first_state(s, LW_LAND_DWELLING));
    uint32_t town = add_town(s, cell, LWI_NO_TOWN, (float)population, name);
    s->towns[town].key = key;
    s->network_is_stale = false;
    if (id)
        *id = lwi_town_id(town);
    return LW_OK;
}

lw_status lw_settlement_raze(lw_settlement *settlement, uint64_t id, lw_error *error)
{
    LWI_REQUIRE(settlement, error);
    lw_settlement *s = settlement;
    uint32_t town = lwi_town_index(s, id), ruin = first_state(s, LW_LAND_RUIN);
    if (town == LWI_NO_TOWN)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "no town has that id");
    if (!lwi_town_lives(s, town))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is a ruin already", s->towns[town].name);
    if (ruin == s->state_count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the rules have no ruin");
    LWI_TRY(lwi_towns_reserve(s, 0, error));
    LWI_TRY(lwi_network_rebuild(s, s->towns[town].cell, error));
    set_state(s, s->towns[town].cell, ruin);
    end_town(s, town, LW_SETTLEMENT_EVENT_RAZED);
    s->network_is_stale = false;
    return LW_OK;
}
