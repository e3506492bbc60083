/* Ranges of values, for bounds. */
#ifndef LWI_SPAN_H
#define LWI_SPAN_H

#include "core/maths.h"

typedef struct lwi_span {
    double low, high;
} lwi_span;

static inline lwi_span lwi_no_span(void)
{
    return (lwi_span){INFINITY, -INFINITY};
}

static inline lwi_span lwi_span_of(double a, double b)
{
    return (lwi_span){LWI_MIN(a, b), LWI_MAX(a, b)};
}

static inline lwi_span lwi_span_join(lwi_span a, lwi_span b)
{
    return (lwi_span){LWI_MIN(a.low, b.low), LWI_MAX(a.high, b.high)};
}

/* Of lerp(a, b, t), for t from 0 to 1. */
static inline lwi_span lwi_span_lerp(lwi_span a, lwi_span b, lwi_span t)
{
    return (lwi_span){lwi_lerp(a.low, b.low, b.low < a.low ? t.high : t.low),
                      lwi_lerp(a.high, b.high, b.high > a.high ? t.high : t.low)};
}

/* The ranges of a pull's altitude and weight. The altitude's holds where the weight is above 0. */
typedef struct lwi_pull_span {
    lwi_span altitude, weight;
} lwi_pull_span;

/* Makes one pull of two that act in turn. */
static inline void lwi_pull_span_over(lwi_pull_span *under, lwi_pull_span over)
{
    if (!(under->weight.high > 0) || !(over.weight.high > 0)) {
        *under = over.weight.high > 0 ? over : *under;
        return;
    }
    lwi_span a = under->weight, b = over.weight;
    lwi_span share = {b.low / (a.high + b.low - a.high * b.low),
                      b.high / (a.low + b.high - a.low * b.high)};
    under->altitude = lwi_span_lerp(under->altitude, over.altitude, share);
    under->weight = (lwi_span){lwi_lerp(a.low, 1, b.low), lwi_lerp(a.high, 1, b.high)};
}

#endif
