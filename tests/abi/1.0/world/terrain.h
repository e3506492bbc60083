/* libworld terrain: density and material at any point of a planet, an island or a heightmap.
 *
 *     desc.planet = planet;
 *     lw_terrain_create(context, &desc, &terrain, &error);
 *     lw_terrain_density(terrain, positions, count, 0, densities);
 *
 * Positions are x, y, z in metres, in the space of the surface: a sphere is centred on the origin
 * with the sea at its radius, and a flat surface has the sea at y = 0. Altitude is above the sea.
 *
 * Density is negative in the ground and positive in the air. Near the ground it is about the height
 * above it, in metres.
 *
 * A `resolution` is the spacing in metres of the samples that the caller takes. Detail too fine to
 * show at that spacing is left out, which is faster and keeps distant ground calm. 0 gives all. */
#ifndef LW_TERRAIN_H
#define LW_TERRAIN_H

#include "noise.h"
#include "planet.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_terrain lw_terrain;

#define LW_TERRAIN_MAX_MATERIALS 256
#define LW_TERRAIN_MAX_TYPES 64
#define LW_TERRAIN_MAX_PARTS 128       /**< Of one type. */
#define LW_TERRAIN_MAX_COORDINATE 1e13 /**< Metres from the origin along an axis. */

/** Bits of lw_terrain_desc's `flags`. */
enum {
    LW_TERRAIN_EMPTY = 1 /**< No built-in materials, types or rules. */
};

/** With neither `planet` nor `surface`, the ground is an endless plain. */
typedef struct lw_terrain_desc {
    uint32_t size;
    uint32_t flags; /**< LW_TERRAIN_ bits; default 0. */
    uint64_t seed;  /**< Default 0. */
    double detail;  /**< Multiplies what the types add to the relief: from 0 to 4; default 1. */
    /** A planet with its regions, lakes and rivers; default NULL. What is needed is copied. */
    const lw_planet *planet;
    /** Or any surface with an `elevation` layer, and whichever other layers of a planet it has.
     * Default NULL. */
    const lw_surface *surface;
    /** The name of a type that is to cover everything. The default, NULL, lets each occur. */
    const char *only_type;
    const void *reserved_pointer; /**< NULL. */
} lw_terrain_desc;

typedef struct lw_terrain_info {
    double radius;  /**< Metres; 0 for flat ground. */
    double width;   /**< Metres along x of a flat surface, beyond which its edge runs on. */
    double depth;   /**< Likewise along z. */
    double lowest;  /**< Metres of altitude below which all is solid. */
    double highest; /**< Metres of altitude above which all is air. */
    uint32_t material_count;
    uint32_t type_count;
} lw_terrain_info;

typedef struct lw_material {
    char name[LW_MAX_NAME + 1];
    float colour[3]; /**< Red, green and blue in sRGB, from 0 to 1: a hint for the host. */
    float roughness; /**< From 0, a mirror, to 1: likewise. */
} lw_material;

/** Up to four materials, as a vertex holds them. This record is final. */
typedef struct lw_material_mix {
    uint8_t material[4]; /**< Ids, the heaviest first. */
    uint8_t weight[4];   /**< They sum to 255. */
} lw_material_mix;

LW_API void lw_terrain_desc_init(lw_terrain_desc *desc, size_t size);

LW_API lw_status lw_terrain_create(lw_context *context, const lw_terrain_desc *desc,
                                   lw_terrain **terrain, lw_error *error);

LW_API void lw_terrain_destroy(lw_terrain *terrain);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_terrain_get_info(const lw_terrain *terrain, lw_terrain_info *info, size_t size);

/** Copies out the materials in the order of their ids, as records of `size` bytes each. */
LW_API lw_status lw_terrain_list_materials(const lw_terrain *terrain, lw_material *materials,
                                           size_t size, size_t capacity, size_t *count);

/** The id of the material of that name; LW_ERROR_NOT_FOUND if there is none. */
LW_API lw_status lw_terrain_find_material(const lw_terrain *terrain, const char *name, uint32_t *id,
                                          lw_error *error);

/* ---- Materials and types ----
 *
 * Each has a name. Defining one replaces any of that name, which keeps its id. docs/terrain.md has
 * the language of the formulas. These calls need the terrain to themselves. */

