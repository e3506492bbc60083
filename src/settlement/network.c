/* The worn steps as a road network: a node at each town, junction and change of kind, and a line
 * for each chain of steps between two nodes. */
#include "settlement/settlement.h"

#define NO_NODE UINT32_MAX

typedef struct tracer {
    const lw_settlement *s;
    uint32_t changing;
    lwi_network made;
    lwi_scratch scratch;
    uint32_t *node_at;
    uint32_t node_count;
    size_t steps; /* Each counted from both its ends. */
    uint64_t *node_ids;
    double *points; /* The position of each cell in the chains. */
    lw_roads_line_desc *lines;
} tracer;

static const uint8_t *grades_at(const lw_settlement *s, uint32_t cell)
{
    return s->grade + (size_t)cell * s->slots;
}

static bool has_town(const tracer *t, uint32_t cell)
{
    return lwi_town_lives(t->s, t->s->town_at[cell]) != (cell == t->changing);
}

static bool is_node(tracer *t, uint32_t cell)
{
    const lw_settlement *s = t->s;
    uint32_t degree = 0, sorts[2] = {0, 0};
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    for (uint32_t k = 0; s->trodden[cell] && k < ring.count; k++) {
        uint32_t grade = grades_at(s, cell)[k];
        if (grade)
            sorts[degree++ % 2] =
                grade << 8 | lwi_way_kind(s, cell, cell + (uint32_t)ring.step[k], grade);
    }
    t->steps += degree;
    return has_town(t, cell) || (degree && (degree != 2 || sorts[0] != sorts[1]));
}

static void put_position(const lw_settlement *s, uint32_t cell, double *out)
{
    lwi_vec3 position = lwi_surface_position(s->surface, cell);
    out[0] = position.x;
    out[1] = position.y;
    out[2] = position.z;
}

/* The slot by which a chain leaves a cell that is no node. */
static uint32_t slot_onward(const lw_settlement *s, uint32_t cell, uint32_t before)
{
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    uint32_t slot = 0;
    while (!grades_at(s, cell)[slot] || cell + (uint32_t)ring.step[slot] == before)
        slot++;
    return slot;
}

static void add_line(tracer *t, const lw_settlement_way *way, double seconds)
{
    const uint32_t *chain = t->made.cells + way->first_cell;
    double *points = t->points + 3 * (size_t)way->first_cell;
    for (size_t i = 0; i < way->cell_count; i++)
        put_position(t->s, chain[i], points + 3 * i);
    lw_roads_line_desc *line = &t->lines[t->made.way_count];
    lw_roads_line_desc_init(line, sizeof *line);
    line->kind = way->kind;
    line->key = t->made.way_count;
    line->from = t->node_ids[t->node_at[chain[0]]];
    line->to = t->node_ids[t->node_at[chain[way->cell_count - 1]]];
    /* On cells of planetary size, times stop at what the network can hold. */
    double longest = LWI_MIN(LW_ROADS_MAX_LINE_TIME, (double)LW_ROADS_MAX_TOTAL_TIME / t->steps);
    line->time = (int64_t)lwi_clamp(seconds * 1e6, 1, longest);
    line->bends = points + 3;
    line->bend_count = way->cell_count - 2;
    line->cells = chain;
    line->cell_count = way->cell_count;
    t->made.ways[t->made.way_count++] = *way;
    t->made.cell_count += way->cell_count;
}

/* Every chain is walked from both ends, and kept from one. */
static void trace(tracer *t, uint32_t start, uint32_t slot)
{
    const lw_settlement *s = t->s;
    uint32_t *chain = t->made.cells + t->made.cell_count, cell = start;
    lw_settlement_way way = {.grade = grades_at(s, start)[slot],
                             .first_cell = (uint32_t)t->made.cell_count};
    double length = 0, seconds = 0, wear = 0;
    for (chain[way.cell_count++] = start;; slot = slot_onward(s, cell, chain[way.cell_count - 2])) {
        lwi_ring ring = lwi_surface_ring(s->surface, cell);
        length += 1.0 / ring.reach[slot];
        seconds += 1 / (ring.reach[slot] * lwi_way_speed(s, cell, slot));
        wear += s->wear[(size_t)cell * s->slots + slot];
        chain[way.cell_count++] = cell += (uint32_t)ring.step[slot];
        if (t->node_at[cell] != NO_NODE)
            break;
    }
    if (cell < start || (cell == start && chain[1] > chain[way.cell_count - 2]))
        return;
    way.kind = lwi_way_kind(s, start, chain[1], way.grade);
    way.length = (float)length;
    way.traffic = lwi_tidy(wear / (way.cell_count - 1));
    add_line(t, &way, seconds);
}

