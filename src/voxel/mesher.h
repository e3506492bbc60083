/* Dual contouring of one chunk (Ju, Losasso, Schaefer and Warren 2002).
 *
 * An edge whose ends differ in sign has a *crossing*, with a position and a normal. On each face of
 * a cell the crossings pair up into segments, and the segments close into loops. Each loop is a
 * *patch*, and has one vertex. The patches round a crossing make a quad.
 *
 * A chunk needs nothing of its neighbours' insides. Its mesh ends on its own faces, in a *rim* made
 * of the segments there. Where a finer chunk touches it (a *contact*), it divides its faces and
 * edges to that chunk's lattice, and so finds the same crossings and the same rim, bit for bit.
 *
 * Nearly every cell is *simple*: it has one patch and touches no contact, and the kernels deal with
 * it in bulk. The others are *rough*, and are traced one at a time. */
#ifndef LWI_MESHER_H
#define LWI_MESHER_H

#include "core/bits.h"
#include "core/dispatch.h"
#include "core/memory.h"
#include "core/mesh.h"
#include "voxel/field.h"

/* Places in a chunk are counted from its lowest corner, in this many steps to a voxel: the lattice
 * of the finest chunk that may touch it. */
#define LWI_STEPS (1 << LW_CHUNK_MAX_LEVEL_STEP)
#define LWI_SPAN (LWI_STEPS * LW_CHUNK_SIDE)

/* The map of cells has a border of one, which stays 0. */
#define LWI_MAP_SIDE (LW_CHUNK_SIDE + 2)

/* The share of an edge that a crossing keeps from its ends, and of a voxel that a patch's vertex
 * keeps from its cell's walls. Both are more than snapping moves a vertex, so none ever meet. */
#define LWI_EDGE_MARGIN 0.005f
#define LWI_CELL_MARGIN 0.0045f

/* Arrays that kernels read have this many spare items. */
#define LWI_SPARE 16

#define LWI_NONE UINT32_MAX

/* An array that keeps its memory from chunk to chunk. */
#define LWI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses) */                                         \
        size_t count, capacity;                                                                    \
    }

/* Makes room for so many more items; false if memory is short. */
#define LWI_RESERVE(mesher, array, more)                                                           \
    ((array).count + (more) <= (array).capacity ||                                                 \
     lwi_grow((mesher)->context, &(array).at, &(array).capacity, (array).count + (more),           \
              sizeof *(array).at))

typedef struct lwi_contact {
    int32_t least[3], most[3]; /* Steps: the part of the chunk's boundary that it touches. */
    uint32_t depth;            /* Levels by which it is finer. */
    size_t first;              /* Of its samples. */
} lwi_contact;

/* An edge of a contact's lattice that the surface crosses. */
typedef struct lwi_fine_edge {
    int32_t corner[3];
    uint16_t axis, depth;
    float ends[2];
} lwi_fine_edge;

/* The chunk's own come first, by axis and then as its samples run. The fine edges' follow. */
typedef struct lwi_crossings {
    uint32_t count, own;
    int32_t *corner[3]; /* Steps: the edge's lower end. */
    int32_t *axis;
    float *ends[2]; /* The densities there and at the upper end. */
    float *share;   /* How far along the edge it lies. */
    float *normal[3];
    uint32_t
        *highest_cell; /* For its own: the place in the map of the highest of the four round it. */
    uint32_t *ring;    /* Its place in `rings`, or LWI_NONE. */
    uint32_t *vertex;  /* Its own, if it has needed one; or LWI_NONE. */
    uint32_t *leaving; /* While a cell is traced: the segment that starts here. */
} lwi_crossings;

/* A cell's face, or a part of one, with the crossings round it: counter-clockwise from its lowest
 * corner, as seen from the high side of `axis`. */
typedef struct lwi_square {
    int32_t corner[3];
    uint8_t axis, depth;
    bool high;         /* It is on its cell's high side. */
    bool starts_solid; /* At its lowest corner. */
    uint32_t first, count;
} lwi_square;

