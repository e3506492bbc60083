/* Taking turns at junctions.
 *
 * A vehicle passes its stop line only with a claim: on the junction, and on room in the lane
 * beyond. Where that lane is too short to stand in, the claim runs on to one that is not, and is
 * granted whole or not at all. So whoever holds a junction can always clear it.
 *
 * Vehicles share a junction if they join the same two line ends, since they then follow or pass one
 * another. Otherwise the one that has waited longest goes next. */
#include "traffic/state.h"

/* Seconds for which a stream of vehicles may keep a junction from one that has waited longer. It
 * lets a queue move off together, which passes several times as many as going one by one. */
#define GREEN 10.0

/* A sharper turn, of over 95 degrees, leaves no room to pass in. */
#define HAIRPIN 1.1f

bool lwi_street_holds(const lw_traffic *traffic, const lwi_street *street, const lwi_car *car)
{
    return street->length - 2 * traffic->desc.junction_radius >= car->length + traffic->desc.gap;
}

lwi_junction *lwi_route_junction(const lw_traffic *traffic, const lwi_route *route, uint32_t index)
{
    uint32_t end = index < route->count ? route->legs[index].lane : route->legs[index - 1].lane ^ 1;
    return &traffic->junctions[lwi_street_of(traffic, end)->node[end & 1]];
}

static uint64_t way_through(const lwi_car *car, uint32_t index)
{
    const lwi_route *route = &car->route;
    if (index == 0 || index == route->count ||
        route->legs[index].turn > (car->length > LWI_LONG_VEHICLE ? 0 : HAIRPIN))
        return LWI_ALONE;
    uint64_t in = route->legs[index - 1].lane ^ 1, out = route->legs[index].lane;
    return LWI_MIN(in, out) << 32 | LWI_MAX(in, out);
}

/* Centimetres, so that bookings add up exactly. */
static uint64_t room_needed(const lw_traffic *traffic, const lwi_car *car, uint32_t lane)
{
    double clear = traffic->desc.gap + lwi_street_of(traffic, lane)->slack + lwi_swing(car);
    return (uint64_t)ceil((car->length + clear) * 100);
}

static bool has_room(const lw_traffic *traffic, uint32_t lane, double booked, double wanted)
{
    double room = lwi_street_of(traffic, lane)->length - 2 * traffic->desc.junction_radius;
    return booked == 0 || booked + wanted <= room * 100;
}

static bool goes_before(const lw_traffic *traffic, const lwi_eldest *eldest, uint32_t vehicle)
{
    int64_t since = traffic->cars[vehicle].since;
    if (eldest->until < lwi_now(traffic) || eldest->vehicle == vehicle)
        return false;
    return eldest->since != since ? eldest->since < since : eldest->vehicle < vehicle;
}

static void queue_for(const lw_traffic *traffic, lwi_eldest *eldest, uint32_t vehicle,
                      uint64_t want)
{
    if (!goes_before(traffic, eldest, vehicle))
        *eldest = (lwi_eldest){traffic->cars[vehicle].since, lwi_now(traffic) + 1, want, vehicle};
}

static void leave_queue(lwi_eldest *eldest, uint32_t vehicle)
{
    if (eldest->vehicle == vehicle)
        eldest->until = INT64_MIN;
}

/* Centimetres that are booked, or owed to one who has waited longer. */
static double spoken_for(const lw_traffic *traffic, uint32_t vehicle, uint32_t index)
{
    const lwi_lane *lane = lwi_lane_at(traffic, index);
    double owed = goes_before(traffic, &lane->eldest, vehicle) ? (double)lane->eldest.want : 0;
    return (double)lane->booked + owed;
}

bool lwi_lane_is_thin(const lw_traffic *traffic, uint32_t vehicle, uint32_t lane)
{
    return has_room(traffic, lane, 2 * spoken_for(traffic, vehicle, lane),
                    (double)room_needed(traffic, &traffic->cars[vehicle], lane));
}

/* The last junction of the claim that a car must make next. */
static uint32_t claim_end(const lw_traffic *traffic, const lwi_car *car)
{
    uint32_t end = car->head;
    while (end < car->route.count &&
           !lwi_street_holds(traffic, lwi_street_of(traffic, car->route.legs[end].lane), car))
        end++;
    return end;
}

/* A smaller vehicle may be standing in a lane that this one must pass right through. */
static bool is_obstructed(const lw_traffic *traffic, const lwi_car *car, uint32_t end)
{
    for (uint32_t i = car->head; i < end; i++) {
        if (lwi_lane_at(traffic, car->route.legs[i].lane)->booked)
            return true;
    }
    return false;
}

