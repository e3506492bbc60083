/* The public calls for rays, sweeps and the ground below. */
#include "voxel/queries/queries.h"

/* Voxels by which the look for ground is moved aside. Between two blocks set side by side the
 * density is 0, which is air, and hosts do ask at whole coordinates. */
#define SEAM_NUDGE 1e-6

static lw_status check_call(const lw_voxel *voxel, const void *queries, size_t count,
                            uint32_t flags, const lw_voxel_hit *hits, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    if (count) {
        LWI_REQUIRE(queries, error);
        LWI_REQUIRE(hits, error);
    }
    return lwi_check_range("flags", flags, 0, LW_QUERY_MATERIALS, error);
}

static lw_status check_length(const lw_voxel *voxel, const char *name, double length,
                              lw_error *error)
{
    return lwi_check_range(name, length, 0, LW_QUERY_MAX_LENGTH * voxel->desc.voxel_size, error);
}

static lw_status check_way(const lw_voxel *voxel, const double direction[3], double length,
                           lw_error *error)
{
    LWI_TRY(lwi_check_range("the length of direction", lwi_length(lwi_vec3_read(direction)), 1e-100,
                            1e100, error));
    return check_length(voxel, "length", length, error);
}

static lw_status hand_out(const lw_voxel *voxel, const lwi_hit *hit, uint32_t flags,
                          lw_voxel_hit *out, lw_error *error)
{
    lw_voxel_hit made = {.distance = hit->distance, .depth = hit->depth, .kind = hit->kind};
    lwi_vec3_hand_out(made.position, hit->position);
    lwi_vec3_hand_out(made.normal, hit->normal);
    if (hit->kind != LW_HIT_NOTHING && (flags & LW_QUERY_MATERIALS)) {
        float normal[3] = {lwi_tidy(made.normal[0]), lwi_tidy(made.normal[1]),
                           lwi_tidy(made.normal[2])};
        LWI_TRY(lwi_voxel_mixes(voxel, made.position, normal, 1, 0, &made.mix, error));
    }
    *out = made;
    return LW_OK;
}

static lw_status cast(const lw_voxel *voxel, lwi_vec3 origin, lwi_vec3 direction, double length,
                      uint32_t flags, lw_voxel_hit *out, lw_error *error)
{
    lwi_hit hit;
    LWI_TRY(lwi_trace(voxel, origin, direction, length, &hit, error));
    if (hit.kind != LW_HIT_NOTHING) {
        hit.normal = lwi_scale(direction, -1);
        LWI_TRY(lwi_normal_at(voxel, hit.position, &hit.normal, error));
    }
    return hand_out(voxel, &hit, flags, out, error);
}

lw_status lw_voxel_cast_rays(const lw_voxel *voxel, const lw_ray *rays, size_t count,
                             uint32_t flags, lw_voxel_hit *hits, lw_error *error)
{
    LWI_TRY(check_call(voxel, rays, count, flags, hits, error));
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(lwi_check_position(voxel, "origin", rays[i].origin, error));
        LWI_TRY(check_way(voxel, rays[i].direction, rays[i].length, error));
    }
    for (size_t i = 0; i < count; i++)
        LWI_TRY(cast(voxel, lwi_vec3_read(rays[i].origin),
                     lwi_unit(lwi_vec3_read(rays[i].direction)), rays[i].length, flags, &hits[i],
                     error));
    return LW_OK;
}

lw_status lw_voxel_ground_below(const lw_voxel *voxel, const double *positions, size_t count,
                                double depth, uint32_t flags, lw_voxel_hit *hits, lw_error *error)
{
    LWI_TRY(check_call(voxel, positions, count, flags, hits, error));
    LWI_TRY(check_length(voxel, "depth", depth, error));
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_check_position(voxel, "a position", positions + 3 * i, error));
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 from = lwi_vec3_read(positions + 3 * i), up = lwi_voxel_up(voxel, from);
        double length = voxel->round ? LWI_MIN(depth, lwi_length(from)) : depth;
        from = lwi_along(from, lwi_across((lwi_vec3){0.8, 0.3, 0.5}, up),
                         SEAM_NUDGE * voxel->desc.voxel_size);
        LWI_TRY(cast(voxel, from, lwi_scale(up, -1), length, flags, &hits[i], error));
    }
    return LW_OK;
}

static lwi_capsule capsule_of(const lw_sweep *sweep)
{
    lwi_vec3 base = lwi_vec3_read(sweep->ends[0]);
    lwi_vec3 axis = lwi_sub(lwi_vec3_read(sweep->ends[1]), base);
    double length = lwi_length(axis);
    return length > 1e-30
               ? (lwi_capsule){base, lwi_unit(axis), length, sweep->radius}
               : (lwi_capsule){base, lwi_unit(lwi_vec3_read(sweep->direction)), 0, sweep->radius};
}

static lw_status check_sweep(const lw_voxel *voxel, const lw_sweep *sweep, lw_error *error)
{
    double size = voxel->desc.voxel_size;
    for (int end = 0; end < 2; end++)
        LWI_TRY(lwi_check_position(voxel, "ends", sweep->ends[end], error));
    LWI_TRY(
        lwi_check_range("radius", sweep->radius, size / 100, LW_QUERY_MAX_RADIUS * size, error));
    LWI_TRY(check_way(voxel, sweep->direction, sweep->length, error));
    return lwi_check_range("the distance between ends", capsule_of(sweep).length, 0,
                           LW_QUERY_MAX_AXIS * size, error);
}

lw_status lw_voxel_sweep(const lw_voxel *voxel, const lw_sweep *sweeps, size_t count,
                         uint32_t flags, lw_voxel_hit *hits, lw_error *error)
{
    LWI_TRY(check_call(voxel, sweeps, count, flags, hits, error));
    for (size_t i = 0; i < count; i++)
        LWI_TRY(check_sweep(voxel, &sweeps[i], error));
    for (size_t i = 0; i < count; i++) {
        lwi_capsule capsule = capsule_of(&sweeps[i]);
        lwi_hit hit;
        LWI_TRY(lwi_sweep(voxel, &capsule, lwi_unit(lwi_vec3_read(sweeps[i].direction)),
                          sweeps[i].length, &hit, error));
        LWI_TRY(hand_out(voxel, &hit, flags, &hits[i], error));
    }
    return LW_OK;
}
