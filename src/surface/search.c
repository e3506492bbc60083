/* From a position to the cells around it. */
#include "surface/internal.h"

#include "core/memory.h"

/* A hint farther than this many spacings is a worse start than the bins give. */
#define HINT_RANGE 2.0

/* Smaller weights are rounding, and dropping them makes a centre give its own value exactly. */
#define LEAST_WEIGHT 1e-7

/* A walk from the nearest centre crosses two or three triangles at most. */
#define MAX_WALK 64

static void finish_stencil(const uint32_t cells[4], const double weights[4], lwi_stencil *out)
{
    uint32_t heaviest = 0;
    for (uint32_t k = 1; k < 4; k++)
        heaviest = weights[k] > weights[heaviest] ? k : heaviest;
    for (uint32_t k = 0; k < 4; k++) {
        double weight = weights[k ^ heaviest];
        out->cell[k] = cells[k ^ heaviest];
        out->weight[k] = (float)(weight > LEAST_WEIGHT ? LWI_MIN(weight, 1) : 0);
    }
}

/* ---- The sphere ---- */

/* The centre of the sphere has no direction, and counts as its north pole. */
static lwi_vec3 direction_to(lwi_vec3 position)
{
    double square = lwi_dot(position, position);
    return square > 1e-200 && square < 1e200 ? lwi_scale(position, 1 / sqrt(square))
                                             : (lwi_vec3){0, 1, 0};
}

static uint32_t cell_in_bin(const lw_surface *surface, lwi_vec3 goal)
{
    const lwi_bins *bins = &surface->geometry->bins;
    uint32_t bin = lwi_bins_find(bins, goal);
    return LWI_MIN((bins->start[bin] + bins->start[bin + 1]) / 2, surface->count - 1);
}

static bool is_near(const lw_surface *surface, double squared_chord)
{
    return squared_chord * surface->count < 4 * LWI_PI * HINT_RANGE * HINT_RANGE;
}

/* Among Delaunay neighbours there is always one nearer to the goal, until the nearest of all. */
static uint32_t nearest_on_sphere(const lw_surface *surface, lwi_vec3 goal, uint32_t cell)
{
    const lwi_vec3 *points = surface->directions;
    double least = cell < surface->count ? lwi_squared_chord(points[cell], goal) : 4;
    if (!is_near(surface, least)) {
        cell = cell_in_bin(surface, goal);
        least = lwi_squared_chord(points[cell], goal);
    }
    for (;;) {
        uint32_t best = cell;
        for (uint32_t at = surface->first[cell]; at < surface->first[cell + 1]; at++) {
            uint32_t other = cell + (uint32_t)surface->step[at];
            double square = lwi_squared_chord(points[other], goal);
            uint32_t wins = (square < least) | ((square == least) & (other < best));
            best += (other - best) & (0 - wins);
            least = LWI_MIN(square, least);
        }
        if (best == cell)
            return cell;
        cell = best;
    }
}

/* Positive when `goal` is on the left of the edge from a to b; exactly opposite for b to a. */
static double leftness(const lw_surface *surface, uint32_t a, uint32_t b, lwi_vec3 goal)
{
    const lwi_vec3 *points = surface->directions;
    return lwi_dot(goal, lwi_cross(lwi_sub(points[a], goal), lwi_sub(points[b], goal)));
}

/* The third corner of the triangle on the left of the edge from a to b. */
static uint32_t apex(const lw_surface *surface, uint32_t a, uint32_t b)
{
    lwi_ring ring = lwi_surface_ring(surface, a);
    uint32_t k = 1;
    while (k < ring.count && a + (uint32_t)ring.step[k - 1] != b)
        k++;
    return a + (uint32_t)ring.step[k < ring.count ? k : 0];
}

/* Finds the triangle at cells[0] whose angle there holds the goal. */
static void find_wedge(const lw_surface *surface, lwi_vec3 goal, uint32_t cells[3])
{
    lwi_ring ring = lwi_surface_ring(surface, cells[0]);
    const lwi_vec3 *centre = surface->directions + cells[0];
    lwi_vec3 normal = lwi_cross(lwi_sub(goal, *centre), *centre);
    uint32_t previous = ring.count - 1, from = previous, to = 0;
    bool was_left = lwi_dot(normal, lwi_sub(centre[ring.step[previous]], *centre)) >= 0;
    for (uint32_t k = 0; k < ring.count; previous = k++) {
        bool left = lwi_dot(normal, lwi_sub(centre[ring.step[k]], *centre)) >= 0;
        from = was_left > left ? previous : from;
        to = was_left > left ? k : to;
        was_left = left;
    }
    cells[1] = cells[0] + (uint32_t)ring.step[from];
    cells[2] = cells[0] + (uint32_t)ring.step[to];
}

