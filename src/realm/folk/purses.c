/* The souls' money and bread, as it passes between the circuit and the AI. A town's souls have one
 * purse, which takes in their wages and the shops' takings, and pays for the shops' stock. */
#include "realm/folk/folk.h"

lw_status lwi_folk_return_bread(lw_realm *realm, uint32_t town, lwi_stake *stake, lw_error *error)
{
    lwi_folk_facts *facts = &realm->folk->facts;
    lw_status status = lwi_life_return_stake(realm, town, (lwi_stake){0, stake->bread}, NULL);
    if (status == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    if (status == LW_OK)
        facts->bread -= (uint64_t)stake->bread;
    else
        facts->spoiled += (uint64_t)stake->bread;
    stake->bread = 0;
    return LW_OK;
}

lwi_stake lwi_folk_holding(const lw_realm *realm, uint64_t soul)
{
    int64_t money = 0, meals = 0;
    lw_ai_get_goods(realm->ai, "money", &soul, 1, &money, NULL, NULL);
    lw_ai_get_goods(realm->ai, "bread", &soul, 1, &meals, NULL, NULL);
    /* The host can hand a soul more than the circuit could hold. */
    return (lwi_stake){money, LWI_MIN(meals, LW_AI_MAX_AMOUNT) * LWI_MEAL};
}

static void count_handing(lwi_folk *folk, int64_t money, int64_t meals, lwi_stake *source)
{
    folk->facts.soul_money += (uint64_t)money;
    folk->facts.soul_meals += (uint64_t)meals;
    source->money -= money;
    source->bread -= meals * LWI_MEAL;
}

lw_status lwi_folk_hand(lw_realm *realm, uint64_t soul, int64_t money, int64_t meals,
                        lwi_stake *source, lw_error *error)
{
    if (money)
        LWI_TRY(lw_ai_add_goods(realm->ai, "money", &soul, &money, 1, error));
    count_handing(realm->folk, money, 0, source);
    if (meals)
        LWI_TRY(lw_ai_add_goods(realm->ai, "bread", &soul, &meals, 1, error));
    count_handing(realm->folk, 0, meals, source);
    return LW_OK;
}

lw_status lwi_folk_end_soul(lw_realm *realm, uint64_t *soul, lwi_stake *heir, lw_error *error)
{
    if (!*soul)
        return LW_OK;
    lwi_stake held = lwi_folk_holding(realm, *soul);
    LWI_TRY(lw_ai_remove_souls(realm->ai, soul, 1, error));
    count_handing(realm->folk, -held.money, -held.bread / LWI_MEAL, heir);
    *soul = 0;
    return LW_OK;
}

lw_status lwi_folk_buy(lw_realm *realm, uint32_t town, int64_t wanted, lwi_stake *stake,
                       lw_error *error)
{
    lwi_stake before = *stake;
    LWI_TRY(lwi_life_buy_bread(realm, town, wanted, stake, error));
    realm->folk->facts.money += (uint64_t)(stake->money - before.money);
    realm->folk->facts.bread += (uint64_t)(stake->bread - before.bread);
    return LW_OK;
}

int64_t lwi_folk_meal_price(const lw_realm *realm, uint32_t town)
{
    double price = (double)lwi_life_bread_price(realm, town) * LWI_MEAL / LW_CIRCUIT_UNIT;
    return (int64_t)lwi_clamp(price, 1, LW_AI_MAX_AMOUNT);
}

/* Each gets an equal share, or less if that would be more than their means. */
static lw_status share_out(lw_realm *realm, lwi_quarter *quarter, int64_t share, lw_error *error)
{
    const lwi_folk *folk = realm->folk;
    for (uint32_t i = 0; i < folk->person_ids.used; i++) {
        const lwi_person *person = &folk->people[i];
        int64_t money = 0;
        if (!lwi_is_soul(person) || person->town != quarter->facts.town)
            continue;
        LWI_TRY(lw_ai_get_goods(realm->ai, "money", &person->soul, 1, &money, NULL, error));
        if (money < person->means)
            LWI_TRY(lwi_folk_hand(realm, person->soul, LWI_MIN(share, person->means - money), 0,
                                  &quarter->facts.purse, error));
    }
    return LW_OK;
}

/* Souls buy only bread. The rest of their wages goes back, for their town to spend as they would
 * have, so that its money does not drain into their pockets. Only the first step needs memory. */
lw_status lwi_folk_pay_wages(lw_realm *realm, lwi_quarter *quarter, lw_error *error)
{
    uint32_t town = quarter->facts.town;
    lwi_stake *purse = &quarter->facts.purse;
    int64_t wages = 0;
    if (!quarter->out)
        LWI_TRY(lwi_folk_return_bread(realm, town, purse, error));
    LWI_TRY(lwi_life_draw_wages(realm, town, &wages, error));
    realm->folk->facts.money += (uint64_t)wages;
    purse->money += wages;
    int64_t kept = (int64_t)quarter->out * LWI_FLOAT_MEALS * lwi_folk_meal_price(realm, town);
    kept = LWI_MIN(kept, purse->money / 2);
    if (quarter->out)
        LWI_TRY(share_out(realm, quarter, (purse->money - kept) / quarter->out, error));
    lwi_stake spare = {purse->money - kept, 0};
    LWI_TRY(lwi_life_return_stake(realm, town, spare, error));
    realm->folk->facts.money -= (uint64_t)spare.money;
    purse->money = kept;
    return LW_OK;
}
