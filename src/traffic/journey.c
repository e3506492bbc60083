/* A journey's life: from being sent, through its stages, to its outcome. */
#include "traffic/state.h"

/* Seconds between looks for a gap in a lane, which take time in proportion to its vehicles. */
#define GLANCE 1.0

/* No stage lasts more ticks, so that a due tick cannot overflow. */
#define LONGEST_STAGE 0x1p60

bool lwi_outcomes_reserve(lw_traffic *traffic, size_t extra)
{
    size_t waiting = traffic->outcome_count - traffic->outcomes_polled;
    if (traffic->outcomes_polled > waiting) {
        memcpy(traffic->outcomes, traffic->outcomes + traffic->outcomes_polled,
               waiting * sizeof *traffic->outcomes);
        traffic->outcome_count = waiting;
        traffic->outcomes_polled = 0;
    }
    size_t promised = traffic->outcome_count + traffic->journey_count;
    return extra <= SIZE_MAX - promised &&
           lwi_grow(traffic->context, &traffic->outcomes, &traffic->outcome_capacity,
                    promised + extra, sizeof *traffic->outcomes);
}

static void halt_walker(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *walker = &traffic->travellers[index];
    lwi_stance stance = lwi_walker_stance(traffic, index);
    double metres = lwi_walker_metres(traffic, walker);
    if (walker->route.count)
        lwi_anchor_to_route(traffic, &walker->route,
                            lwi_clamp(metres, walker->route.start, walker->route.goal),
                            &walker->spot);
    walker->spot.position = stance.position;
    walker->heading = stance.heading;
}

static void pull_over(lw_traffic *traffic, uint32_t index)
{
    lwi_vehicle *vehicle = &traffic->vehicles[index];
    const lwi_car *car = &traffic->cars[index];
    double metres = lwi_car_metres(traffic, car);
    lwi_stance stance = lwi_beside_route(traffic, &car->route, metres, traffic->desc.side_offset);
    lwi_vec3 offset = lwi_way_to(traffic, stance.position, lwi_vehicle_position(traffic, index));
    vehicle->swerve = (lwi_swerve){offset, traffic->time};
    lwi_anchor_to_route(traffic, &car->route, metres, &vehicle->spot);
    vehicle->spot.position = stance.position;
    vehicle->heading = stance.heading;
    lwi_leave_road(traffic, index);
}

/* Forgets the stage, and leaves the traveller with its vehicle if it is aboard. */
static void clear_stage(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *traveller = &traffic->travellers[index];
    if (traveller->aboard) {
        traveller->spot = traffic->vehicles[traveller->vehicle].spot;
        traveller->heading = traffic->vehicles[traveller->vehicle].heading;
        lwi_route_free(&traffic->cars[traveller->vehicle].route);
    }
    lwi_route_free(&traveller->route);
    lwi_agenda_drop(traffic, LWI_TIMERS, index);
    traveller->state = LWI_PLANNING;
}

void lwi_halt(lw_traffic *traffic, uint32_t traveller)
{
    if (traffic->travellers[traveller].state == LWI_WALKING)
        halt_walker(traffic, traveller);
    else if (lwi_in_lane(&traffic->travellers[traveller]))
        pull_over(traffic, traffic->travellers[traveller].vehicle);
    clear_stage(traffic, traveller);
}

void lwi_start_again(lw_traffic *traffic, uint32_t traveller)
{
    lwi_halt(traffic, traveller);
    lwi_ask_for_route(traffic, traveller);
}

static void give_up_vehicle(lw_traffic *traffic, lwi_traveller *traveller)
{
    traffic->vehicles[traveller->vehicle].driver = LWI_NOBODY;
    traffic->reserved_count--;
    traveller->vehicle = traveller->parking = LWI_NOBODY;
    traveller->aboard = false;
}

void lwi_go_on_foot(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *traveller = &traffic->travellers[index];
    lwi_halt(traffic, index);
    if (traveller->vehicle != LWI_NOBODY) {
        traffic->parking[traveller->parking].vehicle = LWI_NOBODY;
        give_up_vehicle(traffic, traveller);
    }
}

