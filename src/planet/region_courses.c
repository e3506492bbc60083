/* The parent's rivers, and its lesser streams, as lines of cells whose level is held.
 *
 * Each line is walked from its mouth upstream and never falls on the way. Where two meet, the lower
 * wins, so every cell of a course has a neighbour downstream that is no higher. */
#include "planet/region_land.h"

#include "core/sort.h"
#include "planet/outlets.h"
#include "planet/runoff.h"

/* The parent's heights are means, so a river lies below them, by this much of the ruggedness. */
#define SUNKEN 1.0

/* The least fall: as a share of the parent's, and as a slope. */
#define KEPT_FALL 0.2
#define LEAST_SLOPE 1e-5

/* A stream is followed from where it drains this many times its cell's area. */
#define LEAST_CATCHMENT 1.5

/* The parent's cells this near the region, in their own widths, may have a stream in it. */
#define NEAR 3

/* Cells of the parent's sea that a river may cross to find the region's. */
#define SEA_HOPS 3

typedef struct node {
    double at[2]; /* In the region's cells, from its north-west corner. */
    double level, discharge;
} node;

typedef struct walk {
    const lwi_refining *land;
    const lw_surface *grid;
    uint32_t *first_point; /* For each of the parent's cells: where its part of a river starts. */
    float *start_level;    /* Likewise: the level that its course has there. */
    bool in_lake;          /* The course in hand starts in a lake, and keeps to its level. */
    double level;
    int32_t cell[2];
} walk;

static node node_at(const walk *w, lwi_vec3 position, double level, double discharge)
{
    lwi_vec3 at = lwi_region_from_parent(w->land->stage->region, position);
    return (node){{at.x / w->grid->pitch_x, at.z / w->grid->pitch_z}, level, discharge};
}

static node point_node(const walk *w, uint32_t index)
{
    const lw_river_point *point = &w->land->parent.waters->river_points[index];
    const double *at = point->position;
    return node_at(w, (lwi_vec3){at[0], at[1], at[2]},
                   lwi_clamp(point->level, -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT),
                   point->discharge);
}

static node cell_node(const walk *w, uint32_t cell)
{
    const lwi_parent_land *parent = &w->land->parent;
    if (w->first_point[cell] != LW_NO_INDEX)
        return point_node(w, w->first_point[cell]);
    return node_at(w, lwi_surface_position(parent->surface, cell), parent->level[cell],
                   parent->discharge[cell]);
}

static node between(node a, node b, double t)
{
    return (node){{lwi_lerp(a.at[0], b.at[0], t), lwi_lerp(a.at[1], b.at[1], t)},
                  lwi_lerp(a.level, b.level, t),
                  lwi_lerp(a.discharge, b.discharge, t)};
}

/* The nearest cell that is at least `inset` cells from the border. */
static uint32_t cell_near(const lw_surface *grid, const double at[2], uint32_t inset)
{
    return (uint32_t)lwi_clamp(at[1], inset, grid->rows - 1 - inset) * grid->columns +
           (uint32_t)lwi_clamp(at[0], inset, grid->columns - 1 - inset);
}

static uint32_t shifted_cell(const walk *w, node n)
{
    uint32_t cell = cell_near(w->grid, n.at, 0);
    for (int axis = 0; axis < 2; axis++)
        n.at[axis] += w->land->shift[axis][cell];
    return cell_near(w->grid, n.at, 1);
}

static bool is_sea(const lwi_refining *land, uint32_t cell)
{
    return land->outlet[cell] == LWI_OUTLET_SEA;
}

/* `fall` is the parent's since the last cell. */
static void hold(walk *w, uint32_t cell, double line_level, double fall)
{
    const lwi_refining *land = w->land;
    float *held = &land->held_level[cell];
    if (is_sea(land, cell)) {
        w->level = 0;
    } else if (land->lake[cell] != LW_NO_INDEX) {
        w->level = LWI_MAX(w->level, land->parent.waters->lakes[land->lake[cell]].level);
    } else {
        double wanted = LWI_MIN(line_level, land->relief[cell]) - SUNKEN * land->ruggedness[cell];
        double least = w->level + KEPT_FALL * LWI_MAX(fall, 0) + LEAST_SLOPE * w->grid->spacing;
        w->level = w->in_lake ? line_level : lwi_clamp(wanted, least, LW_PLANET_MAX_HEIGHT);
        *held = *held == LWI_NOT_HELD ? lwi_tidy(w->level) : LWI_MIN(*held, lwi_tidy(w->level));
    }
}

