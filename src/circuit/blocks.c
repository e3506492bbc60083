/* Finding and storing blocks. */
#include "circuit/circuit.h"

lw_status lwi_find_block(const lw_circuit *circuit, const char *what, uint64_t id, uint32_t *index,
                         lw_error *error)
{
    *index = lwi_ids_find(&circuit->block_ids, id);
    if (*index == LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "%s is %llu, which is no block", what,
                        (unsigned long long)id);
    return LW_OK;
}

lw_status lwi_find_block_or_none(const lw_circuit *circuit, const char *what, uint64_t id,
                                 uint32_t *index, lw_error *error)
{
    *index = LWI_NO_INDEX;
    return id ? lwi_find_block(circuit, what, id, index, error) : LW_OK;
}

lw_status lwi_check_parent(const lw_circuit *circuit, uint32_t function, uint32_t parent,
                           lw_error *error)
{
    if (parent == LWI_NO_INDEX)
        return function == LW_CIRCUIT_HOUSEHOLDS
                   ? lwi_fail(error, LW_ERROR_ARGUMENT, "households need a city as their parent")
                   : LW_OK;
    if (function == LW_CIRCUIT_RELAY || function == LW_CIRCUIT_ACCOUNT)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a relay or an account has no parent");
    bool city = function == LW_CIRCUIT_CITY;
    if (!lwi_block_is(circuit, parent, city ? LW_CIRCUIT_RELAY : LW_CIRCUIT_CITY))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the parent must be a %s",
                        city ? "relay, such as a world" : "city");
    return LW_OK;
}

lw_status lwi_check_owner(const lw_circuit *circuit, uint32_t owner, lw_error *error)
{
    if (owner != LWI_NO_INDEX && !lwi_block_is(circuit, owner, LW_CIRCUIT_ACCOUNT))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "an owner must be an account");
    return LW_OK;
}

bool lwi_reserve_blocks(lw_circuit *c, size_t room)
{
    return lwi_grow(c->context, &c->blocks, &c->block_capacity, room, sizeof *c->blocks) &&
           lwi_grow(c->context, &c->affairs, &c->affairs_capacity, room, sizeof *c->affairs) &&
           lwi_grow(c->context, &c->money, &c->money_capacity, room, sizeof *c->money);
}

bool lwi_reserve_pools(lw_circuit *circuit, const uint32_t *counts)
{
    /* One spare item, so that no pool is NULL. */
    uint64_t ports[LWI_PORT_KINDS] = {0}, discs = circuit->discs_used + 1;
    for (uint32_t t = 0; t < circuit->content.type_count; t++) {
        const lwi_block_type *type = &circuit->content.types[t];
        for (uint32_t kind = 0; kind < LWI_PORT_KINDS; kind++)
            ports[kind] += (uint64_t)counts[t] * type->kind_count[kind];
        discs += (uint64_t)counts[t] * (type->modifier_count + type->integrator_count);
    }
    for (uint32_t kind = 0; kind < LWI_PORT_KINDS; kind++) {
        lwi_port_pool *pool = &circuit->pools[kind];
        uint64_t needed = pool->used + ports[kind] + 1;
        if (needed > INT32_MAX || !lwi_grow(circuit->context, &pool->at, &pool->capacity,
                                            (size_t)needed, sizeof *pool->at))
            return false;
    }
    return discs <= INT32_MAX &&
           lwi_grow(circuit->context, &circuit->discs, &circuit->disc_capacity, (size_t)discs,
                    sizeof *circuit->discs);
}

void lwi_place_block(lw_circuit *circuit, uint32_t block)
{
    lwi_block_type *type = &circuit->content.types[circuit->blocks[block].type];
    for (uint32_t kind = 0; kind < LWI_PORT_KINDS; kind++) {
        circuit->blocks[block].first[kind] = (uint32_t)circuit->pools[kind].used;
        circuit->pools[kind].used += type->kind_count[kind];
    }
    circuit->affairs[block].first_disc = (uint32_t)circuit->discs_used;
    circuit->discs_used += type->modifier_count + type->integrator_count;
    type->block_count++;
    circuit->plan_is_stale = true;
}

void lwi_list_members(lw_circuit *circuit)
{
    const lwi_ids *ids = &circuit->block_ids;
    for (uint32_t b = 0; b < ids->used; b++)
        circuit->affairs[b].first_member = circuit->affairs[b].next_member = LWI_NO_INDEX;
    for (uint32_t b = 0; b < ids->used; b++) {
        uint32_t parent = lwi_ids_lives(ids, b) ? circuit->blocks[b].parent : LWI_NO_INDEX;
        if (parent != LWI_NO_INDEX) {
            circuit->affairs[b].next_member = circuit->affairs[parent].first_member;
            circuit->affairs[parent].first_member = b;
        }
    }
}

uint32_t lwi_households_of(const lw_circuit *circuit, uint32_t city, uint32_t people)
{
    uint32_t found = LWI_NO_INDEX;
    if (city == LWI_NO_INDEX)
        return found;
    /* The last, as in the census. */
    LWI_EACH_MEMBER(circuit, city, member) {
        const lwi_block_type *type = lwi_type_of(circuit, member);
        if (type->function == LW_CIRCUIT_HOUSEHOLDS && type->ports[0].fluid == people)
            found = member;
    }
    return found;
}

lw_status lwi_find_city(const lw_circuit *circuit, uint64_t id, uint32_t *index, lw_error *error)
{
    LWI_TRY(lwi_find_block_or_none(circuit, "city", id, index, error));
    if (id && !lwi_block_is(circuit, *index, LW_CIRCUIT_CITY))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a \"%s\" is not a city",
                        lwi_type_of(circuit, *index)->name);
    return LW_OK;
}
