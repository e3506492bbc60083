/* A market while it is being cleared. Meanwhile a far port's `flow` holds its room: the most that
 * it gives or takes in this beat. */
#ifndef LWI_CIRCUIT_DEALING_H
#define LWI_CIRCUIT_DEALING_H

#include "circuit/plan.h"

#define LWI_UNCAPPED LW_CIRCUIT_MAX_AMOUNT

/* A sweep asks for memory so many near ports ahead. */
#define LWI_PORTS_AHEAD 32

/* For a function that is compiled anew for each constant that it is called with. */
#ifdef __GNUC__
#define LWI_SPECIALISED static inline __attribute__((always_inline))
#else
#define LWI_SPECIALISED static inline
#endif

typedef struct lwi_dealing {
    lw_circuit *circuit;
    lwi_market market;
    lwi_port *near, *far;
    lwi_claim *claims;
    double dither;
    uint32_t opened;    /* The far port after the last to offer, or to close. */
    uint32_t rationed;  /* The far edge after the last to be rationed. */
    size_t waiting[2];  /* In each side's queue. */
    int64_t overlooked; /* A further cut of up to this is not worth sharing again. */
} lwi_dealing;

static inline lwi_terms *lwi_terms_of(const lwi_market *market, const lwi_edge *edge)
{
    return &market->terms[edge - market->edges];
}

/* The work on far ports is too light to hide the wait for memory. So while near ports deal, each
 * asks for what follows its own, and for its `place` in the far tile that most likely comes next.
 */
static inline void lwi_fetch_ahead(const lwi_dealing *d, const lwi_port *near,
                                   const lwi_edge *edges, size_t place)
{
    LWI_PREFETCH_AHEAD(near, LWI_PORTS_AHEAD);
    LWI_PREFETCH_AHEAD(edges, 2 * LWI_PORTS_AHEAD);
    LWI_PREFETCH_AHEAD(d->far, d->opened + place);
    LWI_PREFETCH_AHEAD(d->market.offers, d->opened + place);
}

/* Each of these takes the ports of one tile, from `begin` up to `end`. */

/* propose.c */
void lwi_market_offer(lwi_dealing *d, uint32_t begin, uint32_t end);
void lwi_market_propose(const lwi_dealing *d, uint32_t begin, uint32_t end);

/* bargain.c */
void lwi_market_ration(lwi_dealing *d, uint32_t begin, uint32_t end);
void lwi_market_propose_again(lwi_dealing *d, uint32_t begin, uint32_t end);

/* settle.c: far ports close before the near ports that are linked to them settle. */
void lwi_market_close(lwi_dealing *d, uint32_t begin, uint32_t end);
void lwi_market_settle(const lwi_dealing *d, uint32_t begin, uint32_t end);

/* bargain.c: goes on from the first round until no far port is asked for too much. */
void lwi_bargain(lwi_dealing *d);

#endif
