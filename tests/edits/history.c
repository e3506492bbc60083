/* Undo, predictions, saves, and the log of changes. */
#include "site.h"
#include "voxel/edits/edits.h"

TEST(undo_restores_the_bits_within_its_depth)
{
    enum {
        COUNT = 90
    };
    lw_voxel_desc desc = plain_desc();
    desc.undo_depth = 70;
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    uint64_t hashes[COUNT], looks[COUNT];
    for (uint64_t i = 0; i < COUNT; i++) {
        hashes[i] = lw_voxel_hash(voxel);
        looks[i] = look_of(voxel, 3);
        lw_edit_desc edit = random_edit(i, 1, i == 80 ? 300 : 0.7);
        edit.action = i % 17 == 3 ? LW_EDIT_SMOOTH : edit.action;
        make(voxel, edit);
    }
    for (int i = COUNT - 1; i >= COUNT - 70; i--) {
        EXPECT_OK(lw_voxel_undo(voxel, &test_error));
        EXPECT(lw_voxel_hash(voxel) == hashes[i] && look_of(voxel, 3) == looks[i], "%d", i);
    }
    EXPECT_ERROR(lw_voxel_undo(voxel, &test_error), LW_ERROR_NOT_FOUND, "no edit");
    EXPECT(info_of(voxel).revision == COUNT + 70);
    lw_voxel_destroy(voxel);
}

TEST(undo_leaves_what_nature_has_added)
{
    lw_voxel *voxel = plain();
    for (int i = 0; i < 3; i++) {
        make(voxel, edit_at(LW_EDIT_ADD, (lwi_vec3){10 * i, 9, 0}, 2));
        lw_edit_desc rock = edit_at(LW_EDIT_ADD, (lwi_vec3){10 * i, 9, 10}, 2);
        EXPECT_OK(lwi_voxel_deposit(voxel, &rock, 1, &test_error));
    }
    for (int i = 0; i < 3; i++)
        EXPECT_OK(lw_voxel_undo(voxel, &test_error));
    for (int i = 0; i < 3; i++)
        EXPECT(density_at(voxel, (lwi_vec3){10 * i, 9, 0}) > 0 &&
               density_at(voxel, (lwi_vec3){10 * i, 9, 10}) < 0);
    lw_voxel_destroy(voxel);
}

TEST(a_prediction_shows_until_it_is_taken_back)
{
    lw_voxel *server = plain(), *client = plain();
    lw_edit_desc mine = edit_at(LW_EDIT_REMOVE, (lwi_vec3){0, 0, 0}, 3),
                 theirs = edit_at(LW_EDIT_ADD, (lwi_vec3){2, 0, 0}, 3);
    uint64_t prediction;
    EXPECT_OK(lw_voxel_predict(client, &mine, 1, &prediction, &test_error));
    EXPECT(density_at(client, (lwi_vec3){0, -1, 0}) > 0 &&
           lw_voxel_hash(client) == lw_voxel_hash(server));
    make(server, theirs);
    EXPECT_OK(deliver(client, differences(server, NULL, 0)));
    EXPECT(density_at(client, (lwi_vec3){0, -1, 0}) > 0 &&
           density_at(client, (lwi_vec3){4, 1, 0}) < 0);
    EXPECT_OK(lw_voxel_take_back(client, prediction, &test_error));
    EXPECT(look_of(client, 6) == look_of(server, 6));
    EXPECT_ERROR(lw_voxel_take_back(client, prediction, &test_error), LW_ERROR_NOT_FOUND,
                 "no such prediction");
    lw_voxel_destroy(server);
    lw_voxel_destroy(client);
}

TEST(saving_loading_and_editing_equals_editing)
{
    lw_voxel *voxel = plain(), *loaded;
    lw_voxel_desc desc = plain_desc();
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    for (uint64_t i = 0; i < 60; i++) {
        lw_edit_desc edit = random_edit(i, 1, 0.8);
        edit.action = i % 9 == 0 ? LW_EDIT_SMOOTH + (uint32_t)(i / 9 % 4) : edit.action;
        make(voxel, edit);
    }
    EXPECT_OK(lw_voxel_save(voxel, archive, "ground", &test_error));
    EXPECT_OK(lw_voxel_load(NULL, &desc, archive, "ground", &loaded, &test_error));
    for (uint64_t i = 60; i < 100; i++) {
        make(voxel, random_edit(i, 1, 0.8));
        make(loaded, random_edit(i, 1, 0.8));
    }
    EXPECT(lw_voxel_hash(loaded) == lw_voxel_hash(voxel) &&
           look_of(loaded, 3) == look_of(voxel, 3));
    EXPECT(info_of(loaded).revision == 100);
    lw_voxel_destroy(loaded);
    desc.voxel_size = 2;
    EXPECT_ERROR(lw_voxel_load(NULL, &desc, archive, "ground", &loaded, &test_error),
                 LW_ERROR_ARGUMENT, "1 m voxels");
    EXPECT(!loaded);
    lw_archive_destroy(archive);
    lw_voxel_destroy(voxel);
}

