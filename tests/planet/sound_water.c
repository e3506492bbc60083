/* The laws that every world's water obeys, checked from its public outputs alone. */
#include "world.h"

#include "core/vec3.h"

#include <stdlib.h>

#define MM_A_YEAR (1e-3 / 31556926.08)

static bool on_border(const world *made, uint32_t cell)
{
    const lw_surface_info *shape = &made->shape;
    if (shape->kind == LW_SURFACE_SPHERE)
        return false;
    uint32_t column = cell % shape->columns, row = cell / shape->columns;
    return (!(shape->wrap & LW_WRAP_X) && (column == 0 || column + 1 == shape->columns)) ||
           (!(shape->wrap & LW_WRAP_Z) && (row == 0 || row + 1 == shape->rows));
}

static bool in_closed_lake(const world *made, uint32_t cell)
{
    return made->lake[cell] != LW_NO_INDEX &&
           made->lakes[made->lake[cell]].outlet_cell == LW_NO_CELL;
}

static bool near(double a, double b, double tolerance)
{
    return fabs(a - b) <= tolerance * fmax(fabs(a), fabs(b)) + 1e-12;
}

static void expect_every_cell_drains(const world *made)
{
    uint32_t cells = made->shape.cell_count;
    double *gathered = test_alloc(cells, sizeof *gathered), at_outlets = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t next = made->receiver[cell], ring[LW_SURFACE_MAX_NEIGHBOURS];
        gathered[cell] += made->areas[cell];
        if (next == cell) {
            EXPECT(made->water[cell] == LW_WATER_SEA || on_border(made, cell) ||
                       in_closed_lake(made, cell),
                   "cell %u is a dead end", cell);
            at_outlets += made->drained_area[cell];
            continue;
        }
        bool adjacent = false;
        for (uint32_t k = neighbours_of(made->surface, cell, ring); k-- > 0;)
            adjacent |= ring[k] == next;
        EXPECT(adjacent, "cell %u", cell);
        EXPECT(made->level[next] <= made->level[cell], "cell %u drains uphill", cell);
        EXPECT(made->elevation[cell] <= made->level[cell]);
        gathered[next] += made->drained_area[cell];
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        EXPECT(near(gathered[cell], made->drained_area[cell], 1e-6), "cell %u", cell);
    /* Cells in a loop would reach no outlet. */
    EXPECT(near(at_outlets, made->shape.area, 1e-6));
}

static void expect_water_balances(const world *made)
{
    const float *rainfall = layer_of(made->planet, "rainfall");
    const float *evaporation = layer_of(made->planet, "evaporation");
    lw_layer inflow = {0};
    lw_surface_find_layer(made->surface, "inflow", &inflow, sizeof inflow);
    double rain = 0, evaporated = 0, outflow = 0;
    for (uint32_t cell = 0; cell < made->shape.cell_count; cell++) {
        EXPECT(made->discharge[cell] >= 0);
        if (made->receiver[cell] == cell && !in_closed_lake(made, cell))
            outflow += made->discharge[cell];
        if (made->water[cell] != LW_WATER_SEA) {
            rain += rainfall[cell] * made->areas[cell] * MM_A_YEAR;
            rain += inflow.values ? ((const float *)inflow.values)[cell] : 0;
            evaporated += evaporation[cell] * made->areas[cell] * MM_A_YEAR;
        }
    }
    EXPECT(near(rain, outflow + evaporated, 1e-6), "%g against %g + %g", rain, outflow, evaporated);
    EXPECT(near(rain, made->info.rain, 1e-6) && near(outflow, made->info.outflow, 1e-6) &&
           near(evaporated, made->info.evaporation, 1e-6));
}

static void expect_level_lakes(const world *made)
{
    for (uint32_t cell = 0; cell < made->shape.cell_count; cell++) {
        EXPECT((made->water[cell] == LW_WATER_LAKE) == (made->lake[cell] != LW_NO_INDEX));
        if (made->water[cell] != LW_WATER_LAKE)
            continue;
        const lw_lake *lake = &made->lakes[made->lake[cell]];
        uint32_t next = made->receiver[cell], ring[LW_SURFACE_MAX_NEIGHBOURS];
        EXPECT(made->level[cell] == lake->level && made->elevation[cell] < lake->level);
        EXPECT(made->lake[next] == made->lake[cell] || next == lake->outlet_cell,
               "a second outlet at %u", cell);
        for (uint32_t k = neighbours_of(made->surface, cell, ring); k-- > 0;)
            EXPECT(made->lake[ring[k]] == made->lake[cell] ||
                       made->elevation[ring[k]] >= lake->level,
                   "the lake leaks at %u", cell);
    }
    for (const lw_lake *lake = made->lakes; lake < made->lakes + made->info.lake_count; lake++)
        EXPECT(lake->outlet_cell == LW_NO_CELL ? lake->outflow == 0
                                               : made->elevation[lake->outlet_cell] == lake->level);
}

