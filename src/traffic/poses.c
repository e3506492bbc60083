/* Poses at any moment between ticks. */
#include "core/desc.h"
#include "core/random.h"
#include "traffic/state.h"

/* Walkers keep to lines of their own, up to this part of the side's offset either way. */
#define SIDE_SPREAD 0.12

/* A long vehicle keeps two axles in its lane, this part of its length from its middle. */
#define AXLE 0.45
#define AXLE_TRIALS 4

#define SWERVE_SECONDS 2.0

/* Steps since a tick, with their fraction. */
static double steps_since(const lw_traffic *traffic, int64_t tick)
{
    int64_t into_step = traffic->time - traffic->tick * traffic->desc.step;
    return (double)(traffic->tick - tick) + (double)into_step / (double)traffic->desc.step;
}

double lwi_walker_offset(const lw_traffic *traffic, uint32_t traveller)
{
    return traffic->desc.side_offset * (1 + SIDE_SPREAD * (2 * lwi_uniform(0, traveller) - 1));
}

double lwi_walker_metres(const lw_traffic *traffic, const lwi_traveller *walker)
{
    double walked = steps_since(traffic, walker->began) * traffic->seconds * walker->speed;
    return walker->route.start + (walked - walker->walk.lead_in);
}

static lwi_stance go_straight(const lw_traffic *traffic, lwi_vec3 from, lwi_vec3 to, double metres,
                              lwi_vec3 old_heading)
{
    lwi_vec3 way = lwi_way_to(traffic, from, to);
    double length = lwi_length(way);
    if (!(length > 1e-6))
        return (lwi_stance){to, old_heading};
    return (lwi_stance){lwi_part_way(traffic, from, to, lwi_clamp(metres / length, 0, 1)),
                        lwi_scale(way, 1 / length)};
}

lwi_stance lwi_walker_stance(const lw_traffic *traffic, uint32_t traveller)
{
    const lwi_traveller *walker = &traffic->travellers[traveller];
    const lwi_route *route = &walker->route;
    const lwi_walk *walk = &walker->walk;
    double metres = lwi_walker_metres(traffic, walker);
    if (metres >= route->goal || route->count == 0)
        return go_straight(traffic, walk->leave, walk->end, metres - route->goal, walker->heading);
    if (metres < route->start)
        return go_straight(traffic, walker->spot.position, walk->join,
                           metres - route->start + walk->lead_in, walker->heading);
    return lwi_beside_route(traffic, route, metres, lwi_walker_offset(traffic, traveller));
}

double lwi_car_metres(const lw_traffic *traffic, const lwi_car *car)
{
    double to_come = (1 - steps_since(traffic, traffic->tick)) * traffic->seconds;
    return car->rear - car->speed * to_come + car->length / 2;
}

lwi_stance lwi_car_stance(const lw_traffic *traffic, const lwi_car *car)
{
    double metres = lwi_car_metres(traffic, car), offset = traffic->desc.lane_offset;
    if (car->length <= LWI_LONG_VEHICLE)
        return lwi_beside_route(traffic, &car->route, metres, offset);
    double axle = AXLE * car->length;
    lwi_stance back = lwi_beside_route(traffic, &car->route, metres - axle, offset);
    lwi_vec3 front = back.position;
    double span = 0, ahead = -axle;
    /* Round a corner the route is longer than the vehicle, so the front axle is found by trial. */
    for (int i = 0; i < AXLE_TRIALS && fabs(2 * axle - span) > 1e-3; i++) {
        ahead += 2 * axle - span;
        front = lwi_beside_route(traffic, &car->route, metres + ahead, offset).position;
        span = lwi_length(lwi_way_to(traffic, back.position, front));
    }
    return go_straight(traffic, back.position, front, span / 2, back.heading);
}

/* Eases between standing off the road, at 0, and being in the lane, at 1. */
static lwi_stance manoeuvre(const lw_traffic *traffic, lwi_stance off, lwi_stance on, double part)
{
    part = lwi_smoothstep(0, 1, part);
    lwi_vec3 heading = lwi_add(lwi_scale(off.heading, 1 - part), lwi_scale(on.heading, part));
    double opposed = -lwi_dot(off.heading, on.heading);
    if (opposed > 0) {
        /* It has to turn round, and swings through the side that it already leans to. */
        lwi_vec3 side = lwi_right_of(traffic, on.position, on.heading);
        double swing = 2 * opposed * part * (1 - part);
        heading =
            lwi_add(heading, lwi_scale(side, lwi_dot(side, heading) < -1e-6 ? -swing : swing));
    }
    return (lwi_stance){lwi_part_way(traffic, off.position, on.position, part), lwi_unit(heading)};
}

static void set_stance(lw_traffic_pose *pose, lwi_stance stance)
{
    lwi_point_write(pose->position, stance.position);
    lwi_point_write(pose->heading, stance.heading);
}