static void sphere_stencil(const lw_surface *surface, lwi_vec3 goal, uint32_t nearest,
                           lwi_stencil *out)
{
    uint32_t cells[4] = {nearest, 0, 0, nearest};
    double weights[4] = {0};
    find_wedge(surface, goal, cells);
    for (int walked = 0;; walked++) {
        weights[0] = leftness(surface, cells[1], cells[2], goal);
        weights[1] = leftness(surface, cells[2], cells[0], goal);
        weights[2] = leftness(surface, cells[0], cells[1], goal);
        uint32_t behind = weights[0] < 0 ? 0 : weights[1] < 0 ? 1 : weights[2] < 0 ? 2 : 3;
        if (behind == 3 || walked == MAX_WALK)
            break;
        uint32_t a = cells[(behind + 2) % 3], b = cells[(behind + 1) % 3];
        cells[0] = apex(surface, a, b);
        cells[1] = a;
        cells[2] = b;
    }
    double scale = 1 / (weights[0] + weights[1] + weights[2]);
    for (int k = 0; k < 3; k++)
        weights[k] *= scale;
    finish_stencil(cells, weights, out);
}

/* ---- Grids ----
 *
 * A grid is a stack of straight lines of cells: rows, or columns for flat hexagons. */

typedef struct axis {
    double at; /* The position, in cells from the first centre. */
    int32_t count;
    uint32_t stride;
    bool wraps;
} axis;

typedef struct grid_spot {
    axis along, across;
    double stagger; /* How far odd lines are ahead of even ones, in cells. */
} grid_spot;

static inline axis make_axis(double cells, uint32_t count, uint32_t stride, bool wraps)
{
    if (wraps && !(cells >= 0 && cells < count))
        cells = lwi_clamp(cells - count * floor(cells / count), 0, count);
    return (axis){cells - 0.5, (int32_t)count, stride, wraps};
}

static inline grid_spot find_spot(const lw_surface *surface, lwi_vec3 position)
{
    axis x =
        make_axis(position.x / surface->pitch_x, surface->columns, 1, surface->wrap & LW_WRAP_X);
    axis z = make_axis(position.z / surface->pitch_z, surface->rows, surface->columns,
                       surface->wrap & LW_WRAP_Z);
    double stagger = surface->kind == LW_SURFACE_GRID ? 0 : 0.5;
    return surface->odd_columns ? (grid_spot){z, x, stagger} : (grid_spot){x, z, stagger};
}

/* Rounds down, after clamping to just beyond the axis. */
static inline int32_t split(const axis *line, double at, double *fraction)
{
    at = lwi_clamp(at, -2, line->count + 1.0);
    int32_t whole = (int32_t)at;
    whole -= whole > at;
    *fraction = at - whole;
    return whole;
}

/* Wraps or clamps an index that is at most a few cells off the axis. */
static inline int32_t settle(const axis *line, int32_t index)
{
    if (index >= 0 && index < line->count)
        return index;
    if (line->wraps)
        return (index % line->count + line->count) % line->count;
    return index < 0 ? 0 : line->count - 1;
}

static inline uint32_t cell_at(const grid_spot *spot, int32_t line, int32_t index)
{
    return (uint32_t)line * spot->across.stride +
           (uint32_t)settle(&spot->along, index) * spot->along.stride;
}

/* The position along a line, in cells from that line's first centre. */
static inline double along_line(const grid_spot *spot, int32_t line)
{
    return spot->along.at - spot->stagger * ((line & 1) - 0.5);
}

static uint32_t nearest_on_grid(const lw_surface *surface, lwi_vec3 position)
{
    grid_spot spot = find_spot(surface, position);
    double unused, squares[2];
    if (surface->kind == LW_SURFACE_GRID) {
        int32_t row = settle(&spot.across, split(&spot.across, spot.across.at + 0.5, &unused));
        return cell_at(&spot, row, split(&spot.along, spot.along.at + 0.5, &unused));
    }
    /* The nearest hexagon is in one of the two nearest lines. */
    int32_t first = split(&spot.across, spot.across.at, &unused);
    if (!spot.across.wraps)
        first = LWI_MAX(LWI_MIN(first, spot.across.count - 2), 0);
    uint32_t cells[2];
    for (int32_t k = 0; k < 2; k++) {
        int32_t line = settle(&spot.across, first + k);
        double at = along_line(&spot, line), across = spot.across.at - (first + k);
        int32_t index = split(&spot.along, at + 0.5, &unused);
        if (!spot.along.wraps)
            index = settle(&spot.along, index);
        cells[k] = cell_at(&spot, line, index);
        squares[k] = (at - index) * (at - index) + 0.75 * across * across;
    }
    return cells[squares[1] < squares[0]];
}

