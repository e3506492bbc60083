/* A town on a street grid, in which person i has a home, a workplace and perhaps a car. */
#ifndef TOWN_H
#define TOWN_H

#include "core/serial.h"
#include "test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <world/ai.h>

#define SECOND ((int64_t)1000000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)

enum {
    TOWN_PLANET = 1,  /* On the side of a planet. */
    TOWN_WRAPS = 2,   /* Its streets go right round the map. */
    TOWN_CHOPPED = 4, /* Some streets are split, leaving lines too short to stand in. */
    TOWN_ONE_WAY = 8, /* Inner streets run alternate ways. */
    TOWN_LORRIES = 16,
    TOWN_BENT = 32
};

#define TOWN_RADIUS 5000.0

typedef struct town_plan {
    uint32_t side; /* Nodes. */
    double block;  /* Metres. */
    uint32_t people, drivers, workplaces;
    uint32_t flags;
    uint64_t seed;
    int64_t step; /* 0 for the default. */
} town_plan;

typedef struct town {
    town_plan plan;
    lw_roads *roads;
    lw_traffic *traffic;
    int64_t time;
    uint64_t *nodes, *homes, *works, *people, *cars;
    double *lengths;
    lw_traffic_pose *poses;
    uint32_t results[LW_TRAFFIC_REMOVED + 1]; /* Outcomes so far. */
} town;

town town_make(lw_context *context, town_plan plan);
void town_free(town *place);

/* Where a point of the grid is in the world. */
void town_point(const town *place, double x, double z, double *position);
/* With so many parking places beside its door. */
uint64_t town_add_building(town *place, double x, double z, uint32_t parking);

void town_send(town *place, uint32_t person, uint64_t building);
void town_send_all(town *place, bool to_work);
/* Advances, and counts the outcomes. */
void town_pass(town *place, int64_t span);
/* Until nobody is travelling, which must be within `most`. */
void town_settle(town *place, int64_t most, bool check_overlaps);

lw_traffic_info town_info(const town *place);
lw_traffic_pose town_pose(const town *place, uint64_t id);
double town_distance(const town *place, const double *a, const double *b);

/* No two driving vehicles' rectangles meet, by brute force. */
void town_check_overlaps(const town *place);
/* Replaces the roads and the traffic with loaded copies. */
void town_reload(town *place);

/* For storing an lw_archive_section that has been tampered with. */
void write_section(lwi_writer *writer, const void *object);

#endif
