/* A query's working room, and the searches that use it. */
#ifndef LWI_ROADS_ROOM_H
#define LWI_ROADS_ROOM_H

#include "roads/network.h"

/* Which way a search runs: from a start along the lines, or from a goal against them. */
enum {
    LWI_ONWARD = 0,
    LWI_BACK = 1
};

/* A node by which a stop is left or reached, and the ticks between the two. */
typedef struct lwi_gate {
    uint32_t node, side;
    double ticks;
} lwi_gate;

typedef struct lwi_gates {
    lwi_gate at[2];
    uint32_t count;
} lwi_gates;

typedef struct lwi_label {
    double ticks;
    uint32_t node_or_round; /* In the heap its node; at a node, the search that last reached it. */
} lwi_label;

/* What a descent knows of a district. The rounds tell whether it is this descent. */
typedef struct lwi_visit {
    uint32_t descended, climbed[2];
    uint32_t above; /* Where its own nodes are in a trail. */
    size_t passage; /* Where its front's ticks to the goal are. */
} lwi_visit;

/* A district on a trail, and where its part of the trail ends. */
typedef struct lwi_stage {
    uint32_t district, end;
} lwi_stage;

typedef struct lwi_room {
    struct lwi_room *next;
    const lw_roads *roads;
    const struct lwi_hierarchy *hierarchy; /* NULL if this query must search plainly. */

    lwi_label *labels, *heap;
    size_t label_capacity, labels_known, heap_capacity, heap_count;
    uint32_t round, way, manner;
    uint64_t settled;
    double allowance; /* So many settled nodes pay for a repair. */

    /* A trail holds a climb's ticks at each district's own nodes, the root's first. */
    double *rows, *trails;
    lwi_stage *stages; /* By trail and depth. */
    size_t row_capacity, trail_capacity, stage_capacity;
    uint32_t climbed_from[2];

    lwi_visit *visits;
    double *passages;
    size_t visit_capacity, visits_known, passage_capacity, passage_count;
    uint32_t descent;
    double total;

    lw_roads_leg *legs;
    size_t leg_capacity, leg_count;
} lwi_room;

/* rooms.c. Taking a room may first repair the hierarchy. It gives NULL if memory is short. */
lwi_room *lwi_room_take(const lw_roads *roads, uint32_t manner);
/* Likewise when a plain search has spent its allowance. */
void lwi_room_reconsider(lwi_room *room);
void lwi_room_return(lwi_room *room);
bool lwi_rooms_prepare(lw_roads *roads);
void lwi_rooms_destroy(lwi_roads_cache *cache);

/* search.c: Dijkstra's, which goes only as far as it is asked. */
bool lwi_search_start(lwi_room *room, const lwi_gates *gates, uint32_t way);
/* The least ticks to the stop with these gates, or `limit` if that is no more. It means
 * nothing if the room has come to `allowance` settled nodes, but can then be asked again. */
double lwi_search_reach(lwi_room *room, const lwi_gates *gates, double limit, double allowance);
/* Exact for the nodes of any fastest route that has been reached, and never too low. */
double lwi_search_ticks(const lwi_room *room, uint32_t node);

/* pairs.c. Only a place that has been checked may be made a stop. */
lw_status lwi_places_check(const lw_roads *roads, const lw_roads_place *places, size_t count,
                           const char *name, lw_error *error);
lwi_stop lwi_place_stop(const lw_roads *roads, const lw_roads_place *place);

/* route.c */
lwi_gates lwi_stop_gates(const lwi_room *room, const lwi_stop *stop, uint32_t way);
/* The ticks between two stops on one line without leaving it, or LWI_NEVER. */
double lwi_direct_ticks(const lwi_room *room, const lwi_stop *from, const lwi_stop *to);
/* Finds the least ticks, and if asked puts the legs in the room. False if memory is short. */
bool lwi_route_find(lwi_room *room, const lwi_stop *from, const lwi_stop *to, bool with_legs,
                    double *ticks);

#endif