void lwi_end_journey(lw_traffic *traffic, uint32_t index, uint32_t result)
{
    lwi_traveller *traveller = &traffic->travellers[index];
    if (traveller->state == LWI_RESTING)
        return;
    lwi_go_on_foot(traffic, index);
    lwi_agenda_drop(traffic, LWI_PLANS, index);
    traffic->outcomes[traffic->outcome_count++] =
        (lw_traffic_outcome){lwi_thing_id(traffic, LWI_TRAVELLERS, index),
                             traveller->goal,
                             traveller->key,
                             traffic->time,
                             result,
                             0};
    traffic->buildings[(uint32_t)traveller->goal].expected--;
    traffic->journey_count--;
    traveller->state = LWI_RESTING;
    traveller->goal = traveller->key = 0;
}

void lwi_begin_stage(lw_traffic *traffic, uint32_t traveller, uint32_t state, double seconds)
{
    double ticks = lwi_clamp(ceil(seconds / traffic->seconds), 1, LONGEST_STAGE);
    traffic->travellers[traveller].state = state;
    traffic->travellers[traveller].began = lwi_now(traffic);
    lwi_agenda_add(traffic, LWI_TIMERS, traveller, lwi_now(traffic) + (int64_t)ticks);
}

static void end_walk(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *walker = &traffic->travellers[index];
    walker->heading = lwi_walker_stance(traffic, index).heading;
    walker->aboard = walker->vehicle != LWI_NOBODY;
    clear_stage(traffic, index);
    if (walker->aboard) {
        lwi_ask_for_route(traffic, index);
        return;
    }
    walker->spot = traffic->buildings[(uint32_t)walker->goal].door;
    walker->inside = walker->goal;
    lwi_end_journey(traffic, index, LW_TRAFFIC_ARRIVED);
}

static void look_for_gap(lw_traffic *traffic, uint32_t index)
{
    uint32_t which = traffic->travellers[index].vehicle;
    lwi_vehicle *vehicle = &traffic->vehicles[which];
    if (!lwi_try_to_join(traffic, which)) {
        /* One that waits at a junction must renew its place in the queue at every tick. */
        bool queued = traffic->cars[which].since != LWI_NOT_WAITING;
        lwi_begin_stage(traffic, index, LWI_JOINING, queued ? 0 : GLANCE);
        return;
    }
    if (vehicle->parking != LWI_NOBODY)
        traffic->parking[vehicle->parking].vehicle = LWI_NOBODY;
    vehicle->parking = LWI_NOBODY;
    lwi_begin_stage(traffic, index, LWI_UNPARKING, (double)traffic->desc.parking_time / LWI_SECOND);
}

static void end_parking(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *driver = &traffic->travellers[index];
    lwi_vehicle *vehicle = &traffic->vehicles[driver->vehicle];
    vehicle->heading = lwi_car_stance(traffic, &traffic->cars[driver->vehicle]).heading;
    vehicle->spot = traffic->parking[driver->parking].spot;
    vehicle->parking = driver->parking;
    lwi_leave_road(traffic, driver->vehicle);
    clear_stage(traffic, index);
    give_up_vehicle(traffic, driver);
    lwi_ask_for_route(traffic, index);
}

void lwi_end_stage(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *traveller = &traffic->travellers[index];
    lwi_agenda_drop(traffic, LWI_TIMERS, index);
    if (traveller->state == LWI_WALKING) {
        end_walk(traffic, index);
    } else if (traveller->state == LWI_JOINING) {
        look_for_gap(traffic, index);
    } else if (traveller->state == LWI_UNPARKING) {
        traveller->state = LWI_DRIVING;
        traffic->cars[traveller->vehicle].halted = false;
    } else {
        end_parking(traffic, index);
    }
}

static uint32_t free_parking(const lw_traffic *traffic, const lw_traffic_trip *trip)
{
    if (trip->parking) {
        uint32_t named = (uint32_t)trip->parking;
        return traffic->parking[named].vehicle == LWI_NOBODY ? named : LWI_NOBODY;
    }
    uint32_t place = traffic->buildings[(uint32_t)trip->building].first_parking;
    while (place != LWI_NOBODY && traffic->parking[place].vehicle != LWI_NOBODY)
        place = traffic->parking[place].next;
    return place;
}

static bool is_parked_at_goal(const lw_traffic *traffic, const lw_traffic_trip *trip)
{
    uint32_t place = traffic->vehicles[(uint32_t)trip->vehicle].parking;
    if (place == LWI_NOBODY)
        return false;
    return trip->parking ? place == (uint32_t)trip->parking
                         : traffic->parking[place].building == (uint32_t)trip->building;
}

