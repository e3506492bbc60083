/* Giving a traveller the route for its next stage. */
#include "traffic/state.h"

/* The fastest route is quick to find, and serves a walker unless it is more than so many times the
 * straight distance. On a grid of streets the shortest is up to the root of 2 times that. */
#define ROUNDABOUT 1.5

/* The roads' answer. */
typedef struct answer {
    const lw_roads_leg *legs;
    size_t count;
    bool exists;
} answer;

static bool is_footpath(const lw_roads *roads, uint32_t line)
{
    return line != LWI_NO_INDEX && roads->lines[line].flags & LW_ROADS_FOOTPATH;
}

/* An id of 0 if there is no road within reach any more. */
static lw_status find_place(const lw_traffic *traffic, uint32_t manner, const lwi_anchor *anchor,
                            lw_roads_place *place)
{
    const lw_roads *roads = traffic->roads;
    lwi_stop stop;
    lw_roads_hit hit = {.place = anchor->place};
    if (lwi_roads_find_stop(roads, &anchor->place, "", 0, &stop, NULL) != LW_OK ||
        (manner == LWI_BY_VEHICLE &&
         is_footpath(roads, lwi_ids_find(&roads->line_ids, anchor->place.id)))) {
        double position[3];
        lwi_point_write(position, anchor->road);
        hit.place.id = 0;
        if (lwi_roads_nearest_for(roads, manner, position, traffic->desc.reach, &hit) ==
            LW_ERROR_MEMORY)
            return LW_ERROR_MEMORY;
    }
    *place = hit.place;
    return LW_OK;
}

static lw_status ask_roads(lw_traffic *traffic, uint32_t manner, const lw_roads_place ends[2],
                           answer *out)
{
    *out = (answer){.exists = false};
    if (!ends[0].id || !ends[1].id)
        return LW_OK;
    int64_t time = LW_ROADS_NO_ROUTE;
    lw_status status;
    do {
        if (!lwi_grow(traffic->context, &traffic->found, &traffic->found_capacity, out->count + 1,
                      sizeof *traffic->found))
            return LW_ERROR_MEMORY;
        status = lwi_roads_route_for(traffic->roads, manner, &ends[0], &ends[1], traffic->found,
                                     traffic->found_capacity, &out->count, &time, NULL);
    } while (status == LW_ERROR_CAPACITY);
    out->legs = traffic->found;
    out->exists = time != LW_ROADS_NO_ROUTE;
    return status;
}

/* One-way streets do not bind a walker, and fast ones do not help. */
static lw_status ask_for_walk(lw_traffic *traffic, const lw_roads_place ends[2], double straight,
                              answer *out)
{
    LWI_TRY(ask_roads(traffic, LWI_ANYHOW, ends, out));
    bool serves = out->exists
                      ? !out->count || out->legs[out->count - 1].distance <= ROUNDABOUT * straight
                      : lw_roads_circuit(traffic->roads, ends[0].id) !=
                            lw_roads_circuit(traffic->roads, ends[1].id);
    return serves ? LW_OK : ask_roads(traffic, LWI_ON_FOOT, ends, out);
}

/* A footpath is slow, so the fastest route seldom has one. */
static lw_status ask_for_drive(lw_traffic *traffic, const lw_roads_place ends[2], answer *out)
{
    LWI_TRY(ask_roads(traffic, LWI_ANYHOW, ends, out));
    for (size_t i = 0; i < out->count; i++) {
        if (is_footpath(traffic->roads, (uint32_t)out->legs[i].line))
            return ask_roads(traffic, LWI_BY_VEHICLE, ends, out);
    }
    return LW_OK;
}

