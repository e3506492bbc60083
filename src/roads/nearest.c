/* The nearest point on a road. The answer does not depend on the shape of the trees. */
#include "core/jobs.h"
#include "roads/grove.h"

#define POSITIONS_A_JOB 256

typedef struct probe {
    const lw_roads *roads;
    lwi_vec3 point;
    double square; /* Of the distance to the best so far, or of the reach. */
    uint32_t line;
    lwi_spot spot;
    lwi_vec3 found;
    uint32_t manner;
} probe;

typedef struct batch {
    const lw_roads *roads;
    const double *positions;
    double reach;
    lw_roads_hit *hits; /* One of these two is NULL. */
    uint64_t *circuits;
    uint32_t manner;
} batch;

static double outside(double x, double low, double high)
{
    double gap = LWI_MAX(low - x, x - high);
    return LWI_MAX(gap, 0);
}

static double square_to_box(const lwi_bounds *box, lwi_vec3 point)
{
    lwi_vec3 gap = {outside(point.x, box->low[0], box->high[0]),
                    outside(point.y, box->low[1], box->high[1]),
                    outside(point.z, box->low[2], box->high[2])};
    return lwi_dot(gap, gap);
}

static bool wins_tie(const probe *best, uint32_t line, uint32_t span)
{
    if (best->line == LWI_NO_INDEX)
        return true;
    return line == best->line ? span < best->spot.span
                              : lwi_line_precedes(best->roads, line, best->line);
}

static void try_span(probe *best, const lwi_tree_span *which)
{
    const lw_roads *roads = best->roads;
    uint32_t line = lwi_ids_find(&roads->line_ids, which->line);
    if (line == LWI_NO_INDEX || lwi_line_for(&roads->lines[line], best->manner).ticks == LWI_NEVER)
        return;
    lwi_span span = lwi_line_span(roads, &roads->lines[line], which->span);
    double t = lwi_span_nearest(&roads->desc, &span, best->point);
    lwi_vec3 found = lwi_span_point(&roads->desc, &span, t), gap = lwi_sub(found, best->point);
    double square = lwi_dot(gap, gap);
    if (square < best->square || (square == best->square && wins_tie(best, line, which->span)))
        *best = (probe){roads, best->point, square, line, {which->span, t}, found, best->manner};
}

static void descend(probe *best, const lwi_span_tree *tree, size_t box, size_t begin, size_t end)
{
    if (end - begin <= LWI_LEAF_SPANS) {
        for (size_t i = begin; i < end; i++)
            try_span(best, &tree->spans[i]);
        return;
    }
    size_t edges[3] = {begin, begin + (end - begin) / 2, end};
    double squares[2] = {square_to_box(&tree->boxes[2 * box], best->point),
                         square_to_box(&tree->boxes[2 * box + 1], best->point)};
    size_t nearer = squares[1] < squares[0];
    for (size_t turn = 0; turn < 2; turn++) {
        size_t half = nearer ^ turn;
        if (squares[half] <= best->square)
            descend(best, tree, 2 * box + half, edges[half], edges[half + 1]);
    }
}

/* On a map that wraps, the position is also tried one map to either side. */
static void search_grove(probe *best, lwi_vec3 position)
{
    static const double shifts[3] = {0, -1, 1};
    const lw_roads_desc *desc = &best->roads->desc;
    const lwi_grove *grove = best->roads->cache->grove;
    position = lwi_point_wrap(desc, position);
    for (int x = 0; x < (desc->wrap_x > 0 ? 3 : 1); x++) {
        for (int z = 0; z < (desc->wrap_z > 0 ? 3 : 1); z++) {
            best->point = lwi_add(
                position, (lwi_vec3){shifts[x] * desc->wrap_x, 0, shifts[z] * desc->wrap_z});
            for (uint32_t i = 0; i < grove->tree_count; i++) {
                const lwi_span_tree *tree = &grove->trees[i];
                if (tree->count && square_to_box(&tree->boxes[1], best->point) <= best->square)
                    descend(best, tree, 1, 0, tree->count);
            }
        }
    }
}

static double spot_fraction(const lwi_line *line, lwi_spot spot)
{
    if (line->bend_count == 0 || line->length == 0)
        return spot.t;
    double start = lwi_line_mark(line, spot.span), end = lwi_line_mark(line, spot.span + 1);
    double metres = spot.t == 1 ? end : start + spot.t * (end - start);
    return LWI_MIN(metres / line->length, 1);
}

static lw_roads_hit nearest(const batch *work, lwi_vec3 position)
{
    const lw_roads *roads = work->roads;
    probe best = {.roads = roads,
                  .square = work->reach * work->reach,
                  .line = LWI_NO_INDEX,
                  .manner = work->manner};
    search_grove(&best, position);
    lw_roads_hit hit = {0};
    if (best.line == LWI_NO_INDEX)
        return hit;
    hit.place.id = lwi_id_at(&roads->line_ids, best.line);
    hit.place.fraction = spot_fraction(&roads->lines[best.line], best.spot);
    hit.distance = sqrt(best.square);
    lwi_point_write(hit.position, lwi_point_wrap(&roads->desc, best.found));
    return hit;
}

static void answer(void *data, size_t begin, size_t end)
{
    const batch *work = data;
    for (size_t i = begin; i < end; i++) {
        lw_roads_hit hit = nearest(work, lwi_point_read(work->positions + 3 * i));
        if (work->hits)
            work->hits[i] = hit;
        else
            work->circuits[i] = lw_roads_circuit(work->roads, hit.place.id);
    }
}

static lw_status run(batch *work, size_t count)
{
    if (!work->roads || !(work->reach >= 0) ||
        (count && (!work->positions || (!work->hits && !work->circuits))))
        return LW_ERROR_ARGUMENT;
    for (size_t i = 0; i < 3 * count; i++) {
        if (!(fabs(work->positions[i]) <= LW_ROADS_MAX_COORDINATE))
            return LW_ERROR_ARGUMENT;
    }
    if (!lwi_grove_refresh(work->roads))
        return LW_ERROR_MEMORY;
    lwi_parallel(work->roads->context, count, POSITIONS_A_JOB, answer, work);
    return LW_OK;
}

lw_status lw_roads_nearest(const lw_roads *roads, const double *positions, size_t count,
                           double reach, lw_roads_hit *hits)
{
    return run(&(batch){roads, positions, reach, hits, NULL, LWI_ANYHOW}, count);
}

lw_status lwi_roads_nearest_for(const lw_roads *roads, uint32_t manner, const double *position,
                                double reach, lw_roads_hit *hit)
{
    return run(&(batch){roads, position, reach, hit, NULL, manner}, 1);
}

lw_status lw_roads_circuits_near(const lw_roads *roads, const double *positions, size_t count,
                                 double reach, uint64_t *circuits)
{
    return run(&(batch){roads, positions, reach, NULL, circuits, LWI_ANYHOW}, count);
}