/* A cell, as x | y << 8 | z << 16, and its squares. A simple one lists only those of the rim. */
typedef struct lwi_outline {
    uint32_t cell, first, count;
} lwi_outline;

/* Seen from outside its cell, it has the solid on its right. */
typedef struct lwi_segment {
    uint32_t from, to, square, patch;
} lwi_segment;

/* What rough cells have put round a crossing: a patch for each of the four cells, counter-clockwise
 * from the lowest; and for the face after each, the place in `splits` of its segment. */
typedef struct lwi_ring_of_four {
    uint32_t patch[4], split[4];
} lwi_ring_of_four;

/* Eight of a patch's sums over its crossings, whose planes are n . x = d in voxels from the chunk's
 * centre. The first half is nx nx, nx ny, nx nz, ny ny, ny nz, nz nz, nx d, ny d. The second is nz
 * d, the position, the normal, and 1. */
typedef struct lwi_sums {
    float term[8];
} lwi_sums;

#define LWI_QEF_TERMS(n, p, d, one)                                                                \
    {                                                                                              \
        (n)[0] * (n)[0], (n)[0] * (n)[1], (n)[0] * (n)[2], (n)[1] * (n)[1], (n)[1] * (n)[2],       \
            (n)[2] * (n)[2], (n)[0] * (d), (n)[1] * (d), (n)[2] * (d), (p)[0], (p)[1], (p)[2],     \
            (n)[0], (n)[1], (n)[2], one                                                            \
    }

/* A patch whose planes meet outside its cell, and where: in voxels from the chunk's centre. */
typedef struct lwi_stray {
    uint32_t patch;
    float place[3];
} lwi_stray;

/* For a batch of crossings while their roots are sought. */
typedef struct lwi_bracket {
    float share[2], density[2];
} lwi_bracket;

typedef struct lwi_root_room {
    lwi_bracket brackets[LWI_PROBES];
    float residual[LWI_PROBES + LWI_SPARE];
    float gradient[LWI_PROBES + LWI_SPARE][3];
} lwi_root_room;

typedef struct lwi_mesher lwi_mesher;

typedef struct lwi_scan_table {
    /* Fills `solid`, and says whether the signs differ anywhere. */
    bool (*find_signs)(lwi_mesher *mesher);
    /* Fills `active` and `first_crossing`, adds to `rough`, and counts the simple cells. */
    uint32_t (*classify)(lwi_mesher *mesher);
    /* Gives each simple cell its patch. */
    void (*list_cells)(lwi_mesher *mesher);
    void (*list_crossings)(lwi_mesher *mesher);
} lwi_scan_table;

/* These two set the shares and normals of crossings: of an array's, and of all others. */
typedef struct lwi_differences_table {
    void (*find)(lwi_mesher *mesher);
} lwi_differences_table;

typedef struct lwi_roots_table {
    lw_status (*find)(lwi_mesher *mesher);
} lwi_roots_table;

typedef struct lwi_qef_table {
    /* Adds the chunk's own crossings to the sums of the simple cells. */
    void (*gather)(lwi_mesher *mesher);
    /* Writes each patch's vertex, within its cell, and lists the strays. */
    void (*solve)(lwi_mesher *mesher);
} lwi_qef_table;

LWI_DECLARE_KERNELS(lwi_scan_table, lwi_scan);
LWI_DECLARE_KERNELS(lwi_differences_table, lwi_differences);
LWI_DECLARE_KERNELS(lwi_roots_table, lwi_roots);
LWI_DECLARE_KERNELS(lwi_qef_table, lwi_qef);

struct lwi_mesher {
    lw_context *context;
    const lw_voxel *voxel;
    lw_error *error;
    lwi_draft *draft;
    lw_chunk chunk;
    lwi_lattice lattice;
    double size; /* Metres: a voxel. */
    /* Metres: the power of two to which vertices are snapped, from 2^-9 to 2^-8 of a voxel. */
    double snap;
    double origin[3];
    float centre[3]; /* Snaps from the origin to the chunk's true centre. */

