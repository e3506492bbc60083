/* Blocks whose function is the host's. */
#include "circuit/functions.h"

static int64_t held_to_range(int64_t amount)
{
    return amount < 0 ? 0 : LWI_MIN(amount, LW_CIRCUIT_MAX_AMOUNT);
}

static void take_back(lw_circuit *circuit, uint32_t block, uint32_t p, const lw_circuit_port *given)
{
    lwi_port *port = lwi_port_at(circuit, block, p);
    lwi_tally *tally = &circuit->content.fluids[lwi_type_of(circuit, block)->ports[p].fluid].tally;
    int64_t change = held_to_range(given->stock) - port->stock;
    lwi_tally_add(change > 0 ? tally->made : tally->consumed, change > 0 ? change : -change);
    port->stock += change;
    port->limit = held_to_range(given->limit);
    port->price = lwi_port_number(given->price);
    port->quality = lwi_port_number(given->quality);
    port->weight = lwi_conductance(given->resistance);
}

/* Until the host says otherwise, inputs take their rate and outputs give all. */
void lwi_open_callback(const lwi_turn *turn)
{
    for (uint32_t p = 0; p < turn->type->port_count; p++) {
        const lwi_port_spec *spec = &turn->type->ports[p];
        double beat = spec->rate * turn->block->scale * turn->days * LWI_UNIT + 0.5;
        turn->ports[p]->limit = lwi_is_input(spec->kind) ? lwi_amount(beat, LW_CIRCUIT_MAX_AMOUNT)
                                                         : LW_CIRCUIT_MAX_AMOUNT;
    }
}

bool lwi_run_callback(lw_circuit *circuit, uint32_t index)
{
    const lwi_circuit_plan *plan = circuit->plan;
    const lwi_block_type *type = &circuit->content.types[index];
    uint32_t ports = type->port_count;
    size_t count = 0;
    for (uint32_t i = plan->type_starts[index]; i < plan->type_starts[index + 1]; i++) {
        uint32_t block = plan->by_type[i];
        if (circuit->blocks[block].state != LW_CIRCUIT_WORKING)
            continue;
        for (uint32_t p = 0; p < ports; p++)
            plan->batch[count * ports + p] = lwi_port_record(circuit, block, p);
        plan->batch_ids[count++] = lwi_id_at(&circuit->block_ids, block);
    }
    if (count && type->compute(type->user, plan->batch_ids, count, plan->batch, ports) != 0) {
        for (size_t i = 0; i < count; i++)
            circuit->blocks[(uint32_t)plan->batch_ids[i]].activity = 0;
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t block = (uint32_t)plan->batch_ids[i];
        for (uint32_t p = 0; p < ports; p++)
            take_back(circuit, block, p, &plan->batch[i * ports + p]);
        circuit->blocks[block].activity = 1;
        circuit->blocks[block].limit = LW_CIRCUIT_LIMIT_NONE;
    }
    return true;
}

lw_status lw_circuit_bind(lw_circuit *circuit, const char *type, lw_circuit_compute_fn compute,
                          void *user, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    uint32_t index;
    LWI_TRY(lwi_find_block_type(&circuit->content, type, &index, error));
    lwi_block_type *found = &circuit->content.types[index];
    if (found->function != LW_CIRCUIT_CALLBACK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the function of \"%s\" is not a callback", type);
    found->compute = compute;
    found->user = user;
    return LW_OK;
}
