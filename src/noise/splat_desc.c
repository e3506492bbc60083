/* The descriptor of a field of splats: its defaults and limits. */
#include "core/desc.h"
#include "core/error.h"
#include "noise/splat_sphere.h"

#define MOST_IN_CLUSTER 65536

static const lw_splat_desc default_desc = {
    .size = sizeof(lw_splat_desc),
    .domain = LW_SPLAT_SPHERE,
    .count = 4000,
    .profile = LW_PROFILE_CYLINDER,
    .size_exponent = 2,
    .extent = 1024,
    .cone_top = 0.75,
    .fault_offset = 1,
    .placement = LW_PLACEMENT_UNIFORM,
    .cluster_size = 64,
    .cluster_spread = 0.4,
    .warp_profile = LW_PROFILE_SMOOTH,
    .guide_strength = 2,
};

/* A length's limits and default. The defaults give each domain about 20 splats over a point. */
typedef struct lengths {
    double least_radius, most_radius, min_radius, max_radius;
    double most_warp, least_warp_radius, most_warp_radius, warp_radius;
} lengths;

static lengths lengths_of(const lw_splat_desc *desc)
{
    if (desc->domain == LW_SPLAT_SPHERE) {
        /* A larger square would have its corners beyond the horizon. */
        double most = desc->profile == LW_PROFILE_SQUARE ? 1 : LWI_PI;
        return (lengths){LWI_LEAST_SPLAT_ANGLE, most, 0.03, 0.6, 1, 0.01, 1, 0.2};
    }
    /* At half the side, a tile's splat just meets itself. */
    double side = desc->extent;
    return (lengths){side / 10000, side / 2,   side / 100, side / 6,
                     side,         side / 200, side / 2,   side / 16};
}

static lw_status resolve_lengths(lw_splat_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("extent", desc->extent, 1e-6, 1e12, error));
    lengths l = lengths_of(desc);
    if (desc->max_radius != 0)
        LWI_TRY(
            lwi_check_range("max_radius", desc->max_radius, l.least_radius, l.most_radius, error));
    if (desc->min_radius == 0)
        desc->min_radius =
            desc->max_radius != 0 ? LWI_MIN(l.min_radius, desc->max_radius) : l.min_radius;
    if (desc->max_radius == 0)
        desc->max_radius = LWI_MAX(l.max_radius, desc->min_radius);
    if (desc->warp_radius == 0)
        desc->warp_radius = l.warp_radius;
    LWI_TRY(lwi_check_range("min_radius", desc->min_radius, l.least_radius, l.most_radius, error));
    LWI_TRY(
        lwi_check_range("max_radius", desc->max_radius, desc->min_radius, l.most_radius, error));
    LWI_TRY(lwi_check_range("warp", desc->warp, 0, l.most_warp, error));
    return lwi_check_range("warp_radius", desc->warp_radius, l.least_warp_radius,
                           l.most_warp_radius, error);
}

static lw_status check_heights(const char *name, const float *values, size_t count, lw_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= -1 && values[i] <= 1))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "%s[%zu] is %g; it must be from -1 to 1",
                            name, i, (double)values[i]);
    return LW_OK;
}

static lw_status resolve_table(lw_splat_desc *desc, lw_error *error)
{
    if (desc->profile != LW_PROFILE_TABLE) {
        desc->table = NULL;
        desc->table_count = 0;
        return LW_OK;
    }
    if (!desc->table)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "table is NULL, and the profile needs one");
    LWI_TRY(lwi_check_range("table_count", desc->table_count, 2, LW_SPLAT_MAX_TABLE, error));
    return check_heights("table", desc->table, desc->table_count, error);
}

static lw_status resolve_guide(lw_splat_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("guide_strength", desc->guide_strength, 0, 100, error));
    if (!desc->guide) {
        desc->guide_width = desc->guide_height = 0;
        return LW_OK;
    }
    if (desc->profile == LW_PROFILE_FAULT)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a guide cannot steer faults");
    LWI_TRY(lwi_check_range("guide_width", desc->guide_width, 1, LW_SPLAT_MAX_GUIDE_SIDE, error));
    LWI_TRY(lwi_check_range("guide_height", desc->guide_height, 1, LW_SPLAT_MAX_GUIDE_SIDE, error));
    return check_heights("guide", desc->guide, (size_t)desc->guide_width * desc->guide_height,
                         error);
}

void lw_splat_desc_init(lw_splat_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &default_desc, sizeof default_desc);
}

lw_status lwi_splat_desc_read(const lw_splat_desc *desc, lw_splat_desc *full, lw_error *error)
{
    *full = default_desc;
    LWI_TRY(lwi_desc_read(full, sizeof *full, desc, "lw_splat_desc", error));
    LWI_TRY(lwi_check_range("domain", full->domain, 0, LW_SPLAT_PLANE, error));
    LWI_TRY(lwi_check_range("count", full->count, 1, LW_SPLAT_MAX_COUNT, error));
    LWI_TRY(lwi_check_range("profile", full->profile, 0, LW_PROFILE_FAULT, error));
    LWI_TRY(lwi_check_range("size_exponent", full->size_exponent, 0, 8, error));
    LWI_TRY(lwi_check_range("cone_top", full->cone_top, 0, 0.999, error));
    LWI_TRY(lwi_check_range("fault_offset", full->fault_offset, 0, 1, error));
    LWI_TRY(lwi_check_range("placement", full->placement, 0, LW_PLACEMENT_CLUSTERED, error));
    LWI_TRY(lwi_check_range("cluster_size", full->cluster_size, 1, MOST_IN_CLUSTER, error));
    LWI_TRY(lwi_check_range("cluster_spread", full->cluster_spread, 0.01, 1, error));
    LWI_TRY(lwi_check_range("warp_profile", full->warp_profile, 0, LW_PROFILE_SQUARE, error));
    LWI_TRY(resolve_lengths(full, error));
    LWI_TRY(resolve_table(full, error));
    return resolve_guide(full, error);
}
