/* Splitting lines at new nodes. */
#include "roads/shape.h"

/* A split within this fraction of a line's length from a bend is made at the bend, so that a
 * place found by its position leaves no sliver of a span. */
#define SNAP 1e-9

/* Marks a line, in its flags, while a batch is checked for repeats. */
#define CLAIMED 0x80000000u

typedef struct halves {
    lwi_vec3 position;
    lwi_line line[2];
} halves;

static lw_status claim(lw_roads *roads, const lw_roads_place *place, size_t at, lw_error *error)
{
    lwi_stop stop;
    LWI_TRY(lwi_roads_find_stop(roads, place, "places", at, &stop, error));
    if (stop.line == LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "places[%zu] is not between the ends of a line",
                        at);
    if (roads->lines[stop.line].flags & CLAIMED)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "places[%zu] splits a line a second time", at);
    roads->lines[stop.line].flags |= CLAIMED;
    return LW_OK;
}

static lw_status check_places(lw_roads *roads, const lw_roads_place *places, size_t count,
                              lw_error *error)
{
    lw_status status = LW_OK;
    size_t claimed = 0;
    while (claimed < count && (status = claim(roads, &places[claimed], claimed, error)) == LW_OK)
        claimed++;
    for (size_t i = 0; i < claimed; i++)
        roads->lines[(uint32_t)places[i].id].flags &= ~CLAIMED;
    return status;
}

/* Gives the line's last point at or before the split, and its first at or after it. */
static lwi_vec3 find_split(const lw_roads *roads, const lwi_line *line, double fraction,
                           uint32_t points[2])
{
    lwi_spot spot = lwi_line_spot(line, fraction, false);
    lwi_span span = lwi_line_span(roads, line, spot.span);
    points[0] = spot.span;
    points[1] = spot.span + 1;
    if (spot.span > 0 && spot.t * span.length <= SNAP * line->length) {
        points[1] = points[0];
        return span.start;
    }
    if (spot.span < line->bend_count && (1 - spot.t) * span.length <= SNAP * line->length) {
        points[0] = points[1];
        return span.end;
    }
    return lwi_point_wrap(&roads->desc, lwi_span_point(&roads->desc, &span, spot.t));
}

static lw_status draft_halves(const lw_roads *roads, const lw_roads_place *place, size_t at,
                              halves *out, lw_error *error)
{
    const lwi_line *line = &roads->lines[(uint32_t)place->id];
    uint32_t points[2];
    out->position = find_split(roads, line, place->fraction, points);
    lwi_vec3 ends[3] = {roads->nodes[line->node[0]].position, out->position,
                        roads->nodes[line->node[1]].position};

    lwi_line before = *line, after = *line;
    before.shape = after.shape = NULL;
    before.bend_count = points[1] - 1;
    after.bend_count = line->bend_count - points[0];
    before.ticks = lwi_clamp(lwi_ticks_at(line, place->fraction), 1, LWI_MAX(line->ticks - 1, 1));
    after.ticks = LWI_MAX(line->ticks - before.ticks, 1);

    /* Cells that lie at their points go on doing so, with the nearest one at the new node. */
    uint32_t shared = line->cell_count ? lwi_line_cell_at(line, place->fraction) : 0;
    bool at_points = line->cell_count == line->bend_count + 2;
    uint32_t first_after = at_points ? points[0] : shared;
    before.cell_count = line->cell_count ? (at_points ? points[1] : shared) + 1 : 0;
    after.cell_count = line->cell_count - first_after;

    const uint32_t *cells = line->cell_count ? lwi_line_cells(line) : NULL;
    out->line[0] = before;
    out->line[1] = after;
    LWI_TRY(lwi_line_draw(roads, &out->line[0], ends, line->shape, cells, at, error));
    LWI_TRY(lwi_line_draw(roads, &out->line[1], ends + 1,
                          after.bend_count ? line->shape + 3 * (size_t)points[0] : NULL,
                          cells ? cells + first_after : NULL, at, error));
    if (cells) {
        lwi_line_cells(&out->line[0])[before.cell_count - 1] = cells[shared];
        lwi_line_cells(&out->line[1])[0] = cells[shared];
    }
    return LW_OK;
}

/* The new lines come first, so that the circuit is never cut. */
static lw_roads_junction replace(lw_roads *roads, uint32_t old, halves *split, uint64_t key)
{
    uint32_t node = lwi_roads_put_node(roads, split->position, key);
    split->line[0].node[1] = split->line[1].node[0] = node;
    uint64_t line_key = roads->line_ids.slots[old].key;
    uint32_t before = lwi_roads_put_line(roads, &split->line[0], line_key);
    uint32_t after = lwi_roads_put_line(roads, &split->line[1], line_key);
    lwi_roads_drop_line(roads, old);
    return (lw_roads_junction){lwi_id_at(&roads->node_ids, node),
                               lwi_id_at(&roads->line_ids, before),
                               lwi_id_at(&roads->line_ids, after)};
}

lw_status lw_roads_split(lw_roads *roads, const lw_roads_place *places, const uint64_t *keys,
                         size_t count, lw_roads_junction *junctions, lw_error *error)
{
    LWI_REQUIRE(roads, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(places, error);
    LWI_TRY(check_places(roads, places, count, error));
    /* A line of one tick becomes two such. */
    LWI_TRY(lwi_roads_check_total(roads, (double)count, error));
    LWI_TRY(lwi_roads_reserve(roads, count, 2 * count, error));
    halves *splits = lwi_alloc_zero(roads->context, count, sizeof *splits);
    if (!splits)
        return lwi_fail_memory(error);
    lw_status status = LW_OK;
    for (size_t i = 0; i < count && status == LW_OK; i++)
        status = draft_halves(roads, &places[i], i, &splits[i], error);
    for (size_t i = 0; i < count; i++) {
        if (status != LW_OK) {
            lwi_free(splits[i].line[0].shape);
            lwi_free(splits[i].line[1].shape);
            continue;
        }
        lw_roads_junction junction =
            replace(roads, (uint32_t)places[i].id, &splits[i], keys ? keys[i] : 0);
        if (junctions)
            junctions[i] = junction;
    }
    lwi_free(splits);
    return status;
}
