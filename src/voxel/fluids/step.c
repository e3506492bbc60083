/* The passing of time. */
#include "core/sort.h"
#include "voxel/edits/edits.h"
#include "voxel/fluids/work.h"

/* Water is levelled in one step of so many. */
#define LEVELLING_PERIOD 2

/* Puts the cells of `from` in `to`, by the keys that the caller has put in the order. */
static void sort_cells(lwi_work *work, const lwi_cells *from, lwi_cells *to)
{
    lwi_sort(work->order, work->order + from->count, from->count);
    for (size_t i = 0; i < from->count; i++)
        to->at[i] = from->at[(uint32_t)work->order[i]];
    to->count = from->count;
}

static bool reserve_sorting(lwi_work *work, size_t count, lwi_cells *to)
{
    return lwi_work_grow(work, &work->order, &work->order_capacity, 2 * count + 1,
                         sizeof *work->order) &&
           lwi_work_grow(work, &to->at, &to->capacity, count + 1, sizeof *to->at);
}

void lwi_sort_by_brick(lwi_work *work, lwi_cells *list)
{
    for (int axis = 0; axis < 3 && list->count && reserve_sorting(work, list->count, &work->queue);
         axis++) {
        for (size_t i = 0; i < list->count; i++)
            work->order[i] = (uint64_t)(uint32_t)list->at[i].brick->key.at[axis] << 32 | i;
        sort_cells(work, list, &work->queue);
        memcpy(list->at, work->queue.at, list->count * sizeof *list->at);
    }
}

static void sort_awake(lwi_work *work)
{
    lwi_fluids *fluids = work->fluids;
    lwi_cells *list = &work->gathered;
    list->count = 0;
    for (size_t i = 0; i < fluids->awake_count; i++)
        lwi_push_cell(work, list, (lwi_cell){fluids->awake[i], 0, 0});
    lwi_sort_by_brick(work, list);
    for (size_t i = 0; i < list->count && work->status == LW_OK; i++)
        fluids->awake[i] = list->at[i].brick;
}

static void gather_brick(lwi_work *work, lwi_brick *brick, bool with_lava)
{
    static const int8_t STILL[sizeof brick->contents.flow] = {0};
    if (memcmp(brick->contents.flow, STILL, sizeof STILL) != 0)
        lwi_entry_of(work, brick);
    lwi_let_in(work, brick);
    lwi_cells *list = &work->gathered;
    if (!lwi_work_grow(work, &list->at, &list->capacity, list->count + LWI_BRICK_CELLS,
                       sizeof *list->at))
        return;
    uint32_t limit = with_lava ? UINT16_MAX : LWI_MOST_AMOUNT;
    for (uint32_t i = 0; i < LWI_BRICK_CELLS; i++) {
        uint32_t cell = brick->contents.cells[i];
        list->at[list->count] = (lwi_cell){brick, i, (int32_t)(cell & LWI_MOST_AMOUNT)};
        list->count += cell - 1 < limit;
    }
}

/* The lowest moves first, and so makes room for what is above it. */
static void gather_wet(lwi_work *work, bool with_lava)
{
    lwi_cells *list = &work->gathered;
    sort_awake(work);
    list->count = work->wet.count = 0;
    for (size_t i = 0; i < work->fluids->awake_count; i++)
        gather_brick(work, lwi_open_brick(work, work->fluids->awake[i]->key), with_lava);
    if (!reserve_sorting(work, list->count, &work->wet))
        return;
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; i < list->count; i++)
        lowest = LWI_MIN(lowest, lwi_top(list->at[i]));
    for (size_t i = 0; i < list->count; i++) {
        int64_t height = (lwi_top(list->at[i]) - lowest) / (LWI_FULL / 8);
        work->order[i] = (uint64_t)LWI_MIN(height, UINT32_MAX) << 32 | i;
    }
    sort_cells(work, list, &work->wet);
}

static lw_status take_step(lw_voxel *voxel, lw_error *error)
{
    lwi_work *work;
    LWI_TRY(lwi_work_begin(voxel, &work, error));
    lwi_fluids *fluids = voxel->fluids;
    uint64_t step = ++fluids->step, oldest_lava = fluids->oldest_lava;
    bool with_lava = step % LWI_LAVA_PERIOD == 0;
    lwi_survey_shores(work);
    gather_wet(work, with_lava);
    work->search++;
    for (size_t i = 0; i < work->wet.count && work->status == LW_OK; i++)
        lwi_flow_cell(work, work->wet.at[i]);
    for (size_t i = 0; step % LEVELLING_PERIOD == 0 && i < work->wet.count; i++) {
        lwi_cell cell = work->wet.at[i];
        if (work->status == LW_OK && lwi_amount(cell) && !lwi_was_met(work, cell))
            lwi_level_body(work, cell);
    }
    if (with_lava)
        lwi_run_vents(work);
    lwi_cool_lava(work);
    if (work->status != LW_OK) {
        fluids->step--;
        fluids->oldest_lava = oldest_lava;
    }
    return lwi_work_end(work, true);
}

lw_status lw_fluid_advance(lw_voxel *voxel, int64_t time, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    const lwi_fluids *before = voxel->fluids;
    int64_t now = before ? (int64_t)(before->step * LW_FLUID_STEP + before->spare_time) : 0;
    LWI_TRY(lwi_check_time(time, now, error));
    LWI_TRY(lwi_need_fluids(voxel, error));
    lwi_fluids *fluids = voxel->fluids;
    uint64_t last = (uint64_t)time / LW_FLUID_STEP;
    if (time > now)
        lwi_voxel_touch(voxel);
    while (fluids->step < last) {
        if (!fluids->awake_count && !fluids->agenda.vent_count &&
            !fluids->agenda.unsurveyed_count) {
            uint64_t due = lwi_next_cooling(fluids);
            fluids->step = LWI_MAX(fluids->step, LWI_MIN(due - 1, last));
        }
        if (fluids->step < last) {
            LWI_TRY(take_step(voxel, error));
            fluids->spare_time = 0;
        }
        lwi_sweep_bricks(fluids);
    }
    fluids->spare_time = (uint32_t)(time % LW_FLUID_STEP);
    return LW_OK;
}
