/* One character on its way through a step.
 *
 * It goes in strides of at most half its radius, so its axis never reaches solid. A stride is
 * solved against the planes of the contacts, and stands only once the place it leads to has been
 * felt and found free. Failing that the character stays where it was, which was free too. */
#ifndef LWI_MOVER_H
#define LWI_MOVER_H

#include "voxel/queries/queries.h"

#define LWI_MOST_NEARBY 64

/* In the air a ledge catches a character only if its normal rises by this much. */
#define LWI_FLIERS_LEDGE 0.2

/* The host's colliders, with a list of those that meet a box round the character. */
typedef struct lwi_colliders {
    const lw_collider *all;
    uint32_t count;
    lw_box box;
    uint32_t nearby[LWI_MOST_NEARBY];
    uint32_t nearby_count; /* If it is more than fit, all are tried. */
} lwi_colliders;

/* How a contact stands to a character. */
typedef enum lwi_role {
    LWI_WALL, /* Or a ceiling. */
    LWI_FLOOR,
    LWI_LEDGE, /* Too steep itself, but with a floor just behind and within a step. */
    LWI_CREASE /* No contact, but the floor that steep sides make between them. */
} lwi_role;

typedef struct lwi_touch {
    lwi_contact contact;
    lwi_role role;
    lwi_vec3 top, top_normal; /* The floor's, or that behind a ledge. */
} lwi_touch;

/* A place that has been felt. */
typedef struct lwi_stance {
    lwi_vec3 sole;
    lwi_touch touches[LWI_MOST_CONTACTS + 1]; /* Nearest first, but for a crease. */
    uint32_t count;
    bool buried;
} lwi_stance;

typedef struct lwi_mover {
    const lw_voxel *voxel;
    lw_mover_desc desc;
    lwi_colliders colliders;
    double least_rise; /* Of a floor's normal. */
    double skin;       /* Metres kept from everything, so that a rough contact is no overlap. */
    double reach;      /* Metres out to which it feels. */
    lwi_vec3 up;
    lwi_stance stance;
    bool balked; /* It was stopped by something that it did not come to touch. */
    lw_error *error;
} lwi_mover;

static inline bool lwi_stance_is_free(const lwi_mover *m, const lwi_stance *stance)
{
    return stance->count == 0 || stance->touches[0].contact.gap >= m->skin / 4;
}

static inline bool lwi_is_touching(const lwi_mover *m, const lwi_touch *touch)
{
    return touch->contact.gap <= 2.5 * m->skin;
}

static inline double lwi_rise(const lwi_mover *m, const lwi_touch *touch)
{
    return lwi_dot(touch->contact.normal, m->up);
}

/* ---- colliders.c ---- */

lw_status lwi_check_collider(const lw_voxel *voxel, const lw_collider *collider, lw_error *error);

void lwi_collider_contacts(const lw_voxel *voxel, lwi_colliders *colliders,
                           const lwi_capsule *capsule, double reach, lwi_contacts *contacts);

/* Puts a collider in `hit` if a ray meets one before `hit->distance`. */
void lwi_collider_trace(const lw_voxel *voxel, lwi_colliders *colliders, lwi_vec3 origin,
                        lwi_vec3 direction, lwi_hit *hit);

/* ---- footing.c ---- */

/* Feels a place. Every touch is a wall or a floor. */
lw_status lwi_feel(lwi_mover *m, lwi_vec3 sole, lwi_stance *stance);

/* Finds the ledges and a crease among the walls. A ledge's floor is no higher than `highest`, and
 * its normal rises by `least_rise` or more. */
lw_status lwi_find_footholds(lwi_mover *m, lwi_stance *stance, lwi_vec3 highest, double least_rise);

/* The lowest touch that bears the character, or NULL. */
const lwi_touch *lwi_support(const lwi_mover *m, const lwi_stance *stance);

/* ---- stride.c ---- */

/* Both take level `walk` in metres, and leave the stance free. */
lw_status lwi_stride_on_ground(lwi_mover *m, lwi_vec3 walk);
lw_status lwi_stride_in_air(lwi_mover *m, lwi_vec3 walk, lwi_vec3 flight);

/* ---- rescue.c ---- */

/* Moves a stance that is not free to one that is, if there is any. `far` says that pushing it out
 * was not enough. */
lw_status lwi_rescue(lwi_mover *m, bool *far);

#endif
