/* Pressure. A body is fluid that hangs together. Its higher surfaces give to its lower ones,
 * however far apart they are, so it levels through a U-bend, and a wide pool settles at once. */
#include "voxel/fluids/work.h"

/* The most that a surface rises or falls in one levelling: water, and lava. */
static const int32_t RATES[2] = {LWI_FULL / 2, LWI_FULL / 8};

/* A body whose surfaces differ by no more than this is level. */
#define EVEN 4
/* Lava that would move less than this stays, or a crater would drip for minutes and never cool. */
#define DRIBBLE (LWI_FULL / 16)
#define HIGHEST (1 << 29)

typedef struct body {
    uint32_t kind;
    int64_t base;
    int64_t excess;                /* What its cells hold beyond their capacity. */
    int64_t low_shore, high_shore; /* The levels of the reservoirs that it touches. */
} body;

static void add_margin(lwi_work *work, const body *b, lwi_cell cell, bool gives)
{
    if (work->margin_count == work->margin_capacity &&
        !lwi_work_grow(work, &work->margins, &work->margin_capacity, work->margin_count + 1,
                       sizeof(lwi_margin)))
        return;
    int64_t level = lwi_level(cell) - b->base;
    if (!lwi_amount(cell))
        level += b->kind ? LWI_COAT : LWI_FILM;
    int32_t loose = gives && lwi_room(cell) >= 0 ? lwi_loose_amount(work, cell) : 0;
    work->margins[work->margin_count++] = (lwi_margin){
        cell, (int32_t)LWI_MAX(LWI_MIN(level, HIGHEST), -HIGHEST), LWI_MIN(loose, RATES[b->kind]),
        LWI_MIN(LWI_MAX(lwi_room(cell), 0), RATES[b->kind])};
}

/* The lower must be full, or reach the higher's floor. */
static bool hang_together(lwi_cell a, lwi_cell b)
{
    bool a_is_lower = lwi_floor(a) < lwi_floor(b);
    lwi_cell low = a_is_lower ? a : b, high = a_is_lower ? b : a;
    return lwi_room(low) <= 0 || lwi_level(low) >= lwi_floor(high);
}

static void touch_reservoir(body *b, lwi_cell cell, lwi_cell reservoir)
{
    int64_t level = lwi_reservoir_level(reservoir);
    if (level > lwi_floor(cell) &&
        (lwi_room(cell) <= 0 || lwi_level(cell) >= lwi_floor(reservoir))) {
        b->low_shore = LWI_MIN(b->low_shore, level);
        b->high_shore = LWI_MAX(b->high_shore, level);
    }
}

static void explore(lwi_work *work, body *b, lwi_cell cell)
{
    int32_t room = lwi_room(cell);
    bool exposed = room > 0;
    /* A sliver is full at once, and would pipe fluid along a slope's contour. */
    bool presses = room < 0 || (room == 0 && lwi_capacity(cell) >= LWI_FULL / 2);
    b->excess += LWI_MAX(-room, 0);
    for (uint32_t way = 0; way < LWI_WAYS; way++) {
        lwi_cell next = lwi_beside(work, cell, way);
        bool met = lwi_was_met(work, next), squeezed = room < 0 || lwi_room(next) < 0;
        if ((met & (lwi_room(next) <= 0)) || !lwi_accepts(next, b->kind))
            continue;
        if (!lwi_is_open(cell, next) && !(squeezed && lwi_amount(next)))
            continue;
        if (!b->kind && lwi_traits(next) & LWI_RESERVOIR) {
            touch_reservoir(b, cell, next);
            continue;
        }
        exposed |= lwi_room(next) > 0 && lwi_top(next) > lwi_top(cell);
        if (met)
            continue;
        if (lwi_amount(next) && (squeezed || hang_together(cell, next))) {
            lwi_meet(work, next);
            lwi_push_cell(work, &work->queue, next);
        } else if (!lwi_amount(next) && presses) {
            lwi_meet(work, next);
            add_margin(work, b, next, false);
        }
    }
    if (exposed)
        add_margin(work, b, cell, true);
}

static int32_t gain_at(const lwi_margin *margin, int32_t level)
{
    return LWI_MAX(LWI_MIN(level - margin->level, margin->room), -margin->spare);
}

static int64_t total_gain(const lwi_work *work, int32_t level)
{
    int64_t gain = 0;
    for (size_t i = 0; i < work->margin_count; i++)
        gain += gain_at(&work->margins[i], level);
    return gain;
}

