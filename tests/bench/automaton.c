/* The automaton against a plain one on busy rules, and alone on rules like a settled map's. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUSY_SIDE 2048
#define BUSY_STATES 30
#define BUSY_STEPS 4
#define QUIET_SIDE 512
#define QUIET_STATES 40
#define QUIET_RULES 100
#define QUIET_LAYERS 8
#define QUIET_STEPS 500
#define WILD_STATES 4 /* The first states, which cover the quiet map at the start. */
#define RUNS 3

typedef struct plain_rule {
    uint8_t counted, low, high, to;
} plain_rule;

typedef struct busy {
    plain_rule rules[BUSY_STATES][2];
    uint8_t *cells, *next;
    lw_automaton *fast;
} busy;

typedef struct label {
    char text[16];
} label;

static label name(char letter, uint32_t number)
{
    label made;
    snprintf(made.text, sizeof made.text, "%c%u", letter, number);
    return made;
}

static uint32_t below(uint64_t purpose, uint64_t index, uint32_t bound)
{
    return (uint32_t)(lw_random(1, purpose, index) % bound);
}

static lw_automaton *make_automaton(lw_context *context, uint32_t side, uint32_t states)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = LW_SURFACE_GRID;
    desc.columns = desc.rows = side;
    lw_surface *surface = NULL;
    lw_automaton *automaton = NULL;
    bench_require(!lw_surface_create(context, &desc, &surface, NULL), "making a surface");
    lw_automaton_desc cells = {.size = sizeof cells, .surface = surface};
    bench_require(!lw_automaton_create(context, &cells, &automaton, NULL), "making an automaton");
    lw_surface_destroy(surface);
    for (uint32_t i = 0; i < states; i++) {
        label state = name('s', i);
        lw_automaton_state_desc added = {sizeof added, 0, state.text,
                                         i < WILD_STATES ? "wild" : "settled"};
        bench_require(!lw_automaton_define_state(automaton, &added, NULL, NULL), "adding a state");
    }
    return automaton;
}

static void add_rule(lw_automaton *automaton, uint32_t index, uint32_t from, uint32_t to,
                     double chance, const lw_automaton_condition *conditions, uint32_t count)
{
    label names[] = {name('r', index), name('s', from), name('s', to)};
    lw_automaton_rule_desc rule = {sizeof rule,   count,         chance,        0,
                                   names[0].text, names[1].text, names[2].text, conditions};
    bench_require(!lw_automaton_define_rule(automaton, &rule, NULL, NULL), "adding a rule");
}

static int plain_count(const uint8_t *at, int x, int y, uint8_t state)
{
    if (x > 0 && y > 0 && x < BUSY_SIDE - 1 && y < BUSY_SIDE - 1) {
        const uint8_t *north = at - BUSY_SIDE, *south = at + BUSY_SIDE;
        return (north[-1] == state) + (north[0] == state) + (north[1] == state) +
               (at[-1] == state) + (at[1] == state) + (south[-1] == state) + (south[0] == state) +
               (south[1] == state);
    }
    int count = -(*at == state);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if ((unsigned)(x + dx) < BUSY_SIDE && (unsigned)(y + dy) < BUSY_SIDE)
                count += at[dy * BUSY_SIDE + dx] == state;
        }
    }
    return count;
}

static uint8_t plain_cell(const busy *b, int x, int y)
{
    const uint8_t *at = b->cells + (size_t)y * BUSY_SIDE + x;
    for (int i = 0; i < 2; i++) {
        plain_rule rule = b->rules[*at][i];
        int count = plain_count(at, x, y, rule.counted);
        if (count >= rule.low && count <= rule.high)
            return rule.to;
    }
    return *at;
}

static void step_plain(void *data)
{
    busy *b = data;
    for (int step = 0; step < BUSY_STEPS; step++) {
        for (int y = 0; y < BUSY_SIDE; y++) {
            for (int x = 0; x < BUSY_SIDE; x++)
                b->next[y * BUSY_SIDE + x] = plain_cell(b, x, y);
        }
        uint8_t *spare = b->cells;
        b->cells = b->next;
        b->next = spare;
    }
}

static void step_fast(void *data)
{
    for (int step = 0; step < BUSY_STEPS; step++)
        bench_require(!lw_automaton_step(((busy *)data)->fast, NULL), "stepping");
}

