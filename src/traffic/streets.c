/* Streets: traffic's own copies of lines, and catching up when the roads have changed.
 *
 * With a copy, a traveller still knows where it is when the line under it has been removed. */
#include "traffic/state.h"

/* Metres. A shorter line's time is mostly rounding, so it says nothing of the pace there. */
#define SLIVER 0.5
#define SLOWEST 0.01 /* Metres a second, so that every drive ends. */
#define FASTEST 1000.0

/* A turn less than this, about six degrees, is straight on. */
#define SLIGHT_TURN 0.05

static const lwi_eldest no_eldest = {.until = INT64_MIN};

static bool make_room(lw_traffic *traffic, uint32_t line, uint32_t node)
{
    if (!lwi_grow(traffic->context, &traffic->streets, &traffic->street_capacity, (size_t)line + 1,
                  sizeof(lwi_street *)) ||
        !lwi_grow(traffic->context, &traffic->junctions, &traffic->junction_capacity,
                  (size_t)node + 1, sizeof *traffic->junctions))
        return false;
    while (traffic->street_count <= line)
        traffic->streets[traffic->street_count++] = NULL;
    while (traffic->junction_count <= node)
        traffic->junctions[traffic->junction_count++] = (lwi_junction){.eldest = no_eldest};
    return true;
}

lwi_street *lwi_street_make(lw_traffic *traffic, uint32_t line, const uint32_t nodes[2],
                            uint32_t piece_count)
{
    if (!make_room(traffic, line, LWI_MAX(nodes[0], nodes[1])))
        return NULL;
    lwi_street *street =
        lwi_alloc_zero(traffic->context, 1, sizeof *street + piece_count * sizeof(lwi_piece));
    if (!street)
        return NULL;
    street->piece_count = piece_count;
    for (uint32_t side = 0; side < 2; side++) {
        street->node[side] = nodes[side];
        street->lanes[side] = (lwi_lane){.eldest = no_eldest, .last = LWI_NOBODY};
    }
    traffic->streets[line] = street;
    return street;
}

/* The tangent of half the angle, up to LWI_SHARPEST_TURN. */
static double turn(lwi_vec3 before, lwi_vec3 after)
{
    double cosine = lwi_clamp(lwi_dot(before, after), -0.9, 1);
    double tangent = sqrt((1 - cosine) / (1 + cosine));
    return tangent < SLIGHT_TURN ? 0 : LWI_MIN(tangent, LWI_SHARPEST_TURN);
}

/* Into the street, at one of its ends. */
static lwi_vec3 heading_from_end(const lw_traffic *traffic, const lwi_street *street, uint32_t side)
{
    const lwi_span *span = &street->pieces[side ? street->piece_count - 1 : 0].span;
    return lwi_scale(lwi_span_heading(&traffic->roads->desc, span, side), side ? -1 : 1);
}

float lwi_turn_between(const lw_traffic *traffic, uint32_t lane, uint32_t next_lane)
{
    return (float)turn(lwi_scale(lwi_street_of(traffic, lane)->inward[~lane & 1], -1),
                       lwi_street_of(traffic, next_lane)->inward[next_lane & 1]);
}

void lwi_street_survey(const lw_traffic *traffic, lwi_street *street)
{
    const lw_roads_desc *map = &traffic->roads->desc;
    double seconds = street->ticks * LWI_TICK / LWI_SECOND, sharpest = 0;
    for (uint32_t i = 1; i < street->piece_count; i++) {
        double bend = turn(lwi_span_heading(map, &street->pieces[i - 1].span, 1),
                           lwi_span_heading(map, &street->pieces[i].span, 0));
        sharpest = LWI_MAX(sharpest, bend);
    }
    for (uint32_t side = 0; side < 2; side++)
        street->inward[side] = heading_from_end(traffic, street, side);
    street->slack = LWI_MIN(sharpest, 1) * traffic->desc.junction_radius;
    street->speed =
        street->length < SLIVER ? FASTEST : lwi_clamp(street->length / seconds, SLOWEST, FASTEST);
}

lwi_street *lwi_street_copy(lw_traffic *traffic, uint32_t index)
{
    if (index < traffic->street_count && traffic->streets[index])
        return traffic->streets[index];
    const lwi_line *line = &traffic->roads->lines[index];
    lwi_street *street = lwi_street_make(traffic, index, line->node, line->bend_count + 1);
    if (!street)
        return NULL;
    street->id = lwi_id_at(&traffic->roads->line_ids, index);
    street->length = line->length;
    street->ticks = line->ticks;
    street->flags = line->flags;
    for (uint32_t i = 0; i < street->piece_count; i++)
        street->pieces[i] =
            (lwi_piece){lwi_line_mark(line, i), lwi_line_span(traffic->roads, line, i)};
    lwi_street_survey(traffic, street);
    return street;
}

static uint32_t learn_fate(const lw_traffic *traffic, lwi_street *street)
{
    uint32_t index = lwi_ids_find(&traffic->roads->line_ids, street->id);
    if (index == LWI_NO_INDEX)
        return LWI_GONE;
    const lwi_line *line = &traffic->roads->lines[index];
    if (line->ticks == street->ticks && line->flags == street->flags)
        return LWI_AS_IT_WAS;
    street->ticks = line->ticks;
    street->flags = line->flags;
    lwi_street_survey(traffic, street);
    return LWI_CHANGED;
}

