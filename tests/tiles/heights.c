/* A tile's samples, and how near its mesh keeps to them. */
#include "ground.h"

#include <string.h>

static lwi_vec3 *sample_positions(const ground *g, lw_tile tile)
{
    lwi_vec3 *samples = test_alloc(LW_TILE_SAMPLES, sizeof *samples);
    EXPECT_OK(lw_tiling_heights(g->tiling, &tile, NULL, (double *)samples, &test_error));
    return samples;
}

typedef struct facet {
    lwi_vec3 corner, normal, inward[3];
    double limit[3];
} facet;

static facet facet_of(const ground *g, const lw_mesh_data *mesh, size_t first)
{
    lwi_vec3 p[3];
    for (size_t i = 0; i < 3; i++)
        p[i] = corner_position(mesh, first + i);
    facet f = {.corner = p[0],
               .normal = lwi_unit(lwi_cross(lwi_sub(p[1], p[0]), lwi_sub(p[2], p[0])))};
    for (size_t i = 0; i < 3; i++) {
        f.inward[i] = lwi_unit(lwi_cross(ground_up(g, p[i]), lwi_sub(p[(i + 1) % 3], p[i])));
        f.limit[i] = lwi_dot(f.inward[i], p[i]) - (g->radius > 0 ? 2 * g->info.precision : 1e-9);
    }
    return f;
}

/* Holds every sample against every triangle. On a planet both have been rounded, so the miss is
 * given with the least and the most that this allows. */
static void measure_miss(const ground *g, const lw_mesh_data *mesh, const lwi_vec3 *samples,
                         double *least, double *most)
{
    bool *covered = test_alloc(LW_TILE_SAMPLES, sizeof *covered);
    *least = *most = 0;
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        facet f = facet_of(g, mesh, first);
        for (size_t i = 0; i < LW_TILE_SAMPLES; i++) {
            lwi_vec3 p = samples[i];
            if (lwi_dot(f.inward[0], p) < f.limit[0] || lwi_dot(f.inward[1], p) < f.limit[1] ||
                lwi_dot(f.inward[2], p) < f.limit[2])
                continue;
            double level = lwi_dot(f.normal, ground_up(g, p));
            double gap = fabs(lwi_dot(f.normal, lwi_sub(p, f.corner)));
            double rounding = g->radius > 0 ? 2 * g->info.precision : 1e-9;
            covered[i] = true;
            *least = fmax(*least, (gap - rounding) / level);
            *most = fmax(*most, (gap + rounding) / level);
        }
    }
    for (size_t i = 0; i < LW_TILE_SAMPLES; i++)
        EXPECT(covered[i], "sample %zu has no triangle over it", i);
}

static void expect_error_kept(double radius, lwi_vec3 place, double growth, size_t stride)
{
    double stated = growth > 1 ? 1.5 : 20, nearest_to_bound = 0;
    ground g = ground_make(radius, 300, 1, stated, growth);
    lw_tile_layout *layout = ground_layout(&g, &place, 1);
    size_t count;
    lw_tile *tiles = ground_tiles(layout, &count);
    for (size_t i = 0; i < count; i += stride) {
        double reported, least, most, bound = stated * pow(growth, tiles[i].level);
        lw_mesh_data mesh = ground_mesh(&g, layout, tiles[i], &reported);
        measure_miss(&g, &mesh, sample_positions(&g, tiles[i]), &least, &most);
        EXPECT(least <= reported && reported <= most && reported <= bound,
               "tile %zu misses by %g to %g, reports %g and may by %g", i, least, most, reported,
               bound);
        nearest_to_bound = fmax(nearest_to_bound, reported / bound);
    }
    EXPECT(nearest_to_bound > 0.9);
    lw_tile_layout_destroy(layout);
    ground_free(&g);
}

TEST(a_flat_mesh_keeps_the_height_error_that_it_reports)
{
    expect_error_kept(0, (lwi_vec3){1, 0, 1}, 2, 3);
}

TEST(a_round_mesh_keeps_the_height_error_that_it_reports)
{
    expect_error_kept(7700, (lwi_vec3){1, 0.9999, 0.3}, 2, 4);
}

LONG_TEST(one_height_error_can_hold_at_every_level)
{
    expect_error_kept(0, (lwi_vec3){1, 0, 1}, 1, 1);
    expect_error_kept(7700, (lwi_vec3){-1, 0.9999, 0.9999}, 1, 1);
}

TEST(even_ground_takes_two_triangles)
{
    ground g = ground_make(0, 0, 1, 0.01, 2);
    for (uint16_t level = 0; level < LW_TILE_LEVELS; level += 7)
        EXPECT(ground_mesh(&g, NULL, (lw_tile){{0, 0}, level, 0}, NULL).index_count == 6);
    ground_free(&g);
}

TEST(with_no_error_allowed_a_round_tile_has_every_sample_once)
{
    ground g = ground_make(7700, 300, 1, 0, 2);
    double error = 1;
    lw_mesh_data mesh = ground_mesh(&g, NULL, (lw_tile){{1, 0}, 5, 3}, &error);
    EXPECT(error == 0 && mesh.vertex_count == LW_TILE_SAMPLES);
    EXPECT(mesh.index_count == 6 * LW_TILE_SIDE * LW_TILE_SIDE);
    ground_free(&g);
}

TEST(samples_are_the_terrains_heights_and_lie_in_their_tile)
{
    static const double radii[] = {0, 7700, 6371000};
    float *altitudes = test_alloc(LW_TILE_SAMPLES, sizeof *altitudes);
    for (int i = 0; i < 8; i++) {
        ground g = ground_make(radii[i < 2 ? 0 : 1 + i % 2], 300, 0.3, 1, 2);
        lw_tile tile = {{i < 2 ? -3 : 1, 0}, (uint16_t)i, (uint16_t)(i < 2 ? 0 : i - 2)}, under;
        lwi_vec3 *samples = sample_positions(&g, tile);
        EXPECT_OK(lw_tiling_heights(g.tiling, &tile, altitudes, NULL, &test_error));
        double off = 0;
        for (size_t k = 130; k < LW_TILE_SAMPLES - 130; k += 130) {
            double height, own = g.radius > 0 ? lwi_length(samples[k]) - g.radius : samples[k].y;
            EXPECT_OK(lw_terrain_heights(g.terrain, &samples[k].x, 1, g.info.cell_size, &height));
            EXPECT(fabs(own - altitudes[k]) <= g.info.precision);
            off += fabs(height - altitudes[k]) / 126;
            EXPECT_OK(lw_tiling_locate(g.tiling, &samples[k].x, tile.level, &under, &test_error));
            EXPECT(memcmp(&under, &tile, sizeof tile) == 0);
        }
        EXPECT(off < g.info.precision && g.info.precision < 0.01, "%g, %g", off, g.info.precision);
        EXPECT(g.info.cell_size < 0.3003 && g.info.cell_size > 0.15);
        ground_free(&g);
    }
}
