/* Edits that a client shows before its server has made them. */
#include "core/memory.h"
#include "voxel/edits/ledger.h"

/* The top byte of a prediction's id. */
#define PREDICTION_KIND ((uint64_t)'P' << 56)

lwi_node *lwi_with_predictions(lwi_change *change, lwi_node *confirmed, uint64_t without)
{
    const lwi_ledger *ledger = change->voxel->ledger;
    lwi_node *root = lwi_node_share(confirmed);
    for (size_t i = 0; i < ledger->prediction_count; i++) {
        const lwi_prediction *one = &ledger->predictions[i];
        if (one->id != without)
            root = lwi_insert_all(change, root, one->shapes.at, one->shapes.count);
    }
    return root;
}

lw_status lw_voxel_predict(lw_voxel *voxel, const lw_edit_desc *edits, size_t count,
                           uint64_t *prediction, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(prediction, error);
    lwi_ledger *ledger = voxel->ledger;
    if (ledger->prediction_count == LW_VOXEL_MAX_PREDICTIONS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%d predictions are waiting already",
                        LW_VOXEL_MAX_PREDICTIONS);
    if (!lwi_grow(voxel->context, &ledger->predictions, &ledger->prediction_capacity,
                  ledger->prediction_count + 1, sizeof *ledger->predictions))
        return lwi_fail_memory(error);
    lwi_plan plan;
    lw_status status = lwi_plan_edits(voxel, voxel->edits, edits, count, &plan, error);
    if (status == LW_OK) {
        *prediction = PREDICTION_KIND | ++ledger->last_prediction;
        ledger->predictions[ledger->prediction_count++] =
            (lwi_prediction){*prediction, plan.shapes};
        plan.shapes = (lwi_shapes){0};
        lwi_show(voxel, lwi_node_share(ledger->confirmed), lwi_node_share(plan.field.edits));
    }
    lwi_plan_free(&plan);
    return status;
}

lw_status lw_voxel_take_back(lw_voxel *voxel, uint64_t prediction, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    lwi_ledger *ledger = voxel->ledger;
    size_t place = 0;
    while (place < ledger->prediction_count && ledger->predictions[place].id != prediction)
        place++;
    if (place == ledger->prediction_count)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no such prediction");
    lwi_change change = lwi_begin_change(voxel, voxel->revision + 1, error);
    lwi_node *shown = lwi_with_predictions(&change, ledger->confirmed, prediction);
    LWI_TRY(change.status);
    lwi_show(voxel, lwi_node_share(ledger->confirmed), shown);
    lwi_shapes_free(&ledger->predictions[place].shapes);
    memmove(ledger->predictions + place, ledger->predictions + place + 1,
            (--ledger->prediction_count - place) * sizeof *ledger->predictions);
    return LW_OK;
}
