/* An automaton's fields, and the plan that its book is compiled into.
 *
 * Cells are taken 64 at a time, as a word, and words 256 at a time, as a block. A plane has one bit
 * for each cell. A step first decides every block, changing nothing that another block reads, and
 * then applies the changes. */
#ifndef LWI_AUTOMATON_INTERNAL_H
#define LWI_AUTOMATON_INTERNAL_H

#include "core/bits.h"
#include "core/dispatch.h"
#include "core/memory.h"
#include "settlement/automaton/automaton.h"
#include "settlement/automaton/book.h"
#include "surface/surface.h"

#define LWI_BLOCK_WORDS 256

/* A smaller chance is none. That bounds the tosses of one draw, to fewer than 64. */
#define LWI_LEAST_CHANCE 0x1p-60

/* Room for the cells within 3 moves. A sphere usually has about 40, and a grid at most 48. */
#define LWI_MAX_NEARBY 128

/* Words of zeros beyond a plane, at the least. They are read this many at a time. */
#define LWI_PLANE_MARGIN 64

/* A sieve is the index of a rule's test, or this one for its chance. */
#define LWI_COIN_SIEVE LW_AUTOMATON_MAX_CONDITIONS

/* A condition, ready to test. */
typedef struct lwi_test {
    uint32_t measure, use, radius, source;
    double low, high;
    double least, most; /* Outside these the rule cannot fire. They may be infinite. */
    const float *values;
    const uint64_t *plane;  /* Of the counted set. */
    uint64_t pattern[2];    /* On a grid, by the cell's parity. */
    uint32_t reach;         /* The most cells that a count can find. */
    uint64_t *within_reach; /* On a sphere, if a cell needs one of the set: where it may be met. */
} lwi_test;

typedef struct lwi_rings_entry {
    uint32_t first;
    uint8_t ends[LW_AUTOMATON_MAX_RADIUS]; /* How many are within 1, 2 and 3 moves. */
} lwi_rings_entry;

/* On a sphere, the cells around each cell, the nearest first. */
typedef struct lwi_rings {
    uint32_t radius, most[LW_AUTOMATON_MAX_RADIUS];
    lwi_rings_entry *entries;
    uint32_t *cells;
} lwi_rings;

typedef struct lwi_plan_rule {
    const uint64_t *from;
    lwi_test *tests;
    uint32_t test_count, index, to;
    double chance;
    /* Their order changes the time taken, never the result. */
    uint8_t sieves[LW_AUTOMATON_MAX_CONDITIONS + 1];
    uint32_t sieve_count, reorder_step;
    /* For the step in hand. */
    bool asleep;    /* The globals forbid it. */
    uint32_t coins; /* Every cell must win so many tosses, whatever its own chance. */
    uint64_t coin_key, rest_key;
} lwi_plan_rule;

/* Beyond these, tables would be no faster than sieves. */
#define LWI_MAX_SLOTS 8
#define LWI_MAX_RUNS 8

/* Each state's nth rule. It fires when from `low` to `low` + `range` neighbours are in its set,
 * which is runs of states from `first` to `first` + `span`. */
typedef struct lwi_slot {
    uint32_t runs;
    uint8_t first[LWI_MAX_RUNS][256], span[LWI_MAX_RUNS][256];
    uint8_t low[256], range[256], to[256], rule[256];
} lwi_slot;

typedef struct lwi_plan {
    lwi_scratch memory;
    bool current;
    lwi_plan_rule *rules; /* In the order that they are tried. */
    size_t rule_count;
    /* Set if all the rules fit in tables. The rest, which is for sieves, is then empty. */
    const lwi_slot *slots;
    size_t slot_count;
    /* A plane for each set that a rule names, with zeros around it as far as a count looks. */
    uint64_t *planes;
    size_t pitch;
    /* For each state, `set_words` words with a bit for each set that holds it. */
    uint64_t *sets_of;
    size_t set_words;
    /* If the grid wraps, by radius less 1: the cells that see across a seam. */
    const uint64_t *seams[LW_AUTOMATON_MAX_RADIUS];
} lwi_plan;

