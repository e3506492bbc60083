/* libworld settlement: towns that rise and fall, and the ways that their people wear.
 *
 *     desc.surface = surface;
 *     lw_settlement_create(context, &desc, &settlement, &error);
 *     lw_settlement_run(settlement, 500, NULL, NULL, &error);
 *     lw_settlement_list_towns(settlement, towns, sizeof *towns, capacity, &count);
 *
 * Each year a cellular automaton changes the land, its dwellings become towns, people are born and
 * move, and their trips wear ways. docs/settlement.md describes the rules and their layers.
 *
 * It reads these layers of any surface, as planet.h defines them, and guesses any that is missing:
 * elevation, water, discharge, temperature, rainfall, snow, soil_depth,
 * fertility, marsh, forest and ore. The rules may declare any other layer too.
 *
 * Cells finer than the descriptor's `min_cell_size` are merged. Every cell index here is of
 * lw_settlement_surface(), which covers the same ground, so positions hold on both surfaces.
 *
 * Calls on a const settlement are safe from many threads at once; any other needs it to itself. */
#ifndef LW_SETTLEMENT_H
#define LW_SETTLEMENT_H

#include "roads.h"
#include "surface.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_settlement lw_settlement;

#define LW_SETTLEMENT_MAX_YEARS 100000
#define LW_SETTLEMENT_MAX_CELLS 67108864
#define LW_TOWN_NAME_SIZE 32            /**< Bytes, with the terminator. */
#define LW_SETTLEMENT_SENTENCE_SIZE 256 /**< Bytes that hold any event's sentence. */
#define LW_SETTLEMENT_CENSUS_YEARS 10   /**< Between the entries of a town's census. */

/** Bits of a settlement's `flags`. */
enum {
    /** Ways are still worn, but make no trip easier, and their traffic feeds nobody. */
    LW_SETTLEMENT_NO_ROAD_FEEDBACK = 1
};

/** What a state is, to towns and to a map. */
enum {
    LW_LAND_WILD = 0, /**< Open ground that nobody uses. */
    LW_LAND_WATER = 1,
    LW_LAND_FOREST = 2,
    LW_LAND_PASTURE = 3,
    LW_LAND_FIELD = 4,
    LW_LAND_DWELLING = 5, /**< The heart of a town: each such cell has a record. */
    LW_LAND_BUILDING = 6, /**< Something of a town's beside its heart: a suburb, a mill. */
    LW_LAND_RUIN = 7
};

/** Ranks of a town. */
enum {
    LW_RANK_RUIN = 0,
    LW_RANK_CAMP = 1,
    LW_RANK_HAMLET = 2,
    LW_RANK_VILLAGE = 3,
    LW_RANK_TOWN = 4,
    LW_RANK_CITY = 5
};

/** Bits for what a town has. */
enum {
    LW_TOWN_MARKET = 1,
    LW_TOWN_TEMPLE = 2,
    LW_TOWN_PORT = 4,
    LW_TOWN_MILL = 8,
    LW_TOWN_MINE = 16,
    LW_TOWN_QUARRY = 32,
    LW_TOWN_WALLS = 64,
    LW_TOWN_INN = 128
};

/** Bits for what lies at or beside a town's cell. */
enum {
    LW_SITE_RIVER = 1,
    LW_SITE_FORD = 2,
    LW_SITE_CONFLUENCE = 4,
    LW_SITE_HARBOUR = 8,
    LW_SITE_PASS = 16,
    LW_SITE_LAKE = 32
};

/** Kinds of way. The first three are also its grades. */
enum {
    LW_WAY_PATH = 1,
    LW_WAY_TRACK = 2,
    LW_WAY_ROAD = 3,
    LW_WAY_CAUSEWAY = 4,
    LW_WAY_FORD = 5,
    LW_WAY_BRIDGE = 6,
    LW_WAY_SEA_LANE = 7
};

