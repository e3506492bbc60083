#include "plain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_NEIGHBOURS 80

static int distance(uint32_t a, uint32_t b, uint32_t length, bool wraps)
{
    int direct = abs((int)a - (int)b);
    return wraps && 2 * direct > (int)length ? (int)length - direct : direct;
}

/* Spreads out from the cell over the surface's own lists; `found` begins with the cell itself. */
static size_t find_neighbours(const lw_surface *surface, const lw_surface_info *info, uint32_t cell,
                              plain_neighbour *found, uint32_t *seen_from)
{
    size_t count = 1;
    found[0] = (plain_neighbour){.cell = cell};
    seen_from[cell] = cell + 1;
    for (size_t i = 0; i < count && found[i].moves < 3; i++) {
        uint32_t ring[LW_SURFACE_MAX_NEIGHBOURS], w = info->columns;
        size_t size = 0;
        lw_surface_list_neighbours(surface, found[i].cell, 1, NULL, ring, LW_SURFACE_MAX_NEIGHBOURS,
                                   &size);
        for (size_t k = 0; k < size; k++) {
            if (seen_from[ring[k]] == cell + 1)
                continue;
            EXPECT(count < MOST_NEIGHBOURS);
            seen_from[ring[k]] = cell + 1;
            found[count++] = (plain_neighbour){
                ring[k], found[i].moves + 1,
                w ? distance(cell % w, ring[k] % w, w, info->wrap & LW_WRAP_X) : 0,
                w ? distance(cell / w, ring[k] / w, info->rows, info->wrap & LW_WRAP_Z) : 0};
        }
    }
    return count;
}

plain *plain_create(const lw_surface *surface, uint64_t seed)
{
    plain *p = test_alloc(1, sizeof *p);
    EXPECT_OK(lw_surface_get_info(surface, &p->surface, sizeof p->surface));
    uint32_t cells = p->surface.cell_count, *seen_from = test_alloc(cells, sizeof *seen_from);
    p->seed = seed;
    p->states = test_alloc(cells, 1);
    p->ages = test_alloc(cells, sizeof *p->ages);
    p->changes = test_alloc(cells, sizeof *p->changes);
    for (int i = 0; i < PLAIN_INPUTS; i++)
        p->layers[i] = test_alloc(cells, sizeof(float));
    p->neighbours = test_alloc(cells, MOST_NEIGHBOURS * sizeof *p->neighbours);
    p->first_neighbour = test_alloc(cells + 1, sizeof *p->first_neighbour);
    for (uint32_t cell = 0; cell < cells; cell++) {
        size_t at = p->first_neighbour[cell];
        p->first_neighbour[cell + 1] =
            at + find_neighbours(surface, &p->surface, cell, p->neighbours + at, seen_from);
    }
    return p;
}

static int count(const plain *p, const plain_condition *condition, uint32_t cell)
{
    int total = 0, radius = (int)condition->given.radius;
    bool square = p->surface.kind == LW_SURFACE_GRID;
    for (size_t i = p->first_neighbour[cell] + 1; i < p->first_neighbour[cell + 1]; i++) {
        plain_neighbour n = p->neighbours[i];
        if (n.moves > radius)
            break;
        if (square && condition->given.shape == LW_AUTOMATON_DIAMOND && n.east + n.south > radius)
            continue;
        if (square && condition->given.shape == LW_AUTOMATON_ROUND &&
            n.east * n.east + n.south * n.south > (radius + 0.5) * (radius + 0.5))
            continue;
        total += condition->counted[p->states[n.cell]];
    }
    return total;
}

static double factor(const plain *p, const plain_condition *condition, uint32_t cell)
{
    lw_automaton_condition c = condition->given;
    double value = p->ages[cell];
    if (c.measure == LW_AUTOMATON_COUNT)
        value = count(p, condition, cell);
    if (c.measure == LW_AUTOMATON_LAYER)
        value = p->layers[condition->input][cell];
    if (c.measure == LW_AUTOMATON_GLOBAL)
        value = p->globals[condition->input];
    if (isnan(value))
        return 0;
    if (c.use == LW_AUTOMATON_RAMP)
        return fmin(fmax((value - c.low) / (c.high - c.low), 0), 1);
    if (c.measure == LW_AUTOMATON_LAYER)
        return value >= (float)c.low && value <= (float)c.high;
    return (value >= c.low && value <= c.high) * (c.use == LW_AUTOMATON_TIMES ? value : 1);
}

static bool fires(const plain *p, uint32_t index, uint32_t cell)
{
    const plain_rule *rule = &p->rules[index];
    double chance = rule->chance;
    for (uint32_t i = 0; i < rule->condition_count && chance > 0; i++)
        chance *= factor(p, &rule->conditions[i], cell);
    if (chance == 0 || chance >= 1)
        return chance >= 1;
    int exponent;
    double rest = frexp(chance, &exponent);
    uint64_t key = lw_random(p->seed, index, p->steps);
    for (int coin = 0; coin < -exponent; coin++) {
        if (!(lw_random(key, 0, cell / 64 * 64 + (uint32_t)coin) >> cell % 64 & 1))
            return false;
    }
    return (double)(lw_random(key, 1, cell) >> 11) * 0x1p-53 < rest;
}

static int first_to_fire(const plain *p, uint32_t cell)
{
    for (int priority = 1; priority >= -1; priority--) {
        for (uint32_t i = 0; i < p->rule_count; i++) {
            if (p->rules[i].priority == priority && p->rules[i].from[p->states[cell]] &&
                fires(p, i, cell))
                return (int)i;
        }
    }
    return -1;
}

void plain_step(plain *p)
{
    p->change_count = 0;
    for (uint32_t cell = 0; cell < p->surface.cell_count; cell++) {
        int rule = first_to_fire(p, cell);
        if (rule >= 0 && p->rules[rule].to != p->states[cell])
            p->changes[p->change_count++] = (lw_automaton_change){
                cell, (uint16_t)rule, p->states[cell], (uint8_t)p->rules[rule].to};
    }
    for (uint32_t cell = 0; cell < p->surface.cell_count; cell++)
        p->ages[cell]++;
    for (size_t i = 0; i < p->change_count; i++) {
        p->states[p->changes[i].cell] = p->changes[i].to;
        p->ages[p->changes[i].cell] = 0;
    }
    p->steps++;
}

lw_surface *make_surface(lw_context *context, uint32_t kind, uint32_t columns, uint32_t rows,
                         uint32_t wrap)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    if (kind == LW_SURFACE_SPHERE) {
        desc.cells = columns;
    } else {
        desc.columns = columns;
        desc.rows = rows;
        desc.wrap = wrap;
    }
    lw_surface *surface = NULL;
    EXPECT_OK(lw_surface_create(context, &desc, &surface, &test_error));
    return surface;
}

lw_status read_text(lw_automaton *automaton, const char *text)
{
    size_t size = strlen(text);
    char *json = test_alloc(size + 1, 1);
    for (size_t i = 0; i < size; i++)
        json[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return lw_automaton_read_json(automaton, json, size, &test_error);
}

lw_automaton *make_automaton(lw_surface *surface, uint64_t seed, const char *text)
{
    lw_automaton *automaton = NULL;
    lw_automaton_desc desc = {.size = sizeof desc, .seed = seed};
    desc.surface = surface;
    EXPECT_OK(lw_automaton_create(NULL, &desc, &automaton, &test_error));
    lw_surface_destroy(surface);
    EXPECT_OK(read_text(automaton, text));
    return automaton;
}
