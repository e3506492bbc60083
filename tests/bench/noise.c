/* Each family of noise against stb_perlin, and splats on the sphere. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <world/noise.h>

/* The peer is compiled here so that it can be inlined, as in a game that includes it. */
#ifndef __clang_analyzer__
#define STB_PERLIN_IMPLEMENTATION
#endif
#include <stb/stb_perlin.h>

enum {
    SIDE = 64,
    SAMPLES = SIDE * SIDE * SIDE,
    OCTAVES = 6,
    SAMPLES_A_CELL = 32,
    FLAT_SIDE = 512, /* As many samples in two dimensions. */
    ROUNDS = 25
};

typedef struct work {
    lw_noise *noise;
    lw_noise_desc desc;
    lw_splat *splat;
    double *positions;
    float *peer_positions;
    float *ours, *theirs;
} work;

static void our_grid(void *data)
{
    work *w = data;
    lw_noise_grid_desc box;
    lw_noise_grid_desc_init(&box, sizeof box);
    box.count[0] = box.count[1] = box.count[2] = SIDE;
    if (w->desc.dimensions == 2)
        box.count[0] = box.count[1] = FLAT_SIDE;
    bench_require(lw_noise_grid(w->noise, &box, w->ours, NULL) == LW_OK, "lw_noise_grid");
}

static void stb_grid(void *data)
{
    float *out = ((work *)data)->theirs;
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                *out++ = stb_perlin_fbm_noise3((float)x / SAMPLES_A_CELL, (float)y / SAMPLES_A_CELL,
                                               (float)z / SAMPLES_A_CELL, 2, 0.5f, OCTAVES);
}

static void stb_ridged(void *data)
{
    float *out = ((work *)data)->theirs;
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                *out++ =
                    stb_perlin_ridge_noise3((float)x / SAMPLES_A_CELL, (float)y / SAMPLES_A_CELL,
                                            (float)z / SAMPLES_A_CELL, 2, 0.5f, 1, OCTAVES);
}

static void stb_octave3(void *data)
{
    float *out = ((work *)data)->theirs;
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                *out++ = stb_perlin_noise3((float)x / SAMPLES_A_CELL, (float)y / SAMPLES_A_CELL,
                                           (float)z / SAMPLES_A_CELL, 0, 0, 0);
}

static void stb_octave2(void *data)
{
    float *out = ((work *)data)->theirs;
    for (int y = 0; y < FLAT_SIDE; y++)
        for (int x = 0; x < FLAT_SIDE; x++)
            *out++ =
                stb_perlin_noise3((float)x / SAMPLES_A_CELL, (float)y / SAMPLES_A_CELL, 0, 0, 0, 0);
}

static void our_points(void *data)
{
    work *w = data;
    bench_require(lw_noise_points(w->noise, w->positions, SAMPLES, w->ours) == LW_OK,
                  "lw_noise_points");
}

static void stb_points(void *data)
{
    work *w = data;
    const float *p = w->peer_positions;
    for (size_t i = 0; i < SAMPLES; i++, p += 3)
        w->theirs[i] = stb_perlin_noise3(p[0], p[1], p[2], 0, 0, 0);
}

static void our_splats(void *data)
{
    work *w = data;
    bench_require(lw_splat_points(w->splat, w->positions, SAMPLES, w->ours) == LW_OK,
                  "lw_splat_points");
}

/* The two libraries make different fields, so each is held to the spread that it should have. */
static void check_spread(const float *values, double least, double most, const char *what)
{
    double squares = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        squares += (double)values[i] * values[i];
    double spread = sqrt(squares / SAMPLES);
    bench_require(spread > least && spread < most, what);
}

/* The two take turns, so that a busy spell on the machine slows both. */
static void race(const char *name, const char *what, void (*ours)(void *), void (*theirs)(void *),
                 work *w)
{
    double our_time = INFINITY, their_time = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        our_time = fmin(our_time, bench_best(3, ours, w));
        their_time = fmin(their_time, bench_best(3, theirs, w));
    }
    bool plain = w->desc.family == LW_FAMILY_GRADIENT && w->desc.fractal == LW_FRACTAL_FBM;
    check_spread(w->ours, plain ? 0.08 : 0.25, plain ? 0.3 : 0.6, "the spread of our noise");
    check_spread(w->theirs, 0.15, w->desc.fractal == LW_FRACTAL_RIDGED ? 0.7 : 0.5,
                 "the spread of stb_perlin");
    bench_report(name, their_time / our_time, "%s: %.2f ns a sample against %.1f", what,
                 our_time / SAMPLES * 1e9, their_time / SAMPLES * 1e9);
}

typedef struct field {
    uint32_t family, dimensions, fractal, octaves;
} field;

static void make_noise(lw_context *context, field f, double scale, work *w)
{
    lw_noise_desc_init(&w->desc, sizeof w->desc);
    w->desc.family = f.family;
    w->desc.dimensions = f.dimensions;
    w->desc.fractal = f.fractal;
    w->desc.octaves = f.octaves;
    w->desc.scale = scale;
    bench_require(lw_noise_create(context, &w->desc, &w->noise, NULL) == LW_OK, "lw_noise_create");
}

