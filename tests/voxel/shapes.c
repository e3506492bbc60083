/* Meshes against the shapes that they stand for. */
#include "core/maths.h"
#include "fields.h"

static soup mesh_shape(const shape *solid, double voxel_size, double max_slope, int32_t middle,
                       const lw_mesh_desc *desc, double max_error)
{
    lw_voxel *voxel = field_of_shape(solid, voxel_size, max_slope);
    lw_chunk_layout *layout = random_layout(0, 0, middle, 0, NULL);
    soup all = soup_of_layout(voxel, layout, desc, max_error);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
    return all;
}

static lwi_vec3 normal_at(const soup *all, size_t corner)
{
    const float *normal = all->vertices[corner].normal;
    return (lwi_vec3){normal[0], normal[1], normal[2]};
}

static void expect_ball(const soup *all, const ball *it, double tolerance)
{
    double volume = soup_volume(all) / (4 * LWI_PI / 3 * it->radius * it->radius * it->radius);
    EXPECT(fabs(volume - 1) < 0.005, "%g of the volume at radius %g", volume, it->radius);
    EXPECT(soup_bad_edges(all) == 0);
    for (size_t i = 0; i < all->count; i++) {
        lwi_vec3 out = lwi_sub(all->corners[i], it->centre);
        EXPECT(fabs(lwi_length(out) - it->radius) < tolerance, "%g", lwi_length(out) - it->radius);
        EXPECT(lwi_dot(lwi_unit(out), normal_at(all, i)) > 0.995);
    }
}

TEST(a_sphere_has_its_volume_and_normals)
{
    for (int radius = 7; radius < 30; radius += 7) {
        ball it = {{0.3, 1.7 * (radius % 2), -0.45}, radius};
        soup all = mesh_shape(&(shape){ball_density, &it}, 1, 1, 0, NULL, 0);
        expect_ball(&all, &it, 0.06);
        soup_free(&all);
    }
}

TEST(a_sphere_far_out_is_as_round_as_at_the_origin)
{
    const int32_t middle = 400000; /* 6,400 km. */
    ball it = {{middle * 16.0 + 0.2, middle * 16.0, middle * 16.0 - 0.1}, 10};
    soup all = mesh_shape(&(shape){ball_density, &it}, 0.5, 1, middle, NULL, 0);
    expect_ball(&all, &it, 0.01);
    soup_free(&all);
}

TEST(a_sphere_in_an_array_has_its_volume_and_materials)
{
    const int side = 70;
    ball it = {{0.3, 0.6, -0.45}, 20};
    float *samples = test_alloc((size_t)side * side * side, sizeof *samples);
    uint8_t *materials = test_alloc((size_t)side * side * side, 1);
    for (int i = 0; i < side * side * side; i++) {
        int x = i % side - 32, y = i / side % side - 35, z = i / side / side - 20 - 10;
        samples[i] = (float)ball_density(&it, (lwi_vec3){x, y, z});
        materials[i] = samples[i] >= 0 ? 99 : y > 0 ? 7 : 3;
    }
    lw_voxel_desc desc = {.size = sizeof desc,
                          .voxel_size = 1,
                          .samples = samples,
                          .sample_materials = materials,
                          .sample_origin = {-32, -35, -30},
                          .sample_count = {side, side, side}};
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    lw_chunk_layout *layout = random_layout(0, 0, 0, 0, NULL);
    soup all = soup_of_layout(voxel, layout, NULL, 0);
    expect_ball(&all, &it, 0.03);
    size_t blended = 0;
    for (size_t i = 0; i < all.count; i++) {
        const lw_vertex *vertex = &all.vertices[i];
        if (fabs(all.corners[i].y - 0.5) > 0.6)
            EXPECT(vertex->weight[0] == 255 &&
                   vertex->material[0] == (all.corners[i].y > 0 ? 7 : 3));
        blended += vertex->weight[1] > 50 && vertex->material[0] + vertex->material[1] == 10;
    }
    EXPECT(blended > 100);
    soup_free(&all);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
}

typedef struct cube {
    lwi_vec3 centre, axes[3];
    double half;
    bool exact; /* The true distance outside, and not the greatest of three planes'. */
} cube;

static double cube_density(const void *data, lwi_vec3 at)
{
    const cube *it = data;
    double most = -INFINITY, outside = 0;
    for (int k = 0; k < 3; k++) {
        double beyond = fabs(lwi_dot(lwi_sub(at, it->centre), it->axes[k])) - it->half;
        most = fmax(most, beyond);
        outside += beyond > 0 ? beyond * beyond : 0;
    }
    return it->exact && most > 0 ? sqrt(outside) : most;
}

static lwi_vec3 random_vector(uint64_t seed, uint64_t first)
{
    return (lwi_vec3){test_chance(seed, first) - 0.5, test_chance(seed, first + 1) - 0.5,
                      test_chance(seed, first + 2) - 0.5};
}

static cube turned_cube(uint64_t seed)
{
    cube it = {lwi_scale(random_vector(seed, 0), 8),
               {lwi_unit(random_vector(seed, 3))},
               4 + 4 * test_chance(seed, 9),
               seed % 2};
    it.axes[1] = lwi_unit(lwi_cross(it.axes[0], random_vector(seed, 6)));
    it.axes[2] = lwi_cross(it.axes[0], it.axes[1]);
    return it;
}