static lw_status add_nodes(tracer *t, lw_error *error)
{
    const lw_settlement *s = t->s;
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        if (t->node_at[cell] != NO_NODE)
            put_position(s, cell, t->points + 3 * (size_t)t->node_at[cell]);
    LWI_TRY(lw_roads_add_nodes(t->made.roads, t->points, NULL, t->node_count, t->node_ids, error));
    for (uint32_t town = 0; town < s->town_count; town++)
        if (lwi_town_lives(s, town) && has_town(t, s->towns[town].cell))
            t->made.town_nodes[town] = t->node_ids[t->node_at[s->towns[town].cell]];
    if (t->changing != LW_NO_CELL && has_town(t, t->changing))
        t->made.town_nodes[s->town_count] = t->node_ids[t->node_at[t->changing]];
    return LW_OK;
}

static lw_status add_lines(tracer *t, lw_error *error)
{
    const lw_settlement *s = t->s;
    for (uint32_t cell = 0; cell < s->surface->count; cell++) {
        if (t->node_at[cell] == NO_NODE || !s->trodden[cell])
            continue;
        for (uint32_t slot = 0; slot < s->slots; slot++)
            if (grades_at(s, cell)[slot])
                trace(t, cell, slot);
    }
    uint64_t *ids = lwi_scratch_alloc(&t->scratch, t->made.way_count, sizeof *ids);
    if (!ids)
        return lwi_fail_memory(error);
    if (t->made.way_count)
        LWI_TRY(lw_roads_add_lines(t->made.roads, t->lines, t->made.way_count, ids, error));
    for (size_t i = 0; i < t->made.way_count; i++)
        t->made.ways[i].line = ids[i];
    return LW_OK;
}

static lw_status build(tracer *t, lw_error *error)
{
    const lw_settlement *s = t->s;
    const lw_surface *surface = s->surface;
    t->node_at = lwi_scratch_alloc(&t->scratch, surface->count, sizeof *t->node_at);
    if (!t->node_at)
        return lwi_fail_memory(error);
    for (uint32_t cell = 0; cell < surface->count; cell++)
        t->node_at[cell] = is_node(t, cell) ? t->node_count++ : NO_NODE;
    /* A chain has at most two cells a step, and one more chain may be on trial. */
    size_t most_ways = t->steps / 2, most_cells = t->steps + most_ways + 1;
    t->node_ids = lwi_scratch_alloc(&t->scratch, t->node_count, sizeof *t->node_ids);
    t->points = lwi_scratch_alloc(&t->scratch, t->steps + t->node_count, 3 * sizeof *t->points);
    t->lines = lwi_scratch_alloc(&t->scratch, most_ways, sizeof *t->lines);
    t->made.ways = lwi_alloc(s->context, most_ways, sizeof *t->made.ways);
    t->made.cells = lwi_alloc(s->context, most_cells, sizeof *t->made.cells);
    t->made.town_nodes = lwi_alloc_zero(s->context, s->town_count + 1, sizeof(uint64_t));
    if (t->scratch.failed || !t->made.ways || !t->made.cells || !t->made.town_nodes)
        return lwi_fail_memory(error);
    lw_roads_desc desc;
    lw_roads_desc_init(&desc, sizeof desc);
    desc.round = surface->kind == LW_SURFACE_SPHERE;
    desc.wrap_x = surface->wrap & LW_WRAP_X ? surface->width : 0;
    desc.wrap_z = surface->wrap & LW_WRAP_Z ? surface->depth : 0;
    LWI_TRY(lw_roads_create(s->context, &desc, &t->made.roads, error));
    LWI_TRY(add_nodes(t, error));
    return add_lines(t, error);
}

void lwi_network_free(lwi_network *network)
{
    lw_roads_destroy(network->roads);
    lwi_free(network->ways);
    lwi_free(network->cells);
    lwi_free(network->town_nodes);
}

lw_status lwi_network_rebuild(lw_settlement *s, uint32_t changing, lw_error *error)
{
    tracer t = {.s = s, .changing = changing, .scratch = {.context = s->context}};
    lw_status status = build(&t, error);
    lwi_scratch_free(&t.scratch);
    lwi_network_free(status == LW_OK ? &s->network : &t.made);
    if (status == LW_OK) {
        s->network = t.made;
        s->network.town_count = s->town_count + 1;
        s->network_is_stale = false;
    }
    return status;
}
