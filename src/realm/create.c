/* Making a realm, and handing out what it holds. */
#include "realm/create.h"

#include "core/desc.h"
#include "core/maths.h"
#include "core/memory.h"
#include "realm/towns.h"

#define EARTH_RADIUS 6371000.0
/* Weather is shrunk with a small planet, but no further: a shower must outlast a walk under it. */
#define LEAST_WEATHER_SCALE 0.05
#define LONGEST_LIFE_START 1e18 /* Microseconds. */

static const lw_realm_desc defaults = {
    .size = sizeof defaults, .years = 500, .voxel_size = 0.25, .day_length = 86400000000};

void lw_realm_desc_init(lw_realm_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status read_desc(lw_realm_desc *desc, const lw_realm_desc *given, lw_error *error)
{
    LWI_TRY(lwi_desc_read(desc, sizeof *desc, given, "lw_realm_desc", error));
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_REALM_EMPTY, error));
    LWI_TRY(lwi_check_range("without", desc->without, 0, LWI_REALM_WIRING, error));
    LWI_TRY(lwi_check_range("years", desc->years, 0, LW_SETTLEMENT_MAX_YEARS, error));
    LWI_TRY(lwi_check_range("voxel_size", desc->voxel_size, 0.001, 10000, error));
    lw_calendar_desc calendar = {sizeof calendar, 1, desc->day_length,
                                 desc->year_length ? desc->year_length : desc->day_length};
    lw_date date;
    LWI_TRY(lw_calendar_date(&calendar, 0, &date, error));
    if (desc->settlement && !desc->planet)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "settlement is given without its planet");
    bool described = desc->planet_desc || desc->region_desc;
    if (desc->planet && described)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "planet is given with a description of another");
    if (desc->flags & LW_REALM_EMPTY && (desc->planet || described))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "an empty realm can have no planet");
    return LW_OK;
}

lw_realm *lwi_realm_new(lw_context *context)
{
    lw_realm *realm = lwi_alloc(context, 1, sizeof *realm);
    if (realm)
        *realm = (lw_realm){.context = context, .town_ids = {.kind = LWI_ID_REALM_TOWN}};
    return realm;
}

lw_voxel_desc lwi_realm_field(const lw_realm *realm)
{
    lw_voxel_desc field;
    lw_voxel_desc_init(&field, sizeof field);
    field.voxel_size = realm->facts.voxel_size;
    field.terrain = realm->terrain;
    return field;
}

static lw_status make_ground(lw_realm *realm, lw_error *error)
{
    lwi_realm_facts *facts = &realm->facts;
    lw_surface_info shape;
    LWI_TRY(lw_surface_get_info(lw_planet_surface(realm->planet), &shape, sizeof shape));
    facts->has_planet = 1;
    facts->radius = shape.kind == LW_SURFACE_SPHERE ? shape.radius : 0;
    facts->wrap_x = facts->radius == 0 && shape.wrap & LW_WRAP_X ? shape.width : 0;
    facts->wrap_z = facts->radius == 0 && shape.wrap & LW_WRAP_Z ? shape.depth : 0;

    lw_terrain_desc terrain;
    lw_terrain_desc_init(&terrain, sizeof terrain);
    terrain.seed = facts->seed;
    terrain.planet = realm->planet;
    LWI_TRY(lw_terrain_create(realm->context, &terrain, &realm->terrain, error));
    lw_voxel_desc field = lwi_realm_field(realm);
    LWI_TRY(lw_voxel_create(realm->context, &field, &realm->voxel, error));
    LWI_TRY(lw_voxel_create(realm->context, &field, &realm->bare, error));
    lw_flora_desc flora;
    lw_flora_desc_init(&flora, sizeof flora);
    flora.seed = facts->seed;
    flora.voxel = realm->voxel;
    return lw_flora_create(realm->context, &flora, &realm->flora, error);
}

/* Life starts at the midnight that begins the year after the settlement's last. */
static lw_status set_clock(lw_realm *realm, const lw_planet_desc *planet, lw_error *error)
{
    lwi_realm_facts *facts = &realm->facts;
    lw_settlement_info history = {0};
    if (realm->settlement)
        LWI_TRY(lw_settlement_get_info(realm->settlement, &history, sizeof history));
    if (!facts->year_length)
        facts->year_length =
            (int64_t)LWI_MIN(planet->year_days * (double)facts->day_length + 0.5, 0x1p60);
    LWI_TRY(lwi_check_range("the settlement's years in microseconds",
                            history.year * (double)facts->year_length, 0, LONGEST_LIFE_START,
                            error));
    lw_calendar_desc calendar = {sizeof calendar, 1, facts->day_length, facts->year_length};
    LWI_TRY(lw_calendar_time(&calendar, &(lw_date){.year = history.year}, &facts->start, error));
    facts->time = facts->start;
    return LW_OK;
}

