/* libworld circuit: an economy of fluids that move between blocks, in which nothing is lost.
 *
 * Goods, people and labour are fluids. A block has ports, which hold stocks, and a function, which
 * turns inputs into outputs. Links join outputs to inputs. In each beat, pull inputs draw from
 * their suppliers; blocks compute; and push outputs split by resistance. Blocks also place
 * modifiers on the planes of the environment, and read them through integrators.
 *
 * A city of the built-in economy takes four steps: add a "world" block; add a "city" whose parent
 * it is; add homes and workplaces whose parent is the city; call lw_circuit_connect().
 *
 * Amounts of fluids and of money are whole numbers of millionths. Rates, sizes and prices are in
 * whole units. Every block has an account, which never goes below 0. The type "account", which
 * always exists, is a block with nothing else: a player's purse, or a merchant's.
 *
 * Fluids, planes, types and ports go by names of up to LW_MAX_NAME bytes, which are copied. Names
 * that are handed out are the circuit's, and last until content is next defined. Blocks, links,
 * modifiers and integrators have ids, which survive a save; 0 is none, and the id of something
 * removed gives LW_ERROR_NOT_FOUND. An array of descriptors has the first one's `size` as its
 * stride. Each call does all that it is asked, or nothing. */
#ifndef LW_CIRCUIT_H
#define LW_CIRCUIT_H

#include "roads.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_circuit lw_circuit;

#define LW_CIRCUIT_UNIT 1000000                  /**< The amount of one person, loaf or coin. */
#define LW_CIRCUIT_MAX_AMOUNT 4503599627370496   /**< In one port: 4.5 billion units. */
#define LW_CIRCUIT_MAX_MONEY 4611686018427387904 /**< In all accounts together. */
#define LW_CIRCUIT_MAX_COUNT 67108864            /**< Blocks; links; modifiers; integrators. */
#define LW_CIRCUIT_MAX_NAMES 1024                /**< Fluids; planes; types. */
/** Of one type; likewise its modifiers, integrators and parts. */
#define LW_CIRCUIT_MAX_PORTS 16
/** Any number whose range is not given runs from 0 to this. */
#define LW_CIRCUIT_MAX_NUMBER 1e15

/* ---- The circuit ---- */

/** Bits for a circuit's `flags`. */
enum {
    LW_CIRCUIT_EMPTY = 1 /**< No built-in planes, fluids or types. */
};

typedef struct lw_circuit_desc {
    uint32_t size;
    uint32_t flags;      /**< LW_CIRCUIT_EMPTY or, the default, 0. */
    int64_t beat_length; /**< Microseconds, from a 1440th of a day to a day; default an hour. */
    int64_t day_length, year_length; /**< As in lw_calendar_desc, with its defaults. */
    int64_t time;                    /**< At which the first beat starts; default 0. */
    /** Metres after which a flat map repeats along X and Z, up to 1e12; the default, 0, is never.
     * Distances are straight, so a planet needs nothing, and a flat map gives all things one Y. */
    double wrap_x, wrap_z;
    double road_reach; /**< A block joins the nearest road within so many metres; default 500. */
    /** A block within so many metres of its city is on the city's road circuit, by streets that
     * are not drawn. Default 5000. */
    double street_reach;
    double spread; /**< Blocks pay the host this share less than they ask: 0 to 1, default 0.05. */
} lw_circuit_desc;

typedef struct lw_circuit_info {
    uint64_t beat; /**< How many have run. */
    int64_t time;  /**< At which the last one ended. */
    uint32_t block_count, link_count;
} lw_circuit_info;

LW_API void lw_circuit_desc_init(lw_circuit_desc *desc, size_t size);

/** Makes a circuit with no blocks. */
LW_API lw_status lw_circuit_create(lw_context *context, const lw_circuit_desc *desc,
                                   lw_circuit **circuit, lw_error *error);

LW_API void lw_circuit_destroy(lw_circuit *circuit);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_circuit_get_info(const lw_circuit *circuit, lw_circuit_info *info, size_t size);

/** From now on a link carries only while its ends share a circuit of these roads. They stay the
 * host's, may change between beats, and must last until they are replaced or the circuit is
 * destroyed. With NULL, as at first, every link carries. */
LW_API lw_status lw_circuit_set_roads(lw_circuit *circuit, const lw_roads *roads);

