/* The host's shapes. Each is a box, perhaps flat or a mere point, grown by a radius. */
#include "voxel/edits/shape.h"
#include "voxel/queries/mover.h"

#define LARGEST 1e9 /* Metres. */
#define HALVINGS 24
#define MOST_ADVANCES 16
#define MET 1e-6 /* Metres. */

typedef struct solid {
    lwi_vec3 centre, axes[3];
    double half[3], radius;
} solid;

static void half_size_of(const lw_collider *collider, double half[3])
{
    for (int axis = 0; axis < 3; axis++) {
        bool counts = collider->shape == LW_COLLIDER_BOX ||
                      (collider->shape == LW_COLLIDER_CAPSULE && axis == 1);
        half[axis] = counts ? collider->half_size[axis] : 0;
    }
}

static solid solid_of(const lw_voxel *voxel, const lw_collider *collider)
{
    solid made = {lwi_vec3_read(collider->position), .radius = collider->radius};
    lwi_figure figure;
    lwi_place_figure(voxel, collider->position, collider->rotation, &figure);
    for (int axis = 0; axis < 3; axis++)
        made.axes[axis] = lwi_vec3_read(figure.axes[axis]);
    half_size_of(collider, made.half);
    return made;
}

static double signed_distance(const solid *s, lwi_vec3 at, lwi_vec3 *normal)
{
    lwi_vec3 from = lwi_sub(at, s->centre), out = {0, 0, 0};
    double shallowest = -LWI_FAR;
    for (int axis = 0; axis < 3; axis++) {
        double own = lwi_dot(from, s->axes[axis]), beyond = fabs(own) - s->half[axis];
        lwi_vec3 face = lwi_scale(s->axes[axis], own < 0 ? -1 : 1);
        out = lwi_along(out, face, LWI_MAX(beyond, 0));
        if (axis == 0 || beyond > shallowest) {
            shallowest = beyond;
            *normal = face;
        }
    }
    double distance = lwi_length(out);
    if (distance < 1e-12)
        return shallowest - s->radius;
    *normal = lwi_unit(out);
    return distance - s->radius;
}

/* The distance from a convex shape is convex along a line, so its slope is bisected. */
static lwi_contact contact_with(const solid *s, const lwi_capsule *capsule)
{
    double low = 0, high = capsule->length, distance = 0;
    lwi_vec3 at = capsule->base, normal;
    for (int i = 0; i <= HALVINGS; i++) {
        double along = i ? (low + high) / 2 : 0;
        at = lwi_along(capsule->base, capsule->axis, along);
        distance = signed_distance(s, at, &normal);
        bool rising = lwi_dot(normal, capsule->axis) > -1e-9;
        if (rising && i == 0)
            break;
        *(rising ? &high : &low) = along;
    }
    return (lwi_contact){lwi_along(at, normal, -distance), normal, distance - capsule->radius, 0};
}

static bool may_meet(const lw_collider *collider, const lw_box *box)
{
    double half[3], apart = 0;
    half_size_of(collider, half);
    double reach = half[0] + half[1] + half[2] + collider->radius;
    for (int axis = 0; axis < 3; axis++) {
        double at = collider->position[axis];
        double out = at - lwi_clamp(at, box->least[axis], box->most[axis]);
        apart += out * out;
    }
    return apart <= reach * reach;
}

/* Gives how many colliders there are to try in a box. */
static uint32_t gather(lwi_colliders *c, const lw_box *box)
{
    if (!lwi_box_holds(&c->box, box)) {
        c->box = lwi_box_grown(*box, lwi_box_longest(box) / 2);
        c->nearby_count = 0;
        for (uint32_t i = 0; i < c->count && c->nearby_count <= LWI_MOST_NEARBY; i++) {
            if (may_meet(&c->all[i], &c->box) && c->nearby_count++ < LWI_MOST_NEARBY)
                c->nearby[c->nearby_count - 1] = i;
        }
    }
    return c->nearby_count > LWI_MOST_NEARBY ? c->count : c->nearby_count;
}

static uint32_t gathered(const lwi_colliders *c, uint32_t place)
{
    return c->nearby_count > LWI_MOST_NEARBY ? place : c->nearby[place];
}

void lwi_collider_contacts(const lw_voxel *voxel, lwi_colliders *colliders,
                           const lwi_capsule *capsule, double reach, lwi_contacts *contacts)
{
    lw_box box = lwi_capsule_box(capsule, reach);
    for (uint32_t i = 0, count = gather(colliders, &box); i < count; i++) {
        uint32_t index = gathered(colliders, i);
        if (!may_meet(&colliders->all[index], &box))
            continue;
        solid shape = solid_of(voxel, &colliders->all[index]);
        lwi_contact contact = contact_with(&shape, capsule);
        contact.collider = (int32_t)index;
        if (contact.gap <= reach)
            lwi_contacts_add(contacts, contact, 0);
    }
}

/* Newton's method never passes the near side of a convex shape. */
static void trace_solid(const solid *s, lwi_vec3 origin, lwi_vec3 direction, lwi_hit *hit)
{
    double gone = 0;
    for (int i = 0; i < MOST_ADVANCES && gone < hit->distance; i++) {
        lwi_vec3 at = lwi_along(origin, direction, gone), normal;
        double distance = signed_distance(s, at, &normal), nearing = -lwi_dot(normal, direction);
        if (distance < MET) {
            *hit = (lwi_hit){i ? LW_HIT_SURFACE : LW_HIT_INSIDE, gone, 0, at, normal};
            return;
        }
        if (nearing < 1e-9)
            return;
        gone += distance / nearing;
    }
}

void lwi_collider_trace(const lw_voxel *voxel, lwi_colliders *colliders, lwi_vec3 origin,
                        lwi_vec3 direction, lwi_hit *hit)
{
    lw_box box = lwi_box_between(origin, lwi_along(origin, direction, hit->distance), 0);
    for (uint32_t i = 0, count = gather(colliders, &box); i < count; i++) {
        const lw_collider *collider = &colliders->all[gathered(colliders, i)];
        if (!may_meet(collider, &box))
            continue;
        solid shape = solid_of(voxel, collider);
        trace_solid(&shape, origin, direction, hit);
    }
}

lw_status lwi_check_collider(const lw_voxel *voxel, const lw_collider *collider, lw_error *error)
{
    LWI_TRY(lwi_check_range("a collider's shape", collider->shape, 0, LW_COLLIDER_BOX, error));
    LWI_TRY(lwi_check_range("a collider's reserved", collider->reserved, 0, 0, error));
    LWI_TRY(lwi_check_position(voxel, "a collider's position", collider->position, error));
    LWI_TRY(lwi_check_range("a collider's radius", collider->radius, 0, LARGEST, error));
    for (int i = 0; i < 3; i++)
        LWI_TRY(
            lwi_check_range("a collider's half_size", collider->half_size[i], 0, LARGEST, error));
    for (int i = 0; i < 4; i++)
        LWI_TRY(
            lwi_check_range("a collider's rotation", collider->rotation[i], -1e18, 1e18, error));
    return LW_OK;
}
