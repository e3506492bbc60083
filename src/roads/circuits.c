/* Circuits, as a label on every node.
 *
 * A join relabels the smaller circuit. A cut spreads from both ends in turn until the two meet or
 * one runs out (Even and Shiloach 1981), so it costs a trip round the block, or the smaller part.
 * Once that upkeep has cost as much as labelling afresh, with nobody asking, it stops until
 * somebody does. */
#include "roads/network.h"

/* Labels for the two sides of a cut, and for a node that has none yet. */
#define SIDE(side) (LWI_NO_INDEX - 1 - (side))
#define UNLABELLED LWI_NO_INDEX

/* A breadth-first walk, whose queue runs through the nodes. */
typedef struct spread {
    uint32_t label;
    uint32_t first, last, next; /* Of the queue; `next` is the one to look from. */
    lwi_circuit found;
} spread;

static uint32_t take_label(lwi_roads_cache *cache)
{
    uint32_t label = cache->free_label;
    if (label == LWI_NO_INDEX)
        return cache->labels_used++;
    cache->free_label = cache->circuits[label].first;
    return label;
}

static void release_label(lwi_roads_cache *cache, uint32_t label)
{
    cache->circuits[label].first = cache->free_label;
    cache->free_label = label;
}

static spread start_spread(lwi_node *nodes, uint32_t node, uint32_t label)
{
    nodes[node].circuit = label;
    nodes[node].next_queued = LWI_NO_INDEX;
    return (spread){label, node, node, node, {1, node}};
}

/* Takes in the next node's neighbours that are labelled `old`. True if it meets a third label. */
static bool spread_once(const lw_roads *roads, spread *walk, uint32_t old)
{
    lwi_node *nodes = roads->nodes;
    for (uint32_t end = nodes[walk->next].first_end; end != LWI_NO_INDEX;
         end = lwi_next_end(roads, end)) {
        uint32_t node = lwi_far_node(roads, end);
        roads->cache->circuit_effort++;
        if (nodes[node].circuit == walk->label)
            continue;
        if (nodes[node].circuit != old)
            return true;
        nodes[node].circuit = walk->label;
        nodes[node].next_queued = LWI_NO_INDEX;
        nodes[walk->last].next_queued = node;
        walk->last = node;
        walk->found.size++;
        walk->found.first = LWI_MIN(walk->found.first, node);
    }
    walk->next = nodes[walk->next].next_queued;
    return false;
}

static lwi_circuit flood(const lw_roads *roads, uint32_t node, uint32_t label)
{
    uint32_t old = roads->nodes[node].circuit;
    spread walk = start_spread(roads->nodes, node, label);
    while (walk.next != LWI_NO_INDEX)
        spread_once(roads, &walk, old);
    return walk.found;
}

static void relabel(lwi_node *nodes, const spread *walk, uint32_t label)
{
    for (uint32_t node = walk->first; node != LWI_NO_INDEX; node = nodes[node].next_queued)
        nodes[node].circuit = label;
}

/* Whether the labels are still kept up to date through changes. */
static bool kept(lw_roads *roads)
{
    lwi_roads_cache *cache = roads->cache;
    if (lwi_atomic_load(&cache->circuits_stale))
        return false;
    if (lwi_atomic_load(&cache->circuits_asked)) {
        lwi_flag_set(&cache->circuits_asked, false);
        cache->circuit_effort = 0;
    }
    if (cache->circuit_effort <= roads->node_ids.used + 2 * (uint64_t)roads->line_ids.living)
        return true;
    lwi_flag_set(&cache->circuits_stale, true);
    return false;
}

void lwi_circuits_add_node(lw_roads *roads, uint32_t node)
{
    if (!kept(roads))
        return;
    uint32_t label = take_label(roads->cache);
    roads->nodes[node].circuit = label;
    roads->cache->circuits[label] = (lwi_circuit){1, node};
}

void lwi_circuits_drop_node(lw_roads *roads, uint32_t node)
{
    if (kept(roads))
        release_label(roads->cache, roads->nodes[node].circuit);
    roads->nodes[node].circuit = UNLABELLED;
}

