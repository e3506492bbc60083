/* Adding, removing and reweighting. Each call checks and allocates first, then cannot fail. */
#include "core/desc.h"
#include "roads/shape.h"

static const lw_roads_line_desc line_defaults = {.size = sizeof line_defaults, .speed = 1.4};

typedef struct keyed_draft {
    lwi_line line;
    uint64_t key;
} keyed_draft;

void lw_roads_line_desc_init(lw_roads_line_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &line_defaults, sizeof line_defaults);
}

lw_status lwi_roads_check_total(const lw_roads *roads, double more_ticks, lw_error *error)
{
    if (roads->total_ticks + more_ticks > (double)LW_ROADS_MAX_TOTAL_TIME / LWI_TICK)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the lines' times would add up to more than LW_ROADS_MAX_TOTAL_TIME");
    return LW_OK;
}

/* Sets a line's time, kind and flags, given its length. */
static lw_status set_pace(lwi_line *line, const lw_roads_change *pace, size_t at, lw_error *error)
{
    if (pace->flags > LWI_LINE_FLAGS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "line %zu has unknown flags, %u", at,
                        pace->flags);
    if (pace->time == 0 && !(pace->speed > 0))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "line %zu has a speed of %g; it must be above 0",
                        at, pace->speed);
    double time = pace->time ? (double)pace->time : line->length / pace->speed * 1e6;
    if (!(time >= 0 && time <= (double)LW_ROADS_MAX_LINE_TIME))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "line %zu has a time of %g microseconds; it must be from 0 to %g", at, time,
                        (double)LW_ROADS_MAX_LINE_TIME);
    line->ticks = LWI_MAX(floor(time / LWI_TICK + 0.5), 1);
    line->kind = pace->kind;
    line->flags = pace->flags;
    return LW_OK;
}

lw_status lw_roads_add_nodes(lw_roads *roads, const double *positions, const uint64_t *keys,
                             size_t count, uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(roads, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(positions, error);
    LWI_TRY(lwi_roads_reserve(roads, count, 0, error));
    for (size_t i = 0; i < count; i++) {
        const char *fault = lwi_point_fault(&roads->desc, lwi_point_read(positions + 3 * i));
        if (fault)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "position %zu %s", i, fault);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t node =
            lwi_roads_put_node(roads, lwi_point_read(positions + 3 * i), keys ? keys[i] : 0);
        if (ids)
            ids[i] = lwi_id_at(&roads->node_ids, node);
    }
    return LW_OK;
}

static lw_status check_array(const char *name, const void *array, uint32_t count, size_t at,
                             lw_error *error)
{
    if (count > LW_ROADS_MAX_POINTS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "line %zu has %u %s; the most is %d", at, count,
                        name, LW_ROADS_MAX_POINTS);
    if (count && !array)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "line %zu counts %u %s, but they are NULL", at,
                        count, name);
    return LW_OK;
}

static lw_status draft_line(const lw_roads *roads, const lw_roads_line_desc *lines, size_t at,
                            keyed_draft *draft, lw_error *error)
{
    const void *given = (const char *)lines + at * lines->size;
    if (memcmp(given, &lines->size, sizeof lines->size) != 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "line %zu has another size than the first", at);
    lw_roads_line_desc desc = line_defaults;
    LWI_TRY(lwi_desc_read(&desc, sizeof desc, given, "lw_roads_line_desc", error));
    LWI_TRY(lwi_check_range("reserved", desc.reserved, 0, 0, error));
    LWI_TRY(check_array("bends", desc.bends, desc.bend_count, at, error));
    LWI_TRY(check_array("cells", desc.cells, desc.cell_count, at, error));

    lwi_line *line = &draft->line;
    lwi_vec3 ends[2];
    for (int side = 0; side < 2; side++) {
        line->node[side] = lwi_ids_find(&roads->node_ids, side ? desc.to : desc.from);
        if (line->node[side] == LWI_NO_INDEX)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "`%s` of line %zu is no node of the network",
                            side ? "to" : "from", at);
        ends[side] = roads->nodes[line->node[side]].position;
    }
    draft->key = desc.key;
    line->bend_count = desc.bend_count;
    line->cell_count = desc.cell_count;
    LWI_TRY(lwi_line_draw(roads, line, ends, desc.bends, desc.cells, at, error));
    lw_roads_change pace = {0, desc.speed, desc.time, desc.kind, desc.flags};
    return set_pace(line, &pace, at, error);
}

