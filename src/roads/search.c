/* Dijkstra's search, for when the hierarchy is out of date or not worth having. */
#include "roads/room.h"

static void push(lwi_room *room, lwi_label entry)
{
    size_t at = room->heap_count++;
    for (; at > 0 && room->heap[(at - 1) / 2].ticks > entry.ticks; at = (at - 1) / 2)
        room->heap[at] = room->heap[(at - 1) / 2];
    room->heap[at] = entry;
}

static lwi_label pop(lwi_room *room)
{
    lwi_label *heap = room->heap, top = heap[0], last = heap[--room->heap_count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < room->heap_count; at = child) {
        child += heap[child + 1].ticks < heap[child].ticks;
        if (heap[child].ticks >= last.ticks)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
}

double lwi_search_ticks(const lwi_room *room, uint32_t node)
{
    return room->labels[node].node_or_round == room->round ? room->labels[node].ticks : LWI_NEVER;
}

static void offer(lwi_room *room, uint32_t node, double ticks)
{
    if (ticks >= lwi_search_ticks(room, node))
        return;
    room->labels[node] = (lwi_label){ticks, room->round};
    push(room, (lwi_label){ticks, node});
}

bool lwi_search_start(lwi_room *room, const lwi_gates *gates, uint32_t way)
{
    const lw_roads *roads = room->roads;
    /* A line lowers a label at most once, from whichever of its ends is settled first. */
    size_t nodes = roads->node_ids.used, entries = (size_t)roads->line_ids.living + 2;
    if (!lwi_grow(roads->context, &room->labels, &room->label_capacity, nodes, sizeof(lwi_label)) ||
        !lwi_grow(roads->context, &room->heap, &room->heap_capacity, entries, sizeof(lwi_label)))
        return false;
    if (++room->round == 0) {
        room->round = 1;
        room->labels_known = 0;
    }
    for (; room->labels_known < nodes; room->labels_known++)
        room->labels[room->labels_known] = (lwi_label){0, 0};
    room->heap_count = 0;
    room->way = way;
    for (uint32_t i = 0; i < gates->count; i++)
        offer(room, gates->at[i].node, gates->at[i].ticks);
    return true;
}

static void settle_next(lwi_room *room)
{
    const lw_roads *roads = room->roads;
    lwi_label top = pop(room);
    if (top.ticks > room->labels[top.node_or_round].ticks)
        return;
    room->settled++;
    for (uint32_t end = roads->nodes[top.node_or_round].first_end; end != LWI_NO_INDEX;
         end = lwi_next_end(roads, end)) {
        lwi_line line = lwi_line_for(&roads->lines[end >> 1], room->manner);
        if (lwi_line_leaves(&line, (end & 1) ^ room->way))
            offer(room, lwi_far_node(roads, end), top.ticks + line.ticks);
    }
}

double lwi_search_reach(lwi_room *room, const lwi_gates *gates, double limit, double allowance)
{
    for (;;) {
        for (uint32_t i = 0; i < gates->count; i++) {
            double ticks = lwi_search_ticks(room, gates->at[i].node) + gates->at[i].ticks;
            limit = LWI_MIN(limit, ticks);
        }
        if (room->heap_count == 0 || room->heap[0].ticks >= limit ||
            (double)room->settled >= allowance)
            return limit;
        settle_next(room);
    }
}
