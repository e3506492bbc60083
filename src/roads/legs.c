/* Following a route's legs. They are the host's data, and may be older than the network. */
#include "core/jobs.h"
#include "roads/shape.h"

#define TRAVELLERS_A_JOB 1024

typedef struct crowd {
    const lw_roads *roads;
    const lw_roads_leg *legs;
    const size_t *starts;
    const int64_t *times;
    lw_roads_pose *poses;
} crowd;

static lw_status find_line(const lw_roads *roads, const lw_roads_leg *leg, const lwi_line **line)
{
    if (!(leg->from >= 0 && leg->from <= 1 && leg->to >= 0 && leg->to <= 1))
        return LW_ERROR_ARGUMENT;
    uint32_t index = lwi_ids_find(&roads->line_ids, leg->line);
    if (index == LWI_NO_INDEX)
        return LW_ERROR_NOT_FOUND;
    *line = &roads->lines[index];
    return LW_OK;
}

size_t lw_roads_open_legs(const lw_roads *roads, const lw_roads_leg *legs, size_t leg_count)
{
    size_t open = 0;
    const lwi_line *line;
    while (roads && legs && open < leg_count && find_line(roads, &legs[open], &line) == LW_OK &&
           lwi_line_leaves(line, legs[open].to < legs[open].from))
        open++;
    return open;
}

/* With NULL `cells` it only counts. */
static lw_status chain_cells(const lw_roads *roads, const lw_roads_leg *legs, size_t leg_count,
                             uint32_t *cells, size_t *count)
{
    uint32_t latest = 0;
    *count = 0;
    for (size_t i = 0; i < leg_count; i++) {
        const lwi_line *line;
        LWI_TRY(find_line(roads, &legs[i], &line));
        if (line->cell_count == 0)
            continue;
        uint32_t first = lwi_line_cell_at(line, legs[i].from);
        uint32_t last = lwi_line_cell_at(line, legs[i].to);
        for (uint32_t step = 0; step <= LWI_MAX(first, last) - LWI_MIN(first, last); step++) {
            uint32_t cell = lwi_line_cells(line)[first < last ? first + step : first - step];
            if (*count && cell == latest)
                continue;
            if (cells)
                cells[*count] = cell;
            latest = cell;
            ++*count;
        }
    }
    return LW_OK;
}

lw_status lw_roads_list_route_cells(const lw_roads *roads, const lw_roads_leg *legs,
                                    size_t leg_count, uint32_t *cells, size_t capacity,
                                    size_t *count)
{
    if (!roads || (leg_count && !legs))
        return LW_ERROR_ARGUMENT;
    size_t needed;
    LWI_TRY(chain_cells(roads, legs, leg_count, NULL, &needed));
    if (count)
        *count = needed;
    if (!cells)
        return LW_OK;
    return capacity < needed ? LW_ERROR_CAPACITY
                             : chain_cells(roads, legs, leg_count, cells, &needed);
}

static double leg_end(const lw_roads_leg *leg, bool by_time)
{
    return by_time ? (double)leg->time : leg->distance;
}

/* The first leg that ends beyond `mark`, or else the last. */
static size_t leg_at(const lw_roads_leg *legs, size_t leg_count, double mark, bool by_time)
{
    size_t low = 0, high = leg_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (leg_end(&legs[middle], by_time) > mark)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void stand(const lw_roads *roads, const lwi_line *line, bool backwards, lw_roads_pose *pose)
{
    lwi_spot spot = lwi_line_spot(line, pose->place.fraction, backwards);
    lwi_span span = lwi_line_span(roads, line, spot.span);
    lwi_vec3 heading = lwi_span_heading(&roads->desc, &span, spot.t);
    lwi_point_write(pose->position,
                    lwi_point_wrap(&roads->desc, lwi_span_point(&roads->desc, &span, spot.t)));
    lwi_point_write(pose->heading, backwards ? lwi_sub((lwi_vec3){0, 0, 0}, heading) : heading);
}

static lw_status pose_at(const lw_roads *roads, const lw_roads_leg *legs, size_t leg_count,
                         double mark, bool by_time, lw_roads_pose *pose)
{
    if (!roads || !legs || leg_count == 0 || !pose || isnan(mark))
        return LW_ERROR_ARGUMENT;
    size_t at = leg_at(legs, leg_count, mark, by_time);
    lw_roads_leg leg = legs[at], before = at ? legs[at - 1] : (lw_roads_leg){0};
    if (!(before.time >= 0 && before.time <= leg.time && leg.time <= LW_MAX_TIME &&
          before.distance >= 0 && before.distance <= leg.distance && isfinite(leg.distance)))
        return LW_ERROR_ARGUMENT;
    const lwi_line *line;
    LWI_TRY(find_line(roads, &leg, &line));

    double start = leg_end(&before, by_time), end = leg_end(&leg, by_time);
    double part = mark >= end ? 1 : mark <= start ? 0 : (mark - start) / (end - start);
    *pose = (lw_roads_pose){
        .place = {leg.line, leg.to}, .distance = leg.distance, .time = leg.time, .leg = at};
    if (part < 1) {
        pose->place.fraction = lwi_clamp(lwi_lerp(leg.from, leg.to, part), 0, 1);
        pose->distance = lwi_lerp(before.distance, leg.distance, part);
        pose->time = before.time + (int64_t)(part * (double)(leg.time - before.time) + 0.5);
    }
    stand(roads, line, leg.to < leg.from, pose);
    return LW_OK;
}

lw_status lw_roads_pose_at_distance(const lw_roads *roads, const lw_roads_leg *legs,
                                    size_t leg_count, double distance, lw_roads_pose *pose)
{
    return pose_at(roads, legs, leg_count, distance, false, pose);
}

lw_status lw_roads_pose_at_time(const lw_roads *roads, const lw_roads_leg *legs, size_t leg_count,
                                int64_t time, lw_roads_pose *pose)
{
    return pose_at(roads, legs, leg_count, (double)time, true, pose);
}

static void pose_crowd(void *data, size_t begin, size_t end)
{
    const crowd *work = data;
    for (size_t i = begin; i < end; i++) {
        size_t count = work->starts[i + 1] - work->starts[i];
        if (count == 0 || lw_roads_pose_at_time(work->roads, work->legs + work->starts[i], count,
                                                work->times[i], &work->poses[i]) != LW_OK)
            work->poses[i] = (lw_roads_pose){0};
    }
}

lw_status lw_roads_poses(const lw_roads *roads, const lw_roads_leg *legs, const size_t *starts,
                         const int64_t *times, size_t count, lw_roads_pose *poses)
{
    if (!roads || (count && (!starts || !times || !poses)))
        return LW_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        if (starts[i] > starts[i + 1] || (starts[i] < starts[i + 1] && !legs))
            return LW_ERROR_ARGUMENT;
    }
    lwi_parallel(roads->context, count, TRAVELLERS_A_JOB, pose_crowd,
                 &(crowd){roads, legs, starts, times, poses});
    return LW_OK;
}
