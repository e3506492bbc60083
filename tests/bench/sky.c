/* What a frame's sky and a place's weather cost. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

#define HOUR INT64_C(3600000000)
#define FRAMES 240
#define DIRECTIONS 8192
#define STARS 9000
#define PLACES 1000
#define DAYS 40
#define MAP_SIDE 128

typedef struct world {
    lw_sky *sky;
    lw_sky_weather *weather;
    lw_sky_view_desc view;
    float directions[3 * DIRECTIONS], colours[3 * DIRECTIONS], map[MAP_SIDE * MAP_SIDE];
    lw_sky_star stars[STARS];
    lw_sky_climate_desc places[PLACES];
    lw_sky_weather_sample samples[PLACES];
    lw_sky_weather_day days[PLACES];
} world;

static void check(lw_status status)
{
    bench_require(status == LW_OK, "a call failed");
}

static void make_sky(void *data)
{
    world *w = data;
    lw_sky_desc desc;
    lw_sky_desc_init(&desc, sizeof desc);
    desc.earth = 1;
    lw_sky_destroy(w->sky);
    check(lw_sky_create(NULL, &desc, &w->sky, NULL));
}

static void light_a_day(void *data)
{
    world *w = data;
    lw_sky_view_desc view = w->view;
    for (int frame = 0; frame < FRAMES; frame++) {
        lw_sky_light light;
        view.time += 24 * HOUR / FRAMES;
        check(lw_sky_get_light(w->sky, &view, &light, sizeof light, NULL));
    }
}

static void colour_the_dome(void *data)
{
    world *w = data;
    check(lw_sky_colours(w->sky, &w->view, w->directions, DIRECTIONS, w->colours, NULL));
}

static void turn_the_stars(void *data)
{
    world *w = data;
    check(lw_sky_list_stars(w->sky, &w->view, 99, w->stars, sizeof *w->stars, STARS, NULL, NULL));
}

static void sample_places(void *data)
{
    world *w = data;
    for (int64_t day = 0; day < DAYS; day++)
        check(lw_sky_weather_samples(w->weather, w->places, PLACES, day * 221 * HOUR + HOUR / 3,
                                     w->samples, sizeof *w->samples, NULL));
}

static void total_days(void *data)
{
    world *w = data;
    double rain = 0;
    for (int64_t day = 0; day < DAYS; day++) {
        check(lw_sky_weather_days(w->weather, w->places, PLACES, day * 221 * HOUR, w->days,
                                  sizeof *w->days, NULL));
        for (int i = 0; i < PLACES; i++)
            rain += w->days[i].rain * (365.0 / DAYS / PLACES);
    }
    bench_require(fabs(rain / 780 - 1) < 0.15, "the rain is not the climate's");
}

static void map_clouds(void *data)
{
    world *w = data;
    check(lw_sky_weather_cloud_map(w->weather, w->places, HOUR / 7, LW_SKY_LOW, 20000, MAP_SIDE,
                                   w->map, NULL));
}

int main(void)
{
    world *w = bench_alloc(1, sizeof *w);
    lw_sky_view_desc_init(&w->view, sizeof w->view);
    w->view.latitude = 0.3;
    w->view.time = 402 * HOUR; /* Dusk, under a waxing moon. */
    for (size_t i = 0; i < DIRECTIONS; i++) {
        w->directions[3 * i] = (float)cos((double)i);
        w->directions[3 * i + 1] = 2 * (float)i / DIRECTIONS;
        w->directions[3 * i + 2] = (float)sin((double)i);
    }
    for (int i = 0; i < PLACES; i++) {
        lw_sky_climate_desc_init(&w->places[i], sizeof *w->places);
        w->places[i].position[0] = 1e7 * cos(i);
        w->places[i].position[2] = 1e4 * i;
    }
    check(lw_sky_weather_create(NULL, NULL, &w->weather, NULL));
    bench_report("sky.create_ms", 1e3 * bench_best(5, make_sky, w), "Earth's air and 9,000 stars");
    bench_report("sky.light_us", 1e6 * bench_best(5, light_a_day, w) / FRAMES,
                 "a frame's light, the mean over a day and a moonlit night");
    bench_report("sky.colours_ms", 1e3 * bench_best(20, colour_the_dome, w),
                 "8,192 directions at dusk, with a moon");
    bench_report("sky.stars_ms", 1e3 * bench_best(20, turn_the_stars, w),
                 "9,000 stars through the air");
    bench_report("sky.weather_sample_us", 1e6 * bench_best(5, sample_places, w) / (DAYS * PLACES),
                 "a moment at a temperate place");
    bench_report("sky.weather_day_us", 1e6 * bench_best(5, total_days, w) / (DAYS * PLACES),
                 "a day's totals at a temperate place");
    bench_report("sky.cloud_map_ms", 1e3 * bench_best(10, map_clouds, w),
                 "low cloud over 20 km, 128 x 128");
    lw_sky_weather_destroy(w->weather);
    lw_sky_destroy(w->sky);
    free(w);
    return 0;
}
