/* Meshes overhanging hills, finely near a viewer and coarsely out to a kilometre. */
#include <stdio.h>
#include <world/voxel.h>

static int32_t upload(void *user, const lw_chunk *chunk, const lw_mesh *mesh)
{
    /* An engine would copy data.vertices and data.indices, and place them at data.origin. */
    lw_mesh_data data;
    lw_mesh_get_data(mesh, &data, sizeof data);
    ((uint32_t *)user)[chunk->level] += data.index_count / 3;
    return 0;
}

int main(void)
{
    lw_formula_desc source;
    lw_formula_desc_init(&source, sizeof source);
    source.text = "y - 40 * fbm(octaves=5, scale=90)";
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    view.distance = 1000;
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);

    lw_error error;
    lw_formula *formula = NULL;
    lw_voxel *voxel = NULL;
    lw_chunk_layout *layout = NULL;
    uint32_t triangles[LW_CHUNK_MAX_LEVEL + 1] = {0};
    lw_status status = lw_formula_create(NULL, &source, &formula, &error);
    desc.formula = formula;
    int failed = status || lw_voxel_create(NULL, &desc, &voxel, &error) ||
                 lw_chunk_layout_choose(voxel, &view, 1, &layout, &error) ||
                 lw_voxel_mesh_layout(voxel, layout, NULL, 0, upload, triangles, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    for (int level = 0; triangles[level]; level++)
        printf("%u triangles of %d m voxels\n", triangles[level], 1 << level);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
    lw_formula_destroy(formula);
    return failed;
}
