/* Splats on a wrapping tile: drawn once, and binned by size and place. */
#include "core/memory.h"
#include "noise/splat_flat.h"
#include "noise/splat_law.h"

/* A class's cells are made as small as leaves them this many splats on average. */
#define LEAST_IN_CELL 2

static int32_t wrap(double share)
{
    return (int32_t)((uint32_t)((share - floor(share)) * LWI_SPLAT_QUANTA) % LWI_SPLAT_QUANTA);
}

/* In shares of the tile, and not yet wrapped. */
static void place(const lw_splat_desc *desc, uint32_t index, uint64_t key, double centre[2])
{
    bool even = desc->placement == LW_PLACEMENT_EVEN;
    uint64_t anchor = desc->placement == LW_PLACEMENT_UNIFORM
                          ? key
                          : lwi_cluster_key(desc, even ? 0 : index / desc->cluster_size);
    centre[0] = lwi_uniform(anchor, LWI_DRAW_X);
    centre[1] = lwi_uniform(anchor, LWI_DRAW_Y);
    if (desc->placement == LW_PLACEMENT_UNIFORM)
        return;
    double offset[2], radius = 1 / sqrt(desc->count);
    if (even) {
        /* A Fibonacci lattice, shaken enough to hide its rows. */
        centre[0] += index * LWI_GOLDEN_STEP;
        centre[1] += (double)index / desc->count;
        radius /= 2;
    } else {
        radius *= desc->cluster_spread * sqrt(LWI_MIN(desc->cluster_size, desc->count));
    }
    lwi_splat_scatter(key, offset);
    centre[0] += offset[0] * radius;
    centre[1] += offset[1] * radius;
}

lwi_patch lwi_splat_on_tile(const lw_splat_desc *desc, uint32_t index)
{
    uint64_t key = lwi_splat_key(desc, index);
    double centre[2], radius = lwi_splat_radius(desc, lwi_uniform(key, LWI_DRAW_RADIUS));
    place(desc, index, key, centre);
    return (lwi_patch){wrap(centre[0]), wrap(centre[1]),
                       (int32_t)(radius / desc->extent * LWI_SPLAT_QUANTA + 0.5),
                       lwi_splat_traits(key)};
}

static void measure(lw_splat *splat, const lwi_patch *patches)
{
    lwi_splat_tally tally = lwi_splat_tally_start(splat);
    uint32_t count = splat->desc.count;
    for (uint32_t i = 0; i < count; i++) {
        double radius = patches[i].radius;
        lwi_splat_tally_add(&tally, lwi_patch_area(splat, radius * radius), patches[i].traits);
        splat->flat.radius_mean += radius / count;
        splat->flat.radius_mean_square += radius * radius / count;
    }
    lwi_splat_normalise(splat, &tally);
}

/* Class 0 holds the largest. */
static uint32_t class_of(const lwi_splat_flat *flat, const lwi_patch *patch)
{
    uint32_t i = 0;
    while (i + 1 < LWI_SPLAT_CLASSES && patch->radius <= flat->classes[i + 1].reach)
        i++;
    return i;
}

/* Gives the number of bins. */
static uint32_t plan_classes(lwi_splat_flat *flat, const lwi_patch *patches, uint32_t count)
{
    int32_t largest = 0;
    for (uint32_t i = 0; i < count; i++)
        largest = LWI_MAX(largest, patches[i].radius);
    for (uint32_t i = 0; i < LWI_SPLAT_CLASSES; i++)
        flat->classes[i].reach = largest >> i;
    uint32_t members[LWI_SPLAT_CLASSES] = {0}, bins = 0;
    for (uint32_t i = 0; i < count; i++)
        members[class_of(flat, &patches[i])]++;
    for (uint32_t i = 0; i < LWI_SPLAT_CLASSES; i++) {
        uint32_t side = 1;
        while (4 * side * side * LEAST_IN_CELL <= members[i])
            side *= 2;
        flat->classes[i].cell = LWI_SPLAT_QUANTA / side;
        flat->classes[i].first_bin = bins;
        bins += side * side;
        if (members[i])
            flat->class_count = i + 1;
    }
    return bins;
}

static uint32_t bin_of(const lwi_splat_flat *flat, const lwi_patch *patch)
{
    const lwi_size_class *sizes = &flat->classes[class_of(flat, patch)];
    uint32_t cell = (uint32_t)sizes->cell;
    return sizes->first_bin + (uint32_t)patch->y / cell * (LWI_SPLAT_QUANTA / cell) +
           (uint32_t)patch->x / cell;
}

static bool fill_bins(lw_splat *splat, const lwi_patch *patches)
{
    lwi_splat_flat *flat = &splat->flat;
    uint32_t count = splat->desc.count, bins = plan_classes(flat, patches, count);
    flat->patches = lwi_alloc(splat->context, count, sizeof *flat->patches);
    flat->bins = lwi_alloc_zero(splat->context, (size_t)bins + 1, sizeof *flat->bins);
    if (!flat->patches || !flat->bins)
        return false;
    for (uint32_t i = 0; i < count; i++)
        flat->bins[bin_of(flat, &patches[i])]++;
    for (uint32_t bin = 0; bin < bins; bin++)
        flat->bins[bin + 1] += flat->bins[bin];
    for (uint32_t i = 0; i < count; i++)
        flat->patches[--flat->bins[bin_of(flat, &patches[i])]] = patches[i];
    return true;
}

bool lwi_splat_make_tile(lw_splat *splat)
{
    uint32_t count = splat->desc.count;
    lwi_patch *patches = lwi_alloc(splat->context, count, sizeof *patches);
    if (!patches)
        return false;
    for (uint32_t i = 0; i < count; i++)
        patches[i] = lwi_splat_on_tile(&splat->desc, i);
    measure(splat, patches);
    for (lwi_patch *p = patches; splat->guide && p < patches + count; p++)
        p->traits = lwi_splat_steer(splat, (double)p->x / LWI_SPLAT_QUANTA,
                                    (double)p->y / LWI_SPLAT_QUANTA, p->traits);
    bool filled = fill_bins(splat, patches);
    lwi_free(patches);
    return filled;
}

void lwi_search_tile_row(lwi_search *search, const lwi_size_class *sizes, int64_t first,
                         int64_t last, int64_t row)
{
    const lwi_splat_flat *flat = &search->splat->flat;
    uint32_t side = LWI_SPLAT_QUANTA / (uint32_t)sizes->cell, own_row = (uint32_t)row & (side - 1);
    const uint32_t *bins = flat->bins + sizes->first_bin + (size_t)own_row * side;
    int64_t shift_y = (row - own_row) * sizes->cell;
    /* One image of the tile at a time; within it, a row's splats are consecutive. */
    while (first <= last) {
        uint32_t column = (uint32_t)first & (side - 1);
        uint32_t cells = (uint32_t)LWI_MIN(last - first + 1, (int64_t)(side - column));
        int64_t shift_x = (first - column) * sizes->cell;
        const lwi_patch *end = flat->patches + bins[column + cells];
        for (const lwi_patch *p = flat->patches + bins[column]; p < end; p++)
            lwi_search_offer(search, p->x + shift_x, p->y + shift_y, p->radius, p->traits);
        first += cells;
    }
}