static lwi_vec3 place(const lw_river_point *point)
{
    return (lwi_vec3){point->position[0], point->position[1], point->position[2]};
}

static void expect_river_flows(const world *made, uint32_t index)
{
    const lw_river *river = &made->rivers[index];
    const uint32_t *chain = made->river_cells + river->first_cell,
                   mouth = chain[river->cell_count - 1];
    for (uint32_t i = 0; i + 1 < river->cell_count; i++)
        EXPECT(made->water[chain[i]] == LW_WATER_RIVER && made->receiver[chain[i]] == chain[i + 1]);

    const lw_river_point *points = made->river_points + river->first_point,
                         *last = &points[river->point_count - 1];
    for (const lw_river_point *point = points; point < last; point++) {
        EXPECT(point[1].level <= point->level, "river %u climbs", index);
        EXPECT(lwi_length(lwi_sub(place(point + 1), place(point))) < 3 * made->shape.spacing,
               "river %u breaks", index);
        EXPECT(near(point->width * point->depth * point->speed, point->discharge, 1e-5));
    }
    if (river->mouth == LW_MOUTH_RIVER) {
        const lw_river *next = &made->rivers[river->next];
        EXPECT(river->next > index && made->river_cells[next->first_cell] == mouth);
        EXPECT(next->order >= river->order && next->discharge >= river->discharge);
        lwi_vec3 gap = lwi_sub(place(last), place(&made->river_points[next->first_point]));
        if (made->shape.wrap)
            gap = (lwi_vec3){remainder(gap.x, made->shape.width), 0,
                             remainder(gap.z, made->shape.depth)};
        EXPECT(lwi_length(gap) < 1e-9 * made->shape.spacing);
    } else if (river->mouth == LW_MOUTH_LAKE) {
        EXPECT(made->lake[mouth] == river->next && river->next != LW_NO_INDEX);
    } else {
        EXPECT(river->mouth == LW_MOUTH_SEA ? made->water[mouth] == LW_WATER_SEA
                                            : on_border(made, mouth));
    }
}

/* Which side of the line from a to b a point is on: -1, 0 or 1. */
static int side(const world *made, lwi_vec3 a, lwi_vec3 b, lwi_vec3 point)
{
    lwi_vec3 up = made->shape.kind == LW_SURFACE_SPHERE ? lwi_unit(a) : (lwi_vec3){0, 1, 0};
    double turn = lwi_dot(up, lwi_cross(lwi_sub(b, a), lwi_sub(point, a)));
    double slack = 1e-9 * made->shape.spacing * made->shape.spacing;
    return (turn > slack) - (turn < -slack);
}

static int by_x(const void *a, const void *b)
{
    double p = (*(const lw_river_point *const *)a)->position[0],
           q = (*(const lw_river_point *const *)b)->position[0];
    return (p > q) - (p < q);
}

static void expect_no_crossing(const world *made)
{
    const lw_river_point **starts = test_alloc(made->info.river_point_count, sizeof(void *));
    size_t count = 0;
    for (const lw_river *river = made->rivers; river < made->rivers + made->info.river_count;
         river++) {
        for (uint32_t i = 0; i + 1 < river->point_count; i++)
            starts[count++] = &made->river_points[river->first_point + i];
    }
    qsort(starts, count, sizeof(void *), by_x);
    double reach = 4 * made->shape.spacing;
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 a = place(starts[i]), b = place(starts[i] + 1);
        for (size_t j = i + 1; j < count && starts[j]->position[0] < a.x + reach; j++) {
            lwi_vec3 c = place(starts[j]), d = place(starts[j] + 1);
            if (fabs(c.y - a.y) + fabs(c.z - a.z) < 2 * reach && lwi_dot(a, c) >= 0)
                EXPECT(side(made, a, b, c) * side(made, a, b, d) >= 0 ||
                           side(made, c, d, a) * side(made, c, d, b) >= 0,
                       "rivers cross at cells %u and %u", starts[i]->cell, starts[j]->cell);
        }
    }
}

void expect_sound_water(const world *made)
{
    expect_every_cell_drains(made);
    expect_water_balances(made);
    expect_level_lakes(made);
    for (uint32_t i = 0; i < made->info.river_count; i++)
        expect_river_flows(made, i);
    expect_no_crossing(made);
}
