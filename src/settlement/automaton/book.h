/* An automaton's book: everything in it that has a name. */
#ifndef LWI_AUTOMATON_BOOK_H
#define LWI_AUTOMATON_BOOK_H

#include "core/error.h"
#include "core/maths.h"
#include "core/text.h"

#include <world/settlement.h>

/* Far inside a float's range, so that differences and roundings stay finite. */
#define LWI_AUTOMATON_HUGE 1e30

/* A bit for each state, or for each group. */
typedef struct lwi_members {
    uint64_t bits[4];
} lwi_members;

static inline bool lwi_is_member(const lwi_members *members, size_t index)
{
    return members->bits[index / 64] >> index % 64 & 1;
}

static inline void lwi_add_member(lwi_members *members, size_t index)
{
    members->bits[index / 64] |= (uint64_t)1 << index % 64;
}

/* A set as it was written, since its groups may still change: what it takes, then what it drops. */
typedef struct lwi_state_set {
    lwi_members states[2], groups[2];
} lwi_state_set;

/* Each item begins with its name, padded with zeros. All but layers are saved as they are. */
typedef struct lwi_book_state {
    char name[LW_MAX_NAME + 1];
    lwi_members groups;
    uint64_t colour;
} lwi_book_state;

typedef struct lwi_book_trait {
    char name[LW_MAX_NAME + 1];
    double values[LW_AUTOMATON_MAX_STATES];
} lwi_book_trait;

typedef struct lwi_book_global {
    char name[LW_MAX_NAME + 1];
    double value;
} lwi_book_global;

typedef struct lwi_book_layer {
    char name[LW_MAX_NAME + 1];
    float *values; /* Padded to whole words of cells. */
} lwi_book_layer;

typedef struct lwi_book_condition {
    uint8_t measure, use, radius, shape;
    uint32_t source; /* The index of the layer or the global. */
    double low, high;
    lwi_state_set set;
} lwi_book_condition;

typedef struct lwi_book_rule {
    char name[LW_MAX_NAME + 1];
    double chance, priority;
    uint32_t to, condition_count;
    lwi_state_set from;
    lwi_book_condition conditions[LW_AUTOMATON_MAX_CONDITIONS];
} lwi_book_rule;

typedef enum lwi_shelf_kind {
    LWI_SHELF_GROUPS,
    LWI_SHELF_STATES,
    LWI_SHELF_TRAITS,
    LWI_SHELF_GLOBALS,
    LWI_SHELF_LAYERS,
    LWI_SHELF_RULES,
    LWI_SHELF_COUNT
} lwi_shelf_kind;

typedef struct lwi_book {
    lw_context *context;
    struct {
        char *items;
        size_t count, capacity;
    } shelves[LWI_SHELF_COUNT];
} lwi_book;

size_t lwi_book_item_size(lwi_shelf_kind kind);

static inline uint32_t lwi_book_count(const lwi_book *book, lwi_shelf_kind kind)
{
    return (uint32_t)book->shelves[kind].count;
}

static inline void *lwi_book_item(const lwi_book *book, lwi_shelf_kind kind, size_t index)
{
    return book->shelves[kind].items + index * lwi_book_item_size(kind);
}

/* The shelf's count if nothing has the name. */
uint32_t lwi_book_search(const lwi_book *book, lwi_shelf_kind kind, lwi_word name);

/* Gives LW_ERROR_NOT_FOUND, with the nearest name, if nothing has this one. */
lw_status lwi_book_find(const lwi_book *book, lwi_shelf_kind kind, const char *name,
                        uint32_t *index, lw_error *error);

/* Finds an item, or adds one of zeros. */
lw_status lwi_book_enter(lwi_book *book, lwi_shelf_kind kind, lwi_word name, uint32_t *index,
                         lw_error *error);

/* The copy shares the layers' values. On failure there is nothing to free. */
lw_status lwi_book_copy(const lwi_book *book, lwi_book *copy, lw_error *error);

/* Leaves the values of the first `shared` layers alone. */
void lwi_book_free(lwi_book *book, size_t shared);

/* Adds the names in `text` to a set. */
lw_status lwi_book_parse_set(const lwi_book *book, const char *text, lwi_state_set *set,
                             lw_error *error);
lwi_members lwi_book_resolve_set(const lwi_book *book, const lwi_state_set *set);

/* Puts a state in the groups that `text` names. On failure, groups may have been added. */
lw_status lwi_book_join_groups(lwi_book *book, const char *text, lwi_members *groups,
                               lw_error *error);

/* All of a condition but the set that it counts. */
lw_status lwi_book_make_condition(const lwi_book *book, const lw_automaton_condition *given,
                                  lwi_book_condition *made, lw_error *error);

/* Checks every number and index, wherever the rule came from. */
lw_status lwi_book_check_rule(const lwi_book *book, const lwi_book_rule *rule, lw_error *error);

/* Checks a rule whose name is blank, and enters it under `name`. */
lw_status lwi_book_add_rule(lwi_book *book, const char *name, lwi_book_rule *rule, uint32_t *index,
                            lw_error *error);

/* No denormal, which a host's flush-to-zero would read differently, and no minus zero. */
static inline double lwi_book_number(double value)
{
    return fabs(value) < 1 / LWI_AUTOMATON_HUGE ? 0 : value;
}

static inline lw_status lwi_book_check_number(const char *name, double value, lw_error *error)
{
    return lwi_check_range(name, value, -LWI_AUTOMATON_HUGE, LWI_AUTOMATON_HUGE, error);
}

#endif
