/* Meshes of whole terrains. */
#include "fields.h"

typedef struct ground {
    lw_terrain *terrain;
    lw_voxel *voxel;
    lw_voxel_view_desc view;
} ground;

/* The view is from the ground at a good place on land. */
static ground make_ground(lw_context *context, uint64_t seed, double radius, uint32_t cells,
                          double voxel_size)
{
    lw_planet_desc world;
    lw_planet_desc_init(&world, sizeof world);
    world.seed = seed;
    world.radius = radius;
    world.cells = cells;
    world.erosion_steps = 8;
    lw_planet *planet;
    lw_region_desc place;
    lw_region_desc_init(&place, sizeof place);
    place.columns = place.rows = 16;
    EXPECT_OK(lw_planet_create(context, &world, &planet, &test_error));
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    EXPECT_OK(lw_planet_suggest_region(planet, &place, place.centre, &test_error));

    ground out;
    lw_terrain_desc source;
    lw_terrain_desc_init(&source, sizeof source);
    source.planet = planet;
    EXPECT_OK(lw_terrain_create(context, &source, &out.terrain, &test_error));
    lw_planet_destroy(planet);
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = voxel_size, .terrain = out.terrain};
    EXPECT_OK(lw_voxel_create(context, &desc, &out.voxel, &test_error));
    double altitude;
    EXPECT_OK(lw_terrain_heights(out.terrain, place.centre, 1, 0, &altitude));
    lw_voxel_view_desc_init(&out.view, sizeof out.view);
    for (int axis = 0; axis < 3; axis++)
        out.view.position[axis] = place.centre[axis] * (1 + altitude / radius);
    return out;
}

static soup mesh_and_free(ground *it)
{
    lw_chunk_layout *layout;
    EXPECT_OK(lw_chunk_layout_choose(it->voxel, &it->view, 1, &layout, &test_error));
    soup all = soup_of_layout(it->voxel, layout, NULL, 0);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(it->voxel);
    lw_terrain_destroy(it->terrain);
    return all;
}

static void check_small_planet(uint64_t seed, uint32_t cells, double voxel_size, double split)
{
    lw_context *context = test_context(2, LW_SIMD_BEST);
    ground it = make_ground(context, seed, 7700, cells, voxel_size);
    it.view.split = split;
    soup all = mesh_and_free(&it);
    EXPECT(soup_bad_edges(&all) == 0, "seed %d", (int)seed);
    double radius = cbrt(soup_volume(&all) / 4.18879);
    EXPECT(radius > 7300 && radius < 7750, "%g", radius);
    soup_free(&all);
    lw_context_destroy(context);
}

HEAVY_TEST(a_small_planet_in_mixed_levels_is_closed)
{
    check_small_planet(1, 3000, 12, 1);
}

LONG_TEST(small_planets_are_closed_down_to_half_a_metre)
{
    for (uint64_t seed = 0; seed < 4; seed++)
        check_small_planet(seed, 45000, seed % 2 ? 0.5 : 1, 1.5);
}

/* The same plain is meshed as the top of an Earth-sized ball and at the origin. */
TEST(half_metre_voxels_are_as_smooth_on_earth_as_at_the_origin)
{
    static const char *const TEXTS[] = {"sqrt(x*x + y*y + z*z) - 6371000",
                                        "0.48 * x + 0.6 * y + 0.64 * z"};
    for (int far = 0; far < 2; far++) {
        lw_formula_desc source = {.size = sizeof source, .dimensions = 3, .text = TEXTS[!far]};
        lw_formula *formula;
        EXPECT_OK(lw_formula_create(NULL, &source, &formula, &test_error));
        lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = 0.5, .formula = formula};
        lwi_vec3 up = {0.48, 0.6, 0.64}, eye = lwi_scale(up, far * 6371000.0);
        ground it = {.view = {sizeof it.view, 0, 0, 0, {eye.x, eye.y, eye.z}, 12, 1}};
        EXPECT_OK(lw_voxel_create(NULL, &desc, &it.voxel, &test_error));
        soup all = mesh_and_free(&it);
        EXPECT(all.count > 10000);
        for (size_t i = 0; i < all.count; i++) {
            const float *normal = all.vertices[i].normal;
            EXPECT(fabs(lwi_dot(lwi_sub(all.corners[i], eye), up)) < 0.006);
            EXPECT(lwi_length(lwi_sub((lwi_vec3){normal[0], normal[1], normal[2]}, up)) < 0.001);
        }
        soup_free(&all);
        lw_formula_destroy(formula);
    }
}

/* How far, on average, a triangle's own normal is from its vertices'. Rounding would raise it. */
static double roughness(const soup *all)
{
    double total = 0, weight = 0;
    for (size_t i = 0; i < all->count; i++) {
        const lwi_vec3 *at = all->corners + i / 3 * 3;
        lwi_vec3 area = lwi_cross(lwi_sub(at[1], at[0]), lwi_sub(at[2], at[0]));
        const float *normal = all->vertices[i].normal;
        total += lwi_length(lwi_cross(area, (lwi_vec3){normal[0], normal[1], normal[2]}));
        weight += lwi_length(area);
    }
    return total / weight;
}

TEST(an_earth_sized_terrain_is_smooth_at_half_a_metre)
{
    ground it = make_ground(NULL, 2, 6371000, 2000, 0.5);
    it.view.distance = 10;
    soup all = mesh_and_free(&it);
    EXPECT(all.count > 10000 && roughness(&all) < 0.1, "%g", roughness(&all));
    soup_free(&all);
}
