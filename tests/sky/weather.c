/* The weather from moment to moment and from place to place. */
#include "fixtures.h"

static void expect_alike(const lw_sky_weather_sample *a, const lw_sky_weather_sample *b,
                         double margin)
{
    EXPECT_NEAR(a->temperature, b->temperature, 5 * margin);
    EXPECT_NEAR(a->rain, b->rain, 30 * margin);
    EXPECT_NEAR(a->thunder, b->thunder, 10 * margin);
    EXPECT_NEAR(logf(a->visibility / b->visibility), 0, 0.001 + 30 * margin);
    for (int i = 0; i < 3; i++) {
        EXPECT_NEAR(a->cover[i], b->cover[i], margin);
        EXPECT_NEAR(a->steady_wind[i], b->steady_wind[i], 5 * margin);
    }
}

TEST(the_weather_never_jumps_and_never_rains_from_a_clear_sky)
{
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc place = even_climate(25, 250);
    place.rainfall[11] = 15;
    place.temperature[11] = 5;
    int wet = 0, clear = 0;
    /* Every hour, midnight and month's end, over time 0, from just before to just after. */
    for (int64_t time = -40 * DAY; time < 60 * DAY; time += HOUR / 2) {
        lw_sky_weather_sample before = sample_at(weather, &place, time - 1),
                              at = sample_at(weather, &place, time);
        lw_sky_weather_sample later = sample_at(weather, &place, time + MINUTE);
        expect_alike(&before, &at, 1e-5);
        expect_alike(&at, &later, 0.03);
        EXPECT_NEAR(before.wind[0], at.wind[0], 0.001);
        EXPECT(later.rain == 0 || later.cover[LW_SKY_LOW] > 0.699, "%g", later.cover[LW_SKY_LOW]);
        wet += later.rain > 0;
        clear += later.cover[LW_SKY_LOW] < 0.1;
    }
    EXPECT(wet > 200 && clear > 200);
    lw_sky_weather_destroy(weather);
}

TEST(a_days_totals_are_those_of_its_moments)
{
    lw_sky_weather_desc desc = weather_desc();
    desc.day_length = 31 * HOUR + 7;
    desc.longitude = 2;
    lw_sky_weather *weather = make_weather(&desc);
    lw_sky_forcing_desc storm = forcing_desc(), drought = forcing_desc();
    storm.flags = LW_SKY_FORCE_RAIN;
    storm.rain = 6;
    storm.start = 50 * HOUR + 13 * MINUTE;
    storm.end = storm.start + 100 * MINUTE;
    drought.rain_factor = 0.3f;
    drought.warming = 3;
    drought.start = 100 * HOUR;
    drought.ease = 4 * DAY;
    force(weather, &storm);
    force(weather, &drought);
    lw_sky_climate_desc place = even_climate(0, 400);
    double all_rain = 0, all_snow = 0;
    enum {
        STEPS = 24 * 40
    };
    for (int64_t day = -4; day < 10; day++) {
        double rain = 0, snow = 0, warmth = 0, coldest = 99, warmest = -99;
        for (int64_t i = 0; i < STEPS; i++) {
            lw_sky_weather_sample now =
                sample_at(weather, &place,
                          day * desc.day_length + (2 * i + 1) * desc.day_length / (2 * STEPS));
            rain += now.rain * 31 / STEPS;
            snow += now.rain * now.snow * 31 / STEPS;
            warmth += now.temperature / STEPS;
            coldest = fmin(coldest, now.temperature);
            warmest = fmax(warmest, now.temperature);
        }
        lw_sky_weather_day total;
        EXPECT_OK(lw_sky_weather_days(weather, &place, 1, day * desc.day_length + 5, &total,
                                      sizeof total, &test_error));
        EXPECT_NEAR(total.rain, rain, 0.005 * rain + 1e-4);
        EXPECT_NEAR(total.snow, snow, 0.01 * rain + 1e-4);
        EXPECT_NEAR(total.temperature, warmth, 0.001);
        EXPECT_NEAR(total.coldest, coldest, 0.05);
        EXPECT_NEAR(total.warmest, warmest, 0.05);
        all_rain += rain;
        all_snow += snow;
    }
    EXPECT(all_snow > 5 && all_rain > all_snow + 5);
    lw_sky_weather_destroy(weather);
}

TEST(rain_arrives_from_upwind_on_a_map_and_on_a_planet)
{
    lw_sky_weather_desc desc = weather_desc();
    for (desc.round = 0; desc.round < 2; desc.round++) {
        lw_sky_weather *weather = make_weather(&desc);
        lw_sky_climate_desc here = even_climate(20, 300), downwind, upwind;
        here.wind_east = 6;
        here.wind_north = 8;
        here.position[2] = desc.round ? desc.radius : 0;
        downwind = upwind = here;
        /* An hour's travel at one and a half times that wind. */
        for (int axis = 0; axis < 3; axis++) {
            double way = 5400.0 * (axis == 0 ? 6 : desc.round ? 8 * (axis == 1) : -8 * (axis == 2));
            downwind.position[axis] += way;
            upwind.position[axis] -= way;
        }
        pairs with = {0}, against = {0};
        for (int64_t time = 0; time < 300 * DAY; time += 5 * HOUR) {
            double rain = sample_at(weather, &here, time).rain;
            add_pair(&with, rain, sample_at(weather, &downwind, time + HOUR).rain);
            add_pair(&against, rain, sample_at(weather, &upwind, time + HOUR).rain);
        }
        EXPECT(correlation(&with) > 0.75 && correlation(&against) < 0.4, "%g, %g",
               correlation(&with), correlation(&against));
        lw_sky_weather_destroy(weather);
    }
}

