/* The works are the same for any threads, across a save, and when memory runs short. */
#include "lands.h"

#include <stdlib.h>

THREAD_TEST(an_island_is_laid_out_alike_for_any_threads)
{
    lw_context *one = test_context(1, LW_SIMD_BASELINE), *three = test_context(3, LW_SIMD_BEST);
    lw_realm *first = island(one, 32, 0), *second = island(three, 32, 0);
    EXPECT(lw_realm_hash(first) == lw_realm_hash(second));
    lw_realm_destroy(first);
    lw_realm_destroy(second);
    lw_context_destroy(one);
    lw_context_destroy(three);
}

static void visit(const banks *land)
{
    lw_realm_town town = town_of(land->realm, land->towns[0]);
    EXPECT_OK(lw_realm_add_viewer(land->realm, town.position, 80, NULL, &test_error));
}

TEST(a_save_at_any_tick_changes_nothing_that_is_built)
{
    banks land = two_banks(NULL, LW_REALM_SOULS, 100);
    visit(&land);
    lw_realm *parted = copy_of(land.realm);
    for (int tick = 0; tick < 6; tick++) {
        pass(parted, TICK);
        lw_realm *next = copy_of(parted);
        lw_realm_destroy(parted);
        parted = next;
    }
    pass(parted, 20 * TICK);
    pass(land.realm, 26 * TICK);
    EXPECT(lw_realm_hash(parted) == lw_realm_hash(land.realm));
    lw_realm_destroy(parted);
    lw_realm_destroy(land.realm);
}

/* Allocations until one fails; below 0 for never. */
static int64_t countdown = -1;

static void *allocate(void *user, size_t size)
{
    (void)user;
    return countdown-- == 0 ? NULL : malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

static lw_context *failing_context(void)
{
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = 1;
    desc.allocate = allocate;
    desc.release = release;
    lw_context *context = NULL;
    EXPECT_OK(lw_context_create(&desc, &context, &test_error));
    return context;
}

/* With `fails`, each try fails one allocation later than the last, until one gets through. */
#define UNTIL_DONE(fails, call, after_failure)                                                     \
    for (int64_t tries = 0;; tries++) {                                                            \
        countdown = (fails) ? tries : -1;                                                          \
        lw_status status = call;                                                                   \
        countdown = -1;                                                                            \
        if (status == LW_OK)                                                                       \
            break;                                                                                 \
        EXPECT(status == LW_ERROR_MEMORY && (after_failure), "try %d", (int)tries);                \
    }

static uint64_t ground_after(bool fails)
{
    lw_context *context = failing_context();
    banks land = two_banks(context, LW_REALM_SOULS, 30);
    lw_realm *realm = land.realm;
    lw_realm_modules modules = modules_of(realm);
    uint64_t terrain = lw_terrain_hash(modules.terrain);
    lw_realm_town_desc hamlet = town_at("Colwick", 10, 4000, VALLEY_AXIS + 900);
    hamlet.features = 0;
    UNTIL_DONE(fails, lw_realm_add_town(realm, &hamlet, NULL, NULL),
               lw_terrain_hash(modules.terrain) == terrain)
    size_t count = 0;
    UNTIL_DONE(fails, lw_realm_add_bridge(realm, land.line, 0, NULL),
               bridges_in(realm, &count) && count == 0 && lines_in(realm, &count) && count == 1)
    lw_edit_desc blast;
    lw_edit_desc_init(&blast, sizeof blast);
    blast.action = LW_EDIT_REMOVE;
    blast.radius = 6;
    memcpy(blast.position, bridges_in(realm, &count)->ends[0], sizeof blast.position);
    UNTIL_DONE(fails, lw_voxel_edit(modules.voxel, &blast, 1, NULL, 0, NULL), true)
    visit(&land);
    int64_t time = now(realm) + 3 * TICK;
    UNTIL_DONE(fails, lw_realm_advance(realm, time, NULL, NULL, NULL), true)
    EXPECT(bridges_in(realm, &count)->line == 0);
    uint64_t hash = lw_terrain_hash(modules.terrain) ^ lw_voxel_hash(modules.voxel);
    lw_realm_destroy(realm);
    lw_context_destroy(context);
    return hash;
}

LONG_TEST(a_call_that_runs_out_of_memory_can_be_made_again)
{
    EXPECT(ground_after(true) == ground_after(false));
}
