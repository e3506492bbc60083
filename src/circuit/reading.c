/* The records that are handed out. */
#include "circuit/functions.h"

typedef bool record_filter(const lw_circuit *circuit, uint32_t index, uint32_t block);
typedef lw_status record_writer(const lw_circuit *circuit, uint32_t index, void *out, size_t size);

static uint64_t id_or_none(const lw_circuit *circuit, uint32_t block)
{
    return block == LWI_NO_INDEX ? 0 : lwi_id_at(&circuit->block_ids, block);
}

/* Says why a port that held a block back did not get its fill. */
static uint32_t limit_of(const lw_circuit *circuit, uint32_t index)
{
    const lwi_circuit_block *block = &circuit->blocks[index];
    if (block->limit != LW_CIRCUIT_LIMIT_INPUT && block->limit != LW_CIRCUIT_LIMIT_OUTPUT)
        return block->limit;
    const lwi_port *port = lwi_port_at(circuit, index, block->limit_port);
    uint32_t hindrance = port->cut_off ? LWI_HINDERED_BY_ROADS : port->hindrance;
    return hindrance == LWI_HINDERED_BY_MONEY   ? LW_CIRCUIT_LIMIT_MONEY
           : hindrance == LWI_HINDERED_BY_ROADS ? LW_CIRCUIT_LIMIT_ROAD
                                                : block->limit;
}

static lw_status write_block(const lw_circuit *circuit, uint32_t index, void *out, size_t size)
{
    const lwi_circuit_block *block = &circuit->blocks[index];
    const lwi_affairs *affairs = &circuit->affairs[index];
    const lwi_block_type *type = lwi_type_of(circuit, index);
    lw_circuit_block record = {
        .id = id_or_none(circuit, index),
        .key = circuit->block_ids.slots[index].key,
        .parent = id_or_none(circuit, block->parent),
        .owner = id_or_none(circuit, affairs->owner),
        .money = circuit->money[index],
        .position = {affairs->position[0], affairs->position[1], affairs->position[2]},
        .scale = block->scale,
        .condition = block->condition,
        .weather = block->weather,
        .activity = block->activity,
        .progress = affairs->books.progress,
        .appeal = type->function == LW_CIRCUIT_HOME ? lwi_home_appeal(block, &affairs->books)
                                                    : affairs->books.appeal,
        .market_share = affairs->books.market_share,
        .function = type->function,
        .state = block->state,
        .limit = limit_of(circuit, index),
        .limit_port = block->limit_port,
        .type = type->name};
    return lwi_record_write(out, size, &record, sizeof record);
}

static lw_status write_link(const lw_circuit *circuit, uint32_t index, void *out, size_t size)
{
    const lwi_link *link = &circuit->links[index];
    lw_circuit_link record = {.id = lwi_id_at(&circuit->link_ids, index),
                              .key = circuit->link_ids.slots[index].key,
                              .from = id_or_none(circuit, link->block[0]),
                              .to = id_or_none(circuit, link->block[1]),
                              .flow = lwi_link_flow(circuit, index),
                              .output = link->port[0],
                              .input = link->port[1],
                              .from_rank = link->rank[0],
                              .to_rank = link->rank[1],
                              .max_price = link->max_price,
                              .min_quality = link->min_quality,
                              .transport = link->transport,
                              .favour = link->favour};
    return lwi_record_write(out, size, &record, sizeof record);
}

static bool is_member(const lw_circuit *circuit, uint32_t index, uint32_t parent)
{
    return circuit->blocks[index].parent == parent;
}

static bool touches(const lw_circuit *circuit, uint32_t index, uint32_t block)
{
    return circuit->links[index].block[0] == block || circuit->links[index].block[1] == block;
}

static lw_status list(const lw_circuit *circuit, const lwi_ids *ids, uint64_t id,
                      record_filter *belongs, record_writer *write, void *out, size_t size,
                      size_t capacity, size_t *count)
{
    uint32_t block;
    LWI_TRY(lwi_find_block_or_none(circuit, "block", id, &block, NULL));
    size_t needed = 0;
    for (uint32_t i = 0; i < ids->used; i++)
        needed += lwi_ids_lives(ids, i) && (!id || belongs(circuit, i, block));
    if (count)
        *count = needed;
    if (out && capacity < needed)
        return LW_ERROR_CAPACITY;
    for (uint32_t i = 0, written = 0; out && i < ids->used; i++) {
        if (lwi_ids_lives(ids, i) && (!id || belongs(circuit, i, block)))
            LWI_TRY(write(circuit, i, (char *)out + size * written++, size));
    }
    return LW_OK;
}

lw_status lw_circuit_get_block(const lw_circuit *circuit, uint64_t id, lw_circuit_block *block,
                               size_t size)
{
    LWI_REQUIRE(circuit, NULL);
    uint32_t index;
    LWI_TRY(lwi_find_block(circuit, "id", id, &index, NULL));
    return write_block(circuit, index, block, size);
}

lw_status lw_circuit_list_blocks(const lw_circuit *circuit, uint64_t parent,
                                 lw_circuit_block *blocks, size_t size, size_t capacity,
                                 size_t *count)
{
    LWI_REQUIRE(circuit, NULL);
    return list(circuit, &circuit->block_ids, parent, is_member, write_block, blocks, size,
                capacity, count);
}

lw_status lw_circuit_get_link(const lw_circuit *circuit, uint64_t id, lw_circuit_link *link,
                              size_t size)
{
    LWI_REQUIRE(circuit, NULL);
    uint32_t index = lwi_ids_find(&circuit->link_ids, id);
    return index == LWI_NO_INDEX ? LW_ERROR_NOT_FOUND : write_link(circuit, index, link, size);
}

lw_status lw_circuit_list_links(const lw_circuit *circuit, uint64_t block, lw_circuit_link *links,
                                size_t size, size_t capacity, size_t *count)
{
    LWI_REQUIRE(circuit, NULL);
    return list(circuit, &circuit->link_ids, block, touches, write_link, links, size, capacity,
                count);
}

lw_circuit_port lwi_port_record(const lw_circuit *circuit, uint32_t block, uint32_t p)
{
    const lwi_port *port = lwi_port_at(circuit, block, p);
    const lwi_port_spec *spec = &lwi_type_of(circuit, block)->ports[p];
    double resistance = port->weight > 0 ? 1.0 / port->weight : INFINITY;
    return (lw_circuit_port){.stock = port->stock,
                             .limit = port->limit,
                             .flow = port->flow,
                             .price = port->price,
                             .quality = port->quality,
                             .resistance = port->weight < (float)LWI_MAX_WEIGHT ? resistance : 0,
                             .kind = spec->kind,
                             .name = spec->name,
                             .fluid = circuit->content.fluids[spec->fluid].name};
}

lw_status lw_circuit_list_ports(const lw_circuit *circuit, uint64_t block, lw_circuit_port *ports,
                                size_t capacity, size_t *count)
{
    LWI_REQUIRE(circuit, NULL);
    uint32_t index;
    LWI_TRY(lwi_find_block(circuit, "block", block, &index, NULL));
    lw_circuit_port records[LW_CIRCUIT_MAX_PORTS];
    uint32_t needed = lwi_type_of(circuit, index)->port_count;
    for (uint32_t p = 0; p < needed; p++)
        records[p] = lwi_port_record(circuit, index, p);
    return lwi_list_write(ports, sizeof *ports, capacity, count, records, sizeof *records, needed);
}
