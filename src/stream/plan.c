/* Planning a step: the edits, then the fluids and the wishes, then the meshes that they change. */
#include "stream/scene.h"

/* After so many steps of edits alone, one also grants wishes, so that digging cannot starve them.
 */
#define MOST_PUT_OFF 3
/* An edit in open air or deep rock is taken at once to its full detail, within so many grafts. */
#define EDIT_GRAFTS 512

typedef struct planner {
    lwi_scene *scene;
    lw_error *error;
} planner;

/* Visits each twig that any of the boxes reaches, before those below it. It reorders the boxes. */
static lw_status each_reached(planner *plan, lwi_twig twigs[8], lw_box *boxes, size_t count,
                              lwi_leaf_fn visit)
{
    for (lwi_twig *twig = twigs; twig < twigs + 8; twig++) {
        lw_box reach = lwi_chunk_reach(plan->scene, &twig->chunk);
        size_t near = 0;
        for (size_t i = 0; i < count; i++) {
            lw_box box = boxes[i];
            if (lwi_boxes_meet(&box, &reach)) {
                boxes[i] = boxes[near];
                boxes[near++] = box;
            }
        }
        if (near)
            LWI_TRY(visit(plan, twig));
        if (near && twig->children)
            LWI_TRY(each_reached(plan, twig->children, boxes, near, visit));
    }
    return LW_OK;
}

static lw_status each_changed(planner *plan, lwi_box_list *boxes, lwi_leaf_fn visit)
{
    return each_reached(plan, plan->scene->roots, boxes->at, boxes->count, visit);
}

static lw_status mark_flooded(void *data, lwi_twig *twig)
{
    (void)data;
    if (twig->pieces[LW_STREAM_PART_FLUID])
        twig->pieces[LW_STREAM_PART_FLUID]->stale = true;
    return LW_OK;
}

static lw_status mark_regrown(void *data, lwi_twig *twig)
{
    (void)data;
    if (twig->pieces[LW_STREAM_PART_PLANTS])
        twig->pieces[LW_STREAM_PART_PLANTS]->stale = true;
    return LW_OK;
}

static lw_status mark_stale(void *data, lwi_twig *twig)
{
    (void)data;
    twig->bare = LWI_UNKNOWN;
    for (int part = 0; part < LWI_PARTS; part++) {
        if (twig->pieces[part])
            twig->pieces[part]->stale = true;
    }
    return LW_OK;
}

static lw_status renew_content(void *data, lwi_twig *twig)
{
    planner *plan = data;
    if (twig->children || twig->chunk.content == LWI_HIDDEN)
        return LW_OK;
    uint16_t content;
    LWI_TRY(lwi_twig_content(plan->scene, twig, &content, plan->error));
    return content == twig->chunk.content
               ? LW_OK
               : lwi_settle_leaf(plan->scene, twig, EDIT_GRAFTS, plan->error);
}

static lw_status take_in_changes(planner *plan)
{
    lwi_scene *scene = plan->scene;
    lw_box *unnoted = scene->changes.at + scene->changes_noted;
    size_t count = scene->changes.count - scene->changes_noted;
    LWI_TRY(lwi_note_regrowth(scene, unnoted, count, plan->error));
    each_reached(plan, scene->roots, unnoted, count, mark_stale);
    lwi_stock_trim(scene, UINT64_MAX, unnoted, count);
    scene->changes_noted = scene->changes.count;
    return each_changed(plan, &scene->changes, renew_content);
}

/* A chunk cannot be meshed beside one that is too much finer. */
static lw_status split_if_too_coarse(void *data, lwi_twig *leaf)
{
    planner *plan = data;
    bool too_coarse = leaf->chunk.content == LW_CHUNK_SURFACE &&
                      leaf->chunk.level > LW_CHUNK_MAX_LEVEL_STEP &&
                      lwi_seams_of(plan->scene, &leaf->chunk).depth > LW_CHUNK_MAX_LEVEL_STEP;
    return too_coarse ? lwi_split_leaf(plan->scene, leaf, 0, plan->error) : LW_OK;
}

static lw_status list_jobs(void *data, lwi_twig *twig)
{
    planner *plan = data;
    lwi_scene *scene = plan->scene;
    lwi_step *step = &scene->step;
    if (twig->listed == step->serial)
        return LW_OK;
    twig->listed = step->serial;
    for (uint32_t part = 0; part < LWI_PARTS; part++) {
        if (!lwi_twig_has_part(scene, twig, part))
            continue;
        lwi_job job = {.twig = twig, .part = part};
        job.seams = part == LW_STREAM_PART_GROUND ? lwi_seams_of(scene, &twig->chunk).hash : 0;
        const lwi_piece *shown = twig->pieces[part];
        if (shown && !shown->stale && shown->seams == job.seams)
            continue;
        if (!LWI_ROOM_FOR_ONE(scene->context, step->jobs))
            return lwi_fail_memory(plan->error);
        job.piece = lwi_stock_take(scene, &job);
        step->jobs.at[step->jobs.count++] = job;
    }
    return LW_OK;
}

/* It also reaches the grafts that `visit` adds. */
static lw_status each_grafted(planner *plan, lwi_leaf_fn visit)
{
    const lwi_step *step = &plan->scene->step;
    for (size_t i = 0; i < step->grafts.count; i++)
        LWI_TRY(lwi_each_leaf_at(plan->scene, &step->grafts.at[i].twig->chunk, visit, plan));
    return LW_OK;
}

lw_status lwi_plan_step(lwi_scene *scene, lw_error *error)
{
    planner plan = {scene, error};
    lwi_step *step = &scene->step;
    step->serial++;
    step->wish_count = 0;
    step->least_need = INFINITY;
    step->edits = scene->changes.count > 0;
    step->refines = !step->edits || scene->put_off >= MOST_PUT_OFF;
    if (step->edits)
        LWI_TRY(take_in_changes(&plan));
    if (scene->regrowth.count) {
        each_changed(&plan, &scene->regrowth, mark_regrown);
        lwi_stock_trim(scene, UINT64_MAX, scene->regrowth.at, scene->regrowth.count);
    }
    if (step->refines) {
        LWI_TRY(lwi_read_fluid_message(scene, error));
        each_changed(&plan, &scene->floods, mark_flooded);
        LWI_TRY(lwi_grant_wishes(scene, scene->desc.batch_meshes, error));
    }
    LWI_TRY(each_grafted(&plan, split_if_too_coarse));
    LWI_TRY(each_changed(&plan, &scene->changes, list_jobs));
    LWI_TRY(each_changed(&plan, &scene->regrowth, list_jobs));
    if (step->refines)
        LWI_TRY(each_changed(&plan, &scene->floods, list_jobs));
    return each_grafted(&plan, list_jobs);
}
