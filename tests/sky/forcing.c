/* Weather that the host forces. */
#include "fixtures.h"

TEST(a_drought_keeps_to_its_region_and_its_months)
{
    lw_sky_weather_desc desc = weather_desc();
    for (desc.round = 0; desc.round < 2; desc.round++) {
        lw_sky_weather *natural = make_weather(&desc), *forced = make_weather(&desc);
        lw_sky_forcing_desc drought = forcing_desc();
        drought.rain_factor = 0.2f;
        drought.warming = 2;
        drought.start = 20 * DAY;
        drought.ease = 10 * DAY;
        drought.centre[2] = 6371e3;
        drought.radius = 100e3;
        drought.edge = 50e3;
        EXPECT_OK(
            lw_sky_weather_end_forcing(forced, force(forced, &drought), 120 * DAY, &test_error));
        lw_sky_climate_desc place = even_climate(15, 120);
        place.position[2] = 6371e3;
        static const double reaches[3][2] = {{99e3, 1}, {125e3, 0.5}, {151e3, 0}};
        for (int i = 0; i < 3; i++) {
            place.position[0] = reaches[i][0];
            for (int day = 0; day < 150; day++) {
                lw_sky_weather_day usual = day_at(natural, &place, day),
                                   now = day_at(forced, &place, day);
                double strength = day >= 30 && day < 120 ? reaches[i][1] : 0;
                if (day / 10 == 2 || day / 10 == 12)
                    continue;
                EXPECT_NEAR(now.rain, usual.rain * (1 - 0.8 * strength), 0.001 * usual.rain);
                EXPECT_NEAR(now.wetness, usual.wetness * (1 - 0.8 * strength), 0.001);
                EXPECT_NEAR(now.temperature, usual.temperature + 2 * strength, 0.002);
            }
        }
        lw_sky_weather_destroy(natural);
        lw_sky_weather_destroy(forced);
    }
}

/* Steps through ten minutes of easing, and gives the end. */
static lw_sky_weather_sample expect_easing(const lw_sky_weather *weather,
                                           const lw_sky_climate_desc *place, int64_t start)
{
    lw_sky_weather_sample before = sample_at(weather, place, start - SECOND);
    for (int64_t time = start; time <= start + 10 * MINUTE; time += SECOND) {
        lw_sky_weather_sample now = sample_at(weather, place, time);
        EXPECT_NEAR(now.rain, before.rain, 0.3);
        EXPECT_NEAR(now.cover[LW_SKY_LOW], before.cover[LW_SKY_LOW], 0.01);
        EXPECT_NEAR(now.steady_wind[0], before.steady_wind[0], 0.1);
        EXPECT(now.rain == 0 || now.cover[LW_SKY_LOW] > 0.5);
        before = now;
    }
    return before;
}

TEST(a_storm_in_a_desert_eases_in_and_out_with_its_cloud_first)
{
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc desert = even_climate(30, 0);
    lw_sky_weather_sample usual = sample_at(weather, &desert, 2 * HOUR);
    lw_sky_forcing_desc storm = forcing_desc(), clearing = forcing_desc();
    storm.flags = LW_SKY_FORCE_RAIN | LW_SKY_FORCE_WIND | LW_SKY_FORCE_THUNDER | LW_SKY_FORCE_MIST |
                  LW_SKY_FORCE_TEMPERATURE;
    storm.rain = 25;
    storm.wind_east = -20;
    storm.thunder = 4;
    storm.mist = 1;
    storm.temperature = -5;
    uint64_t id = force(weather, &storm);
    lw_sky_weather_sample now = expect_easing(weather, &desert, 0);
    EXPECT(now.rain == 25 && now.snow == 1 && now.thunder == 4 && now.steady_wind[0] == -20 &&
           now.visibility < 70);

    clearing.flags = LW_SKY_FORCE_CLOUD;
    clearing.start = HOUR / 2;
    uint64_t clear = force(weather, &clearing);
    now = expect_easing(weather, &desert, clearing.start);
    EXPECT(now.rain == 0 && now.cover[LW_SKY_LOW] == 0 && now.cover[LW_SKY_HIGH] == 0);
    EXPECT_OK(lw_sky_weather_remove_forcing(weather, clear, &test_error));
    EXPECT_ERROR(lw_sky_weather_remove_forcing(weather, clear, &test_error), LW_ERROR_NOT_FOUND,
                 "no forcing");

    EXPECT_OK(lw_sky_weather_end_forcing(weather, id, HOUR, &test_error));
    expect_easing(weather, &desert, HOUR);
    now = sample_at(weather, &desert, 2 * HOUR);
    EXPECT(now.rain == 0 && now.temperature == usual.temperature && now.cloud == usual.cloud);
    lw_sky_weather_destroy(weather);
}

TEST(a_forcing_that_is_ended_before_it_starts_never_acts)
{
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc place = even_climate(10, 50);
    float usual = sample_at(weather, &place, 5 * MINUTE).temperature;
    lw_sky_forcing_desc heat = forcing_desc();
    heat.warming = 20;
    EXPECT_OK(lw_sky_weather_end_forcing(weather, force(weather, &heat), -HOUR, &test_error));
    EXPECT(sample_at(weather, &place, 5 * MINUTE).temperature == usual);
    lw_sky_weather_destroy(weather);
}
