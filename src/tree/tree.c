/* A tree's descriptor, its making, and what it tells of itself. */
#include "tree/tree.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"

enum {
    FEWEST_POINTS = 50,
    FIXED_JOINTS = 2048, /* Room for all that is not grown toward points, and for the limbs. */
    TWIG_LOAD = 4        /* A joint that carries no more than this bears leaves. */
};

/* The usual height in metres, and sizes as shares of the height. */
static const struct habit {
    double metres, crown_radius, trunk_height, trunk_radius;
    uint32_t points;
} habits[] = {
    [LW_TREE_BROADLEAF] = {18, 0.42, 0.22, 0.024, 4000},
    [LW_TREE_EVERGREEN] = {24, 0.21, 0.13, 0.014, 4000},
    [LW_TREE_GIANT] = {45, 0.40, 0.58, 0.021, 5000},
    [LW_TREE_SHRUB] = {2, 0.65, 0, 0.035, 800},
    [LW_TREE_PALM] = {14, 0.30, 0, 0.014, 0},
    [LW_TREE_FERN] = {0.9, 1.05, 0, 0.03, 0},
    [LW_TREE_GRASS] = {0.6, 0.65, 0, 0.02, 0},
    [LW_TREE_VINE] = {8, 0.08, 0, 0.004, 0},
    [LW_TREE_CACTUS] = {5, 0.22, 0, 0.055, 0},
};

static const lw_tree_desc defaults = {.size = sizeof defaults, .foliage = 1};

static lw_status check_size(const char *name, double metres, double least, double most,
                            lw_error *error)
{
    return metres == 0 ? LW_OK : lwi_check_range(name, metres, least, most, error);
}

static double share_or(double metres, double height, double usual)
{
    return metres == 0 ? usual : metres / height;
}

static lw_status read_desc(const lw_tree_desc *desc, lw_tree *tree, lw_error *error)
{
    lw_tree_desc d = defaults;
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_tree_desc", error));
    LWI_TRY(lwi_check_range("form", d.form, 0, LW_TREE_CACTUS, error));
    LWI_TRY(check_size("height", d.height, 0.01, 200, error));
    const struct habit *habit = &habits[d.form];
    double height = d.height == 0 ? habit->metres : d.height;
    LWI_TRY(check_size("crown_radius", d.crown_radius, 0.02 * height, 4 * height, error));
    LWI_TRY(check_size("trunk_height", d.trunk_height, 0, 0.9 * height, error));
    LWI_TRY(check_size("trunk_radius", d.trunk_radius, 0, 0.25 * height, error));
    LWI_TRY(lwi_check_range("foliage", d.foliage, 0, 2, error));
    LWI_TRY(check_size("points", d.points, FEWEST_POINTS, LW_TREE_MAX_POINTS, error));
    LWI_TRY(lwi_check_range("reserved", d.reserved, 0, 0, error));
    tree->form = d.form;
    tree->key = lwi_key(d.seed, d.form);
    tree->metres = height;
    tree->crown_radius = share_or(d.crown_radius, height, habit->crown_radius);
    if (habit->trunk_height > 0)
        tree->trunk_height = share_or(d.trunk_height, height, habit->trunk_height);
    /* Anything thinner would have no width left in a float. */
    tree->trunk_radius = LWI_MAX(share_or(d.trunk_radius, height, habit->trunk_radius), 1e-4);
    tree->foliage = d.foliage;
    tree->points = d.points && habit->points ? d.points : habit->points;
    return LW_OK;
}

static bool bears_leaves(const lw_tree *tree, const lwi_joint *joint)
{
    if (tree->form == LW_TREE_VINE)
        return joint->at.y > 0.03;
    if (tree->form == LW_TREE_EVERGREEN) /* Needles clothe a bough from end to end. */
        return joint->radius < 0.2 * tree->trunk_radius || joint->load <= TWIG_LOAD;
    return tree->points && joint->load <= TWIG_LOAD;
}

/* Gives up the room that growth did not use, and lists the twigs after the joints. */
static bool settle(lw_tree *tree)
{
    lwi_joint *joints =
        lwi_alloc(tree->context, tree->joint_count, sizeof *joints + sizeof *tree->twigs);
    if (!joints)
        return false;
    memcpy(joints, tree->joints, tree->joint_count * sizeof *joints);
    lwi_free(tree->joints);
    tree->joints = joints;
    tree->twigs = (uint32_t *)(joints + tree->joint_count);
    for (uint32_t i = 1; i < tree->stem_count; i++)
        if (bears_leaves(tree, &joints[i]))
            tree->twigs[tree->twig_count++] = i;
    return true;
}

