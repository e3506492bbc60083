/* Questions about any place. */
#include "core/desc.h"
#include "core/maths.h"
#include "realm/realm.h"
#include "settlement/settlement.h"

#define FARTHEST 1e12

static lwi_vec3 vec_of(const double *position)
{
    return (lwi_vec3){position[0], position[1], position[2]};
}

lw_status lwi_realm_check_position(const char *name, const double *position, lw_error *error)
{
    if (!position)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is NULL", name);
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range(name, position[axis], -FARTHEST, FARTHEST, error));
    return LW_OK;
}

static double shorter(double gap, double wrap)
{
    return wrap > 0 ? gap - wrap * floor(gap / wrap + 0.5) : gap;
}

double lwi_realm_distance(const lw_realm *realm, lwi_vec3 a, lwi_vec3 b)
{
    return lwi_length((lwi_vec3){shorter(a.x - b.x, realm->facts.wrap_x), a.y - b.y,
                                 shorter(a.z - b.z, realm->facts.wrap_z)});
}

const lw_planet *lwi_realm_settled(const lw_realm *realm)
{
    uint32_t region = realm->facts.region;
    return region ? lw_planet_region(realm->planet, region - 1) : realm->planet;
}

lw_status lwi_realm_from_settled(const lw_realm *realm, double *positions, size_t count,
                                 lw_error *error)
{
    return realm->facts.region && count
               ? lw_region_to_parent(lwi_realm_settled(realm), positions, count, positions, error)
               : LW_OK;
}

lwi_vec3 lwi_realm_at_altitude(const lw_realm *realm, lwi_vec3 position, double altitude)
{
    if (realm->facts.radius == 0)
        return (lwi_vec3){position.x, altitude, position.z};
    lwi_vec3 up = lwi_length(position) > 1e-30 ? lwi_unit(position) : (lwi_vec3){0, 0, 1};
    return lwi_scale(up, realm->facts.radius + altitude);
}

static double altitude_of(const lw_realm *realm, lwi_vec3 position)
{
    return realm->facts.radius > 0 ? lwi_length(position) - realm->facts.radius : position.y;
}

lwi_vec3 lwi_realm_ground(const lw_realm *realm, lwi_vec3 position)
{
    double at[3] = {position.x, position.y, position.z}, altitude = 0;
    if (!realm->terrain || lw_terrain_heights(realm->terrain, at, 1, 0, &altitude) != LW_OK)
        return position;
    return lwi_realm_at_altitude(realm, position, altitude);
}

