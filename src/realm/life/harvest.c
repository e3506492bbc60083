/* What the weather makes of a crop. Farming suits its own climate, so only the departure from that
 * counts: the rain and the warmth of the last months, each day weighed by how fast things grow. */
#include "realm/life/life.h"

#define MONTHS 12
#define DAYS_A_MONTH (365.25 / MONTHS) /* Of Earth's, in which a climate's rain is given. */

/* Days of full growth that a crop remembers. */
#define SEASON_DAYS 100

/* mm a day that dew, wells and streams give whatever the sky does. */
#define GROUND_WATER 0.4

/* The share of the usual water at which the yield is half its limit. */
#define HALF_WATER 0.55

/* Beyond so many times the usual water a crop starts to rot. */
#define SODDEN 1.6

/* Degrees C: nothing grows below the first, all does at the second, and crops like the third. */
#define COLDEST_GROWTH 2
#define FULL_GROWTH 14
#define BEST_WARMTH 22

/* The share of the yield that a kelvin gains, for each by which the season is too cool; the most
 * that it gains; and what its square loses, since a crop suits the usual. */
#define GAIN_SLOPE 0.006
#define MOST_GAIN 0.05
#define STRANGENESS 0.003

/* In the content's seasons, growth is at its height so far through the year. */
#define HIGH_SUMMER (6.5 / MONTHS)

/* Even a frozen month leaves some snow for the spring. */
static double growth_at(double temperature)
{
    return 0.1 + 0.9 * lwi_smoothstep(COLDEST_GROWTH, FULL_GROWTH, temperature);
}

double lwi_life_season_shift(const lw_sky_climate_desc *climate)
{
    double x = 0, y = 0;
    for (uint32_t month = 0; month < MONTHS; month++) {
        double warmth = climate->temperature[month], rain = climate->rainfall[month];
        /* Twice the degrees in mm is Gaussen's line between wet months and dry ones. */
        double moisture = (rain + 5) / (rain + 5 + 2 * LWI_MAX(warmth, 0));
        double growth = lwi_clamp(warmth + 30, 1, 60) * growth_at(warmth) * moisture;
        double angle = 2 * LWI_PI * (month + 0.5) / MONTHS;
        x += growth * lwi_cos(angle);
        y += growth * lwi_sin(angle);
    }
    double shift = lwi_atan2(y, x) / (2 * LWI_PI) - HIGH_SUMMER;
    return shift - floor(shift);
}

void lwi_life_sow(lwi_life_town *town, const lw_sky_climate_desc *climate)
{
    double rain = 0;
    for (uint32_t month = 0; month < MONTHS; month++)
        rain += lwi_clamp(climate->rainfall[month], 0, 1e6) / (MONTHS * DAYS_A_MONTH);
    town->rain = town->usual_rain = rain;
    town->harvest = 1;
}

static double usual_at(const float *months, double year_fraction)
{
    double at = year_fraction * MONTHS + MONTHS - 0.5;
    uint32_t month = (uint32_t)at;
    return lwi_lerp(months[month % MONTHS], months[(month + 1) % MONTHS], at - month);
}

static double yield_of(const lwi_life_town *town)
{
    double water = (town->rain + GROUND_WATER) / (town->usual_rain + GROUND_WATER);
    double half = HALF_WATER * HALF_WATER, excess = LWI_MAX(water - SODDEN, 0);
    double watered = (1 + half) * water * water / (water * water + half);
    return lwi_tidy(watered / (1 + 0.2 * excess * excess) * lwi_exp(town->warmth));
}

static lw_status weather_crop(lw_realm *realm, uint32_t index, lw_error *error)
{
    const lw_sky_climate_desc *climate = &realm->towns[index].facts.climate;
    lwi_life_town *town = &realm->life->towns[index];
    int64_t year = realm->facts.year_length;
    lw_sky_weather_day day;
    LWI_TRY(lw_sky_weather_days(realm->weather, climate, 1,
                                realm->facts.time - realm->facts.day_length, &day, sizeof day,
                                error));
    double fraction = (double)(realm->facts.time % year) / (double)year;
    double usual = usual_at(climate->temperature, fraction), extra = day.temperature - usual;
    double gain = lwi_clamp((BEST_WARMTH - usual) * GAIN_SLOPE, -MOST_GAIN, MOST_GAIN);
    double weight = growth_at(usual) / SEASON_DAYS;
    town->rain = lwi_tidy(lwi_lerp(town->rain, day.rain, weight));
    town->usual_rain = lwi_tidy(
        lwi_lerp(town->usual_rain, usual_at(climate->rainfall, fraction) / DAYS_A_MONTH, weight));
    town->warmth = lwi_tidy(lwi_lerp(town->warmth, (gain - STRANGENESS * extra) * extra, weight));
    town->harvest = yield_of(town);
    return LW_OK;
}

lw_status lwi_life_grow_crops(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_life *life = realm->life;
    lwi_life_town *town = &life->towns[index];
    if (town->market == LWI_NO_INDEX)
        return LW_OK;
    if (lwi_realm_wired(realm, LW_REALM_HARVEST)) {
        LWI_TRY(weather_crop(realm, index, error));
    } else if (town->harvest == 1) {
        /* The yields are now the host's to set. */
        return LW_OK;
    } else {
        town->rain = town->usual_rain;
        town->warmth = 0;
        town->harvest = 1;
    }
    LWI_EACH_HOLDING(life, index, at) {
        const lwi_holding *holding = &life->holdings[at];
        double yield = lwi_lerp(1, town->harvest, holding->exposure);
        if (holding->exposure > 0)
            lw_circuit_adjust(realm->circuit, LW_CIRCUIT_WEATHER, &holding->block, &yield, 1, NULL);
    }
    return LW_OK;
}
