/* The stars and the Milky Way. */
#include "fixtures.h"

static lw_sky_star *stars_seen(const lw_sky *sky, const lw_sky_view_desc *view, double faintest,
                               size_t *count)
{
    EXPECT_OK(lw_sky_list_stars(sky, view, faintest, NULL, 0, 0, count, &test_error));
    lw_sky_star *stars = test_alloc(*count + 1, sizeof *stars);
    EXPECT_OK(
        lw_sky_list_stars(sky, view, faintest, stars, sizeof *stars, *count, NULL, &test_error));
    return stars;
}

TEST(seeded_stars_come_brightest_first_up_to_the_cut_off_and_crowd_the_milky_way)
{
    lw_sky *sky = make_sky(NULL);
    size_t all, bright;
    lw_sky_star *stars = stars_seen(sky, NULL, 99, &all);
    stars_seen(sky, NULL, 4, &bright);
    EXPECT(all == 9000 && bright > 400 && bright < 650); /* Earth has 513. */
    EXPECT(stars[bright - 1].magnitude <= 4 && stars[bright].magnitude > 4);
    double at_stars = 0, anywhere = 0;
    for (size_t i = 1; i < all; i++)
        EXPECT(stars[i].magnitude >= stars[i - 1].magnitude);
    for (size_t i = 0; i < 2000; i++) {
        double rise = 2 * test_chance(1, i) - 1, level = sqrt(1 - rise * rise),
               turn = 2 * PI * test_chance(2, i);
        float both[6] = {(float)(level * cos(turn)), (float)rise, (float)(level * sin(turn))},
              glow[6];
        memcpy(both + 3, stars[i].direction, sizeof stars->direction);
        EXPECT_OK(lw_sky_milky_way(sky, NULL, both, 2, glow, &test_error));
        anywhere += glow[1];
        at_stars += glow[4];
        EXPECT_NEAR(luminance(stars[i].light) / 2.54e-6 / pow(10, -0.4 * stars[i].magnitude), 1,
                    1e-4);
    }
    EXPECT(at_stars > 1.4 * anywhere);
    lw_sky_destroy(sky);
}

TEST(stars_turn_about_the_pole_and_precess)
{
    /* Thuban, the pole star of 2800 BC; Polaris; and Regulus. */
    const lw_sky_catalogue_star named[] = {
        {3.6843f, 1.1236f, 3.65f, 0}, {0.6624f, 1.55795f, 2, 0.6f}, {2.65452f, 0.20887f, 1.35f, 0}};
    lw_sky *sky = make_earth();
    EXPECT_OK(lw_sky_set_stars(sky, named, 3, &test_error));
    size_t count;
    const lw_sky_star *fixed = stars_seen(sky, NULL, 9, &count);
    EXPECT(fixed[0].index == 2 && fixed[1].index == 1 && fixed[2].index == 0);
    for (int hour = 0; hour < 24; hour += 3) {
        lw_sky_view_desc view = view_from(17.2, -89.6, hour * HOUR);
        const lw_sky_star *stars = stars_seen(sky, &view, 9, &count);
        EXPECT_NEAR(asinf(stars[1].direction[1]) / DEGREE, 17.2, 0.75);
        EXPECT(stars[1].direction[2] < -0.9 &&
               (stars[0].light[1] > 0) == (stars[0].direction[1] > 0));
        lw_sky_light light = light_seen(sky, view);
        const float *m = light.star_matrix, *from = fixed[0].direction;
        for (int axis = 0; axis < 3; axis++)
            EXPECT_NEAR(m[axis] * from[0] + m[3 + axis] * from[1] + m[6 + axis] * from[2],
                        stars[0].direction[axis], 1e-6);
        view.time -= 4800 * YEAR;
        EXPECT_NEAR(asinf(stars_seen(sky, &view, 9, &count)[2].direction[1]) / DEGREE, 17.2, 1);
    }
    /* Venus passed in front of Regulus on 7 July 1959, at 14:28 UT. */
    lw_sky_view_desc view = view_from(40, -4, time_at_julian_day(2436757.103));
    lw_sky_body venus = body_seen(sky, view, 3);
    for (int axis = 0; axis < 3; axis++)
        EXPECT_NEAR(stars_seen(sky, &view, 9, &count)[0].direction[axis], venus.direction[axis],
                    0.05 * DEGREE);
    lw_sky_destroy(sky);
}

DATA_TEST(the_bright_star_catalogue_loads_and_follows_the_milky_way)
{
    lw_sky *sky = make_earth();
    size_t size, count, lines = 0;
    const char *text = test_read_file(test_data_path("sky/stars.csv"), &size);
    for (size_t i = 0; i < size; i++)
        lines += text[i] == '\n';
    EXPECT_OK(lw_sky_read_stars_csv(sky, text, size, &test_error));
    const lw_sky_star *stars = stars_seen(sky, NULL, 99, &count);
    EXPECT(count == lines - 1 && stars[0].magnitude == -1.46f);
    EXPECT_NEAR(asinf(stars[0].direction[1]) / DEGREE, -16.7161, 1e-4);
    double glow_at[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const float *at = stars[i].direction,
                    both[6] = {at[0], at[1], at[2], -at[0], at[1], -at[2]};
        float glow[6];
        EXPECT_OK(lw_sky_milky_way(sky, NULL, both, 2, glow, &test_error));
        glow_at[0] += glow[1];
        glow_at[1] += glow[4];
    }
    EXPECT(glow_at[0] > 1.25 * glow_at[1], "%g and %g", glow_at[0], glow_at[1]);
    lw_sky_destroy(sky);
}
