/* Trees and shrubs: a trunk and its forks are laid down, then limbs grow toward a few far points,
 * and twigs toward many near ones. Two rounds give long limbs, where one would give a tangle. */
#include "tree/tree.h"

#define LEAF_COVER 0.75 /* the area of the leaves over that of the lobes' skins */
#define FLARE 0.45      /* by which the trunk is wider at the ground */

enum {
    TRUNK_JOINTS = 12,
    LEADER_JOINTS = 72,
    FORK_JOINTS = 5,
    LIMB_POINTS = 160,
    MOST_BUTTRESSES = 7
};

/* Steps up to `top` along a slow wave, which is `sway` wide. Gives the last joint. */
static uint32_t raise_stem(lw_tree *tree, uint32_t from, double top, uint32_t joints, double sway)
{
    uint64_t key = lwi_tree_key(tree, LWI_DRAW_STEMS, 0);
    double bottom = tree->joints[from].at.y;
    lwi_vec3 pace = lwi_scale(lwi_jitter(key, 0), 12);
    for (uint32_t i = 1; i <= joints; i++) {
        double y = lwi_lerp(bottom, top, (double)i / joints);
        lwi_vec3 at = {sway * lwi_sin(pace.x * y), y, sway * lwi_sin(pace.z * y)};
        from = lwi_tree_join(tree, from, at, LW_TREE_TRUNK);
    }
    return from;
}

/* Limbs that leave the last few joints at `rise` above the level, and curve outward. */
static void fork(lw_tree *tree, uint32_t count, double rise, double length)
{
    uint32_t top = tree->joint_count - 1;
    double first_turn = lwi_between(tree->key, LWI_DRAW_STEMS, 0, 2 * LWI_PI);
    double width = LWI_MIN(2 * tree->crown_radius / (1 - tree->trunk_height), 1.5);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = lwi_tree_key(tree, LWI_DRAW_STEMS, 1 + i);
        double turn = first_turn + (i + lwi_between(key, 0, -0.3, 0.3)) * 2 * LWI_PI / count;
        double own_rise = rise + lwi_between(key, 1, -0.2, 0.25);
        double step = length / FORK_JOINTS * lwi_between(key, 2, 0.7, 1.2);
        uint32_t joint = top > TRUNK_JOINTS ? top - i % 2 : top;
        for (uint32_t k = 0; k < FORK_JOINTS; k++) {
            lwi_vec3 way =
                lwi_along(lwi_bearing(turn, own_rise - 0.06 * k), lwi_jitter(key, 3 + k), 0.15);
            way = (lwi_vec3){way.x * width, way.y, way.z * width};
            joint = lwi_tree_join(tree, joint, lwi_along(tree->joints[joint].at, way, step),
                                  LW_TREE_TRUNK);
        }
    }
}

/* Gives the first joint that may sprout. */
static uint32_t lay_scaffold(lw_tree *tree)
{
    double depth = 1 - tree->trunk_height;
    uint32_t forks = 3 + lwi_below(tree->key, LWI_DRAW_SHOOTS, 2);
    uint32_t top = lwi_tree_join(tree, 0, (lwi_vec3){0, 0, 0}, LW_TREE_ROOTS);
    if (tree->form == LW_TREE_SHRUB) {
        fork(tree, 2 * forks, 1.0, 0.3);
        return top + 1;
    }
    bool spire = tree->form == LW_TREE_EVERGREEN;
    double sway = spire ? 0.002 : 0.012;
    top = raise_stem(tree, top, LWI_MAX(tree->trunk_height, 0.01), TRUNK_JOINTS, sway);
    if (spire)
        raise_stem(tree, top, 0.99, LEADER_JOINTS, sway);
    else if (tree->form == LW_TREE_GIANT)
        fork(tree, forks + 1, 1.0, 0.3 * depth);
    else
        fork(tree, forks, 1.1, 0.22 * depth);
    return top + 1;
}

/* The distance between so many points, spread through the crown. */
static double spacing_of(const lw_tree *tree, uint32_t points)
{
    return lwi_pow(lwi_crown_volume(tree) / points, 1.0 / 3);
}

