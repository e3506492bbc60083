/* Chunks against VTK and stb_perlin, and a whole view of a planet.
 *
 * Arguments: a command that runs vtk_peer.py, and a file that it may use. */
#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef __clang_analyzer__
#define STB_PERLIN_IMPLEMENTATION
#endif
#include <stb/stb_perlin.h>

enum {
    CHUNKS = 48,
    SIDE = LW_CHUNK_SIDE + 1,
    SAMPLES = SIDE * SIDE * SIDE,
    STB_SIDE = 34,
    ROUNDS = 40
};

/* Hills whose finest octave is 8 voxels wide. The chunks have no negative coordinate, so that
 * stb_perlin mispredicts no branch. */
#define FORMULA "y - 48 - 30 * fbm(octaves=4, scale=64)"

typedef struct work {
    lw_voxel *of_formula, *of_samples[CHUNKS];
    lw_chunk chunks[CHUNKS];
    lw_mesh *mesh;
    float *samples, *peers;
    bool measuring;
    double area, triangles;
} work;

static void measure(work *w)
{
    lw_mesh_data data;
    lw_mesh_get_data(w->mesh, &data, sizeof data);
    const uint32_t *index = data.indices;
    for (uint32_t i = 0; w->measuring && i < data.index_count; i += 3) {
        double sides[2][3], square = 0;
        for (int k = 0; k < 6; k++)
            sides[k / 3][k % 3] = data.vertices[index[i + 1 + k / 3]].position[k % 3] -
                                  data.vertices[index[i]].position[k % 3];
        for (int k = 0; k < 3; k++)
            square +=
                pow(sides[0][k] * sides[1][(k + 1) % 3] - sides[1][k] * sides[0][(k + 1) % 3], 2);
        w->area += sqrt(square) / 2;
        w->triangles++;
    }
}

static void mesh_samples(void *data)
{
    work *w = data;
    for (int i = 0; i < CHUNKS; i++) {
        bench_require(lw_voxel_mesh(w->of_samples[i], NULL, &(lw_chunk){0}, 0, w->mesh, NULL) ==
                          LW_OK,
                      "no mesh");
        measure(w);
    }
}

static void mesh_formula(void *data)
{
    work *w = data;
    for (int i = 0; i < CHUNKS; i++) {
        bench_require(lw_voxel_mesh(w->of_formula, NULL, &w->chunks[i], 0, w->mesh, NULL) == LW_OK,
                      "no mesh");
        measure(w);
    }
}

static void sample_stb(void *data)
{
    work *w = data;
    for (int i = 0; i < CHUNKS; i++) {
        const int32_t *index = w->chunks[i].index;
        float *out = w->peers;
        for (int z = 32 * index[2]; z < 32 * index[2] + STB_SIDE; z++)
            for (int y = 32 * index[1]; y < 32 * index[1] + STB_SIDE; y++)
                for (int x = 32 * index[0]; x < 32 * index[0] + STB_SIDE; x++)
                    *out++ = (float)y - 48 -
                             16 * stb_perlin_fbm_noise3((float)x / 64, (float)y / 64, (float)z / 64,
                                                        2, 0.5f, 4);
        bench_require(w->peers[0] < w->peers[STB_SIDE * (STB_SIDE - 1)], "stb_perlin's ground");
    }
}

static double area_of(work *w, void (*mesh)(void *))
{
    w->area = w->triangles = 0;
    w->measuring = true;
    mesh(w);
    w->measuring = false;
    return w->area;
}

static void prepare(work *w, lw_context *context, const lw_formula *formula)
{
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = 1, .formula = formula};
    bench_require(lw_voxel_create(context, &desc, &w->of_formula, NULL) == LW_OK &&
                      lw_mesh_create(context, NULL, &w->mesh, NULL) == LW_OK,
                  "no field");
    w->samples = bench_alloc((size_t)CHUNKS * SAMPLES, sizeof(float));
    w->peers = bench_alloc((size_t)STB_SIDE * STB_SIDE * STB_SIDE, sizeof(float));
    for (int i = 0; i < CHUNKS; i++) {
        w->chunks[i] = (lw_chunk){.index = {i % 8, 1, i / 8}};
        lw_noise_grid_desc box = {
            sizeof box, {SIDE, SIDE, SIDE}, {i % 8 * 32, 32, i / 8 * 32}, {0}, {1, 1, 1}};
        float *samples = w->samples + (size_t)i * SAMPLES;
        desc = (lw_voxel_desc){.size = sizeof desc,
                               .voxel_size = 1,
                               .samples = samples,
                               .sample_count = {SIDE, SIDE, SIDE}};
        bench_require(lw_formula_grid(formula, &box, samples, NULL) == LW_OK &&
                          lw_voxel_create(context, &desc, &w->of_samples[i], NULL) == LW_OK,
                      "no samples");
    }
}

