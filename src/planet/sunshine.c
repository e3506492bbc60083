/* Each latitude's sunshine on a circular orbit, and the temperature that balances it: a diffusive
 * energy balance with ice that reflects (North 1975). */
#include "core/seasons.h"
#include "planet/weather.h"

#define SOLAR_CONSTANT 1361 /* W/m^2 */
#define ICE_ROUNDS 12

#define GLOW_AT_FREEZING 203.3f /* W/m^2 that the planet radiates at 0 deg C, */
#define GLOW_A_KELVIN 1.992f    /* and how that grows. */
#define POLEWARD_MIXING 0.531f  /* W/m^2/K: the heat that storms and currents spread. */
#define HADLEY_MIXING 0.178f    /* W/m^2/K more in the tropics, which overturn as one. */
#define OPEN_ALBEDO 0.268f      /* Of sea and cloud under a high sun. */
#define SLANT_ALBEDO 0.0851f    /* More at the poles, where the sun is low. */
#define ICE_ALBEDO 0.113f       /* More where ice lies all year. */
#define SEA_LAG 144.0f          /* Days for the mixed layer to follow the sun. */
#define SEA_DAMPING 10.9f       /* W/m^2 that hold the sea 1 K from its yearly mean. */
#define SUMMER_LAG 26.5f        /* Days for the air's circulation to follow the sun. */

/* W/m^2, the day's mean. */
static double insolation(const lwi_zone *zone, double sine_of_declination)
{
    double level = zone->sine * sine_of_declination;
    double swing = zone->cosine * sqrt(1 - sine_of_declination * sine_of_declination);
    double sunset = lwi_clamp(-level / LWI_MAX(swing, 1e-9), -1, 1);
    double day = lwi_acos(sunset) * level + swing * sqrt(1 - sunset * sunset);
    return SOLAR_CONSTANT / LWI_PI * LWI_MAX(day, 0);
}

static float albedo(const lwi_zone *zone)
{
    return OPEN_ALBEDO + SLANT_ALBEDO * zone->sine * zone->sine +
           ICE_ALBEDO * lwi_onset((-8 - zone->temperature) / 6);
}

/* The conductance of the parallel north of a row. */
static double mixing(const lwi_atlas *atlas, uint32_t row)
{
    if (row == 0 || row == atlas->rows)
        return 0;
    float latitude = (atlas->zones[row - 1].latitude + atlas->zones[row].latitude) / 2;
    float cosine = (atlas->zones[row - 1].cosine + atlas->zones[row].cosine) / 2;
    return (POLEWARD_MIXING + HADLEY_MIXING * lwi_bell(latitude, 0, 25)) * cosine /
           (atlas->row_step * atlas->row_step);
}

/* Solves the tridiagonal balance for the albedo that the last temperatures give. */
static void balance_zones(lwi_atlas *atlas)
{
    double of_next[LWI_MAX_ATLAS_ROWS + 1] = {0}, rest[LWI_MAX_ATLAS_ROWS + 1] = {0};
    for (uint32_t row = 0; row < atlas->rows; row++) {
        lwi_zone *zone = &atlas->zones[row];
        zone->absorbed = lwi_year_mean(&zone->sun) * (1 - albedo(zone));
        double north = mixing(atlas, row), south = mixing(atlas, row + 1);
        double pivot = GLOW_A_KELVIN * zone->cosine + south + north * (1 - of_next[row]);
        of_next[row + 1] = south / pivot;
        rest[row + 1] =
            ((zone->absorbed - GLOW_AT_FREEZING) * zone->cosine + north * rest[row]) / pivot;
    }
    double temperature = 0;
    for (uint32_t row = atlas->rows; row > 0; row--) {
        temperature = rest[row] + of_next[row] * temperature;
        atlas->zones[row - 1].temperature = (float)temperature;
    }
}

static void add_seasons(lwi_zone *zone, const lwi_lag *sea_lag, const lwi_lag *summer_lag)
{
    lwi_year sea = lwi_lagged(sea_lag, &zone->sun), summer = lwi_lagged(summer_lag, &zone->sun);
    float mean = lwi_year_mean(&zone->sun), response = (1 - albedo(zone)) / SEA_DAMPING;
    LWI_EACH_MONTH(m) {
        zone->sea.in[m] = zone->temperature + response * (sea.in[m] - mean);
        zone->summer.in[m] = lwi_clampf((summer.in[m] - mean) / 150, -2, 2);
    }
}

void lwi_balance_sunshine(lwi_atlas *atlas)
{
    LWI_EACH_MONTH(m) {
        double orbit = 2 * LWI_PI * ((m + 0.5) / LW_MONTHS - LWI_EQUINOX);
        double sine = lwi_sin(atlas->desc->tilt) * lwi_sin(orbit);
        for (uint32_t row = 0; row < atlas->rows; row++) {
            lwi_zone *zone = &atlas->zones[row];
            zone->sun.in[m] = (float)(atlas->desc->sunlight * insolation(zone, sine) + 1e-3);
        }
    }
    for (int round = 0; round < ICE_ROUNDS; round++)
        balance_zones(atlas);
    lwi_lag sea_lag = lwi_lag_of(atlas, SEA_LAG), summer_lag = lwi_lag_of(atlas, SUMMER_LAG);
    for (uint32_t row = 0; row < atlas->rows; row++)
        add_seasons(&atlas->zones[row], &sea_lag, &summer_lag);
}
