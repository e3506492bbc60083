/* The fields of traffic.
 *
 * A tick is a step's number: tick t runs at the time t * step. It puts each vehicle where it will
 * be at the next tick, and a pose looks back from there. A walker is never stepped, since its pose
 * is a function of the time. */
#ifndef LWI_TRAFFIC_STATE_H
#define LWI_TRAFFIC_STATE_H

#include "roads/shape.h"
#include "traffic/ticks.h"

#include <world/ai.h>

#define LWI_NOBODY LWI_NO_INDEX
#define LWI_NOT_WAITING INT64_MAX

/* Metres. A longer vehicle cuts corners with its middle, and so takes them alone. */
#define LWI_LONG_VEHICLE 5.5

/* ---- Streets: copies of the lines that routes use, which outlast a change to the roads ---- */

/* A way through a junction is the pair of line ends that it joins, in either direction. */
#define LWI_ALONE UINT64_MAX /* A way that is shared with nobody. */

/* Of the vehicles that were refused something, the one that has waited longest. */
typedef struct lwi_eldest {
    int64_t since, until; /* Ticks. It lapses unless it is renewed. */
    uint64_t want;        /* A way through a junction, or centimetres of a lane. */
    uint64_t vehicle;
} lwi_eldest;

typedef struct lwi_junction {
    lwi_eldest eldest;
    uint64_t way;   /* That of all its holders. */
    int64_t opened; /* The tick when the first of them came. */
    uint32_t holders;
} lwi_junction;

/* Lane 2 * line runs along a line, and the next one against it. So a lane has the number of the
 * line end where it starts. A vehicle is in the lane that its rear is in. */
typedef struct lwi_lane {
    lwi_eldest eldest;
    uint64_t booked;  /* Centimetres, for vehicles that have no leave to go beyond it. */
    uint32_t last;    /* The hindmost vehicle. */
    uint32_t inbound; /* Vehicles that have leave to enter it, and have not yet. */
} lwi_lane;

typedef struct lwi_piece {
    double start; /* Metres along the line. */
    lwi_span span;
} lwi_piece;

enum {
    LWI_AS_IT_WAS,
    LWI_CHANGED,
    LWI_GONE
};

typedef struct lwi_street {
    uint64_t id;
    double length, ticks;
    double speed; /* Metres a second. */
    double slack; /* Metres more between vehicles, since the inside of a bend is short. */
    uint32_t node[2];
    uint32_t flags, piece_count;
    uint32_t fate; /* While catching up with the roads. */
    lwi_lane lanes[2];
    lwi_vec3 inward[2]; /* The heading into it at each end. */
    lwi_piece pieces[];
} lwi_street;

#define LWI_SHARPEST_TURN 2.0

/* A whole lane, even at the ends of a route. Junction i of a route is where leg i starts. */
typedef struct lwi_leg {
    double start; /* Metres along the route. */
    uint32_t lane;
    float turn; /* Into it: 0 for straight on, and 1 for a right angle. */
} lwi_leg;

typedef struct lwi_route {
    lwi_leg *legs;
    uint32_t first, count; /* The legs before `first` are behind, and their streets may be gone. */
    double start, goal;    /* Metres along it; for a vehicle, of its rear. */
} lwi_route;

/* ---- Things ---- */

/* A position and its way to a road. */
typedef struct lwi_anchor {
    lwi_vec3 position;
    lw_roads_place place;
    lwi_vec3 road; /* Where the place is, to find it again when its line is gone. */
} lwi_anchor;

typedef struct lwi_building {
    lwi_anchor door;
    uint32_t first_parking, last_parking;
    uint32_t expected; /* Travellers on their way. */
} lwi_building;

typedef struct lwi_parking {
    lwi_anchor spot;
    uint32_t building, vehicle;
    uint32_t next, previous; /* Among the building's. */
} lwi_parking;

/* A vehicle that pulls over is at the roadside at once, but its pose takes a moment to follow. */
typedef struct lwi_swerve {
    lwi_vec3 offset; /* From the roadside to where it was. */
    int64_t time;
} lwi_swerve;

typedef struct lwi_vehicle {
    lwi_anchor spot; /* Where it stands, or last stood. */
    lwi_vec3 heading;
    lwi_swerve swerve;
    uint32_t parking, driver; /* It has its driver from the moment that one is sent. */
} lwi_vehicle;

