/* A surface as the modules above it see it: one set of accessors for every kind. */
#ifndef LWI_SURFACE_H
#define LWI_SURFACE_H

#include "core/serial.h"
#include "core/vec3.h"

#include <stdbool.h>
#include <world/surface.h>

#define LWI_MAX_RING LW_SURFACE_MAX_NEIGHBOURS

/* A cell's neighbours, counter-clockwise seen from above. Neighbour k is cell + step[k]. Two cells
 * have the same bits for the `reach` and the `border` between them. */
typedef struct lwi_ring {
    uint32_t count;
    const int32_t *step;
    const float *reach;  /* 1 / distance between the centres, in 1/m; along the arc on a sphere. */
    const float *border; /* Length of the shared side in m; 0 for a square grid's diagonals. */
} lwi_ring;

/* A grid cell's class is a sum of these. All cells of a class have the same ring. */
enum {
    LWI_CLASS_WEST = 1,
    LWI_CLASS_EAST = 2,
    LWI_CLASS_NORTH = 4,
    LWI_CLASS_SOUTH = 8,
    LWI_CLASS_ODD = 16, /* In a shifted row or column of hexagons. */
    LWI_CLASS_COUNT = 32
};

typedef struct lwi_layer {
    char name[LW_MAX_NAME + 1];
    uint32_t type;
    void *values;
} lwi_layer;

struct lw_surface {
    lw_context *context;
    uint32_t kind, count;
    double spacing; /* The square root of a cell's mean area, in m. */
    double area;    /* Of all cells, in m^2. */

    /* Rings lie end to end, and ring i starts at first[i]. A sphere has one for each cell, and a
     * grid one for each class. */
    const uint32_t *first;
    const int32_t *step;
    const float *reach, *border;

    /* A sphere's; zero on a grid. */
    double radius;
    const lwi_vec3 *directions; /* Unit vectors. */
    const double *areas;

    /* A grid's; zero on a sphere. */
    uint32_t columns, rows, wrap;
    uint32_t odd_rows, odd_columns; /* 1 if those are shifted by half a cell, otherwise 0. */
    uint32_t open_edges;            /* The LWI_CLASS_ edges that do not wrap. */
    uint32_t row_shift;             /* A cell's row is cell * row_factor >> row_shift. */
    uint64_t row_factor;
    double cell_size_x, cell_size_z; /* As in the descriptor, but never 0. */
    double pitch_x, pitch_z;         /* From one column or row to the next, in m. */
    double width, depth;             /* columns * pitch_x and rows * pitch_z. */

    struct lwi_geometry *geometry; /* Owns the arrays above; shared between copies. */
    lwi_layer *layers;             /* In the order of their names. */
    size_t layer_count, layer_capacity;
};

/* ---- Cells ---- */

/* For grids alone. */
static inline uint32_t lwi_surface_row(const lw_surface *surface, uint32_t cell)
{
    return (uint32_t)(cell * surface->row_factor >> surface->row_shift);
}

/* For grids alone. */
static inline uint32_t lwi_surface_class(const lw_surface *surface, uint32_t cell)
{
    uint32_t row = lwi_surface_row(surface, cell), column = cell - row * surface->columns;
    uint32_t odd = (row & surface->odd_rows) | (column & surface->odd_columns);
    return (column == 0) * LWI_CLASS_WEST + (column + 1 == surface->columns) * LWI_CLASS_EAST +
           (row == 0) * LWI_CLASS_NORTH + (row + 1 == surface->rows) * LWI_CLASS_SOUTH +
           odd * LWI_CLASS_ODD;
}

static inline lwi_ring lwi_surface_ring(const lw_surface *surface, uint32_t cell)
{
    uint32_t ring = surface->kind == LW_SURFACE_SPHERE ? cell : lwi_surface_class(surface, cell);
    uint32_t at = surface->first[ring];
    return (lwi_ring){surface->first[ring + 1] - at, surface->step + at, surface->reach + at,
                      surface->border + at};
}

/* Whether the cell lies along an edge that does not wrap. */
static inline bool lwi_surface_on_border(const lw_surface *surface, uint32_t cell)
{
    return surface->open_edges && (lwi_surface_class(surface, cell) & surface->open_edges);
}

/* In m^2. */
static inline double lwi_surface_area(const lw_surface *surface, uint32_t cell)
{
    return surface->areas ? surface->areas[cell] : surface->pitch_x * surface->pitch_z;
}

