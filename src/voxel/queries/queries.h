/* What the queries share.
 *
 * A density is only roughly a distance: it is 0 on the face between two rooms that were dug side by
 * side, and a formula's may have any scale. So values only guide the search. What is reported as
 * ground always has a solid sample behind it. */
#ifndef LWI_QUERIES_H
#define LWI_QUERIES_H

#include "core/vec3.h"
#include "voxel/field.h"

#include <world/voxel.h>

/* Voxels between samples where nothing is known of the field: just under the thinnest wall. */
#define LWI_SURE_STEP 0.49

static inline lwi_vec3 lwi_vec3_read(const double from[3])
{
    return (lwi_vec3){from[0], from[1], from[2]};
}

static inline void lwi_vec3_write(double to[3], lwi_vec3 from)
{
    to[0] = from.x, to[1] = from.y, to[2] = from.z;
}

/* For results: far from denormal, and with no minus zero. */
static inline void lwi_vec3_hand_out(double to[3], lwi_vec3 from)
{
    lwi_vec3_write(to, from);
    for (int axis = 0; axis < 3; axis++)
        to[axis] = fabs(to[axis]) > 1e-30 ? to[axis] : 0;
}

static inline lwi_vec3 lwi_along(lwi_vec3 from, lwi_vec3 direction, double distance)
{
    return lwi_add(from, lwi_scale(direction, distance));
}

/* The part of a vector at right angles to a unit one. */
static inline lwi_vec3 lwi_across(lwi_vec3 vector, lwi_vec3 unit)
{
    return lwi_along(vector, unit, -lwi_dot(vector, unit));
}

static inline lwi_vec3 lwi_any_across(lwi_vec3 unit)
{
    return lwi_unit(
        lwi_across(fabs(unit.x) < 0.7 ? (lwi_vec3){1, 0, 0} : (lwi_vec3){0, 0, 1}, unit));
}

static inline lw_box lwi_box_between(lwi_vec3 a, lwi_vec3 b, double margin)
{
    return lwi_box_grown((lw_box){{LWI_MIN(a.x, b.x), LWI_MIN(a.y, b.y), LWI_MIN(a.z, b.z)},
                                  {LWI_MAX(a.x, b.x), LWI_MAX(a.y, b.y), LWI_MAX(a.z, b.z)}},
                         margin);
}

/* ---- clearance.c: where there is surely no solid ---- */

/* By the source's bounds, without sampling. False if it is not known. */
bool lwi_box_is_air(const lw_voxel *voxel, const lw_box *box);

/* How to read a density in some box as a distance that is free of solid. */
typedef struct lwi_gauge {
    double metres_per_unit; /* 0 if it cannot be done. */
    double most;            /* Metres. */
    bool edited;
} lwi_gauge;

lwi_gauge lwi_gauge_in(const lw_voxel *voxel, const lw_box *box);

static inline double lwi_clearance(const lwi_gauge *gauge, float density)
{
    return LWI_MIN(density * gauge->metres_per_unit, gauge->most);
}

/* Metres between the samples of a finite difference, for forms of about `size` metres. */
double lwi_difference_step(const lw_voxel *voxel, double size);

/* ---- ray.c ---- */

typedef struct lwi_hit {
    uint32_t kind;
    double distance, depth;
    lwi_vec3 position, normal;
} lwi_hit;

/* `direction` has length 1. It leaves the normal 0. */
lw_status lwi_trace(const lw_voxel *voxel, lwi_vec3 origin, lwi_vec3 direction, double length,
                    lwi_hit *hit, lw_error *error);

/* Leaves `normal` as it is where the field is level. */
lw_status lwi_normal_at(const lw_voxel *voxel, lwi_vec3 at, lwi_vec3 *normal, lw_error *error);

/* ---- planes.c ---- */

/* The points x at which dot(normal, x) is `least` or more. The normal has length 1. */
typedef struct lwi_plane {
    lwi_vec3 normal;
    double least;
} lwi_plane;

typedef struct lwi_projection {
    lwi_vec3 point;
    uint32_t count;     /* Of the planes that hold it back. */
    uint32_t planes[3]; /* In rising order. */
    double pushes[3];   /* Along each one's normal. */
} lwi_projection;

/* The nearest point to `from` that all the planes allow; false if there is none. */
bool lwi_project(const lwi_plane *planes, uint32_t count, lwi_vec3 from, lwi_projection *out);

/* ---- contacts.c ---- */

typedef struct lwi_capsule {
    lwi_vec3 base, axis; /* The centre of one cap, and the unit vector toward the other. */
    double length, radius;
} lwi_capsule;

static inline lwi_vec3 lwi_nearest_on_axis(const lwi_capsule *capsule, lwi_vec3 to)
{
    double along = lwi_dot(lwi_sub(to, capsule->base), capsule->axis);
    return lwi_along(capsule->base, capsule->axis, lwi_clamp(along, 0, capsule->length));
}

static inline lw_box lwi_capsule_box(const lwi_capsule *capsule, double margin)
{
    return lwi_box_between(capsule->base, lwi_along(capsule->base, capsule->axis, capsule->length),
                           capsule->radius + margin);
}

#define LWI_MOST_CONTACTS 12
#define LWI_THE_FIELD (-1)

/* A point of the solid that is nearer to a capsule than those about it. */
typedef struct lwi_contact {
    lwi_vec3 point, normal;
    double gap;       /* Metres; negative in an overlap. */
    int32_t collider; /* Its index, or LWI_THE_FIELD. */
} lwi_contact;

typedef struct lwi_contacts {
    lwi_contact at[LWI_MOST_CONTACTS]; /* Nearest first. */
    uint32_t count;
    bool buried; /* The axis itself is in solid. Then the one contact is that point of it. */
} lwi_contacts;

/* Metres to which a gap is found. */
double lwi_contact_tolerance(const lw_voxel *voxel, double radius);

/* Keeps the nearest, and none of the field's that lies behind another's plane. */
void lwi_contacts_add(lwi_contacts *contacts, lwi_contact contact, double tolerance);

/* The field's contacts with gaps of up to `reach`. */
lw_status lwi_find_contacts(const lw_voxel *voxel, const lwi_capsule *capsule, double reach,
                            lwi_contacts *contacts, lw_error *error);

/* ---- sweep.c ---- */

lw_status lwi_sweep(const lw_voxel *voxel, const lwi_capsule *capsule, lwi_vec3 direction,
                    double length, lwi_hit *hit, lw_error *error);

#endif
