/* libworld noise: random fields that are functions of position.
 *
 * lw_noise is gradient, value, simplex or cellular noise in two or three dimensions, summed over
 * octaves. lw_splat is the sum of many patches, each of which raises or lowers the ground.
 *
 * Make a field from a descriptor, then sample it. A value depends on the descriptor and the
 * position alone: it has the same bits from every call, at every SIMD level, on every platform and
 * in every release. Sampling allocates nothing, runs on the calling thread, and is safe from many
 * threads at once. It fails only for a bad argument, with LW_ERROR_ARGUMENT, and then writes
 * nothing. */
#ifndef LW_NOISE_H
#define LW_NOISE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Fractal noise ---- */

/** A field with values from -1 to 1. It is 0 where a coordinate is NaN or infinite. An octave keeps
 * a float's detail for 2^29 cells from the origin, and loses one bit with each doubling beyond. */
typedef struct lw_noise lw_noise;

/** What one octave is made of. All but the last are smooth. */
enum {
    LW_FAMILY_GRADIENT = 0, /**< Random slopes on a square lattice. The fastest on a grid. */
    LW_FAMILY_VALUE = 1,    /**< Random heights on a square lattice. */
    LW_FAMILY_SIMPLEX = 2,  /**< Random slopes on a lattice of triangles or tetrahedra. */
    LW_FAMILY_CELLULAR = 3  /**< Distances to sites, one in each cell of a square lattice. */
};

/** How octaves are put together. */
enum {
    LW_FRACTAL_FBM = 0,    /**< Their weighted mean. */
    LW_FRACTAL_RIDGED = 1, /**< Sharp crests, with detail on them and smooth valleys between. */
    LW_FRACTAL_BILLOW = 2, /**< Round lumps with creases between them. */
    LW_FRACTAL_DAMPED = 3  /**< Less detail on steep ground. For the smooth families only. */
};

/** What cellular noise gives. A distance of 0 gives -1, and one of about a cell or more gives 1;
 * the manual has the exact lengths. */
enum {
    LW_CELL_NEAREST = 0,    /**< The distance to the nearest site. */
    LW_CELL_SECOND = 1,     /**< The distance to the second nearest. */
    LW_CELL_DIFFERENCE = 2, /**< The second less the first, which is least on a cell's border. */
    LW_CELL_VALUE = 3       /**< A random value of the nearest site. */
};

/** How cellular noise measures distance. */
enum {
    LW_DISTANCE_EUCLIDEAN = 0,
    LW_DISTANCE_MANHATTAN = 1
};

#define LW_MAX_OCTAVES 64
#define LW_MAX_WARP_OCTAVES 16

typedef struct lw_noise_desc {
    uint32_t size;
    uint32_t dimensions; /**< 2 or 3; default 3. */
    uint64_t seed;       /**< Any; default 0. */
    uint32_t fractal;    /**< An LW_FRACTAL_ kind; default LW_FRACTAL_FBM. */
    uint32_t octaves;    /**< From 1, the default, to LW_MAX_OCTAVES. */
    /** Metres across a lattice cell of the first octave, from 1e-9 to 1e15; default 1. */
    double scale;
    double lacunarity; /**< An octave's frequency over the last one's, from 1 to 16; default 2. */
    double gain;       /**< An octave's weight over the last one's, from 0 to 1; default 0.5. */
    /** Ridged only: the size of an octave's value at which its ridge has fallen to the valley
     * floor, so less gives narrower ridges. From 0.01 to 4; default 1. */
    double ridge_offset;
    /** Ridged only: how far down a ridge the next octave's detail reaches. From 0 to 16;
     * default 2. */
    double ridge_gain;
    uint32_t family;        /**< An LW_FAMILY_ kind; default LW_FAMILY_GRADIENT. */
    uint32_t cell_result;   /**< Cellular only: an LW_CELL_ kind; default LW_CELL_NEAREST. */
    uint32_t cell_distance; /**< Cellular only: an LW_DISTANCE_ kind; default Euclidean. */
    uint32_t warp_octaves;  /**< Of the warp: from 1, the default, to LW_MAX_WARP_OCTAVES. */
    /** Cellular only: the share of its cell's width over which a site may lie. From 0, a regular
     * lattice, to 1, the default. */
    double jitter;
    /** Damped only: how strongly slope holds back detail. From 0, which is fBm, to 1000;
     * default 1. */
    double damping;
    /** The most metres that a position is moved along each axis, by gradient fBm, before it is
     * sampled. From 0, the default, to 1e15. */
    double warp;
    /** Metres across a cell of the warp's first octave, from 1e-9 to 1e15; or 0, the default, for
     * the same as `scale`. */
    double warp_scale;
    /** Metres after which the field repeats along each axis, from 1e-9 to 1e15; or 0, the default,
     * for no repeat. Each octave is stretched to fit a whole number of cells. */
    double period[3];
} lw_noise_desc;

