/* libworld voxel: water and lava that fall, spread and level.
 *
 *     lw_fluid_pour(voxel, LW_FLUID_WATER, position, 50 * LW_FLUID_FULL, NULL, &error);
 *     lw_fluid_advance(voxel, 16667, &error);
 *     lw_fluid_mesh(voxel, &chunk, mesh, &error);
 *
 * Fluid lies in cells: cubes the size of a voxel of level 0, each centred on a voxel's corner. */
#ifndef LW_VOXEL_FLUIDS_H
#define LW_VOXEL_FLUIDS_H

#include "voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Fluids ---- */

/** They follow the LW_WATER_ kinds, so that one shader can tell all apart. */
enum {
    LW_FLUID_WATER = 4,
    LW_FLUID_LAVA = 5
};

#define LW_FLUID_FULL 4096     /**< The amount that fills a cell. */
#define LW_FLUID_STEP 62500    /**< Microseconds. */
#define LW_MAX_POUR 4294967296 /**< The amount in one call: 1,048,576 cells. */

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

/** Lets time pass. Each step that changes anything takes a revision. After a failure the time of
 * the steps not taken is dropped; lw_fluid_get_info() tells how far it got. */
LW_API lw_status lw_fluid_advance(lw_voxel *voxel, int64_t microseconds, lw_error *error);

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
    int64_t time;     /**< Microseconds that have been let pass. */
    uint32_t moving;  /**< Places that the next step will look at; 0 when all is at rest. */
    uint32_t springs; /**< Eruptions that have lava still to give. */
} lw_fluid_info;

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_fluid_get_info(const lw_voxel *voxel, lw_fluid_info *info, size_t size);

/** As lw_voxel_changes(), for the fluid: one box for each 8 by 8 by 8 cells that have changed,
 * however often. A fluid's mesh is stale after changes of either sort. */
LW_API lw_status lw_fluid_changes(const lw_voxel *voxel, uint64_t *cursor, lw_box *boxes,
                                  size_t capacity, size_t *count);

/** Fills `mesh` with the surface of a chunk's fluid, with its flow, on the calling thread. A
 * vertex's one material is its LW_FLUID_ kind. */
LW_API lw_status lw_fluid_mesh(const lw_voxel *voxel, const lw_chunk *chunk, lw_mesh *mesh,
                               lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
