/* Paging to a store, and crashes. */
#define _POSIX_C_SOURCE 200809L
#include "site.h"
#include "voxel/edits/edits.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MOST_FILES 1024

/* A store in memory, whose puts fail from the `puts_left`th on. */
typedef struct shelf {
    char names[MOST_FILES][32];
    message files[MOST_FILES];
    int puts_left;
    size_t gets;
} shelf;

static message *file_on(shelf *it, const char *name)
{
    size_t at = 0;
    while (it->names[at][0] && strcmp(it->names[at], name) != 0)
        at++;
    EXPECT(at + 1 < MOST_FILES);
    snprintf(it->names[at], sizeof *it->names, "%s", name);
    return &it->files[at];
}

static int32_t put(void *user, const char *name, const void *bytes, size_t size)
{
    shelf *it = user;
    if (it->puts_left-- <= 0)
        return 1;
    *file_on(it, name) = (message){bytes ? memcpy(test_alloc(size, 1), bytes, size) : NULL, size};
    return 0;
}

static int32_t get(void *user, const char *name, lw_write_fn write, void *write_user)
{
    const message *file = file_on(user, name);
    ((shelf *)user)->gets++;
    return file->bytes ? write(write_user, file->bytes, file->size) : 0;
}

static shelf *new_shelf(void)
{
    shelf *it = test_alloc(1, sizeof *it);
    it->puts_left = 1000000;
    return it;
}

static lw_status try_open(shelf *it, const char *folder, uint64_t memory, lw_voxel **voxel)
{
    lw_voxel_desc desc = plain_desc();
    desc.undo_depth = 4;
    lw_store_desc store = {sizeof store,    LW_VOXEL_THREAD_SAFE, memory, folder,
                           it ? put : NULL, it ? get : NULL,      it};
    return lw_voxel_open(NULL, &desc, &store, voxel, &test_error);
}

static lw_voxel *open_store(shelf *it, const char *folder, uint64_t memory)
{
    lw_voxel *voxel = NULL;
    EXPECT_OK(try_open(it, folder, memory, &voxel));
    return voxel;
}

static void take_step(lw_voxel *voxel, uint64_t step)
{
    if (step % 5 == 4)
        EXPECT_OK(lw_voxel_undo(voxel, &test_error));
    else
        make(voxel, random_edit(step, 80, step == 61 ? 140 : 9));
}

TEST(paging_changes_no_result_and_keeps_to_its_memory)
{
    shelf *it = new_shelf();
    lw_voxel *paged = open_store(it, NULL, 3000), *whole = plain();
    uint64_t cursors[2] = {0, 0};
    for (uint64_t step = 0; step < 100; step++) {
        take_step(paged, step);
        take_step(whole, step);
        if (step % 3 == 0)
            EXPECT_OK(lw_voxel_flush(paged, &test_error));
        EXPECT(lw_voxel_hash(paged) == lw_voxel_hash(whole) && info_of(paged).paged_bytes <= 3000);
        for (uint64_t i = 0; i < 4; i++) {
            lwi_vec3 at = random_place(4 * step + i, 80);
            lw_box box = {{at.x, at.y, at.z}, {at.x + 9, at.y + 9, at.z + 9}};
            EXPECT(lwi_edits_in(paged, &box) == lwi_edits_in(whole, &box));
        }
        lw_box boxes[2][16];
        size_t counts[2];
        EXPECT_OK(lw_voxel_list_changes(paged, &cursors[0], boxes[0], 16, &counts[0]));
        EXPECT_OK(lw_voxel_list_changes(whole, &cursors[1], boxes[1], 16, &counts[1]));
        EXPECT(counts[0] == counts[1]);
        for (size_t i = 0; i < counts[0]; i++)
            EXPECT(lwi_box_holds(&boxes[0][i], &boxes[1][i]) &&
                   lwi_box_holds(&boxes[1][i], &boxes[0][i]));
        EXPECT(step % 10 || look_of(paged, 90) == look_of(whole, 90));
    }
    EXPECT(it->gets > 100 && info_of(paged).saved_revision == 100);
    lw_voxel_destroy(paged);

    it->gets = 0;
    paged = open_store(it, NULL, 3000);
    EXPECT(it->gets == 1 && lw_voxel_hash(paged) == lw_voxel_hash(whole));
    message a = differences(paged, NULL, 70), b = differences(whole, NULL, 70);
    EXPECT(a.size == b.size && !memcmp(a.bytes, b.bytes, a.size));

    /* Once all is buried, no page's file is left. */
    lw_edit_desc burial = edit_at(LW_EDIT_ADD, (lwi_vec3){0, 0, 0}, 5000);
    for (int i = 0; i < 6; i++) {
        make(paged, burial);
        EXPECT_OK(lw_voxel_flush(paged, &test_error));
    }
    size_t files = 0;
    for (size_t i = 0; i < MOST_FILES; i++)
        files += it->files[i].bytes != NULL;
    EXPECT(files == 1, "%zu", files);
    lw_voxel_destroy(paged);
    lw_voxel_destroy(whole);
}

