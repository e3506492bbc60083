#include "gather.h"

#include <stdlib.h>
#include <string.h>

#define TILE_ERROR 0.05  /* of a cell's width: too little to see */
#define SHADOW_REACH 0.4 /* how long a shadow may be, as a share of its distance from the eye */

typedef struct gathering {
    const survey *wanted;
    lw_terrain_info shape;
    scene *out;
    lw_mesh *mesh;
    lw_chunk *chunks; /* Those that are wanted. */
    size_t chunk_count, meshed;
    lw_status fault; /* Why a callback failed. */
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
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    memcpy(view.position, eye, sizeof view.position);
    view.distance = s->distance;
    view.split = s->split * LW_CHUNK_SIDE / LW_TILE_SIDE;
    if (status == LW_OK)
        status = lw_tile_layout_choose(tiling, &view, 1, &layout, &g->error);
    lw_tile_layout_list_tiles(layout, NULL, 0, &count);
    lw_tile *tiles = calloc(count + 1, sizeof *tiles);
    if (status == LW_OK)
        status = tiles ? lw_tile_layout_list_tiles(layout, tiles, count, NULL) : out_of_memory(g);
    for (size_t i = 0; i < count && status == LW_OK; i++) {
        status = lw_tiling_mesh(tiling, layout, &tiles[i], g->mesh, NULL, &g->error);
        if (status == LW_OK)
            status = keep(g, g->mesh, PART_GROUND);
    }
    free(tiles);
    lw_tile_layout_destroy(layout);
    lw_tiling_destroy(tiling);
    return status;
}

static bool may_show(const shot *camera, vec centre, double radius)
{
    double shadow = SHADOW_REACH * vec_length(vec_sub(centre, camera->eye));
    return shot_sees(camera, centre, radius) ||
           shot_sees(camera, vec_step(centre, camera->sun, -shadow), radius);
}

static double chunk_side(const gathering *g, const lw_chunk *chunk)
{
    return ldexp(g->wanted->voxel_size * LW_CHUNK_SIDE, chunk->level);
}

static bool is_wanted(const gathering *g, const lw_chunk *chunk)
{
    const survey *s = g->wanted;
    double side = chunk_side(g, chunk);
    vec least = vec_scale((vec){chunk->index[0], chunk->index[1], chunk->index[2]}, side);
    if (s->bounded && g->shape.radius == 0 &&
        (least.x < 0 || least.z < 0 || least.x >= g->shape.width || least.z >= g->shape.depth))
        return false;
    return !s->camera || may_show(s->camera, vec_step(least, (vec){1, 1, 1}, side / 2), side);
}

static lw_status choose_chunks(gathering *g, const lw_voxel *voxel)
{
    const survey *s = g->wanted;
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    memcpy(view.position, &s->eye, sizeof view.position);
    view.distance = s->distance;
    view.split = s->split;
    if (s->coarsest_voxel > 0)
        view.coarsest_level =
            (uint32_t)within(log2(s->coarsest_voxel / s->voxel_size), 0, LW_CHUNK_MAX_LEVEL);
    lw_chunk_layout *layout = NULL;
    size_t count = 0;
    lw_status status = lw_chunk_layout_choose(voxel, &view, 1, &layout, &g->error);
    lw_chunk_layout_list_chunks(layout, NULL, 0, &count);
    g->chunks = calloc(count + 1, sizeof *g->chunks);
    if (status == LW_OK)
        status = g->chunks ? lw_chunk_layout_list_chunks(layout, g->chunks, count, NULL)
                           : out_of_memory(g);
    for (size_t i = 0; i < count && status == LW_OK; i++)
        if (is_wanted(g, &g->chunks[i]))
            g->chunks[g->chunk_count++] = g->chunks[i];
    lw_chunk_layout_destroy(layout);
    return status;
}

static int32_t take_chunk(void *user, const lw_chunk *chunk, const lw_mesh *mesh)
{
    gathering *g = user;
    const survey *s = g->wanted;
    while (g->meshed < g->chunk_count &&
           memcmp(&g->chunks[g->meshed], chunk, offsetof(lw_chunk, content)) != 0)
        g->meshed++;
    g->fault = keep(g, mesh, PART_GROUND);
    if (s->progress && s->progress(s->user, s->task, (float)g->meshed / (float)g->chunk_count))
        g->fault = LW_ERROR_CANCELLED;
    return g->fault;
}

static lw_status gather_voxels(gathering *g, const lw_voxel *voxel)
{
    const survey *s = g->wanted;
    lw_chunk_layout *layout = NULL;
    bool failed =
        lw_chunk_layout_create(s->context, g->chunks, g->chunk_count, &layout, &g->error) ||
        lw_voxel_mesh_layout(voxel, layout, NULL, s->max_error, take_chunk, g, &g->error);
    lw_chunk_layout_destroy(layout);
    return failed ? g->error.status : LW_OK;
}

/* The chunks fill space, so they serve as the water's boxes, with tiles too. */
static lw_status gather_water(gathering *g)
{
    lw_status status = LW_OK;
    for (size_t i = 0; i < g->chunk_count && status == LW_OK; i++) {
        const lw_chunk *chunk = &g->chunks[i];
        if (chunk->content == LW_CHUNK_SOLID)
            continue;
        double side = chunk_side(g, chunk);
        lw_box box;
        for (int axis = 0; axis < 3; axis++) {
            box.least[axis] = chunk->index[axis] * side;
            box.most[axis] = (chunk->index[axis] + 1.0) * side;
        }
        status = lw_terrain_water_mesh(g->wanted->terrain, &box, side / LW_CHUNK_SIDE, g->mesh,
                                       &g->error);
        if (status == LW_OK)
            status = keep(g, g->mesh, PART_WATER);
    }
    return status;
}

bool gather_colours(const lw_terrain *terrain, scene *out)
{
    lw_material *materials = calloc(LW_TERRAIN_MAX_MATERIALS, sizeof *materials);
    if (!materials)
        return false;
    size_t count = 0;
    lw_terrain_list_materials(terrain, materials, sizeof *materials, LW_TERRAIN_MAX_MATERIALS,
                              &count);
    for (size_t id = 0; id < count; id++)
        scene_set_material(out, (uint8_t)id, &materials[id]);
    free(materials);
    return true;
}

bool gather(const survey *wanted, scene *out, report *why)
{
    gathering g = {.wanted = wanted, .out = out};
    lw_terrain_get_info(wanted->terrain, &g.shape, sizeof g.shape);
    out->radius = g.shape.radius;
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.terrain = wanted->terrain;
    desc.voxel_size = wanted->voxel_size;
    lw_voxel *own = NULL;
    bool failed = !wanted->voxel && lw_voxel_create(wanted->context, &desc, &own, &g.error);
    const lw_voxel *voxel = own ? own : wanted->voxel;
    failed = failed || (!gather_colours(wanted->terrain, out) && out_of_memory(&g)) ||
             choose_chunks(&g, voxel) || lw_mesh_create(wanted->context, NULL, &g.mesh, &g.error) ||
             (wanted->tiles ? gather_tiles(&g) : gather_voxels(&g, voxel)) || gather_water(&g);
    lw_voxel_destroy(own);
    free(g.chunks);
    lw_mesh_destroy(g.mesh);
    return !failed || FAIL(why, "%s", g.fault ? lw_status_name(g.fault) : g.error.message);
}
