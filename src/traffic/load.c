/* Loading traffic: every number is checked, and what the save left out is counted again. */
#include "traffic/save.h"

/* No length or coordinate is larger, so no sum or product of a few can overflow. */
#define HUGE_METRES 1e30
#define HUGE_TICKS ((int64_t)1 << 61)

typedef struct loader {
    lw_traffic *traffic;
    lwi_reader reader;
    lw_error *error;
} loader;

static lw_status require(loader *in, bool sound, const char *cause)
{
    if (!sound || in->reader.failed)
        return lwi_fail_damaged(&in->reader, in->reader.failed ? "it is cut short" : cause,
                                in->error);
    return LW_OK;
}

/* For a record that is all doubles. */
static bool is_bounded(const void *record, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(double)) {
        double value;
        memcpy(&value, (const char *)record + at, sizeof value);
        if (!(fabs(value) <= HUGE_METRES))
            return false;
    }
    return true;
}

static bool is_within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static bool is_past(const loader *in, int64_t tick)
{
    return tick > -HUGE_TICKS && tick <= lwi_now(in->traffic);
}

static bool is_anchor(const lwi_anchor *anchor)
{
    return is_bounded(&anchor->position, sizeof(lwi_vec3)) &&
           is_bounded(&anchor->road, sizeof(lwi_vec3)) && is_within(anchor->place.fraction, 0, 1);
}

static bool is_mover(const lwi_anchor *spot, lwi_vec3 heading, double speed)
{
    return is_anchor(spot) && is_within(lwi_length(heading), 0, 2) && is_within(speed, 0.01, 1000);
}

static lw_status read_street(loader *in)
{
    lw_traffic *traffic = in->traffic;
    const lw_roads *roads = traffic->roads;
    lwi_saved_street saved;
    lwi_read(&in->reader, &saved, sizeof saved);
    uint32_t line = (uint32_t)saved.id;
    LWI_TRY(require(in,
                    line < roads->line_ids.used && saved.node[0] < roads->node_ids.used &&
                        saved.node[1] < roads->node_ids.used,
                    "it was made with other roads"));
    LWI_TRY(require(in,
                    line >= traffic->street_count && is_within(saved.length, 0, HUGE_METRES) &&
                        is_within(saved.ticks, 1, HUGE_METRES) && saved.piece_count > 0 &&
                        saved.piece_count <= LW_ROADS_MAX_POINTS + 1 &&
                        lwi_reader_has(&in->reader, saved.piece_count, sizeof(lwi_piece)),
                    "a street is not valid"));
    lwi_street *street = lwi_street_make(traffic, line, saved.node, saved.piece_count);
    if (!street)
        return lwi_fail_memory(in->error);
    street->id = saved.id;
    street->length = saved.length;
    street->ticks = saved.ticks;
    street->flags = saved.flags;
    size_t bytes = saved.piece_count * sizeof(lwi_piece);
    lwi_read(&in->reader, street->pieces, bytes);
    LWI_TRY(require(in, is_bounded(street->pieces, bytes), "a street's shape is not valid"));
    for (uint32_t side = 0; side < 2; side++) {
        const lwi_saved_end *end = &saved.ends[side];
        LWI_TRY(
            require(in, end->opened == 0 || is_past(in, end->opened), "a junction is not valid"));
        street->lanes[side].eldest = end->lane;
        traffic->junctions[saved.node[side]] =
            (lwi_junction){end->junction, end->way, end->opened, 0};
    }
    lwi_street_survey(traffic, street);
    /* Unless the roads have changed since, nothing will look at this line again before using it. */
    return require(in,
                   traffic->revision != roads->revision ||
                       lwi_ids_find(&roads->line_ids, saved.id) != LWI_NO_INDEX,
                   "it was made with other roads");
}

static lw_status read_parking(loader *in, uint32_t index)
{
    lwi_parking *place = &in->traffic->parking[index];
    *place = (lwi_parking){
        .building = LWI_NOBODY, .vehicle = LWI_NOBODY, .next = LWI_NOBODY, .previous = LWI_NOBODY};
    lwi_read(&in->reader, &place->spot, sizeof place->spot);
    return require(in, is_anchor(&place->spot), "a parking place is not valid");
}

static lw_status read_building(loader *in, uint32_t index)
{
    lw_traffic *traffic = in->traffic;
    lwi_building *building = &traffic->buildings[index];
    *building = (lwi_building){.first_parking = LWI_NOBODY, .last_parking = LWI_NOBODY};
    lwi_read(&in->reader, &building->door, sizeof building->door);
    for (uint32_t place; (place = lwi_read_u32(&in->reader)) != LWI_NOBODY;) {
        LWI_TRY(require(in,
                        lwi_ids_lives(&traffic->ids[LWI_PARKING_PLACES], place) &&
                            traffic->parking[place].building == LWI_NOBODY,
                        "a building's parking is not its own"));
        lwi_parking_enlist(traffic, place, index);
    }
    return require(in, is_anchor(&building->door), "a building is not valid");
}