/* The worst that has come to the legs from `begin` up to `end`. To a vehicle, a street that now
 * runs only the other way, or is a footpath, is as good as gone. */
static uint32_t worst_fate(const lw_traffic *traffic, const lwi_route *route, uint32_t begin,
                           uint32_t end, bool driving)
{
    uint32_t worst = LWI_AS_IT_WAS;
    for (uint32_t i = begin; i < end; i++) {
        const lwi_street *street = lwi_street_of(traffic, route->legs[i].lane);
        uint32_t barring = LW_ROADS_FOOTPATH | (route->legs[i].lane & 1 ? LW_ROADS_ONE_WAY : 0);
        if (driving && street->flags & barring)
            return LWI_GONE;
        worst = LWI_MAX(worst, street->fate);
    }
    return worst;
}

static void forget_legs_behind(const lw_traffic *traffic, lwi_route *route, uint32_t leg)
{
    for (uint32_t i = route->first; i < leg; i++) {
        if (lwi_street_of(traffic, route->legs[i].lane)->fate == LWI_GONE)
            route->first = i + 1;
    }
}

static void tell_walker(lw_traffic *traffic, uint32_t index)
{
    lwi_traveller *walker = &traffic->travellers[index];
    lwi_route *route = &walker->route;
    if (worst_fate(traffic, route, route->first, route->count, false) == LWI_AS_IT_WAS)
        return;
    double metres = lwi_walker_metres(traffic, walker);
    if (metres >= route->goal) {
        /* It has left the road, and needs no legs for the rest. */
        lwi_anchor_to_route(traffic, route, route->goal, &walker->spot);
        lwi_agenda_drop(traffic, LWI_PLANS, index);
        lwi_free(route->legs);
        *route = (lwi_route){.start = route->start, .goal = route->goal};
        return;
    }
    uint32_t leg = lwi_leg_at(route, metres);
    uint32_t fate = worst_fate(traffic, route, leg, route->count, false);
    forget_legs_behind(traffic, route, leg);
    if (fate == LWI_GONE)
        lwi_start_again(traffic, index);
    else if (fate == LWI_CHANGED)
        lwi_ask_for_route(traffic, index);
}

/* A vehicle drives on as far as it has leave, and is given a new route from there. */
static void tell_driver(lw_traffic *traffic, uint32_t index)
{
    const lwi_traveller *driver = &traffic->travellers[index];
    lwi_car *car = &traffic->cars[driver->vehicle];
    lwi_route *route = &car->route;
    uint32_t behind = LWI_MIN(car->tail, car->leg), beyond = LWI_MIN(car->head, route->count);
    if (driver->state == LWI_PARKING)
        beyond = route->count;
    if (worst_fate(traffic, route, behind, beyond, true) == LWI_GONE) {
        if (driver->state == LWI_PARKING)
            lwi_end_stage(traffic, index);
        else
            lwi_start_again(traffic, index);
        return;
    }
    forget_legs_behind(traffic, route, behind);
    uint32_t fate = worst_fate(traffic, route, beyond, route->count, true);
    if (fate == LWI_GONE) {
        route->count = beyond;
        route->goal = LWI_NEVER;
    }
    if (fate != LWI_AS_IT_WAS) {
        car->stale = true;
        lwi_ask_for_route(traffic, index);
    }
    lwi_car_refresh(traffic, driver->vehicle);
}

static void tell_travellers(lw_traffic *traffic)
{
    for (uint32_t i = 0; i < traffic->ids[LWI_TRAVELLERS].used; i++) {
        const lwi_traveller *traveller = &traffic->travellers[i];
        if (traveller->state == LWI_WALKING) {
            tell_walker(traffic, i);
        } else if (lwi_in_lane(traveller)) {
            tell_driver(traffic, i);
        } else if (traveller->state == LWI_JOINING) {
            const lwi_route *route = &traffic->cars[traveller->vehicle].route;
            if (worst_fate(traffic, route, 0, route->count, true) != LWI_AS_IT_WAS)
                lwi_start_again(traffic, i);
        }
    }
}

void lwi_streets_catch_up(lw_traffic *traffic)
{
    if (traffic->revision == traffic->roads->revision)
        return;
    traffic->revision = traffic->roads->revision;
    bool news = false;
    for (size_t i = 0; i < traffic->street_count; i++) {
        lwi_street *street = traffic->streets[i];
        if (street) {
            street->fate = learn_fate(traffic, street);
            news |= street->fate != LWI_AS_IT_WAS;
        }
    }
    if (!news)
        return;
    tell_travellers(traffic);
    for (size_t i = 0; i < traffic->street_count; i++) {
        lwi_street *street = traffic->streets[i];
        if (street && street->fate == LWI_GONE) {
            /* A save keeps a junction's queue only by way of its streets. */
            traffic->junctions[street->node[0]].eldest = no_eldest;
            traffic->junctions[street->node[1]].eldest = no_eldest;
            lwi_free(street);
            traffic->streets[i] = NULL;
        }
    }
}