/* What a driver needs to know of a leg before entering it. */
typedef struct lwi_prospect {
    double start, pace, slack;
    const lwi_lane *lane;
} lwi_prospect;

/* The part of a vehicle that drives. What each step reads comes first, and some of it is copied
 * from the route and the streets, since a step's time goes on fetching memory. */
typedef struct lwi_car {
    double rear, base; /* Metres along the route: its own, and the start of its leg. */
    double speed, length;
    double stop; /* The farthest that it has leave to go. */
    double next; /* Within a step, where it is going. */
    double mark; /* Where it next leaves a leg or a junction. */
    uint32_t ahead;
    bool halted; /* For parking or unparking. */
    bool stale;  /* It waits for a new route, and claims nothing meanwhile. */

    double limit, slack; /* On this leg. */
    lwi_prospect onward; /* The next leg, if it has claimed it; otherwise its lane is NULL. */
    uint32_t leg;
    uint32_t tail, head; /* It holds the route's junctions from `tail` up to `head`. */
    uint32_t behind;

    uint32_t slot; /* In the list of those in a lane; LWI_NOBODY if it is in none. */
    int64_t since; /* The tick when it was first refused, or LWI_NOT_WAITING. */
    double top_speed;
    lwi_route route;
} lwi_car;

enum {
    LWI_RESTING,
    LWI_PLANNING,
    LWI_WALKING,
    LWI_JOINING, /* Aboard with a route, until there is a gap. */
    LWI_UNPARKING,
    LWI_DRIVING,
    LWI_PARKING
};

/* The two agendas: of stages that end at a tick, and of turns to be given a route. */
enum {
    LWI_TIMERS,
    LWI_PLANS
};

/* A walk goes straight from where the traveller stood to `join`, follows the route to `leave`, and
 * goes straight to `end`. */
typedef struct lwi_walk {
    lwi_vec3 join, leave, end;
    double lead_in, lead_out; /* Metres of the two straight parts. */
} lwi_walk;

typedef struct lwi_traveller {
    lwi_anchor spot; /* Where it stands, or last stood. */
    lwi_vec3 heading;
    double speed;
    uint64_t inside;    /* A building's id, which may be stale. */
    uint64_t goal, key; /* The trip's. */
    int64_t began;      /* The tick when this walk or manoeuvre did. */
    uint32_t state;
    uint32_t vehicle, parking; /* Those that it still needs. */
    uint32_t slots[2];         /* In each agenda, or LWI_NOBODY. */
    bool aboard, from_door, or_walk;
    lwi_walk walk;
    lwi_route route;
} lwi_traveller;

typedef struct lwi_appointment {
    int64_t due;
    uint32_t traveller;
} lwi_appointment;

/* A binary heap, with room for every traveller. */
typedef struct lwi_agenda {
    lwi_appointment *heap;
    size_t capacity;
    uint32_t count;
} lwi_agenda;

/* The sorts of thing, in the order of their ids' kinds. */
enum {
    LWI_BUILDINGS,
    LWI_PARKING_PLACES,
    LWI_VEHICLES,
    LWI_TRAVELLERS,
    LWI_SORTS
};

#define LWI_TRAFFIC_RULE_BYTES offsetof(lw_traffic_desc, roads) /* So much of it is saved. */

struct lw_traffic {
    lw_context *context;
    const lw_roads *roads;
    lw_traffic_desc desc;
    double seconds; /* In a step. */
    /* The last tick that is finished. While the next one runs, `time` is already its time. */
    int64_t tick, time;
    uint64_t revision; /* Of the roads, when the streets last caught up. */
    uint32_t planned;  /* Routes found in the tick that is running. */
    int64_t tickets;   /* Turns to be given a route, so far. */
    uint64_t pull_overs;
    uint32_t journey_count, reserved_count;

    lwi_ids ids[LWI_SORTS];
    size_t capacities[LWI_SORTS];
    lwi_building *buildings;
    lwi_parking *parking;
    lwi_vehicle *vehicles;
    lwi_traveller *travellers;
    lwi_car *cars;
    uint32_t *driving, *busy; /* The vehicles in a lane, and room for a list of some of them. */
    size_t car_capacity, driving_capacity, busy_capacity;
    uint32_t driving_count;
    lwi_agenda agendas[2];

