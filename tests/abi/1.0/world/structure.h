/* libworld structure: buildings and their ruins as voxel edits, and the plans of towns.
 *
 *     desc.kind = LW_STRUCTURE_PYRAMID;
 *     lw_structure_design(voxel, &desc, &structure, &error);
 *     lw_structure_build(voxel, &structure, 1, &error);
 *
 * A structure is a design that has been fitted to the ground at one place. It never changes, and
 * borrows nothing. What it builds is the field's from then on. */
#ifndef LW_STRUCTURE_H
#define LW_STRUCTURE_H

#include "voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_structure lw_structure;

/** Kinds, with the least, default and greatest `width`, `depth` and `height` in metres.
 *
 *     kind     width        depth        height
 *     house    4, 8, 40     4, 6, 40     2.6, 3, 30     to the eaves
 *     temple   8, 12, 60    10, 20, 100  4, 6, 20       likewise
 *     pyramid  24, 44, 200  24, 44, 200  7, 22, 100     to the summit, on which a shrine stands
 *     wall     2, 30, 200   0.5, 2, 10   1, 6, 30       it runs across its front
 *     bridge   2, 5, 30     4, 30, 500   0.5, 3, 100    the deck's middle above `position`
 *     lamp     0.1, 0.2, 1  0.1, 0.2, 1  1, 3, 12
 */
enum {
    LW_STRUCTURE_HOUSE = 0,
    LW_STRUCTURE_TEMPLE = 1,
    LW_STRUCTURE_PYRAMID = 2,
    LW_STRUCTURE_WALL = 3,
    LW_STRUCTURE_BRIDGE = 4,
    LW_STRUCTURE_LAMP = 5
};

/** Roofs, of houses and temples. */
enum {
    LW_STRUCTURE_GABLED = 0,
    LW_STRUCTURE_HIPPED = 1,
    LW_STRUCTURE_FLAT = 2
};

/** Bits for a structure's `flags`. */
enum {
    LW_STRUCTURE_GATE = 1,  /**< A wall has a gateway in its middle. */
    LW_STRUCTURE_THATCH = 2 /**< The roof is steeper, and by default of thatch. */
};

typedef struct lw_structure_desc {
    uint32_t size;
    uint32_t kind; /**< Default LW_STRUCTURE_HOUSE. */
    uint64_t seed; /**< For how it decays; default 0. */
    /** Its middle, within 20 m of the ground or, for a bridge, on the water; default 0. */
    double position[3];
    /** Radians clockwise from north, within 1,000, toward which its front faces; default 0. On flat
     * ground north is -z. */
    double heading;
    /** Metres across its front, from front to back, and up. The default, 0, is the kind's own. */
    double width, depth, height;
    double age;     /**< Years since it was last kept up, up to 1,000,000; default 0. */
    uint32_t flags; /**< Default 0. */
    uint32_t roof;  /**< Default LW_STRUCTURE_GABLED. */
    /** A house's storeys, or a pyramid's terraces, up to 32. The default, 0, suits the height. */
    uint32_t storeys;
    /** Ids. The default, LW_SOURCE_MATERIAL, takes the terrain's "masonry", "plaster", "roof_tile",
     * "thatch" or "timber", and where there is none, 0. */
    uint32_t stone_material, wall_material, roof_material, floor_material;
    uint32_t reserved; /**< 0. */
} lw_structure_desc;

typedef struct lw_structure_info {
    lw_box box;      /**< Holds all that it builds. */
    double floor[3]; /**< The middle of its lowest floor. */
    double decay;    /**< From 0, sound, toward 1. */
    uint32_t kind;
    uint32_t roofless; /**< 1 once its roof, or a span of a bridge, has wholly fallen. */
} lw_structure_info;

/** Kinds of spot. Those of the first three, in order, are a walk through the structure. */
enum {
    LW_STRUCTURE_SPOT_ENTRANCE = 0, /**< On the ground outside. */
    LW_STRUCTURE_SPOT_WAY = 1,
    LW_STRUCTURE_SPOT_FLOOR = 2, /**< In a room, or on a deck. */
    LW_STRUCTURE_SPOT_LIGHT = 3,
    LW_STRUCTURE_SPOT_PLANT = 4 /**< Where one has taken root, for lw_flora_place(). */
};

/** This record is final. */
typedef struct lw_structure_spot {
    double position[3];
    uint32_t kind;
    float growth; /**< Of a plant: from 0, a weed, to 1, a grown tree. */
} lw_structure_spot;

LW_API void lw_structure_desc_init(lw_structure_desc *desc, size_t size);

/** Designs a structure for the ground as it now is, in the field's context. */
LW_API lw_status lw_structure_design(const lw_voxel *voxel, const lw_structure_desc *desc,
                                     lw_structure **structure, lw_error *error);

LW_API void lw_structure_destroy(lw_structure *structure);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_structure_get_info(const lw_structure *structure, lw_structure_info *info,
                                       size_t size);

/** Makes the edits of `count` structures, as one revision and one step of undo. */
LW_API lw_status lw_structure_build(lw_voxel *voxel, lw_structure *const *structures, size_t count,
                                    lw_error *error);

/** Copies out those edits, as descriptors of `size` bytes each, to predict or send them. Their
 * pointers are the structure's, and last as long as it does. */
LW_API lw_status lw_structure_list_edits(const lw_structure *structure, lw_edit_desc *edits,
                                         size_t size, size_t capacity, size_t *count);

