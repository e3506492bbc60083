/* A field of splats, as its parts see it.
 *
 * Heights are summed as integers, so the order in which splats are found cannot change a result.
 * On the sphere, distances are chords, which stay accurate for small splats where a dot product
 * would not. On flat domains, positions are rounded to whole quanta, so that a splat's offset from
 * a sample is exact however far out both lie. Every draw and order of operations is frozen. */
#ifndef LWI_SPLAT_H
#define LWI_SPLAT_H

#include "core/dispatch.h"
#include "core/maths.h"

#include <stdbool.h>
#include <world/noise.h>

/* A splat's full height. With LW_SPLAT_MAX_COUNT in one place, 32 bits hold 16 standard deviations.
 */
#define LWI_SPLAT_HEIGHT 65536

/* Points that are sampled together. */
#define LWI_SPLAT_BLOCK 256

/* A splat's traits are 32 random bits. The top one says that it lowers the ground. */
static inline int32_t lwi_splat_height(uint32_t traits)
{
    return traits >> 31 ? -LWI_SPLAT_HEIGHT : LWI_SPLAT_HEIGHT;
}

/* ---- The sphere ---- */

/* Children of a node: one vector at the widest level. */
#define LWI_SPLAT_FAN 16

/* Enough for LW_SPLAT_MAX_COUNT. */
#define LWI_SPLAT_LEVELS 6

/* Added to a bounding radius; well above the rounding error of a float chord. */
#define LWI_SPLAT_MARGIN 4e-6f

typedef struct lwi_disc {
    float centre[3];
    float chord; /* From the centre to the rim. */
    uint32_t traits;
} lwi_disc;

/* A node's children, each bounded by a ball. Unused ones lie far from the sphere. */
typedef struct lwi_splat_node {
    float centre[3][LWI_SPLAT_FAN];
    float radius[LWI_SPLAT_FAN];
} lwi_splat_node;

/* What the splats under a node of level 0 have besides their balls. */
typedef struct lwi_splat_leaf {
    float falloff[LWI_SPLAT_FAN]; /* One over the chord squared. */
    float height[LWI_SPLAT_FAN];
} lwi_splat_leaf;

/* Child c of node n is node n * LWI_SPLAT_FAN + c of the level below. The top is one node. */
typedef struct lwi_splat_tree {
    lwi_splat_node *levels[LWI_SPLAT_LEVELS]; /* One block, which levels[0] owns. */
    lwi_splat_leaf *leaves;
    uint32_t top;
} lwi_splat_tree;

/* ---- Flat domains ---- */

/* Quanta along `extent`. An offset within a splat is then exact as a float. */
#define LWI_SPLAT_QUANTA 16777216

/* The widest window, in quanta. Offsets from its corner fit 32 bits with room to spare. */
#define LWI_WIDEST_WINDOW 1073741824

/* Doublings from the least radius allowed to the greatest. */
#define LWI_SPLAT_CLASSES 13

/* The plane draws a class's radii from a table with so many intervals. */
#define LWI_RADIUS_STEPS 16

/* More than a cell of the plane ever holds. */
#define LWI_CELL_ROOM 24

/* A flat splat, in quanta. */
typedef struct lwi_patch {
    int32_t x, y, radius;
    uint32_t traits;
} lwi_patch;

/* The direction in which a tile's fault steps up, if its traits raise the ground. */
static inline void lwi_patch_normal(const lwi_patch *patch, double normal[2])
{
    double angle = (patch->traits & 0xffffff) * (LWI_PI / 0x1000000);
    normal[0] = lwi_cos(angle);
    normal[1] = lwi_sin(angle);
}

/* The splats of one doubling of radius have a grid of their own, so that a search for small ones
 * need not reach as far as the largest. */
typedef struct lwi_size_class {
    int64_t cell;       /* A cell's side, in quanta. */
    int32_t reach;      /* No radius is greater. */
    uint32_t first_bin; /* Tile: where its cells start in `bins`. */
    uint64_t key;       /* Plane: this and the rest. */
    double per_cluster;
    double radii[LWI_RADIUS_STEPS + 1];
} lwi_size_class;

