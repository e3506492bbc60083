/* Making the plan. */
#include "circuit/plan.h"

#include "circuit/functions.h"
#include "core/sort.h"

void lwi_circuit_plan_free(lwi_circuit_plan *plan)
{
    if (plan)
        lwi_scratch_free(&plan->memory);
    lwi_free(plan);
}

int64_t lwi_link_flow(const lw_circuit *circuit, uint32_t index)
{
    const lwi_link *link = &circuit->links[index];
    return link->edge == LWI_NO_INDEX ? link->flow
                                      : circuit->plan->markets[link->pushes].edges[link->edge].flow;
}

static bool is_packed(const lw_circuit *circuit, uint32_t kind)
{
    size_t used = 0;
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (!lwi_ids_lives(&circuit->block_ids, b))
            continue;
        uint32_t ports = lwi_type_of(circuit, b)->kind_count[kind];
        if (ports && circuit->blocks[b].first[kind] != used)
            return false;
        used += ports;
    }
    return circuit->pools[kind].holes == 0;
}

/* Moves a pool's ports to a new one, in the order of their blocks. A load has them so, and their
 * order decides the rounding. */
static bool pack_ports(lw_circuit *circuit, uint32_t kind)
{
    lwi_port_pool *pool = &circuit->pools[kind];
    if (is_packed(circuit, kind))
        return true;
    size_t count = pool->used - pool->holes, used = 0;
    lwi_port *packed = lwi_alloc(circuit->context, count, sizeof *packed);
    if (!packed)
        return false;
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (!lwi_ids_lives(&circuit->block_ids, b))
            continue;
        uint32_t *first = &circuit->blocks[b].first[kind];
        uint32_t ports = lwi_type_of(circuit, b)->kind_count[kind];
        if (ports)
            memcpy(packed + used, pool->at + *first, ports * sizeof *packed);
        *first = (uint32_t)used;
        used += ports;
    }
    lwi_free(pool->at);
    *pool = (lwi_port_pool){packed, count, count, 0};
    return true;
}

static bool pack_discs(lw_circuit *circuit)
{
    size_t count = 0, used = 0;
    for (uint32_t t = 0; t < circuit->content.type_count; t++) {
        const lwi_block_type *type = &circuit->content.types[t];
        count += (size_t)type->block_count * (type->modifier_count + type->integrator_count);
    }
    if (count >= circuit->discs_used / 2)
        return true;
    uint32_t *packed = lwi_alloc(circuit->context, count, sizeof *packed);
    if (!packed)
        return false;
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (!lwi_ids_lives(&circuit->block_ids, b))
            continue;
        const lwi_block_type *type = lwi_type_of(circuit, b);
        uint32_t discs = type->modifier_count + type->integrator_count;
        memcpy(packed + used, circuit->discs + circuit->affairs[b].first_disc,
               discs * sizeof *packed);
        circuit->affairs[b].first_disc = (uint32_t)used;
        used += discs;
    }
    lwi_free(circuit->discs);
    circuit->discs = packed;
    circuit->discs_used = circuit->disc_capacity = count;
    return true;
}

/* Which of a link's ends, from or to, is on a side of its market. */
static uint32_t end_on(const lwi_link *link, uint32_t side)
{
    return (side == LWI_NEAR) != link->pushes;
}

static uint32_t port_on(const lw_circuit *circuit, const lwi_link *link, uint32_t side)
{
    uint32_t end = end_on(link, side), block = link->block[end];
    const lwi_port_role *role = &lwi_type_of(circuit, block)->roles[link->port[end]];
    return circuit->blocks[block].first[role->kind] + role->slot;
}