/** Sorts the blocks and links now, so that the next beat does not pause to. Never required. */
LW_API lw_status lw_circuit_prepare(lw_circuit *circuit, lw_error *error);

/** Runs so many beats. If a callback fails, its blocks idle, and that beat is the last. */
LW_API lw_status lw_circuit_step(lw_circuit *circuit, uint32_t beats, lw_error *error);

/** Runs every beat that ends by `time`. `progress` may be NULL. */
LW_API lw_status lw_circuit_advance(lw_circuit *circuit, int64_t time, lw_progress_fn progress,
                                    void *user, lw_error *error);

LW_API lw_status lw_circuit_save(const lw_circuit *circuit, lw_archive *archive, const char *name,
                                 lw_error *error);

/** A loaded circuit refuses to run until the roads and callbacks that it had are set again. */
LW_API lw_status lw_circuit_load(lw_context *context, const lw_archive *archive, const char *name,
                                 lw_circuit **circuit, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_circuit_hash(const lw_circuit *circuit);

/* ---- The environment ---- */

/** A modifier's value at t radii from its centre, as a part of its height. */
enum {
    LW_CIRCUIT_FLAT = 0, /**< 1 */
    LW_CIRCUIT_DOME = 1, /**< 1 - t^2 */
    LW_CIRCUIT_BELL = 2  /**< (1 - t^2)^2 */
};

/** What multiplies the strength of a type's modifier. */
enum {
    LW_CIRCUIT_BY_SIZE = 0,
    LW_CIRCUIT_BY_ACTIVITY = 1, /**< Size times activity. */
    LW_CIRCUIT_BY_NEGLECT = 2,  /**< Size times what its condition lacks of 1. */
    LW_CIRCUIT_BY_PRESENCE = 3, /**< Size times condition times advertising, while it works. */
    LW_CIRCUIT_BY_PEOPLE = 4,   /**< A home's residents, or the workers at the input `port`. */
    LW_CIRCUIT_BY_JOBLESS = 5   /**< A home's residents times their class's unemployment. */
};

/** A volume over a disc. */
typedef struct lw_circuit_modifier_desc {
    uint32_t size;
    uint32_t profile;   /**< Default LW_CIRCUIT_BELL. */
    uint32_t source;    /**< In a type: an LW_CIRCUIT_BY_ value; default LW_CIRCUIT_BY_SIZE. */
    uint32_t reserved;  /**< 0. */
    double radius;      /**< Metres, from 0.01 to 1e7; default 500. */
    double strength;    /**< Its volume, as value times square metres, of either sign; default 1. */
    double position[3]; /**< Outside a type: metres, up to 1e12 either way; default 0. */
    /** Outside a type: a block that it goes with, and the host's own; default 0. */
    uint64_t block, key;
    const char *plane; /**< Required. */
    const char *port;  /**< In a type, for LW_CIRCUIT_BY_PEOPLE; default NULL, the first input. */
} lw_circuit_modifier_desc;

/** A sum over a disc. The fields from `rivals` to `customers` are read only in a type. */
typedef struct lw_circuit_integrator_desc {
    uint32_t size;
    uint32_t period; /**< Outside a type: beats between refreshes, from 1; default 1. */
    /** 1 if a store's share of its market is its own modifiers' part of this sum; default 0. */
    uint32_t rivals;
    uint32_t reserved; /**< 0. */
    double radius;     /**< Metres, from 0.01 to 1e7; default 100. */
    /** The plane's mean over the disc, v, is felt as v / (|v| + half). Above 0; default 1. */
    double half;
    /** Each is multiplied by e to the power of this times what is felt: from -4 to 4, default 0. */
    double appeal, health, yield;
    double customers;             /**< A store's customers for each unit of the sum; default 0. */
    double position[3];           /**< As a modifier's. */
    uint64_t block, key;          /**< Likewise. */
    const char *plane;            /**< Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_circuit_integrator_desc;

/** Adds a plane, unless one has that name. */
LW_API lw_status lw_circuit_define_plane(lw_circuit *circuit, const char *name, lw_error *error);

/** The planes' names, oldest first; NULL beyond the last. */
LW_API const char *lw_circuit_plane_name(const lw_circuit *circuit, uint32_t index);

LW_API void lw_circuit_modifier_desc_init(lw_circuit_modifier_desc *desc, size_t size);
LW_API void lw_circuit_integrator_desc_init(lw_circuit_integrator_desc *desc, size_t size);

/** Adds modifiers besides those of the blocks' types. `ids` has room for `count`, or is NULL. */
LW_API lw_status lw_circuit_add_modifiers(lw_circuit *circuit,
                                          const lw_circuit_modifier_desc *modifiers, size_t count,
                                          uint64_t *ids, lw_error *error);

/** Likewise integrators, which are first refreshed in the next beat. */
LW_API lw_status lw_circuit_add_integrators(lw_circuit *circuit,
                                            const lw_circuit_integrator_desc *integrators,
                                            size_t count, uint64_t *ids, lw_error *error);

/** The sum of each integrator at its last refresh, as value times square metres. */
LW_API lw_status lw_circuit_integrals(const lw_circuit *circuit, const uint64_t *ids, size_t count,
                                      double *sums);

/** Copies out the same for the integrators of a block's type, in their order. */
LW_API lw_status lw_circuit_list_integrals(const lw_circuit *circuit, uint64_t block, double *sums,
                                           size_t capacity, size_t *count);

/** A plane's value now at each position (x, y, z). A grid of positions makes a picture. */
LW_API lw_status lw_circuit_sample(const lw_circuit *circuit, const char *plane,
                                   const double *positions, size_t count, double *values,
                                   lw_error *error);

/* ---- Content. docs/economy.md has each function's ports and rules. ---- */

typedef struct lw_circuit_fluid_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    double price;      /**< Of a unit, where a port gives none; default 0. */
    double decay;      /**< The share of a stock that spoils in a day: 0 to 1, default 0. */
    double haulage;    /**< Money for a unit and a kilometre, on automatic links; default 0. */
    /** Above 0 for labour, whose unit is a day's work and does not keep: its wage as a multiple of
     * the going wage. Default 0. */
    double pay;
    const char *name;             /**< Required; not "money". */
    const void *reserved_pointer; /**< NULL. */
} lw_circuit_fluid_desc;

/** Kinds of port. A link joins an output to an input that pulls or pushes as it does. */
enum {
    LW_CIRCUIT_PULL_INPUT = 0,
    LW_CIRCUIT_PULL_OUTPUT = 1,
    LW_CIRCUIT_PUSH_INPUT = 2,
    LW_CIRCUIT_PUSH_OUTPUT = 3
};

typedef struct lw_circuit_port_desc {
    uint32_t size;
    uint32_t kind; /**< Default LW_CIRCUIT_PULL_INPUT. */
    /** Units a day, at size 1; default 0. For labour that is jobs, for a home's input its places,
     * and for households what one person needs, or gives. */
    double rate;
    double days; /**< The stock that it aims to keep, in days of its rate; default 0. */
    /** What a pull output asks or a push input pays at first; the default, -1, is the fluid's. */
    double price;
    double quality;    /**< Of what an output makes, times its inputs' mean; default 1. */
    double resistance; /**< Of a pull output or a push input, where prices are fixed; default 1. */
    double share;      /**< For households: its weight in what they spend freely; default 0. */
    const char *fluid; /**< Required. */
    const char *name;  /**< Default NULL, the fluid's. Inputs differ in name, as outputs do. */
} lw_circuit_port_desc;

/** What the blocks of a type do. */
enum {
    LW_CIRCUIT_RECIPE = 0,     /**< Turns inputs into outputs in fixed proportions. */
    LW_CIRCUIT_STORE = 1,      /**< A recipe that sells to households. */
    LW_CIRCUIT_WAREHOUSE = 2,  /**< Holds what comes in until it is wanted. */
    LW_CIRCUIT_HOME = 3,       /**< Holds people, who are born, die and move. */
    LW_CIRCUIT_HOUSEHOLDS = 4, /**< The controller of one class in one city. */
    LW_CIRCUIT_CITY = 5,       /**< Keeps the going wage and the treasury. */
    LW_CIRCUIT_RELAY = 6,      /**< Passes all on, from anywhere: the world's controller. */
    LW_CIRCUIT_CALLBACK = 7,   /**< The host's own. */
    LW_CIRCUIT_ACCOUNT = 8     /**< Only holds money. */
};

/** Costs are in days of the going wage, which is 1 outside a city, and for size 1. */
typedef struct lw_circuit_type_desc {
    uint32_t size;
    uint32_t function; /**< Default LW_CIRCUIT_RECIPE. */
    uint32_t market;   /**< 1 if its prices follow supply and demand; default 0, fixed. */
    uint32_t civic;    /**< 1 if its city pays its costs; default 0. */
    uint32_t period;   /**< Beats between updates of its modifiers and integrators; default 24. */
    uint32_t port_count, modifier_count, integrator_count, part_count; /**< Default 0. */
    uint32_t reserved;                                                 /**< 0. */
    double build_days;                                                 /**< Default 0. */
    double wear;     /**< The share of its condition that it loses in a year; default 0. */
    double cost;     /**< Of repairs from condition 0 to 1; default 0. */
    double overhead; /**< A day; default 0. */
    /** It is bankrupt once so many days' overhead is unpaid; the default, 0, is never. */
    double grace_days;
    /** After so long bankrupt, its city starts it again; the default, 0, is never. */
    double reopen_days;
    double amenity;  /**< How many people of its city it delights, as a museum does; default 0. */
    double bargains; /**< Store: the share of the city that shops by price alone; default 0. */
    double rent;     /**< Home: coins for a resident and a day; default 0. */
    double births, deaths; /**< Households: for a person and a year, when all is well; default 0. */
    double starvation;     /**< Households: further deaths, likewise, with nothing to eat. */
    double moves, migration; /**< Households: likewise, within the city and out of it. */
    /** Households: a person's weight when the city shares its surplus; default 0. */
    double dividend;
    double tax; /**< Households: for each coin that they spend; default 0. */
    /** A recipe's output in each twelfth of the year, relative to their mean; the default, all 0,
     * is even. */
    double season[12];
    const char *name;                              /**< Required. */
    const lw_circuit_port_desc *ports;             /**< Default NULL. */
    const lw_circuit_modifier_desc *modifiers;     /**< Default NULL. */
    const lw_circuit_integrator_desc *integrators; /**< Default NULL. */
    /** City: the types of households that are added with it; default NULL. */
    const char *const *parts;
    const void *reserved_pointer; /**< NULL. */
} lw_circuit_type_desc;

LW_API void lw_circuit_fluid_desc_init(lw_circuit_fluid_desc *desc, size_t size);
LW_API void lw_circuit_port_desc_init(lw_circuit_port_desc *desc, size_t size);
LW_API void lw_circuit_type_desc_init(lw_circuit_type_desc *desc, size_t size);

/** Adds a fluid, or replaces the one of that name. Labour stays labour, and goods stay goods. */
LW_API lw_status lw_circuit_define_fluid(lw_circuit *circuit, const lw_circuit_fluid_desc *desc,
                                         lw_error *error);

/** Adds a type, or replaces the one of that name. All that it names must exist. While a type has
 * blocks, its function, its period, its ports' kinds and fluids and its discs must stay. */
LW_API lw_status lw_circuit_define_type(lw_circuit *circuit, const lw_circuit_type_desc *desc,
                                        lw_error *error);

/** Defines the planes, fluids and types of a JSON text of `size` bytes. */
LW_API lw_status lw_circuit_read_json(lw_circuit *circuit, const char *text, size_t size,
                                      lw_error *error);

/** The built-in JSON texts, in the order in which they are read; NULL beyond the last. They are
 * static. */
LW_API const char *lw_circuit_built_in(uint32_t index);

/** A port of a block. This record is final. */
typedef struct lw_circuit_port {
    int64_t stock;
    int64_t limit; /**< The most that an input will next take, or an output give. */
    int64_t flow;  /**< What came in or went out in the last beat. */
    /** What a pull output asks or a push input pays; for a pull input, its links' mean. */
    double price;
    double quality;
    double resistance; /**< From 0 to infinity. */
    uint32_t kind, reserved;
    const char *name, *fluid;
} lw_circuit_port;

/** Computes a beat for `count` working blocks of one type, on the calling thread. Block i has the
 * type's ports, in order, from ports[i * port_count]. It may change `stock`, `limit`, `price`,
 * `quality` and `resistance`, which are held to their ranges; the balance counts a change of stock
 * as made or consumed. Both arrays last until it returns. Return non-zero to fail. */
typedef int32_t (*lw_circuit_compute_fn)(void *user, const uint64_t *blocks, size_t count,
                                         lw_circuit_port *ports, uint32_t port_count);

/** Binds the callback of a type whose function is LW_CIRCUIT_CALLBACK. */
LW_API lw_status lw_circuit_bind(lw_circuit *circuit, const char *type,
                                 lw_circuit_compute_fn compute, void *user, lw_error *error);

/* ---- Blocks and links ---- */

typedef struct lw_circuit_block_desc {
    uint32_t size;
    uint32_t built;     /**< 1, the default, works at once; 0 takes its type's days to build. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t parent;    /**< Its city; or for a city, its world. Default 0. */
    uint64_t owner;     /**< An "account" that gets its profits; the default, 0, is its city. */
    double position[3]; /**< Metres, up to 1e12 either way; default 0. */
    double scale;       /**< Its size, which multiplies its type's rates; default 1. */
    /** It starts with this share of its usual stock, or of a home's places: 0 to 1; default 0.
     * Residents bring savings to their households. */
    double filled;
    double season_shift; /**< Years by which its seasons are late: 0 to 1; default 0. */
    int64_t money;       /**< It starts with this; the default, -1, is its working capital. */
    const char *type;    /**< Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_circuit_block_desc;

typedef struct lw_circuit_link_desc {
    uint32_t size;
    /** Each end serves its lowest rank first, and equal ranks share: 0 to 255; default 0. */
    uint32_t from_rank, to_rank;
    uint32_t reserved;  /**< 0. */
    uint64_t from, to;  /**< Required: blocks, which may be the same. */
    uint64_t key;       /**< The host's own; default 0. */
    double max_price;   /**< With transport. The default, infinity, is none. */
    double min_quality; /**< Default 0. */
    double transport;   /**< Money a unit, which the receiver pays to its city; default 0. */
    double favour;      /**< Multiplies its share among equal ranks; default 1. */
    /** Names of ports. The default, NULL, is the first that fits the other end. */
    const char *output, *input;
} lw_circuit_link_desc;

typedef struct lw_circuit_connect_desc {
    uint32_t size;
    /** Nearest suppliers and buyers for a port in its city: 1 to 64; default 4. */
    uint32_t partners;
    /** Nearest other cities from which each input also buys: 0 to 64; default 2. */
    uint32_t neighbours;
    /** The rank of imports at both ends: 0, the default, competes on price, and 1 to 255 moves
     * only what one city has left and the other lacks. */
    uint32_t import_rank;
    uint64_t city;  /**< The one whose links are made; the default, 0, is all. */
    double reach;   /**< Metres to the farthest neighbour; default LW_CIRCUIT_MAX_NUMBER. */
    double haulage; /**< Multiplies the fluids' haulage; default 1. */
} lw_circuit_connect_desc;

/** What lw_circuit_adjust() changes. Each starts at 1. */
enum {
    LW_CIRCUIT_SCALE = 0,
    LW_CIRCUIT_WEATHER = 1,     /**< Multiplies what a recipe yields, and not what it uses. */
    LW_CIRCUIT_CONDITION = 2,   /**< From 0 to 1. */
    LW_CIRCUIT_UPKEEP = 3,      /**< How keenly it pays for repairs, from 0 to 1. */
    LW_CIRCUIT_MARKUP = 4,      /**< Multiplies a market price, or a home's rent. */
    LW_CIRCUIT_ADVERTISING = 5, /**< Multiplies its presence. */
    LW_CIRCUIT_OPEN = 6,        /**< 0 bankrupts a facility until 1 opens it again. */
    LW_CIRCUIT_STRENGTH = 7     /**< Of a modifier, and not a block. */
};

LW_API void lw_circuit_block_desc_init(lw_circuit_block_desc *desc, size_t size);
LW_API void lw_circuit_link_desc_init(lw_circuit_link_desc *desc, size_t size);
LW_API void lw_circuit_connect_desc_init(lw_circuit_connect_desc *desc, size_t size);

/** Adds blocks; what they start with counts as added. `ids` has room for `count`, or is NULL. */
LW_API lw_status lw_circuit_add_blocks(lw_circuit *circuit, const lw_circuit_block_desc *blocks,
                                       size_t count, uint64_t *ids, lw_error *error);

/** Likewise links. */
LW_API lw_status lw_circuit_add_links(lw_circuit *circuit, const lw_circuit_link_desc *links,
                                      size_t count, uint64_t *ids, lw_error *error);

/** Links the blocks of cities to homes, work, stores, suppliers and the world, in place of the
 * links that it made before. Call it again after adding or removing facilities. */
LW_API lw_status lw_circuit_connect(lw_circuit *circuit, const lw_circuit_connect_desc *desc,
                                    lw_error *error);

/** Removes blocks, links, modifiers and integrators, in any mix. A block takes its links with it,
 * and a city its blocks. Money goes to the owner or the city, and residents to their households.
 * What has nowhere to go counts as taken. */
LW_API lw_status lw_circuit_remove(lw_circuit *circuit, const uint64_t *ids, size_t count,
                                   lw_error *error);

/** Gives ids[i] the setting values[i]. */
LW_API lw_status lw_circuit_adjust(lw_circuit *circuit, uint32_t setting, const uint64_t *ids,
                                   const double *values, size_t count, lw_error *error);

/** Sets the price and the resistance of a pull output or a push input, until the block's function
 * next does. One with fixed prices never does. */
LW_API lw_status lw_circuit_set_port(lw_circuit *circuit, uint64_t block, const char *port,
                                     double price, double resistance, lw_error *error);

/** `owner` is an "account", or 0. */
LW_API lw_status lw_circuit_set_owner(lw_circuit *circuit, uint64_t block, uint64_t owner,
                                      lw_error *error);

/* ---- Dealing. `place` is a block, or a city, which stands for all its blocks. ---- */

typedef struct lw_circuit_order_desc {
    uint32_t size;
    uint32_t sell; /**< 0, the default, buys from the place; 1 sells to it. */
    /** Required. A city deals through its stores only if no other block sells the fluid. */
    uint64_t place;
    uint64_t account; /**< Pays, or is paid. With the default, 0, money is added or taken. */
    int64_t amount;   /**< The most to deal, up to LW_CIRCUIT_MAX_AMOUNT; default 0. */
    double limit;   /**< The highest price to pay, or the lowest to take; the default, 0, is any. */
    double quality; /**< Of what is sold; default 1. */
    const char *fluid;            /**< Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_circuit_order_desc;

/** This record is final. */
typedef struct lw_circuit_deal {
    int64_t amount; /**< As much as stock, room, money and the limit allow. */
    int64_t money;  /**< For all of it. Market prices move as the deal goes on. */
    int64_t stock;  /**< That the place had for sale before. */
    double price;   /**< Of a unit, before the deal. */
    double quality;
} lw_circuit_deal;

LW_API void lw_circuit_order_desc_init(lw_circuit_order_desc *desc, size_t size);

/** What lw_circuit_trade() would do now. With an amount of 0 it only asks the price. It gives
 * LW_ERROR_NOT_FOUND if nothing at the place sells the fluid. */
LW_API lw_status lw_circuit_quote(const lw_circuit *circuit, const lw_circuit_order_desc *order,
                                  lw_circuit_deal *deal, lw_error *error);

/** Buys or sells. Goods that are bought leave the circuit and count as taken; the host carries
 * them, and they count as added when it sells them. `deal` may be NULL. */
LW_API lw_status lw_circuit_trade(lw_circuit *circuit, const lw_circuit_order_desc *order,
                                  lw_circuit_deal *deal, lw_error *error);

/** Adds exactly so much of a fluid, or takes it if `amount` is negative. A home may be overfilled.
 * It gives LW_ERROR_CAPACITY if the place has too little, or could not hold so much. */
LW_API lw_status lw_circuit_add_fluid(lw_circuit *circuit, uint64_t place, const char *fluid,
                                      int64_t amount, double quality, lw_error *error);

/** Moves money between the accounts of two blocks. From 0 it is added, and to 0 it is taken. It
 * gives LW_ERROR_CAPACITY if `from` has too little, or the world would have too much. */
LW_API lw_status lw_circuit_pay(lw_circuit *circuit, uint64_t from, uint64_t to, int64_t amount,
                                lw_error *error);

/* ---- Reading ---- */

/** A block's state. */
enum {
    LW_CIRCUIT_WORKING = 0,
    LW_CIRCUIT_BUILDING = 1,
    LW_CIRCUIT_BANKRUPT = 2
};

/** What most held a block back in the last beat. */
enum {
    LW_CIRCUIT_LIMIT_NONE = 0,   /**< Only its size. */
    LW_CIRCUIT_LIMIT_INPUT = 1,  /**< Too little came in at `limit_port`: goods, or workers. */
    LW_CIRCUIT_LIMIT_OUTPUT = 2, /**< Too little is taken from `limit_port`. */
    LW_CIRCUIT_LIMIT_MONEY = 3,  /**< It cannot pay for `limit_port`. */
    LW_CIRCUIT_LIMIT_ROAD = 4,   /**< Every link of `limit_port` lacks a road. */
    LW_CIRCUIT_LIMIT_CONDITION = 5,
    LW_CIRCUIT_LIMIT_STATE = 6 /**< It is being built, or bankrupt. */
};

typedef struct lw_circuit_block {
    uint64_t id, key, parent, owner;
    int64_t money;
    double position[3];
    double scale, condition, weather; /**< As lw_circuit_adjust() sets them. */
    double activity; /**< The share of its capacity that it used, or of its places. */
    double progress; /**< Of its building, from 0 to 1. */
    double appeal;   /**< From its surroundings, and a home's rent and condition; 1 is neutral. */
    double market_share; /**< A store's, of its neighbourhood. */
    uint32_t function, state;
    uint32_t limit, limit_port; /**< An LW_CIRCUIT_LIMIT_ value, and an index among its ports. */
    const char *type;
    const void *reserved_pointer;
} lw_circuit_block;

typedef struct lw_circuit_link {
    uint64_t id, key, from, to;
    int64_t flow;           /**< In the last beat. */
    uint32_t output, input; /**< Indexes among the two blocks' ports. */
    uint32_t from_rank, to_rank;
    double max_price, min_quality, transport, favour; /**< As in its descriptor. */
} lw_circuit_link;

/** People are amounts. */
typedef struct lw_circuit_census {
    int64_t people, homeless, places; /**< Those who are moving house count as homeless. */
    int64_t births, deaths, arrivals, departures; /**< Since the city was founded. */
    int64_t savings;                              /**< Of its households. */
    double employment; /**< The share of workers who have work, over the last weeks. */
    double fed;        /**< Likewise the share of their needs that people met. */
    double wage;       /**< The going wage, for a day of labour whose pay is 1. */
} lw_circuit_census;

/** Each sum has 128 bits, the low half first, and always held = made + added - consumed - taken.
 * So that is also true of the low halves alone, in unsigned arithmetic. */
typedef struct lw_circuit_balance {
    uint64_t held[2];              /**< Counted afresh, in every port or account. */
    uint64_t made[2], consumed[2]; /**< By blocks. */
    uint64_t added[2], taken[2];   /**< By the host. */
    const char *name;              /**< The fluid's, or "money". */
    const void *reserved_pointer;
} lw_circuit_balance;

/** Fills `block`, which is `size` bytes long. */
LW_API lw_status lw_circuit_get_block(const lw_circuit *circuit, uint64_t id,
                                      lw_circuit_block *block, size_t size);

/** Copies out the blocks whose parent is `parent`, or all if that is 0, `size` bytes each. */
LW_API lw_status lw_circuit_list_blocks(const lw_circuit *circuit, uint64_t parent,
                                        lw_circuit_block *blocks, size_t size, size_t capacity,
                                        size_t *count);

/** Copies out a block's ports, in its type's order. */
LW_API lw_status lw_circuit_list_ports(const lw_circuit *circuit, uint64_t block,
                                       lw_circuit_port *ports, size_t capacity, size_t *count);

/** Fills `link`, which is `size` bytes long. */
LW_API lw_status lw_circuit_get_link(const lw_circuit *circuit, uint64_t id, lw_circuit_link *link,
                                     size_t size);

/** Copies out the links of a block, or all if that is 0. It looks through every link. */
LW_API lw_status lw_circuit_list_links(const lw_circuit *circuit, uint64_t block,
                                       lw_circuit_link *links, size_t size, size_t capacity,
                                       size_t *count);

/** Counts the people of a city: of the class whose fluid is `people`, or of all if it is NULL. */
LW_API lw_status lw_circuit_get_census(const lw_circuit *circuit, uint64_t city, const char *people,
                                       lw_circuit_census *census, size_t size);

/** Copies out the balance of money, then of each fluid. */
LW_API lw_status lw_circuit_list_balances(const lw_circuit *circuit, lw_circuit_balance *balances,
                                          size_t size, size_t capacity, size_t *count);

/** Copies out a Graphviz graph of one city and its partners, or of all if `city` is 0, with the
 * last beat's flows. `count` includes the terminating zero. */
LW_API lw_status lw_circuit_write_graphviz(const lw_circuit *circuit, uint64_t city, char *text,
                                           size_t capacity, size_t *count, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
