/* Links and blocks laid out for the beat. A plan is derived, and is made again after a change. */
#ifndef LWI_CIRCUIT_PLAN_H
#define LWI_CIRCUIT_PLAN_H

#include "circuit/share.h"

/* The near end of a link starts the dealing: a pull input, or a push output. */
enum {
    LWI_NEAR,
    LWI_FAR
};

/* Ports are dealt with in tiles of so many, few enough that a tile's data stays in the cache. */
#define LWI_MARKET_TILE 256

/* What is done to a tile in the first round of dealing. */
enum {
    LWI_OFFER,         /* Far ports say what they have. */
    LWI_PROPOSE,       /* Near ports ask for what they want. */
    LWI_RATION,        /* Far ports cut those who ask for too much. */
    LWI_PROPOSE_AGAIN, /* Near ports that were cut turn elsewhere. */
    LWI_MARKET_STAGES
};

/* A link, as its near port sees it. */
typedef struct lwi_edge {
    int64_t flow;
    uint32_t far; /* A port, in its pool. */
    uint8_t rank;
    bool capped;    /* The far end will accept no more than the present flow. */
    bool cut;       /* No road joins its ends. */
    bool has_terms; /* A top price, a least quality, a transport cost or favour. */
} lwi_edge;

typedef struct lwi_terms {
    double transport, favour;
    float max_price, min_quality; /* Floats, so that a price or a quality equal to one passes. */
    float weight;                 /* That they leave the link with in this beat. */
} lwi_terms;

/* A link, as its far port sees it. */
typedef struct lwi_far_edge {
    uint32_t edge, near;
} lwi_far_edge;

/* All that near ports need of a far one, kept small since they meet these in no order. */
typedef union lwi_offer {
    struct {
        int64_t left;        /* Below 0 while it waits to be rationed. */
        float price, weight; /* Both are negated if it can deal with nobody. */
    } open;
    struct {
        uint32_t block;
        float price, quality;
    } closed;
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
    uint32_t edge_count, step_count;
    lwi_edge *edges; /* By near port, then rank. */

    lwi_terms *terms;        /* Each edge's; set only if it has any. */
    lwi_far_edge *far_edges; /* By far port, then rank. */
    uint8_t *far_ranks;      /* Likewise. */
    int64_t *wants;          /* By near port. */
    uint32_t *options;       /* Twice a near port's uncapped links, plus 1 if it was just cut. */
    lwi_offer *offers;
    uint64_t *steps; /* In order; the low half is a tile times LWI_MARKET_STAGES, plus a stage. */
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

/* steps.c */
void lwi_market_allocate_steps(lwi_scratch *memory, lwi_market *market);
void lwi_market_order_steps(lwi_market *market);

/* cuts.c */
lw_status lwi_cut_links(lw_circuit *circuit, lw_error *error);
/* Tells the far ports, which are saved, so only a beat may. */
void lwi_note_cuts(lw_circuit *circuit);

/* market.c: finds every edge's flow, then moves the fluids and the money. */
void lwi_market_clear(lw_circuit *circuit, lwi_market *market, double dither);

#endif
