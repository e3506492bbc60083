/* A formula and an array of samples, each meshed in two levels. */
#include "scenario.h"

static int32_t fold_mesh(void *user, const lw_chunk *chunk, const lw_mesh *mesh)
{
    (void)chunk;
    uint64_t state = lw_mesh_hash(mesh);
    scenario_fold(user, &state, sizeof state);
    return 0;
}

static lw_status fold_field(lw_context *context, const lw_voxel_desc *desc, const lw_chunk *chunks,
                            size_t count, uint64_t *hash, lw_error *error)
{
    lw_voxel *voxel = NULL;
    lw_chunk_layout *layout = NULL, *chosen = NULL;
    lw_mesh_desc form = {sizeof form, LW_MESH_SHARED_MATERIALS, 2, 0, 0.7};
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    view.distance = 10;
    lw_status status = lw_voxel_create(context, desc, &voxel, error);
    if (status == LW_OK)
        status = lw_chunk_layout_choose(voxel, &view, 1, &chosen, error);
    if (status == LW_OK)
        status = lw_chunk_layout_create(context, chunks, count, &layout, error);
    if (status == LW_OK)
        status = lw_voxel_mesh_layout(voxel, layout, &form, 0.05, fold_mesh, hash, error);
    lw_chunk_layout_destroy(chosen);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
    return status;
}

lw_status scenario_voxel(lw_context *context, uint64_t *hash, lw_error *error)
{
    static const lw_chunk CHUNKS[] = {{{-1, 0, 0}, 1, 0}, {{0, 0, 0}, 0, 0}};
    lw_formula_desc source = {
        .size = sizeof source,
        .dimensions = 3,
        .text = "max(abs(x) + abs(y - 9) + abs(z - 9) - 5, fbm(octaves=1, scale=2.5))"};
    lw_formula *formula = NULL;
    lw_status status = lw_formula_create(context, &source, &formula, error);
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = 0.7, .formula = formula};
    if (status == LW_OK)
        status = fold_field(context, &desc, CHUNKS, 2, hash, error);
    lw_formula_destroy(formula);

    float samples[6 * 6 * 6];
    uint8_t materials[6 * 6 * 6];
    for (uint32_t i = 0; i < 6 * 6 * 6; i++) {
        int outermost = i % 6 % 5 == 0 || i / 6 % 6 % 5 == 0 || i / 36 % 5 == 0;
        samples[i] = outermost ? 1 : (float)(lw_random(1, 2, i) % 100) - 50;
        materials[i] = (uint8_t)(i % 5);
    }
    desc = (lw_voxel_desc){.size = sizeof desc,
                           .voxel_size = 1,
                           .sample_origin = {-3, 2, 2},
                           .sample_count = {6, 6, 6},
                           .samples = samples,
                           .sample_materials = materials};
    return status == LW_OK ? fold_field(context, &desc, CHUNKS, 2, hash, error) : status;
}
