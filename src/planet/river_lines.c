/* Smooth lines for the rivers, with the size of their channels.
 *
 * Each cell's centre moves a little toward the line between its receiver and its main donor, and
 * a quadratic B-spline then rounds the corners. Both stay well inside the ring of neighbours, so
 * lines cross no more than the chains of cells do. */
#include "planet/water.h"

#include "core/jobs.h"

/* How far a centre may move, as a share of the way to its nearest neighbour. */
#define MAX_SHIFT 0.3

/* Points of the curve for each cell inside a chain. */
#define POINTS_A_CELL 3

/* Width in m over the square root of discharge in m^3/s (Leopold and Maddock 1953). */
#define WIDTH_FACTOR 5.0

/* Manning's roughness for a natural channel, and the range of slopes over which his law holds:
 * below it backwater sets the depth, and above it falls and pools spend the energy. */
#define ROUGHNESS 0.035
#define LEAST_SLOPE 4e-5
#define MOST_SLOPE 0.02

#define RIVER_GRAIN 256

typedef struct drawing {
    const lwi_water *water;
    const uint32_t *main_donor;
} drawing;

static lwi_vec3 centre_offset(const lw_surface *surface, uint32_t from, uint32_t to)
{
    return lwi_surface_offset(surface, lwi_surface_position(surface, from),
                              lwi_surface_position(surface, to));
}

static lwi_vec3 shift_of(const drawing *job, uint32_t cell)
{
    const lwi_drainage *drainage = &job->water->drainage;
    uint32_t donor = job->main_donor[cell];
    if (job->water->kind[cell] != LW_WATER_RIVER || donor == LW_NO_CELL)
        return (lwi_vec3){0, 0, 0};
    lwi_vec3 shift =
        lwi_scale(lwi_add(centre_offset(drainage->surface, cell, donor),
                          centre_offset(drainage->surface, cell, drainage->receiver[cell])),
                  0.25);
    lwi_ring ring = lwi_surface_ring(drainage->surface, cell);
    float reach = 0;
    for (uint32_t k = 0; k < ring.count; k++)
        reach = LWI_MAX(reach, ring.reach[k]);
    double excess = lwi_length(shift) * reach / MAX_SHIFT;
    return excess > 1 ? lwi_scale(shift, 1 / excess) : shift;
}

/* The river at a cell, placed on the same side of any seam as `near`. The flow is that of `source`,
 * since at its mouth a river has not yet been joined by the others. */
static lw_river_point node_at(const drawing *job, uint32_t cell, uint32_t source, lwi_vec3 near)
{
    const lwi_water *water = job->water;
    const lw_surface *surface = water->drainage.surface;
    lwi_vec3 at = lwi_add(lwi_surface_position(surface, cell), shift_of(job, cell));
    if (surface->wrap & LW_WRAP_X)
        at.x += surface->width * floor((near.x - at.x) / surface->width + 0.5);
    if (surface->wrap & LW_WRAP_Z)
        at.z += surface->depth * floor((near.z - at.z) / surface->depth + 0.5);

    double fall = water->level[source] - water->level[water->drainage.receiver[source]];
    double slope = lwi_clamp(fall * water->drainage.reach[source], LEAST_SLOPE, MOST_SLOPE);
    double flow = LWI_MAX(water->discharge[source], 1e-9), width = WIDTH_FACTOR * sqrt(flow);
    double depth = lwi_pow(ROUGHNESS * flow / (width * sqrt(slope)), 0.6);
    return (lw_river_point){
        {at.x, at.y, at.z}, water->level[cell], (float)flow, (float)width, (float)depth, 0, cell};
}

static lwi_vec3 position_of(const lw_river_point *point)
{
    return (lwi_vec3){point->position[0], point->position[1], point->position[2]};
}

