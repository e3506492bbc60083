/* The graph of rivers: chains of cells from one confluence to the next. */
#include "planet/water.h"

/* By default a river is what this much runoff gives, in mm a year, from the larger of an area in
 * m^2, where real channels begin, and a number of cells, below which a chain has no shape. */
#define USUAL_RUNOFF 300
#define CHANNEL_AREA 5e5
#define CHANNEL_CELLS 12

/* What has flowed into a cell. A lake's streams are gathered at one of its cells. */
typedef struct inflow {
    uint8_t order;   /* The highest among the streams; 0 for none. */
    uint8_t highest; /* How many have that order, up to 2. */
    uint8_t streams; /* How many there are, up to 2. A lake's outflow counts as 2. */
} inflow;

static double least_discharge(const lwi_water *water)
{
    double chosen = water->stage->desc->river_discharge, spacing = water->drainage.surface->spacing;
    double area = LWI_MAX(CHANNEL_AREA, CHANNEL_CELLS * spacing * spacing);
    return chosen > 0 ? chosen : area * USUAL_RUNOFF * LWI_MM_A_YEAR;
}

static uint8_t order_after(inflow in)
{
    return (uint8_t)(in.order == 0 ? 1 : in.order + (in.highest > 1));
}

static void join(inflow *in, uint8_t order, int streams)
{
    if (order > in->order)
        *in = (inflow){order, 0, in->streams};
    if (order == in->order && in->highest < 2)
        in->highest++;
    in->streams = (uint8_t)LWI_MIN(in->streams + streams, 2);
}

static uint32_t gathering_cell(const lwi_water *water, uint32_t cell)
{
    uint32_t lake = water->lake[cell];
    return lake == LW_NO_INDEX ? cell : water->waters->lakes[lake].deepest_cell;
}

static bool starts_river(const lwi_water *water, const inflow *inflows, uint32_t cell)
{
    return water->kind[cell] == LW_WATER_RIVER && inflows[cell].streams != 1;
}

/* Marks the cells that carry a river, which runs on however little is left of it. */
static void mark_channels(lwi_water *water, inflow *inflows, uint32_t *cells_left)
{
    const lwi_drainage *drainage = &water->drainage;
    lwi_waters *waters = water->waters;
    double least = least_discharge(water);
    for (uint32_t i = 0; i < waters->lake_count; i++)
        cells_left[i] = waters->lakes[i].cell_count;
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i], index = water->lake[cell];
        if (index != LW_NO_INDEX) {
            /* After its last cell a lake has had all its streams, and its outlet is yet to come. */
            const lw_lake *lake = &waters->lakes[index];
            inflow in = inflows[lake->deepest_cell];
            if (--cells_left[index] == 0 && lake->outlet_cell != LW_NO_CELL &&
                (lake->outflow >= least || (lake->outflow > 0 && in.streams > 0)))
                join(&inflows[lake->outlet_cell], order_after(in), 2);
        } else if (inflows[cell].streams > 0 || water->discharge[cell] >= least) {
            water->kind[cell] = LW_WATER_RIVER;
            join(&inflows[gathering_cell(water, drainage->receiver[cell])],
                 order_after(inflows[cell]), 1);
            bool starts = starts_river(water, inflows, cell);
            waters->river_count += starts;
            waters->river_cell_count += 1 + starts;
        }
    }
}

static void follow(lwi_water *water, const inflow *inflows, uint32_t cell, lw_river *river)
{
    uint32_t *chain = water->waters->river_cells + river->first_cell;
    river->order = order_after(inflows[cell]);
    do {
        chain[river->cell_count++] = cell;
        river->discharge = water->discharge[cell];
        river->drained_area = water->drained_area[cell];
        cell = water->drainage.receiver[cell];
    } while (water->kind[cell] == LW_WATER_RIVER && !starts_river(water, inflows, cell));
    chain[river->cell_count++] = cell;
}

static void link_rivers(lwi_water *water, const uint32_t *river_from)
{
    static const uint32_t mouths[] = {[LW_WATER_NONE] = LW_MOUTH_BORDER,
                                      [LW_WATER_SEA] = LW_MOUTH_SEA,
                                      [LW_WATER_LAKE] = LW_MOUTH_LAKE,
                                      [LW_WATER_RIVER] = LW_MOUTH_RIVER};
    lwi_waters *waters = water->waters;
    for (uint32_t i = 0; i < waters->river_count; i++) {
        lw_river *river = &waters->rivers[i];
        uint32_t end = waters->river_cells[river->first_cell + river->cell_count - 1];
        river->mouth = mouths[water->kind[end]];
        river->next = river->mouth == LW_MOUTH_RIVER ? river_from[end] : water->lake[end];
    }
    for (uint32_t i = 0; i < waters->lake_count; i++) {
        lw_lake *lake = &waters->lakes[i];
        if (lake->outlet_cell != LW_NO_CELL && lake->outflow > 0)
            lake->river = river_from[lake->outlet_cell];
    }
}

static bool trace(lwi_water *water, inflow *inflows)
{
    const lwi_drainage *drainage = &water->drainage;
    lw_context *context = drainage->surface->context;
    lwi_waters *waters = water->waters;
    mark_channels(water, inflows, drainage->basin);
    waters->rivers = lwi_alloc_zero(context, waters->river_count, sizeof *waters->rivers);
    waters->river_cells = lwi_alloc(context, waters->river_cell_count, sizeof(uint32_t));
    if (!waters->rivers || !waters->river_cells)
        return false;

    uint32_t *river_from = drainage->basin, count = 0, used = 0;
    memset(river_from, 0xff, drainage->surface->count * sizeof *river_from);
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i];
        if (!starts_river(water, inflows, cell))
            continue;
        lw_river *river = &waters->rivers[count];
        river_from[cell] = count++;
        river->first_cell = used;
        follow(water, inflows, cell, river);
        used += river->cell_count;
    }
    link_rivers(water, river_from);
    return true;
}

bool lwi_trace_rivers(lwi_water *water)
{
    const lw_surface *surface = water->drainage.surface;
    inflow *inflows = lwi_alloc_zero(surface->context, surface->count, sizeof *inflows);
    bool traced = inflows && trace(water, inflows);
    lwi_free(inflows);
    return traced;
}
