/* Tiles chosen round a small planet, and the mesh of one that has finer ones beside it. */
#include "scenario.h"

#define CELLS 100

static lw_status make_terrain(lw_context *context, lw_terrain **terrain, lw_error *error)
{
    lw_surface_desc shape;
    lw_surface_desc_init(&shape, sizeof shape);
    shape.cells = CELLS;
    shape.radius = 5000;
    float heights[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++)
        heights[cell] = (float)(lw_random(3, 1, cell) >> 56);
    lw_surface *surface = NULL;
    lw_status status = lw_surface_create(context, &shape, &surface, error);
    if (status == LW_OK)
        status = lw_surface_set_layer(surface, "elevation", LW_LAYER_F32, heights, CELLS, error);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.surface = surface;
    desc.flags = LW_TERRAIN_EMPTY; /* The types have a scenario of their own. */
    if (status == LW_OK)
        status = lw_terrain_create(context, &desc, terrain, error);
    lw_surface_destroy(surface);
    return status;
}

lw_status scenario_tiles(lw_context *context, uint64_t *hash, lw_error *error)
{
    static const double eye[3] = {3600, 3500, 100};
    lw_terrain *terrain = NULL;
    lw_tiling *tiling = NULL;
    lw_tile_layout *layout = NULL;
    lw_mesh *mesh = NULL;
    lw_tile tiles[64];
    size_t count = 0;
    double height_error = 0;
    lw_status status = make_terrain(context, &terrain, error);
    lw_tiling_desc desc;
    lw_tiling_desc_init(&desc, sizeof desc);
    desc.terrain = terrain;
    desc.cell_size = 20;
    desc.max_error = 5;
    if (status == LW_OK)
        status = lw_tiling_create(context, &desc, &tiling, error);
    if (status == LW_OK)
        status = lw_tile_layout_choose(tiling,
                                       &(lw_voxel_view_desc){sizeof(lw_voxel_view_desc),
                                                             0,
                                                             LW_CHUNK_MAX_LEVEL,
                                                             0,
                                                             {eye[0], eye[1], eye[2]},
                                                             20000,
                                                             0.25},
                                       1, &layout, error);
    if (status == LW_OK)
        status = lw_tile_layout_list_tiles(layout, tiles, 64, &count);
    if (status == LW_OK)
        status = lw_mesh_create(context, NULL, &mesh, error);
    if (status == LW_OK)
        status = lw_tiling_mesh(tiling, layout, &tiles[count - 2], mesh, &height_error, error);
    if (status == LW_OK) {
        uint64_t state = lw_mesh_hash(mesh);
        scenario_fold(hash, tiles, count * sizeof *tiles);
        scenario_fold(hash, &state, sizeof state);
        scenario_fold(hash, &height_error, sizeof height_error);
    }
    lw_mesh_destroy(mesh);
    lw_tile_layout_destroy(layout);
    lw_tiling_destroy(tiling);
    lw_terrain_destroy(terrain);
    return status;
}
