/* Interpolates the painted cells at every pixel.
 *
 * lw_surface_sample() would search again for each channel. Here one search serves them all, and
 * on a sphere it starts from the last pixel's triangle, which is usually the right one. */
#include "canvas.h"
#include "platform.h"

/* A weight this far below 0 is rounding, and no reason to step to the next triangle. */
#define ON_THE_EDGE 1e-9
/* A longer walk is given up for a fresh search. */
#define MAX_STEPS 64

/* Counter-clockwise. A corner's weight at a position is in proportion to dot(edge, position). */
typedef struct triangle {
    uint32_t cells[3];
    double corners[3][3], edges[3][3];
} triangle;

static inline void blend(canvas *c, size_t pixel, const uint32_t *cells, const float *weights,
                         int count)
{
    float sums[CHANNEL_COUNT] = {0};
    for (int k = 0; k < count; k++)
        for (channel ch = 0; ch < CHANNEL_COUNT; ch++)
            sums[ch] += weights[k] * c->painted[cells[k]].values[ch];
    for (channel ch = 0; ch < CHANNEL_COUNT; ch++)
        c->channels[ch][pixel] = sums[ch];
}

static void set_corner(const lw_surface *surface, triangle *t, int corner, uint32_t cell)
{
    t->cells[corner] = cell;
    lw_surface_positions(surface, cell, 1, t->corners[corner]);
}

static void measure_edges(triangle *t)
{
    for (int k = 0; k < 3; k++) {
        const double *a = t->corners[(k + 1) % 3], *b = t->corners[(k + 2) % 3];
        t->edges[k][0] = a[1] * b[2] - a[2] * b[1];
        t->edges[k][1] = a[2] * b[0] - a[0] * b[2];
        t->edges[k][2] = a[0] * b[1] - a[1] * b[0];
    }
}

static void start_near(const lw_surface *surface, triangle *t, const double position[3])
{
    uint32_t cell = 0, ring[LW_SURFACE_MAX_NEIGHBOURS] = {0};
    size_t count;
    lw_surface_locate(surface, position, 1, &cell, NULL);
    lw_surface_list_neighbours(surface, cell, 1, NULL, ring, LW_SURFACE_MAX_NEIGHBOURS, &count);
    set_corner(surface, t, 0, cell);
    set_corner(surface, t, 1, ring[0]);
    set_corner(surface, t, 2, ring[1]);
    measure_edges(t);
}

/* Steps over the edge opposite a corner. */
static void step_away_from(const lw_surface *surface, triangle *t, int corner)
{
    int second = (corner + 1) % 3, third = (corner + 2) % 3;
    uint32_t pivot = t->cells[second], ring[LW_SURFACE_MAX_NEIGHBOURS] = {0};
    size_t count = 1, at = 0;
    lw_surface_list_neighbours(surface, pivot, 1, NULL, ring, LW_SURFACE_MAX_NEIGHBOURS, &count);
    while (at + 1 < count && ring[at] != t->cells[third])
        at++;
    set_corner(surface, t, corner, pivot);
    set_corner(surface, t, second, ring[(at > 0 ? at : count) - 1]);
    measure_edges(t);
}

static void walk_to(const lw_surface *surface, triangle *t, const double p[3], float weights[3])
{
    for (int steps = 0;; steps++) {
        double w[3];
        int least = 0;
        for (int k = 0; k < 3; k++) {
            w[k] = t->edges[k][0] * p[0] + t->edges[k][1] * p[1] + t->edges[k][2] * p[2];
            least = w[k] < w[least] ? k : least;
        }
        double sum = w[0] + w[1] + w[2];
        if (w[least] >= -ON_THE_EDGE * sum || steps == 2 * MAX_STEPS) {
            for (int k = 0; k < 3; k++)
                weights[k] = (float)w[k] / (float)sum;
            return;
        }
        if (steps == MAX_STEPS)
            start_near(surface, t, p);
        else
            step_away_from(surface, t, least);
    }
}

static void sample_sphere_row(canvas *c, uint32_t y)
{
    triangle t;
    view_row_positions(&c->view, y, c->positions);
    start_near(c->world->surface, &t, c->positions);
    for (size_t x = 0; x < c->view.size.width; x++) {
        float weights[3];
        walk_to(c->world->surface, &t, c->positions + 3 * x, weights);
        blend(c, (size_t)y * c->view.size.width + x, t.cells, weights, 3);
    }
}

/* The two cells either side of a pixel along one axis. Returns the second's weight. */
static inline float straddle(uint32_t pixel, double cells_a_pixel, uint32_t cells, bool wraps,
                             uint32_t pair[2])
{
    double place = (pixel + 0.5) * cells_a_pixel + 0.5;
    uint32_t after = (uint32_t)place;
    pair[0] = after > 0 ? after - 1 : wraps ? cells - 1 : 0;
    pair[1] = after < cells ? after : wraps ? 0 : cells - 1;
    return (float)(place - after);
}

static void sample_grid_row(canvas *c, uint32_t y)
{
    const lw_surface_info *shape = &c->world->shape;
    extent size = c->view.size;
    uint32_t rows[2], columns[2];
    float down = straddle(y, (double)shape->rows / size.height, shape->rows, false, rows);
    double cells_a_pixel = (double)shape->columns / size.width;
    for (uint32_t x = 0; x < size.width; x++) {
        float right = straddle(x, cells_a_pixel, shape->columns, c->view.wraps, columns);
        uint32_t north = rows[0] * shape->columns, south = rows[1] * shape->columns;
        const uint32_t cells[4] = {north + columns[0], north + columns[1], south + columns[0],
                                   south + columns[1]};
        const float weights[4] = {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down,
                                  right * down};
        blend(c, (size_t)y * size.width + x, cells, weights, 4);
    }
}

/* Hexagons are painted tile by tile later, and need only a smooth height to be lit by. */
static void sample_hexagon_row(canvas *c, uint32_t y)
{
    size_t width = c->view.size.width;
    view_row_positions(&c->view, y, c->positions);
    lw_surface_sample(c->world->surface, "water_level", c->positions, width,
                      c->channels[CHANNEL_HEIGHT] + y * width, NULL);
}

bool sampler_fill(canvas *c, report *why)
{
    for (uint32_t y = 0; y < c->view.size.height && !platform_interrupted(); y++) {
        if (world_is_round(c->world))
            sample_sphere_row(c, y);
        else if (world_has_hexagons(c->world))
            sample_hexagon_row(c, y);
        else
            sample_grid_row(c, y);
    }
    return !platform_interrupted() || FAIL(why, "interrupted");
}