static void measure_grid(lw_context *context, const char *name, const char *what, field f,
                         void (*theirs)(void *), work *w)
{
    make_noise(context, f, SAMPLES_A_CELL, w);
    race(name, what, our_grid, theirs, w);
    int side = f.dimensions == 2 ? FLAT_SIDE : SIDE;
    for (int i = 0; i < SAMPLES; i++) {
        int x = i % side, y = i / side % side, z = i / side / side;
        bench_require(w->ours[i] == lw_noise_point(w->noise, x, y, z), "grid against point");
    }
    lw_noise_destroy(w->noise);
}

/* Points lie in a cube of 256 cells, whose least coordinate is `corner`. */
static void measure_points(lw_context *context, const char *name, const char *what, uint32_t family,
                           float corner, work *w)
{
    for (size_t i = 0; i < 3 * SAMPLES; i++) {
        w->peer_positions[i] = corner + (float)(lw_random(1, 0, i) >> 40) * 0x1p-16f;
        w->positions[i] = w->peer_positions[i];
    }
    make_noise(context, (field){family, 3, LW_FRACTAL_FBM, 1}, 1, w);
    race(name, what, our_points, stb_points, w);
    const double *p = w->positions;
    for (size_t i = 0; i < SAMPLES; i++, p += 3)
        bench_require(w->ours[i] == lw_noise_point(w->noise, p[0], p[1], p[2]),
                      "array against point");
    lw_noise_destroy(w->noise);
}

static void time_splats(const char *name, const char *order, work *w)
{
    double seconds = bench_best(ROUNDS, our_splats, w);
    check_spread(w->ours, 0.8, 1.2, "the spread of the splats");
    bench_report(name, seconds / SAMPLES * 1e9, "ns a point: 4,000 splats, %s", order);
}

static void measure_splats(lw_context *context, work *w)
{
    enum {
        COLUMNS = 1024,
        ROWS = SAMPLES / COLUMNS
    };
    bench_require(lw_splat_create(context, NULL, &w->splat, NULL) == LW_OK, "lw_splat_create");
    double *p = w->positions;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            double y = 1 - (2 * row + 1.0) / ROWS, longitude = column * 6.283185307179586 / COLUMNS;
            *p++ = sqrt(1 - y * y) * cos(longitude);
            *p++ = y;
            *p++ = sqrt(1 - y * y) * sin(longitude);
        }
    }
    time_splats("noise.sphere_splats_ns", "the rows of a world map", w);
    for (size_t i = 0; i < 3 * SAMPLES; i++)
        w->positions[i] = (double)(lw_random(2, 0, i) >> 40) * 0x1p-23 - 1;
    time_splats("noise.sphere_splats_scattered_ns", "points in no order", w);
    lw_splat_destroy(w->splat);
}

int main(void)
{
    lw_context *context = bench_context(1);
    work w = {
        .positions = bench_alloc(3 * SAMPLES, sizeof(double)),
        .peer_positions = bench_alloc(3 * SAMPLES, sizeof(float)),
        .ours = bench_alloc(SAMPLES, sizeof(float)),
        .theirs = bench_alloc(SAMPLES, sizeof(float)),
    };
    measure_grid(context, "noise.grid_fbm_vs_stb", "6 octaves on 64^3",
                 (field){LW_FAMILY_GRADIENT, 3, LW_FRACTAL_FBM, OCTAVES}, stb_grid, &w);
    measure_grid(context, "noise.grid_ridged_vs_stb", "6 ridged octaves on 64^3",
                 (field){LW_FAMILY_GRADIENT, 3, LW_FRACTAL_RIDGED, OCTAVES}, stb_ridged, &w);
    measure_grid(context, "noise.simplex2_vs_stb", "one octave on 512^2",
                 (field){LW_FAMILY_SIMPLEX, 2, LW_FRACTAL_FBM, 1}, stb_octave2, &w);
    measure_grid(context, "noise.simplex3_vs_stb", "one octave on 64^3",
                 (field){LW_FAMILY_SIMPLEX, 3, LW_FRACTAL_FBM, 1}, stb_octave3, &w);
    measure_grid(context, "noise.cellular3_vs_stb", "the nearest site on 64^3",
                 (field){LW_FAMILY_CELLULAR, 3, LW_FRACTAL_FBM, 1}, stb_octave3, &w);
    /* Mixed signs cost stb_perlin a mispredicted branch an axis, so both cases are shown. */
    measure_points(context, "noise.points_vs_stb", "one octave, scattered about the origin",
                   LW_FAMILY_GRADIENT, -128, &w);
    measure_points(context, "noise.positive_points_vs_stb", "the same with no negative coordinate",
                   LW_FAMILY_GRADIENT, 0, &w);
    measure_points(context, "noise.simplex3_points_vs_stb",
                   "scattered, with no negative coordinate", LW_FAMILY_SIMPLEX, 0, &w);
    measure_points(context, "noise.cellular3_points_vs_stb",
                   "scattered, with no negative coordinate", LW_FAMILY_CELLULAR, 0, &w);
    measure_splats(context, &w);
    free(w.positions);
    free(w.peer_positions);
    free(w.ours);
    free(w.theirs);
    lw_context_destroy(context);
    return 0;
}
