/* The library's automaton against the plain one, on random rules. */
#include "plain.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LEVELS 4
#define SET_TEXT (LW_AUTOMATON_MAX_STATES * 5 + 1)
#define BOTH (LW_WRAP_X | LW_WRAP_Z)

typedef struct shape {
    uint32_t kind, columns, rows, wrap;
} shape;

typedef enum flavour {
    ANY_RULES,
    BUSY_RULES, /* Like Life's: one count of the nearest cells each, and no chance. */
    BUSY_THEN_ANY,
    LIFE
} flavour;

/* The plain automaton, and a fast one for each SIMD level that the machine has. */
typedef struct trial {
    plain *plain;
    lw_context *contexts[LEVELS];
    lw_automaton *fast[LEVELS];
    size_t levels;
    uint64_t seed, draws;
    lw_automaton_change *changes;
    uint32_t *ages;
} trial;

static const char *const inputs[PLAIN_INPUTS] = {"a", "b", "c"};

static uint32_t below(trial *t, uint32_t bound)
{
    return (uint32_t)(lw_random(t->seed, 7, t->draws++) % bound);
}

/* The early states are common and the late ones rare, so that whole words lack them. */
static uint32_t draw_state(trial *t)
{
    uint32_t state = below(t, t->plain->state_count);
    return below(t, 4) ? state % 3 % t->plain->state_count : state;
}

static void draw_set(trial *t, bool *members, char *text)
{
    uint32_t states = t->plain->state_count;
    for (uint32_t runs = 1 + below(t, 3); runs > 0; runs--) {
        uint32_t first = below(t, 2) ? draw_state(t) : below(t, states);
        uint32_t length = below(t, 4) ? 1 : 1 + below(t, states - first);
        memset(members + first, true, length);
    }
    for (uint32_t state = 0; state < states; state++) {
        if (members[state])
            text += snprintf(text, 6, "s%u ", state % 1000);
    }
}

static void draw_condition(trial *t, bool busy, plain_condition *made, char *text)
{
    lw_automaton_condition *c = &made->given;
    c->measure = busy || below(t, 2) ? LW_AUTOMATON_COUNT : below(t, 4);
    c->use = busy ? LW_AUTOMATON_WITHIN : below(t, c->measure == LW_AUTOMATON_COUNT ? 3 : 2);
    c->radius = busy ? 1 : 1 + below(t, 3);
    c->shape = below(t, busy ? 2 : 3);
    made->input = below(t, PLAIN_INPUTS);
    bool whole = c->measure == LW_AUTOMATON_COUNT || c->measure == LW_AUTOMATON_AGE;
    double unit = whole ? 0.5 * c->radius : 0.1, low = unit * (below(t, 7) - 1.0);
    double high = low + unit * (below(t, 9) + (c->use == LW_AUTOMATON_RAMP));
    bool falls = c->use == LW_AUTOMATON_RAMP && below(t, 2);
    c->low = falls ? high : low;
    c->high = falls ? low : high;
    if (c->use != LW_AUTOMATON_RAMP && below(t, 2))
        *(below(t, 3) ? &c->high : &c->low) = INFINITY;
    if (c->low == INFINITY)
        c->low = -INFINITY;
    c->name = c->measure == LW_AUTOMATON_COUNT ? text : inputs[made->input];
    if (c->measure == LW_AUTOMATON_COUNT)
        draw_set(t, made->counted, text);
}

/* Adds or replaces a rule. */
static void draw_rule(trial *t, uint32_t index, bool busy)
{
    static const double chances[] = {1, 1, 0.7, 0.5, 0.25, 0.1, 0.02, 0.004, 0};
    char name[16], to[16], from[SET_TEXT], sets[PLAIN_CONDITIONS][SET_TEXT];
    lw_automaton_condition conditions[PLAIN_CONDITIONS];
    plain_rule *rule = &t->plain->rules[index];
    *rule = (plain_rule){.to = draw_state(t)};
    rule->chance = busy ? 1 : chances[below(t, sizeof chances / sizeof *chances)];
    rule->priority = (int)below(t, 3) - 1;
    rule->condition_count = busy ? below(t, 12) > 0 : below(t, PLAIN_CONDITIONS + 1);
    if (rule->condition_count == 0 && !busy)
        rule->chance *= 0.05;
    draw_set(t, rule->from, from);
    for (uint32_t i = 0; i < rule->condition_count; i++) {
        draw_condition(t, busy, &rule->conditions[i], sets[i]);
        conditions[i] = rule->conditions[i].given;
    }
    snprintf(name, sizeof name, "r%u", index);
    snprintf(to, sizeof to, "s%u", rule->to);
    lw_automaton_rule_desc desc = {
        sizeof desc, rule->condition_count, rule->chance, rule->priority, name, from, to,
        conditions};
    for (size_t i = 0; i < t->levels; i++)
        EXPECT(lw_automaton_define_rule(t->fast[i], &desc, NULL, &test_error) == LW_OK, "%s",
               test_error.message);
}

