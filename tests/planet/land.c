/* The land stage: plates, continents and their relief. */
#include "land_measures.h"

#include <stdio.h>

static lw_planet *run_to(uint32_t last, lw_planet *planet)
{
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, last, NULL, NULL, &test_error));
    return planet;
}

static void expect_earths_heights(const globe *sphere, const float *height)
{
    double land = share_between(sphere, height, 0, INFINITY);
    double high = share_between(sphere, height, 1000, INFINITY) / land;
    double shelf = share_between(sphere, height, -200, 0);
    printf("%.1f%% land, %.1f%% of it above 1 km, %.1f%% shelf, ", 100 * land, 100 * high,
           100 * shelf);
    EXPECT(high > 0.15 && high < 0.4, "%g of the land is above 1 km", high);
    EXPECT(shelf > 0.025 && shelf < 0.08, "%g is shelf", shelf);
    double plains = share_between(sphere, height, 0, 1000);
    double slope = share_between(sphere, height, -2000, -1000);
    double abyss = share_between(sphere, height, -5000, -4000);
    EXPECT(plains > 2.5 * slope && abyss > 2.5 * slope, "%g, %g, %g", plains, slope, abyss);
}

/* Fractal noise, which has no belts, scores about 2.2. Earth, with its round ice caps, 2.8. */
#define BELT_ELONGATION 2.7

static void expect_earths_kind(const globe *sphere, const float *height)
{
    expect_earths_heights(sphere, height);
    land_masses masses = count_land_masses(sphere, height);
    double elongation = range_elongation(sphere, height);
    EXPECT(masses.continents >= 3 && masses.islands >= sqrt(sphere->cells) / 4,
           "%u continents and %u islands", masses.continents, masses.islands);
    printf("%u continents, %u islands, elongation %.2f on %u cells\n", masses.continents,
           masses.islands, elongation, sphere->cells);
    fflush(stdout);
    EXPECT(elongation > BELT_ELONGATION, "%g", elongation);
}

static void expect_an_earth(uint64_t seed, uint32_t cells, double radius)
{
    lw_planet_desc desc = default_desc(seed, cells);
    desc.radius = radius;
    world made = make_world(desc, NULL);
    globe sphere = read_globe(made.surface);
    expect_earths_kind(&sphere, made.elevation);
    double bend = straightest_border(&sphere, layer_of(made.planet, "plate"), desc.plates);
    EXPECT(bend > 0.03, "a border strays by only %g of its span", bend);

    const uint8_t *koppen = layer_of(made.planet, "koppen");
    bool present[5] = {false};
    for (uint32_t cell = 0; cell < cells; cell++) {
        int kind = koppen[cell];
        present[(kind >= LW_KOPPEN_BWH) + (kind >= LW_KOPPEN_CSA) + (kind >= LW_KOPPEN_DSA) +
                (kind >= LW_KOPPEN_ET)] |= made.water[cell] != LW_WATER_SEA;
    }
    for (int group = 0; group < 5; group++)
        EXPECT(present[group], "no land is of group %c", 'A' + group);
    lw_planet_destroy(made.planet);
}

TEST(a_planet_is_of_earths_kind)
{
    expect_an_earth(0, 30000, 6371000);
}

LONG_TEST(ten_planets_are_of_earths_kind)
{
    for (uint64_t seed = 0; seed < 10; seed++)
        expect_an_earth(seed, 200000, 6371000);
}

DATA_TEST(earth_is_of_earths_kind)
{
    const uint8_t *bytes = test_read_file(test_data_path("earth/elevation_m.i16"), NULL);
    lw_planet *planet = make_planet(default_desc(0, 50000), NULL);
    globe sphere = read_globe(lw_planet_surface(planet));
    float *height = test_alloc(sphere.cells, sizeof *height);
    for (uint32_t cell = 0; cell < sphere.cells; cell++) {
        const double *up = sphere.up[cell], half_turn = acos(-1);
        int row = (int)(acos(up[1]) / half_turn * 359.99);
        int column = (int)((atan2(up[0], up[2]) / half_turn + 1) * 359.99);
        const uint8_t *sample = bytes + 2 * (720 * row + column);
        height[cell] = (int16_t)(sample[0] | sample[1] << 8);
    }
    expect_earths_kind(&sphere, height);
    lw_planet_destroy(planet);
}

