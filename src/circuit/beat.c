/* The beat: pull, compute, push.
 *
 * While blocks compute, each changes only its own ports and money, and pays only its owner or its
 * city. Cities go first and accounts do nothing, so no result depends on the order of blocks. */
#include "circuit/batch.h"

/* Beats between reports of progress. */
#define REPORT_PERIOD 64

void lwi_begin_turn(lwi_turn *turn, const lw_circuit *circuit, uint32_t block)
{
    int64_t year = circuit->desc.year_length, into = circuit->desc.time % year;
    turn->circuit = (lw_circuit *)circuit;
    turn->days = circuit->beat_days;
    turn->dither = lwi_dither(circuit->beat);
    turn->year_fraction = (double)(into < 0 ? into + year : into) / (double)year;
    lwi_turn_to(turn, block);
}

lwi_price_curve lwi_price_curve_of(const lwi_turn *turn, uint32_t port)
{
    if (turn->type->function == LW_CIRCUIT_WAREHOUSE)
        return lwi_warehouse_curve(turn, port);
    if (turn->type->function <= LW_CIRCUIT_STORE)
        return lwi_recipe_curve(turn, port);
    return (lwi_price_curve){.base = turn->ports[port]->price, .capacity = LW_CIRCUIT_MAX_AMOUNT};
}

static void run_relay(lwi_turn *turn)
{
    for (uint32_t p = 0; p < turn->type->port_count; p++) {
        const lwi_port_role *role = &turn->type->roles[p];
        if (lwi_is_input(role->kind))
            lwi_decant(turn->ports[p], turn->ports[role->twin], LW_CIRCUIT_MAX_AMOUNT);
    }
}

/* It takes nothing more, and lets go of what it has. */
static void plan_stopped(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    for (uint32_t p = 0; p < type->port_count; p++) {
        lwi_port *port = turn->ports[p];
        bool input = lwi_is_input(type->roles[p].kind);
        port->limit = input ? 0 : port->stock;
        if (type->market && !input && port->stock == 0)
            port->weight = 0;
    }
}

void lwi_plan_block(lwi_turn *turn)
{
    uint32_t function = turn->type->function;
    if (turn->block->state != LW_CIRCUIT_WORKING)
        plan_stopped(turn);
    else if (function <= LW_CIRCUIT_STORE)
        lwi_plan_recipe(turn);
    else if (function == LW_CIRCUIT_WAREHOUSE)
        lwi_plan_warehouse(turn);
    else if (function == LW_CIRCUIT_HOME)
        lwi_plan_home(turn);
}

static void spoil(const lwi_turn *turn)
{
    for (uint32_t p = 0; p < turn->type->port_count; p++) {
        int64_t stock = turn->ports[p]->stock;
        double spoilage = turn->type->roles[p].spoilage;
        if (spoilage > 0)
            lwi_consume(turn, p, lwi_round(turn, (double)stock * spoilage, stock));
    }
}

static void run_function(lwi_turn *turn)
{
    uint32_t function = turn->type->function;
    if (function <= LW_CIRCUIT_STORE)
        lwi_run_recipe(turn);
    else if (function == LW_CIRCUIT_WAREHOUSE)
        lwi_run_warehouse(turn);
    else if (function == LW_CIRCUIT_HOME)
        lwi_run_home(turn);
    else if (function == LW_CIRCUIT_RELAY)
        run_relay(turn);
}

void lwi_run_block(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    lwi_circuit_block *block = turn->block;
    bool looks = type->modifier_count + type->integrator_count > 0 &&
                 (block->fresh || (turn->circuit->beat + block->phase) % type->period == 0);
    if (looks)
        lwi_read_surroundings(turn);
    if (block->state == LW_CIRCUIT_WORKING)
        run_function(turn);
    else
        lwi_run_stopped(turn);
    if (type->spoils)
        spoil(turn);
    if (type->has_expenses || type->market || type->function == LW_CIRCUIT_HOME)
        lwi_run_finances(turn);
    lwi_plan_block(turn);
    if (looks)
        lwi_set_modifiers(turn);
}

/* A city gives its households and homes their turns, since they need its census. */
static bool runs_with_its_city(const lwi_turn *turn)
{
    uint32_t function = turn->type->function;
    return (function == LW_CIRCUIT_HOME || function == LW_CIRCUIT_HOUSEHOLDS) &&
           turn->block->parent != LWI_NO_INDEX;
}

static void run_plain_recipes(lwi_turn *turn, const uint32_t *blocks, const uint32_t *end)
{
    const lw_circuit *circuit = turn->circuit;
    while (blocks < end) {
        uint32_t working[LWI_RECIPE_BATCH];
        size_t count = 0;
        for (; blocks < end && count < LWI_RECIPE_BATCH; blocks++) {
            if (circuit->blocks[*blocks].state == LW_CIRCUIT_WORKING) {
                working[count++] = *blocks;
            } else {
                lwi_turn_to(turn, *blocks);
                lwi_run_block(turn);
            }
        }
        if (count)
            circuit->kernels->run(turn, working, count);
    }
}

