/* Moving fluid: one step, pour or drain.
 *
 * Beds are sampled as they are met, so a failure can come at any point. Each brick is copied to a
 * journal before its first change, and a failure puts all back. Until then the work runs on against
 * a brick of solid wall, and so needs few tests of the status.
 *
 * Every move takes fluid from a higher level to a lower, so its energy falls, and it comes to rest.
 */
#ifndef LWI_FLUID_WORK_H
#define LWI_FLUID_WORK_H

#include "voxel/fluids/bricks.h"

/* Water no deeper than this does not spread over dry ground. */
#define LWI_FILM (LWI_FULL / 32)
/* The depth of lava that clings to the ground, and that it needs in order to spread. */
#define LWI_COAT (LWI_FULL * 3 / 8)

typedef struct lwi_cell {
    lwi_brick *brick; /* It has its bed. */
    uint32_t index;
    int32_t value; /* For a list's own use. */
} lwi_cell;

typedef struct lwi_cells {
    lwi_cell *at;
    size_t count, capacity;
} lwi_cells;

typedef struct lwi_entry {
    lwi_brick *brick;
    lwi_contents before;
    uint32_t drawn;
    bool wakes;          /* Even if it has not changed. */
    int32_t moved[8][3]; /* Amounts, along each axis, into each octant. */
} lwi_entry;

/* A cell at a body's surface. */
typedef struct lwi_margin {
    lwi_cell cell;
    int32_t level; /* From the body's own base. */
    int32_t spare, room;
} lwi_margin;

typedef struct lwi_work {
    lw_voxel *voxel;
    lwi_fluids *fluids;
    lw_status status;
    lw_error *error;
    uint64_t search;

    lwi_entry *journal;
    size_t entry_count, entry_capacity;
    lw_fluid_balance balances[2]; /* As they were. */
    lwi_agenda agenda;            /* Likewise. */

    lwi_cells gathered, wet, queue;
    lwi_margin *margins;
    size_t margin_count, margin_capacity;
    uint64_t *order;
    size_t order_capacity;

    lwi_brick wall;
    lwi_bed wall_bed;
    lwi_bed_room room;
} lwi_work;

/* Starts, and then keeps or takes back all that was done, by the status. */
lw_status lwi_work_begin(lw_voxel *voxel, lwi_work **out, lw_error *error);
lw_status lwi_work_end(lwi_work *work, bool is_step);
void lwi_work_destroy(lwi_work *work);

/* lwi_grow(), which sets the status. */
bool lwi_work_grow(lwi_work *work, void *array, size_t *capacity, size_t needed, size_t size);

/* With its bed; or the wall. */
lwi_brick *lwi_open_brick(lwi_work *work, lwi_brick_key key);
lwi_brick *lwi_open_next(lwi_work *work, lwi_brick *brick, uint32_t way);
/* NULL on failure. */
lwi_entry *lwi_add_entry(lwi_work *work, lwi_brick *brick);

/* The way to fall, which over many cells follows gravity. */
uint32_t lwi_fall_way(lwi_cell cell);
/* The first open cell at or above this one; a closed one if there is none near. */
lwi_cell lwi_rise_to_air(lwi_work *work, lwi_cell cell);

/* The order in which bricks were made or woke is not saved, so they are taken in that of their
 * keys. It uses the queue. */
void lwi_sort_by_brick(lwi_work *work, lwi_cells *list);

/* The parts of a step. `wet` holds the fluid of the bricks that are awake, lowest first. */
void lwi_survey_shores(lwi_work *work);
void lwi_let_in(lwi_work *work, lwi_brick *brick);
void lwi_run_vents(lwi_work *work);
void lwi_flow_cell(lwi_work *work, lwi_cell cell);
void lwi_level_body(lwi_work *work, lwi_cell seed);
void lwi_cool_lava(lwi_work *work);

/* The step at which some lava may next be due to cool, or LWI_NEVER. */
uint64_t lwi_next_cooling(const lwi_fluids *fluids);

/* Fills a cell from a reservoir by up to `amount`, as far as the settings allow. */
void lwi_draw_water(lwi_work *work, lwi_cell cell, int64_t amount);

static inline lwi_entry *lwi_entry_of(lwi_work *work, lwi_brick *brick)
{
    return brick->entry ? &work->journal[brick->entry - 1] : lwi_add_entry(work, brick);
}

static inline lwi_cell lwi_cell_at(lwi_work *work, const int64_t place[3])
{
    return (lwi_cell){lwi_open_brick(work, lwi_key_of(place)), lwi_index_of(place), 0};
}