static lw_status take_parking(loader *in, uint64_t id, uint32_t vehicle, uint32_t *index)
{
    *index = lwi_ids_find(&in->traffic->ids[LWI_PARKING_PLACES], id);
    LWI_TRY(require(in, *index != LWI_NOBODY && in->traffic->parking[*index].vehicle == LWI_NOBODY,
                    "a parking place is missing, or is taken twice"));
    in->traffic->parking[*index].vehicle = vehicle;
    return LW_OK;
}

static lw_status read_vehicle(loader *in, uint32_t index)
{
    lwi_saved_vehicle saved;
    lwi_read(&in->reader, &saved, sizeof saved);
    LWI_TRY(require(in,
                    is_mover(&saved.spot, saved.heading, saved.speed) &&
                        is_within(saved.length, 0.1, 100) &&
                        is_bounded(&saved.swerve.offset, sizeof(lwi_vec3)),
                    "a vehicle is not valid"));
    lwi_vehicle *vehicle = &in->traffic->vehicles[index];
    *vehicle = (lwi_vehicle){saved.spot, saved.heading, saved.swerve, LWI_NOBODY, LWI_NOBODY};
    in->traffic->cars[index] =
        (lwi_car){.length = saved.length, .top_speed = saved.speed, .slot = LWI_NOBODY};
    return saved.parking ? take_parking(in, saved.parking, index, &vehicle->parking) : LW_OK;
}

/* A route that has forgotten legs gets one such again, so that it does not seem to start there. */
static lw_status read_route(loader *in, lwi_route *route)
{
    const lw_traffic *traffic = in->traffic;
    lwi_saved_route saved;
    lwi_read(&in->reader, &saved, sizeof saved);
    LWI_TRY(require(in,
                    saved.first <= LWI_MIN(saved.count, 1) && saved.count < INT32_MAX &&
                        is_within(saved.start, 0, HUGE_METRES) && saved.goal >= saved.start &&
                        lwi_reader_has(&in->reader, saved.count, sizeof(lwi_leg)),
                    "a route is not valid"));
    *route = (lwi_route){NULL, saved.first, saved.first + saved.count, saved.start, saved.goal};
    if (saved.count == 0)
        return LW_OK;
    route->legs = lwi_alloc_zero(traffic->context, route->count, sizeof *route->legs);
    if (!route->legs)
        return lwi_fail_memory(in->error);
    lwi_read(&in->reader, route->legs + route->first, saved.count * sizeof *route->legs);
    for (uint32_t i = route->first; i < route->count; i++) {
        const lwi_leg *leg = &route->legs[i];
        LWI_TRY(require(in,
                        leg->lane >> 1 < traffic->street_count &&
                            lwi_street_of(traffic, leg->lane) &&
                            is_within(leg->turn, 0, LWI_SHARPEST_TURN) &&
                            is_within(leg->start, 0, HUGE_METRES) &&
                            (i == route->first || leg->start == lwi_leg_end(traffic, leg - 1)),
                        "a route's leg is not valid"));
    }
    return LW_OK;
}

static lw_status read_walk(loader *in, lwi_traveller *walker)
{
    lwi_read(&in->reader, &walker->walk, sizeof walker->walk);
    LWI_TRY(read_route(in, &walker->route));
    return require(
        in, is_bounded(&walker->walk, sizeof walker->walk) && walker->route.goal <= HUGE_METRES,
        "a walk is not valid");
}

static bool is_on_route(const lw_traffic *traffic, const lwi_traveller *driver,
                        const lwi_saved_car *saved, const lwi_route *route)
{
    uint32_t count = route->count - route->first;
    bool asking = driver->slots[LWI_PLANS] != LWI_NOBODY;
    if (count == 0 || !(route->goal <= HUGE_METRES || asking))
        return false;
    if (driver->state == LWI_JOINING)
        return !(route->first | saved->leg | saved->tail | saved->head) && !asking &&
               saved->slot == LWI_NOBODY;
    return saved->leg < count && saved->leg < saved->head && saved->tail <= saved->head &&
           saved->head <= count + !asking && saved->slot < traffic->ids[LWI_VEHICLES].used &&
           traffic->driving[saved->slot] == LWI_NOBODY;
}

