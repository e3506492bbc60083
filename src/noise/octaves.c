/* Lays out a field's octaves, and those of its warp, in one block. */
#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"
#include "noise/noise.h"

#define OCTAVE_PURPOSE 0x6e6f697365u /* "noise" */
#define WARP_PURPOSE 0x77617270u     /* "warp" */

/* An octave this much weaker than the first is far below a float's step, and is left out. */
#define LEAST_AMPLITUDE 0x1p-30

/* Kernels wrap cell numbers as 32-bit integers. A period of more cells than MOST_WRAP is made of
 * whole repeats of LONG_WRAP, which stretches it by under 1%. */
#define MOST_WRAP 0x1p30
#define LONG_WRAP 0x1p24

/* Cells a metre. Holding finer octaves to this in gradients keeps their sums inside a float. */
#define MOST_RATE 1e18

/* The distance in cells that gives the value 1: by dimensions, measure and result. At full jitter
 * about one sample in 10,000 is farther. The farthest possible is so rare that scaling by it would
 * leave a third of the range unused. */
static const double cell_reach[2][2][3] = {{{1.05, 1.25, 1.1}, {1.4, 1.6, 1.35}},
                                           {{1.05, 1.2, 0.95}, {1.6, 1.75, 1.4}}};

/* Gives the number of octaves that matter, and the sum of their amplitudes. */
static uint32_t count_octaves(const lw_noise_desc *desc, double *sum)
{
    uint32_t count = 0;
    double amplitude = 1;
    *sum = 0;
    for (; count < desc->octaves && amplitude >= LEAST_AMPLITUDE; count++) {
        *sum += amplitude;
        amplitude *= desc->gain;
    }
    return count;
}

static void fit_axis(const lw_noise_desc *desc, int axis, double frequency, lwi_octave *octave)
{
    double period = desc->period[axis], length = lwi_cell_length(desc, axis);
    frequency /= length;
    octave->wrap[axis] = 0;
    if (period > 0) {
        double cells = LWI_MAX(floor(period * frequency + 0.5), 1);
        octave->wrap[axis] = (uint32_t)(cells > MOST_WRAP ? LONG_WRAP : cells);
        if (cells > MOST_WRAP)
            cells = floor(cells / LONG_WRAP + 0.5) * LONG_WRAP;
        frequency = cells / period;
    }
    octave->frequency[axis] = frequency;
    octave->rate[axis] = (float)LWI_MIN(frequency * length, MOST_RATE);
}

static void place_octaves(lw_noise *noise, double amplitude_sum)
{
    uint64_t key = lwi_key(noise->desc.seed, OCTAVE_PURPOSE);
    double frequency = 1 / noise->desc.scale, amplitude = 1;
    for (uint32_t i = 0; i < noise->octave_count; i++) {
        lwi_octave *octave = &noise->octaves[i];
        uint64_t octave_key = lwi_draw(key, i);
        octave->weight = (float)(amplitude / amplitude_sum);
        for (int axis = 0; axis < 3; axis++) {
            fit_axis(&noise->desc, axis, frequency, octave);
            octave->shift[axis] = 1 + lwi_uniform(octave_key, axis);
            octave->first_cell[axis] = (uint32_t)lwi_draw(octave_key, 3 + axis);
        }
        frequency *= noise->desc.lacunarity;
        amplitude *= noise->desc.gain;
    }
}

static size_t field_size(const lw_noise_desc *desc)
{
    double amplitude_sum;
    return sizeof(lw_noise) + count_octaves(desc, &amplitude_sum) * sizeof(lwi_octave);
}

static void fill_field(const lw_noise_desc *desc, const lwi_sampler *sampler, lw_noise *noise)
{
    double amplitude_sum;
    noise->desc = *desc;
    noise->sampler = sampler;
    noise->warp[0] = noise->warp[1] = noise->warp[2] = NULL;
    /* Rounded to a fixed step, so that no product with it is denormal. */
    noise->jitter = (float)(desc->jitter + 1) - 1;
    noise->cell_slope = 0;
    if (desc->cell_result != LW_NOISE_CELL_VALUE)
        noise->cell_slope =
            (float)(2 / cell_reach[desc->dimensions - 2][desc->cell_distance][desc->cell_result]);
    noise->octave_count = count_octaves(desc, &amplitude_sum);
    place_octaves(noise, amplitude_sum);
}

/* The field that moves positions along one axis. */
static lw_noise_desc warp_desc(const lw_noise_desc *desc, uint32_t axis)
{
    lw_noise_desc warp;
    lw_noise_desc_init(&warp, sizeof warp);
    warp.dimensions = desc->dimensions;
    warp.seed = lwi_draw(lwi_key(desc->seed, WARP_PURPOSE), axis);
    warp.octaves = desc->warp_octaves;
    warp.scale = desc->warp_scale > 0 ? desc->warp_scale : desc->scale;
    memcpy(warp.period, desc->period, sizeof warp.period);
    return warp;
}

lw_noise *lwi_noise_make(lw_context *context, const lw_noise_desc *desc)
{
    /* A warp that a float cannot hold moves nothing. */
    uint32_t warps = lwi_tidy(desc->warp) > 0 ? desc->dimensions : 0;
    lw_noise_desc warp = warp_desc(desc, 0);
    size_t size = field_size(desc), warp_size = field_size(&warp);
    lw_noise *noise = lwi_alloc(context, 1, size + warps * warp_size);
    if (!noise)
        return NULL;
    uint32_t level = lwi_simd_level(context);
    fill_field(desc, LWI_PICK_KERNELS(lwi_sample, level), noise);
    for (uint32_t axis = 0; axis < warps; axis++) {
        lw_noise *field = (lw_noise *)((char *)noise + size + axis * warp_size);
        warp = warp_desc(desc, axis);
        fill_field(&warp, noise->sampler, field);
        noise->warp[axis] = field;
    }
    return noise;
}
