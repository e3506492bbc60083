/* A merchant's day on the road.
 *
 * The route is asked for each day from the last node passed, so a road that is cut stops them
 * and one that is mended lets them go on, with nothing to keep up to date. */
#include "news/news.h"

#define PATIENCE_DAYS 10 /* At a cut road, before turning back. */

int64_t lwi_days_road(const lw_news *news, const lwi_merchant *merchant)
{
    return (int64_t)(merchant->day_share * (double)news->rules.day_length + 0.5);
}

static bool has_node(const lw_news *news, uint64_t node)
{
    lw_roads_node record;
    return news->roads && lw_roads_get_node(news->roads, node, &record, sizeof record) == LW_OK;
}

uint64_t lwi_node_of_place(const lw_news *news, uint32_t place)
{
    const lwi_market *market = lwi_market_at(news, place);
    return market && has_node(news, market->node) ? market->node : 0;
}

uint64_t lwi_merchant_node(const lw_news *news, const lwi_merchant *merchant)
{
    return has_node(news, merchant->node) ? merchant->node : lwi_node_of_place(news, merchant->at);
}

static uint64_t key_of(const lw_news *news, uint32_t subject)
{
    return subject == LWI_NOBODY ? 0 : news->subject_ids.slots[subject].key;
}

bool lwi_reserve_journeys(lw_news *news, uint32_t count)
{
    return !(news->rules.logs & LW_NEWS_LOG_JOURNEYS) ||
           lwi_news_log_reserve(news->context, &news->journey_log, count, sizeof(lw_news_journey));
}

void lwi_log_journey(lw_news *news, uint32_t merchant, uint32_t stage)
{
    if (!(news->rules.logs & LW_NEWS_LOG_JOURNEYS))
        return;
    const lwi_merchant *m = news->subjects[merchant].extra;
    lw_news_journey journey = {.time = news->rules.time,
                               .merchant = lwi_subject_id(news, merchant),
                               .from = lwi_subject_id(news, m->at),
                               .to = lwi_subject_id(news, m->destination),
                               .good = lwi_subject_id(news, m->good),
                               .merchant_key = key_of(news, merchant),
                               .from_key = key_of(news, m->at),
                               .to_key = key_of(news, m->destination),
                               .good_key = key_of(news, m->good),
                               .price = m->price,
                               .heard_price = m->heard_price,
                               .heard_time = m->heard_time,
                               .profit = m->profit,
                               .stage = stage,
                               .reason = m->reason};
    lwi_news_log_add(&news->journey_log, &journey, sizeof journey);
}

static lw_status find_route(lw_news *news, const lwi_merchant *merchant, uint32_t place,
                            lwi_trip *route, lw_error *error)
{
    uint64_t from = lwi_merchant_node(news, merchant), to = lwi_node_of_place(news, place);
    *route = (lwi_trip){.time = LW_ROADS_NO_ROUTE};
    return from && to ? lwi_news_find_trip(news, from, to, route, error) : LW_OK;
}

/* Looks at the prices, and talks to the innkeeper. */
static void call_at(lw_news *news, uint32_t merchant, uint32_t place)
{
    uint32_t innkeeper = lwi_innkeeper_at(news, place);
    if (innkeeper != LWI_NOBODY)
        lwi_prefetch_mind(&news->subjects[innkeeper]);
    lwi_see_prices(news, merchant, place);
    if (innkeeper != LWI_NOBODY)
        lwi_swap_news(news, merchant, innkeeper, news->rules.prices_told, lwi_meeting_key(news, 0));
}

static void stand_at(lwi_subject *subject, const double position[3])
{
    memcpy(subject->traits.position, position, sizeof subject->traits.position);
    subject->traits.flags |= LW_NEWS_LOCATED;
}

