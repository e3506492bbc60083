/* Adding links. */
#include "circuit/circuit.h"

void lw_circuit_link_desc_init(lw_circuit_link_desc *desc, size_t size)
{
    static const lw_circuit_link_desc defaults = {.max_price = INFINITY, .favour = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static bool ports_fit(const lwi_port_spec *output, const lwi_port_spec *input)
{
    return lwi_is_input(input->kind) && output->kind == input->kind + 1 &&
           output->fluid == input->fluid;
}

lw_status lwi_check_link(const lw_circuit *circuit, const lwi_link *link, lw_error *error)
{
    const lwi_block_type *from = lwi_type_of(circuit, link->block[0]);
    const lwi_block_type *to = lwi_type_of(circuit, link->block[1]);
    if (link->port[0] >= from->port_count || link->port[1] >= to->port_count ||
        !ports_fit(&from->ports[link->port[0]], &to->ports[link->port[1]]))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "no such output of \"%s\" and input of \"%s\" have the same fluid and both "
                        "pull or both push",
                        from->name, to->name);
    LWI_TRY(lwi_check_range("max_price", link->max_price, 0, INFINITY, error));
    LWI_TRY(lwi_check_number("min_quality", link->min_quality, error));
    LWI_TRY(lwi_check_number("favour", link->favour, error));
    return lwi_check_number("transport", link->transport, error);
}

static void choose_ports(const lw_circuit *circuit, const lw_circuit_link_desc *d, lwi_link *link)
{
    const lwi_block_type *from = lwi_type_of(circuit, link->block[0]);
    const lwi_block_type *to = lwi_type_of(circuit, link->block[1]);
    link->port[0] = link->port[1] = UINT8_MAX;
    for (uint32_t output = 0; output < from->port_count; output++) {
        for (uint32_t input = 0; input < to->port_count; input++) {
            if (ports_fit(&from->ports[output], &to->ports[input]) &&
                (!d->output || strcmp(d->output, from->ports[output].name) == 0) &&
                (!d->input || strcmp(d->input, to->ports[input].name) == 0)) {
                link->port[0] = (uint8_t)output;
                link->port[1] = (uint8_t)input;
                return;
            }
        }
    }
}

static lw_status read_link(const lw_circuit *circuit, const lw_circuit_link_desc *links, size_t i,
                           lwi_link *link, uint64_t *key, lw_error *error)
{
    lw_circuit_link_desc d;
    lw_circuit_link_desc_init(&d, sizeof d);
    LWI_TRY(lwi_circuit_read_item(&d, sizeof d, links, i, "lw_circuit_link_desc", error));
    LWI_TRY(lwi_check_range("from_rank", d.from_rank, 0, UINT8_MAX, error));
    LWI_TRY(lwi_check_range("to_rank", d.to_rank, 0, UINT8_MAX, error));
    *link = (lwi_link){.max_price = d.max_price,
                       .min_quality = d.min_quality,
                       .transport = d.transport,
                       .favour = d.favour,
                       .rank = {(uint8_t)d.from_rank, (uint8_t)d.to_rank}};
    *key = d.key;
    LWI_TRY(lwi_find_block(circuit, "from", d.from, &link->block[0], error));
    LWI_TRY(lwi_find_block(circuit, "to", d.to, &link->block[1], error));
    choose_ports(circuit, &d, link);
    return lwi_check_link(circuit, link, error);
}

lw_status lwi_reserve_links(lw_circuit *circuit, size_t count, lw_error *error)
{
    lwi_ids *ids = &circuit->link_ids;
    if (count > LW_CIRCUIT_MAX_COUNT - ids->living)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "there can be no more than %d links",
                        LW_CIRCUIT_MAX_COUNT);
    if (!lwi_ids_reserve(circuit->context, ids, count) ||
        !lwi_grow(circuit->context, &circuit->links, &circuit->link_capacity,
                  lwi_ids_room(ids, count), sizeof *circuit->links))
        return lwi_fail_memory(error);
    return LW_OK;
}

void lwi_store_link(lw_circuit *circuit, uint32_t index, const lwi_link *link)
{
    const lwi_port_spec *output = &lwi_type_of(circuit, link->block[0])->ports[link->port[0]];
    circuit->links[index] = *link;
    circuit->links[index].edge = LWI_NO_INDEX;
    circuit->links[index].pushes = output->kind == LW_CIRCUIT_PUSH_OUTPUT;
    circuit->plan_is_stale = true;
}

lw_status lw_circuit_add_links(lw_circuit *circuit, const lw_circuit_link_desc *links, size_t count,
                               uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    lwi_link link;
    uint64_t key;
    LWI_TRY(lwi_reserve_links(circuit, count, error));
    for (size_t i = 0; i < count; i++)
        LWI_TRY(read_link(circuit, links, i, &link, &key, error));
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(read_link(circuit, links, i, &link, &key, error));
        uint32_t index = lwi_ids_take(&circuit->link_ids, key);
        lwi_store_link(circuit, index, &link);
        if (ids)
            ids[i] = lwi_id_at(&circuit->link_ids, index);
    }
    return LW_OK;
}
