/* Bounds by interval arithmetic. Each result is widened by more than its rounding can add. */
#include "noise/formula.h"

#include "noise/noise.h"
#include "noise/splat.h"

/* Relative slack: eight units in a float's last place, and some hundred in a double's. */
#define NARROW_SLACK 0x1p-20
#define WIDE_SLACK 0x1p-44

static double size_of(lwi_interval a)
{
    return LWI_MAX(-a.low, a.high);
}

static lwi_interval hull(lwi_interval a, lwi_interval b)
{
    return (lwi_interval){LWI_MIN(a.low, b.low), LWI_MAX(a.high, b.high)};
}

static lwi_interval between(double a, double b)
{
    return (lwi_interval){LWI_MIN(a, b), LWI_MAX(a, b)};
}

static lwi_interval absolute(lwi_interval a)
{
    return (lwi_interval){a.low > 0 ? a.low : a.high < 0 ? -a.high : 0, size_of(a)};
}

/* The step itself, in doubles, at one point. */
static double value_at(const lw_formula *formula, const lwi_step *step, double a, double b,
                       double c)
{
    lwi_step wide = *step;
    wide.wide = true;
    double value = 0;
    lwi_run_step(formula, &wide, (const void *[]){&a, &b, &c}, &value, 1);
    return value;
}

/* For a step that is monotonic in each operand while the others are held. */
static lwi_interval at_corners(const lw_formula *formula, const lwi_step *step,
                               const lwi_interval in[3])
{
    double operands[3][8], values[8];
    size_t corners = (size_t)1 << lwi_operand_count(step->op);
    for (size_t corner = 0; corner < corners; corner++) {
        for (int k = 0; k < 3; k++)
            operands[k][corner] = corner >> k & 1 ? in[k].high : in[k].low;
    }
    formula->kernels->wide(step->op, NULL, (const void *[]){operands[0], operands[1], operands[2]},
                           values, corners);
    lwi_interval found = {values[0], values[0]};
    for (size_t corner = 1; corner < corners; corner++)
        found = hull(found, between(values[corner], values[corner]));
    return found;
}

static bool holds_phase(lwi_interval a, double phase)
{
    return floor((a.high - phase) / (2 * LWI_PI) + 1e-6) >= (a.low - phase) / (2 * LWI_PI) - 1e-6;
}

static lwi_interval wave(const lw_formula *formula, const lwi_step *step, const lwi_interval in[3])
{
    if (size_of(in[0]) > 1e8)
        return (lwi_interval){-1, 1};
    double crest = step->op == LWI_OP_SIN ? LWI_PI / 2 : 0;
    lwi_interval ends = at_corners(formula, step, in);
    return (lwi_interval){holds_phase(in[0], crest + LWI_PI) ? -1 : ends.low - 1e-12,
                          holds_phase(in[0], crest) ? 1 : ends.high + 1e-12};
}

/* Neither kind of curve overshoots its points. */
static lwi_interval curve(const lw_formula *formula, const lwi_step *step, lwi_interval a)
{
    const lwi_list *list = &formula->lists[step->index];
    lwi_interval found =
        between(value_at(formula, step, a.low, 0, 0), value_at(formula, step, a.high, 0, 0));
    double largest = 0;
    for (const double *point = list->values; point < list->values + list->count; point += 2) {
        largest = LWI_MAX(largest, fabs(point[1]));
        if (point[0] > a.low && point[0] < a.high)
            found = hull(found, between(point[1], point[1]));
    }
    return (lwi_interval){found.low - largest * WIDE_SLACK, found.high + largest * WIDE_SLACK};
}

static lwi_interval field(const lw_formula *formula, const lwi_step *step, const lwi_interval in[3])
{
    if (step->op == LWI_OP_INPUT)
        return lwi_input_bounds(&formula->inputs[step->index], in);
    const lwi_field *used = &formula->fields[step->index];
    const lwi_interval *second = &in[used->flat ? 2 : 1];
    const double least[3] = {in[0].low, second->low, in[2].low},
                 most[3] = {in[0].high, second->high, in[2].high};
    float low, high;
    if (used->noise)
        lwi_noise_bounds(used->noise, least, most, &low, &high);
    else
        lwi_splat_bounds(used->splat, least, most, &low, &high);
    return (lwi_interval){low, high};
}

/* Sets `scale` to the size of the terms whose rounding reaches the result, if that can be larger
 * than the result, or to -1 if the bounds are exact. */
