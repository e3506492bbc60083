/* Where the sun, moons and planets stand. */
#include "fixtures.h"

#include <stdio.h>
#include <stdlib.h>

static double next_number(char **at)
{
    return strtod(*at + 1, at);
}

DATA_TEST(earths_bodies_stand_where_an_ephemeris_puts_them)
{
    static const char *const names[] = {"sun",  "moon",    "mercury", "venus",
                                        "mars", "jupiter", "saturn"};
    lw_sky *sky = make_earth();
    char *at = strchr(test_read_file(test_data_path("sky/positions.csv"), NULL), '\n');
    size_t rows = 0;
    double worst[3] = {0};
    for (; at && at[1]; at = strchr(at, '\n'), rows++) {
        double day = next_number(&at), latitude = next_number(&at), longitude = next_number(&at);
        size_t index = rows % 7;
        EXPECT(strncmp(at + 1, names[index], strlen(names[index])) == 0);
        at += 1 + strlen(names[index]);
        double altitude = next_number(&at) * DEGREE, azimuth = next_number(&at) * DEGREE;
        double lit = next_number(&at);
        lw_sky_body body =
            body_seen(sky, view_from(latitude, longitude, time_at_julian_day(day)), index);
        double apart =
            acos(fmin(sin(altitude) * sin(body.altitude) +
                          cos(altitude) * cos(body.altitude) * cos(azimuth - body.azimuth),
                      1));
        EXPECT_NEAR(apart / DEGREE, 0, index == 0 ? 0.05 : index == 1 ? 0.3 : 0.5);
        size_t kind = index < 2 ? index : 2;
        worst[kind] = fmax(worst[kind], apart / DEGREE);
        EXPECT_NEAR(body.lit_fraction, lit, 0.01);
    }
    EXPECT(rows == 420);
    printf("worst degrees: sun %.3f, moon %.3f, planets %.3f\n", worst[0], worst[1], worst[2]);
    lw_sky_destroy(sky);
}

TEST(known_eclipses_happen)
{
    lw_sky *sky = make_earth();
    /* 8 April 2024 over Dallas, at 18:42:40 UT; and two hours later. */
    lw_sky_view_desc dallas = view_from(32.78, -96.80, time_at_julian_day(2460409.27963));
    lw_sky_body sun = body_seen(sky, dallas, 0);
    dallas.time += 2 * HOUR;
    EXPECT(sun.light[1] < 0.03 * body_seen(sky, dallas, 0).light[1], "%g lux", sun.light[1]);
    /* The moon on 27 July 2018 at 20:22 UT, from Madagascar; and a day later. */
    lw_sky_view_desc view = view_from(-19, 47, time_at_julian_day(2458327.3486));
    lw_sky_body dark = body_seen(sky, view, 1);
    view.time += DAY;
    EXPECT(dark.magnitude > body_seen(sky, view, 1).magnitude + 8 &&
           dark.light[0] > 3 * dark.light[1]);
    EXPECT_NEAR(dark.phase, 0.5, 0.005);
    view.time += 7 * DAY;
    EXPECT_NEAR(body_seen(sky, view, 1).phase, 0.75, 0.02);
    lw_sky_destroy(sky);
}

static lw_sky_daylight daylight_at(const lw_sky *sky, double latitude, double longitude,
                                   int64_t time)
{
    lw_sky_view_desc view = view_from(latitude, longitude, time);
    lw_sky_daylight daylight;
    EXPECT_OK(lw_sky_get_daylight(sky, &view, &daylight, sizeof daylight, &test_error));
    return daylight;
}

TEST(polar_day_and_night_come_out_right)
{
    for (int earth = 0; earth < 2; earth++) {
        lw_sky *sky = earth ? make_earth() : make_sky(NULL);
        const int64_t june = 172 * DAY, december = 355 * DAY;
        for (int side = -1; side <= 1; side += 2) {
            int64_t summer = side > 0 ? june : december, winter = side > 0 ? december : june;
            lw_sky_daylight endless = daylight_at(sky, side * 66.0, 19, summer);
            EXPECT(endless.length == DAY && endless.sunrise == LW_SKY_NEVER &&
                   endless.sunset == LW_SKY_NEVER);
            EXPECT(daylight_at(sky, side * 65.3, 19, summer).length < DAY);
            /* Refraction moves both limits away from the circle at 66.56 degrees. */
            EXPECT(daylight_at(sky, side * 67.7, 19, winter).length == 0);
            EXPECT(daylight_at(sky, side * 67.0, 19, winter).length > 0);
            EXPECT(daylight_at(sky, side * 90.0, 0, summer + 80 * DAY).length == DAY);
            EXPECT(daylight_at(sky, side * 90.0, 0, winter + 80 * DAY).length == 0);
        }
        lw_sky_destroy(sky);
    }
}

