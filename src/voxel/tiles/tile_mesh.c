/* A tile's mesh: its samples, its triangulation, and then normals and materials. */
#include "core/error.h"
#include "core/maths.h"
#include "core/mesh.h"
#include "voxel/tiles/work.h"

#define INNER_SAMPLES ((LW_TILE_SIDE - 1) * (LW_TILE_SIDE - 1))

typedef struct room {
    char *start; /* NULL while only counting. */
    size_t used;
} room;

static void *carve(room *r, size_t count, size_t size)
{
    void *block = r->start ? r->start + r->used : NULL;
    r->used += (count * size + 7) / 8 * 8;
    return block;
}

static size_t share_room(lwi_tile_work *work, const lwi_seams *seams, void *start)
{
    room r = {start, 0};
    size_t points = INNER_SAMPLES + (size_t)seams->count * LW_TILE_SIDE, triangles = 2 * points;
    work->samples = carve(&r, LW_TILE_SAMPLES, sizeof(lwi_ground));
    work->ground = carve(&r, points, sizeof(lwi_ground));
    work->level = carve(&r, points, sizeof(uint8_t));
    work->misses = carve(&r, triangles, sizeof(double));
    work->tin.points = carve(&r, points, sizeof(lwi_tin_point));
    work->tin.corners = carve(&r, 3 * triangles, sizeof(uint32_t));
    work->tin.twins = carve(&r, 3 * triangles, sizeof(uint32_t));
    work->tin.hull = carve(&r, points, sizeof(uint32_t));
    work->tin.unsettled = carve(&r, points, sizeof(uint32_t));
    work->tin.changed = carve(&r, triangles, sizeof(uint32_t));
    work->tin.waiting = carve(&r, triangles, sizeof(bool));
    work->tin.triangle_room = (uint32_t)triangles;
    return r.used;
}

static lw_status take_samples(lwi_tile_work *work, lw_error *error)
{
    int32_t step = 1 << work->tile.level;
    for (int32_t row = 0; row < LWI_TILE_ROW; row++)
        LWI_TRY(lwi_ground_line(work->tiling,
                                lwi_tile_node(work->tiling, &work->tile, 0, row * step),
                                lwi_tile_node(work->tiling, &work->tile, step, row * step),
                                LWI_TILE_ROW, work->samples + (size_t)row * LWI_TILE_ROW, error));
    return LW_OK;
}

static lwi_vec3 inner_normal(const lwi_tile_work *work, lwi_tin_point p)
{
    uint32_t level = work->tile.level;
    const lwi_ground *at = &work->samples[(p.v >> level) * LWI_TILE_ROW + (p.u >> level)];
    return lwi_unit(lwi_cross(lwi_sub(at[LWI_TILE_ROW].position, at[-LWI_TILE_ROW].position),
                              lwi_sub(at[1].position, at[-1].position)));
}

/* From samples of its own, placed by the point alone, so that every tile there agrees. */
static lwi_vec3 border_normal(const lwi_tile_work *work, uint32_t point)
{
    const lw_tiling *tiling = work->tiling;
    lwi_vec3 at = work->ground[point].position;
    lwi_vec3 up = tiling->radius > 0 ? lwi_unit(at) : (lwi_vec3){0, 1, 0};
    lwi_vec3 first =
        lwi_unit(lwi_cross(up, fabs(up.z) < 0.7 ? (lwi_vec3){0, 0, 1} : (lwi_vec3){1, 0, 0}));
    lwi_vec3 ways[2] = {first, lwi_cross(up, first)}, around[4];
    double step = tiling->info.cell_size * (1 << work->level[point]), heights[4];
    for (int i = 0; i < 4; i++)
        around[i] = lwi_add(at, lwi_scale(ways[i / 2], i % 2 ? -step : step));
    if (lw_terrain_heights(tiling->terrain, (const double *)around, 4, tiling->info.cell_size,
                           heights) != LW_OK)
        return up;
    lwi_vec3 rise = lwi_add(lwi_scale(ways[0], heights[0] - heights[1]),
                            lwi_scale(ways[1], heights[2] - heights[3]));
    return lwi_unit(lwi_sub(lwi_scale(up, 2 * step), rise));
}

