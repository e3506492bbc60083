/* People, money and bread that leave the circuit for the souls, and come back. */
#include "realm/life/stake.h"

#include "realm/life/life.h"

/* What a loaf is said to cost where none is sold. */
#define USUAL_BREAD 4.6

static lwi_life_market *market_of(const lw_realm *realm, uint32_t town)
{
    return &realm->life->markets[realm->life->towns[town].market];
}

static void count_out(lw_realm *realm, uint32_t town, bool out)
{
    lwi_life_market *market = market_of(realm, town);
    uint32_t *own = &realm->life->towns[town].out;
    if (out || (*own > 0 && market->out > 0)) {
        *own = out ? *own + 1 : *own - 1;
        market->out = out ? market->out + 1 : market->out - 1;
    }
    double scale = market->out;
    lw_circuit_adjust(realm->circuit, LW_CIRCUIT_SCALE, &market->souls, &scale, 1, NULL);
    lwi_life_fit_homes(realm, town);
}

lw_status lwi_life_take_person(lw_realm *realm, uint32_t town, int64_t *savings, lw_error *error)
{
    const lwi_life *life = realm->life;
    LWI_EACH_HOLDING(life, town, at) {
        const lwi_holding *home = &life->holdings[at];
        if (!home->is_home || lwi_life_residents(realm, home->block) < LW_CIRCUIT_UNIT)
            continue;
        uint64_t households = market_of(realm, town)->households;
        int64_t people = lwi_life_census(realm, life->towns[town].market).people / LW_CIRCUIT_UNIT;
        lw_status status =
            lw_circuit_add_fluid(realm->circuit, home->block, "people", -LW_CIRCUIT_UNIT, 1, error);
        if (status == LW_ERROR_NOT_FOUND)
            continue;
        LWI_TRY(status);
        *savings = lwi_life_block(realm, households).money / LWI_MAX(people, 1);
        lw_circuit_pay(realm->circuit, households, 0, *savings, NULL);
        count_out(realm, town, true);
        return LW_OK;
    }
    return lwi_fail(error, LW_ERROR_NOT_FOUND, "nobody is left in %s",
                    realm->towns[town].facts.name);
}

static lw_status return_bread(lw_realm *realm, uint32_t town, int64_t bread, lw_error *error)
{
    if (bread <= 0)
        return LW_OK;
    return lw_circuit_add_fluid(realm->circuit, realm->towns[town].facts.city, "food", bread, 1,
                                error);
}

lw_status lwi_life_return_stake(lw_realm *realm, uint32_t town, lwi_stake held, lw_error *error)
{
    LWI_TRY(return_bread(realm, town, held.bread, error));
    return lw_circuit_pay(realm->circuit, 0, market_of(realm, town)->households, held.money, error);
}

lw_status lwi_life_return_person(lw_realm *realm, uint32_t town, lwi_stake held, lw_error *error)
{
    uint64_t homes = realm->life->towns[town].homes;
    /* Dealing with a single block takes no memory, so this alone can fail. */
    LWI_TRY(lwi_life_return_stake(realm, town, held, error));
    LWI_TRY(lw_circuit_add_fluid(realm->circuit, homes, "people", LW_CIRCUIT_UNIT, 1, error));
    count_out(realm, town, false);
    lwi_life_market *market = market_of(realm, town);
    /* Wages that nobody is left to draw go to the households. */
    if (market->out == 0)
        lw_circuit_pay(realm->circuit, market->souls, market->households,
                       lwi_life_block(realm, market->souls).money, NULL);
    return LW_OK;
}

void lwi_life_change_people(lw_realm *realm, uint32_t town, bool gain)
{
    lw_circuit_add_fluid(realm->circuit, realm->life->towns[town].homes, "people",
                         gain ? LW_CIRCUIT_UNIT : -LW_CIRCUIT_UNIT, 1, NULL);
}

lw_status lwi_life_draw_wages(lw_realm *realm, uint32_t town, int64_t *money, lw_error *error)
{
    const lwi_life_market *market = market_of(realm, town);
    uint32_t own = realm->life->towns[town].out;
    int64_t earned = lwi_life_block(realm, market->souls).money;
    *money = own >= market->out ? earned : earned / market->out * own;
    return *money > 0 ? lw_circuit_pay(realm->circuit, market->souls, 0, *money, error) : LW_OK;
}

int64_t lwi_life_bread_price(const lw_realm *realm, uint32_t town)
{
    double price = market_of(realm, town)->prices[LWI_BREAD];
    return (int64_t)lwi_clamp((price > 0 ? price : USUAL_BREAD) * LW_CIRCUIT_UNIT, 1,
                              LW_CIRCUIT_MAX_AMOUNT);
}

lw_status lwi_life_buy_bread(lw_realm *realm, uint32_t town, int64_t wanted, lwi_stake *stake,
                             lw_error *error)
{
    lw_circuit_order_desc order;
    lw_circuit_order_desc_init(&order, sizeof order);
    order.place = realm->towns[town].facts.city;
    order.fluid = "food";
    order.amount = LWI_MIN(wanted, LW_CIRCUIT_MAX_AMOUNT);
    lw_circuit_deal deal;
    /* The price rises with the amount, so a share of the bread costs at most that of the money,
     * apart from rounding. */
    for (double caution = 1; order.amount > 0; caution *= 0.99) {
        lw_status status = lw_circuit_quote(realm->circuit, &order, &deal, NULL);
        if (status != LW_OK)
            return status == LW_ERROR_MEMORY ? lwi_fail_memory(error) : LW_OK;
        if (deal.money <= stake->money) {
            LWI_TRY(lw_circuit_trade(realm->circuit, &order, &deal, error));
            stake->money -= deal.money;
            stake->bread += deal.amount;
            return LW_OK;
        }
        double share = lwi_clamp((double)stake->money / (double)deal.money, 0, 1);
        order.amount = (int64_t)((double)deal.amount * share * caution) - 1;
    }
    return LW_OK;
}

uint64_t lwi_life_bread(const lw_realm *realm)
{
    return realm->life->goods[LWI_BREAD];
}