static void use_life(trial *t)
{
    static const char text[] =
        "{'rules': [{'name': 'born', 'from': 's0', 'to': 's1',"
        "            'when': [{'count': 's1', 'shape': 'square', 'least': 3, 'most': 3}]},"
        "           {'name': 'lives', 'from': 's1', 'to': 's1',"
        "            'when': [{'count': 's1', 'shape': 'square', 'least': 2, 'most': 3}]},"
        "           {'name': 'dies', 'from': 's1', 'to': 's0'}]}";
    plain_condition two_or_three = {
        .given = {.radius = 1, .shape = LW_AUTOMATON_SQUARE, .low = 2, .high = 3},
        .counted = {false, true}};
    plain_rule *rules = t->plain->rules;
    rules[0] = (plain_rule){{true}, 1, 1, 0, 1, {two_or_three}};
    rules[0].conditions[0].given.low = 3;
    rules[1] = (plain_rule){{false, true}, 1, 1, 0, 1, {two_or_three}};
    rules[2] = (plain_rule){.from = {false, true}, .to = 0, .chance = 1};
    t->plain->rule_count = 3;
    for (size_t i = 0; i < t->levels; i++)
        EXPECT_OK(read_text(t->fast[i], text));
}

/* What an owner does between steps, at so many cells. */
static void meddle(trial *t, uint32_t times)
{
    plain *p = t->plain;
    for (uint32_t n = 0; n < times; n++) {
        uint32_t cell = below(t, p->surface.cell_count), input = below(t, PLAIN_INPUTS);
        uint8_t state = (uint8_t)draw_state(t);
        float value = below(t, 50) ? (float)(0.1 * below(t, 10)) : NAN;
        p->ages[cell] *= p->states[cell] == state;
        p->states[cell] = state;
        p->layers[input][cell] = value;
        p->globals[input] = isnan(value) ? 0 : value;
        for (size_t i = 0; i < t->levels; i++) {
            EXPECT(!lw_automaton_set_cells(t->fast[i], &cell, &state, 1, NULL));
            EXPECT(!lw_automaton_update_layer(t->fast[i], inputs[input], &cell, &value, 1, NULL));
            EXPECT(!lw_automaton_set_global(t->fast[i], inputs[input], p->globals[input], NULL));
        }
    }
}

static void add_level(trial *t, lw_context *context, shape s, uint32_t states)
{
    lw_surface *surface = make_surface(context, s.kind, s.columns, s.rows, s.wrap);
    if (!t->plain)
        t->plain = plain_create(surface, t->seed);
    lw_automaton_desc desc = {.size = sizeof desc, .seed = t->seed};
    lw_automaton *fast = NULL;
    desc.surface = surface;
    EXPECT_OK(lw_automaton_create(context, &desc, &fast, &test_error));
    lw_surface_destroy(surface);
    for (uint32_t i = 0; i < states; i++) {
        char name[16];
        snprintf(name, sizeof name, "s%u", i);
        lw_automaton_state_desc state = {.size = sizeof state, .name = name};
        EXPECT(lw_automaton_define_state(fast, &state, NULL, NULL) == LW_OK);
    }
    for (int i = 0; i < PLAIN_INPUTS; i++) {
        EXPECT(!lw_automaton_set_layer(fast, inputs[i], NULL, t->plain->surface.cell_count, NULL));
        EXPECT(!lw_automaton_set_global(fast, inputs[i], 0, NULL));
    }
    t->contexts[t->levels] = context;
    t->fast[t->levels++] = fast;
}

static void compare(trial *t, shape s)
{
    const plain *p = t->plain;
    uint32_t cells = p->surface.cell_count;
    for (size_t i = 0; i < t->levels; i++) {
        size_t count;
        EXPECT(lw_automaton_list_changes(t->fast[i], t->changes, cells, &count) == LW_OK);
        EXPECT(lw_automaton_ages(t->fast[i], 0, cells, t->ages) == LW_OK);
        EXPECT(memcmp(lw_automaton_cells(t->fast[i]), p->states, cells) == 0,
               "seed %d, kind %u, %u x %u, wrap %u, level %zu, step %u", (int)t->seed, s.kind,
               s.columns, s.rows, s.wrap, i, p->steps);
        EXPECT(count == p->change_count);
        EXPECT(memcmp(t->changes, p->changes, count * sizeof *t->changes) == 0);
        EXPECT(memcmp(t->ages, p->ages, cells * sizeof *t->ages) == 0);
    }
}

