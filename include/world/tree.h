/* libworld trees: the shapes of plants.
 *
 * A form, a few sizes and a seed grow a tree: a skeleton, from which come meshes at several levels
 * of detail, and voxel edits. It stands on its own origin with +y up, and its foot reaches a little
 * below, so that it does not float on a slope. Grow a few of each species and instance them. */
#ifndef LW_TREE_H
#define LW_TREE_H

#include "voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Trees ---- */

/** One plant's shape. It never changes, and its descriptor is all that needs saving. */
typedef struct lw_tree lw_tree;

/** Forms, each with its usual height in metres. The first four grow by space colonization. */
enum {
    LW_TREE_BROADLEAF = 0, /**< 18: a rounded crown on a forking trunk. */
    LW_TREE_EVERGREEN = 1, /**< 24: a cone of tiers about one straight stem. */
    LW_TREE_GIANT = 2,     /**< 45: buttress roots, a tall bare trunk and a wide, flat crown. */
    LW_TREE_SHRUB = 3,     /**< 2: many stems from the ground. */
    LW_TREE_PALM = 4,      /**< 14: arching fronds on a curved stem. */
    LW_TREE_FERN = 5,      /**< 0.9: a rosette of fronds. */
    LW_TREE_GRASS = 6,     /**< 0.6: a tuft of blades. */
    LW_TREE_VINE = 7,      /**< 8: climbs a support at its back, which is -z, and faces +z. */
    LW_TREE_CACTUS = 8     /**< 5: a ribbed column with raised arms. */
};

/** The parts of a plant, which are the materials of its meshes. */
enum {
    LW_TREE_ROOTS = 0,
    LW_TREE_TRUNK = 1, /**< With the branches. */
    LW_TREE_CROWN = 2, /**< All that is green, as the whole of a cactus is. */
    /** Black, mixed into the others where the plant shades itself. It is never the heaviest. */
    LW_TREE_SHADE = 3
};

/** Levels of detail. They have at most 20,000, 3,000, 480 and 64 triangles. */
#define LW_TREE_LEVELS 4
#define LW_MAX_TREE_POINTS 100000

/** A size of 0, the default, is what suits the form and the height. */
typedef struct lw_tree_desc {
    uint32_t size;
    uint32_t form; /**< Default LW_TREE_BROADLEAF. */
    uint64_t seed; /**< Default 0. No two seeds give the same tree. */
    double height; /**< Metres, from 0.01 to 200. */
    /** Metres from the axis to the crown's edge, from 0.02 to 4 times the height. */
    double crown_radius;
    /** Metres of bare trunk below the crown, up to 0.9 of the height; for the first three forms. */
    double trunk_height;
    double trunk_radius; /**< Metres, above the roots; up to a quarter of the height. */
    double foliage;      /**< From 0, which is bare, to 2; default 1. */
    /** Attraction points that the branches grow toward, from 50 to LW_MAX_TREE_POINTS. More give
     * finer twigs. The default, 0, is from 800 for a shrub to 5,000 for a giant. */
    uint32_t points;
    uint32_t reserved; /**< 0. */
} lw_tree_desc;

/** A joint of the skeleton. This record is final. */
typedef struct lw_tree_node {
    float position[3]; /**< Metres from the foot. */
    float radius;      /**< Metres. */
    uint32_t parent;   /**< An earlier node; node 0 is the foot, and its own parent. */
    uint32_t part;     /**< LW_TREE_ROOTS, LW_TREE_TRUNK, or LW_TREE_CROWN for a frond or blade. */
} lw_tree_node;

/** The sizes in force, in metres, with the defaults filled in. */
typedef struct lw_tree_info {
    double height, crown_radius, trunk_height, trunk_radius;
    float least[3], most[3]; /**< A box that holds the mesh of every level. */
    uint32_t node_count;
    uint32_t points;
} lw_tree_info;

/** Where and of what a tree is built in voxels. */
typedef struct lw_tree_edits_desc {
    uint32_t size;
    uint32_t wood;      /**< A material's id; default LW_SOURCE_MATERIAL. */
    uint32_t leaves;    /**< Likewise. */
    uint32_t reserved;  /**< 0. */
    double position[3]; /**< Of the foot, in metres; default 0. */
    /** A quaternion, x, y, z and w, of any length. The default, all 0, leaves +y up. */
    double rotation[4];
    double scale; /**< From 0.01 to 100; default 1. */
    /** Metres, from 0.001 to 1000; default 1. Wood too thin for such voxels is thickened where it
     * bears leaves, so that the tree is one piece, and twigs are left out. */
    double voxel_size;
} lw_tree_edits_desc;

LW_API void lw_tree_desc_init(lw_tree_desc *desc, size_t size);

/** Grows a tree. */
LW_API lw_status lw_tree_create(lw_context *context, const lw_tree_desc *desc, lw_tree **tree,
                                lw_error *error);

LW_API void lw_tree_destroy(lw_tree *tree);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_tree_get_info(const lw_tree *tree, lw_tree_info *info, size_t size);

/** Copies out the skeleton. */
LW_API lw_status lw_tree_get_nodes(const lw_tree *tree, lw_tree_node *nodes, size_t capacity,
                                   size_t *count);

/** Fills a mesh, whose origin is the foot, at a level below LW_TREE_LEVELS.
 *
 * A vertex's heaviest material is its part. Blend a colour for each part by the weights, with
 * LW_TREE_SHADE black, and it needs no texture. Leaves are single sheets: draw both their sides,
 * with the normal as it is, which points out of the crown. */
LW_API lw_status lw_tree_mesh(const lw_tree *tree, uint32_t level, lw_mesh *mesh, lw_error *error);

LW_API void lw_tree_edits_desc_init(lw_tree_edits_desc *desc, size_t size);

/** Copies out edits for lw_voxel_edit() that build the tree. They hold no pointers.
 *
 * @param size  Bytes in one of `edits`.
 */
LW_API lw_status lw_tree_get_edits(const lw_tree *tree, const lw_tree_edits_desc *desc,
                                   lw_edit_desc *edits, size_t size, size_t capacity, size_t *count,
                                   lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
