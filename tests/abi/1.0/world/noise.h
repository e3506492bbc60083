/* libworld noise: random fields that are functions of position.
 *
 * lw_noise is gradient, value, simplex or cellular noise in two or three dimensions, summed over
 * octaves. lw_splat is the sum of many patches, each of which raises or lowers the ground.
 * lw_formula composes both, with arithmetic, from a line of text.
 *
 * Make a field from a descriptor, then sample it. A value depends on the descriptor and the
 * position alone: it has the same bits from every call, at every SIMD level, on every platform and
 * in every release. Sampling runs on the calling thread, and is safe from many threads at once.
 * Unless a call says otherwise it allocates nothing and fails only for a bad argument, with
 * LW_ERROR_ARGUMENT, and then writes nothing. */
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
    LW_NOISE_CELL_NEAREST = 0, /**< The distance to the nearest site. */
    LW_NOISE_CELL_SECOND = 1,  /**< The distance to the second nearest. */
    LW_NOISE_CELL_DIFFERENCE =
        2,                  /**< The second less the first, which is least on a cell's border. */
    LW_NOISE_CELL_VALUE = 3 /**< A random value of the nearest site. */
};

/** How cellular noise measures distance. */
enum {
    LW_DISTANCE_EUCLIDEAN = 0,
    LW_DISTANCE_MANHATTAN = 1
};

#define LW_NOISE_MAX_OCTAVES 64
#define LW_NOISE_MAX_WARP_OCTAVES 16

