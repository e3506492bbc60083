/* libworld surface: cells, their neighbours, positions and areas, and named layers of values.
 *
 * A sphere is centred on the origin. +Y is north; latitude 0, longitude 0 is +Z, and east is +X
 * there. Its cells are the Voronoi regions of evenly spread random points.
 *
 * A flat surface lies in y = 0, with x east and z south, and covers the rectangle from the origin
 * to (width, 0, depth). Its cells are numbered row * columns + column, and row 0 is the north.
 *
 * A position is three doubles, x, y and z, in metres. A query ignores its height: the distance
 * from a sphere's centre, or y on a flat surface. A position beyond a grid's edge is wrapped if
 * the grid wraps, and otherwise belongs to the nearest cell.
 *
 * The geometry never changes. Only calls that set or remove a layer need a mutable handle. */
#ifndef LW_SURFACE_H
#define LW_SURFACE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_surface lw_surface;

/** Kinds of surface. */
enum {
    LW_SURFACE_SPHERE = 0,
    LW_SURFACE_GRID = 1,       /**< Rectangles, with eight neighbours each. */
    LW_SURFACE_HEX_POINTY = 2, /**< A corner points north; odd rows lie half a cell east. */
    LW_SURFACE_HEX_FLAT = 3    /**< A side faces north; odd columns lie half a cell south. */
};

/** Bits that join a flat surface's opposite edges. */
enum {
    LW_WRAP_X = 1, /**< East to west. */
    LW_WRAP_Z = 2  /**< North to south. */
};

#define LW_SURFACE_MIN_SPHERE_CELLS 100
#define LW_SURFACE_MAX_SPHERE_CELLS 10000000
#define LW_SURFACE_MAX_GRID_CELLS 1073741824
#define LW_SURFACE_MAX_NEIGHBOURS                                                                  \
    16 /**< Of one cell; also the most corners that its polygon has. */
#define LW_SURFACE_MAX_LAYERS 4096
#define LW_NO_CELL 4294967295u

/** A sphere reads `seed`, `radius`, `jitter` and `cells`; a flat surface reads the others. */
typedef struct lw_surface_desc {
    uint32_t size;
    uint32_t kind; /**< An LW_SURFACE_ kind; default LW_SURFACE_SPHERE. */
    uint64_t seed; /**< Default 0. */
    double radius; /**< Metres, from 0.001 to 10^12; default 6,371,000. */
    /** From 0, a regular spiral, to 1, the default, where no pattern is left. */
    double jitter;
    /** Metres between neighbouring centres, from 0.001 to 10^9; default 1. */
    double cell_size_x;
    /** The same from north to south, within a factor of 1000 of `cell_size_x`. The default, 0,
     * means the same as that. Hexagons are regular, and take no other value. */
    double cell_size_z;
    uint32_t cells;   /**< From 100 to 10 million; default 200,000. */
    uint32_t columns; /**< From 1, and at most 2^30 cells in all; default 256. */
    uint32_t rows;    /**< Likewise. */
    /** LW_WRAP_ bits; default 0. A wrapped axis needs 3 cells or more, and an even number for the
     * rows of pointy hexagons or the columns of flat ones. */
    uint32_t wrap;
} lw_surface_desc;

/** Fields that do not apply to a kind are 0. */
typedef struct lw_surface_info {
    uint32_t kind;
    uint32_t cell_count;
    uint32_t columns;
    uint32_t rows;
    uint32_t wrap;
    uint32_t layer_count;
    double radius;      /**< Metres. */
    double cell_size_x; /**< Metres. */
    double cell_size_z; /**< Metres. */
    double width;       /**< Metres along x; the period, if it wraps. */
    double depth;       /**< Metres along z. */
    double area;        /**< Square metres, of all cells. */
    double spacing;     /**< Metres: the square root of a cell's mean area. */
} lw_surface_info;

LW_API void lw_surface_desc_init(lw_surface_desc *desc, size_t size);

/** Makes a surface with no layers. */
LW_API lw_status lw_surface_create(lw_context *context, const lw_surface_desc *desc,
                                   lw_surface **surface, lw_error *error);

/** Makes a surface in the same context, with the same cells and its own copy of each layer. The
 * geometry is shared, and either may be destroyed first. */
LW_API lw_status lw_surface_copy(const lw_surface *surface, lw_surface **copy, lw_error *error);

LW_API void lw_surface_destroy(lw_surface *surface);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_surface_get_info(const lw_surface *surface, lw_surface_info *info, size_t size);

/** Puts the cells and every layer in an archive, as the section `name`. */
LW_API lw_status lw_surface_save(const lw_surface *surface, lw_archive *archive, const char *name,
                                 lw_error *error);

