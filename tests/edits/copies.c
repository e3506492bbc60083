/* Differences between a server and its replicas. */
#include "core/checksum.h"
#include "site.h"

#include <string.h>

static void change_at_random(lw_voxel *server, uint64_t seed, uint64_t step)
{
    uint64_t draw = seed << 20 | step;
    if (test_chance(draw, 50) < 0.2 && info_of(server).undo_count)
        EXPECT_OK(lw_voxel_undo(server, &test_error));
    else
        make(server, random_edit(draw, step % 3 ? 0.5 : 100,
                                 step % 41 == 40 ? 150
                                 : step % 3      ? 0.5
                                                 : 6));
}

static void check_replicas(uint64_t seed, uint64_t steps)
{
    lw_voxel *server = plain(), *eager = plain(), *late = plain();
    uint64_t late_since = 0;
    for (uint64_t step = 0; step < steps; step++) {
        change_at_random(server, seed, step);
        message sent = differences(server, NULL, step);
        EXPECT_OK(deliver(eager, sent));
        EXPECT_OK(deliver(eager, sent));
        EXPECT(lw_voxel_hash(eager) == lw_voxel_hash(server));
        if (step > steps / 2 && (step % 11 == 0 || step + 1 == steps)) {
            /* It gets them by way of the other replica. */
            EXPECT_OK(deliver(late, differences(eager, NULL, late_since)));
            late_since = step + 1;
        }
    }
    EXPECT(lw_voxel_hash(late) == lw_voxel_hash(server) && look_of(late, 3) == look_of(server, 3));
    lw_voxel_destroy(server);
    lw_voxel_destroy(eager);
    lw_voxel_destroy(late);
}

TEST(a_server_and_two_replicas_end_with_one_hash)
{
    check_replicas(0, 130);
}

/* Regions that overlap are sent each at its own pace. */
static void check_regions(uint64_t seed, uint64_t steps)
{
    static const lw_box REGIONS[] = {{{-3, -3, -3}, {3, 3, 3}},
                                     {{-120, -120, -120}, {1, 120, 120}},
                                     {{-20, -120, -120}, {120, 120, 120}}};
    static const double REACHES[] = {3, 0.99, 20};
    lw_voxel *server = plain(), *client = plain();
    uint64_t since[3] = {0};
    for (uint64_t step = 0; step < steps; step++) {
        change_at_random(server, seed, step);
        size_t which = (size_t)(test_chance(seed << 20 | step, 51) * 12);
        if (which >= 3)
            continue;
        EXPECT_OK(deliver(client, differences(server, &REGIONS[which], since[which])));
        since[which] = step + 1;
        EXPECT(look_of(client, REACHES[which]) == look_of(server, REACHES[which]),
               "seed %d, step %d", (int)seed, (int)step);
    }
    EXPECT_OK(deliver(client, differences(server, NULL, 0)));
    EXPECT(lw_voxel_hash(client) == lw_voxel_hash(server));
    lw_voxel_destroy(server);
    lw_voxel_destroy(client);
}

TEST(a_replica_has_each_region_that_it_is_sent)
{
    check_regions(1, 130);
}

LONG_TEST(replicas_follow_long_runs_of_edits)
{
    for (uint64_t seed = 2; seed < 30; seed++) {
        check_replicas(seed, 500);
        check_regions(seed, 500);
    }
}

TEST(differences_are_small)
{
    lw_voxel *voxel = plain();
    EXPECT(differences(voxel, NULL, 0).size < 200);
    for (uint64_t i = 0; i < 300; i++)
        make(voxel, random_edit(i, 60, 3));
    make(voxel, edit_at(LW_EDIT_REMOVE, (lwi_vec3){20, 10, 20}, 3));
    EXPECT(differences(voxel, NULL, 300).size < 800, "%zu", differences(voxel, NULL, 300).size);
    EXPECT(differences(voxel, &(lw_box){{900, 0, 0}, {999, 9, 9}}, 0).size <
           differences(voxel, NULL, 0).size / 40);
    lw_voxel_destroy(voxel);
}

