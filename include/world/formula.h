#ifndef LW_FORMULA_H
#define LW_FORMULA_H

#include "noise.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Formulas ---- */

/** A field that is written as text, such as "40 * fbm(octaves=5, scale=300) - y". The manual gives
 * the language. Every value is finite and within LW_FORMULA_LIMIT of 0, whatever the position. */
typedef struct lw_formula lw_formula;

#define LW_FORMULA_LIMIT 1e18
#define LW_MAX_FORMULA_BYTES 262144
#define LW_MAX_FORMULA_DEPTH 64   /**< Of brackets and calls inside each other. */
#define LW_MAX_FORMULA_STEPS 4096 /**< Distinct numbers and operations. */
#define LW_MAX_FORMULA_INPUTS 256
#define LW_MAX_RASTER_SAMPLES 268435456

/** What the host gives a formula under a name. */
enum {
    LW_INPUT_VALUE = 0,    /**< A number. */
    LW_INPUT_RASTER = 1,   /**< Samples over x and z, read bilinearly; the edge values run on. */
    LW_INPUT_TILE = 2,     /**< The same, repeating. */
    LW_INPUT_GLOBE = 3,    /**< An equirectangular map, read by direction from the origin. */
    LW_INPUT_CALLBACK = 4, /**< A function of the position. */
    LW_INPUT_FLAT_CALLBACK = 5 /**< One of x and z alone, which is called with y = 0. */
};

/** Gives a value for each of `count` positions, which are x, y, z in metres. It must depend on the
 * position alone. It runs on whichever threads sample the formula. Return non-zero to fail. */
typedef int32_t (*lw_field_fn)(void *user, const double *positions, size_t count, float *values);

typedef struct lw_formula_input {
    uint32_t size;
    uint32_t kind; /**< An LW_INPUT_ kind; default LW_INPUT_VALUE. */
    double value;  /**< Finite; default 0. */
    /** A callback's values are clamped to this range, which is also their bounds. The default is
     * the widest. */
    double least;
    double most;
    double origin[2]; /**< Metres: x and z of a raster's first sample; default 0. */
    double step[2];   /**< Metres between its samples, from 1e-9 to 1e15; default 1. */
    uint32_t columns; /**< From 1, and at most LW_MAX_RASTER_SAMPLES in all. */
    uint32_t rows;
    const char *name;     /**< Letters, digits and underscores. Copied. */
    const float *samples; /**< Finite; columns x rows, x fastest, north first. Copied. */
    lw_field_fn callback;
    void *user;
} lw_formula_input;

typedef struct lw_formula_desc {
    uint32_t size;
    /** 3, the default; or 2, for positions and boxes of x and z, with y = 0. It is also the default
     * for the noise in the formula. */
    uint32_t dimensions;
    uint64_t seed;        /**< Changes every noise in the formula; default 0. */
    uint32_t input_count; /**< Default 0. */
    uint32_t reserved;    /**< 0. */
    const char *text;     /**< Copied. */
    /** An array whose stride is the `size` of its first member. */
    const lw_formula_input *inputs;
} lw_formula_desc;

LW_API void lw_formula_desc_init(lw_formula_desc *desc, size_t size);

LW_API void lw_formula_input_init(lw_formula_input *input, size_t size);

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
LW_API lw_status lw_formula_grid(const lw_formula *formula, const lw_noise_box *box, float *out,
                                 lw_error *error);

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
LW_API lw_status lw_formula_load(lw_context *context, const lw_archive *archive, const char *name,
                                 const lw_formula_input *inputs, uint32_t input_count,
                                 lw_formula **formula, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
