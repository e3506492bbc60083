/* The traffic object and its clock. */
#include "core/desc.h"
#include "traffic/state.h"

static const lw_traffic_desc defaults = {
    .size = sizeof defaults,
    .routes_per_step = 16,
    .step = LWI_SECOND / 4,
    .parking_time = 2 * (int64_t)LWI_SECOND,
    .patience = 30 * (int64_t)LWI_SECOND,
    .lane_offset = 1.75,
    .side_offset = 4.5,
    .junction_radius = 5,
    .gap = 2,
    .acceleration = 2,
    .braking = 3,
    .reach = 30,
};

static const char *const sort_names[LWI_SORTS] = {"building", "parking place", "vehicle",
                                                  "traveller"};

void lw_traffic_desc_init(lw_traffic_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status check_desc(const lw_traffic_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("routes_per_step", desc->routes_per_step, 1, UINT32_MAX, error));
    LWI_TRY(lwi_check_time(desc->time, -LW_MAX_TIME, error));
    LWI_TRY(lwi_check_range("step", (double)desc->step, 1e3, 1e7, error));
    LWI_TRY(lwi_check_range("parking_time", (double)desc->parking_time, 0, 3600e6, error));
    LWI_TRY(lwi_check_range("patience", (double)desc->patience, 1e6, 86400e6, error));
    LWI_TRY(lwi_check_range("lane_offset", desc->lane_offset, -100, 100, error));
    LWI_TRY(lwi_check_range("side_offset", desc->side_offset, -100, 100, error));
    LWI_TRY(lwi_check_range("junction_radius", desc->junction_radius, 0, 100, error));
    LWI_TRY(lwi_check_range("gap", desc->gap, 0.1, 100, error));
    LWI_TRY(lwi_check_range("acceleration", desc->acceleration, 0.01, 100, error));
    LWI_TRY(lwi_check_range("braking", desc->braking, 0.01, 100, error));
    return lwi_check_range("reach", desc->reach, 0.001, 1e6, error);
}

lw_status lw_traffic_create(lw_context *context, const lw_traffic_desc *desc, lw_traffic **traffic,
                            lw_error *error)
{
    LWI_REQUIRE_OUT(traffic, error);
    lw_traffic_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_traffic_desc", error));
    const lw_roads *roads = read.roads;
    LWI_REQUIRE(roads, error);
    LWI_TRY(check_desc(&read, error));
    read.size = LWI_TRAFFIC_RULE_BYTES;
    lw_traffic *made = lwi_alloc(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    *made = (lw_traffic){.context = context,
                         .roads = roads,
                         .desc = read,
                         .seconds = (double)read.step / LWI_SECOND,
                         .tick = lwi_tick_at(read.time, read.step),
                         .time = read.time,
                         .revision = roads->revision};
    for (uint32_t sort = 0; sort < LWI_SORTS; sort++)
        made->ids[sort].kind = LWI_ID_TRAFFIC_BUILDING + sort;
    *traffic = made;
    return LW_OK;
}

void lw_traffic_destroy(lw_traffic *traffic)
{
    if (!traffic)
        return;
    for (size_t i = 0; i < traffic->capacities[LWI_TRAVELLERS]; i++)
        lwi_free(traffic->travellers[i].route.legs);
    for (size_t i = 0; i < traffic->car_capacity; i++)
        lwi_free(traffic->cars[i].route.legs);
    for (size_t i = 0; i < traffic->street_count; i++)
        lwi_free(traffic->streets[i]);
    for (uint32_t sort = 0; sort < LWI_SORTS; sort++)
        lwi_free(traffic->ids[sort].slots);
    void *blocks[] = {
        traffic->buildings, traffic->parking,   traffic->vehicles,        traffic->travellers,
        traffic->cars,      traffic->driving,   traffic->agendas[0].heap, traffic->agendas[1].heap,
        traffic->streets,   traffic->junctions, traffic->outcomes,        traffic->found,
        traffic->busy};
    for (size_t i = 0; i < LWI_COUNT(blocks); i++)
        lwi_free(blocks[i]);
    lwi_free(traffic);
}

lw_status lw_traffic_get_info(const lw_traffic *traffic, lw_traffic_info *info, size_t size)
{
    if (!traffic)
        return LW_ERROR_ARGUMENT;
    lw_traffic_info record = {
        .time = traffic->time,
        .building_count = traffic->ids[LWI_BUILDINGS].living,
        .parking_count = traffic->ids[LWI_PARKING_PLACES].living,
        .vehicle_count = traffic->ids[LWI_VEHICLES].living,
        .traveller_count = traffic->ids[LWI_TRAVELLERS].living,
        .journey_count = traffic->journey_count,
        .planning_count = traffic->agendas[LWI_PLANS].count,
        .driving_count = traffic->driving_count,
        .reserved_count = traffic->reserved_count,
        .outcome_count = traffic->outcome_count - traffic->outcomes_polled,
        .pull_overs = traffic->pull_overs,
    };
    return lwi_record_write(info, size, &record, sizeof record);
}

/* For arrays whose items own routes, so that an unused item owns none. */
static bool grow_zeroed(lw_context *context, void *array, size_t *capacity, size_t needed,
                        size_t size)
{
    size_t had = *capacity;
    if (!lwi_grow(context, array, capacity, needed, size))
        return false;
    char *items;
    memcpy(&items, array, sizeof items);
    if (*capacity > had)
        memset(items + had * size, 0, (*capacity - had) * size);
    return true;
}

static bool grow_things(lw_traffic *traffic, uint32_t sort, size_t room)
{
    lw_context *context = traffic->context;
    size_t *capacity = &traffic->capacities[sort];
    if (sort == LWI_BUILDINGS)
        return lwi_grow(context, &traffic->buildings, capacity, room, sizeof(lwi_building));
    if (sort == LWI_PARKING_PLACES)
        return lwi_grow(context, &traffic->parking, capacity, room, sizeof(lwi_parking));
    if (sort == LWI_VEHICLES)
        return lwi_grow(context, &traffic->vehicles, capacity, room, sizeof(lwi_vehicle)) &&
               grow_zeroed(context, &traffic->cars, &traffic->car_capacity, room,
                           sizeof(lwi_car)) &&
               lwi_grow(context, &traffic->busy, &traffic->busy_capacity, room, sizeof(uint32_t)) &&
               lwi_grow(context, &traffic->driving, &traffic->driving_capacity, room,
                        sizeof(uint32_t));
    for (lwi_agenda *agenda = traffic->agendas; agenda < traffic->agendas + 2; agenda++) {
        if (!lwi_grow(context, &agenda->heap, &agenda->capacity, room, sizeof *agenda->heap))
            return false;
    }
    return grow_zeroed(context, &traffic->travellers, capacity, room, sizeof(lwi_traveller));
}

lw_status lwi_traffic_reserve(lw_traffic *traffic, uint32_t sort, size_t extra, lw_error *error)
{
    lwi_ids *ids = &traffic->ids[sort];
    if (extra > LW_TRAFFIC_MAX_COUNT - ids->living)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "that makes more %ss than LW_TRAFFIC_MAX_COUNT",
                        sort_names[sort]);
    if (!lwi_ids_reserve(traffic->context, ids, extra) ||
        !grow_things(traffic, sort, lwi_ids_room(ids, extra)))
        return lwi_fail_memory(error);
    return LW_OK;
}

