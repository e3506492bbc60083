/* The laws by which splats are drawn and scaled, which all domains share. */
#include "noise/splat_law.h"

/* Nearer to an exponent of 1 than this, the general formula loses more than the limit's does. */
#define NEARLY_LOGARITHMIC 1e-8

/* In full heights squared. Splats that all cover the whole sphere would have no variance. */
#define LEAST_VARIANCE 1e-10

/* In full heights: the most that a guide may add, which is a quarter of what a sum can hold. */
#define MOST_LIFT 8192.0

/* Rings over which a profile is averaged: four to an entry of the longest table. */
#define RINGS 4096

double lwi_splat_radius(const lw_splat_desc *desc, double u)
{
    double ratio = desc->max_radius / desc->min_radius, power = 1 - desc->size_exponent;
    double growth = fabs(power) < NEARLY_LOGARITHMIC
                        ? lwi_pow(ratio, u)
                        : lwi_pow(lwi_lerp(1, lwi_pow(ratio, power), u), 1 / power);
    return lwi_clamp(desc->min_radius * growth, desc->min_radius, desc->max_radius);
}

double lwi_splat_share_below(const lw_splat_desc *desc, double radius)
{
    if (radius <= desc->min_radius || radius >= desc->max_radius)
        return radius >= desc->max_radius;
    double ratio = desc->max_radius / desc->min_radius, power = 1 - desc->size_exponent;
    double growth = radius / desc->min_radius;
    return fabs(power) < NEARLY_LOGARITHMIC
               ? lwi_log(growth) / lwi_log(ratio)
               : (lwi_pow(growth, power) - 1) / (lwi_pow(ratio, power) - 1);
}

void lwi_splat_scatter(uint64_t key, double offset[2])
{
    /* Rejection needs no sine, which matters on the plane, where splats are drawn at each use. */
    for (uint64_t attempt = LWI_DRAW_SCATTER;; attempt++) {
        uint64_t bits = lwi_draw(key, attempt);
        offset[0] = ((uint32_t)(bits >> 40) + 0.5) * 0x1p-23 - 1;
        offset[1] = ((uint32_t)(bits >> 16 & 0xffffff) + 0.5) * 0x1p-23 - 1;
        if (offset[0] * offset[0] + offset[1] * offset[1] < (uint32_t)(bits & 0xffff) * 0x1p-16)
            return;
    }
}

double lwi_splat_profile(const lw_splat *splat, double t)
{
    switch (splat->profile) {
    case LW_PROFILE_SMOOTH:
    case LW_PROFILE_FAULT:
        return (1 - t * t) * (1 - t * t);
    case LW_PROFILE_CONE:
        return LWI_MIN((1 - t) * splat->cone_slope, 1);
    case LW_PROFILE_TABLE: {
        uint32_t last = splat->desc.table_count - 1;
        uint32_t entry = LWI_MIN((uint32_t)(t * last), last - 1);
        return lwi_lerp(splat->table[entry], splat->table[entry + 1], t * last - entry);
    }
    default:
        return 1;
    }
}

lwi_splat_tally lwi_splat_tally_start(const lw_splat *splat)
{
    switch (splat->profile) {
    case LW_PROFILE_CYLINDER:
    case LW_PROFILE_SQUARE:
        return (lwi_splat_tally){.profile_mean = 1, .profile_mean_square = 1};
    case LW_PROFILE_SMOOTH:
        return (lwi_splat_tally){.profile_mean = 1.0 / 3, .profile_mean_square = 1.0 / 5};
    case LW_PROFILE_FAULT:
        return (lwi_splat_tally){.profile_mean = 0, .profile_mean_square = 1.0 / 5};
    default:
        break;
    }
    lwi_splat_tally tally = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        double t = (ring + 0.5) / RINGS, height = lwi_splat_profile(splat, t);
        tally.profile_mean += height * 2 * t / RINGS;
        tally.profile_mean_square += height * height * 2 * t / RINGS;
    }
    return tally;
}

/* The mean is that of these very splats. The variance is what their sizes lead one to expect: the
 * signs are independent, so the splats' own variances add up wherever they lie. */
void lwi_splat_tally_add(lwi_splat_tally *tally, double area, uint32_t traits)
{
    double own_mean = area * tally->profile_mean;
    tally->mean += traits >> 31 ? -own_mean : own_mean;
    tally->bulk += own_mean;
    tally->variance += area * tally->profile_mean_square - own_mean * own_mean;
}

void lwi_splat_normalise(lw_splat *splat, const lwi_splat_tally *tally)
{
    double deviation = sqrt(LWI_MAX(tally->variance, LEAST_VARIANCE));
    splat->mean = lwi_tidy(tally->mean * LWI_SPLAT_HEIGHT);
    /* A mean that is lost in rounding beside one step must not leave a denormal value. */
    if (fabs((double)splat->mean) < 1e-20)
        splat->mean = 0;
    splat->scale = (float)(1 / (LWI_SPLAT_HEIGHT * deviation));
    double lift = LWI_MIN(splat->desc.guide_strength * deviation, MOST_LIFT);
    splat->guide_gain = fabs(tally->bulk) > LEAST_VARIANCE ? lift / tally->bulk : 0;
}

/* The two pixels about a share `u` of an axis. Gives the second one's weight. */
static double straddle(double u, uint32_t count, bool wraps, size_t pixels[2])
{
    double along = lwi_clamp(u, 0, 1) * count - 0.5, before = floor(along);
    uint32_t first = wraps ? count - 1 : 0, last = wraps ? 0 : count - 1;
    pixels[0] = before < 0 ? first : (uint32_t)before;
    pixels[1] = before + 1 >= count ? last : (uint32_t)(before + 1);
    return along - before;
}

uint32_t lwi_splat_steer(const lw_splat *splat, double u, double v, uint32_t traits)
{
    const lw_splat_desc *desc = &splat->desc;
    size_t x[2], y[2];
    double across = straddle(u, desc->guide_width, desc->domain != LW_SPLAT_PLANE, x);
    double down = straddle(v, desc->guide_height, desc->domain == LW_SPLAT_TILE, y);
    const float *above = splat->guide + y[0] * desc->guide_width;
    const float *below = splat->guide + y[1] * desc->guide_width;
    double guide = lwi_lerp(lwi_lerp(above[x[0]], above[x[1]], across),
                            lwi_lerp(below[x[0]], below[x[1]], across), down);
    bool raises = traits < (1 + guide * splat->guide_gain) * 0x1p31;
    return raises ? traits & 0x7fffffffu : traits | 0x80000000u;
}
