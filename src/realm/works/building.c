/* Building, a few edits at a time and nearest to a viewer first. */
#include "realm/works/works.h"
#include "voxel/edits/edits.h"

/* A tick's allowance, and what is charged against it, in the time of one box's edit. */
#define ALLOWANCE 36
#define BOX_COST 1
#define FORMULA_COST 2
#define START_COST 3
#define RUIN_COST 12
#define RUBBLE_FACTOR 3    /* A ruin's edits lie in heaps, which makes each dearer. */
#define DESIGNED_AREA 50.0 /* Square metres of a plot. */

static void settle(lwi_works *works, lwi_work work, uint32_t how)
{
    if (work.town == LWI_WORK_BRIDGES) {
        works->bridges[work.index].state = how;
        return;
    }
    works->plots[works->towns[work.town].first_plot + work.index] = (uint8_t)how;
    works->towns[work.town].left--;
}

static void end_job(lwi_works *works, uint32_t how)
{
    settle(works, works->facts.job, how);
    lw_structure_destroy(works->design);
    works->design = NULL;
    works->facts.job = (lwi_work){LWI_NO_INDEX, 0};
    works->facts.laid = 0;
}

static bool has_job(const lwi_works *works)
{
    return works->facts.job.town != LWI_NO_INDEX;
}

static void start_job(lw_realm *realm, lwi_work work)
{
    if (lwi_work_stays_empty(realm, work))
        settle(realm->works, work, LWI_WORK_VACANT);
    else
        realm->works->facts.job = work;
}

