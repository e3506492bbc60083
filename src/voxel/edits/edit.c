/* Making edits, and undoing them. */
#include "core/desc.h"
#include "core/memory.h"
#include "voxel/edits/ledger.h"

/* When nature has added more shapes than this since the last edit, none can be undone. */
#define MOST_DEPOSITS 65536

/* Puts a tree in place as the next revision. It takes over the caller's share, even when it fails.
 */
static lw_status commit(lw_voxel *voxel, lwi_change *change, lwi_node *confirmed,
                        const lwi_spring *springs, size_t spring_count)
{
    lwi_node *shown = lwi_with_predictions(change, confirmed, 0);
    if (change->status == LW_OK) {
        lwi_boxes changed;
        lwi_compare(voxel, voxel->ledger->confirmed, confirmed, &changed);
        change->status = lwi_fluids_disturb(voxel, changed.at, changed.count, springs, spring_count,
                                            change->error);
    }
    if (change->status != LW_OK) {
        lwi_node_release(shown);
        lwi_node_release(confirmed);
        return change->status;
    }
    lwi_show(voxel, confirmed, shown);
    lwi_voxel_advance(voxel);
    return LW_OK;
}

static lw_status commit_plan(lw_voxel *voxel, lwi_plan *plan)
{
    return commit(voxel, &plan->change, lwi_node_share(plan->field.edits), plan->springs,
                  plan->spring_count);
}

static lwi_undo *newest_undo(const lwi_ledger *ledger)
{
    return &ledger->undo[(ledger->undo_first + ledger->undo_count - 1) % ledger->undo_depth];
}

/* Takes over the share of `before`. */
static void remember(lwi_ledger *ledger, lwi_node *before)
{
    if (ledger->undo_depth == 0) {
        lwi_node_release(before);
        return;
    }
    if (ledger->undo_count == ledger->undo_depth) {
        lwi_node_release(ledger->undo[ledger->undo_first].before);
        lwi_shapes_free(&ledger->undo[ledger->undo_first].deposits);
        ledger->undo_first = (ledger->undo_first + 1) % ledger->undo_depth;
        ledger->undo_count--;
    }
    ledger->undo_count++;
    *newest_undo(ledger) = (lwi_undo){.before = before};
}

static lw_box box_without_band(const lwi_shape *shape)
{
    return lwi_box_grown(shape->box, -shape->band);
}

static lw_status make_report(const lw_voxel *voxel, const lwi_plan *plan, lw_edit_report *report,
                             lw_error *error)
{
    lw_voxel before = plan->field;
    before.edits = voxel->ledger->confirmed;
    *report = (lw_edit_report){.revision = plan->change.revision, .box = LWI_NOWHERE};
    for (size_t i = 0; i < plan->shapes.count; i++) {
        lw_box box = box_without_band(plan->shapes.at[i]);
        lwi_box_include(&report->box, box.least, box.most);
    }
    LWI_TRY(lwi_measure_volumes(&before, &plan->field, &plan->shapes, report, error));
    return lwi_find_pieces(&before, &plan->field, &plan->shapes, report, error);
}

void lwi_voxel_watch(lw_voxel *voxel, lwi_edit_watcher watcher)
{
    voxel->ledger->watcher = watcher;
}

/* The plan is made again if the watcher changes the ground that it was made for. */
static lw_status plan_watched(lw_voxel *voxel, const lw_edit_desc *edits, size_t count,
                              lwi_plan *plan, lw_error *error)
{
    const lwi_edit_watcher *watcher = &voxel->ledger->watcher;
    uint64_t revision = voxel->revision;
    LWI_TRY(lwi_plan_edits(voxel, voxel->ledger->confirmed, edits, count, plan, error));
    for (size_t i = 0; watcher->before && i < plan->shapes.count; i++)
        LWI_TRY(watcher->before(watcher->user, &plan->shapes.at[i]->box, error));
    if (voxel->revision == revision)
        return LW_OK;
    lwi_plan_free(plan);
    return lwi_plan_edits(voxel, voxel->ledger->confirmed, edits, count, plan, error);
}

lw_status lw_voxel_edit(lw_voxel *voxel, const lw_edit_desc *edits, size_t count,
                        lw_edit_report *report, size_t report_size, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    lwi_plan plan;
    lw_edit_report record;
    lw_status status = plan_watched(voxel, edits, count, &plan, error);
    lwi_node *before = lwi_node_share(voxel->ledger->confirmed);
    if (status == LW_OK && report)
        status = make_report(voxel, &plan, &record, error);
    if (status == LW_OK)
        status = commit_plan(voxel, &plan);
    const lwi_edit_watcher *watcher = &voxel->ledger->watcher;
    for (size_t i = 0; status == LW_OK && watcher->after && i < plan.shapes.count; i++) {
        lw_box box = box_without_band(plan.shapes.at[i]);
        watcher->after(watcher->user, &box);
    }
    lwi_plan_free(&plan);
    if (status != LW_OK) {
        lwi_node_release(before);
        return status;
    }
    remember(voxel->ledger, before);
    if (report)
        lwi_record_write(report, report_size, &record, sizeof record);
    return LW_OK;
}

static bool make_room(lw_context *context, lwi_shapes *list, size_t more)
{
    return lwi_grow(context, &list->at, &list->capacity, list->count + more, sizeof(lwi_shape *));
}

/* Room has been made. */
static void move_shapes(lwi_shapes *from, lwi_shapes *to)
{
    for (size_t i = 0; i < from->count; i++)
        to->at[to->count++] = from->at[i];
    from->count = 0;
}

lw_status lwi_voxel_deposit(lw_voxel *voxel, const lw_edit_desc *edits, size_t count,
                            lw_error *error)
{
    lwi_ledger *ledger = voxel->ledger;
    lwi_shapes *kept = ledger->undo_count ? &newest_undo(ledger)->deposits : NULL;
    lwi_plan plan;
    lw_status status = lwi_plan_edits(voxel, ledger->confirmed, edits, count, &plan, error);
    if (status == LW_OK && kept && !make_room(voxel->context, kept, plan.shapes.count))
        status = lwi_fail_memory(error);
    voxel->depositing = true;
    if (status == LW_OK)
        status = commit_plan(voxel, &plan);
    voxel->depositing = false;
    if (status == LW_OK && kept) {
        move_shapes(&plan.shapes, kept);
        if (kept->count > MOST_DEPOSITS)
            lwi_forget_undo(ledger);
    }
    lwi_plan_free(&plan);
    return status;
}

lw_status lw_voxel_undo(lw_voxel *voxel, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    lwi_ledger *ledger = voxel->ledger;
    if (ledger->undo_count == 0)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no edit to undo");
    lwi_undo *step = newest_undo(ledger);
    lwi_undo *earlier = step > ledger->undo ? step - 1 : ledger->undo + ledger->undo_depth - 1;
    if (ledger->undo_count > 1 &&
        !make_room(voxel->context, &earlier->deposits, step->deposits.count))
        return lwi_fail_memory(error);

    lwi_change change = lwi_begin_change(voxel, voxel->revision + 1, error);
    lwi_node *target = lwi_insert_all(&change, lwi_node_share(step->before), step->deposits.at,
                                      step->deposits.count);
    lwi_node *restored = lwi_restore(&change, ledger->confirmed, target);
    lwi_node_release(target);
    LWI_TRY(commit(voxel, &change, restored, NULL, 0));
    if (ledger->undo_count > 1)
        move_shapes(&step->deposits, &earlier->deposits);
    lwi_shapes_free(&step->deposits);
    lwi_node_release(step->before);
    ledger->undo_count--;
    return LW_OK;
}
