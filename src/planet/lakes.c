/* Lakes, as connected cells under one level of water. */
#include "planet/water.h"

/* A hollow of fewer cells is the noise of a heightmap, and not a lake. */
#define LEAST_CELLS 3

/* A mark in `lake` for the cells of a hollow that is too slight to count. */
#define PUDDLE (LW_NO_INDEX - 1)

static bool is_flooded(const lwi_water *water, uint32_t cell)
{
    return water->kind[cell] != LW_WATER_SEA && water->level[cell] > water->elevation[cell];
}

/* Lists a lake's cells in `cells`, and marks them as a puddle. */
static lw_lake survey(lwi_water *water, uint32_t start, uint32_t *cells)
{
    const lwi_drainage *drainage = &water->drainage;
    lw_lake lake = {start, LW_NO_CELL, LW_NO_INDEX, .cell_count = 1, .level = water->level[start]};
    bool closed = false;
    cells[0] = start;
    water->lake[start] = PUDDLE;
    for (uint32_t at = 0; at < lake.cell_count; at++) {
        uint32_t cell = cells[at];
        double area = lwi_surface_area(drainage->surface, cell);
        double depth = lake.level - water->elevation[cell];
        lake.area += area;
        lake.volume += area * depth;
        if (depth > lake.depth) {
            lake.depth = depth;
            lake.deepest_cell = cell;
        }
        closed |= drainage->outlet[cell] == LWI_OUTLET_SINK;
        if (!is_flooded(water, drainage->receiver[cell]))
            lake.outlet_cell = drainage->receiver[cell];
        lwi_ring ring = lwi_surface_ring(drainage->surface, cell);
        for (uint32_t k = 0; k < ring.count; k++) {
            uint32_t next = cell + (uint32_t)ring.step[k];
            if (water->lake[next] == LW_NO_INDEX && is_flooded(water, next) &&
                water->level[next] == water->level[cell]) {
                water->lake[next] = PUDDLE;
                cells[lake.cell_count++] = next;
            }
        }
    }
    if (closed)
        lake.outlet_cell = LW_NO_CELL;
    return lake;
}

bool lwi_find_lakes(lwi_water *water)
{
    const lw_surface *surface = water->drainage.surface;
    lwi_waters *waters = water->waters;
    double least_depth = water->stage->desc->lake_depth;
    uint32_t *cells = water->drainage.basin;
    size_t capacity = 0;
    memset(water->lake, 0xff, surface->count * sizeof *water->lake);
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        if (water->lake[cell] != LW_NO_INDEX || !is_flooded(water, cell))
            continue;
        lw_lake lake = survey(water, cell, cells);
        bool slight =
            least_depth > 0 && (lake.depth < least_depth || lake.cell_count < LEAST_CELLS);
        if (slight && lake.outlet_cell != LW_NO_CELL)
            continue;
        if (!lwi_grow(surface->context, &waters->lakes, &capacity, waters->lake_count + 1,
                      sizeof lake))
            return false;
        for (uint32_t i = 0; i < lake.cell_count; i++) {
            water->lake[cells[i]] = waters->lake_count;
            water->kind[cells[i]] = LW_WATER_LAKE;
        }
        waters->lakes[waters->lake_count++] = lake;
    }
    for (uint32_t cell = 0; cell < surface->count; cell++)
        water->lake[cell] = water->lake[cell] == PUDDLE ? LW_NO_INDEX : water->lake[cell];
    return true;
}
