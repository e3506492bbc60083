/* Time, saves and differences. */
#include "sites.h"

#include "core/memory.h"
#include "core/random.h"
#include "voxel/fluids/fluids.h"

/* Water and lava that will meet. */
static site *busy_site(void)
{
    site *s = make_site(1, 0);
    lw_fluid_desc desc = {sizeof desc, 3, SECOND, 16, 1000};
    EXPECT_OK(lw_fluid_configure(s->voxel, &desc, &test_error));
    put_ball(s, LW_EDIT_REMOVE, at(s, 0, 1, 0), 7);
    lw_edit_desc cone = {sizeof cone, LW_EDIT_ERUPT, .radius = 3, .height = 2, .lava = 14};
    memcpy(cone.position, at(s, 6, -1, 0), sizeof cone.position);
    EXPECT_OK(lw_voxel_edit(s->voxel, &cone, 1, NULL, 0, &test_error));
    pour(s, LW_FLUID_WATER, at(s, -2, 3, 0), 90);
    pour(s, LW_FLUID_LAVA, at(s, 1, 9, 0), 5);
    return s;
}

static uint64_t revision_of(const lw_voxel *voxel)
{
    lw_voxel_info info;
    lw_voxel_get_info(voxel, &info, sizeof info);
    return info.revision;
}

static int32_t gather(void *user, const void *bytes, size_t size)
{
    lwi_bytes_add(user, bytes, size);
    return 0;
}

static size_t send(const lw_voxel *from, lw_voxel *to, const lw_box *region, uint64_t since)
{
    lwi_bytes message = {0};
    EXPECT_OK(lw_voxel_write_differences(from, region, since, gather, &message, &test_error));
    EXPECT_OK(lw_voxel_apply_differences(to, message.at, message.size, NULL, &test_error));
    lwi_free(message.at);
    return message.size;
}

static lw_voxel *blank(const site *s)
{
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &s->desc, &voxel, &test_error));
    return voxel;
}

TEST(cutting_time_saving_and_failing_change_nothing)
{
    const int64_t span = 6 * SECOND;
    site *whole = busy_site(), *cut = busy_site();
    EXPECT_OK(test_pass_fluids(whole->voxel, span, &test_error));
    EXPECT(info_of(whole->voxel).lava.cooled > 0);
    int failures = 0;
    for (uint64_t i = 0; info_of(cut->voxel).time < span; i++) {
        int64_t piece = LWI_MIN(lwi_below(1, i, 400000), span - info_of(cut->voxel).time);
        cut->calls_left = i % 3 ? 0 : 1 + (int)lwi_below(2, i, 12);
        failures += test_pass_fluids(cut->voxel, piece, NULL) == LW_ERROR_CALLBACK;
        cut->calls_left = 0;
        if (i % 3 != 2)
            continue;
        lw_archive *archive;
        EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
        EXPECT_OK(lw_voxel_save(cut->voxel, archive, "ground", &test_error));
        lw_voxel_destroy(cut->voxel);
        EXPECT_OK(lw_voxel_load(NULL, &cut->desc, archive, "ground", &cut->voxel, &test_error));
        lw_archive_destroy(archive);
    }
    EXPECT(failures > 2);
    EXPECT(lw_voxel_hash(cut->voxel) == lw_voxel_hash(whole->voxel));
    EXPECT(revision_of(cut->voxel) == revision_of(whole->voxel));
    lw_voxel_destroy(whole->voxel);
    lw_voxel_destroy(cut->voxel);
}

