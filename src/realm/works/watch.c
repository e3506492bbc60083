/* Hearing of the host's edits. A bridge is built just before an edit reaches it, so that it is as
 * if it had always stood; a plot that an edit reaches first is left to the host. */
#include "realm/works/works.h"
#include "voxel/edits/ledger.h"

/* Metres. */
#define EAVES 0.5
#define FOOTINGS 2.0
#define ABOUT_DECK 6.0 /* Holds its hump, its cutting and its parapets. */
#define HUMP 0.08      /* Of its length, at most. */

lw_voxel lwi_works_confirmed(const lw_realm *realm)
{
    lw_voxel field = *realm->voxel;
    field.edits = field.ledger->confirmed;
    return field;
}

static double half_height(const lwi_footprint *base)
{
    return (base->height + FOOTINGS) / 2;
}

static lwi_vec3 centre_of(const lwi_footprint *base)
{
    return lwi_add(base->middle, lwi_scale(base->up, half_height(base) - FOOTINGS));
}

static lwi_vec3 magnitudes(lwi_vec3 way, double times)
{
    return (lwi_vec3){fabs(way.x) * times, fabs(way.y) * times, fabs(way.z) * times};
}

static lw_box box_of(const lwi_footprint *base)
{
    lwi_vec3 half = lwi_add(lwi_add(magnitudes(base->across, base->half_width + EAVES),
                                    magnitudes(base->front, base->half_depth + EAVES)),
                            magnitudes(base->up, half_height(base)));
    lwi_vec3 least = lwi_sub(centre_of(base), half), most = lwi_add(centre_of(base), half);
    return (lw_box){{least.x, least.y, least.z}, {most.x, most.y, most.z}};
}

lw_box lwi_work_box(const lw_realm *realm, lwi_work work)
{
    if (work.town != LWI_WORK_BRIDGES) {
        lwi_footprint base = lwi_works_footprint(realm, work.town, work.index);
        return box_of(&base);
    }
    const lwi_bridge *bridge = &realm->works->bridges[work.index];
    double margin = ABOUT_DECK + HUMP * lwi_length(lwi_sub(bridge->ends[1], bridge->ends[0]));
    lw_box box = lwi_box_about(bridge->ends[0], margin),
           far = lwi_box_about(bridge->ends[1], margin);
    lwi_box_include(&box, far.least, far.most);
    return box;
}

bool lwi_work_is_disturbed(const lw_realm *realm, lwi_work work)
{
    if (!(lwi_work_state(realm->works, work) & LWI_WORK_TOUCHED))
        return false;
    lw_voxel field = lwi_works_confirmed(realm);
    lw_box box = lwi_work_box(realm, work);
    return lwi_edits_in(&field, &box) != 0;
}

static bool reaches(const lw_realm *realm, const lw_box *box, lwi_work work)
{
    lw_box own = lwi_work_box(realm, work);
    if (!lwi_boxes_meet(box, &own))
        return false;
    if (work.town == LWI_WORK_BRIDGES)
        return true;
    lwi_footprint base = lwi_works_footprint(realm, work.town, work.index);
    lwi_vec3 half = lwi_scale(lwi_sub(lwi_vec3_at(box->most), lwi_vec3_at(box->least)), 0.5);
    lwi_vec3 gap = lwi_sub(lwi_add(lwi_vec3_at(box->least), half), centre_of(&base));
    const lwi_vec3 axes[] = {base.across, base.front, base.up};
    const double sides[] = {base.half_width + EAVES, base.half_depth + EAVES, half_height(&base)};
    for (int i = 0; i < 3; i++) {
        if (fabs(lwi_dot(gap, axes[i])) > sides[i] + lwi_dot(magnitudes(axes[i], 1), half))
            return false;
    }
    return true;
}

static lw_status before_edit(void *user, const lw_box *box, lw_error *error)
{
    lw_realm *realm = user;
    lwi_works *works = realm->works;
    if (works->facts.job.town != LWI_NO_INDEX && reaches(realm, box, works->facts.job))
        LWI_TRY(lwi_works_finish(realm, error));
    for (uint32_t i = 0; lwi_realm_wired(realm, LW_REALM_BUILDINGS) && i < works->bridge_count;
         i++) {
        lwi_work work = {LWI_WORK_BRIDGES, i};
        if (!(works->bridges[i].state & LWI_WORK_SETTLED) && reaches(realm, box, work))
            LWI_TRY(lwi_works_build(realm, work, error));
    }
    return LW_OK;
}

static bool is_within(const lw_box *box, const double *position, double reach)
{
    lw_box about = lwi_box_about(lwi_vec3_at(position), reach);
    return lwi_boxes_meet(box, &about);
}

static void after_edit(void *user, const lw_box *box)
{
    lw_realm *realm = user;
    lwi_works *works = realm->works;
    for (uint32_t i = 0; i < works->bridge_count; i++) {
        if (reaches(realm, box, (lwi_work){LWI_WORK_BRIDGES, i}))
            works->bridges[i].state |= LWI_WORK_TOUCHED;
    }
    for (uint32_t town = 0; town < works->town_count; town++) {
        const lw_structure_plan *plan = realm->towns[town].plan;
        if (!plan || !is_within(box, plan->info.centre, 2 * plan->info.radius + LWI_LARGEST_PLOT))
            continue;
        for (uint32_t i = 0; i < plan->plot_count; i++) {
            if (is_within(box, plan->plots[i].position, LWI_LARGEST_PLOT) &&
                reaches(realm, box, (lwi_work){town, i}))
                works->plots[works->towns[town].first_plot + i] |= LWI_WORK_TOUCHED;
        }
    }
}

void lwi_works_watch(lw_realm *realm)
{
    lwi_voxel_watch(realm->voxel, (lwi_edit_watcher){before_edit, after_edit, realm});
}
