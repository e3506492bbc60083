/* Putting a shape into the tree. */
#include "voxel/edits/tree.h"

static lwi_node *insert(lwi_change *change, lwi_node *node, lwi_cube cube, lwi_shape *shape);

/* Whether nothing that came before a shape shows where it covers. */
static bool hides_all(const lwi_shape *shape)
{
    return shape->figure.action != LWI_PAINTS;
}

/* A small shape goes down into pages, so that a store can take it. */
static bool must_descend(const lwi_change *change, lwi_cube cube, const lwi_shape *shape)
{
    double page = change->voxel->desc.voxel_size * (1 << LWI_PAGE_SCALE);
    return cube.scale > LWI_PAGE_SCALE && lwi_box_longest(&shape->box) < 2 * page;
}

lwi_node *lwi_part_of(lwi_change *change, lwi_node *node, lwi_cube cube, int which)
{
    if (!node || node->kind == LWI_BRANCH)
        return node ? lwi_node_share(node->items[which].child) : NULL;
    lwi_cube child = lwi_child_cube(cube, which);
    lw_box box = lwi_cube_box(change->voxel, child);
    lwi_shape *kept[LWI_MOST_SHAPES];
    size_t count = 0;
    for (size_t i = 0; i < node->count; i++) {
        kept[count] = node->items[i].shape;
        count += lwi_shape_reach(change->voxel, kept[count], &box) != LWI_MISSES;
    }
    lwi_node *leaf = lwi_make_leaf(change, NULL, kept, count, change->revision);
    return lwi_wants_page(child) ? lwi_make_page(change, leaf, change->revision) : leaf;
}

static lwi_node *insert_in_children(lwi_change *change, lwi_node *node, lwi_cube cube,
                                    lwi_shape *shape)
{
    lw_box box = lwi_box_grown(shape->box, change->voxel->desc.voxel_size / 1024);
    uint32_t met = lwi_children_met(change->voxel, cube, &box);
    bool same = node && node->kind == LWI_BRANCH;
    uint64_t remade = same ? node->remade : change->revision;
    lwi_node *children[8];
    for (int i = 0; i < 8; i++) {
        lwi_node *before = children[i] = lwi_part_of(change, node, cube, i);
        if (met >> i & 1) {
            children[i] = insert(change, before, lwi_child_cube(cube, i), shape);
            same &= children[i] == before;
            lwi_node_release(before);
        }
    }
    if (!same)
        return lwi_make_branch(change, children, remade);
    for (int i = 0; i < 8; i++)
        lwi_node_release(children[i]);
    return lwi_node_share(node);
}

/* Removing changes nothing where all has been removed. */
static bool is_hollow(const lwi_change *change, const lwi_node *leaf, const lw_box *box)
{
    return leaf->count == 1 && leaf->actions == LWI_REMOVES &&
           lwi_shape_reach(change->voxel, leaf->items[0].shape, box) == LWI_COVERS;
}

static bool ends_with(const lwi_node *leaf, const lwi_shape *shape)
{
    return leaf->count > 0 && leaf->items[leaf->count - 1].shape->hash == shape->hash;
}

static lwi_node *insert_in_leaf(lwi_change *change, lwi_node *leaf, lwi_cube cube, lwi_shape *shape,
                                lwi_reach reach)
{
    lwi_shape *shapes[LWI_MOST_SHAPES + 1];
    size_t count = 0, before = leaf ? leaf->count : 0;
    for (size_t i = 0; i < before; i++) {
        shapes[count] = leaf->items[i].shape;
        count += reach != LWI_COVERS || shapes[count]->figure.action != LWI_PAINTS;
    }
    uint64_t remade = leaf && count == before ? leaf->remade : change->revision;
    shapes[count++] = shape;
    if (count <= LWI_MOST_SHAPES)
        return lwi_make_leaf(change, leaf ? leaf->baked : NULL, shapes, count, remade);
    if (cube.scale > LWI_TILE_SCALE)
        return insert_in_children(change, leaf, cube, shape);
    lwi_baked *baked = lwi_bake(change->voxel, cube.corner, leaf->baked, shapes, count);
    if (!baked)
        change->status = lwi_fail_memory(change->error);
    lwi_node *made = lwi_make_leaf(change, baked, NULL, 0, change->revision);
    lwi_baked_release(baked);
    return made;
}

static lwi_node *insert_in_page(lwi_change *change, lwi_node *page, lwi_cube cube, lwi_shape *shape)
{
    lwi_node *before = lwi_page_content(change, page, cube);
    lwi_node *after = insert(change, before, lwi_inside_page(cube), shape);
    bool same = after == before;
    lwi_node_release(before);
    if (!same)
        return lwi_make_page(change, after, page ? page->remade : change->revision);
    lwi_node_release(after);
    return lwi_node_share(page);
}

static lwi_node *insert(lwi_change *change, lwi_node *node, lwi_cube cube, lwi_shape *shape)
{
    if (change->status != LW_OK)
        return NULL;
    lw_box box = lwi_cube_box(change->voxel, cube);
    lwi_reach reach = lwi_box_holds(&box, &shape->box)
                          ? LWI_TOUCHES
                          : lwi_shape_reach(change->voxel, shape, &box);
    if (reach == LWI_MISSES || (node && ends_with(node, shape)) ||
        (node && shape->figure.action != LWI_ADDS && is_hollow(change, node, &box)))
        return lwi_node_share(node);
    if (reach == LWI_COVERS && hides_all(shape)) {
        lwi_node *leaf = lwi_make_leaf(change, NULL, &shape, 1, change->revision);
        return lwi_wants_page(cube) ? lwi_make_page(change, leaf, change->revision) : leaf;
    }
    if (lwi_wants_page(cube))
        return insert_in_page(change, node, cube, shape);
    if ((node && node->kind == LWI_BRANCH) || must_descend(change, cube, shape))
        return insert_in_children(change, node, cube, shape);
    return insert_in_leaf(change, node, cube, shape, reach);
}

lwi_node *lwi_insert(lwi_change *change, lwi_node *root, lwi_shape *shape)
{
    return insert(change, root, LWI_ROOT_CUBE, shape);
}

lwi_node *lwi_insert_all(lwi_change *change, lwi_node *root, lwi_shape *const *shapes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        lwi_node *next = lwi_insert(change, root, shapes[i]);
        lwi_node_release(root);
        root = next;
    }
    return root;
}
