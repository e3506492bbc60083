/* libworld voxel: rays, sweeps and a character mover, against the field and its edits.
 *
 * They need no mesh and allocate nothing, and many threads may call them at once. A wall half a
 * voxel thick stops them all. */
#ifndef LW_VOXEL_QUERIES_H
#define LW_VOXEL_QUERIES_H

#include "voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Queries ---- */

#define LW_MAX_QUERY_LENGTH 16777216 /**< Voxels that a ray or a sweep may go. */
#define LW_MAX_QUERY_RADIUS 256      /**< Voxels; the least is a hundredth of one. */
#define LW_MAX_QUERY_AXIS 1024       /**< Voxels between a capsule's ends. */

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
typedef struct lw_hit {
    double distance;    /**< Metres gone. */
    double position[3]; /**< Where the ground is touched. */
    double normal[3];   /**< Of length 1, out of the ground. */
    double depth;       /**< Metres by which a sweep began in solid, up to its radius. */
    lw_material_mix mix;
    uint32_t kind; /**< An LW_HIT_. */
    uint32_t reserved;
} lw_hit;

/** This record is final. */
typedef struct lw_ray {
    double origin[3];
    double direction[3]; /**< Of any length but 0. */
    double length;       /**< Metres. */
} lw_ray;

/** A capsule that moves without turning; with equal ends, a sphere. This record is final. */
typedef struct lw_sweep {
    double ends[2][3]; /**< The centres of its caps. */
    double radius;
    double direction[3]; /**< Of any length but 0. */
    double length;       /**< Metres; 0 only tests for an overlap. */
} lw_sweep;

/** Finds where each ray first meets solid. A hit lies in the air, within 0.001 voxel of it. */
LW_API lw_status lw_voxel_cast_rays(const lw_voxel *voxel, const lw_ray *rays, size_t count,
                                    uint32_t flags, lw_hit *hits, lw_error *error);

/** Finds where each shape first touches solid. One that begins touching may leave or slide. */
LW_API lw_status lw_voxel_sweep(const lw_voxel *voxel, const lw_sweep *sweeps, size_t count,
                                uint32_t flags, lw_hit *hits, lw_error *error);

/** Finds the first ground within `depth` metres below each position, be it a cave's or an upper
 * floor. On a round world it looks toward the centre, and no farther. */
LW_API lw_status lw_voxel_ground_below(const lw_voxel *voxel, const double *positions, size_t count,
                                       double depth, uint32_t flags, lw_hit *hits, lw_error *error);

/* ---- The character mover ---- */

enum {
    LW_COLLIDER_SPHERE = 0,  /**< Of `radius`. */
    LW_COLLIDER_CAPSULE = 1, /**< Its ends are `half_size[1]` each way along its own y axis. */
    LW_COLLIDER_BOX = 2      /**< Of `half_size`, grown by `radius`. */
};

/** Something of the host's that stops characters, or bears them. This record is final. */
typedef struct lw_collider {
    uint32_t shape;     /**< An LW_COLLIDER_. */
    uint32_t reserved;  /**< 0. */
    double position[3]; /**< Its centre. */
    double rotation[4]; /**< As an edit's: all 0 stands it upright. */
    double half_size[3];
    double radius;
} lw_collider;

#define LW_MAX_COLLIDERS 1048576
#define LW_MAX_TOUCHED 8
#define LW_MAX_SPEED 10000 /**< Metres a second, along any axis. */

/** The build of a character: an upright capsule. */
typedef struct lw_mover_desc {
    uint32_t size;
    uint32_t flags; /**< Default 0. */
    double radius;  /**< Metres, from 0.01 to LW_MAX_QUERY_RADIUS voxels; default 0.35. */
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
    uint32_t touched[LW_MAX_TOUCHED]; /**< Indices of the first colliders met in this step. */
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

#ifdef __cplusplus
}
#endif

#endif
