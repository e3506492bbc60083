/* A ruined house with its mesh and edits, and a hamlet's plan. */
#include "scenario.h"

static lw_status fold_house(lw_context *context, lw_voxel *voxel, uint64_t *hash, lw_error *error)
{
    lw_structure_desc desc;
    lw_structure_desc_init(&desc, sizeof desc);
    desc.width = desc.depth = 4;
    desc.heading = 0.7;
    desc.age = 25;
    lw_structure *house = NULL, *ruin = NULL;
    lw_mesh *mesh = NULL;
    lw_status status = lw_structure_design(voxel, &desc, &house, error);
    desc.age = 200;
    if (status == LW_OK)
        status = lw_structure_design(voxel, &desc, &ruin, error);
    if (status == LW_OK)
        status = lw_mesh_create(context, NULL, &mesh, error);
    if (status == LW_OK)
        status = lw_structure_mesh(ruin, mesh, error);
    if (status == LW_OK)
        status = lw_structure_build(voxel, &house, 1, error);
    const uint64_t hashes[] = {lw_structure_hash(ruin), lw_mesh_hash(mesh), lw_voxel_hash(voxel)};
    scenario_fold(hash, hashes, sizeof hashes);
    lw_mesh_destroy(mesh);
    lw_structure_destroy(ruin);
    lw_structure_destroy(house);
    return status;
}

lw_status scenario_structure(lw_context *context, uint64_t *hash, lw_error *error)
{
    static const float slope[8] = {-9, -7, 9, 11, -8, -6, 10, 12};
    lw_voxel_desc desc = {
        .size = sizeof desc, .voxel_size = 16, .sample_count = {2, 2, 2}, .samples = slope};
    lw_structure_plan_desc record = {.size = sizeof record, .population = 40, .features = 255};
    lw_voxel *voxel = NULL;
    lw_structure_plan *town = NULL;
    lw_status status = lw_voxel_create(context, &desc, &voxel, error);
    if (status == LW_OK)
        status = fold_house(context, voxel, hash, error);
    if (status == LW_OK)
        status = lw_structure_plan_create(context, &record, &town, error);
    scenario_fold(hash, &(uint64_t){lw_structure_plan_hash(town)}, sizeof(uint64_t));
    lw_structure_plan_destroy(town);
    lw_voxel_destroy(voxel);
    return status;
}
