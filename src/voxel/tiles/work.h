/* One tile on its way to a mesh. */
#ifndef LWI_TILE_WORK_H
#define LWI_TILE_WORK_H

#include "voxel/tiles/layout.h"
#include "voxel/tiles/tin.h"

typedef struct lwi_tile_work {
    const lw_tiling *tiling;
    lw_tile tile;
    lwi_ground *samples; /* LW_TILE_SAMPLES of them. */
    lwi_tin tin;
    /* For each of the tin's points. Those of the border come first, in order round it. */
    lwi_ground *ground;
    uint8_t *level; /* On the border: that of the smallest tile that has the point. */
    uint32_t point_count, border_count;
    double *misses; /* For each triangle, the metres by which it misses its worst sample. */
} lwi_tile_work;

/* Chooses the border's points and triangulates them. */
lw_status lwi_tile_border(lwi_tile_work *work, const lwi_seams *seams, lw_error *error);

/* Adds samples from inside the border until the error is within the tile's bound, and gives it. */
double lwi_tile_refine(lwi_tile_work *work);

#endif
