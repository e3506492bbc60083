/* What the functions of blocks share. Each has two halves: `run` acts on what came in, and `plan`
 * sets the ports' limits, prices and resistances. Planning alone takes no time, so it also follows
 * any change that the host makes. */
#ifndef LWI_CIRCUIT_FUNCTIONS_H
#define LWI_CIRCUIT_FUNCTIONS_H

#include "circuit/plan.h"

/* Households spend their savings over this many days, and firms and cities hand out theirs. */
#define LWI_SPENDING_DAYS 30

/* Days of costs that a firm keeps as money. */
#define LWI_CAPITAL_DAYS 20

/* Above this, a block counts as in good repair. */
#define LWI_WORN_CONDITION 0.9

/* One block at one moment. */
typedef struct lwi_turn {
    lw_circuit *circuit;
    const lwi_block_type *type;
    lwi_circuit_block *block;
    lwi_books *books;
    const struct lwi_class *class; /* A home's, in its city's turn; otherwise NULL. */
    uint32_t index;
    double days; /* In a beat. */
    double dither;
    double year_fraction;
    lwi_port *ports[LW_CIRCUIT_MAX_PORTS];
} lwi_turn;

/* One class of the city whose turn it is. */
typedef struct lwi_class {
    uint32_t households; /* Or LWI_NO_INDEX. */
    double people, places;
    double appeal; /* Of its homes, summed over their places and then averaged. */
    double rent;   /* That is due in this beat, and then the share of it that is paid. */
    double births, deaths, moves, migration; /* For a person, in this beat. */
} lwi_class;

/* A price that falls as a stock grows: base + premium times the scarcity of stock / target. */
typedef struct lwi_price_curve {
    double base, premium, target;
    int64_t capacity;
} lwi_price_curve;

/* 16 with nothing in store, 1 at the target, and 0.16 at three times that. Half the target
 * gives 2.6, which is near to what short harvests once did to the price of grain. */
static inline double lwi_scarcity(double stock, double target)
{
    double root = target > 0 ? 4 * target / (target + 3 * stock) : 1;
    return root * root;
}

static inline double lwi_price_on(const lwi_price_curve *curve, double stock)
{
    return curve->base + curve->premium * lwi_scarcity(stock, curve->target);
}

/* A seller's pull on its buyers, who leave it four times as fast as its price rises. */
static inline float lwi_draw_of_seller(double rate, double quality, double price)
{
    double value = quality / LWI_MAX(price, 1e-9);
    return lwi_port_weight(rate * (value * value) * (value * value) + 1 / LWI_MAX_WEIGHT);
}

/* Moves `value` towards `goal`, with a time constant of `days`. */
static inline double lwi_relax(const lwi_turn *turn, double value, double goal, double days)
{
    return lwi_bounded(value + (goal - value) * turn->days / (days + turn->days));
}

static inline int64_t lwi_round(const lwi_turn *turn, double amount, int64_t most)
{
    return lwi_amount(amount + turn->dither, most);
}

/* In twelfths of the block's own year, from 0 up to 12. */
static inline double lwi_season_at(const lwi_turn *turn, const lwi_circuit_block *block)
{
    double fraction = turn->year_fraction - block->season_shift;
    return lwi_clamp((fraction < 0 ? fraction + 1 : fraction) * LWI_SEASONS, 0, LWI_SEASONS - 1e-9);
}

/* What multiplies a rate to give the amount of a beat at full capacity. */
static inline double lwi_full_beat(const lwi_turn *turn, const lwi_circuit_block *block)
{
    return block->scale * block->condition * turn->days * LWI_UNIT;
}

static inline double lwi_yield_now(const lwi_turn *turn, const lwi_circuit_block *block)
{
    double season = turn->type->seasonal ? turn->type->harvest[(int)lwi_season_at(turn, block)] : 1;
    return (double)block->weather * block->yield * season;
}

static inline lwi_tally *lwi_tally_of(const lwi_turn *turn, uint32_t port)
{
    return &turn->circuit->content.fluids[turn->type->ports[port].fluid].tally;
}

