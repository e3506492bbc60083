/* The public calls of splat noise. */
#include "noise/splat.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

/* Radians. Float directions place a rim this small to a thousandth of its radius. */
#define LEAST_RADIUS 1e-4

/* In full heights squared. Splats that all cover the whole sphere would have no variance. */
#define LEAST_VARIANCE 1e-10

static const lw_splat_desc default_desc = {
    .size = sizeof(lw_splat_desc),
    .domain = LW_SPLAT_SPHERE,
    .count = 4000,
    .profile = LW_PROFILE_CYLINDER,
    .min_radius = 0.03,
    .max_radius = 0.6,
    .size_exponent = 2,
};

/* The means of a profile and of its square over the splat's area. */
static const struct {
    double mean, mean_square;
} moments[] = {
    [LW_PROFILE_CYLINDER] = {1, 1},
    [LW_PROFILE_SMOOTH] = {1.0 / 3, 1.0 / 5},
};

static lw_status check_desc(const lw_splat_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("domain", desc->domain, 0, LW_SPLAT_SPHERE, error));
    LWI_TRY(lwi_check_range("count", desc->count, 1, LW_MAX_SPLATS, error));
    LWI_TRY(lwi_check_range("profile", desc->profile, 0, LW_PROFILE_SMOOTH, error));
    LWI_TRY(lwi_check_range("min_radius", desc->min_radius, LEAST_RADIUS, LWI_PI, error));
    LWI_TRY(lwi_check_range("max_radius", desc->max_radius, desc->min_radius, LWI_PI, error));
    return lwi_check_range("size_exponent", desc->size_exponent, 0, 8, error);
}

/* The mean is that of these very splats. The variance is what their sizes lead one to expect: the
 * centres are independent, so the splats' own variances add up. */
static void measure(lw_splat *splat, const lwi_disc *discs)
{
    uint32_t profile = splat->desc.profile;
    double mean = 0, variance = 0, chord_sum = 0, cover = 0;
    for (uint32_t i = 0; i < splat->desc.count; i++) {
        double chord = discs[i].chord, area = chord * chord / 4;
        double own_mean = area * moments[profile].mean;
        mean += own_mean * discs[i].height;
        variance += area * moments[profile].mean_square - own_mean * own_mean;
        chord_sum += chord;
        cover += area;
    }
    splat->mean = (float)mean;
    splat->scale = (float)(1 / (LWI_SPLAT_HEIGHT * sqrt(LWI_MAX(variance, LEAST_VARIANCE))));
    splat->chord_sum = (float)chord_sum;
    splat->cover = (float)cover;
}

static bool scatter(lw_context *context, lw_splat *splat)
{
    lwi_disc *discs = lwi_alloc(context, splat->desc.count, sizeof *discs);
    if (!discs)
        return false;
    for (uint32_t i = 0; i < splat->desc.count; i++)
        discs[i] = lwi_splat_on_sphere(&splat->desc, i);
    measure(splat, discs);
    bool built = lwi_splat_tree_build(context, discs, splat->desc.count, &splat->tree);
    lwi_free(discs);
    return built;
}

void lw_splat_desc_init(lw_splat_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

lw_status lw_splat_create(lw_context *context, const lw_splat_desc *desc, lw_splat **splat,
                          lw_error *error)
{
    LWI_REQUIRE(splat, error);
    lw_splat_desc full = default_desc;
    LWI_TRY(lwi_desc_read(&full, sizeof full, desc, "lw_splat_desc", error));
    LWI_TRY(check_desc(&full, error));

    lw_splat *made = lwi_alloc(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    uint32_t level = lwi_simd_level(context);
    *made = (lw_splat){.desc = full, .sampler = LWI_PICK_KERNELS(lwi_splat_sum, level)};
    if (!scatter(context, made)) {
        lwi_free(made);
        return lwi_fail_memory(error);
    }
    *splat = made;
    return LW_OK;
}

void lw_splat_destroy(lw_splat *splat)
{
    if (splat)
        lwi_splat_tree_free(&splat->tree);
    lwi_free(splat);
}

lw_status lw_splat_points(const lw_splat *splat, const double *positions, size_t count, float *out)
{
    if (!splat || (count && (!positions || !out)) || count > SIZE_MAX / sizeof *positions / 3)
        return LW_ERROR_ARGUMENT;
    splat->sampler->points(splat, positions, count, out);
    return LW_OK;
}
