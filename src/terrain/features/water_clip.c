/* Clipping by each of a box's planes in turn (Sutherland and Hodgman 1974).
 *
 * On a sphere, cuts follow the curved surface and not the flat triangle, so that the meshes on
 * either side of a plane meet there whatever the sizes of their triangles. */
#include "terrain/features/water_clip.h"

/* How far a cut may stray from the true one, as a share of the resolution. */
#define TOLERANCE (1.0 / 4096)

/* A curved cut is halved at most this often. */
#define MOST_HALVINGS 4
#define MOST_CORNERS 64

/* A triangle lower than this share of the resolution may have no area once it is in floats. */
#define LEAST_HEIGHT 1e-5

typedef struct polygon {
    lwi_water_vertex corners[MOST_CORNERS];
    uint32_t count;
    bool curved;
} polygon;

static void append(polygon *shape, const lwi_water_vertex *corner)
{
    if (shape->count < MOST_CORNERS)
        shape->corners[shape->count++] = *corner;
}

static lwi_water_vertex mix(const lwi_water_clip *clip, const lwi_water_vertex *a,
                            const lwi_water_vertex *b, double share)
{
    lwi_water_vertex out = {.level = lwi_tidy(lwi_lerp(a->level, b->level, share)),
                            .kind = share < 0.5 ? a->kind : b->kind,
                            .index = LWI_NO_CORNER};
    for (int axis = 0; axis < 3; axis++) {
        out.at[axis] = lwi_lerp(a->at[axis], b->at[axis], share);
        out.normal[axis] = lwi_tidy(lwi_lerp(a->normal[axis], b->normal[axis], share));
        out.flow[axis] = lwi_tidy(lwi_lerp(a->flow[axis], b->flow[axis], share));
    }
    if (clip->radius > 0) {
        lwi_vec3 at = lwi_scale(lwi_unit(lwi_vec3_at(out.at)), clip->radius + out.level);
        memcpy(out.at, &at, sizeof out.at);
    }
    return out;
}

/* Where an edge from below a plane to above it crosses, by false position. */
static lwi_water_vertex crossing(const lwi_water_clip *clip, const lwi_water_vertex *below,
                                 const lwi_water_vertex *above, int axis, double plane)
{
    double shares[2] = {0, 1}, offs[2] = {below->at[axis] - plane, above->at[axis] - plane};
    lwi_water_vertex found = *below;
    for (int round = 0; round < 32; round++) {
        double share = lwi_lerp(shares[0], shares[1], offs[0] / (offs[0] - offs[1]));
        found = mix(clip, below, above, share);
        double off = found.at[axis] - plane;
        if (fabs(off) <= 0.01 * TOLERANCE * (above->at[axis] - below->at[axis]))
            break;
        shares[off > 0] = share;
        offs[off > 0] = off;
    }
    found.at[axis] = plane;
    return found;
}

/* Adds corners between two on a plane, along the circle in which the surface meets it. */
static void follow_circle(const lwi_water_clip *clip, const lwi_water_vertex *a,
                          const lwi_water_vertex *b, int axis, int halvings, polygon *out)
{
    lwi_water_vertex middle = mix(clip, a, b, 0.5);
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    double x = (a->at[u] + b->at[u]) / 2, y = (a->at[v] + b->at[v]) / 2, plane = a->at[axis];
    double radius = clip->radius + middle.level, chord = sqrt(x * x + y * y);
    double circle = sqrt(LWI_MAX((radius - plane) * (radius + plane), 0));
    if (halvings == 0 || !(circle - chord > TOLERANCE * clip->resolution) ||
        !(chord > 0.5 * circle) || a->level != b->level)
        return;
    middle.at[axis] = plane;
    middle.at[u] = x * circle / chord;
    middle.at[v] = y * circle / chord;
    out->curved = true;
    follow_circle(clip, a, &middle, axis, halvings - 1, out);
    append(out, &middle);
    follow_circle(clip, &middle, b, axis, halvings - 1, out);
}

/* Keeps what is on one side of a plane: above it if `sign` is 1, and below it if -1. */
static void cut(const lwi_water_clip *clip, const polygon *shape, int axis, double plane,
                double sign, polygon *out)
{
    out->count = 0;
    out->curved = shape->curved;
    uint32_t start = 0;
    while (start < shape->count && !(sign * (shape->corners[start].at[axis] - plane) > 0))
        start++;
    for (uint32_t i = 0; start < shape->count && i < shape->count; i++) {
        const lwi_water_vertex *a = &shape->corners[(start + i) % shape->count];
        const lwi_water_vertex *b = &shape->corners[(start + i + 1) % shape->count];
        double from = sign * (a->at[axis] - plane), to = sign * (b->at[axis] - plane);
        if (from > 0)
            append(out, a);
        if ((from > 0) == (to > 0))
            continue;
        bool rising = a->at[axis] < b->at[axis];
        lwi_water_vertex on = from == 0 ? *a
                              : to == 0
                                  ? *b
                                  : crossing(clip, rising ? a : b, rising ? b : a, axis, plane);
        if (to > 0 && clip->radius > 0) {
            lwi_water_vertex left = out->corners[out->count - 1];
            follow_circle(clip, &left, &on, axis, MOST_HALVINGS, out);
        }
        append(out, &on);
    }
}

