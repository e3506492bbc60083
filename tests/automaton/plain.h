/* An automaton that follows the manual word for word, to hold the library's against. */
#ifndef PLAIN_H
#define PLAIN_H

#include "test.h"

#include <world/settlement.h>

#define PLAIN_INPUTS 3 /* Layers, and as many globals. */
#define PLAIN_CONDITIONS 4

typedef struct plain_condition {
    lw_automaton_condition given; /* Without its name. */
    bool counted[LW_AUTOMATON_MAX_STATES];
    uint32_t input;
} plain_condition;

typedef struct plain_rule {
    bool from[LW_AUTOMATON_MAX_STATES];
    uint32_t to, condition_count;
    int priority; /* From -1 to 1. */
    double chance;
    plain_condition conditions[PLAIN_CONDITIONS];
} plain_rule;

/* A cell within three moves of another. */
typedef struct plain_neighbour {
    uint32_t cell;
    int moves, east, south; /* The last two are distances, on square grids. */
} plain_neighbour;

typedef struct plain {
    lw_surface_info surface;
    plain_neighbour *neighbours;
    size_t *first_neighbour;
    uint64_t seed;
    uint32_t steps, state_count, rule_count;
    plain_rule *rules;
    float *layers[PLAIN_INPUTS];
    double globals[PLAIN_INPUTS];
    uint8_t *states;
    uint32_t *ages;
    lw_automaton_change *changes;
    size_t change_count;
} plain;

/* With no states or rules. It lasts until the test ends. */
plain *plain_create(const lw_surface *surface, uint64_t seed);
void plain_step(plain *p);

/* A sphere has `columns` cells. The caller destroys it. */
lw_surface *make_surface(lw_context *context, uint32_t kind, uint32_t columns, uint32_t rows,
                         uint32_t wrap);

/* An automaton with the states and rules of a text, on a surface that it destroys. Single quotes
 * in the text stand for double ones. */
lw_automaton *make_automaton(lw_surface *surface, uint64_t seed, const char *text);
lw_status read_text(lw_automaton *automaton, const char *text);

#endif
