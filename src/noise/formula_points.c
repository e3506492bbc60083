/* Running a formula at scattered points. */
#include "noise/formula.h"

#include "noise/noise.h"
#include "noise/splat.h"

/* The room that all slots share, in doubles. A formula with many slots gets shorter strips. */
#define STACK_ROOM 2048

/* Interleaved positions are taken apart this many at a time. */
#define BATCH 128

typedef union room {
    _Alignas(64) double wide[STACK_ROOM];
    float narrow[2 * STACK_ROOM];
} room;

void lwi_fill_constant(const lwi_step *step, void *out, size_t count)
{
    for (size_t i = 0; i < count && step->wide; i++)
        ((double *)out)[i] = step->value;
    for (size_t i = 0; i < count && !step->wide; i++)
        ((float *)out)[i] = (float)step->value;
}

bool lwi_run_step(const lw_formula *formula, const lwi_step *step, const void *const operands[3],
                  void *out, size_t count)
{
    if (!lwi_op_samples_field(step->op)) {
        bool has_list = step->op == LWI_OP_CURVE || step->op == LWI_OP_SMOOTH_CURVE;
        const lwi_list *list = has_list ? &formula->lists[step->index] : NULL;
        (step->wide ? formula->kernels->wide : formula->kernels->narrow)(step->op, list, operands,
                                                                         out, count);
        return true;
    }
    const double *axes[3] = {operands[0], operands[1], operands[2]};
    if (step->op == LWI_OP_INPUT)
        return lwi_sample_input(&formula->inputs[step->index], axes, count, out);
    const lwi_field *field = &formula->fields[step->index];
    axes[1] = axes[field->flat ? 2 : 1];
    if (field->noise)
        field->noise->sampler->planar(field->noise, axes, count, out);
    else
        lwi_splat_planar(field->splat, axes, count, out);
    return true;
}

bool lwi_formula_run(const lw_formula *formula, const double *const *variables, size_t count,
                     float *out)
{
    room slots;
    size_t strip = LWI_MIN(STACK_ROOM / formula->slot_count / 8 * 8, LWI_STRIP);
    const lwi_step *last = &formula->steps[formula->step_count - 1];
    for (size_t at = 0; at < count; at += strip) {
        size_t length = LWI_MIN(count - at, strip);
        for (const lwi_step *step = formula->steps; step <= last; step++) {
            void *to = step == last ? (void *)(out + at) : slots.wide + step->slot * strip;
            const void *operands[3];
            for (int k = 0; k < 3; k++)
                operands[k] = slots.wide + step->operand[k] * strip;
            if (step->op == LWI_OP_VARIABLE && variables[step->index]) {
                operands[0] = variables[step->index] + at;
                formula->kernels->wide(LWI_OP_LIMIT, NULL, operands, to, length);
            } else if (step->op <= LWI_OP_VARIABLE) {
                /* A constant's slot is its own, and keeps its value from strip to strip. */
                if (at == 0 || step == last || step->op == LWI_OP_VARIABLE)
                    lwi_fill_constant(step, to, length);
            } else if (!lwi_run_step(formula, step, operands, to, length)) {
                return false;
            }
        }
    }
    return true;
}

float lw_formula_point(const lw_formula *formula, double x, double y, double z)
{
    if (!formula)
        return 0;
    bool flat = formula->dimensions == 2;
    const double *const axes[3] = {&x, flat ? NULL : &y, flat ? &y : &z};
    float value = 0;
    return lwi_formula_run(formula, axes, 1, &value) ? value : 0;
}

lw_status lw_formula_points(const lw_formula *formula, const double *positions, size_t count,
                            float *out)
{
    if (!formula || (count > 0 && (!positions || !out)) ||
        count > SIZE_MAX / (3 * sizeof *positions))
        return LW_ERROR_ARGUMENT;
    size_t dimensions = formula->dimensions;
    double given[3][BATCH];
    const double *const axes[3] = {given[0], dimensions == 2 ? NULL : given[1],
                                   given[dimensions - 1]};
    for (size_t at = 0; at < count; at += BATCH) {
        size_t length = LWI_MIN(count - at, BATCH);
        for (size_t axis = 0; axis < dimensions; axis++) {
            for (size_t i = 0; i < length; i++)
                given[axis][i] = positions[(at + i) * dimensions + axis];
        }
        if (!lwi_formula_run(formula, axes, length, out + at))
            return LW_ERROR_CALLBACK;
    }
    return LW_OK;
}
