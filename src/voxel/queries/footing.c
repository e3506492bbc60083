/* What a character can stand on. */
#include "voxel/queries/mover.h"

/* Radii behind a steep contact at which a floor is looked for: the first finds the top of a fence,
 * and the second that of a rounded bank. */
static const double INSETS[] = {0.1, 0.6};

/* A touch whose normal rises less than this bears no weight. */
#define LEAST_BEARING 0.02

/* Where sides press by this many times the weight, their gaps no longer tell how far down it is. */
#define TIGHT_CREASE 60

lw_status lwi_feel(lwi_mover *m, lwi_vec3 sole, lwi_stance *stance)
{
    double radius = m->desc.radius;
    lwi_vec3 up = lwi_voxel_up(m->voxel, sole);
    lwi_capsule body = {lwi_along(sole, up, radius), up, m->desc.height - 2 * radius, radius};
    lwi_contacts contacts;
    LWI_TRY(lwi_find_contacts(m->voxel, &body, m->reach, &contacts, m->error));
    lwi_collider_contacts(m->voxel, &m->colliders, &body, m->reach, &contacts);
    stance->sole = sole;
    stance->count = contacts.count;
    stance->buried = contacts.buried;
    for (uint32_t i = 0; i < contacts.count; i++) {
        const lwi_contact *c = &contacts.at[i];
        lwi_role role = lwi_dot(c->normal, up) >= m->least_rise ? LWI_FLOOR : LWI_WALL;
        stance->touches[i] = (lwi_touch){*c, role, c->point, c->normal};
    }
    return LW_OK;
}

static lw_status look_down(lwi_mover *m, lwi_vec3 from, double depth, lwi_hit *hit)
{
    lwi_vec3 down = lwi_scale(m->up, -1);
    LWI_TRY(lwi_trace(m->voxel, from, down, depth, hit, m->error));
    double to_field = hit->distance;
    lwi_collider_trace(m->voxel, &m->colliders, from, down, hit);
    if (hit->kind == LW_HIT_SURFACE && hit->distance == to_field)
        LWI_TRY(lwi_normal_at(m->voxel, hit->position, &hit->normal, m->error));
    return LW_OK;
}

static lw_status try_ledge(lwi_mover *m, lwi_touch *touch, lwi_vec3 highest)
{
    double above = lwi_dot(lwi_sub(highest, touch->contact.point), m->up) + m->skin;
    lwi_vec3 inward = lwi_unit(lwi_across(lwi_scale(touch->contact.normal, -1), m->up));
    for (size_t i = 0; i < LWI_COUNT(INSETS) && above > 0 && touch->role == LWI_WALL; i++) {
        double inset = INSETS[i] * m->desc.radius;
        lwi_vec3 from = lwi_along(lwi_along(touch->contact.point, inward, inset), m->up, above);
        lwi_hit hit;
        LWI_TRY(look_down(m, from, above + INSETS[0] * m->desc.radius, &hit));
        if (hit.kind == LW_HIT_INSIDE)
            break;
        if (hit.kind == LW_HIT_SURFACE && lwi_dot(hit.normal, m->up) >= m->least_rise)
            *touch = (lwi_touch){touch->contact, LWI_LEDGE, hit.position, hit.normal};
    }
    return LW_OK;
}

/* The walls' pushes against the weight add up to a normal; if that is a floor's, they are one. */
static bool find_crease(const lwi_mover *m, lwi_stance *stance, bool touching_only)
{
    lwi_plane planes[LWI_MOST_CONTACTS];
    const lwi_contact *owners[LWI_MOST_CONTACTS];
    uint32_t count = 0;
    for (const lwi_touch *t = stance->touches; t < stance->touches + stance->count; t++) {
        owners[count] = &t->contact;
        planes[count] = (lwi_plane){t->contact.normal, 0};
        count += t->role == LWI_WALL && (!touching_only || lwi_is_touching(m, t));
    }
    lwi_projection held;
    if (count < 2 || !lwi_project(planes, count, lwi_scale(m->up, -1), &held) || held.count < 2)
        return false;
    lwi_vec3 push = lwi_add(held.point, m->up);
    double rise = lwi_length(push), pressure = 0;
    if (rise < m->least_rise)
        return false;
    lwi_contact crease = *owners[held.planes[0]];
    crease.normal = lwi_unit(push);
    crease.gap = m->skin;
    for (uint32_t i = 0; i < held.count; i++) {
        crease.gap += held.pushes[i] / rise * (owners[held.planes[i]]->gap - m->skin);
        pressure += held.pushes[i];
    }
    if (touching_only && pressure > TIGHT_CREASE)
        crease.gap = m->skin;
    else if (pressure > TIGHT_CREASE || crease.gap > m->reach)
        return false;
    lwi_vec3 below = lwi_along(stance->sole, m->up, -crease.gap);
    stance->touches[stance->count++] = (lwi_touch){crease, LWI_CREASE, below, crease.normal};
    return true;
}

lw_status lwi_find_footholds(lwi_mover *m, lwi_stance *stance, lwi_vec3 highest, double least_rise)
{
    if (stance->count && stance->touches[stance->count - 1].role == LWI_CREASE)
        stance->count--;
    for (lwi_touch *t = stance->touches; t < stance->touches + stance->count; t++) {
        if (t->role == LWI_FLOOR)
            continue;
        t->role = LWI_WALL;
        if (lwi_rise(m, t) >= least_rise)
            LWI_TRY(try_ledge(m, t, highest));
    }
    if (!find_crease(m, stance, true))
        find_crease(m, stance, false);
    return LW_OK;
}

const lwi_touch *lwi_support(const lwi_mover *m, const lwi_stance *stance)
{
    const lwi_touch *lowest = NULL;
    for (const lwi_touch *t = stance->touches; t < stance->touches + stance->count; t++) {
        if (t->role != LWI_WALL && lwi_is_touching(m, t) && lwi_rise(m, t) > LEAST_BEARING &&
            (!lowest || lwi_dot(lwi_sub(t->top, lowest->top), m->up) < 0))
            lowest = t;
    }
    return lowest;
}