static void allocate_market(const lw_circuit *circuit, lwi_scratch *memory, lwi_market *market)
{
    market->sides[LWI_NEAR].kind = market->pushes ? LW_CIRCUIT_PUSH_OUTPUT : LW_CIRCUIT_PULL_INPUT;
    market->sides[LWI_FAR].kind = market->pushes ? LW_CIRCUIT_PUSH_INPUT : LW_CIRCUIT_PULL_OUTPUT;
    for (lwi_market_side *side = market->sides; side < market->sides + 2; side++) {
        side->count = (uint32_t)circuit->pools[side->kind].used;
        side->first = lwi_scratch_zero(memory, (size_t)side->count + 2, sizeof *side->first);
        side->block = lwi_scratch_zero(memory, side->count, sizeof *side->block);
        side->queue = lwi_scratch_alloc(memory, (size_t)side->count + 1, sizeof *side->queue);
    }
    uint32_t edges = market->edge_count, near = market->sides[LWI_NEAR].count;
    market->edges = lwi_scratch_zero(memory, edges, sizeof *market->edges);

    market->terms = lwi_scratch_alloc(memory, edges, sizeof *market->terms);
    market->far_edges = lwi_scratch_alloc(memory, edges, sizeof *market->far_edges);
    market->far_ranks = lwi_scratch_alloc(memory, edges, sizeof *market->far_ranks);
    market->wants = lwi_scratch_alloc(memory, near, sizeof *market->wants);
    market->options = lwi_scratch_alloc(memory, near, sizeof *market->options);
    market->offers =
        lwi_scratch_alloc(memory, market->sides[LWI_FAR].count, sizeof *market->offers);
    lwi_market_allocate_steps(memory, market);
}

/* Leaves the start of port p's edges in first[p + 1], and gives the most that any port has. */
static uint32_t count_edges(const lw_circuit *circuit, lwi_circuit_plan *plan)
{
    uint32_t most = 0;
    for (uint32_t l = 0; l < circuit->link_ids.used; l++) {
        const lwi_link *link = &circuit->links[l];
        for (uint32_t s = 0; s < 2 && lwi_ids_lives(&circuit->link_ids, l); s++) {
            uint32_t *first = plan->markets[link->pushes].sides[s].first;
            uint32_t edges = ++first[port_on(circuit, link, s) + 2];
            most = LWI_MAX(most, edges);
        }
    }
    for (uint32_t i = 0; i < 4; i++) {
        lwi_market_side *side = &plan->markets[i / 2].sides[i % 2];
        for (uint32_t p = 0; p < side->count; p++)
            side->first[p + 2] += side->first[p + 1];
    }
    return most;
}

static void allocate_batches(const lw_circuit *circuit, lwi_circuit_plan *plan)
{
    size_t blocks = 0, ports = 0;
    for (uint32_t t = 0; t < circuit->content.type_count; t++) {
        const lwi_block_type *type = &circuit->content.types[t];
        if (type->function == LW_CIRCUIT_CALLBACK) {
            blocks = LWI_MAX(blocks, type->block_count);
            ports = LWI_MAX(ports, (size_t)type->block_count * type->port_count);
        }
    }
    plan->batch_ids = lwi_scratch_alloc(&plan->memory, blocks, sizeof *plan->batch_ids);
    plan->batch = lwi_scratch_alloc(&plan->memory, ports, sizeof *plan->batch);
}

static bool allocate_plan(const lw_circuit *circuit, lwi_circuit_plan *plan)
{
    lwi_scratch *memory = &plan->memory;
    const lwi_circuit_content *content = &circuit->content;
    plan->markets[1].pushes = true;
    for (uint32_t l = 0; l < circuit->link_ids.used; l++) {
        if (lwi_ids_lives(&circuit->link_ids, l))
            plan->markets[circuit->links[l].pushes].edge_count++;
    }
    allocate_market(circuit, memory, &plan->markets[0]);
    allocate_market(circuit, memory, &plan->markets[1]);
    allocate_batches(circuit, plan);
    plan->by_type = lwi_scratch_alloc(memory, circuit->block_ids.living, sizeof *plan->by_type);
    plan->type_starts = lwi_scratch_zero(memory, content->type_count + 2, sizeof(uint32_t));
    plan->prices = lwi_scratch_zero(memory, content->fluid_count, sizeof *plan->prices);
    plan->classes = lwi_scratch_zero(memory, content->fluid_count, sizeof *plan->classes);
    if (!memory->failed)
        plan->claims = lwi_scratch_alloc(memory, count_edges(circuit, plan), sizeof *plan->claims);
    return !memory->failed;
}

