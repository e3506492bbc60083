/* What the host reads of the land, the towns and the ways. */
#include "settlement/settlement.h"

#include "core/desc.h"

lw_status lw_settlement_get_info(const lw_settlement *settlement, lw_settlement_info *info,
                                 size_t size)
{
    LWI_REQUIRE(settlement, NULL);
    const lw_settlement *s = settlement;
    lw_settlement_info record = {.year = s->year,
                                 .wave_count = lwi_wave_of(s->year),
                                 .town_count = s->town_count,
                                 .state_count = s->state_count};
    for (uint32_t town = 0; town < s->town_count; town++) {
        record.living_count += lwi_town_lives(s, town);
        record.market_count += lwi_has_market(s, town);
        record.population += lwi_headcount_of(s->towns[town].people);
    }
    return lwi_record_write(info, size, &record, sizeof record);
}

const lw_surface *lw_settlement_surface(const lw_settlement *settlement)
{
    return settlement ? settlement->surface : NULL;
}

/* The rule for copies, for a list whose records are made one at a time. */
static lw_status offer_list(const void *out, size_t capacity, size_t *count, size_t needed)
{
    if (count)
        *count = needed;
    return out && capacity < needed ? LW_ERROR_CAPACITY : LW_OK;
}

lw_status lw_settlement_list_states(const lw_settlement *settlement, lw_settlement_state *states,
                                    size_t size, size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    const lw_settlement *s = settlement;
    LWI_TRY(offer_list(states, capacity, count, s->state_count));
    uint32_t cells[LW_AUTOMATON_MAX_STATES];
    LWI_TRY(lw_automaton_list_census(s->automaton, cells, LWI_COUNT(cells), NULL));
    for (uint32_t state = 0; states && state < s->state_count; state++) {
        const lwi_meaning *meaning = &s->meanings[state];
        lw_automaton_state info;
        LWI_TRY(lw_automaton_get_state(s->automaton, state, &info, sizeof info));
        lw_settlement_state record = {.land = meaning->land,
                                      .rank = meaning->rank,
                                      .features = meaning->features,
                                      .colour = info.colour,
                                      .yield = meaning->yield,
                                      .cell_count = cells[state]};
        memcpy(record.name, info.name, LWI_MIN(strlen(info.name), LW_MAX_NAME));
        LWI_TRY(lwi_record_write((char *)states + size * state, size, &record, sizeof record));
    }
    return LW_OK;
}

lw_status lw_settlement_list_cells(const lw_settlement *settlement, uint8_t *states,
                                   size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    return lwi_list_write(states, 1, capacity, count, settlement->states, 1,
                          settlement->surface->count);
}

static lw_status write_town(const lw_settlement *s, uint32_t town, void *out, size_t size)
{
    const lwi_town *place = &s->towns[town];
    lwi_vec3 position = lwi_surface_position(s->surface, place->cell);
    lw_settlement_town record = {.id = lwi_town_id(town),
                                 .key = place->key,
                                 .parent = lwi_town_id(place->parent),
                                 .position = {position.x, position.y, position.z},
                                 .cell = place->cell,
                                 .state = s->states[place->cell],
                                 .rank = place->rank,
                                 .features = place->features,
                                 .site = s->site[place->cell],
                                 .wave = place->wave,
                                 .founded = place->founded,
                                 .ended = place->ended,
                                 .population = lwi_headcount_of(place->people),
                                 .peak_population =
                                     lwi_headcount_of(LWI_MAX(place->peak, place->people))};
    memcpy(record.name, place->name, sizeof record.name);
    if (lwi_town_lives(s, town)) {
        uint32_t market = s->catchments[place->cell].town;
        record.market = lwi_has_market(s, market) ? lwi_town_id(market) : 0;
        record.road_node = town < s->network.town_count ? s->network.town_nodes[town] : 0;
        record.food = (float)((double)s->estates[town].food / LWI_PORTIONS);
        for (uint32_t slot = 0; slot < s->slots; slot++)
            record.traffic += 0.5f * s->wear[(size_t)place->cell * s->slots + slot];
    }
    return lwi_record_write(out, size, &record, sizeof record);
}

lw_status lw_settlement_list_towns(const lw_settlement *settlement, lw_settlement_town *towns,
                                   size_t size, size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    LWI_TRY(offer_list(towns, capacity, count, settlement->town_count));
    for (uint32_t town = 0; towns && town < settlement->town_count; town++)
        LWI_TRY(write_town(settlement, town, (char *)towns + size * town, size));
    return LW_OK;
}

lw_status lw_settlement_get_town(const lw_settlement *settlement, uint64_t id,
                                 lw_settlement_town *town, size_t size)
{
    LWI_REQUIRE(settlement, NULL);
    uint32_t index = lwi_town_index(settlement, id);
    return index == LWI_NO_TOWN ? LW_ERROR_NOT_FOUND : write_town(settlement, index, town, size);
}

lw_status lw_settlement_list_census(const lw_settlement *settlement, uint64_t id,
                                    uint32_t *populations, size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    const lw_settlement *s = settlement;
    uint32_t town = lwi_town_index(s, id);
    if (town == LWI_NO_TOWN)
        return LW_ERROR_NOT_FOUND;
    size_t needed = 0;
    for (size_t i = 0; i < s->census_count; i++)
        needed += s->census[i].town == town;
    LWI_TRY(offer_list(populations, capacity, count, needed));
    for (size_t i = 0; populations && i < s->census_count; i++)
        if (s->census[i].town == town)
            *populations++ = s->census[i].people;
    return LW_OK;
}

const struct lw_roads *lw_settlement_roads(const lw_settlement *settlement)
{
    return settlement ? settlement->network.roads : NULL;
}

lw_status lw_settlement_list_ways(const lw_settlement *settlement, lw_settlement_way *ways,
                                  size_t size, size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    return lwi_list_write(ways, size, capacity, count, settlement->network.ways, sizeof *ways,
                          settlement->network.way_count);
}

lw_status lw_settlement_list_way_cells(const lw_settlement *settlement, uint32_t *cells,
                                       size_t capacity, size_t *count)
{
    LWI_REQUIRE(settlement, NULL);
    return lwi_list_write(cells, sizeof *cells, capacity, count, settlement->network.cells,
                          sizeof *cells, settlement->network.cell_count);
}
