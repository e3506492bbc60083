/* The parts of the climate model. Each brings its own fields of the atlas up to date with the
 * others', and a few rounds of them all settle the feedbacks. */
#ifndef LWI_WEATHER_H
#define LWI_WEATHER_H

#include "planet/atlas.h"

#define LWI_EARTH_LAPSE_RATE 6.0f /* K/km */
#define LWI_MONTH_DAYS 30.43685f

/* Fills the zones from the orbit. */
void lwi_balance_sunshine(lwi_atlas *atlas);

/* First guesses, once the zones are filled. */
void lwi_start_heat(lwi_atlas *atlas);
void lwi_start_moisture(lwi_atlas *atlas);
void lwi_start_currents(const lwi_atlas *atlas);

void lwi_carry_heat(const lwi_atlas *atlas);     /* air */
void lwi_blow_winds(const lwi_atlas *atlas);     /* pressure, east, north, ascent, storms */
void lwi_drive_currents(const lwi_atlas *atlas); /* gyre, current_east, current_north, sea */
void lwi_carry_moisture(const lwi_atlas *atlas); /* vapour, rain */

/* The share of a sea that is frozen. */
static inline float lwi_ice_cover(float sea)
{
    float cold = lwi_clampf((-0.5f - sea) * 0.25f, 0, 1);
    return cold * cold * (3 - 2 * cold);
}

/* mm a day that wet ground would give up, by Oudin and others (2005), from W/m^2 and deg C. */
static inline float lwi_evaporative_demand(float sun, float temperature)
{
    return 0.000353f * sun * lwi_clampf(temperature + 5, 0, 100) + 0.02f;
}

#endif
