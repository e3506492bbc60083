/* Running a formula on a grid, a block at a time.
 *
 * A field that is sampled at the position itself fills a whole block through its own fast path. The
 * steps that ignore y then run over the block's floor, once for all the blocks above it, and the
 * others over its volume. Both go in strips of whole rows. */
#include "noise/formula.h"

#include "core/error.h"
#include "core/memory.h"
#include "noise/box.h"
#include "noise/noise.h"
#include "noise/splat.h"

/* A block's size: the lattice noise's own tile; or, where there is only a floor, a window wide
 * enough for the splats' marks to pay. */
#define BLOCK_WIDTH 32
#define BLOCK_SIDE 16
#define FLOOR_SIDE 256

typedef struct pass {
    const lw_formula *formula;
    lw_noise_grid_desc block; /* In x, y and z, whatever the formula's dimensions. */
    bool limited; /* The grid passes LWI_LIMIT, so its coordinates are not the fields' own. */
    double *slots;
    void **stores; /* For each step that is direct or shared: its values over the block. */
    const void *values[LWI_MAX_SLOTS];
    lw_error *error;
} pass;

static bool uses_block(const pass *run, const lwi_step *step)
{
    return step->direct && !run->limited;
}

static size_t width_of(const lwi_step *step)
{
    return step->wide ? sizeof(double) : sizeof(float);
}

static lw_status sample_block(const pass *run, const lwi_step *step, float *out)
{
    const lwi_field *field = &run->formula->fields[step->index];
    lw_noise_grid_desc box = run->block;
    if (field->flat) {
        box.count[1] = box.count[2];
        box.first[1] = box.first[2];
        box.origin[1] = box.origin[2];
        box.step[1] = box.step[2];
        box.count[2] = 1;
    }
    if (field->splat)
        return lw_splat_grid(field->splat, &box, out, run->error);
    field->noise->sampler->grid(field->noise, &box, out);
    return LW_OK;
}

/* `height` is the rows in one slice: the block's, or 1 on its floor. */
static void fill_axis(const pass *run, size_t axis, size_t height, size_t first_row, size_t rows,
                      double *out)
{
    const lw_noise_grid_desc *block = &run->block;
    size_t width = block->count[0];
    for (size_t row = first_row; row < first_row + rows; row++, out += width) {
        if (axis == 0 && row > first_row) {
            memcpy(out, out - width, width * sizeof *out);
            continue;
        }
        double first = (double)(block->first[axis] + (int64_t)(axis == 0   ? 0
                                                               : axis == 1 ? row % height
                                                                           : row / height));
        double start = lwi_limit(block->origin[axis] + first * block->step[axis]);
        for (size_t i = 0; i < width && axis > 0; i++)
            out[i] = start;
        for (size_t i = 0; i < width && axis == 0; i++)
            out[i] = lwi_limit(block->origin[0] + (first + (double)i) * block->step[0]);
    }
}

static void spread_floor(const pass *run, const lwi_step *step, size_t first_row, size_t rows,
                         char *out)
{
    size_t bytes = run->block.count[0] * width_of(step);
    const char *floor_values = run->stores[step - run->formula->steps];
    for (size_t row = 0; row < rows; row++)
        memcpy(out + row * bytes, floor_values + (first_row + row) / run->block.count[1] * bytes,
               bytes);
}

/* Runs the upright steps or the others, and leaves the place of each result in `values`. */
static bool run_strip(pass *run, bool upright, size_t first_row, size_t rows)
{
    const lw_formula *formula = run->formula;
    size_t first = first_row * run->block.count[0], count = rows * run->block.count[0];
    for (uint32_t i = 0; i < formula->step_count; i++) {
        const lwi_step *step = &formula->steps[i];
        bool wanted = run->limited || !step->idle;
        if (step->op == LWI_OP_CONSTANT || !wanted ||
            (step->upright != upright && !(upright && step->shared)))
            continue;
        void *to = run->slots + (size_t)step->slot * LWI_STRIP;
        if (step->upright != upright) {
            spread_floor(run, step, first_row, rows, to);
        } else {
            if (step->shared || uses_block(run, step))
                to = (char *)run->stores[i] + first * width_of(step);
            const void *operands[3] = {run->values[step->operand[0]], run->values[step->operand[1]],
                                       run->values[step->operand[2]]};
            if (step->op == LWI_OP_VARIABLE)
                fill_axis(run, step->index, upright ? run->block.count[1] : 1, first_row, rows, to);
            else if (!uses_block(run, step) && !lwi_run_step(formula, step, operands, to, count))
                return false;
        }
        run->values[step->slot] = to;
    }
    return true;
}

