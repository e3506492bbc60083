/* libworld flora: where plants stand, on a planet or on endless ground.
 *
 *     desc.voxel = voxel;
 *     lw_flora_create(context, &desc, &flora, &error);
 *     lw_flora_stand_create(context, &stand, &error);
 *     lw_flora_in_box(flora, &box, NULL, stand, &error);
 *     plants = lw_flora_stand_plants(stand, &count);
 *
 * Wild plants are not stored. Each follows from the seed, the species and the ground, so places can
 * be asked for in any order and always agree. A flora keeps only what the host has changed.
 *
 * To draw a plant, take the mesh of lw_flora_get_shape() for its species and its trunk's variant.
 * Scale that, turn it by `rotation`, and move it to `position`. */
#ifndef LW_FLORA_H
#define LW_FLORA_H

#include "voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Trees ====
 *
 * A form, a few sizes and a seed grow a tree: a skeleton, from which come meshes at several levels
 * of detail, and voxel edits. It stands on its own origin with +y up, and its foot reaches a little
 * below, so that it does not float on a slope. Grow a few of each species and instance them. */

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
#define LW_TREE_MAX_POINTS 100000

/** A size of 0, the default, is what suits the form and the height. */
typedef struct lw_tree_desc {
    uint32_t size;
    uint32_t form; /**< Default LW_TREE_BROADLEAF. */
    uint64_t seed; /**< Default 0. No two seeds give the same tree. */
    double height; /**< Metres, from 0.01 to 200; default 0. */
    /** Metres from the axis to the crown's edge, from 0.02 to 4 times the height; default 0. */
    double crown_radius;
    /** Metres of bare trunk below the crown, up to 0.9 of the height; for the first three forms.
     * Default 0. */
    double trunk_height;
    double trunk_radius; /**< Metres, above the roots; up to a quarter of the height. Default 0. */
    double foliage;      /**< From 0, which is bare, to 2; default 1. */
    /** Attraction points that the branches grow toward, from 50 to LW_TREE_MAX_POINTS. More give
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
    uint32_t point_count;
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
LW_API lw_status lw_tree_list_nodes(const lw_tree *tree, lw_tree_node *nodes, size_t capacity,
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
LW_API lw_status lw_tree_list_edits(const lw_tree *tree, const lw_tree_edits_desc *desc,
                                    lw_edit_desc *edits, size_t size, size_t capacity,
                                    size_t *count, lw_error *error);

/* ==== Placement ==== */

typedef struct lw_flora lw_flora;

#define LW_FLORA_MAX_SPECIES 256 /**< Also the spacings of one species. */
#define LW_FLORA_MAX_SOILS 1024
/** In one stand; also felled and placed plants and clearings together, with those taken away. */
#define LW_FLORA_MAX_PLANTS 16777216
#define LW_FLORA_MAX_COORDINATE 1e10 /**< Metres from the origin along an axis. */
#define LW_FLORA_PARTS 3             /**< LW_TREE_ROOTS, LW_TREE_TRUNK and LW_TREE_CROWN. */

/** Bits for a flora's `flags`. */
enum {
    LW_FLORA_EMPTY = 1 /**< No built-in species or soils. */
};

/** Set `terrain` or `voxel`. Each is borrowed: it must outlive the flora, and not change during a
 * call. */
typedef struct lw_flora_desc {
    uint32_t size;
    uint32_t flags;            /**< LW_FLORA_EMPTY or, the default, 0. */
    uint64_t seed;             /**< Default 0. */
    const lw_terrain *terrain; /**< Default NULL. */
    /** A field of a terrain. No plant stands where its edits have dug, built or painted. Default
     * NULL. */
    const lw_voxel *voxel;
} lw_flora_desc;

typedef struct lw_flora_info {
    uint64_t revision; /**< 0 at first; it rises with each change to plants or clearings. */
    uint32_t species_count;
    uint32_t felled_count; /**< Wild plants that were removed. */
    uint32_t placed_count;
    uint32_t clearing_count;
} lw_flora_info;

LW_API void lw_flora_desc_init(lw_flora_desc *desc, size_t size);

LW_API lw_status lw_flora_create(lw_context *context, const lw_flora_desc *desc, lw_flora **flora,
                                 lw_error *error);

LW_API void lw_flora_destroy(lw_flora *flora);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_flora_get_info(const lw_flora *flora, lw_flora_info *info, size_t size);

/* ---- Species ----
 *
 * Each has a name. Defining one replaces any of that name, which keeps its index. A stream that
 * shows the flora must be held meanwhile. */

/** How far a species stands from another. This record is final. */
typedef struct lw_flora_spacing {
    double least; /**< Metres between their roots, from 0 to 100. */
    /** 0; or from `least` to 100, which makes the other a *host*. The species then grows only in
     * rings round its hosts, faces away from them, and goes when they go. Both radii are multiplied
     * by the host's scale. A host has no hosts of its own. */
    double most;
    const char *other;            /**< A species' name. */
    const void *reserved_pointer; /**< NULL. */
} lw_flora_spacing;

/** Bits for a species' `flags`. */
enum {
    LW_FLORA_BEARS_WEIGHT = 1, /**< Characters can stand on top of it. */
    LW_FLORA_IN_SEA = 2,       /**< It may stand in the sea, as deep as `above_water` lets it. */
    LW_FLORA_IN_LAKES = 4,
    LW_FLORA_IN_RIVERS = 8,
    LW_FLORA_FLOATS = 16, /**< In water it lies on the surface, above its root. */
    /** With any of these it grows only on those crops of the terrain's farmland. With none it grows
     * in the wild and in hedges, and on grass and in yards if it is up to 1.5 m high. */
    LW_FLORA_IN_GRAIN = 32,
    LW_FLORA_IN_GREENS = 64,
    LW_FLORA_IN_HEDGES = 128
};

/** Sizes are those of a plant of scale 1. */
typedef struct lw_flora_species_desc {
    uint32_t size;
    uint32_t flags; /**< Default 0. */

    /* Where it thrives. A range is four numbers in rising order: it grows above the first, fully
     * from the second to the third, and below the fourth.  */
    double temperature[4]; /**< The year's mean, in degrees Celsius; by default any. */
    double rainfall[4];    /**< Millimetres a year; by default any. */
    /** The share that trees cover, from 0 to 1, with glades and groves; by default any. */
    double forest[4];
    double altitude[4]; /**< Metres; by default any. */
    double slope[4];    /**< Rise over run; by default any. */
    /** Metres above the river or lake beside it, or else the sea; by default any. */
    double above_water[4];
    double soil[4]; /**< The fertility of the ground's materials, from 0 to 1; by default any. */

    /** Seeds a hectare where it thrives, of which spacing leaves fewer: from 0 to 160,000; default
     * 100. With hosts, it is seeds to each host, up to 64. */
    double density;
    double clumping;   /**< From 0, the default, which is even, to 1: patches with gaps between. */
    double clump_size; /**< Metres, from 1 to 100,000; default 50. */
    /** Least metres from its own kind, from 0 to 100; default 2. Two species that name no spacing
     * keep the smaller of theirs, and never stand within each other's collision radius. */
    double spacing;

    double scale[2]; /**< The least and the most, from 0.01 to 100; default 0.8 and 1.2. */
    /** Radians that it is turned either way about its axis, from 0 to pi, the default. */
    double turn;
    double tilt;       /**< Radians that it leans at most, from 0 to 1.5; default 0.04. */
    double slope_tilt; /**< From 0, the default, for upright, to 1 for square to the ground. */
    /** The least and the most metres that it is moved from its root along its own x, y and z, each
     * within 100; default 0. */
    double min_offset[3], max_offset[3];
    double repeat_step[3]; /**< Likewise, from each copy to the next. */
    uint32_t repeats;      /**< The most copies beyond the first, up to 15; default 0. */

    /** How many models there are of each part, up to 256. A plant draws one of each. A part with 0
     * has the same variant as the trunk. Default 0, 4 and 0. */
    uint32_t variants[LW_FLORA_PARTS];
    /** Of each part, from 0 to 1, which is rigid; default 1, 0.9 and 0.7. */
    double stiffness[LW_FLORA_PARTS];
    /** Of each part in sRGB, from 0 to 1: a hint. By default brown wood and green leaves. */
    double colours[LW_FLORA_PARTS][3];
    /** Metres from which it is seen, from 1 to 100,000; default 500. Where two plants are too
     * close, that which is seen from farther stays. None is seen from farther than a host of its
     * own. */
    double visible_distance;
    double collision_radius; /**< Metres, up to 25; the default, 0, stops nothing. */
    /** The share of light that the middle of its crown stops, from 0 to 0.99; default 0.8. */
    double shade;

    /* Its shape, as in lw_tree_desc. */
    double height;       /**< Default 10. */
    double crown_radius; /**< Default 3. */
    double trunk_height; /**< Default 0. */
    double trunk_radius; /**< Default 0. */
    double foliage;      /**< Default 1. */
    uint32_t form;       /**< Default LW_TREE_BROADLEAF. */

    uint32_t spacing_count; /**< Up to LW_FLORA_MAX_SPECIES; default 0. */
    /** Where two species name each other, the greater holds. Default NULL. */
    const lw_flora_spacing *spacings;
    const char *name; /**< Required: up to LW_MAX_NAME bytes. */
} lw_flora_species_desc;

LW_API void lw_flora_species_desc_init(lw_flora_species_desc *desc, size_t size);

/** Copies in species, which may name each other and those that are there already.
 *
 * @param descs  An array whose stride is the `size` of its first member.
 */
LW_API lw_status lw_flora_define_species(lw_flora *flora, const lw_flora_species_desc *descs,
                                         size_t count, lw_error *error);

/** Fills `desc`, which is `size` bytes long. Its pointers are the flora's, and last until species
 * or soils are next defined. */
LW_API lw_status lw_flora_get_species(const lw_flora *flora, uint32_t species,
                                      lw_flora_species_desc *desc, size_t size);

/** The index of the species of that name; LW_ERROR_NOT_FOUND if there is none. */
LW_API lw_status lw_flora_find_species(const lw_flora *flora, const char *name, uint32_t *species,
                                       lw_error *error);

/** Fills `shape`, which is `size` bytes long, for lw_tree_create(). Each variant is another. */
LW_API lw_status lw_flora_get_shape(const lw_flora *flora, uint32_t species, uint32_t variant,
                                    lw_tree_desc *shape, size_t size);

/** Gives the terrain's material of that name a fertility from 0 to 1. Others have 1. */
LW_API lw_status lw_flora_define_soil(lw_flora *flora, const char *material, double fertility,
                                      lw_error *error);

/** Defines the species and soils of a JSON text of `size` bytes: all of them, or none. */
LW_API lw_status lw_flora_read_json(lw_flora *flora, const char *text, size_t size,
                                    lw_error *error);

/** The built-in JSON texts, in the order in which they are read; NULL beyond the last. They are
 * static. */
LW_API const char *lw_flora_built_in(uint32_t index);

/* ---- Finding plants ---- */

/** Bits for a plant's `flags`. */
enum {
    LW_FLORA_PLACED = 1, /**< It is the host's, and not wild. */
    LW_FLORA_FIXED = 2   /**< It was placed, and stays even with no ground under it. */
};

/** One instance to draw. This record is final. */
typedef struct lw_flora_plant {
    uint64_t id;        /**< Never 0, and the same on every copy of the world. */
    uint64_t key;       /**< The host's own, for one that it placed; otherwise 0. */
    double position[3]; /**< Metres: where the origin of its model goes. */
    float rotation[4];  /**< A unit quaternion, x, y, z and w. A model has +y up and faces +z. */
    float to_root[3];   /**< Metres from `position` to where it is rooted in the ground. */
    float scale;        /**< Multiplies its species' sizes. */
    float phase;        /**< From 0 up to 1, and random: for its sway, or a tint. */
    uint16_t species;
    uint16_t flags;
    uint8_t variant[LW_FLORA_PARTS];
    uint8_t repeat; /**< 0, or which further copy of one plant this is. Copies share an id. */
    uint32_t reserved;
} lw_flora_plant;

/** Plants in a flat array. Each search fills it anew. It keeps its memory, so use one again and
 * again, and one for each thread. */
typedef struct lw_flora_stand lw_flora_stand;

LW_API lw_status lw_flora_stand_create(lw_context *context, lw_flora_stand **stand,
                                       lw_error *error);

LW_API void lw_flora_stand_destroy(lw_flora_stand *stand);

/** The plants, in the order of their species. They are the stand's, and last until it is filled or
 * destroyed. After a failed search there are none. */
LW_API const lw_flora_plant *lw_flora_stand_plants(const lw_flora_stand *stand, size_t *count);

/** Bits for a query's `flags`. */
enum {
    LW_FLORA_SOLID_ONLY = 1 /**< Only species with a collision radius. */
};

/** Leaving species out saves their time, and changes none of the others. */
typedef struct lw_flora_query_desc {
    uint32_t size;
    uint32_t flags;  /**< Default 0. */
    double distance; /**< Only species that are visible from so many metres; default 0. */
    /** Wild plants are raised or lowered onto the ground as it is at this resolution, such as the
     * size of a distant chunk's voxels. It does not change which are found. Default 0. */
    double resolution;
} lw_flora_query_desc;

LW_API void lw_flora_query_desc_init(lw_flora_query_desc *desc, size_t size);

/** Fills a stand with the plants that are rooted in a box, from `least` up to but not at `most`. It
 * works on the calling thread. It refuses a box with room for many more seeds than a stand holds.
 */
LW_API lw_status lw_flora_in_box(const lw_flora *flora, const lw_box *box,
                                 const lw_flora_query_desc *query, lw_flora_stand *stand,
                                 lw_error *error);

/** Likewise for a tile of the flora's terrain. */
LW_API lw_status lw_flora_in_tile(const lw_flora *flora, const lw_tiling *tiling,
                                  const lw_tile *tile, const lw_flora_query_desc *query,
                                  lw_flora_stand *stand, lw_error *error);

/* ---- Changes ----
 *
 * Each call is one revision. A stream may go on working meanwhile. */

/** Plants whatever the host says, wherever it says. Of each plant it reads `key`, `species`,
 * LW_FLORA_FIXED, `position`, which is the root, and `rotation` and `scale`, which are drawn as for
 * a wild one where they are all 0.
 *
 * @param ids  NULL, or room for `count`.
 */
LW_API lw_status lw_flora_place(lw_flora *flora, const lw_flora_plant *plants, size_t count,
                                uint64_t *ids, lw_error *error);

/** Removes plants for good, be they wild or placed. No other grows in their place. It reads `id`,
 * and of a wild one `species`, `position` and `to_root`. LW_ERROR_NOT_FOUND if one is not there. */
LW_API lw_status lw_flora_remove(lw_flora *flora, const lw_flora_plant *plants, size_t count,
                                 lw_error *error);

typedef struct lw_flora_scatter_desc {
    uint32_t size;
    uint32_t count;   /**< Plants wanted, up to 65,536; default 10. Fewer may find room. */
    uint64_t seed;    /**< Default 0. */
    uint64_t key;     /**< For each of them; default 0. */
    double centre[3]; /**< Of a level disc, in metres; default 0. */
    double radius;    /**< Metres, from 0 to 250; default 10. */
    /** They fall on the first ground from this many metres above the disc to as many below, be it
     * a roof or a floor: from 0.01 to 10,000; default 100. */
    double reach;
    uint32_t species_count; /**< Required: from 1 to LW_FLORA_MAX_SPECIES. */
    uint32_t reserved;      /**< 0. */
    /** Required: indices, each as likely as the next. One may come twice. */
    const uint32_t *species;
    const void *reserved_pointer; /**< NULL. */
} lw_flora_scatter_desc;

LW_API void lw_flora_scatter_desc_init(lw_flora_scatter_desc *desc, size_t size);

/** Places plants at random. They keep their spacings, their slopes and out of water, but heed no
 * climate, soil, overlay or clearing.
 *
 * @param stand  NULL, or one to fill with them.
 */
LW_API lw_status lw_flora_scatter(lw_flora *flora, const lw_flora_scatter_desc *desc,
                                  lw_flora_stand *stand, lw_error *error);

/** Bits for a clearing's `flags`. */
enum {
    LW_FLORA_SQUARE_ENDS = 1 /**< A rectangle that stops at its ends, which must differ. */
};

/** A strip with round ends on which no wild plant stands, at any altitude: a stretch of road, a
 * field, a house's plot, or with equal ends a disc. The terrain's overlays need none. This record
 * is final. */
typedef struct lw_flora_clearing {
    uint64_t key;      /**< The host's name for it, below 2^56. */
    double ends[2][3]; /**< Metres, no more than 100,000 apart. */
    double half_width; /**< Metres, from 0 to 100,000. */
    float spares;      /**< Species up to this many metres high stay, as grass on a pasture. */
    uint32_t flags;
} lw_flora_clearing;

/** Copies in clearings, each in place of any with its key. */
LW_API lw_status lw_flora_set_clearings(lw_flora *flora, const lw_flora_clearing *clearings,
                                        size_t count, lw_error *error);

/** Removes clearings, each of which must exist. Their plants return. */
LW_API lw_status lw_flora_remove_clearings(lw_flora *flora, const uint64_t *keys, size_t count,
                                           lw_error *error);

/** As lw_voxel_list_changes(), for the boxes in which the calls of this header have changed
 * plants. */
LW_API lw_status lw_flora_list_changes(const lw_flora *flora, uint64_t *cursor, lw_box *boxes,
                                       size_t capacity, size_t *count);

/* ---- Wind, light and collision ---- */

/** How each part of each plant leans in the wind: a quaternion in the world's axes, by which to
 * turn it about its root after all else. docs/flora.md has the formula, for a shader.
 *
 * @param wind       Metres a second along x, y and z, each within 1,000.
 * @param time       Microseconds.
 * @param rotations  Room for 4 times LW_FLORA_PARTS floats a plant.
 */
LW_API lw_status lw_flora_sway(const lw_flora *flora, const lw_flora_plant *plants, size_t count,
                               const double *wind, int64_t time, float *rotations, lw_error *error);

/** The share of light, from 0 to 1, that the crowns within 200 m let through to each position. It
 * is quickest when each position is near the last. Species under 2 m high cast no shade.
 *
 * @param toward  The direction of the sun, of any length but 0; or NULL for straight up.
 */
LW_API lw_status lw_flora_light(const lw_flora *flora, const double *positions, size_t count,
                                const double *toward, float *light, lw_error *error);

/** Copies out colliders for lw_voxel_move(): those of the plants that come within `reach` metres of
 * a character's sole. One that bears weight has a flat top. One that does not rises out of reach
 * while the sole is below its top, and is left out above that.
 *
 * @param owners  NULL, or room for `capacity` indices into `plants`.
 */
LW_API lw_status lw_flora_list_colliders(const lw_flora *flora, const lw_flora_plant *plants,
                                         size_t plant_count, const double *sole, double reach,
                                         lw_collider *colliders, uint32_t *owners, size_t capacity,
                                         size_t *count, lw_error *error);

/* ---- Replicas and saves. What was dug away is in the field's own. ---- */

/** Writes the changes to plants and clearings as one message.
 *
 * @param since  The revision at which the last was written; 0 for a snapshot.
 */
LW_API lw_status lw_flora_write_differences(const lw_flora *flora, uint64_t since,
                                            lw_write_fn write, void *user, lw_error *error);

/** Applies the first message in `bytes` to a copy with the same seed, species and soils, by the
 * rules of lw_voxel_apply_differences(). */
LW_API lw_status lw_flora_apply_differences(lw_flora *flora, const void *bytes, size_t size,
                                            size_t *used, lw_error *error);

/** Puts the seed, the species, the soils and the changes in an archive. */
LW_API lw_status lw_flora_save(const lw_flora *flora, lw_archive *archive, const char *name,
                               lw_error *error);

/** @param desc  Gives the ground again. Its seed and flags are not used. */
LW_API lw_status lw_flora_load(lw_context *context, const lw_flora_desc *desc,
                               const lw_archive *archive, const char *name, lw_flora **flora,
                               lw_error *error);

/** A hash of the seed, the species, the soils and the changes; 0 for NULL. */
LW_API uint64_t lw_flora_hash(const lw_flora *flora);

#ifdef __cplusplus
}
#endif

#endif
