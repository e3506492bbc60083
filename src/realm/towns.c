/* The realm's list of towns, and the host's own among them. */
#include "realm/towns.h"

#include "core/desc.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"

#define TOWN_FEATURES 255
#define PURPOSE_PLAN 0x706c616e

static const lw_realm_town_desc defaults = {.size = sizeof defaults,
                                            .population = 1000,
                                            .food = 1.1,
                                            .pasture = 0.2,
                                            .age = 200,
                                            .features = LW_TOWN_MARKET | LW_TOWN_TEMPLE |
                                                        LW_TOWN_MILL | LW_TOWN_INN};

void lw_realm_town_desc_init(lw_realm_town_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

bool lwi_realm_reserve_towns(lw_realm *realm, size_t extra)
{
    return lwi_ids_reserve(realm->context, &realm->town_ids, extra) &&
           lwi_grow(realm->context, &realm->towns, &realm->town_capacity,
                    lwi_ids_room(&realm->town_ids, extra), sizeof *realm->towns);
}

/* The first point along each line that leaves a node by land. */
static uint32_t find_roads(const lw_roads *roads, uint64_t node, double *points)
{
    uint64_t lines[4 * LW_STRUCTURE_MAX_ROADS];
    size_t count = 0;
    uint32_t found = 0;
    if (lw_roads_list_lines_at(roads, node, lines, LWI_COUNT(lines), &count) != LW_OK)
        return 0;
    for (size_t i = 0; i < count && found < LW_STRUCTURE_MAX_ROADS; i++) {
        lw_roads_line line;
        if (lw_roads_get_line(roads, lines[i], &line, sizeof line) || line.kind == LW_WAY_SEA_LANE)
            continue;
        double share = line.length > 1000 ? 500 / line.length : 0.5;
        lw_roads_place place = {line.id, line.from == node ? share : 1 - share};
        found += lw_roads_positions(roads, &place, 1, points + 3 * (size_t)found) == LW_OK;
    }
    return found;
}

lw_status lwi_realm_plan_town(const lw_realm *realm, uint32_t index, lwi_realm_town *town,
                              lw_error *error)
{
    lwi_town_facts *facts = &town->facts;
    double roads[3 * LW_STRUCTURE_MAX_ROADS];
    lw_structure_plan_desc desc;
    lw_structure_plan_desc_init(&desc, sizeof desc);
    desc.population = (uint32_t)lwi_clamp(facts->population, 1, LW_STRUCTURE_MAX_POPULATION);
    desc.seed = lwi_draw(lwi_key(realm->facts.seed, PURPOSE_PLAN), index);
    memcpy(desc.position, &facts->site, sizeof desc.position);
    desc.age = facts->abandoned;
    desc.features = facts->features;
    desc.road_count = find_roads(realm->roads, facts->node, roads);
    desc.roads = roads;
    desc.terrain = realm->terrain;

    lw_status status = lw_structure_plan_create(realm->context, &desc, &town->plan, NULL);
    lw_structure_plan_info info;
    if (status == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    if (lw_structure_plan_get_info(town->plan, &info, sizeof info) == LW_OK)
        memcpy(&facts->position, info.centre, sizeof info.centre);
    else
        facts->position = lwi_realm_ground(realm, facts->site);
    return LW_OK;
}

lw_status lwi_realm_wire_towns(lw_realm *realm, uint32_t first, lw_error *error)
{
    LWI_TRY(lwi_works_add_towns(realm, first, error));
    lw_status status = lwi_folk_add_towns(realm, first, error);
    if (status == LW_OK) {
        status = lwi_life_add_towns(realm, first, error);
        if (status != LW_OK)
            lwi_folk_drop_towns(realm, first);
    }
    if (status != LW_OK)
        lwi_works_drop_towns(realm, first);
    return status;
}

static lw_status read_desc(lw_realm_town_desc *desc, const lw_realm_town_desc *given,
                           lw_error *error)
{
    LWI_REQUIRE(given, error);
    LWI_TRY(lwi_desc_read(desc, sizeof *desc, given, "lw_realm_town_desc", error));
    LWI_TRY(lwi_check_name("name", desc->name, error));
    LWI_TRY(lwi_check_range("population", desc->population, 1, LW_REALM_MAX_POPULATION, error));
    LWI_TRY(lwi_check_range("food", desc->food, 0, 100, error));
    LWI_TRY(lwi_check_range("pasture", desc->pasture, 0, 1, error));
    LWI_TRY(lwi_check_range("age", desc->age, 0, 1e6, error));
    LWI_TRY(lwi_check_range("features", desc->features, 0, TOWN_FEATURES, error));
    LWI_TRY(lwi_check_range("reserved", desc->reserved, 0, 0, error));
    return lwi_realm_check_position("position", desc->position, error);
}

static lw_status find_site(const lw_realm *realm, const lw_realm_town_desc *desc,
                           lwi_town_facts *facts, lw_error *error)
{
    lw_roads_node node;
    if (!desc->node) {
        lwi_vec3 at = {desc->position[0], desc->position[1], desc->position[2]};
        if (realm->facts.radius > 0 && lwi_length(at) < 1)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "position is the planet's centre");
        facts->site = realm->facts.radius > 0 ? lwi_scale(lwi_unit(at), realm->facts.radius)
                                              : (lwi_vec3){at.x, realm->terrain ? 0 : at.y, at.z};
        return LW_OK;
    }
    if (lw_roads_get_node(realm->roads, desc->node, &node, sizeof node) != LW_OK)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "node is none of the realm's roads");
    for (uint32_t i = 0; i < realm->town_ids.used; i++) {
        if (realm->towns[i].facts.node == desc->node)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "node is already that of %s",
                            realm->towns[i].facts.name);
    }
    memcpy(&facts->site, node.position, sizeof node.position);
    return LW_OK;
}

