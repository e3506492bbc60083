/* A least cut, from a greatest flow in which each node carries one unit.
 *
 * A round looks depth first for many paths that share no node (Pothen and Fan 1990), and heads for
 * the highest neighbour first. A path that enters a busy node takes it over, and goes on from the
 * node that fed it. The round that finds no path has marked one side of the cut. */
#include "roads/cut.h"

#define IDLE LWI_NO_INDEX
#define SOURCE (LWI_NO_INDEX - 1)

static lwi_cut_step enter(lwi_cut *cut, uint32_t node)
{
    uint32_t at = cut->nodes[node].fed_by == IDLE ? node : cut->nodes[node].fed_by;
    cut->nodes[node].entered = cut->round;
    cut->nodes[at].left = cut->round;
    return (lwi_cut_step){node, at, cut->nodes[at].first};
}

/* The next node to enter, which may be the step's own, against its flow; or LWI_NO_INDEX. */
static uint32_t next_entry(const lwi_cut *cut, lwi_cut_step *step)
{
    const lwi_cut_node *at = &cut->nodes[step->at];
    while (step->next < at->last) {
        uint32_t node = cut->neighbours[step->next++];
        if (node >= cut->margin && cut->nodes[node].entered != cut->round)
            return node;
    }
    return step->at >= cut->margin && at->entered != cut->round ? step->at : LWI_NO_INDEX;
}

static bool push_from(lwi_cut *cut, uint32_t source)
{
    lwi_cut_step *path = cut->path;
    uint32_t depth = 0;
    path[depth++] = enter(cut, source);
    while (depth && path[depth - 1].at < cut->count - cut->margin) {
        uint32_t node = next_entry(cut, &path[depth - 1]);
        if (node == LWI_NO_INDEX)
            depth--;
        else
            path[depth++] = enter(cut, node);
    }
    for (uint32_t i = 0; i < depth; i++) {
        uint32_t feeder = i ? path[i - 1].at : SOURCE;
        cut->nodes[path[i].entered].fed_by = feeder == path[i].entered ? IDLE : feeder;
    }
    return depth > 0;
}

bool lwi_cut_find(lwi_cut *cut, uint32_t most)
{
    for (uint32_t i = 0; i < cut->count; i++) {
        cut->nodes[i].fed_by = IDLE;
        cut->nodes[i].entered = cut->nodes[i].left = 0;
    }
    uint32_t flow = 0, before;
    cut->round = 0;
    do {
        before = flow;
        cut->round++;
        for (uint32_t source = cut->margin; source-- > 0 && flow <= most;) {
            if (cut->nodes[source].fed_by == IDLE)
                flow += push_from(cut, source);
        }
    } while (flow > before && flow <= most);
    return flow <= most;
}
