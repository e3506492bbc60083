/* The calls that sample a field of splats: they apply its warp, and choose a kernel. */
#include "core/error.h"
#include "noise/box.h"
#include "noise/splat_flat.h"
#include "noise/splat_sphere.h"

#define BLOCK LWI_SPLAT_BLOCK

static void sample_warped(const lw_splat *splat, const double *const axes[3], size_t stride,
                          size_t count, float *out)
{
    double moved[3][BLOCK];
    const double *const moved_axes[3] = {moved[0], moved[1], moved[2]};
    uint32_t dimensions = lwi_splat_dimensions(splat);
    for (size_t i = 0; i < count; i++) {
        /* A point that has no value keeps none, since the warps are 0 there. */
        double p[3] = {0, 0, 0};
        if (dimensions == 3) {
            lwi_splat_direction(axes, i * stride, p);
        } else {
            p[0] = axes[0][i * stride];
            p[1] = axes[1][i * stride];
        }
        for (int axis = 0; axis < 3; axis++)
            moved[axis][i] = p[axis];
    }
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        float shifts[BLOCK];
        splat->sampler->points(splat->warps[axis], axes, stride, count, shifts);
        for (size_t i = 0; i < count; i++)
            moved[axis][i] += splat->desc.warp * shifts[i];
    }
    splat->sampler->points(splat, moved_axes, 1, count, out);
}

static void sample(const lw_splat *splat, const double *const axes[3], size_t stride, size_t count,
                   float *out)
{
    if (!splat->warps[0]) {
        splat->sampler->points(splat, axes, stride, count, out);
        return;
    }
    uint32_t last = lwi_splat_dimensions(splat) - 1;
    for (size_t at = 0; at < count; at += BLOCK) {
        const double *const part[3] = {axes[0] + at * stride, axes[1] + at * stride,
                                       axes[last] + at * stride};
        sample_warped(splat, part, stride, LWI_MIN(count - at, BLOCK), out + at);
    }
}

void lwi_splat_planar(const lw_splat *splat, const double *const axes[3], size_t count, float *out)
{
    sample(splat, axes, 1, count, out);
}

float lw_splat_point(const lw_splat *splat, double x, double y, double z)
{
    const double *const axes[3] = {&x, &y, &z};
    float value = 0;
    if (splat)
        sample(splat, axes, 1, 1, &value);
    return value;
}

lw_status lw_splat_points(const lw_splat *splat, const double *positions, size_t count, float *out)
{
    if (!splat || (count && (!positions || !out)))
        return LW_ERROR_ARGUMENT;
    uint32_t dimensions = lwi_splat_dimensions(splat);
    if (count > SIZE_MAX / sizeof *positions / dimensions)
        return LW_ERROR_ARGUMENT;
    if (count) {
        const double *const axes[3] = {positions, positions + 1, positions + dimensions - 1};
        sample(splat, axes, dimensions, count, out);
    }
    return LW_OK;
}

/* Samples along a square patch of a grid, whose points can share a search. */
#define PATCH_SIDE 16

static void sample_patch(const lw_splat *splat, const lw_noise_grid_desc *box,
                         const uint32_t first[3], uint32_t width, uint32_t height, float *out)
{
    double positions[3][BLOCK];
    float values[BLOCK];
    const double *const axes[3] = {positions[0], positions[1], positions[2]};
    for (uint32_t i = 0; i < width * height; i++) {
        positions[0][i] = lwi_box_position(box, 0, first[0] + i % width);
        positions[1][i] = lwi_box_position(box, 1, first[1] + i / width);
        positions[2][i] = lwi_box_position(box, 2, first[2]);
    }
    sample(splat, axes, 1, (size_t)width * height, values);
    for (size_t y = 0; y < height; y++)
        memcpy(out + y * box->count[0], values + y * width, width * sizeof *out);
}

static void sample_by_points(const lw_splat *splat, const lw_noise_grid_desc *box, float *out)
{
    uint32_t at[3], width, height;
    for (at[2] = 0; at[2] < box->count[2]; at[2]++) {
        for (at[1] = 0; at[1] < box->count[1]; at[1] += height) {
            height = LWI_MIN(box->count[1] - at[1], PATCH_SIDE);
            float *row = out + ((size_t)at[2] * box->count[1] + at[1]) * box->count[0];
            for (at[0] = 0; at[0] < box->count[0]; at[0] += width) {
                width = LWI_MIN(box->count[0] - at[0], BLOCK / height);
                sample_patch(splat, box, at, width, height, row + at[0]);
            }
        }
    }
}

/* Painting visits every splat in the box, so it loses if most of them fall between samples. */
static bool is_worth_painting(const lw_splat *splat, const lw_noise_grid_desc *box)
{
    if (splat->desc.domain == LW_SPLAT_SPHERE || splat->warps[0])
        return false;
    double sides[2];
    for (int axis = 0; axis < 2; axis++) {
        double start = lwi_box_position(box, axis, 0);
        double end = lwi_box_position(box, axis, box->count[axis] - 1);
        sides[axis] = fabs(end - start) * splat->flat.quanta_per_metre;
        if (!(sides[axis] <= (double)box->count[axis] * LWI_SPLAT_QUANTA))
            return false;
    }
    return splat->flat.faults ||
           lwi_splat_search_cost(splat, sides[0], sides[1]) <
               lwi_splat_search_cost(splat, 0, 0) * box->count[0] * box->count[1];
}

lw_status lw_splat_grid(const lw_splat *splat, const lw_noise_grid_desc *grid, float *out,
                        lw_error *error)
{
    LWI_REQUIRE(splat, error);
    lw_noise_grid_desc full;
    LWI_TRY(lwi_read_box(grid, lwi_splat_dimensions(splat), &full, error));
    if (lwi_box_is_empty(&full))
        return LW_OK;
    LWI_REQUIRE(out, error);
    if (!is_worth_painting(splat, &full))
        sample_by_points(splat, &full, out);
    else if (!splat->painter->grid(splat, &full, out))
        return lwi_fail_memory(error);
    return LW_OK;
}
