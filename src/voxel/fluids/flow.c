/* How a cell's fluid falls and spreads to the cells beside it. */
#include "voxel/fluids/work.h"

/* Cells whose levels differ by no more than this exchange nothing. */
#define CALM 8

/* A reservoir leaves a cell alone that is this near its level, so that a river, which slopes, does
 * not for ever fill a cut at one end and empty it at the other. Levelling does the rest. */
#define SLACK (LWI_FULL / 8)

static bool is_sink(lwi_cell cell, uint32_t kind)
{
    return !kind && lwi_traits(cell) & LWI_RESERVOIR;
}

static void absorb(lwi_work *work, lwi_cell cell, int32_t amount)
{
    lwi_change_amount(work, cell, 0, -amount);
    work->fluids->balances[0].absorbed += (uint64_t)amount;
}

static void move(lwi_work *work, lwi_cell from, uint32_t way, lwi_cell to, int32_t amount)
{
    uint32_t kind = lwi_kind(from);
    if (amount <= 0 || !lwi_entry_of(work, from.brick) || !lwi_entry_of(work, to.brick))
        return;
    lwi_change_amount(work, from, kind, -amount);
    lwi_change_amount(work, to, kind, amount);
    lwi_entry_of(work, to.brick)->moved[lwi_octant_of(to.index)][way >> 1] +=
        way & 1 ? amount : -amount;
}

/* Gives what is left of `loose`. */
static int32_t fall(lwi_work *work, lwi_cell cell, int32_t loose)
{
    uint32_t way = lwi_fall_way(cell), kind = lwi_kind(cell);
    lwi_cell below = lwi_beside(work, cell, way);
    if (lwi_room(below) <= 0 || !lwi_is_open(cell, below) || !lwi_accepts(below, kind) ||
        is_sink(below, kind) || lwi_level(below) >= lwi_floor(cell))
        return loose;
    int32_t amount = LWI_MIN(loose, lwi_room(below));
    /* What is in the air is no part of a body. */
    if (!lwi_amount(below) && lwi_capacity(below) == LWI_FULL)
        lwi_meet(work, below);
    move(work, cell, way, below, amount);
    return loose - amount;
}

/* On a slope that is oblique to the axes, the next lower cell may lie across an edge. */
static void trickle(lwi_work *work, lwi_cell cell, int32_t loose)
{
    lwi_cell lowest = cell;
    uint32_t lowest_way = 0;
    int64_t level = lwi_level(cell), least = level - CALM;
    for (uint32_t way = 0; way < LWI_WAYS; way++) {
        lwi_cell over = lwi_beside(work, cell, way);
        if (lwi_traits(over) & LWI_SOLID || !lwi_capacity(over) || lwi_amount(over))
            continue;
        for (uint32_t turn = 0; turn < LWI_WAYS; turn++) {
            if (turn >> 1 == way >> 1)
                continue;
            lwi_cell to = lwi_beside(work, over, turn);
            if (lwi_room(to) > 0 && !lwi_kind(to) && lwi_level(to) < least &&
                (lwi_amount(to) || lwi_floor(to) < lwi_floor(cell))) {
                least = lwi_level(to);
                lowest = to;
                lowest_way = way;
            }
        }
    }
    if (least == level - CALM || is_sink(lowest, 0))
        return;
    int64_t amount = least < lwi_floor(cell) ? loose : (level - least) / 2;
    move(work, cell, lowest_way, lowest,
         (int32_t)LWI_MIN(LWI_MIN(amount, loose), lwi_room(lowest)));
}

