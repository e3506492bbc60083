/* The light of the sky, against published measurements and against brute force. */
#include "fixtures.h"

/* No tilt and no moon, so that on the equator the sun's altitude is the time of day. */
static lw_sky *plain_sky(double air, double haze)
{
    lw_sky_desc desc = sky_desc();
    desc.tilt = 0;
    desc.moons = 0;
    desc.air = air;
    desc.haze = haze;
    return make_sky(&desc);
}

static lw_sky_view_desc evening(double altitude)
{
    return view_from(0, 0, DAY / 2 + (int64_t)((90 - altitude) / 360 * (double)DAY));
}

static double on_the_ground(const lw_sky_light *light)
{
    return luminance(light->ambient) + luminance(light->sun) * fmax(light->sun_direction[1], 0) +
           luminance(light->moon) * fmax(light->moon_direction[1], 0);
}

TEST(daylight_fades_through_dusk_as_measured)
{
    /* Clear-sky lux on level ground, as handbooks give it, and the factor allowed either way. */
    static const double known[][3] = {{90, 120000, 1.1}, {30, 50000, 1.2}, {5, 4800, 1.3},
                                      {-0.83, 450, 1.6}, {-6, 3.4, 2},     {-12, 0.008, 2},
                                      {-18, 0.0007, 1.5}};
    lw_sky *sky = plain_sky(1, 1);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        lw_sky_light light = light_seen(sky, evening(known[i][0]));
        EXPECT(fabs(log(on_the_ground(&light) / known[i][1])) < log(known[i][2]), "%g lux at %g",
               on_the_ground(&light), known[i][0]);
    }
    lw_sky_light before = light_seen(sky, evening(10));
    for (int quarter = 39; quarter > -120; quarter--) {
        lw_sky_light now = light_seen(sky, evening(quarter / 4.0));
        double ratio = on_the_ground(&now) / on_the_ground(&before);
        EXPECT(ratio <= 1 && ratio > 0.65, "%g at %g", ratio, quarter / 4.0);
        EXPECT(now.faintest >= before.faintest);
        before = now;
    }
    EXPECT_NEAR(before.faintest, 6.5, 0.3);
    lw_sky_destroy(sky);
}

TEST(the_sky_is_blue_and_the_setting_sun_red)
{
    lw_sky *sky = plain_sky(1, 1);
    lw_sky_light day = light_seen(sky, evening(40)), low = light_seen(sky, evening(1)),
                 dusk = light_seen(sky, evening(-4));
    EXPECT(day.zenith[2] > 2 * day.zenith[0] && day.sun[2] > 0.75 * day.sun[0]);
    EXPECT(low.sun[0] > 2 * low.sun[1] && low.sun[1] > 5 * low.sun[2]);
    EXPECT(dusk.sun[0] == 0 && dusk.zenith[2] > 2 * dusk.zenith[0]);
    const float west_and_east[6] = {-1, 0.035f, 0, 1, 0.035f, 0};
    float colours[6];
    lw_sky_view_desc view = evening(-4);
    EXPECT_OK(lw_sky_colours(sky, &view, west_and_east, 2, colours, &test_error));
    EXPECT(colours[0] > 1.5 * colours[2] && colours[0] > 5 * colours[3]);
    lw_sky_destroy(sky);
}

TEST(thin_air_scatters_as_the_flat_single_scattering_formula_says)
{
    const double air = 0.05, depth = air * 0.2, ozone = air * 0.003, sun_rise = 0.5;
    lw_sky *sky = plain_sky(air, 0);
    lw_sky_view_desc view = evening(30);
    const float direction[3] = {0.6f, 0.8f, 0};
    float colour[3];
    EXPECT_OK(lw_sky_colours(sky, &view, direction, 1, colour, &test_error));
    double cosine = 0.8 * sun_rise - 0.6 * sqrt(0.75),
           phase = 3 / (16 * PI) * (1 + cosine * cosine);
    double once =
        phase * sun_rise / (0.8 - sun_rise) * (exp(-depth / 0.8) - exp(-depth / sun_rise));
    double from_the_ground = depth / 0.8 * 0.15 * sun_rise / PI / 2;
    EXPECT_NEAR(colour[2] / (128000 * (once + from_the_ground)), 1, 0.05);
    EXPECT_NEAR(light_seen(sky, view).sun[2] / 128000, exp(-(depth + ozone) / sun_rise), 0.001);
    lw_sky_destroy(sky);
}

TEST(the_ambient_light_is_the_sum_of_the_skys_colours)
{
    enum {
        COUNT = 3000
    };
    float *directions = test_alloc(3 * COUNT, sizeof(float)),
          *colours = test_alloc(3 * COUNT, sizeof(float));
    /* A spiral that is even on the disc below, which weights by the cosine. */
    for (size_t i = 0; i < COUNT; i++) {
        double across = sqrt(((double)i + 0.5) / COUNT), turn = 2.39996323 * (double)i;
        directions[3 * i] = (float)(across * cos(turn));
        directions[3 * i + 1] = (float)sqrt(1 - across * across);
        directions[3 * i + 2] = (float)(across * sin(turn));
    }
    lw_sky *sky = make_earth();
    for (int hour = 0; hour < 24; hour += 2) {
        lw_sky_view_desc view = view_from(50, 0, 20 * DAY + hour * HOUR);
        view.cloud = hour % 3 ? 0 : 0.7f;
        EXPECT_OK(lw_sky_colours(sky, &view, directions, COUNT, colours, &test_error));
        double sum = 0;
        for (size_t i = 0; i < COUNT; i++)
            sum += luminance(colours + 3 * i) * PI / COUNT;
        lw_sky_light light = light_seen(sky, view);
        EXPECT_NEAR(sum / luminance(light.ambient), 1, 0.04);
    }
    lw_sky_destroy(sky);
}

TEST(the_full_moon_gives_a_quarter_of_a_lux_and_hides_faint_stars)
{
    lw_sky *sky = make_earth();
    lw_sky_view_desc view = view_from(12, 0, 50 * DAY); /* Hours after the full moon of February. */
    lw_sky_light full = light_seen(sky, view);
    EXPECT_NEAR(on_the_ground(&full), 0.25, 0.06);
    EXPECT(full.faintest > 3 && full.faintest < 5, "%g", full.faintest);
    view.cloud = 1;
    lw_sky_light overcast = light_seen(sky, view);
    EXPECT(overcast.moon[1] < 1e-6 && overcast.faintest < -2);
    EXPECT_NEAR(on_the_ground(&overcast) / on_the_ground(&full), 0.35, 0.1);
    lw_sky_destroy(sky);
}

TEST(from_orbit_the_sky_is_black_with_a_blue_rim)
{
    lw_sky *sky = plain_sky(1, 1);
    lw_sky_view_desc view = evening(60);
    view.height = 400e3;
    double dip = acos((6371.0 + 25) / (6371 + 400));
    const float directions[6] = {0, 1, 0, 0, (float)-sin(dip), (float)cos(dip)};
    float colours[6];
    EXPECT_OK(lw_sky_colours(sky, &view, directions, 2, colours, &test_error));
    EXPECT(colours[1] < 0.001 && colours[5] > 1000 && colours[5] > 2 * colours[3]);
    EXPECT_NEAR(light_seen(sky, view).sun[2], 128000, 100);
    lw_sky_destroy(sky);
}
