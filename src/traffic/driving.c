/* A step of the vehicles, by Krauss's car-following rule: go no faster than lets you stop behind
 * the vehicle ahead, should it brake.
 *
 * All decide from where the others are, and then all move. None moves beyond where the one ahead
 * was, so they cannot overlap, whatever the length of the step. */
#include "traffic/state.h"

#define REACTION 1.0     /* Seconds that a driver keeps behind another. */
#define CORNER_SPEED 5.0 /* Metres a second, round a right angle. */
#define CRAWL 0.02       /* Metres a second. Below this a follower stands, and does not creep. */

/* Vehicles whose memory is being fetched at once. */
#define FETCH_AHEAD 32
#define BATCH 32u

/* What a driver sees ahead. */
typedef struct view {
    double speed; /* The most that it can take. */
    double slack;
    uint32_t leader;
    double leader_rear; /* Along the driver's own route. */
} view;

double lwi_stopping_distance(const lw_traffic *traffic, double speed)
{
    return speed * (speed / (2 * traffic->desc.braking) + LWI_MAX(REACTION, traffic->seconds));
}

/* The most from which it can slow to `then` within `room`, if it begins after `delay`. */
static double safe_speed(double braking, double room, double then, double delay)
{
    double lost = braking * delay, square = lost * lost + then * then + 2 * braking * room;
    return sqrt(LWI_MAX(square, 0)) - lost;
}

lwi_prospect lwi_leg_prospect(const lw_traffic *traffic, const lwi_car *car, uint32_t index)
{
    const lwi_leg *leg = &car->route.legs[index];
    const lwi_street *street = lwi_street_of(traffic, leg->lane);
    double pace = leg->turn > 0 ? CORNER_SPEED / leg->turn : street->speed;
    double slack = LWI_MIN(leg->turn, 1) * (traffic->desc.junction_radius + lwi_swing(car));
    return (lwi_prospect){leg->start, LWI_MIN(pace, street->speed), LWI_MAX(slack, street->slack),
                          &street->lanes[leg->lane & 1]};
}

static void heed(const lw_traffic *traffic, const lwi_car *car, lwi_prospect leg, view *seen)
{
    if (leg.pace < seen->speed) {
        double room = LWI_MAX(leg.start - car->rear - car->length, 0);
        double most = safe_speed(traffic->desc.braking, room, leg.pace, 0);
        seen->speed = LWI_MIN(seen->speed, most);
    }
    seen->slack = LWI_MAX(seen->slack, leg.slack);
    if (seen->leader != LWI_NOBODY || leg.lane->last == LWI_NOBODY)
        return;
    const lwi_car *last = &traffic->cars[leg.lane->last];
    if (last != car) {
        seen->leader = leg.lane->last;
        seen->leader_rear = leg.start + (last->rear - last->base);
    }
}

/* Along the legs that it has claimed: their corners and their pace, and the first vehicle. */
static void look_beyond(const lw_traffic *traffic, const lwi_car *car, view *seen)
{
    double sight = car->rear + car->length + lwi_stopping_distance(traffic, seen->speed) +
                   traffic->desc.gap + traffic->desc.junction_radius;
    if (car->onward.start > sight)
        return;
    heed(traffic, car, car->onward, seen);
    const lwi_route *route = &car->route;
    for (uint32_t i = car->leg + 2;
         i < car->head && i < route->count && route->legs[i].start <= sight; i++)
        heed(traffic, car, lwi_leg_prospect(traffic, car, i), seen);
}

static double next_position(const lw_traffic *traffic, const lwi_car *car, double speed)
{
    double braking = traffic->desc.braking, seconds = traffic->seconds, farthest = car->stop;
    view seen = {speed, car->slack, car->ahead, 0};
    if (car->ahead != LWI_NOBODY)
        seen.leader_rear =
            car->base + (traffic->cars[car->ahead].rear - traffic->cars[car->ahead].base);
    if (car->onward.lane)
        look_beyond(traffic, car, &seen);
    double to_stop = safe_speed(braking, car->stop - car->rear, 0, seconds / 2);
    speed = LWI_MIN(seen.speed, LWI_MAX(to_stop, CRAWL));
    if (seen.leader != LWI_NOBODY) {
        double behind = seen.leader_rear - traffic->desc.gap - seen.slack - car->length;
        double safe = safe_speed(braking, behind - car->rear, traffic->cars[seen.leader].speed,
                                 LWI_MAX(REACTION, seconds));
        speed = safe < CRAWL ? 0 : LWI_MIN(speed, safe);
        farthest = LWI_MIN(farthest, behind);
    }
    double next = LWI_MIN(car->rear + speed * seconds, farthest);
    return LWI_MAX(next, car->rear);
}

/* It asks just before it would have to brake, and a standing queue asks two vehicles deep. Those
 * in a lane ask in their order. */
static bool wants_claim(const lw_traffic *traffic, const lwi_car *car, double speed)
{
    double room = car->stop - car->rear;
    if (car->head != car->leg + 1 || car->stale)
        return false;
    if (room > 2 * (car->length + traffic->desc.gap) &&
        room > speed * (speed / (2 * traffic->desc.braking) + 2 * traffic->seconds))
        return false;
    if (car->ahead != LWI_NOBODY && !traffic->cars[car->ahead].onward.lane)
        return false;
    return car->head < car->route.count;
}

static bool is_out_of_patience(const lw_traffic *traffic, const lwi_car *car)
{
    return car->speed == 0 &&
           lwi_now(traffic) - car->since > traffic->desc.patience / traffic->desc.step;
}