static lwi_vec3 in_floats(const lwi_water_clip *clip, const lwi_water_vertex *vertex)
{
    lwi_vec3 at = lwi_sub(lwi_vec3_at(vertex->at), clip->draft->origin);
    return (lwi_vec3){lwi_tidy(at.x), lwi_tidy(at.y), lwi_tidy(at.z)};
}

static void place(lwi_draft *draft, lwi_water_vertex *vertex, lwi_vec3 at)
{
    if (vertex->index == LWI_NO_CORNER) {
        lwi_vec3 normal =
            lwi_unit((lwi_vec3){vertex->normal[0], vertex->normal[1], vertex->normal[2]});
        uint8_t kind = (uint8_t)vertex->kind;
        vertex->index = draft->vertex_count++;
        draft->vertices[vertex->index] =
            (lw_vertex){{(float)at.x, (float)at.y, (float)at.z},
                        {lwi_tidy(normal.x), lwi_tidy(normal.y), lwi_tidy(normal.z)},
                        {kind, kind, kind, kind},
                        {255, 0, 0, 0}};
        memcpy(draft->flow + 3 * (size_t)vertex->index, vertex->flow, sizeof vertex->flow);
    }
    draft->indices[draft->index_count++] = vertex->index;
}

static void emit(lwi_water_clip *clip, lwi_water_vertex *a, lwi_water_vertex *b,
                 lwi_water_vertex *c)
{
    lwi_draft *draft = clip->draft;
    lwi_vec3 first = in_floats(clip, a), second = in_floats(clip, b), third = in_floats(clip, c);
    lwi_vec3 normal = lwi_cross(lwi_sub(second, first), lwi_sub(third, first));
    double twice_area =
        clip->radius > 0 ? lwi_dot(normal, lwi_vec3_at(a->at)) / clip->radius : normal.y;
    if (!(twice_area > LEAST_HEIGHT * clip->resolution * clip->resolution))
        return;
    if ((draft->vertex_count + 3u > LWI_MIN(draft->vertex_capacity, draft->flow_capacity) ||
         draft->index_count + 3u > draft->index_capacity) &&
        (clip->failed || !lwi_draft_reserve(draft, 1024, 6144))) {
        clip->failed = true;
        return;
    }
    place(draft, a, first);
    place(draft, b, second);
    place(draft, c, third);
}

/* Twice the area of a triangle, seen from above. */
static double turn(const lwi_water_vertex *a, const lwi_water_vertex *b, const lwi_water_vertex *c)
{
    lwi_vec3 first = lwi_vec3_at(a->at);
    return lwi_dot(
        lwi_cross(lwi_sub(lwi_vec3_at(b->at), first), lwi_sub(lwi_vec3_at(c->at), first)), first);
}

/* A curved cut can make a polygon concave. This gives the corner that sees the most of it. */
static uint32_t best_hub(const polygon *shape)
{
    uint32_t best = 0, count = shape->count;
    double least_folded = INFINITY;
    for (uint32_t hub = 0; hub < count && least_folded > 0; hub++) {
        double folded = 0;
        for (uint32_t i = 1; i + 1 < count; i++) {
            double area = turn(&shape->corners[hub], &shape->corners[(hub + i) % count],
                               &shape->corners[(hub + i + 1) % count]);
            folded -= LWI_MIN(area, 0);
        }
        best = folded < least_folded ? hub : best;
        least_folded = LWI_MIN(least_folded, folded);
    }
    return best;
}

/* A bit for each plane of the box that a vertex is beyond. */
static uint32_t outside(const lwi_water_clip *clip, const lwi_water_vertex *vertex)
{
    uint32_t bits = 0;
    for (int axis = 0; axis < 3; axis++)
        bits |= (uint32_t)(vertex->at[axis] < clip->least[axis]) << 2 * axis |
                (uint32_t)(vertex->at[axis] > clip->most[axis]) << (2 * axis + 1);
    return bits;
}

static void emit_cut(lwi_water_clip *clip, lwi_water_vertex *const corners[3], uint32_t planes)
{
    polygon shapes[2], *shape = shapes;
    shape->count = 0;
    shape->curved = false;
    for (int i = 0; i < 3; i++)
        append(shape, corners[i]);
    for (int plane = 0; plane < 6; plane++) {
        if (!(planes >> plane & 1))
            continue;
        polygon *next = shape == shapes ? shapes + 1 : shapes;
        cut(clip, shape, plane / 2, (plane & 1 ? clip->most : clip->least)[plane / 2],
            plane & 1 ? -1 : 1, next);
        shape = next;
    }
    uint32_t hub = shape->curved ? best_hub(shape) : 0, count = shape->count;
    for (uint32_t i = 1; i + 1 < count; i++)
        emit(clip, &shape->corners[hub], &shape->corners[(hub + i) % count],
             &shape->corners[(hub + i + 1) % count]);
}

void lwi_add_water_triangle(lwi_water_clip *clip, lwi_water_vertex *a, lwi_water_vertex *b,
                            lwi_water_vertex *c)
{
    uint32_t first = outside(clip, a), second = outside(clip, b), third = outside(clip, c);
    if (!(first | second | third))
        emit(clip, a, b, c);
    else if (!(first & second & third))
        emit_cut(clip, (lwi_water_vertex *const[]){a, b, c}, first | second | third);
}
