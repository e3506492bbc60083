/* Named layers, and copies of a surface. */
#include "core/thread.h"
#include "fixtures.h"

#include <stdio.h>

TEST(layers_are_listed_by_name_and_can_be_replaced_or_removed)
{
    static const char *const names[] = {"rain", "age", "soil", "elevation", "age"};
    static const char *const sorted[] = {"age", "elevation", "soil"};
    lw_surface *grid = make(grid_desc(LW_SURFACE_GRID, 2, 1, 0));
    for (uint32_t i = 0; i < 5; i++)
        EXPECT_OK(lw_surface_set_layer(grid, names[i], LW_LAYER_U32, (uint32_t[]){i, i}, 2, NULL));
    EXPECT_OK(lw_surface_remove_layer(grid, "rain", &test_error));
    lw_layer layer;
    for (uint32_t i = 0; i < 3; i++) {
        EXPECT_OK(lw_surface_get_layer(grid, i, &layer, sizeof layer));
        ck_assert_str_eq(layer.name, sorted[i]);
        EXPECT(layer.count == 2 && ((const uint32_t *)layer.values)[1] == 4 - i);
    }
    EXPECT(lw_surface_get_layer(grid, 3, &layer, sizeof layer) == LW_ERROR_NOT_FOUND);
    EXPECT(lw_surface_find_layer(grid, "rain", &layer, sizeof layer) == LW_ERROR_NOT_FOUND);

    /* A layer's own name and values may be passed back in. */
    EXPECT_OK(lw_surface_find_layer(grid, "soil", &layer, sizeof layer));
    EXPECT_OK(lw_surface_set_layer(grid, layer.name, layer.type, layer.values, 2, &test_error));
    EXPECT(((const uint32_t *)lwi_surface_layer(grid, "soil", LW_LAYER_U32))[0] == 2);
    lw_surface_destroy(grid);
}

TEST(floats_are_tidied_on_the_way_in)
{
    const uint32_t given[] = {0x00000001, 0x80000000, 0xffc12345, 0xff800000, 0x00800000};
    const uint32_t tidy[] = {0, 0, 0x7fc00000, 0xff800000, 0x00800000};
    uint32_t read[5];
    lw_surface *grid = make(grid_desc(LW_SURFACE_GRID, 5, 1, 0));
    EXPECT_OK(lw_surface_set_layer(grid, "v", LW_LAYER_F32, given, 5, &test_error));
    EXPECT_OK(lw_surface_list_values(grid, "v", LW_LAYER_F32, read, 5, NULL, &test_error));
    EXPECT(!memcmp(read, tidy, sizeof tidy));
    lw_surface_destroy(grid);
}

TEST(a_refused_layer_changes_nothing)
{
    lw_surface *grid = make(grid_desc(LW_SURFACE_GRID, 2, 2, 0));
    set_noise(grid);
    uint64_t hash = lw_surface_hash(grid);
    char name[LW_MAX_NAME + 2] = "";
    float values[4];
    lw_error *error = &test_error;
    EXPECT_ERROR(lw_surface_set_layer(grid, name, 1, NULL, 4, error), LW_ERROR_ARGUMENT, "name");
    memset(name, 'a', LW_MAX_NAME + 1);
    EXPECT_ERROR(lw_surface_set_layer(grid, name, 1, NULL, 4, error), LW_ERROR_ARGUMENT, "name");
    EXPECT_ERROR(lw_surface_set_layer(grid, "v", 9, NULL, 4, error), LW_ERROR_ARGUMENT, "type");
    EXPECT_ERROR(lw_surface_set_layer(grid, "v", 1, NULL, 5, error), LW_ERROR_ARGUMENT, "4 cells");
    EXPECT_ERROR(lw_surface_remove_layer(grid, "w", error), LW_ERROR_NOT_FOUND, "\"w\"");
    EXPECT_ERROR(lw_surface_list_values(grid, "v", LW_LAYER_U8, values, 4, NULL, error),
                 LW_ERROR_ARGUMENT, "holds LW_LAYER_F32");
    EXPECT_ERROR(lw_surface_list_values(grid, "v", LW_LAYER_F32, values, 3, NULL, error),
                 LW_ERROR_CAPACITY, "capacity is 3");
    EXPECT(lw_surface_hash(grid) == hash);

    for (int i = 1; i <= LW_SURFACE_MAX_LAYERS; i++) {
        snprintf(name, sizeof name, "%04d", i);
        EXPECT(lw_surface_set_layer(grid, name, LW_LAYER_U8, NULL, 4, NULL) ==
               (i < LW_SURFACE_MAX_LAYERS ? LW_OK : LW_ERROR_ARGUMENT));
    }
    EXPECT_OK(lw_surface_set_layer(grid, "v", LW_LAYER_U8, NULL, 4, error));
    lw_surface_destroy(grid);
}

TEST(a_copy_has_its_own_layers_and_outlives_the_original)
{
    lw_surface *sphere = make(sphere_desc(500, 1)), *copy;
    set_noise(sphere);
    uint64_t hash = lw_surface_hash(sphere);
    EXPECT_OK(lw_surface_copy(sphere, &copy, &test_error));
    EXPECT(copy->directions == sphere->directions);
    EXPECT_OK(lw_surface_set_layer(sphere, "v", LW_LAYER_F32, NULL, 500, &test_error));
    EXPECT(lw_surface_hash(sphere) != hash);
    lw_surface_destroy(sphere);
    EXPECT(lw_surface_hash(copy) == hash);
    lw_surface_destroy(copy);
}

static void copy_often(void *surface)
{
    for (int i = 0; i < 2000; i++) {
        lw_surface *copy = NULL;
        lw_surface_copy(surface, &copy, NULL);
        lw_surface_destroy(copy);
    }
}

THREAD_TEST(threads_may_copy_one_surface_at_once)
{
    lw_context *context = test_context(1, LW_SIMD_BEST);
    lw_surface_desc desc = sphere_desc(100, 1);
    lw_surface *sphere;
    EXPECT_OK(lw_surface_create(context, &desc, &sphere, &test_error));
    lwi_thread threads[3];
    for (int i = 0; i < 3; i++)
        EXPECT(lwi_thread_start(&threads[i], copy_often, sphere));
    for (int i = 0; i < 3; i++)
        lwi_thread_join(&threads[i]);
    lw_surface_destroy(sphere);
    lw_context_info info;
    EXPECT_OK(lw_context_get_info(context, &info, sizeof info));
    EXPECT(info.bytes < 10000, "%llu bytes are left", (unsigned long long)info.bytes);
    lw_context_destroy(context);
}
