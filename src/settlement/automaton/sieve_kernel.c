/* Deciding a block under any rules.
 *
 * A rule starts with the undecided cells of its states, in a batch of words. Sieves then drop cells
 * 64 at a time: those with none of a needed state near them, those that lose a toss, and those
 * whose layers or age are out of range. The few that are left are judged one by one.
 *
 * A chance of m / 2^n, with m from 1/2 up to 1, comes up when the cell wins n tosses of a coin and
 * then draws less than m. One hash tosses a coin for all the cells of a word. */
#include "settlement/automaton/sieves.h"

#define LEAST_STRIDE 31 /* Words between samples, so that a small map is not mostly sampled. */
#define EVERY_ROW 0x0101010101010101u

LWI_INLINE uint32_t count_listed(const uint64_t *plane, const uint32_t *cells, uint32_t length)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < length; i++)
        count += plane[cells[i] / 64] >> cells[i] % 64 & 1;
    return count;
}

static uint32_t count_across_seam(const lw_surface *surface, const lwi_test *test, uint32_t cell)
{
    uint32_t nearby[LWI_MAX_NEARBY], length = lwi_automaton_nearby(surface, test, cell, nearby);
    return count_listed(test->plane, nearby, length);
}

LWI_INLINE uint32_t count_near(const lw_automaton *automaton, const lwi_test *test, uint32_t cell)
{
    const lw_surface *surface = automaton->surface;
    const uint64_t *seam = automaton->plan.seams[test->radius - 1];
    if (surface->kind == LW_SURFACE_SPHERE) {
        const lwi_rings_entry *entry = &automaton->rings.entries[cell];
        return count_listed(test->plane, automaton->rings.cells + entry->first,
                            entry->ends[test->radius - 1]);
    }
    if (seam && seam[cell / 64] >> cell % 64 & 1)
        return count_across_seam(surface, test, cell);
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
    uint32_t coin = rule->coins;
    while (chance < 0.5) {
        if (!(toss(rule->coin_key, cell / 64, coin++) >> cell % 64 & 1))
            return false;
        chance *= 2;
    }
    return lwi_uniform(rule->rest_key, cell) < chance;
}

static void run_sieve(const lw_automaton *automaton, const lwi_plan_rule *rule, uint32_t sieve,
                      batch *b)
{
    if (sieve == LWI_COIN_SIEVE)
        sieve_coins(rule, b);
    else if (rule->tests[sieve].measure == LW_AUTOMATON_COUNT)
        sieve_near(automaton, &rule->tests[sieve], b);
    else if (rule->tests[sieve].measure == LW_AUTOMATON_LAYER)
        sieve_layer(&rule->tests[sieve], b);
    else
        sieve_age(automaton, &rule->tests[sieve], b);
}

/* For one word, in about nanoseconds. Layers and ages come from beyond the nearer caches. */
static double sieve_cost(const lwi_plan_rule *rule, uint32_t sieve)
{
    if (sieve == LWI_COIN_SIEVE)
        return 1 + LWI_MIN(rule->coins, 7);
    return rule->tests[sieve].measure == LW_AUTOMATON_COUNT ? 2 + 2 * rule->tests[sieve].radius
                                                            : 16;
}

/* A word must go through the next sieve however few its cells, so they count for less. */
static double work_left(const batch *b)
{
    return lwi_count_bits(b->live) + count_cells(b) / 64.0;
}

/* Tries the sieves on a sample, and puts first the one that drops most for its cost. */
static void order_sieves(const lw_automaton *automaton, lwi_plan_rule *rule)
{
    /* Odd, so that it does not stay in a few columns of a grid whose width is a power of two. */
    size_t stride = LWI_MAX(automaton->words / BATCH_WORDS + 1, LEAST_STRIDE) | 1;
    batch sample = {.first = stride / 2, .stride = stride};
    for (uint32_t i = 0; word_of(&sample, i) < automaton->words; i++) {
        sample.cells[i] = UINT64_MAX;
        sample.live |= keep(&sample, i, rule->from[word_of(&sample, i)]);
    }
    for (uint32_t placed = 0; placed + 1 < rule->sieve_count && sample.live; placed++) {
        double best = -1, work = work_left(&sample);
        batch before = sample;
        for (uint32_t i = placed; i < rule->sieve_count; i++) {
            uint8_t sieve = rule->sieves[i];
            batch tried = before;
            run_sieve(automaton, rule, sieve, &tried);
            double gain = (work - work_left(&tried)) / sieve_cost(rule, sieve);
            if (gain > best) {
                best = gain;
                sample = tried;
                rule->sieves[i] = rule->sieves[placed];
                rule->sieves[placed] = sieve;
            }
        }
    }
}

/* One bit for each pair of bits, set if either is. */
LWI_INLINE uint64_t merge_pairs(uint64_t bits)
{
    bits = (bits | bits >> 1) & 0x5555555555555555u;
    bits = (bits | bits >> 1) & 0x3333333333333333u;
    bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0fu;
    bits = (bits | bits >> 4) & 0x00ff00ff00ff00ffu;
    bits = (bits | bits >> 8) & 0x0000ffff0000ffffu;
    return (uint32_t)(bits | bits >> 16);
}

/* Starts a batch with the undecided cells of a plane. It may read into the plane's margin. */
static void gather(const uint64_t *plane, const uint64_t *decided, batch *b)
{
    uint64_t empty[2] = {0, 0}; /* A bit for each half of a word. */
    const char *from = (const char *)(plane + b->first);
    for (size_t part = 0; part < 2; part++) {
        for (size_t half = 0, at = part * 256; half < 64; half += LWI_LANES, at += sizeof(vi)) {
            vi cells = vi_load(from + at) & ~vi_load((const char *)decided + at);
            vi_store((char *)b->cells + at, cells);
            empty[part] |= (uint64_t)vi_mask_bits(vi_equal(cells, vi_set(0))) << half;
        }
    }
    b->live = merge_pairs(~empty[0]) | merge_pairs(~empty[1]) << 32;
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

static void decide_batch(const lw_automaton *automaton, size_t first)
{
    uint64_t decided[BATCH_WORDS] = {0};
    batch b = {.first = first, .stride = 1};
    for (size_t r = 0; r < automaton->plan.rule_count; r++) {
        const lwi_plan_rule *rule = &automaton->plan.rules[r];
        if (rule->asleep)
            continue;
        gather(rule->from, decided, &b);
        for (uint32_t i = 0; i < rule->sieve_count && b.live; i++)
            run_sieve(automaton, rule, rule->sieves[i], &b);
        for (uint64_t left = b.live; left; left &= left - 1) {
            uint32_t i = lwi_lowest_bit(left);
            decided[i] |= judge(automaton, rule, (uint32_t)first + i, b.cells[i]);
        }
    }
}

static void decide(const lw_automaton *automaton, size_t first, size_t end)
{
    memset(automaton->changed + first, 0, (end - first) * sizeof *automaton->changed);
    for (; first < end; first += BATCH_WORDS)
        decide_batch(automaton, first);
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

const lwi_automaton_kernels LWI_KERNEL(lwi_automaton_sieve) = {decide, apply, order_sieves};