/** Kinds of event, with what their `detail` holds. */
enum {
    LW_SETTLEMENT_EVENT_WAVE = 1,    /**< Newcomers arrive; no town. The wave's number, from 1. */
    LW_SETTLEMENT_EVENT_FOUNDED = 2, /**< `other` is the parent. The wave's number. */
    LW_SETTLEMENT_EVENT_GREW = 3,    /**< The new LW_RANK_. */
    LW_SETTLEMENT_EVENT_SHRANK = 4,  /**< Likewise. */
    LW_SETTLEMENT_EVENT_BUILT = 5,   /**< One LW_TOWN_ bit. */
    LW_SETTLEMENT_EVENT_LOST = 6,    /**< Likewise. */
    LW_SETTLEMENT_EVENT_FAMINE = 7,  /**< The number who died, as for the next three. */
    LW_SETTLEMENT_EVENT_PLAGUE = 8,
    LW_SETTLEMENT_EVENT_FIRE = 9,
    LW_SETTLEMENT_EVENT_FLOOD = 10,
    LW_SETTLEMENT_EVENT_ABANDONED = 11, /**< The most people that it ever had. */
    LW_SETTLEMENT_EVENT_RAZED = 12,     /**< By the host. Likewise. */
    LW_SETTLEMENT_EVENT_OVERGROWN = 13, /**< The forest has taken the ruin back. */
    LW_SETTLEMENT_EVENT_BRIDGE = 14,    /**< At `cell`; the town is the nearest, or 0. */
    LW_SETTLEMENT_EVENT_SEA_LANE = 15   /**< The first ship sails to `other`. */
};

typedef struct lw_settlement_desc {
    uint32_t size;
    uint32_t flags; /**< LW_SETTLEMENT_ bits; default 0. */
    uint64_t seed;  /**< Default 0. */
    /** Metres, from 0, which merges no cells, to 10^6; default 300. */
    double min_cell_size;
    /** Multiplies the bands of newcomers in each wave: from 0, for none, to 100; default 1. */
    double newcomers;
    /** Rules as JSON, which are copied. The default, NULL, means the built-in ones. */
    const char *rules;
    const lw_surface *surface; /**< Required. What is needed of it is copied. */
} lw_settlement_desc;

typedef struct lw_settlement_info {
    uint32_t year; /**< How many have been run. The first year is 1. */
    uint32_t wave_count;
    uint32_t town_count; /**< Records, with the ruins. */
    uint32_t living_count;
    uint32_t market_count;
    uint32_t state_count;
    uint64_t population;
} lw_settlement_info;

/** One state of the rules. */
typedef struct lw_settlement_state {
    char name[LW_MAX_NAME + 1];
    uint32_t land;       /**< An LW_LAND_ kind. */
    uint32_t rank;       /**< Of a dwelling: an LW_RANK_. */
    uint32_t features;   /**< LW_TOWN_ bits that it gives its town. */
    uint32_t colour;     /**< 0xRRGGBB, in sRGB. */
    float yield;         /**< People fed by a square kilometre of it, on the best soil. */
    uint32_t cell_count; /**< How many are in this state now. */
} lw_settlement_state;

/** A town's record lasts for ever; a place that is settled again is a new town. */
typedef struct lw_settlement_town {
    uint64_t id;
    uint64_t key;       /**< The host's; 0 unless it founded the town. */
    uint64_t parent;    /**< Where its founders came from; 0 for newcomers. */
    uint64_t market;    /**< Where it trades: itself if it has a market, 0 if none is in reach. */
    uint64_t road_node; /**< Its node in lw_settlement_roads(), or 0 for a ruin. */
    double position[3];
    char name[LW_TOWN_NAME_SIZE]; /**< No other town has it. */
    uint32_t cell;
    uint32_t state;    /**< Of its cell, now. */
    uint32_t rank;     /**< An LW_RANK_. */
    uint32_t features; /**< LW_TOWN_ bits. */
    uint32_t site;     /**< LW_SITE_ bits. */
    uint32_t wave;     /**< Of its founders, from 1; 0 before the first. */
    uint32_t founded;  /**< The year. */
    uint32_t ended;    /**< The year in which it fell to ruin, if it has. */
    uint32_t population;
    uint32_t peak_population;
    float food;    /**< People whom its own land feeds in an ordinary year. */
    float traffic; /**< Trips a year that start, end or pass here. */
} lw_settlement_town;

typedef struct lw_settlement_event {
    uint64_t town; /**< 0 if there is none. */
    uint64_t other;
    uint32_t year;
    uint32_t kind; /**< An LW_SETTLEMENT_EVENT_ kind. */
    uint32_t cell; /**< LW_NO_CELL if it has no place. */
    uint32_t detail;
    uint32_t population; /**< The town's, just before. */
    uint32_t rank;       /**< Likewise. */
} lw_settlement_event;

