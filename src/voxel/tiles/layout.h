/* A set of tiles, and what each one's border takes from its neighbours. */
#ifndef LWI_TILE_LAYOUT_H
#define LWI_TILE_LAYOUT_H

#include "voxel/tiles/tiling.h"

/* Tiles of level 0 round the border of the largest. */
#define LWI_MOST_STRETCHES (4 << (LW_TILE_LEVELS - 1))

/* A tile's border, from its first corner along the first index and on round, in stretches. A
 * stretch is a whole side of the smaller of the two tiles that share it. */
typedef struct lwi_seams {
    uint32_t count;
    uint8_t level[LWI_MOST_STRETCHES];
    uint8_t corner_level[LWI_MOST_STRETCHES]; /* Of the smallest tile at the stretch's start. */
} lwi_seams;

/* `layout` may be NULL. */
lw_status lwi_tile_seams(const lw_tiling *tiling, const lw_tile_layout *layout, const lw_tile *tile,
                         lwi_seams *seams, lw_error *error);

/* The point that lies `along` the border of a square, which may be once round. */
static inline void lwi_round_square(int32_t side, int32_t along, int32_t *u, int32_t *v)
{
    int32_t edge = along / side % 4, t = along % side;
    *u = edge == 0 ? t : edge == 1 ? side : edge == 2 ? side - t : 0;
    *v = edge == 0 ? 0 : edge == 1 ? t : edge == 2 ? side : side - t;
}

#endif
