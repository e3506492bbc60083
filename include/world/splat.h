#ifndef LW_SPLAT_H
#define LW_SPLAT_H

#include "noise.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Splat noise ---- */

/** A sum of splats, shifted to a mean of 0 over its domain and scaled to an expected standard
 * deviation of 1. It is not clamped: where many splats overlap it is close to normal. */
typedef struct lw_splat lw_splat;

/** Where the splats lie. */
enum {
    LW_SPLAT_SPHERE = 0 /**< Anywhere on a sphere about the origin, with equal chance. */
};

/** A splat's height, from its centre to its rim. */
enum {
    LW_PROFILE_CYLINDER = 0, /**< Level, with a step at the rim: rough coasts. */
    LW_PROFILE_SMOOTH = 1    /**< A bell that meets the ground without a crease. */
};

#define LW_MAX_SPLATS 4194304

typedef struct lw_splat_desc {
    uint32_t size;
    uint32_t domain;   /**< An LW_SPLAT_ domain; default LW_SPLAT_SPHERE. */
    uint64_t seed;     /**< Any; default 0. */
    uint32_t count;    /**< From 1 to LW_MAX_SPLATS; default 4000. */
    uint32_t profile;  /**< An LW_PROFILE_ shape; default LW_PROFILE_CYLINDER. */
    double min_radius; /**< Radians, from 0.0001 to pi; default 0.03. */
    double max_radius; /**< Radians, from `min_radius` to pi; default 0.6. */
    /** The chance of a radius r goes as r to the power of minus this: 0 draws radii evenly, and at
     * 3 each doubling of size covers the same area. From 0 to 8; default 2. */
    double size_exponent;
} lw_splat_desc;

LW_API void lw_splat_desc_init(lw_splat_desc *desc, size_t size);

/** Makes a field, which the caller destroys. It holds about 26 bytes a splat, and takes 62 while
 * it is made. */
LW_API lw_status lw_splat_create(lw_context *context, const lw_splat_desc *desc, lw_splat **splat,
                                 lw_error *error);

LW_API void lw_splat_destroy(lw_splat *splat);

/** The values at many positions. It is fastest when neighbours in the array lie near each other.
 *
 * @param positions  `count` times x, y, z. Only the direction counts; a vector without one (NaN,
 *                   infinite, or with no coordinate as large as 1e-270) gives 0.
 * @param out        Room for `count` values. Both arrays may be NULL if `count` is 0.
 */
LW_API lw_status lw_splat_points(const lw_splat *splat, const double *positions, size_t count,
                                 float *out);

/** Puts the field in an archive, in place of any section of that name. */
LW_API lw_status lw_splat_save(const lw_splat *splat, lw_archive *archive, const char *name,
                               lw_error *error);

/** Makes a field from a section that lw_splat_save() wrote. */
LW_API lw_status lw_splat_load(lw_context *context, const lw_archive *archive, const char *name,
                               lw_splat **splat, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