static void begin_parking(lw_traffic *traffic, uint32_t vehicle)
{
    uint32_t driver = traffic->vehicles[vehicle].driver;
    traffic->cars[vehicle].halted = true;
    lwi_agenda_drop(traffic, LWI_PLANS, driver);
    lwi_begin_stage(traffic, driver, LWI_PARKING, (double)traffic->desc.parking_time / LWI_SECOND);
}

static double free_speed(const lw_traffic *traffic, const lwi_car *car)
{
    return LWI_MIN(car->speed + traffic->desc.acceleration * traffic->seconds, car->limit);
}

static void ask_leave(lw_traffic *traffic, uint32_t vehicle)
{
    lwi_car *car = &traffic->cars[vehicle];
    uint32_t answer = lwi_claim(traffic, vehicle);
    if (answer == LWI_NO_ROOM && is_out_of_patience(traffic, car)) {
        traffic->pull_overs++;
        lwi_start_again(traffic, traffic->vehicles[vehicle].driver);
        return;
    }
    if (answer == LWI_GRANTED)
        lwi_car_refresh(traffic, vehicle);
    car->next = next_position(traffic, car, free_speed(traffic, car));
}

/* Gives up the junctions and the lanes that its rear has cleared. */
static void pass_mark(lw_traffic *traffic, uint32_t vehicle)
{
    lwi_car *car = &traffic->cars[vehicle];
    const lwi_leg *legs = car->route.legs;
    uint32_t end = LWI_MIN(car->head, car->route.count), leg = car->leg;
    while (car->tail < end && car->rear >= legs[car->tail].start + traffic->desc.junction_radius)
        lwi_route_junction(traffic, &car->route, car->tail++)->holders--;
    while (leg + 1 < end && car->rear >= legs[leg + 1].start)
        lwi_lane_at(traffic, legs[++leg].lane)->inbound--;
    if (leg == car->leg) {
        lwi_car_refresh(traffic, vehicle);
        return;
    }
    lwi_lane_leave(traffic, vehicle);
    car->leg = leg;
    lwi_lane_enter(traffic, vehicle);
}

/* Does `work` for the first `count` busy vehicles. It follows a chain of pointers into the streets
 * for each, so a batch fetches each link for all its vehicles at once. */
static void serve_busy(lw_traffic *traffic, uint32_t count, void (*work)(lw_traffic *, uint32_t))
{
    for (uint32_t done = 0; done < count; done += BATCH) {
        const uint32_t *vehicles = traffic->busy + done;
        uint32_t size = LWI_MIN(count - done, BATCH), lanes[2 * BATCH];
        for (size_t i = 0; i < size; i++) {
            const lwi_car *car = &traffic->cars[vehicles[i]];
            lanes[2 * i] = car->route.legs[car->leg].lane;
            lanes[2 * i + 1] = car->route.legs[LWI_MIN(car->leg + 1, car->route.count - 1)].lane;
        }
        for (uint32_t i = 0; i < 2 * size; i++) {
            LWI_PREFETCH(lwi_street_of(traffic, lanes[i]));
            LWI_PREFETCH(&lwi_lane_at(traffic, lanes[i])->last);
        }
        for (uint32_t i = 0; i < 2 * size; i++)
            LWI_PREFETCH(
                &traffic->junctions[lwi_street_of(traffic, lanes[i])->node[lanes[i] & 1]].way);
        for (uint32_t i = 0; i < size; i++)
            work(traffic, vehicles[i]);
    }
}

/* Lists as busy those that must first ask leave, and gives how many. */
static uint32_t decide(lw_traffic *traffic)
{
    uint32_t busy = 0;
    for (uint32_t i = 0; i < traffic->driving_count; i++) {
        if (i + FETCH_AHEAD < traffic->driving_count) {
            const lwi_car *later = &traffic->cars[traffic->driving[i + FETCH_AHEAD]];
            const lwi_car *soon = &traffic->cars[traffic->driving[i + FETCH_AHEAD / 2]];
            LWI_PREFETCH(later);
            LWI_PREFETCH(&later->limit);
            LWI_PREFETCH(soon->ahead == LWI_NOBODY ? soon : &traffic->cars[soon->ahead]);
            LWI_PREFETCH(soon->onward.lane ? (const void *)&soon->onward.lane->last : soon);
        }
        uint32_t vehicle = traffic->driving[i];
        lwi_car *car = &traffic->cars[vehicle];
        double speed = free_speed(traffic, car);
        car->next = car->rear;
        if (car->halted)
            continue;
        if (car->rear >= car->stop && car->rear >= car->route.goal)
            begin_parking(traffic, vehicle);
        else if (wants_claim(traffic, car, speed))
            traffic->busy[busy++] = vehicle;
        else
            car->next = next_position(traffic, car, speed);
    }
    return busy;
}

/* Lists as busy those that pass a mark, and gives how many. */
static uint32_t move(lw_traffic *traffic)
{
    uint32_t busy = 0;
    double rate = 1 / traffic->seconds;
    for (uint32_t i = 0; i < traffic->driving_count; i++) {
        lwi_car *car = &traffic->cars[traffic->driving[i]];
        car->speed = (car->next - car->rear) * rate;
        car->rear = car->next;
        traffic->busy[busy] = traffic->driving[i];
        busy += car->rear >= car->mark;
    }
    return busy;
}

void lwi_drive(lw_traffic *traffic)
{
    serve_busy(traffic, decide(traffic), ask_leave);
    serve_busy(traffic, move(traffic), pass_mark);
}