/* Makes a route of the first `kept` legs of `old` and then the answer's. */
static lw_status lay_route(lw_traffic *traffic, const lwi_route *old, uint32_t kept,
                           const answer *way, lwi_route *route)
{
    *route = (lwi_route){.count = kept + (uint32_t)way->count};
    for (size_t i = 0; i < way->count; i++) {
        const lwi_street *street = lwi_street_copy(traffic, (uint32_t)way->legs[i].line);
        if (!street)
            return LW_ERROR_MEMORY;
        LWI_PREFETCH(&street->length);
        LWI_PREFETCH(&street->inward[0]);
        LWI_PREFETCH(&street->inward[1].z);
    }
    if (route->count == 0)
        return LW_OK;
    route->legs = lwi_alloc(traffic->context, route->count, sizeof *route->legs);
    if (!route->legs)
        return LW_ERROR_MEMORY;
    if (kept) {
        memcpy(route->legs, old->legs, kept * sizeof *route->legs);
        route->first = old->first;
        route->start = old->start;
        route->goal = lwi_leg_end(traffic, &old->legs[kept - 1]);
    }
    for (uint32_t i = kept; i < route->count; i++) {
        const lw_roads_leg *found = &way->legs[i - kept];
        double from = found->from, to = found->to;
        bool against = to < from;
        lwi_leg *leg = &route->legs[i];
        *leg = (lwi_leg){.lane = 2 * (uint32_t)found->line + against};
        double length = lwi_street_of(traffic, leg->lane)->length;
        if (i == 0) {
            route->start = (against ? 1 - from : from) * length;
        } else {
            leg->start = lwi_leg_end(traffic, leg - 1);
            leg->turn = lwi_turn_between(traffic, leg[-1].lane, leg->lane);
        }
        route->goal = leg->start + (against ? 1 - to : to) * length;
    }
    return LW_OK;
}

static lw_status give_up(lw_traffic *traffic, uint32_t traveller)
{
    lwi_end_journey(traffic, traveller, LW_TRAFFIC_NO_ROUTE);
    return LW_OK;
}

static void set_off_walking(lw_traffic *traffic, uint32_t index, const lwi_anchor *target)
{
    lwi_traveller *walker = &traffic->travellers[index];
    const lwi_route *route = &walker->route;
    lwi_vec3 here = walker->spot.position;
    lwi_walk walk = {.join = here, .leave = here, .end = target->position};
    if (route->count) {
        double offset = lwi_walker_offset(traffic, index);
        walk.join = lwi_beside_route(traffic, route, route->start, offset).position;
        walk.leave = lwi_beside_route(traffic, route, route->goal, offset).position;
    }
    walk.lead_in = lwi_length(lwi_way_to(traffic, here, walk.join));
    walk.lead_out = lwi_length(lwi_way_to(traffic, walk.leave, walk.end));
    walker->walk = walk;
    walker->from_door = walker->inside != 0;
    walker->inside = 0;
    lwi_begin_stage(traffic, index, LWI_WALKING,
                    (walk.lead_in + (route->goal - route->start) + walk.lead_out) / walker->speed);
}

static lw_status plan_walk(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *walker = &traffic->travellers[index];
    const lwi_anchor *target = walker->vehicle == LWI_NOBODY
                                   ? &traffic->buildings[(uint32_t)walker->goal].door
                                   : &traffic->vehicles[walker->vehicle].spot;
    lwi_halt(traffic, index);
    lw_roads_place ends[2];
    answer way;
    LWI_TRY(find_place(traffic, LWI_ON_FOOT, &walker->spot, &ends[0]));
    LWI_TRY(find_place(traffic, LWI_ON_FOOT, target, &ends[1]));
    double straight = lwi_length(lwi_way_to(traffic, walker->spot.road, target->road));
    LWI_TRY(ask_for_walk(traffic, ends, straight, &way));
    if (!way.exists)
        return give_up(traffic, index);
    lwi_route route;
    LWI_TRY(lay_route(traffic, NULL, 0, &way, &route));
    walker->route = route;
    set_off_walking(traffic, index, target);
    lwi_agenda_drop(traffic, LWI_PLANS, index);
    return LW_OK;
}

/* Where a vehicle's rear is when it stands as near as it can to `metres`, clear of the junctions.
 * On a street too short for that it is `otherwise`, which keeps clear of the route's end, since
 * there may be a junction just beyond. */
static double standing_room(const lw_traffic *traffic, const lwi_car *car, const lwi_leg *leg,
                            double metres, double otherwise)
{
    double radius = traffic->desc.junction_radius;
    if (!lwi_street_holds(traffic, lwi_street_of(traffic, leg->lane), car))
        return otherwise;
    return lwi_clamp(metres - car->length / 2, leg->start + radius,
                     lwi_leg_end(traffic, leg) - radius - car->length);
}