    lwi_street **streets;    /* By line; NULL where no route has gone. */
    lwi_junction *junctions; /* By node. */
    size_t street_capacity, street_count, junction_capacity, junction_count;

    /* Those from `outcomes_polled` on are waiting, and there is room for every journey's too. */
    lw_traffic_outcome *outcomes;
    size_t outcome_capacity, outcome_count, outcomes_polled;

    lw_roads_leg *found; /* Room for the roads' answer. */
    size_t found_capacity;
};

/* The tick that is running, or will run next. */
static inline int64_t lwi_now(const lw_traffic *traffic)
{
    return traffic->tick + 1;
}

static inline lwi_street *lwi_street_of(const lw_traffic *traffic, uint32_t lane)
{
    return traffic->streets[lane >> 1];
}

static inline lwi_lane *lwi_lane_at(const lw_traffic *traffic, uint32_t lane)
{
    return &lwi_street_of(traffic, lane)->lanes[lane & 1];
}

static inline double lwi_leg_end(const lw_traffic *traffic, const lwi_leg *leg)
{
    return leg->start + lwi_street_of(traffic, leg->lane)->length;
}

/* Metres by which a long vehicle's nose leads its place on the route, inside a right angle. */
static inline double lwi_swing(const lwi_car *car)
{
    return car->length > LWI_LONG_VEHICLE ? 0.4 * car->length : 0;
}

static inline void lwi_route_free(lwi_route *route)
{
    lwi_free(route->legs);
    *route = (lwi_route){0};
}

static inline bool lwi_in_lane(const lwi_traveller *traveller)
{
    return traveller->state >= LWI_UNPARKING;
}

/* The sort that an id claims to be of, or LWI_SORTS. */
static inline uint32_t lwi_sort_of(uint64_t id)
{
    return LWI_MIN((uint32_t)(id >> 56) - LWI_ID_TRAFFIC_BUILDING, (uint32_t)LWI_SORTS);
}

static inline uint64_t lwi_thing_id(const lw_traffic *traffic, uint32_t sort, uint32_t index)
{
    return index == LWI_NOBODY ? 0 : lwi_id_at(&traffic->ids[sort], index);
}

/* traffic.c */
lw_status lwi_traffic_reserve(lw_traffic *traffic, uint32_t sort, size_t extra, lw_error *error);
/* `name` and `at` say which of the caller's it is. */
lw_status lwi_traffic_find(const lw_traffic *traffic, uint32_t sort, uint64_t id, const char *name,
                           size_t at, uint32_t *index, lw_error *error);

/* adding.c */
void lwi_parking_enlist(lw_traffic *traffic, uint32_t parking, uint32_t building);

/* agenda.c. Adding one who is listed, or dropping one who is not, does nothing. */
void lwi_agenda_add(lw_traffic *traffic, uint32_t agenda, uint32_t traveller, int64_t due);
void lwi_agenda_drop(lw_traffic *traffic, uint32_t agenda, uint32_t traveller);
void lwi_ask_for_route(lw_traffic *traffic, uint32_t traveller);

/* streets.c. The first two give NULL if memory is short. */
lwi_street *lwi_street_make(lw_traffic *traffic, uint32_t line, const uint32_t nodes[2],
                            uint32_t piece_count);
lwi_street *lwi_street_copy(lw_traffic *traffic, uint32_t index);
/* Derives the speed, the slack and the headings. */
void lwi_street_survey(const lw_traffic *traffic, lwi_street *street);
float lwi_turn_between(const lw_traffic *traffic, uint32_t lane, uint32_t next_lane);
void lwi_streets_catch_up(lw_traffic *traffic);

/* journey.c */
bool lwi_outcomes_reserve(lw_traffic *traffic, size_t extra);
/* Takes a traveller off its route, to stand where it is. The journey goes on. */
void lwi_halt(lw_traffic *traffic, uint32_t traveller);
void lwi_start_again(lw_traffic *traffic, uint32_t traveller);
/* Leaves its vehicle, if it has one, where that now is, and frees the parking place. */
void lwi_go_on_foot(lw_traffic *traffic, uint32_t index);
void lwi_end_journey(lw_traffic *traffic, uint32_t index, uint32_t result);
void lwi_begin_stage(lw_traffic *traffic, uint32_t traveller, uint32_t state, double seconds);
void lwi_end_stage(lw_traffic *traffic, uint32_t index);

