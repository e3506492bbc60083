/* A circuit's state. What every beat reads of every block is kept small and apart from the rest. */
#ifndef LWI_CIRCUIT_H
#define LWI_CIRCUIT_H

#include "circuit/content.h"

#define LWI_UNIT ((double)LW_CIRCUIT_UNIT)

/* The conductance of no resistance at all. Beside it, any other gets nothing. */
#define LWI_MAX_WEIGHT 1e30

/* Asks memory for the item so many further on in an array, which may have ended before that. */
/* NOLINTBEGIN(performance-no-int-to-ptr): a pointer may not be stepped past its array. */
#define LWI_PREFETCH_AHEAD(item, count)                                                            \
    LWI_PREFETCH((const void *)((uintptr_t)(item) + (count) * sizeof *(item)))
/* NOLINTEND(performance-no-int-to-ptr) */

/* What kept a port from its fill in the last beat. */
enum {
    LWI_HINDERED_NOT,
    LWI_HINDERED_BY_MONEY,
    LWI_HINDERED_BY_ROADS,
    LWI_HINDERED_UNLINKED /* No link meets its terms. */
};

/* Saved whole. */
typedef struct lwi_port {
    int64_t stock, limit, flow;
    double memory; /* What a seller has come to expect: a margin, or a warehouse's price. */
    float price, quality;
    float weight; /* Conductance. */
    uint16_t hindrance;
    uint16_t cut_off; /* 1 at the far end of links that all lacked a road in the last beat. */
} lwi_port;

typedef struct lwi_circuit_block {
    /* Saved whole, up to `first`. */
    double scale, condition;
    float weather, yield, activity, season_shift;
    uint32_t type, parent; /* The parent is an index, or LWI_NO_INDEX. */
    uint32_t phase;        /* Staggers its integrators; from its position, and not from its age. */
    uint8_t state, limit, limit_port;
    uint8_t fresh; /* It has yet to read its surroundings. */
    uint32_t first[LWI_PORT_KINDS];
} lwi_circuit_block;

/* Saved whole. All are from 0 to LWI_MAX_WEIGHT. */
typedef struct lwi_books {
    double upkeep, markup, advertising;
    double progress;
    double days;    /* In its present state. */
    double arrears; /* Days of overhead that are unpaid. */
    double capital; /* The money that it wants at hand. */
    double effort;  /* The share of its capacity that it means to use. */
    double usual;   /* The share that it has used lately. */
    double appeal, health, customers, market_share; /* From its surroundings. */
    double going_price, passers_by;                 /* A store's, from its city's census. */
    double wage, amenity;                           /* A city's. */
    double employment, fed;                         /* Of households. */
} lwi_books;

enum {
    LWI_BIRTHS,
    LWI_DEATHS,
    LWI_ARRIVALS,
    LWI_DEPARTURES,
    LWI_RECORDS
};

typedef struct lwi_affairs {
    /* Saved whole, up to `first_disc`. */
    double position[3];
    lwi_books books;
    int64_t records[LWI_RECORDS]; /* Of households. */
    uint32_t owner;               /* An index, or LWI_NO_INDEX. */
    uint32_t closed;              /* By the host, so its city leaves it bankrupt. */

    uint32_t first_disc;                /* Its modifiers in the pool, then its integrators. */
    uint32_t first_member, next_member; /* A parent's blocks, from the highest index down. */
} lwi_affairs;

typedef struct lwi_link {
    /* Saved whole, up to `edge`. */
    int64_t flow; /* Holds only while it has no edge. */
    double max_price, min_quality, transport, favour;
    uint32_t block[2]; /* From and to, as are the next two. */
    uint8_t port[2], rank[2];
    uint32_t automatic;
    uint32_t edge; /* In the plan, or LWI_NO_INDEX. */
    uint32_t pushes;
} lwi_link;

/* A modifier or an integrator that the host added. Saved whole. */
typedef struct lwi_loose_disc {
    uint32_t plane, index;
    uint32_t block; /* Or LWI_NO_INDEX. */
    uint32_t profile;
} lwi_loose_disc;

typedef struct lwi_loose_discs {
    lwi_ids ids;
    lwi_loose_disc *at;
    size_t capacity;
} lwi_loose_discs;

