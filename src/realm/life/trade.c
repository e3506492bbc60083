/* Merchants' dealings. The news moves them and tells them prices; here they buy, on setting out,
 * whatever they have heard is dearer where they are going, and sell it when they arrive. Each has a
 * string of carts to suit their home town, and a purse in the circuit. */
#include "core/desc.h"
#include "realm/life/life.h"
#include "realm/life/stake.h"

#include <stdio.h>

/* Of each good they take at most so many units for each person at home, and where they go. */
#define LOAD_AT_HOME 4.0
#define LOAD_ABROAD 8.0
#define OTHER_LOADS 0.5 /* Against one of grain. */

/* Coins for each person at home: enough for a load of grain in a dearth. */
#define PURSE 40.0

/* The share of a load's worth that a day's road costs, which the town at its end earns. */
#define CARRIAGE 0.015
#define HOURS_A_DAY 8
#define USUAL_PRICE 4.5

/* What they expect to lose on selling: the market's spread, and the fall that they will cause. */
#define SELLING_LOSS 0.07

/* What they will take for unsold goods falls by this share at each market. */
#define MARKDOWN 0.06

/* The share of what a purse has too much or too little that is settled on coming home. */
#define SETTLED 0.25

/* A load is great if it would feed a city that is in dearth for so many days. */
#define GREAT_DAYS 2

#define PURPOSE_MERCHANT 0x6d657263

static int64_t amount_of(double units)
{
    return (int64_t)lwi_clamp(units * LW_CIRCUIT_UNIT, 0, LW_CIRCUIT_MAX_AMOUNT);
}

static int64_t purse_for(const lw_realm *realm, uint32_t market)
{
    double people = (double)lwi_life_census(realm, market).people / LW_CIRCUIT_UNIT;
    return amount_of(PURSE * (people + realm->life->markets[market].out));
}

lw_status lwi_life_hire_merchant(lw_realm *realm, uint32_t market, uint32_t role,
                                 const uint64_t *stops, uint32_t stop_count, lw_error *error)
{
    lwi_life *life = realm->life;
    uint64_t *account = life->clock.held;
    if (!lwi_grow(realm->context, &life->merchants, &life->merchant_room,
                  life->merchant_count + (size_t)1, sizeof *life->merchants))
        return lwi_fail_memory(error);
    lw_circuit_block_desc purse =
        lwi_life_block_at(realm, life->markets[market].town, "account", 1);
    purse.parent = 0;
    purse.money = 0;
    if (!*account)
        LWI_TRY(lw_circuit_add_blocks(realm->circuit, &purse, 1, account, error));

    uint64_t key = lwi_draw(lwi_key(realm->facts.seed, PURPOSE_MERCHANT), life->merchant_count);
    char name[LW_MAX_NAME + 1];
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = role;
    desc.key = life->merchant_count + (uint64_t)1;
    desc.home = lwi_life_seat(realm, market)->place;
    desc.day_share = HOURS_A_DAY / 24.0;
    /* The news knows nothing of the loss on selling, so this stands for both. */
    desc.carriage = USUAL_PRICE * (CARRIAGE + SELLING_LOSS);
    desc.gender = LW_NEWS_MASCULINE + (key & 1);
    lwi_life_name(key, desc.gender, name);
    desc.name = name;
    desc.stops = stops;
    desc.stop_count = stop_count;
    lwi_life_merchant merchant = {.account = *account, .market = market, .source = market};
    LWI_TRY(lw_news_add_subjects(realm->news, &desc, 1, &merchant.subject, error));
    life->merchants[life->merchant_count++] = merchant;
    /* Their stock in trade is the town's savings, so that no money is made. */
    uint64_t households = life->markets[market].households;
    int64_t spare = lwi_life_block(realm, households).money / 8, wanted = purse_for(realm, market);
    lw_circuit_pay(realm->circuit, households, *account, LWI_MIN(wanted, spare), NULL);
    *account = 0;
    return LW_OK;
}

/* The market that a place in the news is, by its key; or LWI_NO_INDEX. */
static uint32_t market_at(const lw_realm *realm, uint64_t key)
{
    uint32_t town = lwi_ids_find(&realm->town_ids, key);
    return town != LWI_NO_INDEX && realm->towns[town].facts.market == town
               ? realm->life->towns[town].market
               : LWI_NO_INDEX;
}

