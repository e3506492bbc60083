/* Tiles of any levels join exactly. */
#include "ground.h"
#include "soup.h"

#include <stdlib.h>
#include <string.h>

typedef struct placed_vertex {
    lwi_vec3 position;
    lw_vertex vertex;
} placed_vertex;

static int by_position(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(lwi_vec3));
}

static void expect_shared_vertices_alike(const soup *all)
{
    size_t count = all->count;
    placed_vertex *vertices = test_alloc(count, sizeof *vertices);
    for (size_t i = 0; i < count; i++)
        vertices[i] = (placed_vertex){all->corners[i], all->vertices[i]};
    qsort(vertices, count, sizeof *vertices, by_position);
    for (size_t i = 1; i < count; i++) {
        const lw_vertex *a = &vertices[i - 1].vertex, *b = &vertices[i].vertex;
        if (by_position(&vertices[i - 1], &vertices[i]) != 0)
            continue;
        for (int k = 0; k < 3; k++)
            EXPECT(a->normal[k] == b->normal[k]);
        EXPECT(memcmp(a->material, b->material, 4) == 0 && memcmp(a->weight, b->weight, 4) == 0);
    }
}

static size_t next_corner(size_t corner)
{
    return corner - corner % 3 + (corner + 1) % 3;
}

/* Also expects every triangle and normal to face up. */
static soup mesh_all(ground *g, const lw_tile_layout *layout)
{
    size_t count;
    lw_tile *tiles = ground_tiles(layout, &count);
    soup all = {0};
    for (size_t i = 0; i < count; i++) {
        ground_mesh(g, layout, tiles[i], NULL);
        soup_add(&all, g->mesh);
    }
    for (size_t i = 0; i < all.count; i++) {
        lwi_vec3 a = all.corners[i], up = ground_up(g, a);
        lwi_vec3 b = all.corners[next_corner(i)], c = all.corners[next_corner(next_corner(i))];
        const float *normal = all.vertices[i].normal;
        EXPECT(lwi_dot(lwi_cross(lwi_sub(b, a), lwi_sub(c, a)), up) > 0);
        EXPECT(lwi_dot((lwi_vec3){normal[0], normal[1], normal[2]}, up) > 0);
    }
    expect_shared_vertices_alike(&all);
    return all;
}

static void expect_closed(double radius, double cell_size, const lwi_vec3 *places, size_t count)
{
    ground g = ground_make(radius, 300, cell_size, 0.5 * cell_size, 2);
    lw_tile_layout *layout = ground_layout(&g, places, count);
    soup all = mesh_all(&g, layout);
    size_t open = soup_bad_edges(&all);
    soup_free(&all);
    EXPECT(open == 0, "%zu edges are open", open);
    lw_tile_layout_destroy(layout);
    ground_free(&g);
}

TEST(a_planet_is_closed_with_its_finest_tiles_against_its_coarsest)
{
    expect_closed(7700, 1, (lwi_vec3[]){{1, 0.9999, 0.9999}, {0.3, -1, -0.9999}}, 2);
}

TEST(a_planet_is_closed_when_its_faces_are_no_power_of_two)
{
    expect_closed(6371000, 300, (lwi_vec3[]){{-1, 0.4, 0.9999}}, 1);
}

LONG_TEST(planets_are_closed_under_random_layouts)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        double at[4][3];
        for (uint64_t i = 0; i < 12; i++) {
            double free = (double)(lw_random(seed, 1, i) % 2001) / 500 - 2;
            at[i / 3][i % 3] = fmin(fmax(free, -1), 1) * (1 - 1e-5 * (double)((seed + i) % 3));
        }
        expect_closed(seed % 2 ? 7700 : 900, 1, (const lwi_vec3 *)at, 4);
        test_clean_up();
    }
}

TEST(flat_tiles_are_open_only_at_the_rim)
{
    ground g = ground_make(0, 300, 0.3, 0.3, 2);
    lw_tile_layout *layout = ground_layout(&g, (lwi_vec3[]){{1, 0, 1}, {-2000, 0, -1}}, 2);
    soup all = mesh_all(&g, layout);
    double rim = g.info.cell_size * (LW_TILE_SIDE << 7), length = 0;
    size_t on_rim = 0;
    for (size_t i = 0; i < all.count; i++) {
        lwi_vec3 a = all.corners[i], b = all.corners[next_corner(i)];
        if (fabs(a.x + b.x) == 2 * rim || fabs(a.z + b.z) == 2 * rim) {
            on_rim++;
            length += hypot(a.x - b.x, a.z - b.z);
        }
    }
    EXPECT(length == 8 * rim && soup_bad_edges(&all) == on_rim);
    soup_free(&all);
    lw_tile_layout_destroy(layout);
    ground_free(&g);
}

TEST(a_mesh_lasts_while_the_hash_of_its_seams_does)
{
    ground g = ground_make(0, 300, 1, 0.2, 2);
    lw_tile_layout *before = ground_layout(&g, &(lwi_vec3){1000, 0, 1000}, 1);
    lw_tile_layout *after = ground_layout(&g, &(lwi_vec3){1000, 0, 700}, 1);
    size_t count, same = 0, changed = 0, gone = 0;
    lw_tile *tiles = ground_tiles(before, &count);
    for (size_t i = 0; i < count; i++) {
        uint64_t seams = lw_tile_layout_seams(after, &tiles[i]);
        gone += seams == 0;
        if (seams == 0 || tiles[i].level > 4)
            continue;
        ground_mesh(&g, before, tiles[i], NULL);
        uint64_t hash = lw_mesh_hash(g.mesh);
        ground_mesh(&g, after, tiles[i], NULL);
        bool lasts = seams == lw_tile_layout_seams(before, &tiles[i]);
        EXPECT(!lasts || hash == lw_mesh_hash(g.mesh));
        same += lasts;
        changed += hash != lw_mesh_hash(g.mesh);
    }
    EXPECT(same > 0 && changed > 0 && gone > 0);
    lw_tile_layout_destroy(before);
    lw_tile_layout_destroy(after);
    ground_free(&g);
}
