/* Blocks that turn inputs into outputs in fixed proportions. Kinds of labour stand in for each
 * other, at their pay. batch_kernel.c does the same for the plainest of them, many at a time. */
#include "circuit/functions.h"

/* A firm that is restocking buys at most this many times as fast as it can use. */
#define RESTOCKING_PACE 2

/* A firm hires only as many as it can use, so workers are blamed only for a clear shortfall. */
#define BLAME_MARGIN 0.98

/* The time constant of what a firm takes as its usual activity. */
#define USUAL_DAYS 10

static void hold_back(lwi_turn *turn, double *run, double share, uint32_t limit, uint32_t port)
{
    if (share < *run) {
        *run = share;
        turn->block->limit = (uint8_t)limit;
        turn->block->limit_port = (uint8_t)port;
    }
}

/* Joint products go on while any of them has room. */
static void allow_for_outputs(lwi_turn *turn, double output, double *run)
{
    const lwi_block_type *type = turn->type;
    double most = -1;
    uint32_t roomiest = 0;
    for (uint32_t p = 0; p < type->port_count; p++) {
        const lwi_port_spec *spec = &type->ports[p];
        double full = spec->rate * output;
        if (lwi_is_input(spec->kind) || !(full > 0))
            continue;
        double shelf = spec->rate * spec->days * turn->block->scale * LWI_UNIT;
        double share =
            type->market ? turn->books->effort : 1 + (shelf - (double)turn->ports[p]->stock) / full;
        share = LWI_MAX(share, 0);
        roomiest = share > most ? p : roomiest;
        most = LWI_MAX(share, most);
    }
    if (most >= 0)
        hold_back(turn, run, most, LW_CIRCUIT_LIMIT_OUTPUT, roomiest);
}

static void allow_for_workers(lwi_turn *turn, double full, double *run)
{
    const lwi_block_type *type = turn->type;
    double staff = 0, worst = -1;
    uint32_t scarcest = 0;
    for (uint32_t p = 0; p < type->port_count; p++) {
        if (!lwi_is_input(type->roles[p].kind) || !(type->roles[p].pay > 0))
            continue;
        double present = (double)turn->ports[p]->stock * type->roles[p].pay;
        double missing = type->ports[p].rate * full * type->roles[p].pay - present;
        staff += present;
        scarcest = missing > worst ? p : scarcest;
        worst = LWI_MAX(missing, worst);
    }
    double share = staff / (type->payroll * full);
    if (share < *run * BLAME_MARGIN)
        hold_back(turn, run, share, LW_CIRCUIT_LIMIT_INPUT, scarcest);
    *run = LWI_MIN(*run, share);
}

/* The share of its capacity at which it can run. */
static double find_run(lwi_turn *turn, double full, double output)
{
    const lwi_block_type *type = turn->type;
    double run = 1;
    turn->block->limit = turn->block->condition < LWI_WORN_CONDITION ? LW_CIRCUIT_LIMIT_CONDITION
                                                                     : LW_CIRCUIT_LIMIT_NONE;
    turn->block->limit_port = 0;
    if (!(full > 0))
        return 0;
    allow_for_outputs(turn, output, &run);
    for (uint32_t p = 0; p < type->port_count; p++) {
        double need = type->ports[p].rate * full, stock = (double)turn->ports[p]->stock;
        /* Orders are rounded, so one unit short is not short. */
        if (lwi_is_input(type->roles[p].kind) && type->roles[p].pay == 0 && stock < need)
            hold_back(turn, &run, stock + 1 > need * run && stock > 0 ? run : stock / need,
                      LW_CIRCUIT_LIMIT_INPUT, p);
    }
    if (type->payroll > 0)
        allow_for_workers(turn, full, &run);
    return run;
}