void lwi_circuits_join(lw_roads *roads, uint32_t a, uint32_t b)
{
    const lwi_node *nodes = roads->nodes;
    if (!kept(roads) || nodes[a].circuit == nodes[b].circuit)
        return;
    lwi_circuit *circuits = roads->cache->circuits;
    bool a_smaller = circuits[nodes[a].circuit].size < circuits[nodes[b].circuit].size;
    uint32_t lost = nodes[a_smaller ? a : b].circuit, label = nodes[a_smaller ? b : a].circuit;
    lwi_circuit gained = flood(roads, a_smaller ? a : b, label);
    circuits[label].size += gained.size;
    circuits[label].first = LWI_MIN(circuits[label].first, gained.first);
    release_label(roads->cache, lost);
}

static void split_off(lw_roads *roads, const spread *part, uint32_t old)
{
    lwi_roads_cache *cache = roads->cache;
    uint32_t label = take_label(cache);
    relabel(roads->nodes, part, label);
    cache->circuits[label] = part->found;
    lwi_circuit *rest = &cache->circuits[old];
    rest->size -= part->found.size;
    for (; roads->nodes[rest->first].circuit != old; rest->first++)
        cache->circuit_effort++;
}

void lwi_circuits_cut(lw_roads *roads, uint32_t a, uint32_t b)
{
    if (a == b || !kept(roads))
        return;
    uint32_t old = roads->nodes[a].circuit, side = 1;
    spread walks[2] = {start_spread(roads->nodes, a, SIDE(0)),
                       start_spread(roads->nodes, b, SIDE(1))};
    bool met;
    do {
        side ^= 1;
        met = spread_once(roads, &walks[side], old);
    } while (!met && walks[side].next != LWI_NO_INDEX);
    relabel(roads->nodes, &walks[side ^ 1], old);
    if (met)
        relabel(roads->nodes, &walks[side], old);
    else
        split_off(roads, &walks[side], old);
}

static void label_afresh(const lw_roads *roads)
{
    lwi_roads_cache *cache = roads->cache;
    cache->labels_used = 0;
    cache->free_label = LWI_NO_INDEX;
    for (uint32_t i = 0; i < roads->node_ids.used; i++)
        roads->nodes[i].circuit = UNLABELLED;
    for (uint32_t i = 0; i < roads->node_ids.used; i++) {
        if (lwi_ids_lives(&roads->node_ids, i) && roads->nodes[i].circuit == UNLABELLED) {
            uint32_t label = take_label(cache);
            cache->circuits[label] = flood(roads, i, label);
        }
    }
}

void lwi_circuits_refresh(const lw_roads *roads)
{
    lwi_roads_cache *cache = roads->cache;
    lwi_flag_set(&cache->circuits_asked, true);
    if (!lwi_atomic_load(&cache->circuits_stale))
        return;
    lwi_mutex_lock(&cache->lock);
    if (lwi_atomic_load(&cache->circuits_stale))
        label_afresh(roads);
    lwi_flag_set(&cache->circuits_stale, false);
    lwi_mutex_unlock(&cache->lock);
}

bool lwi_circuits_part(const lw_roads *roads, uint32_t a, uint32_t b)
{
    return !lwi_atomic_load(&roads->cache->circuits_stale) &&
           roads->nodes[a].circuit != roads->nodes[b].circuit;
}

static uint64_t circuit_of(const lw_roads *roads, uint64_t id)
{
    uint32_t line = lwi_ids_find(&roads->line_ids, id);
    uint32_t node =
        line == LWI_NO_INDEX ? lwi_ids_find(&roads->node_ids, id) : roads->lines[line].node[0];
    if (node == LWI_NO_INDEX)
        return 0;
    return lwi_id_at(&roads->node_ids, roads->cache->circuits[roads->nodes[node].circuit].first);
}

uint64_t lw_roads_circuit(const lw_roads *roads, uint64_t id)
{
    if (!roads)
        return 0;
    lwi_circuits_refresh(roads);
    return circuit_of(roads, id);
}

lw_status lw_roads_circuits(const lw_roads *roads, const uint64_t *ids, size_t count,
                            uint64_t *circuits)
{
    if (!roads || (count && (!ids || !circuits)))
        return LW_ERROR_ARGUMENT;
    lwi_circuits_refresh(roads);
    for (size_t i = 0; i < count; i++)
        circuits[i] = circuit_of(roads, ids[i]);
    return LW_OK;
}
