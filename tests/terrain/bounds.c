/* Bounds, against sampling. */
#include "grounds.h"

#define SAMPLES 96

/* Gives the width of what was sampled over that of the bounds. */
static double check_box(const lw_terrain *terrain, lwi_vec3 middle, double half, double resolution,
                        uint64_t key)
{
    lwi_vec3 least = lwi_sub(middle, (lwi_vec3){half, half, half}),
             most = lwi_add(middle, (lwi_vec3){half, half, half});
    float low, high, densities[SAMPLES], seen_low = INFINITY, seen_high = -INFINITY;
    EXPECT(lw_terrain_bounds(terrain,
                             &(lw_box){{least.x, least.y, least.z}, {most.x, most.y, most.z}},
                             resolution, &low, &high) == LW_OK);
    lwi_vec3 points[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++)
        points[i] = i < 8 ? (lwi_vec3){(i & 1 ? most : least).x, (i & 2 ? most : least).y,
                                       (i & 4 ? most : least).z}
                          : lwi_add(middle, random_offset(key * SAMPLES + i, half));
    double finer = resolution * (double)(key % 3) / 2;
    EXPECT(lw_terrain_density(terrain, (double *)points, SAMPLES, finer, densities) == LW_OK);
    for (int i = 0; i < SAMPLES; i++) {
        EXPECT(densities[i] >= low && densities[i] <= high,
               "%g is beyond %g to %g in box %d of half %g", densities[i], low, high, (int)key,
               half);
        seen_low = LWI_MIN(seen_low, densities[i]);
        seen_high = LWI_MAX(seen_high, densities[i]);
    }
    return (seen_high - seen_low) / (high - low);
}

/* Boxes from 10 cm to thousands of kilometres; half of them in and round any region. */
static void check_boxes(lw_terrain *terrain, const lw_planet *region, uint64_t count)
{
    lw_terrain_info info = info_of(terrain);
    lw_region_desc place = {0};
    if (region)
        lw_region_get_desc(region, &place, sizeof place);
    for (uint64_t i = 0; i < count; i++) {
        lwi_vec3 at = random_ground(terrain, info.radius, i);
        if (region && i % 2)
            at = lwi_add((lwi_vec3){place.centre[0], place.centre[1], place.centre[2]},
                         random_offset(i, 28 * place.cell_size));
        double height = height_at(terrain, at, 0), size = lwi_uniform(2, i),
               half = 0.05 * pow(1e8, size * size);
        EXPECT(height > info.lowest && height < info.highest);
        at = at_altitude(info.radius, at, height + 20 * lwi_uniform(3, i) - 14);
        check_box(terrain, at, half, i % 5 ? half / 16 : half * 4, i);
    }
    lw_terrain_destroy(terrain);
}

static void check_planet(uint32_t cells, double radius, uint64_t boxes)
{
    lw_planet *planet = make_planet(cells, radius, 3);
    check_boxes(make_terrain(planet, NULL, NULL), lw_planet_region(planet, 0), boxes);
    lw_planet_destroy(planet);
}

static void check_maps(uint64_t boxes)
{
    for (uint32_t i = 0; i < 8; i++) {
        lw_surface *map = make_map(LW_SURFACE_GRID + i % 3, i / 2, i % 2 ? 700 : 5000);
        check_boxes(make_terrain(NULL, map, built_in_types[i]), NULL, boxes);
        lw_surface_destroy(map);
    }
}

TEST(bounds_hold_on_planets)
{
    check_planet(2000, EARTH, 1200);
    check_planet(2000, 7700, 1200);
}

TEST(bounds_hold_for_each_type_on_maps)
{
    check_maps(500);
}

LONG_TEST(bounds_hold_in_very_many_boxes)
{
    check_planet(50000, EARTH, 60000);
    check_planet(20000, 7700, 60000);
    check_maps(20000);
}

TEST(bounds_hold_for_every_function)
{
    static const char text[] =
        "{\"types\": [{\"name\": \"all\", \"let\": {\"n\": \"fbm(scale=300)\"}, \"height\": \""
        "9 * sqrt(n + 0.3) + 4 / (1.2 + n) - 3 / (n - 1.5) + terrace(40 * n, 3, 7) + mix(n, 5, n) "
        "+ "
        "clamp(9 * n, -2, n) + smoothstep(n - 1.1, 0.5, 0.2) + 3 * wave(downwind, 70) + 4 * is(3 * "
        "n, 1) + "
        "6 * length(n, ridged(scale=150, up=40 * n))\"}]}";
    lw_terrain *terrain = make_terrain(NULL, NULL, NULL);
    EXPECT_OK(lw_terrain_read_json(terrain, text, sizeof text - 1, &test_error));
    EXPECT_OK(lw_terrain_set_only_type(terrain, "all", &test_error));
    check_boxes(terrain, NULL, 2000);
}

TEST(bounds_of_a_chunk_are_near_its_range)
{
    lw_planet *planet = make_planet(2000, EARTH, 3);
    lw_terrain *terrain = make_terrain(planet, NULL, NULL);
    double sum = 0;
    for (uint64_t i = 0; i < 200; i++)
        sum += check_box(terrain, random_ground(terrain, EARTH, i), 16, 1, i);
    EXPECT(sum / 200 > 0.65, "%g", sum / 200);
    lw_terrain_destroy(terrain);
    lw_planet_destroy(planet);
}
