/* A tree of bounding balls over splats.
 *
 * Splats are sorted by size, then along a Morton curve on the faces of a cube, and taken in groups.
 * Sizes are kept apart because one large splat would swell the ball of many small ones. */
#include "core/memory.h"
#include "core/sort.h"
#include "core/vec3.h"
#include "noise/splat_sphere.h"

#define SIZE_CLASSES 8
#define FACE_BITS 13 /* Of each coordinate; with the face and the class, a key has 32. */
#define FAR_AWAY 100.0f

static uint32_t sort_key(const lwi_disc *disc, float largest_chord)
{
    uint32_t size_class = 0;
    while (size_class < SIZE_CLASSES - 1 && disc->chord * (float)(2 << size_class) < largest_chord)
        size_class++;

    const float *centre = disc->centre;
    uint32_t major = 0;
    for (uint32_t axis = 1; axis < 3; axis++)
        if (fabs((double)centre[axis]) > fabs((double)centre[major]))
            major = axis;
    uint32_t key = (size_class * 8 + major * 2 + (centre[major] < 0)) << 2 * FACE_BITS;
    for (uint32_t side = 0; side < 2; side++) {
        double across = centre[(major + 1 + side) % 3] / centre[major];
        uint32_t cell =
            (uint32_t)lwi_clamp((across + 1) / 2 * (1 << FACE_BITS), 0, (1 << FACE_BITS) - 1);
        for (uint32_t bit = 0; bit < FACE_BITS; bit++)
            key |= (cell >> bit & 1) << (2 * bit + side);
    }
    return key;
}

static void sort_discs(const lwi_disc *discs, uint32_t count, uint64_t *order, uint64_t *spare)
{
    float largest_chord = 0;
    for (uint32_t i = 0; i < count; i++)
        largest_chord = LWI_MAX(largest_chord, discs[i].chord);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint64_t)sort_key(&discs[i], largest_chord) << 32 | i;
    lwi_sort(order, spare, count);
}

static uint32_t nodes_over(uint32_t children)
{
    return (children + LWI_SPLAT_FAN - 1) / LWI_SPLAT_FAN;
}

static void set_ball(lwi_splat_node *level, uint32_t child, const float centre[3], float radius)
{
    lwi_splat_node *node = &level[child / LWI_SPLAT_FAN];
    for (int axis = 0; axis < 3; axis++)
        node->centre[axis][child % LWI_SPLAT_FAN] = centre[axis];
    node->radius[child % LWI_SPLAT_FAN] = radius;
}

static void pad_level(lwi_splat_node *level, uint32_t children)
{
    static const float nowhere[3] = {FAR_AWAY, FAR_AWAY, FAR_AWAY};
    for (uint32_t child = children; child % LWI_SPLAT_FAN; child++)
        set_ball(level, child, nowhere, 0);
}

static void fill_leaves(lwi_splat_tree *tree, const lwi_disc *discs, const uint64_t *order,
                        uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const lwi_disc *disc = &discs[(uint32_t)order[i]];
        lwi_splat_leaf *leaf = &tree->leaves[i / LWI_SPLAT_FAN];
        set_ball(tree->levels[0], i, disc->centre, disc->chord);
        leaf->falloff[i % LWI_SPLAT_FAN] = 1 / (disc->chord * disc->chord);
        leaf->height[i % LWI_SPLAT_FAN] = (float)lwi_splat_height(disc->traits);
    }
    pad_level(tree->levels[0], count);
}

/* The ball about a node's first `used` children. Gives its radius. */
static float bound_node(const lwi_splat_node *node, uint32_t used, float centre[3])
{
    for (int axis = 0; axis < 3; axis++) {
        float least = FAR_AWAY, most = -FAR_AWAY;
        for (uint32_t i = 0; i < used; i++) {
            least = LWI_MIN(least, node->centre[axis][i] - node->radius[i]);
            most = LWI_MAX(most, node->centre[axis][i] + node->radius[i]);
        }
        centre[axis] = (least + most) / 2;
    }
    lwi_vec3 middle = {centre[0], centre[1], centre[2]};
    double radius = 0;
    for (uint32_t i = 0; i < used; i++) {
        lwi_vec3 child = {node->centre[0][i], node->centre[1][i], node->centre[2][i]};
        double reach = lwi_length(lwi_sub(child, middle)) + node->radius[i];
        radius = LWI_MAX(radius, reach);
    }
    return (float)radius + LWI_SPLAT_MARGIN;
}

static void fill_branches(lwi_splat_tree *tree, uint32_t count)
{
    tree->top = 0;
    for (uint32_t children = count; children > LWI_SPLAT_FAN; children = nodes_over(children)) {
        uint32_t nodes = nodes_over(children);
        lwi_splat_node *below = tree->levels[tree->top], *above = below + nodes;
        for (uint32_t i = 0; i < nodes; i++) {
            uint32_t used = LWI_MIN(children - i * LWI_SPLAT_FAN, LWI_SPLAT_FAN);
            float centre[3], radius = bound_node(&below[i], used, centre);
            set_ball(above, i, centre, radius);
        }
        pad_level(above, nodes);
        tree->levels[++tree->top] = above;
    }
}

bool lwi_splat_tree_build(lw_context *context, const lwi_disc *discs, uint32_t count,
                          lwi_splat_tree *tree)
{
    size_t node_count = 1;
    for (uint32_t children = count; children > LWI_SPLAT_FAN; children = nodes_over(children))
        node_count += nodes_over(children);

    lwi_scratch scratch = {.context = context};
    uint64_t *order = lwi_scratch_alloc(&scratch, 2 * (size_t)count, sizeof *order);
    lwi_splat_node *nodes = lwi_scratch_zero(&scratch, node_count, sizeof *nodes);
    lwi_splat_leaf *leaves = lwi_scratch_zero(&scratch, nodes_over(count), sizeof *leaves);
    bool built = !scratch.failed;
    if (built) {
        *tree = (lwi_splat_tree){.levels = {lwi_scratch_keep(&scratch, nodes)},
                                 .leaves = lwi_scratch_keep(&scratch, leaves)};
        sort_discs(discs, count, order, order + count);
        fill_leaves(tree, discs, order, count);
        fill_branches(tree, count);
    }
    lwi_scratch_free(&scratch);
    return built;
}

void lwi_splat_tree_free(lwi_splat_tree *tree)
{
    lwi_free(tree->levels[0]);
    lwi_free(tree->leaves);
}
