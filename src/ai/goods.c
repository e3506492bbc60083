/* Goods changing hands. Each good's total is bounded, so no sum here can overflow. */
#include "ai/acting.h"

static int64_t free_goods(const lwi_ai_store *store, uint32_t holder)
{
    return store->held.at[holder] - store->reserved.at[holder];
}

static bool is_target(const lwi_ai_soul *soul, uint32_t holder)
{
    return soul->target && (uint32_t)soul->target == holder;
}

int64_t lwi_ai_available(const lw_ai *ai, uint32_t good, uint32_t holder, uint32_t soul)
{
    const lwi_ai_soul *s = &ai->souls.at[soul];
    int64_t amount = free_goods(&ai->stores.at[good], holder);
    for (int i = 0; holder != soul && is_target(s, holder) && i < LW_AI_MAX_RESERVATIONS; i++)
        amount += s->claims[i].good == good ? s->claims[i].amount : 0;
    return amount;
}

static void drop_claim(lw_ai *ai, const lwi_ai_soul *soul, lwi_ai_claim *claim)
{
    if (claim->amount == 0)
        return;
    lwi_ai_store *store = &ai->stores.at[claim->good];
    store->reserved.at[(uint32_t)soul->target] -= claim->amount;
    store->ledger.reserved -= claim->amount;
    *claim = (lwi_ai_claim){0, 0};
}

void lwi_ai_drop_claims(lw_ai *ai, uint32_t soul)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    for (int i = 0; i < LW_AI_MAX_RESERVATIONS; i++)
        drop_claim(ai, s, &s->claims[i]);
}

static void drop_claim_on(lw_ai *ai, uint32_t soul, uint32_t good, uint32_t holder)
{
    lwi_ai_soul *s = &ai->souls.at[soul];
    for (int i = 0; is_target(s, holder) && i < LW_AI_MAX_RESERVATIONS; i++) {
        if (s->claims[i].good == good)
            drop_claim(ai, s, &s->claims[i]);
    }
}

/* How much an action gets where there is `supply`; 0 if that will not do. */
static uint32_t portion(const lwi_ai_action *action, int64_t supply)
{
    uint32_t wanted = (uint32_t)action->amount;
    return supply >= wanted ? wanted : action->flags & LW_AI_PARTIAL ? (uint32_t)supply : 0;
}

static void hand_over(lwi_ai_store *store, uint32_t from, uint32_t to, int64_t amount)
{
    store->held.at[from] -= amount;
    store->held.at[to] += amount;
}

static uint32_t reserve(lw_ai *ai, uint32_t soul, uint32_t target, const lwi_ai_action *action,
                        uint32_t *amount)
{
    lwi_ai_store *store = &ai->stores.at[action->input];
    drop_claim_on(ai, soul, action->input, target);
    lwi_ai_claim *claims = ai->souls.at[soul].claims;
    for (int i = 0; i < LW_AI_MAX_RESERVATIONS; i++) {
        if (claims[i].amount > 0)
            continue;
        *amount = portion(action, free_goods(store, target));
        claims[i] = (lwi_ai_claim){*amount ? action->input : 0, *amount};
        store->reserved.at[target] += *amount;
        store->ledger.reserved += *amount;
        break;
    }
    return *amount ? LW_AI_CAUSE_NONE : LW_AI_CAUSE_TAKEN;
}

static uint32_t buy(lw_ai *ai, uint32_t soul, uint32_t seller, const lwi_ai_action *action,
                    uint32_t *amount)
{
    lwi_ai_store *money = &ai->stores.at[action->money];
    float asked = ai->stores.at[action->price].numbers.at[seller];
    if (!(asked >= 0 && asked <= LW_AI_MAX_AMOUNT))
        return LW_AI_CAUSE_UNSET;
    int64_t price = (int64_t)(asked + 0.5);
    if (price > 0)
        *amount = LWI_MIN(*amount, portion(action, free_goods(money, soul) / price));
    hand_over(money, soul, seller, price * *amount);
    return *amount ? LW_AI_CAUSE_NONE : LW_AI_CAUSE_LACKING;
}

static uint32_t take(lw_ai *ai, uint32_t soul, uint32_t party, const lwi_ai_action *action,
                     uint32_t *amount)
{
    uint32_t taken = portion(action, lwi_ai_available(ai, action->input, party, soul));
    if (taken == 0)
        return LW_AI_CAUSE_TAKEN;
    uint32_t cause = action->type == LW_AI_ACTION_BUY ? buy(ai, soul, party, action, &taken) : 0;
    if (cause != LW_AI_CAUSE_NONE)
        return cause;
    drop_claim_on(ai, soul, action->input, party);
    hand_over(&ai->stores.at[action->input], party, soul, taken);
    *amount = taken;
    return LW_AI_CAUSE_NONE;
}

