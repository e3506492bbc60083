/* Crowded places. */
#include "site.h"

/* Near the surface, where the truth is a distance, the baked field is within 0.1 voxel of it; and
 * it has the truth's sign wherever that is farther away. */
static void check_crowd(uint64_t seed, size_t count, double reach, double size, uint64_t probes)
{
    lw_voxel *voxel = plain();
    lw_edit_desc *edits = test_alloc(count, sizeof *edits);
    for (size_t i = 0; i < count; i++)
        make(voxel, edits[i] = random_edit(seed << 20 | i, reach, size));
    double worst = 0;
    size_t near = 0;
    for (uint64_t i = 0; i < probes; i++) {
        lwi_vec3 at = random_place(i, reach + size);
        double truth = true_density(edits, count, at), got = density_at(voxel, at);
        EXPECT(fabs(truth) < 0.1 || truth * got > 0, "%g for %g", got, truth);
        if (fabs(truth) < 0.1 || fabs(got) < 0.1) {
            worst = fmax(worst, fabs(got - truth));
            near++;
        }
    }
    EXPECT(near > probes / 100 && worst > 1e-3 && worst <= 0.1, "seed %d: %g at %zu places",
           (int)seed, worst, near);
    lw_voxel_destroy(voxel);
}

TEST(baking_moves_the_surface_by_a_tenth_of_a_voxel_at_most)
{
    check_crowd(0, 200, 2, 1.5, 4000);
}

LONG_TEST(baking_again_and_again_does_not_drift)
{
    for (uint64_t seed = 1; seed < 7; seed++)
        check_crowd(seed, 4000, 3, 0.25 * (double)seed, 20000);
}

static lw_voxel *crowded(lw_voxel_desc desc)
{
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    for (uint64_t i = 0; i < 70; i++) {
        lw_edit_desc edit =
            edit_at(LW_EDIT_ADD + i % 2, lwi_add(random_place(i, 0.3), (lwi_vec3){2, 2, 2}), 0.2);
        edit.material = 8;
        make(voxel, edit);
    }
    return voxel;
}

static int32_t slope(void *user, const double *positions, size_t count, float *values)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(positions[3 * i] - 0.123);
    return 0;
}

TEST(baking_depends_on_the_edits_alone_and_leaves_the_source_exact)
{
    lw_voxel_desc other = plain_desc();
    other.density = slope;
    lw_voxel *a = crowded(plain_desc()), *b = crowded(other);
    EXPECT(lw_voxel_hash(a) == lw_voxel_hash(b) && differences(a, NULL, 0).size > 4000);
    EXPECT(density_at(b, (lwi_vec3){0.2, 0.5, 0.5}) == (float)(0.2 - 0.123));
    lw_voxel_destroy(a);
    lw_voxel_destroy(b);
}

TEST(baked_solid_keeps_its_material)
{
    lw_voxel *voxel = plain();
    lw_edit_desc stone = edit_at(LW_EDIT_ADD, (lwi_vec3){2, 6, 2}, 1.5);
    stone.material = 33;
    make(voxel, stone);
    for (uint64_t i = 0; i < 40; i++)
        make(voxel,
             edit_at(LW_EDIT_REMOVE, lwi_add(random_place(i, 0.2), (lwi_vec3){2, 6, 2}), 0.1));
    EXPECT(differences(voxel, NULL, 0).size > 4000);
    for (uint64_t i = 0; i < 200; i++)
        EXPECT(material_at(voxel, lwi_add(lwi_scale(lwi_unit(random_place(i, 1)), 1.5),
                                          (lwi_vec3){2, 6, 2})) == 33);
    lw_voxel_destroy(voxel);
}

TEST(a_wide_path_of_short_steps_is_not_baked)
{
    double points[100][3];
    for (int i = 0; i < 100; i++) {
        points[i][0] = 0.25 * i;
        points[i][1] = points[i][2] = 0.1 * i;
    }
    lw_voxel *voxel = plain();
    lw_edit_desc tunnel = edit_at(LW_EDIT_REMOVE, (lwi_vec3){0, 0, 0}, 30);
    tunnel.brush = LW_BRUSH_PATH;
    tunnel.points = points[0];
    for (tunnel.point_count = 1; tunnel.point_count <= 100; tunnel.point_count += 33) {
        make(voxel, tunnel);
        const double *end = points[tunnel.point_count - 1];
        EXPECT(fabsf(density_at(voxel, (lwi_vec3){end[0] + 18, end[1] - 24, end[2]})) < 1e-5);
    }
    EXPECT(differences(voxel, NULL, 0).size < 4000);
    lw_voxel_destroy(voxel);
}
