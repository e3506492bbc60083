/* The host's forcings, and what they do to a moment. */
#include "sky/weather.h"

#include "core/ids.h"
#include "core/memory.h"

#define ALL_FLAGS (2 * LW_SKY_FORCE_TEMPERATURE - 1)
#define EVERYWHERE 1e13
#define RAIN_COVER 0.95 /* The cloud that forced rain brings. */

lw_status lwi_sky_check_forcing(const lw_sky_forcing_desc *desc, lw_error *error)
{
    LWI_SKY_CHECK(flags, 0, ALL_FLAGS);
    LWI_TRY(lwi_sky_check_time("start", desc->start, error));
    LWI_TRY(lwi_sky_check_time("end", desc->end, error));
    if (desc->end < desc->start)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "end is %lld; it must not be before start, %lld",
                        (long long)desc->end, (long long)desc->start);
    LWI_SKY_CHECK(ease, 1, LW_MAX_TIME);
    LWI_TRY(lwi_sky_check_position("centre", desc->centre, error));
    LWI_SKY_CHECK(radius, 0, EVERYWHERE);
    LWI_SKY_CHECK(edge, 1, EVERYWHERE);
    LWI_SKY_CHECK(rain_factor, 0, 100);
    LWI_SKY_CHECK(warming, -100, 100);
    LWI_SKY_CHECK(rain, 0, 1000);
    LWI_SKY_CHECK(cloud, 0, 1);
    LWI_SKY_CHECK(mist, 0, 1);
    LWI_SKY_CHECK(wind_east, -200, 200);
    LWI_SKY_CHECK(wind_north, -200, 200);
    LWI_SKY_CHECK(thunder, 0, LWI_MAX_THUNDER);
    LWI_SKY_CHECK(temperature, -250, 250);
    LWI_SKY_CHECK(reserved, 0, 0);
    return LW_OK;
}

static double distance_to(const lwi_site *site, const double *centre)
{
    const lw_sky_weather_desc *desc = &site->weather->desc;
    if (desc->round) {
        lwi_vec3 toward = {centre[0], centre[1], centre[2]}, up = site->axes.y;
        return desc->radius * lwi_atan2(lwi_length(lwi_cross(toward, up)), lwi_dot(toward, up));
    }
    double x = site->place.position[0] - centre[0], z = site->place.position[2] - centre[2];
    if (desc->wrap_x != 0)
        x -= desc->wrap_x * floor(x / desc->wrap_x + 0.5);
    return sqrt(x * x + z * z);
}

double lwi_sky_forcing_reach(const lw_sky_forcing_desc *forcing, const lwi_site *site)
{
    return lwi_smoothstep(forcing->edge, 0, distance_to(site, forcing->centre) - forcing->radius);
}

static double eased_since(int64_t start, int64_t ease, int64_t time)
{
    /* Unsigned, since two times can be 2^63 apart. */
    uint64_t gone = (uint64_t)time - (uint64_t)start;
    if (time <= start || gone >= (uint64_t)ease)
        return time > start;
    return lwi_smoothstep(0, (double)ease, (double)gone);
}

double lwi_sky_forcing_ease(const lw_sky_forcing_desc *forcing, int64_t time)
{
    return eased_since(forcing->start, forcing->ease, time) *
           (1 - eased_since(forcing->end, forcing->ease, time));
}

static void pull(double *value, double wanted, double strength)
{
    *value = *value * (1 - strength) + wanted * strength;
}

static void scale_rain(lwi_moment *moment, double factor)
{
    moment->rain *= factor;
    moment->thunder *= LWI_MIN(factor, 1);
}

/* A drought thins the fine weather's cloud and mist, and leaves the rain's own cloud. */
static void change_season(lwi_moment *moment, double factor)
{
    scale_rain(moment, factor);
    /* Bounded, since many forcings could multiply beyond any float. */
    moment->rain = LWI_MIN(moment->rain, 1e12);
    moment->wetness = LWI_MIN(moment->wetness * factor, 1e12);
    double dryness = LWI_MAX(1 - factor, 0), *low = &moment->cover[LW_SKY_LOW];
    *low *= 1 - 0.7 * dryness * lwi_smoothstep(0.7, 0.3, *low);
    moment->cover[LW_SKY_MIST] *= 1 - dryness;
}

/* Rain stops in the first half of the easing, and the cloud breaks in the second. */
static void force_cloud(lwi_moment *moment, double cover, double strength)
{
    double allowed = lwi_smoothstep(0.5, 0.8, cover);
    scale_rain(moment, lwi_lerp(1, allowed, LWI_MIN(2 * strength, 1)));
    double *low = &moment->cover[LW_SKY_LOW];
    pull(low, cover, cover < *low ? LWI_MAX(2 * strength - 1, 0) : strength);
    pull(&moment->cover[LW_SKY_HIGH], cover, strength);
}

/* Cloud gathers in the first half, and the rain builds in the second. */
static void force_rain(lwi_moment *moment, double rain, double strength)
{
    double *low = &moment->cover[LW_SKY_LOW], late = LWI_MAX(2 * strength - 1, 0);
    if (rain > 0 && *low < RAIN_COVER)
        pull(low, RAIN_COVER, LWI_MIN(2 * strength, 1));
    pull(&moment->rain, rain, late * late);
    moment->thunder *= 1 - late * late;
}

