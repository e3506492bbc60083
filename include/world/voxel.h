/* libworld voxel: meshes of a density field by dual contouring, in chunks that join exactly.
 *
 *     lw_voxel_create(context, &desc, &voxel, &error);
 *     lw_layout_choose(voxel, &view, 1, &layout, &error);
 *     lw_voxel_mesh_layout(voxel, layout, NULL, 0, take_mesh, user, &error);
 *
 * Density is negative in the solid. Voxels are cubes along the world's axes, on a planet too. */
#ifndef LW_VOXEL_H
#define LW_VOXEL_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A field of density and materials, with the size of its voxels. */
typedef struct lw_voxel lw_voxel;

#define LW_CHUNK_SIDE 32 /**< Voxels along each side of a chunk. */
#define LW_MAX_LEVEL 28
#define LW_MAX_CHUNK_INDEX 268435456 /**< Either side of 0, counted in chunks of level 0. */
#define LW_MAX_LEVEL_STEP 8          /**< Between chunks that touch. */
#define LW_MAX_LAYOUT_CHUNKS 4194304

/** What a layout knows of a chunk without sampling it. */
enum {
    LW_CHUNK_SURFACE = 0, /**< The surface may cross it. */
    LW_CHUNK_EMPTY = 1,
    LW_CHUNK_SOLID = 2
};

/** A cube of the octree. Its voxels are 2^level times the finest, and its lowest corner is `index`
 * times its own side from the world's origin. This record is final. */
typedef struct lw_chunk {
    int32_t index[3];
    uint16_t level;   /**< From 0 to LW_MAX_LEVEL. */
    uint16_t content; /**< An LW_CHUNK_ kind. It is no part of a chunk's identity. */
} lw_chunk;

/** Gives the materials at each of `count` positions. Return non-zero to fail. */
typedef int32_t (*lw_mix_fn)(void *user, const double *positions, size_t count,
                             lw_material_mix *mixes);

/** Bits for a field's `flags`. */
enum {
    LW_VOXEL_THREAD_SAFE = 1 /**< The callbacks may run on any thread, several at once. */
};

/** Set one of `terrain`, `formula`, `density` and `samples`. Each is borrowed: it must outlive the
 * field, and not change during a call. */
typedef struct lw_voxel_desc {
    uint32_t size;
    uint32_t flags;    /**< LW_VOXEL_ bits; default 0. */
    double voxel_size; /**< Metres, at level 0: from 0.001 to 10,000; default 1. */
    /** For `density`: the most that it changes in a metre, by which far chunks and samples are
     * skipped. The default, 0, means that it is unknown. */
    double max_slope;
    /** The voxel corner that the first of `samples` lies on; default 0. */
    int32_t sample_origin[3];
    /** Their number along x, y and z, each from 2 to 65,536. Beyond them the edge's values run on.
     */
    uint32_t sample_count[3];
    const lw_terrain *terrain;
    const lw_formula *formula;       /**< Of three dimensions. */
    lw_field_fn density;             /**< NaN counts as air. */
    const float *samples;            /**< One at each voxel corner, x fastest and then y. */
    const uint8_t *sample_materials; /**< An id for each sample, or NULL. */
    /** Gives the materials, in place of the terrain's or the samples'. Without any, all is 0. */
    lw_mix_fn mixes;
    void *user;     /**< For both callbacks. */
    void *reserved; /**< NULL. */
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
    uint32_t finest_level;   /**< Default 0. */
    uint32_t coarsest_level; /**< Up to LW_MAX_LEVEL, the default. */
    uint32_t reserved;       /**< 0. */
    double position[3];      /**< Metres; default 0. */
    /** Metres out to which chunks are chosen; default 20,000. */
    double distance;
    /** A chunk is split if it is nearer than this many of its own sides: from 1 to 16; default
     * 1.5. A voxel then looks at most 1 / (32 split) radians wide. */
    double split;
} lw_view_desc;

LW_API void lw_view_desc_init(lw_view_desc *desc, size_t size);

/** Chooses chunks for some viewpoints: finer the nearer they are to any, and nearest first.
 *
 * @param views  An array whose stride is the `size` of its first member.
 */
LW_API lw_status lw_layout_choose(const lw_voxel *voxel, const lw_view_desc *views, size_t count,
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

/** Fills `mesh` with a chunk's surface, on the calling thread.
 *
 * @param layout     NULL if every neighbour is of the chunk's own level.
 * @param max_error  Voxels of its own by which simplifying may move the surface; 0 for none.
 */
LW_API lw_status lw_voxel_mesh(const lw_voxel *voxel, const lw_layout *layout,
                               const lw_chunk *chunk, double max_error, lw_mesh *mesh,
                               lw_error *error);

/** Takes a chunk's mesh, which lasts for the call. Return non-zero to fail. */
typedef int32_t (*lw_chunk_mesh_fn)(void *user, const lw_chunk *chunk, const lw_mesh *mesh);

/** Meshes a whole layout on the context's threads. Each mesh that has triangles goes to `take`, on
 * the calling thread and in the layout's order. */
LW_API lw_status lw_voxel_mesh_layout(const lw_voxel *voxel, const lw_layout *layout,
                                      const lw_mesh_desc *desc, double max_error,
                                      lw_chunk_mesh_fn take, void *user, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
