#include "scenario.h"

static lw_status fold_plant(lw_context *context, uint32_t form, uint32_t level, lw_mesh *mesh,
                            uint64_t *hash, lw_error *error)
{
    lw_tree_desc desc = {.size = sizeof desc, .form = form, .seed = 5, .foliage = 1, .points = 150};
    lw_tree *tree = NULL;
    size_t count = 0;
    lw_status status = lw_tree_create(context, &desc, &tree, error);
    if (status == LW_OK)
        status = lw_tree_mesh(tree, level, mesh, error);
    if (status == LW_OK && form == LW_TREE_GIANT)
        status = lw_tree_list_edits(tree, NULL, NULL, 0, 0, &count, error);
    const uint64_t results[2] = {lw_mesh_hash(mesh), count};
    scenario_fold(hash, results, sizeof results);
    lw_tree_destroy(tree);
    return status;
}

lw_status scenario_tree(lw_context *context, uint64_t *hash, lw_error *error)
{
    static const uint32_t plants[][2] = {
        {LW_TREE_GIANT, 1}, {LW_TREE_EVERGREEN, 3}, {LW_TREE_PALM, 1}, {LW_TREE_CACTUS, 2}};
    lw_mesh *mesh = NULL;
    lw_status status = lw_mesh_create(context, NULL, &mesh, error);
    for (size_t i = 0; i < sizeof plants / sizeof *plants && status == LW_OK; i++)
        status = fold_plant(context, plants[i][0], plants[i][1], mesh, hash, error);
    lw_mesh_destroy(mesh);
    return status;
}
