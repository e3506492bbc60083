/* Making and freeing nodes. */
#include "voxel/edits/tree.h"

#include "core/memory.h"
#include "core/random.h"
#include "voxel/edits/store.h"

lwi_node *lwi_node_share(lwi_node *node)
{
    if (node)
        lwi_atomic_add(&node->users, 1);
    return node;
}

void lwi_node_release(lwi_node *node)
{
    if (!node || lwi_atomic_add(&node->users, -1) > 0)
        return;
    for (size_t i = 0; i < node->count; i++)
        lwi_shape_release(node->items[i].shape);
    for (int i = 0; node->kind == LWI_BRANCH && i < 8; i++)
        lwi_node_release(node->items[i].child);
    lwi_baked_release(node->baked);
    lwi_page_free(node->page);
    lwi_free(node);
}

static lwi_node *make_node(lwi_change *change, lwi_node_kind kind, size_t items, uint64_t remade)
{
    if (change->status != LW_OK)
        return NULL;
    lwi_node *node =
        lwi_alloc(change->voxel->context, 1, sizeof *node + items * sizeof *node->items);
    if (node)
        *node = (lwi_node){{1}, kind, change->revision, remade, .kind = (uint8_t)kind};
    else
        change->status = lwi_fail_memory(change->error);
    return node;
}

lwi_node *lwi_make_leaf(lwi_change *change, lwi_baked *baked, lwi_shape *const *shapes,
                        size_t count, uint64_t remade)
{
    lwi_node *leaf = baked || count ? make_node(change, LWI_LEAF, count, remade) : NULL;
    if (!leaf)
        return NULL;
    if (baked) {
        lwi_atomic_add(&baked->users, 1);
        leaf->baked = baked;
        leaf->hash = baked->hash;
        leaf->actions = LWI_ADDS | LWI_REMOVES | LWI_PAINTS;
    }
    for (; leaf->count < count; leaf->count++) {
        lwi_shape *shape = leaf->items[leaf->count].shape = lwi_shape_share(shapes[leaf->count]);
        leaf->hash = lwi_draw(leaf->hash, shape->hash);
        leaf->actions |= shape->figure.action;
    }
    return leaf;
}

lwi_node *lwi_make_branch(lwi_change *change, lwi_node *children[8], uint64_t remade)
{
    bool any = false;
    for (int i = 0; i < 8; i++)
        any |= children[i] != NULL;
    lwi_node *branch = any ? make_node(change, LWI_BRANCH, 8, remade) : NULL;
    for (int i = 0; i < 8; i++) {
        if (!branch) {
            lwi_node_release(children[i]);
            continue;
        }
        branch->items[i].child = children[i];
        branch->hash = lwi_draw(branch->hash, lwi_node_hash(children[i]));
        branch->actions |= children[i] ? children[i]->actions : 0;
    }
    return branch;
}

lwi_node *lwi_make_absent_page(lwi_change *change, uint64_t remade)
{
    lwi_node *node = make_node(change, LWI_PAGE, 0, remade);
    if (!node)
        return NULL;
    node->page = lwi_alloc_zero(change->voxel->context, 1, sizeof *node->page);
    if (node->page) {
        node->page->store = change->store;
        return node;
    }
    change->status = lwi_fail_memory(change->error);
    lwi_free(node);
    return NULL;
}

lwi_node *lwi_make_page(lwi_change *change, lwi_node *content, uint64_t remade)
{
    lwi_node *node = content ? lwi_make_absent_page(change, remade) : NULL;
    if (!node) {
        lwi_node_release(content);
        return NULL;
    }
    node->page->content = content;
    node->hash = content->hash;
    node->actions = content->actions;
    return node;
}

lwi_node *lwi_page_content(lwi_change *change, const lwi_node *node, lwi_cube cube)
{
    lwi_node *content = NULL;
    if (node && change->status == LW_OK)
        change->status = lwi_open_page(change->voxel, node, cube, &content, change->error);
    return content;
}

static lwi_node *restore(lwi_change *change, lwi_node *now, lwi_node *target, lwi_cube cube)
{
    if (!target || (now && now->hash == target->hash))
        return target ? lwi_node_share(now) : NULL;
    bool alike = now && now->kind == target->kind && target->kind != LWI_LEAF;
    uint64_t remade = alike ? now->remade : change->revision;
    if (target->kind == LWI_PAGE) {
        lwi_node *from = lwi_page_content(change, now, cube),
                 *to = lwi_page_content(change, target, cube);
        lwi_node *content = restore(change, from, to, lwi_inside_page(cube));
        lwi_node_release(from);
        lwi_node_release(to);
        return lwi_make_page(change, content, remade);
    }
    if (target->kind == LWI_LEAF) {
        lwi_shape *shapes[LWI_MOST_SHAPES];
        for (size_t i = 0; i < target->count; i++)
            shapes[i] = target->items[i].shape;
        return lwi_make_leaf(change, target->baked, shapes, target->count, remade);
    }
    lwi_node *children[8];
    for (int i = 0; i < 8; i++)
        children[i] = alike ? restore(change, now->items[i].child, target->items[i].child,
                                      lwi_child_cube(cube, i))
                            : lwi_node_share(target->items[i].child);
    return lwi_make_branch(change, children, remade);
}

lwi_node *lwi_restore(lwi_change *change, lwi_node *now, lwi_node *target)
{
    return restore(change, now, target, LWI_ROOT_CUBE);
}
