/* The host's values, rasters and callbacks. */
#include "noise/formula.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

/* Positions in one call of a callback. */
#define CALLBACK_BATCH 128

/* A box over more samples than this gets the whole raster's bounds. */
#define MOST_SCANNED 4096

static lw_status check_input_name(const char *name, lw_error *error)
{
    LWI_TRY(lwi_check_name("an input's name", name, error));
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (lwi_is_digit(*name) || name[strspn(name, allowed)] != '\0')
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the input \"%s\" needs a name of letters, digits and underscores that "
                        "starts with no digit",
                        name);
    return LW_OK;
}

static lw_status copy_raster(lw_context *context, lwi_input *input, lw_error *error)
{
    const lw_formula_input_desc *desc = &input->desc;
    double count = (double)desc->columns * desc->rows;
    LWI_TRY(lwi_check_range("columns x rows", count, 1, LW_FORMULA_MAX_RASTER_SAMPLES, error));
    for (int axis = 0; axis < 2; axis++) {
        LWI_TRY(lwi_check_range("origin", desc->origin[axis], -LW_FORMULA_MAX_VALUE,
                                LW_FORMULA_MAX_VALUE, error));
        LWI_TRY(lwi_check_range("step", desc->step[axis], 1e-9, 1e15, error));
    }
    LWI_REQUIRE(desc->samples, error);
    input->samples = lwi_alloc(context, (size_t)count, sizeof(float));
    if (!input->samples)
        return lwi_fail_memory(error);
    input->low = LWI_LIMIT;
    input->high = -LWI_LIMIT;
    for (size_t i = 0; i < (size_t)count; i++) {
        if (!isfinite(desc->samples[i]))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "sample %zu is %g", i, desc->samples[i]);
        input->samples[i] = (float)lwi_limit(desc->samples[i]);
        input->low = LWI_MIN(input->low, input->samples[i]);
        input->high = LWI_MAX(input->high, input->samples[i]);
    }
    return LW_OK;
}

static lw_status read_content(lw_context *context, lwi_input *input, lw_error *error)
{
    const lw_formula_input_desc *desc = &input->desc;
    LWI_TRY(lwi_check_range("kind", desc->kind, LW_FORMULA_INPUT_VALUE,
                            LW_FORMULA_INPUT_FLAT_CALLBACK, error));
    if (desc->kind == LW_FORMULA_INPUT_VALUE)
        return lwi_check_range("value", desc->value, -LW_FORMULA_MAX_VALUE, LW_FORMULA_MAX_VALUE,
                               error);
    if (lwi_is_raster(desc->kind))
        return copy_raster(context, input, error);
    LWI_REQUIRE(desc->callback, error);
    LWI_TRY(
        lwi_check_range("least", desc->least, -LW_FORMULA_MAX_VALUE, LW_FORMULA_MAX_VALUE, error));
    LWI_TRY(lwi_check_range("most", desc->most, desc->least, LW_FORMULA_MAX_VALUE, error));
    input->low = (float)lwi_limit(desc->least);
    input->high = (float)lwi_limit(desc->most);
    return LW_OK;
}

/* The two samples about a place along an axis, and the weight of the second. */
static double straddle(double place, uint32_t count, bool wraps, size_t samples[2])
{
    if (wraps)
        place -= count * floor(place / count);
    place = lwi_clamp(place, 0, wraps ? count : count - 1);
    samples[0] = (size_t)LWI_MIN(place, count - 1.0);
    samples[1] = samples[0] + 1 < count ? samples[0] + 1 : wraps ? 0 : samples[0];
    return place - (double)samples[0];
}

static float read_raster(const lwi_input *input, double x, double y, double z)
{
    const lw_formula_input_desc *desc = &input->desc;
    double column = (x - desc->origin[0]) / desc->step[0],
           row = (z - desc->origin[1]) / desc->step[1];
    if (desc->kind == LW_FORMULA_INPUT_GLOBE) {
        column = (0.5 + lwi_atan2(x, z) / (2 * LWI_PI)) * desc->columns - 0.5;
        row = (0.5 - lwi_atan2(y, sqrt(x * x + z * z)) / LWI_PI) * desc->rows - 0.5;
    }
    size_t columns[2], rows[2];
    double east = straddle(column, desc->columns, desc->kind != LW_FORMULA_INPUT_RASTER, columns);
    double south = straddle(row, desc->rows, desc->kind == LW_FORMULA_INPUT_TILE, rows), along[2];
    for (int i = 0; i < 2; i++) {
        const float *line = input->samples + rows[i] * desc->columns;
        along[i] = lwi_lerp(line[columns[0]], line[columns[1]], east);
    }
    return (float)lwi_lerp(along[0], along[1], south);
}

