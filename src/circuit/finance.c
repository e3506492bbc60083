/* The life of a facility: building, wear, repairs, dividends and bankruptcy. */
#include "circuit/functions.h"

/* The time constant of repairs, at full upkeep. */
#define REPAIR_DAYS 90

double lwi_daily_expenses(const lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    return type->overhead + type->wear * type->cost / turn->circuit->year_days;
}

void lwi_set_block_state(lwi_turn *turn, uint32_t state)
{
    turn->block->state = (uint8_t)state;
    turn->books->days = turn->books->arrears = 0;
    if (state != LW_CIRCUIT_WORKING) {
        turn->block->activity = 0;
        turn->block->limit = LW_CIRCUIT_LIMIT_STATE;
        turn->block->limit_port = 0;
    } else if (turn->type->function == LW_CIRCUIT_CALLBACK) {
        lwi_open_callback(turn);
    }
}

void lwi_run_stopped(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    if (type->function == LW_CIRCUIT_HOME)
        lwi_decant(turn->ports[LWI_HOME_RESIDENTS], turn->ports[LWI_HOME_LEAVERS],
                   LW_CIRCUIT_MAX_AMOUNT);
    for (uint32_t p = 0; p < type->port_count; p++) {
        if (type->roles[p].pay > 0)
            lwi_consume(turn, p, turn->ports[p]->stock);
    }
    if (turn->block->state != LW_CIRCUIT_BUILDING)
        return;
    double step = type->build_days > turn->days ? turn->days / type->build_days : 1;
    turn->books->progress += step;
    if (turn->books->progress > 1 - step / 2) {
        turn->books->progress = 1;
        lwi_set_block_state(turn, LW_CIRCUIT_WORKING);
    }
}

/* `price` is that of one day's wage, for the whole block. */
static void pay_overhead(lwi_turn *turn, uint32_t city, double price)
{
    const lwi_block_type *type = turn->type;
    lwi_books *books = turn->books;
    double due = type->overhead * turn->block->condition * price * turn->days;
    bool solvent = due <= (double)turn->circuit->money[turn->index];
    lwi_pay(turn->circuit, turn->index, city, due + turn->dither);
    books->arrears = lwi_bounded(books->arrears + (solvent ? -turn->days : turn->days));
    if (type->grace_days > 0 && books->arrears > type->grace_days)
        lwi_set_block_state(turn, LW_CIRCUIT_BANKRUPT);
}

/* Wages and materials come first, so repairs use only what is beyond half of its capital. */
static void repair(lwi_turn *turn, uint32_t city, double price)
{
    lwi_circuit_block *block = turn->block;
    double mended = (1 - block->condition) * turn->books->upkeep * turn->days / REPAIR_DAYS;
    double due = mended * turn->type->cost * price;
    double spare = (double)turn->circuit->money[turn->index] - turn->books->capital / 2;
    spare = LWI_MAX(spare, 0) * turn->days;
    if (due > spare)
        mended *= spare / due;
    lwi_pay(turn->circuit, turn->index, city, LWI_MIN(due, spare) + turn->dither);
    block->condition = LWI_MIN(block->condition + mended, 1);
}

static void pay_dividends(lwi_turn *turn, uint32_t city)
{
    lw_circuit *circuit = turn->circuit;
    uint32_t owner = circuit->affairs[turn->index].owner;
    double kept = turn->block->state == LW_CIRCUIT_BANKRUPT ? 0 : turn->books->capital;
    double spare = (double)circuit->money[turn->index] - kept;
    if (owner != LWI_NO_INDEX || city != LWI_NO_INDEX)
        lwi_pay(circuit, turn->index, owner != LWI_NO_INDEX ? owner : city,
                spare * turn->days / LWI_SPENDING_DAYS);
}

void lwi_run_finances(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    lwi_circuit_block *block = turn->block;
    if (block->state == LW_CIRCUIT_BUILDING || !lwi_is_facility(type->function))
        return;
    uint32_t city = block->parent;
    double price = lwi_going_wage(turn) * block->scale * LWI_UNIT;
    double worn = type->wear * turn->days / turn->circuit->year_days;
    block->condition = lwi_bounded(block->condition * (1 - worn));
    turn->books->days = lwi_bounded(turn->books->days + turn->days);
    if (block->state == LW_CIRCUIT_WORKING) {
        repair(turn, city, price);
        pay_overhead(turn, city, price);
    }
    if (type->market || type->function == LW_CIRCUIT_HOME)
        pay_dividends(turn, city);
}