/* 0 if they have heard none, or only long ago. */
static double heard_price(const lw_realm *realm, uint64_t merchant, uint64_t place, uint32_t good)
{
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    query.limit = 1;
    query.subject = realm->life->goods[good];
    query.place = place;
    query.kind = "price";
    lw_news_account account = {0};
    lw_news_recall(realm->news, merchant, &query, &account, sizeof account, 1, NULL, NULL);
    return account.flags & LW_NEWS_TOO_OLD ? 0 : account.amount;
}

static lw_circuit_order_desc order_of(const lw_realm *realm, const lwi_life_merchant *merchant,
                                      uint32_t market, uint32_t good)
{
    lw_circuit_order_desc order;
    lw_circuit_order_desc_init(&order, sizeof order);
    order.place = lwi_life_seat(realm, market)->city;
    order.account = merchant->account;
    order.fluid = lwi_life_fluids[good];
    return order;
}

/* A market that does not deal in a good makes a deal of nothing. */
static lw_status strike(lw_realm *realm, const lw_circuit_order_desc *order, lw_circuit_deal *deal,
                        lw_error *error)
{
    *deal = (lw_circuit_deal){0};
    if (lw_circuit_trade(realm->circuit, order, deal, NULL) == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    return LW_OK;
}

static lw_status buy(lw_realm *realm, lwi_life_merchant *merchant, uint32_t from, uint32_t to,
                     uint32_t good, lw_error *error)
{
    const lwi_life_market *markets = realm->life->markets;
    double here = markets[from].prices[good];
    double there = heard_price(realm, merchant->subject, lwi_life_seat(realm, to)->place, good);
    if (!(here > 0 && there * (1 - SELLING_LOSS) > here))
        return LW_OK;
    int64_t time;
    LWI_TRY(lwi_life_time_between(realm, from, to, &time, error));
    double days = (double)time / (double)lwi_realm_hour(realm) / HOURS_A_DAY;
    double carriage = CARRIAGE * days, worth = there * (1 - SELLING_LOSS) / (1 + carriage);
    double load =
        LWI_MIN(LOAD_AT_HOME * markets[merchant->market].people, LOAD_ABROAD * markets[to].people);
    lw_circuit_order_desc order = order_of(realm, merchant, from, good);
    order.amount = amount_of(load * (good == LWI_GRAIN ? 1 : OTHER_LOADS)) - merchant->cargo[good];
    /* Their selling will lower the price there as their buying raises it here. */
    order.limit = (here + worth) / 2;
    if (time == LW_ROADS_NO_ROUTE || worth <= here || order.amount <= 0)
        return LW_OK;
    lw_circuit_deal deal;
    LWI_TRY(strike(realm, &order, &deal, error));
    if (deal.amount == 0)
        return LW_OK;
    int64_t purse = lwi_life_block(realm, merchant->account).money;
    int64_t fare = (int64_t)LWI_MIN((double)deal.money * carriage, 0x1p62);
    lw_circuit_pay(realm->circuit, merchant->account, lwi_life_seat(realm, to)->city,
                   LWI_MIN(fare, purse), NULL);
    double held = merchant->reserve[good] * (double)merchant->cargo[good];
    merchant->cargo[good] += deal.amount;
    merchant->reserve[good] = lwi_tidy((held + (double)deal.money) / (double)merchant->cargo[good]);
    merchant->source = good == LWI_GRAIN ? from : merchant->source;
    return LW_OK;
}

/* The clock holds what was sold of grain. */
static lw_status sell(lw_realm *realm, lwi_life_merchant *merchant, uint32_t market, uint32_t good,
                      lw_error *error)
{
    if (merchant->cargo[good] == 0)
        return LW_OK;
    lw_circuit_order_desc order = order_of(realm, merchant, market, good);
    order.sell = 1;
    order.amount = merchant->cargo[good];
    order.limit = merchant->reserve[good];
    lw_circuit_deal deal;
    LWI_TRY(strike(realm, &order, &deal, error));
    merchant->cargo[good] -= deal.amount;
    merchant->reserve[good] = lwi_tidy(merchant->reserve[good] * (1 - MARKDOWN));
    if (good == LWI_GRAIN)
        realm->life->clock.held[0] = (uint64_t)deal.amount;
    return LW_OK;
}

static lw_status note_relief(lw_realm *realm, const lwi_life_merchant *merchant, uint32_t index,
                             lw_error *error)
{
    lwi_life_market *market = &realm->life->markets[index];
    double sold = (double)realm->life->clock.held[0] / LW_CIRCUIT_UNIT;
    if ((market->woes & (LWI_IN_DEARTH | LWI_RELIEVED)) != LWI_IN_DEARTH ||
        sold < GREAT_DAYS * LWI_MAX(market->people, 1) || merchant->source == index)
        return LW_OK;
    lw_news_subject who = {.name = "A merchant"};
    lw_news_get_subject(realm->news, merchant->subject, &who, sizeof who);
    const char *source = lwi_life_seat(realm, merchant->source)->name;
    char news[3 * LW_MAX_NAME];
    lwi_life_entry entry = {LW_REALM_GREAT_TRADE, index, merchant->source, sold, .news = news};
    snprintf(news, sizeof news, "%.40s sold a great load of grain from %s", who.name, source);
    snprintf(entry.sentence, sizeof entry.sentence,
             "%.40s brought grain from %s to %s, enough to feed it for %u days.", who.name, source,
             lwi_life_seat(realm, index)->name,
             (unsigned)lwi_clamp(sold / LWI_MAX(market->people, 1), 0, 1e9));
    LWI_TRY(lwi_life_note(realm, &entry, error));
    market->woes |= LWI_RELIEVED;
    return LW_OK;
}

/* The town takes its merchants' profits, and makes good their losses as far as it can. */
static void settle_up(lw_realm *realm, const lwi_life_merchant *merchant)
{
    uint64_t city = lwi_life_seat(realm, merchant->market)->city;
    double excess = (double)lwi_life_block(realm, merchant->account).money -
                    (double)purse_for(realm, merchant->market);
    double stock = 0;
    for (uint32_t good = 0; good < LWI_LIFE_CARGOES; good++)
        stock += merchant->reserve[good] * (double)merchant->cargo[good];
    double treasury = (double)lwi_life_block(realm, city).money;
    if (excess > 0)
        lw_circuit_pay(realm->circuit, merchant->account, city, (int64_t)excess, NULL);
    else if (excess + stock < 0)
        lw_circuit_pay(realm->circuit, city, merchant->account,
                       (int64_t)(SETTLED * LWI_MIN(-excess - stock, treasury)), NULL);
}

lw_status lwi_life_deal(lw_realm *realm, const lw_news_journey *journey, lw_error *error)
{
    lwi_life *life = realm->life;
    if (journey->merchant_key - 1 >= life->merchant_count ||
        !lwi_realm_wired(realm, LW_REALM_TRADE))
        return LW_OK;
    lwi_life_merchant *merchant = &life->merchants[journey->merchant_key - 1];
    uint32_t from = market_at(realm, journey->from_key), to = market_at(realm, journey->to_key);
    if (merchant->subject != journey->merchant || to == LWI_NO_INDEX)
        return LW_OK;
    for (uint32_t good = 0; good < LWI_LIFE_CARGOES; good++) {
        if (journey->stage == LW_NEWS_DEPARTED && from != LWI_NO_INDEX)
            LWI_LIFE_ONCE(realm, good, buy(realm, merchant, from, to, good, error));
        else if (journey->stage == LW_NEWS_ARRIVED)
            LWI_LIFE_ONCE(realm, good, sell(realm, merchant, to, good, error));
    }
    if (journey->stage != LW_NEWS_ARRIVED)
        return LW_OK;
    LWI_TRY(note_relief(realm, merchant, to, error));
    /* A trader may be away for months, and settles by letter. */
    settle_up(realm, merchant);
    return LW_OK;
}

static size_t write_cargoes(const lw_realm *realm, char *out, size_t size)
{
    const lwi_life *life = realm->life;
    size_t count = 0;
    for (uint32_t i = 0; i < life->merchant_count; i++) {
        const lwi_life_merchant *merchant = &life->merchants[i];
        uint64_t town = lwi_id_at(&realm->town_ids, life->markets[merchant->market].town);
        for (uint32_t good = 0; good < LWI_LIFE_CARGOES; good++) {
            lw_realm_cargo record = {merchant->subject,     merchant->account,     town,
                                     merchant->cargo[good], lwi_life_fluids[good], NULL};
            if (out && record.amount > 0)
                lwi_record_write(out + count * size, size, &record, sizeof record);
            count += record.amount > 0;
        }
    }
    return count;
}

lw_status lw_realm_list_cargoes(const lw_realm *realm, lw_realm_cargo *cargoes, size_t size,
                                size_t capacity, size_t *count)
{
    if (!realm || (cargoes && !size))
        return LW_ERROR_ARGUMENT;
    size_t needed = write_cargoes(realm, NULL, 0);
    if (count)
        *count = needed;
    if (cargoes && capacity < needed)
        return LW_ERROR_CAPACITY;
    write_cargoes(realm, (char *)cargoes, size);
    return LW_OK;
}