/* Gives the mean quality of the goods that went in. */
static double use_inputs(const lwi_turn *turn, double amount, int64_t used[])
{
    const lwi_block_type *type = turn->type;
    double quality = 0, kinds = 0;
    for (uint32_t p = 0; p < type->port_count; p++) {
        lwi_port *port = turn->ports[p];
        bool labour = type->roles[p].pay > 0;
        used[p] = 0;
        if (!lwi_is_input(type->roles[p].kind))
            continue;
        used[p] = labour ? port->stock : lwi_round(turn, type->ports[p].rate * amount, port->stock);
        port->stock -= used[p];
        quality += labour ? 0 : port->quality;
        kinds += !labour;
    }
    return kinds > 0 ? quality / kinds : 1;
}

void lwi_run_recipe(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    double full = lwi_full_beat(turn, turn->block),
           output = full * lwi_yield_now(turn, turn->block);
    double run = find_run(turn, full, output);
    int64_t used[LW_CIRCUIT_MAX_PORTS];
    double quality = use_inputs(turn, full * run, used);
    for (uint32_t p = 0; p < type->port_count; p++) {
        const lwi_port_spec *spec = &type->ports[p];
        lwi_port *port = turn->ports[p];
        if (lwi_is_input(spec->kind))
            continue;
        int64_t made = lwi_round(turn, spec->rate * output * run, lwi_room(port)), passed = 0;
        lwi_pour(port, made, lwi_port_number(spec->quality * quality));
        /* What a store only hands on is neither consumed nor made. */
        if (type->roles[p].twin != LWI_NO_INDEX) {
            passed = LWI_MIN(made, used[type->roles[p].twin]);
            used[type->roles[p].twin] -= passed;
        }
        lwi_tally_add(lwi_tally_of(turn, p)->made, made - passed);
    }
    for (uint32_t p = 0; p < type->port_count; p++)
        lwi_tally_add(lwi_tally_of(turn, p)->consumed, used[p]);
    turn->block->activity = lwi_port_number(run * turn->block->condition);
    if (type->market) {
        turn->books->usual = lwi_relax(turn, turn->books->usual, run, USUAL_DAYS);
        lwi_learn_prices(turn);
    }
}

/* Orders goods, and gives the share of its capacity for which they will last the next beat. */
static double order_goods(const lwi_turn *turn, double full, double effort)
{
    const lwi_block_type *type = turn->type;
    double supplied = effort;
    for (uint32_t p = 0; p < type->port_count; p++) {
        const lwi_port_spec *spec = &type->ports[p];
        lwi_port *port = turn->ports[p];
        if (!lwi_is_input(spec->kind)) {
            port->limit = port->stock;
        } else if (type->roles[p].pay == 0) {
            double need = spec->rate * full, goal = need * effort;
            if (spec->days > 0)
                goal *= 1 + spec->days / turn->days;
            double want = goal - (double)port->stock;
            port->limit =
                lwi_round(turn, type->market ? LWI_MIN(want, RESTOCKING_PACE * need) : want,
                          LW_CIRCUIT_MAX_AMOUNT);
            double expected = (double)(port->stock + port->flow);
            if (type->payroll > 0 && expected < supplied * need)
                supplied = expected / need;
        }
    }
    return supplied;
}

void lwi_plan_recipe(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    if (type->market)
        lwi_set_prices(turn);
    double full = lwi_full_beat(turn, turn->block);
    double hiring = order_goods(turn, full, type->market ? turn->books->effort : 1);
    for (uint32_t p = 0; p < type->port_count && type->payroll > 0; p++) {
        lwi_port *port = turn->ports[p];
        if (!lwi_is_input(type->roles[p].kind) || type->roles[p].pay == 0)
            continue;
        double openings = type->ports[p].rate * full * hiring;
        port->limit = lwi_round(turn, openings, LW_CIRCUIT_MAX_AMOUNT);
        /* Workers favour better pay. */
        if (type->market)
            port->weight = lwi_port_weight(openings * port->price * port->price);
    }
}