static void against_vtk(work *w, const char *peer, const char *path)
{
    FILE *file = fopen(path, "wb");
    bench_require(file && fwrite(w->samples, sizeof(float) * SAMPLES, CHUNKS, file) == CHUNKS &&
                      fclose(file) == 0,
                  path);
    char command[4096], line[200] = "", *rest;
    snprintf(command, sizeof command, "%s '%s'", peer, path);
    FILE *answer = popen(command, "r");
    bench_require(answer && fgets(line, sizeof line, answer) && pclose(answer) == 0, "no VTK");
    remove(path);
    double theirs = strtod(line, &rest), ours = bench_best(ROUNDS, mesh_samples, w) / CHUNKS;
    bench_require(fabs(area_of(w, mesh_samples) / strtod(rest, NULL) - 1) < 0.01,
                  "the areas differ");
    bench_report("voxel.mesh_vs_vtk", theirs / ours,
                 "33^3 samples to %.0f triangles in %.0f us; flying edges %.0f us",
                 w->triangles / CHUNKS, 1e6 * ours, 1e6 * theirs);
}

static void against_stb(work *w)
{
    double ours = INFINITY, theirs = INFINITY;
    for (int round = 0; round < ROUNDS / 4; round++) {
        ours = fmin(ours, bench_best(4, mesh_formula, w) / CHUNKS);
        theirs = fmin(theirs, bench_best(1, sample_stb, w) / CHUNKS);
    }
    double from_samples = area_of(w, mesh_samples);
    bench_require(fabs(area_of(w, mesh_formula) / from_samples - 1) < 0.01, "the areas differ");
    bench_report("voxel.chunk_vs_stb", theirs / ours,
                 "four octaves to a mesh in %.0f us; stb_perlin samples in %.0f us", 1e6 * ours,
                 1e6 * theirs);
}

static int32_t count_mesh(void *user, const lw_chunk *chunk, const lw_mesh *mesh)
{
    (void)chunk;
    lw_mesh_data data;
    lw_mesh_get_data(mesh, &data, sizeof data);
    double *counts = user;
    counts[0]++;
    counts[1] += data.index_count / 3.0;
    return 0;
}

static void whole_view(void)
{
    lw_context *context = bench_context(2);
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    lw_terrain *terrain = bench_default_ground(context, view.position);
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = 1, .terrain = terrain};
    lw_voxel *voxel;
    bench_require(lw_voxel_create(context, &desc, &voxel, NULL) == LW_OK, "no field");
    double best = INFINITY, counts[2];
    for (int round = 0; round < 3; round++) {
        double start = bench_wall_seconds();
        lw_chunk_layout *layout;
        counts[0] = counts[1] = 0;
        bench_require(lw_chunk_layout_choose(voxel, &view, 1, &layout, NULL) == LW_OK &&
                          lw_voxel_mesh_layout(voxel, layout, NULL, 0, count_mesh, counts, NULL) ==
                              LW_OK &&
                          counts[0] > 200,
                      "no view");
        best = fmin(best, bench_wall_seconds() - start);
        lw_chunk_layout_destroy(layout);
    }
    bench_report("voxel.view_seconds", best,
                 "%.0f meshes and %.0f triangles with materials, out to 20 km, on two threads",
                 counts[0], counts[1]);
    lw_voxel_destroy(voxel);
    lw_terrain_destroy(terrain);
    lw_context_destroy(context);
}

int main(int count, char **arguments)
{
    lw_context *context = bench_context(1);
    lw_formula_desc source = {.size = sizeof source, .dimensions = 3, .text = FORMULA};
    lw_formula *formula;
    bench_require(count == 3 && lw_formula_create(context, &source, &formula, NULL) == LW_OK,
                  "usage");
    static work w;
    prepare(&w, context, formula);
    against_vtk(&w, arguments[1], arguments[2]);
    against_stb(&w);
    whole_view();
    return 0;
}