TEST(there_is_no_seam_at_a_pole_a_date_line_or_a_wrapped_edge)
{
    static const double sides[3][2][3] = {{{1, 6e6, 0}, {-1, 6e6, 0}},
                                          {{1, 2e6, -6e6}, {-1, 2e6, -6e6}},
                                          {{1, 0, 5e5}, {3e6 - 1, 0, 5e5}}};
    for (int i = 0; i < 3; i++) {
        lw_sky_weather_desc desc = weather_desc();
        desc.round = i < 2;
        desc.wrap_x = i < 2 ? 0 : 3e6;
        lw_sky_weather *weather = make_weather(&desc);
        lw_sky_climate_desc places[2] = {even_climate(10, 200), even_climate(10, 200)};
        for (int side = 0; side < 2; side++)
            memcpy(places[side].position, sides[i][side], sizeof places->position);
        for (int64_t time = 0; time < 30 * DAY; time += 7 * HOUR) {
            lw_sky_weather_sample both[2];
            EXPECT_OK(
                lw_sky_weather_samples(weather, places, 2, time, both, sizeof *both, &test_error));
            expect_alike(&both[0], &both[1], 0.001);
        }
        lw_sky_weather_destroy(weather);
    }
}

TEST(the_afternoon_is_warm_by_the_local_clock)
{
    lw_sky_weather_desc desc = weather_desc();
    desc.round = 1;
    for (desc.spin = -1; desc.spin <= 1; desc.spin += 2) {
        lw_sky_weather *weather = make_weather(&desc);
        lw_sky_climate_desc place = even_climate(20, 10);
        place.position[0] = desc.spin; /* Six hours ahead of longitude 0. */
        double lead = 0;
        for (int64_t day = 0; day < 50; day++)
            lead += sample_at(weather, &place, day * DAY + 9 * HOUR).temperature -
                    sample_at(weather, &place, day * DAY + 21 * HOUR).temperature;
        EXPECT_NEAR(lead / 50, 12, 3);
        lw_sky_weather_destroy(weather);
    }
}

TEST(wind_veers_and_gusts_about_the_climates_and_slants_the_rain)
{
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc place = even_climate(15, 100);
    place.wind_north = 2;
    double east = 0, south = 0, gusts = 0, speed = 0;
    int contrary = 0, count = 3000;
    for (int64_t i = 0; i < count; i++) {
        lw_sky_weather_sample now = sample_at(weather, &place, i * (19 * HOUR + SECOND));
        east += now.wind[0] / (double)count;
        south += now.wind[2] / (double)count;
        gusts += fabs((double)now.wind[0] - now.steady_wind[0]);
        speed += hypotf(now.steady_wind[0], now.steady_wind[2]);
        contrary += now.steady_wind[0] < 0;
        EXPECT(now.fall[0] == now.wind[0] && now.fall[2] == now.wind[2] && now.fall[1] <= -1);
    }
    EXPECT_NEAR(east, 3, 0.3);
    EXPECT_NEAR(south, -2, 0.3);
    EXPECT(contrary > count / 20 && contrary < count / 4 && gusts > 0.1 * speed &&
           gusts < 0.3 * speed);
    lw_sky_weather_destroy(weather);
}

TEST(warm_downpours_thunder_cold_ones_snow_and_both_close_the_view)
{
    lw_sky_weather *weather = make_weather(NULL);
    lw_sky_climate_desc jungle = even_climate(27, 300), tundra = even_climate(-25, 60);
    int drizzles = 0, downpours = 0, snowfalls = 0;
    for (int64_t time = 0; time < 300 * DAY; time += 150 * MINUTE) {
        lw_sky_weather_sample warm = sample_at(weather, &jungle, time),
                              cold = sample_at(weather, &tundra, time);
        drizzles += warm.rain > 0 && warm.rain < 0.5;
        downpours += warm.rain > 10;
        snowfalls += cold.rain > 0.5;
        EXPECT(warm.snow == 0 && cold.snow == 1 && cold.thunder == 0 &&
               (warm.thunder == 0 || warm.rain > 1));
        EXPECT(warm.rain <= 10 || (warm.thunder > 1 && warm.visibility < 3000));
        EXPECT(cold.rain <= 0.5 || cold.visibility < 3000);
    }
    EXPECT(downpours > 5 && drizzles > 3 * downpours && snowfalls > 5);
    lw_sky_weather_destroy(weather);
}
