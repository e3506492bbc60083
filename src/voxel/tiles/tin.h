/* A Delaunay triangulation of points in a square of side 2^14 or less, built by insertion. An edge
 * is named by the corner that it leaves: three times its triangle, plus 0, 1 or 2. */
#ifndef LWI_TIN_H
#define LWI_TIN_H

#include <stdbool.h>
#include <stdint.h>

#define LWI_NO_EDGE UINT32_MAX

typedef struct lwi_tin_point {
    int32_t u, v;
} lwi_tin_point;

/* For n points, the caller gives room for 2 n triangles. */
typedef struct lwi_tin {
    lwi_tin_point *points;
    uint32_t *corners, *twins; /* For each edge: its first point, and the same edge reversed. */
    uint32_t *hull;            /* For each point on the border, the edge that leaves it there. */
    uint32_t *unsettled;       /* Working room, for each point. */
    /* The triangles that have changed, oldest first, in a ring with room for them all. */
    uint32_t *changed;
    bool *waiting;
    uint32_t triangle_count, triangle_room, first_changed, changed_count;
} lwi_tin;

/* Starts with the square of these four points, in the order of rising angle. */
void lwi_tin_start(lwi_tin *tin, const uint32_t square[4]);

/* Adds a point that lies in a triangle or on one of its edges. */
void lwi_tin_insert(lwi_tin *tin, uint32_t triangle, uint32_t point);

/* Takes the triangle that changed longest ago. False if there is none. */
bool lwi_tin_take_changed(lwi_tin *tin, uint32_t *triangle);

/* Twice the signed area. */
static inline int32_t lwi_tin_area(lwi_tin_point a, lwi_tin_point b, lwi_tin_point c)
{
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

#endif
