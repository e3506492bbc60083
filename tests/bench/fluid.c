/* A dam that breaks, at 45 degrees north and east on a planet. */
#include "bench.h"

#include <math.h>

#define RADIUS 7700.0
#define BASIN 40.0  /* Metres to its wall. */
#define WATER 32768 /* Cubic metres. */
#define RUNS 3

static int32_t basin(void *user, const double *at, size_t count, float *out)
{
    (void)user;
    for (size_t i = 0; i < count; i++, at += 3) {
        double squared = at[0] * at[0] + at[1] * at[1] + at[2] * at[2];
        double along = 0.5 * (at[0] + at[2]) + sqrt(0.5) * at[1];
        out[i] =
            (float)fmin(sqrt(squared) - RADIUS, BASIN - sqrt(fmax(squared - along * along, 0)));
    }
    return 0;
}

typedef struct scene {
    lw_voxel *voxel;
    lw_mesh *mesh;
    size_t bytes, chunks;
} scene;

static lw_fluid_info info_of(const scene *s)
{
    lw_fluid_info info;
    lw_fluid_get_info(s->voxel, &info, sizeof info);
    return info;
}

static void break_dam(void *data)
{
    scene *s = data;
    lw_voxel_desc desc = {sizeof desc, LW_VOXEL_ROUND, 1, .density = basin};
    const double place[3] = {0.5 * RADIUS + 25, sqrt(0.5) * RADIUS + 8, 0.5 * RADIUS - 15};
    lw_voxel_destroy(s->voxel);
    bench_require(
        !lw_voxel_create(NULL, &desc, &s->voxel, NULL) &&
            !lw_fluid_pour(s->voxel, LW_FLUID_WATER, place, WATER * LW_FLUID_FULL, NULL, NULL),
        "pouring");
    while (info_of(s).moving_count)
        bench_require(!lw_fluid_advance(s->voxel, info_of(s).time + LW_FLUID_STEP, NULL) &&
                          info_of(s).time < 100000000,
                      "coming to rest");
    bench_require(info_of(s).water.held == WATER * LW_FLUID_FULL, "conserving water");
}

static void mesh_all(void *data)
{
    scene *s = data;
    s->chunks = 0;
    for (int32_t i = 0; i < 125; i++) {
        lw_chunk chunk = {{118 + i % 5, 168 + i / 5 % 5, 118 + i / 25}, 0, 0};
        lw_mesh_data got;
        bench_require(!lw_fluid_mesh(s->voxel, &chunk, s->mesh, NULL), "meshing");
        lw_mesh_get_data(s->mesh, &got, sizeof got);
        s->chunks += got.index_count > 0;
    }
}

static int32_t count_bytes(void *user, const void *bytes, size_t size)
{
    (void)bytes;
    ((scene *)user)->bytes = size;
    return 0;
}

static void write_snapshot(void *data)
{
    scene *s = data;
    bench_require(!lw_voxel_write_differences(s->voxel, NULL, 0, count_bytes, s, NULL), "writing");
}

int main(void)
{
    scene s = {0};
    bench_require(!lw_mesh_create(NULL, NULL, &s.mesh, NULL), "a mesh");
    double seconds = bench_best(RUNS, break_dam, &s), time = (double)info_of(&s).time;
    bench_report("fluid.step_ms", 1e3 * seconds * LW_FLUID_STEP / time,
                 "%d cubic metres on the move; at rest after %.1f s", WATER, time / 1e6);
    seconds = bench_best(RUNS, mesh_all, &s);
    bench_report("fluid.mesh_ms", 1e3 * seconds / (double)s.chunks, "each of %zu chunks", s.chunks);
    seconds = bench_best(20, write_snapshot, &s);
    bench_report("fluid.snapshot_ms", 1e3 * seconds, "%zu bytes", s.bytes);
    lw_mesh_destroy(s.mesh);
    lw_voxel_destroy(s.voxel);
    return 0;
}
