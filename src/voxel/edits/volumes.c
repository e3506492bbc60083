/* How much of each material a call's edits moved.
 *
 * Cubes that a shape may have changed are halved down to a size that suits the shapes, and each
 * then counts by how full the density at its centre says it was, before and after. */
#include "core/memory.h"
#include "voxel/edits/ledger.h"

#define BATCH 512

/* The finest cubes are within a factor of two of this share of the smallest shape's thickness, but
 * there are no more than about MOST_CUBES within the shapes' boxes. */
#define FINENESS 0.2
#define MOST_CUBES 1e5

typedef struct survey {
    const lw_voxel *fields[2];
    double side; /* Metres: of the finest cubes. */
    size_t count;
    double positions[3 * BATCH];
    lw_edit_report *report;
    lw_error *error;
} survey;

/* `shares` is each one's gain in fullness; this takes those of one sign. */
static lw_status tally(survey *job, const float *shares, bool gained)
{
    double positions[3 * BATCH], volumes[BATCH],
        *totals = gained ? job->report->added : job->report->removed;
    lw_material_mix mixes[BATCH];
    size_t count = 0;
    for (size_t i = 0; i < job->count; i++) {
        memcpy(positions + 3 * count, job->positions + 3 * i, 3 * sizeof *positions);
        volumes[count] = fabsf(shares[i]) * (job->side * job->side * job->side / 255);
        count += gained ? shares[i] > 0 : shares[i] < 0;
    }
    if (count == 0)
        return LW_OK;
    LWI_TRY(lwi_voxel_mixes(job->fields[gained], positions, NULL, count, 0, mixes, job->error));
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < 4; k++)
            totals[mixes[i].material[k]] += volumes[i] * mixes[i].weight[k];
    }
    return LW_OK;
}

static lw_status flush(survey *job)
{
    float densities[2][BATCH], shares[BATCH], side = (float)job->side;
    LWI_TRY(lwi_source_densities(job->fields[0], job->positions, job->count, 0, densities[0],
                                 job->error));
    memcpy(densities[1], densities[0], job->count * sizeof(float));
    for (int k = 0; k < 2; k++)
        LWI_TRY(lwi_edit_densities(job->fields[k], job->positions, job->count, densities[k],
                                   job->error));
    /* Beyond the band an edit's densities are no distances. */
    float ramp = LWI_MIN(side, (float)(2 * LWI_BAND * job->fields[0]->desc.voxel_size));
    for (size_t i = 0; i < job->count; i++)
        shares[i] = lwi_clampf(0.5f - densities[1][i] / ramp, 0, 1) -
                    lwi_clampf(0.5f - densities[0][i] / ramp, 0, 1);
    LWI_TRY(tally(job, shares, false));
    LWI_TRY(tally(job, shares, true));
    job->count = 0;
    return LW_OK;
}

/* The first `count` of `shapes` may reach the cube; this reorders them. */
static lw_status visit(survey *job, const double corner[3], double side, lwi_shape **shapes,
                       size_t count)
{
    lw_box box = {{corner[0], corner[1], corner[2]},
                  {corner[0] + side, corner[1] + side, corner[2] + side}};
    size_t near = 0;
    for (size_t i = 0; i < count; i++) {
        lwi_shape *shape = shapes[i];
        lw_box own = lwi_box_grown(shape->box, job->side / 2 - shape->band);
        if (!lwi_boxes_meet(&own, &box) ||
            (side > job->side && lwi_shape_reach(job->fields[0], shape, &box) == LWI_MISSES))
            continue;
        shapes[i] = shapes[near];
        shapes[near++] = shape;
    }
    if (near && side <= job->side) {
        lwi_box_centre(&box, job->positions + 3 * job->count++);
        return job->count == BATCH ? flush(job) : LW_OK;
    }
    for (int k = 0; near && k < 8; k++) {
        double child[3];
        for (int axis = 0; axis < 3; axis++)
            child[axis] = corner[axis] + (k >> axis & 1) * side / 2;
        LWI_TRY(visit(job, child, side / 2, shapes, near));
    }
    return LW_OK;
}

lw_status lwi_measure_volumes(const lw_voxel *before, const lw_voxel *after,
                              const lwi_shapes *shapes, lw_edit_report *report, lw_error *error)
{
    survey *job = lwi_alloc(before->context, 1, sizeof *job + shapes->count * sizeof(lwi_shape *));
    if (!job)
        return lwi_fail_memory(error);
    lwi_shape **moving = (lwi_shape **)(job + 1);
    size_t count = 0;
    double thinnest = INFINITY, volume = 0;
    for (size_t i = 0; i < shapes->count; i++) {
        const lwi_figure *figure = &shapes->at[i]->figure;
        if (figure->action == LWI_PAINTS)
            continue;
        moving[count++] = shapes->at[i];
        double across = figure->kind == LWI_FRUSTUM ? LWI_MAX(figure->size[0], figure->size[2])
                                                    : LWI_MIN(figure->size[0], figure->size[2]);
        double along = figure->size[1] + (figure->kind == LWI_CAPSULE ? across : 0);
        thinnest = LWI_MIN(thinnest, 2 * LWI_MIN(across, along));
        volume +=
            8 * along *
            (figure->kind == LWI_FRUSTUM ? across * across : figure->size[0] * figure->size[2]);
    }
    *job = (survey){
        {before, after}, .side = before->desc.voxel_size / 64, .report = report, .error = error};
    while (count &&
           (2 * job->side < FINENESS * thinnest * (2 * job->side <= before->desc.voxel_size) ||
            volume > MOST_CUBES * job->side * job->side * job->side))
        job->side *= 2;
    double side = job->side, corner[3];
    while (count && side < lwi_box_longest(&report->box) + 3 * job->side)
        side *= 2;
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = (floor(report->box.least[axis] / job->side) - 1) * job->side;
    lw_status status = visit(job, corner, side, moving, count);
    if (status == LW_OK)
        status = flush(job);
    lwi_free(job);
    return status;
}
