/* Clearing a market: what each port can give or take, and then the moving of fluids and money. */
#include "circuit/dealing.h"

static const lwi_link *link_of(const lwi_dealing *d, const lwi_edge *edge)
{
    return &d->circuit->links[d->market->links[edge - d->market->edges]];
}

/* Each of a block's inputs may spend an equal part of its money, so none can overdraw. */
static int64_t affordable(const lwi_dealing *d, uint32_t side, uint32_t port, int64_t amount,
                          double price)
{
    const lwi_market_side *buyers = &d->market->sides[side];
    double money = (double)d->circuit->money[buyers->block[port]];
    if ((double)amount * price * LW_CIRCUIT_MAX_PORTS < money)
        return amount;
    money /= lwi_type_of(d->circuit, buyers->block[port])->kind_count[buyers->kind];
    return lwi_amount(money / price, amount);
}

static double dearest_transport(const lwi_dealing *d, uint32_t port)
{
    const lwi_market *market = d->market;
    const uint32_t *first = market->sides[LWI_FAR].first;
    double dearest = 0;
    for (uint32_t i = first[port]; i < first[port + 1]; i++)
        dearest = LWI_MAX(dearest, link_of(d, &market->edges[market->far_order[i]])->transport);
    return dearest;
}

/* The most that a far port gives or takes in this beat. */
static inline int64_t far_room(const lwi_dealing *d, uint32_t index)
{
    lwi_port *port = &d->far[index];
    if (!d->market->pushes)
        return LWI_MIN(port->limit, port->stock);
    int64_t room = LWI_MIN(port->limit, lwi_room(port));
    double price = port->price + (d->market->has_transport ? dearest_transport(d, index) : 0);
    int64_t paid_for = price > 0 ? affordable(d, LWI_FAR, index, room, price) : room;
    port->hindrance = paid_for < room ? LWI_HINDERED_BY_MONEY : LWI_HINDERED_NOT;
    return paid_for;
}

/* Adds transport to the price, which turns custom away as a dearer seller's price would. Gives a
 * weight of 0 if the link's terms are not met. */
static float apply_terms(const lwi_dealing *d, const lwi_edge *edge, float weight, double *price)
{
    const lwi_link *link = link_of(d, edge);
    const lwi_port *giver =
        d->market->pushes ? &d->near[edge->port[LWI_NEAR]] : &d->far[edge->port[LWI_FAR]];
    double bare = *price;
    *price += link->transport;
    /* Compared as floats, so that a price or a quality equal to its bound passes. */
    if (lwi_port_number(*price) > (float)LWI_MIN(link->top_price, LWI_MAX_WEIGHT) ||
        giver->quality < (float)link->least_quality)
        return 0;
    double kept = bare > 0 ? bare / *price : 1;
    return lwi_port_weight(weight * link->favour * (kept * kept) * (kept * kept));
}

static inline const lwi_offer *offer_ahead(const lwi_dealing *d, const lwi_edge *edge)
{
    return &d->offers[edge[LWI_EDGES_AHEAD].port[LWI_FAR]];
}

/* Opens a near port's links, and gives what it can move. */
static int64_t open_links(lwi_dealing *d, uint32_t index, lwi_edge *edges, uint32_t count)
{
    lwi_port *port = &d->near[index];
    double weights = 0, worth = 0, dearest = 0;
    bool all_cut = count > 0;
    uint32_t options = 0;
    for (lwi_edge *edge = edges; edge < edges + count; edge++) {
        LWI_PREFETCH(offer_ahead(d, edge));
        const lwi_offer *far = &d->offers[edge->port[LWI_FAR]];
        double price = far->price;
        float weight = edge->cut ? 0 : far->weight;
        if (edge->has_terms)
            weight = apply_terms(d, edge, weight, &price);
        bool open = (weight > 0) & (far->room > 0);
        edge->weight = weight;
        edge->flow = 0;
        edge->cap = open ? LWI_UNCAPPED : 0;
        all_cut &= edge->cut;
        options += 2 * open;
        weights += weight;
        worth += weight * price;
        dearest = LWI_MAX(dearest, open ? price : 0);
    }
    d->bids[index].options = options;
    port->hindrance = weights > 0 ? LWI_HINDERED_NOT
                      : all_cut   ? LWI_HINDERED_BY_ROADS
                                  : LWI_HINDERED_UNLINKED;
    if (d->market->pushes)
        return LWI_MIN(port->limit, port->stock);
    if (weights > 0)
        port->price = lwi_port_number(worth / weights);
    int64_t want = LWI_MIN(port->limit, lwi_room(port));
    int64_t paid_for = dearest > 0 ? affordable(d, LWI_NEAR, index, want, dearest) : want;
    if (paid_for < want)
        port->hindrance = LWI_HINDERED_BY_MONEY;
    return paid_for;
}

