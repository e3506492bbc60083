/* Links and blocks laid out for the beat. A plan is derived, and is made again after a change. */
#ifndef LWI_CIRCUIT_PLAN_H
#define LWI_CIRCUIT_PLAN_H

#include "circuit/share.h"

/* The near end of a link starts the dealing: a pull input, or a push output. */
enum {
    LWI_NEAR,
    LWI_FAR
};

/* A sweep asks for memory so many edges ahead. So many blank ones follow the last. */
#define LWI_EDGES_AHEAD 48

typedef struct lwi_edge {
    int64_t flow;
    int64_t cap;      /* The most that the far end will accept, as far as is known. */
    uint32_t port[2]; /* Near and far, in their pools. */
    float weight;
    uint8_t rank[2];
    bool cut;       /* No road joins its ends. */
    bool has_terms; /* A top price, a least quality, a transport cost or favour. */
} lwi_edge;

/* What the dealing needs of a port lies in one cache line, since ports are met in no order. */
typedef struct lwi_bid {
    int64_t want;
    uint32_t options; /* Twice its uncapped links, plus 1 if it is queued. */
} lwi_bid;

typedef struct lwi_offer {
    int64_t room; /* The most that it gives or takes. */
    int64_t left; /* Below 0 while it is queued, to be counted afresh. */
    float price, weight, quality;
    uint32_t block;
} lwi_offer;

typedef struct lwi_market_side {
    uint32_t kind, count; /* Of its ports. */
    uint32_t *first;      /* Where each port's edges start, and after the last. */
    uint32_t *block;
    uint32_t *queue;
} lwi_market_side;

/* All links that pull, or all that push. */
typedef struct lwi_market {
    bool pushes, has_transport;
    uint32_t edge_count;
    lwi_edge *edges;     /* By near port, then rank. */
    uint32_t *far_order; /* Edges by far port, then rank. */
    uint32_t *links;     /* Each edge's. */
    lwi_bid *bids;
    lwi_offer *offers;
    lwi_market_side sides[2];
} lwi_market;

typedef struct lwi_circuit_plan {
    lwi_scratch memory;
    lwi_market markets[2];
    lwi_claim *claims;         /* For the port with the most links. */
    uint32_t *by_type;         /* Blocks. */
    uint32_t *type_starts;     /* In `by_type`. */
    uint64_t *batch_ids;       /* For the callback with the most blocks. */
    lw_circuit_port *batch;    /* Likewise. */
    double (*prices)[2];       /* For the census: by fluid, stores' sales and their worth. */
    struct lwi_class *classes; /* For the census: by the fluid of their people. */
} lwi_circuit_plan;

/* Brings the plan up to date with blocks, links and roads. On failure the state is as it was. */
lw_status lwi_circuit_prepare(lw_circuit *circuit, lw_error *error);

/* cuts.c */
lw_status lwi_cut_links(lw_circuit *circuit, lw_error *error);
/* Tells the far ports, which are saved, so only a beat may. */
void lwi_note_cuts(lw_circuit *circuit);

/* market.c: finds every edge's flow, then moves the fluids and the money. */
void lwi_market_clear(lw_circuit *circuit, lwi_market *market, double dither);

#endif
