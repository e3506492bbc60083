/* What saving traffic and loading it agree on. */
#ifndef LWI_TRAFFIC_SAVE_H
#define LWI_TRAFFIC_SAVE_H

#include "traffic/state.h"

#define LWI_TRAFFIC_TAG "TRAF"
#define LWI_TRAFFIC_VERSION 1

/* In place of the due tick or the ticket of a traveller who is not on an agenda. */
#define LWI_UNLISTED INT64_MIN

/* These have no padding, and are written whole. */

typedef struct lwi_saved_clock {
    int64_t tick, time, tickets;
    uint64_t revision, pull_overs;
    uint32_t planned, street_count;
} lwi_saved_clock;

typedef struct lwi_saved_end {
    lwi_eldest lane, junction;
    uint64_t way;
    int64_t opened;
} lwi_saved_end;

typedef struct lwi_saved_street {
    uint64_t id;
    double length, ticks;
    uint32_t node[2];
    uint32_t flags, piece_count;
    lwi_saved_end ends[2];
} lwi_saved_street;

typedef struct lwi_saved_vehicle {
    lwi_anchor spot;
    lwi_vec3 heading;
    lwi_swerve swerve;
    double speed, length;
    uint64_t parking;
} lwi_saved_vehicle;

typedef struct lwi_saved_traveller {
    lwi_anchor spot;
    lwi_vec3 heading;
    double speed;
    uint64_t inside, state;
} lwi_saved_traveller;

typedef struct lwi_saved_journey {
    uint64_t goal, key, vehicle, parking;
    int64_t began, due[2];
    uint32_t aboard;
    uint16_t from_door, or_walk;
} lwi_saved_journey;

typedef struct lwi_saved_car {
    double rear, speed;
    int64_t since;
    uint32_t leg, tail, head, slot;
} lwi_saved_car;

typedef struct lwi_saved_route {
    double start, goal;
    uint32_t first, count; /* The legs from `first` on follow. */
} lwi_saved_route;

#endif
