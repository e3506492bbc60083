/* The nearest point of a convex polyhedron, by trying its faces, edges and corners. */
#include "voxel/queries/queries.h"

/* Metres by which rounding may leave a point on the wrong side. */
#define SLACK 1e-9

/* Planes whose Gram determinant is less than this count as parallel. */
#define PARALLEL 1e-10

/* Finds the pushes that put the point on all the chosen planes. False if any would pull. */
static bool push_onto(const lwi_plane *planes, lwi_vec3 from, lwi_projection *out)
{
    double rows[3][4];
    uint32_t count = out->count;
    for (uint32_t i = 0; i < count; i++) {
        const lwi_plane *plane = &planes[out->planes[i]];
        for (uint32_t k = 0; k < count; k++)
            rows[i][k] = lwi_dot(plane->normal, planes[out->planes[k]].normal);
        rows[i][count] = plane->least - lwi_dot(plane->normal, from);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (rows[i][i] < PARALLEL)
            return false;
        for (uint32_t other = 0; other < count; other++) {
            double share = other == i ? 0 : rows[other][i] / rows[i][i];
            for (uint32_t k = i; k <= count; k++)
                rows[other][k] -= share * rows[i][k];
        }
    }
    out->point = from;
    for (uint32_t i = 0; i < count; i++) {
        out->pushes[i] = rows[i][count] / rows[i][i];
        if (out->pushes[i] < 0)
            return false;
        out->point = lwi_along(out->point, planes[out->planes[i]].normal, out->pushes[i]);
    }
    return true;
}

/* With no pull and no plane broken, the point is the one nearest (Karush, Kuhn and Tucker). */
static bool solves(const lwi_plane *planes, uint32_t count, lwi_vec3 from, lwi_projection *out)
{
    bool allowed = push_onto(planes, from, out);
    for (uint32_t i = 0; allowed && i < count; i++)
        allowed = lwi_dot(planes[i].normal, out->point) >= planes[i].least - SLACK;
    return allowed;
}

/* Tries every way to choose the planes from `depth` on. */
static bool choose(const lwi_plane *planes, uint32_t count, lwi_vec3 from, uint32_t depth,
                   lwi_projection *out)
{
    if (depth == out->count)
        return solves(planes, count, from, out);
    for (uint32_t i = depth ? out->planes[depth - 1] + 1 : 0; i < count; i++) {
        out->planes[depth] = i;
        if (choose(planes, count, from, depth + 1, out))
            return true;
    }
    return false;
}

bool lwi_project(const lwi_plane *planes, uint32_t count, lwi_vec3 from, lwi_projection *out)
{
    for (out->count = 0; out->count <= 3; out->count++) {
        if (choose(planes, count, from, 0, out))
            return true;
    }
    return false;
}