static void run_blocks(lw_circuit *circuit, uint32_t type)
{
    const lwi_circuit_plan *plan = circuit->plan;
    uint32_t first = plan->type_starts[type], end = plan->type_starts[type + 1];
    lwi_turn turn;
    if (first == end)
        return;
    lwi_begin_turn(&turn, circuit, plan->by_type[first]);
    if (lwi_is_plain_recipe(turn.type)) {
        run_plain_recipes(&turn, plan->by_type + first, plan->by_type + end);
        return;
    }
    for (uint32_t i = first; i < end; i++) {
        lwi_turn_to(&turn, plan->by_type[i]);
        if (turn.type->function == LW_CIRCUIT_CITY)
            lwi_run_city(&turn);
        else if (!runs_with_its_city(&turn))
            lwi_run_block(&turn);
    }
}

/* Gives the type whose callback failed, or NULL. */
static const lwi_block_type *compute(lw_circuit *circuit)
{
    const lwi_circuit_content *content = &circuit->content;
    const lwi_block_type *failed = NULL;
    for (uint32_t t = 0; t < content->type_count; t++) {
        if (content->types[t].function == LW_CIRCUIT_CITY)
            run_blocks(circuit, t);
    }
    for (uint32_t t = 0; t < content->type_count; t++) {
        const lwi_block_type *type = &content->types[t];
        if (type->function == LW_CIRCUIT_CALLBACK && !lwi_run_callback(circuit, t))
            failed = type;
        if (type->function != LW_CIRCUIT_CITY)
            run_blocks(circuit, t);
    }
    return failed;
}

static lw_status run_beat(lw_circuit *circuit, lw_error *error)
{
    LWI_TRY(lwi_circuit_prepare(circuit, error));
    lwi_note_cuts(circuit);
    double dither = lwi_dither(circuit->beat);
    for (uint32_t i = 0; i < circuit->content.plane_count; i++)
        lwi_plane_refresh(circuit->content.planes[i].plane, circuit->beat);
    lwi_market_clear(circuit, &circuit->plan->markets[0], dither);
    const lwi_block_type *failed = compute(circuit);
    lwi_market_clear(circuit, &circuit->plan->markets[1], dither);
    circuit->beat++;
    circuit->desc.time += circuit->desc.beat_length;
    if (failed)
        return lwi_fail(error, LW_ERROR_CALLBACK, "the callback of \"%s\" failed", failed->name);
    return LW_OK;
}

static lw_status check_bindings(const lw_circuit *circuit, lw_error *error)
{
    if (circuit->has_roads && !circuit->roads)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "this circuit was saved with roads; call lw_circuit_set_roads first");
    for (uint32_t t = 0; t < circuit->content.type_count; t++) {
        const lwi_block_type *type = &circuit->content.types[t];
        if (type->function == LW_CIRCUIT_CALLBACK && type->block_count && !type->compute)
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "\"%s\" has no callback; call lw_circuit_bind first", type->name);
    }
    return LW_OK;
}

static uint64_t beats_until(const lw_circuit *circuit, int64_t time)
{
    uint64_t span = (uint64_t)time - (uint64_t)circuit->desc.time;
    return time > circuit->desc.time ? span / (uint64_t)circuit->desc.beat_length : 0;
}

static lw_status run_beats(lw_circuit *circuit, uint64_t beats, const lwi_progress *progress,
                           lw_error *error)
{
    if (beats > beats_until(circuit, LW_MAX_TIME))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "those beats would end after LW_MAX_TIME");
    LWI_TRY(check_bindings(circuit, error));
    for (uint64_t i = 0; i < beats; i++) {
        if (i % REPORT_PERIOD == 0)
            LWI_TRY(lwi_progress_report(progress, (double)i / (double)beats, error));
        LWI_TRY(run_beat(circuit, error));
    }
    return LW_OK;
}

lw_status lw_circuit_prepare(lw_circuit *circuit, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    return circuit->has_roads && !circuit->roads ? LW_OK : lwi_circuit_prepare(circuit, error);
}

lw_status lw_circuit_step(lw_circuit *circuit, uint32_t beats, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    return run_beats(circuit, beats, NULL, error);
}

lw_status lw_circuit_advance(lw_circuit *circuit, int64_t time, lw_progress_fn progress, void *user,
                             lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    lwi_progress report = {progress, user, "economy"};
    return run_beats(circuit, beats_until(circuit, time), &report, error);
}