/** A regular grid of samples. Along an axis, sample i lies at origin + (first + i) * step. Boxes
 * that differ only in `first` and `count` are windows on one grid, and agree exactly whatever the
 * step. A field of two dimensions ignores the third axis. */
typedef struct lw_noise_box {
    uint32_t size;
    uint32_t count[3]; /**< Samples along each axis, LW_MAX_BOX_SAMPLES in all; default 1. */
    int64_t first[3];  /**< From -2^52 to 2^52; default 0. */
    double origin[3];  /**< Metres, finite; default 0. */
    double step[3];    /**< Metres, finite, of either sign; default 1. */
} lw_noise_box;

/** The most samples in a box. A 32-bit platform allows a quarter of its address space. */
#define LW_MAX_BOX_SAMPLES 4294967296

LW_API void lw_noise_desc_init(lw_noise_desc *desc, size_t size);

LW_API void lw_noise_box_init(lw_noise_box *box, size_t size);

/** Makes a field, which the caller destroys. */
LW_API lw_status lw_noise_create(lw_context *context, const lw_noise_desc *desc, lw_noise **noise,
                                 lw_error *error);

LW_API void lw_noise_destroy(lw_noise *noise);

/** The value at one position, in metres. A field of two dimensions ignores `z`, and a NULL field
 * gives 0. The calls for many samples are several times faster. */
LW_API float lw_noise_point(const lw_noise *noise, double x, double y, double z);

/** The values at many positions.
 *
 * @param positions  `count` times x, y or x, y, z, as the field has dimensions; in metres.
 * @param out        Room for `count` values. Both arrays may be NULL if `count` is 0.
 */
LW_API lw_status lw_noise_points(const lw_noise *noise, const double *positions, size_t count,
                                 float *out);

/** The values at many positions, as lw_noise_points() gives them, and their exact gradients.
 *
 * Cellular noise has none, and is refused. On a crease of a ridged or billowy field the gradient is
 * that of one side. Where a coordinate is NaN or infinite it is 0.
 *
 * @param values     Room for `count` values, or NULL.
 * @param gradients  Room for as many floats as `positions` has doubles: the change in value a metre
 *                   along each axis.
 */
LW_API lw_status lw_noise_gradients(const lw_noise *noise, const double *positions, size_t count,
                                    float *values, float *gradients);

/** Bounds that no sample in a box leaves, rounding included. They are closest for a box that is
 * small beside `scale`, and never wider than -1 to 1.
 *
 * @param least, most  The box's corners: three numbers each, in metres, which may be infinite but
 *                     not NaN or out of order. A field of two dimensions ignores the third.
 */
LW_API lw_status lw_noise_bounds(const lw_noise *noise, const double *least, const double *most,
                                 float *low, float *high);

/** Fills a box of samples, x fastest, then y. This is the fastest way to sample.
 *
 * @param out  Room for the product of the counts. It may be NULL if that is 0.
 */
LW_API lw_status lw_noise_grid(const lw_noise *noise, const lw_noise_box *box, float *out,
                               lw_error *error);

/** Puts the field in an archive, in place of any section of that name. */
LW_API lw_status lw_noise_save(const lw_noise *noise, lw_archive *archive, const char *name,
                               lw_error *error);

/** Makes a field from a section that lw_noise_save() wrote. */
LW_API lw_status lw_noise_load(lw_context *context, const lw_archive *archive, const char *name,
                               lw_noise **noise, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif

#include "splat.h"
