/* Markets compete for the countryside's surplus, as in the model of Harris and Wilson (1978).
 *
 * Each place takes its surplus to the easiest market. That keeps a part, and sells the rest on to
 * the markets round it, each by its size and luck and by the ease of the way there. The sales feed
 * townspeople, so a market that is ahead draws more, and their carts wear the roads that widen its
 * reach. */
#include "settlement/settlement.h"

/* Townspeople whom one villager's surplus would feed if none were lost on the way, and the first
 * market's share of that. */
#define SURPLUS 1.7
#define LOCAL_SHARE 0.05

/* A market's draw grows as this power of its people. Above 1, the large outgrow the small. */
#define RETURNS_TO_SCALE 1.3

/* People at which crowding, dirt and dear bread halve a market's draw. */
#define CROWDING 80000.0

/* Metres of effort over which a load's worth falls by the factor e: to the first market, and in a
 * merchant's choice of the next. None goes farther than TRADE_REACH. */
#define CARTING_REACH 24000.0
#define MERCHANT_REACH 65000.0
#define TRADE_REACH 120000.0

/* Metres of effort over which the carters and their teams eat all but 1 / e of a load. */
#define HAULAGE_REACH 110000.0

/* Trips a year: to market for each villager, and between markets for each person fed. */
#define MARKET_TRIPS 1.5f
#define MERCHANT_TRIPS 2.5f

static void go_to_market(lw_settlement *s, uint32_t town)
{
    const lwi_town *village = &s->towns[town];
    lwi_reach reach = s->catchments[village->cell];
    if (!lwi_has_market(s, reach.town))
        return;
    double worth = lwi_exp(-(reach.effort * s->effort_metres) / CARTING_REACH);
    double farmers = LWI_MIN(village->people, (double)s->estates[town].food / LWI_PORTIONS);
    s->hubs[reach.town].surplus += lwi_tidy(SURPLUS * farmers * worth);
    s->towns[reach.town].customers += reach.town == town ? 0 : village->people;
    lwi_ways_tread_home(s, s->catchments, village->cell,
                        lwi_tidy(MARKET_TRIPS * village->people * worth));
}

/* Takes the easiest market out of a list, which is only ever a ring of them round the seller. */
static uint32_t take_easiest(lwi_hub *hubs, uint32_t *list)
{
    uint32_t *best = list;
    for (uint32_t *at = list; *at != LWI_NO_TOWN; at = &hubs[*at].next)
        if (hubs[*at].effort < hubs[*best].effort)
            best = at;
    uint32_t market = *best;
    *best = hubs[market].next;
    return market;
}

/* Dijkstra's search over the links. Gives the list of the markets in reach, farthest first. */
static uint32_t find_buyers(lw_settlement *s, uint32_t seller)
{
    lwi_hub *hubs = s->hubs;
    double limit = LWI_MIN(TRADE_REACH / s->effort_metres, 1e9);
    uint32_t open = seller, found = LWI_NO_TOWN;
    hubs[seller].effort = 0;
    hubs[seller].next = hubs[seller].previous = LWI_NO_TOWN;
    while (open != LWI_NO_TOWN) {
        uint32_t market = take_easiest(hubs, &open);
        hubs[market].next = found;
        found = market;
        for (uint32_t i = 0; i < hubs[market].link_count; i++) {
            const lwi_link *link = &hubs[market].links[i];
            lwi_hub *next = &hubs[link->town];
            uint32_t effort = hubs[market].effort + link->effort;
            if (effort > limit || effort >= next->effort)
                continue;
            if (next->effort == LWI_UNREACHED) {
                next->next = open;
                open = link->town;
            }
            next->effort = effort;
            next->previous = market;
        }
    }
    return found;
}

/* Sends a buyer's load, with all that goes on beyond it, one link back toward the seller. */
static void carry(lw_settlement *s, uint32_t buyer)
{
    lwi_hub *hub = &s->hubs[buyer], *before = &s->hubs[hub->previous];
    for (uint32_t i = 0; i < before->link_count; i++)
        if (before->links[i].town == buyer)
            before->links[i].trips += MERCHANT_TRIPS * hub->share;
    before->share += hub->share;
}

static void sell(lw_settlement *s, uint32_t seller)
{
    lwi_hub *hubs = s->hubs;
    uint32_t buyers = find_buyers(s, seller);
    double total = 1e-9, best = 0;
    for (uint32_t buyer = buyers; buyer != LWI_NO_TOWN; buyer = hubs[buyer].next) {
        double nearness = lwi_exp(-(hubs[buyer].effort * s->effort_metres) / MERCHANT_REACH);
        hubs[buyer].share = lwi_tidy(hubs[buyer].draw * nearness);
        total += hubs[buyer].share;
    }
    s->towns[seller].trade += lwi_tidy(LOCAL_SHARE * hubs[seller].surplus);
    for (uint32_t buyer = buyers; buyer != LWI_NO_TOWN; buyer = hubs[buyer].next) {
        float sold = lwi_tidy((1 - LOCAL_SHARE) * hubs[seller].surplus * hubs[buyer].share / total);
        double arrives = lwi_exp(-(hubs[buyer].effort * s->effort_metres) / HAULAGE_REACH);
        s->towns[buyer].trade += hubs[buyer].share = lwi_tidy(sold * arrives);
        if (buyer != seller && sold > best) {
            best = sold;
            s->towns[seller].partner = buyer;
        }
    }
    for (uint32_t buyer = buyers; buyer != LWI_NO_TOWN; buyer = hubs[buyer].next) {
        if (buyer != seller)
            carry(s, buyer);
        hubs[buyer].effort = LWI_UNREACHED;
    }
}

void lwi_trade(lw_settlement *s)
{
    lwi_links_find(s, s->catchments);
    for (uint32_t town = 0; town < s->town_count; town++) {
        lwi_town *place = &s->towns[town];
        lwi_hub *hub = &s->hubs[town];
        place->trade = place->customers = hub->surplus = hub->draw = 0;
        place->partner = LWI_NO_TOWN;
        hub->effort = LWI_UNREACHED;
        if (lwi_has_market(s, town))
            hub->draw = lwi_tidy(lwi_pow(place->people, RETURNS_TO_SCALE) *
                                 lwi_exp(place->fortune) / (1 + place->people / CROWDING) *
                                 (1 + lwi_clamp(s->layers[LWI_ADVANTAGE][place->cell], 0, 1)));
    }
    for (uint32_t town = 0; town < s->town_count; town++)
        if (lwi_town_lives(s, town))
            go_to_market(s, town);
    for (uint32_t town = 0; town < s->town_count; town++)
        if (lwi_has_market(s, town))
            sell(s, town);
    lwi_links_tread(s, s->catchments);
}
