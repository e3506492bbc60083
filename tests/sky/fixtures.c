#include "fixtures.h"

lw_sky_desc sky_desc(void)
{
    lw_sky_desc desc;
    lw_sky_desc_init(&desc, sizeof desc);
    return desc;
}

lw_sky *make_sky(const lw_sky_desc *desc)
{
    lw_sky *sky;
    EXPECT_OK(lw_sky_create(NULL, desc, &sky, &test_error));
    return sky;
}

lw_sky *make_earth(void)
{
    lw_sky_desc desc = sky_desc();
    desc.earth = 1;
    return make_sky(&desc);
}

lw_sky_view_desc view_from(double latitude, double longitude, int64_t time)
{
    lw_sky_view_desc view;
    lw_sky_view_desc_init(&view, sizeof view);
    view.latitude = latitude * DEGREE;
    view.longitude = longitude * DEGREE;
    view.time = time;
    return view;
}

int64_t time_at_julian_day(double day)
{
    return (int64_t)((day - 2451544.5) * (double)DAY);
}

lw_sky_body body_seen(const lw_sky *sky, lw_sky_view_desc view, size_t index)
{
    lw_sky_body bodies[1 + LW_SKY_MAX_ORBITS];
    size_t count;
    EXPECT_OK(lw_sky_list_bodies(sky, &view, bodies, sizeof *bodies, 1 + LW_SKY_MAX_ORBITS, &count,
                                 &test_error));
    EXPECT(index < count);
    return bodies[index];
}

lw_sky_light light_seen(const lw_sky *sky, lw_sky_view_desc view)
{
    lw_sky_light light;
    EXPECT_OK(lw_sky_get_light(sky, &view, &light, sizeof light, &test_error));
    return light;
}

double luminance(const float *rgb)
{
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

lw_sky_weather_desc weather_desc(void)
{
    lw_sky_weather_desc desc;
    lw_sky_weather_desc_init(&desc, sizeof desc);
    return desc;
}

lw_sky_weather *make_weather(const lw_sky_weather_desc *desc)
{
    lw_sky_weather *weather;
    EXPECT_OK(lw_sky_weather_create(NULL, desc, &weather, &test_error));
    return weather;
}

lw_sky_climate_desc even_climate(float temperature, float rainfall)
{
    lw_sky_climate_desc place;
    lw_sky_climate_desc_init(&place, sizeof place);
    for (int month = 0; month < LW_SKY_MONTHS; month++) {
        place.temperature[month] = temperature;
        place.rainfall[month] = rainfall;
    }
    return place;
}

lw_sky_forcing_desc forcing_desc(void)
{
    lw_sky_forcing_desc desc;
    lw_sky_forcing_desc_init(&desc, sizeof desc);
    return desc;
}

uint64_t force(lw_sky_weather *weather, const lw_sky_forcing_desc *desc)
{
    uint64_t id;
    EXPECT_OK(lw_sky_weather_add_forcing(weather, desc, &id, &test_error));
    return id;
}

lw_sky_weather_sample sample_at(const lw_sky_weather *weather, const lw_sky_climate_desc *place,
                                int64_t time)
{
    lw_sky_weather_sample sample;
    EXPECT_OK(lw_sky_weather_samples(weather, place, 1, time, &sample, sizeof sample, &test_error));
    return sample;
}

lw_sky_weather_day day_at(const lw_sky_weather *weather, const lw_sky_climate_desc *place,
                          int64_t day)
{
    lw_sky_weather_day total;
    EXPECT_OK(lw_sky_weather_days(weather, place, 1, day * DAY, &total, sizeof total, &test_error));
    return total;
}

void add_pair(pairs *sums, double a, double b)
{
    *sums = (pairs){sums->count + 1,  sums->a + a,      sums->b + b,
                    sums->aa + a * a, sums->bb + b * b, sums->ab + a * b};
}

double correlation(const pairs *sums)
{
    double n = sums->count;
    return (n * sums->ab - sums->a * sums->b) /
           sqrt((n * sums->aa - sums->a * sums->a) * (n * sums->bb - sums->b * sums->b));
}
