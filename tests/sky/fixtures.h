/* What the tests of the sky and the weather share. The caller destroys each handle. */
#ifndef SKY_FIXTURES_H
#define SKY_FIXTURES_H

#include "test.h"

#include <math.h>
#include <string.h>
#include <world/sky.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)
#define SECOND INT64_C(1000000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define YEAR INT64_C(31556926080000)

#define EXPECT_NEAR(value, wanted, margin)                                                         \
    EXPECT(fabs((double)(value) - (double)(wanted)) <= (margin), "%g, not %g", (double)(value),    \
           (double)(wanted))

lw_sky_desc sky_desc(void);
lw_sky *make_sky(const lw_sky_desc *desc);
lw_sky *make_earth(void);
/* In degrees. */
lw_sky_view_desc view_from(double latitude, double longitude, int64_t time);
int64_t time_at_julian_day(double day);
lw_sky_body body_seen(const lw_sky *sky, lw_sky_view_desc view, size_t index);
lw_sky_light light_seen(const lw_sky *sky, lw_sky_view_desc view);
double luminance(const float *rgb);

lw_sky_weather_desc weather_desc(void);
lw_sky_weather *make_weather(const lw_sky_weather_desc *desc);
/* The same in every month. */
lw_sky_climate_desc even_climate(float temperature, float rainfall);
lw_sky_forcing_desc forcing_desc(void);
uint64_t force(lw_sky_weather *weather, const lw_sky_forcing_desc *desc);
lw_sky_weather_sample sample_at(const lw_sky_weather *weather, const lw_sky_climate_desc *place,
                                int64_t time);
lw_sky_weather_day day_at(const lw_sky_weather *weather, const lw_sky_climate_desc *place,
                          int64_t day);

/* Sums for a correlation. It starts as zeros. */
typedef struct pairs {
    double count, a, b, aa, bb, ab;
} pairs;

void add_pair(pairs *sums, double a, double b);
double correlation(const pairs *sums);

#endif
