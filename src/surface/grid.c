/* Square and hexagonal grids, whose rings are kept once for each class of cell. */
#include "surface/internal.h"

#define SQRT3 1.7320508075688772

/* Axial steps, counter-clockwise seen from above. */
static const int32_t square_steps[8][2] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1},
                                           {-1, 0}, {-1, 1}, {0, 1},  {1, 1}};
static const int32_t hex_steps[6][2] = {{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}, {0, 1}};

typedef struct ring_tables {
    uint32_t first[LWI_CLASS_COUNT + 1];
    int32_t step[8 * LWI_CLASS_COUNT];
    float reach[8 * LWI_CLASS_COUNT], border[8 * LWI_CLASS_COUNT];
} ring_tables;

static int64_t half_down(int64_t value)
{
    return (value - (value & 1)) / 2;
}

/* Brings a row or column onto the grid. False if it lies beyond an open edge. */
static bool fold(int64_t *line, int64_t count, bool wraps)
{
    if (*line >= 0 && *line < count)
        return true;
    *line = (*line % count + count) % count;
    return wraps;
}

void lwi_grid_to_axial(const lw_surface *surface, uint32_t cell, int32_t axial[2])
{
    uint32_t row = lwi_surface_row(surface, cell), column = cell - row * surface->columns;
    axial[0] = (int32_t)column - (int32_t)(surface->odd_rows * (row / 2));
    axial[1] = (int32_t)row - (int32_t)(surface->odd_columns * (column / 2));
}

uint32_t lwi_grid_from_axial(const lw_surface *surface, int64_t q, int64_t r)
{
    int64_t column = q + surface->odd_rows * half_down(r);
    int64_t row = r + surface->odd_columns * half_down(q);
    if (!fold(&column, surface->columns, surface->wrap & LW_WRAP_X) ||
        !fold(&row, surface->rows, surface->wrap & LW_WRAP_Z))
        return LW_NO_CELL;
    return (uint32_t)(row * surface->columns + column);
}

uint32_t lwi_grid_neighbour(const lw_surface *surface, uint32_t cell, uint32_t direction)
{
    const int32_t *step =
        surface->kind == LW_SURFACE_GRID ? square_steps[direction] : hex_steps[direction];
    int32_t axial[2];
    lwi_grid_to_axial(surface, cell, axial);
    return lwi_grid_from_axial(surface, axial[0] + step[0], axial[1] + step[1]);
}

/* Lines 0, 1 and 2 and the last show every class that a grid has. */
static uint32_t example_of_class(const lw_surface *surface, uint32_t wanted)
{
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t row = i / 4 == 3 ? surface->rows - 1 : i / 4;
        uint32_t column = i % 4 == 3 ? surface->columns - 1 : i % 4;
        if (row < surface->rows && column < surface->columns &&
            lwi_surface_class(surface, row * surface->columns + column) == wanted)
            return row * surface->columns + column;
    }
    return LW_NO_CELL;
}

/* Appends a cell's ring at `at`, and returns its end. */
static uint32_t append_ring(const lw_surface *surface, uint32_t cell, ring_tables *tables,
                            uint32_t at)
{
    bool square = surface->kind == LW_SURFACE_GRID;
    for (uint32_t direction = 0; direction < (square ? 8u : 6u); direction++) {
        uint32_t neighbour = lwi_grid_neighbour(surface, cell, direction);
        if (neighbour == LW_NO_CELL)
            continue;
        double distance = surface->cell_size_x, border = distance / SQRT3;
        if (square) {
            const int32_t *step = square_steps[direction];
            double x = step[0] * surface->pitch_x, z = step[1] * surface->pitch_z;
            distance = sqrt(x * x + z * z);
            border = !step[0] ? surface->pitch_x : !step[1] ? surface->pitch_z : 0;
        }
        tables->step[at] = (int32_t)neighbour - (int32_t)cell;
        tables->reach[at] = (float)(1 / distance);
        tables->border[at++] = (float)border;
    }
    return at;
}

static void set_dimensions(lw_surface *surface, const lw_surface_desc *desc)
{
    surface->columns = desc->columns;
    surface->rows = desc->rows;
    surface->wrap = desc->wrap;
    surface->odd_rows = desc->kind == LW_SURFACE_HEX_POINTY;
    surface->odd_columns = desc->kind == LW_SURFACE_HEX_FLAT;
    surface->open_edges = (desc->wrap & LW_WRAP_X ? 0 : LWI_CLASS_WEST | LWI_CLASS_EAST) |
                          (desc->wrap & LW_WRAP_Z ? 0 : LWI_CLASS_NORTH | LWI_CLASS_SOUTH);
    surface->cell_size_x = desc->cell_size_x;
    surface->cell_size_z = desc->cell_size_z > 0 ? desc->cell_size_z : desc->cell_size_x;
    surface->pitch_x = surface->cell_size_x * (surface->odd_columns ? SQRT3 / 2 : 1);
    surface->pitch_z = surface->cell_size_z * (surface->odd_rows ? SQRT3 / 2 : 1);
    surface->width = surface->pitch_x * desc->columns;
    surface->depth = surface->pitch_z * desc->rows;
    surface->area = surface->width * surface->depth;

    /* A reciprocal rounded up, with 30 bits more than the divisor, divides 30-bit cells exactly. */
    uint32_t bits = 0;
    while ((1u << bits) < desc->columns)
        bits++;
    surface->row_shift = 30 + bits;
    surface->row_factor = ((uint64_t)1 << surface->row_shift) / desc->columns + 1;
}

lw_status lwi_grid_build(lw_surface *surface, const lw_surface_desc *desc, lw_error *error)
{
    ring_tables *tables = lwi_scratch_zero(&surface->geometry->blocks, 1, sizeof *tables);
    if (!tables)
        return lwi_fail_memory(error);
    set_dimensions(surface, desc);
    for (uint32_t ring = 0; ring < LWI_CLASS_COUNT; ring++) {
        uint32_t cell = example_of_class(surface, ring), at = tables->first[ring];
        tables->first[ring + 1] = cell == LW_NO_CELL ? at : append_ring(surface, cell, tables, at);
    }
    surface->first = tables->first;
    surface->step = tables->step;
    surface->reach = tables->reach;
    surface->border = tables->border;
    return LW_OK;
}
