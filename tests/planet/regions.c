/* Regions, held against their parents. */
#include "world.h"

#include <stdio.h>

static world make_parent(uint64_t seed, uint32_t cells)
{
    lw_planet_desc desc = default_desc(seed, cells);
    desc.radius = 14000 * sqrt(cells); /* Cells 50 km wide. */
    desc.ocean_fraction = 0.45;
    desc.erosion_steps = 10;
    lw_planet *planet = make_planet(desc, NULL);
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    return read_world(planet);
}

static lw_region_desc region_at(const double centre[3], uint32_t side, double cell_size)
{
    lw_region_desc desc;
    lw_region_desc_init(&desc, sizeof desc);
    memcpy(desc.centre, centre, sizeof desc.centre);
    desc.columns = desc.rows = side;
    desc.cell_size = cell_size;
    desc.erosion_steps = 10;
    return desc;
}

static world add_region(lw_planet *parent, lw_region_desc desc)
{
    lw_planet *region;
    EXPECT_OK(lw_planet_add_region(parent, &desc, NULL, NULL, &region, &test_error));
    return read_world(region);
}

static double *positions_on_parent(const world *region)
{
    double *positions = test_alloc(region->shape.cell_count, 3 * sizeof *positions);
    EXPECT_OK(lw_region_to_parent(region->planet, region->positions, region->shape.cell_count,
                                  positions, &test_error));
    return positions;
}

static float *parent_layer(const world *parent, const world *region, const char *name)
{
    float *values = test_alloc(region->shape.cell_count, sizeof *values);
    EXPECT_OK(lw_surface_sample(parent->surface, name, positions_on_parent(region),
                                region->shape.cell_count, values, &test_error));
    return values;
}

static uint32_t cells_from_border(const world *region, uint32_t cell)
{
    uint32_t columns = region->shape.columns, x = cell % columns, z = cell / columns;
    return (uint32_t)fmin(fmin(x, columns - 1 - x), fmin(z, region->shape.rows - 1 - z));
}

/* On the border, the parent's water holds back the region's as ground would. */
static void expect_sound_region(const world *region)
{
    const float *held = layer_of(region->planet, "held_level");
    float *ground = test_alloc(region->shape.cell_count, sizeof *ground);
    for (uint32_t cell = 0; cell < region->shape.cell_count; cell++)
        ground[cell] = fmaxf(region->elevation[cell],
                             cells_from_border(region, cell) ? -LW_PLANET_MAX_HEIGHT : held[cell]);
    world dammed = *region;
    dammed.elevation = ground;
    expect_sound_water(&dammed);
}

