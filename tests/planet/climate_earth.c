/* The climate of Earth's relief, held against what is observed there. */
#include "world.h"

#include <stdio.h>

#define DEGREE (3.14159265358979323846 / 180)
#define NO_DATA (-32768)

enum {
    COLUMNS = 720,
    ROWS = 360
};

/* How the Earth is laid on the sphere. */
typedef struct pose {
    double turn;  /* Degrees about the axis. */
    int upright;  /* -1 swaps north and south. */
    int eastward; /* -1 swaps east and west, and reverses the spin. */
} pose;

typedef struct earth {
    lw_planet *planet;
    uint32_t cells;
    uint32_t *pixel; /* Each cell's place in the reference data. */
    const float *elevation;
} earth;

typedef struct score {
    double temperature_rmse, log_rain_r, groups, exact;
} score;

static const pose as_it_is = {0, 1, 1};

static const void *observed(const char *name)
{
    return test_read_file(test_data_path(name), NULL);
}

static uint32_t pixel_at(double latitude, double longitude)
{
    return (uint32_t)fmin((90 - latitude) * 2, ROWS - 1) * COLUMNS +
           (uint32_t)((longitude + 900) * 2) % COLUMNS;
}

static earth make_earth(uint32_t cells, pose laid)
{
    lw_planet_desc desc = default_desc(0, cells);
    desc.spin = laid.eastward;
    float *elevation = test_alloc(cells, sizeof *elevation);
    earth made = {make_planet(desc, NULL), cells, test_alloc(cells, sizeof(uint32_t)), elevation};
    const lw_surface *surface = lw_planet_surface(made.planet);
    double *positions = test_alloc(cells, 3 * sizeof *positions);
    double *places = test_alloc(cells, 2 * sizeof *places);
    EXPECT_OK(lw_surface_positions(surface, 0, cells, positions));
    EXPECT_OK(lw_surface_to_lat_lon(surface, positions, cells, places, &test_error));
    const int16_t *relief = observed("earth/elevation_m.i16");
    for (size_t cell = 0; cell < cells; cell++) {
        made.pixel[cell] = pixel_at(laid.upright * places[2 * cell] / DEGREE,
                                    laid.eastward * places[2 * cell + 1] / DEGREE + laid.turn);
        elevation[cell] = (float)relief[made.pixel[cell]] - 0.5f;
    }
    set_layer(made.planet, "elevation", elevation);
    EXPECT_OK(
        lw_planet_run(made.planet, LW_STAGE_CLIMATE, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    return made;
}

static int without_as(int class)
{
    return class == LW_KOPPEN_AS ? LW_KOPPEN_AW : class;
}

/* Over land. The cells are near enough equal in area. Destroys the planet. */
static score score_of(earth made)
{
    const int16_t *true_temperature = observed("earth/temp_annual_dC.i16");
    const int16_t *true_rain = observed("earth/precip_annual_mm.i16");
    const uint8_t *true_koppen = observed("earth/koppen.u8"),
                  *koppen = layer_of(made.planet, "koppen");
    const float *temperature = layer_of(made.planet, "temperature");
    const float *rain = layer_of(made.planet, "rainfall");
    double n = 0, error = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0, classed = 0, groups = 0,
           exact = 0;
    for (uint32_t cell = 0; cell < made.cells; cell++) {
        uint32_t at = made.pixel[cell];
        if (made.elevation[cell] > 0 && true_koppen[at]) {
            classed++;
            groups += koppen_group(koppen[cell]) == koppen_group(true_koppen[at]);
            exact += without_as(koppen[cell]) == without_as(true_koppen[at]);
        }
        if (made.elevation[cell] < 0 || true_temperature[at] == NO_DATA)
            continue;
        double ours = log(fmax(rain[cell], 10)), theirs = log(fmax(true_rain[at], 10));
        n++;
        error += pow(temperature[cell] - true_temperature[at] / 10.0, 2);
        x += ours;
        y += theirs;
        xx += ours * ours;
        yy += theirs * theirs;
        xy += ours * theirs;
    }
    lw_planet_destroy(made.planet);
    score out = {sqrt(error / n), (n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y)),
                 100 * groups / classed, 100 * exact / classed};
    printf("%u cells: %.2f K, r %.3f, groups %.1f%%, exact %.1f%%\n", made.cells,
           out.temperature_rmse, out.log_rain_r, out.groups, out.exact);
    fflush(stdout);

    return out;
}

/* The mean of a layer within three degrees of a place, over land or over sea. */
static double around(const earth *made, const char *name, double latitude, double longitude,
                     bool land)
{
    const float *values = layer_of(made->planet, name);
    int centre = (int)pixel_at(latitude, longitude);
    double sum = 0, count = 0;
    for (uint32_t cell = 0; cell < made->cells; cell++) {
        int down = (int)made->pixel[cell] / COLUMNS - centre / COLUMNS;
        int across = (int)made->pixel[cell] % COLUMNS - centre % COLUMNS;
        if (down * down + across * across <= 36 && (made->elevation[cell] > 0) == land) {
            sum += values[cell];
            count++;
        }
    }
    EXPECT(count > 0);
    return sum / count;
}

static void expect_deserts_and_forests(const earth *made)
{
    static const struct {
        const char *name;
        double latitude, longitude, least, most;
    } places[] = {
        {"the Sahara", 24, 10, 0, 150},      {"Arabia", 24, 45, 0, 300},
        {"the Atacama", -23, -72, 0, 200},   {"central Australia", -25, 131, 0, 400},
        {"the Amazon", -3, -62, 1700, 3500}, {"the Congo", 0, 22, 1400, 3000},
    };
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        double rain = around(made, "rainfall", places[i].latitude, places[i].longitude, true);
        EXPECT(rain >= places[i].least && rain <= places[i].most, "%s: %g mm", places[i].name,
               rain);
    }
}