static bool is_dribble(const lwi_work *work, int32_t level)
{
    int64_t moved = 0;
    for (size_t i = 0; i < work->margin_count; i++)
        moved += LWI_MAX(gain_at(&work->margins[i], level + 1), 0);
    return moved < DRIBBLE;
}

/* Brings the surfaces toward the level at which they gain just the excess. Gives what they gain. */
static int64_t even_out(lwi_work *work, const body *b)
{
    int32_t low = HIGHEST, high = -HIGHEST;
    for (size_t i = 0; i < work->margin_count; i++) {
        const lwi_margin *margin = &work->margins[i];
        low = margin->room ? LWI_MIN(low, margin->level) : low;
        high = margin->spare || b->excess ? LWI_MAX(high, margin->level) : high;
    }
    if (b->excess ? low == HIGHEST : high - low <= EVEN)
        return 0;
    for (high += b->excess ? LWI_FULL : 0; low < high;) {
        int32_t middle = high - (high - low) / 2;
        if (total_gain(work, middle) <= b->excess)
            low = middle;
        else
            high = middle - 1;
    }
    if (b->kind && !b->excess && is_dribble(work, low))
        return 0;
    int64_t left = b->excess - total_gain(work, low);
    for (size_t i = 0; i < work->margin_count; i++) {
        const lwi_margin *margin = &work->margins[i];
        int32_t gain = gain_at(margin, low + (left > 0));
        left -= gain - gain_at(margin, low);
        lwi_change_amount(work, margin->cell, b->kind, gain);
    }
    return b->excess - left;
}

/* Takes `amount` from the cells that hold too much. */
static void relieve(lwi_work *work, const body *b, int64_t amount)
{
    for (size_t i = work->queue.count; i-- && amount > 0;) {
        lwi_cell cell = work->queue.at[i];
        int32_t taken = (int32_t)LWI_MIN(LWI_MAX(-lwi_room(cell), 0), amount);
        lwi_change_amount(work, cell, b->kind, -taken);
        amount -= taken;
    }
}

/* Fluid that is buried, with no surface to push, seeps up. */
static void seep(lwi_work *work, const body *b)
{
    for (size_t i = 0; i < work->queue.count; i++) {
        lwi_cell cell = work->queue.at[i];
        if (lwi_capacity(cell))
            continue;
        lwi_cell air = lwi_rise_to_air(work, cell);
        if (!lwi_capacity(air) || !lwi_accepts(air, b->kind))
            continue;
        int32_t amount = LWI_MIN(lwi_amount(cell), LWI_MOST_AMOUNT - lwi_amount(air));
        lwi_change_amount(work, cell, b->kind, -amount);
        lwi_change_amount(work, air, b->kind, amount);
    }
}

static void exchange_with_reservoirs(lwi_work *work, const body *b)
{
    for (size_t i = 0; i < work->margin_count; i++) {
        const lwi_margin *margin = &work->margins[i];
        lwi_cell cell = margin->cell;
        int64_t below = b->low_shore - lwi_level(cell), above = lwi_level(cell) - b->high_shore;
        if (below > (lwi_amount(cell) ? EVEN : LWI_FILM)) {
            lwi_draw_water(work, cell, LWI_MIN(below, margin->room));
        } else if (above > EVEN) {
            int32_t amount = (int32_t)LWI_MIN(LWI_MIN(above, margin->spare), lwi_amount(cell));
            lwi_change_amount(work, cell, 0, -amount);
            work->fluids->balances[0].absorbed += (uint64_t)amount;
        }
    }
}

void lwi_level_body(lwi_work *work, lwi_cell seed)
{
    body b = {lwi_kind(seed), lwi_top(seed), 0, INT64_MAX, INT64_MIN};
    work->queue.count = work->margin_count = 0;
    lwi_meet(work, seed);
    lwi_push_cell(work, &work->queue, seed);
    for (size_t i = 0; i < work->queue.count; i++)
        explore(work, &b, work->queue.at[i]);
    if (work->status != LW_OK)
        return;
    bool has_shore = b.low_shore <= b.high_shore;
    if (has_shore) {
        relieve(work, &b, b.excess);
        work->fluids->balances[0].absorbed += (uint64_t)b.excess;
        b.excess = 0;
    }
    int64_t placed = even_out(work, &b);
    relieve(work, &b, placed);
    if (b.excess && !placed)
        seep(work, &b);
    if (has_shore)
        exchange_with_reservoirs(work, &b);
    /* Another body may border on the same dry cells. */
    for (size_t i = 0; i < work->margin_count; i++) {
        if (!lwi_amount(work->margins[i].cell))
            lwi_unmeet(work->margins[i].cell);
    }
}
