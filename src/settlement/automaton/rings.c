/* Which cells a count looks at, on a sphere: lists that are made once, for the widest count. */
#include "core/jobs.h"
#include "settlement/automaton/internal.h"

#define GRAIN 4096

typedef struct listing {
    const lw_surface *surface;
    lwi_rings *rings;
} listing;

/* Breadth first. A ring's neighbours can only repeat that ring, the last one and the next. */
static void spread(const lw_surface *surface, uint32_t cell, uint32_t radius, uint8_t *ends,
                   uint32_t nearby[LWI_MAX_NEARBY])
{
    lwi_ring ring = lwi_surface_ring(surface, cell);
    uint32_t count = 0;
    for (; count < ring.count; count++)
        nearby[count] = cell + (uint32_t)ring.step[count];
    ends[0] = (uint8_t)count;
    for (uint32_t moves = 1, inner = 0, next = 0; moves < radius; moves++) {
        uint32_t begin = next;
        for (uint32_t end = count; next < end; next++) {
            ring = lwi_surface_ring(surface, nearby[next]);
            for (uint32_t k = 0; k < ring.count && count < LWI_MAX_NEARBY; k++) {
                uint32_t other = nearby[next] + (uint32_t)ring.step[k];
                nearby[count] = other;
                count += other != cell && !lwi_is_listed(nearby + inner, count - inner, other);
            }
        }
        inner = begin;
        ends[moves] = (uint8_t)count;
    }
}

/* Measures the lists, and fills them too once they have room. */
static void list_cells(void *data, size_t first, size_t end)
{
    const listing *job = data;
    const lwi_rings *rings = job->rings;
    for (size_t cell = first; cell < end; cell++) {
        uint32_t nearby[LWI_MAX_NEARBY];
        lwi_rings_entry *entry = &rings->entries[cell];
        spread(job->surface, (uint32_t)cell, rings->radius, entry->ends, nearby);
        if (rings->cells)
            memcpy(rings->cells + entry->first, nearby,
                   entry->ends[rings->radius - 1] * sizeof *nearby);
    }
}

bool lwi_rings_widen(lwi_rings *rings, const lw_surface *surface, uint32_t radius)
{
    if (surface->kind != LW_SURFACE_SPHERE || radius <= rings->radius)
        return true;
    lwi_rings made = {.radius = radius};
    listing job = {surface, &made};
    made.entries = lwi_alloc(surface->context, surface->count, sizeof *made.entries);
    if (!made.entries)
        return false;
    lwi_parallel(surface->context, surface->count, GRAIN, list_cells, &job);
    uint32_t total = 0;
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        made.entries[cell].first = total;
        total += made.entries[cell].ends[radius - 1];
        for (uint32_t i = 0; i < radius; i++)
            made.most[i] = LWI_MAX(made.most[i], made.entries[cell].ends[i]);
    }
    made.cells = lwi_alloc(surface->context, total, sizeof *made.cells);
    if (!made.cells) {
        lwi_rings_free(&made);
        return false;
    }
    lwi_parallel(surface->context, surface->count, GRAIN, list_cells, &job);
    lwi_rings_free(rings);
    *rings = made;
    return true;
}

void lwi_rings_free(lwi_rings *rings)
{
    lwi_free(rings->entries);
    lwi_free(rings->cells);
}

void lwi_rings_dilate(const lwi_rings *rings, size_t words, const lwi_test *test)
{
    size_t members = 0;
    for (size_t word = 0; word < words; word++)
        members += lwi_count_bits(test->plane[word]);
    /* A set that is near most cells would drop too few to repay the work. */
    bool common = members > words * 64 * 2 / test->reach;
    memset(test->within_reach, common ? 0xff : 0, words * sizeof *test->within_reach);
    for (size_t word = 0; word < words && !common; word++) {
        for (uint64_t left = test->plane[word]; left; left &= left - 1) {
            lwi_rings_entry entry = rings->entries[word * 64 + lwi_lowest_bit(left)];
            const uint32_t *nearby = rings->cells + entry.first;
            for (uint32_t i = 0; i < entry.ends[test->radius - 1]; i++)
                test->within_reach[nearby[i] / 64] |= (uint64_t)1 << nearby[i] % 64;
        }
    }
}
