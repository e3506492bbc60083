/* An index of points on the unit sphere: the faces of a cube, each cut into square bins that are
 * numbered along a Hilbert curve. A sphere's cells are in the order of their bins, so this
 * numbering is part of the save format. */
#ifndef LWI_SURFACE_BINS_H
#define LWI_SURFACE_BINS_H

#include "core/maths.h"
#include "core/memory.h"
#include "core/vec3.h"

/* A tile is a square of 8 by 8 bins, which the curve visits in one go. */
#define LWI_TILE_SIDE 8
#define LWI_TILE_BINS (LWI_TILE_SIDE * LWI_TILE_SIDE)

#define LWI_FACE_SHIFT 29

typedef struct lwi_bins {
    uint32_t side;   /* Bins along a face's edge; a multiple of LWI_TILE_SIDE. */
    uint32_t count;  /* On all six faces. */
    uint32_t *rank;  /* Each bin's place along the curve within a face, row by row. */
    uint32_t *start; /* Each bin's first cell, then the number of cells. */
} lwi_bins;

/* Sizes the bins for so many cells, with every `start` 0. False if memory ran out. */
bool lwi_bins_init(lwi_bins *bins, uint32_t cells, lwi_scratch *blocks);

/* Lists the cells within a chord of `centre`. Returns their number, or 0 if they might not fit. */
uint32_t lwi_bins_gather(const lwi_bins *bins, const lwi_vec3 *directions, lwi_vec3 centre,
                         double chord, uint32_t *cells, uint32_t capacity);

static inline double lwi_squared_chord(lwi_vec3 a, lwi_vec3 b)
{
    lwi_vec3 chord = lwi_sub(a, b);
    return lwi_dot(chord, chord);
}

/* The row or column at a slope of -1 to 1 from a face's middle. The parabola is close to the arc
 * tangent, so that bins have much the same size. */
static inline uint32_t lwi_bins_line(const lwi_bins *bins, double slope)
{
    double angle = slope * (1.35 - 0.35 * fabs(slope));
    int32_t side = (int32_t)bins->side, line = (int32_t)((angle + 1) * (0.5 * side));
    return (uint32_t)LWI_MAX(LWI_MIN(line, side - 1), 0);
}

/* A direction's face, in the top three bits, and its bin there, counted row by row. Faces are in
 * the order +x, +y, +z, -x, -y, -z, so each touches the next. */
static inline uint32_t lwi_bins_square(const lwi_bins *bins, lwi_vec3 v)
{
    bool y_leads = fabs(v.y) > fabs(v.x);
    lwi_vec3 w = {y_leads ? v.y : v.x, y_leads ? v.z : v.y, y_leads ? v.x : v.z};
    bool z_leads = fabs(v.z) > fabs(w.x);
    w = (lwi_vec3){z_leads ? v.z : w.x, z_leads ? v.x : w.y, z_leads ? v.y : w.z};
    double face = (z_leads ? 2.0 : y_leads ? 1.0 : 0.0) + (w.x < 0 ? 3.0 : 0.0);
    double scale = 1 / fabs(w.x);
    return (uint32_t)(int32_t)face << LWI_FACE_SHIFT |
           (lwi_bins_line(bins, w.z * scale) * bins->side + lwi_bins_line(bins, w.y * scale));
}

/* That bin's number. */
static inline uint32_t lwi_bins_rank(const lwi_bins *bins, uint32_t square)
{
    return (square >> LWI_FACE_SHIFT) * bins->side * bins->side +
           bins->rank[square & ((1u << LWI_FACE_SHIFT) - 1)];
}

static inline uint32_t lwi_bins_find(const lwi_bins *bins, lwi_vec3 direction)
{
    return lwi_bins_rank(bins, lwi_bins_square(bins, direction));
}

#endif
