#include "plants.h"

enum {
    SIDE = 24, /* pixels, about as large as the last level is seen */
    SAMPLES = 4 * SIDE
};

static void expect_sound(const plant *p, const lw_mesh_data *mesh)
{
    const uint32_t *indices = mesh->indices;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        EXPECT(indices[i] < mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const lw_vertex *v = &mesh->vertices[i];
        EXPECT(fabs(lwi_length(vec_of(v->normal)) - 1) < 1e-5);
        EXPECT(v->material[0] <= LW_TREE_CROWN && v->material[1] == LW_TREE_SHADE);
        EXPECT(v->weight[0] > v->weight[1] && v->weight[0] + v->weight[1] == 255);
        for (int axis = 0; axis < 3; axis++)
            EXPECT(v->position[axis] >= p->info.least[axis] &&
                   v->position[axis] <= p->info.most[axis]);
    }
}

static void expect_sound_levels(lw_tree_desc desc)
{
    static const uint32_t most[LW_TREE_LEVELS] = {20000, 3000, 480, 64};
    plant p = plant_grow(desc);
    for (uint32_t level = 0; level < LW_TREE_LEVELS; level++) {
        lw_mesh_data mesh = plant_mesh(&p, level);
        expect_sound(&p, &mesh);
        EXPECT(mesh.index_count / 3 <= most[level] && (mesh.index_count || desc.foliage < 1),
               "form %u, seed %u, level %u: %u", desc.form, (unsigned)desc.seed, level,
               mesh.index_count / 3);
    }
    lw_tree_destroy(p.tree);
}

TEST(meshes_are_sound_and_within_their_budgets)
{
    for (uint32_t form = 0; form < FORMS; form++)
        expect_sound_levels(plant_desc(form, 2, 0));
    for (uint64_t seed = 0; seed < 27; seed++)
        expect_sound_levels(plant_odd_desc(seed));
}

LONG_TEST(meshes_of_any_shape_are_sound_and_within_their_budgets)
{
    for (uint64_t seed = 0; seed < 900; seed++)
        expect_sound_levels(plant_odd_desc(seed));
    for (uint32_t form = 0; form <= LW_TREE_SHRUB; form++)
        expect_sound_levels(plant_desc(form, 2, LW_TREE_MAX_POINTS));
}

static double side_of(const double *a, const double *b, double x, double y)
{
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
}

/* The pixels, seen along z, of which the mesh covers a quarter or more. */
static bool *silhouette(const plant *p, uint32_t level)
{
    lw_mesh_data mesh = plant_mesh(p, level);
    bool(*hit)[SAMPLES] = test_alloc(SAMPLES, sizeof *hit);
    for (uint32_t i = 0; i < mesh.index_count; i += 3) {
        double c[3][2], least[2] = {SAMPLES, SAMPLES}, most[2] = {0, 0};
        for (int k = 0; k < 6; k++) {
            int axis = k % 2;
            float at = mesh.vertices[((const uint32_t *)mesh.indices)[i + k / 2]].position[axis];
            c[k / 2][axis] = (SAMPLES - 1) * (at - p->info.least[axis]) /
                             (p->info.most[axis] - p->info.least[axis]);
            least[axis] = LWI_MIN(least[axis], c[k / 2][axis]);
            most[axis] = LWI_MAX(most[axis], c[k / 2][axis]);
        }
        for (int y = (int)least[1]; y <= (int)most[1]; y++)
            for (int x = (int)least[0]; x <= (int)most[0]; x++)
                hit[y][x] |= ((side_of(c[0], c[1], x, y) > 0) + (side_of(c[1], c[2], x, y) > 0) +
                              (side_of(c[2], c[0], x, y) > 0)) %
                                 3 ==
                             0;
    }
    bool *pixels = test_alloc(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int covered = 0;
        for (int k = 0; k < 16; k++)
            covered += hit[i / SIDE * 4 + k / 4][i % SIDE * 4 + k % 4];
        pixels[i] = covered >= 4;
    }
    return pixels;
}

TEST(every_level_keeps_the_silhouette)
{
    for (uint32_t form = 0; form < FORMS; form++) {
        plant p = plant_grow(plant_desc(form, 4, 0));
        const bool *fine = silhouette(&p, 0);
        for (uint32_t level = 1; level < LW_TREE_LEVELS; level++) {
            const bool *coarse = silhouette(&p, level);
            double both = 0, either = 0;
            for (int i = 0; i < SIDE * SIDE; i++) {
                both += fine[i] && coarse[i];
                either += fine[i] || coarse[i];
            }
            EXPECT(both > (form <= LW_TREE_SHRUB ? 0.7 : 0.45) * either, "form %u, level %u: %g",
                   form, level, both / either);
        }
        lw_tree_destroy(p.tree);
    }
}

static double crown_area(const plant *p, uint32_t level, double *outward)
{
    lw_mesh_data mesh = plant_mesh(p, level);
    const uint32_t *indices = mesh.indices;
    double area = 0, all = 0;
    *outward = 0;
    for (uint32_t i = 0; i < mesh.index_count; i += 3) {
        const lw_vertex *v = &mesh.vertices[indices[i]];
        lwi_vec3 a = lwi_sub(vec_of(mesh.vertices[indices[i + 1]].position), vec_of(v->position));
        lwi_vec3 b = lwi_sub(vec_of(mesh.vertices[indices[i + 2]].position), vec_of(v->position));
        double own = lwi_length(lwi_cross(a, b)) / 2;
        area += v->material[0] == LW_TREE_CROWN ? own : 0;
        *outward += lwi_dot(lwi_cross(a, b), vec_of(v->normal)) > 0 ? own : 0;
        all += own;
    }
    *outward /= all;
    return area;
}

TEST(leaf_area_follows_the_foliage_and_not_the_level)
{
    double areas[5], outward;
    for (int i = 0; i < 5; i++) {
        lw_tree_desc desc = plant_desc(LW_TREE_BROADLEAF, 6, 500);
        desc.foliage = i / 2.0;
        plant p = plant_grow(desc);
        areas[i] = crown_area(&p, 0, &outward);
        EXPECT(fabs(crown_area(&p, 1, &outward) - areas[i]) <= 0.05 * areas[i]);
        EXPECT(i ? fabs(areas[i] / areas[1] - i) < 0.05 * i : areas[i] == 0);
        lw_tree_destroy(p.tree);
    }
}

TEST(triangles_face_the_way_of_their_normals)
{
    for (uint32_t form = 0; form < FORMS; form++) {
        plant p = plant_grow(plant_desc(form, 7, 500));
        for (uint32_t level = 0; level < LW_TREE_LEVELS; level++) {
            double outward;
            crown_area(&p, level, &outward);
            EXPECT(outward > 0.6, "form %u, level %u: %g", form, level, outward);
        }
        lw_tree_destroy(p.tree);
    }
}
