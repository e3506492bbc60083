/* True prices, and a plain model of how they move: each load shifts a price by a share, and it
 * drifts back toward what the host set. A market holds each price as the item that tells of it. */
#include "news/news.h"

#define STALE_DAYS 4       /* A price that has not moved is news again after so long. */
#define SETTLED_SHARE 1e-3 /* So near its usual price, a price has arrived. */

static const lwi_tale *quote_of(const lw_news *news, const lwi_offer *offer)
{
    return &news->items[offer->item].tale;
}

lwi_offer *lwi_find_offer(const lwi_market *market, uint32_t good)
{
    for (uint32_t i = 0; market && i < market->offer_count; i++) {
        if (market->offers[i].good == good)
            return &market->offers[i];
    }
    return NULL;
}

/* Makes the item for a price, which the innkeeper sees. The caller gets a hold. */
static uint32_t announce(lw_news *news, uint32_t place, uint32_t good, double price)
{
    lwi_tale tale = {.time = news->rules.time,
                     .amount =
                         price == 0 ? 0 : lwi_clamp(price, LWI_LEAST_PRICE, LW_NEWS_MAX_AMOUNT),
                     .actors = {good, LWI_NOBODY, LWI_NOBODY},
                     .place = place,
                     .kind = LWI_PRICE_KIND};
    uint32_t item = lwi_make_item(news, tale, 1, 0), innkeeper = lwi_innkeeper_at(news, place);
    if (innkeeper != LWI_NOBODY)
        lwi_see(news, innkeeper, item);
    return item;
}

static void reprice(lw_news *news, uint32_t place, lwi_offer *offer, double price)
{
    uint32_t old = offer->item;
    offer->item = announce(news, place, offer->good, price);
    lwi_release_item(news, old);
}

static void withdraw(lw_news *news, lwi_market *market, lwi_offer *offer)
{
    lwi_release_item(news, offer->item);
    *offer = market->offers[--market->offer_count];
}

void lwi_trade_load(lw_news *news, uint32_t place, uint32_t good, double loads)
{
    lwi_offer *offer = lwi_find_offer(lwi_market_at(news, place), good);
    double price = offer ? quote_of(news, offer)->amount : 0, factor = 1 + news->rules.price_impact;
    if (offer && price > 0 && factor > 1)
        reprice(news, place, offer, loads > 0 ? price * factor : price / factor);
}

void lwi_see_prices(lw_news *news, uint32_t person, uint32_t place)
{
    const lwi_market *market = lwi_market_at(news, place);
    for (uint32_t i = 0; market && i < market->offer_count; i++)
        lwi_see(news, person, market->offers[i].item);
}

lw_status lwi_wake_market(lw_news *news, uint32_t place, lw_error *error)
{
    lwi_market *market = lwi_market_at(news, place);
    if (!lwi_reserve_items(news, market->offer_count))
        return lwi_fail_memory(error);
    for (uint32_t i = market->offer_count; i-- > 0;) {
        lwi_offer *offer = &market->offers[i];
        const lwi_tale *quote = quote_of(news, offer);
        double price = lwi_lerp(quote->amount, offer->usual, news->rules.price_recovery);
        if (fabs(price - offer->usual) < SETTLED_SHARE * offer->usual)
            price = offer->usual;
        /* Once word of a lack is too old, so is every price from before it. */
        if (lwi_is_removed(&news->subjects[quote->actors[0]]) ||
            (offer->usual == 0 && lwi_freshness(news, quote) <= 0))
            withdraw(news, market, offer);
        else if (offer->usual > 0 &&
                 (price != quote->amount ||
                  news->rules.time - quote->time >= STALE_DAYS * news->rules.day_length))
            reprice(news, place, offer, price);
    }
    return LW_OK;
}

static lw_status check_price(const lw_news *news, const lw_news_price *price, lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, &price->place, 1, LWI_WANT_PLACE, "place", error));
    LWI_TRY(lwi_check_subjects(news, &price->good, 1, LWI_WANT_PRESENT, "good", error));
    if (price->price == 0)
        return LW_OK;
    return lwi_check_range("price", price->price, LWI_LEAST_PRICE, LW_NEWS_MAX_AMOUNT, error);
}

