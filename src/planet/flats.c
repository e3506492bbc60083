/* Routing across level water and level ground.
 *
 * A front spreads from each flat's exits, and a cell that is taken from it claims all its free
 * neighbours, so no two steps cross. Cells are taken at random, or paths would be straight lines
 * along the grid. A lake is claimed whole as soon as it is touched, so it has one outlet. */
#include "planet/drainage.h"

#include "core/random.h"

/* Values of `tally` while flats are routed. */
enum {
    TAKEN = 0,
    DRAINS = 1, /* It has a lower neighbour, or is an outlet. */
    UNSEEN = 2, /* In a flat that has not been reached. */
    FREE = 4    /* In the flat that is being routed, and not yet claimed. */
};

/* The cells on dry ground grow from the start of `cells`, and those in the lake from its end. */
typedef struct front {
    uint32_t *cells;
    uint32_t last, ground, lake;
} front;

static uint32_t take_cell(front *waiting, uint64_t key, uint64_t turn)
{
    bool in_lake = waiting->lake > 0;
    uint32_t pick = lwi_below(key, turn, in_lake ? waiting->lake : waiting->ground);
    uint32_t at = in_lake ? waiting->last - pick : pick;
    uint32_t top = in_lake ? waiting->last - --waiting->lake : --waiting->ground;
    uint32_t cell = waiting->cells[at];
    waiting->cells[at] = waiting->cells[top];
    return cell;
}

/* Lists the places in `ring` of the neighbours at the cell's level with a tally in `states`. */
static inline uint32_t level_neighbours(const lwi_drainage *drainage, uint32_t cell, lwi_ring ring,
                                        uint8_t states, uint32_t *found)
{
    uint32_t count = 0;
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t next = cell + (uint32_t)ring.step[k];
        found[count] = k;
        count += ((drainage->tally[next] & states) != 0) &
                 (drainage->filled[next] == drainage->filled[cell]);
    }
    return count;
}

/* Marks the flat around `start`, and leaves its exits on the front.  */
static void survey(lwi_drainage *drainage, uint32_t start, front *waiting)
{

    drainage->tally[start] = FREE;
    waiting->cells[waiting->last - waiting->lake++] = start;
    while (waiting->lake > 0) {
        uint32_t cell = waiting->cells[waiting->last - --waiting->lake], found[LWI_MAX_RING] = {0};
        lwi_ring ring = lwi_surface_ring(drainage->surface, cell);

        for (uint32_t i = level_neighbours(drainage, cell, ring, DRAINS | UNSEEN, found);
             i-- > 0;) {
            uint32_t next = cell + (uint32_t)ring.step[found[i]];
            bool exit = drainage->tally[next] == DRAINS;
            drainage->tally[next] = exit ? TAKEN : FREE;
            waiting->cells[exit ? waiting->ground++ : waiting->last - waiting->lake++] = next;
        }
    }
    /* An exit may serve another flat too. */
    for (uint32_t i = 0; i < waiting->ground; i++)
        drainage->tally[waiting->cells[i]] = DRAINS;
}

/* A flat drains by the exits with the lowest ground beyond, which a flood rising from the outlets
 * would reach first, and which water would cut first. */
static void keep_best_exits(const lwi_drainage *drainage, front *waiting)
{
    float lowest = INFINITY;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waiting->ground; i++) {
        uint32_t exit = waiting->cells[i];
        float beyond =
            drainage->outlet[exit] ? -INFINITY : drainage->filled[drainage->receiver[exit]];
        if (beyond < lowest) {
            lowest = beyond;
            kept = 0;
        }
        waiting->cells[kept] = exit;
        kept += beyond == lowest;
    }
    waiting->ground = kept;
}

static void claim_neighbours(lwi_drainage *drainage, const float *height, uint32_t cell,
                             front *waiting)
{
    lwi_ring ring = lwi_surface_ring(drainage->surface, cell);
    uint32_t found[LWI_MAX_RING] = {0}, count = level_neighbours(drainage, cell, ring, FREE, found);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = cell + (uint32_t)ring.step[found[i]];
        drainage->tally[next] = TAKEN;
        drainage->receiver[next] = cell;
        drainage->reach[next] = ring.reach[found[i]];
        if (height[next] < drainage->filled[next])
            waiting->cells[waiting->last - waiting->lake++] = next;
        else
            waiting->cells[waiting->ground++] = next;
    }
}

void lwi_route_flats(lwi_drainage *drainage, const float *height, const uint32_t *flats,
                     uint32_t count)
{
    memset(drainage->tally, DRAINS, drainage->surface->count);
    for (uint32_t i = 0; i < count; i++)
        drainage->tally[flats[i]] = UNSEEN;
    front waiting = {.cells = drainage->basin, .last = drainage->surface->count - 1};
    uint64_t key = lwi_key(drainage->wander, LWI_PURPOSE_FLATS), turn = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (drainage->tally[flats[i]] != UNSEEN)
            continue;
        survey(drainage, flats[i], &waiting);
        keep_best_exits(drainage, &waiting);
        while (waiting.ground + waiting.lake > 0)
            claim_neighbours(drainage, height, take_cell(&waiting, key, turn++), &waiting);
    }
}