static lw_status write_vertices(const lwi_tile_work *work, uint32_t first, uint32_t count,
                                lwi_draft *draft, lw_error *error)
{
    lwi_vec3 positions[LWI_TILE_BATCH] = {{0}};
    float normals[LWI_TILE_BATCH][3] = {{0}};
    lw_material_mix mixes[LWI_TILE_BATCH];
    for (uint32_t i = 0, point = first; i < count; i++, point++) {
        lwi_vec3 normal = point < work->border_count ? border_normal(work, point)
                                                     : inner_normal(work, work->tin.points[point]);
        positions[i] = work->ground[point].position;
        normals[i][0] = lwi_tidy(normal.x);
        normals[i][1] = lwi_tidy(normal.y);
        normals[i][2] = lwi_tidy(normal.z);
    }
    if (lw_terrain_mixes(work->tiling->terrain, (const double *)positions, (const float *)normals,
                         count, work->tiling->info.cell_size, mixes) != LW_OK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the tile lies beyond the terrain's reach");
    for (uint32_t i = 0; i < count; i++) {
        lwi_vec3 at = lwi_sub(positions[i], draft->origin);
        lw_vertex *vertex = &draft->vertices[draft->vertex_count++];
        *vertex = (lw_vertex){.position = {(float)at.x, (float)at.y, (float)at.z}};
        memcpy(vertex->normal, normals[i], sizeof vertex->normal);
        memcpy(vertex->material, mixes[i].material, sizeof vertex->material);
        memcpy(vertex->weight, mixes[i].weight, sizeof vertex->weight);
    }
    return LW_OK;
}

static lw_status write_mesh(const lwi_tile_work *work, lw_mesh *mesh, lw_error *error)
{
    lwi_draft *draft = lwi_mesh_begin(mesh, work->samples[LW_TILE_SAMPLES / 2].position, false);
    uint32_t corners = 3 * work->tin.triangle_count;
    if (!lwi_draft_reserve(draft, work->point_count, corners))
        return lwi_fail_memory(error);
    for (uint32_t first = 0; first < work->point_count; first += LWI_TILE_BATCH) {
        uint32_t left = work->point_count - first;
        LWI_TRY(write_vertices(work, first, left < LWI_TILE_BATCH ? left : LWI_TILE_BATCH, draft,
                               error));
    }
    /* The lattice is seen from below, so its triangles are reversed. */
    while (draft->index_count < corners) {
        draft->indices[draft->index_count] = work->tin.corners[corners - 1 - draft->index_count];
        draft->index_count++;
    }
    return lwi_mesh_finish(mesh, 0, error);
}

lw_status lw_tiling_mesh(const lw_tiling *tiling, const lw_tile_layout *layout, const lw_tile *tile,
                         lw_mesh *mesh, double *height_error, lw_error *error)
{
    LWI_REQUIRE(mesh, error);
    LWI_TRY(lwi_tile_check(tiling, tile, error));
    lwi_seams seams;
    LWI_TRY(lwi_tile_seams(tiling, layout, tile, &seams, error));
    lwi_tile_work work = {.tiling = tiling, .tile = *tile};
    void *start = lwi_mesh_room(mesh, share_room(&work, &seams, NULL));
    if (!start)
        return lwi_fail_memory(error);
    share_room(&work, &seams, start);
    LWI_TRY(take_samples(&work, error));
    LWI_TRY(lwi_tile_border(&work, &seams, error));
    double miss = lwi_tile_refine(&work);
    LWI_TRY(write_mesh(&work, mesh, error));
    if (height_error)
        *height_error = miss;
    return LW_OK;
}