/* Gives the number of changes that were compared. */
static size_t run_trial(shape s, uint64_t seed, flavour rules, uint32_t threads, int steps)
{
    static const uint32_t state_counts[] = {2, 5, 17, 40, LW_AUTOMATON_MAX_STATES};
    trial t = {.seed = seed};
    uint32_t states = rules == LIFE ? 2 : state_counts[below(&t, 5)];
    for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
        lw_context *context = test_context(threads, level);
        if (context)
            add_level(&t, context, s, states);
    }
    plain *p = t.plain;
    p->state_count = states;
    p->rule_count = rules != ANY_RULES                                 ? 7
                    : p->surface.cell_count < 100 && below(&t, 4) == 0 ? 270
                                                                       : 20;
    p->rules = test_alloc(p->rule_count, sizeof *p->rules);
    t.changes = test_alloc(p->surface.cell_count, sizeof *t.changes);
    t.ages = test_alloc(p->surface.cell_count, sizeof *t.ages);
    if (rules == LIFE)
        use_life(&t);
    for (uint32_t i = 0; rules != LIFE && i < p->rule_count; i++)
        draw_rule(&t, i, rules != ANY_RULES);
    meddle(&t, p->surface.cell_count / (rules == LIFE || below(&t, 2) ? 1 : 40));
    size_t changes = 0;
    for (int step = 0; step < steps; step++) {
        plain_step(p);
        changes += p->change_count;
        for (size_t i = 0; i < t.levels; i++)
            EXPECT(lw_automaton_step(t.fast[i], NULL) == LW_OK);
        meddle(&t, 1 + p->surface.cell_count / 50);
        if (step == steps / 2 && rules != LIFE)
            draw_rule(&t, below(&t, p->rule_count), rules == BUSY_RULES);
        compare(&t, s);
    }
    for (size_t i = 0; i < t.levels; i++) {
        lw_automaton_destroy(t.fast[i]);
        lw_context_destroy(t.contexts[i]);
    }
    return changes;
}

static const shape shapes[] = {
    {LW_SURFACE_GRID, 75, 11, 0},         {LW_SURFACE_GRID, 64, 12, BOTH},
    {LW_SURFACE_GRID, 23, 31, LW_WRAP_X}, {LW_SURFACE_GRID, 29, 19, LW_WRAP_Z},
    {LW_SURFACE_GRID, 3, 4, BOTH},        {LW_SURFACE_GRID, 1, 70, 0},
    {LW_SURFACE_GRID, 90, 1, LW_WRAP_X},  {LW_SURFACE_GRID, 2, 2, 0},
    {LW_SURFACE_HEX_POINTY, 31, 17, 0},   {LW_SURFACE_HEX_POINTY, 25, 18, BOTH},
    {LW_SURFACE_HEX_POINTY, 5, 4, BOTH},  {LW_SURFACE_HEX_FLAT, 27, 15, LW_WRAP_Z},
    {LW_SURFACE_HEX_FLAT, 22, 21, BOTH},  {LW_SURFACE_HEX_FLAT, 6, 2, LW_WRAP_X},
    {LW_SURFACE_SPHERE, 500, 0, 0},
};

static void try_every_shape(uint64_t first_seed, uint64_t seeds, int steps)
{
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        size_t changes = 0;
        for (uint64_t seed = first_seed; seed < first_seed + seeds; seed++)
            changes += run_trial(shapes[i], seed * 100 + i, (flavour)(seed % 3), 1, steps);
        EXPECT(changes > 0, "shape %zu never changed", i);
    }
}

TEST(random_rules_give_what_a_plain_automaton_does_on_every_surface)
{
    try_every_shape(0, 3, 8);
}

LONG_TEST(many_more_random_rules_give_what_a_plain_automaton_does)
{
    try_every_shape(3, 60, 20);
}

TEST(life_gives_what_a_plain_automaton_does_on_every_surface)
{
    size_t changes = 0;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        changes += run_trial(shapes[i], i, LIFE, 1, 12);
    EXPECT(changes > 0);
}

THREAD_TEST(threads_give_what_a_plain_automaton_does)
{
    EXPECT(run_trial((shape){LW_SURFACE_GRID, 150, 113, LW_WRAP_X}, 1, BUSY_THEN_ANY, 3, 4) > 0);
}

LONG_TEST(any_number_of_threads_gives_what_a_plain_automaton_does_on_large_surfaces)
{
    static const shape large[] = {{LW_SURFACE_GRID, 257, 130, BOTH},
                                  {LW_SURFACE_GRID, 9000, 4, 0},
                                  {LW_SURFACE_HEX_POINTY, 200, 150, LW_WRAP_X},
                                  {LW_SURFACE_SPHERE, 30000, 0, 0}};
    for (uint32_t i = 0; i < 16; i++)
        EXPECT(run_trial(large[i % 4], i, (flavour)(i / 4), 1 + i % 5, 10) > 0);
}
