/* libworld voxel: meshes of a density field by dual contouring, in chunks that join exactly.
 *
 *     lw_voxel_create(context, &desc, &voxel, &error);
 *     lw_chunk_layout_choose(voxel, &view, 1, &layout, &error);
 *     lw_voxel_mesh_layout(voxel, layout, NULL, 0, take_mesh, user, &error);
 *
 * The field can also be edited, hold water and lava, and answer rays and sweeps; what has changed
 * can be saved, sent or paged. Density is negative in the solid. Voxels are cubes along the world's
 * axes, on a planet too. */
#ifndef LW_VOXEL_H
#define LW_VOXEL_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A field of density and materials, with the size of its voxels. */
typedef struct lw_voxel lw_voxel;

#define LW_CHUNK_SIDE 32 /**< Voxels along each side of a chunk. */
#define LW_CHUNK_MAX_LEVEL 28
#define LW_CHUNK_MAX_INDEX 268435456 /**< Either side of 0, counted in chunks of level 0. */
#define LW_CHUNK_MAX_LEVEL_STEP 8    /**< Between chunks that touch. */
#define LW_CHUNK_MAX_COUNT 4194304
#define LW_VOXEL_MAX_UNDO 65536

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
    uint16_t level;   /**< From 0 to LW_CHUNK_MAX_LEVEL. */
    uint16_t content; /**< An LW_CHUNK_ kind. It is no part of a chunk's identity. */
} lw_chunk;

/** Gives the materials at each of `count` positions. Return non-zero to fail. */
typedef int32_t (*lw_mix_fn)(void *user, const double *positions, size_t count,
                             lw_material_mix *mixes);

/** Bits for a field's `flags`. */
enum {
    LW_VOXEL_THREAD_SAFE = 1, /**< The callbacks may run on any thread, several at once. */
    /** Things fall toward the origin, and not along -y. A planet's terrain implies it. */
    LW_VOXEL_ROUND = 2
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
    /** Required with `samples`: their number along x, y and z, each from 2 to 65,536. Beyond them
     * the edge's values run on. */
    uint32_t sample_count[3];
    uint32_t undo_depth; /**< Calls that can be undone, up to LW_VOXEL_MAX_UNDO; default 32. */
    uint32_t reserved;   /**< 0. */
    const lw_terrain *terrain; /**< Default NULL. */
    const lw_formula *formula; /**< Of three dimensions; default NULL. */
    lw_field_fn density;       /**< NaN counts as air. Default NULL. */
    const float *samples;      /**< One at each voxel corner, x fastest and then y; default NULL. */
    const uint8_t *sample_materials; /**< An id for each sample; default NULL. */
    /** Gives the materials, in place of the terrain's or the samples'; default NULL. Without any,
     * all is 0. */
    lw_mix_fn mixes;
    void *user;                   /**< For both callbacks; default NULL. */
    const void *reserved_pointer; /**< NULL. */
} lw_voxel_desc;

LW_API void lw_voxel_desc_init(lw_voxel_desc *desc, size_t size);

LW_API lw_status lw_voxel_create(lw_context *context, const lw_voxel_desc *desc, lw_voxel **voxel,
                                 lw_error *error);

LW_API void lw_voxel_destroy(lw_voxel *voxel);

typedef struct lw_voxel_info {
    uint64_t revision;       /**< 0 at first; it rises with every change. */
    uint64_t saved_revision; /**< The last that the store holds whole. */
    uint64_t paged_bytes;    /**< Of the store's pages that are also in memory. */
    uint32_t undo_count;     /**< Calls that can now be undone. */
    uint32_t prediction_count;
} lw_voxel_info;

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_voxel_get_info(const lw_voxel *voxel, lw_voxel_info *info, size_t size);

/** The field with its edits, at level 0. Each position is three doubles, in metres.
 *
 * @param densities, mixes  Room for `count`; either may be NULL.
 */
LW_API lw_status lw_voxel_sample(const lw_voxel *voxel, const double *positions, size_t count,
                                 float *densities, lw_material_mix *mixes, lw_error *error);

/* ---- Layouts ---- */

