/* Deciding a block under any rules.
 *
 * A rule starts with the undecided cells of its states, as a list of words. Sieves then drop cells
 * 64 at a time: those with none of a needed state near them, those that lose a toss, and those
 * whose layers or age are out of range. The few that are left are judged one by one.
 *
 * A chance of m / 2^n, with m from 1/2 up to 1, comes up when the cell wins n tosses of a coin and
 * then draws less than m. One hash tosses a coin for all the cells of a word. */
#include "core/random.h"
#include "core/simd.h"
#include "settlement/automaton/internal.h"

#include <float.h>

#define REACH LW_AUTOMATON_MAX_RADIUS
#define EVERY_ROW 0x0101010101010101u

/* The cells that a rule may still take. Sieves write each word back, and keep it by counting it. */
typedef struct candidates {
    uint64_t cells[LWI_BLOCK_WORDS];
    uint32_t words[LWI_BLOCK_WORDS];
    size_t count;
} candidates;

LWI_INLINE size_t keep(candidates *list, size_t kept, uint32_t word, uint64_t cells)
{
    list->words[kept] = word;
    list->cells[kept] = cells;
    return kept + (cells != 0);
}

/* At least 57 bits of a plane, from `offset` cells beyond the start of a byte. */
LWI_INLINE uint64_t bits_at(const uint8_t *byte, int64_t offset)
{
    uint64_t bits;
    memcpy(&bits, byte + (ptrdiff_t)(offset >> 3), sizeof bits);
    return bits >> (offset & 7);
}

/* How many rows to either side can hold cells of a test's neighbourhood. */
LWI_INLINE int rows_seen(const lw_surface *surface, const lwi_test *test)
{
    return (int)LWI_MIN(test->radius, surface->rows - 1);
}

/* Keeps the cells with one of the set in the square around them. It errs towards keeping. */
static void sieve_near(const lw_automaton *automaton, const lwi_test *test, candidates *list)
{
    const uint64_t *seam = automaton->plan.seams[test->radius - 1];
    int64_t columns = automaton->surface->columns, radius = test->radius;
    int rows = rows_seen(automaton->surface, test);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        uint32_t word = list->words[i];
        const uint8_t *start = (const uint8_t *)(test->plane + word);
        uint64_t low = 0, high = 0;
        for (int row = -rows; row <= rows; row++) {
            low |= bits_at(start, row * columns - radius);
            high |= bits_at(start + 4, row * columns - radius);
        }
        for (int64_t spread = 0; spread < radius; spread++) {
            low |= low >> 1 | low >> 2;
            high |= high >> 1 | high >> 2;
        }
        uint64_t near = (uint32_t)low | high << 32 | (seam ? seam[word] : 0);
        kept = keep(list, kept, word, list->cells[i] & near);
    }
    list->count = kept;
}

LWI_INLINE uint64_t toss(const lwi_plan_rule *rule, uint32_t word, uint32_t coin)
{
    return lwi_draw(rule->coin_key, (uint64_t)word * 64 + coin);
}

static void sieve_coins(const lwi_plan_rule *rule, candidates *list)
{
    for (uint32_t coin = 0; coin < rule->coins && list->count > 0; coin++) {
        size_t kept = 0;
        for (size_t i = 0; i < list->count; i++)
            kept =
                keep(list, kept, list->words[i], list->cells[i] & toss(rule, list->words[i], coin));
        list->count = kept;
    }
}

/* No float is between a bound and its rounding, so none that passes is dropped. NaN is kept. */
static void sieve_layer(const lwi_test *test, candidates *list)
{
    vf least = vf_set((float)test->least), most = vf_set((float)test->most);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const float *values = test->values + (size_t)list->words[i] * 64;
        uint64_t outside = 0;
        for (int lane = 0; lane < 64; lane += LWI_LANES) {
            vf value = vf_load(values + lane);
            outside |= (uint64_t)vi_mask_bits(vf_less(value, least) | vf_less(most, value)) << lane;
        }
        kept = keep(list, kept, list->words[i], list->cells[i] & ~outside);
    }
    list->count = kept;
}

static void sieve_age(const lw_automaton *automaton, const lwi_test *test, candidates *list)
{
    int32_t now = (int32_t)automaton->steps;
    vi latest = vi_set(now - (int32_t)lwi_clamp(test->least, 0, INT32_MAX));
    vi earliest = vi_set(now - (int32_t)lwi_clamp(test->most, 0, INT32_MAX));
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const uint32_t *since = automaton->since + (size_t)list->words[i] * 64;
        uint64_t outside = 0;
        for (int lane = 0; lane < 64; lane += LWI_LANES) {
            vi began = vi_load(since + lane);
            vi mask = vi_less(began, earliest) | vi_less(latest, began);
            outside |= (uint64_t)vi_mask_bits(mask) << lane;
        }
        kept = keep(list, kept, list->words[i], list->cells[i] & ~outside);
    }
    list->count = kept;
}

static uint32_t count_by_list(const lw_surface *surface, const lwi_test *test, uint32_t cell)
{
    uint32_t nearby[LWI_MAX_NEARBY], count = 0;
    for (uint32_t i = lwi_automaton_nearby(surface, test, cell, nearby); i-- > 0;)
        count += test->plane[nearby[i] / 64] >> nearby[i] % 64 & 1;
    return count;
}