static inline void lwi_consume(const lwi_turn *turn, uint32_t port, int64_t amount)
{
    turn->ports[port]->stock -= amount;
    lwi_tally_add(lwi_tally_of(turn, port)->consumed, amount);
}

static inline void lwi_make(const lwi_turn *turn, uint32_t port, int64_t amount, float quality)
{
    lwi_pour(turn->ports[port], amount, quality);
    lwi_tally_add(lwi_tally_of(turn, port)->made, amount);
}

static inline void lwi_add_record(int64_t *record, int64_t amount)
{
    *record = LWI_MIN(*record + amount, LW_CIRCUIT_MAX_MONEY);
}

static inline double lwi_going_wage(const lwi_turn *turn)
{
    uint32_t city = turn->block->parent;
    return city == LWI_NO_INDEX ? 1 : turn->circuit->affairs[city].books.wage;
}

/* A home's, to those who choose where to live. */
static inline double lwi_home_appeal(const lwi_circuit_block *block, const lwi_books *books)
{
    /* Even a ruin is shelter, and even a free home draws only so many. */
    double rent = 0.2 + 0.8 * books->markup;
    return books->appeal * (0.1 + 0.9 * block->condition) / rent + 1e-6;
}

static inline void lwi_turn_to(lwi_turn *turn, uint32_t index)
{
    const lw_circuit *circuit = turn->circuit;
    turn->index = index;
    turn->class = NULL;
    turn->block = &circuit->blocks[index];
    turn->books = &circuit->affairs[index].books;
    turn->type = &circuit->content.types[turn->block->type];
    for (uint32_t p = 0; p < turn->type->port_count; p++) {
        const lwi_port_role *role = &turn->type->roles[p];
        turn->ports[p] =
            &circuit->pools[role->kind].at[turn->block->first[role->kind] + role->slot];
    }
}

/* beat.c. lwi_begin_turn() changes nothing, so a query may use it. */
void lwi_begin_turn(lwi_turn *turn, const lw_circuit *circuit, uint32_t block);
void lwi_run_block(lwi_turn *turn);
void lwi_plan_block(lwi_turn *turn);
lwi_price_curve lwi_price_curve_of(const lwi_turn *turn, uint32_t port);

/* recipe.c and pricing.c */
void lwi_run_recipe(lwi_turn *turn);
void lwi_plan_recipe(lwi_turn *turn);
void lwi_learn_prices(lwi_turn *turn);
void lwi_set_prices(lwi_turn *turn);
lwi_price_curve lwi_recipe_curve(const lwi_turn *turn, uint32_t port);
/* The stock that an output aims at now. */
double lwi_target_stock(const lwi_turn *turn, uint32_t port);

/* warehouse.c */
void lwi_run_warehouse(lwi_turn *turn);
void lwi_plan_warehouse(lwi_turn *turn);
lwi_price_curve lwi_warehouse_curve(const lwi_turn *turn, uint32_t port);

/* homes.c */
void lwi_run_home(lwi_turn *turn);
void lwi_plan_home(lwi_turn *turn);

/* households.c: also fills in the rates of `class`. */
void lwi_run_households(lwi_turn *turn, lwi_class *class);

/* city.c: the census, the city's payments, and the turns of its households and homes. */
void lwi_run_city(lwi_turn *turn);

/* finance.c */
void lwi_run_finances(lwi_turn *turn);
void lwi_run_stopped(lwi_turn *turn);
void lwi_set_block_state(lwi_turn *turn, uint32_t state);
/* Overhead and wear for a day, in going wages at size 1. */
double lwi_daily_expenses(const lwi_turn *turn);

/* surroundings.c */
void lwi_place_discs(lwi_turn *turn);
void lwi_remove_discs(lw_circuit *circuit, uint32_t block);
void lwi_set_modifiers(lwi_turn *turn);
void lwi_read_surroundings(lwi_turn *turn);

/* callback.c */
void lwi_open_callback(const lwi_turn *turn);
/* False if the host's function failed. */
bool lwi_run_callback(lw_circuit *circuit, uint32_t type);

#endif
