/* The rules of Kottek, Grieser, Beck, Rudolf and Rubel (2006). Summer is whichever half of the
 * year, April to September or the rest, is the warmer. */
#include "planet/koppen.h"

#include "core/maths.h"

#include <stdbool.h>

typedef struct season {
    float warmth, rain, driest, wettest;
} season;

static season sum_season(const float *temperature, const float *rain, int first)
{
    season half = {0, 0, rain[first], rain[first]};
    for (int i = 0; i < LW_MONTHS / 2; i++) {
        int month = (first + i) % LW_MONTHS;
        half.warmth += temperature[month];
        half.rain += rain[month];
        half.driest = LWI_MIN(half.driest, rain[month]);
        half.wettest = LWI_MAX(half.wettest, rain[month]);
    }
    return half;
}

static uint8_t tropical(season summer, season winter)
{
    float driest = LWI_MIN(summer.driest, winter.driest);
    if (driest >= 60)
        return LW_KOPPEN_AF;
    if (summer.rain + winter.rain >= 25 * (100 - driest))
        return LW_KOPPEN_AM;
    return winter.driest < 60 ? LW_KOPPEN_AW : LW_KOPPEN_AS;
}

uint8_t lwi_koppen(const float temperature[LW_MONTHS], const float rain[LW_MONTHS])
{
    float coldest = temperature[0], warmest = temperature[0];
    int mild_months = 0;
    for (int month = 0; month < LW_MONTHS; month++) {
        coldest = LWI_MIN(coldest, temperature[month]);
        warmest = LWI_MAX(warmest, temperature[month]);
        mild_months += temperature[month] >= 10;
    }
    if (warmest < 10)
        return warmest < 0 ? LW_KOPPEN_EF : LW_KOPPEN_ET;

    season first = sum_season(temperature, rain, 3), second = sum_season(temperature, rain, 9);
    season summer = first.warmth >= second.warmth ? first : second;
    season winter = first.warmth >= second.warmth ? second : first;
    float mean = (summer.warmth + winter.warmth) / LW_MONTHS, total = summer.rain + winter.rain;
    float dryness = 2 * mean + (3 * winter.rain >= 2 * total   ? 0.0f
                                : 3 * summer.rain >= 2 * total ? 28.0f
                                                               : 14.0f);
    if (total < 10 * dryness)
        return (uint8_t)((total <= 5 * dryness ? LW_KOPPEN_BWH : LW_KOPPEN_BSH) + (mean < 18));
    if (coldest >= 18)
        return tropical(summer, winter);

    bool dry_summer =
        summer.driest < winter.driest && winter.wettest > 3 * summer.driest && summer.driest < 40;
    bool dry_winter = winter.driest < summer.driest && summer.wettest > 10 * winter.driest;
    int wetness = dry_summer ? 0 : dry_winter ? 1 : 2;
    int coolness = warmest >= 22 ? 0 : mild_months >= 4 ? 1 : coldest > -38 ? 2 : 3;
    return (uint8_t)((coldest > -3 ? LW_KOPPEN_CSA + 3 * wetness : LW_KOPPEN_DSA + 4 * wetness) +
                     coolness);
}
