/* Turns chains of cells into smooth lines.
 *
 * The whole network is relaxed at once, so that a road runs on without a kink where its kind
 * changes. Towns hold it fast, and no point leaves its cell, so it keeps out of the water that it
 * went round. The corners that are left are then rounded. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "people.h"

#define RELAXATIONS 8
#define SLACK 0.47 /* of a cell's shorter side */
#define STEPS_A_CORNER 3

/* A cell that ways pass through. */
typedef struct knot {
    double centre[3], shift[3], pull[3], weight;
    bool held;
} knot;

/* The short way from one position to another. */
static void offset(const people *p, const double from[3], const double to[3], double step[3])
{
    for (int k = 0; k < 3; k++)
        step[k] = to[k] - from[k];
    if (p->shape.wrap & LW_WRAP_X)
        step[0] -= p->shape.width * floor(step[0] / p->shape.width + 0.5);
    if (p->shape.wrap & LW_WRAP_Z)
        step[2] -= p->shape.depth * floor(step[2] / p->shape.depth + 0.5);
}

/* A better way pulls harder, so a road stays straight where a path joins it. */
static void pull_together(const people *p, const lw_settlement_way *way, knot *a, knot *b)
{
    double step[3], weight = way->kind == LW_WAY_SEA_LANE ? 1 : 1 + way->grade * way->grade;
    offset(p, a->centre, b->centre, step);
    for (int k = 0; k < 3; k++) {
        double pull = weight * (step[k] + b->shift[k] - a->shift[k]);
        a->pull[k] += pull;
        b->pull[k] -= pull;
    }
    a->weight += weight;
    b->weight += weight;
}

static void give_way(knot *n, double slack)
{
    double *shift = n->shift;
    for (int k = 0; k < 3; k++) {
        shift[k] += n->held || n->weight == 0 ? 0 : n->pull[k] / (2 * n->weight);
        n->pull[k] = 0;
    }
    n->weight = 0;
    double length = sqrt(shift[0] * shift[0] + shift[1] * shift[1] + shift[2] * shift[2]);
    for (int k = 0; k < 3 && length > slack; k++)
        shift[k] *= slack / length;
}

/* `knot_of` has a value a cell, which is 0 where no way passes. */
static void relax(people *p, uint32_t *knot_of, knot *knots)
{
    uint32_t count = 0;
    for (size_t i = 0; i < p->way_cell_count; i++) {
        uint32_t cell = p->way_cells[i];
        if (knot_of[cell] == 0) {
            knot_of[cell] = ++count;
            lw_surface_positions(p->surface, cell, 1, knots[count].centre);
        }
    }
    for (size_t i = 0; i < p->town_count; i++)
        knots[knot_of[p->towns[i].cell]].held |= p->towns[i].rank != LW_RANK_RUIN;
    double side = p->shape.kind == LW_SURFACE_GRID
                      ? fmin(p->shape.cell_size_x, p->shape.cell_size_z)
                      : p->shape.spacing;
    for (int pass = 0; pass < RELAXATIONS; pass++) {
        for (const lw_settlement_way *way = p->ways; way < p->ways + p->way_count; way++) {
            const uint32_t *cells = p->way_cells + way->first_cell;
            for (uint32_t i = 1; i < way->cell_count; i++)
                pull_together(p, way, &knots[knot_of[cells[i - 1]]], &knots[knot_of[cells[i]]]);
        }
        for (uint32_t i = 1; i <= count; i++)
            give_way(&knots[i], SLACK * side);
    }
    for (size_t i = 0; i < p->way_cell_count; i++) {
        const knot *n = &knots[knot_of[p->way_cells[i]]];
        for (int k = 0; k < 3; k++)
            p->way_places[i][k] = n->centre[k] + n->shift[k];
    }
}

bool ways_smooth(people *p)
{
    uint32_t *knot_of = calloc(p->shape.cell_count, sizeof *knot_of);
    knot *knots = calloc(p->way_cell_count + 1, sizeof *knots);
    bool ok = knot_of && knots;
    if (ok)
        relax(p, knot_of, knots);
    free(knot_of);
    free(knots);
    return ok;
}

uint32_t way_points(const lw_settlement_way *way)
{
    return way->cell_count < 3 ? way->cell_count : 2 + STEPS_A_CORNER * (way->cell_count - 2);
}

/* Each corner is a parabola between the middles of the steps on either side. */
void way_point(const people *p, const lw_settlement_way *way, uint32_t index, double position[3])
{
    double(*places)[3] = p->way_places + way->first_cell;
    if (index == 0 || index + 1 == way_points(way)) {
        memcpy(position, places[index == 0 ? 0 : way->cell_count - 1], sizeof *places);
        return;
    }
    uint32_t corner = 1 + (index - 1) / STEPS_A_CORNER;
    double t = ((index - 1) % STEPS_A_CORNER + 0.5) / STEPS_A_CORNER, back[3], ahead[3];
    offset(p, places[corner], places[corner - 1], back);
    offset(p, places[corner], places[corner + 1], ahead);
    for (int k = 0; k < 3; k++)
        position[k] = places[corner][k] + ((1 - t) * (1 - t) * back[k] + t * t * ahead[k]) / 2;
}