/* The curve about nodes[1], from the middle of the step before it (t = 0) to that of the next. */
static lw_river_point blend(const lw_river_point nodes[3], double t)
{
    double before = 0.5 * (1 - t) * (1 - t), after = 0.5 * t * t;
    lw_river_point point = nodes[1];
#define BLEND(field)                                                                               \
    (point.field + before * ((double)nodes[0].field - point.field) +                               \
     after * ((double)nodes[2].field - point.field))
    for (int axis = 0; axis < 3; axis++)
        point.position[axis] = BLEND(position[axis]);
    point.level = lwi_tidy(BLEND(level));
    point.discharge = (float)BLEND(discharge);
    point.width = (float)BLEND(width);
    point.depth = (float)BLEND(depth);
#undef BLEND
    return point;
}

static void finish_line(const lw_surface *surface, lw_river *river, lw_river_point *points)
{
    double length = 0;
    for (uint32_t i = 0; i < river->point_count; i++) {
        lw_river_point *point = &points[i];
        if (surface->kind == LW_SURFACE_SPHERE) {
            lwi_vec3 at = lwi_scale(lwi_unit(position_of(point)), surface->radius);
            memcpy(point->position, &at, sizeof point->position);
        }
        point->speed = point->discharge / (point->width * point->depth);
        if (i > 0)
            length += lwi_length(lwi_sub(position_of(point), position_of(point - 1)));
    }
    const lw_river_point *mouth = &points[river->point_count - 1];
    river->length = (float)length;
    river->width = mouth->width;
    river->depth = mouth->depth;
    river->speed = mouth->speed;
}

static void draw_rivers(void *data, size_t begin, size_t end)
{
    const drawing *job = data;
    const lwi_waters *waters = job->water->waters;
    const lw_surface *surface = job->water->drainage.surface;
    for (lw_river *river = waters->rivers + begin; river < waters->rivers + end; river++) {
        const uint32_t *chain = waters->river_cells + river->first_cell;
        lw_river_point *points = waters->river_points + river->first_point, *out = points, nodes[3];
        *out++ = nodes[2] = nodes[1] =
            node_at(job, chain[0], chain[0], lwi_surface_position(surface, chain[0]));
        for (uint32_t i = 1; i < river->cell_count; i++) {
            nodes[0] = nodes[1];
            nodes[1] = nodes[2];
            nodes[2] = node_at(job, chain[i], chain[LWI_MIN(i, river->cell_count - 2)],
                               position_of(&nodes[1]));
            for (int k = 0; k < POINTS_A_CELL && i > 1; k++)
                *out++ = blend(nodes, (k + 0.5) / POINTS_A_CELL);
        }
        *out = nodes[2];
        finish_line(surface, river, points);
    }
}

bool lwi_draw_rivers(lwi_water *water)
{
    const lwi_drainage *drainage = &water->drainage;
    lwi_waters *waters = water->waters;
    uint64_t total = 0;
    for (lw_river *river = waters->rivers; river < waters->rivers + waters->river_count; river++) {
        river->first_point = (uint32_t)total;
        river->point_count = 2 + POINTS_A_CELL * (river->cell_count - 2);
        total += river->point_count;
    }
    if (total <= UINT32_MAX)
        waters->river_points =
            lwi_alloc(drainage->surface->context, (size_t)total, sizeof(lw_river_point));
    if (!waters->river_points)
        return false;
    waters->river_point_count = (uint32_t)total;

    uint32_t *main_donor = drainage->basin;
    memset(main_donor, 0xff, drainage->surface->count * sizeof *main_donor);
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i], *donor = &main_donor[drainage->receiver[cell]];
        if (water->kind[cell] == LW_WATER_RIVER &&
            (*donor == LW_NO_CELL || water->discharge[cell] > water->discharge[*donor]))
            *donor = cell;
    }
    drawing job = {water, main_donor};
    lwi_parallel(drainage->surface->context, waters->river_count, RIVER_GRAIN, draw_rivers, &job);
    return true;
}