static void pose_in_lane(const lw_traffic *traffic, const lwi_traveller *driver,
                         lw_traffic_pose *pose)
{
    const lwi_vehicle *vehicle = &traffic->vehicles[driver->vehicle];
    const lwi_car *car = &traffic->cars[driver->vehicle];
    lwi_stance stance = lwi_car_stance(traffic, car);
    pose->stage = LW_TRAFFIC_DRIVING;
    pose->speed = car->speed;
    if (driver->state != LWI_DRIVING) {
        int64_t due = traffic->agendas[LWI_TIMERS].heap[driver->slots[LWI_TIMERS]].due;
        double part = steps_since(traffic, driver->began) / (double)(due - driver->began);
        bool parking = driver->state == LWI_PARKING;
        lwi_stance off = {vehicle->spot.position, vehicle->heading};
        if (parking)
            off = (lwi_stance){traffic->parking[driver->parking].spot.position, stance.heading};
        stance = manoeuvre(traffic, off, stance, parking ? 1 - part : part);
        pose->stage = parking ? LW_TRAFFIC_PARKING : LW_TRAFFIC_UNPARKING;
    }
    set_stance(pose, stance);
}

static void add_swerve(const lw_traffic *traffic, const lwi_swerve *swerve, lw_traffic_pose *pose)
{
    double seconds = ((double)traffic->time - (double)swerve->time) / LWI_SECOND;
    if (seconds >= SWERVE_SECONDS || lwi_dot(swerve->offset, swerve->offset) == 0)
        return;
    lwi_vec3 left = lwi_scale(swerve->offset, lwi_smoothstep(SWERVE_SECONDS, 0, seconds));
    lwi_vec3 position = lwi_add(lwi_point_read(pose->position), left);
    lwi_point_write(pose->position, lwi_point_wrap(&traffic->roads->desc, position));
}

static void pose_vehicle(const lw_traffic *traffic, uint32_t index, lw_traffic_pose *pose)
{
    const lwi_vehicle *vehicle = &traffic->vehicles[index];
    pose->within = lwi_thing_id(traffic, LWI_PARKING_PLACES, vehicle->parking);
    pose->stage = LW_TRAFFIC_STANDING;
    set_stance(pose, (lwi_stance){vehicle->spot.position, vehicle->heading});
    if (vehicle->driver != LWI_NOBODY) {
        const lwi_traveller *driver = &traffic->travellers[vehicle->driver];
        pose->goal = driver->goal;
        if (lwi_in_lane(driver))
            pose_in_lane(traffic, driver, pose);
        else if (driver->aboard)
            pose->stage = LW_TRAFFIC_WAITING;
    }
    add_swerve(traffic, &vehicle->swerve, pose);
}

lwi_vec3 lwi_vehicle_position(const lw_traffic *traffic, uint32_t vehicle)
{
    lw_traffic_pose pose;
    pose_vehicle(traffic, vehicle, &pose);
    return lwi_point_read(pose.position);
}

static uint32_t walking_stage(const lw_traffic *traffic, const lwi_traveller *walker)
{
    double metres = lwi_walker_metres(traffic, walker);
    if (walker->from_door && metres < walker->route.start)
        return LW_TRAFFIC_LEAVING;
    if (walker->vehicle != LWI_NOBODY)
        return LW_TRAFFIC_WALKING_TO_VEHICLE;
    return metres < walker->route.goal ? LW_TRAFFIC_WALKING : LW_TRAFFIC_ENTERING;
}

static void pose_traveller(const lw_traffic *traffic, uint32_t index, lw_traffic_pose *pose)
{
    const lwi_traveller *traveller = &traffic->travellers[index];
    pose->goal = traveller->goal;
    if (traveller->aboard) {
        pose_vehicle(traffic, traveller->vehicle, pose);
        pose->within = lwi_thing_id(traffic, LWI_VEHICLES, traveller->vehicle);
    } else if (traveller->state == LWI_WALKING) {
        set_stance(pose, lwi_walker_stance(traffic, index));
        pose->stage = walking_stage(traffic, traveller);
        pose->speed = traveller->speed;
    } else {
        set_stance(pose, (lwi_stance){traveller->spot.position, traveller->heading});
        if (lwi_ids_find(&traffic->ids[LWI_BUILDINGS], traveller->inside) != LWI_NOBODY)
            pose->within = traveller->inside;
        else
            pose->stage = traveller->goal ? LW_TRAFFIC_WAITING : LW_TRAFFIC_STANDING;
    }
}

void lwi_write_pose(const lw_traffic *traffic, uint32_t sort, uint32_t index, char *out,
                    size_t size)
{
    lw_traffic_pose pose = {.id = lwi_thing_id(traffic, sort, index),
                            .key = traffic->ids[sort].slots[index].key};
    if (sort == LWI_VEHICLES)
        pose_vehicle(traffic, index, &pose);
    else
        pose_traveller(traffic, index, &pose);
    (void)lwi_record_write(out, size, &pose, sizeof pose);
}