uint32_t lwi_ai_handle_goods(lw_ai *ai, uint32_t soul, uint32_t party, const lwi_ai_action *action,
                             uint32_t *amount)
{
    lwi_ai_store *store = &ai->stores.at[action->input];
    *amount = 0;
    switch (action->type) {
    case LW_AI_ACTION_RESERVE:
        return reserve(ai, soul, party, action, amount);
    case LW_AI_ACTION_GIVE:
        *amount = portion(action, free_goods(store, soul));
        hand_over(store, soul, party, *amount);
        return *amount ? LW_AI_CAUSE_NONE : LW_AI_CAUSE_LACKING;
    case LW_AI_ACTION_MAKE:
        *amount = portion(action, LW_AI_MAX_GOODS - (int64_t)store->ledger.held);
        store->held.at[soul] += *amount;
        store->ledger.held += *amount;
        store->ledger.made += *amount;
        return *amount ? LW_AI_CAUSE_NONE : LW_AI_CAUSE_FULL;
    case LW_AI_ACTION_USE:
        *amount = portion(action, free_goods(store, soul));
        store->held.at[soul] -= *amount;
        store->ledger.held -= *amount;
        store->ledger.consumed += *amount;
        return *amount ? LW_AI_CAUSE_NONE : LW_AI_CAUSE_LACKING;
    default:
        return take(ai, soul, party, action, amount);
    }
}

static lw_status refuse_amount(const lwi_ai_store *store, const char *name, uint32_t soul,
                               int64_t amount, size_t at, lw_error *error)
{
    if (amount > 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "amount %zu would pass LW_AI_MAX_GOODS of \"%s\"",
                        at, name);
    return lwi_fail(error, LW_ERROR_ARGUMENT,
                    "amount %zu is %lld, but its soul has %lld \"%s\" free", at, (long long)amount,
                    (long long)free_goods(store, soul), name);
}

lw_status lw_ai_add_goods(lw_ai *ai, const char *input, const uint64_t *souls,
                          const int64_t *amounts, size_t count, lw_error *error)
{
    uint32_t good;
    LWI_TRY(lwi_ai_open_input(ai, input, LW_AI_INPUT_GOOD, souls, count, &good, error));
    if (count > 0)
        LWI_REQUIRE(amounts, error);
    lwi_ai_store *store = &ai->stores.at[good];
    lw_ai_balance ledger = store->ledger;
    for (size_t i = 0; i < count; i++) {
        uint32_t soul = (uint32_t)souls[i];
        int64_t amount = amounts[i];
        if (amount < -free_goods(store, soul) || amount > LW_AI_MAX_GOODS - (int64_t)ledger.held) {
            lw_status status = refuse_amount(store, input, soul, amount, i, error);
            while (i-- > 0)
                store->held.at[(uint32_t)souls[i]] -= amounts[i];
            return status;
        }
        store->held.at[soul] += amount;
        ledger.held += (uint64_t)amount;
        ledger.added += (uint64_t)LWI_MAX(amount, 0);
        ledger.taken += (uint64_t)LWI_MAX(-amount, 0);
    }
    store->ledger = ledger;
    return LW_OK;
}

lw_status lw_ai_get_goods(const lw_ai *ai, const char *input, const uint64_t *souls, size_t count,
                          int64_t *held, int64_t *reserved, lw_error *error)
{
    uint32_t good;
    LWI_TRY(lwi_ai_open_input(ai, input, LW_AI_INPUT_GOOD, souls, count, &good, error));
    for (size_t i = 0; held && i < count; i++)
        held[i] = ai->stores.at[good].held.at[(uint32_t)souls[i]];
    for (size_t i = 0; reserved && i < count; i++)
        reserved[i] = ai->stores.at[good].reserved.at[(uint32_t)souls[i]];
    return LW_OK;
}

lw_status lw_ai_get_balance(const lw_ai *ai, const char *input, lw_ai_balance *balance, size_t size,
                            lw_error *error)
{
    uint32_t good;
    LWI_TRY(lwi_ai_open_input(ai, input, LW_AI_INPUT_GOOD, NULL, 0, &good, error));
    if (lwi_record_write(balance, size, &ai->stores.at[good].ledger, sizeof *balance) != LW_OK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "ledger is NULL or its size is 0");
    return LW_OK;
}
