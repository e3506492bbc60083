/* Warehouses. With fixed prices one simply fills up. On the market it asks the price that it
 * remembers, times the scarcity of its stock, and buys whenever goods are cheaper than that: so it
 * fills in a glut and empties in a dearth. */
#include "circuit/functions.h"

/* It starts to buy when it asks the first multiple of the going price, and buys fully at the
 * second. */
#define LEAST_MARKUP 1.05
#define FULL_MARKUP 1.3

#define SHELF_IN_TARGETS 2

lwi_price_curve lwi_warehouse_curve(const lwi_turn *turn, uint32_t port)
{
    const lwi_port_spec *spec = &turn->type->ports[port];
    double target = spec->rate * spec->days * turn->block->scale * LWI_UNIT;
    if (!turn->type->market)
        return (lwi_price_curve){turn->ports[port]->price, 0, 0,
                                 lwi_amount(target, LW_CIRCUIT_MAX_AMOUNT)};
    return (lwi_price_curve){0, turn->ports[port]->memory * turn->books->markup, target,
                             lwi_amount(SHELF_IN_TARGETS * target, LW_CIRCUIT_MAX_AMOUNT)};
}

void lwi_run_warehouse(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    double held = 0, capacity = 0;
    turn->block->limit = LW_CIRCUIT_LIMIT_NONE;
    turn->block->limit_port = 0;
    for (uint32_t p = 0; p < type->port_count; p++) {
        uint32_t twin = type->roles[p].twin;
        if (!lwi_is_input(type->roles[p].kind))
            continue;
        lwi_port *in = turn->ports[p], *out = turn->ports[twin];
        lwi_decant(in, out, in->stock);
        /* A new one has only a short past to go by. */
        double memory_days = LWI_MIN(turn->books->days, turn->circuit->year_days);
        if (type->market && in->hindrance <= LWI_HINDERED_BY_MONEY)
            out->memory = lwi_relax(turn, out->memory, in->price, memory_days);
        int64_t shelf = lwi_warehouse_curve(turn, twin).capacity;
        if (out->stock == 0 || out->stock >= shelf) {
            turn->block->limit = out->stock ? LW_CIRCUIT_LIMIT_OUTPUT : LW_CIRCUIT_LIMIT_INPUT;
            turn->block->limit_port = (uint8_t)(out->stock ? twin : p);
        }
        held += (double)out->stock;
        capacity += (double)shelf;
    }
    turn->block->activity = lwi_port_number(held < capacity ? held / capacity : 1);
}

void lwi_plan_warehouse(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    double scale = turn->block->scale, capital = 0;
    for (uint32_t p = 0; p < type->port_count; p++) {
        uint32_t twin = type->roles[p].twin;
        if (!lwi_is_input(type->roles[p].kind))
            continue;
        lwi_port *in = turn->ports[p], *out = turn->ports[twin];
        lwi_price_curve curve = lwi_warehouse_curve(turn, twin);
        double rate = type->ports[p].rate * scale * turn->block->condition * LWI_UNIT, zeal = 1;
        if (type->market) {
            out->price = lwi_port_number(lwi_price_on(&curve, (double)out->stock));
            out->weight =
                lwi_draw_of_seller(type->ports[twin].rate * scale, out->quality, out->price);
            double markup = in->price > 0 ? out->price / in->price : FULL_MARKUP;
            zeal = lwi_clamp((markup - LEAST_MARKUP) / (FULL_MARKUP - LEAST_MARKUP), 0, 1);
        }
        int64_t room = LWI_MAX(curve.capacity - out->stock - in->stock, 0);
        in->limit = lwi_round(turn, rate * turn->days * zeal, room);
        out->limit = out->stock;
        /* It keeps what it needs to refill. */
        double lack = LWI_MAX(curve.target - (double)out->stock, 0);
        capital += (lack + LWI_CAPITAL_DAYS * rate) * (type->market ? out->memory : in->price);
    }
    double expenses = lwi_daily_expenses(turn) * lwi_going_wage(turn) * scale * LWI_UNIT;
    turn->books->capital = lwi_bounded(capital + LWI_CAPITAL_DAYS * expenses);
}
