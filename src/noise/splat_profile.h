/* The profiles of splats, a vector at a time. For kernels alone. */
#ifndef LWI_SPLAT_PROFILE_H
#define LWI_SPLAT_PROFILE_H

#include "core/simd.h"
#include "noise/splat.h"

/* Calls an inline function with the profile as a constant first argument, so that each profile
 * gets loops of its own. */
#define LWI_WITH_PROFILE(profile, function, ...)                                                   \
    do {                                                                                           \
        switch (profile) {                                                                         \
        case LW_PROFILE_CYLINDER:                                                                  \
            function(LW_PROFILE_CYLINDER, __VA_ARGS__);                                            \
            break;                                                                                 \
        case LW_PROFILE_SMOOTH:                                                                    \
            function(LW_PROFILE_SMOOTH, __VA_ARGS__);                                              \
            break;                                                                                 \
        case LW_PROFILE_CONE:                                                                      \
            function(LW_PROFILE_CONE, __VA_ARGS__);                                                \
            break;                                                                                 \
        case LW_PROFILE_SQUARE:                                                                    \
            function(LW_PROFILE_SQUARE, __VA_ARGS__);                                              \
            break;                                                                                 \
        case LW_PROFILE_TABLE:                                                                     \
            function(LW_PROFILE_TABLE, __VA_ARGS__);                                               \
            break;                                                                                 \
        default:                                                                                   \
            function(LW_PROFILE_FAULT, __VA_ARGS__);                                               \
        }                                                                                          \
    } while (0)

LWI_INLINE void lwi_add_heights(uint32_t *sums, vu heights)
{
    vi_store(sums, (vi)((vu)vi_load(sums) + heights));
}

LWI_INLINE vf lwi_table_share(const lw_splat *splat, vf t)
{
    float last = (float)(splat->desc.table_count - 1);
    vf along = t * last, inner = vf_set(0), outer = vf_set(0);
    vi entry = vf_to_int(vf_min(along, vf_set(last - 1)));
    for (int lane = 0; lane < LWI_LANES; lane++) {
        LWI_LANE(inner, lane) = splat->table[LWI_LANE(entry, lane)];
        LWI_LANE(outer, lane) = splat->table[LWI_LANE(entry, lane) + 1];
    }
    return inner + (outer - inner) * (along - vf_from_int(entry));
}

/* The height where the share of the way to the rim is the root of `t2`. The caller masks what lies
 * outside. */
LWI_INLINE vi lwi_radial_height(const lw_splat *splat, uint32_t profile, vf t2, vf height)
{
    t2 = vf_min(t2, vf_set(1));
    if (profile == LW_PROFILE_SMOOTH || profile == LW_PROFILE_FAULT)
        height = (1.0f - t2) * (1.0f - t2) * height;
    else if (profile == LW_PROFILE_CONE)
        height = vf_min((1.0f - vf_sqrt(t2)) * splat->cone_slope, vf_set(1)) * height;
    else if (profile == LW_PROFILE_TABLE)
        height = lwi_table_share(splat, vf_sqrt(t2)) * height;
    return vf_to_int(height);
}

/* A flat splat, ready to be sampled. */
typedef struct lwi_stamp {
    float radius, radius2, falloff, height;
    float normal[2]; /* Of a fault. */
} lwi_stamp;

LWI_INLINE lwi_stamp lwi_stamp_of(uint32_t profile, const lwi_patch *patch)
{
    float radius = (float)patch->radius;
    lwi_stamp stamp = {radius,
                       radius * radius,
                       1 / (radius * radius),
                       (float)lwi_splat_height(patch->traits),
                       {0, 0}};
    if (profile == LW_PROFILE_FAULT) {
        double normal[2];
        lwi_patch_normal(patch, normal);
        stamp.normal[0] = (float)normal[0];
        stamp.normal[1] = (float)normal[1];
    }
    return stamp;
}

/* A round splat covers the offsets of a row that are smaller than this. Defining a cylinder so
 * lets a grid find the ends of a row without testing a sample. */
LWI_INLINE vi lwi_half_width(const lwi_stamp *stamp, vf dy)
{
    return vf_to_int(vf_sqrt(vf_max(stamp->radius2 - dy * dy, vf_set(0))));
}

/* The heights at offsets from the centre. They are 0 where either is as large as the radius. */
LWI_INLINE vu lwi_stamp_height(const lw_splat *splat, uint32_t profile, const lwi_stamp *stamp,
                               vf dx, vf dy)
{
    vf height = vf_set(stamp->height), distance2 = dx * dx + dy * dy;
    vi inside = vf_less(distance2, vf_set(stamp->radius2));
    if (profile == LW_PROFILE_SQUARE) {
        inside = vf_less(vf_max(vf_abs(dx), vf_abs(dy)), vf_set(stamp->radius));
    } else if (profile == LW_PROFILE_CYLINDER) {
        inside = vf_less(vf_abs(dx), vf_from_int(lwi_half_width(stamp, dy)));
    } else if (profile == LW_PROFILE_FAULT) {
        vi behind = vf_less(dx * stamp->normal[0] + dy * stamp->normal[1], vf_set(0));
        height = vf_select(behind, -height, height);
    }
    return (vu)(lwi_radial_height(splat, profile, distance2 * stamp->falloff, height) & inside);
}

#endif