uint32_t lwi_realm_nearest_town(const lw_realm *realm, lwi_vec3 position)
{
    uint32_t nearest = LWI_NO_INDEX;
    double least = INFINITY;
    for (uint32_t i = 0; i < realm->town_ids.used; i++) {
        const lwi_town_facts *town = &realm->towns[i].facts;
        double distance = lwi_realm_distance(realm, town->position, position);
        if (town->abandoned == 0 && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* A position on the finest surface that holds it. */
typedef struct footing {
    const lw_surface *surface;
    double at[3];
    bool settled;
} footing;

static footing footing_of(const lw_realm *realm, const double *position)
{
    lwi_vec3 level = lwi_realm_at_altitude(realm, vec_of(position), 0);
    footing whole = {
        lw_planet_surface(realm->planet), {level.x, level.y, level.z}, !realm->facts.region};
    const lw_planet *region = lwi_realm_settled(realm);
    footing fine = {lw_planet_surface(region), .settled = true};
    lw_surface_info shape;
    if (whole.settled || lw_region_from_parent(region, whole.at, 1, fine.at, NULL) ||
        lw_surface_get_info(fine.surface, &shape, sizeof shape))
        return whole;
    bool within = fine.at[0] >= 0 && fine.at[0] <= shape.width && fine.at[2] >= 0 &&
                  fine.at[2] <= shape.depth;
    return within ? fine : whole;
}

static lw_status sample_months(const footing *foot, const char *layer, float *months,
                               lw_error *error)
{
    char name[LW_MAX_NAME + 1] = "";
    size_t length = strlen(layer);
    memcpy(name, layer, length + 1);
    for (int month = 1; month <= LW_MONTHS; month++) {
        name[length] = (char)('0' + month / 10);
        name[length + 1] = (char)('0' + month % 10);
        LWI_TRY(lw_surface_sample(foot->surface, name, foot->at, 1, &months[month - 1], error));
    }
    return LW_OK;
}

static lw_status climate_at(const lw_realm *realm, const double *position,
                            lw_sky_climate_desc *climate, lw_error *error)
{
    lw_sky_climate_desc_init(climate, sizeof *climate);
    if (!realm->planet) {
        uint32_t town = lwi_realm_nearest_town(realm, vec_of(position));
        if (town != LWI_NO_INDEX)
            *climate = realm->towns[town].facts.climate;
        memcpy(climate->position, position, sizeof climate->position);
        return LW_OK;
    }
    footing foot = footing_of(realm, position);
    lwi_vec3 level = lwi_realm_at_altitude(realm, vec_of(position), 0);
    memcpy(climate->position, &level, sizeof level);
    LWI_TRY(sample_months(&foot, "temperature_", climate->temperature, error));
    LWI_TRY(sample_months(&foot, "rainfall_", climate->rainfall, error));
    LWI_TRY(lw_surface_sample(foot.surface, "wind_east", foot.at, 1, &climate->wind_east, error));
    return lw_surface_sample(foot.surface, "wind_north", foot.at, 1, &climate->wind_north, error);
}

lw_status lw_realm_get_climate(const lw_realm *realm, const double *position,
                               lw_sky_climate_desc *climate, size_t size, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_REQUIRE(climate, error);
    LWI_TRY(lwi_check_range("size", (double)size, sizeof climate->size, UINT32_MAX, error));
    LWI_TRY(lwi_realm_check_position("position", position, error));
    lw_sky_climate_desc found;
    LWI_TRY(climate_at(realm, position, &found, error));
    lwi_desc_init(climate, size, &found, sizeof found);
    return LW_OK;
}

static lw_status weather_at(const lw_realm *realm, const double *position,
                            lw_sky_weather_sample *sample, lw_error *error)
{
    lw_sky_climate_desc climate;
    LWI_TRY(climate_at(realm, position, &climate, error));
    return lw_sky_weather_samples(realm->weather, &climate, 1, realm->facts.time, sample,
                                  sizeof *sample, error);
}

/* A flat map lies between the latitudes of its planet's description, and an empty realm at the
 * default one. Only a map that goes round has longitudes. */
static void locate(const lw_realm *realm, const double *position, double *latitude,
                   double *longitude)
{
    const double *at = position;
    if (realm->facts.radius > 0) {
        *latitude = lwi_atan2(at[1], sqrt(at[0] * at[0] + at[2] * at[2]));
        *longitude = lwi_atan2(at[0], at[2]);
        return;
    }
    lw_planet_desc planet;
    lw_surface_info shape = {.depth = 1};
    lw_planet_desc_init(&planet, sizeof planet);
    if (realm->planet) {
        lw_planet_get_desc(realm->planet, &planet, sizeof planet);
        lw_surface_get_info(lw_planet_surface(realm->planet), &shape, sizeof shape);
    }
    double wrap = realm->facts.wrap_x;
    *latitude = lwi_lerp(planet.north_latitude, planet.south_latitude,
                         lwi_clamp(at[2] / shape.depth, 0, 1));
    *longitude = wrap > 0 ? 2 * LWI_PI * shorter(at[0] - wrap / 2, wrap) / wrap : 0;
}

lw_status lw_realm_get_sky_view(const lw_realm *realm, const double *position,
                                lw_sky_view_desc *view, size_t size, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_REQUIRE(view, error);
    LWI_TRY(lwi_check_range("size", (double)size, sizeof view->size, UINT32_MAX, error));
    LWI_TRY(lwi_realm_check_position("position", position, error));
    lw_sky_weather_sample weather;
    LWI_TRY(weather_at(realm, position, &weather, error));
    lw_sky_view_desc found;
    lw_sky_view_desc_init(&found, sizeof found);
    found.round = realm->facts.radius > 0;
    found.time = realm->facts.time;
    locate(realm, position, &found.latitude, &found.longitude);
    found.height = lwi_clamp(altitude_of(realm, vec_of(position)), 0, 1e9);
    found.cloud = weather.cloud;
    found.cloud_depth = weather.cloud_depth;
    lwi_desc_init(view, size, &found, sizeof found);
    return LW_OK;
}

static lw_status describe_ground(const lw_realm *realm, const double *position,
                                 lw_realm_place *place, lw_error *error)
{
    footing foot = footing_of(realm, position);
    lwi_vec3 ground = lwi_realm_ground(realm, lwi_realm_at_altitude(realm, vec_of(position), 0));
    lw_water_sample water;
    lw_layer biomes;
    uint32_t cell = 0;
    memcpy(place->ground, &ground, sizeof ground);
    place->altitude = altitude_of(realm, ground);
    LWI_TRY(lw_terrain_water(realm->terrain, place->ground, 1, 0, &water));
    place->water_depth = LWI_MAX(water.level - place->altitude, 0);
    LWI_TRY(lw_surface_locate(foot.surface, foot.at, 1, &cell, error));
    if (cell != LW_NO_CELL &&
        lw_surface_find_layer(foot.surface, "biome", &biomes, sizeof biomes) == LW_OK &&
        biomes.type == LW_LAYER_U8)
        place->biome = ((const uint8_t *)biomes.values)[cell];
    if (!foot.settled)
        return LW_OK;
    LWI_TRY(lw_surface_locate(lw_settlement_surface(realm->settlement), foot.at, 1, &cell, error));
    if (cell != LW_NO_CELL)
        place->land = realm->settlement->meanings[realm->settlement->states[cell]].land;
    return LW_OK;
}

static lw_status describe(const lw_realm *realm, const double *position, lw_realm_place *place,
                          lw_error *error)
{
    *place = (lw_realm_place){.ground = {position[0], position[1], position[2]}};
    if (realm->planet)
        LWI_TRY(describe_ground(realm, position, place, error));
    locate(realm, position, &place->latitude, &place->longitude);
    lw_sky_weather_sample weather;
    LWI_TRY(weather_at(realm, position, &weather, error));
    place->temperature = weather.temperature;
    place->rain = weather.rain;
    uint32_t town = lwi_realm_nearest_town(realm, vec_of(place->ground));
    if (town != LWI_NO_INDEX) {
        place->town = lwi_id_at(&realm->town_ids, town);
        place->town_distance =
            lwi_realm_distance(realm, realm->towns[town].facts.position, vec_of(place->ground));
    }
    return LW_OK;
}

lw_status lw_realm_places(const lw_realm *realm, const double *positions, size_t count,
                          lw_realm_place *places, size_t size, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    if (!count)
        return LW_OK;
    LWI_REQUIRE(positions, error);
    LWI_REQUIRE(places, error);
    LWI_TRY(lwi_check_range("size", (double)size, 1, UINT32_MAX, error));
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_realm_check_position("a position", positions + 3 * i, error));
    for (size_t i = 0; i < count; i++) {
        lw_realm_place place;
        LWI_TRY(describe(realm, positions + 3 * i, &place, error));
        lwi_record_write((char *)places + i * size, size, &place, sizeof place);
    }
    return LW_OK;
}
