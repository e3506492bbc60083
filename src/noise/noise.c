/* The public calls of fractal noise. */
#include "noise/noise.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "noise/box.h"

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

static const lw_noise_grid_desc default_box = {
    .size = sizeof(lw_noise_grid_desc),
    .count = {1, 1, 1},
    .step = {1, 1, 1},
};

/* A length for which 0 has a meaning of its own. */
static lw_status check_optional_length(const char *name, double metres, lw_error *error)
{
    if (metres == 0 || (metres >= 1e-9 && metres <= 1e15))
        return LW_OK;
    return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is %g; it must be 0, or from 1e-9 to 1e15", name,
                    metres);
}

static lw_status check_family(const lw_noise_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("family", desc->family, 0, LW_FAMILY_CELLULAR, error));
    LWI_TRY(lwi_check_range("cell_result", desc->cell_result, 0, LW_NOISE_CELL_VALUE, error));
    LWI_TRY(lwi_check_range("cell_distance", desc->cell_distance, 0, LW_DISTANCE_MANHATTAN, error));
    if (desc->family == LW_FAMILY_CELLULAR && desc->fractal == LW_FRACTAL_DAMPED)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the damped fractal needs slopes, which the cellular family lacks");
    return lwi_check_range("jitter", desc->jitter, 0, 1, error);
}

static lw_status check_domain(const lw_noise_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("warp", desc->warp, 0, 1e15, error));
    LWI_TRY(check_optional_length("warp_scale", desc->warp_scale, error));
    LWI_TRY(
        lwi_check_range("warp_octaves", desc->warp_octaves, 1, LW_NOISE_MAX_WARP_OCTAVES, error));
    LWI_TRY(check_optional_length("period[0]", desc->period[0], error));
    LWI_TRY(check_optional_length("period[1]", desc->period[1], error));
    return check_optional_length("period[2]", desc->period[2], error);
}

static lw_status check_desc(const lw_noise_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("dimensions", desc->dimensions, 2, 3, error));
    LWI_TRY(lwi_check_range("fractal", desc->fractal, 0, LW_FRACTAL_DAMPED, error));
    LWI_TRY(lwi_check_range("octaves", desc->octaves, 1, LW_NOISE_MAX_OCTAVES, error));
    LWI_TRY(lwi_check_range("scale", desc->scale, 1e-9, 1e15, error));
    LWI_TRY(lwi_check_range("lacunarity", desc->lacunarity, 1, 16, error));
    LWI_TRY(lwi_check_range("gain", desc->gain, 0, 1, error));
    LWI_TRY(lwi_check_range("ridge_offset", desc->ridge_offset, 0.01, 4, error));
    LWI_TRY(lwi_check_range("ridge_gain", desc->ridge_gain, 0, 16, error));
    LWI_TRY(lwi_check_range("damping", desc->damping, 0, 1000, error));
    LWI_TRY(check_family(desc, error));
    return check_domain(desc, error);
}

void lw_noise_desc_init(lw_noise_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

void lw_noise_grid_desc_init(lw_noise_grid_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_box, sizeof default_box);
}

lw_status lw_noise_create(lw_context *context, const lw_noise_desc *desc, lw_noise **noise,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(noise, error);
    lw_noise_desc full = default_desc;
    LWI_TRY(lwi_desc_read(&full, sizeof full, desc, "lw_noise_desc", error));
    LWI_TRY(check_desc(&full, error));

    lw_noise *made = lwi_noise_make(context, &full);
    if (!made)
        return lwi_fail_memory(error);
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

lw_status lw_noise_gradients(const lw_noise *noise, const double *positions, size_t count,
                             float *values, float *gradients)
{
    if (!noise || noise->desc.family == LW_FAMILY_CELLULAR ||
        (count && (!positions || !gradients)) ||
        count > SIZE_MAX / sizeof *positions / noise->desc.dimensions)
        return LW_ERROR_ARGUMENT;
    noise->sampler->gradients(noise, positions, count, values, gradients);
    return LW_OK;
}

lw_status lw_noise_bounds(const lw_noise *noise, const double *least, const double *most,
                          float *low, float *high)
{
    if (!noise || !least || !most || !low || !high)
        return LW_ERROR_ARGUMENT;
    for (uint32_t axis = 0; axis < noise->desc.dimensions; axis++)
        if (!(least[axis] <= most[axis]))
            return LW_ERROR_ARGUMENT;
    lwi_noise_bounds(noise, least, most, low, high);
    return LW_OK;
}

lw_status lw_noise_grid(const lw_noise *noise, const lw_noise_grid_desc *grid, float *out,
                        lw_error *error)
{
    LWI_REQUIRE(noise, error);
    lw_noise_grid_desc full;
    LWI_TRY(lwi_read_box(grid, noise->desc.dimensions, &full, error));
    if (lwi_box_is_empty(&full))
        return LW_OK;
    LWI_REQUIRE(out, error);
    noise->sampler->grid(noise, &full, out);
    return LW_OK;
}