static bool finds_room(const lw_traffic *traffic, uint32_t vehicle, uint32_t end)
{
    const lwi_car *car = &traffic->cars[vehicle];
    if (end == car->route.count)
        return true;
    uint32_t lane = car->route.legs[end].lane;
    if (car->slot == LWI_NOBODY)
        return lwi_lane_is_thin(traffic, vehicle, lane);
    return has_room(traffic, lane, spoken_for(traffic, vehicle, lane),
                    (double)room_needed(traffic, car, lane));
}

/* One that is joining the road has no place in any stream, so it needs its junctions empty. */
static uint64_t way_wanted(const lwi_car *car, uint32_t index)
{
    return car->slot == LWI_NOBODY ? LWI_ALONE : way_through(car, index);
}

static bool has_turn(const lw_traffic *traffic, uint32_t vehicle, uint32_t index)
{
    const lwi_car *car = &traffic->cars[vehicle];
    const lwi_junction *junction = lwi_route_junction(traffic, &car->route, index);
    uint64_t way = way_wanted(car, index);
    if (junction->holders && (way == LWI_ALONE || way != junction->way))
        return false;
    if (!goes_before(traffic, &junction->eldest, vehicle))
        return true;
    return junction->holders &&
           (double)(lwi_now(traffic) - junction->opened) * traffic->seconds < GREEN;
}

static void book(const lw_traffic *traffic, const lwi_car *car, int sign)
{
    if (car->head == 0 || car->head > car->route.count)
        return;
    uint32_t lane = car->route.legs[car->head - 1].lane;
    lwi_lane_at(traffic, lane)->booked += (uint64_t)sign * room_needed(traffic, car, lane);
}

static void grant(lw_traffic *traffic, uint32_t vehicle, uint32_t end)
{
    lwi_car *car = &traffic->cars[vehicle];
    book(traffic, car, -1);
    for (; car->head <= end; car->head++) {
        lwi_junction *junction = lwi_route_junction(traffic, &car->route, car->head);
        uint64_t way = way_through(car, car->head);
        if (junction->holders++ == 0) {
            junction->way = way;
            junction->opened = lwi_now(traffic);
        } else if (junction->way != way) {
            junction->way = LWI_ALONE; /* The claim loops back through it. */
        }
        leave_queue(&junction->eldest, vehicle);
        if (car->head > 0 && car->head < car->route.count) {
            lwi_lane *lane = lwi_lane_at(traffic, car->route.legs[car->head].lane);
            lane->inbound++;
            leave_queue(&lane->eldest, vehicle);
        }
    }
    book(traffic, car, 1);
    car->since = LWI_NOT_WAITING;
}

uint32_t lwi_claim(lw_traffic *traffic, uint32_t vehicle)
{
    lwi_car *car = &traffic->cars[vehicle];
    uint32_t end = claim_end(traffic, car);
    bool obstructed = is_obstructed(traffic, car, end);
    uint32_t answer = !obstructed && finds_room(traffic, vehicle, end) ? LWI_GRANTED : LWI_NO_ROOM;
    for (uint32_t i = car->head; i <= end && answer == LWI_GRANTED; i++)
        answer = has_turn(traffic, vehicle, i) ? LWI_GRANTED : LWI_NOT_ITS_TURN;
    if (answer == LWI_GRANTED) {
        grant(traffic, vehicle, end);
        return answer;
    }
    car->since = LWI_MIN(car->since, lwi_now(traffic));
    /* The one in its way must go first, and may need the same room. */
    if (!obstructed && end < car->route.count && car->slot != LWI_NOBODY) {
        uint32_t lane = car->route.legs[end].lane;
        queue_for(traffic, &lwi_lane_at(traffic, lane)->eldest, vehicle,
                  room_needed(traffic, car, lane));
    }
    /* With no room to go to, it must not keep others from the junction. */
    for (uint32_t i = car->head; i <= end && answer == LWI_NOT_ITS_TURN; i++)
        queue_for(traffic, &lwi_route_junction(traffic, &car->route, i)->eldest, vehicle,
                  way_wanted(car, i));
    return answer;
}

void lwi_count_claims(lw_traffic *traffic, const lwi_car *car, int sign)
{
    for (uint32_t i = car->tail; i < car->head; i++)
        lwi_route_junction(traffic, &car->route, i)->holders += (uint32_t)sign;
    for (uint32_t i = car->leg + 1; i < car->head && i < car->route.count; i++)
        lwi_lane_at(traffic, car->route.legs[i].lane)->inbound += (uint32_t)sign;
    book(traffic, car, sign);
}