TEST(a_flush_that_stops_at_any_write_leaves_one_whole_state)
{
    bool finished = false;
    for (int puts = 0; !finished; puts++) {
        shelf *it = new_shelf();
        lw_voxel *voxel = open_store(it, NULL, 0);
        uint64_t looks[2];
        for (uint64_t step = 0; step < 14; step++) {
            make(voxel, random_edit(step, 20, 6));
            if (step == 6)
                EXPECT_OK(lw_voxel_flush(voxel, &test_error));
            if (step % 7 == 6)
                looks[step / 7] = look_of(voxel, 30);
        }
        it->puts_left = puts;
        bool reported = lw_voxel_flush(voxel, NULL) == LW_OK;
        finished = it->puts_left > 0;
        EXPECT(look_of(voxel, 30) == looks[1] &&
               info_of(voxel).saved_revision == (reported ? 14 : 7));
        lw_voxel_destroy(voxel);
        voxel = open_store(it, NULL, 0);
        EXPECT(look_of(voxel, 30) == looks[reported], "after %d puts", puts);
        lw_voxel_destroy(voxel);
    }
}

/* Edits and flushes for ever, and reports each revision that was saved. */
static _Noreturn void keep_saving(const char *folder, int pipe_end)
{
    lw_voxel *voxel = open_store(NULL, folder, 2000);
    for (;;) {
        make(voxel, random_edit(info_of(voxel).revision, 70, 4));
        uint64_t revision = info_of(voxel).revision;
        if (lw_voxel_flush(voxel, NULL) != LW_OK || write(pipe_end, &revision, sizeof revision) < 0)
            _exit(1);
    }
}