static double distance(const double *a, const double *b)
{
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* A cell on the main stem of the greatest river. */
static uint32_t cell_on_great_river(const world *parent, int steps_upstream)
{
    uint32_t at = 0;
    float most = 0;
    for (uint32_t cell = 0; cell < parent->shape.cell_count; cell++) {
        if (parent->water[cell] == LW_WATER_RIVER && parent->discharge[cell] > most) {
            most = parent->discharge[cell];
            at = cell;
        }
    }
    for (int step = 0; step < steps_upstream; step++) {
        uint32_t donor = at;
        for (uint32_t cell = 0; cell < parent->shape.cell_count; cell++) {
            if (parent->receiver[cell] == at &&
                (donor == at || parent->discharge[cell] > parent->discharge[donor]))
                donor = cell;
        }
        at = donor;
    }
    return at;
}

TEST(a_region_s_projection_keeps_angles_and_goes_both_ways_at_poles_and_the_date_line)
{
    static const double CENTRES[][3] = {{0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {3, 4, 5}, {0, 0, 0}};
    world parent = make_parent(1, 600);
    for (size_t i = 0; i < sizeof CENTRES / sizeof *CENTRES; i++) {
        world region = add_region(parent.planet, region_at(CENTRES[i], 24, 12000));
        for (uint32_t cell = 0; cell < region.shape.cell_count; cell += 7) {
            const double *at = region.positions + 3 * cell;
            double p[9] = {at[0], 0, at[2], at[0] + 1, 0, at[2], at[0], 0, at[2] + 1}, back[3];
            EXPECT_OK(lw_region_to_parent(region.planet, p, 3, p, &test_error));
            EXPECT_OK(lw_region_from_parent(region.planet, p, 1, back, &test_error));
            EXPECT(distance(back, at) < 1e-6);
            EXPECT(fabs(distance(p, (double[3]){0}) - parent.shape.radius) < 1e-6);
            double east = distance(p, p + 3), south = distance(p, p + 6);
            EXPECT(fabs(east / south - 1) < 1e-5 && east > 0.9 && east < 1.00001);
            EXPECT(fabs(distance(p + 3, p + 6) / east - sqrt(2)) < 1e-5);
        }
        EXPECT(fabs(region.info.rain - region.info.evaporation - region.info.outflow) <=
               1e-6 * region.info.rain);
    }
    /* At latitude and longitude 0, east is +X and north is +Y. */
    double north_east[3] = {288000, 0, 0};
    EXPECT_OK(lw_region_to_parent(lw_planet_region(parent.planet, 4), north_east, 1, north_east,
                                  &test_error));
    EXPECT(north_east[0] > 1e5 && north_east[1] > 1e5);
    lw_planet_destroy(parent.planet);
}

static void expect_border_of_parent(const world *parent, const world *region)
{
    const float *coarse = parent_layer(parent, region, "elevation");
    const float *held = layer_of(region->planet, "held_level");
    for (uint32_t cell = 0; cell < region->shape.cell_count; cell++) {
        if (cells_from_border(region, cell) > 0 ||
            fabsf(region->elevation[cell] - coarse[cell]) < 0.01)
            continue;
        uint32_t around[LW_SURFACE_MAX_NEIGHBOURS],
            count = neighbours_of(region->surface, cell, around);
        int by_water = held[cell] > -LW_PLANET_MAX_HEIGHT;
        for (uint32_t k = 0; k < count; k++)
            by_water |= held[around[k]] > -LW_PLANET_MAX_HEIGHT;
        EXPECT(by_water, "%g against %g", region->elevation[cell], coarse[cell]);
    }
}

/* The mean gap between a region and its parent, each averaged over the parent's cells of land, as a
 * share of the parent's own mean departure from `zero`. */
static double gap_in(const world *parent, const world *region, const char *name, double zero)
{
    const float *fine = layer_of(region->planet, name),
                *coarse = parent_layer(parent, region, name);
    uint32_t *owner = test_alloc(region->shape.cell_count, sizeof *owner);
    double *gaps = test_alloc(parent->shape.cell_count, sizeof *gaps), gap = 0, size = 0;
    EXPECT_OK(lw_surface_locate(parent->surface, positions_on_parent(region),
                                region->shape.cell_count, owner, &test_error));
    for (uint32_t cell = 0; cell < region->shape.cell_count; cell++) {
        if (parent->water[owner[cell]] != LW_WATER_SEA) {
            gaps[owner[cell]] += fmax(fine[cell], zero) - fmax(coarse[cell], zero);
            size += fmax(coarse[cell] - zero, 0);
        }
    }
    for (uint32_t cell = 0; cell < parent->shape.cell_count; cell++)
        gap += fabs(gaps[cell]);
    return gap / size;
}

static double same_coast(const world *parent, const world *region)
{
    uint32_t *owner = test_alloc(region->shape.cell_count, sizeof *owner), same = 0;
    EXPECT_OK(lw_surface_locate(parent->surface, positions_on_parent(region),
                                region->shape.cell_count, owner, &test_error));
    for (uint32_t cell = 0; cell < region->shape.cell_count; cell++)
        same +=
            (parent->water[owner[cell]] == LW_WATER_SEA) == (region->water[cell] == LW_WATER_SEA);
    return (double)same / region->shape.cell_count;
}

static void expect_agreement(uint64_t seed, uint32_t cells, uint32_t side)
{
    world parent = make_parent(seed, cells);
    lw_region_desc desc = region_at((double[3]){0}, side, 300e3 / side);
    EXPECT_OK(lw_planet_suggest_region(parent.planet, &desc, desc.centre, &test_error));
    world region = add_region(parent.planet, desc);
    expect_sound_region(&region);
    expect_border_of_parent(&parent, &region);
    double coast = same_coast(&parent, &region), height = gap_in(&parent, &region, "elevation", 0);
    double kelvin = gap_in(&parent, &region, "temperature", -273);
    double rain = gap_in(&parent, &region, "rainfall", 0);
    EXPECT(coast > 0.88 && height < 0.25 && kelvin < 0.004 && rain < 0.08, "%g %g %g %g", coast,
           height, kelvin, rain);
    EXPECT(region.info.land_fraction > 0.3 && region.info.land_fraction < 1);
    lw_planet_destroy(parent.planet);
}

TEST(a_suggested_region_has_its_parent_s_coast_heights_and_climate)
{
    for (uint64_t seed = 0; seed < 3; seed++)
        expect_agreement(seed, 3000, 96);
}

LONG_TEST(full_size_regions_agree_with_their_parents)
{
    for (uint64_t seed = 0; seed < 10; seed++)
        expect_agreement(seed, 200000, 512);
}

/* The last point of the parent's rivers before the flow from `cell` leaves the region. */
static lw_river_point parent_s_exit(const world *parent, const world *region, uint32_t cell)
{
    lw_river_point last = {0};
    for (; parent->water[cell] == LW_WATER_RIVER; cell = parent->receiver[cell]) {
        for (uint32_t i = 0; i < parent->info.river_point_count; i++) {
            lw_river_point point = parent->river_points[i];
            if (point.cell != cell)
                continue;
            double *at = point.position;
            EXPECT_OK(lw_region_from_parent(region->planet, at, 1, at, &test_error));
            if (fmin(at[0], at[2]) < 0 || fmax(at[0], at[2]) > region->shape.width)
                return last;
            last = point;
        }
    }
    return (lw_river_point){0};
}

TEST(a_river_crosses_a_region_with_its_discharge_and_leaves_where_the_parent_s_does)
{
    int crossings = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        world parent = make_parent(seed, 5000);
        uint32_t middle = cell_on_great_river(&parent, 3);
        world region =
            add_region(parent.planet, region_at(parent.positions + 3 * middle, 80, 1500));
        expect_sound_region(&region);
        expect_border_of_parent(&parent, &region);
        lw_river_point exit = parent_s_exit(&parent, &region, middle);
        const float *inflow = layer_of(region.planet, "inflow");
        uint32_t at = 0;
        for (uint32_t cell = 0; cell < region.shape.cell_count; cell++)
            at = inflow[cell] > inflow[at] ? cell : at;
        if (exit.discharge > 0 && inflow[at] > 0.3 * parent.discharge[middle]) {
            EXPECT(cells_from_border(&region, at) == 1);
            while (region.receiver[at] != at)
                at = region.receiver[at];
            double off = distance(region.positions + 3 * at, exit.position);
            EXPECT(off < 0.6 * parent.shape.spacing, "%g m away", off);
            EXPECT(fabsf(region.discharge[at] / exit.discharge - 1) < 0.25, "%g against %g",
                   region.discharge[at], exit.discharge);
            crossings++;
        }
        lw_planet_destroy(parent.planet);
    }
    EXPECT(crossings >= 3, "%d", crossings);
}

/* A flat world of 20 km cells that falls to the east, with a round hollow in its middle. */
static world make_basin(double slope, double depth)
{
    enum {
        SIDE = 21
    };
    float heights[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++)
            heights[row * SIDE + column] =
                (float)(50 + slope * 20000 * (SIDE - column + 0.3 * fabs(row - 10.0)) -
                        (hypot(row - 10, column - 10) < 2.5 ? depth : 0));
    }
    world parent =
        flood(test_flat_surface(LW_SURFACE_GRID, SIDE, SIDE, 20000, 0), heights, 900, 600);
    set_even_layer(parent.planet, "temperature", 10);
    return parent;
}

