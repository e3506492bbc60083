/* The public calls of fractal noise. */
#include "noise/noise.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/random.h"

#define OCTAVE_PURPOSE 0x6e6f697365u /* "noise" */

/* An octave this much weaker than the first is far below a float's step, and is left out. */
#define LEAST_AMPLITUDE 0x1p-30

/* Sample numbers up to this, with any count added, are exact as doubles. */
#define MAX_FIRST_SAMPLE 0x1p52

static const lw_noise_desc default_desc = {
    .size = sizeof(lw_noise_desc),
    .dimensions = 3,
    .fractal = LW_FRACTAL_FBM,
    .octaves = 1,
    .scale = 1,
    .lacunarity = 2,
    .gain = 0.5,
    .ridge_offset = 1,
    .ridge_gain = 2,
    .warp_octaves = 1,
    .jitter = 1,
    .damping = 1,
};

static const lw_noise_box default_box = {
    .size = sizeof(lw_noise_box),
    .count = {1, 1, 1},
    .step = {1, 1, 1},
};

static lw_status check_desc(const lw_noise_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("dimensions", desc->dimensions, 2, 3, error));
    LWI_TRY(lwi_check_range("fractal", desc->fractal, 0, LW_FRACTAL_RIDGED, error));
    LWI_TRY(lwi_check_range("octaves", desc->octaves, 1, LW_MAX_OCTAVES, error));
    LWI_TRY(lwi_check_range("scale", desc->scale, 1e-9, 1e15, error));
    LWI_TRY(lwi_check_range("lacunarity", desc->lacunarity, 1, 16, error));
    LWI_TRY(lwi_check_range("gain", desc->gain, 0, 1, error));
    LWI_TRY(lwi_check_range("ridge_offset", desc->ridge_offset, 0.01, 4, error));
    return lwi_check_range("ridge_gain", desc->ridge_gain, 0, 16, error);
}

static lw_status check_box_axis(const lw_noise_box *box, int axis, lw_error *error)
{
    if (!isfinite(box->origin[axis]))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "origin[%d] is not finite", axis);
    if (!isfinite(box->step[axis]))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "step[%d] is not finite", axis);
    if (fabs((double)box->first[axis]) > MAX_FIRST_SAMPLE)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "first[%d] is %lld; it must be from -2^52 to 2^52", axis,
                        (long long)box->first[axis]);
    return LW_OK;
}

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

static void place_octaves(lw_noise *noise, double amplitude_sum)
{
    uint64_t key = lwi_key(noise->desc.seed, OCTAVE_PURPOSE);
    double frequency = 1 / noise->desc.scale, amplitude = 1;
    for (uint32_t i = 0; i < noise->octave_count; i++) {
        lwi_octave *octave = &noise->octaves[i];
        uint64_t octave_key = lwi_draw(key, i);
        octave->frequency = frequency;
        octave->weight = (float)(amplitude / amplitude_sum);
        for (uint32_t axis = 0; axis < 3; axis++) {
            octave->shift[axis] = 1 + lwi_uniform(octave_key, axis);
            octave->first_cell[axis] = (uint32_t)lwi_draw(octave_key, 3 + axis);
        }
        frequency *= noise->desc.lacunarity;
        amplitude *= noise->desc.gain;
    }
}

void lw_noise_desc_init(lw_noise_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

void lw_noise_box_init(lw_noise_box *box, size_t size)
{
    lwi_desc_init(box, size, &default_box, sizeof default_box);
}

lw_status lw_noise_create(lw_context *context, const lw_noise_desc *desc, lw_noise **noise,
                          lw_error *error)
{
    LWI_REQUIRE(noise, error);
    lw_noise_desc full = default_desc;
    LWI_TRY(lwi_desc_read(&full, sizeof full, desc, "lw_noise_desc", error));
    LWI_TRY(check_desc(&full, error));

    double amplitude_sum;
    uint32_t count = count_octaves(&full, &amplitude_sum);
    lw_noise *made = lwi_alloc(context, 1, sizeof *made + count * sizeof(lwi_octave));
    if (!made)
        return lwi_fail_memory(error);
    uint32_t level = lwi_simd_level(context);
    made->desc = full;
    made->sampler = LWI_PICK_KERNELS(lwi_sample, level);
    made->octave_count = count;
    place_octaves(made, amplitude_sum);
    *noise = made;
    return LW_OK;
}

void lw_noise_destroy(lw_noise *noise)
{
    lwi_free(noise);
}

float lw_noise_point(const lw_noise *noise, double x, double y, double z)
{
    const double *const axes[3] = {&x, &y, &z};
    float value = 0;
    if (noise)
        noise->sampler->planar(noise, axes, 1, &value);
    return value;
}

lw_status lw_noise_points(const lw_noise *noise, const double *positions, size_t count, float *out)
{
    if (!noise || (count && (!positions || !out)) ||
        count > SIZE_MAX / sizeof *positions / noise->desc.dimensions)
        return LW_ERROR_ARGUMENT;
    noise->sampler->points(noise, positions, count, out);
    return LW_OK;
}

lw_status lw_noise_grid(const lw_noise *noise, const lw_noise_box *box, float *out, lw_error *error)
{
    LWI_REQUIRE(noise, error);
    lw_noise_box full = default_box;
    LWI_TRY(lwi_desc_read(&full, sizeof full, box, "lw_noise_box", error));
    if (noise->desc.dimensions == 2) {
        full.count[2] = 1;
        full.first[2] = 0;
        full.origin[2] = full.step[2] = 0;
    }
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(check_box_axis(&full, axis, error));

    double samples = (double)full.count[0] * full.count[1] * full.count[2];
    double most = sizeof(size_t) > 4 ? (double)LW_MAX_BOX_SAMPLES : 0x1p28;
    LWI_TRY(lwi_check_range("the product of the box's counts", samples, 0, most, error));
    if (samples == 0)
        return LW_OK;
    LWI_REQUIRE(out, error);
    noise->sampler->grid(noise, &full, out);
    return LW_OK;
}