static void place_blocks(const lw_circuit *circuit, lwi_circuit_plan *plan)
{
    for (uint32_t t = 0; t < circuit->content.type_count; t++)
        plan->type_starts[t + 2] = plan->type_starts[t + 1] + circuit->content.types[t].block_count;
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (!lwi_ids_lives(&circuit->block_ids, b))
            continue;
        const lwi_circuit_block *block = &circuit->blocks[b];
        plan->by_type[plan->type_starts[block->type + 1]++] = b;
        for (uint32_t i = 0; i < 4; i++) {
            lwi_market_side *side = &plan->markets[i / 2].sides[i % 2];
            for (uint32_t p = 0; p < lwi_type_of(circuit, b)->kind_count[side->kind]; p++)
                side->block[block->first[side->kind] + p] = b;
        }
    }
}

static void lay_edge(lw_circuit *circuit, lwi_market *market, uint32_t index, uint32_t place)
{
    lwi_link *link = &circuit->links[index];
    lwi_edge *edge = &market->edges[place];
    edge->flow = lwi_link_flow(circuit, index);
    edge->far = port_on(circuit, link, LWI_FAR);
    edge->rank = link->rank[end_on(link, LWI_NEAR)];
    edge->has_terms = link->max_price < INFINITY || link->min_quality > 0 || link->transport > 0 ||
                      link->favour != 1;
    market->has_transport |= link->transport > 0;
    if (edge->has_terms)
        market->terms[place] = (lwi_terms){link->transport, link->favour,
                                           (float)LWI_MIN(link->max_price, LWI_MAX_WEIGHT),
                                           (float)link->min_quality, 0};
    link->edge = place;
}

/* `items` has room for every link twice. */
static void place_links(lw_circuit *circuit, lwi_circuit_plan *plan, uint32_t side, uint64_t *items)
{
    size_t count = 0;
    for (uint32_t l = 0; l < circuit->link_ids.used; l++) {
        const lwi_link *link = &circuit->links[l];
        if (lwi_ids_lives(&circuit->link_ids, l))
            items[count++] = (uint64_t)link->rank[end_on(link, side)] << 32 | l;
    }
    lwi_sort(items, items + count, count);
    for (size_t i = 0; i < count; i++) {
        const lwi_link *link = &circuit->links[(uint32_t)items[i]];
        lwi_market *market = &plan->markets[link->pushes];
        uint32_t place = market->sides[side].first[port_on(circuit, link, side) + 1]++;
        if (side == LWI_NEAR) {
            lay_edge(circuit, market, (uint32_t)items[i], place);
        } else {
            market->far_edges[place] = (lwi_far_edge){link->edge, port_on(circuit, link, LWI_NEAR)};
            market->far_ranks[place] = link->rank[end_on(link, LWI_FAR)];
        }
    }
}

static bool make_plan(lw_circuit *circuit)
{
    bool ok = pack_discs(circuit);
    for (uint32_t kind = 0; ok && kind < LWI_PORT_KINDS; kind++)
        ok = pack_ports(circuit, kind);
    lwi_circuit_plan *plan = ok ? lwi_alloc_zero(circuit->context, 1, sizeof *plan) : NULL;
    if (!plan)
        return false;
    plan->memory.context = circuit->context;
    uint64_t *items = lwi_alloc(circuit->context, circuit->link_ids.living, 2 * sizeof *items);
    ok = items && allocate_plan(circuit, plan);
    if (ok) {
        place_blocks(circuit, plan);
        place_links(circuit, plan, LWI_NEAR, items);
        place_links(circuit, plan, LWI_FAR, items);
        lwi_market_order_steps(&plan->markets[0]);
        lwi_market_order_steps(&plan->markets[1]);
    }
    lwi_free(items);
    lwi_circuit_plan_free(ok ? circuit->plan : plan);
    if (ok)
        circuit->plan = plan;
    return ok;
}

lw_status lwi_circuit_prepare(lw_circuit *circuit, lw_error *error)
{
    if (circuit->plan_is_stale) {
        if (!make_plan(circuit))
            return lwi_fail_memory(error);
        circuit->plan_is_stale = false;
        circuit->roads_are_stale = true;
    }
    lw_roads_info roads = {0};
    if (circuit->roads)
        lw_roads_get_info(circuit->roads, &roads, sizeof roads);
    if (circuit->roads_are_stale || roads.layout_revision != circuit->road_layout)
        LWI_TRY(lwi_cut_links(circuit, error));
    circuit->roads_are_stale = false;
    circuit->road_layout = roads.layout_revision;
    return LW_OK;
}
