/* Filling and routing, against brute force and real ground. */
#include "world.h"

typedef struct drained {
    float *filled, *area;
    uint32_t *receiver;
} drained;

static drained drain(const lw_surface *surface, const float *heights, uint32_t cells)
{
    drained out = {test_alloc(cells, 4), test_alloc(cells, 4), test_alloc(cells, 4)};
    EXPECT_OK(lw_planet_drain(surface, heights, out.filled, out.receiver, out.area, &test_error));
    return out;
}

/* Floods everything, then lets water run off until none moves (Planchon and Darboux 2002). */
static float *fill_slowly(const lw_surface *surface, const float *heights, const uint32_t *receiver,
                          uint32_t cells)
{
    float *filled = test_alloc(cells, sizeof *filled);
    for (uint32_t cell = 0; cell < cells; cell++)
        filled[cell] = receiver[cell] == cell ? heights[cell] : INFINITY;
    for (bool moved = true; moved;) {
        moved = false;
        for (uint32_t cell = 0; cell < cells; cell++) {
            uint32_t ring[LW_SURFACE_MAX_NEIGHBOURS];
            for (uint32_t k = neighbours_of(surface, cell, ring); k-- > 0;) {
                float level = fmaxf(heights[cell], filled[ring[k]]);
                moved |= level < filled[cell];
                filled[cell] = fminf(level, filled[cell]);
            }
        }
    }
    return filled;
}

TEST(filling_equals_brute_force_on_every_kind_of_grid)
{
    for (uint32_t seed = 0; seed < 120; seed++) {
        uint32_t columns = 4 + 2 * (seed % 23), rows = 4 + 2 * (seed % 7), cells = columns * rows;
        uint32_t wrap = seed / 3 % 4;
        lw_surface *surface =
            test_flat_surface(LW_SURFACE_GRID + seed % 3, columns, rows, 10, wrap);
        const float *heights = random_heights(seed, cells, seed % 2 ? 4 : 1000);
        drained fast = drain(surface, heights, cells);
        uint32_t outlets = 0;
        for (uint32_t cell = 0; cell < cells; cell++)
            outlets += fast.receiver[cell] == cell;
        const uint32_t border[] = {2 * (columns + rows) - 4, 2 * columns, 2 * rows, 1};
        EXPECT(outlets == border[wrap], "seed %u", seed);
        const float *slow = fill_slowly(surface, heights, fast.receiver, cells);
        for (uint32_t cell = 0; cell < cells; cell++)
            EXPECT(fast.filled[cell] == slow[cell], "seed %u, cell %u", seed, cell);
        lw_surface_destroy(surface);
    }
}

TEST(water_takes_the_steepest_way_and_no_diagonals_cross)
{
    enum {
        SIDE = 60
    };
    for (uint32_t seed = 0; seed < 20; seed++) {
        lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, SIDE, SIDE, 1, 0);
        drained got =
            drain(surface, random_heights(seed, SIDE * SIDE, 3 + seed * seed), SIDE * SIDE);
        for (int cell = SIDE; cell < SIDE * (SIDE - 1); cell++) {
            int next = (int)got.receiver[cell], east = next % SIDE - cell % SIDE,
                south = next / SIDE - cell / SIDE;
            if (next == cell)
                continue;
            double taken = (got.filled[cell] - got.filled[next]) / hypot(east, south);
            for (int z = -1; z <= 1; z++) {
                for (int x = -1; x <= 1; x++)
                    EXPECT(got.filled[cell] - got.filled[cell + z * SIDE + x] <=
                           taken * hypot(x, z) * (1 + 1e-6));
            }
            if (east && south)
                EXPECT((int)got.receiver[cell + east] != cell + south * SIDE &&
                       (int)got.receiver[cell + south * SIDE] != cell + east);
        }
        lw_surface_destroy(surface);
    }
}

TEST(the_smallest_grids_drain)
{
    for (uint32_t columns = 1; columns <= 3; columns++) {
        for (uint32_t rows = 1; rows <= 3; rows++) {
            lw_planet_desc desc = default_desc(1, 0);
            desc.shape = LW_PLANET_SHAPE_ISLAND;
            world made = make_world(desc, test_flat_surface(LW_SURFACE_GRID, columns, rows, 30, 0));
            expect_sound_water(&made);
            lw_planet_destroy(made.planet);
        }
    }
}

TEST(a_nan_is_refused_and_the_results_are_untouched)
{
    lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, 2, 2, 1, 0);
    float heights[] = {1, 2, NAN, 4}, filled[] = {7, 7, 7, 7};
    EXPECT_ERROR(lw_planet_drain(surface, heights, filled, NULL, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "elevation is NaN in cell 2");
    EXPECT(filled[0] == 7);
    lw_surface_destroy(surface);
}

TEST_WITH(real_ground_fills_and_drains_as_richdem_says, TEST_NEEDS_DATA | TEST_HEAVY)
{
    for (const real_dem *dem = real_dems; dem < real_dems + 3; dem++) {
        world made = real_ground(dem);
        const float *given = read_dem(dem->name, NULL), *reference = read_dem(dem->filled, NULL);
        double basin = 0;
        for (uint32_t cell = 0; cell < made.shape.cell_count; cell++) {
            EXPECT(made.elevation[cell] == given[cell]);
            EXPECT(made.filled[cell] == reference[cell], "%s, cell %u", dem->name, cell);
            basin = fmax(basin, made.drained_area[cell] / made.areas[cell]);
        }
        EXPECT(fabs(basin / dem->largest_basin - 1) < 0.02, "%s: %g cells", dem->name, basin);
        expect_sound_water(&made);
        lw_planet_destroy(made.planet);
    }
}
