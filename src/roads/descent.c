/* Tracing a route in the hierarchy. The climbs' times are brought back down the tree, but only into
 * the districts that the route is about to enter. Most of the cost is in waiting for memory. */
#include "roads/climb.h"

#include "core/memory.h"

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
    for (int side = 0; side < 2 && district->child[side] != LWI_NO_INDEX; side++)
        LWI_PREFETCH(&tree->districts[district->child[side]].in_parent);
    size_t own = district->own;
    double *ticks[2] = {lwi_room_row(room, LWI_ONWARD), lwi_room_row(room, LWI_BACK)};
    for (uint32_t way = 0; way < 2; way++) {
        lwi_fill_never(ticks[way], LWI_MIN(own + LWI_MOST_DOUBLE_LANES, district->stride));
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
    for (size_t i = 0; i < own; i++) {
        left[i] = LWI_NEVER;
        if (ticks[LWI_ONWARD][i] + ticks[LWI_BACK][i] == room->total) {
            left[i] = ticks[LWI_BACK][i];
            LWI_PREFETCH(&district->arcs[district->first_arc[i]]);
            LWI_PREFETCH(&district->arcs[district->first_arc[i + 1]]);
        }
    }
    for (int side = 0; side < 2 && district->child[side] != LWI_NO_INDEX; side++) {
        LWI_PREFETCH(tree->districts[district->child[side]].in_parent);
        LWI_PREFETCH(&room->visits[district->child[side]]);
    }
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

static lwi_address address_of(const lwi_hierarchy *tree, uint32_t index, const lwi_arc *arc)
{
    if (arc->in_front == LWI_BELOW)
        return tree->addresses[arc->node];
    lwi_address at = {index, arc->in_front};
    for (const lwi_district *district;
         at.in_front >= (district = &tree->districts[at.district])->own;)
        at = (lwi_address){district->parent, district->in_parent[at.in_front - district->own]};
    return at;
}

lwi_arc lwi_descent_step(lwi_room *room, lwi_address *at, double left)
{
    const lwi_district *district = &room->hierarchy->districts[at->district];
    const double *front = room->passages + room->visits[at->district].passage;
    uint32_t best = LWI_NO_INDEX;
    for (uint32_t i = district->first_arc[at->in_front]; i < district->first_arc[at->in_front + 1];
         i++) {
        const lwi_arc *arc = &district->arcs[i];
        double beyond =
            arc->in_front == LWI_BELOW ? lwi_descent_ticks(room, arc->node) : front[arc->in_front];
        if (arc->ticks + beyond == left &&
            (best == LWI_NO_INDEX || lwi_line_precedes(room->roads, (uint32_t)arc->line,
                                                       (uint32_t)district->arcs[best].line)))
            best = i;
    }
    *at = address_of(room->hierarchy, at->district, &district->arcs[best]);
    return district->arcs[best];
}
