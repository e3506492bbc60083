/* Choosing chunks for viewpoints, from the top of the octree down. */
#include "core/desc.h"
#include "core/memory.h"
#include "core/sort.h"
#include "voxel/field.h"
#include "voxel/layout.h"

#define MOST_VIEWS 4096

static const lw_voxel_view_desc defaults = {
    .size = sizeof defaults, .coarsest_level = LW_CHUNK_MAX_LEVEL, .distance = 20000, .split = 1.5};

typedef struct choice {
    const lw_voxel *voxel;
    lw_voxel_view_desc *views;
    size_t view_count;
    lw_chunk *chunks;
    size_t count, capacity;
    lw_error *error;
} choice;

double lwi_chunk_distance(const lw_chunk *chunk, double side, const double position[3])
{
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        double gap = fabs(position[axis] - (chunk->index[axis] + 0.5) * side) - side / 2;
        square += gap > 1e-9 ? gap * gap : 0;
    }
    return sqrt(square);
}

lwi_demand lwi_view_demand(const lw_voxel_view_desc *view, const lw_chunk *chunk, double side)
{
    double distance = lwi_chunk_distance(chunk, side, view->position);
    bool seen = distance <= view->distance;
    bool split = chunk->level > view->finest_level &&
                 (distance < view->split * side || (seen && chunk->level > view->coarsest_level));
    return (lwi_demand){distance, seen, split, side > 2 * view->distance};
}

static lwi_demand demand_for(const choice *job, const lw_chunk *chunk)
{
    double side = lwi_voxel_size(job->voxel, chunk->level) * LW_CHUNK_SIDE;
    lwi_demand out = {.nearest = INFINITY, .vast = true};
    for (const lw_voxel_view_desc *view = job->views; view < job->views + job->view_count; view++) {
        lwi_demand own = lwi_view_demand(view, chunk, side);
        out.nearest = LWI_MIN(out.nearest, own.nearest);
        out.seen |= own.seen;
        out.split |= own.split;
        out.vast &= own.vast;
    }
    return out;
}

static lw_status visit(choice *job, lw_chunk chunk)
{
    lwi_demand wanted = demand_for(job, &chunk);
    if (!wanted.seen)
        return LW_OK;
    if (!wanted.split || !wanted.vast)
        LWI_TRY(lwi_voxel_content(job->voxel, &chunk, &chunk.content, job->error));
    if (wanted.split && chunk.content == LW_CHUNK_SURFACE) {
        for (int which = 0; which < 8; which++)
            LWI_TRY(visit(job, lwi_chunk_child(&chunk, which)));
        return LW_OK;
    }
    if (job->count == LW_CHUNK_MAX_COUNT)
        return lwi_fail(job->error, LW_ERROR_ARGUMENT, "the views need more than %d chunks",
                        LW_CHUNK_MAX_COUNT);
    if (!lwi_grow(job->voxel->context, &job->chunks, &job->capacity, job->count + 1, sizeof chunk))
        return lwi_fail_memory(job->error);
    job->chunks[job->count++] = chunk;
    return LW_OK;
}

lw_status lwi_read_view(const lw_voxel *voxel, const void *given, lw_voxel_view_desc *view,
                        lw_error *error)
{
    *view = defaults;
    LWI_TRY(lwi_desc_read(view, sizeof *view, given, "lw_voxel_view_desc", error));
    LWI_TRY(lwi_check_range("reserved", view->reserved, 0, 0, error));
    LWI_TRY(lwi_check_range("finest_level", view->finest_level, 0, LW_CHUNK_MAX_LEVEL, error));
    LWI_TRY(lwi_check_range("coarsest_level", view->coarsest_level, view->finest_level,
                            LW_CHUNK_MAX_LEVEL, error));
    LWI_TRY(lwi_check_position(voxel, "position", view->position, error));
    LWI_TRY(lwi_check_range("distance", view->distance, 0, 1e15, error));
    return lwi_check_range("split", view->split, 1, 16, error);
}

static lw_status choose(choice *job, const lw_voxel_view_desc *views, lwi_scratch *scratch,
                        lw_chunk_layout **layout)
{
    job->views = lwi_scratch_alloc(scratch, job->view_count, sizeof *job->views);
    if (scratch->failed)
        return lwi_fail_memory(job->error);
    for (size_t i = 0; i < job->view_count; i++)
        LWI_TRY(lwi_read_view(job->voxel, (const char *)views + i * views->size, &job->views[i],
                              job->error));
    for (int k = 0; k < 8; k++)
        LWI_TRY(visit(job, lwi_root_chunk(k)));

    uint64_t *order = lwi_scratch_alloc(scratch, 2 * job->count, sizeof *order);
    lw_chunk *sorted = lwi_scratch_alloc(scratch, job->count, sizeof *sorted);
    if (scratch->failed)
        return lwi_fail_memory(job->error);
    for (size_t i = 0; i < job->count; i++)
        order[i] = lwi_sort_item((float)demand_for(job, &job->chunks[i]).nearest, (uint32_t)i);
    lwi_sort(order, order + job->count, job->count);
    for (size_t i = 0; i < job->count; i++)
        sorted[i] = job->chunks[(uint32_t)order[i]];
    return lw_chunk_layout_create(job->voxel->context, sorted, job->count, layout, job->error);
}

void lw_voxel_view_desc_init(lw_voxel_view_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_chunk_layout_choose(const lw_voxel *voxel, const lw_voxel_view_desc *views,
                                 size_t count, lw_chunk_layout **layout, lw_error *error)
{
    LWI_REQUIRE_OUT(layout, error);
    LWI_REQUIRE(voxel, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, MOST_VIEWS, error));
    if (count)
        LWI_REQUIRE(views, error);
    choice job = {.voxel = voxel, .view_count = count, .error = error};
    lwi_scratch scratch = {.context = voxel->context};
    lw_status status = choose(&job, views, &scratch, layout);
    lwi_scratch_free(&scratch);
    lwi_free(job.chunks);
    return status;
}
