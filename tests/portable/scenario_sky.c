/* A dusk under a small catalogue, and a forced storm on a planet through a save and a load. */
#include "scenario.h"

#define HOUR INT64_C(3600000000)

static lw_status look(const lw_sky *sky, uint64_t *hash, lw_error *error)
{
    static const float directions[9] = {0, 1, 0, -1, 0.1f, 0.3f, 0.5f, 0.4f, -1};
    lw_sky_view_desc view;
    lw_sky_view_desc_init(&view, sizeof view);
    view.latitude = 0.3;
    view.time = 402 * HOUR;
    view.cloud = 0.2f;
    struct {
        lw_sky_body bodies[7];
        lw_sky_light light;
        lw_sky_star stars[2];
        float colours[9], galaxy[9];
    } seen = {0};
    lw_status status =
        lw_sky_list_bodies(sky, &view, seen.bodies, sizeof *seen.bodies, 7, NULL, error);
    if (status == LW_OK)
        status = lw_sky_get_light(sky, &view, &seen.light, sizeof seen.light, error);
    if (status == LW_OK)
        status = lw_sky_list_stars(sky, &view, 6, seen.stars, sizeof *seen.stars, 2, NULL, error);
    if (status == LW_OK)
        status = lw_sky_colours(sky, &view, directions, 3, seen.colours, error);
    if (status == LW_OK)
        status = lw_sky_milky_way(sky, &view, directions, 3, seen.galaxy, error);
    scenario_fold(hash, &seen, sizeof seen);
    return status;
}

static lw_status heavens(lw_context *context, lw_archive *archive, uint64_t *hash, lw_error *error)
{
    static const char catalogue[] = "dec_deg,ra_hours,mag\n20,3,1.5\n-5,0.5,0.2\n";
    lw_sky_desc desc;
    lw_sky_desc_init(&desc, sizeof desc);
    desc.stars = 2;
    lw_sky *invented = NULL, *loaded = NULL, *earth = NULL;
    lw_status status = lw_sky_create(context, &desc, &invented, error);
    if (status == LW_OK)
        status = lw_sky_read_stars_csv(invented, catalogue, sizeof catalogue - 1, error);
    if (status == LW_OK)
        status = lw_sky_save(invented, archive, "sky", error);
    if (status == LW_OK)
        status = lw_sky_load(context, archive, "sky", &loaded, error);
    desc.earth = 1;
    if (status == LW_OK)
        status = lw_sky_create(context, &desc, &earth, error);
    if (status == LW_OK)
        status = look(loaded, hash, error);
    if (status == LW_OK)
        status = look(earth, hash, error);
    lw_sky_destroy(invented);
    lw_sky_destroy(loaded);
    lw_sky_destroy(earth);
    return status;
}

static lw_status feel(const lw_sky_weather *weather, int64_t time, uint64_t *hash, lw_error *error)
{
    lw_sky_climate_desc place;
    lw_sky_climate_desc_init(&place, sizeof place);
    place.position[0] = place.position[1] = 4e6;
    lw_sky_weather_sample sample = {0};
    lw_sky_weather_day day = {0};
    lw_sky_strike strikes[60] = {0};
    float map[16] = {0};
    lw_status status =
        lw_sky_weather_samples(weather, &place, 1, time, &sample, sizeof sample, error);
    if (status == LW_OK)
        status = lw_sky_weather_days(weather, &place, 1, time, &day, sizeof day, error);
    if (status == LW_OK)
        status = lw_sky_weather_cloud_map(weather, &place, time, LW_SKY_LOW, 2000, 4, map, error);
    if (status == LW_OK)
        status = lw_sky_weather_list_strikes(weather, &place, time, time + HOUR / 60, strikes, 60,
                                             NULL, error);
    scenario_fold(hash, &sample, sizeof sample);
    scenario_fold(hash, &day, sizeof day);
    scenario_fold(hash, map, sizeof map);
    scenario_fold(hash, strikes, sizeof strikes);
    return status;
}

static lw_status storm(lw_context *context, lw_archive *archive, uint64_t *hash, lw_error *error)
{
    lw_sky_weather_desc desc;
    lw_sky_weather_desc_init(&desc, sizeof desc);
    desc.round = 1;
    lw_sky_forcing_desc forcing;
    lw_sky_forcing_desc_init(&forcing, sizeof forcing);
    forcing.flags = LW_SKY_FORCE_THUNDER;
    forcing.thunder = 9;
    forcing.rain_factor = 3;
    lw_sky_weather *weather = NULL, *loaded = NULL;
    lw_status status = lw_sky_weather_create(context, &desc, &weather, error);
    if (status == LW_OK)
        status = lw_sky_weather_add_forcing(weather, &forcing, NULL, error);
    if (status == LW_OK)
        status = lw_sky_weather_save(weather, archive, "weather", error);
    if (status == LW_OK)
        status = lw_sky_weather_load(context, archive, "weather", &loaded, error);
    for (int64_t i = -2; i < 4 && status == LW_OK; i++)
        status = feel(loaded, i * 100 * HOUR + HOUR / 7, hash, error);
    lw_sky_weather_destroy(weather);
    lw_sky_weather_destroy(loaded);
    return status;
}

lw_status scenario_sky(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_archive *archive = NULL;
    lw_status status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = storm(context, archive, hash, error);
    if (status == LW_OK)
        status = heavens(context, archive, hash, error);
    lw_archive_destroy(archive);
    return status;
}