/* The centre of a column and row, which may lie beyond the grid. Shifted and unshifted hexagons
 * lie a quarter of a cell to either side of where a square's centre would be. */
static inline lwi_vec3 lwi_grid_position(const lw_surface *surface, int32_t column, int32_t row)
{
    double x = column + 0.5 + surface->odd_rows * ((row & 1) * 0.5 - 0.25);
    double z = row + 0.5 + surface->odd_columns * ((column & 1) * 0.5 - 0.25);
    return (lwi_vec3){x * surface->pitch_x, 0, z * surface->pitch_z};
}

/* The cell's centre, in m. */
static inline lwi_vec3 lwi_surface_position(const lw_surface *surface, uint32_t cell)
{
    if (surface->kind == LW_SURFACE_SPHERE)
        return lwi_scale(surface->directions[cell], surface->radius);
    uint32_t row = lwi_surface_row(surface, cell);
    return lwi_grid_position(surface, (int32_t)(cell - row * surface->columns), (int32_t)row);
}

/* The shortest vector between two positions: across a wrap if that is nearer, and the chord on a
 * sphere. */
static inline lwi_vec3 lwi_surface_offset(const lw_surface *surface, lwi_vec3 from, lwi_vec3 to)
{
    lwi_vec3 offset = lwi_sub(to, from);
    if ((surface->wrap & LW_WRAP_X) && fabs(offset.x) > 0.5 * surface->width)
        offset.x -= surface->width * floor(offset.x / surface->width + 0.5);
    if ((surface->wrap & LW_WRAP_Z) && fabs(offset.z) > 0.5 * surface->depth)
        offset.z -= surface->depth * floor(offset.z / surface->depth + 0.5);
    return offset;
}

/* ---- Positions ----
 *
 * On a sphere a position may have any length, so a unit vector will do. A hint is a cell that may
 * be near, or LW_NO_CELL. It changes the time taken, never the result. */

/* The cell with the nearest centre. */
uint32_t lwi_surface_locate(const lw_surface *surface, lwi_vec3 position, uint32_t hint);

/* Weights from 0 to 1 that sum to 1. All four cells are valid; a spare one has no weight. */
typedef struct lwi_stencil {
    uint32_t cell[4];
    float weight[4];
} lwi_stencil;

/* Reads `hint`, which may be NULL, and leaves in it one for the next position. */
void lwi_surface_stencil(const lw_surface *surface, lwi_vec3 position, uint32_t *hint,
                         lwi_stencil *out);

/* For finite values. A constant layer gives exactly its value. */
static inline float lwi_stencil_apply(const lwi_stencil *stencil, const float *values)
{
    float base = values[stencil->cell[0]];
    return base + (stencil->weight[1] * (values[stencil->cell[1]] - base) +
                   stencil->weight[2] * (values[stencil->cell[2]] - base) +
                   stencil->weight[3] * (values[stencil->cell[3]] - base));
}

/* The unit vector at a latitude and longitude, in radians. */
lwi_vec3 lwi_direction(double latitude, double longitude);

/* In radians. A flat surface counts as an equirectangular map of the globe. */
void lwi_surface_lat_lon(const lw_surface *surface, lwi_vec3 position, double *latitude,
                         double *longitude);

/* As lw_surface_resample() with an LW_RESAMPLE_ mode, on plain arrays that do not overlap. It runs
 * in parallel in the context of `to`, so a job must not call it. It allocates nothing. */
void lwi_surface_resample(const lw_surface *from, const float *values, const lw_surface *to,
                          float *out, uint32_t mode);

/* ---- Layers ---- */

/* NULL unless there is a layer of that name and type. */
const void *lwi_surface_layer(const lw_surface *surface, const char *name, uint32_t type);

/* Makes sure that `extra` more layers can be adopted. */
lw_status lwi_surface_reserve_layers(lw_surface *surface, size_t extra, lw_error *error);

/* Takes over a block from lwi_alloc() as it is, and frees any layer of that name. The name must be
 * valid, and a new one must have been reserved for. */
void lwi_surface_adopt_layer(lw_surface *surface, const char *name, uint32_t type, void *values);

/* ---- Saves ---- */

/* The cells and layers, with a version of their own, for use inside any section. */
void lwi_surface_write(lwi_writer *writer, const lw_surface *surface);
lw_status lwi_surface_read(lw_context *context, lwi_reader *reader, lw_surface **surface,
                           lw_error *error);

#endif