TEST(the_measures_reject_noise_and_straight_borders)
{
    lw_planet *planet = make_planet(default_desc(0, 30000), NULL);
    globe sphere = read_globe(lw_planet_surface(planet));
    lw_noise_desc desc;
    lw_noise_desc_init(&desc, sizeof desc);
    desc.scale = 0.4;
    desc.octaves = 6;
    lw_noise *noise;
    EXPECT_OK(lw_noise_create(NULL, &desc, &noise, &test_error));
    float *height = test_alloc(sphere.cells, sizeof *height);
    uint32_t *quarter = test_alloc(sphere.cells, sizeof *quarter);
    EXPECT_OK(lw_noise_points(noise, (double *)sphere.up, sphere.cells, height));
    for (uint32_t cell = 0; cell < sphere.cells; cell++) {
        height[cell] *= 8000;
        quarter[cell] = (sphere.up[cell][1] > 0) * (1 + (sphere.up[cell][0] > sphere.up[cell][1]));
        quarter[cell] += quarter[cell] == 1 && sphere.up[cell][2] > 0 ? 2 : 0;
    }
    double elongation = range_elongation(&sphere, height);
    EXPECT(elongation < BELT_ELONGATION, "%g", elongation);
    EXPECT(straightest_border(&sphere, quarter, 4) < 0.03);
    lw_noise_destroy(noise);
    lw_planet_destroy(planet);
}

static void expect_true_preview(uint64_t seed, uint32_t few, uint32_t many)
{
    lw_planet *coarse = run_to(LW_STAGE_EROSION, make_planet(default_desc(seed, few), NULL));
    lw_planet *fine = run_to(LW_STAGE_EROSION, make_planet(default_desc(seed, many), NULL));
    globe sphere = read_globe(lw_planet_surface(fine));
    uint32_t *under = test_alloc(many, sizeof *under);
    EXPECT_OK(lw_surface_locate(lw_planet_surface(coarse), (double *)sphere.up, many, under,
                                &test_error));
    const float *preview = layer_of(coarse, "elevation"), *height = layer_of(fine, "elevation");
    double same = 0;
    for (uint32_t cell = 0; cell < many; cell++)
        same += (height[cell] < 0) == (preview[under[cell]] < 0) ? sphere.share[cell] : 0;
    printf("%u and %u cells: the same land on %.1f%%\n", few, many, 100 * same);
    fflush(stdout);
    EXPECT(same > 0.95, "the land is the same on %g of the globe", same);
    lw_planet_destroy(coarse);
    lw_planet_destroy(fine);
}

TEST(a_preview_has_the_same_land)
{
    expect_true_preview(1, 25000, 60000);
}

LONG_TEST(a_preview_has_the_same_land_as_a_million_cells)
{
    for (uint64_t seed = 0; seed < 3; seed++)
        expect_true_preview(seed, 50000, 1000000);
}

static void expect_within(const lw_planet *planet, uint32_t cells, const char *name, double least,
                          double most)
{
    const float *values = layer_of(planet, name);
    for (uint32_t cell = 0; cell < cells; cell++)
        EXPECT(values[cell] >= least && values[cell] <= most, "%s is %g", name, values[cell]);
}

TEST(any_ocean_and_number_of_plates_give_sound_layers)
{
    static const double oceans[] = {0, 1e-9, 0.3, 0.71, 0.999, 1};
    static const uint32_t counts[] = {1, 2, 3, 14, 100, LW_PLANET_MAX_PLATES};
    for (uint32_t i = 0; i < 72; i++) {
        lw_planet_desc desc = default_desc(i, 600);
        desc.ocean_fraction = oceans[i % 6];
        desc.plates = counts[i / 6 % 6];
        desc.radius = i % 5 ? desc.radius : 7700;
        uint32_t rows = i % 5 ? 20 : 4;
        lw_surface *flat =
            i < 36 ? NULL
                   : test_flat_surface(LW_SURFACE_GRID + i % 3, 600 / rows, rows, 2e5, i % 4);
        lw_planet *planet = run_to(LW_STAGE_EROSION, make_planet(desc, flat));
        expect_within(planet, 600, "relief", desc.ocean_fraction == 0 ? 0 : -25000,
                      desc.ocean_fraction == 1 ? 0 : 15000);
        expect_within(planet, 600, "uplift", 0, 15000);
        expect_within(planet, 600, "hardness", 0.1, 10);
        expect_within(planet, 600, "rock_age", 0, 4600);
        expect_within(planet, 600, "volcanism", 0, 1);
        const uint32_t *plate = layer_of(planet, "plate");
        for (uint32_t cell = 0; cell < 600; cell++)
            EXPECT(plate[cell] < desc.plates);
        lw_planet_destroy(planet);
    }
}

