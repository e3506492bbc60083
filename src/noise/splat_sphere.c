/* Drawing splats on the sphere. Each depends on the seed and its number alone, so a larger count
 * keeps the splats of a smaller one. */
#include "core/maths.h"
#include "core/random.h"
#include "noise/splat.h"

#define SPLAT_PURPOSE 0x73706c6174u /* "splat" */

enum {
    DRAW_SIGN,
    DRAW_RADIUS,
    DRAW_HEIGHT,
    DRAW_LONGITUDE
};

/* Nearer to an exponent of 1 than this, the general formula loses more than the limit's does. */
#define NEARLY_LOGARITHMIC 1e-8

/* The radius below which a share `u` of the splats lie. */
static double radius_at(const lw_splat_desc *desc, double u)
{
    double ratio = desc->max_radius / desc->min_radius, power = 1 - desc->size_exponent;
    double growth = fabs(power) < NEARLY_LOGARITHMIC
                        ? lwi_pow(ratio, u)
                        : lwi_pow(lwi_lerp(1, lwi_pow(ratio, power), u), 1 / power);
    return lwi_clamp(desc->min_radius * growth, desc->min_radius, desc->max_radius);
}

lwi_disc lwi_splat_on_sphere(const lw_splat_desc *desc, uint32_t index)
{
    uint64_t key = lwi_draw(lwi_key(desc->seed, SPLAT_PURPOSE), index);
    /* Bands of equal height have equal area. */
    double y = 2 * lwi_uniform(key, DRAW_HEIGHT) - 1, ring = sqrt(1 - y * y);
    double longitude = 2 * LWI_PI * lwi_uniform(key, DRAW_LONGITUDE);
    double radius = radius_at(desc, lwi_uniform(key, DRAW_RADIUS));
    return (lwi_disc){
        {(float)(ring * lwi_cos(longitude)), (float)y, (float)(ring * lwi_sin(longitude))},
        (float)(2 * lwi_sin(radius / 2)),
        lwi_draw(key, DRAW_SIGN) >> 63 ? -LWI_SPLAT_HEIGHT : LWI_SPLAT_HEIGHT,
    };
}
