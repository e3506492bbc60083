/* Lanes: each a list of its vehicles, from the hindmost forward. */
#include "traffic/state.h"

static lwi_lane *lane_of(const lw_traffic *traffic, const lwi_car *car)
{
    return lwi_lane_at(traffic, car->route.legs[car->leg].lane);
}

void lwi_car_refresh(lw_traffic *traffic, uint32_t vehicle)
{
    lwi_car *car = &traffic->cars[vehicle];
    const lwi_route *route = &car->route;
    const lwi_street *street = lwi_street_of(traffic, route->legs[car->leg].lane);
    double radius = traffic->desc.junction_radius;
    car->base = route->legs[car->leg].start;
    car->limit = LWI_MIN(street->speed, car->top_speed);
    car->slack = street->slack;
    car->stop = route->goal;
    if (car->head <= route->count) {
        double line = lwi_leg_end(traffic, &route->legs[car->head - 1]) - radius - car->length;
        car->stop = car->head == route->count && route->goal < LWI_NEVER ? route->goal : line;
    }
    car->onward = (lwi_prospect){.start = LWI_NEVER};
    if (car->leg + 1 < LWI_MIN(car->head, route->count))
        car->onward = lwi_leg_prospect(traffic, car, car->leg + 1);
    car->mark = car->onward.start;
    if (car->tail < LWI_MIN(car->head, route->count))
        car->mark = LWI_MIN(car->mark, route->legs[car->tail].start + radius);
}

/* Sets the car's `ahead` and `behind` to those between which it would be. */
static void find_neighbours(const lw_traffic *traffic, lwi_car *car)
{
    double metres = car->rear - car->route.legs[car->leg].start;
    car->behind = LWI_NOBODY;
    car->ahead = lane_of(traffic, car)->last;
    while (car->ahead != LWI_NOBODY &&
           traffic->cars[car->ahead].rear - traffic->cars[car->ahead].base < metres) {
        car->behind = car->ahead;
        car->ahead = traffic->cars[car->ahead].ahead;
    }
}

/* What leads forward to a car in its lane. */
static uint32_t *link_to(lw_traffic *traffic, const lwi_car *car)
{
    return car->behind == LWI_NOBODY ? &lane_of(traffic, car)->last
                                     : &traffic->cars[car->behind].ahead;
}

void lwi_lane_enter(lw_traffic *traffic, uint32_t vehicle)
{
    lwi_car *car = &traffic->cars[vehicle];
    find_neighbours(traffic, car);
    *link_to(traffic, car) = vehicle;
    if (car->ahead != LWI_NOBODY)
        traffic->cars[car->ahead].behind = vehicle;
    lwi_car_refresh(traffic, vehicle);
}

void lwi_lane_leave(lw_traffic *traffic, uint32_t vehicle)
{
    const lwi_car *car = &traffic->cars[vehicle];
    *link_to(traffic, car) = car->ahead;
    if (car->ahead != LWI_NOBODY)
        traffic->cars[car->ahead].behind = car->behind;
}

void lwi_leave_road(lw_traffic *traffic, uint32_t vehicle)
{
    lwi_car *car = &traffic->cars[vehicle];
    lwi_lane_leave(traffic, vehicle);
    lwi_count_claims(traffic, car, -1);
    uint32_t last = traffic->driving[--traffic->driving_count];
    traffic->driving[car->slot] = last;
    traffic->cars[last].slot = car->slot;
    car->slot = LWI_NOBODY;
}

/* It never cuts in on one that has leave to go on, whose junction it would then need first. */
static bool sees_gap(const lw_traffic *traffic, lwi_car *car)
{
    const lwi_street *street = lwi_street_of(traffic, car->route.legs[0].lane);
    double gap = traffic->desc.gap + street->slack;
    find_neighbours(traffic, car);
    if (car->ahead != LWI_NOBODY) {
        const lwi_car *leader = &traffic->cars[car->ahead];
        if (leader->rear - leader->base - (car->rear + car->length) < gap)
            return false;
    }
    if (car->behind == LWI_NOBODY)
        return lane_of(traffic, car)->inbound == 0;
    const lwi_car *follower = &traffic->cars[car->behind];
    return follower->head == follower->leg + 1 &&
           car->rear - (follower->rear - follower->base + follower->length) >=
               gap + lwi_stopping_distance(traffic, follower->speed);
}

/* From a short street it may reach into those beyond, and perhaps round a corner. */
static bool reaches_nobody(const lw_traffic *traffic, const lwi_car *car)
{
    double slack = traffic->desc.junction_radius + lwi_swing(car);
    double reach = car->rear + car->length + traffic->desc.gap + slack;
    for (uint32_t i = 0; i < car->route.count && car->route.legs[i].start < reach; i++) {
        const lwi_leg *leg = &car->route.legs[i];
        uint32_t last = lwi_lane_at(traffic, leg->lane)->last;
        if (last != LWI_NOBODY &&
            leg->start + (traffic->cars[last].rear - traffic->cars[last].base) < reach)
            return false;
    }
    return true;
}

bool lwi_try_to_join(lw_traffic *traffic, uint32_t vehicle)
{
    lwi_car *car = &traffic->cars[vehicle];
    uint32_t lane = car->route.legs[0].lane;
    if (lwi_street_holds(traffic, lwi_street_of(traffic, lane), car)) {
        if (!lwi_lane_is_thin(traffic, vehicle, lane) || !sees_gap(traffic, car))
            return false;
        car->tail = car->head = 1;
        lwi_count_claims(traffic, car, 1);
    } else if (!reaches_nobody(traffic, car) || lwi_claim(traffic, vehicle) != LWI_GRANTED) {
        return false;
    }
    car->halted = true;
    car->slot = traffic->driving_count++;
    traffic->driving[car->slot] = vehicle;
    lwi_lane_enter(traffic, vehicle);
    return true;
}
