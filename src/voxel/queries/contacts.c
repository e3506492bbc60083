/* Where the field comes near a capsule. A lattice is laid round it, coarse where that shows only
 * air, and a search starts from each sample at the surface. */
#include "voxel/queries/nearest.h"

#define BATCH 32 /* Small, since a terrain needs most of the stack. */

/* Under three batches wait at the top, and one at each of up to eight levels below. */
#define MOST_CELLS (12 * BATCH)

/* Cells from the axis outward, in the coarsest lattice. */
#define MOST_RINGS 3

/* Edits leave blades and splinters, which a closer lattice finds. */
#define EDITED_SPACING 0.7

#define HALF_DIAGONAL 0.867

/* Gaps are found to this share of the smallest form that matters. */
#define TOLERANCE_SHARE (1.0 / 2048)

/* Normals within about 2 degrees make one contact. */
#define SAME_NORMAL 0.9994

/* Its centre is counted in halves of the finest spacing: across, across and along the axis. */
typedef struct cell {
    int16_t centre[3];
    int16_t level;
} cell;

typedef struct lattice {
    lwi_search search;
    lwi_vec3 axes[3], middle;
    lwi_gauge gauge;
    cell cells[MOST_CELLS];
    uint32_t count;
} lattice;

/* Metres: a voxel, or less for a capsule that is much smaller than one. */
static double grain(const lw_voxel *voxel, double radius)
{
    return lwi_clamp(3 * radius, voxel->desc.voxel_size / 32, voxel->desc.voxel_size);
}

double lwi_contact_tolerance(const lw_voxel *voxel, double radius)
{
    return TOLERANCE_SHARE * grain(voxel, radius);
}

static bool hides(const lwi_contact *near, const lwi_contact *far, double tolerance)
{
    return near->collider == LWI_THE_FIELD && far->collider == LWI_THE_FIELD &&
           (lwi_dot(near->normal, far->normal) > SAME_NORMAL ||
            lwi_dot(near->normal, lwi_sub(far->point, near->point)) <= tolerance);
}

void lwi_contacts_add(lwi_contacts *contacts, lwi_contact contact, double tolerance)
{
    uint32_t place = 0;
    for (; place < contacts->count && contacts->at[place].gap <= contact.gap; place++) {
        if (hides(&contacts->at[place], &contact, tolerance))
            return;
    }
    if (place == LWI_MOST_CONTACTS)
        return;
    uint32_t kept = place;
    for (uint32_t i = place; i < contacts->count; i++) {
        if (kept < LWI_MOST_CONTACTS - 1 && !hides(&contact, &contacts->at[i], tolerance))
            contacts->at[kept++] = contacts->at[i];
    }
    memmove(contacts->at + place + 1, contacts->at + place, (kept - place) * sizeof contact);
    contacts->at[place] = contact;
    contacts->count = kept + 1;
}

static lwi_vec3 centre_of(const lattice *l, cell c)
{
    lwi_vec3 point = l->middle;
    for (int k = 0; k < 3; k++)
        point = lwi_along(point, l->axes[k], c.centre[k] * l->search.spacing / 2);
    return point;
}

static double side_of(const lattice *l, cell c)
{
    return l->search.spacing * (1 << c.level);
}

/* The margin is such that a wall within reach has a sample in it. */
static void offer(lattice *l, cell c)
{
    const lwi_search *s = &l->search;
    lwi_vec3 point = centre_of(l, c);
    lwi_vec3 out = lwi_sub(point, lwi_nearest_on_axis(&s->capsule, point));
    double most =
        s->capsule.radius + s->reach + s->spacing + HALF_DIAGONAL * (side_of(l, c) - s->spacing);
    if (lwi_dot(out, out) <= most * most)
        l->cells[l->count++] = c;
}

static void split(lattice *l, cell c)
{
    for (int child = 0; child < 8; child++) {
        cell part = {.level = (int16_t)(c.level - 1)};
        for (int k = 0; k < 3; k++)
            part.centre[k] = (int16_t)(c.centre[k] + (child >> k & 1 ? 1 : -1) * (1 << part.level));
        offer(l, part);
    }
}

/* The steepest change from one of a batch's samples to the next. */
static double slope_among(const lwi_vec3 *points, const float *densities, uint32_t count)
{
    double steepest = 0;
    for (uint32_t i = 1; i < count; i++) {
        lwi_vec3 apart = lwi_sub(points[i], points[i - 1]);
        double change = (double)densities[i] - densities[i - 1];
        steepest = LWI_MAX(steepest, change * change / lwi_dot(apart, apart));
    }
    return sqrt(steepest);
}

static bool is_worth_splitting(const lattice *l, cell c, lwi_vec3 point, float density)
{
    double side = side_of(l, c);
    if (l->gauge.metres_per_unit > 0)
        return lwi_clearance(&l->gauge, fabsf(density)) < HALF_DIAGONAL * side;
    lwi_vec3 at = lwi_add(l->search.origin, point);
    lw_box box = lwi_box_between(at, at, HALF_DIAGONAL * side);
    return lwi_is_solid(density) || !lwi_box_is_air(l->search.voxel, &box);
}

