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

/* How many queued ports ahead memory is asked for, for each step of a look-up. */
#define PREFETCH_PORTS 6

/* Far ports with up to so many links are rationed in groups with the same number, so that the
 * processor foresees where each loop ends. */
#define FEW_LINKS 8

/* A near port that is cut shares again, unless it has nowhere else to turn. */
static inline void grant(lwi_dealing *d, lwi_far_edge at, int64_t amount)
{
    lwi_edge *edge = &d->market.edges[at.edge];
    bool cut = amount < edge->flow, is_new = cut & !edge->capped;
    uint32_t options = d->market.options[at.near] - 2 * is_new;
    bool again = (is_new | (edge->flow - amount > d->overlooked)) & (options > 0) & !(options & 1);
    d->market.sides[LWI_NEAR].queue[d->waiting[LWI_NEAR]] = at.near;
    d->waiting[LWI_NEAR] += again;
    d->market.options[at.near] = options | again;
    edge->capped |= cut;
    edge->flow = amount;
}

/* In the first round every cut is new, and near ports need no queue. */
static inline void grant_first(lwi_edge *edge, uint32_t *options, int64_t amount)
{
    bool cut = amount < edge->flow;
    *options = (*options - 2 * cut) | cut;
    edge->capped |= cut;
    edge->flow = amount;
}

static void ration(lwi_dealing *d, uint32_t index, bool first_round)
{
    const lwi_market *market = &d->market;
    const uint32_t *first = market->sides[LWI_FAR].first + index;
    const lwi_far_edge *at = market->far_edges + first[0];
    uint32_t count = first[1] - first[0];
    lwi_claim *claims = d->claims;
    for (uint32_t i = 0; i < count; i++)
        claims[i] = (lwi_claim){market->edges[at[i].edge].flow, 0,
                                (double)market->wants[at[i].near], market->far_ranks[first[0] + i]};
    market->offers[index].open.left = lwi_share_out(d->far[index].flow, claims, count, d->dither);
    for (uint32_t i = 0; i < count; i++) {
        if (first_round)
            grant_first(&market->edges[at[i].edge], &market->options[at[i].near], claims[i].share);
        else
            grant(d, at[i], claims[i].share);
    }
}

static inline void ration_alone(const lwi_dealing *d, uint32_t index)
{
    const lwi_market *market = &d->market;
    lwi_far_edge at = market->far_edges[market->sides[LWI_FAR].first[index]];
    grant_first(&market->edges[at.edge], &market->options[at.near], d->far[index].flow);
    market->offers[index].open.left = 0;
}

/* What lwi_share_out() comes to if all links have one rank and none asks for less than its share.
 * Otherwise this does nothing, and gives false. */
LWI_SPECIALISED bool ration_evenly(const lwi_dealing *d, uint32_t index, uint32_t count)
{
    const lwi_market *market = &d->market;
    size_t first = market->sides[LWI_FAR].first[index];
    const lwi_far_edge *at = market->far_edges + first;
    lwi_edge *edges = market->edges;
    uint32_t *options = market->options;
    double weights[FEW_LINKS], weight = 0;
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = (double)(market->wants[at[i].near] & -(int64_t)(edges[at[i].edge].flow > 0));
        weight += weights[i];
    }
    int64_t room = d->far[index].flow, given = 0;
    double level = (double)room / weight, so_far = 0, dither = d->dither;
    bool uneven = market->far_ranks[first] != market->far_ranks[first + count - 1];
    for (uint32_t i = 0; i < count; i++) /* A flow of 0 wraps round, and so does not count. */
        uneven |= (uint64_t)edges[at[i].edge].flow - 1 < (uint64_t)(int64_t)(level * weights[i]);
    if (uneven)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        lwi_edge *edge = &edges[at[i].edge];
        so_far += weights[i];
        int64_t due = (int64_t)(so_far * level + dither) | (so_far >= weight) * LWI_UNCAPPED;
        int64_t share = LWI_MIN(LWI_MIN(due, room) - given, edge->flow);
        given += share;
        grant_first(edge, &options[at[i].near], share);
    }
    market->offers[index].open.left = room - given;
    return true;
}

/* NOLINTBEGIN(clang-analyzer-core.*): it cannot count lists that are filled with no branch. */
LWI_SPECIALISED void ration_group(lwi_dealing *d, uint32_t begin, const uint8_t *group, size_t size,
                                  uint32_t links)
{
    for (size_t i = 0; i < size; i++) {
        if (links > FEW_LINKS || !ration_evenly(d, begin + group[i], links))
            ration(d, begin + group[i], true);
    }
}

void lwi_market_ration(lwi_dealing *d, uint32_t begin, uint32_t end)
{
    _Static_assert(LWI_MARKET_TILE <= 256, "a place in a tile must fit in a byte");
    const uint32_t *first = d->market.sides[LWI_FAR].first + begin;
    const lwi_offer *offers = d->market.offers + begin;
    uint8_t short_ports[LWI_MARKET_TILE], groups[FEW_LINKS + 2][LWI_MARKET_TILE];
    size_t count = 0, sizes[FEW_LINKS + 2] = {0};
    for (size_t p = 0; p < end - begin; p++) {
        short_ports[count] = (uint8_t)p;
        count += offers[p].open.left < 0;
    }
    for (size_t i = 0; i < count; i++) {
        size_t p = short_ports[i], links = LWI_MIN(first[p + 1] - first[p], FEW_LINKS + 1);
        groups[links][sizes[links]++] = (uint8_t)p;
    }
    d->rationed = first[end - begin];
    for (size_t i = 0; i < sizes[1]; i++)
        ration_alone(d, begin + groups[1][i]);
    ration_group(d, begin, groups[2], sizes[2], 2);
    ration_group(d, begin, groups[3], sizes[3], 3);
    ration_group(d, begin, groups[4], sizes[4], 4);
    for (uint32_t links = 5; links <= FEW_LINKS + 1; links++)
        ration_group(d, begin, groups[links], sizes[links], links);
}
/* NOLINTEND(clang-analyzer-core.*) */