/* The weather checks a climate when it is asked about it. */
static lw_status find_climate(const lw_realm *realm, const lw_sky_climate_desc *given,
                              lwi_town_facts *facts, lw_error *error)
{
    lw_sky_climate_desc *climate = &facts->climate;
    double site[3];
    memcpy(site, &facts->site, sizeof site);
    if (!given)
        return lw_realm_get_climate(realm, site, climate, sizeof *climate, error);
    lw_sky_climate_desc_init(climate, sizeof *climate);
    LWI_TRY(lwi_desc_read(climate, sizeof *climate, given, "lw_sky_climate_desc", error));
    memcpy(climate->position, site, sizeof site);
    lw_sky_weather_day day;
    return lw_sky_weather_days(realm->weather, climate, 1, 0, &day, sizeof day, error);
}

/* One with no market trades at the nearest that there is. */
static uint32_t find_market(const lw_realm *realm, const lwi_town_facts *facts)
{
    uint32_t market = realm->town_ids.used;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < realm->town_ids.used && !(facts->features & LW_TOWN_MARKET); i++) {
        const lwi_town_facts *other = &realm->towns[i].facts;
        double distance = lwi_realm_distance(realm, other->site, facts->site);
        if (other->market == i && distance < nearest) {
            nearest = distance;
            market = i;
        }
    }
    return market;
}

static lw_status join_town(lw_realm *realm, lwi_realm_town *town, uint64_t key, lw_error *error)
{
    uint32_t index = realm->town_ids.used;
    LWI_TRY(lwi_realm_plan_town(realm, index, town, error));
    lwi_ids_take(&realm->town_ids, key);
    realm->towns[index] = *town;
    lw_status status = lwi_realm_wire_towns(realm, index, error);
    if (status != LW_OK) {
        /* Its id was never handed out, so it can be given again. */
        realm->town_ids.used = realm->town_ids.living = index;
        lw_structure_plan_destroy(town->plan);
    }
    return status;
}

