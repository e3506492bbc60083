/* The elementary functions against the C library's, and sorting against its definition. */
#include "test.h"

#include "core/maths.h"
#include "core/random.h"
#include "core/sort.h"

#define SAMPLES 200000

/* The error in units of 2^-53, relative to the true value or to `floor` if that is more. */
static double error_of(double ours, long double truth, double floor)
{
    return (double)(fabsl(ours - truth) / fmaxl(fabsl(truth), floor)) * 0x1p53;
}

TEST(elementary_functions_are_within_a_few_units_of_the_truth)
{
    for (uint64_t i = 0; i < SAMPLES; i++) {
        double u = 2 * lwi_uniform(1, i) - 1, v = 2 * lwi_uniform(2, i) - 1;
        double wide = u * pow(10, 6 * v), positive = pow(10, 300 * u);
        EXPECT(error_of(lwi_sin(wide), sinl(wide), fmin(fabs(wide), 1e-3)) < 6, "sin %a", wide);
        EXPECT(error_of(lwi_cos(wide), cosl(wide), 1e-3) < 6, "cos %a", wide);
        EXPECT(error_of(lwi_atan2(wide, v), atan2l(wide, v), 0) < 8, "atan2 %a %a", wide, v);
        EXPECT(error_of(lwi_asin(u), asinl(u), 0) < 8, "asin %a", u);
        EXPECT(error_of(lwi_acos(u), acosl(u), 0) < 8, "acos %a", u);
        EXPECT(error_of(lwi_exp(700 * u), expl(700 * u), 0) < 4, "exp %a", 700 * u);
        EXPECT(error_of(lwi_log(positive), logl(positive), 0) < 4, "log %a", positive);
        EXPECT(error_of(lwi_log(1 + u / 2), logl(1 + u / 2), 0) < 6, "log %a", 1 + u / 2);
        EXPECT(error_of(lwi_tanh(wide), tanhl(wide), 0) < 12, "tanh %a", wide);
        EXPECT(error_of(lwi_pow(2 + u, 4 * v), powl(2 + u, 4 * v), 0) < 20, "pow %a %a", 2 + u,
               4 * v);
    }
}

TEST(elementary_functions_are_defined_at_their_edges)
{
    EXPECT(lwi_exp(0) == 1 && lwi_exp(-1000) == 0 && lwi_exp(-INFINITY) == 0);
    EXPECT(isinf(lwi_exp(709.9)) && isfinite(lwi_exp(709.7)) && isnan(lwi_exp(NAN)));
    EXPECT(lwi_log(1) == 0 && lwi_log(0) == -INFINITY && lwi_log(INFINITY) == INFINITY &&
           isnan(lwi_log(NAN)));
    EXPECT(lwi_pow(0, 2) == 0 && lwi_pow(0, 0) == 1);
    EXPECT(isnan(lwi_sin(INFINITY)) && fabs(lwi_sin(1e300)) <= 1 && lwi_cos(0) == 1);
    EXPECT(lwi_atan2(0, 0) == 0 && lwi_atan2(0, -1) == LWI_PI && lwi_asin(2) == LWI_PI / 2);
    EXPECT(lwi_tidy(1e-40) == 0 && lwi_float_bits(lwi_tidy(-NAN)) == 0x7fc00000u);
}

TEST(sorting_is_ordered_and_stable)
{
    for (uint32_t count = 0; count < 3000; count += 1 + count / 4) {
        uint64_t *items = test_alloc(2 * count, sizeof *items), sum = 0;
        float *values = test_alloc(count, sizeof *values);
        for (uint32_t i = 0; i < count; i++) {
            values[i] = ((float)lwi_below(count, i, 200) - 100) * (i % 3 ? 1.0f : -0.37f);
            items[i] = lwi_sort_item(values[i], i);
            sum += items[i];
        }
        lwi_sort(items, items + count, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t a = (uint32_t)items[i ? i - 1 : 0], b = (uint32_t)items[i];
            EXPECT(i == 0 || values[a] < values[b] || (values[a] == values[b] && a < b));
            sum -= items[i];
        }
        EXPECT(sum == 0);
    }
}
