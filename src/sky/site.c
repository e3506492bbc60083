/* Places, and where they lie in the space that the weather's fields fill. */
#include "sky/weather.h"

#define STEERING 1.5    /* Fronts move with the wind aloft, which is so much faster. */
#define POLAR_CALM 0.02 /* Radians from a pole within which the wind dies. */
#define POLAR_DAY 0.5   /* The cosine of the latitude beyond which day and night grow alike. */

static lwi_vec3 position_of(const lwi_site *site)
{
    const double *at = site->place.position;
    return (lwi_vec3){at[0], at[1], at[2]};
}

static void locate_on_planet(lwi_site *site)
{
    lwi_vec3 position = position_of(site);
    lwi_vec3 up = lwi_length(position) > 1e-100 ? lwi_unit(position) : (lwi_vec3){0, 0, 1};
    double girth = sqrt(up.x * up.x + up.z * up.z);
    lwi_vec3 east =
        girth > 1e-12 ? (lwi_vec3){up.z / girth, 0, -up.x / girth} : (lwi_vec3){1, 0, 0};
    site->point = lwi_scale(up, site->weather->desc.radius);
    site->axes = (lwi_axes){east, up, lwi_cross(east, up)};
    site->bearing[0] = up.z / LWI_MAX(girth, POLAR_DAY);
    site->bearing[1] = up.x / LWI_MAX(girth, POLAR_DAY);
    site->calm = LWI_MIN(girth / POLAR_CALM, 1);
}

static void locate_on_map(lwi_site *site)
{
    const lw_sky_weather_desc *desc = &site->weather->desc;
    lwi_vec3 position = position_of(site);
    double turns = desc->wrap_x != 0 ? position.x / desc->wrap_x : 0;
    double longitude =
        desc->wrap_x != 0 ? LWI_TURN * (turns - floor(turns) - 0.5) : desc->longitude;
    double cosine = lwi_cos(longitude), sine = lwi_sin(longitude);
    site->bearing[0] = cosine;
    site->bearing[1] = sine;
    site->calm = 1;
    if (desc->wrap_x != 0) {
        double radius = desc->wrap_x / LWI_TURN;
        site->point = (lwi_vec3){radius * sine, -position.z, radius * cosine};
        site->axes = (lwi_axes){{cosine, 0, -sine}, {sine, 0, cosine}, {0, -1, 0}};
    } else {
        site->point = (lwi_vec3){position.x, -position.z, 0};
        site->axes = (lwi_axes){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    }
}

static void locate(lwi_site *site)
{
    if (site->weather->desc.round)
        locate_on_planet(site);
    else
        locate_on_map(site);
    site->bearing[1] *= site->weather->desc.spin;
    lwi_vec3 wind = {site->place.wind_east, 0, -site->place.wind_north};
    site->steering = lwi_scale(lwi_out_of(&site->axes, wind), STEERING * site->calm);
}

static lw_status read_place(const lw_sky_climate_desc *places, size_t index,
                            lw_sky_climate_desc *place, lw_error *error)
{
    lw_sky_climate_desc_init(place, sizeof *place);
    const char *given = (const char *)places + index * places->size;
    uint32_t size;
    memcpy(&size, given, sizeof size);
    if (size != places->size)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "size is %u; it must be the first one's, %u",
                        size, places->size);
    return lwi_desc_read(place, sizeof *place, given, "lw_sky_climate_desc", error);
}

lw_status lwi_sky_check_position(const char *name, const double *position, lw_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range(name, position[axis], -LW_SKY_MAX_COORDINATE, LW_SKY_MAX_COORDINATE,
                                error));
    return LW_OK;
}

static lw_status check_place(const lw_sky_climate_desc *places, size_t index, lw_error *error)
{
    lw_sky_climate_desc place, *desc = &place;
    LWI_TRY(read_place(places, index, desc, error));
    LWI_SKY_CHECK(reserved, 0, 0);
    LWI_TRY(lwi_sky_check_position("position", desc->position, error));
    for (int month = 0; month < LW_SKY_MONTHS; month++) {
        LWI_TRY(lwi_check_range("temperature", desc->temperature[month], -250, 250, error));
        LWI_TRY(lwi_check_range("rainfall", desc->rainfall[month], 0, 1e6, error));
    }
    LWI_SKY_CHECK(wind_east, -200, 200);
    LWI_SKY_CHECK(wind_north, -200, 200);
    return LW_OK;
}

lw_status lwi_sky_check_places(const lw_sky_weather *weather, const lw_sky_climate_desc *places,
                               size_t count, lw_error *error)
{
    LWI_REQUIRE(weather, error);
    if (count)
        LWI_REQUIRE(places, error);
    for (size_t i = 0; i < count; i++) {
        lw_status status = check_place(places, i, error);
        if (status != LW_OK) {
            lwi_report(error, status, "place %zu: %s", i, error ? error->message : "");
            return status;
        }
    }
    return LW_OK;
}

void lwi_sky_read_site(const lw_sky_weather *weather, const lw_sky_climate_desc *places,
                       size_t index, lwi_site *site)
{
    site->weather = weather;
    read_place(places, index, &site->place, NULL);
    locate(site);
}

lwi_vec3 lwi_sky_site_vector(const lwi_site *site, double east, double up, double north)
{
    lwi_vec3 local = {east, up, -north};
    return site->weather->desc.round ? lwi_out_of(&site->axes, local) : local;
}

void lwi_sky_shift_site(const lwi_site *site, double east, double south, lwi_site *shifted)
{
    lwi_vec3 from = site->weather->desc.round ? site->point : position_of(site);
    lwi_vec3 to = lwi_add(from, lwi_sky_site_vector(site, east, 0, -south));
    *shifted = *site;
    memcpy(shifted->place.position, (const double[]){to.x, to.y, to.z}, sizeof to);
    locate(shifted);
}

void lw_sky_climate_desc_init(lw_sky_climate_desc *desc, size_t size)
{
    static const lw_sky_climate_desc defaults = {
        .temperature = {3, 4, 7, 10, 14, 17, 19, 19, 15, 11, 7, 4},
        .rainfall = {65, 55, 55, 55, 65, 70, 70, 70, 65, 70, 70, 70},
        .wind_east = 3};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}
