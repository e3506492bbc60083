/* The opening of a market: what each far port offers, and what each near port first asks for. */
#include "circuit/dealing.h"

/* Each of a block's inputs may spend an equal part of its money, so none can overdraw. */
static inline int64_t affordable(const lwi_dealing *d, uint32_t side, uint32_t port, int64_t amount,
                                 double price)
{
    const lwi_market_side *buyers = &d->market.sides[side];
    double money = (double)d->circuit->money[buyers->block[port]];
    if ((double)amount * price * LW_CIRCUIT_MAX_PORTS < money)
        return amount;
    money /= lwi_type_of(d->circuit, buyers->block[port])->kind_count[buyers->kind];
    return lwi_amount(money / price, amount);
}

static double dearest_transport(const lwi_dealing *d, uint32_t port)
{
    const lwi_market *market = &d->market;
    const uint32_t *first = market->sides[LWI_FAR].first;
    double dearest = 0;
    for (uint32_t i = first[port]; i < first[port + 1]; i++) {
        uint32_t edge = market->far_edges[i].edge;
        if (market->edges[edge].has_terms)
            dearest = LWI_MAX(dearest, market->terms[edge].transport);
    }
    return dearest;
}

static inline int64_t room_for_pushes(const lwi_dealing *d, uint32_t index, lwi_port *port)
{
    int64_t room = LWI_MIN(port->limit, lwi_room(port));
    double price = port->price + (d->market.has_transport ? dearest_transport(d, index) : 0);
    int64_t paid_for = price > 0 ? affordable(d, LWI_FAR, index, room, price) : room;
    port->hindrance = paid_for < room ? LWI_HINDERED_BY_MONEY : LWI_HINDERED_NOT;
    return paid_for;
}

void lwi_market_offer(lwi_dealing *d, uint32_t begin, uint32_t end)
{
    static const float signs[2] = {-1, 1};
    lwi_offer *offers = d->market.offers;
    for (uint32_t p = begin; p < end; p++) {
        lwi_port *port = &d->far[p];
        int64_t room =
            d->market.pushes ? room_for_pushes(d, p, port) : LWI_MIN(port->limit, port->stock);
        float sign = signs[(room > 0) & (port->weight > 0)];
        port->flow = offers[p].open.left = room;
        offers[p].open.price = port->price * sign;
        offers[p].open.weight = port->weight * sign;
    }
    d->opened = end;
}

/* What a near port finds over its links. */
typedef struct survey {
    double weights, worth; /* The sums of weights, and of prices by weight. */
    double dearest;        /* Among those that are open. */
    uint32_t open;
} survey;

/* Adds transport to the price, which turns custom away as a dearer seller's price would. Gives a
 * weight of 0 if the link's terms are not met. */
static float apply_terms(const lwi_dealing *d, const lwi_port *near, const lwi_edge *edge,
                         float weight, double *price)
{
    const lwi_terms *terms = lwi_terms_of(&d->market, edge);
    const lwi_port *giver = d->market.pushes ? near : &d->far[edge->far];
    double bare = *price;
    *price += terms->transport;

    if (lwi_port_number(*price) > terms->max_price ||
        (terms->min_quality > 0 && giver->quality < terms->min_quality))
        return 0;
    double kept = bare > 0 ? bare / *price : 1;
    return lwi_port_weight(weight * terms->favour * (kept * kept) * (kept * kept));
}

/* A weight above 0 opens a link. It and the price have one sign, so their product needs none. */
LWI_SPECIALISED lwi_claim open_link(lwi_edge *edge, double weight, double price, survey *found)
{
    bool open = weight > 0;
    edge->capped = !open;
    found->open += open;
    found->weights += fabs(weight);
    found->worth += weight * price;
    found->dearest = LWI_MAX(found->dearest, price);
    return (lwi_claim){open * LWI_UNCAPPED, 0, fabs(weight), edge->rank};
}

static inline lwi_claim open_any_link(const lwi_dealing *d, const lwi_port *near, lwi_edge *edge,
                                      survey *found)
{
    const lwi_offer *offer = &d->market.offers[edge->far];
    double price = fabsf(offer->open.price);
    float weight = edge->cut ? 0 : fabsf(offer->open.weight);
    if (edge->has_terms) {
        weight = apply_terms(d, near, edge, weight, &price);
        lwi_terms_of(&d->market, edge)->weight = weight;
    }
    double sign = ((weight > 0) & (offer->open.weight > 0)) ? 1 : -1;
    return open_link(edge, weight * sign, price * sign, found);
}

