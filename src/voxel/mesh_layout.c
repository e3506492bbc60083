/* Meshing a whole layout: in rounds of parallel work, between which the host takes the meshes. */
#include "core/jobs.h"
#include "core/thread.h"
#include "voxel/layout.h"
#include "voxel/mesher.h"

/* Enough that a round's last chunk leaves little idle time. */
#define CHUNKS_A_WORKER 24
#define MOST_WORKERS 64
#define HOSTS_WORKERS 8 /* A host's job system does not say how many threads it has. */

typedef struct task {
    const lw_chunk *chunk;
    lw_mesh *mesh;
    lw_status status;
    lw_error error;
} task;

typedef struct job {
    const lw_voxel *voxel;
    const lw_chunk_layout *layout;
    double max_error;
    lwi_mesher *meshers[MOST_WORKERS];
    uint32_t workers;
    task *tasks;
    size_t task_count, task_capacity;
    lwi_atomic next;
} job;

static void work(void *data, size_t worker, size_t end)
{
    (void)end;
    job *round = data;
    for (;;) {
        size_t index = (size_t)lwi_atomic_add(&round->next, 1) - 1;
        if (index >= round->task_count)
            return;
        task *mine = &round->tasks[index];
        mine->status = lwi_mesh_chunk(round->meshers[worker], round->voxel, round->layout,
                                      mine->chunk, round->max_error, mine->mesh, &mine->error);
    }
}

static lw_status prepare(job *round, const lw_mesh_desc *desc, lw_error *error)
{
    lw_context *context = round->voxel->context;
    lw_context_info info = {0};
    lw_context_get_info(context, &info, sizeof info);
    uint32_t threads = info.thread_count ? info.thread_count : HOSTS_WORKERS;
    round->workers = round->voxel->thread_safe ? LWI_MIN(threads, MOST_WORKERS) : 1;
    size_t capacity = round->workers == 1 ? 1 : (size_t)round->workers * CHUNKS_A_WORKER;
    round->tasks = lwi_alloc_zero(context, capacity, sizeof *round->tasks);
    if (!round->tasks)
        return lwi_fail_memory(error);
    round->task_capacity = LWI_MIN(capacity, round->layout->count + 1);
    for (size_t i = 0; i < round->task_capacity; i++)
        LWI_TRY(lw_mesh_create(context, desc, &round->tasks[i].mesh, error));
    for (uint32_t i = 0; i < round->workers; i++) {
        round->meshers[i] = lwi_mesher_create(context);
        if (!round->meshers[i])
            return lwi_fail_memory(error);
    }
    return LW_OK;
}

static lw_status run(job *round, lw_chunk_mesh_fn take, void *user, lw_error *error)
{
    const lw_chunk *chunk = round->layout->chunks, *end = chunk + round->layout->count;
    while (chunk < end) {
        for (round->task_count = 0; chunk < end && round->task_count < round->task_capacity;
             chunk++) {
            if (chunk->content == LW_CHUNK_SURFACE)
                round->tasks[round->task_count++].chunk = chunk;
        }
        lwi_atomic_add(&round->next, -lwi_atomic_load(&round->next));
        lwi_parallel(round->workers > 1 ? round->voxel->context : NULL, round->workers, 1, work,
                     round);
        for (const task *done = round->tasks; done < round->tasks + round->task_count; done++) {
            if (done->status != LW_OK && error)
                *error = done->error;
            LWI_TRY(done->status);
            if (done->mesh->shown.index_count && take(user, done->chunk, done->mesh))
                return lwi_fail(error, LW_ERROR_CALLBACK, "the callback that takes meshes failed");
        }
    }
    return LW_OK;
}

lw_status lw_voxel_mesh_layout(const lw_voxel *voxel, const lw_chunk_layout *layout,
                               const lw_mesh_desc *desc, double max_error, lw_chunk_mesh_fn take,
                               void *user, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(layout, error);
    LWI_REQUIRE(take, error);
    LWI_TRY(lwi_check_max_error(max_error, error));
    job round = {.voxel = voxel, .layout = layout, .max_error = max_error};
    lw_status status = prepare(&round, desc, error);
    if (status == LW_OK)
        status = run(&round, take, user, error);
    for (uint32_t i = 0; i < round.workers; i++)
        lwi_mesher_destroy(round.meshers[i]);
    for (size_t i = 0; i < round.task_capacity; i++)
        lw_mesh_destroy(round.tasks[i].mesh);
    lwi_free(round.tasks);
    return status;
}