/* A block's ports of one kind lie together in that kind's pool. Removal leaves holes of zeros. */
typedef struct lwi_port_pool {
    lwi_port *at;
    size_t used, capacity, holes;
} lwi_port_pool;

struct lw_circuit {
    lw_context *context;
    const struct lwi_recipe_kernels *kernels;
    lw_circuit_desc desc; /* Its time is the present. */
    uint64_t beat;
    double beat_days, year_days;
    lwi_circuit_content content;
    lwi_tally money_tally;

    lwi_ids block_ids;
    lwi_circuit_block *blocks;
    lwi_affairs *affairs;
    int64_t *money;
    size_t block_capacity, affairs_capacity, money_capacity;
    lwi_port_pool pools[LWI_PORT_KINDS];
    uint32_t *discs; /* Indexes in planes. */
    size_t discs_used, disc_capacity;

    lwi_ids link_ids;
    lwi_link *links;
    size_t link_capacity;
    lwi_loose_discs modifiers, integrators;

    const lw_roads *roads;
    bool has_roads; /* After a load, this may be set while `roads` is not. */

    struct lwi_circuit_plan *plan; /* Or NULL. */
    bool plan_is_stale, roads_are_stale;
    bool cuts_are_new; /* Since the last beat. */
    uint64_t road_layout;
};

/* A value fit to keep: never negative, NaN, huge or near to denormal. */
static inline double lwi_bounded(double x)
{
    return x > 1 / LWI_MAX_WEIGHT ? LWI_MIN(x, LWI_MAX_WEIGHT) : 0;
}

/* Likewise a price or a quality. The limit, as a float, is just below itself. */
static inline float lwi_port_number(double x)
{
    return (float)LWI_MIN(lwi_bounded(x), LW_CIRCUIT_MAX_NUMBER);
}

/* Likewise a conductance, which stays above 0 if it was. */
static inline float lwi_port_weight(double x)
{
    return x > 0 ? (float)lwi_clamp(x, 1 / LWI_MAX_WEIGHT, LWI_MAX_WEIGHT) : 0.0f;
}

static inline float lwi_conductance(double resistance)
{
    return resistance > 1 / LWI_MAX_WEIGHT ? (float)lwi_bounded(1 / resistance)
                                           : (float)LWI_MAX_WEIGHT;
}

/* Rounds down to an amount from 0 to `most`, which is not negative. */
static inline int64_t lwi_amount(double x, int64_t most)
{
    int64_t amount = (int64_t)lwi_clamp(x, 0, (double)LW_CIRCUIT_MAX_MONEY);
    return LWI_MIN(amount, most);
}

static inline void lwi_tally_add(uint64_t sum[2], int64_t amount)
{
    sum[0] += (uint64_t)amount;
    sum[1] += sum[0] < (uint64_t)amount;
}

static inline int64_t lwi_room(const lwi_port *port)
{
    return LW_CIRCUIT_MAX_AMOUNT - port->stock;
}

/* Mixing averages the quality. The amount must fit. */
static inline void lwi_pour(lwi_port *port, int64_t amount, float quality)
{
    if (quality != port->quality && amount > 0) {
        double share = (double)amount / (double)(port->stock + amount);
        port->quality = lwi_port_number(lwi_lerp(port->quality, quality, share));
    }
    port->stock += amount;
}

/* Moves as much of `amount` as is there and fits, and gives that. */
static inline int64_t lwi_decant(lwi_port *from, lwi_port *to, int64_t amount)
{
    amount = LWI_MIN(LWI_MIN(amount, from->stock), lwi_room(to));
    from->stock -= amount;
    lwi_pour(to, amount, from->quality);
    return amount;
}

static inline const lwi_block_type *lwi_type_of(const lw_circuit *circuit, uint32_t block)
{
    return &circuit->content.types[circuit->blocks[block].type];
}

static inline lwi_port *lwi_port_at(const lw_circuit *circuit, uint32_t block, uint32_t port)
{
    const lwi_port_role *role = &lwi_type_of(circuit, block)->roles[port];
    return &circuit->pools[role->kind].at[circuit->blocks[block].first[role->kind] + role->slot];
}

static inline bool lwi_block_is(const lw_circuit *circuit, uint32_t block, uint32_t function)
{
    return lwi_type_of(circuit, block)->function == function;
}