    const float *samples; /* `room`, or the host's own. */
    size_t stride[3];

    /* Rows of bits along x, by z and y. */
    uint64_t solid[LWI_CORNERS][LWI_CORNERS];
    uint32_t active[LW_CHUNK_SIDE][LW_CHUNK_SIDE];  /* Cells whose corners differ. */
    uint32_t touched[LW_CHUNK_SIDE][LW_CHUNK_SIDE]; /* By a contact. */
    uint32_t rough[LW_CHUNK_SIDE][LW_CHUNK_SIDE];
    uint32_t first_crossing[3][LWI_CORNERS][LWI_CORNERS];
    /* 1 more than a simple cell's patch, and 0 for a rough one. Stale where a cell is not active.
     */
    uint16_t map[LWI_MAP_SIDE * LWI_MAP_SIDE * LWI_MAP_SIDE];

    lwi_crossings crossings;
    uint32_t
        simple_count; /* The simple cells' patches come first. A patch's number is its vertex's. */
    LWI_ARRAY(uint32_t) crossing_room, cells /* Of each patch. */, perimeters, nearby, fine_table;
    LWI_ARRAY(lwi_sums) sums[2]; /* From 1 for the patches; 0 takes what belongs to none. */
    LWI_ARRAY(lwi_contact) contacts;
    LWI_ARRAY(float) contact_samples;
    LWI_ARRAY(lwi_fine_edge) fine_edges;
    LWI_ARRAY(lwi_square) squares;
    LWI_ARRAY(lwi_outline) outlines;
    /* The cell in hand; the chunk's rim; and those that share an inner face with another segment,
     * and so get a vertex, lest two patches be joined twice. */
    LWI_ARRAY(lwi_segment) segments, rim, splits;
    LWI_ARRAY(lwi_ring_of_four) rings;
    LWI_ARRAY(lwi_stray) strays;
    LWI_ARRAY(uint8_t) depths; /* Of each vertex. */
    bool has_sliver;
    bool has_normals; /* The field is more than a bare array, and can be asked between corners. */

    lwi_probes probes;
    lwi_root_room roots;
    float room[LWI_LATTICE];
};

lwi_mesher *lwi_mesher_create(lw_context *context);
void lwi_mesher_destroy(void *mesher);

/* The arguments have been checked. */
lw_status lwi_mesh_chunk(lwi_mesher *mesher, const lw_voxel *voxel, const lw_chunk_layout *layout,
                         const lw_chunk *chunk, double max_error, lw_mesh *mesh, lw_error *error);

lw_status lwi_check_max_error(double max_error, lw_error *error);

/* ---- The steps, in order. Those that give false are short of memory. ---- */

/* Samples the contacts, lets them overrule the chunk's own samples, and marks the cells. */
lw_status lwi_sample_seams(lwi_mesher *mesher, const lw_chunk_layout *layout);
/* Lists the squares of the rough cells and of the rim, and the fine edges on them. */
bool lwi_outline_cells(lwi_mesher *mesher);
/* Gives the rough cells their patches, and lists the rim. */
bool lwi_trace_patches(lwi_mesher *mesher);
/* Lets strays out of their cells where the field agrees, and keeps all vertices apart. */
lw_status lwi_settle_vertices(lwi_mesher *mesher);
void lwi_draw_quads(lwi_mesher *mesher);
void lwi_draw_rim(lwi_mesher *mesher);
void lwi_mend_slivers(lwi_mesher *mesher);
lw_status lwi_paint_vertices(lwi_mesher *mesher);

/* ---- Between those steps ---- */

/* Fills `nearby` with the contacts that touch a cell. */
bool lwi_find_nearby(lwi_mesher *mesher, const int32_t corner[3]);
/* The sample of the finest of those at a place, if it has one there. */
bool lwi_fine_sample(const lwi_mesher *mesher, const int32_t place[3], float *density);

