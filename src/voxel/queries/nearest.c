/* The nearest surface by cutting planes (Kelley 1960).
 *
 * The field is made linear at a point, and the capsule's axis is projected onto the solid side of
 * that plane. If air is there, the plane found there cuts it off. So a face takes one round, an
 * edge two and a corner three. All searches go in step, so that one call samples for them all. */
#include "voxel/queries/nearest.h"

#define MOST_ROUNDS 16
#define MOST_SLIDES 6
#define MOST_DESCENTS 3

/* The point, three beside it for the gradient, and one that should be in the solid. */
#define PROBES 5
#define DEPTH 4 /* Of the last, in finite differences. */

/* Searches are one if their points are within this share of the lattice's spacing, and their last
 * planes within about 10 degrees. */
#define SAME_PLACE 0.2
#define SAME_WAY 0.985

/* A face is settled when it looks at the axis to within about 2 degrees. */
#define SETTLED_WAY 0.9994

static lwi_contact contact_at(const lwi_search *s, lwi_vec3 point)
{
    lwi_vec3 out = lwi_sub(lwi_nearest_on_axis(&s->capsule, point), point);
    double distance = lwi_length(out);
    return (lwi_contact){point, distance > 1e-12 ? lwi_unit(out) : s->capsule.axis,
                         distance - s->capsule.radius, LWI_THE_FIELD};
}

static void witness(lwi_search *s, lwi_vec3 point)
{
    lwi_contact contact = contact_at(s, point);
    if (contact.gap < s->reach + s->spacing)
        lwi_contacts_add(&s->witnesses, contact, s->tolerance);
}

static lwi_vec3 just_inside(const lwi_search *s, const lwi_seed *seed)
{
    lwi_vec3 inward = {0, 0, 0};
    for (uint32_t i = 0; i < seed->plane_count; i++)
        inward = lwi_add(inward, seed->planes[i].normal);
    return lwi_along(seed->point, lwi_unit(inward), DEPTH * s->difference);
}

static void drop_plane(lwi_seed *seed, uint32_t index)
{
    for (seed->plane_count--; index < seed->plane_count; index++) {
        seed->planes[index] = seed->planes[index + 1];
        seed->taken_at[index] = seed->taken_at[index + 1];
    }
}

/* Keeps those that hold the point back, and those of other faces that it only just lies on. */
static void keep_planes(const lwi_search *s, lwi_seed *seed, const lwi_projection *found)
{
    uint32_t kept = 0, count = found->count;
    for (uint32_t i = 0; i < count; i++)
        kept |= 1u << found->planes[i];
    for (uint32_t i = seed->plane_count; i-- > 0 && count < 3;) {
        lwi_plane plane = seed->planes[i];
        bool wanted = lwi_dot(plane.normal, seed->point) - plane.least < DEPTH * s->difference;
        for (uint32_t k = 0; k < seed->plane_count; k++)
            wanted &= !(kept >> k & 1) || lwi_dot(plane.normal, seed->planes[k].normal) < SAME_WAY;
        kept |= (uint32_t)wanted << i;
        count += wanted;
    }
    for (uint32_t i = seed->plane_count; i-- > 0;) {
        if (!(kept >> i & 1))
            drop_plane(seed, i);
    }
}

/* Moves to the nearest point that the planes allow. */
static bool project_axis(const lwi_search *s, lwi_seed *seed)
{
    lwi_projection found;
    for (int slide = 0; slide < MOST_SLIDES; slide++) {
        lwi_vec3 centre = lwi_nearest_on_axis(&s->capsule, seed->point);
        if (!lwi_project(seed->planes, seed->plane_count, centre, &found) || found.count == 0)
            return false;
        seed->point = found.point;
        lwi_vec3 slid = lwi_sub(lwi_nearest_on_axis(&s->capsule, seed->point), centre);
        if (lwi_length(slid) < s->tolerance)
            break;
    }
    keep_planes(s, seed, &found);
    seed->projected = true;
    return true;
}

/* A plane that was taken far away cuts off part of a hollow face, so each is taken again beside the
 * point. False if all are fresh. */
static bool refresh(const lwi_search *s, lwi_seed *seed)
{
    for (uint32_t i = 0; i < seed->plane_count; i++) {
        if (lwi_length(lwi_sub(seed->taken_at[i], seed->point)) > SAME_PLACE * s->spacing) {
            seed->point = lwi_along(seed->point, seed->planes[i].normal, -DEPTH * s->difference);
            seed->projected = false;
            drop_plane(seed, i);
            return true;
        }
    }
    return false;
}

/* Records a point of the surface; true if the search should go on from it. */
static bool arrive(lwi_search *s, lwi_seed *seed, lwi_vec3 outward, bool backed)
{
    if (!backed) { /* An edge that has one plane yet, or a mere seam. */
        seed->point = just_inside(s, seed);
        seed->projected = false;
        return true;
    }
    lwi_contact contact = contact_at(s, seed->point);
    double agreement = seed->plane_count == 1 ? lwi_dot(outward, contact.normal) : 0;
    if (agreement > SAME_WAY)
        contact.normal = outward;
    if (contact.gap <= s->reach)
        lwi_contacts_add(s->contacts, contact, s->tolerance);
    return agreement < SETTLED_WAY && refresh(s, seed);
}

