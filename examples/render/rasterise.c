/* Edge functions in fixed point (Pineda 1988), so that triangles that share an edge leave no gap.
 */
#include "rasterise.h"

#include <stdlib.h>

#define NEAR_PLANE 0.05 /* metres */

enum {
    SUBSTEPS = 256, /* to a sample */
    PLANES = 5,
    MOST_CORNERS = 3 + PLANES
};

typedef struct corner {
    double x, y, z, w;
    double nearness;
    int32_t column, row; /* In substeps, from the first sample. */
    uint32_t outside;    /* A bit for each plane. */
} corner;

bool sample_grid_create(sample_grid *grid, uint32_t width, uint32_t height, bool with_triangles)
{
    size_t count = (size_t)width * height;
    *grid = (sample_grid){(int32_t)width, (int32_t)height, calloc(count, sizeof(float)),
                          with_triangles ? calloc(count, sizeof(triangle_id)) : NULL};
    return grid->nearness && (grid->triangles || !with_triangles);
}

void sample_grid_free(sample_grid *grid)
{
    free(grid->nearness);
    free(grid->triangles);
}

static inline double clearance(const sample_grid *grid, const corner *c, int plane)
{
    if (plane == 0)
        return c->w - NEAR_PLANE;
    double half = (plane < 3 ? grid->width : grid->height) / 2.0 + 1;
    double at = plane < 3 ? c->x : c->y;
    return half * c->w + (plane % 2 ? at : -at);
}

static void place(const sample_grid *grid, corner *c)
{
    double inverse = 1 / c->w;
    c->nearness = c->z * inverse;
    c->column = (int32_t)((c->x * inverse + (grid->width - 1) / 2.0) * SUBSTEPS);
    c->row = (int32_t)((c->y * inverse + (grid->height - 1) / 2.0) * SUBSTEPS);
}

/* The same projection, for positions in a mesh's own axes. */
static projection seen_from(const projection *view, const pose *where)
{
    projection own = *view;
    gauge *gauges[] = {&own.x, &own.y, &own.z, &own.w};
    for (int i = 0; i < 4; i++) {
        gauge *g = gauges[i];
        *g = (gauge){{vec_dot(g->along, where->axes[0]), vec_dot(g->along, where->axes[1]),
                      vec_dot(g->along, where->axes[2])},
                     gauge_read(g, vec_sub(where->origin, view->eye))};
    }
    return own;
}

static inline corner read_gauges(const projection *own, vec p)
{
    return (corner){.x = gauge_read(&own->x, p),
                    .y = gauge_read(&own->y, p),
                    .z = gauge_read(&own->z, p),
                    .w = gauge_read(&own->w, p)};
}

static inline uint32_t planes_outside(const sample_grid *grid, const corner *c)
{
    uint32_t outside = 0;
    for (int plane = 0; plane < PLANES; plane++)
        outside |= (uint32_t)(clearance(grid, c, plane) < 0) << plane;
    return outside;
}

/* The samples from 0 to `count` - 1 that lie among three places. */
static inline bool span(int32_t a, int32_t b, int32_t c, int32_t count, int32_t *first,
                        int32_t *last)
{
    int32_t least = a < b ? a : b, most = a < b ? b : a;
    least = c < least ? c : least;
    most = c > most ? c : most;
    *first = least < 0 ? 0 : (least + SUBSTEPS - 1) / SUBSTEPS;
    *last = most / SUBSTEPS < count ? most / SUBSTEPS : count - 1;
    return *first <= *last;
}

static inline int64_t side_of(const corner *a, const corner *b, int64_t column, int64_t row)
{
    return (b->column - a->column) * (row - a->row) - (b->row - a->row) * (column - a->column);
}

static void fill(sample_grid *grid, const corner *a, const corner *b, const corner *c,
                 triangle_id id)
{
    int32_t left, right, top, bottom;
    if (!span(a->row, b->row, c->row, grid->height, &top, &bottom) ||
        !span(a->column, b->column, c->column, grid->width, &left, &right))
        return;
    int64_t area = side_of(a, b, c->column, c->row);
    if (area == 0)
        return;
    const corner *corners[4] = {a, area > 0 ? b : c, area > 0 ? c : b, a};
    int64_t start[3], across[3], down[3];
    for (int i = 0; i < 3; i++) {
        const corner *from = corners[i], *to = corners[i + 1];
        start[i] = side_of(from, to, (int64_t)left * SUBSTEPS, (int64_t)top * SUBSTEPS);
        across[i] = (int64_t)(from->row - to->row) * SUBSTEPS;
        down[i] = (int64_t)(to->column - from->column) * SUBSTEPS;
    }
    double scale = 1 / fabs((double)area), base = a->nearness;
    double by_first = (corners[2]->nearness - base) * scale;
    double by_last = (corners[1]->nearness - base) * scale;
    float *kept = grid->nearness;
    for (int32_t row = top; row <= bottom; row++) {
        int64_t e0 = start[0], e1 = start[1], e2 = start[2];
        size_t at = (size_t)row * grid->width + left, end = at + (right - left);
        for (; at <= end && (e0 | e1 | e2) < 0; at++)
            e0 += across[0], e1 += across[1], e2 += across[2];
        for (; at <= end && (e0 | e1 | e2) >= 0; at++) {
            float nearness = (float)(base + (double)e0 * by_first + (double)e2 * by_last);
            if (nearness > kept[at]) {
                kept[at] = nearness;
                if (grid->triangles)
                    grid->triangles[at] = id;
            }
            e0 += across[0], e1 += across[1], e2 += across[2];
        }
        for (int i = 0; i < 3; i++)
            start[i] += down[i];
    }
}