/** Kinds of part. */
enum {
    LW_TERRAIN_PART_LET = 0,    /**< Gives `name` to `formula`, for the parts after it. */
    LW_TERRAIN_PART_OCCURS = 1, /**< `formula` is the type's strength at a place; by default 1. */
    LW_TERRAIN_PART_HEIGHT = 2, /**< `formula` is the metres added to the ground; by default 0. */
    LW_TERRAIN_PART_SHAPE = 3,  /**< `formula` is a new density, for overhangs and caves. */
    LW_TERRAIN_PART_PAINT = 4   /**< Lays the material `name` over those before it. */
};

/** One formula of a type. Its texts are copied. */
typedef struct lw_terrain_part_desc {
    uint32_t size;
    uint32_t kind; /**< An LW_TERRAIN_PART_ kind; default LW_TERRAIN_PART_LET. */
    /** Metres above the ground to which a shape can add rock, from 0, the default, to 10,000. */
    float adds;
    float removes; /**< Metres below the ground from which it can remove rock; likewise. */
    /** Metres across a shape's forms, by which it fades with the resolution: from 0.01 to
     * 10,000; default 10. */
    float extent;
    uint32_t reserved;   /**< 0. */
    const char *name;    /**< Default NULL. */
    const char *formula; /**< Default NULL. */
    /** From 0 to 1: how much a shape or paint applies. The default, NULL, means 1. */
    const char *where;
    const void *reserved_pointer; /**< NULL. */
} lw_terrain_part_desc;

/** Bits of lw_terrain_type_desc's `flags`. */
enum {
    LW_TERRAIN_TYPE_COVER = 1 /**< It has only lets and paint, which lie over every other type's. */
};

typedef struct lw_terrain_type_desc {
    uint32_t size;
    uint32_t flags;                    /**< LW_TERRAIN_TYPE_ bits; default 0. */
    uint32_t part_count;               /**< Up to LW_TERRAIN_MAX_PARTS; default 0. */
    uint32_t reserved;                 /**< 0. */
    const char *name;                  /**< Required. */
    const lw_terrain_part_desc *parts; /**< Their stride is the first one's `size`; default NULL. */
} lw_terrain_type_desc;

typedef struct lw_terrain_type {
    char name[LW_MAX_NAME + 1];
    uint32_t flags; /**< LW_TERRAIN_TYPE_ bits. */
} lw_terrain_type;

/** Reads `material`, which is `size` bytes long. `id` may be NULL. */
LW_API lw_status lw_terrain_define_material(lw_terrain *terrain, const lw_material *material,
                                            size_t size, uint32_t *id, lw_error *error);

LW_API void lw_terrain_part_desc_init(lw_terrain_part_desc *desc, size_t size);
LW_API void lw_terrain_type_desc_init(lw_terrain_type_desc *desc, size_t size);

/** Adds a type, or replaces the one of that name. */
LW_API lw_status lw_terrain_define_type(lw_terrain *terrain, const lw_terrain_type_desc *desc,
                                        lw_error *error);

/** Copies out the types in the order of their indices, as records of `size` bytes each. */
LW_API lw_status lw_terrain_list_types(const lw_terrain *terrain, lw_terrain_type *types,
                                       size_t size, size_t capacity, size_t *count);

/** Lets the type of that name cover everything; with NULL, each occurs where it says again. */
LW_API lw_status lw_terrain_set_only_type(lw_terrain *terrain, const char *name, lw_error *error);

/** Defines the materials and types of a JSON text of `size` bytes: all of them, or none. */
LW_API lw_status lw_terrain_read_json(lw_terrain *terrain, const char *text, size_t size,
                                      lw_error *error);

/** The built-in JSON texts, in the order in which they are read; NULL beyond the last. They are
 * static. */
LW_API const char *lw_terrain_built_in(uint32_t index);

/* ---- Sampling ----
 *
 * A result depends on its own position alone. These are safe from many threads at once, allocate
 * nothing, and are quickest when each position is near the last. They refuse a position that is not
 * finite or is beyond LW_TERRAIN_MAX_COORDINATE, and a resolution below 0. */