/** A stretch of one kind between two junctions or towns: one line of the road network. */
typedef struct lw_settlement_way {
    uint64_t line;       /**< Its id in lw_settlement_roads(). */
    uint32_t kind;       /**< An LW_WAY_ kind. */
    uint32_t grade;      /**< LW_WAY_PATH, LW_WAY_TRACK or LW_WAY_ROAD. */
    uint32_t first_cell; /**< Its run in lw_settlement_list_way_cells(), with both ends. */
    uint32_t cell_count;
    float length;  /**< Metres. */
    float traffic; /**< Trips a year. */
} lw_settlement_way;

LW_API void lw_settlement_desc_init(lw_settlement_desc *desc, size_t size);

/** The built-in JSON texts, in the order in which they are read; NULL beyond the last. They are
 * static. */
LW_API const char *lw_settlement_built_in(uint32_t index);

/** Makes an empty land in year 0. */
LW_API lw_status lw_settlement_create(lw_context *context, const lw_settlement_desc *desc,
                                      lw_settlement **settlement, lw_error *error);

LW_API void lw_settlement_destroy(lw_settlement *settlement);

/** Adds the states and rules of a JSON text of `size` bytes, each in place of any of its name. A
 * state that exists must keep its meaning to the towns, and a new layer is 0. */
LW_API lw_status lw_settlement_read_json(lw_settlement *settlement, const char *text, size_t size,
                                         lw_error *error);

/** Runs `years` more years. How a span is cut into calls changes nothing. If it fails or is
 * cancelled, it stops after a whole year. If memory ran out, the ways may be an earlier year's
 * until a call succeeds. `progress` may be NULL; its task is "settlement". */
LW_API lw_status lw_settlement_run(lw_settlement *settlement, uint32_t years,
                                   lw_progress_fn progress, void *user, lw_error *error);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_settlement_get_info(const lw_settlement *settlement, lw_settlement_info *info,
                                        size_t size);

/* ---- The land ---- */

/** The cells that are settled, with the layers that were read or guessed for them. It lasts as long
 * as the settlement does. */
LW_API const lw_surface *lw_settlement_surface(const lw_settlement *settlement);

/** Copies out the rules' states, as records of `size` bytes each. */
LW_API lw_status lw_settlement_list_states(const lw_settlement *settlement,
                                           lw_settlement_state *states, size_t size,
                                           size_t capacity, size_t *count);

/** Copies out each cell's state, as an index into that list. */
LW_API lw_status lw_settlement_list_cells(const lw_settlement *settlement, uint8_t *states,
                                          size_t capacity, size_t *count);

/* ---- Towns ---- */

/** Copies out every town and ruin, oldest first, as records of `size` bytes each. */
LW_API lw_status lw_settlement_list_towns(const lw_settlement *settlement,
                                          lw_settlement_town *towns, size_t size, size_t capacity,
                                          size_t *count);

/** Fills `town`, which is `size` bytes long. */
LW_API lw_status lw_settlement_get_town(const lw_settlement *settlement, uint64_t id,
                                        lw_settlement_town *town, size_t size);

/** Copies out a town's population in each year of its life that LW_SETTLEMENT_CENSUS_YEARS
 * divides. */
LW_API lw_status lw_settlement_list_census(const lw_settlement *settlement, uint64_t id,
                                           uint32_t *populations, size_t capacity, size_t *count);

/** Founds a town on a cell of land that has none. From then on the rules govern it, so it
 * dwindles to what it can feed. Its first ways come within ten years.
 *
 * @param name        NULL for a generated one.
 * @param population  From 1 to 10^8.
 * @param id          May be NULL.
 */
LW_API lw_status lw_settlement_found(lw_settlement *settlement, uint32_t cell, const char *name,
                                     uint32_t population, uint64_t key, uint64_t *id,
                                     lw_error *error);

/** Turns a living town into a ruin. */
LW_API lw_status lw_settlement_raze(lw_settlement *settlement, uint64_t id, lw_error *error);

/* ---- History ---- */

/** Copies out the events from `first_year` to `last_year`, in order, as records of `size` bytes.
 * What the host does between two years belongs to the earlier one. */
LW_API lw_status lw_settlement_list_events(const lw_settlement *settlement, uint32_t first_year,
                                           uint32_t last_year, lw_settlement_event *events,
                                           size_t size, size_t capacity, size_t *count);

/** Likewise, all the events of one town. */
LW_API lw_status lw_settlement_list_history(const lw_settlement *settlement, uint64_t id,
                                            lw_settlement_event *events, size_t size,
                                            size_t capacity, size_t *count);

/** Tells an event, which is `size` bytes long, in an English sentence without its year.
 * `count` includes the terminator. */