/* An endless fault of the plane. The ground is raised where normal . position > offset. */
typedef struct lwi_fault {
    double normal[2], offset;
} lwi_fault;

typedef struct lwi_splat_flat {
    double quanta_per_metre;
    double density; /* Splats a square quantum. */
    double radius_mean, radius_mean_square;
    uint32_t class_count;
    lwi_size_class classes[LWI_SPLAT_CLASSES];
    lwi_patch *patches;              /* Tile: sorted by class, row and column. */
    uint32_t *bins;                  /* Tile: each cell's first patch, and one more. */
    lwi_fault *faults;               /* Plane of faults, which has no classes. */
    uint64_t cluster_key;            /* Plane. */
    double cluster_radius;           /* Plane; quanta. */
    uint32_t at_most[LWI_CELL_ROOM]; /* Plane: the chance of so many in a cell or fewer, in 2^32. */
} lwi_splat_flat;

/* A rectangle of quanta, with its edges. */
typedef struct lwi_window {
    int64_t least[2], most[2];
} lwi_window;

/* Takes splats whose centres are given from the window's least corner. */
typedef void lwi_patches_fn(void *user, const lwi_patch *patches, uint32_t count);

/* ---- The field ---- */

/* Point i has the coordinates axes[...][i * stride]. No warp is applied. */
typedef struct lwi_splat_sampler {
    void (*points)(const lw_splat *splat, const double *const axes[3], size_t stride, size_t count,
                   float *out);
} lwi_splat_sampler;

/* For an unwarped flat field and a box of finite positions. False if memory runs out. */
typedef struct lwi_splat_painter {
    bool (*grid)(const lw_splat *splat, const lw_noise_grid_desc *box, float *out);
} lwi_splat_painter;

LWI_DECLARE_KERNELS(lwi_splat_sampler, lwi_splat_sum);
LWI_DECLARE_KERNELS(lwi_splat_sampler, lwi_splat_flat_sum);
LWI_DECLARE_KERNELS(lwi_splat_painter, lwi_splat_paint);

struct lw_splat {
    lw_splat_desc desc; /* With the defaults resolved. Its arrays are the two below. */
    float *table, *guide;
    lw_context *context;
    const lwi_splat_sampler *sampler;
    const lwi_splat_painter *painter;
    lw_splat *warps[3]; /* One an axis, or none. */
    uint32_t profile;   /* The descriptor's, but faults on the sphere are cylinders. */
    float cone_slope;   /* Full heights a radius. */
    float mean, scale;  /* The field is (sum - mean) * scale. */
    double guide_gain;  /* Times the guide, the share of raising splats less that of lowering. */
    float chord_sum;    /* Sphere: with `cover` it predicts the cost of a search. */
    float cover;        /* Sphere: splats over a point, on average. */
    lwi_splat_tree tree;
    lwi_splat_flat flat;
};

static inline uint32_t lwi_splat_dimensions(const lw_splat *splat)
{
    return splat->desc.domain == LW_SPLAT_SPHERE ? 3 : 2;
}

static inline float lwi_splat_value(const lw_splat *splat, uint32_t sum)
{
    return ((float)(int32_t)sum - splat->mean) * splat->scale;
}

static inline double lwi_box_position(const lw_noise_grid_desc *box, int axis, uint32_t i)
{
    return box->origin[axis] + (double)(box->first[axis] + i) * box->step[axis];
}

/* Takes coordinates in an array an axis; flat domains do not read axes[2]. Allocates nothing. */
void lwi_splat_planar(const lw_splat *splat, const double *const axes[3], size_t count, float *out);

/* Safe bounds over a box, whose corners may be infinite. Allocates nothing. */
void lwi_splat_bounds(const lw_splat *splat, const double least[3], const double most[3],
                      float *low, float *high);

/* Checks a caller's descriptor, and gives it with every default resolved. */
lw_status lwi_splat_desc_read(const lw_splat_desc *desc, lw_splat_desc *full, lw_error *error);

#endif
