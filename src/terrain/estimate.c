/* A type's operations, run on affine forms. */
#include "terrain/estimate.h"

/* Values within this have products that are finite, and divisors beyond that survive rounding. */
#define LARGEST 1e60
#define LEAST_DIVISOR 1e-9

static lwi_affine term_of(const lwi_estimate *e, lwi_term term)
{
    return lwi_affine_map(e->registers[term.from], term.scale, term.offset);
}

static lwi_affine divide(lwi_estimate *e, lwi_affine a, lwi_affine b)
{
    if (b.low > LEAST_DIVISOR || b.high < -LEAST_DIVISOR)
        return lwi_affine_multiply(a, lwi_affine_reciprocal(b));
    e->danger = "the formula divides by what may be 0; use max() to keep it away";
    return lwi_affine_range(-LARGEST, LARGEST);
}

static lwi_affine apply(lwi_estimate *e, const lwi_operation *op)
{
    lwi_affine a = term_of(e, op->a);
    switch (op->action) {
    case LWI_DO_ADD:
        return op->b.from == LWI_ZERO ? a : lwi_affine_add(a, term_of(e, op->b));
    case LWI_DO_MULTIPLY:
        if (op->a.from == op->b.from && op->a.scale == op->b.scale && op->a.offset == op->b.offset)
            return lwi_affine_square(a);
        return lwi_affine_multiply(a, term_of(e, op->b));
    case LWI_DO_DIVIDE:
        return divide(e, a, term_of(e, op->b));
    case LWI_DO_MAX:
        return lwi_affine_max(a, term_of(e, op->b));
    case LWI_DO_ABS:
        return lwi_affine_abs(a);
    case LWI_DO_SQRT:
        return lwi_affine_sqrt(a);
    case LWI_DO_STEP:
        return lwi_affine_step(a);
    case LWI_DO_TERRACE:
        return lwi_affine_terrace(a, op->b.offset);
    case LWI_DO_WAVE:
        return lwi_estimate_fading(lwi_affine_wave(a),
                                   lwi_showing(op->b.offset / 2, e->resolution));
    case LWI_DO_NEAR:
        return lwi_affine_range(0, 1);
    default:
        return lwi_estimate_noise(e, op, a);
    }
}

static void run(lwi_estimate *e, const lwi_code *code)
{
    const lwi_operation *op = e->type->operations + code->first, *end = op + code->count;
    for (; op < end; op++) {
        if (op->action != LWI_DO_SKIP) {
            e->registers[op->to] = apply(e, op);
            continue;
        }
        lwi_affine mask = term_of(e, op->a);
        if (mask.low == 0 && mask.high == 0) {
            e->registers[op->to] = mask;
            op += op->count;
        }
    }
}

static void run_lets(lwi_estimate *e, const lwi_type *type, uint32_t lets)
{
    if (e->type != type)
        e->known_lets = 0;
    e->type = type;
    uint32_t missing = lets & ~e->known_lets;
    for (uint32_t let = 0; missing; let++, missing >>= 1)
        if (missing & 1)
            run(e, &type->lets[let]);
    e->known_lets |= lets;
}

lwi_affine lwi_estimate_formula(lwi_estimate *e, const lwi_type *type, const lwi_code *code)
{
    run_lets(e, type, code->lets);
    run(e, code);
    return e->registers[LWI_RESULT];
}

void lwi_estimate_anywhere(lwi_estimate *e)
{
    *e = (lwi_estimate){.resolution = LW_TERRAIN_MAX_COORDINATE};
    for (int input = 0; input < LWI_INPUTS; input++)
        e->registers[input] =
            lwi_affine_range(lwi_terrain_inputs[input].least, lwi_terrain_inputs[input].most);
    for (int axis = 0; axis < 3; axis++)
        e->datum[axis] = lwi_affine_range(-LW_TERRAIN_MAX_COORDINATE, LW_TERRAIN_MAX_COORDINATE);
}

static bool is_modest(lwi_affine a)
{
    return a.low >= -LARGEST && a.high <= LARGEST;
}

const char *lwi_find_danger(const lwi_type *type, const lwi_code *code)
{
    lwi_estimate e;
    lwi_estimate_anywhere(&e);
    run_lets(&e, type, code->lets);
    /* Nothing is skipped here, since a kernel may fail to skip where a mask is 0 but for rounding.
     */
    for (uint32_t i = 0; i < code->count && !e.danger; i++) {
        const lwi_operation *op = &type->operations[code->first + i];
        lwi_affine a = term_of(&e, op->a);
        if (!is_modest(a) || !is_modest(term_of(&e, op->b)) || !(fabs(op->a.scale) <= LARGEST) ||
            !(fabs(op->b.scale) <= LARGEST))
            return "the formula's values may grow beyond 1e60";
        if (op->action >= LWI_DO_FBM && LWI_MAX(a.high, -a.low) > 100 * LW_TERRAIN_MAX_COORDINATE)
            return "a noise's \"up\" may grow too large";
        if (op->action != LWI_DO_SKIP)
            e.registers[op->to] = apply(&e, op);
    }
    return e.danger;
}

double lwi_constant_result(lwi_action action, double x, double steepness)
{
    return action == LWI_DO_ABS    ? fabs(x)
           : action == LWI_DO_SQRT ? sqrt(LWI_MAX(x, 0))
           : action == LWI_DO_STEP ? lwi_smoothstep(0, 1, x)
                                   : lwi_terrace(x, steepness);
}