static void find_bounds(lw_tree *tree)
{
    /* About half the length of the largest leaf. */
    double leaf = LWI_MAX(tree->frond_width, 0.04 * sqrt(tree->leaf_area));
    lwi_vec3 least = {0, 0, 0}, most = {0, 0, 0};
    for (uint32_t i = 0; i < tree->joint_count; i++) {
        lwi_vec3 at = tree->joints[i].at;
        double pad = tree->joints[i].radius + leaf;
        least = (lwi_vec3){LWI_MIN(least.x, at.x - pad), LWI_MIN(least.y, at.y - pad),
                           LWI_MIN(least.z, at.z - pad)};
        most = (lwi_vec3){LWI_MAX(most.x, at.x + pad), LWI_MAX(most.y, at.y + pad),
                          LWI_MAX(most.z, at.z + pad)};
    }
    tree->least = least;
    tree->most = most;
}

static lw_status grow(lw_tree *tree, lwi_search_fn *search, lw_error *error)
{
    tree->joint_capacity = 2 * tree->points + FIXED_JOINTS;
    tree->joints = lwi_alloc(tree->context, tree->joint_capacity, sizeof *tree->joints);
    if (!tree->joints)
        return lwi_fail_memory(error);
    lwi_tree_join(tree, 0, (lwi_vec3){0, -LWI_TREE_FOOTING, 0}, LW_TREE_ROOTS);
    if (!tree->points)
        lwi_grow_stems(tree);
    if ((tree->points && !lwi_grow_woody(tree, search)) || !settle(tree))
        return lwi_fail_memory(error);
    find_bounds(tree);
    return LW_OK;
}

lw_status lwi_tree_create(lw_context *context, const lw_tree_desc *desc, lwi_search_fn *search,
                          lw_tree **tree, lw_error *error)
{
    LWI_REQUIRE(tree, error);
    lw_tree *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    uint32_t level = lwi_simd_level(context);
    made->kernels = LWI_PICK_KERNELS(lwi_tree_search, level);
    lw_status status = read_desc(desc, made, error);
    if (status == LW_OK)
        status = grow(made, search, error);
    if (status == LW_OK)
        *tree = made;
    else
        lw_tree_destroy(made);
    return status;
}

static void in_metres(const lw_tree *tree, lwi_vec3 at, float out[3])
{
    out[0] = lwi_tidy(at.x * tree->metres);
    out[1] = lwi_tidy(at.y * tree->metres);
    out[2] = lwi_tidy(at.z * tree->metres);
}

void lw_tree_desc_init(lw_tree_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_tree_create(lw_context *context, const lw_tree_desc *desc, lw_tree **tree,
                         lw_error *error)
{
    LWI_REQUIRE_OUT(tree, error);
    return lwi_tree_create(context, desc, lwi_search_cells, tree, error);
}

void lw_tree_destroy(lw_tree *tree)
{
    if (tree)
        lwi_free(tree->joints);
    lwi_free(tree);
}

lw_status lw_tree_get_info(const lw_tree *tree, lw_tree_info *info, size_t size)
{
    LWI_REQUIRE(tree, NULL);
    lw_tree_info record = {.height = tree->metres,
                           .crown_radius = tree->crown_radius * tree->metres,
                           .trunk_height = tree->trunk_height * tree->metres,
                           .trunk_radius = tree->trunk_radius * tree->metres,
                           .node_count = tree->joint_count,
                           .point_count = tree->points};
    in_metres(tree, tree->least, record.least);
    in_metres(tree, tree->most, record.most);
    return lwi_record_write(info, size, &record, sizeof record);
}

lw_status lw_tree_list_nodes(const lw_tree *tree, lw_tree_node *nodes, size_t capacity,
                             size_t *count)
{
    LWI_REQUIRE(tree, NULL);
    if (count)
        *count = tree->joint_count;
    if (nodes && capacity < tree->joint_count)
        return LW_ERROR_CAPACITY;
    for (uint32_t i = 0; nodes && i < tree->joint_count; i++) {
        const lwi_joint *joint = &tree->joints[i];
        nodes[i] = (lw_tree_node){.radius = lwi_tidy(joint->radius * tree->metres),
                                  .parent = joint->parent,
                                  .part = joint->part};
        in_metres(tree, joint->at, nodes[i].position);
    }
    return LW_OK;
}