static lw_status make_heavens(lw_realm *realm, const lw_planet_desc *planet, lw_error *error)
{
    const lwi_realm_facts *facts = &realm->facts;
    lw_sky_desc sky;
    lw_sky_desc_init(&sky, sizeof sky);
    sky.seed = facts->seed;
    sky.day_length = facts->day_length;
    sky.year_length = facts->year_length;
    sky.radius = facts->radius > 0 ? facts->radius : sky.radius;
    sky.tilt = planet->tilt;
    sky.sunlight = planet->sunlight;
    sky.spin = planet->spin;
    LWI_TRY(lw_sky_create(realm->context, &sky, &realm->sky, error));

    lw_sky_weather_desc weather;
    lw_sky_weather_desc_init(&weather, sizeof weather);
    weather.round = facts->radius > 0;
    weather.seed = facts->seed;
    weather.day_length = facts->day_length;
    weather.year_length = facts->year_length;
    weather.radius = sky.radius;
    weather.wrap_x = facts->wrap_x;
    weather.scale = lwi_clamp(sky.radius / EARTH_RADIUS, LEAST_WEATHER_SCALE, 1);
    weather.spin = planet->spin;
    return lw_sky_weather_create(realm->context, &weather, &realm->weather, error);
}

static lw_status make_realm(lw_realm *realm, const lw_realm_desc *desc, lw_error *error)
{
    lwi_progress progress = {desc->progress, desc->user, "life"};
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    if (!(desc->flags & LW_REALM_EMPTY)) {
        LWI_TRY(lwi_realm_make_land(realm, desc, error));
        LWI_TRY(lw_planet_get_desc(realm->planet, &planet, sizeof planet));
        LWI_TRY(lwi_progress_report(&progress, 0, error));
        LWI_TRY(make_ground(realm, error));
    }
    LWI_TRY(set_clock(realm, &planet, error));
    if (realm->voxel)
        LWI_TRY(lw_fluid_advance(realm->voxel, realm->facts.start, error));
    LWI_TRY(make_heavens(realm, &planet, error));
    lw_roads_desc roads = {sizeof roads, realm->facts.radius > 0, realm->facts.wrap_x,
                           realm->facts.wrap_z};
    LWI_TRY(lw_roads_create(realm->context, &roads, &realm->roads, error));
    LWI_TRY(lwi_works_create(realm, error));
    LWI_TRY(lwi_life_create(realm, error));
    LWI_TRY(lwi_folk_create(realm, error));
    if (realm->settlement)
        LWI_TRY(lwi_realm_take_settlement(realm, &progress, error));
    return lwi_progress_report(&progress, 1, error);
}

lw_status lw_realm_create(lw_context *context, const lw_realm_desc *desc, lw_realm **realm,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(realm, error);
    lw_realm_desc own = defaults;
    LWI_TRY(read_desc(&own, desc, error));
    lw_realm *made = lwi_realm_new(context);
    if (!made)
        return lwi_fail_memory(error);
    made->facts = (lwi_realm_facts){.seed = own.seed,
                                    .day_length = own.day_length,
                                    .year_length = own.year_length,
                                    .voxel_size = own.voxel_size,
                                    .without = own.without};
    lw_status status = make_realm(made, &own, error);
    if (status == LW_OK) {
        *realm = made;
        return LW_OK;
    }
    made->planet = own.planet ? NULL : made->planet;
    made->settlement = own.settlement ? NULL : made->settlement;
    lw_realm_destroy(made);
    return status;
}

void lw_realm_destroy(lw_realm *realm)
{
    if (!realm)
        return;
    lwi_folk_destroy(realm);
    lwi_life_destroy(realm);
    lwi_works_destroy(realm);
    for (uint32_t i = 0; realm->towns && i < realm->town_ids.used; i++)
        lw_structure_plan_destroy(realm->towns[i].plan);
    lwi_free(realm->towns);
    lwi_free(realm->town_ids.slots);
    lw_ai_destroy(realm->ai);
    lw_traffic_destroy(realm->traffic);
    lw_roads_destroy(realm->streets);
    lw_news_destroy(realm->news);
    lw_circuit_destroy(realm->circuit);
    lw_roads_destroy(realm->roads);
    lw_sky_weather_destroy(realm->weather);
    lw_sky_destroy(realm->sky);
    lw_flora_destroy(realm->flora);
    lw_voxel_destroy(realm->bare);
    lw_voxel_destroy(realm->voxel);
    lw_terrain_destroy(realm->terrain);
    lw_settlement_destroy(realm->settlement);
    lw_planet_destroy(realm->planet);
    lwi_free(realm);
}

lw_status lw_realm_get_info(const lw_realm *realm, lw_realm_info *info, size_t size)
{
    if (!realm)
        return LW_ERROR_ARGUMENT;
    const lwi_realm_facts *facts = &realm->facts;
    lw_realm_info record = {facts->time,   facts->start,   facts->day_length,    facts->year_length,
                            facts->radius, facts->without, realm->town_ids.used, facts->voxel_size};
    return lwi_record_write(info, size, &record, sizeof record);
}

lw_status lw_realm_get_modules(lw_realm *realm, lw_realm_modules *modules, size_t size)
{
    if (!realm)
        return LW_ERROR_ARGUMENT;
    lw_realm_modules record = {realm->planet,  realm->settlement, realm->terrain, realm->voxel,
                               realm->flora,   realm->sky,        realm->weather, realm->roads,
                               realm->circuit, realm->news,       realm->ai,      realm->traffic};
    return lwi_record_write(modules, size, &record, sizeof record);
}

lw_status lw_realm_set_wiring(lw_realm *realm, uint32_t without, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_TRY(lwi_check_range("without", without, 0, LWI_REALM_WIRING, error));
    realm->facts.without = without;
    lwi_life_rewire(realm);
    return LW_OK;
}