static lw_status draft_lines(const lw_roads *roads, const lw_roads_line_desc *lines, size_t count,
                             keyed_draft *drafts, lw_error *error)
{
    double ticks = 0;
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(draft_line(roads, lines, i, &drafts[i], error));
        ticks += drafts[i].line.ticks;
    }
    return lwi_roads_check_total(roads, ticks, error);
}

lw_status lw_roads_add_lines(lw_roads *roads, const lw_roads_line_desc *lines, size_t count,
                             uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(roads, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(lines, error);
    LWI_TRY(lwi_roads_reserve(roads, 0, count, error));
    keyed_draft only = {0};
    keyed_draft *drafts = count == 1 ? &only : lwi_alloc_zero(roads->context, count, sizeof only);
    if (!drafts)
        return lwi_fail_memory(error);
    lw_status status = draft_lines(roads, lines, count, drafts, error);
    for (size_t i = 0; i < count; i++) {
        if (status != LW_OK) {
            lwi_free(drafts[i].line.shape);
            continue;
        }
        uint32_t line = lwi_roads_put_line(roads, &drafts[i].line, drafts[i].key);
        if (ids)
            ids[i] = lwi_id_at(&roads->line_ids, line);
    }
    if (drafts != &only)
        lwi_free(drafts);
    return status;
}

lw_status lw_roads_remove(lw_roads *roads, const uint64_t *ids, size_t count, lw_error *error)
{
    LWI_REQUIRE(roads, error);
    if (count)
        LWI_REQUIRE(ids, error);
    for (size_t i = 0; i < count; i++) {
        if (lwi_ids_find(&roads->line_ids, ids[i]) == LWI_NO_INDEX &&
            lwi_ids_find(&roads->node_ids, ids[i]) == LWI_NO_INDEX)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "ids[%zu] is no node or line of the network",
                            i);
    }
    /* By its turn an id may be gone, with its node or as a repeat. */
    for (size_t i = 0; i < count; i++) {
        uint32_t line = lwi_ids_find(&roads->line_ids, ids[i]);
        uint32_t node = lwi_ids_find(&roads->node_ids, ids[i]);
        if (line != LWI_NO_INDEX)
            lwi_roads_drop_line(roads, line);
        else if (node != LWI_NO_INDEX)
            lwi_roads_drop_node(roads, node);
    }
    return LW_OK;
}

static lw_status check_changes(const lw_roads *roads, const lw_roads_change *changes, size_t count,
                               lw_error *error)
{
    double more_ticks = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = lwi_ids_find(&roads->line_ids, changes[i].line);
        if (index == LWI_NO_INDEX)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "changes[%zu] names no line of the network",
                            i);
        lwi_line changed = roads->lines[index];
        LWI_TRY(set_pace(&changed, &changes[i], i, error));
        more_ticks += LWI_MAX(changed.ticks - roads->lines[index].ticks, 0);
    }
    return lwi_roads_check_total(roads, more_ticks, error);
}

lw_status lw_roads_change_lines(lw_roads *roads, const lw_roads_change *changes, size_t count,
                                lw_error *error)
{
    LWI_REQUIRE(roads, error);
    if (count)
        LWI_REQUIRE(changes, error);
    LWI_TRY(check_changes(roads, changes, count, error));
    for (size_t i = 0; i < count; i++) {
        lwi_line *line = &roads->lines[(uint32_t)changes[i].line], old = *line;
        set_pace(line, &changes[i], i, NULL);
        roads->total_ticks += line->ticks - old.ticks;
        bool routes_differ = line->ticks != old.ticks || line->flags != old.flags;
        if (routes_differ)
            lwi_roads_touch_line(roads, line);
        roads->revision += routes_differ || line->kind != old.kind;
    }
    return LW_OK;
}