static inline void pay_for(const lwi_dealing *d, const lwi_edge *edge, uint32_t near_block)
{
    const lwi_offer *offer = &d->offers[edge->port[LWI_FAR]];
    uint32_t buyer = d->market->pushes ? offer->block : near_block;
    uint32_t seller = d->market->pushes ? near_block : offer->block;
    lwi_pay(d->circuit, buyer, seller, (double)edge->flow * offer->price);
    if (edge->has_terms)
        lwi_pay(d->circuit, buyer, lwi_city_of(d->circuit, buyer),
                (double)edge->flow * link_of(d, edge)->transport);
}

/* `betterment` is an amount that is pushed in, times what its quality has over the port's. */
static void mix_in(lwi_port *port, const lwi_offer *offer, double betterment)
{
    int64_t total = port->stock + offer->room - offer->left;
    port->quality = lwi_port_number(port->quality + betterment / (double)total);
}

/* The stocks of far ports change later, each at once. */
static void settle(lwi_dealing *d, uint32_t index)
{
    const lwi_market_side *side = &d->market->sides[LWI_NEAR];
    lwi_port *port = &d->near[index];
    const lwi_edge *end = d->edges + side->first[index + 1];
    int64_t flow = 0;
    double betterment = 0;
    for (const lwi_edge *edge = d->edges + side->first[index]; edge < end; edge++) {
        const lwi_offer *offer = &d->offers[edge->port[LWI_FAR]];
        LWI_PREFETCH(offer_ahead(d, edge));
        flow += edge->flow;
        double difference = (double)edge->flow * (offer->quality - (double)port->quality);
        if (!d->market->pushes)
            betterment += difference;
        else if (difference != 0)
            mix_in(&d->far[edge->port[LWI_FAR]], offer, -difference);
        if (offer->price > 0 || edge->has_terms) {
            uint32_t soon = edge[LWI_EDGES_AHEAD / 2].port[LWI_FAR];
            LWI_PREFETCH(&d->circuit->money[d->offers[soon].block]);
            pay_for(d, edge, side->block[index]);
        }
    }
    port->flow = flow;
    port->stock += d->market->pushes ? -flow : flow;
    if (betterment != 0)
        port->quality = lwi_port_number(port->quality + betterment / (double)port->stock);
}

void lwi_market_clear(lw_circuit *circuit, lwi_market *market, double dither)
{
    const lwi_market_side *near = &market->sides[LWI_NEAR], *far = &market->sides[LWI_FAR];
    lwi_dealing d = {.circuit = circuit,
                     .market = market,
                     .near = circuit->pools[near->kind].at,
                     .far = circuit->pools[far->kind].at,
                     .edges = market->edges,
                     .bids = market->bids,
                     .offers = market->offers,
                     .queues = {near->queue, far->queue},
                     .claims = circuit->plan->claims,
                     .dither = dither};
    for (uint32_t p = 0; p < far->count; p++) {
        const lwi_port *port = &d.far[p];
        int64_t room = far_room(&d, p);
        d.offers[p] =
            (lwi_offer){room, room, port->price, port->weight, port->quality, far->block[p]};
    }
    for (uint32_t p = 0; p < near->count; p++) {
        uint32_t first = near->first[p];
        d.bids[p].want = open_links(&d, p, d.edges + first, near->first[p + 1] - first);
        lwi_propose(&d, p);
    }
    lwi_bargain(&d);
    for (uint32_t p = 0; p < near->count; p++)
        settle(&d, p);
    for (uint32_t p = 0; p < far->count; p++) {
        int64_t flow = d.offers[p].room - d.offers[p].left;
        d.far[p].flow = flow;
        d.far[p].stock += market->pushes ? flow : -flow;
    }
}
