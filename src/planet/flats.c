/* Routing across level water and level ground.
 *
 * A front spreads from each flat's exits, and a cell that is taken from it claims all its free
 * neighbours, so no two steps cross. Cells are taken at random, or paths would be straight lines
 * along the grid. A lake is claimed whole as soon as it is touched, so it has one outlet. */
#include "planet/drainage.h"

#include "core/random.h"

/* Values of `tally` while flats are routed. */
enum {
    FREE = 1, /* Level, and not yet claimed. */
    EXIT = 2  /* Drains already, and is on the front. */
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

/* Lists the places in `ring` of the level neighbours whose tally is `state`. */
static inline uint32_t level_neighbours(const lwi_drainage *drainage, uint32_t cell, lwi_ring ring,
                                        uint8_t state, uint32_t *found)
{
    uint32_t count = 0;
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t next = cell + (uint32_t)ring.step[k];
        found[count] = k;
        count +=
            (drainage->tally[next] == state) & (drainage->filled[next] == drainage->filled[cell]);
    }
    return count;
}

static void add_exits(lwi_drainage *drainage, uint32_t cell, front *waiting)
{
    lwi_ring ring = lwi_surface_ring(drainage->surface, cell);
    uint32_t found[LWI_MAX_RING], count = level_neighbours(drainage, cell, ring, 0, found);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = cell + (uint32_t)ring.step[found[i]];
        drainage->tally[next] = EXIT;
        waiting->cells[waiting->ground++] = next;
    }
}

static void claim_neighbours(lwi_drainage *drainage, const float *height, uint32_t cell,
                             front *waiting)
{
    lwi_ring ring = lwi_surface_ring(drainage->surface, cell);
    uint32_t found[LWI_MAX_RING], count = level_neighbours(drainage, cell, ring, FREE, found);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = cell + (uint32_t)ring.step[found[i]];
        drainage->tally[next] = 0;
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
    memset(drainage->tally, 0, drainage->surface->count);
    for (uint32_t i = 0; i < count; i++)
        drainage->tally[flats[i]] = FREE;
    front waiting = {.cells = drainage->basin, .last = drainage->surface->count - 1};
    for (uint32_t i = 0; i < count; i++)
        add_exits(drainage, flats[i], &waiting);
    uint64_t key = lwi_key(drainage->wander, LWI_PURPOSE_FLATS);
    for (uint64_t turn = 0; waiting.ground + waiting.lake > 0; turn++)
        claim_neighbours(drainage, height, take_cell(&waiting, key, turn), &waiting);
}
