/* What each step of a formula means. formula_kernels.c includes this once for each width. These
 * meanings are as frozen as noise is. */

LWI_INLINE REAL NAMED(flushed)(REAL x)
{
    return MATH(fabs)(x) >= LWI_TINY ? x : 0;
}

LWI_INLINE REAL NAMED(limited)(REAL x)
{
    x = NAMED(flushed)(x);
    x = LWI_MIN(x, LWI_LIMIT);
    return LWI_MAX(x, -LWI_LIMIT);
}

/* Sums of floats cannot become denormal, and the compiler adds a limit where one could be needed.
 * Doubles are rare enough to be limited always. */
LWI_INLINE REAL NAMED(sum)(REAL x)
{
    return WIDE ? NAMED(limited)(x) : x;
}

LWI_INLINE REAL NAMED(product)(REAL x)
{
    return WIDE ? NAMED(limited)(x) : NAMED(flushed)(x);
}

LWI_INLINE REAL NAMED(eased)(REAL t)
{
    t = t > (REAL)0x1p-40 ? t : 0;
    t = LWI_MIN(t, 1);
    return t * t * (3 - 2 * t);
}

LWI_INLINE REAL NAMED(terrace)(REAL x, REAL steepness)
{
    REAL tread = MATH(floor)(x);
    return tread + NAMED(eased)((x - tread - (REAL)0.5) * LWI_MAX(steepness, 1) + (REAL)0.5);
}

LWI_INLINE REAL NAMED(smooth_min)(REAL a, REAL b, REAL width)
{
    width = LWI_MAX(width, (REAL)0x1p-40);
    REAL overlap = width - MATH(fabs)(a - b);
    overlap = LWI_MAX(overlap, 0);
    return LWI_MIN(a, b) - overlap * (overlap / width) * (REAL)0.25;
}

#define EACH(expression)                                                                           \
    UNROLLED for (size_t i = 0; i < count; i++) out[i] = (expression);                             \
    break

/* Unrolling would gain nothing on a call. */
#define CALL(expression)                                                                           \
    for (size_t i = 0; i < count; i++)                                                             \
        out[i] = (REAL)lwi_limit(expression);                                                      \
    break

static void NAMED(apply)(uint32_t op, const lwi_list *list, const REAL *restrict a,
                         const REAL *restrict b, const REAL *restrict c, REAL *restrict out,
                         size_t count)
{
    switch (op) {
    case LWI_OP_LIMIT:
        EACH(NAMED(limited)(a[i]));
    case LWI_OP_ABS:
        EACH(MATH(fabs)(a[i]));
    case LWI_OP_SQUARE:
        EACH(NAMED(product)(a[i] * a[i]));
    case LWI_OP_SQRT:
        EACH(MATH(sqrt)(LWI_MAX(a[i], 0)));
    case LWI_OP_FLOOR:
        EACH(MATH(floor)(a[i]));
    case LWI_OP_FRACT:
        EACH(a[i] - MATH(floor)(a[i]));
    case LWI_OP_SMOOTH:
        EACH(NAMED(eased)(a[i]));
    case LWI_OP_SIN:
        CALL(lwi_sin(a[i]));
    case LWI_OP_COS:
        CALL(lwi_cos(a[i]));
    case LWI_OP_EXP:
        CALL(lwi_exp(a[i]));
    case LWI_OP_LOG:
        CALL(lwi_log(a[i]));
    case LWI_OP_CURVE:
    case LWI_OP_SMOOTH_CURVE:
        CALL(lwi_curve_at(list, op == LWI_OP_SMOOTH_CURVE, a[i]));
    case LWI_OP_ADD:
        EACH(NAMED(sum)(a[i] + b[i]));
    case LWI_OP_SUBTRACT:
        EACH(NAMED(sum)(a[i] - b[i]));
    case LWI_OP_MULTIPLY:
        EACH(NAMED(product)(a[i] * b[i]));
    case LWI_OP_DIVIDE:
        /* Adding 0 gives minus zero a sign that does not depend on how it came about. */
        EACH(NAMED(limited)(a[i] / (b[i] + 0)));
    case LWI_OP_MIN:
        EACH(LWI_MIN(a[i], b[i]));
    case LWI_OP_MAX:
        EACH(LWI_MAX(a[i], b[i]));
    case LWI_OP_LESS:
        EACH(a[i] < b[i] ? (REAL)1 : 0);
    case LWI_OP_POWER:
        CALL(lwi_pow(LWI_MAX(a[i], 0), b[i]));
    case LWI_OP_ATAN2:
        CALL(lwi_atan2(a[i], b[i]));
    case LWI_OP_TERRACE:
        EACH(NAMED(terrace)(a[i], b[i]));
    case LWI_OP_MIX:
        EACH(NAMED(product)(a[i] + NAMED(flushed)((b[i] - a[i]) * c[i])));
    case LWI_OP_SELECT:
        for (size_t i = 0; i < count; i++) {
            REAL yes = b[i], no = c[i];
            out[i] = a[i] > 0 ? yes : no;
        }
        break;
    default:
        EACH(NAMED(product)(NAMED(smooth_min)(a[i], b[i], c[i])));
    }
}

#undef EACH
#undef CALL

static void NAMED(run)(uint32_t op, const lwi_list *list, const void *const operands[3], void *out,
                       size_t count)
{
    if (op != LWI_OP_CONVERT) {
        NAMED(apply)(op, list, operands[0], operands[1], operands[2], out, count);
        return;
    }
    const OTHER *restrict from = operands[0];
    REAL *restrict to = out;
    for (size_t i = 0; i < count; i++)
        to[i] = (REAL)from[i];
}
