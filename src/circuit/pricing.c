/* Prices and wages that answer supply and demand.
 *
 * A firm asks the cost of its materials, plus its other costs times a margin. The margin is what
 * it has come to expect, times the scarcity of its stock; so it works as a controller with a
 * proportional part and a leaking integral. A thin margin cuts wages and then work, and a fat one
 * draws workers from elsewhere. No price is tied to a constant, so any supply of money will do. */
#include "circuit/functions.h"

/* Over wages and expenses, at a margin of 1. */
#define PROFIT 0.2

/* Work stops at the first margin, which is also the least wage, and is full at the second. */
#define IDLE_MARGIN 0.3
#define FULL_MARGIN 0.8

/* Expectations move this many times more slowly than a stock turns over, which damps them. */
#define MEMORY_IN_STOCKS 4

/* A firm cuts wages when its money would not pay them for this many days. */
#define WAGE_RESERVE_DAYS 10

/* Even an idle firm budgets for this share of its capacity, so that it can start again. */
#define LEAST_BUDGET 0.05

/* A seller has room for this many times its target. */
#define SHELF_IN_TARGETS 3

double lwi_target_stock(const lwi_turn *turn, uint32_t port)
{
    const lwi_block_type *type = turn->type;
    double days = type->ports[port].days;
    if (type->seasonal && type->market) {
        /* Full barns after the harvest are no glut, since they must last until the next. */
        double season = lwi_season_at(turn, turn->block);
        int month = (int)season;
        days += turn->circuit->year_days *
                lwi_lerp(type->carried[month], type->carried[month + 1], season - month);
    }
    return type->ports[port].rate * turn->block->scale * days * LWI_UNIT;
}

/* Of a day at size 1. */
static double cost_of_materials(const lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    double cost = 0;
    for (uint32_t p = 0; p < type->port_count; p++) {
        if (lwi_is_input(type->roles[p].kind) && type->roles[p].pay == 0)
            cost += type->ports[p].rate * turn->ports[p]->price;
    }
    return cost;
}

static lwi_price_curve curve_with(const lwi_turn *turn, uint32_t port, double materials)
{
    const lwi_block_type *type = turn->type;
    const lwi_port_role *role = &type->roles[port];
    double unit = role->cost_share / type->ports[port].rate, markup = turn->books->markup;
    double own = (type->payroll + lwi_daily_expenses(turn)) * (1 + PROFIT) * unit;
    own = (own > 0 ? own : role->price) * lwi_going_wage(turn);
    double target = lwi_target_stock(turn, port);
    return (lwi_price_curve){materials * unit * markup, own * turn->ports[port]->memory * markup,
                             target, lwi_amount(SHELF_IN_TARGETS * target, LW_CIRCUIT_MAX_AMOUNT)};
}

lwi_price_curve lwi_recipe_curve(const lwi_turn *turn, uint32_t port)
{
    if (turn->type->market)
        return curve_with(turn, port, cost_of_materials(turn));
    return (lwi_price_curve){.base = turn->ports[port]->price,
                             .capacity =
                                 lwi_amount(lwi_target_stock(turn, port), LW_CIRCUIT_MAX_AMOUNT)};
}

/* Expectations follow the root of the margin, so a lasting scarcity is felt twice over,
 * and nothing winds up without end. */
void lwi_learn_prices(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    for (uint32_t p = 0; p < type->port_count; p++) {
        lwi_port *port = turn->ports[p];
        if (lwi_is_input(type->roles[p].kind))
            continue;
        double scarcity = lwi_scarcity((double)port->stock, lwi_target_stock(turn, p));

        port->memory = lwi_relax(turn, port->memory, sqrt(port->memory * scarcity),
                                 MEMORY_IN_STOCKS * type->ports[p].days);
    }
}

/* Neighbours come by its share of their market. Others cross the city, but only for value. */
static float draw_of_store(const lwi_turn *turn, const lwi_port *port, bool leading)
{
    const lwi_books *books = turn->books;
    double value = leading && books->going_price > 0 && port->price > 0
                       ? books->going_price * port->quality / port->price
                       : 1;
    double twice = value * value, bargain = (twice * twice) * (twice * twice);
    double neighbours = books->customers * books->market_share * books->appeal;
    return lwi_port_weight(neighbours * twice + books->passers_by * bargain + 1e-9);
}

/* Gives the margin over all outputs. */
static double price_outputs(const lwi_turn *turn, double materials)
{
    const lwi_block_type *type = turn->type;
    double margin = 0;
    bool first = true;
    for (uint32_t p = 0; p < type->port_count; p++) {
        lwi_port *port = turn->ports[p];
        if (lwi_is_input(type->roles[p].kind))
            continue;
        lwi_price_curve curve = curve_with(turn, p, materials);
        double scarcity = lwi_scarcity((double)port->stock, curve.target);
        port->price = lwi_port_number(curve.base + curve.premium * scarcity);
        port->weight = type->function == LW_CIRCUIT_STORE
                           ? draw_of_store(turn, port, first)
                           : lwi_draw_of_seller(type->ports[p].rate * turn->block->scale,
                                                port->quality, port->price);
        margin += type->roles[p].cost_share * port->memory * scarcity;
        first = false;
    }
    return first ? 1 : margin;
}

void lwi_set_prices(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    lwi_books *books = turn->books;
    double materials = cost_of_materials(turn), going = lwi_going_wage(turn);
    double margin = price_outputs(turn, materials);
    books->effort = lwi_clamp((margin - IDLE_MARGIN) / (FULL_MARGIN - IDLE_MARGIN), 0, 1);

    /* Workers bear all of a thin margin, and share a fat one with the owner. */
    double wage = going * LWI_MIN(margin, sqrt(margin));
    double capacity = turn->block->scale * turn->block->condition;
    double budgeted = capacity * LWI_MAX(books->usual, LEAST_BUDGET) * LWI_UNIT;
    books->capital = lwi_bounded(LWI_CAPITAL_DAYS *
                                 (budgeted * (materials + type->payroll * LWI_MAX(wage, going)) +
                                  capacity * LWI_UNIT * lwi_daily_expenses(turn) * going));
    double reserve = WAGE_RESERVE_DAYS * budgeted * type->payroll;
    double money = (double)turn->circuit->money[turn->index];
    if (money < reserve * wage)
        wage = money / reserve;
    wage = LWI_MAX(wage, going * IDLE_MARGIN);
    for (uint32_t p = 0; p < type->port_count; p++) {
        if (lwi_is_input(type->roles[p].kind) && type->roles[p].pay > 0)
            turn->ports[p]->price = lwi_port_number(wage * type->roles[p].pay);
    }
}