TEST(the_sun_rises_over_london_when_the_almanac_says)
{
    lw_sky *sky = make_earth();
    lw_sky_daylight midsummer = daylight_at(sky, 51.507, -0.128, 172 * DAY + 9 * HOUR);
    EXPECT_NEAR((double)(midsummer.sunrise - 172 * DAY) / MINUTE, 3 * 60 + 43, 1.5);
    EXPECT_NEAR((double)(midsummer.sunset - 172 * DAY) / MINUTE, 20 * 60 + 21.5, 1.5);
    EXPECT(midsummer.length == midsummer.sunset - midsummer.sunrise);
    lw_sky_destroy(sky);
}

TEST(an_invented_sun_keeps_the_climates_seasons_whichever_way_it_spins)
{
    lw_sky_desc desc = sky_desc();
    desc.tilt = 0.7;
    desc.day_length = 30 * HOUR;
    desc.year_length = 120 * desc.day_length;
    for (desc.spin = -1; desc.spin <= 1; desc.spin += 2) {
        lw_sky *sky = make_sky(&desc);
        for (int month = 0; month < 12; month++) {
            int64_t time = (10 * month + 5) * desc.day_length;
            double declination = asin(sin(desc.tilt) * sin(2 * PI * ((month + 0.5) / 12 - 0.219)));
            EXPECT_NEAR(body_seen(sky, view_from(90, 0, time), 0).altitude, declination, 1e-4);
            EXPECT(body_seen(sky, view_from(0, 0, time + 7 * HOUR), 0).direction[0] * desc.spin >
                   0.7);
            /* Noon comes a quarter of a day sooner a quarter turn toward the sunrise. */
            EXPECT(body_seen(sky, view_from(0, 90.0 * desc.spin, time + 7 * HOUR), 0).direction[1] >
                   0.7);
        }
        lw_sky_destroy(sky);
    }
}

TEST(in_the_planets_frame_all_observers_see_the_sun_in_one_direction)
{
    lw_sky_desc desc = sky_desc();
    desc.spin = -1;
    lw_sky *sky = make_sky(&desc);
    lw_sky_body first = {0};
    for (uint64_t i = 0; i < 30; i++) {
        lw_sky_view_desc view =
            view_from(180 * test_chance(1, i) - 90, 360 * test_chance(2, i), 40 * DAY + 5 * HOUR);
        view.round = 1;
        lw_sky_body sun = body_seen(sky, view, 0);
        first = i ? first : sun;
        const double up[3] = {cos(view.latitude) * sin(view.longitude), sin(view.latitude),
                              cos(view.latitude) * cos(view.longitude)};
        double rise = 0;
        for (int axis = 0; axis < 3; axis++) {
            EXPECT_NEAR(sun.direction[axis], first.direction[axis], 1e-4);
            rise += up[axis] * sun.direction[axis];
        }
        EXPECT_NEAR(rise, sin(sun.altitude), 1e-9);
    }
    lw_sky_destroy(sky);
}

TEST(invented_orbits_obey_kepler)
{
    lw_sky_orbit_desc orbits[2];
    for (int i = 0; i < 2; i++) {
        lw_sky_orbit_desc_init(&orbits[i], sizeof *orbits);
        orbits[i].inclination = 0;
    }
    orbits[0].kind = LW_SKY_PLANET;
    orbits[0].period = YEAR / 8; /* So it is a quarter as far from the sun. */
    orbits[0].eccentricity = 0;
    orbits[1].period = 10 * DAY;
    orbits[1].eccentricity = 0.9;
    lw_sky_desc desc = sky_desc();
    desc.radius = 100;
    desc.moons = desc.planets = 0;
    desc.orbits = orbits;
    desc.orbit_count = 2;
    lw_sky *sky = make_sky(&desc);
    double mean_distance = 0, widest = 0;
    for (int i = 0; i < 500; i++) {
        lw_sky_view_desc view = view_from(0, 0, i * (60 * DAY / 500) + 1);
        lw_sky_body sun = body_seen(sky, view, 0), moon = body_seen(sky, view, 1),
                    planet = body_seen(sky, view, 2);
        EXPECT(moon.kind == LW_SKY_MOON && planet.kind == LW_SKY_PLANET);
        mean_distance += moon.distance / 500;
        double cosine = 0;
        for (int axis = 0; axis < 3; axis++)
            cosine += sun.direction[axis] * planet.direction[axis];
        widest = fmax(widest, acos(cosine));
        EXPECT_NEAR(moon.lit_fraction, (1 - cos(2 * PI * moon.phase)) / 2, 0.005);
    }
    EXPECT_NEAR(mean_distance / orbits[1].distance, 1 + 0.9 * 0.9 / 2, 0.002);
    EXPECT_NEAR(widest, asin(0.25), 0.001);
    lw_sky_destroy(sky);
}
