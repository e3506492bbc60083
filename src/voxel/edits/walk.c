/* Sorting positions down the tree. One on a wall between cubes belongs to the upper. */
#include "voxel/edits/walk.h"

#include "core/bits.h"

static void visit_leaf(const lwi_walk *job, const lwi_node *leaf, lwi_cube cube,
                       const uint16_t *points, size_t count)
{
    lw_box reach = lwi_leaf_reach(leaf);
    for (size_t next = 0; next < count;) {
        lwi_strip strip;
        uint16_t owners[LWI_STRIP_POINTS];
        lw_box box = LWI_NOWHERE;
        for (strip.count = 0; next < count && strip.count < LWI_STRIP_POINTS; next++) {
            const double *at = job->positions + 3 * (size_t)points[next];
            if (!leaf->baked &&
                !lwi_boxes_meet(&reach, &(lw_box){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}}))
                continue;
            lwi_box_include(&box, at, at);
            for (int axis = 0; axis < 3; axis++)
                strip.at[axis][strip.count] = at[axis];
            owners[strip.count++] = points[next];
        }
        lwi_pad_strip(&strip);
        if (strip.count)
            job->apply(job, &(lwi_visit){leaf, cube, &strip, box, owners});
    }
}

/* Sorts `points` into `sorted` by child, and gives where each child's end. */
static void sort_by_child(const lwi_walk *job, lwi_cube cube, const uint16_t *points, size_t count,
                          uint16_t *sorted, size_t ends[8])
{
    double middle[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = lwi_cube_middle(job->voxel, cube, axis);
    uint8_t children[LWI_PROBES];
    size_t sizes[8] = {0};
    for (size_t i = 0; i < count; i++) {
        const double *at = job->positions + 3 * (size_t)points[i];
        children[i] =
            (uint8_t)((at[0] >= middle[0]) | (at[1] >= middle[1]) << 1 | (at[2] >= middle[2]) << 2);
        sizes[children[i]]++;
    }
    for (size_t k = 0, total = 0; k < 8; total += sizes[k++])
        ends[k] = total;
    for (size_t i = 0; i < count; i++)
        sorted[ends[children[i]]++] = points[i];
}

/* `box` holds the points, and `spare` is as long as they are. */
static lw_status visit(const lwi_walk *job, const lwi_node *node, lwi_cube cube, const lw_box *box,
                       uint16_t *points, uint16_t *spare, size_t count)
{
    while (node && node->kind == LWI_BRANCH) {
        uint32_t met = lwi_children_met(job->voxel, cube, box);
        if (met & (met - 1))
            break;
        node = node->items[lwi_lowest_bit(met)].child;
        cube = lwi_child_cube(cube, (int)lwi_lowest_bit(met));
    }
    if (!node)
        return LW_OK;
    if (node->kind == LWI_PAGE) {
        lwi_node *content;
        LWI_TRY(lwi_open_page(job->voxel, node, cube, &content, job->error));
        lw_status status = visit(job, content, lwi_inside_page(cube), box, points, spare, count);
        lwi_node_release(content);
        return status;
    }
    if (node->kind == LWI_LEAF) {
        visit_leaf(job, node, cube, points, count);
        return LW_OK;
    }
    size_t ends[8];
    sort_by_child(job, cube, points, count, spare, ends);
    for (size_t k = 0, first = 0; k < 8; first = ends[k++]) {
        if (ends[k] == first || !node->items[k].child)
            continue;
        lwi_cube child = lwi_child_cube(cube, (int)k);
        lw_box whole = lwi_cube_box(job->voxel, child), part = lwi_box_overlap(box, &whole);
        LWI_TRY(visit(job, node->items[k].child, child, &part, spare + first, points + first,
                      ends[k] - first));
    }
    return LW_OK;
}

lw_status lwi_walk_edits(const lwi_walk *job, size_t count)
{
    lw_box box = LWI_NOWHERE, world = lwi_cube_box(job->voxel, LWI_ROOT_CUBE);
    for (size_t i = 0; i < count && job->voxel->edits; i++)
        lwi_box_include(&box, job->positions + 3 * i, job->positions + 3 * i);
    if (!lwi_boxes_meet(&box, &world) || !lwi_edits_in(job->voxel, &box))
        return LW_OK;
    uint16_t points[LWI_PROBES], spare[LWI_PROBES];
    for (size_t i = 0; i < count; i++)
        points[i] = (uint16_t)i;
    box = lwi_box_overlap(&box, &world);
    return visit(job, job->voxel->edits, LWI_ROOT_CUBE, &box, points, spare, count);
}