static inline lwi_claim near_claim(const lwi_market *market, const lwi_edge *edge)
{
    float weight = edge->has_terms ? lwi_terms_of(market, edge)->weight
                                   : fabsf(market->offers[edge->far].open.weight);
    int64_t cap = LWI_MAX(edge->flow, !edge->capped * LWI_UNCAPPED);
    return (lwi_claim){cap, 0, weight, edge->rank};
}

/* A far port joins the queue when it is first asked for too much. */
static inline void ask_again(lwi_dealing *d, lwi_edge *edge, int64_t amount)
{
    int64_t *left = &d->market.offers[edge->far].open.left, before = *left;
    *left -= (amount - edge->flow) & -(int64_t)(before >= 0);
    d->market.sides[LWI_FAR].queue[d->waiting[LWI_FAR]] = edge->far;
    d->waiting[LWI_FAR] += (before ^ *left) < 0;
    edge->flow = amount;
}

static void propose_again(lwi_dealing *d, uint32_t index)
{
    const uint32_t *first = d->market.sides[LWI_NEAR].first + index;
    lwi_edge *edges = d->market.edges + first[0];
    uint32_t count = first[1] - first[0];
    if (count == 2) {
        lwi_claim a = near_claim(&d->market, edges), b = near_claim(&d->market, edges + 1);
        int64_t second;
        ask_again(d, edges, lwi_share_between(d->market.wants[index], a, b, d->dither, &second));
        ask_again(d, edges + 1, second);
        return;
    }
    lwi_claim *claims = d->claims;
    for (uint32_t i = 0; i < count; i++)
        claims[i] = near_claim(&d->market, &edges[i]);
    lwi_share_out(d->market.wants[index], claims, count, d->dither);
    for (uint32_t i = 0; i < count; i++)
        ask_again(d, &edges[i], claims[i].share);
}

void lwi_market_propose_again(lwi_dealing *d, uint32_t begin, uint32_t end)
{
    uint32_t *options = d->market.options, turning[LWI_MARKET_TILE];
    size_t count = 0;
    for (size_t p = begin; p < end; p++) {
        turning[count] = (uint32_t)p;
        count += options[p] & (options[p] > 1);
        options[p] &= ~1u;
    }
    for (size_t i = 0; i < count; i++)
        propose_again(d, turning[i]); /* NOLINT(clang-analyzer-core.CallAndMessage): as above. */
}

static void ration_queue(lwi_dealing *d)
{
    const lwi_market *market = &d->market;
    const uint32_t *queue = market->sides[LWI_FAR].queue, *first = market->sides[LWI_FAR].first;
    for (size_t i = 0, count = d->waiting[LWI_FAR]; i < count; i++) {
        if (i + 3 * PREFETCH_PORTS < count) {
            uint32_t nearer = queue[i + 2 * PREFETCH_PORTS], nearest = queue[i + PREFETCH_PORTS];
            LWI_PREFETCH(&first[queue[i + 3 * PREFETCH_PORTS]]);
            LWI_PREFETCH(&market->far_edges[first[nearer]]);
            LWI_PREFETCH(&market->far_ranks[first[nearer]]);
            LWI_PREFETCH(&market->offers[nearer]);
            LWI_PREFETCH(&d->far[nearer].flow);
            for (uint32_t e = first[nearest]; e < first[nearest + 1]; e++) {
                LWI_PREFETCH(&market->edges[market->far_edges[e].edge]);
                LWI_PREFETCH(&market->wants[market->far_edges[e].near]);
                LWI_PREFETCH(&market->options[market->far_edges[e].near]);
            }
        }
        ration(d, queue[i], false);
    }
    d->waiting[LWI_FAR] = 0;
}

static void propose_queue(lwi_dealing *d)
{
    const lwi_market *market = &d->market;
    const uint32_t *queue = market->sides[LWI_NEAR].queue, *first = market->sides[LWI_NEAR].first;
    for (size_t i = 0, count = d->waiting[LWI_NEAR]; i < count; i++) {
        if (i + 3 * PREFETCH_PORTS < count) {
            uint32_t nearer = queue[i + 2 * PREFETCH_PORTS], nearest = queue[i + PREFETCH_PORTS];
            LWI_PREFETCH(&first[queue[i + 3 * PREFETCH_PORTS]]);
            LWI_PREFETCH(&market->edges[first[nearer]]);
            LWI_PREFETCH(&market->wants[nearer]);
            LWI_PREFETCH(&market->options[nearer]);
            for (uint32_t e = first[nearest]; e < first[nearest + 1]; e++)
                LWI_PREFETCH(&market->offers[market->edges[e].far]);
        }
        if (--market->options[queue[i]])
            propose_again(d, queue[i]);
    }
    d->waiting[LWI_NEAR] = 0;
}

void lwi_bargain(lwi_dealing *d)
{
    for (uint32_t round = 1; d->waiting[LWI_FAR]; round++) {
        /* Rounding the same way each time would add up around a cycle. */
        d->dither = lwi_dither(d->circuit->beat + round);
        d->overlooked = round < PATIENT_ROUNDS ? ROUNDING : LWI_UNCAPPED;
        ration_queue(d);
        propose_queue(d);
    }
}