/** Chunks of any levels that do not overlap. Meshes made under one layout join exactly. */
typedef struct lw_chunk_layout lw_chunk_layout;

typedef struct lw_voxel_view_desc {
    uint32_t size;
    uint32_t finest_level;   /**< Default 0. */
    uint32_t coarsest_level; /**< Up to LW_CHUNK_MAX_LEVEL, the default. */
    uint32_t reserved;       /**< 0. */
    double position[3];      /**< Metres; default 0. */
    /** Metres out to which chunks are chosen; default 20,000. */
    double distance;
    /** A chunk is split if it is nearer than this many of its own sides: from 1 to 16; default
     * 1.5. A voxel then looks at most 1 / (32 split) radians wide. */
    double split;
} lw_voxel_view_desc;

LW_API void lw_voxel_view_desc_init(lw_voxel_view_desc *desc, size_t size);

/** Chooses chunks for some viewpoints: finer the nearer they are to any, and nearest first.
 *
 * @param views  An array whose stride is the `size` of its first member.
 */
LW_API lw_status lw_chunk_layout_choose(const lw_voxel *voxel, const lw_voxel_view_desc *views,
                                        size_t count, lw_chunk_layout **layout, lw_error *error);

/** Makes a layout of the host's own chunks. */
LW_API lw_status lw_chunk_layout_create(lw_context *context, const lw_chunk *chunks, size_t count,
                                        lw_chunk_layout **layout, lw_error *error);

LW_API void lw_chunk_layout_destroy(lw_chunk_layout *layout);

/** Copies out the chunks. */
LW_API lw_status lw_chunk_layout_list_chunks(const lw_chunk_layout *layout, lw_chunk *chunks,
                                             size_t capacity, size_t *count);

/** A hash of what a chunk's mesh takes from the layout. While it is the same, so is the mesh. */
LW_API uint64_t lw_chunk_layout_seams(const lw_chunk_layout *layout, const lw_chunk *chunk);

/* ---- Meshing ---- */

/** Fills `mesh` with a chunk's surface, on the calling thread.
 *
 * @param layout     NULL if every neighbour is of the chunk's own level.
 * @param max_error  Voxels of its own by which simplifying may move the surface; 0 for none.
 */
LW_API lw_status lw_voxel_mesh(const lw_voxel *voxel, const lw_chunk_layout *layout,
                               const lw_chunk *chunk, double max_error, lw_mesh *mesh,
                               lw_error *error);

/** Takes a chunk's mesh, which lasts for the call. Return non-zero to fail. */
typedef int32_t (*lw_chunk_mesh_fn)(void *user, const lw_chunk *chunk, const lw_mesh *mesh);

/** Meshes a whole layout on the context's threads. Each mesh that has triangles goes to `take`, on
 * the calling thread and in the layout's order. */
LW_API lw_status lw_voxel_mesh_layout(const lw_voxel *voxel, const lw_chunk_layout *layout,
                                      const lw_mesh_desc *desc, double max_error,
                                      lw_chunk_mesh_fn take, void *user, lw_error *error);

/* ---- Tiles ----
 *
 * A terrain as a heightfield, for hosts that want no voxels. A tile shows the uppermost ground, so
 * it has no caves, overhangs or edits. */

/** How a terrain is cut into tiles: a square grid on flat ground, and round a planet the same on
 * each face of a cube, projected from the centre. */
typedef struct lw_tiling lw_tiling;

#define LW_TILE_LEVELS 8
#define LW_TILE_SIDE 128           /**< Cells along each side of a tile. */
#define LW_TILE_SAMPLES 16641      /**< Their corners: 129 by 129. */
#define LW_TILE_MAX_INDEX 67108864 /**< Either side of 0, counted in tiles of level 0. */
#define LW_TILE_MAX_COUNT 1048576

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
    /** Required. It is borrowed: it must outlive the tiling, and not change during a call. */
    const lw_terrain *terrain;
    const void *reserved_pointer; /**< NULL. */
} lw_tiling_desc;