/* Samples the last cells: a batch of the finest, or as many coarse ones as split into a batch. */
static lw_status sample_cells(lattice *l)
{
    lwi_search *s = &l->search;
    cell cells[BATCH];
    lwi_vec3 points[BATCH];
    double positions[BATCH][3];
    float densities[BATCH];
    int level = l->cells[l->count - 1].level;
    uint32_t count = 0;
    for (; l->count && count < (level ? BATCH / 8 : BATCH) && l->cells[l->count - 1].level == level;
         count++) {
        cells[count] = l->cells[--l->count];
        points[count] = centre_of(l, cells[count]);
        lwi_vec3_write(positions[count], lwi_add(s->origin, points[count]));
    }
    LWI_TRY(lwi_voxel_densities(s->voxel, (double *)positions, count, 0, densities, s->error));
    /* Air this near the surface may be beside a corner that no sample is in. */
    double slope = l->gauge.edited ? 1 : slope_among(points, densities, count);
    double near = HALF_DIAGONAL * s->spacing * slope;
    for (uint32_t i = 0; i < count; i++) {
        if (level && is_worth_splitting(l, cells[i], points[i], densities[i]))
            split(l, cells[i]);
        else if (lwi_is_solid(densities[i]) || (!level && densities[i] < near))
            LWI_TRY(lwi_search_from(s, points[i], densities[i]));
    }
    return LW_OK;
}

static lw_status sample_lattice(lattice *l)
{
    const lwi_search *s = &l->search;
    double out = (s->capsule.radius + s->reach) / s->spacing + 1;
    int level = 0;
    while (out > (MOST_RINGS + 0.5) * (1 << level))
        level++;
    int layers = (int)((out + s->capsule.length / 2 / s->spacing) / (1 << level) + 0.5);
    int step = 2 << level;
    for (int z = -layers; z <= layers; z++) {
        for (int y = -MOST_RINGS; y <= MOST_RINGS; y++) {
            for (int x = -MOST_RINGS; x <= MOST_RINGS; x++)
                offer(l, (cell){{(int16_t)(x * step), (int16_t)(y * step), (int16_t)(z * step)},
                                (int16_t)level});
        }
        while (l->count >= (z < layers ? BATCH : 1))
            LWI_TRY(sample_cells(l));
    }
    return LW_OK;
}

/* Looks for solid on the axis, and starts searches from it: where the field is a true distance,
 * they lead straight to the nearest surface. Gives the distance from the axis that is surely free.
 */
static lw_status sample_axis(lattice *l, double *free)
{
    lwi_search *s = &l->search;
    uint32_t spans = (uint32_t)ceil(s->capsule.length / s->spacing);
    double step = spans ? s->capsule.length / spans : 0, positions[BATCH][3];
    float densities[BATCH];
    *free = LWI_FAR;
    for (uint32_t first = 0; first <= spans; first += BATCH) {
        uint32_t count = LWI_MIN(spans + 1 - first, BATCH);
        for (uint32_t i = 0; i < count; i++)
            lwi_vec3_write(positions[i], lwi_along(s->origin, s->capsule.axis, step * (first + i)));
        LWI_TRY(lwi_voxel_densities(s->voxel, (double *)positions, count, 0, densities, s->error));
        for (uint32_t i = 0; i < count; i++) {
            lwi_vec3 point = lwi_scale(s->capsule.axis, step * (first + i));
            double clear = lwi_clearance(&l->gauge, densities[i]) - step / 2;
            *free = LWI_MIN(*free, clear);
            if (lwi_is_solid(densities[i])) {
                *s->contacts = (lwi_contacts){
                    {{point, s->capsule.axis, -s->capsule.radius, LWI_THE_FIELD}}, 1, true};
                return LW_OK;
            }
            if (clear < s->capsule.radius + s->reach)
                LWI_TRY(lwi_search_from(s, point, densities[i]));
        }
    }
    return LW_OK;
}

lw_status lwi_find_contacts(const lw_voxel *voxel, const lwi_capsule *capsule, double reach,
                            lwi_contacts *contacts, lw_error *error)
{
    double size = voxel->desc.voxel_size, free;
    lattice l;
    lw_box box = lwi_capsule_box(capsule, reach + 2 * LWI_SURE_STEP * size);
    l.gauge = lwi_gauge_in(voxel, &box);
    double spacing = (capsule->radius + reach / 2) * (l.gauge.edited ? EDITED_SPACING : 1);
    l.search =
        (lwi_search){.voxel = voxel,
                     .origin = capsule->base,
                     .capsule = {{0, 0, 0}, capsule->axis, capsule->length, capsule->radius},
                     .reach = reach,
                     .spacing = lwi_clamp(spacing, size / 16, LWI_SURE_STEP * size),
                     .tolerance = lwi_contact_tolerance(voxel, capsule->radius),
                     .difference = lwi_difference_step(voxel, grain(voxel, capsule->radius) / 2),
                     .contacts = contacts,
                     .error = error};
    l.axes[2] = capsule->axis;
    l.axes[0] = lwi_any_across(capsule->axis);
    l.axes[1] = lwi_cross(l.axes[2], l.axes[0]);
    l.middle = lwi_scale(capsule->axis, capsule->length / 2);
    l.count = contacts->count = 0;
    contacts->buried = false;
    if (l.gauge.metres_per_unit == 0 && lwi_box_is_air(voxel, &box))
        return LW_OK;
    LWI_TRY(sample_axis(&l, &free));
    if (!contacts->buried && free < capsule->radius + reach) {
        LWI_TRY(sample_lattice(&l));
        LWI_TRY(lwi_search_finish(&l.search));
    }
    for (uint32_t i = 0; i < contacts->count; i++)
        contacts->at[i].point = lwi_add(contacts->at[i].point, capsule->base);
    return LW_OK;
}
