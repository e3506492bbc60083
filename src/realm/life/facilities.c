/* A town's own blocks in the circuit. */
#include "core/desc.h"
#include "realm/life/life.h"

/* Enough that every farm of a city reaches every buyer of its grain. */
#define PARTNERS 8

#define PLACES_A_SIZE 1000

static const lw_realm_facility_desc defaults = {
    .size = sizeof defaults, .scale = 1, .exposure = -1};

void lw_realm_facility_desc_init(lw_realm_facility_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_circuit_block_desc lwi_life_block_at(const lw_realm *realm, uint32_t town, const char *type,
                                        double scale)
{
    const lwi_town_facts *facts = &realm->towns[town].facts;
    lw_circuit_block_desc desc;
    lw_circuit_block_desc_init(&desc, sizeof desc);
    desc.type = type;
    desc.parent = realm->towns[facts->market].facts.city;
    memcpy(desc.position, &facts->site, sizeof desc.position);
    desc.scale = scale;
    desc.filled = 1;
    desc.season_shift = lwi_life_season_shift(&realm->towns[facts->market].facts.climate);
    return desc;
}

void lwi_life_hold(lwi_life *life, uint32_t town, uint64_t block, double exposure, bool is_home)
{
    life->holdings[life->holding_count] =
        (lwi_holding){block, exposure, town, is_home, life->towns[town].holding, 0};
    life->towns[town].holding = life->holding_count++;
}

/* Herds range, and live on what a crop could not. */
double lwi_life_usual_exposure(const char *type)
{
    return strcmp(type, "farm") == 0 ? 1 : strcmp(type, "pasture") == 0 ? 0.5 : 0;
}

lw_status lwi_life_connect(lw_realm *realm, uint64_t city, lw_error *error)
{
    lw_circuit_connect_desc desc;
    lw_circuit_connect_desc_init(&desc, sizeof desc);
    desc.partners = PARTNERS;
    desc.neighbours = 0;
    /* People bring their own produce to market. */
    desc.haulage = 0;
    desc.city = city;
    return lw_circuit_connect(realm->circuit, &desc, error);
}

/* Otherwise births and newcomers would fill the beds of those who are souls. */
void lwi_life_fit_homes(lw_realm *realm, uint32_t index)
{
    const lwi_life_town *town = &realm->life->towns[index];
    double scale = LWI_MAX(town->places - town->out / LWI_LIFE_OCCUPANCY, 0) / PLACES_A_SIZE;
    lw_circuit_adjust(realm->circuit, LW_CIRCUIT_SCALE, &town->homes, &scale, 1, NULL);
}

int64_t lwi_life_residents(const lw_realm *realm, uint64_t home)
{
    lw_circuit_port ports[2];
    if (lw_circuit_list_ports(realm->circuit, home, ports, LWI_COUNT(ports), NULL) != LW_OK)
        return 0;
    return ports[0].stock + ports[1].stock;
}

/* What a block is removed with would go to its city, so it is taken first. */
void lwi_life_demolish(lw_realm *realm, uint64_t id)
{
    lw_circuit_block block = lwi_life_block(realm, id);
    lw_circuit_pay(realm->circuit, id, 0, block.money, NULL);
    if (block.function == LW_CIRCUIT_HOME)
        lw_circuit_add_fluid(realm->circuit, id, "people", -lwi_life_residents(realm, id), 1, NULL);
    lw_circuit_remove(realm->circuit, &id, 1, NULL);
}

/* Those who are between homes count at the market. */
int64_t lwi_life_people(const lw_realm *realm, uint32_t town)
{
    const lwi_life *life = realm->life;
    if (town >= life->town_count || life->towns[town].market == LWI_NO_INDEX)
        return 0;
    int64_t people = 0;
    LWI_EACH_HOLDING(life, town, at) {
        if (life->holdings[at].is_home)
            people += lwi_life_residents(realm, life->holdings[at].block);
        people = LWI_MIN(people, LW_CIRCUIT_MAX_AMOUNT);
    }
    if (realm->towns[town].facts.market == town)
        people += lwi_life_census(realm, life->towns[town].market).homeless;
    return people;
}

/* Blocks lie where the roads do. */
static lwi_vec3 at_sea_level(const lw_realm *realm, lwi_vec3 position)
{
    if (realm->facts.radius > 0)
        return lwi_scale(lwi_unit(position), realm->facts.radius);
    return (lwi_vec3){position.x, realm->terrain ? 0 : position.y, position.z};
}

static lw_status read_desc(const lw_realm *realm, const lw_realm_facility_desc *given,
                           lw_realm_facility_desc *desc, uint32_t *town, lw_error *error)
{
    LWI_TRY(lwi_desc_read(desc, sizeof *desc, given, "lw_realm_facility_desc", error));
    LWI_TRY(lwi_check_name("type", desc->type, error));
    LWI_TRY(lwi_realm_check_position("position", desc->position, error));
    if (desc->exposure == -1)
        desc->exposure = lwi_life_usual_exposure(desc->type);
    LWI_TRY(lwi_check_range("exposure", desc->exposure, 0, 1, error));
    if (desc->reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved_pointer must be NULL");
    *town = lwi_ids_find(&realm->town_ids, desc->town);
    if (*town == LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "town is none of the realm's");
    if (realm->towns[*town].facts.abandoned > 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is a ruin", realm->towns[*town].facts.name);
    return LW_OK;
}

lw_status lw_realm_add_facility(lw_realm *realm, const lw_realm_facility_desc *desc,
                                uint64_t *block, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_REQUIRE(desc, error);
    lwi_life *life = realm->life;
    lw_realm_facility_desc own = defaults;
    uint32_t town = 0;
    LWI_TRY(read_desc(realm, desc, &own, &town, error));
    lw_circuit_block_desc made = lwi_life_block_at(realm, town, own.type, own.scale);
    made.built = own.built;
    made.key = own.key;
    made.owner = own.owner;
    made.filled = own.filled;
    lwi_vec3 position = {own.position[0], own.position[1], own.position[2]};
    if (lwi_length(position) > 0) {
        position = at_sea_level(realm, position);
        memcpy(made.position, &position, sizeof made.position);
    }
    if (!lwi_grow(realm->context, &life->holdings, &life->holding_room,
                  life->holding_count + (size_t)1, sizeof *life->holdings))
        return lwi_fail_memory(error);
    uint64_t id;
    LWI_TRY(lw_circuit_add_blocks(realm->circuit, &made, 1, &id, error));
    lw_status status = lwi_life_connect(realm, made.parent, error);
    if (status != LW_OK) {
        lwi_life_demolish(realm, id);
        return status;
    }
    uint32_t function = lwi_life_block(realm, id).function;
    if (function == LW_CIRCUIT_HOME || own.exposure > 0)
        lwi_life_hold(life, town, id, own.exposure, function == LW_CIRCUIT_HOME);
    if (block)
        *block = id;
    return LW_OK;
}
