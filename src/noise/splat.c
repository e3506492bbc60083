/* Making and destroying a field of splats. */
#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"
#include "noise/splat_flat.h"
#include "noise/splat_sphere.h"

#define WARP_PURPOSE 0x77617270u /* "warp" */

/* A warp's radii span this ratio, and about so many of its splats lie over a point: enough that no
 * single one shows. */
#define WARP_RADIUS_RATIO 4
#define WARP_COVER 12

static lw_splat *make(lw_context *context, uint32_t level, const lw_splat_desc *desc);

/* Leaves `copy` NULL for no values. False if memory runs out. */
static bool copy_heights(lw_context *context, const float *values, size_t count, float **copy)
{
    if (count == 0)
        return true;
    *copy = lwi_alloc(context, count, sizeof **copy);
    for (size_t i = 0; *copy && i < count; i++)
        (*copy)[i] = lwi_tidy(values[i]);
    return *copy != NULL;
}

static bool make_warps(lw_splat *splat, uint32_t level)
{
    const lw_splat_desc *own = &splat->desc;
    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.domain = own->domain;
    desc.extent = own->extent;
    desc.profile = own->warp_profile;
    desc.max_radius = own->warp_radius;
    desc.min_radius = own->warp_radius / WARP_RADIUS_RATIO;
    desc.size_exponent = 2; /* The mean squared radius is then the product of the two. */
    double area = own->domain == LW_SPLAT_SPHERE ? 4 * LWI_PI : own->extent * own->extent;
    desc.count = (uint32_t)(WARP_COVER * area / (LWI_PI * desc.min_radius * desc.max_radius));
    for (uint32_t axis = 0; axis < lwi_splat_dimensions(splat); axis++) {
        desc.seed = lwi_draw(lwi_key(own->seed, WARP_PURPOSE), axis);
        splat->warps[axis] = make(splat->context, level, &desc);
        if (!splat->warps[axis])
            return false;
    }
    return true;
}

static bool fill(lw_splat *splat, uint32_t level)
{
    lw_splat_desc *desc = &splat->desc;
    if (!copy_heights(splat->context, desc->table, desc->table_count, &splat->table) ||
        !copy_heights(splat->context, desc->guide, (size_t)desc->guide_width * desc->guide_height,
                      &splat->guide))
        return false;
    desc->table = splat->table;
    desc->guide = splat->guide;
    if (desc->warp > 0 && !make_warps(splat, level))
        return false;
    if (desc->domain == LW_SPLAT_SPHERE) {
        splat->sampler = LWI_PICK_KERNELS(lwi_splat_sum, level);
        if (desc->profile == LW_PROFILE_FAULT)
            splat->profile = LW_PROFILE_CYLINDER;
        return lwi_splat_make_sphere(splat);
    }
    splat->sampler = LWI_PICK_KERNELS(lwi_splat_flat_sum, level);
    splat->painter = LWI_PICK_KERNELS(lwi_splat_paint, level);
    splat->flat.quanta_per_metre = LWI_SPLAT_QUANTA / desc->extent;
    splat->flat.density = desc->count / ((double)LWI_SPLAT_QUANTA * LWI_SPLAT_QUANTA);
    return desc->domain == LW_SPLAT_TILE ? lwi_splat_make_tile(splat) : lwi_splat_make_plane(splat);
}

/* NULL if memory runs out. */
static lw_splat *make(lw_context *context, uint32_t level, const lw_splat_desc *desc)
{
    lw_splat *splat = lwi_alloc(context, 1, sizeof *splat);
    if (!splat)
        return NULL;
    *splat = (lw_splat){
        .desc = *desc,
        .context = context,
        .profile = desc->profile,
        .cone_slope = (float)(1 / (1 - desc->cone_top)),
    };
    if (fill(splat, level))
        return splat;
    lw_splat_destroy(splat);
    return NULL;
}

lw_status lw_splat_create(lw_context *context, const lw_splat_desc *desc, lw_splat **splat,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(splat, error);
    lw_splat_desc full;
    LWI_TRY(lwi_splat_desc_read(desc, &full, error));
    lw_splat *made = make(context, lwi_simd_level(context), &full);
    if (!made)
        return lwi_fail_memory(error);
    *splat = made;
    return LW_OK;
}

void lw_splat_destroy(lw_splat *splat)
{
    if (!splat)
        return;
    for (int axis = 0; axis < 3; axis++)
        lw_splat_destroy(splat->warps[axis]);
    lwi_splat_tree_free(&splat->tree);
    lwi_free(splat->flat.patches);
    lwi_free(splat->flat.bins);
    lwi_free(splat->flat.faults);
    lwi_free(splat->table);
    lwi_free(splat->guide);
    lwi_free(splat);
}