TEST(replicas_follow_a_server_and_one_can_take_over)
{
    site *s = busy_site();
    lw_voxel *early = blank(s), *late = blank(s), *halves = blank(s), *heir = blank(s);
    double middle = at(s, 0, 0, 0)[0];
    const lw_box west = {{-1e9, -1e9, -1e9}, {middle, 1e9, 1e9}},
                 east = {{middle, -1e9, -1e9}, {1e9, 1e9, 1e9}};
    uint64_t since = 0;
    for (int i = 0; i < 24; i++) {
        EXPECT_OK(test_pass_fluids(s->voxel, 170000, &test_error));
        send(s->voxel, early, NULL, since);
        send(s->voxel, halves, &west, since);
        send(s->voxel, halves, &east, since);
        if (i >= 9)
            send(s->voxel, late, NULL, i == 9 ? 0 : since);
        if (i == 5)
            send(s->voxel, heir, NULL, 0);
        else if (i > 5)
            EXPECT_OK(test_pass_fluids(heir, 170000, &test_error));
        since = revision_of(s->voxel);
        uint64_t hash = lw_voxel_hash(s->voxel);
        EXPECT(lw_voxel_hash(early) == hash && lwi_fluids_hash(halves) == lwi_fluids_hash(early));
        EXPECT((lw_voxel_hash(late) == hash) == (i >= 9) &&
               (lw_voxel_hash(heir) == hash) == (i >= 5));
    }
    soup ours = fluid_near(s->voxel, at(s, 0, 0, 0), 9, 0),
         theirs = fluid_near(late, at(s, 0, 0, 0), 9, 0);
    EXPECT(ours.count > 0 && ours.count == theirs.count);
    EXPECT(memcmp(ours.vertices, theirs.vertices, ours.count * sizeof(lw_vertex)) == 0);
    EXPECT(send(s->voxel, early, NULL, since) < 200);
    soup_free(&ours);
    soup_free(&theirs);
    lw_voxel *all[] = {s->voxel, early, late, halves, heir};
    for (size_t i = 0; i < LWI_COUNT(all); i++)
        lw_voxel_destroy(all[i]);
}

LONG_TEST(a_replica_that_lags_past_what_is_remembered_catches_up)
{
    site *s = make_site(0, 0);
    lw_voxel *replica = blank(s);
    for (int i = 0; i < 40; i++)
        pour(s, LW_FLUID_WATER, at(s, 16 * i, 5000, 0), 1);
    send(s->voxel, replica, NULL, 0);
    uint64_t since = revision_of(s->voxel), cursor = 0;
    EXPECT_OK(test_pass_fluids(s->voxel, 100 * SECOND, &test_error));
    lw_box box;
    EXPECT(lw_fluid_list_changes(s->voxel, &cursor, &box, 1, NULL) == LW_OK && box.most[0] > 1e9);
    send(s->voxel, replica, NULL, since);
    EXPECT(lw_voxel_hash(replica) == lw_voxel_hash(s->voxel));
    lw_voxel_destroy(replica);
    lw_voxel_destroy(s->voxel);
}

/* Past the envelope's checksum, which a crafted message would have right. */
static void read_variants(uint64_t rounds)
{
    site *s = busy_site();
    EXPECT_OK(test_pass_fluids(s->voxel, SECOND / 4, &test_error));
    lwi_bytes sound = {0};
    lwi_fluids_write(s->voxel, &LWI_EVERYWHERE, 0, &sound);
    unsigned char *bytes = test_alloc(sound.size, 1);
    int refused = 0;
    for (uint64_t i = 0; i < rounds; i++) {
        memcpy(bytes, sound.at, sound.size);
        bytes[lwi_below(3, i, i % 2 ? 120 : (uint32_t)sound.size)] = (unsigned char)lwi_draw(4, i);
        lwi_reader reader = {bytes, i % 8 ? sound.size : lwi_below(5, i, (uint32_t)sound.size),
                             .name = "test"};
        uint64_t before = lwi_fluids_hash(s->voxel);
        if (lwi_fluids_read(s->voxel, &LWI_EVERYWHERE, 0, revision_of(s->voxel), &reader, NULL)) {
            EXPECT(lwi_fluids_hash(s->voxel) == before);
            refused++;
        } else {
            EXPECT_OK(test_pass_fluids(s->voxel, 4 * LW_FLUID_STEP, &test_error));
        }
    }
    EXPECT(refused > 0);
    lwi_free(sound.at);
    lw_voxel_destroy(s->voxel);
}

TEST(damaged_fluids_are_refused_or_harmless)
{
    read_variants(24);
}

LONG_TEST(many_damaged_fluids_are_refused_or_harmless)
{
    read_variants(1000);
}
