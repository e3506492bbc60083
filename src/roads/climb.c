/* Searching the hierarchy.
 *
 * A climb carries times from a stop up to the root, one front to the next. A fastest route is found
 * in its highest district, where the climbs from its two ends meet. */
#include "roads/climb.h"

typedef struct climber {
    uint32_t district, way;
    size_t above;  /* The own nodes of this district and its ancestors. */
    double *ticks; /* Over the district's front. */
    double *trail;
} climber;

bool lwi_climb_reserve(lwi_room *room, size_t trails)
{
    lw_context *context = room->roads->context;
    /* One more of each, so that neither is NULL on an empty network. */
    return lwi_grow(context, &room->rows, &room->row_capacity,
                    4 * (size_t)room->hierarchy->widest + 1, sizeof *room->rows) &&
           lwi_grow(context, &room->trails, &room->trail_capacity,
                    trails * lwi_trail_length(room) + 1, sizeof *room->trails) &&
           lwi_grow(context, &room->stages, &room->stage_capacity, trails * LWI_MOST_DEPTH,
                    sizeof *room->stages);
}

/* The two ends of a line are both in the front of the deeper one's district. */
static bool set_out(const lwi_room *room, const lwi_gates *gates, uint32_t way, size_t trail,
                    climber *out)
{
    const lwi_hierarchy *tree = room->hierarchy;
    uint32_t index = LWI_ROOT;
    for (uint32_t i = 0; i < gates->count; i++) {
        uint32_t node = gates->at[i].node;
        if (node >= tree->node_count || tree->addresses[node].district == LWI_NO_INDEX)
            return false;
        if (tree->districts[tree->addresses[node].district].depth > tree->districts[index].depth)
            index = tree->addresses[node].district;
    }
    *out = (climber){index, way, 0, lwi_room_row(room, way),
                     room->trails + trail * lwi_trail_length(room)};
    const lwi_district *district = &tree->districts[index];
    lwi_fill_never(out->ticks, district->stride);
    for (uint32_t i = 0; i < gates->count; i++) {
        uint32_t at = 0;
        while (district->front[at] != gates->at[i].node)
            at++;
        out->ticks[at] = LWI_MIN(out->ticks[at], gates->at[i].ticks);
    }
    for (; index != LWI_NO_INDEX; index = tree->districts[index].parent)
        out->above += tree->districts[index].own;
    return true;
}

static void step_up(const lwi_room *room, climber *who, double limit)
{
    const lwi_hierarchy *tree = room->hierarchy;
    const lwi_district *district = &tree->districts[who->district];
    size_t own = district->own, border = district->width - own;
    double *spare = lwi_room_row(room, 2);
    tree->kernels->cross(district->ticks[who->way], own, district->stride, limit, who->ticks,
                         spare);
    who->above -= own;
    memcpy(who->trail + who->above, who->ticks, own * sizeof *who->ticks);
    who->district = district->parent;
    if (district->parent == LWI_NO_INDEX)
        return;
    memcpy(spare, who->ticks + own, border * sizeof *spare);
    lwi_fill_never(who->ticks, tree->districts[district->parent].stride);
    for (size_t i = 0; i < border; i++)
        who->ticks[district->in_parent[i]] = spare[i];
}

void lwi_climb(lwi_room *room, const lwi_gates *gates, uint32_t way, size_t trail)
{
    const lwi_district *districts = room->hierarchy->districts;
    lwi_stage *stages = room->stages + trail * LWI_MOST_DEPTH;
    climber who;
    stages[0].district = LWI_NO_INDEX;
    if (!set_out(room, gates, way, trail, &who))
        return;
    stages[districts[who.district].depth + 1].district = LWI_NO_INDEX;
    while (who.district != LWI_NO_INDEX) {
        stages[districts[who.district].depth] = (lwi_stage){who.district, (uint32_t)who.above};
        step_up(room, &who, LWI_NEVER);
    }
}

double lwi_trails_meet(const lwi_room *room, size_t first, size_t second)
{
    const lwi_stage *a = room->stages + first * LWI_MOST_DEPTH,
                    *b = room->stages + second * LWI_MOST_DEPTH;
    size_t shared = 0, length = lwi_trail_length(room);
    for (; a->district == b->district && a->district != LWI_NO_INDEX; a++, b++)
        shared = a->end;
    return room->hierarchy->kernels->meet(room->trails + first * length,
                                          room->trails + second * length, shared);
}

double lwi_climb_both(lwi_room *room, const lwi_gates gates[2], double limit)
{
    const lwi_hierarchy *tree = room->hierarchy;
    climber two[2];
    for (uint32_t way = 0; way < 2; way++) {
        if (!set_out(room, &gates[way], way, way, &two[way]))
            return limit;
        room->climbed_from[way] = two[way].district;
    }
    while (two[0].district != two[1].district) {
        bool second =
            tree->districts[two[1].district].depth > tree->districts[two[0].district].depth;
        step_up(room, &two[second], limit);
    }
    while (two[0].district != LWI_NO_INDEX) {
        size_t own = tree->districts[two[0].district].own;
        step_up(room, &two[0], limit);
        step_up(room, &two[1], limit);
        double ticks =
            tree->kernels->meet(two[0].trail + two[0].above, two[1].trail + two[1].above, own);
        limit = LWI_MIN(limit, ticks);
    }
    return limit;
}