/* Ranges are of words, and at most a block. */
typedef struct lwi_automaton_kernels {
    /* Fills in `changed`, and `after` and `cause` for the changed cells. */
    void (*decide)(const lw_automaton *automaton, size_t first, size_t end);
    void (*apply)(lw_automaton *automaton, size_t first, size_t end);
    void (*order_sieves)(const lw_automaton *automaton, lwi_plan_rule *rule);
} lwi_automaton_kernels;

LWI_DECLARE_KERNELS(lwi_automaton_kernels, lwi_automaton_sieve);
LWI_DECLARE_KERNELS(lwi_automaton_kernels, lwi_automaton_table);

struct lw_automaton {
    lw_context *context;
    lw_surface *surface;
    uint64_t seed;
    uint32_t steps, simd;
    size_t words;
    lwi_book book;
    lwi_plan plan;
    lwi_rings rings;

    lwi_scratch memory; /* Holds the arrays below, which are padded to whole words. */
    uint8_t *states;
    uint32_t *since; /* The value of `steps` when the cell's age was 0. */
    /* The last step. The others mean something only where `changed` has its bit. */
    uint64_t *changed;
    uint8_t *before, *after;
    uint8_t *cause[2]; /* The low and the high byte of the rule's index. */
};

static inline double lwi_automaton_global(const lw_automaton *automaton, uint32_t index)
{
    return ((const lwi_book_global *)lwi_book_item(&automaton->book, LWI_SHELF_GLOBALS, index))
        ->value;
}

/* What a condition multiplies the chance by, given its measure. */
static inline double lwi_test_factor(const lwi_test *test, double value)
{
    if (test->use == LW_AUTOMATON_RAMP)
        return lwi_clamp((value - test->low) / (test->high - test->low), 0, 1);
    if (!(value >= test->low && value <= test->high))
        return 0;
    return test->use == LW_AUTOMATON_TIMES ? value : 1;
}

/* Moves a cell from the planes of one state's sets to those of another's. */
static inline void lwi_plan_move(const lwi_plan *plan, uint32_t cell, size_t from, size_t to)
{
    const uint64_t *left = plan->sets_of + from * plan->set_words;
    const uint64_t *joined = plan->sets_of + to * plan->set_words;
    for (size_t i = 0; i < plan->set_words; i++) {
        for (uint64_t sets = left[i] ^ joined[i]; sets; sets &= sets - 1) {
            size_t set = i * 64 + lwi_lowest_bit(sets);
            plan->planes[set * plan->pitch + cell / 64] ^= (uint64_t)1 << cell % 64;
        }
    }
}

/* Gives a plan, whose rules are in order, its slots; or false if the rules do not fit them. */
bool lwi_automaton_tabulate(const lw_automaton *automaton, lwi_plan *plan);

/* Finds a layer, or adds one of zeros. */
lw_status lwi_automaton_enter_layer(lw_automaton *automaton, const char *name, float **values,
                                    lw_error *error);

/* A neighbourhood on a grid: bit 8 * (rows south + 3) + (columns east + 3) for each cell in it. */
uint64_t lwi_automaton_pattern(const lw_surface *surface, uint32_t radius, uint32_t shape,
                               uint32_t parity);

static inline bool lwi_is_listed(const uint32_t *cells, uint32_t count, uint32_t cell)
{
    bool listed = false;
    for (uint32_t i = 0; i < count; i++)
        listed |= cells[i] == cell;
    return listed;
}

/* Makes sure that a sphere's lists reach so far. If memory is short they stay as they were. */
bool lwi_rings_widen(lwi_rings *rings, const lw_surface *surface, uint32_t radius);
void lwi_rings_free(lwi_rings *rings);

/* Fills in a test's `within_reach`. */
void lwi_rings_dilate(const lwi_rings *rings, size_t words, const lwi_test *test);

/* Lists the other cells of a neighbourhood on a grid, each once, and gives their number. */
uint32_t lwi_automaton_nearby(const lw_surface *surface, const lwi_test *test, uint32_t cell,
                              uint32_t nearby[LWI_MAX_NEARBY]);

#endif