static void spread(lwi_work *work, lwi_cell cell, int32_t loose)
{
    uint32_t kind = lwi_kind(cell), count = 0, ways[LWI_WAYS];
    int64_t level = lwi_level(cell), floor = lwi_floor(cell);
    lwi_cell lower[LWI_WAYS];
    for (uint32_t way = 0; way < LWI_WAYS; way++) {
        lwi_cell to = lwi_beside(work, cell, way);
        if (lwi_room(to) <= 0 || !lwi_is_open(cell, to) || !lwi_accepts(to, kind))
            continue;
        if (is_sink(to, kind)) {
            int64_t drop = level - lwi_reservoir_level(to);
            if (drop <= SLACK && drop < lwi_amount(cell))
                continue;
            absorb(work, cell, (int32_t)LWI_MIN(drop, loose));
            return;
        }
        to.value = (int32_t)(level - lwi_level(to));
        bool runs = lwi_amount(to) || lwi_floor(to) < floor - CALM;
        if (to.value > (kind ? LWI_COAT / 2 : runs ? CALM : 2 * LWI_FILM)) {
            ways[count] = way;
            lower[count++] = to;
        }
    }
    if (!count && !kind && lwi_capacity(cell) < LWI_FULL)
        trickle(work, cell, loose);
    int32_t wanted = 0;
    uint32_t steepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        steepest = lwi_level(lower[i]) < lwi_level(lower[steepest]) ? i : steepest;
        lower[i].value = LWI_MIN(lower[i].value / (int32_t)(count + 1), lwi_room(lower[i]));
        wanted += lower[i].value;
    }
    /* A little runs off whole, and so leaves no film. */
    if (count && loose <= 2 * LWI_FILM && lwi_level(lower[steepest]) < floor) {
        move(work, cell, ways[steepest], lower[steepest],
             LWI_MIN(loose, lwi_room(lower[steepest])));
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        move(work, cell, ways[i], lower[i],
             wanted > loose ? lower[i].value * loose / wanted : lower[i].value);
}

/* The cell's value is what it held when the step began: nothing moves twice in one. */
void lwi_flow_cell(lwi_work *work, lwi_cell cell)
{
    if (is_sink(cell, lwi_kind(cell))) {
        absorb(work, cell, lwi_amount(cell));
        return;
    }
    if (!lwi_borders_room(work, cell))
        return;
    int32_t loose = lwi_loose_amount(work, cell);
    loose = LWI_MIN(LWI_MIN(loose, cell.value), lwi_capacity(cell));
    if (loose > 0)
        loose = fall(work, cell, loose);
    if (loose > 0)
        spread(work, cell, loose);
}

void lwi_draw_water(lwi_work *work, lwi_cell cell, int64_t amount)
{
    lwi_fluids *fluids = work->fluids;
    lw_fluid_balance *water = &fluids->balances[0];
    int64_t left =
        (int64_t)fluids->settings.refills * LWI_BRICK_CELLS * LWI_FULL - cell.brick->drawn;
    amount = LWI_MIN(LWI_MIN(amount, left), lwi_room(cell));
    if (amount <= 0 || !cell.brick->bed->dug ||
        water->held + (water->drawn - work->balances[0].drawn) >=
            (uint64_t)fluids->settings.flood_limit * LWI_FULL ||
        !lwi_entry_of(work, cell.brick))
        return;
    lwi_change_amount(work, cell, 0, (int32_t)amount);
    cell.brick->drawn += (uint32_t)amount;
    water->drawn += (uint64_t)amount;
}

void lwi_let_in(lwi_work *work, lwi_brick *brick)
{
    for (uint32_t i = 0; brick->bed->dug && i < LWI_BRICK_CELLS; i++) {
        lwi_cell cell = {brick, i, 0};
        if (!(lwi_traits(cell) & LWI_DUG) || lwi_kind(cell))
            continue;
        for (uint32_t way = 0; way < LWI_WAYS && lwi_room(cell) > 0; way++) {
            lwi_cell from = lwi_beside(work, cell, way);
            if (!is_sink(from, 0) || !lwi_is_open(cell, from))
                continue;
            int64_t rise = lwi_reservoir_level(from) - lwi_level(cell);
            if (rise > SLACK)
                lwi_draw_water(work, cell, rise - SLACK / 2);
        }
    }
}