/* A cyclic automaton, with a second rule of random states that keeps it from freezing. */
static void measure_busy(lw_context *context)
{
    size_t cells = (size_t)BUSY_SIDE * BUSY_SIDE, changes;
    busy b = {.cells = bench_alloc(cells, 1),
              .next = bench_alloc(cells, 1),
              .fast = make_automaton(context, BUSY_SIDE, BUSY_STATES)};
    for (uint32_t i = 0; i < 2 * BUSY_STATES; i++) {
        uint8_t next = (uint8_t)((i / 2 + 1) % BUSY_STATES);
        plain_rule random = {(uint8_t)below(0, i, BUSY_STATES), i % 8 != 1, 3,
                             (uint8_t)below(1, i, BUSY_STATES)};
        plain_rule rule = b.rules[i / 2][i % 2] = i % 2 ? random : (plain_rule){next, 1, 8, next};
        label counted = name('s', rule.counted);
        lw_automaton_condition count = {
            .radius = 1, .low = rule.low, .high = rule.high, .name = counted.text};
        add_rule(b.fast, i, i / 2, rule.to, 1, &count, 1);
    }
    for (size_t cell = 0; cell < cells; cell++)
        b.cells[cell] = (uint8_t)below(2, cell, BUSY_STATES);
    bench_require(!lw_automaton_set_cells(b.fast, NULL, b.cells, cells, NULL), "setting cells");
    double scale = 1e9 / BUSY_STEPS / (double)cells;
    double plain = bench_best(RUNS, step_plain, &b) * scale;
    double fast = bench_best(RUNS, step_fast, &b) * scale;
    bench_require(memcmp(b.cells, lw_automaton_cells(b.fast), cells) == 0, "the automata differ");
    lw_automaton_list_changes(b.fast, NULL, 0, &changes);
    bench_report("settlement.step_vs_plain", plain / fast,
                 "%.2f ns a cell against %.1f; %.0f%% of cells change", fast, plain,
                 100.0 * (double)changes / (double)cells);
    lw_automaton_destroy(b.fast);
    free(b.cells);
    free(b.next);
}

/* The first rules turn each settled state into another, or wild again. The others take wild cells,
 * mostly for a settled neighbour. */
static void add_quiet_rule(lw_automaton *automaton, uint32_t i)
{
    enum {
        SETTLED = QUIET_STATES - WILD_STATES
    };
    bool wild = i >= 2 * SETTLED, lone = wild && i % 4 == 0;
    uint32_t from = wild ? below(3, i, WILD_STATES) : WILD_STATES + i / 2;
    uint32_t to = !wild && i % 2 ? below(4, i, WILD_STATES) : WILD_STATES + below(4, i, SETTLED);
    label counted = name('s', WILD_STATES + below(5, i, SETTLED));
    label layers[] = {name('l', below(6, i, QUIET_LAYERS)), name('l', below(7, i, QUIET_LAYERS))};
    lw_automaton_condition conditions[] = {
        {LW_AUTOMATON_LAYER, .low = 0.2, .high = 0.9, .name = layers[0].text},
        {LW_AUTOMATON_LAYER, LW_AUTOMATON_RAMP, .low = 0, .high = 1, .name = layers[1].text},
        {LW_AUTOMATON_COUNT, LW_AUTOMATON_TIMES, 1 + below(8, i, 3), .low = 1, .high = 36,
         .name = i % 3 ? counted.text : "settled"},
        {LW_AUTOMATON_AGE, .low = 5, .high = 1e9}};
    if (!wild && i % 2)
        add_rule(automaton, i, from, to, 0.03, conditions + 3, 1);
    else
        add_rule(automaton, i, from, to, lone ? 1e-4 : 0.004, conditions, lone ? 2 : 4);
}

static void measure_quiet(lw_context *context)
{
    size_t cells = (size_t)QUIET_SIDE * QUIET_SIDE, changes = 0;
    lw_automaton *automaton = make_automaton(context, QUIET_SIDE, QUIET_STATES);
    float *values = bench_alloc(cells, sizeof *values);
    uint8_t *states = bench_alloc(cells, 1);
    for (uint32_t layer = 0; layer < QUIET_LAYERS; layer++) {
        for (size_t cell = 0; cell < cells; cell++) {
            size_t patch = cell / QUIET_SIDE / 16 * QUIET_SIDE + cell % QUIET_SIDE / 16;
            values[cell] = (float)below(10 + layer, patch, 100) / 100;
            states[cell] = (uint8_t)below(9, patch, WILD_STATES);
        }
        bench_require(
            !lw_automaton_set_layer(automaton, name('l', layer).text, values, cells, NULL),
            "setting a layer");
    }
    bench_require(!lw_automaton_set_cells(automaton, NULL, states, cells, NULL), "setting cells");
    for (uint32_t i = 0; i < QUIET_RULES; i++)
        add_quiet_rule(automaton, i);
    double began = bench_cpu_seconds();
    for (int step = 0; step < QUIET_STEPS; step++)
        bench_require(!lw_automaton_step(automaton, NULL), "stepping");
    double seconds = bench_cpu_seconds() - began, settled = 0;
    for (size_t cell = 0; cell < cells; cell++)
        settled += lw_automaton_cells(automaton)[cell] >= WILD_STATES;
    lw_automaton_list_changes(automaton, NULL, 0, &changes);
    bench_report("settlement.automaton_seconds", seconds,
                 "%.2f ns a cell and step; at the end %.0f%% is settled, and %zu cells change",
                 seconds * 1e9 / QUIET_STEPS / (double)cells, 100 * settled / (double)cells,
                 changes);
    lw_automaton_destroy(automaton);
    free(values);
    free(states);
}

int main(void)
{
    lw_context *context = bench_context(1);
    measure_busy(context);
    measure_quiet(context);
    lw_context_destroy(context);
    return 0;
}