/* Moves a vertex of this chunk's alone to a place nearby that no other vertex can have. */
void lwi_make_unique(const lwi_mesher *mesher, uint32_t vertex);
/* Adds a vertex on the lattice of the chunks `depth` levels finer; `place` is in steps, and is
 * split in two so that the sum rounds as it does in those chunks. */
uint32_t lwi_add_shared_vertex(lwi_mesher *mesher, const int32_t place[3], const double beyond[3],
                               uint32_t depth, const float normal[3]);
uint32_t lwi_crossing_vertex(lwi_mesher *mesher, uint32_t crossing);
void lwi_add_triangle(lwi_mesher *mesher, uint32_t a, uint32_t b, uint32_t c);
bool lwi_is_sliver(const lwi_mesher *mesher, const uint32_t corners[3]);
void lwi_mean_normal(const lwi_mesher *mesher, const lwi_segment *segment, float normal[3]);

static inline uint32_t lwi_crossing_depth(const lwi_mesher *mesher, uint32_t crossing)
{
    uint32_t own = mesher->crossings.own;
    return crossing < own ? 0 : mesher->fine_edges.at[crossing - own].depth;
}

/* Steps from `from` to a crossing. */
static inline void lwi_crossing_offset(const lwi_mesher *mesher, uint32_t crossing,
                                       const int32_t from[3], float offset[3])
{
    const lwi_crossings *all = &mesher->crossings;
    float along = all->share[crossing] * (float)(LWI_STEPS >> lwi_crossing_depth(mesher, crossing));
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (float)(all->corner[axis][crossing] - from[axis]) +
                       (axis == all->axis[crossing] ? along : 0);
}

static inline void lwi_crossing_normal(const lwi_mesher *mesher, uint32_t crossing, float normal[3])
{
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = mesher->crossings.normal[axis][crossing];
}

/* Metres in the world, along an axis, of a place in steps. */
static inline double lwi_world_place(const lwi_mesher *mesher, int axis, int32_t place,
                                     double beyond)
{
    return ((double)(mesher->lattice.first[axis] * LWI_STEPS + place) + beyond) *
           (mesher->size / LWI_STEPS);
}

/* The edges along `axis` from a row of corners that have crossings. */
static inline uint64_t lwi_crossed_edges(const lwi_mesher *mesher, int axis, uint32_t y, uint32_t z)
{
    uint64_t row = mesher->solid[z][y];
    return axis == 0 ? (uint32_t)(row ^ row >> 1)
                     : row ^ mesher->solid[z + (axis == 2)][y + (axis == 1)];
}

static inline float lwi_own_sample(const lwi_mesher *mesher, size_t x, size_t y, size_t z)
{
    return mesher->samples[x + y * mesher->stride[1] + z * mesher->stride[2]];
}

#define LWI_MAP_PLACE(x, y, z) ((((z) + 1) * LWI_MAP_SIDE + (y) + 1) * LWI_MAP_SIDE + (x) + 1)

/* The map's entries for the four cells round one of the chunk's own crossings. */
static inline void lwi_cells_round(const lwi_mesher *mesher, uint32_t crossing, uint32_t entries[4])
{
    static const ptrdiff_t strides[5] = {1, LWI_MAP_SIDE, LWI_MAP_SIDE * LWI_MAP_SIDE, 1,
                                         LWI_MAP_SIDE};
    const lwi_crossings *all = &mesher->crossings;
    const uint16_t *highest = mesher->map + all->highest_cell[crossing];
    ptrdiff_t u = strides[all->axis[crossing] + 1], v = strides[all->axis[crossing] + 2];
    entries[0] = highest[-u - v];
    entries[1] = highest[-v];
    entries[2] = highest[0];
    entries[3] = highest[-u];
}

/* A cell's lowest corner, in steps. */
static inline void lwi_cell_corner(uint32_t cell, int32_t corner[3])
{
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = (int32_t)(cell >> 8 * axis & 255) * LWI_STEPS;
}

static inline bool lwi_on_rim(const lwi_square *square)
{
    return square->corner[square->axis] % LWI_SPAN == 0;
}

#endif