/* With `out`, the block's first sample in a grid of `counts`, this is the pass over its volume. */
static lw_status run_block(pass *run, const uint32_t counts[3], float *out)
{
    const lw_formula *formula = run->formula;
    bool upright = out != NULL;
    for (uint32_t i = 0; i < formula->step_count; i++) {
        const lwi_step *step = &formula->steps[i];
        if (uses_block(run, step) && step->upright == upright)
            LWI_TRY(sample_block(run, step, run->stores[i]));
    }
    size_t width = run->block.count[0], height = upright ? run->block.count[1] : 1;
    size_t rows = height * run->block.count[2], strip_rows = LWI_STRIP / width;
    for (size_t first = 0, y = 0, z = 0; first < rows; first += strip_rows) {
        size_t length = LWI_MIN(strip_rows, rows - first);
        if (!run_strip(run, upright, first, length))
            return lwi_fail(run->error, LW_ERROR_CALLBACK, "a callback of the formula failed");
        const float *result = run->values[formula->steps[formula->step_count - 1].slot];
        for (size_t row = 0; out && row < length; row++) {
            memcpy(out + (z * counts[1] + y) * counts[0], result + row * width,
                   width * sizeof *out);
            z += ++y == height;
            y = y == height ? 0 : y;
        }
    }
    return LW_OK;
}

static void place_block(pass *run, const lw_noise_grid_desc *box, const uint32_t sides[3], int axis,
                        size_t at)
{
    run->block.first[axis] = box->first[axis] + (int64_t)at;
    run->block.count[axis] = (uint32_t)LWI_MIN(sides[axis], box->count[axis] - at);
}

static lw_status run_blocks(pass *run, const lw_noise_grid_desc *box, const uint32_t sides[3],
                            float *out)
{
    for (size_t z = 0; z < box->count[2]; z += sides[2]) {
        place_block(run, box, sides, 2, z);
        for (size_t x = 0; x < box->count[0]; x += sides[0]) {
            place_block(run, box, sides, 0, x);
            LWI_TRY(run_block(run, box->count, NULL));
            for (size_t y = 0; y < box->count[1]; y += sides[1]) {
                place_block(run, box, sides, 1, y);
                LWI_TRY(
                    run_block(run, box->count, out + (z * box->count[1] + y) * box->count[0] + x));
            }
        }
    }
    return LW_OK;
}

static bool prepare(pass *run, const uint32_t sides[3], lwi_scratch *scratch)
{
    const lw_formula *formula = run->formula;
    run->slots =
        lwi_scratch_alloc(scratch, (size_t)formula->slot_count * LWI_STRIP, sizeof(double));
    run->stores = lwi_scratch_zero(scratch, formula->step_count, sizeof(void *));
    for (uint32_t i = 0; i < formula->step_count && !scratch->failed; i++) {
        const lwi_step *step = &formula->steps[i];
        if (step->op == LWI_OP_CONSTANT) {
            run->values[step->slot] = run->slots + (size_t)step->slot * LWI_STRIP;
            lwi_fill_constant(step, run->slots + (size_t)step->slot * LWI_STRIP, LWI_STRIP);
        } else if (step->direct || step->shared) {
            size_t samples = (size_t)sides[0] * sides[2] * (step->upright ? sides[1] : 1);
            run->stores[i] = lwi_scratch_alloc(scratch, samples, width_of(step));
        }
    }
    return !scratch->failed;
}

static bool passes_limit(const lw_noise_grid_desc *box)
{
    bool passes = false;
    for (int axis = 0; axis < 3; axis++) {
        double farthest = fabs((double)box->first[axis]) + box->count[axis];
        passes |= fabs(box->origin[axis]) + farthest * fabs(box->step[axis]) > LWI_LIMIT / 2;
    }
    return passes;
}

lw_status lw_formula_grid(const lw_formula *formula, const lw_noise_grid_desc *grid, float *out,
                          lw_error *error)
{
    LWI_REQUIRE(formula, error);
    lw_noise_grid_desc full;
    LWI_TRY(lwi_read_box(grid, formula->dimensions, &full, error));
    if (lwi_box_is_empty(&full))
        return LW_OK;
    LWI_REQUIRE(out, error);
    if (formula->dimensions == 2) {
        full = (lw_noise_grid_desc){full.size,
                                    {full.count[0], 1, full.count[1]},
                                    {full.first[0], 0, full.first[1]},
                                    {full.origin[0], 0, full.origin[1]},
                                    {full.step[0], 0, full.step[1]}};
    }
    bool only_floor = full.count[1] == 1;
    uint32_t sides[3] = {only_floor ? FLOOR_SIDE : BLOCK_WIDTH, BLOCK_SIDE,
                         only_floor ? FLOOR_SIDE : BLOCK_SIDE};
    for (int axis = 0; axis < 3; axis++)
        sides[axis] = LWI_MIN(sides[axis], full.count[axis]);

    pass run = {.formula = formula, .block = full, .limited = passes_limit(&full), .error = error};
    lwi_scratch scratch = {.context = formula->context};
    lw_status status = prepare(&run, sides, &scratch) ? run_blocks(&run, &full, sides, out)
                                                      : lwi_fail_memory(error);
    lwi_scratch_free(&scratch);
    return status;
}