/* Takes in a seed's probes; false when its search is over. */
static bool advance(lwi_search *s, lwi_seed *seed, const float d[PROBES])
{
    lwi_vec3 gradient = {(double)d[1] - d[0], (double)d[2] - d[0], (double)d[3] - d[0]};
    double slope = lwi_length(gradient) / s->difference;
    if (!(slope > 0))
        return false;
    double height = d[0] / slope;
    /* A search that is slow to settle is taken as it is. */
    double tolerance = s->tolerance * LWI_MAX(2.0 * seed->rounds - MOST_ROUNDS, 1);
    if (seed->projected && fabs(height) <= tolerance)
        return arrive(s, seed, lwi_unit(gradient), lwi_is_solid(d[4]));
    if (height < 0 && seed->rounds)
        witness(s, seed->point);
    if (height < 0 && seed->projected) /* The solid is hollow here, so old planes mislead. */
        seed->plane_count = 0;
    lwi_vec3 inward = lwi_scale(lwi_unit(gradient), -1);
    seed->taken_at[seed->plane_count] = seed->point;
    seed->planes[seed->plane_count++] = (lwi_plane){inward, lwi_dot(inward, seed->point) + height};
    lwi_vec3 from = seed->point;
    if (project_axis(s, seed) && contact_at(s, seed->point).gap < s->reach + s->spacing / 2)
        return true;
    /* Near a thin blade the planes may lead nowhere, so the search just goes down to the surface.
     */
    seed->point = lwi_along(from, inward, height + DEPTH * s->difference);
    seed->plane_count = 0;
    seed->projected = false;
    return seed->descents++ < MOST_DESCENTS && height > 0 && height < s->spacing &&
           contact_at(s, seed->point).gap < s->reach;
}

static bool is_repeat(const lwi_search *s, const lwi_seed *seed, uint32_t among)
{
    double near = SAME_PLACE * s->spacing;
    for (const lwi_seed *other = s->seeds; other < s->seeds + among; other++) {
        lwi_vec3 apart = lwi_sub(other->point, seed->point);
        if (other->plane_count == seed->plane_count && other->projected && seed->projected &&
            lwi_dot(apart, apart) < near * near &&
            lwi_dot(other->planes[other->plane_count - 1].normal,
                    seed->planes[seed->plane_count - 1].normal) > SAME_WAY)
            return true;
    }
    return false;
}

static lw_status run_round(lwi_search *s)
{
    double positions[LWI_MOST_SEEDS * PROBES][3];
    float densities[LWI_MOST_SEEDS * PROBES + 1] = {0};
    uint32_t count = 0, kept = 0;
    for (const lwi_seed *seed = s->seeds; seed < s->seeds + s->seed_count; seed++) {
        for (int k = 0; k < 4; k++, count++) {
            lwi_vec3_write(positions[count], lwi_add(s->origin, seed->point));
            if (k)
                positions[count][k - 1] += s->difference;
        }
        if (seed->plane_count)
            lwi_vec3_write(positions[count++], lwi_add(s->origin, just_inside(s, seed)));
    }
    LWI_TRY(lwi_voxel_densities(s->voxel, (double *)positions, count, 0, densities, s->error));
    const float *next = densities;
    for (uint32_t i = 0; i < s->seed_count; i++) {
        lwi_seed seed = s->seeds[i];
        const float *own = next;
        next += seed.plane_count ? PROBES : PROBES - 1;
        if (advance(s, &seed, own) && ++seed.rounds < MOST_ROUNDS && !is_repeat(s, &seed, kept))
            s->seeds[kept++] = seed;
    }
    s->seed_count = kept;
    return LW_OK;
}

lw_status lwi_search_from(lwi_search *s, lwi_vec3 point, float density)
{
    if (lwi_is_solid(density))
        witness(s, point);
    while (s->seed_count == LWI_MOST_SEEDS)
        LWI_TRY(run_round(s));
    s->seeds[s->seed_count++] = (lwi_seed){.point = point};
    return LW_OK;
}

static bool is_hidden(const lwi_contacts *contacts, lwi_vec3 point, double tolerance)
{
    for (const lwi_contact *c = contacts->at; c < contacts->at + contacts->count; c++) {
        if (lwi_dot(c->normal, lwi_sub(point, c->point)) <= tolerance)
            return true;
    }
    return false;
}

lw_status lwi_search_finish(lwi_search *s)
{
    while (s->seed_count)
        LWI_TRY(run_round(s));
    for (const lwi_contact *w = s->witnesses.at; w < s->witnesses.at + s->witnesses.count; w++) {
        if (is_hidden(s->contacts, w->point, s->tolerance))
            continue;
        lwi_vec3 centre = lwi_nearest_on_axis(&s->capsule, w->point);
        lwi_hit hit;
        LWI_TRY(lwi_trace(s->voxel, lwi_add(s->origin, centre), lwi_scale(w->normal, -1),
                          w->gap + s->capsule.radius, &hit, s->error));
        lwi_contact contact = {lwi_along(centre, w->normal, -hit.distance), w->normal,
                               hit.distance - s->capsule.radius, LWI_THE_FIELD};
        if (contact.gap <= s->reach)
            lwi_contacts_add(s->contacts, contact, s->tolerance);
    }
    return LW_OK;
}
