/* A field of splats on the unit sphere, as its parts see it.
 *
 * Distances are chords, which stay accurate for small splats where a dot product would not. Heights
 * are summed as integers, so the order in which splats are found cannot change a result. */
#ifndef LWI_SPLAT_H
#define LWI_SPLAT_H

#include "core/dispatch.h"

#include <stdbool.h>
#include <world/noise.h>

/* A splat's full height. With LW_MAX_SPLATS in one place, 32 bits hold 16 standard deviations. */
#define LWI_SPLAT_HEIGHT 65536.0f

/* Children of a node: one vector at the widest level. */
#define LWI_SPLAT_FAN 16

/* Enough for LW_MAX_SPLATS. */
#define LWI_SPLAT_LEVELS 6

/* Added to a bounding radius; well above the rounding error of a float chord. */
#define LWI_SPLAT_MARGIN 4e-6f

typedef struct lwi_disc {
    float centre[3];
    float chord;  /* From the centre to the rim. */
    float height; /* Plus or minus LWI_SPLAT_HEIGHT. */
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

typedef struct lwi_splat_sampler {
    void (*points)(const lw_splat *splat, const double *positions, size_t count, float *out);
} lwi_splat_sampler;

LWI_DECLARE_KERNELS(lwi_splat_sampler, lwi_splat_sum);

struct lw_splat {
    lw_splat_desc desc;
    const lwi_splat_sampler *sampler;
    lwi_splat_tree tree;
    float mean, scale; /* The field is (sum - mean) * scale. */
    float chord_sum;   /* Of all the splats; with `cover` it predicts the cost of a search. */
    float cover;       /* Splats over a point, on average. */
};

/* Takes coordinates in an array an axis; flat domains do not read axes[2]. Allocates nothing. */
void lwi_splat_planar(const lw_splat *splat, const double *const axes[3], size_t count, float *out);

/* Safe bounds over a box, whose corners may be infinite. Allocates nothing. */
void lwi_splat_bounds(const lw_splat *splat, const double least[3], const double most[3],
                      float *low, float *high);

/* Splat number `index` of a valid descriptor. */
lwi_disc lwi_splat_on_sphere(const lw_splat_desc *desc, uint32_t index);

/* False if memory runs out, and then there is nothing to free. */
bool lwi_splat_tree_build(lw_context *context, const lwi_disc *discs, uint32_t count,
                          lwi_splat_tree *tree);

void lwi_splat_tree_free(lwi_splat_tree *tree);

#endif