/* Whether a step leaves the brick is hard to predict, so it is not made a branch. */
static inline lwi_cell lwi_beside(lwi_work *work, lwi_cell cell, uint32_t way)
{
    uint32_t unit = 1u << 3 * (way >> 1), mask = 7 * unit;
    uint32_t along = (way & 1 ? cell.index + unit : cell.index - unit) & mask;
    lwi_brick *const choices[2] = {cell.brick, cell.brick->next[way]};
    lwi_brick *brick = choices[along == (way & 1 ? 0 : mask)];
    if (!brick || !brick->bed)
        brick = lwi_open_next(work, cell.brick, way);
    return (lwi_cell){brick, (cell.index & ~mask) | along, 0};
}

static inline int32_t lwi_amount(lwi_cell cell)
{
    return cell.brick->contents.cells[cell.index] & LWI_MOST_AMOUNT;
}

/* 1 for lava, and 0 for water or nothing. */
static inline uint32_t lwi_kind(lwi_cell cell)
{
    return cell.brick->contents.cells[cell.index] >> 15;
}

static inline int32_t lwi_capacity(lwi_cell cell)
{
    return cell.brick->bed->capacity[cell.index];
}

static inline int32_t lwi_room(lwi_cell cell)
{
    return lwi_capacity(cell) - lwi_amount(cell);
}

/* Whether any of the six cells beside it has room. Most of a deep body's cells stop here. */
static inline bool lwi_borders_room(lwi_work *work, lwi_cell cell)
{
    int32_t signs = 0;
    signs |= -lwi_room(lwi_beside(work, cell, 0));
    signs |= -lwi_room(lwi_beside(work, cell, 1));
    signs |= -lwi_room(lwi_beside(work, cell, 2));
    signs |= -lwi_room(lwi_beside(work, cell, 3));
    signs |= -lwi_room(lwi_beside(work, cell, 4));
    signs |= -lwi_room(lwi_beside(work, cell, 5));
    return signs < 0;
}

static inline uint32_t lwi_traits(lwi_cell cell)
{
    return cell.brick->bed->traits[cell.index];
}

static inline int64_t lwi_top(lwi_cell cell)
{
    return cell.brick->bed->base + cell.brick->bed->top[cell.index];
}

static inline int64_t lwi_floor(lwi_cell cell)
{
    return lwi_top(cell) - lwi_capacity(cell);
}

static inline int64_t lwi_level(lwi_cell cell)
{
    return lwi_top(cell) - LWI_MAX(lwi_room(cell), 0);
}

static inline int64_t lwi_reservoir_level(lwi_cell cell)
{
    return cell.brick->bed->base + cell.brick->bed->water_level[cell.index];
}

/* Whether fluid can pass into the next cell. Two that face opposite ways are a wall. */
static inline bool lwi_is_open(lwi_cell from, lwi_cell to)
{
    uint32_t a = lwi_traits(from), b = lwi_traits(to), lower_ways = 0x15;
    return lwi_capacity(to) && !(((a >> 1 & b) | (b >> 1 & a)) & lower_ways);
}

static inline bool lwi_accepts(lwi_cell cell, uint32_t kind)
{
    return lwi_kind(cell) == kind || !lwi_amount(cell);
}

static inline void lwi_change_amount(lwi_work *work, lwi_cell cell, uint32_t kind, int32_t by)
{
    if (!by || !lwi_entry_of(work, cell.brick))
        return;
    uint32_t amount = (uint32_t)(lwi_amount(cell) + by);
    cell.brick->contents.cells[cell.index] = (uint16_t)(amount ? amount | kind << 15 : 0);
}

/* What a cell can give up. */
static inline int32_t lwi_loose_amount(lwi_work *work, lwi_cell cell)
{
    bool clings = lwi_kind(cell) && (lwi_capacity(cell) < LWI_FULL ||
                                     !lwi_capacity(lwi_beside(work, cell, lwi_fall_way(cell))));
    return clings ? LWI_MAX(lwi_amount(cell) - LWI_COAT, 0) : lwi_amount(cell);
}

static inline void lwi_push_cell(lwi_work *work, lwi_cells *list, lwi_cell cell)
{
    if (list->count < list->capacity ||
        lwi_work_grow(work, &list->at, &list->capacity, list->count + 1, sizeof cell))
        list->at[list->count++] = cell;
}

static inline bool lwi_was_met(const lwi_work *work, lwi_cell cell)
{
    const lwi_bed *bed = cell.brick->bed;
    return bed->search == work->search && bed->met[cell.index >> 6] >> (cell.index & 63) & 1;
}

static inline void lwi_meet(const lwi_work *work, lwi_cell cell)
{
    lwi_bed *bed = cell.brick->bed;
    if (bed->search != work->search) {
        memset(bed->met, 0, sizeof bed->met);
        bed->search = work->search;
        cell.brick->used = work->fluids->step;
    }
    bed->met[cell.index >> 6] |= (uint64_t)1 << (cell.index & 63);
}

static inline void lwi_unmeet(lwi_cell cell)
{
    cell.brick->bed->met[cell.index >> 6] &= ~((uint64_t)1 << (cell.index & 63));
}

#endif