static void grid_stencil(const lw_surface *surface, lwi_vec3 position, lwi_stencil *out)
{
    grid_spot spot = find_spot(surface, position);
    double u, v;
    int32_t first = split(&spot.across, spot.across.at, &v);
    int32_t near = settle(&spot.across, first), far = settle(&spot.across, first + 1);
    /* Between staggered lines the four cells form a rhombus, cut along its short diagonal. */
    bool rhombus = spot.stagger > 0 && ((near ^ far) & 1);
    int32_t index = split(&spot.along, along_line(&spot, near) - (rhombus ? 0.5 * v : 0), &u);
    int32_t far_index = index + (rhombus ? near & 1 : 0);
    uint32_t cells[4] = {cell_at(&spot, near, index), cell_at(&spot, near, index + 1),
                         cell_at(&spot, far, far_index), cell_at(&spot, far, far_index + 1)};
    double last = rhombus ? LWI_MAX(u + v - 1, 0) : u * v;
    double weights[4] = {1 - u - v + last, u - last, v - last, last};
    finish_stencil(cells, weights, out);
}

/* ---- Either ---- */

uint32_t lwi_surface_locate(const lw_surface *surface, lwi_vec3 position, uint32_t hint)
{
    if (surface->kind == LW_SURFACE_SPHERE)
        return nearest_on_sphere(surface, direction_to(position), hint);
    return nearest_on_grid(surface, position);
}

void lwi_surface_stencil(const lw_surface *surface, lwi_vec3 position, uint32_t *hint,
                         lwi_stencil *out)
{
    if (surface->kind != LW_SURFACE_SPHERE) {
        grid_stencil(surface, position, out);
        return;
    }
    lwi_vec3 goal = direction_to(position);
    uint32_t nearest = nearest_on_sphere(surface, goal, hint ? *hint : LW_NO_CELL);
    sphere_stencil(surface, goal, nearest, out);
    if (hint)
        *hint = nearest;
}

bool lwi_surface_look_ahead(const lw_surface *surface, const double *positions, size_t count,
                            uint32_t hints[LWI_LOOK_AHEAD])
{
    if (surface->kind != LW_SURFACE_SPHERE || count < 2 ||
        is_near(surface, lwi_squared_chord(direction_to(lwi_position_at(positions, 0)),
                                           direction_to(lwi_position_at(positions, 1)))))
        return false;
    count = LWI_MIN(count, LWI_LOOK_AHEAD);
    for (size_t i = 0; i < count; i++) {
        hints[i] = cell_in_bin(surface, direction_to(lwi_position_at(positions, i)));
        LWI_PREFETCH(surface->first + hints[i]);
        LWI_PREFETCH(surface->directions + hints[i]);
    }
    for (size_t i = 0; i < count; i++)
        LWI_PREFETCH(surface->step + surface->first[hints[i]]);
    for (size_t i = 0; i < count; i++) {
        lwi_ring ring = lwi_surface_ring(surface, hints[i]);
        for (uint32_t k = 0; k < ring.count; k++) {
            LWI_PREFETCH(surface->directions + hints[i] + ring.step[k]);
            LWI_PREFETCH(surface->first + hints[i] + ring.step[k]);
        }
    }
    return true;
}

lw_status lw_surface_locate(const lw_surface *surface, const double *positions, size_t count,
                            uint32_t *cells, lw_error *error)
{
    LWI_REQUIRE(surface, error);
    if (count)
        LWI_REQUIRE(cells, error);
    LWI_TRY(lwi_check_positions(positions, count, error));
    uint32_t hint = LW_NO_CELL, hints[LWI_LOOK_AHEAD];
    bool scattered = false;
    for (size_t i = 0; i < count; i++) {
        if (i % LWI_LOOK_AHEAD == 0)
            scattered = lwi_surface_look_ahead(surface, positions + 3 * i, count - i, hints);
        if (scattered)
            hint = hints[i % LWI_LOOK_AHEAD];
        cells[i] = hint = lwi_surface_locate(surface, lwi_position_at(positions, i), hint);
    }
    return LW_OK;
}
