/* Sweeps by conservative advancement (Mirtich 1996): the capsule goes as far as the planes of its
 * contacts let it. In a hollow that may be too far, and then the overlap is bisected. */
#include "voxel/queries/queries.h"

/* A surface that is neared more slowly than this, in metres a metre, is being slid along. */
#define GLANCING 0.01

typedef struct sweeper {
    const lw_voxel *voxel;
    const lwi_capsule *start;
    lwi_vec3 direction;
    double length, reach, tolerance, leap;
    lwi_contacts contacts;
    lw_error *error;
} sweeper;

static lwi_capsule capsule_at(const sweeper *s, double distance)
{
    lwi_capsule capsule = *s->start;
    capsule.base = lwi_along(capsule.base, s->direction, distance);
    return capsule;
}

static lw_status feel(sweeper *s, double distance, double reach)
{
    lwi_capsule capsule = capsule_at(s, distance);
    return lwi_find_contacts(s->voxel, &capsule, reach, &s->contacts, s->error);
}

static bool overlaps(const sweeper *s)
{
    return s->contacts.count && s->contacts.at[0].gap < -2 * s->tolerance;
}

static lwi_hit hit_on(const lwi_contact *contact, double distance)
{
    return (lwi_hit){LW_HIT_SURFACE, distance, 0, contact->point, contact->normal};
}

/* Metres that are surely free, by the source's bounds or by the host's slope. */
static lw_status open_way(sweeper *s, double distance, double *way)
{
    s->leap = LWI_MIN(2 * LWI_MAX(s->leap, s->reach), s->length);
    for (; s->leap > s->reach; s->leap /= 4) {
        lwi_capsule from = capsule_at(s, distance), to = capsule_at(s, distance + s->leap);
        lw_box box = lwi_capsule_box(&from, 0), far = lwi_capsule_box(&to, 0);
        lwi_box_include(&box, far.least, far.most);
        *way = s->leap;
        if (lwi_box_is_air(s->voxel, &box))
            return LW_OK;
        if (!s->voxel->desc.density)
            continue;
        lwi_gauge gauge = lwi_gauge_in(s->voxel, &box);
        double middle[3];
        float density;
        lwi_vec3_write(middle, lwi_along(lwi_along(from.base, from.axis, from.length / 2),
                                         s->direction, s->leap / 2));
        LWI_TRY(lwi_voxel_densities(s->voxel, middle, 1, 0, &density, s->error));
        if (lwi_clearance(&gauge, density) > (from.length + s->leap) / 2 + from.radius)
            return LW_OK;
    }
    *way = 0;
    return LW_OK;
}

/* Metres to go next, or the contact that ends the sweep. */
static const lwi_contact *plan_advance(const sweeper *s, double *advance)
{
    *advance = s->reach;
    for (const lwi_contact *c = s->contacts.at; c < s->contacts.at + s->contacts.count; c++) {
        double nearing = -lwi_dot(c->normal, s->direction);
        if (nearing > GLANCING && c->gap <= s->tolerance)
            return c;
        double gap = c->gap + (nearing > GLANCING ? -0.25 : 3) * s->tolerance;
        if (gap < *advance * nearing)
            *advance = gap / nearing;
    }
    return NULL;
}

static lw_status back_off(sweeper *s, double free, double blocked, lwi_hit *hit)
{
    lwi_contact touched = s->contacts.at[0];
    while (blocked - free > s->tolerance) {
        double middle = (free + blocked) / 2;
        LWI_TRY(feel(s, middle, 0));
        bool touches = s->contacts.count && s->contacts.at[0].gap < 0;
        *(touches ? &blocked : &free) = middle;
        if (touches)
            touched = s->contacts.at[0];
    }
    *hit = hit_on(&touched, free);
    return LW_OK;
}

static lw_status report_inside(const sweeper *s, lwi_hit *hit)
{
    *hit = hit_on(&s->contacts.at[0], 0);
    hit->kind = LW_HIT_INSIDE;
    hit->depth = -s->contacts.at[0].gap;
    if (!s->contacts.buried)
        return LW_OK;
    hit->normal = lwi_voxel_up(s->voxel, hit->position);
    return lwi_normal_at(s->voxel, hit->position, &hit->normal, s->error);
}

lw_status lwi_sweep(const lw_voxel *voxel, const lwi_capsule *capsule, lwi_vec3 direction,
                    double length, lwi_hit *hit, lw_error *error)
{
    sweeper s = {voxel,
                 capsule,
                 direction,
                 length,
                 .reach = LWI_SURE_STEP * voxel->desc.voxel_size + capsule->radius / 4,
                 .tolerance = lwi_contact_tolerance(voxel, capsule->radius),
                 .error = error};
    double distance = 0, free = 0;
    for (;;) {
        LWI_TRY(feel(&s, distance, LWI_MIN(s.reach, length - distance + s.tolerance)));
        if (overlaps(&s))
            return distance > 0 ? back_off(&s, free, distance, hit) : report_inside(&s, hit);
        double advance, way;
        const lwi_contact *touched = plan_advance(&s, &advance);
        if (touched || distance >= length) {
            *hit = touched ? hit_on(touched, distance) : (lwi_hit){.distance = length};
            return LW_OK;
        }
        free = distance;
        for (bool open = s.contacts.count == 0; open && free<length; open = way> 0) {
            LWI_TRY(open_way(&s, free, &way));
            free = LWI_MIN(free + way, length);
        }
        distance = LWI_MIN(LWI_MAX(distance + advance, free), length);
    }
}
