#ifndef LW_SPLAT_H
#define LW_SPLAT_H

#include "noise.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Splat noise ---- */

/** A sum of splats, shifted to a mean of 0 over its domain and scaled to an expected standard
 * deviation of 1. It is not clamped: where many splats overlap it is close to normal. It is 0 where
 * a coordinate is NaN or infinite. */
typedef struct lw_splat lw_splat;

/** Where the splats lie. Lengths are radians on the sphere, and metres on the two flat domains. */
enum {
    LW_SPLAT_SPHERE = 0, /**< About the origin. Positions are x, y, z; only direction counts. */
    LW_SPLAT_TILE = 1,   /**< A square of side `extent` that wraps both ways. Positions are x, y. */
    LW_SPLAT_PLANE = 2   /**< An endless plane that does not repeat. Positions are x, y. */
};

/** A splat's height, from its centre to its rim. */
enum {
    LW_PROFILE_CYLINDER = 0, /**< Level, with a step at the rim: rough coasts. */
    LW_PROFILE_SMOOTH = 1,   /**< A bell that meets the ground without a crease. */
    LW_PROFILE_CONE = 2,     /**< Level out to `cone_top`, then a straight slope to the rim. */
    LW_PROFILE_SQUARE = 3,   /**< A level block along the axes; its radius is half its side. */
    LW_PROFILE_TABLE = 4,    /**< The heights in `table`. */
    /** The fault-line method: one side of a cut rises. On the sphere and the plane a cut has no
     * end, and radii and placement are ignored. On a tile it fades out at its radius. */
    LW_PROFILE_FAULT = 5
};

/** How the centres are spread. */
enum {
    LW_PLACEMENT_UNIFORM = 0,  /**< Each anywhere, with equal chance. */
    LW_PLACEMENT_EVEN = 1,     /**< Without clumps or gaps. */
    LW_PLACEMENT_CLUSTERED = 2 /**< In clumps, with calm ground between. */
};

#define LW_MAX_SPLATS 4194304
#define LW_MAX_SPLAT_TABLE 1024
#define LW_MAX_GUIDE_SIDE 4096

typedef struct lw_splat_desc {
    uint32_t size;
    uint32_t domain; /**< An LW_SPLAT_ domain; default LW_SPLAT_SPHERE. */
    uint64_t seed;   /**< Any; default 0. */
    /** From 1 to LW_MAX_SPLATS; default 4000. On the plane, the mean in a square of `extent`. */
    uint32_t count;
    uint32_t profile; /**< An LW_PROFILE_ shape; default LW_PROFILE_CYLINDER. */
    /** From 0.0001 to pi on the sphere (to 1 for squares), and from 0.0001 to 0.5 of `extent`
     * elsewhere. The default, 0, means 0.03 or `extent` / 100, or `max_radius` if that is less. */
    double min_radius;
    /** From `min_radius`, which fixes the size, to the same limit. The default, 0, means 0.6 or
     * `extent` / 6, or `min_radius` if that is more. */
    double max_radius;
    /** The chance of a radius r goes as r to the power of minus this: 0 draws radii evenly, and at
     * 3 each doubling of size covers the same area. From 0 to 8; default 2. */
    double size_exponent;
    /** Flat domains: metres along the square from the origin that holds `count` splats and the
     * guide. From 1e-6 to 1e12; default 1024. */
    double extent;
    double cone_top; /**< A cone's level share of its radius, from 0 to 0.999; default 0.75. */
    /** How far a fault may pass from the centre of the sphere or of the plane's square: from 0,
     * through it, to 1, anywhere, which is the default. A tile has no centre, and ignores this. */
    double fault_offset;

    uint32_t placement;    /**< An LW_PLACEMENT_ kind; default LW_PLACEMENT_UNIFORM. */
    uint32_t cluster_size; /**< Splats in a cluster, from 1 to 65536; default 64. */
    /** A cluster's radius over the mean spacing of clusters, from 0.01 to 1; default 0.4. */
    double cluster_spread;

    /** How far two more splat fields (three on the sphere) move a position along each axis, as a
     * standard deviation. From 0, the default, to 1 on the sphere and to `extent` elsewhere. */
    double warp;
    /** The radius of their largest splats, from 0.01 to 1 on the sphere and from 0.005 to 0.5 of
     * `extent` elsewhere. The default, 0, means 0.2 or `extent` / 16. */
    double warp_radius;
    uint32_t warp_profile; /**< Cylinder, cone, square or, the default, LW_PROFILE_SMOOTH. */

    uint32_t table_count; /**< For LW_PROFILE_TABLE, from 2 to LW_MAX_SPLAT_TABLE; default 0. */
    /** Heights from -1 to 1 at even steps from centre to rim, joined by straight lines. They are
     * copied. Default NULL; read only for LW_PROFILE_TABLE. */
    const float *table;

    /** A rough map, row by row, from -1 for sea to 1 for land; it is copied. On the sphere it is
     * equirectangular, north row first, with +Z in the middle and +X to the right of that.
     * Elsewhere it covers the square of `extent`, row 0 at y = 0. Default NULL, for none. Faults
     * take none. */
    const float *guide;
    uint32_t guide_width, guide_height; /**< With a guide, from 1 to LW_MAX_GUIDE_SIDE. */
    /** The standard deviations by which a guide of 1 lifts the field, as far as turning every splat
     * upward can. From 0 to 100; default 2. */
    double guide_strength;
} lw_splat_desc;

LW_API void lw_splat_desc_init(lw_splat_desc *desc, size_t size);

/** Makes a field, which the caller destroys. It holds up to 26 bytes a splat, and takes 66 while
 * it is made. The plane stores no splats, unless they are faults. */
LW_API lw_status lw_splat_create(lw_context *context, const lw_splat_desc *desc, lw_splat **splat,
                                 lw_error *error);

LW_API void lw_splat_destroy(lw_splat *splat);

/** The value at one position. Flat domains ignore `z`, and a NULL field gives 0. */
LW_API float lw_splat_point(const lw_splat *splat, double x, double y, double z);

/** The values at many positions. It is fastest when neighbours in the array lie near each other.
 *
 * @param positions  `count` times x, y on a flat domain, or x, y, z on the sphere, where a vector
 *                   with no coordinate as large as 1e-270 has no direction and gives 0.
 * @param out        Room for `count` values. Both arrays may be NULL if `count` is 0.
 */
LW_API lw_status lw_splat_points(const lw_splat *splat, const double *positions, size_t count,
                                 float *out);

/** Fills a box of samples, x fastest, with the bits that lw_splat_points() gives. Flat domains
 * ignore the third axis. For them this is by far the fastest call; it takes up to 4.3 MB from the
 * field's context while it runs, and so can fail with LW_ERROR_MEMORY.
 *
 * @param out  Room for the product of the counts. It may be NULL if that is 0.
 */
LW_API lw_status lw_splat_grid(const lw_splat *splat, const lw_noise_box *box, float *out,
                               lw_error *error);

/** Gives two values between which the field stays over a box. A small box gets close bounds.
 *
 * @param least, most  The box's corners, with as many coordinates as a position. They may be
 *                     infinite, but not NaN or in the wrong order.
 */
LW_API lw_status lw_splat_bounds(const lw_splat *splat, const double *least, const double *most,
                                 float *low, float *high);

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