/* plan.c. It changes nothing that matters if memory is short. */
lw_status lwi_plan(lw_traffic *traffic, uint32_t traveller);

/* junctions.c */
enum {
    LWI_GRANTED,
    LWI_NOT_ITS_TURN,
    LWI_NO_ROOM
};
/* Whether a street can hold a vehicle clear of both its junctions. */
bool lwi_street_holds(const lw_traffic *traffic, const lwi_street *street, const lwi_car *car);
/* Whether there is room to join a lane, which must stay half empty. */
bool lwi_lane_is_thin(const lw_traffic *traffic, uint32_t vehicle, uint32_t lane);
/* Asks leave to go on to the next street that holds the vehicle. */
uint32_t lwi_claim(lw_traffic *traffic, uint32_t vehicle);
/* Enters, or with -1 strikes out, all that a car's `leg`, `tail` and `head` say that it has. */
void lwi_count_claims(lw_traffic *traffic, const lwi_car *car, int sign);
lwi_junction *lwi_route_junction(const lw_traffic *traffic, const lwi_route *route, uint32_t index);

/* lanes.c */
bool lwi_try_to_join(lw_traffic *traffic, uint32_t vehicle);
/* Links a car into its leg's lane, by its position. */
void lwi_lane_enter(lw_traffic *traffic, uint32_t vehicle);
void lwi_lane_leave(lw_traffic *traffic, uint32_t vehicle);
void lwi_leave_road(lw_traffic *traffic, uint32_t vehicle);
/* Derives all that a car copies. */
void lwi_car_refresh(lw_traffic *traffic, uint32_t vehicle);

/* driving.c */
void lwi_drive(lw_traffic *traffic);
lwi_prospect lwi_leg_prospect(const lw_traffic *traffic, const lwi_car *car, uint32_t index);
/* Metres that a vehicle wants clear before it, beyond the standing gap. */
double lwi_stopping_distance(const lw_traffic *traffic, double speed);

/* paths.c */
typedef struct lwi_stance {
    lwi_vec3 position, heading;
} lwi_stance;

/* The leg that it would be if all were as long. */
uint32_t lwi_likely_leg(const lwi_route *route, double metres);
uint32_t lwi_leg_at(const lwi_route *route, double metres);
/* From `a` to `b`, the shorter way round a map that wraps. */
lwi_vec3 lwi_way_to(const lw_traffic *traffic, lwi_vec3 a, lwi_vec3 b);
lwi_vec3 lwi_part_way(const lw_traffic *traffic, lwi_vec3 a, lwi_vec3 b, double part);
/* Of length 1, level, and to the right of `heading`, which may be zero. */
lwi_vec3 lwi_right_of(const lw_traffic *traffic, lwi_vec3 position, lwi_vec3 heading);
/* So many metres along a route and to the right of it. */
lwi_stance lwi_beside_route(const lw_traffic *traffic, const lwi_route *route, double metres,
                            double offset);
/* Sets an anchor's place and road. */
void lwi_anchor_to_route(const lw_traffic *traffic, const lwi_route *route, double metres,
                         lwi_anchor *anchor);

/* poses.c */
double lwi_walker_offset(const lw_traffic *traffic, uint32_t traveller);
/* Metres along its route; before `start` or beyond `goal` on the straight parts. */
double lwi_walker_metres(const lw_traffic *traffic, const lwi_traveller *walker);
lwi_stance lwi_walker_stance(const lw_traffic *traffic, uint32_t traveller);
/* Metres along its route, of its middle. */
double lwi_car_metres(const lw_traffic *traffic, const lwi_car *car);
lwi_stance lwi_car_stance(const lw_traffic *traffic, const lwi_car *car);
/* Of a traveller or a vehicle, as a record of `size` bytes. */
void lwi_write_pose(const lw_traffic *traffic, uint32_t sort, uint32_t index, char *out,
                    size_t size);
lwi_vec3 lwi_vehicle_position(const lw_traffic *traffic, uint32_t vehicle);

#endif