typedef struct lw_tiling_info {
    /** Metres. On flat ground it is what was asked for, to ten binary digits. On a planet it is
     * that or less, so that whole tiles fill a face, and it holds at a face's centre. */
    double cell_size;
    /** Metres, a power of two. Heights are multiples of it, as are all coordinates on a planet. */
    double precision;
    uint32_t level_count; /**< LW_TILE_LEVELS, or fewer if a smaller tile covers a planet's face. */
    uint32_t face_tiles;  /**< Of level 0, along a face's side; 0 for flat ground. */
} lw_tiling_info;

LW_API void lw_tiling_desc_init(lw_tiling_desc *desc, size_t size);

LW_API lw_status lw_tiling_create(lw_context *context, const lw_tiling_desc *desc,
                                  lw_tiling **tiling, lw_error *error);

LW_API void lw_tiling_destroy(lw_tiling *tiling);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_tiling_get_info(const lw_tiling *tiling, lw_tiling_info *info, size_t size);

/** The tile of a level that lies straight above or below a position. */
LW_API lw_status lw_tiling_locate(const lw_tiling *tiling, const double *position, uint32_t level,
                                  lw_tile *tile, lw_error *error);

/** A tile's plain samples, as for a heightfield collider, with the first index running fastest.
 * Tiles of any levels agree on the samples that they share.
 *
 * @param altitudes  Room for LW_TILE_SAMPLES, or NULL.
 * @param positions  Room for three times as many, or NULL.
 */
LW_API lw_status lw_tiling_heights(const lw_tiling *tiling, const lw_tile *tile, float *altitudes,
                                   double *positions, lw_error *error);

/** Tiles of any levels that do not overlap. Meshes made under one layout join exactly. */
typedef struct lw_tile_layout lw_tile_layout;

/** As lw_chunk_layout_choose(), for tiles. A view's `distance` does not count its height. Its
 * `split` may be as low as 0.25, and a cell looks at most 1 / (128 split) radians wide. */
LW_API lw_status lw_tile_layout_choose(const lw_tiling *tiling, const lw_voxel_view_desc *views,
                                       size_t count, lw_tile_layout **layout, lw_error *error);

/** Makes a layout of the host's own tiles. */
LW_API lw_status lw_tile_layout_create(const lw_tiling *tiling, const lw_tile *tiles, size_t count,
                                       lw_tile_layout **layout, lw_error *error);

LW_API void lw_tile_layout_destroy(lw_tile_layout *layout);

/** Copies out the tiles. */
LW_API lw_status lw_tile_layout_list_tiles(const lw_tile_layout *layout, lw_tile *tiles,
                                           size_t capacity, size_t *count);

/** A hash of what a tile's mesh takes from the layout. While it is the same, so is the mesh. It is
 * 0 for a tile that the layout lacks. */
LW_API uint64_t lw_tile_layout_seams(const lw_tile_layout *layout, const lw_tile *tile);

/** Fills `mesh` with a tile's ground, on the calling thread.
 *
 * @param layout        One that has the tile, or NULL if every neighbour is of the tile's level.
 * @param height_error  Gets the most, in metres, by which the mesh misses a sample. May be NULL.
 */
LW_API lw_status lw_tiling_mesh(const lw_tiling *tiling, const lw_tile_layout *layout,
                                const lw_tile *tile, lw_mesh *mesh, double *height_error,
                                lw_error *error);

/* ---- Edits ---- */

/** What an edit does. The first three take any shape. */
enum {
    LW_EDIT_ADD = 0,
    LW_EDIT_REMOVE = 1,
    LW_EDIT_PAINT = 2,
    /** Evens out the ground within `radius`; `strength` is from 0 to 1. */
    LW_EDIT_SMOOTH = 3,
    /** Makes a level disc of `radius` through `position`. It cuts above and fills below, each by up
     * to `height`, with banks of 45 degrees. */
    LW_EDIT_FLATTEN = 4,
    /** A crater of `radius`, and a rim of `material` that is `strength` / 4 times that high. */
    LW_EDIT_EXPLODE = 5,
    /** A cone of `material`, `radius` wide and `height` high, with `lava` in its crater. */
    LW_EDIT_ERUPT = 6,
    /** Puts `clip`, with its air, in place of what is there. */
    LW_EDIT_PASTE = 7,
    LW_EDIT_PASTE_SOLID = 8 /**< Adds its solid alone. */
};

