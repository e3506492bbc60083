/* Greedy insertion (Garland and Heckbert 1995): a triangle that misses a sample by too much takes
 * its worst as a new point. It ends only when every triangle has been held against every sample
 * under it, so the error is measured and not estimated. */
#include "voxel/tiles/work.h"

typedef struct worst {
    double miss;       /* Of any sample. */
    double inner_miss; /* Of those that could be added. */
    int32_t column, row;
} worst;

/* The columns of a row that lie in a triangle; `last` is below `first` if there are none. */
static void columns_in(const lwi_tin_point corners[3], int32_t v, int32_t step, int32_t *first,
                       int32_t *last)
{
    *first = 0;
    *last = LW_TILE_SIDE;
    for (int i = 0; i < 3; i++) {
        lwi_tin_point a = corners[i], b = corners[(i + 1) % 3];
        int32_t inside = lwi_tin_area(a, b, (lwi_tin_point){0, v}), loss = (b.v - a.v) * step;
        if (loss >= 0 && inside < 0) {
            *last = -1;
        } else if (loss > 0) {
            int32_t end = inside / loss;
            *last = end < *last ? end : *last;
        } else if (inside < 0) {
            int32_t start = (inside + loss + 1) / loss;
            *first = start > *first ? start : *first;
        }
    }
}

static bool can_add(const lwi_tin_point corners[3], int32_t column, int32_t row, int32_t step)
{
    for (int i = 0; i < 3; i++)
        if (corners[i].u == column * step && corners[i].v == row * step)
            return false;
    return column % LW_TILE_SIDE != 0 && row % LW_TILE_SIDE != 0;
}

static worst scan(const lwi_tile_work *work, uint32_t triangle)
{
    lwi_tin_point p[3];
    double lift[3];
    int32_t top = INT32_MAX, bottom = 0, step = 1 << work->tile.level;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t point = work->tin.corners[3 * triangle + i];
        p[i] = work->tin.points[point];
        lift[i] = work->ground[point].lift;
        top = p[i].v < top ? p[i].v : top;
        bottom = p[i].v > bottom ? p[i].v : bottom;
    }
    double area = lwi_tin_area(p[0], p[1], p[2]), to_1 = lift[1] - lift[0],
           to_2 = lift[2] - lift[0];
    double by_u = (to_1 * (p[2].v - p[0].v) - to_2 * (p[1].v - p[0].v)) / area;
    double by_v = (to_2 * (p[1].u - p[0].u) - to_1 * (p[2].u - p[0].u)) / area;
    worst w = {0};
    for (int32_t row = (top + step - 1) / step; row * step <= bottom; row++) {
        int32_t first, last;
        columns_in(p, row * step, step, &first, &last);
        const lwi_ground *line = work->samples + (size_t)row * LWI_TILE_ROW;
        double base = lift[0] + by_v * (row * step - p[0].v);
        for (int32_t column = first; column <= last; column++) {
            double miss = lwi_ground_miss(work->tiling->radius, &line[column],
                                          base + by_u * (column * step - p[0].u));
            w.miss = miss > w.miss ? miss : w.miss;
            if (miss > w.inner_miss && can_add(p, column, row, step))
                w = (worst){w.miss, miss, column, row};
        }
    }
    return w;
}

double lwi_tile_refine(lwi_tile_work *work)
{
    double bound = work->tiling->max_error[work->tile.level], most = 0;
    int32_t step = 1 << work->tile.level;
    uint32_t triangle;
    while (lwi_tin_take_changed(&work->tin, &triangle)) {
        worst w = scan(work, triangle);
        work->misses[triangle] = w.miss;
        if (w.inner_miss <= bound)
            continue;
        uint32_t point = work->point_count++;
        work->tin.points[point] = (lwi_tin_point){w.column * step, w.row * step};
        work->ground[point] = work->samples[w.row * LWI_TILE_ROW + w.column];
        lwi_tin_insert(&work->tin, triangle, point);
    }
    for (triangle = 0; triangle < work->tin.triangle_count; triangle++)
        most = work->misses[triangle] > most ? work->misses[triangle] : most;
    /* Only the rounding of doubles can put a corner or a border sample over. */
    return most < bound ? most : bound;
}
