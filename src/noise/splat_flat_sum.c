/* Summing the splats over points of a flat domain.
 *
 * Points that lie together share one search, and each splat found is added to a vector of them at
 * a time. */
#include "noise/splat_flat.h"
#include "noise/splat_profile.h"

/* Finding a splat costs about as much as adding it to this many vectors of points. */
#define FINDING_COST 4

/* A point without a position takes the place of the one before. */
typedef struct block {
    int64_t quanta[2][LWI_SPLAT_BLOCK];
    uint32_t sums[LWI_SPLAT_BLOCK];
    bool is_finite[LWI_SPLAT_BLOCK];
} block;

/* Some points of a block, from the corner of their window, and padded to whole vectors. */
typedef struct group {
    _Alignas(64) int32_t x[LWI_SPLAT_BLOCK];
    int32_t y[LWI_SPLAT_BLOCK];
    uint32_t sums[LWI_SPLAT_BLOCK];
    const lw_splat *splat;
    uint32_t count;
} group;

LWI_INLINE void stamp_group(uint32_t profile, group *g, const lwi_patch *patches, uint32_t count)
{
    uint32_t points = g->count;
    for (const lwi_patch *patch = patches; patch < patches + count; patch++) {
        lwi_stamp stamp = lwi_stamp_of(profile, patch);
        vi x = vi_set(patch->x), y = vi_set(patch->y);
        for (uint32_t i = 0; i < points; i += LWI_LANES) {
            vf dx = vf_from_int(vi_load(&g->x[i]) - x), dy = vf_from_int(vi_load(&g->y[i]) - y);
            lwi_add_heights(&g->sums[i], lwi_stamp_height(g->splat, profile, &stamp, dx, dy));
        }
    }
}

static void take_patches(void *user, const lwi_patch *patches, uint32_t count)
{
    group *g = user;
    LWI_WITH_PROFILE(g->splat->profile, stamp_group, g, patches, count);
}

static void sum_group(group *g, block *points, uint32_t first, uint32_t count,
                      const lwi_window *window)
{
    g->count = count;
    for (uint32_t i = 0; i < count || i % LWI_LANES; i++) {
        g->x[i] = i < count ? (int32_t)(points->quanta[0][first + i] - window->least[0]) : 0;
        g->y[i] = i < count ? (int32_t)(points->quanta[1][first + i] - window->least[1]) : 0;
        g->sums[i] = 0;
    }
    lwi_splat_search(g->splat, window, take_patches, g);
    memcpy(points->sums + first, g->sums, count * sizeof *g->sums);
}

static lwi_window window_about(const block *points, uint32_t first, uint32_t count)
{
    lwi_window window;
    for (int axis = 0; axis < 2; axis++) {
        int64_t least = INT64_MAX, most = INT64_MIN;
        for (uint32_t i = first; i < first + count; i++) {
            least = LWI_MIN(least, points->quanta[axis][i]);
            most = LWI_MAX(most, points->quanta[axis][i]);
        }
        window.least[axis] = least;
        window.most[axis] = most;
    }
    return window;
}

static double cost_of(const lw_splat *splat, const lwi_window *window, uint32_t count)
{
    uint32_t vectors = (count + LWI_LANES - 1) / LWI_LANES;
    return (FINDING_COST + vectors) * lwi_splat_search_cost(splat,
                                                            (double)lwi_window_side(window, 0),
                                                            (double)lwi_window_side(window, 1));
}

/* Halves a run while that looks cheaper. The choice varies with the level, and the sums do not. */
static void sum_run(group *g, block *points, uint32_t first, uint32_t count,
                    const lwi_window *window)
{
    if (count > 1) {
        static const lwi_window lone = {{0, 0}, {0, 0}};
        uint32_t half = count / 2;
        lwi_window front = window_about(points, first, half);
        lwi_window back = window_about(points, first + half, count - half);
        double whole = cost_of(g->splat, window, count);
        if (!lwi_window_fits(window) || whole > count * cost_of(g->splat, &lone, 1) ||
            whole > cost_of(g->splat, &front, half) + cost_of(g->splat, &back, count - half)) {
            sum_run(g, points, first, half, &front);
            sum_run(g, points, first + half, count - half, &back);
            return;
        }
    }
    sum_group(g, points, first, count, window);
}

static void sum_faults(const lw_splat *splat, block *points, uint32_t count,
                       const lwi_window *window)
{
    double x[LWI_SPLAT_BLOCK], y[LWI_SPLAT_BLOCK];
    uint32_t common = 0;
    for (uint32_t i = 0; i < count; i++) {
        x[i] = (double)points->quanta[0][i];
        y[i] = (double)points->quanta[1][i];
        points->sums[i] = 0;
    }
    for (uint32_t f = 0; f < splat->desc.count; f++) {
        lwi_fault fault = splat->flat.faults[f];
        int side = lwi_fault_side(&fault, window);
        common += (uint32_t)side;
        if (side == 0)
            for (uint32_t i = 0; i < count; i++)
                points->sums[i] += 2 * (uint32_t)lwi_fault_raises(&fault, x[i], y[i]) - 1;
    }
    for (uint32_t i = 0; i < count; i++)
        points->sums[i] = (points->sums[i] + common) * LWI_SPLAT_HEIGHT;
}

static void sum_points(const lw_splat *splat, const double *const axes[3], size_t stride,
                       size_t count, float *out)
{
    block points;
    group g;
    g.splat = splat;
    int64_t x = 0, y = 0;
    for (size_t at = 0; at < count; at += LWI_SPLAT_BLOCK) {
        uint32_t length = (uint32_t)LWI_MIN(count - at, LWI_SPLAT_BLOCK);
        for (uint32_t i = 0; i < length; i++) {
            size_t from = (at + i) * stride;
            points.is_finite[i] = isfinite(axes[0][from]) && isfinite(axes[1][from]);
            if (points.is_finite[i]) {
                x = lwi_splat_quantum(splat, axes[0][from]);
                y = lwi_splat_quantum(splat, axes[1][from]);
            }
            points.quanta[0][i] = x;
            points.quanta[1][i] = y;
        }
        lwi_window window = window_about(&points, 0, length);
        if (splat->flat.faults)
            sum_faults(splat, &points, length, &window);
        else
            sum_run(&g, &points, 0, length, &window);
        for (uint32_t i = 0; i < length; i++)
            out[at + i] = points.is_finite[i] ? lwi_splat_value(splat, points.sums[i]) : 0;
    }
}

const lwi_splat_sampler LWI_KERNEL(lwi_splat_flat_sum) = {sum_points};