static double worst_corner(const soup *all, const cube *it)
{
    double worst = 0;
    for (int k = 0; k < 8; k++) {
        lwi_vec3 corner = it->centre;
        for (int axis = 0; axis < 3; axis++)
            corner =
                lwi_add(corner, lwi_scale(it->axes[axis], k >> axis & 1 ? it->half : -it->half));
        double nearest = INFINITY;
        for (size_t i = 0; i < all->count; i++)
            nearest = fmin(nearest, lwi_length(lwi_sub(all->corners[i], corner)));
        worst = fmax(worst, nearest);
    }
    return worst;
}

static void check_cubes(uint64_t first, uint64_t end)
{
    for (uint64_t seed = first; seed < end; seed++) {
        cube it = turned_cube(seed);
        soup all = mesh_shape(&(shape){cube_density, &it}, 1, 1, 0, NULL, 0);
        double volume = soup_volume(&all) / (8 * it.half * it.half * it.half);
        EXPECT(worst_corner(&all, &it) < 0.1, "seed %d: %g", (int)seed, worst_corner(&all, &it));
        EXPECT(fabs(volume - 1) < 0.002, "seed %d: %g", (int)seed, volume);
        EXPECT(soup_bad_edges(&all) == 0, "seed %d", (int)seed);
        soup_free(&all);
    }
}

TEST(a_turned_cube_keeps_its_corners)
{
    check_cubes(0, 30);
}

LONG_TEST(many_turned_cubes_keep_their_corners)
{
    check_cubes(30, 2000);
}

TEST(a_cube_on_the_lattice_keeps_its_corners_and_simplifies)
{
    for (int shift = 0; shift < 3; shift++) {
        cube it = {{shift * 0.5, shift * 0.001, shift * 4},
                   {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                   8,
                   shift % 2};
        shape solid = {cube_density, &it};
        soup whole = mesh_shape(&solid, 1, 0, 0, NULL, 0),
             simple = mesh_shape(&solid, 1, 0, 0, NULL, 0.05);
        EXPECT(worst_corner(&whole, &it) < 0.03 && worst_corner(&simple, &it) < 0.08, "%g, %g",
               worst_corner(&whole, &it), worst_corner(&simple, &it));
        EXPECT(soup_bad_edges(&whole) == 0 && soup_bad_edges(&simple) == 0);
        EXPECT(simple.count < whole.count / 4, "%zu of %zu", simple.count, whole.count);
        soup_free(&whole);
        soup_free(&simple);
    }
}

TEST(split_normals_are_those_of_a_cubes_faces)
{
    cube it = turned_cube(5);
    lw_mesh_desc desc = {
        .size = sizeof desc, .index_size = 2, .crease_angle = 0.6, .flags = LW_MESH_CLOCKWISE};
    soup all = mesh_shape(&(shape){cube_density, &it}, 1, 1, 0, &desc, 0);
    EXPECT(soup_volume(&all) < 0 && soup_bad_edges(&all) == 0);
    size_t astray = 0;
    for (size_t i = 0; i < all.count; i++) {
        double best = 0;
        for (int k = 0; k < 3; k++)
            best = fmax(best, fabs(lwi_dot(it.axes[k], normal_at(&all, i))));
        astray += best < 0.99;
    }
    EXPECT(astray < all.count / 100, "%zu of %zu", astray, all.count);
    soup_free(&all);
}

TEST(skipping_far_samples_changes_nothing)
{
    cube it = turned_cube(1);
    shape solid = {cube_density, &it};
    soup dense = mesh_shape(&solid, 0.7, 0, 0, NULL, 0),
         sparse = mesh_shape(&solid, 0.7, 1, 0, NULL, 0);
    EXPECT(dense.count == sparse.count);
    for (size_t i = 0; i < dense.count; i++)
        EXPECT(lwi_length(lwi_sub(dense.corners[i], sparse.corners[i])) == 0);
    soup_free(&dense);
    soup_free(&sparse);
}

TEST(a_speck_is_found_between_far_samples)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        ball speck = {{floor(test_chance(seed, 0) * 30), floor(test_chance(seed, 1) * 30),
                       floor(test_chance(seed, 2) * 30)},
                      0.3};
        soup all = mesh_shape(&(shape){ball_density, &speck}, 1, 1, 0, NULL, 0);
        EXPECT(all.count > 0 && soup_bad_edges(&all) == 0, "seed %d", (int)seed);
        soup_free(&all);
    }
}

static double wild_density(const void *data, lwi_vec3 at)
{
    static const double VALUES[] = {NAN, INFINITY, -INFINITY, 1e-40, -1e-40, -2e-30, 3e38, -3e38};
    (void)data;
    return lwi_length(at) > 6
               ? NAN
               : VALUES[(int)(test_chance(0, (uint64_t)fabs(at.x * 977 + at.y * 91 + at.z * 7919)) *
                              8)];
}

TEST(wild_densities_give_a_sound_mesh)
{
    soup all = mesh_shape(&(shape){wild_density, NULL}, 1, 0, 0, NULL, 0);
    EXPECT(all.count > 1000 && soup_bad_edges(&all) == 0);
    soup_free(&all);
}
