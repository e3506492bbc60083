/* Routes between pairs of places. */
#include "core/desc.h"
#include "core/jobs.h"
#include "roads/room.h"

#define PAIRS_A_JOB 16

typedef struct batch {
    const lw_roads *roads;
    const lw_roads_place *from, *to;
    uint32_t manner;
    int64_t *times;    /* May be NULL. */
    size_t *counts;    /* Of each route's legs; NULL for times alone. */
    lwi_bytes *pieces; /* Each job's legs; NULL if they are only counted. */
    lwi_atomic failed;
} batch;

lw_status lwi_places_check(const lw_roads *roads, const lw_roads_place *places, size_t count,
                           const char *name, lw_error *error)
{
    LWI_REQUIRE(roads, error);
    if (count && !places)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is NULL", name);
    lwi_stop stop;
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_roads_find_stop(roads, &places[i], name, i, &stop, error));
    return LW_OK;
}

lwi_stop lwi_place_stop(const lw_roads *roads, const lw_roads_place *place)
{
    lwi_stop stop;
    lwi_roads_find_stop(roads, place, "", 0, &stop, NULL);
    return stop;
}

/* Gives the room that holds the legs, to be returned; or NULL if memory is short. */
static lwi_room *find(const batch *work, size_t at, bool with_legs)
{
    lwi_stop from = lwi_place_stop(work->roads, &work->from[at]);
    lwi_stop to = lwi_place_stop(work->roads, &work->to[at]);
    lwi_room *room = lwi_room_take(work->roads, work->manner);
    double ticks;
    if (!room || !lwi_route_find(room, &from, &to, with_legs, &ticks)) {
        lwi_room_return(room);
        return NULL;
    }
    if (work->times)
        work->times[at] = lwi_ticks_time(ticks);
    return room;
}

static void find_some(void *data, size_t begin, size_t end)
{
    batch *work = data;
    lwi_bytes *piece = work->pieces ? &work->pieces[begin / PAIRS_A_JOB] : NULL;
    for (size_t i = begin; i < end && !lwi_atomic_load(&work->failed); i++) {
        lwi_room *room = find(work, i, work->counts != NULL);
        if (room && work->counts)
            work->counts[i] = room->leg_count;
        if (room && piece && room->leg_count)
            lwi_bytes_add(piece, room->legs, room->leg_count * sizeof *room->legs);
        if (!room || (piece && piece->failed))
            lwi_flag_set(&work->failed, true);
        lwi_room_return(room);
    }
}

static lw_status check_pairs(const batch *work, size_t count, lw_error *error)
{
    LWI_TRY(lwi_places_check(work->roads, work->from, count, "from", error));
    return lwi_places_check(work->roads, work->to, count, "to", error);
}

static lw_status find_all(batch *work, size_t count, lw_error *error)
{
    lwi_parallel(work->roads->context, count, PAIRS_A_JOB, find_some, work);
    return lwi_atomic_load(&work->failed) ? lwi_fail_memory(error) : LW_OK;
}

static lw_status check_capacity(size_t needed, size_t capacity, lw_error *error)
{
    if (needed > capacity)
        return lwi_fail(error, LW_ERROR_CAPACITY, "there are %zu legs, and room for %zu", needed,
                        capacity);
    return LW_OK;
}

lw_status lw_roads_times(const lw_roads *roads, const lw_roads_place *from,
                         const lw_roads_place *to, size_t count, int64_t *times, lw_error *error)
{
    batch work = {.roads = roads, .from = from, .to = to, .times = times};
    LWI_TRY(check_pairs(&work, count, error));
    if (count)
        LWI_REQUIRE(times, error);
    return find_all(&work, count, error);
}

lw_status lwi_roads_route_for(const lw_roads *roads, uint32_t manner, const lw_roads_place *from,
                              const lw_roads_place *to, lw_roads_leg *legs, size_t capacity,
                              size_t *count, int64_t *time, lw_error *error)
{
    batch work = {.roads = roads, .from = from, .to = to, .manner = manner, .times = time};
    LWI_TRY(check_pairs(&work, 1, error));
    lwi_room *room = find(&work, 0, legs || count);
    if (!room)
        return lwi_fail_memory(error);
    size_t needed = room->leg_count;
    lwi_list_write(legs, sizeof *legs, capacity, count, room->legs, sizeof *legs, needed);
    lwi_room_return(room);
    return legs ? check_capacity(needed, capacity, error) : LW_OK;
}

lw_status lw_roads_route(const lw_roads *roads, const lw_roads_place *from,
                         const lw_roads_place *to, lw_roads_leg *legs, size_t capacity,
                         size_t *count, int64_t *time, lw_error *error)
{
    return lwi_roads_route_for(roads, LWI_ANYHOW, from, to, legs, capacity, count, time, error);
}

lw_status lw_roads_routes(const lw_roads *roads, const lw_roads_place *from,
                          const lw_roads_place *to, size_t count, lw_roads_leg *legs,
                          size_t capacity, size_t *starts, int64_t *times, lw_error *error)
{
    LWI_REQUIRE(starts, error);
    batch work = {.roads = roads, .from = from, .to = to, .times = times, .counts = starts + 1};
    LWI_TRY(check_pairs(&work, count, error));
    size_t piece_count = legs ? lwi_piece_count(count, PAIRS_A_JOB) : 0;
    if (piece_count && !(work.pieces = lwi_alloc(roads->context, piece_count, sizeof(lwi_bytes))))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < piece_count; i++)
        work.pieces[i] = (lwi_bytes){.context = roads->context};

    lw_status status = find_all(&work, count, error);
    starts[0] = 0;
    for (size_t i = 0; i < count && status == LW_OK; i++)
        starts[i + 1] += LWI_MIN(starts[i], SIZE_MAX - starts[i + 1]);
    if (status == LW_OK && legs)
        status = check_capacity(starts[count], capacity, error);
    for (size_t i = 0; i < piece_count; i++) {
        if (status == LW_OK && work.pieces[i].size)
            memcpy(legs + starts[i * PAIRS_A_JOB], work.pieces[i].at, work.pieces[i].size);
        lwi_free(work.pieces[i].at);
    }
    lwi_free(work.pieces);
    return status;
}
