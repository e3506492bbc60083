/* Finding the flows, by deferred acceptance for divisible goods (Alkan and Gale 2003).
 *
 * Each near port shares out what it wants over its links. A far port that is asked for too much
 * shares out what it has, and caps the links that it cut. Their near ports then share again. Every
 * port acts on what the last round left, so the order of blocks affects only the rounding. */
#include "circuit/plan.h"

#define UNCAPPED LW_CIRCUIT_MAX_AMOUNT

/* Around a cycle, a small amount can displace itself again and again. After this many
 * rounds a port shares again only when one of its links is cut for the first time. */
#define PATIENT_ROUNDS 256

/* A further cut of no more than this is only rounding, which would go round cycles and add up. */
#define ROUNDING 2

/* With more than one far port in so many queued, a sweep is faster than the queue. */
#define SWEEP_SHARE 8

/* How far ahead memory is asked for: edges in a sweep, and ports for each step of a look-up. */
#define PREFETCH_EDGES 32
#define PREFETCH_PORTS 6

typedef struct dealing {
    lw_circuit *circuit;
    lwi_market *market;
    lwi_port *near, *far;
    lwi_claim *claims;
    double dither;
    lwi_edge *edges;
    lwi_bid *bids;
    lwi_offer *offers;
    uint32_t *queues[2];
    size_t waiting[2];
    int64_t overlooked; /* A further cut of up to this is not worth sharing again. */
} dealing;

static const lwi_link *link_of(const dealing *d, const lwi_edge *edge)
{
    return &d->circuit->links[d->market->links[edge - d->market->edges]];
}

/* Each of a block's inputs may spend an equal part of its money, so none can overdraw. */
static int64_t affordable(const dealing *d, uint32_t side, uint32_t port, int64_t amount,
                          double price)
{
    const lwi_market_side *buyers = &d->market->sides[side];
    double money = (double)d->circuit->money[buyers->block[port]];
    if ((double)amount * price * LW_CIRCUIT_MAX_PORTS < money)
        return amount;
    money /= lwi_type_of(d->circuit, buyers->block[port])->kind_count[buyers->kind];
    return lwi_amount(money / price, amount);
}

static double dearest_transport(const dealing *d, uint32_t port)
{
    const lwi_market *market = d->market;
    const uint32_t *first = market->sides[LWI_FAR].first;
    double dearest = 0;
    for (uint32_t i = first[port]; i < first[port + 1]; i++)
        dearest = LWI_MAX(dearest, link_of(d, &market->edges[market->far_order[i]])->transport);
    return dearest;
}

/* The most that a far port gives or takes in this beat. */
static inline int64_t far_room(const dealing *d, uint32_t index)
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
static float apply_terms(const dealing *d, const lwi_edge *edge, float weight, double *price)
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

static inline void prefetch_offer(const dealing *d, const lwi_edge *edge)
{
    if (d->edges + d->market->edge_count - edge > PREFETCH_EDGES)
        LWI_PREFETCH(&d->offers[edge[PREFETCH_EDGES].port[LWI_FAR]]);
}

