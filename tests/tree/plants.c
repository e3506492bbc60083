#include "plants.h"

lw_tree_desc plant_desc(uint32_t form, uint64_t seed, uint32_t points)
{
    lw_tree_desc desc;
    lw_tree_desc_init(&desc, sizeof desc);
    desc.form = form;
    desc.seed = seed;
    desc.points = points;
    return desc;
}

plant plant_grow(lw_tree_desc desc)
{
    plant p = {0};
    EXPECT_OK(lw_tree_create(NULL, &desc, &p.tree, &test_error));
    EXPECT_OK(lw_tree_get_info(p.tree, &p.info, sizeof p.info));
    p.nodes = test_alloc(p.info.node_count, sizeof *p.nodes);
    EXPECT_OK(lw_tree_list_nodes(p.tree, p.nodes, p.info.node_count, NULL));
    return p;
}

static double odd_value(uint64_t seed, uint64_t index, double least, double most)
{
    double chance = test_chance(seed, index);
    return chance < 0.25 ? 0 : lwi_clamp(lwi_lerp(least, most, 4 * chance - 2), least, most);
}

lw_tree_desc plant_odd_desc(uint64_t seed)
{
    lw_tree_desc desc = plant_desc(seed % FORMS, seed, (uint32_t)odd_value(seed, 0, 50, 600));
    double height = desc.height = LWI_MAX(odd_value(seed, 1, 0.01, 200), 0.01);
    desc.crown_radius = odd_value(seed, 2, 0.02 * height, 4 * height);
    desc.trunk_height = odd_value(seed, 3, 1e-9, 0.9 * height);
    desc.trunk_radius = odd_value(seed, 4, 1e-9, 0.25 * height);
    desc.foliage = odd_value(seed, 5, 0.1, 2);
    return desc;
}

lw_mesh_data plant_mesh(const plant *p, uint32_t level)
{
    lw_mesh *mesh = NULL;
    lw_mesh_data data;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    EXPECT_OK(lw_tree_mesh(p->tree, level, mesh, &test_error));
    EXPECT_OK(lw_mesh_get_data(mesh, &data, sizeof data));
    size_t vertices = data.vertex_count * sizeof(lw_vertex), indices = data.index_count * (size_t)4;
    if (indices) {
        data.vertices = memcpy(test_alloc(1, vertices), data.vertices, vertices);
        data.indices = memcpy(test_alloc(1, indices), data.indices, indices);
    }
    lw_mesh_destroy(mesh);
    return data;
}
