/* Which cells a count looks at, on a grid. */
#include "settlement/automaton/internal.h"

#include <stdlib.h>

#define REACH LW_AUTOMATON_MAX_RADIUS

/* Moves between two hexagons that are so many lines across and places along from each other, the
 * first being in a shifted line if `parity` is 1. */
static int hexagon_moves(int along, int across, int parity)
{
    int axial = along - ((parity + across + 2 * REACH) / 2 - REACH);
    return (abs(axial) + abs(across) + abs(axial + across)) / 2;
}

static bool is_within(const lw_surface *surface, int east, int south, int radius, uint32_t shape,
                      int parity)
{
    if (surface->odd_rows)
        return hexagon_moves(east, south, parity) <= radius;
    if (surface->odd_columns)
        return hexagon_moves(south, east, parity) <= radius;
    if (shape == LW_AUTOMATON_DIAMOND)
        return abs(east) + abs(south) <= radius;
    return shape == LW_AUTOMATON_SQUARE || east * east + south * south <= radius * (radius + 1);
}

uint64_t lwi_automaton_pattern(const lw_surface *surface, uint32_t radius, uint32_t shape,
                               uint32_t parity)
{
    uint64_t pattern = 0;
    int reach = (int)radius;
    for (int south = -reach; south <= reach; south++) {
        for (int east = -reach; east <= reach; east++) {
            if ((east || south) && is_within(surface, east, south, reach, shape, (int)parity))
                pattern |= (uint64_t)1 << (8 * (south + REACH) + east + REACH);
        }
    }
    return pattern;
}

/* The row or column that is `place` - REACH from `at`, or LW_NO_CELL. */
static uint32_t along_axis(uint32_t at, uint32_t place, uint32_t length, bool wraps)
{
    uint32_t moved = at + place - REACH;
    if (moved < length)
        return moved;
    if (!wraps)
        return LW_NO_CELL;
    return place < REACH ? moved + length : moved - length;
}

uint32_t lwi_automaton_nearby(const lw_surface *surface, const lwi_test *test, uint32_t cell,
                              uint32_t nearby[LWI_MAX_NEARBY])
{
    uint32_t row = lwi_surface_row(surface, cell), column = cell - row * surface->columns;
    uint32_t parity = (row & surface->odd_rows) | (column & surface->odd_columns), count = 0;
    /* Round a very narrow world, one cell can be seen in two directions. */
    bool narrow = LWI_MIN(surface->columns, surface->rows) <= 2 * REACH;
    for (uint64_t left = test->pattern[parity]; left; left &= left - 1) {
        uint32_t place = lwi_lowest_bit(left);
        uint32_t x = along_axis(column, place % 8, surface->columns, surface->wrap & LW_WRAP_X);
        uint32_t z = along_axis(row, place / 8, surface->rows, surface->wrap & LW_WRAP_Z);
        if (x == LW_NO_CELL || z == LW_NO_CELL)
            continue;
        uint32_t other = z * surface->columns + x;
        if (!narrow || (other != cell && !lwi_is_listed(nearby, count, other)))
            nearby[count++] = other;
    }
    return count;
}