static void arrive(lw_news *news, uint32_t merchant)
{
    lwi_merchant *m = news->subjects[merchant].extra;
    lwi_log_journey(news, merchant, LW_NEWS_ARRIVED);
    if (m->good != LWI_NOBODY && m->reason != LW_NEWS_TO_BUY)
        lwi_trade_load(news, m->destination, m->good, -1);
    lwi_unmention(news, m->good);
    lwi_unmention(news, m->at);
    m->at = m->destination;
    m->destination = m->good = LWI_NOBODY;
    m->node = lwi_node_of_place(news, m->at);
    m->line = 0;
    m->progress = 0;
    const lwi_traits *place = &news->subjects[m->at].traits;
    stand_at(&news->subjects[merchant], place->position);
    if (!(place->flags & LW_NEWS_LOCATED))
        news->subjects[merchant].traits.flags &= ~(uint32_t)LW_NEWS_LOCATED;
    call_at(news, merchant, m->at);
}

static uint64_t end_of_leg(const lw_news *news, const lw_roads_leg *leg)
{
    lw_roads_line line = {0};
    lw_roads_get_line(news->roads, leg->line, &line, sizeof line);
    return leg->to > leg->from ? line.to : line.from;
}

/* A day along the route, with a word at each inn on the way. */
static void walk(lw_news *news, uint32_t merchant, const lwi_trip *route)
{
    lwi_merchant *m = news->subjects[merchant].extra;
    const lw_roads_leg *legs = news->legs + route->first_leg;
    bool same_line = route->leg_count > 0 && route->from == m->node && legs[0].line == m->line;
    int64_t reach = lwi_days_road(news, m) + (same_line ? m->progress : 0), passed = 0;
    m->node = route->from;
    for (size_t leg = 0; leg < route->leg_count; leg++) {
        if (legs[leg].time > reach) {
            m->line = legs[leg].line;
            m->progress = reach - passed;
            lw_roads_pose pose;
            if (lw_roads_pose_at_time(news->roads, legs, route->leg_count, reach, &pose) == LW_OK)
                stand_at(&news->subjects[merchant], pose.position);
            return;
        }
        passed = legs[leg].time;
        m->node = end_of_leg(news, &legs[leg]);
        if (leg + 1 < route->leg_count)
            call_at(news, merchant, lwi_place_at_node(news, m->node));
    }
    arrive(news, merchant);
}

static void turn_back(lw_news *news, lwi_merchant *m)
{
    lwi_unmention(news, m->destination);
    m->destination = lwi_mention(news, m->at);
    if (m->reason == LW_NEWS_TO_BUY) {
        lwi_unmention(news, m->good);
        m->good = LWI_NOBODY;
    }
    m->reason = LW_NEWS_TURNING_BACK;
}

lw_status lwi_merchant_travel(lw_news *news, uint32_t merchant, lw_error *error)
{
    lwi_merchant *m = news->subjects[merchant].extra;
    lwi_trip route = {0};
    if (m->destination != LWI_NOBODY)
        LWI_TRY(find_route(news, m, m->destination, &route, error));
    bool gives_up = m->destination != LWI_NOBODY && route.time == LW_ROADS_NO_ROUTE &&
                    m->halted_days >= PATIENCE_DAYS;
    if (gives_up)
        LWI_TRY(find_route(news, m, m->at, &route, error));
    uint32_t told = lwi_told_in_swap(news) + 2 * news->rules.prices_told;
    if (!lwi_reserve_journeys(news, 2) || !lwi_reserve_meetings(news, route.leg_count + 1, told, 1))
        return lwi_fail_memory(error);

    if (m->destination == LWI_NOBODY) {
        call_at(news, merchant, m->at);
    } else if (route.time == LW_ROADS_NO_ROUTE) {
        if (m->halted_days == 0)
            lwi_log_journey(news, merchant, LW_NEWS_HALTED);
        m->halted_days = LWI_MIN(m->halted_days + 1, PATIENCE_DAYS);
    } else {
        if (gives_up)
            turn_back(news, m);
        if (m->halted_days > 0)
            lwi_log_journey(news, merchant, LW_NEWS_RESUMED);
        m->halted_days = 0;
        walk(news, merchant, &route);
    }
    return LW_OK;
}
