#include "terrain/affine.h"

/* A function over the range of its argument. */
typedef struct curve {
    double first, last;  /* Its values at the ends. */
    double below, above; /* How far it may lie from the chord between them. */
    double low, high;
} curve;

static lwi_affine follow(lwi_affine a, curve f)
{
    if (!(a.high > a.low) || f.low == f.high)
        return lwi_affine_range(f.low, f.high);
    double slope = (f.last - f.first) / (a.high - a.low);
    a.middle -= a.low;
    lwi_affine out = lwi_affine_map(a, slope, f.first + (f.above - f.below) / 2);
    out.error += (f.above + f.below) / 2;
    return lwi_affine_within(out, f.low, f.high);
}

/* How far from its chord a function can get whose slope keeps within limits. */
static double stray(double width, double rise, double least_slope, double most_slope)
{
    double span = (most_slope - least_slope) * width;
    double product = (most_slope * width - rise) * (rise - least_slope * width);
    return span > 0 && product > 0 ? product / span : 0;
}

lwi_affine lwi_affine_multiply(lwi_affine a, lwi_affine b)
{
    lwi_affine product = {.middle = a.middle * b.middle,
                          .error = fabs(a.middle) * b.error + fabs(b.middle) * a.error +
                                   lwi_affine_radius(&a) * lwi_affine_radius(&b)};
    for (int axis = 0; axis < 3; axis++)
        product.lean[axis] = a.middle * b.lean[axis] + b.middle * a.lean[axis];
    double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
    double low = LWI_MIN(p, q), high = LWI_MAX(p, q), lower = LWI_MIN(r, s), higher = LWI_MAX(r, s);
    return lwi_affine_within(product, LWI_MIN(low, lower), LWI_MAX(high, higher));
}

lwi_affine lwi_affine_square(lwi_affine a)
{
    double first = a.low * a.low, last = a.high * a.high, half = (a.high - a.low) / 2;
    double least = a.low < 0 && a.high > 0 ? 0 : LWI_MIN(first, last);
    return follow(a, (curve){first, last, half * half, 0, least, LWI_MAX(first, last)});
}

lwi_affine lwi_affine_reciprocal(lwi_affine a)
{
    double first = 1 / a.low, last = 1 / a.high, root = sqrt(fabs(first)) - sqrt(fabs(last));
    double sag = root * root;
    return follow(a, (curve){first, last, a.low > 0 ? sag : 0, a.low > 0 ? 0 : sag, last, first});
}

lwi_affine lwi_affine_abs(lwi_affine a)
{
    if (a.low >= 0 || a.high <= 0)
        return lwi_affine_map(a, a.low >= 0 ? 1 : -1, 0);
    double sag = -2 * a.low * a.high / (a.high - a.low);
    return follow(a, (curve){-a.low, a.high, sag, 0, 0, LWI_MAX(-a.low, a.high)});
}

lwi_affine lwi_affine_max(lwi_affine a, lwi_affine b)
{
    lwi_affine lead = lwi_affine_subtract(a, b);
    if (lead.low >= 0 || lead.high <= 0)
        return lead.low >= 0 ? a : b;
    /* The chord of max(lead, 0) makes the result a mix of the two, less a sag. */
    double share = lead.high / (lead.high - lead.low), half_sag = -lead.low * share / 2;
    lwi_affine out = {.middle = a.middle * share + b.middle * (1 - share) + half_sag,
                      .error = a.error * share + b.error * (1 - share) + half_sag};
    for (int axis = 0; axis < 3; axis++)
        out.lean[axis] = a.lean[axis] * share + b.lean[axis] * (1 - share);
    return lwi_affine_within(out, LWI_MAX(a.low, b.low), LWI_MAX(a.high, b.high));
}

lwi_affine lwi_affine_min(lwi_affine a, lwi_affine b)
{
    return lwi_affine_map(lwi_affine_max(lwi_affine_map(a, -1, 0), lwi_affine_map(b, -1, 0)), -1,
                          0);
}

lwi_affine lwi_affine_clamp(lwi_affine a, double least, double most)
{
    if (a.low >= least && a.high <= most)
        return a;
    lwi_affine raised = lwi_affine_max(a, lwi_affine_range(least, least));
    return lwi_affine_min(raised, lwi_affine_range(most, most));
}

lwi_affine lwi_affine_mix(lwi_affine a, lwi_affine b, lwi_affine t)
{
    if (t.high <= 0 || t.low >= 1)
        return t.high <= 0 ? a : b;
    lwi_affine span = lwi_affine_subtract(b, a);
    double share = (t.low + t.high) / 2, doubt = (t.high - t.low) / 2;
    lwi_affine out = {.middle = lwi_lerp(a.middle, b.middle, share),
                      .error = lwi_lerp(a.error, b.error, share) +
                               doubt * LWI_MAX(span.high, -span.low)};
    for (int axis = 0; axis < 3; axis++)
        out.lean[axis] = lwi_lerp(a.lean[axis], b.lean[axis], share);
    return lwi_affine_within(out, lwi_lerp(a.low, b.low, b.low < a.low ? t.high : t.low),
                             lwi_lerp(a.high, b.high, b.high > a.high ? t.high : t.low));
}

lwi_affine lwi_affine_sqrt(lwi_affine a)
{
    a = lwi_affine_max(a, lwi_affine_range(0, 0));
    double first = sqrt(LWI_MAX(a.low, 0)), last = sqrt(LWI_MAX(a.high, 0));
    double bulge = last > 0 ? (last - first) * (last - first) / (4 * (first + last)) : 0;
    return follow(a, (curve){first, last, 0, bulge, first, last});
}

lwi_affine lwi_affine_step(lwi_affine a)
{
    if (a.high <= 0 || a.low >= 1)
        return lwi_affine_range(a.low >= 1, a.low >= 1);
    double from = LWI_MAX(a.low, 0), to = LWI_MIN(a.high, 1), width = a.high - a.low;
    double first = from * from * (3 - 2 * from), last = to * to * (3 - 2 * to);
    /* Its second derivative is 6 - 12 x. */
    double limit = stray(width, last - first, 0, 1.5), bow = width * width / 8;
    double below = bow * LWI_MAX(6 - 12 * from, 0), above = bow * LWI_MAX(12 * to - 6, 0);
    return follow(a,
                  (curve){first, last, LWI_MIN(below, limit), LWI_MIN(above, limit), first, last});
}

lwi_affine lwi_affine_terrace(lwi_affine a, double steepness)
{
    double below = floor(a.low);
    if (a.high <= below + 1) {
        lwi_affine riser = lwi_affine_map(a, steepness, 0.5 - (below + 0.5) * steepness);
        return lwi_affine_map(lwi_affine_step(riser), 1, below);
    }
    double low = lwi_terrace(a.low, steepness), high = lwi_terrace(a.high, steepness);
    a.error += 0.5;
    return lwi_affine_within(a, low, high);
}

lwi_affine lwi_affine_wave(lwi_affine a)
{
    /* Between two crests it is one trough, and between two troughs one crest. */
    double turn = floor(a.low + a.high + 0.5) / 2;
    if (a.low < turn - 0.5 || a.high > turn + 0.5)
        return lwi_affine_range(-1, 1);
    double sign = turn == floor(turn) ? 1 : -1;
    return lwi_affine_map(lwi_affine_abs(lwi_affine_map(a, 1, -turn)), -4 * sign, sign);
}