TEST(the_ground_changes_only_within_the_logged_boxes)
{
    enum {
        PROBES = 300
    };
    lw_voxel *voxel = plain();
    uint64_t cursor = 0;
    for (uint64_t step = 0; step < 100; step++) {
        float before[PROBES];
        for (uint64_t i = 0; i < PROBES; i++)
            before[i] = density_at(voxel, random_place(i, i % 2 ? 4 : 12));
        if (step % 6 == 5)
            EXPECT_OK(lw_voxel_undo(voxel, &test_error));
        else
            make(voxel, random_edit(step, step % 4 ? 1 : 9, 1));
        lw_box boxes[16];
        size_t count;
        EXPECT_OK(lw_voxel_list_changes(voxel, &cursor, boxes, 16, &count));
        for (uint64_t i = 0; i < PROBES; i++) {
            lwi_vec3 at = random_place(i, i % 2 ? 4 : 12);
            bool logged = false;
            for (size_t k = 0; k < count; k++) {
                logged |=
                    lwi_boxes_meet(&boxes[k], &(lw_box){{at.x, at.y, at.z}, {at.x, at.y, at.z}});
                EXPECT(lwi_box_longest(&boxes[k]) <= 20);
            }
            EXPECT(logged || density_at(voxel, at) == before[i], "step %d", (int)step);
        }
    }
    for (int i = 0; i < 1100; i++)
        EXPECT_OK(lw_voxel_source_changed(voxel, &(lw_box){{0}, {1, 1, 1}}, &test_error));
    lw_box all;
    EXPECT_OK(lw_voxel_list_changes(voxel, &cursor, &all, 1, NULL));
    EXPECT(all.most[0] > 1e15);
    lw_voxel_destroy(voxel);
}

static void check_staleness(uint64_t steps)
{
    lw_voxel *voxel = plain();
    lw_mesh *mesh;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    const lw_chunk chunks[2] = {{{0, 0, 0}, 0, 0}, {{0, 0, 0}, 1, 0}};
    uint64_t cursor = 0, hashes[2] = {0};
    size_t spared = 0;
    for (uint64_t step = 0; step < steps; step++) {
        lw_edit_desc edit = random_edit(step, 5, 2);
        edit.position[0] -= 3;
        edit.position[2] += 9;
        if (step % 4 == 3)
            EXPECT_OK(lw_voxel_undo(voxel, &test_error));
        else
            make(voxel, edit);
        lw_box boxes[16];
        size_t count;
        EXPECT_OK(lw_voxel_list_changes(voxel, &cursor, boxes, 16, &count));
        for (int k = 0; k < 2; k++) {
            bool stale = step == 0 || lw_voxel_is_stale(voxel, &chunks[k], boxes, count);
            EXPECT_OK(lw_voxel_mesh(voxel, NULL, &chunks[k], 0, mesh, &test_error));
            EXPECT(stale || hashes[k] == lw_mesh_hash(mesh), "step %d, level %d", (int)step, k);
            hashes[k] = lw_mesh_hash(mesh);
            spared += !stale;
        }
    }
    EXPECT(spared > steps / 10);
    lw_mesh_destroy(mesh);
    lw_voxel_destroy(voxel);
}

TEST(a_mesh_that_is_not_stale_is_the_same)
{
    check_staleness(60);
}

LONG_TEST(a_mesh_that_is_not_stale_is_the_same_among_many_edits)
{
    check_staleness(5000);
}

TEST(an_edit_that_runs_out_of_memory_changes_nothing)
{
    size_t refused = 0;
    for (uint64_t limit = 50000; limit < 700000; limit += limit / 5) {
        lw_context_desc memory = {.size = sizeof memory, .threads = 1, .memory_limit = limit};
        lw_context *context;
        lw_voxel *voxel;
        lw_voxel_desc desc = plain_desc();
        EXPECT_OK(lw_context_create(&memory, &context, &test_error));
        lw_status status = lw_voxel_create(context, &desc, &voxel, NULL);
        for (uint64_t step = 0; status == LW_OK; step++) {
            uint64_t hash = lw_voxel_hash(voxel);
            lw_edit_desc edit = random_edit(step, 2, 1);
            status = lw_voxel_edit(voxel, &edit, 1, NULL, 0, NULL);
            if (status == LW_OK)
                continue;
            EXPECT(status == LW_ERROR_MEMORY && lw_voxel_hash(voxel) == hash);
            EXPECT(info_of(voxel).revision == step);
            refused++;
            lw_voxel_destroy(voxel);
        }
        lw_context_destroy(context);
    }
    EXPECT(refused > 10);
}