enum {
    LW_BRUSH_SPHERE = 0,   /**< Of `radius`. */
    LW_BRUSH_BOX = 1,      /**< Of `half_size`. */
    LW_BRUSH_CYLINDER = 2, /**< Of `radius`, and `height` long on its own y axis, half each way. */
    LW_BRUSH_PATH = 3,     /**< All that is within `radius` of the line through `points`. */
    /** Where `formula`, whose x, y and z are the brush's own, is negative within `half_size`. */
    LW_BRUSH_FORMULA = 4
};

/** As an edit's material: whatever the source has there. */
#define LW_SOURCE_MATERIAL 256

#define LW_EDIT_MAX_COUNT 1048576 /**< In one call; also the points of a path. */
#define LW_EDIT_MAX_BRUSH 1048576 /**< Voxels, in any length of a brush. */
#define LW_EDIT_MAX_CLIP 128      /**< Voxels along a side of a copy. */

/** A copy of a part of a field. */
typedef struct lw_clip lw_clip;

typedef struct lw_edit_desc {
    uint32_t size;
    uint32_t action;    /**< An LW_EDIT_; default LW_EDIT_ADD. */
    uint32_t brush;     /**< An LW_BRUSH_; default LW_BRUSH_SPHERE. */
    uint32_t material;  /**< An id; default LW_SOURCE_MATERIAL. */
    double position[3]; /**< Metres: the brush's centre, or the foot of a cone; default 0. */
    /** A quaternion, x, y, z and w, of any length. The default, all 0, stands the brush upright: on
     * a round world, by the shortest turn from +y. */
    double rotation[4];
    double radius;        /**< Metres; default 1. Every length is a hundredth of a voxel or more. */
    double height;        /**< Metres; default 2. */
    double half_size[3];  /**< Metres from the centre to each face; default 1. */
    double strength;      /**< Default 1. */
    double lava;          /**< Cubic metres; default 0. */
    uint32_t point_count; /**< Up to LW_EDIT_MAX_COUNT; default 0. */
    uint32_t reserved;    /**< 0. */
    const double *points; /**< Positions in the world, three doubles each; default NULL. */
    const char *formula;  /**< Its text, which has no inputs; default NULL. */
    const lw_clip *clip;  /**< What is pasted; default NULL. */
    const void *reserved_pointer; /**< NULL. */
} lw_edit_desc;

/** Solid that an edit left joined to nothing. It stays where it is. This record is final. */
typedef struct lw_edit_piece {
    lw_box box;
    double centre[3]; /**< Of its volume. */
    double volume;    /**< Cubic metres. */
} lw_edit_piece;

#define LW_EDIT_MAX_PIECES 32
/** A piece that reaches more than this many voxels beyond the edit counts as held. */
#define LW_EDIT_PIECE_REACH 32

typedef struct lw_edit_report {
    uint64_t revision;
    lw_box box; /**< Holds all the brushes. */
    /** Cubic metres of each material. What is painted over counts in neither. */
    double removed[LW_TERRAIN_MAX_MATERIALS];
    double added[LW_TERRAIN_MAX_MATERIALS]; /**< Likewise. */
    uint32_t piece_count; /**< All that were found; `pieces` holds the largest, in order. */
    uint32_t reserved;
    lw_edit_piece pieces[LW_EDIT_MAX_PIECES];
} lw_edit_report;

LW_API void lw_edit_desc_init(lw_edit_desc *desc, size_t size);

/** Makes edits in order, as one revision and one step of undo. What they need is copied.
 *
 * @param edits   An array whose stride is the `size` of its first member.
 * @param report  `report_size` bytes long; or NULL, which saves the measuring.
 */
LW_API lw_status lw_voxel_edit(lw_voxel *voxel, const lw_edit_desc *edits, size_t count,
                               lw_edit_report *report, size_t report_size, lw_error *error);

/** Takes back the last call of lw_voxel_edit(), exactly. LW_ERROR_NOT_FOUND if none is kept. */
LW_API lw_status lw_voxel_undo(lw_voxel *voxel, lw_error *error);