void lwi_sky_apply_forcing(const lw_sky_forcing_desc *forcing, double strength, lwi_moment *moment)
{
    if (strength <= 0)
        return;
    if (forcing->rain_factor != 1)
        change_season(moment, lwi_lerp(1, forcing->rain_factor, strength));
    if (forcing->flags & LW_SKY_FORCE_CLOUD)
        force_cloud(moment, forcing->cloud, strength);
    if (forcing->flags & LW_SKY_FORCE_RAIN)
        force_rain(moment, forcing->rain, strength);
    if (forcing->flags & LW_SKY_FORCE_MIST)
        pull(&moment->cover[LW_SKY_MIST], forcing->mist, strength);
    if (forcing->flags & LW_SKY_FORCE_WIND) {
        pull(&moment->wind_east, forcing->wind_east, strength);
        pull(&moment->wind_north, forcing->wind_north, strength);
    }
    if (forcing->flags & LW_SKY_FORCE_THUNDER)
        pull(&moment->thunder, forcing->thunder, strength);
    if (forcing->flags & LW_SKY_FORCE_TEMPERATURE)
        pull(&moment->temperature, forcing->temperature, strength);
    moment->temperature += forcing->warming * strength;
}

static lw_status find(const lw_sky_weather *weather, uint64_t id, size_t *index, lw_error *error)
{
    LWI_REQUIRE(weather, error);
    for (*index = 0; *index < weather->forcing_count; ++*index)
        if (weather->forcings[*index].id == id)
            return LW_OK;
    return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no forcing %llu", (unsigned long long)id);
}

void lw_sky_forcing_desc_init(lw_sky_forcing_desc *desc, size_t size)
{
    const lw_sky_forcing_desc defaults = {.end = LW_MAX_TIME,
                                          .ease = 600 * LWI_SECOND,
                                          .radius = EVERYWHERE,
                                          .edge = 10000,
                                          .rain_factor = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_sky_weather_add_forcing(lw_sky_weather *weather, const lw_sky_forcing_desc *desc,
                                     uint64_t *id, lw_error *error)
{
    LWI_REQUIRE(weather, error);
    lwi_forcing made;
    lw_sky_forcing_desc_init(&made.desc, sizeof made.desc);
    LWI_TRY(lwi_desc_read(&made.desc, sizeof made.desc, desc, "lw_sky_forcing_desc", error));
    LWI_TRY(lwi_sky_check_forcing(&made.desc, error));
    if (weather->forcing_count == LW_SKY_MAX_FORCINGS)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "there are %d forcings already; remove those that have ended",
                        LW_SKY_MAX_FORCINGS);
    if (!lwi_grow(weather->context, &weather->forcings, &weather->forcing_capacity,
                  weather->forcing_count + 1, sizeof made))
        return lwi_fail_memory(error);
    made.id = (uint64_t)LWI_ID_SKY_FORCING << 56 | ++weather->forcings_made;
    weather->forcings[weather->forcing_count++] = made;
    if (id)
        *id = made.id;
    return LW_OK;
}

lw_status lw_sky_weather_end_forcing(lw_sky_weather *weather, uint64_t id, int64_t time,
                                     lw_error *error)
{
    size_t index;
    LWI_TRY(find(weather, id, &index, error));
    LWI_TRY(lwi_sky_check_time("time", time, error));
    lw_sky_forcing_desc *forcing = &weather->forcings[index].desc;
    if (time <= forcing->start) {
        /* It has not begun, and now never will. */
        forcing->end = forcing->start;
        forcing->ease = 1;
    }
    forcing->end = LWI_MIN(forcing->end, LWI_MAX(time, forcing->start));
    return LW_OK;
}

lw_status lw_sky_weather_remove_forcing(lw_sky_weather *weather, uint64_t id, lw_error *error)
{
    size_t index;
    LWI_TRY(find(weather, id, &index, error));
    lwi_forcing *at = &weather->forcings[index];
    memmove(at, at + 1, (--weather->forcing_count - index) * sizeof *at);
    return LW_OK;
}

lw_status lw_sky_weather_list_forcings(const lw_sky_weather *weather, uint64_t *ids,
                                       size_t capacity, size_t *count)
{
    LWI_REQUIRE(weather, NULL);
    LWI_TRY(lwi_sky_check_list(ids, sizeof *ids, capacity, count, weather->forcing_count, NULL));
    for (size_t i = 0; ids && i < weather->forcing_count; i++)
        ids[i] = weather->forcings[i].id;
    return LW_OK;
}

lw_status lw_sky_weather_get_forcing(const lw_sky_weather *weather, uint64_t id,
                                     lw_sky_forcing_desc *desc, size_t size)
{
    size_t index;
    LWI_TRY(find(weather, id, &index, NULL));
    LWI_TRY(lwi_sky_check_record(desc, size, NULL));
    lwi_desc_init(desc, size, &weather->forcings[index].desc, sizeof *desc);
    return LW_OK;
}
