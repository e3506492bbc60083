/* Where the edits lie, and where two states of them differ. Simulations rest on both answers, so
 * they read pages as they need them. If one cannot be read they assume the most, and the next call
 * that samples there reports it. */
#include "core/bits.h"
#include "voxel/edits/tree.h"

/* Two boxes become one if that is at most this many times as long as the longer. */
#define MERGING_GROWTH 1.5

static lwi_node *content_of(const lw_voxel *voxel, const lwi_node *page, lwi_cube cube)
{
    lwi_node *content = NULL;
    lwi_open_page(voxel, page, cube, &content, NULL);
    return content;
}

/* Adds to `found` the actions within a box. */
static uint32_t actions_in(const lw_voxel *voxel, const lwi_node *node, lwi_cube cube,
                           const lw_box *box, uint32_t found)
{
    if (!node || !(node->actions & ~found))
        return found;
    if (node->kind == LWI_BRANCH) {
        for (uint32_t met = lwi_children_met(voxel, cube, box); met; met &= met - 1) {
            int which = (int)lwi_lowest_bit(met);
            found = actions_in(voxel, node->items[which].child, lwi_child_cube(cube, which), box,
                               found);
        }
        return found;
    }
    if (node->kind == LWI_PAGE) {
        lw_box whole = lwi_cube_box(voxel, cube);
        lwi_node *content = lwi_box_holds(box, &whole) ? NULL : content_of(voxel, node, cube);
        found = content ? actions_in(voxel, content, lwi_inside_page(cube), box, found)
                        : found | node->actions;
        lwi_node_release(content);
        return found;
    }
    for (size_t i = 0; i < node->count; i++)
        found |= lwi_boxes_meet(&node->items[i].shape->box, box)
                     ? node->items[i].shape->figure.action
                     : 0;
    return node->baked ? node->actions : found;
}

uint32_t lwi_edits_in(const lw_voxel *voxel, const lw_box *box)
{
    return actions_in(voxel, voxel->edits, LWI_ROOT_CUBE, box, 0);
}

static void note(lwi_boxes *out, lw_box box)
{
    size_t best = 0;
    double least_growth = INFINITY;
    for (size_t i = 0; i < out->count; i++) {
        lw_box both = box;
        lwi_box_include(&both, out->at[i].least, out->at[i].most);
        double growth = lwi_box_longest(&both) /
                        LWI_MAX(LWI_MAX(lwi_box_longest(&box), lwi_box_longest(&out->at[i])), 1e-9);
        best = growth < least_growth ? i : best;
        least_growth = LWI_MIN(growth, least_growth);
    }
    if (least_growth > MERGING_GROWTH && out->count < LWI_MOST_BOXES)
        out->at[out->count++] = box;
    else
        lwi_box_include(&out->at[best], box.least, box.most);
}

/* Lists the shapes of a leaf, which may be NULL or stand for a larger cube, that reach a box. */
static size_t shapes_in(const lw_voxel *voxel, const lwi_node *leaf, const lw_box *box,
                        const lwi_shape **out)
{
    size_t count = 0;
    for (size_t i = 0; leaf && i < leaf->count; i++) {
        out[count] = leaf->items[i].shape;
        count += lwi_shape_reach(voxel, out[count], box) != LWI_MISSES;
    }
    return count;
}

static void compare_leaves(const lw_voxel *voxel, const lwi_node *const pair[2], lwi_cube cube,
                           lwi_boxes *out)
{
    lw_box box = lwi_cube_box(voxel, cube);
    const lwi_shape *shapes[2][LWI_MOST_SHAPES];
    size_t counts[2], common = 0;
    uint64_t baked[2];
    for (int k = 0; k < 2; k++) {
        counts[k] = shapes_in(voxel, pair[k], &box, shapes[k]);
        baked[k] = pair[k] && pair[k]->baked ? pair[k]->baked->hash : 0;
    }
    box = lwi_box_grown(box, LWI_BAND * voxel->desc.voxel_size);
    if (baked[0] != baked[1]) {
        note(out, box);
        return;
    }
    while (common < counts[0] && common < counts[1] &&
           shapes[0][common]->hash == shapes[1][common]->hash)
        common++;
    for (int k = 0; k < 2; k++) {
        for (size_t i = common; i < counts[k]; i++)
            note(out, lwi_box_overlap(&shapes[k][i]->box, &box));
    }
}

static void compare(const lw_voxel *voxel, const lwi_node *before, const lwi_node *after,
                    lwi_cube cube, lwi_boxes *out)
{
    if (before == after || (before && after && before->hash == after->hash))
        return;
    const lwi_node *pair[2] = {before, after};
    lwi_node *opened[2] = {NULL, NULL};
    /* A vast shape may bury thousands of pages, which are not worth reading. */
    bool buried = after && after->kind == LWI_LEAF, known = true, branches = false;
    for (int k = 0; k < 2; k++) {
        if (pair[k] && pair[k]->kind == LWI_PAGE) {
            pair[k] = opened[k] = buried ? NULL : content_of(voxel, pair[k], cube);
            known &= opened[k] != NULL;
        }
        branches |= pair[k] && pair[k]->kind == LWI_BRANCH;
    }
    if (!known)
        note(out, lwi_box_grown(lwi_cube_box(voxel, cube), LWI_BAND * voxel->desc.voxel_size));
    else if (!branches)
        compare_leaves(voxel, pair, cube, out);
    for (int i = 0; known && branches && i < 8; i++) {
        const lwi_node *parts[2];
        for (int k = 0; k < 2; k++)
            parts[k] = pair[k] && pair[k]->kind == LWI_BRANCH ? pair[k]->items[i].child : pair[k];
        compare(voxel, parts[0], parts[1], lwi_child_cube(cube, i), out);
    }
    lwi_node_release(opened[0]);
    lwi_node_release(opened[1]);
}

void lwi_compare(const lw_voxel *voxel, const lwi_node *before, const lwi_node *after,
                 lwi_boxes *out)
{
    out->count = 0;
    compare(voxel, before, after, LWI_ROOT_CUBE, out);
}