lw_status lw_realm_add_town(lw_realm *realm, const lw_realm_town_desc *desc, uint64_t *id,
                            lw_error *error)
{
    LWI_REQUIRE(realm, error);
    lw_realm_town_desc own = defaults;
    LWI_TRY(read_desc(&own, desc, error));
    uint32_t index = realm->town_ids.used;
    LWI_TRY(lwi_check_range("the number of towns", index + 1.0, 0, LW_REALM_MAX_TOWNS, error));
    lwi_realm_town town = {.facts = {.node = own.node,
                                     .food = own.food,
                                     .pasture = own.pasture,
                                     .age = own.age,
                                     .population = own.population,
                                     .features = own.features,
                                     .cell = LW_NO_CELL}};
    memcpy(town.facts.name, own.name, strlen(own.name));
    LWI_TRY(find_site(realm, &own, &town.facts, error));
    LWI_TRY(find_climate(realm, own.climate, &town.facts, error));
    town.facts.market = find_market(realm, &town.facts);
    if (!lwi_realm_reserve_towns(realm, 1))
        return lwi_fail_memory(error);
    if (!own.node) {
        LWI_TRY(lw_roads_add_nodes(realm->roads, town.facts.climate.position, &own.key, 1,
                                   &town.facts.node, error));
    }
    lw_status status = join_town(realm, &town, own.key, error);
    if (status != LW_OK && !own.node)
        lw_roads_remove(realm->roads, &town.facts.node, 1, NULL);
    if (status == LW_OK && id)
        *id = lwi_id_at(&realm->town_ids, index);
    return status;
}

static lw_realm_town describe(const lw_realm *realm, uint32_t index)
{
    const lwi_town_facts *facts = &realm->towns[index].facts;
    lw_structure_plan_info plan = {0};
    lw_structure_plan_get_info(realm->towns[index].plan, &plan, sizeof plan);
    lw_realm_town town = {.id = lwi_id_at(&realm->town_ids, index),
                          .key = realm->town_ids.slots[index].key,
                          .record = facts->record,
                          .node = facts->node,
                          .city = facts->city,
                          .place = facts->place,
                          .position = {facts->position.x, facts->position.y, facts->position.z},
                          .radius = plan.radius,
                          .features = facts->features};
    memcpy(town.name, facts->name, sizeof town.name);
    if (facts->abandoned > 0)
        return town;
    town.market = lwi_id_at(&realm->town_ids, facts->market);
    int64_t people =
        lwi_life_people(realm, index) / LW_CIRCUIT_UNIT + lwi_folk_people(realm, index);
    town.population = (uint32_t)LWI_MIN(people, (int64_t)UINT32_MAX);
    return town;
}

lw_status lw_realm_get_town(const lw_realm *realm, uint64_t id, lw_realm_town *town, size_t size)
{
    if (!realm)
        return LW_ERROR_ARGUMENT;
    uint32_t index = lwi_ids_find(&realm->town_ids, id);
    if (index == LWI_NO_INDEX)
        return LW_ERROR_NOT_FOUND;
    lw_realm_town record = describe(realm, index);
    return lwi_record_write(town, size, &record, sizeof record);
}

lw_status lw_realm_list_towns(const lw_realm *realm, lw_realm_town *towns, size_t size,
                              size_t capacity, size_t *count)
{
    if (!realm || (towns && !size))
        return LW_ERROR_ARGUMENT;
    if (count)
        *count = realm->town_ids.used;
    if (towns && capacity < realm->town_ids.used)
        return LW_ERROR_CAPACITY;
    for (uint32_t i = 0; towns && i < realm->town_ids.used; i++) {
        lw_realm_town record = describe(realm, i);
        lwi_record_write((char *)towns + i * size, size, &record, sizeof record);
    }
    return LW_OK;
}

const lw_structure_plan *lw_realm_town_plan(const lw_realm *realm, uint64_t id)
{
    uint32_t index = realm ? lwi_ids_find(&realm->town_ids, id) : LWI_NO_INDEX;
    return index == LWI_NO_INDEX ? NULL : realm->towns[index].plan;
}
