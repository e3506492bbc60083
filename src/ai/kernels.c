/* Response curves and the choice of the best score, for many souls or targets at once. */
#include "ai/kernels.h"

#include "core/simd.h"

#define LOG2_E 1.44269504f
#define ROUNDER 0x1.8p23f /* Adding it leaves the nearest whole number in the low bits. */
#define FAINTEST 40.0f    /* Halvings, after which a curve is as good as 0. */

LWI_INLINE vf unit_clamp(vf x)
{
    return vf_min(vf_max(x, vf_set(0)), vf_set(1));
}

/* 2^x for x within FAINTEST of 0, to 2 parts in 10^7. */
LWI_INLINE vf power_of_two(vf x)
{
    vf shifted = x + ROUNDER, f = x - (shifted - ROUNDER), f2 = f * f;
    vf high = (0.055507133f + 0.009675541f * f) + 0.001327647f * f2;
    vf y = (1.0f + 0.69314697f * f) + f2 * (0.24022120f + f * high);
    return vf_from_bits((vi)((vu)vf_bits(y) + ((vu)vf_bits(shifted) << 23)));
}

/* For x that is normal and positive, by the series for the inverse hyperbolic tangent. */
LWI_INLINE vf logarithm2(vf x)
{
    const int32_t root_half = 0x3f3504f3;
    vi above = vf_bits(x) - root_half;
    vf mantissa = vf_from_bits((above & 0x7fffff) + root_half);
    vf s = (mantissa - 1.0f) / (mantissa + 1.0f), s2 = s * s;
    vf series = 2.88539008f + s2 * (0.96179669f + s2 * (0.57707802f + s2 * 0.41219858f));
    return vf_from_int(above >> 23) + s * series;
}

/* Exactly 0 once it is faint, so that a curve's foot does not hold a tier. */
LWI_INLINE vf fading(vf halvings)
{
    vf y = power_of_two(vf_max(halvings, vf_set(-FAINTEST)));
    return vf_from_bits(vf_bits(y) & vf_less(vf_set(-FAINTEST), halvings));
}

LWI_INLINE vf power(vf x, float exponent)
{
    const vf least = vf_set(1e-30f);
    vf y = fading(logarithm2(vf_max(x, least)) * exponent);
    return vf_from_bits(vf_bits(vf_min(y, vf_set(1))) & vf_less(least, x));
}

LWI_INLINE vf through_points(const lwi_ai_curve *curve, vf input)
{
    vf y = vf_set(curve->points[0][1]);
    for (uint32_t i = 1; i < curve->point_count; i++) {
        const float *a = curve->points[i - 1], *b = curve->points[i];
        vf t = unit_clamp((input - a[0]) / (b[0] - a[0]));
        y = vf_select(vf_less(vf_set(a[0]), input), a[1] + (b[1] - a[1]) * t, y);
    }
    return y;
}

LWI_INLINE vf near_window(const lwi_ai_curve *curve, vf hour)
{
    const float day = LWI_AI_DAY_HOURS, far = 1e6f;
    float half = 0.5f * (curve->to - curve->from + (curve->to < curve->from ? day : 0));
    vf apart = vf_min(vf_max(hour - (curve->from + half), vf_set(-far)), vf_set(far));
    vf days = (apart * (1 / day) + ROUNDER) - ROUNDER;
    return unit_clamp(1.0f - (vf_abs(apart - days * day) - half) / curve->width);
}

/* The commonest power needs no logarithm. */
enum {
    SQUARE = LW_AI_CURVE_WINDOW + 1
};

LWI_INLINE vf respond(const lwi_ai_curve *curve, uint32_t type, vf input)
{
    vf x = unit_clamp((input - curve->from) * curve->scale);
    switch (type) {
    case LW_AI_CURVE_LINEAR:
        return x;
    case SQUARE:
        return x * x;
    case LW_AI_CURVE_POWER:
        return power(x, curve->exponent);
    case LW_AI_CURVE_LOGISTIC:
        x = (curve->middle - x) * (curve->steepness * LOG2_E);
        x = vf_min(vf_max(x, vf_set(-FAINTEST)), vf_set(FAINTEST));
        return 1.0f / (1.0f + power_of_two(x));
    case LW_AI_CURVE_BELL:
        x = x - curve->middle;
        return fading(x * x * (-LOG2_E / (curve->width * curve->width)));
    case LW_AI_CURVE_STEP:
        return vf_select(vf_less(input, vf_set(curve->from)), vf_set(0), vf_set(1));
    case LW_AI_CURVE_POINTS:
        return through_points(curve, input);
    default:
        return near_window(curve, input);
    }
}

typedef struct sweep {
    uint32_t combine;
    float compensation;
    const float *inputs, *before;
    float *sums;
    size_t count;
} sweep;

/* `type` and `bare` are constants, so each curve gets a loop of its own. A bare curve runs from 0
 * to 1, and its clamp has already made NaN 0. */
