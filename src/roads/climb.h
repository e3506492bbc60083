/* Searches in a room that has the hierarchy. */
#ifndef LWI_ROADS_CLIMB_H
#define LWI_ROADS_CLIMB_H

#include "roads/hierarchy.h"
#include "roads/room.h"

/* A room's rows: one for each way, and two to spare. */
static inline double *lwi_room_row(const lwi_room *room, size_t index)
{
    return room->rows + index * room->hierarchy->widest;
}

static inline void lwi_fill_never(double *ticks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ticks[i] = LWI_NEVER;
}

static inline size_t lwi_trail_length(const lwi_room *room)
{
    return room->hierarchy->districts[LWI_ROOT].height;
}

/* climb.c */
bool lwi_climb_reserve(lwi_room *room, size_t trails);
/* Fills a trail, to be met with one that was climbed the other way. */
void lwi_climb(lwi_room *room, const lwi_gates *gates, uint32_t way, size_t trail);
double lwi_trails_meet(const lwi_room *room, size_t first, size_t second);
/* The least ticks between two stops, or `limit` if that is no more. It takes two trails. */
double lwi_climb_both(lwi_room *room, const lwi_gates gates[2], double limit);

/* descent.c, after both have been climbed. */
bool lwi_descent_start(lwi_room *room, double total);
/* The ticks to the goal from a node of any fastest route; LWI_NEVER from others. */
double lwi_descent_ticks(lwi_room *room, uint32_t node);
/* The way on from a node that is `left` ticks from the goal. It moves `at` along. */
lwi_arc lwi_descent_step(lwi_room *room, lwi_address *at, double left);

#endif
