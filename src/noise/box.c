/* Checking a box of samples. */
#include "noise/box.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"

/* Sample numbers up to this, with any count added, are exact as doubles. */
#define MAX_FIRST_SAMPLE 0x1p52

static lw_status check_box_axis(const lw_noise_grid_desc *box, int axis, lw_error *error)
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

lw_status lwi_read_box(const lw_noise_grid_desc *box, uint32_t dimensions, lw_noise_grid_desc *out,
                       lw_error *error)
{
    lw_noise_grid_desc_init(out, sizeof *out);
    LWI_TRY(lwi_desc_read(out, sizeof *out, box, "lw_noise_grid_desc", error));
    if (dimensions == 2) {
        out->count[2] = 1;
        out->first[2] = 0;
        out->origin[2] = out->step[2] = 0;
    }
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(check_box_axis(out, axis, error));
    double samples = (double)out->count[0] * out->count[1] * out->count[2];
    double most = sizeof(size_t) > 4 ? (double)LW_NOISE_MAX_GRID_SAMPLES : 0x1p28;
    return lwi_check_range("the product of the box's counts", samples, 0, most, error);
}
