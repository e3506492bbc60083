/* Searching the hierarchy.
 *
 * A climb carries times from a stop up to the root, one front to the next. A fastest route is found
 * in its highest district, where the climbs from its two ends meet. To trace it, the times are
 * brought back down, but only into the districts that are asked about. */
#include "roads/hierarchy.h"
#include "roads/room.h"

typedef struct climber {
    uint32_t district, way;
    size_t above;  /* The own nodes of this district and its ancestors. */
    double *ticks; /* Over the district's front. */
    double *trail;
} climber;

/* A room's rows: one for each way, and two to spare. */
static double *row(const lwi_room *room, size_t index)
{
    return room->rows + index * room->hierarchy->widest;
}

static void fill_never(double *ticks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ticks[i] = LWI_NEVER;
}

size_t lwi_trail_length(const lwi_room *room)
{
    return room->hierarchy->districts[LWI_ROOT].height;
}

bool lwi_climb_reserve(lwi_room *room, size_t trails)
{
    lw_context *context = room->roads->context;
    /* One more of each, so that neither is NULL on an empty network. */
    return lwi_grow(context, &room->rows, &room->row_capacity,
                    4 * (size_t)room->hierarchy->widest + 1, sizeof *room->rows) &&
           lwi_grow(context, &room->trails, &room->trail_capacity,
                    trails * lwi_trail_length(room) + 1, sizeof *room->trails);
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
    *out = (climber){index, way, 0, row(room, way), room->trails + trail * lwi_trail_length(room)};
    const lwi_district *district = &tree->districts[index];
    fill_never(out->ticks, district->stride);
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
    double *spare = row(room, 2);
    tree->kernels->cross(district->ticks[who->way], own, district->stride, limit, who->ticks,
                         spare);
    who->above -= own;
    memcpy(who->trail + who->above, who->ticks, own * sizeof *who->ticks);
    who->district = district->parent;
    if (district->parent == LWI_NO_INDEX)
        return;
    memcpy(spare, who->ticks + own, border * sizeof *spare);
    fill_never(who->ticks, tree->districts[district->parent].stride);
    for (size_t i = 0; i < border; i++)
        who->ticks[district->in_parent[i]] = spare[i];
}

uint32_t lwi_climb(lwi_room *room, const lwi_gates *gates, uint32_t way, size_t trail)
{
    climber who;
    if (!set_out(room, gates, way, trail, &who))
        return LWI_NO_INDEX;
    uint32_t start = who.district;
    while (who.district != LWI_NO_INDEX)
        step_up(room, &who, LWI_NEVER);
    return start;
}

double lwi_trails_meet(const lwi_room *room, const size_t trails[2], const uint32_t starts[2])
{
    const lwi_hierarchy *tree = room->hierarchy;
    if (starts[0] == LWI_NO_INDEX || starts[1] == LWI_NO_INDEX)
        return LWI_NEVER;
    size_t shared = 0, length = lwi_trail_length(room);
    for (uint32_t at = lwi_common_district(tree, starts[0], starts[1]); at != LWI_NO_INDEX;
         at = tree->districts[at].parent)
        shared += tree->districts[at].own;
    return tree->kernels->meet(room->trails + trails[0] * length, room->trails + trails[1] * length,
                               shared);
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

bool lwi_descent_start(lwi_room *room, double total)
{
    const lwi_hierarchy *tree = room->hierarchy;
    lw_context *context = room->roads->context;
    if (!lwi_grow(context, &room->visits, &room->visit_capacity, tree->district_count,
                  sizeof *room->visits) ||
        !lwi_grow(context, &room->passages, &room->passage_capacity, tree->all_widths,
                  sizeof *room->passages))
        return false;
    if (++room->descent == 0) {
        room->descent = 1;
        room->visits_known = 0;
    }
    for (; room->visits_known < tree->district_count; room->visits_known++)
        room->visits[room->visits_known] = (lwi_visit){0};
    for (uint32_t way = 0; way < 2; way++) {
        for (uint32_t at = room->climbed_from[way]; at != LWI_NO_INDEX;
             at = tree->districts[at].parent)
            room->visits[at].climbed[way] = room->descent;
    }
    room->passage_count = 0;
    room->total = total;
    return true;
}

/* A node of a fastest route is joined to each end of it either within its district, which the
 * climb has seen, or through a node of the border that is on the route too. */
static void descend_into(lwi_room *room, uint32_t index)
{
    const lwi_hierarchy *tree = room->hierarchy;
    const lwi_district *district = &tree->districts[index];
    lwi_visit *visit = &room->visits[index];
    const double *outer = NULL;
    visit->above = 0;
    if (district->parent != LWI_NO_INDEX) {
        const lwi_visit *parent = &room->visits[district->parent];
        if (parent->descended != room->descent)
            descend_into(room, district->parent);
        outer = room->passages + parent->passage;
        visit->above = parent->above + tree->districts[district->parent].own;
    }
    size_t own = district->own;
    double *ticks[2] = {row(room, LWI_ONWARD), row(room, LWI_BACK)};
    for (uint32_t way = 0; way < 2; way++) {
        fill_never(ticks[way], LWI_MIN(own + LWI_MOST_DOUBLE_LANES, district->stride));
        if (visit->climbed[way] == room->descent)
            memcpy(ticks[way], room->trails + way * lwi_trail_length(room) + visit->above,
                   own * sizeof(double));
    }
    double *left = room->passages + room->passage_count;
    for (size_t i = own; outer && i < district->width; i++) {
        left[i] = outer[district->in_parent[i - own]];
        if (left[i] == LWI_NEVER)
            continue;
        tree->kernels->lower(ticks[LWI_ONWARD], room->total - left[i],
                             district->ticks[LWI_ONWARD] + i * district->stride, own);
        tree->kernels->lower(ticks[LWI_BACK], left[i],
                             district->ticks[LWI_BACK] + i * district->stride, own);
    }
    for (size_t i = 0; i < own; i++)
        left[i] = ticks[0][i] + ticks[1][i] == room->total ? ticks[LWI_BACK][i] : LWI_NEVER;
    visit->descended = room->descent;
    visit->passage = room->passage_count;
    room->passage_count += district->width;
}

double lwi_descent_ticks(lwi_room *room, uint32_t node)
{
    lwi_address address = room->hierarchy->addresses[node];
    if (room->visits[address.district].descended != room->descent)
        descend_into(room, address.district);
    return room->passages[room->visits[address.district].passage + address.in_front];
}
