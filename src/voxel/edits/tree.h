/* The edits, as an octree whose nodes never change once they are made. A change copies the path to
 * what it touches, so an old root is a whole earlier state: for undo, or for another thread.
 *
 * A leaf holds, in order, the shapes that reach its cube. When it has too many it splits, and the
 * smallest leaves are baked. NULL is a cube without edits. Every cube of a page's size is wrapped
 * in a page, whose content a store may hold in place of memory. */
#ifndef LWI_TREE_H
#define LWI_TREE_H

#include "voxel/edits/baked.h"
#include "voxel/edits/shape.h"

/* A cube's side is 2 to the power of its `scale`, in voxels. */
#define LWI_ROOT_SCALE 35
#define LWI_PAGE_SCALE 6

#define LWI_MOST_SHAPES 32 /* In a leaf. */

typedef struct lwi_cube {
    int64_t corner[3];
    uint32_t scale;
    bool in_page; /* The page has been opened. */
} lwi_cube;

/* The origin lies a third of the way into the root. Were it a corner of the largest cubes, an edit
 * near it would lie at the ends of eight long paths. */
#define LWI_ROOT_LOW (-0x2aaaaaac0)
#define LWI_ROOT_CUBE                                                                              \
    ((lwi_cube){{LWI_ROOT_LOW, LWI_ROOT_LOW, LWI_ROOT_LOW}, LWI_ROOT_SCALE, false})

typedef enum lwi_node_kind {
    LWI_LEAF,
    LWI_BRANCH,
    LWI_PAGE
} lwi_node_kind;

/* The one part of the tree that changes: under its store's lock, once it has a store. */
typedef struct lwi_page {
    struct lwi_node *content; /* NULL while only the store has it. */
    struct lwi_store *store;  /* Fixed when the page is made; may be NULL. */
    uint64_t serial;          /* Its name in the store; 0 until it is written. */
    size_t bytes;
    struct lwi_page *next, *previous; /* In one of the store's lists. */
} lwi_page;

typedef struct lwi_node {
    lwi_atomic users;
    uint64_t hash;     /* Of what it holds, without the revisions. */
    uint64_t revision; /* Of the last change within it. */
    /* The last revision that did more than append shapes to it or replace its children. A copy that
     * is older than that needs the whole of it. */
    uint64_t remade;
    uint8_t kind;
    uint8_t actions;  /* Of all within it. */
    uint16_t count;   /* Of shapes. */
    lwi_baked *baked; /* What a leaf's shapes come after; may be NULL. */
    lwi_page *page;
    union {
        struct lwi_node *child;
        lwi_shape *shape;
    } items[];
} lwi_node;

/* What every change of the tree needs. After a failure the functions give NULL and do no more, so
 * `status` is tested once at the end. */
typedef struct lwi_change {
    const lw_voxel *voxel;
    struct lwi_store *store;
    uint64_t revision;
    lw_status status;
    lw_error *error;
} lwi_change;

/* These two take NULL. */
lwi_node *lwi_node_share(lwi_node *node);
void lwi_node_release(lwi_node *node);

/* A leaf takes its own shares of what it is given. A branch and a page take over the caller's, even
 * when they fail. Each gives NULL if it would hold nothing. */
lwi_node *lwi_make_leaf(lwi_change *change, lwi_baked *baked, lwi_shape *const *shapes,
                        size_t count, uint64_t remade);
lwi_node *lwi_make_branch(lwi_change *change, lwi_node *children[8], uint64_t remade);
lwi_node *lwi_make_page(lwi_change *change, lwi_node *content, uint64_t remade);
/* A page whose content is in the store alone. The caller sets its hash and actions. */
lwi_node *lwi_make_absent_page(lwi_change *change, uint64_t remade);

/* A share of a page's content, read from the store if need be. */
lw_status lwi_open_page(const lw_voxel *voxel, const lwi_node *node, lwi_cube cube,
                        lwi_node **content, lw_error *error);
/* The same within a change, for any node at a page's cube: NULL stays NULL. */
lwi_node *lwi_page_content(lwi_change *change, const lwi_node *node, lwi_cube cube);

/* A new root with one more shape. The old root stays the caller's. */
lwi_node *lwi_insert(lwi_change *change, lwi_node *root, lwi_shape *shape);
/* The same for several, and it takes over the caller's share of the root. */
lwi_node *lwi_insert_all(lwi_change *change, lwi_node *root, lwi_shape *const *shapes,
                         size_t count);
/* A share of what a node, which is no page, holds for one of its cube's children. */
lwi_node *lwi_part_of(lwi_change *change, lwi_node *node, lwi_cube cube, int which);

/* A root that holds what `target` does, with the revisions of a change from `now`. */
lwi_node *lwi_restore(lwi_change *change, lwi_node *now, lwi_node *target);

#define LWI_MOST_BOXES 16

typedef struct lwi_boxes {
    lw_box at[LWI_MOST_BOXES];
    size_t count;
} lwi_boxes;

/* A few boxes outside which two roots give the same field. They reach LWI_BAND voxels beyond any
 * change of the surface. */
void lwi_compare(const lw_voxel *voxel, const lwi_node *before, const lwi_node *after,
                 lwi_boxes *out);

static inline uint64_t lwi_node_hash(const lwi_node *node)
{
    return node ? node->hash : 0;
}

static inline bool lwi_wants_page(lwi_cube cube)
{
    return cube.scale == LWI_PAGE_SCALE && !cube.in_page;
}

static inline lwi_cube lwi_inside_page(lwi_cube cube)
{
    cube.in_page = true;
    return cube;
}

static inline lwi_cube lwi_child_cube(lwi_cube cube, int which)
{
    cube.scale--;
    for (int axis = 0; axis < 3; axis++)
        cube.corner[axis] += (int64_t)(which >> axis & 1) << cube.scale;
    return cube;
}

static inline lw_box lwi_cube_box(const lw_voxel *voxel, lwi_cube cube)
{
    lw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.least[axis] = (double)cube.corner[axis] * voxel->desc.voxel_size;
        box.most[axis] =
            (double)(cube.corner[axis] + ((int64_t)1 << cube.scale)) * voxel->desc.voxel_size;
    }
    return box;
}

/* Metres along an axis: what lies here or beyond belongs to the upper children. */
static inline double lwi_cube_middle(const lw_voxel *voxel, lwi_cube cube, int axis)
{
    return (double)(cube.corner[axis] + ((int64_t)1 << (cube.scale - 1))) * voxel->desc.voxel_size;
}

/* A bit for each child that a box reaches, given that it reaches the cube. */
static inline uint32_t lwi_children_met(const lw_voxel *voxel, lwi_cube cube, const lw_box *box)
{
    static const uint32_t lower[3] = {0x55, 0x33, 0x0f};
    uint32_t met = 255;
    for (int axis = 0; axis < 3; axis++) {
        double middle = lwi_cube_middle(voxel, cube, axis);
        met &= (box->least[axis] < middle ? lower[axis] : 0) |
               (box->most[axis] >= middle ? ~lower[axis] : 0);
    }
    return met;
}

#endif