static bool grow_branches(lw_tree *tree, uint32_t first_bud, lwi_search_fn *search)
{
    uint32_t few = LWI_MIN(LIMB_POINTS, tree->points / 10);
    double wide = spacing_of(tree, few), close = spacing_of(tree, tree->points - few);
    lwi_colony limbs = {.tree = tree,
                        .point_count = few,
                        .first_bud = first_bud,
                        .step = 0.33 * wide,
                        .kill_distance = 0.6 * wide,
                        .reach = 10};
    lwi_colony twigs = {.tree = tree,
                        .point_count = tree->points - few,
                        .first_bud = first_bud,
                        .step = 0.8 * close,
                        .kill_distance = 0.9 * close,
                        .reach = 2.4 * close};
    return lwi_colonize(&limbs, search) && lwi_colonize(&twigs, search);
}

/* A ridge that falls steeply from the trunk and snakes out along the ground. */
static void add_buttress(lw_tree *tree, uint64_t key, double turn, double height, double length)
{
    uint32_t joint = 1;
    while (joint <= TRUNK_JOINTS && tree->joints[joint + 1].at.y < height)
        joint++;
    lwi_vec3 axis = tree->joints[joint].at;
    double bend = lwi_between(key, 3, -0.45, 0.45), pace = lwi_between(key, 4, 3, 7);
    for (uint32_t i = 0; i < LWI_ROOT_JOINTS; i++) {
        double t = i / (LWI_ROOT_JOINTS - 1.0), left = 1 - t;
        double out = 0.7 * tree->trunk_radius + length * t * (0.25 + 0.75 * t);
        lwi_vec3 at = lwi_scale(lwi_bearing(turn + bend * t * lwi_sin(pace * t), 0), out);
        at = lwi_along(at, axis, left * left);
        at.y = height * left * (0.3 + 0.7 * left) - 0.3 * tree->trunk_radius * t * t;
        joint = lwi_tree_join(tree, joint, at, LW_TREE_ROOTS);
        tree->joints[joint].radius = tree->trunk_radius * lwi_lerp(0.2, 0.07, t);
    }
}

static void add_roots(lw_tree *tree)
{
    double radius = tree->trunk_radius;
    for (uint32_t i = 0; i <= TRUNK_JOINTS; i++)
        tree->joints[i].radius *=
            1 + FLARE * lwi_exp(-LWI_MAX(tree->joints[i].at.y, 0) / radius / 2);
    bool giant = tree->form == LW_TREE_GIANT;
    uint32_t count = MOST_BUTTRESSES - lwi_below(tree->key, LWI_DRAW_ROOTS, 2) - !giant;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = lwi_tree_key(tree, LWI_DRAW_ROOTS, i);
        double turn = (i + lwi_between(key, 0, -0.3, 0.3)) * 2 * LWI_PI / count;
        double height = radius * (giant ? 8 : 2.2) * lwi_between(key, 1, 0.7, 1.2);
        double length = radius * (giant ? 7.5 : 2.4) * lwi_between(key, 2, 0.7, 1.2);
        add_buttress(tree, key, turn, LWI_MIN(height, 0.6 * tree->trunk_height),
                     LWI_MIN(length, 0.4));
    }
}

static double skin_area(const lw_tree *tree)
{
    double sum = 0;
    for (uint32_t i = 0; i < tree->lobe_count; i++) {
        const lwi_vec3 *axes = tree->lobes[i].axes;
        for (int k = 0; k < 3; k++)
            sum += 4 * LWI_PI / 3 * lwi_length(lwi_cross(axes[k], axes[(k + 1) % 3]));
    }
    return sum;
}

bool lwi_grow_woody(lw_tree *tree, lwi_search_fn *search)
{
    lwi_crown_shape(tree);
    tree->leaf_area = LEAF_COVER * skin_area(tree);
    tree->joint_capacity -= MOST_BUTTRESSES * LWI_ROOT_JOINTS;
    if (!grow_branches(tree, lay_scaffold(tree), search))
        return false;
    tree->joint_capacity += MOST_BUTTRESSES * LWI_ROOT_JOINTS;
    tree->stem_count = tree->joint_count;
    lwi_tree_weigh(tree);
    if (tree->form == LW_TREE_EVERGREEN) /* Its leader goes on to the top, whatever it carries. */
        for (uint32_t i = 1; i <= TRUNK_JOINTS + LEADER_JOINTS; i++)
            tree->joints[i].heir = i + 1;
    else
        lwi_tree_smooth(tree);
    lwi_tree_thicken(tree);
    if (tree->form != LW_TREE_SHRUB)
        add_roots(tree);
    return true;
}
