/* Running qconvex on a sphere's points. */
#define _POSIX_C_SOURCE 200809L

#include "qhull.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CELLS QHULL_CELLS
#define TRIANGLES (2 * CELLS - 4)
#define PI 3.14159265358979323846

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
    bench_require(lw_surface_list_triangles(sphere, triangles, TRIANGLES, NULL) == LW_OK,
                  "triangles");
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

double qhull_seconds(const lw_surface *sphere)
{
    uint64_t expected = check_sphere(sphere), hashes[2];
    double *positions = bench_alloc(CELLS, 3 * sizeof *positions), seconds = INFINITY;
    char path[] = "/tmp/libworld-points-XXXXXX";
    bench_require(lw_surface_positions(sphere, 0, CELLS, positions) == LW_OK, "positions");
    write_points(positions, path);
    free(positions);
    for (int run = 0; run < 2; run++)
        seconds = fmin(seconds, run_qhull(path, &hashes[run]));
    remove(path);
    bench_require(seconds > 0, "running qconvex, from the package qhull-bin");
    bench_require(hashes[0] == expected && hashes[1] == expected, "qhull finds the same triangles");
    return seconds;
}
