/* The easiest town, or market, to reach from every cell: Dijkstra's search from all of them at
 * once.
 *
 * One sweep gives every territory and every route home, in time proportional to the area. The
 * queue is Dial's ring of buckets. No step is easier than a bucket is wide, so the order within one
 * does not matter.
 *
 * A front over the whole map would miss the cache at every step, so the sweep takes a band of cells
 * at a time. It leaves its claims on later bands for them to start from, and corrects earlier ones.
 */
#include "settlement/settlement.h"

#include "core/bits.h"

/* Rows in a band of a square map: several catchments deep, so that little needs correcting. */
#define BAND_ROWS 80

#define BUCKETS 1024
_Static_assert(LWI_MOST_STEP / LWI_LEAST_STEP + 2 <= BUCKETS, "a step stays within the ring");

/* Each bucket is a circular list, whose head follows the cells. */
typedef struct lwi_queue {
    uint32_t cells, waiting;
    uint32_t band_end; /* Cells from here on do not wait yet. */
    struct chain {
        uint32_t before, after; /* `before` is LW_NO_CELL for a cell that is not waiting. */
    } * chain;
} lwi_queue;

lwi_queue *lwi_queue_create(lwi_scratch *memory, uint32_t cells)
{
    lwi_queue *queue = lwi_scratch_alloc(memory, 1, sizeof *queue);
    struct chain *chain = lwi_scratch_alloc(memory, (size_t)cells + BUCKETS, sizeof *chain);
    if (!queue || !chain)
        return NULL;
    memset(chain, 0xff, cells * sizeof *chain);
    for (uint32_t head = cells; head < cells + BUCKETS; head++)
        chain[head] = (struct chain){head, head};
    *queue = (lwi_queue){.cells = cells, .band_end = cells, .chain = chain};
    return queue;
}

static inline void leave(lwi_queue *queue, uint32_t cell)
{
    struct chain *chain = queue->chain, own = chain[cell];
    chain[own.before].after = own.after;
    chain[own.after].before = own.before;
    chain[cell].before = LW_NO_CELL;
    queue->waiting--;
}

static inline void enter(lwi_queue *queue, uint32_t cell, uint32_t effort)
{
    struct chain *chain = queue->chain;
    if (chain[cell].before != LW_NO_CELL)
        leave(queue, cell);
    uint32_t head = queue->cells + effort / LWI_LEAST_STEP % BUCKETS, last = chain[head].before;
    chain[cell] = (struct chain){last, head};
    chain[last].after = chain[head].before = cell;
    queue->waiting++;
}

static inline void take(lw_settlement *s, lwi_reach *reach, uint32_t cell, lwi_reach claim,
                        lwi_taken_fn *taken)
{
    uint32_t loser = reach[cell].town;
    reach[cell] = claim;
    if (cell < s->queue->band_end)
        enter(s->queue, cell, claim.effort);
    if (taken)
        taken(s, cell, loser);
}

static bool holds_ground(const lw_settlement *s, const lwi_reach *reach, uint32_t town)
{
    return reach == s->lands ? lwi_town_lives(s, town) : lwi_has_market(s, town);
}

/* A bit for each neighbour whose town or market has gone since the last sweep. */
static uint32_t forsaken_neighbours(const lw_settlement *s, const lwi_reach *reach, uint32_t cell,
                                    lwi_ring ring)
{
    uint32_t bits = 0;
    for (uint32_t k = ring.count; k-- > 0;)
        bits = 2 * bits + !holds_ground(s, reach, reach[cell + (uint32_t)ring.step[k]].town);
    return bits;
}

static void spread(lw_settlement *s, lwi_reach *reach, lwi_taken_fn *taken)
{
    lwi_queue *queue = s->queue;
    bool may_sail = reach == s->catchments;
    uint32_t limit = (uint32_t)lwi_clamp(
        (may_sail ? LWI_MARKET_REACH : LWI_LAND_REACH) / s->effort_metres, 0, 1e9);
    for (uint32_t bucket = 0; queue->waiting; bucket = (bucket + 1) % BUCKETS) {
        uint32_t head = queue->cells + bucket, cell;
        while ((cell = queue->chain[head].after) != head) {
            leave(queue, cell);
            lwi_ring ring = lwi_surface_ring(s->surface, cell);
            const uint16_t *steps = s->step_effort + (size_t)cell * s->slots;
            lwi_reach here = reach[cell];
            /* Which neighbours gain is a toss-up, so it is found without a branch. */
            uint32_t gains = 0;
            for (uint32_t k = ring.count; k-- > 0;)
                gains = 2 * gains +
                        (here.effort + steps[k] < reach[cell + (uint32_t)ring.step[k]].effort);
            if (taken)
                gains |= forsaken_neighbours(s, reach, cell, ring);
            for (; gains; gains &= gains - 1) {
                uint32_t k = lwi_lowest_bit(gains);
                uint32_t other = cell + (uint32_t)ring.step[k], effort = here.effort + steps[k];
                if (effort <= limit && steps[k] != LWI_NO_STEP &&
                    (may_sail || s->ground.water[other] != LWI_SEA))
                    take(s, reach, other, (lwi_reach){effort, here.town}, taken);
            }
        }
    }
}

void lwi_reach_all(lw_settlement *s, lwi_reach *reach)
{
    memset(reach, 0xff, s->surface->count * sizeof *reach);
    for (uint32_t town = 0; town < s->town_count; town++)
        if (holds_ground(s, reach, town))
            reach[s->towns[town].cell] = (lwi_reach){0, town};
    lwi_queue *queue = s->queue;
    uint32_t band = BAND_ROWS * (uint32_t)sqrt(queue->cells);
    for (uint32_t cell = 0; cell < queue->cells;) {
        queue->band_end = LWI_MIN(cell + band, queue->cells);
        for (; cell < queue->band_end; cell++)
            if (reach[cell].town != LWI_NO_TOWN)
                enter(queue, cell, reach[cell].effort);
        spread(s, reach, NULL);
    }
}

void lwi_reach_from(lw_settlement *s, lwi_reach *reach, uint32_t town, lwi_taken_fn *taken)
{
    take(s, reach, s->towns[town].cell, (lwi_reach){0, town}, taken);
    spread(s, reach, taken);
}
