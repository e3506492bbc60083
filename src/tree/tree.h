/* A plant's skeleton. Every length in this folder is a share of the plant's height, and becomes
 * metres only as it is handed out. */
#ifndef LWI_TREE_H
#define LWI_TREE_H

#include "core/dispatch.h"
#include "core/maths.h"
#include "core/random.h"
#include "core/vec3.h"

#include <stdbool.h>
#include <world/flora.h>

#define LWI_GOLDEN_ANGLE 2.399963229728653 /* between one leaf or limb and the next */
#define LWI_TREE_FOOTING 0.035             /* how far below the ground a plant starts */
#define LWI_TREE_UP ((lwi_vec3){0, 1, 0})

enum {
    LWI_MOST_LOBES = 112,
    LWI_FROND_JOINTS = 9, /* A frond's or a blade's follow one another in the array. */
    LWI_ROOT_JOINTS = 9   /* Likewise those on a buttress's ridge. */
};

typedef struct lwi_joint {
    lwi_vec3 at;
    double radius;
    uint32_t parent;
    uint32_t heir; /* The child in which its branch goes on; 0 at a tip. */
    uint32_t load; /* The joints that it carries, itself included. */
    uint8_t part, lobe;
    uint8_t sprouts; /* Children so far, in this round of colonization. */
} lwi_joint;

/* An ellipsoid of foliage. A crown is the union of its lobes. */
typedef struct lwi_lobe {
    lwi_vec3 centre, axes[3];
} lwi_lobe;

struct lw_tree {
    lw_context *context;
    const struct lwi_tree_kernels *kernels;
    uint32_t form, points;
    uint64_t key;
    double metres; /* The height. */
    double crown_radius, trunk_height, trunk_radius, foliage;
    lwi_vec3 least, most;

    lwi_joint *joints;
    uint32_t joint_count, joint_capacity;
    /* The stems come first. From here on are buttresses, or the fronds of a plant that has them. */
    uint32_t stem_count;
    double frond_width; /* From the midrib to the edge; 0 if it has no fronds. */

    uint32_t *twigs; /* The joints that bear leaves. */
    uint32_t twig_count;
    double leaf_area; /* Of them all, at a foliage of 1. */

    lwi_lobe lobes[LWI_MOST_LOBES];
    uint32_t lobe_count;
};

/* What a tree's key is drawn on for. */
enum {
    LWI_DRAW_LOBES,
    LWI_DRAW_POINTS,
    LWI_DRAW_STEMS,
    LWI_DRAW_SHOOTS,
    LWI_DRAW_ROOTS,
    LWI_DRAW_FRONDS,
    LWI_DRAW_LEAVES,
    LWI_DRAW_BARK
};

static inline uint64_t lwi_tree_key(const lw_tree *tree, uint64_t purpose, uint64_t index)
{
    return lwi_draw(lwi_draw(tree->key, purpose), index);
}

static inline double lwi_between(uint64_t key, uint64_t index, double least, double most)
{
    return lwi_lerp(least, most, lwi_uniform(key, index));
}

/* A point of the cube from -1 to 1, never on an axis. */
static inline lwi_vec3 lwi_jitter(uint64_t key, uint64_t index)
{
    uint64_t bits = lwi_draw(key, index);
    lwi_vec3 whole = {(int32_t)(bits & 0xfffff), (int32_t)(bits >> 20 & 0xfffff),
                      (int32_t)(bits >> 40 & 0xfffff)};
    return lwi_scale(lwi_sub(whole, (lwi_vec3){524287.5, 524287.5, 524287.5}), 0x1p-19);
}

static inline lwi_vec3 lwi_along(lwi_vec3 from, lwi_vec3 direction, double distance)
{
    return lwi_add(from, lwi_scale(direction, distance));
}

/* The direction at a turn about +y from +x, and a rise above the level. */
static inline lwi_vec3 lwi_bearing(double turn, double rise)
{
    double level = lwi_cos(rise);
    return (lwi_vec3){level * lwi_cos(turn), lwi_sin(rise), level * lwi_sin(turn)};
}

static inline lwi_vec3 lwi_lobe_point(const lwi_lobe *lobe, lwi_vec3 in_ball)
{
    lwi_vec3 at = lwi_along(lobe->centre, lobe->axes[0], in_ball.x);
    return lwi_along(lwi_along(at, lobe->axes[1], in_ball.y), lobe->axes[2], in_ball.z);
}

/* There must be room. Gives the new joint's index. */
static inline uint32_t lwi_tree_join(lw_tree *tree, uint32_t parent, lwi_vec3 at, uint8_t part)
{
    tree->joints[tree->joint_count] = (lwi_joint){.at = at, .parent = parent, .part = part};
    return tree->joint_count++;
}

/* ---- Space colonization ---- */

/* A point as it is scattered. */
typedef struct lwi_attractor {
    float at[3];
    uint16_t cell, lobe;
} lwi_attractor;

/* Each array has room for whole vectors. */
typedef struct lwi_attractors {
    float *at[3];
    float *square;     /* Of the distance to `nearest`, or of the reach while there is none. */
    uint32_t *nearest; /* The first of the nearest buds within reach, or 0. */
    uint32_t *origin;  /* Its cell, times 256, and its lobe. */
} lwi_attractors;

typedef struct lwi_colony {
    lw_tree *tree;
    lwi_attractors points; /* Those not yet reached, in the order of their cells. */
    uint32_t point_count;
    uint32_t first_bud; /* Earlier joints are bare trunk. */
    double step, reach, kill_distance;
    double corner[3], cells_per_length[3];
    uint32_t cells[3], *cell_starts;
} lwi_colony;

/* Brings every point's `nearest` up to date, now that there are joints from `first_new` on. */
typedef void lwi_search_fn(lwi_colony *colony, uint32_t first_new);

static inline uint32_t lwi_colony_cell(const lwi_colony *c, int axis, double at)
{
    return (uint32_t)lwi_clamp((at - c->corner[axis]) * c->cells_per_length[axis], 0,
                               c->cells[axis] - 1);
}

typedef struct lwi_tree_kernels {
    void (*visit_points)(const lwi_colony *colony, uint32_t first_new);
} lwi_tree_kernels;

LWI_DECLARE_KERNELS(lwi_tree_kernels, lwi_tree_search);

lwi_search_fn lwi_search_cells;

/* Grows the tree toward so many new points in its lobes. The caller sets the colony's tree, count,
 * first bud and three lengths. False if memory is short. */
bool lwi_colonize(lwi_colony *colony, lwi_search_fn *search);

/* lw_tree_create() with a search of the caller's, so that ours can be held against a plain one. */
lw_status lwi_tree_create(lw_context *context, const lw_tree_desc *desc, lwi_search_fn *search,
                          lw_tree **tree, lw_error *error);

/* ---- The steps of growth ---- */

void lwi_crown_shape(lw_tree *tree);
double lwi_crown_volume(const lw_tree *tree);
void lwi_crown_scatter(const lw_tree *tree, lwi_attractor *points, uint32_t count);

bool lwi_grow_woody(lw_tree *tree, lwi_search_fn *search);
void lwi_grow_stems(lw_tree *tree);

/* These work on the stems. The first sets each joint's load and heir, which the others need. */
void lwi_tree_weigh(lw_tree *tree);
void lwi_tree_smooth(lw_tree *tree);
void lwi_tree_thicken(lw_tree *tree);

#endif