/* Gives the reason why not, or 0. */
static uint32_t reserve_vehicle(lw_traffic *traffic, const lw_traffic_trip *trip)
{
    uint32_t driver = (uint32_t)trip->traveller, vehicle = (uint32_t)trip->vehicle;
    if (traffic->vehicles[vehicle].driver != LWI_NOBODY)
        return LW_TRAFFIC_VEHICLE_IN_USE;
    uint32_t place = free_parking(traffic, trip);
    if (place == LWI_NOBODY)
        return LW_TRAFFIC_NO_PARKING;
    traffic->vehicles[vehicle].driver = driver;
    traffic->parking[place].vehicle = vehicle;
    traffic->travellers[driver].vehicle = vehicle;
    traffic->travellers[driver].parking = place;
    traffic->reserved_count++;
    return 0;
}

static void send(lw_traffic *traffic, const lw_traffic_trip *trip)
{
    uint32_t index = (uint32_t)trip->traveller, result = 0;
    lwi_traveller *traveller = &traffic->travellers[index];
    lwi_end_journey(traffic, index, LW_TRAFFIC_CANCELLED);
    traveller->state = LWI_PLANNING;
    traveller->goal = trip->building;
    traveller->key = trip->key;
    traveller->or_walk = trip->flags & LW_TRAFFIC_OR_WALK;
    traffic->buildings[(uint32_t)trip->building].expected++;
    traffic->journey_count++;
    if (traveller->inside == trip->building) {
        result = LW_TRAFFIC_ARRIVED;
    } else if (trip->vehicle && !is_parked_at_goal(traffic, trip)) {
        uint32_t refusal = reserve_vehicle(traffic, trip);
        result = traveller->or_walk ? 0 : refusal;
    }
    if (result)
        lwi_end_journey(traffic, index, result);
    else
        lwi_ask_for_route(traffic, index);
}

static lw_status check_trip(const lw_traffic *traffic, const lw_traffic_trip *trip, size_t at,
                            lw_error *error)
{
    uint32_t index;
    if (trip->flags > LW_TRAFFIC_OR_WALK || trip->reserved)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "trips[%zu] has unknown flags", at);
    LWI_TRY(lwi_traffic_find(traffic, LWI_TRAVELLERS, trip->traveller, "trips", at, &index, error));
    LWI_TRY(lwi_traffic_find(traffic, LWI_BUILDINGS, trip->building, "trips", at, &index, error));
    if (!trip->vehicle)
        return LW_OK;
    LWI_TRY(lwi_traffic_find(traffic, LWI_VEHICLES, trip->vehicle, "trips", at, &index, error));
    if (!trip->parking)
        return LW_OK;
    return lwi_traffic_find(traffic, LWI_PARKING_PLACES, trip->parking, "trips", at, &index, error);
}

lw_status lw_traffic_send(lw_traffic *traffic, const lw_traffic_trip *trips, size_t count,
                          lw_error *error)
{
    LWI_REQUIRE(traffic, error);
    if (count)
        LWI_REQUIRE(trips, error);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(check_trip(traffic, &trips[i], i, error));
    if (!lwi_outcomes_reserve(traffic, count))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        send(traffic, &trips[i]);
    return LW_OK;
}

lw_status lw_traffic_cancel(lw_traffic *traffic, const uint64_t *travellers, size_t count,
                            lw_error *error)
{
    LWI_REQUIRE(traffic, error);
    if (count)
        LWI_REQUIRE(travellers, error);
    for (size_t i = 0; i < count; i++) {
        uint32_t index;
        LWI_TRY(lwi_traffic_find(traffic, LWI_TRAVELLERS, travellers[i], "travellers", i, &index,
                                 error));
    }
    for (size_t i = 0; i < count; i++)
        lwi_end_journey(traffic, (uint32_t)travellers[i], LW_TRAFFIC_CANCELLED);
    return LW_OK;
}

lw_status lw_traffic_poll_outcomes(lw_traffic *traffic, lw_traffic_outcome *outcomes,
                                   size_t capacity, size_t *count)
{
    if (!traffic || !count || (capacity && !outcomes))
        return LW_ERROR_ARGUMENT;
    *count = LWI_MIN(capacity, traffic->outcome_count - traffic->outcomes_polled);
    if (*count)
        memcpy(outcomes, traffic->outcomes + traffic->outcomes_polled, *count * sizeof *outcomes);
    traffic->outcomes_polled += *count;
    return LW_OK;
}
