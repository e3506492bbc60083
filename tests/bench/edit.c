/* Digging in the default ground, before and after it has been crowded with edits. */
#include "bench.h"

#include <math.h>
#include <string.h>

enum {
    DIGS = 100,
    CROWD = 10000
};

#define DIG_RADIUS 3.0
#define CROWD_REACH 50.0

typedef struct site {
    lw_terrain *terrain;
    lw_voxel *voxel;
    lw_mesh *mesh;
    double centre[3];
    uint64_t cursor;
    bool aimed;                       /* Edits fall on the ground as it now is, as a player's do. */
    double chunks, triangles, volume; /* In all the digs. */
} site;

static double chance(uint64_t draw, uint64_t index)
{
    return (double)(lw_random(draw, 0, index) >> 11) * 0x1p-53;
}

/* A place within the crowd's reach, up to `spread` metres above or below the source's surface. */
static lw_edit_desc edit_on_ground(const site *it, uint64_t draw, double spread)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    lw_terrain_info shape;
    lw_terrain_get_info(it->terrain, &shape, sizeof shape);
    double *at = edit.position;
    for (uint64_t index = 1;; index += 3) {
        double altitude, square = 0;
        for (uint64_t axis = 0; axis < 3; axis++)
            at[axis] = it->centre[axis] + 2 * CROWD_REACH * (chance(draw, index + axis) - 0.5);
        lw_terrain_heights(it->terrain, at, 1, 1, &altitude);
        double scale = (shape.radius + altitude + spread * (2 * chance(draw, 0) - 1)) /
                       hypot(hypot(at[0], at[1]), at[2]);
        for (int axis = 0; axis < 3; axis++) {
            at[axis] *= scale;
            square += pow(at[axis] - it->centre[axis], 2);
        }
        if (square < CROWD_REACH * CROWD_REACH)
            break;
    }
    if (it->aimed) {
        lw_voxel_hit hit;
        for (int axis = 0; axis < 3; axis++)
            at[axis] *= 1 + CROWD_REACH / shape.radius;
        bench_require(lw_voxel_ground_below(it->voxel, at, 1, 4 * CROWD_REACH, 0, &hit, NULL) ==
                          LW_OK,
                      "no ray");
        memcpy(at, hit.position, sizeof hit.position);
    }
    return edit;
}

/* Remakes every chunk that the log says is stale. */
static void remesh(site *it, const double centre[3])
{
    lw_box boxes[16];
    size_t count;
    bench_require(lw_voxel_list_changes(it->voxel, &it->cursor, boxes, 16, &count) == LW_OK,
                  "no changes");
    for (int k = 0; k < 27; k++) {
        lw_chunk chunk = {{k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1}, 0, 0};
        for (int axis = 0; axis < 3; axis++)
            chunk.index[axis] += (int32_t)floor(centre[axis] / LW_CHUNK_SIDE);
        if (!lw_voxel_is_stale(it->voxel, &chunk, boxes, count))
            continue;
        bench_require(lw_voxel_mesh(it->voxel, NULL, &chunk, 0, it->mesh, NULL) == LW_OK,
                      "no mesh");
        lw_mesh_data data;
        lw_mesh_get_data(it->mesh, &data, sizeof data);
        it->chunks++;
        it->triangles += data.index_count / 3.0;
    }
}

/* The mean over many places of the best of three, in ms. Each dig is undone, untimed. */
static double time_digs(site *it)
{
    static lw_edit_report report;
    double total = 0;
    it->chunks = it->triangles = it->volume = 0;
    for (uint64_t draw = 0; draw < DIGS; draw++) {
        lw_edit_desc dig = edit_on_ground(it, draw, 0);
        dig.action = LW_EDIT_REMOVE;
        dig.radius = DIG_RADIUS;
        double best = INFINITY;
        for (int round = 0; round < 3; round++) {
            lw_box ignored[1024];
            lw_voxel_list_changes(it->voxel, &it->cursor, ignored, 1024, NULL);
            double start = bench_cpu_seconds();
            bench_require(lw_voxel_edit(it->voxel, &dig, 1, &report, sizeof report, NULL) == LW_OK,
                          "no dig");
            remesh(it, dig.position);
            best = fmin(best, bench_cpu_seconds() - start);
            float density;
            bench_require(lw_voxel_sample(it->voxel, dig.position, 1, &density, NULL, NULL) ==
                                  LW_OK &&
                              density > 0 && lw_voxel_undo(it->voxel, NULL) == LW_OK,
                          "no hole");
        }
        for (int material = 0; material < LW_TERRAIN_MAX_MATERIALS; material++)
            it->volume += report.removed[material];
        total += best;
    }
    bench_require(it->volume > 20 * DIGS, "the digs move too little");
    return 1e3 * total / DIGS;
}

static void crowd(site *it, lw_context *context, const char *name, const char *where, double fresh)
{
    lw_context_info before, after;
    lw_context_get_info(context, &before, sizeof before);
    double spent = 0;
    for (uint64_t draw = DIGS; draw < DIGS + CROWD; draw++) {
        lw_edit_desc edit = edit_on_ground(it, draw, 3);
        edit.action = draw % 2 ? LW_EDIT_ADD : LW_EDIT_REMOVE;
        edit.brush = draw % 8 < 2 ? LW_BRUSH_BOX : LW_BRUSH_SPHERE;
        edit.radius = 1 + 2 * chance(draw, 1000);
        edit.half_size[0] = edit.half_size[1] = edit.half_size[2] = 0.8 * edit.radius;
        edit.material = draw % 5;
        spent -= bench_cpu_seconds();
        bench_require(lw_voxel_edit(it->voxel, &edit, 1, NULL, 0, NULL) == LW_OK, "no edit");
        spent += bench_cpu_seconds();
    }
    lw_context_get_info(context, &after, sizeof after);
    double crowded = time_digs(it);
    bench_report(name, crowded / fresh,
                 "%.1f ms and %.0f triangles after 10,000 balls and boxes added and dug %s, which "
                 "took %.2f ms each and %.0f MB",
                 crowded, it->triangles / (3 * DIGS), where, 1e3 * spent / CROWD,
                 (double)(after.bytes - before.bytes) / 1e6);
}

static void start_afresh(site *it, lw_context *context)
{
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.terrain = it->terrain;
    lw_voxel_destroy(it->voxel);
    it->cursor = 0;
    bench_require(lw_voxel_create(context, &desc, &it->voxel, NULL) == LW_OK, "no field");
}

int main(void)
{
    lw_context *context = bench_context(1);
    site it = {0};
    it.terrain = bench_default_ground(context, it.centre);
    bench_require(lw_mesh_create(context, NULL, &it.mesh, NULL) == LW_OK, "no mesh");
    start_afresh(&it, context);
    double fresh = time_digs(&it);
    bench_report(
        "edit.dig_ms", fresh,
        "a ball of radius 3 m, its report, and %.1f chunks meshed again with %.0f triangles",
        it.chunks / (3 * DIGS), it.triangles / (3 * DIGS));
    crowd(&it, context, "edit.crowded_slowdown", "within 3 m of the first surface", fresh);
    start_afresh(&it, context);
    it.aimed = true;
    crowd(&it, context, "edit.aimed_slowdown", "on the surface as it then was", fresh);
    return 0;
}
