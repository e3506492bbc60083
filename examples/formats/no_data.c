/* Decides what each connected gap in a heightmap stands for.
 *
 * A gap that reaches the border beside ground near sea level is the sea. A large one that reaches
 * it beside higher ground lies outside a clipped catchment or country; blending it from its rim
 * would dam the rivers, so it is laid level with the rim's lowest cell. Any other is a void. */
#include <math.h>
#include <stdlib.h>

#include "readers.h"

/* Ground counts as shore up to this many metres, plus what this gradient climbs in a cell. */
#define SHORE_HEIGHT 10.0
#define SHORE_GRADIENT 0.1
/* Of a gap's rim. It is under half because coasts have cliffs. */
#define MIN_SHORE_SHARE 0.4
/* Of the grid. The voids of a radar survey that touch a tile's edge are smaller. */
#define MIN_OUTSIDE_SHARE 0.02
/* Metres: the made-up sea floor slopes from the first to the second, out at the border. */
#define SHORE_FLOOR (-2.0f)
#define OFFSHORE_FLOOR (-100.0f)

typedef enum mark {
    KNOWN,
    MISSING,
    GATHERED
} mark;

typedef struct gap {
    uint32_t *cells;
    size_t count, rim, shore;
    float lowest_rim;
    bool reaches_border;
} gap;

/* Returns how many of the four there are; fewer means the border. */
static int neighbours_of(const heightmap *map, uint32_t cell, uint32_t neighbours[4])
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a grid has a column or more.
    uint32_t x = cell % map->columns;
    int count = 0;
    if (x > 0)
        neighbours[count++] = cell - 1;
    if (x + 1 < map->columns)
        neighbours[count++] = cell + 1;
    if (cell >= map->columns)
        neighbours[count++] = cell - map->columns;
    if (cell < (map->rows - 1) * map->columns)
        neighbours[count++] = cell + map->columns;
    return count;
}

static gap gather_gap(const heightmap *map, uint8_t *marks, uint32_t first, uint32_t *cells)
{
    double shore_height = SHORE_HEIGHT + SHORE_GRADIENT * map->cell_z;
    gap g = {.cells = cells, .count = 1, .lowest_rim = INFINITY};
    cells[0] = first;
    marks[first] = GATHERED;
    for (size_t done = 0; done < g.count; done++) {
        uint32_t neighbours[4];
        int count = neighbours_of(map, cells[done], neighbours);
        g.reaches_border |= count < 4;
        for (int k = 0; k < count; k++) {
            uint32_t next = neighbours[k];
            if (marks[next] == MISSING) {
                marks[next] = GATHERED;
                cells[g.count++] = next;
            } else if (marks[next] == KNOWN) {
                g.rim++;
                g.shore += map->samples[next] <= shore_height;
                g.lowest_rim = fminf(g.lowest_rim, map->samples[next]);
            }
        }
    }
    return g;
}

/* Pins the edges of a sea below 0, and leaves the floor between them to be blended. */
static void pin_sea_floor(heightmap *map, const uint8_t *marks, const gap *g)
{
    for (size_t i = 0; i < g->count; i++) {
        uint32_t neighbours[4];
        int count = neighbours_of(map, g->cells[i], neighbours);
        float depth = NAN;
        for (int k = 0; k < count; k++)
            if (marks[neighbours[k]] == KNOWN)
                depth = fminf(fminf(depth, SHORE_FLOOR), map->samples[neighbours[k]]);
        if (isnan(depth) && count < 4)
            depth = fminf(OFFSHORE_FLOOR, g->lowest_rim);
        map->samples[g->cells[i]] = depth;
    }
}

static void settle_gap(heightmap *map, const uint8_t *marks, const gap *g, no_data_rule rule)
{
    bool open = rule == NO_DATA_AUTO && g->reaches_border;
    if (rule == NO_DATA_SEA || (open && (double)g->shore >= MIN_SHORE_SHARE * (double)g->rim)) {
        pin_sea_floor(map, marks, g);
        map->sea_cells += g->count;
    } else if (open && g->count > map->columns &&
               (double)g->count >= MIN_OUTSIDE_SHARE * map->columns * map->rows) {
        for (size_t i = 0; i < g->count; i++)
            map->samples[g->cells[i]] = g->lowest_rim;
        map->outside_cells += g->count;
    } else {
        map->filled_cells += g->count;
    }
}

bool no_data_replace(heightmap *map, no_data_rule rule, report *why)
{
    uint32_t count = map->columns * map->rows;
    for (uint32_t i = 0; i < count; i++)
        map->no_data_cells += isnan(map->samples[i]) != 0;
    if (map->no_data_cells == count)
        return FAIL(why, "every cell is marked as having no data");
    if (map->no_data_cells == 0)
        return true;

    uint8_t *marks = calloc(map->rows, map->columns);
    uint32_t *cells = calloc(map->no_data_cells, sizeof *cells);
    bool ok = marks && cells;
    for (uint32_t i = 0; ok && i < count; i++)
        marks[i] = isnan(map->samples[i]) ? MISSING : KNOWN;
    for (uint32_t i = 0; ok && i < count; i++) {
        if (marks[i] == MISSING) {
            gap g = gather_gap(map, marks, i, cells);
            settle_gap(map, marks, &g, rule);
        }
    }
    free(marks);
    free(cells);
    return (ok && inpaint(map->samples, map->columns, map->rows)) || FAIL(why, "out of memory");
}
