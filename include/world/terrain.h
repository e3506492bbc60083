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

#define LW_MAX_MATERIALS 256
#define LW_MAX_TERRAIN_TYPES 64
#define LW_MAX_TERRAIN_PARTS 128     /**< Of one type. */
#define LW_MAX_TERRAIN_DISTANCE 1e13 /**< Metres from the origin along an axis. */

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
    /** A planet with its regions, lakes and rivers. What is needed is copied. */
    const lw_planet *planet;
    /** Or any surface with an `elevation` layer, and whichever other layers of a planet it has. */
    const lw_surface *surface;
    /** The name of a type that is to cover everything. The default, NULL, lets each occur. */
    const char *only_type;
    void *reserved; /**< NULL. */
} lw_terrain_desc;

typedef struct lw_terrain_info {
    double radius;  /**< Metres; 0 for flat ground. */
    double width;   /**< Metres along x of a flat surface, beyond which its edge runs on. */
    double depth;   /**< Likewise along z. */
    double lowest;  /**< Metres of altitude below which all is solid. */
    double highest; /**< Metres of altitude above which all is air. */
    uint32_t materials;
    uint32_t types;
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
LW_API lw_status lw_terrain_materials(const lw_terrain *terrain, lw_material *materials,
                                      size_t size, size_t capacity, size_t *count);

/** The id of the material of that name; LW_ERROR_NOT_FOUND if there is none. */
LW_API lw_status lw_terrain_find_material(const lw_terrain *terrain, const char *name, uint32_t *id,
                                          lw_error *error);

/* ---- Materials and types ----
 *
 * Each has a name. Setting one replaces any of that name, which keeps its id. docs/terrain.md has
 * the language of the formulas. These calls need the terrain to themselves. */

/** Kinds of part. */
enum {
    LW_PART_LET = 0,    /**< Gives `name` to `formula`, for the parts after it. */
    LW_PART_OCCURS = 1, /**< `formula` is the type's strength at a place; by default 1. */
    LW_PART_HEIGHT = 2, /**< `formula` is the metres added to the ground; by default 0. */
    LW_PART_SHAPE = 3,  /**< `formula` is a new density, for overhangs and caves. */
    LW_PART_PAINT = 4   /**< Lays the material `name` over those before it. */
};

/** One formula of a type. Fields that its kind does not read may be 0. */
typedef struct lw_terrain_part {
    uint32_t kind; /**< An LW_PART_ kind. */
    float adds;    /**< Metres above the ground to which a shape can add rock: up to 10,000. */
    float removes; /**< Metres below the ground from which it can remove rock; likewise. */
    float size;    /**< Metres across its forms, by which it fades with the resolution. */
    const char *name;
    const char *formula;
    const char *where; /**< From 0 to 1: how much a shape or paint applies. NULL means 1. */
    void *reserved;    /**< NULL. */
} lw_terrain_part;

/** Bits of lw_terrain_type_desc's `flags`. */
enum {
    LW_TYPE_COVER = 1 /**< It has only lets and paint, which lie over every other type's. */
};

typedef struct lw_terrain_type_desc {
    uint32_t size;
    uint32_t flags;      /**< LW_TYPE_ bits; default 0. */
    uint32_t part_count; /**< Up to LW_MAX_TERRAIN_PARTS. */
    uint32_t part_size;  /**< Bytes from one part to the next; default sizeof(lw_terrain_part). */
    const char *name;
    const lw_terrain_part *parts;
} lw_terrain_type_desc;

typedef struct lw_terrain_type {
    char name[LW_MAX_NAME + 1];
    uint32_t flags; /**< LW_TYPE_ bits. */
} lw_terrain_type;

/** Reads `material`, which is `size` bytes long. `id` may be NULL. */
LW_API lw_status lw_terrain_set_material(lw_terrain *terrain, const lw_material *material,
                                         size_t size, uint32_t *id, lw_error *error);

LW_API void lw_terrain_type_desc_init(lw_terrain_type_desc *desc, size_t size);

LW_API lw_status lw_terrain_set_type(lw_terrain *terrain, const lw_terrain_type_desc *desc,
                                     lw_error *error);

/** Copies out the types in the order of their indices, as records of `size` bytes each. */
LW_API lw_status lw_terrain_types(const lw_terrain *terrain, lw_terrain_type *types, size_t size,
                                  size_t capacity, size_t *count);

/** Lets the type of that name cover everything; with NULL, each occurs where it says again. */
LW_API lw_status lw_terrain_set_only_type(lw_terrain *terrain, const char *name, lw_error *error);

/** Sets the materials and types of a JSON text of `size` bytes: all of them, or none. */
LW_API lw_status lw_terrain_read_json(lw_terrain *terrain, const char *text, size_t size,
                                      lw_error *error);

/** The built-in JSON texts, in the order in which they are read; NULL beyond the last. */
LW_API const char *lw_terrain_built_in(uint32_t index);

/* ---- Sampling ----
 *
 * A result depends on its own position alone. These are safe from many threads at once, allocate
 * nothing, and are quickest when each position is near the last. They refuse a position that is not
 * finite or is beyond LW_MAX_TERRAIN_DISTANCE, and a resolution below 0. */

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
LW_API lw_status lw_terrain_bounds(const lw_terrain *terrain, const double *least,
                                   const double *most, double resolution, float *low, float *high);

/* ---- Saves ---- */

/** Puts the relief, materials, types, waters and overlays in an archive. */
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
