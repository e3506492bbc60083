/* Water and lava that meet in a hollow of a small round world, and a copy of them. */
#include "scenario.h"

typedef struct delivery {
    lw_voxel *copy;
    lw_status status;
    lw_error *error;
} delivery;

static int32_t hollow(void *user, const double *positions, size_t count, float *out)
{
    (void)user;
    for (size_t i = 0; i < count; i++, positions += 3) {
        double x = positions[0] - 43.5, y = positions[1] - 51.5, z = positions[2] - 43.5;
        out[i] = (float)(6 - (x * x + y * y + z * z));
    }
    return 0;
}

static int32_t apply(void *user, const void *bytes, size_t size)
{
    delivery *to = user;
    to->status = lw_voxel_apply_differences(to->copy, bytes, size, NULL, to->error);
    return 0;
}

static lw_status play(lw_voxel *voxel, lw_error *error)
{
    static const double LOW[3] = {43, 50, 43}, HIGH[3] = {44, 53, 44};
    lw_status status = lw_fluid_pour(voxel, LW_FLUID_WATER, LOW, 12 * LW_FLUID_FULL, NULL, error);
    if (status == LW_OK)
        status = lw_fluid_pour(voxel, LW_FLUID_LAVA, HIGH, LW_FLUID_FULL, NULL, error);
    return status == LW_OK ? lw_fluid_advance(voxel, 9 * LW_FLUID_STEP, error) : status;
}

lw_status scenario_fluids(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_voxel_desc desc = {sizeof desc, LW_VOXEL_ROUND, 1, .density = hollow};
    lw_voxel *voxel = NULL;
    lw_mesh *mesh = NULL;
    delivery to = {.error = error};
    lw_status status = lw_voxel_create(context, &desc, &voxel, error);
    if (status == LW_OK)
        status = lw_voxel_create(context, &desc, &to.copy, error);
    if (status == LW_OK)
        status = play(voxel, error);
    if (status == LW_OK)
        status = lw_voxel_write_differences(voxel, NULL, 0, apply, &to, error);
    if (status == LW_OK)
        status = to.status;
    if (status == LW_OK)
        status = lw_mesh_create(context, NULL, &mesh, error);
    if (status == LW_OK)
        status = lw_fluid_mesh(to.copy, &(lw_chunk){{1, 1, 1}, 0, 0}, mesh, error);
    const uint64_t results[2] = {lw_voxel_hash(to.copy), status == LW_OK ? lw_mesh_hash(mesh) : 0};
    scenario_fold(hash, results, sizeof results);
    lw_mesh_destroy(mesh);
    lw_voxel_destroy(to.copy);
    lw_voxel_destroy(voxel);
    return status;
}
