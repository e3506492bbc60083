/* A ray, a sweep and a short walk, over rough ground and against a turned box. */
#include "scenario.h"

static lw_status fold_queries(const lw_voxel *voxel, uint64_t *hash, lw_error *error)
{
    lw_voxel_hit hits[3];
    lw_ray ray = {{0, 3, 0}, {1, -0.2, 0.3}, 50};
    lw_sweep sweep = {{{0, 3, 0}, {1, 4, 0}}, 0.4, {0.2, -1, 0.3}, 9};
    lw_collider box = {LW_COLLIDER_BOX, 0, {2, 0, 0}, {0.1, 0.4, 0, 1}, {0.5, 3, 2}, 0};
    lw_character who = {.position = {0, -1, 0}, .walk = {5, 0, 0}};
    lw_status status = lw_voxel_cast_rays(voxel, &ray, 1, LW_QUERY_MATERIALS, &hits[0], error);
    if (status == LW_OK)
        status = lw_voxel_sweep(voxel, &sweep, 1, 0, &hits[1], error);
    if (status == LW_OK)
        status = lw_voxel_ground_below(voxel, ray.origin, 1, 9, 0, &hits[2], error);
    if (status == LW_OK)
        status = lw_voxel_move(voxel, NULL, &box, 1, 0.5, &who, sizeof who, 1, error);
    if (status == LW_OK) {
        scenario_fold(hash, hits, sizeof hits);
        scenario_fold(hash, &who, sizeof who);
    }
    return status;
}

lw_status scenario_queries(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_formula_desc source = {
        .size = sizeof source, .dimensions = 3, .text = "y - fbm(octaves=2, scale=5)"};
    lw_formula *formula = NULL;
    lw_voxel *voxel = NULL;
    lw_status status = lw_formula_create(context, &source, &formula, error);
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = 1, .formula = formula};
    if (status == LW_OK)
        status = lw_voxel_create(context, &desc, &voxel, error);
    if (status == LW_OK)
        status = fold_queries(voxel, hash, error);
    lw_voxel_destroy(voxel);
    lw_formula_destroy(formula);
    return status;
}