lw_status lwi_traffic_find(const lw_traffic *traffic, uint32_t sort, uint64_t id, const char *name,
                           size_t at, uint32_t *index, lw_error *error)
{
    *index = lwi_ids_find(&traffic->ids[sort], id);
    if (*index == LWI_NOBODY)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "%s[%zu]: there is no %s with the id %llu", name,
                        at, sort_names[sort], (unsigned long long)id);
    return LW_OK;
}

/* The next tick in which anything happens. */
static int64_t next_busy_tick(const lw_traffic *traffic)
{
    const lwi_agenda *timers = &traffic->agendas[LWI_TIMERS];
    if (traffic->driving_count || traffic->agendas[LWI_PLANS].count || traffic->planned ||
        traffic->revision != traffic->roads->revision)
        return lwi_now(traffic);
    return timers->count ? LWI_MAX(timers->heap[0].due, lwi_now(traffic)) : INT64_MAX;
}

/* Only planning can fail. It comes first and keeps its count, so the tick can be run again. */
static lw_status run_tick(lw_traffic *traffic, lw_error *error)
{
    const lwi_agenda *timers = &traffic->agendas[LWI_TIMERS], *plans = &traffic->agendas[LWI_PLANS];
    lwi_streets_catch_up(traffic);
    for (; plans->count && traffic->planned < traffic->desc.routes_per_step; traffic->planned++) {
        if (lwi_plan(traffic, plans->heap[0].traveller) != LW_OK)
            return lwi_fail_memory(error);
    }
    traffic->planned = 0;
    while (timers->count && timers->heap[0].due <= lwi_now(traffic))
        lwi_end_stage(traffic, timers->heap[0].traveller);
    lwi_drive(traffic);
    traffic->tick++;
    return LW_OK;
}

lw_status lw_traffic_advance(lw_traffic *traffic, int64_t time, lw_error *error)
{
    LWI_REQUIRE(traffic, error);
    LWI_TRY(lwi_check_time(time, traffic->time, error));
    int64_t last = lwi_tick_at(time, traffic->desc.step);
    for (int64_t next; (next = next_busy_tick(traffic)) <= last;) {
        traffic->tick = next - 1;
        traffic->time = next * traffic->desc.step;
        LWI_TRY(run_tick(traffic, error));
    }
    traffic->tick = last;
    traffic->time = time;
    return LW_OK;
}
