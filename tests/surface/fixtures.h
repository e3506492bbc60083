/* Surfaces and positions for the tests. */
#ifndef SURFACE_FIXTURES_H
#define SURFACE_FIXTURES_H

#include "core/random.h"
#include "surface/surface.h"
#include "test.h"

#include <string.h>

#define PI 3.14159265358979323846

static inline lw_surface_desc sphere_desc(uint32_t cells, uint64_t seed)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.cells = cells;
    desc.seed = seed;
    return desc;
}

static inline lw_surface_desc grid_desc(uint32_t kind, uint32_t columns, uint32_t rows,
                                        uint32_t wrap)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.columns = columns;
    desc.rows = rows;
    desc.wrap = wrap;
    desc.cell_size_x = 30;
    desc.cell_size_z = kind == LW_SURFACE_GRID ? 21.7 : 0;
    return desc;
}

static inline lw_surface *make(lw_surface_desc desc)
{
    lw_surface *surface = NULL;
    EXPECT_OK(lw_surface_create(NULL, &desc, &surface, &test_error));
    return surface;
}

/* Calls `check` on every kind of grid, with every wrap, at every small size that is allowed. */
static inline void for_small_grids(void (*check)(lw_surface *grid))
{
    static const uint32_t sizes[] = {1, 2, 3, 4, 5, 8};
    uint32_t made = 0;
    for (uint32_t i = 0; i < 3 * 4 * 36; i++) {
        lw_surface_desc desc = grid_desc(1 + i % 3, sizes[i / 12 % 6], sizes[i / 72], i / 3 % 4);
        lw_surface *grid;
        if (lw_surface_create(NULL, &desc, &grid, NULL) != LW_OK)
            continue;
        check(grid);
        lw_surface_destroy(grid);
        made++;
    }
    ck_assert_uint_eq(made, 260);
}

/* Anywhere on a sphere, or on a grid and as far again beyond each edge. */
static inline lwi_vec3 random_position(const lw_surface *surface, uint64_t index)
{
    lwi_vec3 v = {lwi_uniform(1, index), lwi_uniform(2, index), lwi_uniform(3, index)};
    if (surface->kind != LW_SURFACE_SPHERE)
        return (lwi_vec3){(3 * v.x - 1) * surface->width, 0, (3 * v.z - 1) * surface->depth};
    return lwi_scale(lwi_direction(asin(2 * v.x - 1), 2 * PI * v.y), surface->radius);
}

static inline double distance_to(const lw_surface *surface, uint32_t cell, lwi_vec3 position)
{
    return lwi_length(lwi_surface_offset(surface, lwi_surface_position(surface, cell), position));
}

/* Sets the layer "v" to noise from 0 to 1, and returns it. */
static inline const float *set_noise(lw_surface *surface)
{
    float *values = test_alloc(surface->count, sizeof *values);
    for (uint32_t cell = 0; cell < surface->count; cell++)
        values[cell] = (float)lwi_uniform(9, cell);
    EXPECT_OK(
        lw_surface_set_layer(surface, "v", LW_LAYER_F32, values, surface->count, &test_error));
    return values;
}

/* Each neighbour lists the cell exactly once, with the same reach and border. */
static inline void expect_mutual_rings(const lw_surface *surface)
{
    for (uint32_t cell = 0; cell < surface->count; cell++) {
        lwi_ring ring = lwi_surface_ring(surface, cell);
        for (uint32_t k = 0; k < ring.count; k++) {
            uint32_t other = cell + (uint32_t)ring.step[k], found = 0;
            EXPECT(other < surface->count && other != cell);
            lwi_ring back = lwi_surface_ring(surface, other);
            for (uint32_t j = 0; j < back.count; j++)
                found += back.step[j] == -ring.step[k] && back.reach[j] == ring.reach[k] &&
                         back.border[j] == ring.border[k];
            EXPECT(found == 1, "cells %u and %u", cell, other);
        }
    }
}

#endif