/* Holds each cell on the way from the last one to `cell`. */
static void step_to(walk *w, uint32_t cell, double line_level, double *last_line_level)
{
    int32_t columns = (int32_t)w->grid->columns;
    int32_t goal[2] = {(int32_t)cell % columns, (int32_t)cell / columns};
    while (w->cell[0] != goal[0] || w->cell[1] != goal[1]) {
        for (int axis = 0; axis < 2; axis++)
            w->cell[axis] += (goal[axis] > w->cell[axis]) - (goal[axis] < w->cell[axis]);
        hold(w, (uint32_t)(w->cell[1] * columns + w->cell[0]), line_level,
             line_level - *last_line_level);
        *last_line_level = line_level;
    }
}

static void start_at(walk *w, uint32_t cell)
{
    w->cell[0] = (int32_t)(cell % w->grid->columns);
    w->cell[1] = (int32_t)(cell / w->grid->columns);
}

static void leave_region(walk *w, node n)
{
    const lwi_refining *land = w->land;
    uint32_t cell = cell_near(w->grid, n.at, 0);
    w->level = LWI_MIN(n.level, land->relief[cell]);
    hold(w, cell, n.level, 0);
    if (land->lake[cell] != LW_NO_INDEX)
        land->held_level[cell] = lwi_tidy(w->level);
    start_at(w, cell);
}

/* Water that was put on the border itself would leave at once. */
static void enter_region(walk *w, node n)
{
    const lwi_refining *land = w->land;
    uint32_t cell = shifted_cell(w, n);
    if (!is_sea(land, cell))
        land->inflow[cell] =
            lwi_drop_trace(lwi_clamp(land->inflow[cell] + n.discharge, 0, LWI_MAX_INFLOW));
    w->level += LWI_BANK;
    if (!w->in_lake)
        hold(w, cell_near(w->grid, n.at, 0), n.level, 0);
}

/* The part of a segment that is inside the region (Liang and Barsky 1984). */
static bool clip(const walk *w, node from, node to, double *first, double *last)
{
    const lw_surface *parent = w->land->parent.surface;
    const double sides[2] = {w->grid->columns, w->grid->rows};
    const double periods[2] = {parent->width, parent->depth};
    *first = 0;
    *last = 1;
    for (int axis = 0; axis < 2; axis++) {
        double run = to.at[axis] - from.at[axis];
        bool jumps_seam =
            (parent->wrap >> axis & 1) && 2 * fabs(run) * w->grid->spacing > periods[axis];
        if (jumps_seam || (run == 0 && (from.at[axis] < 0 || from.at[axis] > sides[axis])))
            return false;
        if (run != 0) {
            double low = -from.at[axis] / run, high = (sides[axis] - from.at[axis]) / run;
            *first = LWI_MAX(*first, LWI_MIN(low, high));
            *last = LWI_MIN(*last, LWI_MAX(low, high));
        }
    }
    return *first < *last;
}

static void walk_up(walk *w, node lower, node upper)
{
    double first, last;
    if (!clip(w, lower, upper, &first, &last))
        return;
    node from = between(lower, upper, first), to = between(lower, upper, last);
    if (first > 0)
        leave_region(w, from);
    else
        start_at(w, shifted_cell(w, from));
    double line_level = from.level;
    uint32_t steps = 1 + (uint32_t)(fabs(to.at[0] - from.at[0]) + fabs(to.at[1] - from.at[1]));
    for (uint32_t i = 0; i <= steps; i++) {
        node n = i < steps ? between(from, to, (double)i / steps) : to;
        step_to(w, shifted_cell(w, n), n.level, &line_level);
    }
    if (last < 1)
        enter_region(w, to);
}

