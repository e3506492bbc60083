/* libworld tiles: a terrain as a heightfield, for hosts that want no voxels.
 *
 *     desc.terrain = terrain;
 *     lw_tiling_create(context, &desc, &tiling, &error);
 *     lw_tile_layout_choose(tiling, eye, 1, 20000, 1, &layout, &error);
 *     lw_tile_mesh(tiling, layout, &tile, mesh, &height_error, &error);
 *
 * A tile shows the uppermost ground, so it has no caves or overhangs. */
#ifndef LW_VOXEL_TILES_H
#define LW_VOXEL_TILES_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/** How a terrain is cut into tiles: a square grid on flat ground, and round a planet the same on
 * each face of a cube, projected from the centre. */
typedef struct lw_tiling lw_tiling;

#define LW_TILE_LEVELS 8
#define LW_TILE_SIDE 128           /**< Cells along each side of a tile. */
#define LW_TILE_SAMPLES 16641      /**< Their corners: 129 by 129. */
#define LW_MAX_TILE_INDEX 67108864 /**< Either side of 0, counted in tiles of level 0. */
#define LW_MAX_LAYOUT_TILES 1048576

/** A square of the quadtree. Its cells are 2^level times the finest, and its first corner is
 * `index` times its own side from the origin along x and z, or from its face's first corner. This
 * record is final. */
typedef struct lw_tile {
    int32_t index[2];
    uint16_t level;
    uint16_t face; /**< On a planet, 0 to 5 for +x, -x, +y, -y, +z and -z; otherwise 0. */
} lw_tile;

typedef struct lw_tiling_desc {
    uint32_t size;
    uint32_t flags;   /**< Default 0. */
    double cell_size; /**< Metres, at level 0: from 0.01 to 1,000,000; default 1. */
    /** Metres by which a mesh of level 0 may pass above or below any of its tile's samples: from 0
     * to 1,000,000; default 0.1. */
    double max_error;
    /** Multiplies that at each level: from 1 to 4; the default, 2, looks alike at any distance. */
    double error_growth;
    /** Borrowed: it must outlive the tiling, and not change during a call. */
    const lw_terrain *terrain;
    void *reserved; /**< NULL. */
} lw_tiling_desc;

typedef struct lw_tiling_info {
    /** Metres. On flat ground it is what was asked for, to ten binary digits. On a planet it is
     * that or less, so that whole tiles fill a face, and it holds at a face's centre. */
    double cell_size;
    /** Metres, a power of two. Heights are multiples of it, as are all coordinates on a planet. */
    double precision;
    uint32_t levels;     /**< LW_TILE_LEVELS, or fewer if a smaller tile covers a planet's face. */
    uint32_t face_tiles; /**< Of level 0, along a face's side; 0 for flat ground. */
} lw_tiling_info;

LW_API void lw_tiling_desc_init(lw_tiling_desc *desc, size_t size);

LW_API lw_status lw_tiling_create(lw_context *context, const lw_tiling_desc *desc,
                                  lw_tiling **tiling, lw_error *error);

LW_API void lw_tiling_destroy(lw_tiling *tiling);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_tiling_get_info(const lw_tiling *tiling, lw_tiling_info *info, size_t size);

/** The tile of a level that lies straight above or below a position. */
LW_API lw_status lw_tile_at(const lw_tiling *tiling, const double *position, uint32_t level,
                            lw_tile *tile, lw_error *error);

/** A tile's plain samples, as for a heightfield collider, with the first index running fastest.
 * Tiles of any levels agree on the samples that they share.
 *
 * @param altitudes  Room for LW_TILE_SAMPLES, or NULL.
 * @param positions  Room for three times as many, or NULL.
 */
LW_API lw_status lw_tile_heights(const lw_tiling *tiling, const lw_tile *tile, float *altitudes,
                                 double *positions, lw_error *error);

/** Tiles of any levels that do not overlap. Meshes made under one layout join exactly. */
typedef struct lw_tile_layout lw_tile_layout;

/** Chooses tiles for some viewpoints: finer the nearer they are to any, and nearest first.
 *
 * @param distance  Metres out to which tiles are chosen, not counting the viewpoint's height.
 * @param split     A tile is split if it is nearer than this many of its own sides: from 0.25 to
 *                  16. A cell then looks at most 1 / (128 split) radians wide.
 */
LW_API lw_status lw_tile_layout_choose(const lw_tiling *tiling, const double *positions,
                                       size_t count, double distance, double split,
                                       lw_tile_layout **layout, lw_error *error);

/** Makes a layout of the host's own tiles. */
LW_API lw_status lw_tile_layout_create(const lw_tiling *tiling, const lw_tile *tiles, size_t count,
                                       lw_tile_layout **layout, lw_error *error);

LW_API void lw_tile_layout_destroy(lw_tile_layout *layout);

/** Copies out the tiles. */
LW_API lw_status lw_tile_layout_tiles(const lw_tile_layout *layout, lw_tile *tiles, size_t capacity,
                                      size_t *count);

/** A hash of what a tile's mesh takes from the layout. While it is the same, so is the mesh. It is
 * 0 for a tile that the layout lacks. */
LW_API uint64_t lw_tile_layout_seams(const lw_tile_layout *layout, const lw_tile *tile);

/** Fills `mesh` with a tile's ground, on the calling thread.
 *
 * @param layout        One that has the tile, or NULL if every neighbour is of the tile's level.
 * @param height_error  Gets the most, in metres, by which the mesh misses a sample. May be NULL.
 */
LW_API lw_status lw_tile_mesh(const lw_tiling *tiling, const lw_tile_layout *layout,
                              const lw_tile *tile, lw_mesh *mesh, double *height_error,
                              lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
