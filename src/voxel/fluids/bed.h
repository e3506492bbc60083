/* What the ground leaves for fluid in a brick of cells.
 *
 * Gravity need not follow an axis, so a cell is thought of as a level slab, one voxel thick, at the
 * height of its centre. The ground takes a share of it from below. Heights and amounts have one
 * unit, so the level of a cell's fluid is its floor plus its amount. */
#ifndef LWI_FLUID_BED_H
#define LWI_FLUID_BED_H

#include "voxel/field.h"

#include <world/voxel.h>

#define LWI_FULL LW_FLUID_FULL
#define LWI_BRICK_SIDE 8
#define LWI_BRICK_CELLS 512                   /* x runs fastest. */
#define LWI_MOST_KEY (LW_CHUNK_MAX_INDEX * 4) /* Four bricks span a chunk. */

/* A brick's place, counted in bricks. */
typedef struct lwi_brick_key {
    int32_t at[3];
} lwi_brick_key;

/* A way is twice an axis, plus 1 if it runs up that axis. */
#define LWI_WAYS 6

/* A cell's traits. The bit of a way is set if its centre is solid and the next that way is air. */
enum {
    LWI_SOLID = 1 << 6,     /* Its centre is. */
    LWI_RESERVOIR = 1 << 7, /* It is part of the terrain's own water. */
    LWI_DUG = 1 << 8        /* It has more room than in the source. Set only near that water. */
};

typedef struct lwi_bed {
    int64_t base; /* The height that the others are from. */
    int16_t top[LWI_BRICK_CELLS];
    uint16_t capacity[LWI_BRICK_CELLS];
    uint16_t traits[LWI_BRICK_CELLS];
    int32_t water_level[LWI_BRICK_CELLS]; /* Of a reservoir. */
    bool dug;                             /* Some cell is. */
    uint8_t down[3];                      /* The lower way along each axis. */
    uint32_t shares[2]; /* Of 2^32: how much of a fall is along x, and along x or y. */

    /* The cells that a search has met, if `search` is its number. */
    uint64_t search;
    uint64_t met[LWI_BRICK_CELLS / 64];
} lwi_bed;

#define LWI_HALO_SIDE (LWI_BRICK_SIDE + 2)
#define LWI_HALO_POINTS (LWI_HALO_SIDE * LWI_HALO_SIDE * LWI_HALO_SIDE)

typedef struct lwi_bed_room {
    double positions[3 * LWI_HALO_POINTS];
    float source[LWI_HALO_POINTS], densities[LWI_HALO_POINTS];
    lw_water_sample waters[LWI_HALO_POINTS];
} lwi_bed_room;

/* From the confirmed ground. Above level 0 the cells and the unit are that much larger. */
lw_status lwi_sample_bed(const lw_voxel *voxel, lwi_brick_key key, uint32_t level,
                         lwi_bed_room *room, lwi_bed *bed, lw_error *error);

/* Of a cell's centre. */
static inline int64_t lwi_cell_height(const lw_voxel *voxel, const int64_t cell[3])
{
    if (!voxel->round)
        return cell[1] * LWI_FULL;
    lwi_vec3 at = {(double)cell[0], (double)cell[1], (double)cell[2]};
    return (int64_t)(lwi_length(at) * LWI_FULL + 0.5);
}

/* The position has been checked. */
static inline void lwi_nearest_cell(const lw_voxel *voxel, const double position[3],
                                    int64_t cell[3])
{
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (int64_t)floor(position[axis] / voxel->desc.voxel_size + 0.5);
}

static inline void lwi_cell_place(lwi_brick_key key, uint32_t index, int64_t cell[3])
{
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (int64_t)key.at[axis] * LWI_BRICK_SIDE + (index >> 3 * axis & 7);
}

static inline lwi_brick_key lwi_key_of(const int64_t cell[3])
{
    return (lwi_brick_key){
        {(int32_t)(cell[0] >> 3), (int32_t)(cell[1] >> 3), (int32_t)(cell[2] >> 3)}};
}

static inline uint32_t lwi_index_of(const int64_t cell[3])
{
    return (uint32_t)((cell[0] & 7) | (cell[1] & 7) << 3 | (cell[2] & 7) << 6);
}

#endif
