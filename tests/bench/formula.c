/* What a formula costs beyond the noise in it. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <world/noise.h>

enum {
    SIDE = 64,
    SAMPLES = SIDE * SIDE * SIDE,
    OCTAVES = 6,
    ROUNDS = 40
};

/* Five products, three sums, one abs and one max. */
static const char text[] = "let a = fbm(octaves=6, scale=32, seed=0);"
                           "let b = ridged(octaves=6, scale=32, seed=1);"
                           "let c = billow(octaves=6, scale=32, seed=2);"
                           "max(a * 2 + b * 0.3 * abs(c), c * 0.5 - a * b) + 0.1";

typedef struct work {
    lw_noise_grid_desc box;
    lw_noise *noise[3];
    lw_formula *formula;
    float *alone[3], *composed;
} work;

static void sample_alone(void *data)
{
    work *w = data;
    for (int i = 0; i < 3; i++)
        bench_require(lw_noise_grid(w->noise[i], &w->box, w->alone[i], NULL) == LW_OK, "noise");
}

static void sample_formula(void *data)
{
    work *w = data;
    bench_require(lw_formula_grid(w->formula, &w->box, w->composed, NULL) == LW_OK, "formula");
}

int main(void)
{
    static const uint32_t fractals[] = {LW_FRACTAL_FBM, LW_FRACTAL_RIDGED, LW_FRACTAL_BILLOW};
    lw_context *context = bench_context(1);
    work w = {.box = {sizeof w.box, {SIDE, SIDE, SIDE}, .step = {1, 1, 1}},
              .composed = bench_alloc(SAMPLES, sizeof(float))};
    for (uint32_t i = 0; i < 3; i++) {
        lw_noise_desc desc;
        lw_noise_desc_init(&desc, sizeof desc);
        desc.seed = i;
        desc.fractal = fractals[i];
        desc.octaves = OCTAVES;
        desc.scale = 32;
        bench_require(lw_noise_create(context, &desc, &w.noise[i], NULL) == LW_OK, "no noise");
        w.alone[i] = bench_alloc(SAMPLES, sizeof(float));
    }
    lw_formula_desc desc = {.size = sizeof desc, .dimensions = 3, .text = text};
    bench_require(lw_formula_create(context, &desc, &w.formula, NULL) == LW_OK, "no formula");

    double alone = INFINITY, composed = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        alone = fmin(alone, bench_best(3, sample_alone, &w));
        composed = fmin(composed, bench_best(3, sample_formula, &w));
    }
    for (size_t i = 0; i < SAMPLES; i++) {
        float a = w.alone[0][i], b = w.alone[1][i], c = w.alone[2][i];
        bench_require(w.composed[i] == fmaxf(a * 2 + b * 0.3f * fabsf(c), c * 0.5f - a * b) + 0.1f,
                      "the formula differs from the same sum in C");
    }
    bench_report("noise.formula_overhead", composed / alone,
                 "three fractals and ten operations on 64^3: %.2f ns a sample against %.2f",
                 1e9 * composed / SAMPLES, 1e9 * alone / SAMPLES);

    for (int i = 0; i < 3; i++) {
        lw_noise_destroy(w.noise[i]);
        free(w.alone[i]);
    }
    free(w.composed);
    lw_formula_destroy(w.formula);
    lw_context_destroy(context);
    return 0;
}