/* A job that the ground will not bear is given up. */
static lw_status design_job(lw_realm *realm, lw_error *error)
{
    lwi_works *works = realm->works;
    lwi_work job = works->facts.job;
    if (works->design || !has_job(works))
        return LW_OK;
    lw_status status = lwi_works_design(realm, job, &works->design, NULL);
    if (status == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    if (status != LW_OK)
        end_job(works, LWI_WORK_VACANT);
    return LW_OK;
}

/* Lays the job's next edits, up to an allowance from which it takes their cost. */
static lw_status go_on(lw_realm *realm, uint32_t allowance, uint32_t *spent, lw_error *error)
{
    lwi_works *works = realm->works;
    LWI_TRY(design_job(realm, error));
    if (!has_job(works))
        return LW_OK;
    const lw_structure *design = works->design;
    lwi_work job = works->facts.job;
    size_t first = works->facts.laid, end = first;
    uint32_t cost = *spent, factor = design->decay > 0 ? RUBBLE_FACTOR : 1;
    for (; end < design->block_count && cost < allowance; end++)
        cost += factor * (design->edits[end].formula ? FORMULA_COST : BOX_COST);
    if (end > first) {
        LWI_TRY(lwi_voxel_deposit(realm->voxel, design->edits + first, end - first, error));
        works->facts.laid = (uint32_t)end;
        *spent = cost;
    }
    if (end < design->block_count || cost >= allowance)
        return LW_OK;
    if (job.town == LWI_WORK_BRIDGES)
        works->bridges[job.index].crown = design->pose.origin;
    else
        LWI_TRY(lwi_works_overgrow(realm, job.town, design, error));
    end_job(works, LWI_WORK_BUILT);
    return LW_OK;
}

lw_status lwi_works_finish(lw_realm *realm, lw_error *error)
{
    uint32_t spent = 0;
    return go_on(realm, UINT32_MAX, &spent, error);
}

lw_status lwi_works_build(lw_realm *realm, lwi_work work, lw_error *error)
{
    LWI_TRY(lwi_works_finish(realm, error));
    if (lwi_work_state(realm->works, work) & LWI_WORK_SETTLED)
        return LW_OK;
    start_job(realm, work);
    return lwi_works_finish(realm, error);
}

static double distance_to(const lw_realm *realm, lwi_work work, lwi_vec3 position)
{
    if (work.town != LWI_WORK_BRIDGES) {
        const double *middle = realm->towns[work.town].plan->plots[work.index].position;
        return lwi_length(lwi_datum_offset(&realm->works->datum, position, lwi_vec3_at(middle)));
    }
    const lwi_vec3 *ends = realm->works->bridges[work.index].ends;
    lwi_vec3 run = lwi_sub(ends[1], ends[0]);
    lwi_vec3 gap = lwi_datum_offset(&realm->works->datum, ends[0], position);
    double share = lwi_clamp(lwi_dot(gap, run) / (lwi_dot(run, run) + 1e-9), 0, 1);
    return lwi_length(lwi_sub(gap, lwi_scale(run, share)));
}

/* Goes through the works that are not settled. Start it with its first two fields alone. */
typedef struct search {
    lwi_vec3 position;
    double reach;          /* It may be narrowed on the way. */
    uint32_t group, index; /* The bridges, and then each town. */
    lwi_work found;
    double distance;
} search;

/* How many of a group's works to look at. */
static size_t group_size(const lw_realm *realm, const search *near)
{
    const lwi_works *works = realm->works;
    if (near->group == 0)
        return works->bridge_count;
    const lwi_realm_town *town = &realm->towns[near->group - 1];
    if (works->towns[near->group - 1].left == 0)
        return 0;
    /* Its radius is level, and its plots may be uphill. */
    double reach = near->reach + 2 * town->plan->info.radius;
    lwi_vec3 gap = lwi_datum_offset(&works->datum, town->facts.position, near->position);
    return lwi_dot(gap, gap) <= reach * reach ? town->plan->plot_count : 0;
}

static bool find_next(const lw_realm *realm, search *near)
{
    for (; near->group <= realm->works->town_count; near->group++, near->index = 0) {
        for (size_t count = group_size(realm, near); near->index < count;) {
            lwi_work work = {near->group ? near->group - 1 : LWI_WORK_BRIDGES, near->index++};
            if (lwi_work_state(realm->works, work) & LWI_WORK_SETTLED)
                continue;
            near->found = work;
            near->distance = distance_to(realm, work, near->position);
            if (near->distance < near->reach)
                return true;
        }
    }
    return false;
}

static bool find_nearest(const lw_realm *realm, lwi_work *nearest)
{
    double least = INFINITY;
    search near = {.reach = 0};
    for (uint32_t cursor = 0; lwi_folk_next_viewer(realm, &cursor, &near.position, &near.reach);) {
        near.group = near.index = 0;
        near.reach = LWI_MIN(near.reach, least);
        while (find_next(realm, &near)) {
            *nearest = near.found;
            least = near.reach = near.distance;
        }
    }
    return least < INFINITY;
}

static uint32_t design_cost(const lw_realm *realm, lwi_work work)
{
    if (work.town == LWI_WORK_BRIDGES)
        return ALLOWANCE;
    const lw_structure_plot *plot = &realm->towns[work.town].plan->plots[work.index];
    double cost = plot->width * plot->depth / DESIGNED_AREA;
    cost += realm->towns[work.town].facts.abandoned > 0 ? RUIN_COST : 0;
    return (uint32_t)lwi_clamp(cost, 0, ALLOWANCE);
}

lw_status lwi_works_build_some(lw_realm *realm, lw_error *error)
{
    lwi_works *works = realm->works;
    uint32_t *spent = &works->facts.spent;
    while (*spent < ALLOWANCE) {
        lwi_work work = {0, 0};
        if (has_job(works)) {
            LWI_TRY(go_on(realm, ALLOWANCE, spent, error));
        } else if (find_nearest(realm, &work)) {
            start_job(realm, work);
            *spent += START_COST + (has_job(works) ? design_cost(realm, work) : 0);
        } else {
            break;
        }
    }
    LWI_TRY(design_job(realm, error));
    *spent = 0;
    return LW_OK;
}

lw_status lw_realm_build_near(lw_realm *realm, const double *position, double reach,
                              lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_TRY(lwi_realm_check_position("position", position, error));
    LWI_TRY(lwi_check_range("reach", reach, 0, LWI_FARTHEST, error));
    if (!realm->works || !lwi_realm_wired(realm, LW_REALM_BUILDINGS))
        return LW_OK;
    search near = {lwi_vec3_at(position), .reach = reach};
    while (find_next(realm, &near))
        LWI_TRY(lwi_works_build(realm, near.found, error));
    return LW_OK;
}
