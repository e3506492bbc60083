/* Tables of times. Searches start from the side that has fewer places. */
#include "core/jobs.h"
#include "roads/climb.h"

#define SOURCES_A_JOB 128

/* A climb costs about as much as a plain search spends on so many nodes. */
#define NODES_A_CLIMB 50

typedef struct table {
    const lw_roads *roads;
    const lw_roads_place *sources, *targets;
    size_t target_count;
    size_t source_stride, target_stride; /* In `times`. */
    uint32_t way;                        /* Of a search from a source. */
    int64_t *times;
    lwi_atomic failed;
} table;

/* The ticks between two stops that need no search to find, or LWI_NEVER. */
static double ticks_at_once(const table *work, const lwi_room *room, const lwi_stop *source,
                            const lwi_stop *target)
{
    if (source->line == LWI_NO_INDEX)
        return source->node == target->node ? 0 : LWI_NEVER;
    return work->way == LWI_ONWARD ? lwi_direct_ticks(room, source, target)
                                   : lwi_direct_ticks(room, target, source);
}

static void enter(const table *work, size_t source, size_t target, double ticks)
{
    work->times[source * work->source_stride + target * work->target_stride] =
        lwi_ticks_time(ticks);
}

static bool search_from(const table *work, lwi_room *room, size_t at)
{
    const lw_roads *roads = work->roads;
    lwi_stop source = lwi_place_stop(roads, &work->sources[at]);
    lwi_gates exits = lwi_stop_gates(room, &source, work->way);
    if (!lwi_search_start(room, &exits, work->way))
        return false;
    for (size_t i = 0; i < work->target_count; i++) {
        lwi_stop target = lwi_place_stop(roads, &work->targets[i]);
        lwi_gates entries = lwi_stop_gates(room, &target, work->way ^ 1);
        double ticks = ticks_at_once(work, room, &source, &target);
        if (!lwi_circuits_part(roads, exits.at[0].node, entries.at[0].node))
            ticks = lwi_search_reach(room, &entries, ticks, LWI_NEVER);
        enter(work, at, i, ticks);
    }
    return true;
}

/* Keeps a trail for each source, and meets them all with each target's in turn. */
static bool climb_from(const table *work, lwi_room *room, size_t first, size_t count)
{
    const lw_roads *roads = work->roads;
    if (!lwi_climb_reserve(room, count + 1))
        return false;
    lwi_stop sources[SOURCES_A_JOB];

    for (size_t i = 0; i < count; i++) {
        sources[i] = lwi_place_stop(roads, &work->sources[first + i]);
        lwi_gates exits = lwi_stop_gates(room, &sources[i], work->way);
        lwi_climb(room, &exits, work->way, i);
    }
    for (size_t j = 0; j < work->target_count; j++) {
        lwi_stop target = lwi_place_stop(roads, &work->targets[j]);
        lwi_gates entries = lwi_stop_gates(room, &target, work->way ^ 1);
        lwi_climb(room, &entries, work->way ^ 1, count);
        for (size_t i = 0; i < count; i++) {
            double at_once = ticks_at_once(work, room, &sources[i], &target);
            double round = lwi_trails_meet(room, i, count);
            enter(work, first + i, j, LWI_MIN(at_once, round));
        }
    }
    return true;
}

static void fill_some(void *data, size_t begin, size_t end)
{
    table *work = data;
    while (begin < end && !lwi_atomic_load(&work->failed)) {
        lwi_room *room = lwi_room_take(work->roads, LWI_ANYHOW);
        size_t count = end - begin;
        bool climbs = room && room->hierarchy &&
                      work->target_count / count <= work->roads->node_ids.living / NODES_A_CLIMB;
        if (!room ||
            !(climbs ? climb_from(work, room, begin, count) : search_from(work, room, begin)))
            lwi_flag_set(&work->failed, true);
        lwi_room_return(room);
        begin += climbs ? count : 1;
    }
}

lw_status lw_roads_time_table(const lw_roads *roads, const lw_roads_place *from, size_t from_count,
                              const lw_roads_place *to, size_t to_count, int64_t *times,
                              lw_error *error)
{
    LWI_TRY(lwi_places_check(roads, from, from_count, "from", error));
    LWI_TRY(lwi_places_check(roads, to, to_count, "to", error));
    if (from_count == 0 || to_count == 0)
        return LW_OK;
    LWI_REQUIRE(times, error);
    table work = {roads, from, to, to_count, to_count, 1, LWI_ONWARD, times, {0}};
    if (to_count < from_count)
        work = (table){roads, to, from, from_count, 1, to_count, LWI_BACK, times, {0}};
    lwi_parallel(roads->context, LWI_MIN(from_count, to_count), SOURCES_A_JOB, fill_some, &work);
    return lwi_atomic_load(&work.failed) ? lwi_fail_memory(error) : LW_OK;
}