LW_API lw_status lw_settlement_describe(const lw_settlement *settlement,
                                        const lw_settlement_event *event, size_t size, char *text,
                                        size_t capacity, size_t *count);

/* ---- Ways ---- */

/** The ways as a network to route on, with times on foot or under sail. A line's kind is an LW_WAY_
 * kind, and its key is its index in lw_settlement_list_ways(). The network lasts until the next
 * call that changes the settlement, as do the ids of its nodes and lines. */
LW_API const lw_roads *lw_settlement_roads(const lw_settlement *settlement);

/** Copies out the network's lines, as records of `size` bytes each. */
LW_API lw_status lw_settlement_list_ways(const lw_settlement *settlement, lw_settlement_way *ways,
                                         size_t size, size_t capacity, size_t *count);

/** Copies out every way's chain of neighbouring cells. */
LW_API lw_status lw_settlement_list_way_cells(const lw_settlement *settlement, uint32_t *cells,
                                              size_t capacity, size_t *count);

/* ---- Saves ---- */

/** Puts the land, the rules and the whole history in an archive, as the section `name`. */
LW_API lw_status lw_settlement_save(const lw_settlement *settlement, lw_archive *archive,
                                    const char *name, lw_error *error);

LW_API lw_status lw_settlement_load(lw_context *context, const lw_archive *archive,
                                    const char *name, lw_settlement **settlement, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_settlement_hash(const lw_settlement *settlement);

/* ==== The automaton ====
 *
 * A synchronous cellular automaton on any surface, with rules as data. It is also useful alone.
 *
 * Each cell is in one state. In a step, every cell tries the rules that start from its state, and
 * the first that fires gives its next state. All cells see the world as it was before the step. A
 * rule fires when all its conditions hold and its chance comes up.
 *
 * States, groups of states, traits, rules, layers and globals have names of letters, digits,
 * `_-.:` and anything beyond ASCII. States and rules also have indices, which count from 0 in the
 * order that they were added and never change. Adding one under a name that is taken replaces it.
 *
 * A set of states is text: names of states and groups between spaces. `*` is every state, and
 * `!name` leaves a state or group out, as in "* !water". A state that joins a group later joins
 * every set that names the group. */

typedef struct lw_automaton lw_automaton;

#define LW_AUTOMATON_MAX_STATES 255
#define LW_AUTOMATON_MAX_NAMES 255 /**< Of groups, and of traits, layers and globals. */
#define LW_AUTOMATON_MAX_RULES 4096
#define LW_AUTOMATON_MAX_CONDITIONS 16 /**< In one rule, its factors included. */
#define LW_AUTOMATON_MAX_RADIUS 3
#define LW_AUTOMATON_MAX_STEPS 2147483647

typedef struct lw_automaton_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    uint64_t seed;     /**< Default 0. */
    /** Required. Its geometry is shared, and either may be destroyed first. */
    const lw_surface *surface;
    const void *reserved_pointer; /**< NULL. */
} lw_automaton_desc;

typedef struct lw_automaton_info {
    uint64_t seed;
    uint32_t cell_count;
    uint32_t steps; /**< Taken so far. */
    uint32_t state_count;
    uint32_t rule_count;
    uint32_t layer_count;
    uint32_t global_count;
} lw_automaton_info;

LW_API void lw_automaton_desc_init(lw_automaton_desc *desc, size_t size);

/** Makes an automaton with no states, rules or layers. Cells begin in the first state added. */
LW_API lw_status lw_automaton_create(lw_context *context, const lw_automaton_desc *desc,
                                     lw_automaton **automaton, lw_error *error);

LW_API void lw_automaton_destroy(lw_automaton *automaton);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_automaton_get_info(const lw_automaton *automaton, lw_automaton_info *info,
                                       size_t size);

/** Puts the geometry, cells, states, rules, layers and globals in an archive, as the section
 * `name`. The list of the last step's changes is not saved. */
LW_API lw_status lw_automaton_save(const lw_automaton *automaton, lw_archive *archive,
                                   const char *name, lw_error *error);

