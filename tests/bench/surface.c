/* The sphere against qhull, and the cost of its queries. */
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CELLS 1000000
#define TRIANGLES (2 * CELLS - 4)
#define QUERIES 1000000
#define PI 3.14159265358979323846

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

/* Sums of these are equal for equal sets of triangles, whatever the order of either. */
static uint64_t triangle_hash(uint64_t a, uint64_t b, uint64_t c)
{
    return lw_random(lw_random(1, 0, a) + lw_random(1, 0, b) + lw_random(1, 0, c), 0, 0);
}

static uint64_t check_sphere(const lw_surface *sphere)
{
    double *areas = bench_alloc(CELLS, sizeof *areas), area = 0;
    uint32_t *triangles = bench_alloc(TRIANGLES, 3 * sizeof *triangles);
    bench_require(lw_surface_areas(sphere, 0, CELLS, areas) == LW_OK, "areas");
    bench_require(lw_surface_triangles(sphere, triangles, TRIANGLES, NULL) == LW_OK, "triangles");
    for (size_t i = 0; i < CELLS; i++)
        area += areas[i];
    bench_require(fabs(area / (4 * PI) - 1) < 1e-10, "the areas sum to the sphere's");
    uint64_t hash = 0;
    for (size_t i = 0; i < TRIANGLES; i++)
        hash += triangle_hash(triangles[3 * i], triangles[3 * i + 1], triangles[3 * i + 2]);
    free(areas);
    free(triangles);
    return hash;
}

static void write_points(const double *positions, char *path)
{
    int descriptor = mkstemp(path);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        bench_fail("a file for qconvex");
    fprintf(file, "3\n%d\n", CELLS);
    for (size_t i = 0; i < CELLS; i++)
        fprintf(file, "%.17g %.17g %.17g\n", positions[3 * i], positions[3 * i + 1],
                positions[3 * i + 2]);
    bench_require(fclose(file) == 0, "writing the points");
}

/* The CPU time that qhull reports for the hull alone, without reading or printing. */
static double run_qhull(const char *path, uint64_t *hash)
{
    char line[256];
    snprintf(line, sizeof line, "qconvex Qt s i < %s 2>&1", path);
    FILE *output = popen(line, "r");
    if (!output)
        bench_fail("starting qconvex");
    double seconds = 0;
    unsigned a, b, c;
    *hash = 0;
    while (fgets(line, sizeof line, output))
        if (sscanf(line, "%u %u %u", &a, &b, &c) == 3)
            *hash += triangle_hash(a, b, c);
        else
            sscanf(line, " CPU seconds to compute hull (after input): %lf", &seconds);
    return pclose(output) == 0 ? seconds : 0;
}

static void compare_with_qhull(work *w)
{
    double ours = bench_best(7, build, w), theirs = INFINITY;
    uint64_t expected = check_sphere(w->sphere), hashes[2];
    char path[] = "/tmp/libworld-points-XXXXXX";
    bench_require(lw_surface_positions(w->sphere, 0, CELLS, w->positions) == LW_OK, "positions");
    write_points(w->positions, path);
    for (int run = 0; run < 2; run++)
        theirs = fmin(theirs, run_qhull(path, &hashes[run]));
    remove(path);
    bench_require(theirs > 0, "running qconvex, from the package qhull-bin");
    bench_require(hashes[0] == expected && hashes[1] == expected, "qhull finds the same triangles");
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