/** The density at each position. */
LW_API lw_status lw_terrain_density(const lw_terrain *terrain, const double *positions,
                                    size_t count, double resolution, float *densities);

/** What the ground is made of at each position, which may be on it or deep inside it.
 *
 * @param normals  Three floats for each position, if the caller has them; or NULL.
 */
LW_API lw_status lw_terrain_mixes(const lw_terrain *terrain, const double *positions,
                                  const float *normals, size_t count, double resolution,
                                  lw_material_mix *mixes);

/** The altitude of the uppermost ground straight above or below each position. */
LW_API lw_status lw_terrain_heights(const lw_terrain *terrain, const double *positions,
                                    size_t count, double resolution, double *altitudes);

/** The share, from 0 to 1, that the type of index `type` has in the ground at each position. */
LW_API lw_status lw_terrain_shares(const lw_terrain *terrain, uint32_t type,
                                   const double *positions, size_t count, float *shares);

/** Bounds that the density in a box never leaves, at `resolution` or any finer one. */
LW_API lw_status lw_terrain_bounds(const lw_terrain *terrain, const lw_box *box, double resolution,
                                   float *low, float *high);

/* ---- Water ---- */

/** The water at one place. This record is final. */
typedef struct lw_water_sample {
    uint32_t kind; /**< An LW_WATER_ kind. */
    float
        level; /**< Metres: the altitude of its surface; -LW_PLANET_MAX_HEIGHT if there is none. */
    float flow[3]; /**< Its velocity as x, y, z in m/s. */
} lw_water_sample;

/** The water straight above or below each position. There is none where its surface would be
 * inside the ground. A result depends on its own position alone, and this does not allocate. */
LW_API lw_status lw_terrain_water(const lw_terrain *terrain, const double *positions, size_t count,
                                  double resolution, lw_water_sample *samples);

/** A box's longest side over its resolution. */
#define LW_TERRAIN_MAX_WATER_STEPS 1024

/** Fills a mesh with the part of the water's surface that lies in a box, with its flow. Boxes that
 * tile space give the whole surface once, whatever their sizes. Its edges lie inside the ground.
 *
 * The mesh's origin is the box's `least`. A vertex's one material is its LW_WATER_ kind.
 *
 * @param resolution  That of the ground in the same box, such as its voxels' size; above 0.
 */
LW_API lw_status lw_terrain_water_mesh(const lw_terrain *terrain, const lw_box *box,
                                       double resolution, lw_mesh *mesh, lw_error *error);

/* ---- Overlays ---- */

#define LW_TERRAIN_MAX_OVERLAYS 16777216
#define LW_OVERLAY_MAX_LINE_POINTS 1048576 /**< Also after a line is cut into steps. */
#define LW_OVERLAY_MAX_AREA_POINTS 4096
#define LW_OVERLAY_MAX_WIDTH 100000 /**< Metres; also of a shoulder. */

/** Shapes of overlay. */
enum {
    LW_OVERLAY_LINE = 0, /**< A strip with round ends, level from side to side. */
    LW_OVERLAY_AREA = 1  /**< A polygon, on the plane that best fits its corners. */
};

/** Bits for an overlay's `flags`. */
enum {
    LW_OVERLAY_LEVEL = 1, /**< It shapes the ground, except in a river's bed. */
    LW_OVERLAY_PAINT = 2, /**< It covers the ground with its material. */
    /** Its altitudes are those of its points, and not those of the ground without overlays. */
    LW_OVERLAY_OWN_ALTITUDES = 4
};

typedef struct lw_overlay_desc {
    uint32_t size;
    uint32_t shape; /**< An LW_OVERLAY_ shape; default LW_OVERLAY_LINE. */
    uint32_t flags; /**< Default LW_OVERLAY_LEVEL | LW_OVERLAY_PAINT. */
    /** Where overlays cross, the highest lies on top, and then the last by name. Default 0. */
    int32_t priority;
    uint32_t point_count; /**< Required: a line has two or more, and an area three or more. */
    uint32_t reserved;    /**< 0. */
    double width;         /**< Metres across a line, from 0.01; default 4. An area ignores it. */
    /** Metres beyond the edge over which the ground returns to itself, from 0.01; default 4. */
    double shoulder;
    /** Metres along a line over which the ground's bumps are evened out, from 0.1 to 100,000;
     * default 24. */
    double smoothing;
    const char *name;             /**< Required: up to LW_MAX_NAME bytes. */
    const char *material;         /**< Required if it paints: the name of one of the terrain's. */
    const double *points;         /**< Required: positions, three doubles each. */
    const void *reserved_pointer; /**< NULL. */
} lw_overlay_desc;

