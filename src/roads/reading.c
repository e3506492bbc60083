/* Handing out nodes, lines and places. */
#include "core/desc.h"
#include "roads/shape.h"

typedef void record_fn(const lw_roads *roads, uint32_t index, void *out, size_t size);

static void write_node(const lw_roads *roads, uint32_t index, void *out, size_t size)
{
    lw_roads_node record = {.id = lwi_id_at(&roads->node_ids, index),
                            .key = roads->node_ids.slots[index].key,
                            .degree = roads->nodes[index].degree};
    lwi_point_write(record.position, roads->nodes[index].position);
    lwi_record_write(out, size, &record, sizeof record);
}

static void write_line(const lw_roads *roads, uint32_t index, void *out, size_t size)
{
    const lwi_line *line = &roads->lines[index];
    lw_roads_line record = {.id = lwi_id_at(&roads->line_ids, index),
                            .key = roads->line_ids.slots[index].key,
                            .from = lwi_id_at(&roads->node_ids, line->node[0]),
                            .to = lwi_id_at(&roads->node_ids, line->node[1]),
                            .length = line->length,
                            .time = lwi_ticks_time(line->ticks),
                            .kind = line->kind,
                            .flags = line->flags,
                            .bend_count = line->bend_count,
                            .cell_count = line->cell_count,
                            .bends = line->bend_count ? line->shape : NULL,
                            .cells = line->cell_count ? lwi_line_cells(line) : NULL};
    lwi_record_write(out, size, &record, sizeof record);
}

static lw_status get(const lw_roads *roads, const lwi_ids *ids, record_fn *write, uint64_t id,
                     void *out, size_t size)
{
    if (!out || size == 0)
        return LW_ERROR_ARGUMENT;
    uint32_t index = lwi_ids_find(ids, id);
    if (index == LWI_NO_INDEX)
        return LW_ERROR_NOT_FOUND;
    write(roads, index, out, size);
    return LW_OK;
}

static lw_status list(const lw_roads *roads, const lwi_ids *ids, record_fn *write, void *out,
                      size_t size, size_t capacity, size_t *count)
{
    if (out && size == 0)
        return LW_ERROR_ARGUMENT;
    if (count)
        *count = ids->living;
    if (out && capacity < ids->living)
        return LW_ERROR_CAPACITY;
    for (uint32_t i = 0, written = 0; out && i < ids->used; i++) {
        if (lwi_ids_lives(ids, i))
            write(roads, i, (char *)out + size * written++, size);
    }
    return LW_OK;
}

lw_status lw_roads_get_info(const lw_roads *roads, lw_roads_info *info, size_t size)
{
    LWI_REQUIRE(roads, NULL);
    lw_roads_info record = {roads->node_ids.living, roads->line_ids.living, roads->revision,
                            roads->layout_revision};
    return lwi_record_write(info, size, &record, sizeof record);
}

lw_status lw_roads_get_node(const lw_roads *roads, uint64_t id, lw_roads_node *node, size_t size)
{
    LWI_REQUIRE(roads, NULL);
    return get(roads, &roads->node_ids, write_node, id, node, size);
}

lw_status lw_roads_get_line(const lw_roads *roads, uint64_t id, lw_roads_line *line, size_t size)
{
    LWI_REQUIRE(roads, NULL);
    return get(roads, &roads->line_ids, write_line, id, line, size);
}

lw_status lw_roads_list_nodes(const lw_roads *roads, lw_roads_node *nodes, size_t size,
                              size_t capacity, size_t *count)
{
    LWI_REQUIRE(roads, NULL);
    return list(roads, &roads->node_ids, write_node, nodes, size, capacity, count);
}

lw_status lw_roads_list_lines(const lw_roads *roads, lw_roads_line *lines, size_t size,
                              size_t capacity, size_t *count)
{
    LWI_REQUIRE(roads, NULL);
    return list(roads, &roads->line_ids, write_line, lines, size, capacity, count);
}

lw_status lw_roads_list_lines_at(const lw_roads *roads, uint64_t node, uint64_t *lines,
                                 size_t capacity, size_t *count)
{
    LWI_REQUIRE(roads, NULL);
    uint32_t index = lwi_ids_find(&roads->node_ids, node);
    if (index == LWI_NO_INDEX)
        return LW_ERROR_NOT_FOUND;
    if (count)
        *count = roads->nodes[index].degree;
    if (lines && capacity < roads->nodes[index].degree)
        return LW_ERROR_CAPACITY;
    for (uint32_t end = roads->nodes[index].first_end; lines && end != LWI_NO_INDEX;
         end = lwi_next_end(roads, end))
        *lines++ = lwi_id_at(&roads->line_ids, end >> 1);
    return LW_OK;
}

lw_status lwi_roads_find_stop(const lw_roads *roads, const lw_roads_place *place, const char *name,
                              size_t at, lwi_stop *stop, lw_error *error)
{
    *stop = (lwi_stop){lwi_ids_find(&roads->node_ids, place->id), LWI_NO_INDEX, 0};
    if (stop->node != LWI_NO_INDEX)
        return LW_OK;
    uint32_t line = lwi_ids_find(&roads->line_ids, place->id);
    double fraction = place->fraction;
    if (line == LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "%s[%zu] is no node or line of the network",
                        name, at);
    if (!(fraction >= 0 && fraction <= 1))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s[%zu].fraction is %g; it must be from 0 to 1",
                        name, at, fraction);
    if (fraction == 0 || fraction == 1)
        stop->node = roads->lines[line].node[fraction == 1];
    else
        *stop = (lwi_stop){LWI_NO_INDEX, line, fraction};
    return LW_OK;
}

static lwi_vec3 stop_position(const lw_roads *roads, const lwi_stop *stop)
{
    if (stop->line == LWI_NO_INDEX)
        return roads->nodes[stop->node].position;
    const lwi_line *line = &roads->lines[stop->line];
    lwi_spot spot = lwi_line_spot(line, stop->fraction, false);
    lwi_span span = lwi_line_span(roads, line, spot.span);
    return lwi_span_point(&roads->desc, &span, spot.t);
}

lw_status lw_roads_positions(const lw_roads *roads, const lw_roads_place *places, size_t count,
                             double *positions)
{
    if (!roads || (count && (!places || !positions)))
        return LW_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        lwi_stop stop;
        LWI_TRY(lwi_roads_find_stop(roads, &places[i], "places", i, &stop, NULL));
        lwi_point_write(positions + 3 * i,
                        lwi_point_wrap(&roads->desc, stop_position(roads, &stop)));
    }
    return LW_OK;
}
