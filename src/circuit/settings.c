/* What the host sets on blocks between beats. */
#include "circuit/functions.h"

static lw_status check_setting(const lw_circuit *circuit, uint32_t setting, uint64_t id,
                               double value, lw_error *error)
{
    if (setting == LW_CIRCUIT_STRENGTH) {
        if (lwi_ids_find(&circuit->modifiers.ids, id) == LWI_NO_INDEX)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "%llu is no modifier",
                            (unsigned long long)id);
        return lwi_check_modifier(0, 1, value, error);
    }
    uint32_t block;
    LWI_TRY(lwi_find_block(circuit, "an id", id, &block, error));
    if (!lwi_is_facility(lwi_type_of(circuit, block)->function))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a \"%s\" is not a facility",
                        lwi_type_of(circuit, block)->name);
    if (setting == LW_CIRCUIT_CONDITION || setting == LW_CIRCUIT_UPKEEP ||
        setting == LW_CIRCUIT_OPEN)
        return lwi_check_range("a value", value, 0, 1, error);
    return lwi_check_number("a value", value, error);
}

static void set_strength(lw_circuit *circuit, uint32_t index, double strength)
{
    const lwi_loose_disc *loose = &circuit->modifiers.at[index];
    lwi_plane *plane = circuit->content.planes[loose->plane].plane;
    double radius = lwi_plane_modifier_disc(plane, loose->index)->radius;
    lwi_plane_set_height(plane, loose->index,
                         strength / lwi_profile_volume(loose->profile, radius));
}

static void set_open(lwi_turn *turn, bool open)
{
    turn->circuit->affairs[turn->index].closed = !open;
    if (open != (turn->block->state == LW_CIRCUIT_BANKRUPT))
        return;
    uint32_t resumed = turn->books->progress < 1 ? LW_CIRCUIT_BUILDING : LW_CIRCUIT_WORKING;
    lwi_set_block_state(turn, open ? resumed : LW_CIRCUIT_BANKRUPT);
}

static void set_block(lw_circuit *circuit, uint32_t setting, uint32_t block, double value)
{
    lwi_turn turn;
    lwi_begin_turn(&turn, circuit, block);
    double *fields[] = {[LW_CIRCUIT_SCALE] = &turn.block->scale,
                        [LW_CIRCUIT_CONDITION] = &turn.block->condition,
                        [LW_CIRCUIT_UPKEEP] = &turn.books->upkeep,
                        [LW_CIRCUIT_MARKUP] = &turn.books->markup,
                        [LW_CIRCUIT_ADVERTISING] = &turn.books->advertising};
    if (setting == LW_CIRCUIT_OPEN)
        set_open(&turn, value > 0);
    else if (setting == LW_CIRCUIT_WEATHER)
        turn.block->weather = lwi_port_number(value);
    else
        *fields[setting] = lwi_bounded(value);
    lwi_plan_block(&turn);
}

lw_status lw_circuit_adjust(lw_circuit *circuit, uint32_t setting, const uint64_t *ids,
                            const double *values, size_t count, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    if (setting > LW_CIRCUIT_STRENGTH)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "there is no setting %u", setting);
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(ids, error);
        LWI_REQUIRE(values, error);
        LWI_TRY(check_setting(circuit, setting, ids[i], values[i], error));
    }
    for (size_t i = 0; i < count; i++) {
        if (setting == LW_CIRCUIT_STRENGTH)
            set_strength(circuit, (uint32_t)ids[i], values[i]);
        else
            set_block(circuit, setting, (uint32_t)ids[i], values[i]);
    }
    return LW_OK;
}

lw_status lw_circuit_set_port(lw_circuit *circuit, uint64_t block, const char *port, double price,
                              double resistance, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    LWI_REQUIRE(port, error);
    uint32_t index;
    LWI_TRY(lwi_find_block(circuit, "block", block, &index, error));
    LWI_TRY(lwi_check_number("price", price, error));
    LWI_TRY(lwi_check_range("resistance", resistance, 0, INFINITY, error));
    const lwi_block_type *type = lwi_type_of(circuit, index);
    for (uint32_t p = 0; p < type->port_count; p++) {
        const lwi_port_spec *spec = &type->ports[p];
        if ((spec->kind == LW_CIRCUIT_PULL_OUTPUT || spec->kind == LW_CIRCUIT_PUSH_INPUT) &&
            strcmp(spec->name, port) == 0) {
            lwi_port_at(circuit, index, p)->price = lwi_port_number(price);
            lwi_port_at(circuit, index, p)->weight = lwi_conductance(resistance);
            return LW_OK;
        }
    }
    return lwi_fail(error, LW_ERROR_NOT_FOUND, "\"%s\" has no pull output or push input \"%s\"",
                    type->name, port);
}

lw_status lw_circuit_set_owner(lw_circuit *circuit, uint64_t block, uint64_t owner, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    uint32_t index, account;
    LWI_TRY(lwi_find_block(circuit, "block", block, &index, error));
    LWI_TRY(lwi_find_block_or_none(circuit, "owner", owner, &account, error));
    LWI_TRY(lwi_check_owner(circuit, account, error));
    circuit->affairs[index].owner = account;
    return LW_OK;
}

lw_status lw_circuit_pay(lw_circuit *circuit, uint64_t from, uint64_t to, int64_t amount,
                         lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    uint32_t payer, payee;
    LWI_TRY(lwi_find_block_or_none(circuit, "from", from, &payer, error));
    LWI_TRY(lwi_find_block_or_none(circuit, "to", to, &payee, error));
    if (amount < 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "amount is %lld; it must not be negative",
                        (long long)amount);
    int64_t most = from ? circuit->money[payer] : LW_CIRCUIT_MAX_MONEY - lwi_money_supply(circuit);
    if (amount > most)
        return lwi_fail(error, LW_ERROR_CAPACITY, "amount is %lld, but only %lld can be paid",
                        (long long)amount, (long long)most);
    lwi_move_money(circuit, payer, payee, amount);
    return LW_OK;
}