typedef struct lw_noise_desc {
    uint32_t size;
    uint32_t dimensions; /**< 2 or 3; default 3. */
    uint64_t seed;       /**< Any; default 0. */
    uint32_t fractal;    /**< An LW_FRACTAL_ kind; default LW_FRACTAL_FBM. */
    uint32_t octaves;    /**< From 1, the default, to LW_NOISE_MAX_OCTAVES. */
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
    uint32_t family; /**< An LW_FAMILY_ kind; default LW_FAMILY_GRADIENT. */
    uint32_t
        cell_result; /**< Cellular only: an LW_NOISE_CELL_ kind; default LW_NOISE_CELL_NEAREST. */
    uint32_t cell_distance; /**< Cellular only: an LW_DISTANCE_ kind; default Euclidean. */
    uint32_t warp_octaves;  /**< Of the warp: from 1, the default, to LW_NOISE_MAX_WARP_OCTAVES. */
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

/** A regular grid of samples. Along an axis, sample i lies at origin + (first + i) * step. Grids
 * that differ only in `first` and `count` are windows on one lattice, and agree exactly whatever
 * the step. A field of two dimensions ignores the third axis. */
typedef struct lw_noise_grid_desc {
    uint32_t size;
    uint32_t count[3]; /**< Samples along each axis, LW_NOISE_MAX_GRID_SAMPLES in all; default 1. */
    int64_t first[3];  /**< From -2^52 to 2^52; default 0. */
    double origin[3];  /**< Metres, finite; default 0. */
    double step[3];    /**< Metres, finite, of either sign; default 1. */
} lw_noise_grid_desc;

/** The most samples in a grid. A 32-bit platform allows a quarter of its address space. */
#define LW_NOISE_MAX_GRID_SAMPLES 4294967296

LW_API void lw_noise_desc_init(lw_noise_desc *desc, size_t size);

LW_API void lw_noise_grid_desc_init(lw_noise_grid_desc *desc, size_t size);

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

/** Fills a grid of samples, x fastest, then y. This is the fastest way to sample.
 *
 * @param out  Room for the product of the counts. It may be NULL if that is 0.
 */
LW_API lw_status lw_noise_grid(const lw_noise *noise, const lw_noise_grid_desc *grid, float *out,
                               lw_error *error);

/** Puts the field in an archive, in place of any section of that name. */
LW_API lw_status lw_noise_save(const lw_noise *noise, lw_archive *archive, const char *name,
                               lw_error *error);

/** Makes a field from a section that lw_noise_save() wrote. */
LW_API lw_status lw_noise_load(lw_context *context, const lw_archive *archive, const char *name,
                               lw_noise **noise, lw_error *error);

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

#define LW_SPLAT_MAX_COUNT 4194304
#define LW_SPLAT_MAX_TABLE 1024
#define LW_SPLAT_MAX_GUIDE_SIDE 4096

typedef struct lw_splat_desc {
    uint32_t size;
    uint32_t domain; /**< An LW_SPLAT_ domain; default LW_SPLAT_SPHERE. */
    uint64_t seed;   /**< Any; default 0. */
    /** From 1 to LW_SPLAT_MAX_COUNT; default 4000. On the plane, the mean in a square of
     * `extent`. */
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

    uint32_t table_count; /**< For LW_PROFILE_TABLE, from 2 to LW_SPLAT_MAX_TABLE; default 0. */
    /** Heights from -1 to 1 at even steps from centre to rim, joined by straight lines. They are
     * copied. Default NULL; read only for LW_PROFILE_TABLE. */
    const float *table;

    /** A rough map, row by row, from -1 for sea to 1 for land; it is copied. On the sphere it is
     * equirectangular, north row first, with +Z in the middle and +X to the right of that.
     * Elsewhere it covers the square of `extent`, row 0 at y = 0. Default NULL, for none. Faults
     * take none. */
    const float *guide;
    /** With a guide, from 1 to LW_SPLAT_MAX_GUIDE_SIDE; default 0. */
    uint32_t guide_width, guide_height;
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

/** Fills a grid of samples, x fastest, with the bits that lw_splat_points() gives. Flat domains
 * ignore the third axis. For them this is by far the fastest call; it takes up to 4.3 MB from the
 * field's context while it runs, and so can fail with LW_ERROR_MEMORY.
 *
 * @param out  Room for the product of the counts. It may be NULL if that is 0.
 */
LW_API lw_status lw_splat_grid(const lw_splat *splat, const lw_noise_grid_desc *grid, float *out,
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

/* ---- Formulas ---- */

/** A field that is written as text, such as "40 * fbm(octaves=5, scale=300) - y". The
 * manual gives the language. Every value is finite and within LW_FORMULA_MAX_VALUE of 0,
 * whatever the position. */
typedef struct lw_formula lw_formula;

#define LW_FORMULA_MAX_VALUE 1e18
#define LW_FORMULA_MAX_BYTES 262144
#define LW_FORMULA_MAX_DEPTH 64   /**< Of brackets and calls inside each other. */
#define LW_FORMULA_MAX_STEPS 4096 /**< Distinct numbers and operations. */
#define LW_FORMULA_MAX_INPUTS 256
#define LW_FORMULA_MAX_RASTER_SAMPLES 268435456

/** What the host gives a formula under a name. */
enum {
    LW_FORMULA_INPUT_VALUE = 0, /**< A number. */
    LW_FORMULA_INPUT_RASTER =
        1, /**< Samples over x and z, read bilinearly; the edge values run on. */
    LW_FORMULA_INPUT_TILE = 2,  /**< The same, repeating. */
    LW_FORMULA_INPUT_GLOBE = 3, /**< An equirectangular map, read by direction from the origin. */
    LW_FORMULA_INPUT_CALLBACK = 4,     /**< A function of the position. */
    LW_FORMULA_INPUT_FLAT_CALLBACK = 5 /**< One of x and z alone, which is called with y = 0. */
};

/** Gives a value for each of `count` positions, which are x, y, z in metres. It must depend on the
 * position alone. It runs on whichever threads sample the formula. Return non-zero to fail. */
typedef int32_t (*lw_field_fn)(void *user, const double *positions, size_t count, float *values);

typedef struct lw_formula_input_desc {
    uint32_t size;
    uint32_t kind; /**< An LW_FORMULA_INPUT_ kind; default LW_FORMULA_INPUT_VALUE. */
    double value;  /**< Finite; default 0. */
    /** A callback's values are clamped to this range, which is also their bounds. The default is
     * the widest. */
    double least;
    double most;      /**< Likewise. */
    double origin[2]; /**< Metres: x and z of a raster's first sample; default 0. */
    double step[2];   /**< Metres between its samples, from 1e-9 to 1e15; default 1. */
    /** Required for a raster: from 1, and at most LW_FORMULA_MAX_RASTER_SAMPLES in all. */
    uint32_t columns;
    uint32_t rows;    /**< Likewise. */
    const char *name; /**< Required: letters, digits and underscores. */
    /** Required for a raster: finite; columns x rows, x fastest, north first. */
    const float *samples;
    lw_field_fn callback; /**< Required for a callback. */
    void *user;           /**< For that, and borrowed; default NULL. */
} lw_formula_input_desc;

typedef struct lw_formula_desc {
    uint32_t size;
    /** 3, the default; or 2, for positions and boxes of x and z, with y = 0. It is also the default
     * for the noise in the formula. */
    uint32_t dimensions;
    uint64_t seed;                       /**< Changes every noise in the formula; default 0. */
    uint32_t input_count;                /**< Default 0. */
    uint32_t reserved;                   /**< 0. */
    const char *text;                    /**< Required: up to LW_FORMULA_MAX_BYTES. */
    const lw_formula_input_desc *inputs; /**< Its stride is the first one's `size`; default NULL. */
} lw_formula_desc;

LW_API void lw_formula_desc_init(lw_formula_desc *desc, size_t size);

LW_API void lw_formula_input_desc_init(lw_formula_input_desc *desc, size_t size);

/** Compiles a formula. For a mistake in the text, the error has its line and column. */
LW_API lw_status lw_formula_create(lw_context *context, const lw_formula_desc *desc,
                                   lw_formula **formula, lw_error *error);

LW_API void lw_formula_destroy(lw_formula *formula);

/** The value at one position; 0 for a NULL formula or a callback that fails. */
LW_API float lw_formula_point(const lw_formula *formula, double x, double y, double z);

/** As lw_noise_points(). If a callback fails, `out` may be partly written. */
LW_API lw_status lw_formula_points(const lw_formula *formula, const double *positions, size_t count,
                                   float *out);

/** As lw_noise_grid(), but it allocates working room. What does not depend on y is worked out once
 * for each column. If a callback fails, `out` may be partly written. */
LW_API lw_status lw_formula_grid(const lw_formula *formula, const lw_noise_grid_desc *grid,
                                 float *out, lw_error *error);

/** As lw_noise_bounds(). */
LW_API lw_status lw_formula_bounds(const lw_formula *formula, const double *least,
                                   const double *most, float *low, float *high);

/** Puts the text, values and rasters in an archive, with the names of the callbacks. */
LW_API lw_status lw_formula_save(const lw_formula *formula, lw_archive *archive, const char *name,
                                 lw_error *error);

/** Makes a formula from a section that lw_formula_save() wrote.
 *
 * @param inputs  Gives each saved callback its function and `user` again, by name. A missing one is
 *                LW_ERROR_NOT_FOUND. May be NULL if `input_count` is 0.
 */
LW_API lw_status lw_formula_load(lw_context *context, const lw_formula_input_desc *inputs,
                                 size_t input_count, const lw_archive *archive, const char *name,
                                 lw_formula **formula, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
