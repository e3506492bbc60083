#include "gather.h"

#include <stdlib.h>

#define TILE_ERROR 0.05 /* of a cell's width: too little to see */

typedef struct gathering {
    const survey *wanted;
    lw_terrain_info shape;
    scene *out;
    lw_mesh *mesh;
    lw_error error;
} gathering;

static lw_status out_of_memory(gathering *g)
{
    g->error = (lw_error){.status = LW_ERROR_MEMORY, .message = "out of memory"};
    return LW_ERROR_MEMORY;
}

static lw_status keep(gathering *g, const lw_mesh *mesh, part_kind kind)
{
    lw_mesh_data data;
    lw_mesh_get_data(mesh, &data, sizeof data);
    return scene_add(g->out, &data, kind) ? LW_OK : out_of_memory(g);
}

static lw_status gather_tiles(gathering *g)
{
    const survey *s = g->wanted;
    lw_tiling_desc desc;
    lw_tiling_desc_init(&desc, sizeof desc);
    desc.terrain = s->terrain;
    desc.cell_size = s->voxel_size;
    desc.max_error = s->voxel_size * greater(s->max_error, TILE_ERROR);
    lw_tiling *tiling = NULL;
    lw_tile_layout *layout = NULL;
    size_t count = 0;
    const double eye[3] = {s->eye.x, s->eye.y, s->eye.z};
    lw_status status = lw_tiling_create(s->context, &desc, &tiling, &g->error);
    if (status == LW_OK)
        status = lw_tile_layout_choose(tiling, eye, 1, s->distance,
                                       s->split * LW_CHUNK_SIDE / LW_TILE_SIDE, &layout, &g->error);
    lw_tile_layout_tiles(layout, NULL, 0, &count);
    lw_tile *tiles = calloc(count + 1, sizeof *tiles);
    if (status == LW_OK)
        status = tiles ? lw_tile_layout_tiles(layout, tiles, count, NULL) : out_of_memory(g);
    for (size_t i = 0; i < count && status == LW_OK; i++) {
        status = lw_tile_mesh(tiling, layout, &tiles[i], g->mesh, NULL, &g->error);
        if (status == LW_OK)
            status = keep(g, g->mesh, PART_GROUND);
    }
    free(tiles);
    lw_tile_layout_destroy(layout);
    lw_tiling_destroy(tiling);
    return status;
}

static lw_status gather_materials(gathering *g)
{
    lw_material *materials = calloc(LW_MAX_MATERIALS, sizeof *materials);
    if (!materials)
        return out_of_memory(g);
    size_t count = 0;
    lw_terrain_materials(g->wanted->terrain, materials, sizeof *materials, LW_MAX_MATERIALS,
                         &count);
    for (size_t id = 0; id < count; id++)
        scene_set_material(g->out, (uint8_t)id, &materials[id]);
    free(materials);
    return LW_OK;
}

bool gather(const survey *wanted, scene *out, report *why)
{
    gathering g = {.wanted = wanted, .out = out};
    lw_terrain_get_info(wanted->terrain, &g.shape, sizeof g.shape);
    out->radius = g.shape.radius;
    bool failed = gather_materials(&g) ||
                  lw_mesh_create(wanted->context, NULL, &g.mesh, &g.error) || gather_tiles(&g);
    lw_mesh_destroy(g.mesh);
    return !failed || FAIL(why, "%s", g.error.message);
}
