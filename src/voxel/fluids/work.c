/* The journal, and finding the way among cells. */
#include "voxel/fluids/work.h"

#include "core/memory.h"
#include "voxel/edits/edits.h"

/* Cells of ground through which buried fluid finds the air. */
#define MOST_RISE 64

bool lwi_work_grow(lwi_work *work, void *array, size_t *capacity, size_t needed, size_t size)
{
    if (work->status == LW_OK && !lwi_grow(work->fluids->context, array, capacity, needed, size))
        work->status = lwi_fail_memory(work->error);
    return work->status == LW_OK;
}

static lw_status lay_bed(lwi_work *work, lwi_brick *brick)
{
    lwi_bed *bed = brick ? lwi_alloc(work->fluids->context, 1, sizeof *bed) : NULL;
    if (!bed)
        return lwi_fail_memory(work->error);
    brick->bed = bed;
    work->fluids->bed_count++;
    lw_status status = lwi_sample_bed(work->voxel, brick->key, 0, &work->room, bed, work->error);
    if (status != LW_OK)
        lwi_drop_bed(work->fluids, brick);
    return status;
}

lwi_brick *lwi_open_brick(lwi_work *work, lwi_brick_key key)
{
    lwi_brick_range world = LWI_ALL_BRICKS;
    if (work->status != LW_OK || !lwi_range_holds(&world, key))
        return &work->wall;
    lwi_brick *brick = lwi_need_brick(work->fluids, key);
    if (!brick || !brick->bed)
        work->status = lay_bed(work, brick);
    if (!brick || work->status != LW_OK)
        return &work->wall;
    brick->used = work->fluids->step;
    return brick;
}

lwi_brick *lwi_open_next(lwi_work *work, lwi_brick *brick, uint32_t way)
{
    if (brick == &work->wall)
        return brick;
    lwi_brick_key key = brick->key;
    key.at[way >> 1] += way & 1 ? 1 : -1;
    brick->next[way] = NULL;
    lwi_brick *next = lwi_open_brick(work, key);
    if (next != &work->wall)
        brick->next[way] = next;
    return next;
}

lwi_entry *lwi_add_entry(lwi_work *work, lwi_brick *brick)
{
    if (brick == &work->wall || !lwi_work_grow(work, &work->journal, &work->entry_capacity,
                                               work->entry_count + 1, sizeof(lwi_entry)))
        return NULL;
    lwi_entry *entry = &work->journal[work->entry_count++];
    *entry = (lwi_entry){brick, brick->contents, .drawn = brick->drawn};
    brick->entry = (uint32_t)work->entry_count;
    return entry;
}

/* Each fall lowers a cell's layer by 1, and the layers take the axes in turn by the golden ratio.
 * So a stream keeps its shape, and stays near the plumb line. */
uint32_t lwi_fall_way(lwi_cell cell)
{
    const lwi_bed *bed = cell.brick->bed;
    uint32_t layer = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t along =
            (uint32_t)cell.brick->key.at[axis] * LWI_BRICK_SIDE + (cell.index >> 3 * axis & 7);
        layer += bed->down[axis] & 1 ? 0 - along : along;
    }
    uint32_t turn = layer * 0x9e3779b9u;
    return bed->down[(turn >= bed->shares[0]) + (turn > bed->shares[1])];
}

lwi_cell lwi_rise_to_air(lwi_work *work, lwi_cell cell)
{
    for (int i = 0; i < MOST_RISE && !lwi_capacity(cell); i++)
        cell = lwi_beside(work, cell, lwi_fall_way(cell) ^ 1);
    return cell;
}

static void copy_agenda(lwi_agenda *to, const lwi_agenda *from)
{
    to->vent_count = from->vent_count;
    to->unsurveyed_count = from->unsurveyed_count;
    if (from->vent_count)
        memcpy(to->vents, from->vents, from->vent_count * sizeof *from->vents);
    if (from->unsurveyed_count)
        memcpy(to->unsurveyed, from->unsurveyed, from->unsurveyed_count * sizeof *from->unsurveyed);
}

