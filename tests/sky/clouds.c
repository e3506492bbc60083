/* Cloud maps and lightning. */
#include "fixtures.h"

#define SIDE 48

static float *map_of(const lw_sky_weather *weather, const lw_sky_climate_desc *place, int64_t time,
                     uint32_t layer, double width)
{
    float *map = test_alloc(SIDE * SIDE, sizeof *map);
    EXPECT_OK(lw_sky_weather_cloud_map(weather, place, time, layer, width, SIDE, map, &test_error));
    return map;
}

static lw_sky_weather *broken_cloud(float cover)
{
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_forcing_desc forcing = forcing_desc();
    forcing.flags = LW_SKY_FORCE_CLOUD | LW_SKY_FORCE_MIST | LW_SKY_FORCE_WIND;
    forcing.start = -DAY;
    forcing.cloud = forcing.mist = cover;
    forcing.wind_east = 5;
    forcing.wind_north = -7;
    force(weather, &forcing);
    return weather;
}

TEST(a_map_is_as_cloudy_as_its_layers_cover)
{
    lw_sky_climate_desc place = even_climate(15, 60);
    for (int fifths = 0; fifths <= 5; fifths++) {
        lw_sky_weather *weather = broken_cloud((float)fifths / 5);
        for (uint32_t layer = 0; layer < 3; layer++) {
            const float *map = map_of(weather, &place, 17 * MINUTE, layer, 1e6);
            double cloudy = 0;
            for (int i = 0; i < SIDE * SIDE; i++) {
                EXPECT(map[i] >= 0 && map[i] <= 1);
                cloudy += map[i] > 0;
            }
            EXPECT_NEAR(cloudy / (SIDE * SIDE), fifths / 5.0, fifths % 5 ? 0.04 : 0);
        }
        lw_sky_weather_destroy(weather);
    }
}

TEST(each_layer_drifts_at_its_own_stated_velocity_and_never_jumps)
{
    lw_sky_weather *weather = broken_cloud(0.6f);
    lw_sky_climate_desc place = even_climate(15, 60);
    lw_sky_weather_sample now = sample_at(weather, &place, 0);
    EXPECT(now.height[LW_SKY_HIGH] > 5000 && now.height[LW_SKY_LOW] < 2000 &&
           now.height[LW_SKY_MIST] < 30);
    EXPECT(now.drift[0] != now.drift[3] && now.drift[3] != now.drift[6]);
    static const double widths[3] = {20000, 5000, 200}, seconds[3] = {150, 60, 8};
    for (uint32_t layer = 0; layer < 3; layer++) {
        /* Time 0 is the birth of a generation in every layer. */
        int64_t half = (int64_t)(seconds[layer] * SECOND / 2);
        lw_sky_climate_desc carried = place;
        for (uint32_t axis = 0; axis < 3; axis++)
            carried.position[axis] += now.drift[3 * layer + axis] * seconds[layer];
        const float *first = map_of(weather, &place, -half, layer, widths[layer]);
        const float *following = map_of(weather, &carried, half, layer, widths[layer]);
        const float *staying = map_of(weather, &place, half, layer, widths[layer]);
        pairs with = {0}, without = {0};
        for (int i = 0; i < SIDE * SIDE; i++) {
            add_pair(&with, first[i], following[i]);
            add_pair(&without, first[i], staying[i]);
        }
        EXPECT(correlation(&with) > 0.98 && correlation(&without) < 0.9, "%g, %g",
               correlation(&with), correlation(&without));
    }
    lw_sky_weather_destroy(weather);
}

TEST(lightning_strikes_at_the_thunders_rate_and_neighbours_see_the_same_bolts)
{
    lw_sky_weather_desc desc = weather_desc();
    for (desc.round = 0; desc.round < 2; desc.round++) {
        lw_sky_weather *weather = make_weather(&desc);
        lw_sky_climate_desc here = even_climate(20, 0), there = here;
        here.position[2] = there.position[2] = desc.radius;
        there.position[0] = 4000;
        static lw_sky_strike ours[1000], theirs[1000];
        size_t count, other;
        EXPECT_OK(
            lw_sky_weather_list_strikes(weather, &here, 0, HOUR, ours, 1000, &count, &test_error));
        EXPECT(count == 0);
        lw_sky_forcing_desc storm = forcing_desc();
        storm.flags = LW_SKY_FORCE_THUNDER;
        storm.thunder = 8;
        storm.start = -DAY;
        force(weather, &storm);
        EXPECT_OK(lw_sky_weather_list_strikes(weather, &here, -HOUR / 2, HOUR / 2, ours, 1000,
                                              &count, &test_error));
        EXPECT_OK(lw_sky_weather_list_strikes(weather, &there, -HOUR / 2, HOUR / 2, theirs, 1000,
                                              &other, &test_error));
        EXPECT_NEAR(count, 480, 70);
        size_t shared = 0;
        for (size_t i = 0; i < count; i++) {
            EXPECT(i == 0 || ours[i].time > ours[i - 1].time);
            for (size_t k = 0; k < other; k++)
                shared += ours[i].time == theirs[k].time &&
                          fabs(ours[i].position[0] - theirs[k].position[0]) < 0.01;
        }
        /* The two circles overlap by 82%. */
        EXPECT_NEAR((double)shared / (double)count, 0.82, 0.06);
        lw_sky_weather_destroy(weather);
    }
}
