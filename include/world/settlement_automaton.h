/* libworld settlement: a synchronous cellular automaton on any surface, with rules as data.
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
#ifndef LW_SETTLEMENT_AUTOMATON_H
#define LW_SETTLEMENT_AUTOMATON_H

#include "surface.h"

#ifdef __cplusplus
extern "C" {
#endif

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
} lw_automaton_desc;

typedef struct lw_automaton_info {
    uint64_t seed;
    uint32_t cells;
    uint32_t steps; /**< Taken so far. */
    uint32_t states;
    uint32_t rules;
    uint32_t layers;
    uint32_t globals;
} lw_automaton_info;

LW_API void lw_automaton_desc_init(lw_automaton_desc *desc, size_t size);

/** Makes an automaton with no states, rules or layers, in the surface's context. It shares the
 * surface's geometry, and either may be destroyed first. Cells begin in the first state added. */
LW_API lw_status lw_automaton_create(const lw_surface *surface, const lw_automaton_desc *desc,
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
typedef struct lw_automaton_state_info {
    uint32_t colour;
    uint32_t reserved;
    const char *name;
} lw_automaton_state_info;

LW_API void lw_automaton_state_desc_init(lw_automaton_state_desc *desc, size_t size);

/** Adds a state, with every trait at 0. `index` may be NULL. */
LW_API lw_status lw_automaton_add_state(lw_automaton *automaton,
                                        const lw_automaton_state_desc *desc, uint32_t *index,
                                        lw_error *error);

LW_API lw_status lw_automaton_find_state(const lw_automaton *automaton, const char *name,
                                         uint32_t *index, lw_error *error);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_automaton_get_state(const lw_automaton *automaton, uint32_t index,
                                        lw_automaton_state_info *info, size_t size);

/** Copies out a byte for each state: 1 if it is in the set `states`, otherwise 0. */
LW_API lw_status lw_automaton_read_set(const lw_automaton *automaton, const char *states,
                                       uint8_t *members, size_t capacity, size_t *count,
                                       lw_error *error);

/** Gives a state a finite number under a name. Traits are for the owner; no rule reads them. */
LW_API lw_status lw_automaton_set_trait(lw_automaton *automaton, uint32_t state, const char *name,
                                        double value, lw_error *error);

/** Copies out a trait's value for each state. LW_ERROR_NOT_FOUND if none was ever given it. */
LW_API lw_status lw_automaton_read_trait(const lw_automaton *automaton, const char *name,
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

/** Likewise from the layer `name`, of any type, of a surface with as many cells. */
LW_API lw_status lw_automaton_import_layer(lw_automaton *automaton, const lw_surface *surface,
                                           const char *name, lw_error *error);

/** Changes a layer at `count` cells, in time proportional to `count`. */
LW_API lw_status lw_automaton_update_layer(lw_automaton *automaton, const char *name,
                                           const uint32_t *cells, const float *values, size_t count,
                                           lw_error *error);

LW_API lw_status lw_automaton_read_layer(const lw_automaton *automaton, const char *name,
                                         float *values, size_t capacity, size_t *count,
                                         lw_error *error);

/** Sets a global, new or old: one finite number that every cell sees. */
LW_API lw_status lw_automaton_set_global(lw_automaton *automaton, const char *name, double value,
                                         lw_error *error);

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
    double low;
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
    const lw_automaton_condition *conditions;
} lw_automaton_rule_desc;

/** `name` holds until a rule is added. */
typedef struct lw_automaton_rule_info {
    double chance;
    double priority;
    uint32_t to;
    uint32_t condition_count;
    const char *name;
    const void *reserved_pointer;
} lw_automaton_rule_info;

LW_API void lw_automaton_rule_desc_init(lw_automaton_rule_desc *desc, size_t size);

/** Adds a rule. All that it names must exist. `index` may be NULL. To turn a rule off, replace it
 * with one whose chance is 0. */
LW_API lw_status lw_automaton_add_rule(lw_automaton *automaton, const lw_automaton_rule_desc *desc,
                                       uint32_t *index, lw_error *error);

LW_API lw_status lw_automaton_find_rule(const lw_automaton *automaton, const char *name,
                                        uint32_t *index, lw_error *error);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_automaton_get_rule(const lw_automaton *automaton, uint32_t index,
                                       lw_automaton_rule_info *info, size_t size);

/** Adds the layers, globals, states and rules of a JSON text of `size` bytes, or on failure none.
 * A layer or global that exists keeps its values. The manual has the whole format.
 *
 *     {"layers": ["soil", "road"], "globals": {"drought": 0},
 *      "states": [{"name": "grass", "colour": "#88aa55", "groups": ["open", "wild"]},
 *                 {"name": "field", "groups": "open", "traits": {"food": 2}}],
 *      "rules": [{"name": "plough", "from": ["wild"], "to": "field", "chance": 0.01,
 *                 "when": [{"count": "field", "radius": 2, "min": 1, "max": 9, "times": true},
 *                          {"layer": "road", "min": 1}, {"global": "drought", "max": 0},
 *                          {"age": true, "min": 5}, {"layer": "soil", "ramp": [0.2, 1]}]}]}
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
LW_API lw_status lw_automaton_read_changes(const lw_automaton *automaton,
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
LW_API lw_status lw_automaton_read_ages(const lw_automaton *automaton, uint32_t first,
                                        uint32_t count, uint32_t *ages);

/** Copies out how many cells are in each state. */
LW_API lw_status lw_automaton_read_census(const lw_automaton *automaton, uint32_t *cells,
                                          size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
