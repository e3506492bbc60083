/* Saving traffic. Whatever follows from the rest is left out: who has reserved what, the order in
 * the lanes, and how many hold each junction. */
#include "traffic/save.h"

static lwi_saved_end saved_end(const lw_traffic *traffic, const lwi_street *street, uint32_t side)
{
    const lwi_junction *junction = &traffic->junctions[street->node[side]];
    lwi_saved_end end = {street->lanes[side].eldest, junction->eldest, 0, 0};
    if (junction->holders) {
        end.way = junction->way;
        end.opened = junction->opened;
    }
    return end;
}

static void write_street(lwi_writer *writer, const lw_traffic *traffic, const lwi_street *street)
{
    lwi_saved_street saved = {street->id,
                              street->length,
                              street->ticks,
                              {street->node[0], street->node[1]},
                              street->flags,
                              street->piece_count,
                              {saved_end(traffic, street, 0), saved_end(traffic, street, 1)}};
    lwi_write(writer, &saved, sizeof saved);
    lwi_write(writer, street->pieces, street->piece_count * sizeof *street->pieces);
}

static void write_parking(lwi_writer *writer, const lw_traffic *traffic, uint32_t index)
{
    lwi_write(writer, &traffic->parking[index].spot, sizeof(lwi_anchor));
}

static void write_building(lwi_writer *writer, const lw_traffic *traffic, uint32_t index)
{
    const lwi_building *building = &traffic->buildings[index];
    lwi_write(writer, &building->door, sizeof building->door);
    for (uint32_t i = building->first_parking; i != LWI_NOBODY; i = traffic->parking[i].next)
        lwi_write_u32(writer, i);
    lwi_write_u32(writer, LWI_NOBODY);
}

static void write_vehicle(lwi_writer *writer, const lw_traffic *traffic, uint32_t index)
{
    const lwi_vehicle *vehicle = &traffic->vehicles[index];
    lwi_saved_vehicle saved = {vehicle->spot,
                               vehicle->heading,
                               vehicle->swerve,
                               traffic->cars[index].top_speed,
                               traffic->cars[index].length,
                               lwi_thing_id(traffic, LWI_PARKING_PLACES, vehicle->parking)};
    lwi_write(writer, &saved, sizeof saved);
}

/* The legs that are forgotten are left out, so those that remain are numbered from 0. */
static void write_route(lwi_writer *writer, const lwi_route *route)
{
    lwi_saved_route saved = {route->start, route->goal, route->first > 0,
                             route->count - route->first};
    lwi_write(writer, &saved, sizeof saved);
    if (saved.count)
        lwi_write(writer, route->legs + route->first, saved.count * sizeof *route->legs);
}

static void write_car(lwi_writer *writer, const lwi_car *car)
{
    uint32_t first = car->route.first;
    lwi_saved_car saved = {car->rear,         car->speed,        car->since, car->leg - first,
                           car->tail - first, car->head - first, car->slot};
    lwi_write(writer, &saved, sizeof saved);
    write_route(writer, &car->route);
}

static void write_journey(lwi_writer *writer, const lw_traffic *traffic,
                          const lwi_traveller *traveller)
{
    lwi_saved_journey saved = {traveller->goal,
                               traveller->key,
                               lwi_thing_id(traffic, LWI_VEHICLES, traveller->vehicle),
                               lwi_thing_id(traffic, LWI_PARKING_PLACES, traveller->parking),
                               traveller->state == LWI_PLANNING ? 0 : traveller->began,
                               {LWI_UNLISTED, LWI_UNLISTED},
                               traveller->aboard,
                               traveller->state == LWI_WALKING && traveller->from_door,
                               traveller->or_walk};
    for (uint32_t agenda = 0; agenda < 2; agenda++) {
        if (traveller->slots[agenda] != LWI_NOBODY)
            saved.due[agenda] = traffic->agendas[agenda].heap[traveller->slots[agenda]].due;
    }
    lwi_write(writer, &saved, sizeof saved);
    if (traveller->state == LWI_WALKING) {
        lwi_write(writer, &traveller->walk, sizeof traveller->walk);
        write_route(writer, &traveller->route);
    } else if (traveller->state >= LWI_JOINING) {
        write_car(writer, &traffic->cars[traveller->vehicle]);
    }
}

static void write_traveller(lwi_writer *writer, const lw_traffic *traffic, uint32_t index)
{
    const lwi_traveller *traveller = &traffic->travellers[index];
    lwi_saved_traveller saved = {traveller->spot, traveller->heading, traveller->speed,
                                 traveller->inside, traveller->state};
    lwi_write(writer, &saved, sizeof saved);
    if (traveller->state != LWI_RESTING)
        write_journey(writer, traffic, traveller);
}

static void write_things(lwi_writer *writer, const lw_traffic *traffic, uint32_t sort,
                         void (*write_one)(lwi_writer *, const lw_traffic *, uint32_t))
{
    lwi_ids_write(writer, &traffic->ids[sort]);
    for (uint32_t i = 0; i < traffic->ids[sort].used; i++) {
        if (lwi_ids_lives(&traffic->ids[sort], i))
            write_one(writer, traffic, i);
    }
}

static void write_traffic(lwi_writer *writer, const void *object)
{
    const lw_traffic *traffic = object;
    lwi_saved_clock clock = {traffic->tick,
                             traffic->time,
                             traffic->tickets,
                             traffic->revision,
                             traffic->pull_overs,
                             traffic->planned,
                             0};
    for (size_t i = 0; i < traffic->street_count; i++)
        clock.street_count += traffic->streets[i] != NULL;
    lwi_write(writer, &traffic->desc, LWI_TRAFFIC_RULE_BYTES);
    lwi_write(writer, &clock, sizeof clock);
    for (size_t i = 0; i < traffic->street_count; i++) {
        if (traffic->streets[i])
            write_street(writer, traffic, traffic->streets[i]);
    }
    write_things(writer, traffic, LWI_PARKING_PLACES, write_parking);
    write_things(writer, traffic, LWI_BUILDINGS, write_building);
    write_things(writer, traffic, LWI_VEHICLES, write_vehicle);
    write_things(writer, traffic, LWI_TRAVELLERS, write_traveller);
    size_t waiting = traffic->outcome_count - traffic->outcomes_polled;
    lwi_write_u64(writer, waiting);
    if (waiting)
        lwi_write(writer, traffic->outcomes + traffic->outcomes_polled,
                  waiting * sizeof *traffic->outcomes);
}

lw_status lw_traffic_save(const lw_traffic *traffic, lw_archive *archive, const char *name,
                          lw_error *error)
{
    LWI_REQUIRE(traffic, error);
    return lwi_archive_store(archive, name, LWI_TRAFFIC_TAG, LWI_TRAFFIC_VERSION, write_traffic,
                             traffic, error);
}

uint64_t lw_traffic_hash(const lw_traffic *traffic)
{
    return traffic ? lwi_hash_object(write_traffic, traffic) : 0;
}
