/* The balance of the whole realm. The circuit counts what souls and merchants take from it as gone,
 * so here that is counted back in. */
#include "core/desc.h"
#include "realm/folk/folk.h"

/* Held outside the AI: in the towns' purses, and by people who are between fluid and soul. */
static uint64_t held_aside(const lwi_folk *folk, bool money)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < folk->quarter_count; i++) {
        const lwi_stake *purse = &folk->quarters[i].facts.purse;
        sum += (uint64_t)(money ? purse->money : purse->bread);
    }
    for (uint32_t i = 0; i < folk->person_ids.used; i++)
        sum += (uint64_t)(money ? folk->people[i].held.money : folk->people[i].held.bread);
    return sum;
}

static lw_status count_good(const lw_realm *realm, bool money, lw_realm_balance *balance)
{
    const lwi_folk_facts *facts = &realm->folk->facts;
    uint64_t unit = money ? 1 : LWI_MEAL;
    lw_ai_balance ledger;
    LWI_TRY(lw_ai_get_balance(realm->ai, money ? "money" : "bread", &ledger, sizeof ledger, NULL));
    uint64_t by_host =
        ledger.added - ledger.taken - (money ? facts->soul_money : facts->soul_meals);
    balance->souls = ledger.held * unit + held_aside(realm->folk, money);
    balance->added += (money ? facts->money : facts->bread) + by_host * unit;
    balance->made += ledger.made * unit;
    balance->consumed += ledger.consumed * unit + (money ? 0 : facts->spoiled);
    return LW_OK;
}

static void count_people(const lwi_folk *folk, lw_realm_balance *balance)
{
    for (uint32_t i = 0; i < folk->person_ids.used; i++)
        balance->souls += folk->people[i].state & LWI_PERSON_OUT ? LW_CIRCUIT_UNIT : 0;
    for (uint32_t i = 0; i < folk->quarter_count; i++)
        balance->added += (uint64_t)folk->quarters[i].out * LW_CIRCUIT_UNIT;
}

static lw_status draw_up(const lw_realm *realm, const lw_circuit_balance *fluid,
                         const lw_realm_cargo *cargoes, size_t count, lw_realm_balance *balance)
{
    *balance = (lw_realm_balance){.circuit = fluid->held[0],
                                  .made = fluid->made[0],
                                  .consumed = fluid->consumed[0],
                                  .name = fluid->name};
    for (size_t i = 0; i < count; i++)
        balance->cargo += strcmp(cargoes[i].fluid, fluid->name) ? 0 : (uint64_t)cargoes[i].amount;
    balance->added = fluid->added[0] - fluid->taken[0] + balance->cargo;
    if (strcmp(fluid->name, "people") == 0)
        count_people(realm->folk, balance);
    bool money = strcmp(fluid->name, "money") == 0;
    return money || strcmp(fluid->name, "food") == 0 ? count_good(realm, money, balance) : LW_OK;
}

static lw_status write_balances(const lw_realm *realm, lwi_scratch *scratch, char *out, size_t size,
                                size_t count)
{
    size_t carried = 0;
    LWI_TRY(lw_realm_list_cargoes(realm, NULL, 0, 0, &carried));
    lw_circuit_balance *fluids = lwi_scratch_alloc(scratch, count, sizeof *fluids);
    lw_realm_cargo *cargoes = lwi_scratch_alloc(scratch, carried, sizeof *cargoes);
    if (scratch->failed)
        return LW_ERROR_MEMORY;
    LWI_TRY(lw_circuit_list_balances(realm->circuit, fluids, sizeof *fluids, count, NULL));
    LWI_TRY(lw_realm_list_cargoes(realm, cargoes, sizeof *cargoes, carried, NULL));
    for (size_t i = 0; i < count; i++) {
        lw_realm_balance balance;
        LWI_TRY(draw_up(realm, &fluids[i], cargoes, carried, &balance));
        lwi_record_write(out + i * size, size, &balance, sizeof balance);
    }
    return LW_OK;
}

lw_status lw_realm_list_balances(const lw_realm *realm, lw_realm_balance *balances, size_t size,
                                 size_t capacity, size_t *count)
{
    LWI_REQUIRE(realm, NULL);
    size_t needed = 0;
    LWI_TRY(lw_circuit_list_balances(realm->circuit, NULL, 0, 0, &needed));
    LWI_TRY(lwi_list_open(balances, size, capacity, count, needed));
    lwi_scratch scratch = {.context = realm->context};
    lw_status status =
        balances ? write_balances(realm, &scratch, (char *)balances, size, needed) : LW_OK;
    lwi_scratch_free(&scratch);
    return status;
}
