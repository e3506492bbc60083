/* Bad arguments, failing callbacks, and threads. */
#include "fields.h"

#include <pthread.h>

static int32_t fail_later(void *user, const double *positions, size_t count, float *values)
{
    int *calls_left = user;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(positions[3 * i + 1] - 10.5 - sin(positions[3 * i]));
    return --*calls_left < 0;
}

static int32_t stripes(void *user, const double *positions, size_t count, lw_material_mix *mixes)
{
    for (size_t i = 0; i < count; i++)
        mixes[i] = (lw_material_mix){{positions[3 * i] > 16 ? 5 : 9}, {255}};
    return --*(int *)user < 0;
}

TEST(a_failing_callback_leaves_the_mesh_as_it_was)
{
    int calls_left = 1000;
    lw_voxel_desc desc = {.size = sizeof desc,
                          .voxel_size = 1,
                          .max_slope = 2,
                          .density = fail_later,
                          .mixes = stripes,
                          .user = &calls_left};
    lw_voxel *voxel;
    lw_mesh *mesh;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    EXPECT_OK(lw_voxel_mesh(voxel, NULL, &(lw_chunk){0}, 0, mesh, &test_error));
    lw_mesh_data data;
    lw_mesh_get_data(mesh, &data, sizeof data);
    for (const lw_vertex *vertex = data.vertices; vertex < data.vertices + data.vertex_count;
         vertex++)
        EXPECT(vertex->material[0] == (data.origin[0] + vertex->position[0] > 16 ? 5 : 9));
    uint64_t before = lw_mesh_hash(mesh);
    for (int calls = 1000 - calls_left; calls-- > 0;) {
        calls_left = calls;
        EXPECT_ERROR(lw_voxel_mesh(voxel, NULL, &(lw_chunk){0}, 0, mesh, &test_error),
                     LW_ERROR_CALLBACK, "callback failed");
        EXPECT(lw_mesh_hash(mesh) == before);
    }
    calls_left = 1000;
    EXPECT_OK(lw_voxel_mesh(voxel, NULL, &(lw_chunk){0}, 0, mesh, &test_error));
    EXPECT(lw_mesh_hash(mesh) == before);

    lw_chunk_layout *layout = random_layout(0, 0, 0, 0, NULL);
    EXPECT_ERROR(lw_voxel_mesh(voxel, layout, &(lw_chunk){.index = {4}}, 0, mesh, &test_error),
                 LW_ERROR_NOT_FOUND, "not in the layout");
    EXPECT_ERROR(lw_voxel_mesh(voxel, NULL, &(lw_chunk){0}, NAN, mesh, &test_error),
                 LW_ERROR_ARGUMENT, "max_error");
    EXPECT_ERROR(lw_voxel_mesh(voxel, NULL, NULL, 0, mesh, &test_error), LW_ERROR_ARGUMENT,
                 "chunk");
    EXPECT(lw_mesh_hash(mesh) == before);
    lw_chunk_layout_destroy(layout);
    lw_mesh_destroy(mesh);
    lw_voxel_destroy(voxel);
}

TEST(bad_fields_are_refused)
{
    float samples[8] = {0};
    lw_voxel *voxel = NULL;
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    EXPECT_ERROR(lw_voxel_create(NULL, &desc, &voxel, &test_error), LW_ERROR_ARGUMENT,
                 "0 of terrain");
    desc.samples = samples;
    EXPECT_ERROR(lw_voxel_create(NULL, &desc, &voxel, &test_error), LW_ERROR_ARGUMENT,
                 "sample_count");
    desc.density = fail_later;
    EXPECT_ERROR(lw_voxel_create(NULL, &desc, &voxel, &test_error), LW_ERROR_ARGUMENT,
                 "2 of terrain");
    desc.samples = NULL;
    desc.voxel_size = 0;
    EXPECT_ERROR(lw_voxel_create(NULL, &desc, &voxel, &test_error), LW_ERROR_ARGUMENT,
                 "voxel_size");
    lw_formula *flat;
    lw_formula_desc source = {.size = sizeof source, .dimensions = 2, .text = "x"};
    EXPECT_OK(lw_formula_create(NULL, &source, &flat, &test_error));
    desc = (lw_voxel_desc){.size = sizeof desc, .voxel_size = 1, .formula = flat};
    EXPECT_ERROR(lw_voxel_create(NULL, &desc, &voxel, &test_error), LW_ERROR_ARGUMENT,
                 "2 dimensions");
    EXPECT(!voxel);
    lw_formula_destroy(flat);
}

typedef struct watch {
    pthread_t caller;
    bool safe;
    uint64_t hash;
} watch;

static int32_t watched_density(void *user, const double *positions, size_t count, float *values)
{
    const watch *it = user;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(positions[3 * i + 1] - 3 * sin(positions[3 * i] / 7));
    return !it->safe && !pthread_equal(pthread_self(), it->caller);
}

static int32_t fold_mesh(void *user, const lw_chunk *chunk, const lw_mesh *mesh)
{
    watch *it = user;
    it->hash = lw_random(it->hash, chunk->level, lw_mesh_hash(mesh));
    return !pthread_equal(pthread_self(), it->caller);
}

THREAD_TEST(callbacks_stay_on_the_calling_thread_unless_they_are_safe)
{
    lw_context *context = test_context(3, LW_SIMD_BEST);
    lw_chunk_layout *layout = random_layout(1, 2, 0, 0.4, NULL);
    watch runs[2] = {{pthread_self(), false, 0}, {pthread_self(), true, 0}};
    for (uint32_t safe = 0; safe < 2; safe++) {
        lw_voxel_desc desc = {sizeof desc,        safe, 1, 1.2, .density = watched_density,
                              .user = &runs[safe]};
        lw_voxel *voxel;
        EXPECT_OK(lw_voxel_create(context, &desc, &voxel, &test_error));
        EXPECT_OK(
            lw_voxel_mesh_layout(voxel, layout, NULL, 0, fold_mesh, &runs[safe], &test_error));
        lw_voxel_destroy(voxel);
    }
    EXPECT(runs[0].hash && runs[0].hash == runs[1].hash);
    lw_chunk_layout_destroy(layout);
    lw_context_destroy(context);
}
