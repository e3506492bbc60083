/* Sieves, for the kernel alone: each drops cells that a rule cannot take, 64 at a time.
 *
 * A sieve may keep a cell that fails, but never drops one that passes. */
#ifndef LWI_AUTOMATON_SIEVES_H
#define LWI_AUTOMATON_SIEVES_H

#include "core/random.h"
#include "core/simd.h"
#include "settlement/automaton/internal.h"

#define REACH LW_AUTOMATON_MAX_RADIUS
#define BATCH_WORDS 64
#define THIN_CELLS 2 /* To a word, on average. */

/* The cells that a rule may still take, in words that are `stride` apart. */
typedef struct batch {
    uint64_t cells[BATCH_WORDS];
    uint64_t live; /* A bit for each word that has any; the others hold nothing of use. */
    size_t first, stride;
} batch;

LWI_INLINE size_t word_of(const batch *b, uint32_t i)
{
    return b->first + i * b->stride;
}

/* Gives the word's bit in `live`. Nothing branches on it or is addressed by it, so the processor
 * can wait for the memory of many words at once. */
LWI_INLINE uint64_t keep(batch *b, uint32_t i, uint64_t cells)
{
    b->cells[i] &= cells;
    return (uint64_t)(b->cells[i] != 0) << i;
}

LWI_INLINE uint32_t count_cells(const batch *b)
{
    uint32_t cells = 0;
    for (uint64_t left = b->live; left; left &= left - 1)
        cells += lwi_count_bits(b->cells[lwi_lowest_bit(left)]);
    return cells;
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

/* Keeps the cells with one of the set in the square around them. */
LWI_INLINE void sieve_square(const lw_automaton *automaton, const lwi_test *test, int radius,
                             batch *b)
{
    const uint64_t *seam = automaton->plan.seams[radius - 1], *plane = test->plane;
    int rows = rows_seen(automaton->surface, test);
    int64_t offsets[2 * REACH + 1];
    for (int row = -radius; row <= radius; row++)
        offsets[row + radius] =
            LWI_MAX(LWI_MIN(row, rows), -rows) * (int64_t)automaton->surface->columns - radius;
    uint64_t live = 0;
    for (uint64_t left = b->live; left; left &= left - 1) {
        uint32_t i = lwi_lowest_bit(left);
        size_t word = word_of(b, i);
        uint64_t low = 0, high = 0;
        for (int row = 0; row <= 2 * radius; row++) {
            low |= bits_at((const uint8_t *)(plane + word), offsets[row]);
            high |= bits_at((const uint8_t *)(plane + word) + 4, offsets[row]);
        }
        for (int spread = 0; spread < radius; spread++) {
            low |= low >> 1 | low >> 2;
            high |= high >> 1 | high >> 2;
        }
        live |= keep(b, i, (uint32_t)low | high << 32 | (seam ? seam[word] : 0));
    }
    b->live = live;
}

static void sieve_plane(const uint64_t *plane, batch *b)
{
    uint64_t live = 0;
    for (uint64_t left = b->live; left; left &= left - 1)
        live |= keep(b, lwi_lowest_bit(left), plane[word_of(b, lwi_lowest_bit(left))]);
    b->live = live;
}

static void sieve_near(const lw_automaton *automaton, const lwi_test *test, batch *b)
{
    if (test->within_reach)
        sieve_plane(test->within_reach, b);
    else if (test->radius == 1)
        sieve_square(automaton, test, 1, b);
    else if (test->radius == 2)
        sieve_square(automaton, test, 2, b);
    else
        sieve_square(automaton, test, REACH, b);
}

/* A bit for each cell of a word that wins the toss of one coin. */
LWI_INLINE uint64_t toss(uint64_t key, size_t word, uint32_t coin)
{
    return lwi_draw(key, (uint64_t)word * 64 + coin);
}

LWI_INLINE void sieve_tosses(uint64_t key, uint32_t coin, uint32_t tosses, batch *b)
{
    uint64_t live = 0;
    for (uint64_t left = b->live; left; left &= left - 1) {
        uint32_t i = lwi_lowest_bit(left);
        uint64_t winners = UINT64_MAX;
        for (uint32_t k = 0; k < tosses; k++)
            winners &= toss(key, word_of(b, i), coin + k);
        live |= keep(b, i, winners);
    }
    b->live = live;
}

/* This one is exact. Three tosses to a pass weigh the cost of a pass against tossing in vain. */
static void sieve_coins(const lwi_plan_rule *rule, batch *b)
{
    uint32_t coin = 0;
    for (; coin + 3 <= rule->coins && b->live; coin += 3)
        sieve_tosses(rule->coin_key, coin, 3, b);
    if (rule->coins - coin == 2)
        sieve_tosses(rule->coin_key, coin, 2, b);
    else if (rule->coins - coin == 1)
        sieve_tosses(rule->coin_key, coin, 1, b);
}

/* A range of floats, or of the steps in which a cell may have entered its state. */
typedef struct range {
    vi least, most;
    const char *values; /* Four bytes a cell. */
} range;

/* The cells of a word that are out of range, in the vector that holds the one at `place`. */
LWI_INLINE uint64_t outside(const range *r, bool floats, size_t word, uint32_t place)
{
    uint32_t lane = place / LWI_LANES * LWI_LANES;
    vi x = vi_load(r->values + 4 * (word * 64 + lane));
    vi mask = floats ? vf_less(vf_from_bits(x), vf_from_bits(r->least)) |
                           vf_less(vf_from_bits(r->most), vf_from_bits(x))
                     : vi_less(x, r->least) | vi_less(r->most, x);
    return (uint64_t)vi_mask_bits(mask) << lane;
}

/* Memory is most of the cost, so where cells are thin it reads only at a word's first two. */
LWI_INLINE void sieve_range(const range *r, bool floats, batch *b)
{
    bool thin = count_cells(b) <= THIN_CELLS * lwi_count_bits(b->live);
    uint64_t live = 0;
    for (uint64_t left = b->live; left; left &= left - 1) {
        uint32_t i = lwi_lowest_bit(left);
        uint64_t cells = b->cells[i], later = cells & (cells - 1), dropped = 0;
        if (thin) {
            dropped = outside(r, floats, word_of(b, i), lwi_lowest_bit(cells)) |
                      outside(r, floats, word_of(b, i), lwi_lowest_bit(later ? later : cells));
        } else {
            for (uint32_t place = 0; place < 64; place += LWI_LANES)
                dropped |= outside(r, floats, word_of(b, i), place);
        }
        live |= keep(b, i, ~dropped);
    }
    b->live = live;
}

/* No float lies between a bound and its rounding, so none that passes is dropped. */
static void sieve_layer(const lwi_test *test, batch *b)
{
    range r = {vf_bits(vf_set((float)test->least)), vf_bits(vf_set((float)test->most)),
               (const char *)test->values};
    sieve_range(&r, true, b);
}

static void sieve_age(const lw_automaton *automaton, const lwi_test *test, batch *b)
{
    int32_t now = (int32_t)automaton->steps;
    range r = {vi_set(now - (int32_t)lwi_clamp(test->most, 0, INT32_MAX)),
               vi_set(now - (int32_t)lwi_clamp(test->least, 0, INT32_MAX)),
               (const char *)automaton->since};
    sieve_range(&r, false, b);
}

#endif
