/* The ledger's memory, and its log of changes. */
#include "voxel/edits/ledger.h"

#include "core/desc.h"
#include "core/memory.h"
#include "core/random.h"
#include "voxel/edits/store.h"

/* Voxels beyond its chunk at which a mesh may look for the surface, to place a sharp corner. */
#define MESHERS_SIGHT 2.25

lwi_ledger *lwi_ledger_create(lw_context *context, uint32_t undo_depth)
{
    lwi_ledger *ledger = lwi_alloc(context, 1, sizeof *ledger + undo_depth * sizeof(lwi_undo));
    if (ledger) {
        memset(ledger, 0, offsetof(lwi_ledger, log));
        ledger->undo = (lwi_undo *)(ledger + 1);
        ledger->undo_depth = undo_depth;
    }
    return ledger;
}

void lwi_forget_undo(lwi_ledger *ledger)
{
    for (; ledger->undo_count; ledger->undo_count--) {
        lwi_undo *step =
            &ledger->undo[(ledger->undo_first + ledger->undo_count - 1) % ledger->undo_depth];
        lwi_node_release(step->before);
        lwi_shapes_free(&step->deposits);
    }
}

void lwi_ledger_destroy(lwi_ledger *ledger)
{
    if (!ledger)
        return;
    lwi_forget_undo(ledger);
    for (size_t i = 0; i < ledger->prediction_count; i++)
        lwi_shapes_free(&ledger->predictions[i].shapes);
    lwi_node_release(ledger->confirmed);
    lwi_store_destroy(ledger->store);
    lwi_free(ledger->predictions);
    lwi_free(ledger->holdings);
    lwi_free(ledger);
}

static void log_box(lwi_ledger *ledger, const lw_box *box)
{
    ledger->log[ledger->logged++ % LWI_LOGGED_BOXES] = *box;
}

void lwi_show(lw_voxel *voxel, lwi_node *confirmed, lwi_node *shown)
{
    lwi_boxes changed;
    lwi_compare(voxel, voxel->edits, shown, &changed);
    for (size_t i = 0; i < changed.count; i++)
        log_box(voxel->ledger, &changed.at[i]);
    lwi_node_release(voxel->ledger->confirmed);
    lwi_node_release(voxel->edits);
    voxel->ledger->confirmed = confirmed;
    voxel->edits = shown;
}

uint64_t lwi_voxel_advance(lw_voxel *voxel)
{
    lwi_ledger *ledger = voxel->ledger;
    if (!ledger->leads) {
        uint64_t ground = lwi_node_hash(ledger->confirmed);
        ledger->line = (lwi_line){lwi_draw(lwi_draw(ledger->line.id, voxel->revision), ground),
                                  ledger->line.id, voxel->revision};
    }
    ledger->leads = true;
    ledger->follows = false;
    ledger->stamp++;
    ledger->holding_count = 0;
    ledger->whole_revision = ++voxel->revision;
    return voxel->revision;
}

void lwi_voxel_touch(lw_voxel *voxel)
{
    voxel->ledger->stamp++;
}

lw_status lwi_read_box_log(const lw_box *log, size_t length, uint64_t logged, uint64_t *cursor,
                           lw_box *boxes, size_t capacity, size_t *count)
{
    if (!cursor || *cursor > logged)
        return LW_ERROR_ARGUMENT;
    bool lost = logged - *cursor > length;
    size_t needed = lost ? 1 : (size_t)(logged - *cursor);
    if (count)
        *count = needed;
    if (!boxes || capacity < needed)
        return boxes ? LW_ERROR_CAPACITY : LW_OK;
    for (size_t i = 0; i < needed; i++)
        boxes[i] = lost ? LWI_EVERYWHERE : log[(*cursor + i) % length];
    *cursor = logged;
    return LW_OK;
}

lw_status lw_voxel_list_changes(const lw_voxel *voxel, uint64_t *cursor, lw_box *boxes,
                                size_t capacity, size_t *count)
{
    if (!voxel)
        return LW_ERROR_ARGUMENT;
    return lwi_read_box_log(voxel->ledger->log, LWI_LOGGED_BOXES, voxel->ledger->logged, cursor,
                            boxes, capacity, count);
}

int32_t lw_voxel_is_stale(const lw_voxel *voxel, const lw_chunk *chunk, const lw_box *boxes,
                          size_t count)
{
    if (!voxel || !chunk || !boxes || chunk->level > LW_CHUNK_MAX_LEVEL)
        return 0;
    lw_box seen = lwi_box_grown(lwi_chunk_box(voxel, chunk, MESHERS_SIGHT),
                                -LWI_BAND * voxel->desc.voxel_size);
    bool stale = false;
    for (size_t i = 0; i < count; i++)
        stale |= lwi_boxes_meet(&seen, &boxes[i]);
    return stale;
}

lw_status lw_voxel_source_changed(lw_voxel *voxel, const lw_box *box, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(box, error);
    if (!lwi_box_is_sound(box))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the box has a NaN, or its least is above its most");
    lw_box grown = lwi_box_grown(*box, LWI_BAND * voxel->desc.voxel_size),
           within = lwi_box_overlap(&grown, &LWI_EVERYWHERE);
    /* A replica's fluids are the server's to move. */
    if (!voxel->ledger->follows) {
        LWI_TRY(lwi_fluids_disturb(voxel, &within, 1, NULL, 0, error));
        lwi_voxel_advance(voxel);
    }
    log_box(voxel->ledger, &within);
    return LW_OK;
}

lw_status lw_voxel_get_info(const lw_voxel *voxel, lw_voxel_info *info, size_t size)
{
    LWI_REQUIRE(voxel, NULL);
    const lwi_ledger *ledger = voxel->ledger;
    lw_voxel_info record = {voxel->revision, .undo_count = ledger->undo_count,
                            .prediction_count = (uint32_t)ledger->prediction_count};
    lwi_store_figures(ledger->store, &record);
    return lwi_record_write(info, size, &record, sizeof record);
}

uint64_t lw_voxel_hash(const lw_voxel *voxel)
{
    if (!voxel)
        return 0;
    return lwi_draw(lwi_node_hash(voxel->ledger->confirmed), lwi_fluids_hash(voxel));
}