/* What a near port can move. `stranded` is its hindrance if no link serves. */
LWI_SPECIALISED int64_t want_of(const lwi_dealing *d, uint32_t index, const survey *found,
                                uint32_t stranded, bool pushes)
{
    lwi_port *port = &d->near[index];
    d->market.options[index] = 2 * found->open;
    port->hindrance = found->weights > 0 ? LWI_HINDERED_NOT : stranded;
    if (pushes)
        return d->market.wants[index] = LWI_MIN(port->limit, port->stock);
    if (found->weights > 0)
        port->price = lwi_port_number(found->worth / found->weights);
    int64_t want = LWI_MIN(port->limit, lwi_room(port));
    int64_t paid_for =
        found->dearest > 0 ? affordable(d, LWI_NEAR, index, want, found->dearest) : want;
    if (paid_for < want)
        port->hindrance = LWI_HINDERED_BY_MONEY;
    return d->market.wants[index] = paid_for;
}

/* What is left stops at -1, so that no number of links can wrap it round. */
static inline void ask(lwi_edge *edge, lwi_offer *offer, int64_t amount)
{
    edge->flow = amount;
    offer->open.left = LWI_MAX(offer->open.left - amount, -1);
}

static void propose_to_any(const lwi_dealing *d, uint32_t index, lwi_edge *edges, uint32_t count)
{
    survey found = {0};
    bool all_cut = count > 0;
    lwi_claim *claims = d->claims;
    for (uint32_t i = 0; i < count; i++) {
        claims[i] = open_any_link(d, &d->near[index], &edges[i], &found);
        all_cut &= edges[i].cut;
    }
    uint32_t stranded = all_cut ? LWI_HINDERED_BY_ROADS : LWI_HINDERED_UNLINKED;
    lwi_share_among(want_of(d, index, &found, stranded, d->market.pushes), claims, count,
                    d->dither);
    for (uint32_t i = 0; i < count; i++)
        ask(&edges[i], &d->market.offers[edges[i].far], claims[i].share);
}

/* Two links that have no terms and are not cut need no loops, and no memory for their claims. */
LWI_SPECIALISED void propose_to_two(const lwi_dealing *d, uint32_t index, lwi_edge *edges,
                                    bool pushes)
{
    lwi_offer *one = &d->market.offers[edges[0].far], *two = &d->market.offers[edges[1].far];
    survey found = {0};
    lwi_claim a = open_link(&edges[0], one->open.weight, one->open.price, &found);
    lwi_claim b = open_link(&edges[1], two->open.weight, two->open.price, &found);
    int64_t want = want_of(d, index, &found, LWI_HINDERED_UNLINKED, pushes), second;
    ask(&edges[0], one, lwi_share_between(want, a, b, d->dither, &second));
    ask(&edges[1], two, second);
}

LWI_SPECIALISED void propose_all(const lwi_dealing *d, uint32_t begin, uint32_t end, bool pushes)
{
    const uint32_t *first = d->market.sides[LWI_NEAR].first;
    for (size_t p = begin; p < end; p++) {
        lwi_edge *edges = d->market.edges + first[p];
        uint32_t count = first[p + 1] - first[p];
        lwi_fetch_ahead(d, d->near + p, edges, p - begin);
        size_t soon = d->rationed + first[p] - first[begin];
        LWI_PREFETCH_AHEAD(d->market.far_edges, soon);
        LWI_PREFETCH_AHEAD(d->market.far_ranks, soon);
        if (count == 2 && !(edges[0].cut | edges[0].has_terms | edges[1].cut | edges[1].has_terms))
            propose_to_two(d, (uint32_t)p, edges, pushes);
        else
            propose_to_any(d, (uint32_t)p, edges, count);
    }
}

void lwi_market_propose(const lwi_dealing *d, uint32_t begin, uint32_t end)
{
    if (d->market.pushes)
        propose_all(d, begin, end, true);
    else
        propose_all(d, begin, end, false);
}