TEST(the_sea_floor_is_young_and_deepens_with_age)
{
    lw_planet *planet = run_to(LW_STAGE_LAND, make_planet(default_desc(2, 20000), NULL));
    const float *relief = layer_of(planet, "relief"), *age = layer_of(planet, "rock_age");
    const float *volcanism = layer_of(planet, "volcanism");
    double depth[3] = {0}, cells[3] = {0}, land_age = 0, land = 0;
    for (uint32_t cell = 0; cell < 20000; cell++) {
        land += relief[cell] > 0;
        land_age += relief[cell] > 0 ? age[cell] : 0;
        if (relief[cell] > -2000 || age[cell] > 180 || volcanism[cell] > 0.2)
            continue;
        int band = (age[cell] > 25) + (age[cell] > 80);
        depth[band] -= relief[cell];
        cells[band]++;
    }
    EXPECT(land_age / land > 800, "%g", land_age / land);
    EXPECT(cells[0] + cells[1] + cells[2] > 8000);
    for (int band = 1; band < 3; band++)
        EXPECT(depth[band] / cells[band] > depth[band - 1] / cells[band - 1] + 400);
    lw_planet_destroy(planet);
}

TEST(the_guide_places_the_continents)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        lw_planet_desc desc = default_desc(seed, 128 * 80);
        lw_planet *planet = make_planet(
            desc, seed < 2 ? NULL : test_flat_surface(LW_SURFACE_GRID, 128, 80, 5e4, 0));
        double *at = test_alloc(desc.cells, 3 * sizeof *at), land = 0, obeyed = 0;
        float *guide = test_alloc(desc.cells, sizeof *guide);
        EXPECT_OK(lw_surface_positions(lw_planet_surface(planet), 0, desc.cells, at));
        for (uint32_t cell = 0; cell < desc.cells; cell++) {
            guide[cell] = sin(at[3 * cell] / 1.2e6) * sin(at[3 * cell + 2] / 2e6) > 0.2 ? 1 : -1;
            land += guide[cell] > 0;
        }
        desc.ocean_fraction = 1 - land / desc.cells;
        EXPECT_OK(lw_planet_set_desc(planet, &desc, &test_error));
        set_layer(planet, "guide", guide);
        const float *relief = layer_of(run_to(LW_STAGE_LAND, planet), "relief");
        for (uint32_t cell = 0; cell < desc.cells; cell++)
            obeyed += (relief[cell] >= 0) == (guide[cell] > 0);
        EXPECT(obeyed / desc.cells > 0.93, "obeyed on %g", obeyed / desc.cells);
        set_even_layer(planet, "guide", 2);
        EXPECT_ERROR(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_LAND, NULL, NULL, &test_error),
                     LW_ERROR_ARGUMENT, "guide");
        lw_planet_destroy(planet);
    }
}

TEST(a_flat_world_has_plates_if_it_is_large)
{
    for (uint32_t i = 0; i < 6; i++) {
        lw_surface *flat =
            test_flat_surface(LW_SURFACE_GRID + i / 2, 128, 80, i & 1 ? 5e4 : 100, 1);
        lw_planet *planet = run_to(LW_STAGE_LAND, make_planet(default_desc(i, 0), flat));
        const uint32_t *plate = layer_of(planet, "plate");
        uint32_t seen = 0, plates = 0;
        for (uint32_t cell = 0; cell < 128 * 80; cell++) {
            plates += !(seen >> plate[cell] & 1);
            seen |= 1u << plate[cell];
        }
        EXPECT(i & 1 ? plates >= 12 : plates == 1, "%u plates", plates);
        lw_planet_destroy(planet);
    }
}

TEST(a_map_that_wraps_has_no_seam)
{
    /* The mean step in height from each column to the next, and from each row. */
    double across[96] = {0}, down[64] = {0}, mean_across = 0, mean_down = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        lw_surface *flat = test_flat_surface(LW_SURFACE_GRID, 96, 64, 5e4, LW_WRAP_X | LW_WRAP_Z);
        lw_planet *planet = run_to(LW_STAGE_LAND, make_planet(default_desc(seed, 0), flat));
        const float *relief = layer_of(planet, "relief");
        for (int cell = 0; cell < 96 * 64; cell++) {
            double east = fabsf(relief[cell] - relief[cell / 96 * 96 + (cell + 1) % 96]);
            double south = fabsf(relief[cell] - relief[(cell + 96) % (96 * 64)]);
            across[cell % 96] += east;
            down[cell / 96] += south;
            mean_across += east / 96;
            mean_down += south / 64;
        }
        lw_planet_destroy(planet);
    }
    EXPECT(across[95] < 1.3 * mean_across, "%g", across[95] / mean_across);
    EXPECT(down[63] < 1.3 * mean_down, "%g", down[63] / mean_down);
}
