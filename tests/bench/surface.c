/* The sphere against qhull, and the cost of its queries. */
#include "qhull.h"

#include <math.h>
#include <stdlib.h>

#define CELLS QHULL_CELLS
#define QUERIES 1000000

typedef struct work {
    lw_context *context;
    lw_surface *sphere;
    double *positions;
    uint32_t *cells;
    float *values;
} work;

static void build(void *data)
{
    work *w = data;
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.cells = CELLS;
    desc.radius = 1;
    lw_surface_destroy(w->sphere);
    bench_require(lw_surface_create(w->context, &desc, &w->sphere, NULL) == LW_OK, "create");
}

static void locate(void *data)
{
    work *w = data;
    bench_require(lw_surface_locate(w->sphere, w->positions, QUERIES, w->cells, NULL) == LW_OK,
                  "locate");
}

static void sample(void *data)
{
    work *w = data;
    bench_require(lw_surface_sample(w->sphere, "v", w->positions, QUERIES, w->values, NULL) ==
                      LW_OK,
                  "sample");
}

static void compare_with_qhull(work *w)
{
    double ours = bench_best(7, build, w), theirs = qhull_seconds(w->sphere);
    bench_report("surface.sphere_vs_qhull", theirs / ours,
                 "a million cells with neighbours and areas in %.3f s; qconvex Qt %.2f s", ours,
                 theirs);
}

static void time_queries(work *w)
{
    bench_require(lw_surface_set_layer(w->sphere, "v", LW_LAYER_F32, NULL, CELLS, NULL) == LW_OK,
                  "set_layer");
    for (size_t i = 0; i < 3 * (size_t)QUERIES; i++)
        w->positions[i] = (double)(lw_random(1, 2, i) >> 11) * 0x1p-53 - 0.5;
    bench_report("surface.locate_scattered_ns", bench_best(5, locate, w) * 1e9 / QUERIES,
                 "random positions on a million cells");
    for (size_t i = 0; i < QUERIES; i++) {
        double along = (double)i / QUERIES;
        w->positions[3 * i] = sin(along * 1000);
        w->positions[3 * i + 1] = 2 * along - 1;
        w->positions[3 * i + 2] = cos(along * 1000);
    }
    bench_report("surface.locate_coherent_ns", bench_best(5, locate, w) * 1e9 / QUERIES,
                 "along a path, about four positions a cell");
    bench_report("surface.sample_coherent_ns", bench_best(5, sample, w) * 1e9 / QUERIES,
                 "smooth samples along the same path");
}

int main(void)
{
    work w = {
        .context = bench_context(1),
        .positions = bench_alloc(QUERIES, 3 * sizeof *w.positions),
        .cells = bench_alloc(QUERIES, sizeof *w.cells),
        .values = bench_alloc(QUERIES, sizeof *w.values),
    };
    compare_with_qhull(&w);
    lw_context_info info;
    bench_require(lw_context_get_info(w.context, &info, sizeof info) == LW_OK, "get_info");
    bench_report("surface.bytes_per_cell", (double)info.peak_bytes / CELLS,
                 "peak, for a sphere of a million cells");
    time_queries(&w);
    lw_surface_destroy(w.sphere);
    lw_context_destroy(w.context);
    free(w.positions);
    free(w.cells);
    free(w.values);
    return 0;
}
