/* The network's life, and the steps that every change is made of. */
#include "core/desc.h"
#include "roads/backlog.h"
#include "roads/grove.h"
#include "roads/room.h"

static const lw_roads_desc defaults = {.size = sizeof defaults};

void lw_roads_desc_init(lw_roads_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status check_wrap(const char *name, double wrap, uint32_t planet, lw_error *error)
{
    if (wrap == 0)
        return LW_OK;
    if (planet)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s must be 0 on a planet", name);
    return lwi_check_range(name, wrap, 1e-3, LW_ROADS_MAX_COORDINATE, error);
}

lw_status lw_roads_create(lw_context *context, const lw_roads_desc *desc, lw_roads **roads,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(roads, error);
    lw_roads_desc own = defaults;
    LWI_TRY(lwi_desc_read(&own, sizeof own, desc, "lw_roads_desc", error));
    LWI_TRY(lwi_check_range("round", own.round, 0, 1, error));
    LWI_TRY(check_wrap("wrap_x", own.wrap_x, own.round, error));
    LWI_TRY(check_wrap("wrap_z", own.wrap_z, own.round, error));

    struct {
        lw_roads roads;
        lwi_roads_cache cache;
    } *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->roads = (lw_roads){.context = context,
                             .desc = own,
                             .node_ids.kind = LWI_ID_ROAD_NODE,
                             .line_ids.kind = LWI_ID_ROAD_LINE,
                             .cache = &made->cache};
    lwi_mutex_init(&made->cache.lock);
    lwi_flag_set(&made->cache.circuits_stale, true);
    lwi_flag_set(&made->cache.grove_stale, true);
    *roads = &made->roads;
    return LW_OK;
}

void lw_roads_destroy(lw_roads *roads)
{
    if (!roads)
        return;
    lwi_roads_cache *cache = roads->cache;
    lwi_rooms_destroy(cache);
    lwi_grove_destroy(cache->grove);
    lwi_free(cache->circuits);
    lwi_free(cache->new_lines.next);
    lwi_free(cache->touched_nodes.next);
    lwi_mutex_destroy(&cache->lock);
    for (uint32_t i = 0; roads->lines && i < roads->line_ids.used; i++)
        lwi_free(roads->lines[i].shape);
    lwi_free(roads->lines);
    lwi_free(roads->nodes);
    lwi_free(roads->line_ids.slots);
    lwi_free(roads->node_ids.slots);
    lwi_free(roads);
}

lw_status lw_roads_prepare(lw_roads *roads, lw_error *error)
{
    LWI_REQUIRE(roads, error);
    lwi_circuits_refresh(roads);
    if (!lwi_grove_refresh(roads) || !lwi_rooms_prepare(roads))
        return lwi_fail_memory(error);
    return LW_OK;
}

lw_status lwi_roads_reserve(lw_roads *roads, size_t nodes, size_t lines, lw_error *error)
{
    if (nodes > LW_ROADS_MAX_COUNT - roads->node_ids.living ||
        lines > LW_ROADS_MAX_COUNT - roads->line_ids.living)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a network holds at most %d nodes and %d lines",
                        LW_ROADS_MAX_COUNT, LW_ROADS_MAX_COUNT);
    lw_context *context = roads->context;
    lwi_roads_cache *cache = roads->cache;
    size_t node_room = lwi_ids_room(&roads->node_ids, nodes);
    size_t line_room = lwi_ids_room(&roads->line_ids, lines);
    bool reserved =
        lwi_ids_reserve(context, &roads->node_ids, nodes) &&
        lwi_ids_reserve(context, &roads->line_ids, lines) &&
        lwi_grow(context, &roads->nodes, &roads->node_capacity, node_room, sizeof(lwi_node)) &&
        lwi_grow(context, &cache->circuits, &cache->circuit_capacity, node_room,
                 sizeof(lwi_circuit)) &&
        lwi_backlog_reserve(context, &cache->touched_nodes, node_room) &&
        lwi_backlog_reserve(context, &cache->new_lines, line_room) &&
        lwi_grow(context, &roads->lines, &roads->line_capacity, line_room, sizeof(lwi_line));
    return reserved ? LW_OK : lwi_fail_memory(error);
}

static void note_layout(lw_roads *roads)
{
    roads->revision++;
    roads->layout_revision++;
}

void lwi_roads_touch_line(lw_roads *roads, const lwi_line *line)
{
    lwi_backlog_add(&roads->cache->touched_nodes, line->node[0]);
    lwi_backlog_add(&roads->cache->touched_nodes, line->node[1]);
}

uint32_t lwi_roads_put_node(lw_roads *roads, lwi_vec3 position, uint64_t key)
{
    uint32_t index = lwi_ids_take(&roads->node_ids, key);
    roads->nodes[index] =
        (lwi_node){.position = position, .first_end = LWI_NO_INDEX, .last_end = LWI_NO_INDEX};
    lwi_circuits_add_node(roads, index);
    note_layout(roads);
    return index;
}

void lwi_roads_attach_end(lw_roads *roads, uint32_t end)
{
    lwi_line *line = &roads->lines[end >> 1];
    lwi_node *node = &roads->nodes[line->node[end & 1]];
    line->previous_end[end & 1] = node->last_end;
    line->next_end[end & 1] = LWI_NO_INDEX;
    if (node->degree++)
        roads->lines[node->last_end >> 1].next_end[node->last_end & 1] = end;
    else
        node->first_end = end;
    node->last_end = end;
}

static void detach_end(lw_roads *roads, uint32_t end)
{
    const lwi_line *line = &roads->lines[end >> 1];
    lwi_node *node = &roads->nodes[line->node[end & 1]];
    uint32_t previous = line->previous_end[end & 1], next = line->next_end[end & 1];
    if (previous == LWI_NO_INDEX)
        node->first_end = next;
    else
        roads->lines[previous >> 1].next_end[previous & 1] = next;
    if (next == LWI_NO_INDEX)
        node->last_end = previous;
    else
        roads->lines[next >> 1].previous_end[next & 1] = previous;
    node->degree--;
}

uint32_t lwi_roads_put_line(lw_roads *roads, const lwi_line *draft, uint64_t key)
{
    uint32_t index = lwi_ids_take(&roads->line_ids, key);
    roads->lines[index] = *draft;
    roads->total_ticks += draft->ticks;
    lwi_circuits_join(roads, draft->node[0], draft->node[1]);
    lwi_roads_attach_end(roads, 2 * index);
    lwi_roads_attach_end(roads, 2 * index + 1);
    lwi_roads_touch_line(roads, draft);
    lwi_backlog_add(&roads->cache->new_lines, index);
    lwi_flag_set(&roads->cache->grove_stale, true);
    note_layout(roads);
    return index;
}

void lwi_roads_drop_line(lw_roads *roads, uint32_t index)
{
    lwi_line *line = &roads->lines[index];
    detach_end(roads, 2 * index);
    detach_end(roads, 2 * index + 1);
    lwi_circuits_cut(roads, line->node[0], line->node[1]);
    lwi_roads_touch_line(roads, line);
    lwi_grove_note_removal(roads, line);
    roads->total_ticks -= line->ticks;
    lwi_free(line->shape);
    line->shape = NULL;
    lwi_ids_release(&roads->line_ids, index);
    note_layout(roads);
}

void lwi_roads_drop_node(lw_roads *roads, uint32_t index)
{
    while (roads->nodes[index].degree)
        lwi_roads_drop_line(roads, roads->nodes[index].first_end >> 1);
    lwi_circuits_drop_node(roads, index);
    lwi_ids_release(&roads->node_ids, index);
    note_layout(roads);
}