/** Copies what lies in the box that `position`, `rotation` and `half_size` give. */
LW_API lw_status lw_voxel_copy(const lw_voxel *voxel, const lw_edit_desc *box, lw_clip **clip,
                               lw_error *error);

LW_API void lw_clip_destroy(lw_clip *clip);

/** Copies out the boxes in which the ground has changed. Where very many have passed, one box holds
 * the whole world.
 *
 * @param cursor  Start it at 0. It moves past the boxes when they are copied.
 */
LW_API lw_status lw_voxel_list_changes(const lw_voxel *voxel, uint64_t *cursor, lw_box *boxes,
                                       size_t capacity, size_t *count);

/** 1 if a change in any of those boxes may have changed the mesh of a chunk; otherwise 0. */
LW_API int32_t lw_voxel_is_stale(const lw_voxel *voxel, const lw_chunk *chunk, const lw_box *boxes,
                                 size_t count);

/** Says that the source has changed in a box, as after a terrain's overlay. */
LW_API lw_status lw_voxel_source_changed(lw_voxel *voxel, const lw_box *box, lw_error *error);

/* ---- Fluids ----
 *
 * Fluid lies in cells: cubes the size of a voxel of level 0, each centred on a voxel's corner. */

/** They follow the LW_WATER_ kinds, so that one shader can tell all apart. */
enum {
    LW_FLUID_WATER = 4,
    LW_FLUID_LAVA = 5
};

#define LW_FLUID_FULL 4096           /**< The amount that fills a cell. */
#define LW_FLUID_STEP 62500          /**< Microseconds. */
#define LW_FLUID_MAX_POUR 4294967296 /**< The amount in one call: 1,048,576 cells. */

typedef struct lw_fluid_desc {
    uint32_t size;
    /** The id that lava cools to. The default, LW_SOURCE_MATERIAL, is a terrain's "cooled_lava",
     * and without one whatever the source has there. */
    uint32_t rock_material;
    /** Microseconds that lava lies still before it is rock, or 0 for ever; default 20 seconds. */
    int64_t cooling_time;
    /** Times that the terrain's waters will fill a dug place, from 0 to 1,000; default 16. The
     * count starts again when the ground there changes, or water is drained nearby. */
    uint32_t refills;
    /** They give nothing while the cells hold so many cells' worth of water; default 4,194,304. */
    uint32_t flood_limit;
} lw_fluid_desc;

LW_API void lw_fluid_desc_init(lw_fluid_desc *desc, size_t size);

/** Changes the settings, as a revision. They are saved and sent with the fluids. */
LW_API lw_status lw_fluid_configure(lw_voxel *voxel, const lw_fluid_desc *desc, lw_error *error);

/** Goes on to `time`, which is not before the last. The fluids' clock starts at 0, so a host whose
 * own starts later calls this before there is any fluid. Each step that changes anything takes a
 * revision. If it fails it stops at a step, and another call goes on as if it had not. */
LW_API lw_status lw_fluid_advance(lw_voxel *voxel, int64_t time, lw_error *error);

/** Puts fluid at once in the nearest cells with room that are open to `position`. From inside the
 * ground it starts at the first air within 64 voxels above.
 *
 * @param poured  NULL, or where to put the amount that found room.
 */
LW_API lw_status lw_fluid_pour(lw_voxel *voxel, uint32_t kind, const double *position,
                               uint64_t amount, uint64_t *poured, lw_error *error);

/** Takes up to `amount` from the fluid that touches `position`, nearest first. It takes nothing
 * from the terrain's own waters. `drained` may be NULL. */
LW_API lw_status lw_fluid_drain(lw_voxel *voxel, uint32_t kind, const double *position,
                                uint64_t amount, uint64_t *drained, lw_error *error);

/** This record is final. */
typedef struct lw_fluid_cell {
    uint32_t kind;   /**< An LW_FLUID_ kind, or 0. */
    uint32_t amount; /**< Above LW_FLUID_FULL only where the ground has squeezed it. */
    float flow[3];   /**< Metres a second: the mean over the 4 by 4 by 4 cells that it is among. */
} lw_fluid_cell;

