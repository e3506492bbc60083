#include "plain.h"
#include "plants.h"

static void expect_the_plain_tree(lw_tree_desc desc)
{
    plant fast = plant_grow(desc);
    lw_tree *plain = NULL;
    EXPECT_OK(lwi_tree_create(NULL, &desc, search_every_bud, &plain, &test_error));
    size_t count = fast.info.node_count;
    lw_tree_node *nodes = test_alloc(count, sizeof *nodes);
    EXPECT_OK(lw_tree_list_nodes(plain, nodes, count, &count));
    EXPECT(count == fast.info.node_count && !memcmp(nodes, fast.nodes, count * sizeof *nodes));
    lw_tree_destroy(plain);
    lw_tree_destroy(fast.tree);
}

TEST(growth_equals_searching_every_bud_for_every_point)
{
    for (uint32_t form = 0; form <= LW_TREE_SHRUB; form++)
        expect_the_plain_tree(plant_desc(form, form, 1200));
}

LONG_TEST(growth_of_any_shape_equals_searching_every_bud)
{
    for (uint64_t seed = 0; seed < 300; seed++)
        expect_the_plain_tree(plant_odd_desc(seed));
}

/* Leonardo's rule. Each node adds one pipe of its own, which is a tip's cross section. */
TEST(a_branch_is_as_thick_as_all_that_it_carries)
{
    for (uint32_t form = 0; form <= LW_TREE_SHRUB; form++) {
        plant p = plant_grow(plant_desc(form, 3, 0));
        double *above = test_alloc(p.info.node_count, sizeof *above), pipe = INFINITY;
        for (uint32_t i = 1; i < p.info.node_count; i++) {
            double area = (double)p.nodes[i].radius * p.nodes[i].radius;
            EXPECT(p.nodes[i].parent < i);
            if (p.nodes[i].part == LW_TREE_TRUNK) {
                above[p.nodes[i].parent] += area;
                pipe = LWI_MIN(pipe, area);
            }
        }
        uint32_t checked = 0;
        for (uint32_t i = 1; i < p.info.node_count; i++) {
            const lw_tree_node *node = &p.nodes[i];
            if (node->part != LW_TREE_TRUNK)
                continue;
            double ratio = (double)node->radius * node->radius / (above[i] + pipe);
            bool flared = node->position[1] <= p.info.trunk_height + 1e-3 && form != LW_TREE_SHRUB;
            EXPECT(ratio > 0.9999 && (flared || ratio < 1.0001), "form %u: %g", form, ratio);
            checked += !flared;
        }
        EXPECT(checked > p.info.point_count / 4);
        lw_tree_destroy(p.tree);
    }
}

TEST(a_plant_has_the_sizes_that_were_asked_for)
{
    for (uint32_t form = 0; form < FORMS; form++) {
        lw_tree_desc desc = plant_desc(form, 5, 1500);
        desc.height = 12;
        desc.crown_radius = 4;
        desc.trunk_height = 5;
        plant p = plant_grow(desc);
        double top = 0, widest = 0, lowest_twig = 12;
        for (uint32_t i = 0; i < p.info.node_count; i++) {
            lwi_vec3 at = vec_of(p.nodes[i].position);
            top = LWI_MAX(top, at.y);
            widest = LWI_MAX(widest, hypot(at.x, at.z) + p.nodes[i].radius);
            if (p.nodes[i].part == LW_TREE_TRUNK && hypot(at.x, at.z) > 1)
                lowest_twig = LWI_MIN(lowest_twig, at.y);
        }
        EXPECT(fabs(top - 12) < 0.8, "form %u is %g high", form, top);
        EXPECT(widest > 2.4 && widest < 5.4, "form %u is %g wide", form, widest);
        EXPECT(form > LW_TREE_GIANT || lowest_twig > 4.2, "form %u: %g", form, lowest_twig);
        EXPECT(p.nodes[0].position[1] < 0);
        lw_tree_destroy(p.tree);
    }
}

TEST(a_giant_stands_on_buttresses_taller_than_a_person)
{
    plant p = plant_grow(plant_desc(LW_TREE_GIANT, 1, 300));
    double highest = 0, widest = 0;
    for (uint32_t i = 0; i < p.info.node_count; i++) {
        lwi_vec3 at = vec_of(p.nodes[i].position);
        double out = hypot(at.x, at.z);
        if (p.nodes[i].part == LW_TREE_ROOTS && out > 1.5 * p.info.trunk_radius) {
            highest = LWI_MAX(highest, at.y);
            widest = LWI_MAX(widest, out);
        }
    }
    EXPECT(highest > 2 && widest > 5, "%g high, %g wide", highest, widest);
    lw_tree_destroy(p.tree);
}

TEST(a_seed_gives_one_plant_and_no_two_seeds_the_same)
{
    for (uint32_t form = 0; form < FORMS; form++) {
        lwi_vec3 last[9];
        for (uint32_t i = 0; i < 9; i++) {
            plant p = plant_grow(plant_desc(form, i % 8, 200));
            last[i] = (lwi_vec3){0, 0, 0};
            for (uint32_t k = 0; k < p.info.node_count; k++)
                last[i] = lwi_add(last[i], vec_of(p.nodes[k].position));
            for (uint32_t k = 0; k < i; k++)
                EXPECT((lwi_length(lwi_sub(last[i], last[k])) < 1e-3) == (k == i % 8));
            lw_tree_destroy(p.tree);
        }
    }
}

TEST(bad_descriptors_are_refused_by_name)
{
    static const struct {
        lw_tree_desc desc;
        const char *words;
    } bad[] = {
        {{.form = FORMS}, "form"},
        {{.height = -1}, "height"},
        {{.height = NAN}, "height"},
        {{.height = 2, .crown_radius = 9}, "crown_radius"},
        {{.height = 2, .trunk_height = 2}, "trunk_height"},
        {{.trunk_radius = INFINITY}, "trunk_radius"},
        {{.foliage = 3}, "foliage"},
        {{.points = 49}, "points"},
        {{.points = LW_TREE_MAX_POINTS + 1}, "points"},
        {{.reserved = 1}, "reserved"},
    };
    lw_tree *tree = NULL;
    for (size_t i = 0; i < LWI_COUNT(bad); i++) {
        lw_tree_desc desc = bad[i].desc;
        desc.size = sizeof desc;
        EXPECT_ERROR(lw_tree_create(NULL, &desc, &tree, &test_error), LW_ERROR_ARGUMENT,
                     bad[i].words);
        EXPECT(!tree);
    }
    EXPECT_OK(lw_tree_create(NULL, NULL, &tree, &test_error));
    lw_tree_node node;
    size_t count = 0;
    EXPECT(lw_tree_list_nodes(tree, &node, 1, &count) == LW_ERROR_CAPACITY && count > 1000);
    lw_mesh *mesh = NULL;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    EXPECT_ERROR(lw_tree_mesh(tree, LW_TREE_LEVELS, mesh, &test_error), LW_ERROR_ARGUMENT, "level");
    lw_mesh_destroy(mesh);
    lw_tree_destroy(tree);
}