/* Always measured from the inner corner, so that both triangles on an edge get the same point. */
static corner crossing(const corner *in, const corner *out, double inside, double outside)
{
    double t = inside / (inside - outside);
    return (corner){.x = in->x + t * (out->x - in->x),
                    .y = in->y + t * (out->y - in->y),
                    .z = in->z + t * (out->z - in->z),
                    .w = in->w + t * (out->w - in->w)};
}

/* Sutherland and Hodgman (1974). */
static void clip_and_fill(sample_grid *grid, const corner *a, const corner *b, const corner *c,
                          triangle_id id)
{
    corner rings[2][2 * MOST_CORNERS] = {{*a, *b, *c}}, *ring = rings[0];
    int count = 3;
    for (int plane = 0; plane < PLANES; plane++) {
        corner *next = rings[(plane + 1) % 2];
        int kept = 0;
        for (int i = 0; i < count && i < MOST_CORNERS; i++) {
            const corner *p = &ring[i], *q = &ring[(i + 1) % count];
            double from = clearance(grid, p, plane), to = clearance(grid, q, plane);
            if (from >= 0)
                next[kept++] = *p;
            if ((from >= 0) != (to >= 0))
                next[kept++] = from >= 0 ? crossing(p, q, from, to) : crossing(q, p, to, from);
        }
        ring = next;
        count = kept;
    }
    for (int i = 0; i < count; i++)
        place(grid, &ring[i]);
    for (int i = 2; i < count; i++)
        fill(grid, &ring[0], &ring[i - 1], &ring[i], id);
}

/* Whether what is drawn already is all nearer than a box whose corners are on the grid. */
static bool is_hidden(const sample_grid *grid, corner corners[8])
{
    int32_t left = INT32_MAX, right = INT32_MIN, top = INT32_MAX, bottom = INT32_MIN;
    double nearest = 0;
    for (corner *c = corners; c < corners + 8; c++) {
        place(grid, c);
        left = c->column < left ? c->column : left;
        right = c->column > right ? c->column : right;
        top = c->row < top ? c->row : top;
        bottom = c->row > bottom ? c->row : bottom;
        nearest = greater(nearest, c->nearness);
    }
    span(left, right, right, grid->width, &left, &right);
    span(top, bottom, bottom, grid->height, &top, &bottom);
    for (int32_t row = top; row <= bottom; row++)
        for (int32_t column = left; column <= right; column++)
            if (grid->nearness[(size_t)row * grid->width + column] < nearest)
                return false;
    return true;
}

/* Whether any of a part's box may be in sight, and if so whether all of it is. */
static bool in_sight(const part *p, const projection *own, const sample_grid *grid, bool *wholly)
{
    uint32_t all = UINT32_MAX, any = 0;
    corner corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] =
            read_gauges(own, (vec){(i & 1 ? p->most : p->least)[0], (i & 2 ? p->most : p->least)[1],
                                   (i & 4 ? p->most : p->least)[2]});
        uint32_t outside = planes_outside(grid, &corners[i]);
        all &= outside;
        any |= outside;
    }
    *wholly = any == 0;
    return all == 0 && !(*wholly && is_hidden(grid, corners));
}

static void draw_thing(const scene *world, uint32_t thing, const projection *view,
                       sample_grid *grid, buffer *room)
{
    pose where;
    const part *p = scene_thing(world, thing, &where);
    projection own = seen_from(view, &where);
    bool wholly;
    if (!in_sight(p, &own, grid, &wholly) ||
        !buffer_reserve(room, p->vertex_count * sizeof(corner)))
        return;
    corner *corners = (corner *)room->bytes;
    const lw_vertex *vertices = part_vertices(world, p);
    for (uint32_t i = 0; i < p->vertex_count; i++) {
        corners[i] = read_gauges(&own, vec_of(vertices[i].position));
        corners[i].outside = wholly ? 0 : planes_outside(grid, &corners[i]);
        if (!corners[i].outside)
            place(grid, &corners[i]);
    }
    const uint32_t *indices = part_indices(world, p);
    for (uint32_t i = 0; i < p->index_count; i += 3) {
        const corner *a = &corners[indices[i]], *b = &corners[indices[i + 1]],
                     *c = &corners[indices[i + 2]];
        if (!(a->outside | b->outside | c->outside))
            fill(grid, a, b, c, (triangle_id){thing, i});
        else if (!(a->outside & b->outside & c->outside))
            clip_and_fill(grid, a, b, c, (triangle_id){thing, i});
    }
}

bool rasterise(const scene *world, bool water, const projection *view, sample_grid *grid)
{
    buffer room = {0};
    uint32_t parts = scene_part_count(world);
    for (uint32_t i = 0; i < parts; i++) {
        part_kind kind = scene_part(world, i)->kind;
        if (kind != PART_PLANT && (kind == PART_WATER) == water)
            draw_thing(world, i, view, grid, &room);
    }
    for (uint32_t i = 0; !water && i < scene_instance_count(world); i++)
        draw_thing(world, parts + i, view, grid, &room);
    bool ok = !room.failed;
    buffer_free(&room);
    return ok;
}
