/* The basins of the steepest descent, with the passes between them. */
#include "planet/drainage.h"

#include "core/maths.h"
#include "core/sort.h"

/* Passes are met again and again along a divide. This many are remembered, each in a slot chosen
 * by its two basins; one that is forgotten is merely listed twice. */
#define RECENT_BITS 12

/* A pit on level ground joins an earlier cell of the same height, or every cell of a plain would
 * be a basin. */
static uint32_t level_neighbour(const lw_surface *surface, const float *height, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(surface, cell);
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t next = cell + (uint32_t)ring.step[k];
        if (next < cell && height[next] == height[cell])
            return next;
    }
    return cell;
}

/* Points every cell at the end of its path by jumping, in sweeps that have no branch. */
static void jump_to_ends(uint32_t *end, uint32_t count)
{
    for (uint32_t moved = 1; moved;) {
        for (uint32_t cell = 0; cell < count; cell++)
            end[cell] = end[end[cell]];
        moved = 0;
        for (uint32_t cell = count; cell-- > 0;) {
            uint32_t further = end[end[cell]];
            moved |= further ^ end[cell];
            end[cell] = further;
        }
    }
}

static void label_basins(lwi_drainage *drainage, const float *height)
{
    const uint8_t *outlet = drainage->outlet;
    uint32_t count = drainage->surface->count, basins = 1;
    uint32_t *end = drainage->basin, *number = drainage->order;
    memcpy(end, drainage->receiver, count * sizeof *end);
    for (uint32_t cell = 0; cell < count; cell++) {
        if (end[cell] != cell)
            continue;
        if (!outlet[cell])
            end[cell] = level_neighbour(drainage->surface, height, cell);
        number[cell] = outlet[cell] || end[cell] != cell ? 0 : basins++;
    }
    jump_to_ends(end, count);
    for (uint32_t cell = 0; cell < count; cell++)
        end[cell] = number[end[cell]];
    drainage->basin_count = basins;
}

static bool note_passes(lwi_drainage *drainage, const float *height, uint32_t cell,
                        uint32_t *recent)
{
    if (drainage->pass_count + LWI_MAX_RING > drainage->pass_capacity &&
        !lwi_grow(drainage->surface->context, &drainage->passes, &drainage->pass_capacity,
                  drainage->pass_count + LWI_MAX_RING, sizeof(lwi_pass)))
        return false;
    lwi_ring ring = lwi_surface_ring(drainage->surface, cell);
    const uint32_t *basin = drainage->basin;
    uint32_t here = basin[cell], beyond[LWI_MAX_RING] = {0}, count = 0;
    for (uint32_t k = 0; k < ring.count; k++) {
        beyond[count] = cell + (uint32_t)ring.step[k];
        count += basin[beyond[count]] < here;
    }
    for (uint32_t k = 0; k < count; k++) {
        uint32_t there = basin[beyond[k]];
        float top = LWI_MAX(height[cell], height[beyond[k]]);
        uint32_t *slot = &recent[(here * 0x9e3779b1u + there * 0x85ebca6bu) >> (32 - RECENT_BITS)];
        lwi_pass *pass = &drainage->passes[*slot];
        if (*slot < drainage->pass_count && pass->basin[0] == here && pass->basin[1] == there) {
            pass->height = LWI_MIN(pass->height, top);
        } else {
            *slot = (uint32_t)drainage->pass_count++;
            drainage->passes[*slot] = (lwi_pass){{here, there}, top};
        }
    }
    return drainage->pass_count < UINT32_MAX - LWI_MAX_RING;
}

static uint32_t list_inland(const lwi_drainage *drainage, uint32_t begin, uint32_t end,
                            uint32_t *cells)
{
    uint32_t count = 0;
    for (uint32_t cell = begin; cell < end; cell++) {
        cells[count] = cell;
        count += drainage->basin[cell] != 0;
    }
    return count;
}

/* Every cell that may be on a divide. */
static uint32_t list_candidates(const lwi_drainage *drainage, uint32_t *cells)
{
    const lw_surface *surface = drainage->surface;
    if (surface->kind != LW_SURFACE_GRID)
        return list_inland(drainage, 0, surface->count, cells);
    uint32_t count = 0;
    for (uint32_t row = 0; row < surface->rows; row++) {
        uint32_t first = row * surface->columns, last = first + surface->columns - 1;
        if (!lwi_row_has_run(surface, row)) {
            count += list_inland(drainage, first, last + 1, cells + count);
            continue;
        }
        count += list_inland(drainage, first, first + 1, cells + count);
        count += drainage->kernels->divides(lwi_surface_ring(surface, first + 1), drainage->basin,
                                            first + 1, last, cells + count);
        count += list_inland(drainage, last, last + 1, cells + count);
    }
    return count;
}

static bool sort_passes(lwi_drainage *drainage)
{
    size_t count = drainage->pass_count;
    if (!lwi_grow(drainage->surface->context, &drainage->pass_order, &drainage->pass_order_capacity,
                  2 * count + 1, sizeof(uint64_t)))
        return false;
    for (size_t i = 0; i < count; i++)
        drainage->pass_order[i] = lwi_sort_item(drainage->passes[i].height, (uint32_t)i);
    lwi_sort(drainage->pass_order, drainage->pass_order + count, count);
    return true;
}

bool lwi_drainage_basins(lwi_drainage *drainage, const float *height)
{
    lwi_descend(drainage, height);
    label_basins(drainage, height);

    uint32_t recent[1 << RECENT_BITS] = {0};
    uint32_t *candidates = drainage->order, count = list_candidates(drainage, candidates);
    drainage->pass_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!note_passes(drainage, height, candidates[i], recent))
            return false;
    }
    return sort_passes(drainage);
}
