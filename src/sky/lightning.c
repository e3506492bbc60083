/* Lightning that every observer agrees on.
 *
 * Each second has a lattice of candidates, shifted at random, and so wide that at most one is in
 * earshot. One that lies near the ground strikes by a chance that the thunder there sets. */
#include "sky/weather.h"

#include "core/random.h"

#define EARSHOT 14000.0 /* Metres. */
#define SLAB 5000.0     /* Metres above or below the ground within which a candidate counts. */
#define SPACING 30000.0
#define CANDIDATES_A_MINUTE                                                                        \
    (60 * LWI_PI * EARSHOT * EARSHOT * 2 * SLAB / (SPACING * SPACING * SPACING))

static double to_nearest(double from, double shift)
{
    double cells = shift - from / SPACING;
    return (cells - floor(cells + 0.5)) * SPACING;
}

static bool find_strike(const lwi_site *site, int64_t second, lw_sky_strike *strike)
{
    const lw_sky_weather *weather = site->weather;
    uint64_t key = lwi_draw(weather->keys[LWI_LIGHTNING], (uint64_t)(second / LWI_SECOND));
    lwi_vec3 away = {to_nearest(site->point.x, lwi_uniform(key, 0)),
                     to_nearest(site->point.y, lwi_uniform(key, 1)),
                     to_nearest(site->point.z, lwi_uniform(key, 2))};
    lwi_vec3 local = lwi_into(&site->axes, away);
    if (fabs(local.y) > SLAB || local.x * local.x + local.z * local.z > EARSHOT * EARSHOT)
        return false;
    lwi_site there;
    lwi_sky_shift_site(site, local.x, local.z, &there);
    lwi_vec3 at = {there.place.position[0], 0, there.place.position[2]};
    if (weather->desc.round)
        at = lwi_scale(lwi_unit(lwi_add(site->point, away)), weather->desc.radius);
    *strike = (lw_sky_strike){second + lwi_below(key, 3, LWI_SECOND), {at.x, at.y, at.z}};
    return lwi_uniform(key, 4) * CANDIDATES_A_MINUTE <
           lwi_sky_moment_at(&there, strike->time).thunder;
}

/* `strikes` may be NULL. */
static size_t list_strikes(const lwi_site *site, int64_t from, int64_t to, lw_sky_strike *strikes)
{
    size_t count = 0;
    for (int64_t second = from - lwi_time_into(from, LWI_SECOND); second < to;
         second += LWI_SECOND) {
        lw_sky_strike strike;
        if (!find_strike(site, second, &strike) || strike.time < from || strike.time >= to)
            continue;
        if (strikes)
            strikes[count] = strike;
        count++;
    }
    return count;
}

lw_status lw_sky_weather_list_strikes(const lw_sky_weather *weather,
                                      const lw_sky_climate_desc *climate, int64_t from, int64_t to,
                                      lw_sky_strike *strikes, size_t capacity, size_t *count,
                                      lw_error *error)
{
    LWI_TRY(lwi_sky_check_places(weather, climate, 1, error));
    LWI_TRY(lwi_sky_check_time("from", from, error));
    LWI_TRY(lwi_sky_check_time("to", to, error));
    if (to < from || to > from + LWI_EARTH_DAY)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "to must be from 0 to 24 hours after from");
    lwi_site site;
    lwi_sky_read_site(weather, climate, 0, &site);
    size_t needed = list_strikes(&site, from, to, NULL);
    LWI_TRY(lwi_sky_check_list(strikes, sizeof *strikes, capacity, count, needed, error));
    if (strikes && needed)
        list_strikes(&site, from, to, strikes);
    return LW_OK;
}