static lwi_interval unrounded(const lw_formula *formula, const lwi_step *step,
                              const lwi_interval in[3], double *scale)
{
    lwi_interval a = in[0], b = in[1], c = in[2];
    switch (step->op) {
    case LWI_OP_CONVERT:
        *scale = step->wide ? -1 : 0;
        return a;
    case LWI_OP_ABS:
        *scale = -1;
        return absolute(a);
    case LWI_OP_SQUARE:
        return at_corners(formula, step, (lwi_interval[]){absolute(a), b, c});
    case LWI_OP_FRACT:
        return floor(a.low) == floor(a.high) ? at_corners(formula, step, in) : (lwi_interval){0, 1};
    case LWI_OP_SIN:
    case LWI_OP_COS:
        return wave(formula, step, in);
    case LWI_OP_CURVE:
    case LWI_OP_SMOOTH_CURVE:
        return curve(formula, step, a);
    case LWI_OP_DIVIDE:
        return b.low <= 0 && b.high >= 0 ? (lwi_interval){-LWI_LIMIT, LWI_LIMIT}
                                         : at_corners(formula, step, in);
    case LWI_OP_ATAN2:
        /* The angle jumps across the negative half of the second axis. */
        return b.low <= 0 && a.low <= 0 && a.high >= 0 ? (lwi_interval){-LWI_PI, LWI_PI}
                                                       : at_corners(formula, step, in);
    case LWI_OP_SELECT:
        *scale = -1;
        return a.low > 0 ? b : a.high <= 0 ? c : hull(b, c);
    case LWI_OP_LIMIT:
    case LWI_OP_FLOOR:
    case LWI_OP_MIN:
    case LWI_OP_MAX:
    case LWI_OP_LESS:
        *scale = -1;
        break;
    case LWI_OP_SMOOTH:
        *scale = a.high <= 0 || a.low >= 1 ? -1 : 1;
        break;
    case LWI_OP_TERRACE:
        *scale = size_of(a) + LWI_MIN(size_of(b), 0x1p50) + 1;
        break;
    case LWI_OP_MIX:
        *scale = (size_of(a) + size_of(b)) * (1 + size_of(c));
        break;
    case LWI_OP_SMOOTH_MIN:
        *scale = size_of(c) + LWI_MIN(size_of(a), size_of(b));
        break;
    default:
        break;
    }
    return at_corners(formula, step, in);
}

lwi_interval lwi_step_bounds(const lw_formula *formula, const lwi_step *step,
                             const lwi_interval operands[3])
{
    double scale = 0;
    lwi_interval found = lwi_op_samples_field(step->op)
                             ? field(formula, step, operands)
                             : unrounded(formula, step, operands, &scale);
    if (scale < 0)
        return found;
    double slack = step->wide ? WIDE_SLACK : NARROW_SLACK;
    /* A bound of 0 stays there unless terms cancel, since rounding never changes a sign. */
    double low = found.low - slack * (scale + fabs(found.low)),
           high = found.high + slack * (scale + fabs(found.high));
    return (lwi_interval){low < 2 * LWI_TINY ? LWI_MIN(low, 0) - (low < 0 ? LWI_TINY : 0) : low,
                          high > -2 * LWI_TINY ? LWI_MAX(high, 0) + (high > 0 ? LWI_TINY : 0)
                                               : high};
}

lwi_interval lwi_formula_bounds(const lw_formula *formula, const lwi_interval *variables)
{
    lwi_interval slots[LWI_MAX_SLOTS], found = {0, 0};
    for (const lwi_step *step = formula->steps; step < formula->steps + formula->step_count;
         step++) {
        lwi_interval operands[3] = {{0, 0}};
        for (uint32_t k = 0; k < lwi_operand_count(step->op); k++)
            operands[k] = slots[step->operand[k]];
        if (step->op == LWI_OP_CONSTANT)
            found = (lwi_interval){step->value, step->value};
        else
            found = step->op == LWI_OP_VARIABLE ? variables[step->index]
                                                : lwi_step_bounds(formula, step, operands);
        slots[step->slot] = found = (lwi_interval){lwi_limit(found.low), lwi_limit(found.high)};
    }
    return found;
}

lw_status lw_formula_bounds(const lw_formula *formula, const double *least, const double *most,
                            float *low, float *high)
{
    if (!formula || !least || !most || !low || !high)
        return LW_ERROR_ARGUMENT;
    lwi_interval box[3] = {{0, 0}};
    for (size_t axis = 0; axis < formula->dimensions; axis++) {
        if (!(least[axis] <= most[axis]))
            return LW_ERROR_ARGUMENT;
        box[formula->dimensions == 2 ? 2 * axis : axis] = (lwi_interval){least[axis], most[axis]};
    }
    /* A sample is a float, so rounding a bound to the nearest float cannot pass it. */
    lwi_interval found = lwi_formula_bounds(formula, box);
    *low = (float)found.low;
    *high = (float)found.high;
    return LW_OK;
}