/** The cell that holds each position. The terrain's own waters are in none. */
LW_API lw_status lw_fluid_sample(const lw_voxel *voxel, const double *positions, size_t count,
                                 lw_fluid_cell *cells, lw_error *error);

/** Amounts since the world began. Always, on a copy that has the whole world,
 * held = poured + erupted + drawn - drained - absorbed - cooled. This record is final. */
typedef struct lw_fluid_balance {
    uint64_t held;
    uint64_t poured;
    uint64_t erupted;
    uint64_t drawn; /**< From the terrain's waters. */
    uint64_t drained;
    uint64_t absorbed; /**< By the terrain's waters. */
    uint64_t cooled;
} lw_fluid_balance;

typedef struct lw_fluid_info {
    lw_fluid_balance water;
    lw_fluid_balance lava;
    int64_t time;            /**< That the fluids have come to. */
    uint32_t moving_count;   /**< Places that the next step will look at; 0 when all is at rest. */
    uint32_t eruption_count; /**< Eruptions that have lava still to give. */
} lw_fluid_info;

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_fluid_get_info(const lw_voxel *voxel, lw_fluid_info *info, size_t size);

/** As lw_voxel_list_changes(), for the fluid: one box for each 8 by 8 by 8 cells that have changed,
 * however often. A fluid's mesh is stale after changes of either sort. */
LW_API lw_status lw_fluid_list_changes(const lw_voxel *voxel, uint64_t *cursor, lw_box *boxes,
                                       size_t capacity, size_t *count);

/** Fills `mesh` with the surface of a chunk's fluid, with its flow, on the calling thread. A
 * vertex's one material is its LW_FLUID_ kind. */
LW_API lw_status lw_fluid_mesh(const lw_voxel *voxel, const lw_chunk *chunk, lw_mesh *mesh,
                               lw_error *error);

/* ---- Queries ----
 *
 * They need no mesh, and allocate only to read a store's page. A wall half a voxel thick stops
 * them. */

#define LW_QUERY_MAX_LENGTH 16777216 /**< Voxels that a ray or a sweep may go. */
#define LW_QUERY_MAX_RADIUS 256      /**< Voxels; the least is a hundredth of one. */
#define LW_QUERY_MAX_AXIS 1024       /**< Voxels between a capsule's ends. */

/** Bits for a query's `flags`. */
enum {
    LW_QUERY_MATERIALS = 1 /**< Fills each hit's `mix`. */
};

enum {
    LW_HIT_NOTHING = 0, /**< `distance` is the whole length, and the rest is 0. */
    LW_HIT_SURFACE = 1,
    LW_HIT_INSIDE = 2 /**< It began in solid. `distance` is 0, and `normal` points the way out. */
};

/** This record is final. */
typedef struct lw_voxel_hit {
    double distance;    /**< Metres gone. */
    double position[3]; /**< Where the ground is touched. */
    double normal[3];   /**< Of length 1, out of the ground. */
    double depth;       /**< Metres by which a sweep began in solid, up to its radius. */
    lw_material_mix mix;
    uint32_t kind; /**< An LW_HIT_. */
    uint32_t reserved;
} lw_voxel_hit;

/** This record is final. */
typedef struct lw_ray {
    double origin[3];
    double direction[3]; /**< Of any length but 0. */
    double length;       /**< Metres. */
} lw_ray;

/** A capsule that moves without turning; with equal ends, a sphere. This record is final. */
typedef struct lw_sweep {
    double ends[2][3];   /**< The centres of its caps. */
    double radius;       /**< Metres. */
    double direction[3]; /**< Of any length but 0. */
    double length;       /**< Metres; 0 only tests for an overlap. */
} lw_sweep;

/** Finds where each ray first meets solid. A hit lies in the air, within 0.001 voxel of it. */
LW_API lw_status lw_voxel_cast_rays(const lw_voxel *voxel, const lw_ray *rays, size_t count,
                                    uint32_t flags, lw_voxel_hit *hits, lw_error *error);

