/* A realm in an archive: its own section, and one for each module. */
#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"
#include "realm/create.h"
#include "realm/towns.h"
#include "structure/town_save.h"

#define TAG "REAL"
#define VERSION 1
#define LONGEST_NAME 50

typedef struct section_name {
    char text[LW_MAX_NAME + 1];
    size_t stem;
} section_name;

static lw_status start_names(section_name *names, const char *name, lw_error *error)
{
    LWI_TRY(lwi_check_name("name", name, error));
    names->stem = strlen(name);
    LWI_TRY(lwi_check_range("the length of name", (double)names->stem, 1, LONGEST_NAME, error));
    memcpy(names->text, name, names->stem);
    names->text[names->stem++] = '.';
    return LW_OK;
}

static const char *named(section_name *names, const char *module)
{
    memcpy(names->text + names->stem, module, strlen(module) + 1);
    return names->text;
}

static void write_realm(lwi_writer *writer, const void *object)
{
    const lw_realm *realm = object;
    lwi_write(writer, &realm->facts, sizeof realm->facts);
    lwi_ids_write(writer, &realm->town_ids);
    for (uint32_t i = 0; i < realm->town_ids.used; i++) {
        const lwi_realm_town *town = &realm->towns[i];
        lwi_write(writer, &town->facts, sizeof town->facts);
        lwi_write_u32(writer, town->plan != NULL);
        if (town->plan)
            lwi_town_plan_write(writer, town->plan);
    }
    lwi_works_write(writer, realm);
    lwi_life_write(writer, realm);
    lwi_folk_write(writer, realm);
}

lw_status lw_realm_save(const lw_realm *realm, lw_archive *archive, const char *name,
                        lw_error *error)
{
    LWI_REQUIRE(realm, error);
    section_name names;
    LWI_TRY(start_names(&names, name, error));
    if (realm->planet) {
        LWI_TRY(lw_planet_save(realm->planet, archive, named(&names, "planet"), error));
        LWI_TRY(lw_settlement_save(realm->settlement, archive, named(&names, "settlement"), error));
        LWI_TRY(lw_terrain_save(realm->terrain, archive, named(&names, "terrain"), error));
        LWI_TRY(lw_voxel_save(realm->voxel, archive, named(&names, "voxel"), error));
        LWI_TRY(lw_flora_save(realm->flora, archive, named(&names, "flora"), error));
    }
    LWI_TRY(lw_sky_save(realm->sky, archive, named(&names, "sky"), error));
    LWI_TRY(lw_sky_weather_save(realm->weather, archive, named(&names, "weather"), error));
    LWI_TRY(lw_roads_save(realm->roads, archive, named(&names, "roads"), error));
    LWI_TRY(lw_circuit_save(realm->circuit, archive, named(&names, "circuit"), error));
    LWI_TRY(lw_news_save(realm->news, archive, named(&names, "news"), error));
    LWI_TRY(lw_roads_save(realm->streets, archive, named(&names, "streets"), error));
    LWI_TRY(lw_traffic_save(realm->traffic, archive, named(&names, "traffic"), error));
    LWI_TRY(lw_ai_save(realm->ai, archive, named(&names, "ai"), error));
    return lwi_archive_store(archive, name, TAG, VERSION, write_realm, realm, error);
}

uint64_t lw_realm_hash(const lw_realm *realm)
{
    if (!realm)
        return 0;
    const uint64_t hashes[] = {lw_planet_hash(realm->planet),
                               lw_settlement_hash(realm->settlement),
                               lw_terrain_hash(realm->terrain),
                               lw_voxel_hash(realm->voxel),
                               lw_flora_hash(realm->flora),
                               lw_sky_hash(realm->sky),
                               lw_sky_weather_hash(realm->weather),
                               lw_roads_hash(realm->roads),
                               lw_circuit_hash(realm->circuit),
                               lw_news_hash(realm->news),
                               lw_roads_hash(realm->streets),
                               lw_traffic_hash(realm->traffic),
                               lw_ai_hash(realm->ai)};
    uint64_t hash = lwi_hash_object(write_realm, realm);
    for (size_t i = 0; i < LWI_COUNT(hashes); i++)
        hash = lwi_draw(hash, hashes[i]);
    return hash;
}

static bool is_length(double metres)
{
    return metres >= 0 && metres <= 1e13;
}

static bool facts_are_sound(const lwi_realm_facts *facts)
{
    lw_calendar_desc calendar = {sizeof calendar, 1, facts->day_length, facts->year_length};
    lw_date date;
    return lw_calendar_date(&calendar, facts->time, &date, NULL) == LW_OK && facts->start >= 0 &&
           facts->time >= facts->start && is_length(facts->radius) && is_length(facts->wrap_x) &&
           is_length(facts->wrap_z) && facts->without <= LWI_REALM_WIRING &&
           facts->has_planet <= 1 && (facts->has_planet || (!facts->region && facts->radius == 0));
}

