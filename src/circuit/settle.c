/* Moving the fluids and the money, once every edge has its flow. */
#include "circuit/dealing.h"

void lwi_market_close(lwi_dealing *d, uint32_t begin, uint32_t end)
{
    const uint32_t *blocks = d->market.sides[LWI_FAR].block;
    int64_t sign = d->market.pushes ? 1 : -1;
    lwi_offer *offers = d->market.offers;
    lwi_port *ports = d->far;
    for (size_t p = begin; p < end; p++) {
        lwi_port *port = &ports[p];
        port->flow -= offers[p].open.left;
        port->stock += sign * port->flow;
        if (port->price > 0)
            LWI_PREFETCH(&d->circuit->money[blocks[p]]);
        offers[p].closed.block = blocks[p];
        offers[p].closed.price = port->price;
        offers[p].closed.quality = port->quality;
    }
    d->opened = end;
}

/* `betterment` is an amount that came in, times what its quality has over the port's. */
static void mix_in(lwi_port *port, double betterment)
{
    port->quality = lwi_port_number(port->quality + betterment / (double)port->stock);
}

static void pay_transport(const lwi_dealing *d, const lwi_edge *edge, uint32_t buyer)
{
    lwi_pay(d->circuit, buyer, lwi_city_of(d->circuit, buyer),
            (double)edge->flow * lwi_terms_of(&d->market, edge)->transport);
}

LWI_SPECIALISED void settle_all(const lwi_dealing *d, uint32_t begin, uint32_t end, bool pushes)
{
    const uint32_t *first = d->market.sides[LWI_NEAR].first;
    const uint32_t *blocks = d->market.sides[LWI_NEAR].block;
    const lwi_offer *offers = d->market.offers;
    const lwi_edge *edges = d->market.edges, *edge = edges + first[begin];
    int64_t *money = d->circuit->money;
    lwi_port *port = d->near + begin;
    for (size_t p = begin; p < end; p++, port++) {
        lwi_fetch_ahead(d, port, edge, p - begin);
        int64_t flow = 0;
        double betterment = 0;
        float quality = port->quality;
        for (const lwi_edge *stop = edges + first[p + 1]; edge < stop; edge++) {
            const lwi_offer *offer = &offers[edge->far];
            flow += edge->flow;
            if (offer->closed.quality != quality) {
                double difference = (double)edge->flow * (offer->closed.quality - (double)quality);
                if (!pushes)
                    betterment += difference;
                else if (difference != 0)
                    mix_in(&d->far[edge->far], -difference);
            }
            uint32_t buyer = pushes ? offer->closed.block : blocks[p];
            if (offer->closed.price > 0) {
                int64_t paid = lwi_amount((double)edge->flow * offer->closed.price, money[buyer]);
                money[buyer] -= paid;
                money[pushes ? blocks[p] : offer->closed.block] += paid;
            }
            if (edge->has_terms && edge->flow)
                pay_transport(d, edge, buyer);
        }
        port->flow = flow;
        port->stock += pushes ? -flow : flow;
        if (betterment != 0)
            mix_in(port, betterment);
    }
}

void lwi_market_settle(const lwi_dealing *d, uint32_t begin, uint32_t end)
{
    if (d->market.pushes)
        settle_all(d, begin, end, true);
    else
        settle_all(d, begin, end, false);
}
