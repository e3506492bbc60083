/* The plain answer for a route, from the public records alone. */
#include "model.h"

#define MOST_LEGS 4096

static bool is_line(const model *net, lw_roads_place place, lw_roads_line *line)
{
    return lw_roads_get_line(net->roads, place.id, line, sizeof *line) == LW_OK;
}

/* The node that a place is, or 0. */
static uint64_t node_at(const model *net, lw_roads_place place)
{
    lw_roads_line line;
    if (!is_line(net, place, &line))
        return place.id;
    return place.fraction == 0 ? line.from : place.fraction == 1 ? line.to : 0;
}

static int64_t time_along(const lw_roads_line *line, double from, double to)
{
    if (to < from && line->flags & LW_ROADS_ONE_WAY)
        return NEVER;
    double whole = (double)line->time / 1000;
    return 1000 * (int64_t)fabs(floor(to * whole + 0.5) - floor(from * whole + 0.5));
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

typedef struct search {
    int64_t *times;
    uint32_t *open;
    size_t open_count;
} search;

static void lower(search *work, uint64_t id, int64_t time)
{
    uint32_t node = (uint32_t)id;
    if (time >= work->times[node])
        return;
    if (work->times[node] == NEVER)
        work->open[work->open_count++] = node;
    work->times[node] = time;
}

int64_t *model_times_to(const model *net, lw_roads_place goal)
{
    search work = {calloc(net->indexes, sizeof(int64_t)), calloc(net->indexes, sizeof(uint32_t)),
                   0};
    for (uint32_t i = 0; i < net->indexes; i++)
        work.times[i] = NEVER;
    if (node_at(net, goal)) {
        lower(&work, node_at(net, goal), 0);
    } else {
        lw_roads_line line = get_line(net->roads, goal.id);
        lower(&work, line.from, time_along(&line, 0, goal.fraction));
        lower(&work, line.to, time_along(&line, 1, goal.fraction));
    }
    while (work.open_count) {
        size_t nearest = 0;
        for (size_t i = 1; i < work.open_count; i++) {
            if (work.times[work.open[i]] < work.times[work.open[nearest]])
                nearest = i;
        }
        uint32_t node = work.open[nearest];
        work.open[nearest] = work.open[--work.open_count];
        for (uint32_t link = net->first[node]; link; link = net->next[link]) {
            const lw_roads_line *line = &net->lines[(link - 1) / 2];
            bool at_from = link & 1;
            if (!at_from || !(line->flags & LW_ROADS_ONE_WAY))
                lower(&work, at_from ? line->to : line->from, work.times[node] + line->time);
        }
    }
    free(work.open);
    return work.times;
}

int64_t model_time(const model *net, lw_roads_place from, lw_roads_place to, const int64_t *times)
{
    int64_t time;
    if (node_at(net, from)) {
        time = times[(uint32_t)node_at(net, from)];
    } else {
        lw_roads_line line = get_line(net->roads, from.id);
        time = least(time_along(&line, from.fraction, 0) + times[(uint32_t)line.from],
                     time_along(&line, from.fraction, 1) + times[(uint32_t)line.to]);
        if (from.id == to.id)
            time = least(time, time_along(&line, from.fraction, to.fraction));
    }
    return time < NEVER ? time : LW_ROADS_NO_ROUTE;
}

static void check_tie(const model *net, uint32_t node, const lw_roads_line *taken,
                      const int64_t *times)
{
    for (uint32_t link = net->first[node]; link; link = net->next[link]) {
        const lw_roads_line *line = &net->lines[(link - 1) / 2];
        bool at_from = link & 1;
        int64_t by_it = time_along(line, !at_from, at_from) +
                        times[(uint32_t)(at_from ? line->to : line->from)];
        if (by_it == times[node])
            EXPECT(line->key > taken->key || (line->key == taken->key && line->id >= taken->id));
    }
}

static bool same_place(const model *net, lw_roads_place a, lw_roads_place b)
{
    uint64_t node = node_at(net, a);
    return node ? node == node_at(net, b) : a.id == b.id && a.fraction == b.fraction;
}

void model_check_route(const model *net, lw_roads_place from, lw_roads_place to,
                       const int64_t *times)
{
    lw_roads_leg *legs = malloc(MOST_LEGS * sizeof *legs);
    size_t count;
    int64_t time, alone, expected = model_time(net, from, to, times), passed = 0;
    EXPECT_OK(lw_roads_times(net->roads, &from, &to, 1, &alone, &test_error));
    EXPECT(alone == expected, "%lld, not %lld", (long long)alone, (long long)expected);
    EXPECT_OK(lw_roads_route(net->roads, &from, &to, legs, MOST_LEGS, &count, &time, &test_error));
    EXPECT(time == expected);
    double distance = 0;
    for (size_t i = 0; i < count; i++) {
        lw_roads_line line = get_line(net->roads, legs[i].line);
        EXPECT(same_place(net, from, (lw_roads_place){line.id, legs[i].from}));
        if (fabs(legs[i].to - legs[i].from) == 1)
            check_tie(net, (uint32_t)node_at(net, from), &line, times);
        passed += time_along(&line, legs[i].from, legs[i].to);
        distance += fabs(legs[i].to - legs[i].from) * line.length;
        EXPECT(legs[i].time == passed && fabs(legs[i].distance - distance) < 1e-6);
        from = (lw_roads_place){line.id, legs[i].to};
    }
    EXPECT(time == LW_ROADS_NO_ROUTE ? count == 0 : passed == time && same_place(net, from, to));
    free(legs);
}
