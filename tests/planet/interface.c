/* The planet's handle: settings, stages, cancelling and saves. */
#include "world.h"

static lw_status run_all(lw_planet *planet, lw_progress_fn progress, void *user)
{
    return lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, progress, user, &test_error);
}

TEST(a_bad_setting_is_named)
{
    lw_planet *planet;
    lw_planet_desc desc;
#define EXPECT_REFUSED(field, value, words)                                                        \
    desc = default_desc(0, 100);                                                                   \
    desc.field = value;                                                                            \
    EXPECT_ERROR(lw_planet_create(NULL, &desc, &planet, &test_error), LW_ERROR_ARGUMENT, words);   \
    EXPECT(!planet)
    EXPECT_REFUSED(ocean_fraction, 1.4, "ocean_fraction is 1.4; it must be from 0 to 1");
    EXPECT_REFUSED(radius, NAN, "radius is NaN");
    EXPECT_REFUSED(erosion, -1, "erosion is -1");
    EXPECT_REFUSED(cells, 0, "cells is 0");
    EXPECT_REFUSED(cells, UINT32_MAX, "cells is 4294967295");
    EXPECT_REFUSED(erosion_steps, 0, "erosion_steps");
    EXPECT_REFUSED(shape, LW_PLANET_SHAPE_ISLAND, "needs a flat surface");
    EXPECT_REFUSED(size, 0, "call lw_planet_desc_init");
}

TEST(a_stage_refuses_a_missing_or_bad_layer_and_changes_nothing)
{
    lw_planet *planet = make_planet(default_desc(0, 500), NULL);
    EXPECT_ERROR(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_WATER, NULL, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "needs the layer \"elevation\"");
    EXPECT_ERROR(lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_LAND, NULL, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "comes after");
    EXPECT_ERROR(lw_planet_run(planet, 11, LW_STAGE_WATER, NULL, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "no stage");
    EXPECT_OK(run_all(planet, NULL, NULL));
    set_even_layer(planet, "hardness", NAN);
    uint64_t before = lw_planet_hash(planet);
    EXPECT_ERROR(lw_planet_run(planet, LW_STAGE_EROSION, LW_STAGE_BIOMES, NULL, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "hardness is NaN in cell 0");
    EXPECT(lw_planet_hash(planet) == before);
    lw_planet_destroy(planet);
}

typedef struct watcher {
    int calls_left;
    char task[32];
    float fraction;
} watcher;

static int32_t watch(void *user, const char *task, float fraction)
{
    watcher *seen = user;
    bool same_task = strcmp(task, seen->task) == 0;
    EXPECT(fraction <= 1 && (same_task ? fraction >= seen->fraction : fraction == 0));
    memcpy(seen->task, task, strlen(task) + 1);
    seen->fraction = fraction;
    return seen->calls_left-- == 0;
}

TEST(cancelling_at_any_moment_leaves_whole_stages)
{
    lw_planet_desc desc = default_desc(3, 300);
    desc.erosion_steps = 3;
    lw_status status = LW_ERROR_CANCELLED;
    for (int calls = 0; status == LW_ERROR_CANCELLED; calls++) {
        lw_planet *planet = make_planet(desc, NULL), *plain = make_planet(desc, NULL);
        status = run_all(planet, watch, &(watcher){.calls_left = calls});
        lw_planet_info info;
        EXPECT_OK(lw_planet_get_info(planet, &info, sizeof info));
        EXPECT((status == LW_OK) == (info.last_stage == LW_STAGE_BIOMES));
        EXPECT(status == LW_ERROR_CANCELLED || calls > 8);
        if (info.last_stage)
            EXPECT_OK(
                lw_planet_run(plain, LW_STAGE_LAND, info.last_stage, NULL, NULL, &test_error));
        EXPECT(lw_planet_hash(planet) == lw_planet_hash(plain));
        lw_planet_destroy(planet);
        lw_planet_destroy(plain);
    }
}

TEST(later_stages_rerun_alone_and_follow_new_settings)
{
    world made = make_world(default_desc(5, 5000), NULL);
    uint64_t first = lw_planet_hash(made.planet);
    EXPECT_OK(
        lw_planet_run(made.planet, LW_STAGE_EROSION, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    EXPECT(lw_planet_hash(made.planet) == first);

    lw_planet_desc desc;
    EXPECT_OK(lw_planet_get_desc(made.planet, &desc, sizeof desc));
    desc.wetness = 2;
    EXPECT_OK(lw_planet_set_desc(made.planet, &desc, &test_error));
    EXPECT_OK(
        lw_planet_run(made.planet, LW_STAGE_CLIMATE, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    EXPECT(fabs(read_world(made.planet).info.rain / made.info.rain - 2) < 0.1);
    lw_planet_destroy(made.planet);
}

TEST(saving_loading_and_running_equals_running)
{
    lw_planet *planet = make_planet(default_desc(6, 5000), NULL), *loaded;
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_LAND, NULL, NULL, &test_error));
    for (int round = 0; round < 2; round++) {
        EXPECT_OK(lw_planet_save(planet, archive, "planet", &test_error));
        EXPECT_OK(lw_planet_load(NULL, archive, "planet", &loaded, &test_error));
        EXPECT(lw_planet_hash(loaded) == lw_planet_hash(planet));
        EXPECT_OK(
            lw_planet_run(planet, LW_STAGE_EROSION, LW_STAGE_BIOMES, NULL, NULL, &test_error));
        EXPECT_OK(
            lw_planet_run(loaded, LW_STAGE_EROSION, LW_STAGE_BIOMES, NULL, NULL, &test_error));
        EXPECT(lw_planet_hash(loaded) == lw_planet_hash(planet));
        lw_planet_destroy(loaded);
    }
    lw_archive_destroy(archive);
    lw_planet_destroy(planet);
}

THREAD_TEST(threads_and_simd_levels_give_one_hash)
{
    for (uint32_t kind = LW_SURFACE_SPHERE; kind <= LW_SURFACE_GRID; kind++) {
        uint64_t first = 0;
        for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
            lw_context *context = test_context(level, level);
            if (!context)
                continue;
            lw_surface_desc cells;
            lw_surface_desc_init(&cells, sizeof cells);
            cells.kind = kind;
            cells.cells = 40000;
            cells.columns = 251;
            cells.cell_size_x = 30;
            lw_surface *surface;
            EXPECT_OK(lw_surface_create(context, &cells, &surface, &test_error));
            lw_planet_desc desc = default_desc(9, 0);
            desc.surface = surface;
            desc.erosion_steps = 8;
            lw_planet *planet;
            EXPECT_OK(lw_planet_create(context, &desc, &planet, &test_error));
            EXPECT_OK(run_all(planet, NULL, NULL));
            first = first ? first : lw_planet_hash(planet);
            EXPECT(lw_planet_hash(planet) == first, "level %u", level);
            lw_planet_destroy(planet);
            lw_surface_destroy(surface);
            lw_context_destroy(context);
        }
    }
}
