/* One route.
 *
 * Either search tells how far each node of a fastest route is from the goal. The legs come from
 * walking downhill in those times, so the choice among ties is the same whichever search it was. */
#include "roads/climb.h"

lwi_gates lwi_stop_gates(const lwi_room *room, const lwi_stop *stop, uint32_t way)
{
    if (stop->line == LWI_NO_INDEX)
        return (lwi_gates){.at = {{stop->node, 0, 0}}, .count = 1};
    lwi_line line = lwi_line_for(&room->roads->lines[stop->line], room->manner);
    double before = lwi_ticks_at(&line, stop->fraction);
    lwi_gate ends[2] = {{line.node[0], 0, before}, {line.node[1], 1, line.ticks - before}};
    return (lwi_gates){{ends[way ^ 1], ends[way]}, lwi_line_leaves(&line, 1) ? 2 : 1};
}

double lwi_direct_ticks(const lwi_room *room, const lwi_stop *from, const lwi_stop *to)
{
    if (from->line == LWI_NO_INDEX || from->line != to->line)
        return LWI_NEVER;
    lwi_line line = lwi_line_for(&room->roads->lines[from->line], room->manner);
    if (!lwi_line_leaves(&line, to->fraction < from->fraction))
        return LWI_NEVER;
    return fabs(lwi_ticks_at(&line, to->fraction) - lwi_ticks_at(&line, from->fraction));
}

static double ticks_to_goal(lwi_room *room, uint32_t node)
{
    return room->hierarchy ? lwi_descent_ticks(room, node) : lwi_search_ticks(room, node);
}

static bool add_leg(lwi_room *room, const lwi_arc *arc, double from, double to, double ticks)
{
    if (room->leg_count == room->leg_capacity &&
        !lwi_grow(room->roads->context, &room->legs, &room->leg_capacity, room->leg_count + 1,
                  sizeof *room->legs))
        return false;
    double before = room->leg_count ? room->legs[room->leg_count - 1].distance : 0;
    room->legs[room->leg_count++] = (lw_roads_leg){
        arc->line, from, to, before + fabs(to - from) * arc->length, lwi_ticks_time(ticks)};
    return true;
}

static bool add_part(lwi_room *room, uint32_t line, double from, double to, double ticks)
{
    lwi_arc arc = lwi_arc_from(room->roads, 2 * line);
    return add_leg(room, &arc, from, to, ticks);
}

/* Of two ways out that are as good, the longer, since the shorter may turn straight back. */
static const lwi_gate *first_gate(lwi_room *room, const lwi_gates *exits, double total)
{
    const lwi_gate *first = &exits->at[0], *second = &exits->at[1];
    bool first_serves = first->ticks + ticks_to_goal(room, first->node) == total;
    if (exits->count == 1 || second->ticks + ticks_to_goal(room, second->node) != total)
        return first;
    return first_serves && first->ticks >= second->ticks ? first : second;
}

static const lwi_gate *last_gate(const lwi_gates *entries, uint32_t node, double left)
{
    for (uint32_t i = 0; i < entries->count; i++) {
        if (entries->at[i].node == node && entries->at[i].ticks == left)
            return &entries->at[i];
    }
    return NULL;
}

/* The way on from a node that a plain search found to be `left` ticks from the goal. */
static lwi_arc downhill(const lwi_room *room, uint32_t node, double left)
{
    const lw_roads *roads = room->roads;
    uint32_t best = LWI_NO_INDEX;
    for (uint32_t end = roads->nodes[node].first_end; end != LWI_NO_INDEX;
         end = lwi_next_end(roads, end)) {
        lwi_line line = lwi_line_for(&roads->lines[end >> 1], room->manner);
        if (lwi_line_leaves(&line, end & 1) &&
            line.ticks + lwi_search_ticks(room, lwi_far_node(roads, end)) == left &&
            (best == LWI_NO_INDEX || lwi_line_precedes(roads, end >> 1, best >> 1)))
            best = end;
    }
    lwi_arc arc = lwi_arc_from(roads, best);
    arc.ticks = lwi_line_for(&roads->lines[best >> 1], room->manner).ticks;
    return arc;
}

static bool walk(lwi_room *room, const lwi_stop stops[2], const lwi_gates gates[2], double total)
{
    const lwi_gate *gate = first_gate(room, &gates[LWI_ONWARD], total);
    if (stops[0].line != LWI_NO_INDEX &&
        !add_part(room, stops[0].line, stops[0].fraction, gate->side, gate->ticks))
        return false;
    uint32_t node = gate->node;
    lwi_address at = room->hierarchy ? room->hierarchy->addresses[node] : (lwi_address){0};
    double left = total - gate->ticks;
    while (!(gate = last_gate(&gates[LWI_BACK], node, left))) {
        lwi_arc arc =
            room->hierarchy ? lwi_descent_step(room, &at, left) : downhill(room, node, left);
        node = arc.node;
        left -= arc.ticks;
        if (!add_leg(room, &arc, arc.side, 1 - arc.side, total - left))
            return false;
    }
    return stops[1].line == LWI_NO_INDEX ||
           add_part(room, stops[1].line, gate->side, stops[1].fraction, total);
}

/* Lowers `ticks` to the least by way of the gates. */
static bool search(lwi_room *room, const lwi_gates gates[2], double *ticks)
{
    if (!room->hierarchy && !lwi_search_start(room, &gates[LWI_BACK], LWI_BACK))
        return false;
    while (!room->hierarchy) {
        double found = lwi_search_reach(room, &gates[LWI_ONWARD], *ticks, room->allowance);
        if ((double)room->settled < room->allowance) {
            *ticks = found;
            return true;
        }
        lwi_room_reconsider(room);
    }
    if (!lwi_climb_reserve(room, 2))
        return false;
    *ticks = lwi_climb_both(room, gates, *ticks);
    return true;
}

static double nearest_gate(const lwi_gates *gates)
{
    return LWI_MIN(gates->at[0].ticks, gates->at[gates->count - 1].ticks);
}

bool lwi_route_find(lwi_room *room, const lwi_stop *from, const lwi_stop *to, bool with_legs,
                    double *ticks)
{
    const lw_roads *roads = room->roads;
    lwi_stop stops[2] = {*from, *to};
    lwi_gates gates[2] = {lwi_stop_gates(room, from, LWI_ONWARD),
                          lwi_stop_gates(room, to, LWI_BACK)};
    double direct = lwi_direct_ticks(room, from, to);
    room->leg_count = 0;
    *ticks = from->line == LWI_NO_INDEX && from->node == to->node ? 0 : direct;
    /* A short hop along one line cannot be bettered by leaving it. */
    if (*ticks > nearest_gate(&gates[0]) + nearest_gate(&gates[1]) &&
        !lwi_circuits_part(roads, gates[0].at[0].node, gates[1].at[0].node) &&
        !search(room, gates, ticks))
        return false;
    bool same = from->node == to->node && from->line == to->line && from->fraction == to->fraction;
    if (!with_legs || same || *ticks == LWI_NEVER)
        return true;
    if (*ticks == direct)
        return add_part(room, from->line, from->fraction, to->fraction, direct);
    return (!room->hierarchy || lwi_descent_start(room, *ticks)) &&
           walk(room, stops, gates, *ticks);
}