static lw_status read_car(loader *in, const lwi_traveller *driver)
{
    lw_traffic *traffic = in->traffic;
    lwi_car *car = &traffic->cars[driver->vehicle];
    lwi_saved_car saved;
    lwi_read(&in->reader, &saved, sizeof saved);
    LWI_TRY(read_route(in, &car->route));
    LWI_TRY(require(
        in,
        is_on_route(traffic, driver, &saved, &car->route) &&
            is_within(saved.rear, car->route.start, HUGE_METRES) &&
            is_within(saved.speed, 0, HUGE_METRES) &&
            (saved.since == LWI_NOT_WAITING || is_past(in, saved.since)) &&
            (!lwi_in_lane(driver) || traffic->vehicles[driver->vehicle].parking == LWI_NOBODY),
        "a drive is not valid"));
    car->rear = saved.rear;
    car->speed = saved.speed;
    car->since = saved.since;
    car->leg = saved.leg + car->route.first;
    car->tail = saved.tail + car->route.first;
    car->head = saved.head + car->route.first;
    car->slot = saved.slot;
    car->halted = driver->state != LWI_DRIVING;
    car->stale = driver->slots[LWI_PLANS] != LWI_NOBODY;
    if (lwi_in_lane(driver)) {
        traffic->driving[car->slot] = driver->vehicle;
        traffic->driving_count++;
        lwi_count_claims(traffic, car, 1);
        lwi_lane_enter(traffic, driver->vehicle);
    }
    return LW_OK;
}

static bool suits_state(const loader *in, const lwi_saved_journey *saved, uint32_t state)
{
    int64_t due = saved->due[LWI_TIMERS], ticket = saved->due[LWI_PLANS];
    bool timed = state != LWI_PLANNING && state != LWI_DRIVING;
    if (saved->aboard > (saved->vehicle != 0) || saved->from_door > 1 || saved->or_walk > 1 ||
        (state != LWI_PLANNING &&
         (saved->aboard != (state != LWI_WALKING) || !is_past(in, saved->began))))
        return false;
    if (timed ? due <= saved->began || due > HUGE_TICKS : due != LWI_UNLISTED)
        return false;
    return ticket == LWI_UNLISTED ? state != LWI_PLANNING : state != LWI_PARKING;
}

static lw_status read_journey(loader *in, uint32_t index)
{
    lw_traffic *traffic = in->traffic;
    lwi_traveller *traveller = &traffic->travellers[index];
    lwi_saved_journey saved;
    lwi_read(&in->reader, &saved, sizeof saved);
    uint32_t goal = lwi_ids_find(&traffic->ids[LWI_BUILDINGS], saved.goal);
    LWI_TRY(require(in, goal != LWI_NOBODY && suits_state(in, &saved, traveller->state),
                    "a journey is not valid"));
    traveller->goal = saved.goal;
    traveller->key = saved.key;
    traveller->began = saved.began;
    traveller->aboard = saved.aboard;
    traveller->from_door = saved.from_door;
    traveller->or_walk = saved.or_walk;
    traffic->buildings[goal].expected++;
    traffic->journey_count++;
    for (uint32_t agenda = 0; agenda < 2; agenda++) {
        if (saved.due[agenda] != LWI_UNLISTED)
            lwi_agenda_add(traffic, agenda, index, saved.due[agenda]);
    }
    if (saved.vehicle) {
        uint32_t vehicle = lwi_ids_find(&traffic->ids[LWI_VEHICLES], saved.vehicle);
        LWI_TRY(require(in,
                        vehicle != LWI_NOBODY && traffic->vehicles[vehicle].driver == LWI_NOBODY,
                        "a vehicle is missing, or has two drivers"));
        LWI_TRY(take_parking(in, saved.parking, vehicle, &traveller->parking));
        traveller->vehicle = vehicle;
        traffic->vehicles[vehicle].driver = index;
        traffic->reserved_count++;
    }
    if (traveller->state == LWI_PLANNING)
        return LW_OK;
    return traveller->aboard ? read_car(in, traveller) : read_walk(in, traveller);
}

static lw_status read_traveller(loader *in, uint32_t index)
{
    lwi_saved_traveller saved;
    lwi_read(&in->reader, &saved, sizeof saved);
    LWI_TRY(require(in,
                    is_mover(&saved.spot, saved.heading, saved.speed) && saved.state <= LWI_PARKING,
                    "a traveller is not valid"));
    in->traffic->travellers[index] = (lwi_traveller){.spot = saved.spot,
                                                     .heading = saved.heading,
                                                     .speed = saved.speed,
                                                     .inside = saved.inside,
                                                     .state = (uint32_t)saved.state,
                                                     .vehicle = LWI_NOBODY,
                                                     .parking = LWI_NOBODY,
                                                     .slots = {LWI_NOBODY, LWI_NOBODY}};
    return saved.state == LWI_RESTING ? LW_OK : read_journey(in, index);
}