static void expect_lake_kept(double depth)
{
    world parent = make_basin(1e-3, depth);
    EXPECT(parent.info.lake_count == 1);
    for (int i = 0; i < 3; i++) {
        static const double EAST[] = {210e3, 110e3, 310e3};
        world region =
            add_region(parent.planet, region_at((double[]){EAST[i], 0, 210e3}, 100, 2000));
        expect_sound_region(&region);
        EXPECT(region.info.land_fraction > 0.999999);
        lw_lake largest = {0};
        for (uint32_t k = 0; k < region.info.lake_count; k++)
            largest = region.lakes[k].area > largest.area ? region.lakes[k] : largest;
        double share = largest.area / parent.lakes[0].area * (i ? 2 : 1);
        EXPECT(fabs(largest.level - parent.lakes[0].level) < 0.5 && share > 0.7 && share < 1.4,
               "case %d: %g m against %g, and %g of the area", i, largest.level,
               parent.lakes[0].level, share);
    }
    lw_planet_destroy(parent.planet);
}

TEST(a_lake_keeps_its_level_inside_a_region_and_across_its_border)
{
    expect_lake_kept(200);
}

TEST(a_lake_whose_bed_is_below_sea_level_does_not_become_sea)
{
    expect_lake_kept(900);
}

TEST(sea_ice_reaches_the_coast)
{
    world parent = make_parent(3, 1000);
    float *ice = test_alloc(parent.shape.cell_count, sizeof *ice);
    for (uint32_t cell = 0; cell < parent.shape.cell_count; cell++)
        ice[cell] = parent.elevation[cell] < 0 ? 0.8f : 0;
    set_layer(parent.planet, "sea_ice", ice);
    uint32_t shore = 0;
    while (parent.elevation[shore] < 0 || parent.water[parent.receiver[shore]] != LW_WATER_SEA)
        shore++;
    const double *mouth = parent.positions + 3 * shore;
    world region = add_region(parent.planet, region_at(mouth, 48, 4000));
    const float *fine = layer_of(region.planet, "sea_ice");
    EXPECT(region.info.land_fraction < 0.99);
    for (uint32_t cell = 0; cell < region.shape.cell_count; cell++)
        EXPECT(fabsf(fine[cell] - (region.elevation[cell] < 0 ? 0.8f : 0)) < 0.01, "%g",
               fine[cell]);
    lw_planet_destroy(parent.planet);
}

