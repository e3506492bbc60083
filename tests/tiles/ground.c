#include "ground.h"

#include <string.h>

static lw_surface *make_hills(double radius, double relief)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    if (radius > 0) {
        desc.cells = 1024;
        desc.radius = radius;
    } else {
        desc.kind = LW_SURFACE_GRID;
        desc.columns = desc.rows = 32;
        desc.cell_size_x = desc.cell_size_z = 200;
    }
    float heights[1024];
    for (uint64_t i = 0; i < 1024; i++)
        heights[i] = (float)(10 + relief * (double)(lw_random(1, 2, i) % 1000) / 1000);
    lw_surface *surface;
    EXPECT_OK(lw_surface_create(NULL, &desc, &surface, &test_error));
    EXPECT_OK(lw_surface_set_layer(surface, "elevation", LW_LAYER_F32, heights, 1024, &test_error));
    return surface;
}

ground ground_make(double radius, double relief, double cell_size, double max_error, double growth)
{
    ground g = {.radius = radius};
    lw_surface *surface = make_hills(radius, relief);
    lw_terrain_desc terrain;
    lw_terrain_desc_init(&terrain, sizeof terrain);
    terrain.surface = surface;
    terrain.detail = relief > 0;
    EXPECT_OK(lw_terrain_create(NULL, &terrain, &g.terrain, &test_error));
    lw_surface_destroy(surface);
    lw_tiling_desc desc;
    lw_tiling_desc_init(&desc, sizeof desc);
    desc.terrain = g.terrain;
    desc.cell_size = cell_size;
    desc.max_error = max_error;
    desc.error_growth = growth;
    EXPECT_OK(lw_tiling_create(NULL, &desc, &g.tiling, &test_error));
    EXPECT_OK(lw_tiling_get_info(g.tiling, &g.info, sizeof g.info));
    EXPECT_OK(lw_mesh_create(NULL, NULL, &g.mesh, &test_error));
    return g;
}

void ground_free(ground *g)
{
    lw_mesh_destroy(g->mesh);
    lw_tiling_destroy(g->tiling);
    lw_terrain_destroy(g->terrain);
}

lw_mesh_data ground_mesh(ground *g, const lw_tile_layout *layout, lw_tile tile, double *error)
{
    lw_mesh_data data;
    EXPECT_OK(lw_tiling_mesh(g->tiling, layout, &tile, g->mesh, error, &test_error));
    EXPECT_OK(lw_mesh_get_data(g->mesh, &data, sizeof data));
    return data;
}

lw_tile *ground_tiles(const lw_tile_layout *layout, size_t *count)
{
    EXPECT_OK(lw_tile_layout_list_tiles(layout, NULL, 0, count));
    lw_tile *tiles = test_alloc(*count, sizeof *tiles);
    EXPECT_OK(lw_tile_layout_list_tiles(layout, tiles, *count, NULL));
    return tiles;
}

static bool holds_any(const ground *g, lw_tile tile, const lwi_vec3 *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        lw_tile under;
        EXPECT_OK(lw_tiling_locate(g->tiling, &places[i].x, tile.level, &under, &test_error));
        if (memcmp(&under, &tile, sizeof tile) == 0)
            return true;
    }
    return false;
}

lw_tile_layout *ground_layout(const ground *g, const lwi_vec3 *places, size_t count)
{
    lw_tile *tiles = test_alloc(1000, sizeof *tiles);
    size_t made = 0;
    uint16_t top = (uint16_t)(g->info.level_count - 1);
    int32_t across = g->radius > 0 ? (int32_t)g->info.face_tiles >> top : 2, first = -!g->radius;
    uint16_t faces = g->radius > 0 ? 6 : 1;
    for (uint16_t face = 0; face < faces; face++)
        for (int32_t i = 0; i < across * across; i++)
            tiles[made++] = (lw_tile){{first + i % across, first + i / across}, top, face};
    for (size_t i = 0; i < made; i++) {
        while (tiles[i].level > 0 && holds_any(g, tiles[i], places, count)) {
            lw_tile t = tiles[i];
            for (int32_t k = 0; k < 4; k++)
                tiles[k ? made++ : i] = (lw_tile){{2 * t.index[0] + k % 2, 2 * t.index[1] + k / 2},
                                                  (uint16_t)(t.level - 1),
                                                  t.face};
        }
    }
    lw_tile_layout *layout;
    EXPECT_OK(lw_tile_layout_create(g->tiling, tiles, made, &layout, &test_error));
    return layout;
}