static lw_status read_things(loader *in, uint32_t sort, lw_status (*read_one)(loader *, uint32_t))
{
    lwi_ids *ids = &in->traffic->ids[sort];
    LWI_TRY(lwi_ids_read(in->traffic->context, &in->reader, ids, LW_TRAFFIC_MAX_COUNT, in->error));
    LWI_TRY(lwi_traffic_reserve(in->traffic, sort, 0, in->error));
    for (uint32_t i = 0; i < ids->used; i++) {
        if (lwi_ids_lives(ids, i))
            LWI_TRY(read_one(in, i));
    }
    return LW_OK;
}

static lw_status read_outcomes(loader *in)
{
    lw_traffic *traffic = in->traffic;
    uint64_t count = lwi_read_u64(&in->reader);
    LWI_TRY(require(in, lwi_reader_has(&in->reader, count, sizeof *traffic->outcomes), ""));
    if (!lwi_outcomes_reserve(traffic, (size_t)count))
        return lwi_fail_memory(in->error);
    for (; traffic->outcome_count < count; traffic->outcome_count++) {
        lw_traffic_outcome *outcome = &traffic->outcomes[traffic->outcome_count];
        lwi_read(&in->reader, outcome, sizeof *outcome);
        LWI_TRY(require(in, is_within(outcome->result, LW_TRAFFIC_ARRIVED, LW_TRAFFIC_REMOVED),
                        "an outcome is not valid"));
    }
    return LW_OK;
}

static lw_status read_clock(loader *in, uint32_t *street_count)
{
    lw_traffic *traffic = in->traffic;
    lwi_saved_clock clock;
    lwi_read(&in->reader, &clock, sizeof clock);
    int64_t step = traffic->desc.step, tick = lwi_tick_at(clock.time, step);
    bool interrupted = clock.tick == tick - 1 && clock.time % step == 0;
    LWI_TRY(require(in,
                    lwi_check_time(clock.time, -LW_MAX_TIME, NULL) == LW_OK &&
                        (clock.tick == tick || interrupted) && clock.tickets >= 0 &&
                        clock.tickets < HUGE_TICKS,
                    "its clock is not valid"));
    traffic->tick = clock.tick;
    traffic->time = clock.time;
    traffic->tickets = clock.tickets;
    traffic->revision = clock.revision;
    traffic->pull_overs = clock.pull_overs;
    traffic->planned = clock.planned;
    *street_count = clock.street_count;
    return require(in, clock.revision <= traffic->roads->revision, "it was made with later roads");
}

static lw_status read_traffic(loader *in)
{
    lw_traffic *traffic = in->traffic;
    uint32_t street_count = 0;
    LWI_TRY(read_clock(in, &street_count));
    for (uint32_t i = 0; i < street_count; i++)
        LWI_TRY(read_street(in));
    LWI_TRY(read_things(in, LWI_PARKING_PLACES, read_parking));
    LWI_TRY(read_things(in, LWI_BUILDINGS, read_building));
    LWI_TRY(read_things(in, LWI_VEHICLES, read_vehicle));
    for (uint32_t i = 0; i < traffic->ids[LWI_VEHICLES].used; i++)
        traffic->driving[i] = LWI_NOBODY;
    LWI_TRY(read_things(in, LWI_TRAVELLERS, read_traveller));
    for (uint32_t i = 0; i < traffic->driving_count; i++)
        LWI_TRY(require(in, traffic->driving[i] != LWI_NOBODY, "its vehicles are out of order"));
    LWI_TRY(read_outcomes(in));
    return lwi_reader_finish(&in->reader, in->error);
}

lw_status lw_traffic_load(lw_context *context, const lw_roads *roads, const lw_archive *archive,
                          const char *name, lw_traffic **traffic, lw_error *error)
{
    LWI_REQUIRE_OUT(traffic, error);
    LWI_REQUIRE(roads, error);
    loader in = {.error = error};
    LWI_TRY(
        lwi_archive_open(archive, name, LWI_TRAFFIC_TAG, LWI_TRAFFIC_VERSION, &in.reader, error));
    lw_traffic_desc desc = {0};
    lwi_read(&in.reader, &desc, LWI_TRAFFIC_RULE_BYTES);
    LWI_TRY(require(&in, desc.size == LWI_TRAFFIC_RULE_BYTES, "its rules are not valid"));
    desc.size = sizeof desc;
    desc.roads = roads;
    lw_status status = lw_traffic_create(context, &desc, &in.traffic, error);
    if (status == LW_ERROR_ARGUMENT)
        return lwi_fail_damaged(&in.reader, "its rules are not valid", error);
    if (status == LW_OK)
        status = read_traffic(&in);
    if (status == LW_OK)
        *traffic = in.traffic;
    else
        lw_traffic_destroy(in.traffic);
    return status;
}