typedef struct lw_overlay {
    char name[LW_MAX_NAME + 1];
    uint32_t shape;
    uint32_t flags;
    uint32_t material; /**< Its id. */
    int32_t priority;
} lw_overlay;

LW_API void lw_overlay_desc_init(lw_overlay_desc *desc, size_t size);

/** Copies in overlays, each in place of any of its name. No name may come twice. No other call may
 * use the terrain meanwhile.
 *
 * @param descs    An array, whose stride is the first one's `size`.
 * @param changes  NULL, or room for `count`: where each one, and what it replaced, had an effect.
 *                 If it had none, `least` is above `most`.
 */
LW_API lw_status lw_terrain_set_overlays(lw_terrain *terrain, const lw_overlay_desc *descs,
                                         size_t count, lw_box *changes, lw_error *error);

/** Removes overlays, each of which must exist. `changes` is as above. */
LW_API lw_status lw_terrain_remove_overlays(lw_terrain *terrain, const char *const *names,
                                            size_t count, lw_box *changes, lw_error *error);

/** Copies out the overlays in the order of their names' bytes, as records of `size` bytes each. */
LW_API lw_status lw_terrain_list_overlays(const lw_terrain *terrain, lw_overlay *overlays,
                                          size_t size, size_t capacity, size_t *count);

/* ---- Farmland ----
 *
 * All ground is cut into parcels of a hectare or so. Those on a farm are cleared, hedged and sown,
 * which changes the ground's materials and its plants, but not its shape. */

#define LW_TERRAIN_MAX_FARMS 16777216

/** Uses of a farm. */
enum {
    LW_FARM_FIELDS = 0,
    LW_FARM_PASTURE = 1,
    LW_FARM_YARD = 2 /**< Open ground about buildings. It is the disc itself, and lies on top. */
};

/** A disc of land. A parcel whose middle is in any follows the one with the nearest centre, and
 * then the first. This record is final. */
typedef struct lw_terrain_farm {
    double centre[3]; /**< Metres. Its height is ignored. */
    float radius;     /**< Metres, from 0.01 to 10,000,000. */
    uint32_t use;     /**< An LW_FARM_. */
} lw_terrain_farm;

/** What farmland bears. */
enum {
    LW_CROP_NONE = 0, /**< Wild land, or a copse. */
    LW_CROP_GRAIN = 1,
    LW_CROP_GREENS = 2,
    LW_CROP_PLOUGHED = 3,
    LW_CROP_GRASS = 4, /**< Pasture, fallow or a headland. */
    LW_CROP_HEDGE = 5,
    LW_CROP_YARD = 6
};

/** Copies in farms, in place of all that there were. It needs the materials "grain", "greens",
 * "ploughland", "meadow" and "forest_floor". No other call may use the terrain meanwhile. */
LW_API lw_status lw_terrain_set_farms(lw_terrain *terrain, const lw_terrain_farm *farms,
                                      size_t count, lw_error *error);

/** Copies them out. */
LW_API lw_status lw_terrain_list_farms(const lw_terrain *terrain, lw_terrain_farm *farms,
                                       size_t capacity, size_t *count);

/** The LW_CROP_ straight above or below each position, however steep or wet it is there. */
LW_API lw_status lw_terrain_crops(const lw_terrain *terrain, const double *positions, size_t count,
                                  uint8_t *crops);

/* ---- Saves ---- */

/** Puts the relief, materials, types, waters, overlays and farms in an archive. */
LW_API lw_status lw_terrain_save(const lw_terrain *terrain, lw_archive *archive, const char *name,
                                 lw_error *error);

LW_API lw_status lw_terrain_load(lw_context *context, const lw_archive *archive, const char *name,
                                 lw_terrain **terrain, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_terrain_hash(const lw_terrain *terrain);

#ifdef __cplusplus
}
#endif

#endif