LWI_INLINE uint32_t count_near(const lw_automaton *automaton, const lwi_test *test, uint32_t cell)
{
    const lw_surface *surface = automaton->surface;
    const uint64_t *seam = automaton->plan.seams[test->radius - 1];
    if (surface->kind == LW_SURFACE_SPHERE || (seam && seam[cell / 64] >> cell % 64 & 1))
        return count_by_list(surface, test, cell);
    uint32_t row = lwi_surface_row(surface, cell), column = cell - row * surface->columns;
    uint64_t pattern = test->pattern[(row & surface->odd_rows) | (column & surface->odd_columns)];
    /* Beyond a side lies the other side; beyond the top and bottom are zeros. */
    if (column < REACH)
        pattern &= (0xff << (REACH - column) & 0xff) * EVERY_ROW;
    if (surface->columns - column <= REACH)
        pattern &= ((1u << (REACH + surface->columns - column)) - 1) * EVERY_ROW;
    uint64_t window = 0;
    int64_t west = (int64_t)cell - REACH, columns = surface->columns;
    for (int rows = rows_seen(surface, test), south = -rows; south <= rows; south++) {
        uint64_t bits = bits_at((const uint8_t *)test->plane, west + south * columns);
        window |= (bits & 0xff) << 8 * (south + REACH);
    }
    return lwi_count_bits(window & pattern);
}

LWI_INLINE double measure(const lw_automaton *automaton, const lwi_test *test, uint32_t cell)
{
    switch (test->measure) {
    case LW_AUTOMATON_COUNT:
        return count_near(automaton, test, cell);
    case LW_AUTOMATON_LAYER:
        return test->values[cell];
    case LW_AUTOMATON_GLOBAL:
        return lwi_automaton_global(automaton, test->source);
    default:
        return automaton->steps - automaton->since[cell];
    }
}

/* For a cell that has won the rule's first tosses. */
LWI_INLINE bool fires(const lw_automaton *automaton, const lwi_plan_rule *rule, uint32_t cell)
{
    double chance = rule->chance;
    for (uint32_t i = 0; i < rule->test_count; i++) {
        chance *= lwi_test_factor(&rule->tests[i], measure(automaton, &rule->tests[i], cell));
        if (chance == 0)
            return false;
    }
    if (chance >= 1 || chance < LWI_LEAST_CHANCE)
        return chance >= 1;
    chance *= (double)((int64_t)1 << rule->coins);
    for (uint32_t coin = rule->coins; chance < 0.5; coin++, chance *= 2) {
        if (!(toss(rule, cell / 64, coin) >> cell % 64 & 1))
            return false;
    }
    return lwi_uniform(rule->rest_key, cell) < chance;
}

static void sieve(const lw_automaton *automaton, const lwi_plan_rule *rule, candidates *list)
{
    bool flat = automaton->surface->kind != LW_SURFACE_SPHERE;
    for (uint32_t i = 0; flat && i < rule->test_count && list->count > 0; i++) {
        if (rule->tests[i].measure == LW_AUTOMATON_COUNT && rule->tests[i].least > 0)
            sieve_near(automaton, &rule->tests[i], list);
    }
    sieve_coins(rule, list);
    for (uint32_t i = 0; i < rule->test_count && list->count > 0; i++) {
        if (rule->tests[i].measure == LW_AUTOMATON_LAYER)
            sieve_layer(&rule->tests[i], list);
        else if (rule->tests[i].measure == LW_AUTOMATON_AGE)
            sieve_age(automaton, &rule->tests[i], list);
    }
}

/* Gives the cells of a word that the rule takes. */
static uint64_t judge(const lw_automaton *automaton, const lwi_plan_rule *rule, uint32_t word,
                      uint64_t cells)
{
    uint64_t taken = 0;
    for (; cells; cells &= cells - 1) {
        uint32_t place = lwi_lowest_bit(cells), cell = word * 64 + place;
        if (!fires(automaton, rule, cell))
            continue;
        taken |= (uint64_t)1 << place;
        automaton->changed[word] |= (uint64_t)(automaton->states[cell] != rule->to) << place;
        automaton->after[cell] = (uint8_t)rule->to;
        automaton->cause[0][cell] = (uint8_t)rule->index;
        automaton->cause[1][cell] = (uint8_t)(rule->index >> 8);
    }
    return taken;
}

static void decide(const lw_automaton *automaton, size_t first, size_t end)
{
    uint64_t decided[LWI_BLOCK_WORDS] = {0};
    candidates list;
    memset(automaton->changed + first, 0, (end - first) * sizeof *automaton->changed);
    for (size_t r = 0; r < automaton->plan.rule_count; r++) {
        const lwi_plan_rule *rule = &automaton->plan.rules[r];
        if (rule->asleep)
            continue;
        size_t kept = 0;
        for (size_t word = first; word < end; word++)
            kept = keep(&list, kept, (uint32_t)word, rule->from[word] & ~decided[word - first]);
        list.count = kept;
        sieve(automaton, rule, &list);
        for (size_t i = 0; i < list.count; i++)
            decided[list.words[i] - first] |= judge(automaton, rule, list.words[i], list.cells[i]);
    }
}

static void apply(lw_automaton *automaton, size_t first, size_t end)
{
    for (size_t word = first; word < end; word++) {
        for (uint64_t cells = automaton->changed[word]; cells; cells &= cells - 1) {
            uint32_t cell = (uint32_t)word * 64 + lwi_lowest_bit(cells);
            automaton->before[cell] = automaton->states[cell];
            lwi_automaton_set_cell(automaton, cell, automaton->after[cell]);
        }
    }
}

const lwi_automaton_kernels LWI_KERNEL(lwi_automaton_sieve) = {decide, apply};