/* The region's coast may lie further out than the parent's cell in which a river ends. */
static void reach_the_sea(walk *w, uint32_t cell, int hops)
{
    const lwi_parent_land *parent = &w->land->parent;
    node mouth = cell_node(w, cell);
    mouth.discharge = 0;
    lwi_ring ring = lwi_surface_ring(parent->surface, cell);
    uint32_t deepest = cell;
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t next = cell + (uint32_t)ring.step[k];
        if (deepest == cell || parent->elevation[next] < parent->elevation[deepest])
            deepest = next;
    }
    if (hops == 0 || is_sea(w->land, shifted_cell(w, mouth)) ||
        parent->water[deepest] != LW_WATER_SEA)
        return;
    reach_the_sea(w, deepest, hops - 1);
    node beyond = cell_node(w, deepest);
    beyond.discharge = 0;
    walk_up(w, beyond, mouth);
}

static void lay_course(walk *w, uint32_t cell)
{
    const lwi_parent_land *parent = &w->land->parent;
    uint32_t next = parent->receiver[cell], first = w->first_point[cell];
    w->in_lake = parent->water[cell] == LW_WATER_LAKE;
    w->level = w->start_level[next];
    if (parent->water[next] == LW_WATER_SEA)
        reach_the_sea(w, next, SEA_HOPS);
    if (first == LW_NO_INDEX) {
        node lower = cell_node(w, next), upper = cell_node(w, cell);
        lower.discharge = upper.discharge;
        walk_up(w, lower, upper);
    } else {
        uint32_t last = first + 1;
        while (last + 1 < parent->waters->river_point_count &&
               parent->waters->river_points[last].cell == cell)
            last++;
        for (; last > first; last--)
            walk_up(w, point_node(w, last), point_node(w, last - 1));
    }
    if (!w->in_lake)
        w->start_level[cell] = lwi_tidy(w->level);
}

static bool has_course(const walk *w, uint32_t cell)
{
    const lwi_parent_land *parent = &w->land->parent;
    const lw_surface *surface = parent->surface;
    if (parent->receiver[cell] == cell ||
        (parent->water[cell] == LW_WATER_NONE &&
         parent->drained_area[cell] < LEAST_CATCHMENT * lwi_surface_area(surface, cell)))
        return false;
    node n = cell_node(w, cell);
    double widest = LWI_MAX(surface->spacing, LWI_MAX(surface->pitch_x, surface->pitch_z));
    double near = NEAR * widest / w->grid->spacing;
    return n.at[0] > -near && n.at[0] < w->grid->columns + near && n.at[1] > -near &&
           n.at[1] < w->grid->rows + near;
}

bool lwi_lay_courses(const lwi_refining *land)
{
    const lwi_parent_land *parent = &land->parent;
    const lwi_waters *waters = parent->waters;
    lwi_scratch *scratch = &land->stage->scratch;
    uint32_t cells = parent->surface->count, count = 0;
    walk w = {.land = land, .grid = land->stage->surface};
    w.first_point = lwi_scratch_alloc(scratch, cells, sizeof *w.first_point);
    w.start_level = lwi_scratch_alloc(scratch, cells, sizeof *w.start_level);
    if (scratch->failed)
        return false;
    memset(w.first_point, 0xff, cells * sizeof *w.first_point);
    memcpy(w.start_level, parent->level, cells * sizeof *w.start_level);
    for (uint32_t r = 0; r < waters->river_count; r++) {
        const lw_river *river = &waters->rivers[r];
        for (uint32_t i = river->first_point + river->point_count - 1; i-- > river->first_point;)
            w.first_point[waters->river_points[i].cell] = i;
    }

    for (uint32_t cell = 0; cell < cells; cell++)
        count += has_course(&w, cell);
    uint64_t *order = lwi_scratch_alloc(scratch, count, 2 * sizeof *order);
    if (!order)
        return false;
    /* A cell drains more than any upstream of it, so this puts mouths first. */
    for (uint32_t cell = 0, at = 0; cell < cells; cell++) {
        if (has_course(&w, cell))
            order[at++] = lwi_sort_item(-parent->drained_area[cell], cell);
    }
    lwi_sort(order, order + count, count);
    for (uint32_t i = 0; i < count; i++)
        lay_course(&w, (uint32_t)order[i]);
    return true;
}
