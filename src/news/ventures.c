/* Where a merchant goes next. A trader weighs each price that they have heard against the one
 * before their eyes, and takes the journey that promises most for each day that it lasts. */
#include "news/news.h"

typedef struct venture {
    uint32_t place, reason;
    uint32_t next_stop;
    const lwi_tale *quote; /* What they heard of the far market, or NULL. */
    double price, profit;
} venture;

/* The local price against which a heard one could be traded, or 0. */
static double local_price(const lw_news *news, const lwi_merchant *m, const lwi_tale *quote)
{
    if (quote->kind != LWI_PRICE_KIND || quote->place == m->at || quote->amount <= 0 ||
        lwi_freshness(news, quote) <= 0)
        return 0;
    const lwi_offer *offer = lwi_find_offer(lwi_market_at(news, m->at), quote->actors[0]);
    return offer ? news->items[offer->item].tale.amount : 0;
}

static const lwi_tale *remembered(const lw_news *news, const lwi_subject *trader, uint32_t at)
{
    return &news->items[lwi_item_of(lwi_memories(trader)[at])].tale;
}

/* Lists the memories that tell of another price for a local good, and their markets. */
static uint32_t list_leads(const lw_news *news, const lwi_subject *trader, uint32_t *leads,
                           uint32_t *places)
{
    uint32_t count = 0;
    for (uint32_t at = 0; at < trader->traits.item_count; at++) {
        const lwi_tale *quote = remembered(news, trader, at);
        double price = local_price(news, trader->extra, quote);
        if (price > 0 && price != quote->amount) {
            leads[count] = at;
            places[count++] = quote->place;
        }
    }
    return count;
}

static lw_status choose_by_price(lw_news *news, const lwi_subject *trader, uint64_t here,
                                 venture *best, lw_error *error)
{
    size_t room = trader->traits.item_room;
    if (!lwi_grow(news->context, &news->crowd, &news->crowd_room, 2 * room, sizeof *news->crowd))
        return lwi_fail_memory(error);
    uint32_t *leads = news->crowd, *places = leads + room;
    uint32_t count = list_leads(news, trader, leads, places);
    LWI_TRY(lwi_times_to_places(news, here, places, count, error));

    const lwi_merchant *m = trader->extra;
    double best_rate = 0, days_road = (double)lwi_days_road(news, m);
    for (uint32_t i = 0; i < count; i++) {
        const lwi_tale *quote = remembered(news, trader, leads[i]);
        double price = local_price(news, m, quote), days = (double)news->times[i] / days_road;
        double profit = fabs(quote->amount - price) - m->carriage * days;
        bool sells = quote->amount > price;
        /* To buy there and sell here takes the road twice. */
        double rate = profit / (LWI_MAX(ceil(days), 1) * (sells ? 1 : 2));
        if (news->times[i] != LW_ROADS_NO_ROUTE && rate > best_rate) {
            best_rate = rate;
            *best = (venture){quote->place, sells ? LW_NEWS_TO_SELL : LW_NEWS_TO_BUY,
                              m->next_stop, quote,
                              price,        profit};
        }
    }
    return LW_OK;
}

/* The next stop that can be reached, of which home is the last. */
static lw_status choose_by_route(lw_news *news, const lwi_subject *merchant, uint64_t here,
                                 venture *next, lw_error *error)
{
    const lwi_merchant *m = merchant->extra;
    uint32_t round = m->stop_count + 1;
    for (uint32_t i = 0; i < round; i++) {
        uint32_t stop = (m->next_stop + i) % round;
        uint32_t place = stop < m->stop_count ? m->stops[stop] : merchant->traits.home;
        if (place == m->at)
            continue;
        LWI_TRY(lwi_times_to_places(news, here, &place, 1, error));
        if (news->times[0] != LW_ROADS_NO_ROUTE) {
            *next = (venture){.place = place,
                              .reason = m->stop_count ? LW_NEWS_ON_ROUTE : LW_NEWS_GOING_HOME,
                              .next_stop = (stop + 1) % round};
            break;
        }
    }
    return LW_OK;
}

static void depart(lw_news *news, uint32_t merchant, const venture *plan)
{
    lwi_merchant *m = news->subjects[merchant].extra;
    m->destination = lwi_mention(news, plan->place);
    m->good = lwi_mention(news, plan->quote ? plan->quote->actors[0] : LWI_NOBODY);
    m->reason = plan->reason;
    m->next_stop = plan->next_stop;
    m->price = plan->price;
    m->profit = plan->profit;
    m->heard_price = plan->quote ? plan->quote->amount : 0;
    m->heard_time = plan->quote ? lwi_believed_time(news, plan->quote) : 0;
    lwi_log_journey(news, merchant, LW_NEWS_DEPARTED);
    if (plan->reason == LW_NEWS_TO_SELL) {
        lwi_trade_load(news, m->at, m->good, 1);
        lwi_see_prices(news, merchant, m->at);
    }
}

lw_status lwi_merchant_set_out(lw_news *news, uint32_t merchant, lw_error *error)
{
    const lwi_subject *subject = &news->subjects[merchant];
    const lwi_merchant *m = subject->extra;
    uint64_t here = m->destination == LWI_NOBODY ? lwi_merchant_node(news, m) : 0;
    if (!here)
        return LW_OK;
    if (!lwi_reserve_journeys(news, 1) || !lwi_reserve_items(news, 1))
        return lwi_fail_memory(error);
    venture plan = {.place = LWI_NOBODY};
    if (subject->traits.role == LW_NEWS_TRADER)
        LWI_TRY(choose_by_price(news, subject, here, &plan, error));
    if (plan.place == LWI_NOBODY)
        LWI_TRY(choose_by_route(news, subject, here, &plan, error));
    if (plan.place != LWI_NOBODY)
        depart(news, merchant, &plan);
    return LW_OK;
}
