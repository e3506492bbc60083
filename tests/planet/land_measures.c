/* Measures of a sphere's relief and plates, by brute force. */
#include "land_measures.h"

static double dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void normalise(double *vector)
{
    double length = sqrt(dot(vector, vector));
    for (int axis = 0; axis < 3; axis++)
        vector[axis] /= length;
}

static void unit_cross(const double *a, const double *b, double *out)
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
    normalise(out);
}

globe read_globe(const lw_surface *surface)
{
    lw_surface_info info;
    EXPECT_OK(lw_surface_get_info(surface, &info, sizeof info));
    globe sphere = {surface, info.cell_count, test_alloc(info.cell_count, sizeof *sphere.up),
                    test_alloc(info.cell_count, sizeof(double))};
    EXPECT_OK(lw_surface_positions(surface, 0, info.cell_count, (double *)sphere.up));
    EXPECT_OK(lw_surface_areas(surface, 0, info.cell_count, sphere.share));
    for (uint32_t cell = 0; cell < info.cell_count; cell++) {
        normalise(sphere.up[cell]);
        sphere.share[cell] /= info.area;
    }
    return sphere;
}

double share_between(const globe *sphere, const float *height, double low, double high)
{
    double share = 0;
    for (uint32_t cell = 0; cell < sphere->cells; cell++)
        share += height[cell] >= low && height[cell] < high ? sphere->share[cell] : 0;
    return share;
}

/* Lists the cells at `level` or above that are joined to `start`, marks them as seen, and returns
 * how many they are: none if it was seen or is lower. */
static uint32_t gather(const globe *sphere, const float *height, double level, uint32_t start,
                       bool *seen, uint32_t *cells, double *share)
{
    *share = 0;
    if (seen[start] || height[start] < level)
        return 0;
    uint32_t count = 1, around[LW_SURFACE_MAX_NEIGHBOURS];
    seen[cells[0] = start] = true;
    for (uint32_t done = 0; done < count; done++) {
        *share += sphere->share[cells[done]];
        for (uint32_t i = neighbours_of(sphere->surface, cells[done], around); i-- > 0;) {
            if (!seen[around[i]] && height[around[i]] >= level)
                seen[cells[count++] = around[i]] = true;
        }
    }
    return count;
}

land_masses count_land_masses(const globe *sphere, const float *height)
{
    land_masses masses = {0, 0};
    bool *seen = test_alloc(sphere->cells, sizeof *seen);
    uint32_t *cells = test_alloc(sphere->cells, sizeof *cells);
    for (uint32_t start = 0; start < sphere->cells; start++) {
        double share;
        if (gather(sphere, height, 0, start, seen, cells, &share))
            ++*(share >= 0.01 ? &masses.continents : &masses.islands);
    }
    return masses;
}

static const double *farthest(const globe *sphere, const uint32_t *cells, uint32_t count,
                              const double *from)
{
    const double *best = from;
    for (uint32_t i = 0; i < count; i++)
        best = dot(sphere->up[cells[i]], from) < dot(best, from) ? sphere->up[cells[i]] : best;
    return best;
}

double range_elongation(const globe *sphere, const float *height)
{
    double level = 0, sum = 0, total = 0;
    for (int step = 8192; step > 0; step /= 2)
        level += share_between(sphere, height, level + step, INFINITY) > 0.03 ? step : 0;
    bool *seen = test_alloc(sphere->cells, sizeof *seen);
    uint32_t *cells = test_alloc(sphere->cells, sizeof *cells);
    for (uint32_t start = 0; start < sphere->cells; start++) {
        double share;
        uint32_t count = gather(sphere, height, level, start, seen, cells, &share);
        const double *end = farthest(sphere, cells, count, sphere->up[start]);
        double span = acos(fmin(dot(end, farthest(sphere, cells, count, end)), 1));
        sum += span * span / (4 * acos(-1));
        total += share;
    }
    return sum / total;
}

/* Infinite for a short border. */
static double bend_of(const globe *sphere, const uint32_t *cells, uint32_t count)
{
    if (count < 3)
        return INFINITY;
    const double *start = farthest(sphere, cells, count, sphere->up[cells[0]]);
    const double *end = farthest(sphere, cells, count, start);
    double span = acos(fmin(dot(start, end), 1)), pole[3], stray = 0;
    if (span < 0.4)
        return INFINITY;
    unit_cross(start, end, pole);
    for (uint32_t i = 0; i < count; i++)
        stray = fmax(stray, fabs(dot(sphere->up[cells[i]], pole)));
    return stray / span;
}

double straightest_border(const globe *sphere, const uint32_t *plate, uint32_t plates)
{
    /* For a cell on a border, 1 more than the index of its pair of plates. */
    uint32_t *pair = test_alloc(sphere->cells, sizeof *pair);
    for (uint32_t cell = 0; cell < sphere->cells; cell++) {
        uint32_t around[LW_SURFACE_MAX_NEIGHBOURS];
        for (uint32_t i = neighbours_of(sphere->surface, cell, around); i-- > 0;) {
            if (plate[around[i]] > plate[cell])
                pair[cell] = 1 + plate[cell] * plates + plate[around[i]];
        }
    }
    uint32_t *cells = test_alloc(sphere->cells, sizeof *cells);
    double least = INFINITY;
    for (uint32_t which = 1; which <= plates * plates; which++) {
        uint32_t count = 0;
        for (uint32_t cell = 0; cell < sphere->cells; cell++) {
            if (pair[cell] == which)
                cells[count++] = cell;
        }
        least = fmin(least, bend_of(sphere, cells, count));
    }
    return least;
}
