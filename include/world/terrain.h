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

/* ---- Sampling. A result depends on its own position alone, and none of these allocates. ---- */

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