/* Makes room at each market for the goods that are new to it. */
static lw_status reserve_offers(lw_news *news, const lw_news_price *prices, size_t count,
                                lw_error *error)
{
    for (size_t i = 0; i < count; i++)
        lwi_market_at(news, (uint32_t)prices[i].place)->coming = 0;
    for (size_t i = 0; i < count; i++) {
        lwi_market *market = lwi_market_at(news, (uint32_t)prices[i].place);
        if (prices[i].price == 0 || lwi_find_offer(market, (uint32_t)prices[i].good))
            continue;
        size_t needed = market->offer_count + ++market->coming;
        LWI_TRY(lwi_check_range("the count of a market's goods", (double)needed, 0,
                                LW_NEWS_MAX_MEMORY, error));
        if (!lwi_grow(news->context, &market->offers, &market->offer_room, needed,
                      sizeof *market->offers))
            return lwi_fail_memory(error);
        news->priced_count += needed == 1;
    }
    return lwi_reserve_items(news, count) && lwi_reserve_trip_times(news) ? LW_OK
                                                                          : lwi_fail_memory(error);
}

static void set_price(lw_news *news, uint32_t place, uint32_t good, double price)
{
    lwi_market *market = lwi_market_at(news, place);
    lwi_offer *offer = lwi_find_offer(market, good);
    price = lwi_news_tidy(price); /* No negative zero. */
    if (offer && (price != 0 || offer->usual != 0)) {
        offer->usual = price;
        reprice(news, place, offer, price);
    } else if (price != 0) {
        uint32_t item = announce(news, place, good, price);
        market->offers[market->offer_count++] = (lwi_offer){item, good, price};
    }
}

lw_status lw_news_set_prices(lw_news *news, const lw_news_price *prices, size_t count,
                             lw_error *error)
{
    LWI_REQUIRE(news, error);
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(prices, error);
        LWI_TRY(check_price(news, &prices[i], error));
    }
    LWI_TRY(reserve_offers(news, prices, count, error));
    for (size_t i = 0; i < count; i++)
        set_price(news, (uint32_t)prices[i].place, (uint32_t)prices[i].good, prices[i].price);
    return LW_OK;
}

static lw_news_price price_record(const lw_news *news, const lwi_tale *quote)
{
    return (lw_news_price){lwi_subject_id(news, quote->place),
                           lwi_subject_id(news, quote->actors[0]), quote->amount,
                           lwi_believed_time(news, quote)};
}

lw_status lw_news_list_prices(const lw_news *news, uint64_t place, lw_news_price *prices,
                              size_t capacity, size_t *count)
{
    LWI_TRY(lwi_check_subjects(news, &place, 1, LWI_WANT_PLACE, "place", NULL));
    const lwi_market *market = lwi_market_at(news, (uint32_t)place);
    size_t sold = 0;
    for (uint32_t i = 0; i < market->offer_count; i++)
        sold += market->offers[i].usual > 0;
    if (count)
        *count = sold;
    if (prices && capacity < sold)
        return LW_ERROR_CAPACITY;
    for (uint32_t i = 0; prices && i < market->offer_count; i++) {
        if (market->offers[i].usual > 0)
            *prices++ = price_record(news, quote_of(news, &market->offers[i]));
    }
    return LW_OK;
}

static const lwi_tale *cheapest_known(const lw_news *news, const lwi_subject *person, uint32_t good)
{
    const lwi_tale *cheapest = NULL;
    for (uint32_t at = 0; at < person->traits.item_count; at++) {
        if (lwi_actor_bits(good) & ~lwi_clues(person)[at])
            continue;
        const lwi_tale *tale = &news->items[lwi_item_of(lwi_memories(person)[at])].tale;
        if (tale->kind == LWI_PRICE_KIND && tale->actors[0] == good && tale->amount > 0 &&
            (!cheapest || tale->amount < cheapest->amount) && lwi_freshness(news, tale) > 0)
            cheapest = tale;
    }
    return cheapest;
}

lw_status lw_news_cheapest(const lw_news *news, const uint64_t *people, size_t count, uint64_t good,
                           lw_news_price *prices)
{
    LWI_TRY(lwi_check_subjects(news, people, count, LWI_WANT_PERSON, "a person", NULL));
    LWI_TRY(lwi_check_subjects(news, &good, 1, LWI_WANT_MENTIONED, "good", NULL));
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(prices, NULL);
        const lwi_tale *quote =
            cheapest_known(news, &news->subjects[(uint32_t)people[i]], (uint32_t)good);
        prices[i] = quote ? price_record(news, quote) : (lw_news_price){0};
    }
    return LW_OK;
}