static void expect_monsoon_and_gyres(const earth *made)
{
    EXPECT(around(made, "rainfall_07", 21, 79, true) > 120);
    EXPECT(around(made, "rainfall_01", 21, 79, true) < 25);
    /* Western Europe and Labrador. */
    EXPECT(around(made, "temperature_01", 53, -2, true) >
           around(made, "temperature_01", 53, -63, true) + 12);
    EXPECT(around(made, "temperature", 53, -2, true) >
           around(made, "temperature", 53, -63, true) + 5);
    /* The Gulf Stream, the Kuroshio, and the currents off California and round Antarctica. */
    EXPECT(around(made, "current_north", 31, -78, false) > 0.05);
    EXPECT(around(made, "current_north", 29, 127, false) > 0.05);
    EXPECT(around(made, "current_north", 32, -124, false) < 0);
    EXPECT(around(made, "current_east", -52, 90, false) > 0.02);
    EXPECT(around(made, "sea_ice", 84, 170, false) > 0.75);
    EXPECT(around(made, "sea_ice", 48, -25, false) == 0);
}

static void expect_snow_and_ice_caps(const earth *made)
{
    /* Greenland, East Antarctica, Siberia and the Congo. */
    EXPECT(around(made, "snow", 74, -40, true) > 0.99);
    EXPECT(around(made, "snow", -78, 80, true) > 0.99);
    EXPECT(fabs(around(made, "snow", 60, 95, true) - 0.6) < 0.15);
    EXPECT(around(made, "snow", 0, 22, true) == 0);
    /* Low ground near the pole has a summer too cold for trees, in spite of the midnight sun. */
    EXPECT(around(made, "temperature_01", -81, -75, true) < 5);
}

DATA_TEST(earths_relief_gives_earths_climate)
{
    earth made = make_earth(200000, as_it_is);
    expect_deserts_and_forests(&made);
    expect_monsoon_and_gyres(&made);
    expect_snow_and_ice_caps(&made);
    score got = score_of(made);
    EXPECT(got.temperature_rmse <= 2.7 && got.log_rain_r >= 0.75);
    EXPECT(got.groups >= 76 && got.exact >= 45);
}

/* The cells fall on other ground each time, which alone moves the scores a little. */
TEST_WITH(an_earth_turned_or_mirrored_scores_the_same, TEST_NEEDS_DATA | TEST_HEAVY)
{
    static const pose poses[] = {{101.3, 1, 1}, {0, -1, 1}, {0, 1, -1}};
    score usual = score_of(make_earth(50000, as_it_is));
    for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
        score got = score_of(make_earth(50000, poses[i]));
        EXPECT(fabs(got.temperature_rmse - usual.temperature_rmse) < 0.06);
        EXPECT(fabs(got.log_rain_r - usual.log_rain_r) < 0.015);
        EXPECT(fabs(got.groups - usual.groups) < 1 && fabs(got.exact - usual.exact) < 1.5);
    }
}
