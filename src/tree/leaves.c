/* Leaves on twigs. A level has a fixed number, which share the crown's leaf area, so a coarser one
 * has larger leaves and hides as much sky. On a large tree each stands for a spray. */
#include "tree/sketch.h"

#define WIDEST_AT 0.42 /* along a leaf */
#define OWN_TILT 0.45  /* how much a leaf is lit by its own slant, against the crown's of 1 */
#define MOTTLE 0.2     /* by which one leaf's shade differs from the next */

static const uint32_t tree_leaves[LW_TREE_LEVELS] = {7500, 1200, 300, 40};
static const uint32_t shrub_leaves[LW_TREE_LEVELS] = {5000, 900, 300, 40};
static const uint32_t vine_leaves[LW_TREE_LEVELS] = {700, 260, 70, 22};

void lwi_sketch_leaf(lwi_sketch *sketch, lwi_vec3 stalk, lwi_vec3 midrib, lwi_vec3 wing,
                     lwi_finish finish)
{
    lwi_vec3 middle = lwi_along(stalk, midrib, WIDEST_AT);
    uint32_t first = lwi_sketch_vertex(sketch, lwi_add(middle, wing), finish);
    lwi_sketch_vertex(sketch, lwi_sub(middle, wing), finish);
    finish.shade += 0.15;
    lwi_sketch_vertex(sketch, stalk, finish);
    finish.shade -= 0.3;
    lwi_sketch_vertex(sketch, lwi_add(stalk, midrib), finish);
    lwi_sketch_triangle(sketch, first + 2, first, first + 3);
    lwi_sketch_triangle(sketch, first + 2, first + 3, first + 1);
}

lwi_finish lwi_crown_finish(const lw_tree *tree, const lwi_lobe *lobe, lwi_vec3 at)
{
    if (tree->form == LW_TREE_VINE)
        return (lwi_finish){{0.7 * at.x / tree->crown_radius, 0.5, 0.8}, 0.3, LW_TREE_CROWN};
    double depth = 1 - tree->trunk_height, up = (at.y - tree->trunk_height) / depth;
    lwi_vec3 out = {at.x / tree->crown_radius, 0, at.z / tree->crown_radius};
    if (tree->form == LW_TREE_EVERGREEN) {
        out = lwi_scale(out, 1 / LWI_MAX(1.08 - up, 0.08));
        return (lwi_finish){{out.x, 0.6, out.z}, 1.1 - lwi_length(out), LW_TREE_CROWN};
    }
    out.y = 1.6 * up - 0.6;
    lwi_vec3 own = lobe ? lwi_unit(lwi_sub(at, lobe->centre)) : lwi_unit(out);
    lwi_vec3 normal = lwi_along(lwi_along(out, own, 0.8), LWI_TREE_UP, 0.45);
    return (lwi_finish){normal, 1.05 - 0.8 * lwi_length(out) - 0.3 * own.y, LW_TREE_CROWN};
}

static void add_leaf(lwi_sketch *sketch, const lwi_joint *twig, uint64_t key, double area)
{
    const lw_tree *tree = sketch->tree;
    bool needles = tree->form == LW_TREE_EVERGREEN, hangs = tree->form == LW_TREE_VINE;
    lwi_vec3 shoot = lwi_sub(twig->at, tree->joints[twig->parent].at);
    lwi_vec3 at = lwi_along(twig->at, shoot, -0.8 * lwi_uniform(key, 0));
    lwi_finish finish = lwi_crown_finish(tree, &tree->lobes[twig->lobe], at);
    lwi_vec3 out = lwi_unit(finish.normal);

    /* A leaf turns its face to the light, and points away from its twig and a little down. */
    lwi_vec3 face = lwi_unit(lwi_along(out, lwi_jitter(key, 1), hangs ? 0.55 : 0.85));
    lwi_vec3 way = lwi_along(lwi_jitter(key, 2), lwi_unit(shoot), hangs ? 0 : 0.5);
    way = needles ? lwi_along(way, (lwi_vec3){out.x, -0.4, out.z}, 1.6)
                  : lwi_along(way, LWI_TREE_UP, hangs ? -0.6 : -0.25);
    lwi_vec3 side = lwi_unit(lwi_cross(way, face));
    way = needles ? lwi_unit(way) : lwi_cross(face, side);

    double slender = needles ? 2.8 : hangs ? 1.35 : 1.7;
    double length = sqrt(2 * slender * area) * lwi_between(key, 3, 0.75, 1.2);
    if (needles) /* They shorten toward the spire, which would else be a ball. */
        length *= lwi_clamp(0.4 + 2 * (1 - at.y), 0.4, 1.1);
    finish.normal = lwi_along(out, face, OWN_TILT);
    finish.shade += lwi_between(key, 4, -MOTTLE, MOTTLE);
    /* Large leaves straddle the twig, or the crown would swell as they grow. Small ones stand off
     * it on their stalks, or they would bunch into stars. */
    at = lwi_along(at, way, -0.4 * length);
    if (sketch->level == 0)
        at = lwi_along(at, lwi_jitter(key, 5), (needles || hangs ? 0.25 : 0.55) * length);
    lwi_sketch_leaf(sketch, at, lwi_scale(way, length), lwi_scale(side, length / slender / 2),
                    finish);
}

void lwi_sketch_leaves(lwi_sketch *sketch)
{
    const lw_tree *tree = sketch->tree;
    const uint32_t *usual = tree->form == LW_TREE_VINE    ? vine_leaves
                            : tree->form == LW_TREE_SHRUB ? shrub_leaves
                                                          : tree_leaves;
    uint32_t count = (uint32_t)(usual[sketch->level] * LWI_MIN(tree->foliage, 1));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t twig = tree->twigs[(uint64_t)i * tree->twig_count / count];
        add_leaf(sketch, &tree->joints[twig], lwi_tree_key(tree, LWI_DRAW_LEAVES, i),
                 tree->leaf_area * tree->foliage / count);
    }
}
