#include "plants.h"

enum {
    WOOD = 7,
    LEAVES = 9,
    SIDE = 44 /* voxels of the box that a plant is built in */
};

static lw_voxel *build(const plant *p, lw_tree_edits_desc desc)
{
    static const float air[8] = {1e3f, 1e3f, 1e3f, 1e3f, 1e3f, 1e3f, 1e3f, 1e3f};
    lw_voxel_desc field = {.size = sizeof field,
                           .voxel_size = desc.voxel_size,
                           .samples = air,
                           .sample_count = {2, 2, 2}};
    lw_voxel *voxel = NULL;
    EXPECT_OK(lw_voxel_create(NULL, &field, &voxel, &test_error));
    size_t count = 0;
    EXPECT_OK(lw_tree_list_edits(p->tree, &desc, NULL, 0, 0, &count, &test_error));
    lw_edit_desc *edits = test_alloc(count, sizeof *edits);
    EXPECT_OK(lw_tree_list_edits(p->tree, &desc, edits, sizeof *edits, count, NULL, &test_error));
    EXPECT_OK(lw_voxel_edit(voxel, edits, count, NULL, 0, &test_error));
    return voxel;
}

static lw_tree_edits_desc edits_desc(double voxel_size)
{
    return (lw_tree_edits_desc){.size = sizeof(lw_tree_edits_desc),
                                .wood = WOOD,
                                .leaves = LEAVES,
                                .scale = 1,
                                .voxel_size = voxel_size};
}

/* The solid samples that the foot does not reach through faces. */
static uint32_t count_loose(const float *densities, uint32_t foot, uint32_t *joined)
{
    static const int steps[] = {1, -1, SIDE, -SIDE, SIDE * SIDE, -SIDE * SIDE};
    uint32_t all = SIDE * SIDE * SIDE, *queue = test_alloc(all, sizeof *queue), solid = 0;
    bool *seen = test_alloc(all, 1);
    EXPECT(densities[foot] < 0);
    queue[0] = foot;
    seen[foot] = true;
    *joined = 1;
    for (uint32_t i = 0; i < *joined; i++) {
        for (int k = 0; k < 6; k++) {
            uint32_t next = queue[i] + (uint32_t)steps[k];
            if (next < all && !seen[next] && densities[next] < 0) {
                seen[next] = true;
                queue[(*joined)++] = next;
            }
        }
    }
    for (uint32_t i = 0; i < all; i++)
        solid += densities[i] < 0;
    return solid - *joined;
}

static void expect_one_piece(uint32_t form, uint64_t seed)
{
    plant p = plant_grow(plant_desc(form, seed, 300));
    double size = LWI_MAX(p.info.height, 2 * p.info.crown_radius) / 28;
    lw_voxel *voxel = build(&p, edits_desc(size));
    size_t all = (size_t)SIDE * SIDE * SIDE;
    double(*places)[3] = test_alloc(all, sizeof *places);
    for (size_t i = 0; i < all; i++) {
        const int cell[3] = {(int)(i % SIDE) - SIDE / 2, (int)(i / SIDE % SIDE) - 6,
                             (int)(i / SIDE / SIDE) - SIDE / 2};
        for (int axis = 0; axis < 3; axis++)
            places[i][axis] = cell[axis] * size;
    }
    float *densities = test_alloc(all, sizeof *densities);
    EXPECT_OK(lw_voxel_sample(voxel, places[0], all, densities, NULL, &test_error));
    uint32_t joined,
        loose = count_loose(densities, SIDE / 2 + SIDE * (6 + SIDE * SIDE / 2), &joined);
    EXPECT(loose == 0 && joined > 60, "form %u: %u joined, %u loose", form, joined, loose);
    lw_voxel_destroy(voxel);
    lw_tree_destroy(p.tree);
}

TEST(a_tree_in_voxels_is_one_piece)
{
    expect_one_piece(LW_TREE_GIANT, 0);
    expect_one_piece(LW_TREE_PALM, 0);
}

LONG_TEST(every_plant_in_voxels_is_one_piece)
{
    for (uint32_t i = 0; i < 10 * FORMS; i++)
        expect_one_piece(i % FORMS, i);
}

TEST(voxels_follow_the_skeleton_where_it_is_put)
{
    plant p = plant_grow(plant_desc(LW_TREE_BROADLEAF, 1, 300));
    lw_tree_edits_desc desc = edits_desc(0.4);
    desc.scale = 2;
    desc.position[0] = 100;
    desc.rotation[2] = desc.rotation[3] = 5; /* A quarter turn, from +y to -x. */
    lw_voxel *voxel = build(&p, desc);
    uint32_t wood = 0, leaves = 0, twigs = 0;
    for (uint32_t i = 1; i < p.info.node_count; i++) {
        const lw_tree_node *node = &p.nodes[i];
        const double at[3] = {100 - 2.0 * node->position[1], 2.0 * node->position[0],
                              2.0 * node->position[2]};
        float density;
        lw_material_mix mix;
        EXPECT_OK(lw_voxel_sample(voxel, at, 1, &density, &mix, &test_error));
        if (node->radius > 0.25) {
            EXPECT(density < 0 && mix.material[0] == WOOD);
            wood++;
        } else if (node->radius < 0.04) {
            leaves += density < 0 && mix.material[0] == LEAVES;
            twigs++;
        }
    }
    EXPECT(wood > 10 && leaves > 0.7 * twigs, "%u of wood; %u of %u", wood, leaves, twigs);
    lw_voxel_destroy(voxel);
    lw_tree_destroy(p.tree);
}

TEST(bad_requests_for_edits_write_nothing)
{
    plant p = plant_grow(plant_desc(LW_TREE_CACTUS, 1, 0));
    lw_edit_desc edit = {0};
    size_t count = 0;
    EXPECT_ERROR(lw_tree_list_edits(p.tree, NULL, &edit, sizeof edit, 1, &count, &test_error),
                 LW_ERROR_CAPACITY, "room for 1");
    EXPECT_ERROR(lw_tree_list_edits(p.tree, NULL, &edit, 8, 1000, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "size");
    lw_tree_edits_desc desc = edits_desc(0);
    EXPECT_ERROR(lw_tree_list_edits(p.tree, &desc, NULL, 0, 0, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "voxel_size");
    desc = edits_desc(1);
    desc.rotation[1] = NAN;
    EXPECT_ERROR(lw_tree_list_edits(p.tree, &desc, NULL, 0, 0, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "rotation");
    EXPECT(count > 1 && edit.size == 0);
    lw_tree_destroy(p.tree);
}