/** Copies out its spots. */
LW_API lw_status lw_structure_list_spots(const lw_structure *structure, lw_structure_spot *spots,
                                         size_t capacity, size_t *count);

/** Fills `mesh` with the same solid as flat faces, for distances at which voxels are wider than its
 * walls, and for hosts that use tiles. Its footings reach into the ground. */
LW_API lw_status lw_structure_mesh(const lw_structure *structure, lw_mesh *mesh, lw_error *error);

LW_API lw_status lw_structure_save(const lw_structure *structure, lw_archive *archive,
                                   const char *name, lw_error *error);

LW_API lw_status lw_structure_load(lw_context *context, const lw_archive *archive, const char *name,
                                   lw_structure **structure, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_structure_hash(const lw_structure *structure);

/* ---- Towns ---- */

/** Streets, and plots along them. Like a structure it never changes, and borrows nothing. */
typedef struct lw_structure_plan lw_structure_plan;

#define LW_STRUCTURE_MAX_POPULATION 1000000
#define LW_STRUCTURE_MAX_ROADS 16

/** What a plot is for. A town's `features` are these bits, which are also its LW_TOWN_ bits. */
enum {
    LW_STRUCTURE_USE_HOME = 0,
    LW_STRUCTURE_USE_MARKET = 1,
    LW_STRUCTURE_USE_TEMPLE = 2,
    LW_STRUCTURE_USE_MILL = 8,
    LW_STRUCTURE_USE_WALL = 64,
    LW_STRUCTURE_USE_INN = 128,
    LW_STRUCTURE_USE_WORKSHOP = 65536, /**< Any town that is large enough has these. */
    LW_STRUCTURE_USE_LAMP = 131072     /**< Any living town has these. */
};

typedef struct lw_structure_plan_desc {
    uint32_t size;
    uint32_t population; /**< From 1; default 200. For a ruin, the most that it had. */
    uint64_t seed;       /**< Default 0. */
    /** Default 0. Where that is wet or steep, the town stands on good ground within a kilometre. */
    double position[3];
    double age;          /**< Years since it was abandoned; default 0, for a living town. */
    uint32_t features;   /**< LW_STRUCTURE_USE_ bits; others are ignored. Default 0. */
    uint32_t road_count; /**< The default, 0, gives main streets in directions of their own. */
    /** A position far along each road that leaves it, three doubles each; default NULL. */
    const double *roads;
    const lw_terrain *terrain; /**< The default, NULL, is level dry ground at `position`. */
} lw_structure_plan_desc;

typedef struct lw_structure_plan_info {
    double centre[3];      /**< Its square, which is corner 0. */
    double radius;         /**< Metres within which all of it lies. */
    uint32_t housed;       /**< Less than the population if good ground ran out. */
    uint32_t corner_count; /**< Places where streets end or meet, which are numbered from 0. */
} lw_structure_plan_info;

/** A straight stretch, which crosses no other. All are joined to the square. This record is
 * final. */
typedef struct lw_structure_street {
    double ends[2][3]; /**< On the ground. */
    uint32_t corners[2];
    float width; /**< Metres. */
    /** 0 for a lane. On a main street it is one more than the index of the road that it
     * leads to. */
    uint32_t road;
} lw_structure_street;

typedef struct lw_structure_plot {
    double position[3];                   /**< Its middle, on the ground. */
    double door[3];                       /**< On the ground, just before its front. */
    double heading, width, depth, height; /**< Radians and metres, as in lw_structure_desc. */
    double fraction;                      /**< How far along its street it stands, from 0 to 1. */
    uint32_t street;                      /**< An index. A wall has none, and gives 0. */
    uint32_t use;                         /**< One LW_STRUCTURE_USE_. */
    uint32_t people;                      /**< Who live there. */
    uint32_t flags;                       /**< As a structure's. */
} lw_structure_plot;

LW_API void lw_structure_plan_desc_init(lw_structure_plan_desc *desc, size_t size);

/** LW_ERROR_NOT_FOUND if there is no ground to build on. */
LW_API lw_status lw_structure_plan_create(lw_context *context, const lw_structure_plan_desc *desc,
                                          lw_structure_plan **plan, lw_error *error);

LW_API void lw_structure_plan_destroy(lw_structure_plan *plan);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_structure_plan_get_info(const lw_structure_plan *plan,
                                            lw_structure_plan_info *info, size_t size);

/** Copies out the streets. */
LW_API lw_status lw_structure_plan_list_streets(const lw_structure_plan *plan,
                                                lw_structure_street *streets, size_t capacity,
                                                size_t *count);

/** Copies out the plots, as records of `size` bytes each. Buildings come first, from the square
 * outward, then walls and lamps. */
LW_API lw_status lw_structure_plan_list_plots(const lw_structure_plan *plan,
                                              lw_structure_plot *plots, size_t size,
                                              size_t capacity, size_t *count);

/** Fills `desc`, which is `size` bytes long, with what stands on the plot of that index. */
LW_API lw_status lw_structure_plan_get_building(const lw_structure_plan *plan, uint32_t plot,
                                                lw_structure_desc *desc, size_t size);

LW_API lw_status lw_structure_plan_save(const lw_structure_plan *plan, lw_archive *archive,
                                        const char *name, lw_error *error);

LW_API lw_status lw_structure_plan_load(lw_context *context, const lw_archive *archive,
                                        const char *name, lw_structure_plan **plan,
                                        lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_structure_plan_hash(const lw_structure_plan *plan);

#ifdef __cplusplus
}
#endif

#endif
