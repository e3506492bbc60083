/* How the ground follows its surface. */
#include "grounds.h"

static const float *elevation_of(const lw_surface *surface, uint32_t *count)
{
    lw_layer layer;
    EXPECT(lw_surface_find_layer(surface, "elevation", &layer, sizeof layer) == LW_OK);
    *count = layer.count;
    return layer.values;
}

static lwi_vec3 centre_of(const lw_surface *surface, uint32_t cell)
{
    double at[3];
    EXPECT(lw_surface_positions(surface, cell, 1, at) == LW_OK);
    return (lwi_vec3){at[0], at[1], at[2]};
}

/* The greatest change of slope between steps along a line. */
static double worst_kink(const lw_terrain *terrain, lwi_vec3 from, lwi_vec3 to, int steps)
{
    lwi_vec3 *points = test_alloc((size_t)steps, sizeof *points),
             step = lwi_scale(lwi_sub(to, from), 1.0 / steps);
    double *heights = test_alloc((size_t)steps, sizeof *heights), worst = 0;
    for (int i = 0; i < steps; i++)
        points[i] = lwi_add(from, lwi_scale(step, i));
    EXPECT(lw_terrain_heights(terrain, (double *)points, (size_t)steps, 0, heights) == LW_OK);
    for (int i = 2; i < steps; i++)
        worst = LWI_MAX(worst, fabs(heights[i] - 2 * heights[i - 1] + heights[i - 2]));
    return worst / lwi_length(step);
}

/* A crease keeps its kink as the steps shrink, and a jump's grows; a smooth curve's falls. */
static void expect_smooth(const lw_terrain *terrain, lwi_vec3 from, lwi_vec3 to)
{
    double coarse = worst_kink(terrain, from, to, 2000),
           fine = worst_kink(terrain, from, to, 16000);
    EXPECT(coarse > 0 && fine < coarse / 5, "%g, then %g", coarse, fine);
}

TEST(without_detail_a_heightmap_keeps_its_heights)
{
    for (uint32_t wrap = 0; wrap < 4; wrap++) {
        lw_surface *map = make_map(LW_SURFACE_GRID, wrap, 30);
        lw_terrain *terrain = make_bare_terrain(NULL, map);
        uint32_t count;
        const float *elevation = elevation_of(map, &count);
        for (uint32_t cell = 0; cell < count; cell++)
            EXPECT(fabs(height_at(terrain, centre_of(map, cell), 0) - elevation[cell]) < 0.01);
        lw_terrain_destroy(terrain);
        lw_surface_destroy(map);
    }
}

TEST(no_cell_edge_or_seam_of_a_map_shows)
{
    for (uint32_t i = 0; i < 6; i++) {
        lw_surface *map = make_map(LW_SURFACE_GRID + i / 2, i % 2 * 3, 100);
        lw_terrain *terrain = make_bare_terrain(NULL, map);
        expect_smooth(terrain, (lwi_vec3){-900, 0, -1300}, (lwi_vec3){3300, 0, 3100});
        lwi_vec3 at = {350, 0, 800}, round = {350 + info_of(terrain).width, 0, 800};
        EXPECT((fabs(height_at(terrain, at, 0) - height_at(terrain, round, 0)) < 1e-6) == i % 2);
        lw_terrain_destroy(terrain);
        lw_surface_destroy(map);
    }
}

TEST(no_seam_of_the_cube_shows)
{
    lw_planet *planet = make_planet(2000, EARTH, 1);
    lw_surface *sphere;
    EXPECT_OK(lw_surface_copy(lw_planet_surface(planet), &sphere, &test_error));
    lw_terrain *terrain = make_bare_terrain(NULL, sphere);
    for (uint32_t i = 0; i < 8; i++) {
        lwi_vec3 corner = {i & 1 ? EARTH : -EARTH, i & 2 ? EARTH : -EARTH, i & 4 ? EARTH : -EARTH};
        lwi_vec3 reach = random_offset(i, EARTH);
        expect_smooth(terrain, lwi_sub(corner, reach), lwi_add(corner, reach));
    }
    lw_terrain_destroy(terrain);
    lw_surface_destroy(sphere);
    lw_planet_destroy(planet);
}

TEST(a_region_rules_inside_and_blends_at_its_border)
{
    lw_planet *planet = make_planet(2000, EARTH, 1);
    lw_planet *region = lw_planet_edit_region(planet, 0);
    /* A block far above its parent would leave a wall if it did not fade. */
    float *block = test_alloc((size_t)48 * 48, sizeof *block);
    for (int i = 0; i < 48 * 48; i++)
        block[i] = 9000;
    EXPECT_OK(lw_surface_set_layer(lw_planet_edit_surface(region), "elevation", LW_LAYER_F32, block,
                                   (size_t)48 * 48, &test_error));
    lw_terrain *terrain = make_terrain(planet, NULL, "plains");
    double last = 0, highest = 0, lowest = 9000;
    for (int i = 0; i < 4000; i++) {
        double at[3] = {-2000 + 6.0 * i, 0, 5000 + 2.0 * i};
        EXPECT_OK(lw_region_to_parent(region, at, 1, at, &test_error));
        double height = height_at(terrain, (lwi_vec3){at[0], at[1], at[2]}, 400);
        EXPECT(i == 0 || fabs(height - last) < 100, "%g after %g", height, last);
        highest = LWI_MAX(highest, height);
        lowest = LWI_MIN(lowest, height);
        last = height;
    }
    EXPECT(highest > 8990 && highest < 9300 && lowest < 4000, "%g to %g", lowest, highest);
    lw_terrain_destroy(terrain);
    lw_planet_destroy(planet);
}

TEST(coasts_stay_where_the_planet_has_them)
{
    for (int small = 0; small < 2; small++) {
        lw_planet *planet = make_planet(6000, small ? 7700 : EARTH, 2);
        lw_terrain *terrain = make_terrain(planet, NULL, NULL);
        int wrong = 0;
        for (uint64_t i = 0; i < 4000; i++) {
            lwi_vec3 at = random_offset(i, 1);
            float elevation;
            EXPECT_OK(lw_surface_sample(lw_planet_surface(planet), "elevation", (double *)&at, 1,
                                        &elevation, &test_error));
            wrong += (height_at(terrain, at, 0) > 0) != (elevation > 0);
        }
        EXPECT(wrong < 100, "%d places", wrong);
        lw_terrain_destroy(terrain);
        lw_planet_destroy(planet);
    }
}

TEST(far_from_the_origin_the_ground_is_as_smooth)
{
    lw_planet *planet = make_planet(4000, EARTH, 1);
    lw_terrain *terrain = make_terrain(planet, NULL, NULL);
    int places = 0, noisy = 0;
    for (uint64_t i = 0; places < 300; i++) {
        lwi_vec3 at = random_ground(terrain, EARTH, i),
                 step = lwi_scale(lwi_unit(random_offset(i, 1)), 0.5 / 128);
        if (lwi_length(at) < EARTH)
            continue;
        double d[5];
        for (int k = 0; k < 5; k++)
            d[k] = density_at(terrain, lwi_add(at, lwi_scale(step, k)), 0.5);
        /* The fourth difference leaves only noise, and magnifies it by the root of 70. */
        noisy += fabs(d[0] - 4 * d[1] + 6 * d[2] - 4 * d[3] + d[4]) / sqrt(70) > 2e-5;
        places++;
    }
    EXPECT(noisy <= 6, "%d of %d", noisy, places);
    lw_terrain_destroy(terrain);
    lw_planet_destroy(planet);
}