static bool call_back(const lwi_input *input, const double *const axes[3], size_t count, float *out)
{
    bool flat = lwi_input_is_flat(input);
    double positions[3 * CALLBACK_BATCH];
    for (size_t at = 0; at < count; at += CALLBACK_BATCH) {
        size_t batch = LWI_MIN(count - at, CALLBACK_BATCH);
        for (size_t i = 0; i < batch; i++) {
            positions[3 * i] = axes[0][at + i];
            positions[3 * i + 1] = flat ? 0 : axes[1][at + i];
            positions[3 * i + 2] = axes[2][at + i];
        }
        if (input->desc.callback(input->desc.user, positions, batch, out + at) != 0)
            return false;
    }
    return true;
}

void lw_formula_input_desc_init(lw_formula_input_desc *desc, size_t size)
{
    const lw_formula_input_desc defaults = {
        .least = -LW_FORMULA_MAX_VALUE, .most = LW_FORMULA_MAX_VALUE, .step = {1, 1}};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lwi_read_input(lw_context *context, const lw_formula_input_desc *desc, lwi_input *input,
                         lw_error *error)
{
    lw_formula_input_desc_init(&input->desc, sizeof input->desc);
    LWI_TRY(lwi_desc_read(&input->desc, sizeof input->desc, desc, "lw_formula_input_desc", error));
    LWI_TRY(check_input_name(input->desc.name, error));
    memcpy(input->name, input->desc.name, strlen(input->desc.name) + 1);
    lw_status status = read_content(context, input, error);
    input->desc.name = input->name;
    input->desc.samples = input->samples;
    if (status == LW_ERROR_ARGUMENT && error)
        lwi_report(error, status, "input \"%s\": %s", input->name, error->message);
    return status;
}

bool lwi_input_is_flat(const lwi_input *input)
{
    return input->desc.kind != LW_FORMULA_INPUT_GLOBE &&
           input->desc.kind != LW_FORMULA_INPUT_CALLBACK;
}

bool lwi_sample_input(const lwi_input *input, const double *const axes[3], size_t count, float *out)
{
    bool raster = lwi_is_raster(input->desc.kind);
    if (!raster && !call_back(input, axes, count, out))
        return false;
    for (size_t i = 0; i < count; i++) {
        float value = raster ? read_raster(input, axes[0][i], axes[1][i], axes[2][i]) : out[i];
        out[i] = lwi_clampf((float)lwi_limit(value), input->low, input->high);
    }
    return true;
}

lwi_interval lwi_input_bounds(const lwi_input *input, const lwi_interval axes[3])
{
    const lw_formula_input_desc *desc = &input->desc;
    lwi_interval whole = {input->low, input->high};
    if (desc->kind != LW_FORMULA_INPUT_RASTER && desc->kind != LW_FORMULA_INPUT_TILE)
        return whole;
    const uint32_t counts[2] = {desc->columns, desc->rows};
    double first[2], span[2];
    bool wraps = desc->kind == LW_FORMULA_INPUT_TILE;
    for (size_t axis = 0; axis < 2; axis++) {
        /* Farther out than this, wrapping is not exact. */
        double least = wraps ? -0x1p40 : 0, most = wraps ? 0x1p40 : counts[axis] - 1;
        first[axis] = floor(
            lwi_clamp((axes[2 * axis].low - desc->origin[axis]) / desc->step[axis], least, most));
        double last = ceil(
            lwi_clamp((axes[2 * axis].high - desc->origin[axis]) / desc->step[axis], least, most));
        span[axis] = wraps && (first[axis] == least || last == most) ? MOST_SCANNED + 1
                                                                     : last - first[axis] + 1;
    }
    if (span[0] * span[1] > MOST_SCANNED)
        return whole;
    lwi_interval found = {whole.high, whole.low};
    for (int row = 0; row < (int)span[1]; row++) {
        for (int column = 0; column < (int)span[0]; column++) {
            size_t columns[2], rows[2];
            straddle(first[0] + column, desc->columns, wraps, columns);
            straddle(first[1] + row, desc->rows, wraps, rows);
            float sample = input->samples[rows[0] * desc->columns + columns[0]];
            found = (lwi_interval){LWI_MIN(found.low, sample), LWI_MAX(found.high, sample)};
        }
    }
    return found;
}