static void take_route(lw_traffic *traffic, uint32_t vehicle, lwi_route route)
{
    lwi_car *car = &traffic->cars[vehicle];
    const lwi_leg *last = &route.legs[route.count - 1];
    double radius = traffic->desc.junction_radius, end = lwi_leg_end(traffic, last) - car->length;
    if (car->slot == LWI_NOBODY) {
        route.start =
            standing_room(traffic, car, route.legs, route.start, lwi_clamp(end / 2, 0, radius));
        *car = (lwi_car){.rear = route.start,
                         .length = car->length,
                         .top_speed = car->top_speed,
                         .slot = LWI_NOBODY,
                         .since = LWI_NOT_WAITING,
                         .route = car->route};
    }
    double goal = standing_room(traffic, car, last, route.goal, end - radius);
    route.goal = LWI_MAX(goal, car->rear);
    lwi_route_free(&car->route);
    car->route = route;
    car->stale = false;
    if (car->slot != LWI_NOBODY)
        lwi_car_refresh(traffic, vehicle);
}

/* From a place to itself the roads give no legs, but a vehicle needs a lane to move in. */
static bool stay_in_lane(const lw_roads *roads, const lw_roads_place *place, lw_roads_leg *leg)
{
    *leg = (lw_roads_leg){.line = place->id, .from = place->fraction, .to = place->fraction};
    uint32_t node = lwi_ids_find(&roads->node_ids, place->id);
    if (node == LWI_NO_INDEX)
        return true;
    uint32_t end = roads->nodes[node].first_end;
    while (end != LWI_NO_INDEX && is_footpath(roads, end >> 1))
        end = lwi_next_end(roads, end);
    if (end == LWI_NO_INDEX)
        return false;
    *leg = (lw_roads_leg){
        .line = lwi_id_at(&roads->line_ids, end >> 1), .from = end & 1, .to = end & 1};
    return true;
}

/* Whether the way on doubles back where there is no junction to turn in. */
static bool turns_in_the_road(const lw_traffic *traffic, uint32_t lane, const answer *way)
{
    const lwi_street *street = lwi_street_of(traffic, lane);
    return way->count && way->legs[0].line == street->id &&
           traffic->roads->nodes[street->node[~lane & 1]].degree == 2;
}

static lw_status plan_drive(lw_traffic *traffic, uint32_t index)
{
    const lwi_traveller *driver = &traffic->travellers[index];
    const lwi_car *car = &traffic->cars[driver->vehicle];
    uint32_t kept = lwi_in_lane(driver) ? car->head : 0;
    lw_roads_place ends[2];
    if (kept) {
        uint32_t lane = car->route.legs[kept - 1].lane;
        ends[0] = (lw_roads_place){lwi_street_of(traffic, lane)->id, lane & 1 ? 0 : 1};
    } else {
        LWI_TRY(find_place(traffic, LWI_BY_VEHICLE, &traffic->vehicles[driver->vehicle].spot,
                           &ends[0]));
    }
    LWI_TRY(find_place(traffic, LWI_BY_VEHICLE, &traffic->parking[driver->parking].spot, &ends[1]));
    answer way;
    lw_roads_leg only;
    LWI_TRY(ask_for_drive(traffic, ends, &way));
    if (kept && turns_in_the_road(traffic, car->route.legs[kept - 1].lane, &way)) {
        lwi_start_again(traffic, index);
        return LW_OK;
    }
    if (way.exists && kept + way.count == 0)
        way = (answer){&only, 1, stay_in_lane(traffic->roads, &ends[0], &only)};
    if (!way.exists && driver->or_walk) {
        lwi_go_on_foot(traffic, index); /* It keeps its turn for a route. */
        return LW_OK;
    }
    if (!way.exists)
        return give_up(traffic, index);
    lwi_route route;
    LWI_TRY(lay_route(traffic, &car->route, kept, &way, &route));
    take_route(traffic, driver->vehicle, route);
    lwi_agenda_drop(traffic, LWI_PLANS, index);
    if (!kept)
        lwi_begin_stage(traffic, index, LWI_JOINING, 0);
    return LW_OK;
}

lw_status lwi_plan(lw_traffic *traffic, uint32_t traveller)
{
    return traffic->travellers[traveller].aboard ? plan_drive(traffic, traveller)
                                                 : plan_walk(traffic, traveller);
}