TEST(detail_follows_the_parent_s_relief_and_leaves_no_pits)
{
    double roughness[2] = {0, 0};
    for (int steep = 0; steep < 2; steep++) {
        world parent = make_basin(steep ? 1e-2 : 1e-4, 0);
        world region = add_region(parent.planet, region_at((double[]){2e5, 0, 2e5}, 96, 500));
        const float *h = region.elevation;
        for (uint32_t cell = 0; cell < region.shape.cell_count; cell++) {
            EXPECT(region.filled[cell] - h[cell] < 0.5, "a pit at %u", cell);
            if (cells_from_border(&region, cell) > 0)
                roughness[steep] += fabsf(2 * h[cell] - h[cell - 1] - h[cell + 1]) / (96.0 * 96);
        }
        lw_planet_destroy(parent.planet);
    }
    EXPECT(roughness[0] < 2 && roughness[1] > 5 && roughness[1] > 8 * roughness[0], "%g and %g",
           roughness[0], roughness[1]);
}

TEST(regions_are_saved_and_change_only_when_their_own_stages_run)
{
    world parent = make_parent(2, 600);
    uint64_t bare = lw_planet_hash(parent.planet);
    const double *land = parent.positions + 3 * cell_on_great_river(&parent, 0);
    add_region(parent.planet, region_at((double[]){0, 1, 0}, 8, 30));
    lw_planet *region = add_region(parent.planet, region_at(land, 32, 3000)).planet, *loaded;
    uint64_t whole = lw_planet_hash(parent.planet), alone = lw_planet_hash(region);
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_planet_save(parent.planet, archive, "p", &test_error));
    EXPECT_OK(lw_planet_load(NULL, archive, "p", &loaded, &test_error));
    EXPECT(whole != bare && lw_planet_hash(loaded) == whole && lw_planet_region_count(loaded) == 2);

    lw_planet *copy = lw_planet_edit_region(loaded, 1);
    EXPECT_OK(lw_planet_run(copy, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    EXPECT(lw_planet_hash(loaded) == whole);
    set_even_layer(loaded, "rainfall", 77);
    EXPECT_OK(lw_planet_run(loaded, LW_STAGE_WATER, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    EXPECT(lw_planet_hash(copy) == alone);
    EXPECT_OK(lw_planet_run(copy, LW_STAGE_CLIMATE, LW_STAGE_CLIMATE, NULL, NULL, &test_error));
    EXPECT(fabsf(*(const float *)layer_of(copy, "rainfall") - 77) < 30);

    lw_planet_destroy(region);
    EXPECT_OK(lw_planet_remove_region(parent.planet, 0, &test_error));
    EXPECT(lw_planet_region(parent.planet, 0) == region && !lw_planet_region(parent.planet, 1));
    EXPECT_OK(lw_planet_remove_region(parent.planet, 0, &test_error));
    EXPECT(lw_planet_hash(parent.planet) == bare);
    lw_archive_destroy(archive);
    lw_planet_destroy(loaded);
    lw_planet_destroy(parent.planet);
}

static int32_t cancel_at_zero(void *user, const char *task, float fraction)
{
    (void)task;
    (void)fraction;
    return --*(int *)user < 0;
}

TEST(a_refused_or_cancelled_region_changes_nothing)
{
    lw_planet *planet = make_planet(default_desc(0, 100), NULL), *region;
    lw_region_desc good = region_at((double[]){1, 0, 0}, 8, 1000), desc;
    EXPECT_ERROR(lw_planet_add_region(planet, &good, NULL, NULL, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "run the water stage");
    EXPECT_ERROR(lw_planet_suggest_region(planet, &good, desc.centre, &test_error),
                 LW_ERROR_NOT_FOUND, "run the biomes stage");
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_WATER, NULL, NULL, &test_error));
    uint64_t hash = lw_planet_hash(planet);
#define REFUSED(change, words)                                                                     \
    desc = good;                                                                                   \
    desc.change;                                                                                   \
    EXPECT_ERROR(lw_planet_add_region(planet, &desc, NULL, NULL, &region, &test_error),            \
                 LW_ERROR_ARGUMENT, words)
    REFUSED(columns = 7, "columns");
    REFUSED(rows = 16000, "room for a region");
    REFUSED(cell_size = -1, "cell_size");
    REFUSED(cell_size = NAN, "cell_size");
    REFUSED(centre[1] = INFINITY, "centre");
    REFUSED(erosion = 11, "erosion");
    REFUSED(erosion_steps = 0, "erosion_steps");
    EXPECT_ERROR(lw_planet_remove_region(planet, 0, &test_error), LW_ERROR_NOT_FOUND, "index");
    EXPECT_ERROR(lw_region_to_parent(planet, good.centre, 1, desc.centre, &test_error),
                 LW_ERROR_ARGUMENT, "no parent");
    int calls = 0;
    for (int left = 0;; left = ++calls) {
        lw_status status =
            lw_planet_add_region(planet, &good, cancel_at_zero, &left, &region, NULL);
        if (status == LW_OK)
            break;
        EXPECT(status == LW_ERROR_CANCELLED && !region && lw_planet_hash(planet) == hash);
    }
    EXPECT(calls > 15);
    EXPECT_ERROR(lw_planet_add_region(region, &good, NULL, NULL, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "no regions");
    lw_planet_destroy(planet);
}

TEST(water_is_sound_in_regions_of_any_size_on_any_parent)
{
    for (uint32_t i = 0; i < 24; i++) {
        lw_planet_desc settings = default_desc(i, 500);
        settings.erosion_steps = 3;
        settings.erosion = i % 3 == 0 ? 0 : 1;
        settings.radius = i % 8 ? 7700 : 1e8;
        lw_planet *planet =
            make_planet(settings, i % 4 ? test_flat_surface(i % 4, 24, 20, 9000, i / 4 % 4) : NULL);
        EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_WATER, NULL, NULL, &test_error));
        world parent = read_world(planet);
        for (uint32_t k = 0; k < 4; k++) {
            uint32_t cell = (uint32_t)(lw_random(i, 0, k) % parent.shape.cell_count);
            lw_region_desc desc = region_at(parent.positions + 3 * cell, 8 + 7 * k,
                                            parent.shape.spacing / (1.5 + 3 * k * k * k));
            world region = add_region(planet, desc);
            expect_sound_region(&region);
            expect_border_of_parent(&parent, &region);
        }
        lw_planet_destroy(planet);
    }
}