/** Finds where each shape first touches solid. One that begins touching may leave or slide. */
LW_API lw_status lw_voxel_sweep(const lw_voxel *voxel, const lw_sweep *sweeps, size_t count,
                                uint32_t flags, lw_voxel_hit *hits, lw_error *error);

/** Finds the first ground within `depth` metres below each position, be it a cave's or an upper
 * floor. On a round world it looks toward the centre, and no farther. */
LW_API lw_status lw_voxel_ground_below(const lw_voxel *voxel, const double *positions, size_t count,
                                       double depth, uint32_t flags, lw_voxel_hit *hits,
                                       lw_error *error);

/* ---- The character mover ---- */

enum {
    LW_COLLIDER_SPHERE = 0,  /**< Of `radius`. */
    LW_COLLIDER_CAPSULE = 1, /**< Its ends are `half_size[1]` each way along its own y axis. */
    LW_COLLIDER_BOX = 2      /**< Of `half_size`, grown by `radius`. */
};

/** Something of the host's that stops characters, or bears them. This record is final. */
typedef struct lw_collider {
    uint32_t shape;      /**< An LW_COLLIDER_. */
    uint32_t reserved;   /**< 0. */
    double position[3];  /**< Its centre. */
    double rotation[4];  /**< As an edit's: all 0 stands it upright. */
    double half_size[3]; /**< Metres. */
    double radius;       /**< Metres. */
} lw_collider;

#define LW_MOVER_MAX_COLLIDERS 1048576
#define LW_MOVER_MAX_TOUCHED 8
#define LW_MOVER_MAX_SPEED 10000 /**< Metres a second, along any axis. */

/** The build of a character: an upright capsule. */
typedef struct lw_mover_desc {
    uint32_t size;
    uint32_t flags; /**< Default 0. */
    double radius;  /**< Metres, from 0.01 to LW_QUERY_MAX_RADIUS voxels; default 0.35. */
    double height;  /**< Metres from sole to crown, at least twice the radius; default 1.8. */
    /** The steepest ground that it stands on: from 0 to 1.4 radians; default 50 degrees. */
    double slope_limit;
    /** Metres that it steps up or down, at most `height` less `radius`; default 0.55. */
    double step_height;
    double gravity;    /**< Metres a second squared, from 0 to 10,000; default 9.81. */
    double fall_speed; /**< Metres a second beyond which gravity adds no more; default 100. */
} lw_mover_desc;

/** Bits for a character's `state`. */
enum {
    LW_CHARACTER_GROUNDED = 1,
    LW_CHARACTER_AT_WALL = 2,    /**< It touched something too steep to stand on. */
    LW_CHARACTER_AT_CEILING = 4, /**< It touched something overhead. */
    LW_CHARACTER_FREED = 8,      /**< It began in solid, and was moved to a free place nearby. */
    LW_CHARACTER_STUCK = 16      /**< It began in solid, and no free place was found. */
};

/** Start with all 0 but the position. */
typedef struct lw_character {
    double position[3]; /**< Of its sole. */
    /** Metres a second of falling, jumping or being thrown. Standing on the ground ends it. */
    double velocity[3];
    double walk[3]; /**< Set by the host: metres a second. Only the level part counts. */
    double jump;    /**< Set by the host: metres a second upward, if grounded. A step clears it. */

    /* The rest is only written. */
    double ground_normal[3]; /**< 0 unless it is grounded. */
    uint32_t state;          /**< LW_CHARACTER_ bits. */
    int32_t ground_collider; /**< The index of the one that it stands on, or -1. */
    uint32_t touched_count;
    uint32_t reserved;
    uint32_t touched[LW_MOVER_MAX_TOUCHED]; /**< Indices of the first colliders met in this step. */
} lw_character;

LW_API void lw_mover_desc_init(lw_mover_desc *desc, size_t size);

/** Moves characters of one build through `seconds`, from 0 to 1. They do not meet each other.
 *
 * Bad input moves none. If a callback or a store fails, those before that character have moved.
 *
 * @param desc        NULL for the defaults.
 * @param characters  `count` records, each `size` bytes long.
 */
LW_API lw_status lw_voxel_move(const lw_voxel *voxel, const lw_mover_desc *desc,
                               const lw_collider *colliders, size_t collider_count, double seconds,
                               lw_character *characters, size_t size, size_t count,
                               lw_error *error);