TEST(gaps_strangers_and_damage_are_refused)
{
    lw_voxel *server = plain(), *client = plain(), *stranger = plain();
    const lw_box here = {{-9, -9, -9}, {9, 9, 9}}, there = {{90, -9, -9}, {99, 9, 9}};
    make(server, random_edit(0, 3, 2));
    message first = differences(server, &here, 0), old = differences(server, &there, 0);
    make(server, random_edit(1, 3, 2));
    message second = differences(server, &here, 1);
    uint64_t empty = lw_voxel_hash(client);
    EXPECT_ERROR(deliver(client, second), LW_ERROR_NOT_FOUND, "gap");
    EXPECT_ERROR(deliver(client, (message){first.bytes, first.size - 1}), LW_ERROR_DAMAGED,
                 "cut short");
    first.bytes[90] ^= 1;
    EXPECT_ERROR(deliver(client, first), LW_ERROR_DAMAGED, "checksum");
    first.bytes[90] ^= 1;
    EXPECT(lw_voxel_hash(client) == empty);
    EXPECT_OK(deliver(client, first));
    EXPECT_ERROR(deliver(client, differences(server, NULL, 1)), LW_ERROR_NOT_FOUND, "gap");
    EXPECT_OK(deliver(client, second));
    EXPECT_OK(deliver(client, first));
    EXPECT_ERROR(deliver(client, old), LW_ERROR_NOT_FOUND, "another region");
    EXPECT(lw_voxel_hash(client) == lw_voxel_hash(server));

    make(stranger, random_edit(2, 3, 2));
    EXPECT_ERROR(deliver(stranger, differences(server, NULL, 1)), LW_ERROR_NOT_FOUND,
                 "changes that the sender lacks");
    EXPECT_OK(deliver(stranger, differences(server, NULL, 0)));
    EXPECT(lw_voxel_hash(stranger) == lw_voxel_hash(server));
    EXPECT_ERROR(lw_voxel_write_differences(server, NULL, 3, NULL, NULL, &test_error),
                 LW_ERROR_ARGUMENT, "write");
    lw_voxel_destroy(server);
    lw_voxel_destroy(client);
    lw_voxel_destroy(stranger);
}

static lw_voxel *reloaded(const lw_voxel *voxel)
{
    lw_archive *archive;
    lw_voxel *copy = NULL;
    lw_voxel_desc desc = plain_desc();
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_voxel_save(voxel, archive, "ground", &test_error));
    EXPECT_OK(lw_voxel_load(NULL, &desc, archive, "ground", &copy, &test_error));
    lw_archive_destroy(archive);
    return copy;
}

TEST(a_replica_notices_when_its_server_restarts_from_an_older_save)
{
    lw_voxel *server = plain(), *ahead = plain(), *behind = plain();
    make(server, random_edit(0, 3, 2));
    lw_voxel *restarted = reloaded(server);
    message first = differences(server, NULL, 0);
    EXPECT_OK(deliver(behind, first));
    make(server, random_edit(1, 3, 2));
    make(server, random_edit(2, 3, 2));
    EXPECT_OK(deliver(ahead, differences(server, NULL, 0)));

    make(restarted, random_edit(3, 3, 2));
    EXPECT_OK(deliver(behind, differences(restarted, NULL, 1)));
    EXPECT_OK(deliver(behind, first));
    EXPECT_ERROR(deliver(ahead, differences(restarted, NULL, 1)), LW_ERROR_NOT_FOUND,
                 "sender lacks");
    EXPECT_OK(deliver(ahead, differences(restarted, NULL, 0)));
    EXPECT(lw_voxel_hash(ahead) == lw_voxel_hash(restarted) &&
           lw_voxel_hash(behind) == lw_voxel_hash(restarted));

    /* A replica's own change is remembered through a save. */
    make(ahead, random_edit(4, 3, 2));
    lw_voxel *strayed = reloaded(ahead);
    make(restarted, random_edit(5, 3, 2));
    EXPECT_ERROR(deliver(strayed, differences(restarted, NULL, 2)), LW_ERROR_NOT_FOUND,
                 "sender lacks");
    EXPECT_OK(deliver(strayed, differences(restarted, NULL, 0)));
    EXPECT(lw_voxel_hash(strayed) == lw_voxel_hash(restarted));
    lw_voxel *all[] = {server, ahead, behind, restarted, strayed};
    for (int i = 0; i < 5; i++)
        lw_voxel_destroy(all[i]);
}

