/* Erosion: what it conserves, and the landforms that it makes. */
#include "world.h"

enum {
    SIDE = 96,
    CELLS = SIDE * SIDE
};

static void run_erosion(lw_planet *planet)
{
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_EROSION, LW_STAGE_WATER, NULL, NULL, &test_error));
}

static void expect_rock_conserved(world made)
{
    const float *relief = layer_of(made.planet, "relief");
    double gained = 0;
    for (uint32_t cell = 0; cell < made.shape.cell_count; cell++)
        gained += ((double)made.elevation[cell] - relief[cell]) * made.areas[cell];
    const lw_planet_info *info = &made.info;
    EXPECT(info->deposited > 0 && info->exported > 0);
    EXPECT(fabs(gained - (info->uplifted - info->exported)) < 1e-5 * info->eroded, "%g against %g",
           gained, info->uplifted - info->exported);
    EXPECT(fabs(info->eroded - info->deposited - info->exported) < 1e-5 * info->eroded);
    lw_planet_destroy(made.planet);
}

TEST(sediment_is_conserved)
{
    lw_planet_desc small = default_desc(2, 20000);
    small.radius = 3000;
    expect_rock_conserved(make_world(small, NULL));
    expect_rock_conserved(make_world(default_desc(1, 20000), NULL));
    expect_rock_conserved(make_island(3, 128, 30));
    expect_rock_conserved(make_world(
        default_desc(4, 0), test_flat_surface(LW_SURFACE_HEX_FLAT, 128, 80, 5e4, LW_WRAP_X)));
}

/* A block of rock that rises evenly between the map's borders. */
static world raised_block(double cell_size, float uplift, float hardness, double strength,
                          uint32_t steps)
{
    lw_planet_desc desc = default_desc(0, 0);
    desc.erosion = strength;
    desc.erosion_steps = steps;
    lw_planet *planet =
        make_planet(desc, test_flat_surface(LW_SURFACE_GRID, SIDE, SIDE, cell_size, 0));
    set_layer(planet, "relief", random_heights(1, CELLS, 3));
    set_even_layer(planet, "uplift", uplift);
    set_even_layer(planet, "hardness", hardness);
    set_even_layer(planet, "past_rainfall", 900);
    run_erosion(planet);
    return read_world(planet);
}

/* The fall in a cell's width times the drained cells to the power m = 27/64, over the channels with
 * `least` to ten times that many cells. */
static double steepness(const world *made, double least)
{
    double sum = 0, count = 0;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t next = made->receiver[cell];
        double cells = made->drained_area[cell] / made->areas[cell];
        if (next == cell || cells < least || cells > 10 * least)
            continue;
        const double *from = &made->positions[3 * cell], *to = &made->positions[3 * next];
        sum += (made->elevation[cell] - made->elevation[next]) /
               hypot(to[0] - from[0], to[2] - from[2]) * made->shape.spacing *
               pow(cells, 27.0 / 64);
        count++;
    }
    return sum / count;
}

/* At equilibrium the law gives a steepness of (1 + G) U hardness / K, with G = 0.4 and K = 7. */
TEST(a_rising_block_settles_to_the_stream_power_law)
{
    for (int hardness = 1; hardness <= 2; hardness++) {
        world made = raised_block(2000, 600, (float)hardness, 10, 200);
        double expected = 1.4 * 600 * hardness / 7;
        for (int least = 3; least <= 30; least *= 10)
            EXPECT(fabs(steepness(&made, least) / expected - 1) < 0.2, "%g against %g",
                   steepness(&made, least), expected);
        lw_planet_destroy(made.planet);
    }
}

TEST(one_huge_step_is_stable)
{
    world made = raised_block(30, 100, 0.01f, 10, 1);
    for (uint32_t cell = 0; cell < CELLS; cell++)
        EXPECT(made.elevation[cell] >= 0 && made.elevation[cell] <= 1003);
    expect_sound_water(&made);
    lw_planet_destroy(made.planet);
}

/* A plateau 600 m high in the north, a scarp, a low plain, and a shallow sea in the south. */
static world scarp(float hardness)
{
    float *relief = random_heights(2, CELLS, 3);
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / SIDE;
        relief[cell] += (float)(row < 45   ? 800 - 4.5 * row
                                : row < 50 ? 600 - 118 * (row - 45)
                                : row < 80 ? 0.2 * (80 - row)
                                           : -40);
    }
    lw_planet_desc desc = default_desc(0, 0);
    desc.erosion = 0.15;
    lw_planet *planet =
        make_planet(desc, test_flat_surface(LW_SURFACE_GRID, SIDE, SIDE, 200, LW_WRAP_X));
    set_layer(planet, "relief", relief);
    set_even_layer(planet, "uplift", 0);
    set_even_layer(planet, "hardness", hardness);
    run_erosion(planet);
    return read_world(planet);
}

/* The least, or with a `sign` of -1 the greatest, by which a row has been lowered. */
static double lowering(const world *made, int row, int sign)
{
    const float *relief = layer_of(made->planet, "relief");
    double least = INFINITY;
    for (int cell = row * SIDE; cell < (row + 1) * SIDE; cell++)
        least = fmin(least, sign * (double)(relief[cell] - made->elevation[cell]));
    return sign * least;
}

TEST(a_soft_scarp_gets_gorges_with_a_plain_and_deltas_below)
{
    world soft = scarp(0.5f), hard = scarp(8);
    double gorge = lowering(&soft, 42, -1) - lowering(&soft, 42, 1);
    EXPECT(gorge > 200 && gorge > 2 * (lowering(&hard, 42, -1) - lowering(&hard, 42, 1)), "%g m",
           gorge);

    const float *soil = layer_of(soft.planet, "sediment");
    double on_plain = 0, on_plateau = 0;
    int delta_cells = 0, on_hard_coast = 0;
    for (int column = 0; column < SIDE; column++) {
        on_plain += soil[56 * SIDE + column] / SIDE;
        on_plateau += soil[40 * SIDE + column] / SIDE;
        delta_cells += soft.water[81 * SIDE + column] != LW_WATER_SEA;
        on_hard_coast += hard.water[81 * SIDE + column] != LW_WATER_SEA;
    }
    EXPECT(on_plain > 3 * on_plateau, "%g m and %g m", on_plain, on_plateau);
    EXPECT(delta_cells > 2 + 2 * on_hard_coast, "%d", delta_cells);
    lw_planet_destroy(soft.planet);
    lw_planet_destroy(hard.planet);
}