static void check_kills(uint64_t rounds)
{
    const char *folder = test_scratch_path("store");
    lw_voxel *truth = plain();
    for (uint64_t round = 0; round < rounds; round++) {
        int ends[2], status;
        EXPECT(pipe(ends) == 0);
        pid_t child = fork();
        EXPECT(child >= 0);
        if (child == 0)
            keep_saving(folder, ends[1]);
        close(ends[1]);
        uint64_t reported = 0, next;
        EXPECT(read(ends[0], &reported, sizeof reported) > 0);
        nanosleep(&(struct timespec){0, (long)(4e6 * test_chance(round, 0))}, NULL);
        kill(child, SIGKILL);
        EXPECT(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        while (read(ends[0], &next, sizeof next) > 0)
            reported = next;
        close(ends[0]);

        lw_voxel *reopened = open_store(NULL, folder, 2000);
        EXPECT(info_of(reopened).revision >= reported);
        while (info_of(truth).revision < info_of(reopened).revision)
            make(truth, random_edit(info_of(truth).revision, 70, 4));
        EXPECT(lw_voxel_hash(reopened) == lw_voxel_hash(truth));
        EXPECT(differences(reopened, NULL, 0).size == differences(truth, NULL, 0).size);
        lw_voxel_destroy(reopened);
    }
    lw_voxel_destroy(truth);
}

TEST(a_process_killed_while_saving_loses_nothing_that_it_reported)
{
    check_kills(8);
}

LONG_TEST(many_processes_killed_while_saving_lose_nothing)
{
    check_kills(400);
}

TEST(a_damaged_store_is_named)
{
    shelf *it = new_shelf();
    lw_voxel *voxel = open_store(it, NULL, 0), *refused = NULL;
    make(voxel, edit_at(LW_EDIT_ADD, (lwi_vec3){20, 20, 20}, 2));
    EXPECT_OK(lw_voxel_flush(voxel, &test_error));
    lw_voxel_destroy(voxel);
    voxel = open_store(it, NULL, 0);
    float density;
    file_on(it, "page-1")->bytes[30] ^= 1;
    EXPECT_ERROR(lw_voxel_sample(voxel, (double[]){20, 20, 20}, 1, &density, NULL, &test_error),
                 LW_ERROR_DAMAGED, "page-1 fails its checksum");
    file_on(it, "page-1")->bytes = NULL;
    EXPECT_ERROR(lw_voxel_sample(voxel, (double[]){20, 20, 20}, 1, &density, NULL, &test_error),
                 LW_ERROR_DAMAGED, "page-1 is missing");
    lw_voxel_destroy(voxel);
    file_on(it, "root")->size--;
    EXPECT_ERROR(try_open(it, NULL, 0, &refused), LW_ERROR_DAMAGED, "root is cut short");
    EXPECT_ERROR(try_open(it, "both", 0, &refused), LW_ERROR_ARGUMENT, "folder");
    EXPECT_ERROR(try_open(NULL, test_scratch_path("no/such"), 0, &refused), LW_ERROR_IO,
                 "cannot make");
    voxel = plain();
    EXPECT_ERROR(lw_voxel_flush(voxel, &test_error), LW_ERROR_ARGUMENT, "no store");
    EXPECT(!refused);
    lw_voxel_destroy(voxel);
}

typedef struct reader {
    const lw_voxel *voxel;
    float densities[300];
    lw_status status;
} reader;

static void *read_all_over(void *data)
{
    reader *job = data;
    for (uint64_t i = 0; i < 300 && job->status == LW_OK; i++) {
        lwi_vec3 at = random_place(i, 80);
        job->status = lw_voxel_sample(job->voxel, (double[3]){at.x, at.y, at.z}, 1,
                                      &job->densities[i], NULL, NULL);
    }
    return NULL;
}

THREAD_TEST(many_threads_may_page_at_once)
{
    lw_voxel *paged = open_store(new_shelf(), NULL, 2000), *whole = plain();
    for (uint64_t step = 0; step < 40; step++) {
        take_step(paged, step);
        take_step(whole, step);
    }
    EXPECT_OK(lw_voxel_flush(paged, &test_error));
    reader jobs[4] = {{.voxel = whole}, {.voxel = paged}, {.voxel = paged}, {.voxel = paged}};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        EXPECT(pthread_create(&threads[i], NULL, read_all_over, &jobs[i]) == 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 4 * 300; i++)
        EXPECT(jobs[i % 4].status == LW_OK &&
               jobs[i % 4].densities[i / 4] == jobs[0].densities[i / 4]);
    lw_voxel_destroy(paged);
    lw_voxel_destroy(whole);
}

TEST(a_flush_keeps_time_that_passed_without_a_revision)
{
    shelf *it = new_shelf();
    lw_voxel *voxel = open_store(it, NULL, 0);
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(test_pass_fluids(voxel, 4000001, &test_error));
        EXPECT_OK(lw_voxel_flush(voxel, &test_error));
    }
    lw_voxel_destroy(voxel);
    voxel = open_store(it, NULL, 0);
    lw_fluid_info info;
    EXPECT_OK(lw_fluid_get_info(voxel, &info, sizeof info));
    EXPECT(info.time == 8000002);
    lw_voxel_destroy(voxel);
}
