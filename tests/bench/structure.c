/* A walled town on the default planet: its plan, and its buildings as edits and as meshes. */
#include "bench.h"

#include <stdlib.h>

#define PEOPLE 5000
#define RUNS 3

typedef struct works {
    lw_context *context;
    lw_structure_plan_desc record;
    lw_structure_plan *town;
    lw_voxel *voxel;
    lw_structure **buildings;
    size_t count;
} works;

static void plan(void *data)
{
    works *w = data;
    lw_structure_plan_destroy(w->town);
    bench_require(!lw_structure_plan_create(w->context, &w->record, &w->town, NULL), "planning");
}

static void design(void *data)
{
    works *w = data;
    for (uint32_t i = 0; i < w->count; i++) {
        lw_structure_desc desc;
        lw_structure_destroy(w->buildings[i]);
        bench_require(!lw_structure_plan_get_building(w->town, i, &desc, sizeof desc) &&
                          !lw_structure_design(w->voxel, &desc, &w->buildings[i], NULL),
                      "designing");
    }
}

static void build(void *data)
{
    works *w = data;
    bench_require(!lw_structure_build(w->voxel, w->buildings, w->count, NULL) &&
                      !lw_voxel_undo(w->voxel, NULL),
                  "building");
}

static void mesh(void *data)
{
    works *w = data;
    lw_mesh *faces = NULL;
    bench_require(!lw_mesh_create(w->context, NULL, &faces, NULL), "making a mesh");
    for (size_t i = 0; i < w->count; i++)
        bench_require(!lw_structure_mesh(w->buildings[i], faces, NULL), "meshing");
    lw_mesh_destroy(faces);
}

int main(void)
{
    works w = {bench_context(1), .record = {sizeof w.record, PEOPLE, .features = 255}};
    w.record.terrain = bench_default_ground(w.context, w.record.position);
    lw_voxel_desc field = {sizeof field, 0, 0.25, .undo_depth = 1, .terrain = w.record.terrain};
    bench_require(!lw_voxel_create(w.context, &field, &w.voxel, NULL), "making the field");

    double seconds = bench_best(RUNS, plan, &w);
    lw_structure_plan_info info;
    lw_structure_plan_get_info(w.town, &info, sizeof info);
    lw_structure_plan_list_plots(w.town, NULL, 0, 0, &w.count);
    bench_require(info.housed == PEOPLE, "housing everyone");
    bench_report("structure.plan_ms", 1e3 * seconds, "%d people on %zu plots", PEOPLE, w.count);
    w.buildings = bench_alloc(w.count, sizeof(lw_structure *));
    double each = 1e6 / (double)w.count;
    bench_report("structure.design_us", each * bench_best(RUNS, design, &w), "for each plot");
    bench_report("structure.build_us", each * bench_best(RUNS, build, &w), "its edits");
    bench_report("structure.mesh_us", each * bench_best(RUNS, mesh, &w), "its own mesh");
    free((void *)w.buildings);
    return 0;
}