LW_API lw_status lw_surface_load(lw_context *context, const lw_archive *archive, const char *name,
                                 lw_surface **surface, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_surface_hash(const lw_surface *surface);

/* ---- Geometry ---- */

/** The centres of `count` cells from `first` on, three doubles each. */
LW_API lw_status lw_surface_positions(const lw_surface *surface, uint32_t first, uint32_t count,
                                      double *positions);

/** The areas of `count` cells from `first` on, in square metres. */
LW_API lw_status lw_surface_areas(const lw_surface *surface, uint32_t first, uint32_t count,
                                  double *areas);

/** Copies out the neighbours of `cells` cells from `first` on, one cell's after another's, each
 * counter-clockwise seen from above.
 *
 * @param starts  NULL, or room for cells + 1 values: where each cell's list begins, then the end.
 */
LW_API lw_status lw_surface_list_neighbours(const lw_surface *surface, uint32_t first,
                                            uint32_t cells, uint64_t *starts, uint32_t *neighbours,
                                            size_t capacity, size_t *count);

/** Copies out a cell's corners, counter-clockwise seen from above. `capacity` and `count` are in
 * corners, of three doubles each. On a sphere, corner k lies between neighbours k and k + 1. */
LW_API lw_status lw_surface_list_corners(const lw_surface *surface, uint32_t cell, double *corners,
                                         size_t capacity, size_t *count);

/** Copies out triangles between cell centres, counter-clockwise seen from above. `capacity` and
 * `count` are in triangles, of three cells each. A sphere gives its 2n - 4 Delaunay triangles. A
 * grid that wraps includes those across its seam. */
LW_API lw_status lw_surface_list_triangles(const lw_surface *surface, uint32_t *cells,
                                           size_t capacity, size_t *count);

/* ---- Coordinates ---- */

/** The latitude and longitude, in radians, of each of `count` positions. A flat surface counts as
 * an equirectangular map of the globe: its west edge is -pi and its north edge +pi / 2. */
LW_API lw_status lw_surface_to_lat_lon(const lw_surface *surface, const double *positions,
                                       size_t count, double *lat_lon, lw_error *error);

/** The reverse. Latitudes run from -pi / 2 to pi / 2, and longitudes from -1000 to 1000. */
LW_API lw_status lw_surface_from_lat_lon(const lw_surface *surface, const double *lat_lon,
                                         size_t count, double *positions, lw_error *error);

/** The axial coordinates, q then r, of each of `count` hexagons. Cell 0 is (0, 0); q grows to the
 * east and r to the south. A square grid gives its column and row. */
LW_API lw_status lw_surface_to_axial(const lw_surface *surface, const uint32_t *cells, size_t count,
                                     int32_t *axial, lw_error *error);

/** The reverse. Coordinates wrap as the grid does, and give LW_NO_CELL beyond its edge. */
LW_API lw_status lw_surface_from_axial(const lw_surface *surface, const int32_t *axial,
                                       size_t count, uint32_t *cells, lw_error *error);

/** The cell with the nearest centre to each of `count` positions, in constant time each, and
 * fastest when each is near the last. Coordinates must be finite and within 10^18 metres. */
LW_API lw_status lw_surface_locate(const lw_surface *surface, const double *positions, size_t count,
                                   uint32_t *cells, lw_error *error);

/* ---- Layers ---- */

/** Types of value. */
enum {
    LW_LAYER_F32 = 1, /**< float */
    LW_LAYER_U32 = 2, /**< uint32_t */
    LW_LAYER_U8 = 3   /**< uint8_t */
};

/** One layer. Its pointers are the surface's. `values` holds until that layer is replaced or
 * removed, and `name` until any layer is. */
typedef struct lw_layer {
    uint32_t type;  /**< An LW_LAYER_ type. */
    uint32_t count; /**< One value a cell. */
    const char *name;
    const void *values;
} lw_layer;

/** Copies in a layer, in place of any of that name. Denormal floats and minus zero become 0, and
 * every NaN gets one bit pattern.
 *
 * @param values  `count` values of `type`, or NULL for zeros.
 * @param count   Must be the number of cells.
 */
LW_API lw_status lw_surface_set_layer(lw_surface *surface, const char *name, uint32_t type,
                                      const void *values, size_t count, lw_error *error);

/** LW_ERROR_NOT_FOUND if there is none of that name. */
LW_API lw_status lw_surface_remove_layer(lw_surface *surface, const char *name, lw_error *error);

/** Lends a layer: fills `layer`, which is `size` bytes long. Layers are in the order of their
 * names' bytes. */
LW_API lw_status lw_surface_get_layer(const lw_surface *surface, uint32_t index, lw_layer *layer,
                                      size_t size);

/** Likewise, by name. */
LW_API lw_status lw_surface_find_layer(const lw_surface *surface, const char *name, lw_layer *layer,
                                       size_t size);

/** Copies out a layer, which must have that type. `capacity` and `count` are in values. */
LW_API lw_status lw_surface_list_values(const lw_surface *surface, const char *name, uint32_t type,
                                        void *values, size_t capacity, size_t *count,
                                        lw_error *error);

/** Interpolates a layer of any type at `count` positions. The result is continuous, is a cell's
 * value at its centre, and never overshoots: linear within triangles, bilinear on a square grid. */
LW_API lw_status lw_surface_sample(const lw_surface *surface, const char *name,
                                   const double *positions, size_t count, float *values,
                                   lw_error *error);

/** Ways to resample. */
enum {
    LW_RESAMPLE_SMOOTH = 0,  /**< Interpolates at each new centre. */
    LW_RESAMPLE_NEAREST = 1, /**< Takes the nearest cell. The only way for integer layers. */
    LW_RESAMPLE_MEAN = 2     /**< Averages by area over each new cell; for a coarser target. */
};

/** Sets the layer `to_name` of `to` from the layer `name` of `from`. A NULL `to_name` means `name`.
 *
 * Two spheres are matched by direction, and two flat surfaces by stretching one rectangle over the
 * other. Between a sphere and a flat surface, the flat one is an equirectangular map of the whole
 * globe, read without a seam at the date line or the poles. */
LW_API lw_status lw_surface_resample(const lw_surface *from, const char *name, lw_surface *to,
                                     const char *to_name, uint32_t mode, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif
