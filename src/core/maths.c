/* Elementary functions from + - * / and square root: reduce the argument, then sum a Taylor
 * series far enough that the first term left out is below 2^-53. */
#include "core/maths.h"

#include <float.h>

/* Each constant in parts whose products with a small integer are exact (Cody and Waite). */
#define HALF_PI_HIGH 0x1.921fb4p+0
#define HALF_PI_MIDDLE 0x1.4442dp-24
#define HALF_PI_LOW 0x1.8469898cc517p-48
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

/* Adding and then subtracting this rounds to the nearest whole number. */
#define ROUNDER 0x1.8p52

/* Below this a square is lost in 1, and its powers could become denormal. */
#define TINY 0x1p-30

#define SERIES(x, terms) series(x, terms, (int)LWI_COUNT(terms))

static inline double series(double x, const double *terms, int count)
{
    /* Even and odd terms apart: two short chains of dependent operations, not one long one. */
    double square = x * x, even = terms[count - 2], odd = terms[count - 1];
    for (int i = count - 4; i >= 0; i -= 2) {
        even = even * square + terms[i];
        odd = odd * square + terms[i + 1];
    }
    return even + odd * x;
}

static double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* sin(x + quarters * pi/2) */
static double sine(double x, uint64_t quarters)
{
    static const double sin_terms[] = {
        -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
        -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
    static const double cos_terms[] = {
        -1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
        -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
    if (!isfinite(x))
        return NAN;
    if (fabs(x) > 0x1p50)
        x = 0;
    double turns = (x * (2 / LWI_PI) + ROUNDER) - ROUNDER;
    double r = x - turns * HALF_PI_HIGH - turns * HALF_PI_MIDDLE - turns * HALF_PI_LOW;
    double square = fabs(r) < TINY ? 0 : r * r;
    quarters += (uint64_t)(int64_t)turns;
    double value = quarters & 1 ? 1 + square * SERIES(square, cos_terms)
                                : r + r * square * SERIES(square, sin_terms);
    return quarters & 2 ? -value : value;
}

/* For x from 0 to 1: the angle of the nearest quarter, plus the series of what is left. */
static double arctangent(double x)
{
    static const double of_quarters[] = {0, 0.24497866312686415417, 0.46364760900080611621,
                                         0.64350110879328438680, LWI_PI / 4};
    static const double terms[] = {-1 / 3.0,  1 / 5.0,  -1 / 7.0,  1 / 9.0,
                                   -1 / 11.0, 1 / 13.0, -1 / 15.0, 1 / 17.0};
    int quarter = (int)(x * 4 + 0.5);
    double near = quarter * 0.25, r = (x - near) / (1 + x * near);
    double square = fabs(r) < TINY ? 0 : r * r;
    return of_quarters[quarter] + (r + r * square * SERIES(square, terms));
}

/* e^x - 1, for x within half of ln 2 of zero. */
static double exp_less_one(double x)
{
    static const double terms[] = {1 / 2.0,        1 / 6.0,         1 / 24.0,
                                   1 / 120.0,      1 / 720.0,       1 / 5040.0,
                                   1 / 40320.0,    1 / 362880.0,    1 / 3628800.0,
                                   1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0};
    return fabs(x) < TINY * TINY ? x : x + x * x * SERIES(x, terms);
}

double lwi_sin(double x)
{
    return sine(x, 0);
}

double lwi_cos(double x)
{
    return sine(x, 1);
}

double lwi_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabs(y), run = fabs(x);
    double angle = rise == run  ? (rise == 0 ? 0 : LWI_PI / 4)
                   : rise < run ? arctangent(rise / run)
                                : LWI_PI / 2 - arctangent(run / rise);
    if (x < 0)
        angle = LWI_PI - angle;
    return y < 0 ? -angle : angle;
}

double lwi_asin(double x)
{
    x = lwi_clamp(x, -1, 1);
    return lwi_atan2(x, sqrt((1 - x) * (1 + x)));
}

double lwi_acos(double x)
{
    x = lwi_clamp(x, -1, 1);
    return lwi_atan2(sqrt((1 - x) * (1 + x)), x);
}

double lwi_exp(double x)
{
    if (isnan(x))
        return NAN;
    if (x < -708 || x > 710)
        return x < 0 ? 0 : INFINITY;
    double doublings = (x * 1.4426950408889634074 + ROUNDER) - ROUNDER;
    double rest = 1 + exp_less_one(x - doublings * LN2_HIGH - doublings * LN2_LOW);
    int half = (int)doublings / 2;
    return rest * power_of_two(half) * power_of_two((int)doublings - half);
}

double lwi_log(double x)
{
    static const double terms[] = {2 / 3.0,  2 / 5.0,  2 / 7.0,  2 / 9.0,  2 / 11.0,
                                   2 / 13.0, 2 / 15.0, 2 / 17.0, 2 / 19.0, 2 / 21.0};
    if (!(x >= DBL_MIN && x <= DBL_MAX))
        return x < DBL_MIN ? -INFINITY : x > 0 ? INFINITY : NAN;
    /* x = m 2^e with m from sqrt(1/2) to sqrt(2), and log m = 2 atanh((m - 1) / (m + 1)). */
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int exponent = (int)((bits + 0x00095f619980c433u) >> 52) - 1023;
    bits -= (uint64_t)(int64_t)exponent << 52;
    memcpy(&x, &bits, sizeof x);
    double r = (x - 1) / (x + 1), square = r * r;
    return exponent * LN2_HIGH +
           (2 * r + (r * square * SERIES(square, terms) + exponent * LN2_LOW));
}

double lwi_pow(double x, double y)
{
    return y == 0 || x == 1 ? 1 : lwi_exp(y * lwi_log(x));
}

double lwi_tanh(double x)
{
    if (fabs(x) > 20)
        return x < 0 ? -1 : 1;
    double grown = fabs(x) < 0.17 ? exp_less_one(2 * x) : lwi_exp(2 * x) - 1;
    return grown / (grown + 2);
}
