/* The orientation of four points: in doubles where an error bound allows, otherwise in integers. */
#include "surface/sphere.h"

/* Differences of snapped coordinates are exact. The determinant's five roundings then add up to
 * less than this share of the sum of its terms' sizes. */
#define ERROR_BOUND 1e-15

/* A difference is a whole number of up to 53 bits, held as three signed digits. */
#define DIGIT_BITS 18
#define DIGIT_BASE ((int64_t)1 << DIGIT_BITS)
#define FACTOR_DIGITS 3
#define PRODUCT_DIGITS (3 * FACTOR_DIGITS - 2)

static void split(double difference, int64_t digits[FACTOR_DIGITS])
{
    int64_t value = (int64_t)(difference * 0x1p51);
    for (int i = 0; i < FACTOR_DIGITS; i++, value /= DIGIT_BASE)
        digits[i] = value % DIGIT_BASE;
}

/* A digit gathers at most 42 products of under 2^54, so no carry is needed yet. */
static void add_product(int64_t sum[PRODUCT_DIGITS], double a, double b, double c)
{
    int64_t x[FACTOR_DIGITS], y[FACTOR_DIGITS], z[FACTOR_DIGITS];
    split(a, x);
    split(b, y);
    split(c, z);
    for (int i = 0; i < FACTOR_DIGITS; i++)
        for (int j = 0; j < FACTOR_DIGITS; j++)
            for (int k = 0; k < FACTOR_DIGITS; k++)
                sum[i + j + k] += x[i] * y[j] * z[k];
}

static int exact_sign(lwi_vec3 u, lwi_vec3 v, lwi_vec3 w)
{
    int64_t sum[PRODUCT_DIGITS] = {0};
    add_product(sum, u.y, v.z, w.x);
    add_product(sum, -u.z, v.y, w.x);
    add_product(sum, u.z, v.x, w.y);
    add_product(sum, -u.x, v.z, w.y);
    add_product(sum, u.x, v.y, w.z);
    add_product(sum, -u.y, v.x, w.z);
    for (int i = 0; i + 1 < PRODUCT_DIGITS; i++) {
        sum[i + 1] += sum[i] / DIGIT_BASE;
        sum[i] %= DIGIT_BASE;
    }
    for (int i = PRODUCT_DIGITS - 1; i >= 0; i--)
        if (sum[i])
            return sum[i] > 0 ? 1 : -1;
    return 0;
}

int lwi_orient(lwi_vec3 a, lwi_vec3 b, lwi_vec3 c, lwi_vec3 d)
{
    lwi_vec3 u = lwi_sub(b, a), v = lwi_sub(c, a), w = lwi_sub(d, a);
    double volume = lwi_dot(lwi_cross(u, v), w);
    double size = (fabs(u.y * v.z) + fabs(u.z * v.y)) * fabs(w.x) +
                  (fabs(u.z * v.x) + fabs(u.x * v.z)) * fabs(w.y) +
                  (fabs(u.x * v.y) + fabs(u.y * v.x)) * fabs(w.z);
    if (fabs(volume) > ERROR_BOUND * size)
        return volume > 0 ? 1 : -1;
    return exact_sign(u, v, w);
}
