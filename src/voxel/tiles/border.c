/* A tile's border. The two tiles on a stretch each simplify the smaller one's samples there, to the
 * smaller one's error and in the same direction, so they come to the same points. The larger one's
 * samples are among those, so it keeps its own bound too. */
#include "core/error.h"
#include "voxel/tiles/work.h"

/* Douglas and Peucker (1973), by height. */
static void simplify(double radius, const lwi_ground *line, double max_error, bool *kept)
{
    kept[0] = kept[LW_TILE_SIDE] = true;
    for (int from = 0; from < LW_TILE_SIDE;) {
        int to = from + 1, worst = 0;
        while (!kept[to])
            to++;
        double most = max_error, rise = (line[to].lift - line[from].lift) / (to - from);
        for (int i = from + 1; i < to; i++) {
            double miss = lwi_ground_miss(radius, &line[i], line[from].lift + rise * (i - from));
            if (miss > most) {
                most = miss;
                worst = i;
            }
        }
        if (worst)
            kept[worst] = true;
        else
            from = to;
    }
}

static lwi_tin_point border_point(const lwi_tile_work *work, int32_t along)
{
    lwi_tin_point p;
    lwi_round_square(LW_TILE_SIDE << work->tile.level, along, &p.u, &p.v);
    return p;
}

static lwi_grid_node border_node(const lwi_tile_work *work, int32_t along)
{
    lwi_tin_point p = border_point(work, along);
    return lwi_tile_node(work->tiling, &work->tile, p.u, p.v);
}

static int64_t coordinate_sum(lwi_grid_node node)
{
    return node.at[0] + node.at[1] + node.at[2];
}

/* Appends all of a stretch's points but the last, which starts the next. */
static lw_status add_stretch(lwi_tile_work *work, int32_t start, uint8_t level, lw_error *error)
{
    int32_t step = 1 << level, end = start + LW_TILE_SIDE * step;
    bool reversed =
        coordinate_sum(border_node(work, end)) < coordinate_sum(border_node(work, start));
    lwi_ground line[LWI_TILE_ROW];
    bool kept[LWI_TILE_ROW] = {false};
    LWI_TRY(lwi_ground_line(work->tiling, border_node(work, reversed ? end : start),
                            border_node(work, reversed ? end - step : start + step), LWI_TILE_ROW,
                            line, error));
    simplify(work->tiling->radius, line, work->tiling->max_error[level], kept);
    for (int32_t i = 0; i < LW_TILE_SIDE; i++) {
        int32_t own = reversed ? LW_TILE_SIDE - i : i;
        if (!kept[own])
            continue;
        work->tin.points[work->point_count] = border_point(work, start + i * step);
        work->ground[work->point_count] = line[own];
        work->level[work->point_count++] = level;
    }
    return LW_OK;
}

lw_status lwi_tile_border(lwi_tile_work *work, const lwi_seams *seams, lw_error *error)
{
    int32_t side = LW_TILE_SIDE << work->tile.level, along = 0;
    uint32_t square[5] = {0};
    for (uint32_t i = 0; i < seams->count; i++) {
        uint32_t first = work->point_count;
        if (along % side == 0)
            square[along / side] = first;
        LWI_TRY(add_stretch(work, along, seams->level[i], error));
        work->level[first] = seams->corner_level[i];
        along += LW_TILE_SIDE << seams->level[i];
    }
    square[4] = work->border_count = work->point_count;

    /* By halves, since points added in a row would each flip a whole fan. */
    lwi_tin *tin = &work->tin;
    lwi_tin_start(tin, square);
    for (uint32_t gap = (uint32_t)side / 2; gap > 0; gap /= 2)
        for (int edge = 0; edge < 4; edge++)
            for (uint32_t point = square[edge] + gap; point < square[edge + 1]; point += 2 * gap)
                lwi_tin_insert(tin, tin->hull[point - gap] / 3, point);
    return LW_OK;
}
