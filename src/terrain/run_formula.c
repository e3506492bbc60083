/* A type's operations, run on the points of a run. */
#include "terrain/run.h"

#include "core/bits.h"

/* Sets each vector of the result from those of the operands, A and B. */
#define APPLY(expression)                                                                          \
    LWI_EACH(run, i)                                                                               \
        to->v[i] = (expression);                                                                   \
    break
#define A (a->v[i] * scale_a + offset_a)
#define B (b->v[i] * scale_b + offset_b)

LWI_INLINE vd terrace(vd x, double steepness)
{
    vd below = vd_round(x - 0.5);
    return below + vd_step((x - below - 0.5) * steepness + 0.5);
}

LWI_INLINE vd wave(vd x)
{
    return 1 - 4 * vd_abs(x - vd_round(x));
}

LWI_INLINE bool is_zero(const lwi_terrain_run *run, lwi_term term)
{
    vd most = vd_set(0);
    LWI_EACH(run, i)
        most = vd_max(most, vd_abs(run->registers[term.from].v[i] * term.scale + term.offset));
    return !vd_any_positive(most);
}

static void execute(lwi_terrain_run *run, const lwi_code *code)
{
    const lwi_operation *op = run->type->operations + code->first, *end = op + code->count;
    for (; op < end; op++) {
        const lwi_row *a = &run->registers[op->a.from], *b = &run->registers[op->b.from];
        lwi_row *to = &run->registers[op->to];
        double scale_a = op->a.scale, offset_a = op->a.offset;
        double scale_b = op->b.scale, offset_b = op->b.offset;
        switch (op->action) {
        case LWI_DO_ADD:
            APPLY(A + B);
        case LWI_DO_MULTIPLY:
            APPLY(A * B);
        case LWI_DO_DIVIDE:
            APPLY(A / B);
        case LWI_DO_MAX:
            APPLY(vd_max(A, B));
        case LWI_DO_ABS:
            APPLY(vd_abs(A));
        case LWI_DO_SQRT:
            APPLY(vd_sqrt(vd_max(A, vd_set(0))));
        case LWI_DO_STEP:
            APPLY(vd_step(A));
        case LWI_DO_TERRACE:
            APPLY(terrace(A, offset_b));
        case LWI_DO_WAVE:
            scale_b = lwi_showing(offset_b / 2, run->resolution);
            APPLY(wave(A) * scale_b);
        case LWI_DO_NEAR:
            APPLY(run->strengths[op->first].v[i] / run->strongest.v[i]);
        case LWI_DO_SKIP:
            if (!is_zero(run, op->a))
                break;
            op += op->count;
            APPLY(vd_set(0));
        default:
            lwi_run_noise(run, op);
        }
    }
}

lwi_row *lwi_run_formula(lwi_terrain_run *run, const lwi_type *type, const lwi_code *code)
{
    if (run->type != type)
        run->known_lets = 0;
    run->type = type;
    for (uint32_t missing = code->lets & ~run->known_lets; missing; missing &= missing - 1)
        execute(run, &type->lets[lwi_lowest_bit(missing)]);
    run->known_lets |= code->lets;
    execute(run, code);
    return &run->registers[LWI_RESULT];
}