LW_API lw_status lw_automaton_load(lw_context *context, const lw_archive *archive, const char *name,
                                   lw_automaton **automaton, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_automaton_hash(const lw_automaton *automaton);

/* ---- States ---- */

typedef struct lw_automaton_state_desc {
    uint32_t size;
    uint32_t colour;    /**< 0xRRGGBB in sRGB; default 0. */
    const char *name;   /**< Required. No group may have it. */
    const char *groups; /**< Names between spaces, of groups old or new; default NULL. */
} lw_automaton_state_desc;

/** `name` holds until a state is added. */
typedef struct lw_automaton_state {
    uint32_t colour;
    uint32_t reserved;
    const char *name;
} lw_automaton_state;

LW_API void lw_automaton_state_desc_init(lw_automaton_state_desc *desc, size_t size);

/** Adds a state, with every trait at 0. `index` may be NULL. */
LW_API lw_status lw_automaton_define_state(lw_automaton *automaton,
                                           const lw_automaton_state_desc *desc, uint32_t *index,
                                           lw_error *error);

/** LW_ERROR_NOT_FOUND if there is none of that name. */
LW_API lw_status lw_automaton_find_state(const lw_automaton *automaton, const char *name,
                                         uint32_t *index, lw_error *error);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_automaton_get_state(const lw_automaton *automaton, uint32_t index,
                                        lw_automaton_state *info, size_t size);

/** Gives a state a finite number under a name. Traits are for the owner; no rule reads them. */
LW_API lw_status lw_automaton_set_trait(lw_automaton *automaton, uint32_t state, const char *name,
                                        double value, lw_error *error);

/** Copies out a trait's value for each state. LW_ERROR_NOT_FOUND if none was ever given it. */
LW_API lw_status lw_automaton_list_traits(const lw_automaton *automaton, const char *name,
                                          double *values, size_t capacity, size_t *count,
                                          lw_error *error);

/* ---- Layers and globals ---- */

/** Copies in a layer, new or old. Denormals become 0. NaN lies in no range and is a factor of 0.
 *
 * @param values  One for each cell, or NULL for zeros.
 * @param count   Must be the number of cells.
 */
LW_API lw_status lw_automaton_set_layer(lw_automaton *automaton, const char *name,
                                        const float *values, size_t count, lw_error *error);

/** Changes a layer at `count` cells, in time proportional to `count`. */
LW_API lw_status lw_automaton_update_layer(lw_automaton *automaton, const char *name,
                                           const uint32_t *cells, const float *values, size_t count,
                                           lw_error *error);

/** Copies out a layer. */
LW_API lw_status lw_automaton_list_values(const lw_automaton *automaton, const char *name,
                                          float *values, size_t capacity, size_t *count,
                                          lw_error *error);

/** Sets a global, new or old: one finite number that every cell sees. */
LW_API lw_status lw_automaton_set_global(lw_automaton *automaton, const char *name, double value,
                                         lw_error *error);

/** LW_ERROR_NOT_FOUND if there is none of that name. */
LW_API lw_status lw_automaton_get_global(const lw_automaton *automaton, const char *name,
                                         double *value, lw_error *error);

/* ---- Rules ---- */

/** What a condition measures. */
enum {
    LW_AUTOMATON_COUNT = 0,  /**< Cells of the set `name` within `radius`, without the cell. */
    LW_AUTOMATON_LAYER = 1,  /**< The layer `name` at the cell. Bounds are rounded to floats. */
    LW_AUTOMATON_GLOBAL = 2, /**< The global `name`. */
    LW_AUTOMATON_AGE = 3     /**< Whole steps that the cell has stayed in its state. */
};

/** Neighbourhoods on a square grid. On hexagons and spheres all three mean the cells within
 * `radius` moves, which on hexagons are 6, 18 or 36. */
enum {
    LW_AUTOMATON_ROUND = 0,  /**< Centres within `radius` + 1/2: 8, 20 or 36 cells. */
    LW_AUTOMATON_SQUARE = 1, /**< Moore's: 8, 24 or 48 cells. */
    LW_AUTOMATON_DIAMOND = 2 /**< Von Neumann's: 4, 12 or 24 cells. */
};

/** What a condition does with its measure. */
enum {
    LW_AUTOMATON_WITHIN = 0, /**< It must lie from `low` to `high`. Either may be infinite. */
    /** It scales the chance: by 0 at `low`, by 1 at `high`, linearly between and level beyond.
     * They are finite and differ, and `high` may be the smaller. */
    LW_AUTOMATON_RAMP = 1,
    /** For a count alone: as LW_AUTOMATON_WITHIN, and it multiplies the chance. */
    LW_AUTOMATON_TIMES = 2
};

/** This record is final. */
typedef struct lw_automaton_condition {
    uint32_t measure; /**< LW_AUTOMATON_COUNT, _LAYER, _GLOBAL or _AGE. */
    uint32_t use;     /**< LW_AUTOMATON_WITHIN, _RAMP or _TIMES. */
    uint32_t radius;  /**< For a count: from 1 to 3. */
    uint32_t shape;   /**< For a count: LW_AUTOMATON_ROUND, _SQUARE or _DIAMOND. */
    double low;       /**< In the measure's own unit. */
    double high;
    const char *name;
    const void *reserved_pointer; /**< NULL. */
} lw_automaton_condition;

typedef struct lw_automaton_rule_desc {
    uint32_t size;
    uint32_t condition_count; /**< Default 0. */
    double chance;            /**< In each step, from 0 to 1; default 1. */
    /** Higher ones are tried first, and equal ones in the order of their indices; default 0. */
    double priority;
    const char *name; /**< Required. */
    const char *from; /**< Required: a set of states. */
    /** Required: a state. In a cell that has it already, the rule only stops the later ones. */
    const char *to;
    const lw_automaton_condition *conditions; /**< Default NULL. */
} lw_automaton_rule_desc;

/** `name` holds until a rule is added. */
typedef struct lw_automaton_rule {
    double chance;
    double priority;
    uint32_t to;
    uint32_t condition_count;
    const char *name;
    const void *reserved_pointer;
} lw_automaton_rule;

LW_API void lw_automaton_rule_desc_init(lw_automaton_rule_desc *desc, size_t size);

/** Adds a rule. All that it names must exist. `index` may be NULL. To turn a rule off, replace it
 * with one whose chance is 0. */
LW_API lw_status lw_automaton_define_rule(lw_automaton *automaton,
                                          const lw_automaton_rule_desc *desc, uint32_t *index,
                                          lw_error *error);

/** LW_ERROR_NOT_FOUND if there is none of that name. */
LW_API lw_status lw_automaton_find_rule(const lw_automaton *automaton, const char *name,
                                        uint32_t *index, lw_error *error);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_automaton_get_rule(const lw_automaton *automaton, uint32_t index,
                                       lw_automaton_rule *info, size_t size);

/** Adds the layers, globals, states and rules of a JSON text of `size` bytes, or on failure none.
 * A layer or global that exists keeps its values. The manual has the whole format.
 *
 *     {"layers": ["soil", "road"], "globals": {"drought": 0},
 *      "states": [{"name": "grass", "colour": "#88aa55", "groups": ["open", "wild"]},
 *                 {"name": "field", "groups": "open", "traits": {"food": 2}}],
 *      "rules": [{"name": "plough", "from": ["wild"], "to": "field", "chance": 0.01,
 *                 "when": [{"count": "field", "radius": 2, "least": 1, "most": 9, "times": true},
 *                          {"layer": "road", "least": 1}, {"global": "drought", "most": 0},
 *                          {"age": true, "least": 5}, {"layer": "soil", "ramp": [0.2, 1]}]}]}
 */
LW_API lw_status lw_automaton_read_json(lw_automaton *automaton, const char *text, size_t size,
                                        lw_error *error);

/* ---- Cells ---- */

/** A cell that a step changed. This record is final. */
typedef struct lw_automaton_change {
    uint32_t cell;
    uint16_t rule;
    uint8_t from;
    uint8_t to;
} lw_automaton_change;

/** Takes one step. It allocates only when states or rules have changed since the last. */
LW_API lw_status lw_automaton_step(lw_automaton *automaton, lw_error *error);

/** Copies out what the last step changed, in the order of the cells. Setting cells leaves this
 * list as it is. */
LW_API lw_status lw_automaton_list_changes(const lw_automaton *automaton,
                                           lw_automaton_change *changes, size_t capacity,
                                           size_t *count);

/** Puts `count` cells in states, in order. One whose state changes gets the age 0.
 *
 * @param cells  NULL for the cells from 0 on.
 */
LW_API lw_status lw_automaton_set_cells(lw_automaton *automaton, const uint32_t *cells,
                                        const uint8_t *states, size_t count, lw_error *error);

/** Lends the state of every cell; NULL for NULL. The pointer lasts as long as the automaton. */
LW_API const uint8_t *lw_automaton_cells(const lw_automaton *automaton);

/** The ages, in steps, of `count` cells from `first` on. */
LW_API lw_status lw_automaton_ages(const lw_automaton *automaton, uint32_t first, uint32_t count,
                                   uint32_t *ages);

/** Copies out how many cells are in each state. */
LW_API lw_status lw_automaton_list_census(const lw_automaton *automaton, uint32_t *cells,
                                          size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
