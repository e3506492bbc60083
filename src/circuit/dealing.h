/* A market while it is being cleared. */
#ifndef LWI_CIRCUIT_DEALING_H
#define LWI_CIRCUIT_DEALING_H

#include "circuit/plan.h"

#define LWI_UNCAPPED LW_CIRCUIT_MAX_AMOUNT

typedef struct lwi_dealing {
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
} lwi_dealing;

static inline lwi_claim lwi_near_claim(const lwi_edge *edge)
{
    return (lwi_claim){edge->cap, 0, edge->weight, edge->rank[LWI_NEAR]};
}

static inline void lwi_ask(lwi_dealing *d, lwi_edge *edge, int64_t amount)
{
    uint32_t port = edge->port[LWI_FAR];
    int64_t before = d->offers[port].left, after = before - (before < 0 ? 0 : amount - edge->flow);
    d->queues[LWI_FAR][d->waiting[LWI_FAR]] = port;
    d->waiting[LWI_FAR] += (before ^ after) < 0;
    d->offers[port].left = after;
    edge->flow = amount;
}

static inline void lwi_propose(lwi_dealing *d, uint32_t index)
{
    const uint32_t *first = d->market->sides[LWI_NEAR].first + index;
    lwi_edge *edges = d->edges + first[0];
    uint32_t count = first[1] - first[0];
    if (count == 2) {
        int64_t second;
        lwi_ask(d, edges,
                lwi_share_between(d->bids[index].want, lwi_near_claim(edges),
                                  lwi_near_claim(edges + 1), d->dither, &second));
        lwi_ask(d, edges + 1, second);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        d->claims[i] = lwi_near_claim(&edges[i]);
    lwi_share_out(d->bids[index].want, d->claims, count, d->dither);
    for (uint32_t i = 0; i < count; i++)
        lwi_ask(d, &edges[i], d->claims[i].share);
}

/* Goes on from the first proposals until no far port is asked for too much. */
void lwi_bargain(lwi_dealing *d);

#endif
