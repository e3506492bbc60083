/* libworld voxel: meshes of a density field by dual contouring, in chunks that join exactly.
 *
 *     lw_voxel_create(context, &desc, &voxel, &error);
 *     lw_layout_choose(voxel, &view, &layout, &error);
 *     for each chunk of lw_layout_chunks() that is LW_CHUNK_SURFACE:
 *         lw_voxel_mesh(voxel, layout, &chunk, 0, mesh, &error);
 *
 * Density is negative in the solid. Voxels are cubes along the world's axes, on a planet too. */
#ifndef LW_VOXEL_H
#define LW_VOXEL_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_voxel lw_voxel;

#define LW_CHUNK_SIDE 32 /**< Voxels along each side of a chunk. */
#define LW_MAX_LEVEL 40

/** What a layout knows of a chunk without sampling it. */
enum {
    LW_CHUNK_SURFACE = 0, /**< The surface may cross it. */
    LW_CHUNK_EMPTY = 1,
    LW_CHUNK_SOLID = 2
};

/** A cube of the octree. Its voxels are 2^level times the finest, and its lowest corner is `index`
 * times its own side from the world's origin. This record is final. */
typedef struct lw_chunk {
    int64_t index[3];
    uint32_t level;   /**< From 0 to LW_MAX_LEVEL. */
    uint32_t content; /**< An LW_CHUNK_ kind. It is no part of a chunk's identity. */
} lw_chunk;

/** Set one source. Each is borrowed, and must outlive the voxels. */
typedef struct lw_voxel_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    double voxel_size; /**< Metres, at level 0: from 0.001 to 10,000; default 1. */
    const lw_terrain *terrain;
    const lw_formula *formula;
} lw_voxel_desc;

LW_API void lw_voxel_desc_init(lw_voxel_desc *desc, size_t size);

LW_API lw_status lw_voxel_create(lw_context *context, const lw_voxel_desc *desc, lw_voxel **voxel,
                                 lw_error *error);

LW_API void lw_voxel_destroy(lw_voxel *voxel);

/* ---- Layouts ---- */

/** Chunks of any levels that do not overlap. Meshes made under one layout join exactly. */
typedef struct lw_layout lw_layout;

typedef struct lw_view_desc {
    uint32_t size;
    uint32_t finest_level; /**< Default 0. */
    double position[3];    /**< Metres; default 0. */
    /** Metres out to which chunks are chosen; default 20,000. */
    double distance;
    /** A chunk is split if it is nearer than this many of its own sides: from 0.5 to 16. */
    double split;
} lw_view_desc;

LW_API void lw_view_desc_init(lw_view_desc *desc, size_t size);

/** Chooses chunks for a viewpoint, finer the nearer they are. */
LW_API lw_status lw_layout_choose(const lw_voxel *voxel, const lw_view_desc *view,
                                  lw_layout **layout, lw_error *error);

/** Makes a layout of the host's own chunks. */
LW_API lw_status lw_layout_create(lw_context *context, const lw_chunk *chunks, size_t count,
                                  lw_layout **layout, lw_error *error);

LW_API void lw_layout_destroy(lw_layout *layout);

/** Copies out the chunks. */
LW_API lw_status lw_layout_chunks(const lw_layout *layout, lw_chunk *chunks, size_t capacity,
                                  size_t *count);

/** A hash of what a chunk's mesh takes from the layout. While it is the same, so is the mesh. */
LW_API uint64_t lw_layout_seams(const lw_layout *layout, const lw_chunk *chunk);

/* ---- Meshing ---- */

/** Fills `mesh` with a chunk's surface.
 *
 * @param layout     NULL if every neighbour is of the chunk's own level.
 * @param max_error  Metres by which simplifying may move the surface; 0 for no simplifying.
 */
LW_API lw_status lw_voxel_mesh(const lw_voxel *voxel, const lw_layout *layout,
                               const lw_chunk *chunk, double max_error, lw_mesh *mesh,
                               lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