LWI_INLINE void run(const lwi_ai_curve *restrict curve, uint32_t type, bool bare, sweep s)
{
    const float lift = 1 + s.compensation, sag = lift - 1; /* So that 1 stays exactly 1. */
    const float low = curve->low, rise = curve->high - low;
    for (size_t i = 0; i < s.count; i += LWI_LANES) {
        vf input = vf_load(s.inputs + i), sum = vf_load(s.before + i);
        vf y = respond(curve, type, input);
        if (!bare)
            y = vf_from_bits(vf_bits(low + rise * y) & vf_equal(input, input));
        if (s.combine == LW_AI_COMBINE_PRODUCT)
            sum *= y * (lift - y * sag);
        else if (s.combine == LW_AI_COMBINE_SUM)
            sum += y;
        else
            sum = s.combine == LW_AI_COMBINE_LEAST ? vf_min(sum, y) : vf_max(sum, y);
        vf_store(s.sums + i, sum);
    }
}

static void consider(const lwi_ai_curve *restrict curve, uint32_t combine, float compensation,
                     const float *inputs, const float *before, float *sums, size_t count)
{
    sweep s = {combine, compensation, inputs, before, NULL, count};
    s.sums = sums;
    uint32_t type = curve->type == LW_AI_CURVE_POWER && curve->exponent == 2 ? SQUARE : curve->type;
    bool bare = curve->low == 0 && curve->high == 1;
    switch (type) {
    case LW_AI_CURVE_LINEAR:
        if (bare)
            run(curve, LW_AI_CURVE_LINEAR, true, s);
        else
            run(curve, LW_AI_CURVE_LINEAR, false, s);
        break;
    case SQUARE:
        if (bare)
            run(curve, SQUARE, true, s);
        else
            run(curve, SQUARE, false, s);
        break;
    case LW_AI_CURVE_POWER:
        run(curve, LW_AI_CURVE_POWER, false, s);
        break;
    case LW_AI_CURVE_LOGISTIC:
        run(curve, LW_AI_CURVE_LOGISTIC, false, s);
        break;
    case LW_AI_CURVE_BELL:
        run(curve, LW_AI_CURVE_BELL, false, s);
        break;
    case LW_AI_CURVE_STEP:
        run(curve, LW_AI_CURVE_STEP, false, s);
        break;
    case LW_AI_CURVE_POINTS:
        run(curve, LW_AI_CURVE_POINTS, false, s);
        break;
    default:
        run(curve, LW_AI_CURVE_WINDOW, false, s);
    }
}

LWI_INLINE vi lanes_of(uint64_t set)
{
    static const int32_t bits[LWI_AI_WIDEST] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return vi_equal(vi_set((int32_t)(set & 0xffff)) & vi_load(bits), vi_load(bits));
}

static uint64_t rank(const lwi_ai_bid *restrict bid, const int32_t *following, float *scores,
                     lwi_ai_ranking *ranking)
{
    const vi desire = vi_set(bid->desire), tier = vi_set(bid->tier);
    uint64_t won = 0;
    for (size_t i = 0; i < LWI_AI_BLOCK; i += LWI_LANES) {
        vf score = vf_load(scores + i) * bid->weight, best = vf_load(ranking->score + i);
        vi counts = ~vf_less(score, vf_set(bid->threshold));
        if (bid->souls != UINT64_MAX)
            counts &= lanes_of(bid->souls >> i);
        score = vf_select(vi_equal(vi_load(following + i), desire), score * bid->boost, score);
        vi best_tier = vi_load(ranking->tier + i);
        /* A mask is -1, so a better score makes up for a tier that is only equal. */
        vi wins = vi_less(best_tier + vf_less(best, score), tier) & counts;
        vi_store(scores + i, vf_bits(score) & counts);
        vf_store(ranking->score + i, vf_select(wins, score, best));
        vi_store(ranking->tier + i, vi_select(wins, tier, best_tier));
        vi_store(ranking->desire + i, vi_select(wins, desire, vi_load(ranking->desire + i)));
        won |= (uint64_t)vi_mask_bits(wins) << i;
    }
    return won;
}

static uint64_t differ(const int32_t *a, const int32_t *b)
{
    uint64_t same = 0;
    for (size_t i = 0; i < LWI_AI_BLOCK; i += LWI_LANES)
        same |= (uint64_t)vi_mask_bits(vi_equal(vi_load(a + i), vi_load(b + i))) << i;
    return ~same;
}

/* NaN stays as it is, for an explanation to show. */
static void drift(float *block, float change, float least, float most)
{
    for (size_t i = 0; i < LWI_AI_BLOCK; i += LWI_LANES) {
        vf x = vf_load(block + i);
        vf moved = vf_min(vf_max(x + change, vf_set(least)), vf_set(most));
        vf_store(block + i, vf_select(vf_equal(x, x), moved, x));
    }
}

const lwi_ai_kernels LWI_KERNEL(lwi_ai) = {consider, rank, differ, drift};
