/* Removing things, and finding a place for what they held. */
#include "circuit/functions.h"

static lwi_ids *table_for(lw_circuit *circuit, uint64_t id)
{
    lwi_ids *tables[] = {&circuit->block_ids, &circuit->link_ids, &circuit->modifiers.ids,
                         &circuit->integrators.ids};
    for (size_t i = 0; i < LWI_COUNT(tables); i++) {
        if (lwi_ids_find(tables[i], id) != LWI_NO_INDEX)
            return tables[i];
    }
    return NULL;
}

static bool is_gone(const lw_circuit *circuit, uint32_t block)
{
    return block != LWI_NO_INDEX && !lwi_ids_lives(&circuit->block_ids, block);
}

static void hand_on_money(lw_circuit *circuit, uint32_t block)
{
    uint32_t heirs[] = {circuit->affairs[block].owner, lwi_city_of(circuit, block)};
    for (size_t i = 0; i < LWI_COUNT(heirs); i++) {
        if (heirs[i] != block && lwi_ids_lives(&circuit->block_ids, heirs[i])) {
            circuit->money[heirs[i]] += circuit->money[block];
            return;
        }
    }
    lwi_tally_add(circuit->money_tally.taken, circuit->money[block]);
}

static void empty_ports(lw_circuit *circuit, uint32_t block)
{
    const lwi_block_type *type = lwi_type_of(circuit, block);
    uint32_t households = LWI_NO_INDEX, city = circuit->blocks[block].parent;
    if (type->function == LW_CIRCUIT_HOME)
        households = lwi_households_of(circuit, city, type->ports[0].fluid);
    for (uint32_t p = 0; p < type->port_count; p++) {
        lwi_port *port = lwi_port_at(circuit, block, p);
        if (lwi_ids_lives(&circuit->block_ids, households))
            lwi_decant(port, lwi_port_at(circuit, households, LWI_CLASS_SEEKERS), port->stock);
        lwi_tally_add(circuit->content.fluids[type->ports[p].fluid].tally.taken, port->stock);
        *port = (lwi_port){0};
        circuit->pools[type->ports[p].kind].holes++;
    }
}

/* It stays in its parent's list, and its records stay readable, until forget_blocks(). */
static void remove_block(lw_circuit *circuit, uint32_t block)
{
    hand_on_money(circuit, block);
    empty_ports(circuit, block);
    lwi_remove_discs(circuit, block);
    circuit->content.types[circuit->blocks[block].type].block_count--;
    lwi_ids_release(&circuit->block_ids, block);
}

static void remove_with_members(lw_circuit *circuit, uint32_t block)
{
    if (lwi_block_is(circuit, block, LW_CIRCUIT_CITY)) {
        LWI_EACH_MEMBER(circuit, block, member) {
            if (!is_gone(circuit, member))
                remove_block(circuit, member);
        }
    }
    remove_block(circuit, block);
}

static void remove_orphans(lw_circuit *circuit, lwi_loose_discs *discs)
{
    for (uint32_t i = 0; i < discs->ids.used; i++) {
        if (lwi_ids_lives(&discs->ids, i) && is_gone(circuit, discs->at[i].block))
            lwi_remove_loose_disc(circuit, discs, i);
    }
}

static void forget_blocks(lw_circuit *circuit)
{
    for (uint32_t l = 0; l < circuit->link_ids.used; l++) {
        const uint32_t *ends = circuit->links[l].block;
        if (lwi_ids_lives(&circuit->link_ids, l) &&
            (is_gone(circuit, ends[0]) || is_gone(circuit, ends[1])))
            lwi_ids_release(&circuit->link_ids, l);
    }
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (is_gone(circuit, b))
            continue;
        if (is_gone(circuit, circuit->blocks[b].parent))
            circuit->blocks[b].parent = LWI_NO_INDEX;
        if (is_gone(circuit, circuit->affairs[b].owner))
            circuit->affairs[b].owner = LWI_NO_INDEX;
    }
    remove_orphans(circuit, &circuit->modifiers);
    remove_orphans(circuit, &circuit->integrators);
    lwi_list_members(circuit);
}

lw_status lw_circuit_remove(lw_circuit *circuit, const uint64_t *ids, size_t count, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(ids, error);
        if (!table_for(circuit, ids[i]))
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "ids[%zu] is nothing in this circuit", i);
    }
    uint32_t blocks = circuit->block_ids.living, links = circuit->link_ids.living;
    for (size_t i = 0; i < count; i++) {
        lwi_ids *table = table_for(circuit, ids[i]);
        if (table == &circuit->block_ids)
            remove_with_members(circuit, (uint32_t)ids[i]);
        else if (table == &circuit->link_ids)
            lwi_ids_release(table, (uint32_t)ids[i]);
        else if (table == &circuit->modifiers.ids)
            lwi_remove_loose_disc(circuit, &circuit->modifiers, (uint32_t)ids[i]);
        else if (table)
            lwi_remove_loose_disc(circuit, &circuit->integrators, (uint32_t)ids[i]);
    }
    if (circuit->block_ids.living < blocks)
        forget_blocks(circuit);
    circuit->plan_is_stale |=
        circuit->block_ids.living < blocks || circuit->link_ids.living < links;
    return LW_OK;
}
