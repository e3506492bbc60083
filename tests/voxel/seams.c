/* Closed surfaces stay closed, whatever the field and the levels. */
#include "fields.h"

#include <stdio.h>
#include <string.h>

static void expect_closed(const lw_voxel *voxel, const lw_chunk_layout *layout, double max_error,
                          uint64_t seed)
{
    soup all = soup_of_layout(voxel, layout, NULL, max_error);
    size_t bad = soup_bad_edges(&all);
    EXPECT(all.count > 0 && bad == 0, "seed %d: %zu of %zu edges", (int)seed, bad, all.count);
    EXPECT(soup_volume(&all) > 0);
    soup_free(&all);
}

/* Noise within a ball, with detail that the coarse levels cannot see. */
static void check_random_formula(uint64_t seed, uint32_t level, int32_t middle)
{
    double size = seed % 2 ? 0.3 + test_chance(seed, 100) : 0.5,
           side = size * (LW_CHUNK_SIDE << level);
    double centre = middle * side;
    char text[400];
    snprintf(text, sizeof text,
             "let a = x - %.17g; let b = y - %.17g; let c = z - %.17g; max(%s(octaves=3, scale=%g) "
             "* %g + 0.1, sqrt(a*a + b*b + c*c) - %g)",
             centre, centre, centre, seed % 3 ? "fbm" : "billow",
             side * (0.15 + 0.4 * test_chance(seed, 101)), side / 8, side * 0.5);
    lw_formula_desc source = {.size = sizeof source, .dimensions = 3, .seed = seed, .text = text};
    lw_formula *formula;
    EXPECT_OK(lw_formula_create(NULL, &source, &formula, &test_error));
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = size, .formula = formula};
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    lwi_vec3 focus = {test_chance(seed, 102) - 0.5, test_chance(seed, 103) - 0.5,
                      test_chance(seed, 104) - 0.5};
    lw_chunk_layout *layout = random_layout(seed, level, middle, 0.06, &focus);
    expect_closed(voxel, layout, seed % 4 == 3 ? 0.2 : 0, seed);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
    lw_formula_destroy(formula);
}

TEST(random_fields_under_random_layouts_are_closed)
{
    for (uint64_t seed = 0; seed < 4; seed++)
        check_random_formula(seed, 1 + seed % 3, seed == 1 ? 100000 : 0);
}

LONG_TEST(many_random_fields_under_random_layouts_are_closed)
{
    for (uint64_t seed = 4; seed < 200; seed++)
        check_random_formula(seed, 1 + seed % 7 % 5, seed % 5 ? 0 : -3000000);
}

/* White noise, in a ball: every case of every cell. With few values, many samples are exactly 0 and
 * many crossings and vertices would meet. */
typedef struct static_noise {
    uint64_t seed;
    double radius, values;
} static_noise;

static double static_density(const void *data, lwi_vec3 at)
{
    const static_noise *it = data;
    if (lwi_length(at) > it->radius)
        return 1;
    uint64_t place =
        (uint64_t)(int64_t)floor(at.x + 0.5) * 1000003 + (uint64_t)(int64_t)floor(at.y + 0.5);
    double draw = test_chance(it->seed + place, (uint64_t)(int64_t)floor(at.z + 0.5));
    return floor(draw * it->values) - floor(it->values / 2);
}

static void check_static(uint64_t seed, bool as_array)
{
    enum {
        SIDE = 41
    };
    static const double VALUES[] = {3, 2, 1000, 4};
    static_noise noise = {seed, 11, VALUES[seed % 4]};
    shape solid = {static_density, &noise};
    float *samples = test_alloc(SIDE * SIDE * SIDE, sizeof *samples);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int x = i % SIDE - SIDE / 2, y = i / SIDE % SIDE - SIDE / 2, z = i / SIDE / SIDE - SIDE / 2;
        samples[i] = (float)static_density(&noise, (lwi_vec3){x, y, z});
    }
    lw_voxel_desc desc = {.size = sizeof desc,
                          .voxel_size = 1,
                          .samples = samples,
                          .sample_origin = {-SIDE / 2, -SIDE / 2, -SIDE / 2},
                          .sample_count = {SIDE, SIDE, SIDE}};
    lw_voxel *voxel = as_array ? NULL : field_of_shape(&solid, 1, 0);
    if (as_array)
        EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    lwi_vec3 focus = {0.5, seed % 2 ? 0.5 : -0.5, 0.5};
    lw_chunk_layout *layout = random_layout(seed, 1 + seed % 3, 0, 0.1, &focus);
    expect_closed(voxel, layout, 0, seed);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
}

TEST(white_noise_is_closed)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        check_static(seed, false);
        check_static(seed, true);
    }
}

LONG_TEST(much_white_noise_is_closed)
{
    for (uint64_t seed = 4; seed < 300; seed++)
        check_static(seed, seed / 4 % 2);
}

/* A ball of the coarse chunks' size, with ripples of the finest voxels' near the origin. */
static double rippled_density(const void *data, lwi_vec3 at)
{
    return ball_density(data, at) +
           (lwi_length(at) < 100 ? sin(at.x) * sin(1.3 * at.y) * sin(0.7 * at.z) * 2 : 0);
}

TEST(chunks_eight_levels_apart_join)
{
    ball world = {{300, -1500, 200}, lwi_length((lwi_vec3){300, -1500, 200}) + 9};
    shape solid = {rippled_density, &world};
    lwi_vec3 focus = {1, 1, 1};
    lw_voxel *voxel = field_of_shape(&solid, 0.9, 4);
    lw_chunk_layout *layout = random_layout(0, LW_CHUNK_MAX_LEVEL_STEP, 0, 0, &focus);
    expect_closed(voxel, layout, 0, 0);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
}

static int32_t add_without_layout(void *user, const lw_chunk *chunk, const lw_mesh *unused)
{
    (void)unused;
    struct {
        soup all;
        const lw_voxel *voxel;
        lw_mesh *mesh;
    } *job = user;
    EXPECT_OK(lw_voxel_mesh(job->voxel, NULL, chunk, 0, job->mesh, &test_error));
    soup_add(&job->all, job->mesh);
    return 0;
}

TEST(chunks_that_ignore_their_layout_crack)
{
    ball world = {{3, 1, 2}, 30};
    shape solid = {ball_density, &world};
    lwi_vec3 focus = {1, 1, 1};
    lw_voxel *voxel = field_of_shape(&solid, 1, 1);
    lw_chunk_layout *layout = random_layout(0, 1, 0, 0, &focus);
    struct {
        soup all;
        const lw_voxel *voxel;
        lw_mesh *mesh;
    } job = {.voxel = voxel};
    EXPECT_OK(lw_mesh_create(NULL, NULL, &job.mesh, &test_error));
    EXPECT_OK(lw_voxel_mesh_layout(voxel, layout, NULL, 0, add_without_layout, &job, &test_error));
    EXPECT(soup_bad_edges(&job.all) > 100);
    expect_closed(voxel, layout, 0, 0);
    soup_free(&job.all);
    lw_mesh_destroy(job.mesh);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
}