/* The city that a block is or belongs to, or LWI_NO_INDEX. */
static inline uint32_t lwi_city_of(const lw_circuit *circuit, uint32_t block)
{
    return lwi_block_is(circuit, block, LW_CIRCUIT_CITY) ? block : circuit->blocks[block].parent;
}

/* Pays as much of `amount` as `from` has, and gives that. What nobody receives is consumed. */
static inline int64_t lwi_pay(lw_circuit *circuit, uint32_t from, uint32_t to, double amount)
{
    int64_t paid = lwi_amount(amount, circuit->money[from]);
    circuit->money[from] -= paid;
    if (to != LWI_NO_INDEX)
        circuit->money[to] += paid;
    else
        lwi_tally_add(circuit->money_tally.consumed, paid);
    return paid;
}

/* The host's payment, which must be possible. LWI_NO_INDEX is outside the circuit. */
static inline void lwi_move_money(lw_circuit *circuit, uint32_t from, uint32_t to, int64_t amount)
{
    if (from != LWI_NO_INDEX)
        circuit->money[from] -= amount;
    else
        lwi_tally_add(circuit->money_tally.added, amount);
    if (to != LWI_NO_INDEX)
        circuit->money[to] += amount;
    else
        lwi_tally_add(circuit->money_tally.taken, amount);
}

/* All that is in accounts. */
static inline int64_t lwi_money_supply(const lw_circuit *circuit)
{
    const lwi_tally *tally = &circuit->money_tally;
    return (int64_t)(tally->added[0] - tally->taken[0] - tally->consumed[0]);
}

#define LWI_EACH_MEMBER(circuit, parent, member)                                                   \
    for (uint32_t member = (circuit)->affairs[parent].first_member; (member) != LWI_NO_INDEX;      \
         (member) = (circuit)->affairs[member].next_member)

/* circuit.c */
lw_status lwi_circuit_new(lw_context *context, const lw_circuit_desc *desc, lw_circuit **circuit,
                          lw_error *error);
double lwi_circuit_distance(const lw_circuit *circuit, uint32_t a, uint32_t b);

/* blocks.c */
lw_status lwi_find_block(const lw_circuit *circuit, const char *what, uint64_t id, uint32_t *index,
                         lw_error *error);
/* Likewise, but 0 gives LWI_NO_INDEX. */
lw_status lwi_find_block_or_none(const lw_circuit *circuit, const char *what, uint64_t id,
                                 uint32_t *index, lw_error *error);
lw_status lwi_find_city(const lw_circuit *circuit, uint64_t id, uint32_t *index, lw_error *error);
lw_status lwi_check_parent(const lw_circuit *circuit, uint32_t function, uint32_t parent,
                           lw_error *error);
lw_status lwi_check_owner(const lw_circuit *circuit, uint32_t owner, lw_error *error);
/* Makes room for blocks with indexes below `room`. */
bool lwi_reserve_blocks(lw_circuit *circuit, size_t room);
/* Makes room in the pools for so many more blocks of each type. */
bool lwi_reserve_pools(lw_circuit *circuit, const uint32_t *counts);
/* Gives a block whose type is set its places in the pools. */
void lwi_place_block(lw_circuit *circuit, uint32_t block);
void lwi_list_members(lw_circuit *circuit);
/* A city's households of the class whose fluid is `people`, or LWI_NO_INDEX. */
uint32_t lwi_households_of(const lw_circuit *circuit, uint32_t city, uint32_t people);

/* links.c */
lw_status lwi_reserve_links(lw_circuit *circuit, size_t count, lw_error *error);
void lwi_store_link(lw_circuit *circuit, uint32_t index, const lwi_link *link);
lw_status lwi_check_link(const lw_circuit *circuit, const lwi_link *link, lw_error *error);

/* plan.c */
int64_t lwi_link_flow(const lw_circuit *circuit, uint32_t index);
void lwi_circuit_plan_free(struct lwi_circuit_plan *plan);

/* discs.c */
void lwi_remove_loose_disc(lw_circuit *circuit, lwi_loose_discs *discs, uint32_t index);

/* reading.c */
lw_circuit_port lwi_port_record(const lw_circuit *circuit, uint32_t block, uint32_t port);

/* totals.c: adds all money to held[0], and each fluid to held[fluid + 1]. */
void lwi_count_holdings(const lw_circuit *circuit, uint64_t (*held)[2]);

#endif
