#include "ground.h"

ground ground_of(const char *formula, double voxel_size, uint32_t flags)
{
    ground land = {0};
    lw_formula_desc source = {.size = sizeof source, .dimensions = 3, .text = formula};
    EXPECT_OK(lw_formula_create(NULL, &source, &land.formula, &test_error));
    lw_voxel_desc desc = {
        .size = sizeof desc, .flags = flags, .voxel_size = voxel_size, .formula = land.formula};
    EXPECT_OK(lw_voxel_create(NULL, &desc, &land.voxel, &test_error));
    return land;
}

void ground_free(ground *land)
{
    lw_voxel_destroy(land->voxel);
    lw_formula_destroy(land->formula);
}

lw_structure_desc structure_of(uint32_t kind, double age, uint64_t seed)
{
    lw_structure_desc desc;
    lw_structure_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.age = age;
    desc.seed = seed;
    desc.heading = 7 * test_chance(seed, 0);
    desc.stone_material = 1;
    desc.wall_material = 2;
    desc.roof_material = 3;
    desc.floor_material = 4;
    return desc;
}

lw_structure_spot *spots_of(const lw_structure *structure, size_t *count)
{
    EXPECT_OK(lw_structure_list_spots(structure, NULL, 0, count));
    lw_structure_spot *spots = test_alloc(*count + 1, sizeof *spots);
    EXPECT_OK(lw_structure_list_spots(structure, spots, *count, count));
    return spots;
}