lw_status lwi_work_begin(lw_voxel *voxel, lwi_work **out, lw_error *error)
{
    LWI_TRY(lwi_need_fluids(voxel, error));
    lwi_fluids *fluids = voxel->fluids;
    if (!fluids->work)
        fluids->work = lwi_alloc_zero(voxel->context, 1, sizeof *fluids->work);
    lwi_work *work = fluids->work;
    if (!work || !lwi_agenda_reserve(voxel->context, &work->agenda, fluids->agenda.vent_count,
                                     fluids->agenda.unsurveyed_count))
        return lwi_fail_memory(error);
    work->voxel = voxel;
    work->fluids = fluids;
    work->status = LW_OK;
    work->error = error;
    work->wall.bed = &work->wall_bed;
    memcpy(work->balances, fluids->balances, sizeof work->balances);
    copy_agenda(&work->agenda, &fluids->agenda);
    *out = work;
    return LW_OK;
}

static void take_back(lwi_work *work)
{
    for (size_t i = 0; i < work->entry_count; i++) {
        work->journal[i].brick->contents = work->journal[i].before;
        work->journal[i].brick->drawn = work->journal[i].drawn;
    }
    memcpy(work->fluids->balances, work->balances, sizeof work->balances);
    copy_agenda(&work->fluids->agenda, &work->agenda);
}

/* An octant's flow is what moved, over what is there. */
static void measure_flow(const lwi_entry *entry, bool is_due, int32_t period)
{
    lwi_contents *contents = &entry->brick->contents;
    int32_t held[8] = {0};
    for (uint32_t i = 0; i < LWI_BRICK_CELLS; i += 4) {
        for (uint32_t k = 0; k < 4; k++)
            held[lwi_octant_of(i)] += contents->cells[i + k] & LWI_MOST_AMOUNT;
    }
    for (int octant = 0; octant < 8; octant++) {
        for (int axis = 0; axis < 3 && (is_due || !held[octant]); axis++) {
            int64_t moved = (int64_t)entry->moved[octant][axis] * LWI_FASTEST;
            int64_t flow = held[octant] ? moved / held[octant] / period : 0;
            contents->flow[octant][axis] =
                (int8_t)LWI_MAX(LWI_MIN(flow, LWI_FASTEST), -LWI_FASTEST);
        }
    }
}

static void wake_if_wet(lwi_brick *brick, void *fluids)
{
    if (lwi_is_wet(brick))
        lwi_wake_brick(fluids, brick);
}

static void keep(lwi_work *work, bool is_step)
{
    lwi_fluids *fluids = work->fluids;
    uint64_t revision = work->voxel->revision + 1, stamp = fluids->stamp;
    bool changed = memcmp(work->balances, fluids->balances, sizeof work->balances) != 0 ||
                   work->agenda.vent_count != fluids->agenda.vent_count;
    for (size_t i = 0; is_step && i < fluids->awake_count; i++)
        fluids->awake[i]->restless--;
    lwi_drop_sleepers(fluids);
    for (size_t i = 0; i < work->entry_count; i++) {
        lwi_entry *entry = &work->journal[i];
        lwi_brick *brick = entry->brick;
        int32_t period = brick->held[1] ? LWI_LAVA_PERIOD : 1;
        measure_flow(entry, is_step && fluids->step % (uint32_t)period == 0, period);
        if (entry->wakes)
            lwi_wake_brick(fluids, brick);
        if (memcmp(&entry->before, &brick->contents, sizeof entry->before) == 0)
            continue;
        lwi_publish_brick(fluids, brick, revision);
        lwi_wake_brick(fluids, brick);
        brick->still_since = brick->held[1] ? fluids->step : 0;
        if (brick->held[1])
            fluids->oldest_lava = LWI_MIN(fluids->oldest_lava, fluids->step);
    }
    for (size_t i = 0; i < work->entry_count; i++) {
        lwi_brick_range around = lwi_range_of(work->journal[i].brick->key, 1);
        if (work->journal[i].brick->stamp > stamp)
            lwi_visit_bricks(fluids, &around, wake_if_wet, fluids);
    }
    if (changed || fluids->stamp > stamp)
        lwi_voxel_advance(work->voxel);
}

lw_status lwi_work_end(lwi_work *work, bool is_step)
{
    if (work->status == LW_OK)
        keep(work, is_step);
    else
        take_back(work);
    for (; work->entry_count; work->entry_count--)
        work->journal[work->entry_count - 1].brick->entry = 0;
    return work->status;
}

void lwi_work_destroy(lwi_work *work)
{
    if (!work)
        return;
    lwi_free(work->journal);
    lwi_free(work->agenda.vents);
    lwi_free(work->agenda.unsurveyed);
    lwi_free(work->gathered.at);
    lwi_free(work->wet.at);
    lwi_free(work->queue.at);
    lwi_free(work->margins);
    lwi_free(work->order);
    lwi_free(work);
}