/* Opens a near port's links, and gives what it can move. */
static int64_t open_links(dealing *d, uint32_t index, lwi_edge *edges, uint32_t count)
{
    lwi_port *port = &d->near[index];
    double weights = 0, worth = 0, dearest = 0;
    bool all_cut = count > 0;
    uint32_t options = 0;
    for (lwi_edge *edge = edges; edge < edges + count; edge++) {
        prefetch_offer(d, edge);
        const lwi_offer *far = &d->offers[edge->port[LWI_FAR]];
        double price = far->price;
        float weight = edge->cut ? 0 : far->weight;
        if (edge->has_terms)
            weight = apply_terms(d, edge, weight, &price);
        bool open = (weight > 0) & (far->room > 0);
        edge->weight = weight;
        edge->flow = 0;
        edge->cap = open ? UNCAPPED : 0;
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

static inline lwi_claim near_claim(const lwi_edge *edge)
{
    return (lwi_claim){edge->cap, 0, edge->weight, edge->rank[LWI_NEAR]};
}

static inline lwi_claim far_claim(const dealing *d, const lwi_edge *edge)
{
    return (lwi_claim){edge->flow, 0, (double)d->bids[edge->port[LWI_NEAR]].want,
                       edge->rank[LWI_FAR]};
}

static inline void ask(dealing *d, lwi_edge *edge, int64_t amount)
{
    uint32_t port = edge->port[LWI_FAR];
    int64_t before = d->offers[port].left, after = before - (before < 0 ? 0 : amount - edge->flow);
    d->queues[LWI_FAR][d->waiting[LWI_FAR]] = port;
    d->waiting[LWI_FAR] += (before ^ after) < 0;
    d->offers[port].left = after;
    edge->flow = amount;
}

/* A near port that is cut shares again, unless it has nowhere else to turn. */
static inline void grant(dealing *d, lwi_edge *edge, int64_t amount)
{
    uint32_t port = edge->port[LWI_NEAR];
    bool cut = amount < edge->flow, is_new = cut & (edge->cap == UNCAPPED);
    uint32_t options = d->bids[port].options - 2 * is_new;
    bool again = (is_new | (edge->flow - amount > d->overlooked)) & (options > 0) & !(options & 1);
    d->queues[LWI_NEAR][d->waiting[LWI_NEAR]] = port;
    d->waiting[LWI_NEAR] += again;
    d->bids[port].options = options | again;
    edge->cap = cut ? amount : edge->cap;
    edge->flow = amount;
}

static inline void propose(dealing *d, uint32_t index)
{
    const uint32_t *first = d->market->sides[LWI_NEAR].first + index;
    lwi_edge *edges = d->edges + first[0];
    uint32_t count = first[1] - first[0];
    if (count == 2) {
        int64_t second;
        ask(d, edges,
            lwi_share_between(d->bids[index].want, near_claim(edges), near_claim(edges + 1),
                              d->dither, &second));
        ask(d, edges + 1, second);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        d->claims[i] = near_claim(&edges[i]);
    lwi_share_out(d->bids[index].want, d->claims, count, d->dither);
    for (uint32_t i = 0; i < count; i++)
        ask(d, &edges[i], d->claims[i].share);
}

static inline void ration(dealing *d, uint32_t index)
{
    const uint32_t *first = d->market->sides[LWI_FAR].first + index;
    const uint32_t *order = d->market->far_order + first[0];
    uint32_t count = first[1] - first[0];
    for (uint32_t i = 0; i < count; i++)
        d->claims[i] = far_claim(d, &d->edges[order[i]]);
    d->offers[index].left = lwi_share_out(d->offers[index].room, d->claims, count, d->dither);
    for (uint32_t i = 0; i < count; i++)
        grant(d, &d->edges[order[i]], d->claims[i].share);
}

/* Goes through every far port in order, asking ahead for the edges and bids of those to come. */
static void ration_all(dealing *d)
{
    const lwi_market *market = d->market;
    const lwi_market_side *far = &market->sides[LWI_FAR];
    uint32_t ahead = 0;
    for (uint32_t p = 0; p < far->count; p++) {
        uint32_t goal = LWI_MIN(far->first[p + 1] + PREFETCH_EDGES, market->edge_count);
        for (; ahead < goal; ahead++)
            LWI_PREFETCH(&d->edges[market->far_order[ahead]]);
        if (d->offers[p].left < 0)
            ration(d, p);
    }
}

static void propose_again(dealing *d)
{
    const uint32_t *queue = d->queues[LWI_NEAR], *first = d->market->sides[LWI_NEAR].first;
    for (size_t i = 0, count = d->waiting[LWI_NEAR]; i < count; i++) {
        if (i + 2 * PREFETCH_PORTS < count) {
            LWI_PREFETCH(&first[queue[i + 2 * PREFETCH_PORTS]]);
            LWI_PREFETCH(&d->bids[queue[i + 2 * PREFETCH_PORTS]]);
            LWI_PREFETCH(&d->edges[first[queue[i + PREFETCH_PORTS]]]);
        }
        if (--d->bids[queue[i]].options)
            propose(d, queue[i]);
    }
    d->waiting[LWI_NEAR] = 0;
}

static void bargain(dealing *d)
{
    for (uint32_t round = 0; d->waiting[LWI_FAR]; round++) {
        d->overlooked = round < PATIENT_ROUNDS ? ROUNDING : UNCAPPED;
        if (d->waiting[LWI_FAR] > d->market->sides[LWI_FAR].count / SWEEP_SHARE) {
            ration_all(d);
        } else {
            for (size_t i = 0; i < d->waiting[LWI_FAR]; i++)
                ration(d, d->queues[LWI_FAR][i]);
        }
        d->waiting[LWI_FAR] = 0;
        propose_again(d);
    }
}

static inline void pay_for(const dealing *d, const lwi_edge *edge, uint32_t near_block)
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
static void settle(dealing *d, uint32_t index)
{
    const lwi_market_side *side = &d->market->sides[LWI_NEAR];
    lwi_port *port = &d->near[index];
    const lwi_edge *end = d->edges + side->first[index + 1];
    int64_t flow = 0;
    double betterment = 0;
    for (const lwi_edge *edge = d->edges + side->first[index]; edge < end; edge++) {
        const lwi_offer *offer = &d->offers[edge->port[LWI_FAR]];
        prefetch_offer(d, edge);
        flow += edge->flow;
        double difference = (double)edge->flow * (offer->quality - (double)port->quality);
        if (!d->market->pushes)
            betterment += difference;
        else if (difference != 0)
            mix_in(&d->far[edge->port[LWI_FAR]], offer, -difference);
        if (offer->price > 0 || edge->has_terms)
            pay_for(d, edge, side->block[index]);
    }
    port->flow = flow;
    port->stock += d->market->pushes ? -flow : flow;
    if (betterment != 0)
        port->quality = lwi_port_number(port->quality + betterment / (double)port->stock);
}

void lwi_market_clear(lw_circuit *circuit, lwi_market *market, double dither)
{
    const lwi_market_side *near = &market->sides[LWI_NEAR], *far = &market->sides[LWI_FAR];
    dealing d = {.circuit = circuit,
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
        propose(&d, p);
    }
    bargain(&d);
    for (uint32_t p = 0; p < near->count; p++)
        settle(&d, p);
    for (uint32_t p = 0; p < far->count; p++) {
        int64_t flow = d.offers[p].room - d.offers[p].left;
        d.far[p].flow = flow;
        d.far[p].stock += market->pushes ? flow : -flow;
    }
}