/* ---- Differences ---- */

/** Writes what has changed in a region, edits and fluids, as one message.
 *
 * @param region  NULL for the whole world. On a replica that lacks it, LW_ERROR_NOT_FOUND.
 * @param since   The revision at which this region was last written; 0 for a snapshot.
 */
LW_API lw_status lw_voxel_write_differences(const lw_voxel *voxel, const lw_box *region,
                                            uint64_t since, lw_write_fn write, void *user,
                                            lw_error *error);

/** Applies the first message in `bytes` to a copy with the same source. One that it has had already
 * changes nothing. One that leaves a gap is LW_ERROR_NOT_FOUND, and a snapshot then mends it. One
 * that is cut short is LW_ERROR_DAMAGED.
 *
 * @param used  NULL, or where to put the message's length.
 */
LW_API lw_status lw_voxel_apply_differences(lw_voxel *voxel, const void *bytes, size_t size,
                                            size_t *used, lw_error *error);

#define LW_VOXEL_MAX_PREDICTIONS 1024

/** Shows edits before the server has made them. They stay on top of all that arrives until they are
 * taken back, and are no part of the hash, a save or the differences. They pour no lava. */
LW_API lw_status lw_voxel_predict(lw_voxel *voxel, const lw_edit_desc *edits, size_t count,
                                  uint64_t *prediction, lw_error *error);

/** Stops showing a prediction. */
LW_API lw_status lw_voxel_take_back(lw_voxel *voxel, uint64_t prediction, lw_error *error);

/* ---- Saves and stores. They hold the differences from the source, and not the source. ---- */

LW_API lw_status lw_voxel_save(const lw_voxel *voxel, lw_archive *archive, const char *name,
                               lw_error *error);

/** @param desc  Gives the source again, and the same `voxel_size`. */
LW_API lw_status lw_voxel_load(lw_context *context, const lw_voxel_desc *desc,
                               const lw_archive *archive, const char *name, lw_voxel **voxel,
                               lw_error *error);

/** A hash of the edits and fluids; 0 for NULL. Copies that are up to date have the same. */
LW_API uint64_t lw_voxel_hash(const lw_voxel *voxel);

/** Keeps `size` bytes under a name, in place of any there: wholly or not at all, and for good by
 * the time it returns. With NULL `bytes` it deletes the name. Return non-zero to fail. */
typedef int32_t (*lw_store_put_fn)(void *user, const char *name, const void *bytes, size_t size);

/** Hands what a name holds to `write`, or nothing if there is none. Return non-zero to fail. */
typedef int32_t (*lw_store_get_fn)(void *user, const char *name, lw_write_fn write,
                                   void *write_user);

/** Set `folder`, or both callbacks. No two fields may have one store open. */
typedef struct lw_store_desc {
    uint32_t size;
    /** LW_VOXEL_THREAD_SAFE or, the default, 0. The callbacks are called one at a time, by
     * whichever thread needs a page; without the flag the library's own threads never do. */
    uint32_t flags;
    /** Bytes of saved pages that may stay in memory; default 64 MiB. */
    uint64_t memory;
    const char *folder;  /**< Made if it is missing; default NULL. */
    lw_store_put_fn put; /**< Default NULL. */
    lw_store_get_fn get; /**< Default NULL. */
    void *user;          /**< For both, and borrowed; default NULL. */
} lw_store_desc;

LW_API void lw_store_desc_init(lw_store_desc *desc, size_t size);

/** Makes a field whose edited places page to a store, with all that was last flushed there. A page
 * is read when any call needs it, so any call may then give LW_ERROR_IO or LW_ERROR_DAMAGED. */
LW_API lw_status lw_voxel_open(lw_context *context, const lw_voxel_desc *desc,
                               const lw_store_desc *store, lw_voxel **voxel, lw_error *error);

/** Writes what has changed to the store. When it returns, that outlasts a crash; a crash before
 * then leaves the last flush whole. Destroying a field does not flush it. */
LW_API lw_status lw_voxel_flush(lw_voxel *voxel, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