static lw_status load_ground(lw_realm *realm, const lw_archive *archive, section_name *names,
                             lw_error *error)
{
    lw_context *context = realm->context;
    LWI_TRY(lw_planet_load(context, archive, named(names, "planet"), &realm->planet, error));
    LWI_TRY(lw_settlement_load(context, archive, named(names, "settlement"), &realm->settlement,
                               error));
    LWI_TRY(lw_terrain_load(context, archive, named(names, "terrain"), &realm->terrain, error));
    lw_voxel_desc field = lwi_realm_field(realm);
    LWI_TRY(lw_voxel_load(context, &field, archive, named(names, "voxel"), &realm->voxel, error));
    LWI_TRY(lw_voxel_create(context, &field, &realm->bare, error));
    lw_flora_desc flora;
    lw_flora_desc_init(&flora, sizeof flora);
    flora.voxel = realm->voxel;
    return lw_flora_load(context, &flora, archive, named(names, "flora"), &realm->flora, error);
}

static lw_status load_modules(lw_realm *realm, const lw_archive *archive, section_name *names,
                              lw_error *error)
{
    lw_context *context = realm->context;
    if (realm->facts.has_planet)
        LWI_TRY(load_ground(realm, archive, names, error));
    LWI_TRY(lw_sky_load(context, archive, named(names, "sky"), &realm->sky, error));
    LWI_TRY(lw_sky_weather_load(context, archive, named(names, "weather"), &realm->weather, error));
    LWI_TRY(lw_roads_load(context, archive, named(names, "roads"), &realm->roads, error));
    LWI_TRY(lw_circuit_load(context, archive, named(names, "circuit"), &realm->circuit, error));
    LWI_TRY(
        lw_news_load(context, realm->roads, archive, named(names, "news"), &realm->news, error));
    LWI_TRY(lw_roads_load(context, archive, named(names, "streets"), &realm->streets, error));
    LWI_TRY(lw_traffic_load(context, realm->streets, archive, named(names, "traffic"),
                            &realm->traffic, error));
    return lw_ai_load(context, realm->traffic, archive, named(names, "ai"), &realm->ai, error);
}

static bool is_near(lwi_vec3 position)
{
    return lwi_length(position) <= 1e13;
}

static bool town_is_sound(const lw_realm *realm, const lwi_town_facts *town)
{
    bool trades = town->market < realm->town_ids.used &&
                  realm->towns[town->market].facts.market == town->market;
    return (town->abandoned > 0 ? town->market == LWI_NO_INDEX : town->abandoned == 0 && trades) &&
           is_near(town->site) && is_near(town->position) && is_length(town->food) &&
           town->pasture >= 0 && town->pasture <= 1 && is_length(town->age) &&
           town->climate.size == sizeof town->climate && !town->name[LW_MAX_NAME];
}

static lw_status read_towns(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    LWI_TRY(lwi_ids_read(realm->context, reader, &realm->town_ids, LW_REALM_MAX_TOWNS, error));
    uint32_t count = realm->town_ids.used;
    if (realm->town_ids.living != count || !lwi_reader_has(reader, count, sizeof(lwi_town_facts)))
        return lwi_fail_damaged(reader, "its towns are cut short", error);
    realm->towns = lwi_alloc_zero(realm->context, count, sizeof *realm->towns);
    if (!realm->towns)
        return lwi_fail_memory(error);
    realm->town_capacity = count;
    for (uint32_t i = 0; i < count; i++) {
        lwi_read(reader, &realm->towns[i].facts, sizeof(lwi_town_facts));
        if (lwi_read_u32(reader))
            LWI_TRY(lwi_town_plan_read(realm->context, reader, &realm->towns[i].plan, error));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!town_is_sound(realm, &realm->towns[i].facts))
            return lwi_fail_damaged(reader, "a town is out of range", error);
    }
    return LW_OK;
}

static lw_status read_realm(lwi_reader *reader, lw_realm *realm, const lw_archive *archive,
                            section_name *names, lw_error *error)
{
    lwi_read(reader, &realm->facts, sizeof realm->facts);
    if (reader->failed || !facts_are_sound(&realm->facts))
        return lwi_fail_damaged(reader, "its settings are out of range", error);
    LWI_TRY(load_modules(realm, archive, names, error));
    if (realm->facts.region > lw_planet_region_count(realm->planet))
        return lwi_fail_damaged(reader, "its planet lacks the settled region", error);
    LWI_TRY(read_towns(reader, realm, error));
    LWI_TRY(lwi_works_read(reader, realm, error));
    LWI_TRY(lwi_life_read(reader, realm, error));
    LWI_TRY(lwi_folk_read(reader, realm, error));
    return lwi_reader_finish(reader, error);
}

lw_status lw_realm_load(lw_context *context, const lw_archive *archive, const char *name,
                        lw_realm **realm, lw_error *error)
{
    LWI_REQUIRE_OUT(realm, error);
    section_name names;
    lwi_reader reader;
    LWI_TRY(start_names(&names, name, error));
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_realm *loaded = lwi_realm_new(context);
    if (!loaded)
        return lwi_fail_memory(error);
    lw_status status = read_realm(&reader, loaded, archive, &names, error);
    if (status == LW_OK)
        *realm = loaded;
    else
        lw_realm_destroy(loaded);
    return status;
}
