/* Fluid that the host or an eruption puts in, or that the host takes out. */
#include "voxel/fluids/work.h"

/* Cells that one search for room may visit. */
#define MOST_VISITS (1 << 22)
/* Bricks about a drain in which reservoirs start their count again. */
#define DRAIN_REACH 8

static void begin_search(lwi_work *work, lwi_cell first)
{
    work->search++;
    work->queue.count = 0;
    lwi_meet(work, first);
    lwi_push_cell(work, &work->queue, first);
}

static void queue_neighbours(lwi_work *work, lwi_cell cell)
{
    for (uint32_t way = 0; way < LWI_WAYS; way++) {
        lwi_cell next = lwi_beside(work, cell, way);
        if (!lwi_was_met(work, next) && lwi_is_open(cell, next)) {
            lwi_meet(work, next);
            lwi_push_cell(work, &work->queue, next);
        }
    }
}

/* Gives the amount that found room. */
static uint64_t fill(lwi_work *work, uint32_t kind, const int64_t place[3], uint64_t amount)
{
    lwi_cell first = lwi_rise_to_air(work, lwi_cell_at(work, place));
    if (!lwi_capacity(first))
        return 0;
    uint64_t left = amount;
    begin_search(work, first);
    for (size_t i = 0; left && i < LWI_MIN(work->queue.count, MOST_VISITS); i++) {
        lwi_cell cell = work->queue.at[i];
        uint64_t given = LWI_MIN((uint64_t)LWI_MAX(lwi_room(cell), 0), left);
        if (!kind && lwi_traits(cell) & LWI_RESERVOIR) {
            given = i ? given : left;
            work->fluids->balances[0].absorbed += given;
            left -= given;
        } else if (lwi_accepts(cell, kind)) {
            lwi_change_amount(work, cell, kind, (int32_t)given);
            left -= given;
        }
        if (left)
            queue_neighbours(work, cell);
    }
    return amount - left;
}

static uint64_t empty(lwi_work *work, uint32_t kind, const int64_t place[3], uint64_t amount)
{
    uint64_t left = amount;
    begin_search(work, lwi_cell_at(work, place));
    for (size_t i = 0; left && i < work->queue.count; i++) {
        lwi_cell cell = work->queue.at[i];
        uint64_t taken = lwi_kind(cell) == kind ? LWI_MIN((uint64_t)lwi_amount(cell), left) : 0;
        lwi_change_amount(work, cell, kind, -(int32_t)taken);
        left -= taken;
        if (taken || i == 0)
            queue_neighbours(work, cell);
    }
    return amount - left;
}

/* A vent that finds no room is choked, and gives no more. */
void lwi_run_vents(lwi_work *work)
{
    lwi_agenda *agenda = &work->fluids->agenda;
    size_t kept = 0;
    for (size_t i = 0; i < agenda->vent_count; i++) {
        lwi_vent vent = agenda->vents[i];
        uint64_t given = fill(work, 1, vent.cell, LWI_MIN(vent.rate, vent.left));
        work->fluids->balances[1].erupted += given;
        vent.left -= given;
        if (given && vent.left)
            agenda->vents[kept++] = vent;
    }
    agenda->vent_count = kept;
}

static lw_status begin(lw_voxel *voxel, uint32_t kind, const double *position, uint64_t amount,
                       int64_t place[3], lwi_work **work, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(position, error);
    LWI_TRY(lwi_check_range("kind", kind, LW_FLUID_WATER, LW_FLUID_LAVA, error));
    LWI_TRY(lwi_check_range("amount", (double)amount, 0, LW_FLUID_MAX_POUR, error));
    LWI_TRY(lwi_check_position(voxel, "position", position, error));
    lwi_nearest_cell(voxel, position, place);
    return lwi_work_begin(voxel, work, error);
}

lw_status lw_fluid_pour(lw_voxel *voxel, uint32_t kind, const double *position, uint64_t amount,
                        uint64_t *poured, lw_error *error)
{
    lwi_work *work;
    int64_t place[3];
    LWI_TRY(begin(voxel, kind, position, amount, place, &work, error));
    amount = fill(work, kind - LW_FLUID_WATER, place, amount);
    work->fluids->balances[kind - LW_FLUID_WATER].poured += amount;
    LWI_TRY(lwi_work_end(work, false));
    if (poured)
        *poured = amount;
    return LW_OK;
}

static void start_count_again(lwi_brick *brick, void *fluids)
{
    if (brick->drawn)
        lwi_wake_brick(fluids, brick);
    brick->drawn = 0;
}

lw_status lw_fluid_drain(lw_voxel *voxel, uint32_t kind, const double *position, uint64_t amount,
                         uint64_t *drained, lw_error *error)
{
    lwi_work *work;
    int64_t place[3];
    LWI_TRY(begin(voxel, kind, position, amount, place, &work, error));
    amount = empty(work, kind - LW_FLUID_WATER, place, amount);
    work->fluids->balances[kind - LW_FLUID_WATER].drained += amount;
    LWI_TRY(lwi_work_end(work, false));
    lwi_brick_range near = lwi_range_of(lwi_key_of(place), DRAIN_REACH);
    if (amount && kind == LW_FLUID_WATER)
        lwi_visit_bricks(voxel->fluids, &near, start_count_again, voxel->fluids);
    if (drained)
        *drained = amount;
    return LW_OK;
}
