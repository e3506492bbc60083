/* Finding the flows, by deferred acceptance for divisible goods (Alkan and Gale 2003).
 *
 * Each near port shares out what it wants over its links. A far port that is asked for too much
 * shares out what it has, and caps the links that it cut. Their near ports then share again. Every
 * port acts on what the last round left, so the order of blocks affects only the rounding. */
#include "circuit/dealing.h"

/* Around a cycle, a small amount can displace itself again and again. After this many
 * rounds a port shares again only when one of its links is cut for the first time. */
#define PATIENT_ROUNDS 256

/* A further cut of no more than this is only rounding, which would go round cycles and add up. */
#define ROUNDING 2

/* With more than one far port in so many queued, a sweep is faster than the queue. */
#define SWEEP_SHARE 8

/* How many queued ports ahead memory is asked for, for each step of a look-up. */
#define PREFETCH_PORTS 6

static inline lwi_claim far_claim(const lwi_dealing *d, const lwi_edge *edge)
{
    return (lwi_claim){edge->flow, 0, (double)d->bids[edge->port[LWI_NEAR]].want,
                       edge->rank[LWI_FAR]};
}

/* A near port that is cut shares again, unless it has nowhere else to turn. */
static inline void grant(lwi_dealing *d, lwi_edge *edge, int64_t amount)
{
    uint32_t port = edge->port[LWI_NEAR];
    bool cut = amount < edge->flow, is_new = cut & (edge->cap == LWI_UNCAPPED);
    uint32_t options = d->bids[port].options - 2 * is_new;
    bool again = (is_new | (edge->flow - amount > d->overlooked)) & (options > 0) & !(options & 1);
    d->queues[LWI_NEAR][d->waiting[LWI_NEAR]] = port;
    d->waiting[LWI_NEAR] += again;
    d->bids[port].options = options | again;
    edge->cap = cut ? amount : edge->cap;
    edge->flow = amount;
}

static inline void ration(lwi_dealing *d, uint32_t index)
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
static void ration_all(lwi_dealing *d)
{
    const lwi_market *market = d->market;
    const lwi_market_side *far = &market->sides[LWI_FAR];
    uint32_t ahead = 0;
    for (uint32_t p = 0; p < far->count; p++) {
        uint32_t goal = LWI_MIN(far->first[p + 1] + LWI_EDGES_AHEAD, market->edge_count);
        for (; ahead < goal; ahead++) {
            uint32_t sooner = ahead - LWI_MIN(ahead, LWI_EDGES_AHEAD / 2);
            LWI_PREFETCH(&d->edges[market->far_order[ahead]]);
            LWI_PREFETCH(&d->bids[d->edges[market->far_order[sooner]].port[LWI_NEAR]]);
        }
        if (d->offers[p].left < 0)
            ration(d, p);
    }
}

static void ration_queue(lwi_dealing *d)
{
    const uint32_t *queue = d->queues[LWI_FAR], *first = d->market->sides[LWI_FAR].first;
    const uint32_t *order = d->market->far_order;
    for (size_t i = 0, count = d->waiting[LWI_FAR]; i < count; i++) {
        if (i + 4 * PREFETCH_PORTS < count) {
            uint32_t nearer = queue[i + 2 * PREFETCH_PORTS], nearest = queue[i + PREFETCH_PORTS];
            LWI_PREFETCH(&first[queue[i + 4 * PREFETCH_PORTS]]);
            LWI_PREFETCH(&order[first[queue[i + 3 * PREFETCH_PORTS]]]);
            LWI_PREFETCH(&d->offers[nearer]);
            for (uint32_t e = first[nearer]; e < first[nearer + 1]; e++)
                LWI_PREFETCH(&d->edges[order[e]]);
            for (uint32_t e = first[nearest]; e < first[nearest + 1]; e++)
                LWI_PREFETCH(&d->bids[d->edges[order[e]].port[LWI_NEAR]]);
        }
        ration(d, queue[i]);
    }
}

static void propose_again(lwi_dealing *d)
{
    const uint32_t *queue = d->queues[LWI_NEAR], *first = d->market->sides[LWI_NEAR].first;
    for (size_t i = 0, count = d->waiting[LWI_NEAR]; i < count; i++) {
        if (i + 2 * PREFETCH_PORTS < count) {
            LWI_PREFETCH(&first[queue[i + 2 * PREFETCH_PORTS]]);
            LWI_PREFETCH(&d->bids[queue[i + 2 * PREFETCH_PORTS]]);
            LWI_PREFETCH(&d->edges[first[queue[i + PREFETCH_PORTS]]]);
        }
        if (--d->bids[queue[i]].options)
            lwi_propose(d, queue[i]);
    }
    d->waiting[LWI_NEAR] = 0;
}

void lwi_bargain(lwi_dealing *d)
{
    for (uint32_t round = 0; d->waiting[LWI_FAR]; round++) {
        /* Rounding the same way each time would add up around a cycle. */
        d->dither = lwi_dither(d->circuit->beat + round);
        d->overlooked = round < PATIENT_ROUNDS ? ROUNDING : LWI_UNCAPPED;
        if (d->waiting[LWI_FAR] > d->market->sides[LWI_FAR].count / SWEEP_SHARE) {
            ration_all(d);
        } else {
            ration_queue(d);
        }
        d->waiting[LWI_FAR] = 0;
        propose_again(d);
    }
}