static int32_t discard(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return 0;
}

TEST(a_replica_passes_on_only_what_it_has)
{
    lw_voxel *server = plain(), *relay = plain();
    const lw_box here = {{-9, -9, -9}, {9, 9, 9}}, there = {{90, -9, -9}, {99, 9, 9}};
    make(server, random_edit(0, 3, 2));
    EXPECT_OK(deliver(relay, differences(server, &here, 0)));
    EXPECT_OK(lw_voxel_write_differences(relay, &here, 0, discard, NULL, &test_error));
    EXPECT_ERROR(lw_voxel_write_differences(relay, &there, 0, discard, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "only up to revision 0");
    EXPECT_ERROR(lw_voxel_write_differences(relay, NULL, 0, discard, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "only up to revision 0");
    lw_voxel_destroy(server);
    lw_voxel_destroy(relay);
}

TEST(an_autosave_that_was_cut_gives_every_whole_message)
{
    unsigned char *log = test_alloc(20000, 1);
    size_t ends[5] = {0};
    uint64_t hashes[5];
    lw_voxel *voxel = plain();
    hashes[0] = lw_voxel_hash(voxel);
    for (uint64_t i = 0; i < 4; i++) {
        make(voxel, random_edit(i, 20, 2));
        message sent = differences(voxel, NULL, i);
        memcpy(log + ends[i], sent.bytes, sent.size);
        ends[i + 1] = ends[i] + sent.size;
        hashes[i + 1] = lw_voxel_hash(voxel);
    }
    for (size_t cut = 0, whole = 0; cut <= ends[4]; cut += cut % 3 ? 37 : 1) {
        lw_voxel *reopened = plain();
        for (size_t at = 0, used;
             !lw_voxel_apply_differences(reopened, log + at, cut - at, &used, NULL);)
            at += used;
        while (whole < 4 && ends[whole + 1] <= cut)
            whole++;
        EXPECT(lw_voxel_hash(reopened) == hashes[whole]);
        lw_voxel_destroy(reopened);
    }
    lw_voxel_destroy(voxel);
}

/* With a true checksum, so that the reader itself is tried. */
static void check_altered(uint64_t rounds)
{
    lw_voxel *server = plain();
    for (uint64_t i = 0; i < 36; i++) {
        lw_edit_desc edit = edit_at(i < 33 ? i % 2 : LW_EDIT_FLATTEN + i % 3,
                                    lwi_add(random_place(i, 0.1), (lwi_vec3){2, 2, 2}), 0.15);
        edit.height = 0.2;
        make(server, edit);
    }
    message sent = differences(server, &(lw_box){{0, 0, 0}, {3, 3, 3}}, 0);
    message altered = {test_alloc(sent.size, 1), sent.size};
    size_t refused = 0;
    for (uint64_t round = 0; round < rounds; round++) {
        memcpy(altered.bytes, sent.bytes, sent.size);
        double place = test_chance(round, 0);
        altered.bytes[(size_t)((round % 2 ? place : place * place * place) *
                               (double)(sent.size - 8))] =
            (unsigned char)(256 * test_chance(round, 1));
        uint64_t sum = lwi_checksum_of(altered.bytes, sent.size - 8);
        memcpy(altered.bytes + sent.size - 8, &sum, sizeof sum);
        lw_voxel *client = plain();
        if (deliver(client, altered) == LW_OK) {
            EXPECT(isfinite(density_at(client, (lwi_vec3){2, 2, 2})));
            material_at(client, (lwi_vec3){2, 2, 2});
        } else {
            EXPECT(info_of(client).revision == 0);
            refused++;
        }
        lw_voxel_destroy(client);
    }
    EXPECT(refused > rounds / 10);
    lw_voxel_destroy(server);
}

TEST(altered_messages_do_no_harm)
{
    check_altered(300);
}

LONG_TEST(many_altered_messages_do_no_harm)
{
    check_altered(100000);
}
