/* Saving a network: its ids, then each node with the line ends there, then each line. The indexes
 * are left out, since they never alter an answer. */
#include "roads/backlog.h"
#include "roads/shape.h"

#define TAG "ROAD"
#define VERSION 1

static void write_nodes(lwi_writer *writer, const lw_roads *roads)
{
    for (uint32_t i = 0; i < roads->node_ids.used; i++) {
        if (!lwi_ids_lives(&roads->node_ids, i))
            continue;
        const lwi_node *node = &roads->nodes[i];
        lwi_write(writer, &node->position, sizeof node->position);
        lwi_write_u32(writer, node->degree);
        for (uint32_t end = node->first_end; end != LWI_NO_INDEX; end = lwi_next_end(roads, end))
            lwi_write_u32(writer, end);
    }
}

static void write_line(lwi_writer *writer, const lwi_line *line)
{
    uint32_t fields[4] = {line->kind, line->flags, line->bend_count, line->cell_count};
    lwi_write_u64(writer, (uint64_t)line->ticks);
    lwi_write(writer, fields, sizeof fields);
    if (line->shape) {
        lwi_write(writer, line->shape, line->bend_count * sizeof(lwi_vec3));
        lwi_write(writer, lwi_line_cells(line), line->cell_count * sizeof(uint32_t));
    }
}

static void write_roads(lwi_writer *writer, const void *object)
{
    const lw_roads *roads = object;
    lwi_write_u32(writer, roads->desc.round);
    lwi_write_f64(writer, roads->desc.wrap_x);
    lwi_write_f64(writer, roads->desc.wrap_z);
    lwi_write_u64(writer, roads->revision);
    lwi_write_u64(writer, roads->layout_revision);
    lwi_ids_write(writer, &roads->node_ids);
    lwi_ids_write(writer, &roads->line_ids);
    write_nodes(writer, roads);
    for (uint32_t i = 0; i < roads->line_ids.used; i++) {
        if (lwi_ids_lives(&roads->line_ids, i))
            write_line(writer, &roads->lines[i]);
    }
}

lw_status lw_roads_save(const lw_roads *roads, lw_archive *archive, const char *name,
                        lw_error *error)
{
    LWI_REQUIRE(roads, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_roads, roads, error);
}

uint64_t lw_roads_hash(const lw_roads *roads)
{
    return roads ? lwi_hash_object(write_roads, roads) : 0;
}

static lw_status read_node(lwi_reader *reader, lw_roads *roads, uint32_t index, lw_error *error)
{
    lwi_node *node = &roads->nodes[index];
    lwi_read(reader, &node->position, sizeof node->position);
    uint32_t degree = lwi_read_u32(reader);
    if (!lwi_reader_has(reader, degree, sizeof(uint32_t)) ||
        lwi_point_fault(&roads->desc, node->position))
        return lwi_fail_damaged(reader, "a node is not valid", error);
    for (uint32_t i = 0; i < degree; i++) {
        uint32_t end = lwi_read_u32(reader);
        if (!lwi_ids_lives(&roads->line_ids, end >> 1) ||
            roads->lines[end >> 1].node[end & 1] != LWI_NO_INDEX)
            return lwi_fail_damaged(reader, "a node has a line that cannot end there", error);
        roads->lines[end >> 1].node[end & 1] = index;
        lwi_roads_attach_end(roads, end);
    }
    return LW_OK;
}

static lw_status read_line(lwi_reader *reader, lw_roads *roads, uint32_t index, lw_error *error)
{
    lwi_line *line = &roads->lines[index];
    line->ticks = (double)lwi_read_u64(reader);
    line->kind = lwi_read_u32(reader);
    line->flags = lwi_read_u32(reader);
    line->bend_count = lwi_read_u32(reader);
    line->cell_count = lwi_read_u32(reader);
    uint64_t bend_bytes = (uint64_t)line->bend_count * sizeof(lwi_vec3);
    uint64_t bytes = bend_bytes + (uint64_t)line->cell_count * sizeof(uint32_t);
    if (line->node[0] == LWI_NO_INDEX || line->node[1] == LWI_NO_INDEX || line->ticks < 1 ||
        line->ticks > (double)LW_ROADS_MAX_LINE_TIME / LWI_TICK || line->flags > LWI_LINE_FLAGS ||
        line->bend_count > LW_ROADS_MAX_POINTS || line->cell_count > LW_ROADS_MAX_POINTS ||
        !lwi_reader_has(reader, bytes, 1) ||
        lwi_roads_check_total(roads, line->ticks, NULL) != LW_OK)
        return lwi_fail_damaged(reader, "a line is not valid", error);

    lwi_vec3 ends[2] = {roads->nodes[line->node[0]].position, roads->nodes[line->node[1]].position};
    lw_status status =
        lwi_line_draw(roads, line, ends, reader->at, reader->at + bend_bytes, index, error);
    if (status == LW_ERROR_ARGUMENT)
        return lwi_fail_damaged(reader, "a line's bends are not valid", error);
    reader->at += bytes;
    reader->left -= (size_t)bytes;
    roads->total_ticks += line->ticks;
    lwi_backlog_add(&roads->cache->new_lines, index);
    return status;
}

static lw_status read_network(lwi_reader *reader, lw_roads *roads, lw_error *error)
{
    roads->revision = lwi_read_u64(reader);
    roads->layout_revision = lwi_read_u64(reader);
    LWI_TRY(lwi_ids_read(roads->context, reader, &roads->node_ids, LW_ROADS_MAX_COUNT, error));
    LWI_TRY(lwi_ids_read(roads->context, reader, &roads->line_ids, LW_ROADS_MAX_COUNT, error));
    /* It allocates the lines last, so they are cleared below before anything else can fail. */
    LWI_TRY(lwi_roads_reserve(roads, 0, 0, error));
    for (uint32_t i = 0; i < roads->line_ids.used; i++)
        roads->lines[i] = (lwi_line){.node = {LWI_NO_INDEX, LWI_NO_INDEX}};
    for (uint32_t i = 0; i < roads->node_ids.used; i++) {
        roads->nodes[i] = (lwi_node){.first_end = LWI_NO_INDEX, .last_end = LWI_NO_INDEX};
        if (lwi_ids_lives(&roads->node_ids, i))
            LWI_TRY(read_node(reader, roads, i, error));
    }
    for (uint32_t i = 0; i < roads->line_ids.used; i++) {
        if (lwi_ids_lives(&roads->line_ids, i))
            LWI_TRY(read_line(reader, roads, i, error));
    }
    return lwi_reader_finish(reader, error);
}

lw_status lw_roads_load(lw_context *context, const lw_archive *archive, const char *name,
                        lw_roads **roads, lw_error *error)
{
    LWI_REQUIRE_OUT(roads, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_roads_desc desc = {.size = sizeof desc};
    desc.round = lwi_read_u32(&reader);
    desc.wrap_x = lwi_read_f64(&reader);
    desc.wrap_z = lwi_read_f64(&reader);
    lw_roads *loaded;
    lw_status status = lw_roads_create(context, &desc, &loaded, error);
    if (status == LW_ERROR_ARGUMENT)
        return lwi_fail_damaged(&reader, "its map is not valid", error);
    if (status == LW_OK)
        status = read_network(&reader, loaded, error);
    if (status == LW_OK)
        *roads = loaded;
    else
        lw_roads_destroy(loaded);
    return status;
}
