/* Keeping the tree of districts true to a changing network.
 *
 * A new node joins a leaf. A new line between unrelated districts lifts one of its nodes to their
 * common ancestor. A district that has grown lopsided, or whose cut has swollen, is cut afresh, as
 * in a scapegoat tree. */
#include "roads/hierarchy.h"

#include "roads/backlog.h"

/* The most of a district that one child may come to hold. It keeps the depth below LWI_MOST_DEPTH.
 */
#define LOPSIDED 0.85

uint32_t lwi_common_district(const lwi_hierarchy *tree, uint32_t a, uint32_t b)
{
    while (a != b) {
        if (tree->districts[a].depth > tree->districts[b].depth)
            a = tree->districts[a].parent;
        else
            b = tree->districts[b].parent;
    }
    return a;
}

uint32_t lwi_district_add(lwi_hierarchy *tree, uint32_t parent)
{
    uint32_t index = tree->free_district;
    if (index != LWI_NO_INDEX)
        tree->free_district = tree->districts[index].parent;
    else if (lwi_grow(tree->roads->context, &tree->districts, &tree->district_capacity,
                      (size_t)tree->district_count + 1, sizeof *tree->districts))
        index = tree->district_count++;
    else
        return LWI_NO_INDEX;
    uint32_t depth = parent == LWI_NO_INDEX ? 0 : tree->districts[parent].depth + 1;
    tree->districts[index] = (lwi_district){.parent = parent,
                                            .depth = depth,
                                            .child = {LWI_NO_INDEX, LWI_NO_INDEX},
                                            .first_member = LWI_NO_INDEX,
                                            .stale = true,
                                            .stale_below = true};
    return index;
}

void lwi_district_enrol(lwi_hierarchy *tree, uint32_t district, uint32_t node)
{
    lwi_district *home = &tree->districts[district];
    tree->addresses[node].district = district;
    tree->members[node].previous = LWI_NO_INDEX;
    tree->members[node].next = home->first_member;
    if (home->members++)
        tree->members[home->first_member].previous = node;
    home->first_member = node;
}

/* Marks a district as stale, and adds to its population. */
static void disturb(lwi_hierarchy *tree, uint32_t district, int32_t arrivals)
{
    tree->districts[district].stale = true;
    for (; district != LWI_NO_INDEX; district = tree->districts[district].parent) {
        tree->districts[district].stale_below = true;
        tree->districts[district].population += (uint32_t)arrivals;
    }
}

static void move_in(lwi_hierarchy *tree, uint32_t district, uint32_t node)
{
    lwi_district_enrol(tree, district, node);
    disturb(tree, district, 1);
}

static void move_out(lwi_hierarchy *tree, uint32_t node)
{
    const lwi_member *member = &tree->members[node];
    uint32_t district = tree->addresses[node].district;
    if (member->previous == LWI_NO_INDEX)
        tree->districts[district].first_member = member->next;
    else
        tree->members[member->previous].next = member->next;
    if (member->next != LWI_NO_INDEX)
        tree->members[member->next].previous = member->previous;
    tree->districts[district].members--;
    tree->addresses[node].district = LWI_NO_INDEX;
    disturb(tree, district, -1);
}

static bool has_lines(const lw_roads *roads, uint32_t node)
{
    return lwi_ids_lives(&roads->node_ids, node) && roads->nodes[node].degree > 0;
}

static void evict_if_gone(lwi_hierarchy *tree, uint32_t node)
{
    const lw_roads *roads = tree->roads;
    if (tree->addresses[node].district == LWI_NO_INDEX)
        return;
    if (has_lines(roads, node) &&
        tree->members[node].generation == roads->node_ids.slots[node].generation)
        disturb(tree, tree->addresses[node].district, 0);
    else
        move_out(tree, node);
}

/* A new node goes down from its deepest neighbour to the leaf in which it seems to lie. */
static void place_if_new(lwi_hierarchy *tree, uint32_t node)
{
    const lw_roads *roads = tree->roads;
    if (tree->addresses[node].district != LWI_NO_INDEX || !has_lines(roads, node))
        return;
    const lwi_district *at = &tree->districts[LWI_ROOT];
    for (uint32_t end = roads->nodes[node].first_end; end != LWI_NO_INDEX;
         end = lwi_next_end(roads, end)) {
        uint32_t other = tree->addresses[lwi_far_node(roads, end)].district;
        if (other != LWI_NO_INDEX && tree->districts[other].depth > at->depth)
            at = &tree->districts[other];
    }
    lwi_vec3 position = roads->nodes[node].position;
    while (at->child[0] != LWI_NO_INDEX)
        at = &tree->districts[at->child[lwi_dot(at->normal, position) > at->offset]];
    tree->members[node].generation = roads->node_ids.slots[node].generation;
    move_in(tree, (uint32_t)(at - tree->districts), node);
}

static void lift_if_astride(lwi_hierarchy *tree, uint32_t node)
{
    const lw_roads *roads = tree->roads;
    uint32_t old = tree->addresses[node].district, home = old;
    if (old == LWI_NO_INDEX)
        return;
    uint32_t first = roads->nodes[node].first_end;
    for (uint32_t end = first; end != LWI_NO_INDEX; end = lwi_next_end(roads, end)) {
        uint32_t other = tree->addresses[lwi_far_node(roads, end)].district;
        uint32_t common = lwi_common_district(tree, home, other);
        if (common != other)
            home = common;
    }
    if (home == old)
        return;
    move_out(tree, node);
    move_in(tree, home, node);
    /* A line counts in the district of its deeper end, which may now be the other one. */
    for (uint32_t end = first; end != LWI_NO_INDEX; end = lwi_next_end(roads, end))
        disturb(tree, tree->addresses[lwi_far_node(roads, end)].district, 0);
}

/* Hands the members of all that is below `district` to `heir`. */
static void dissolve_children(lwi_hierarchy *tree, uint32_t district, uint32_t heir)
{
    for (int side = 0; side < 2 && tree->districts[district].child[side] != LWI_NO_INDEX; side++) {
        uint32_t index = tree->districts[district].child[side];
        lwi_district *child = &tree->districts[index];
        dissolve_children(tree, index, heir);
        for (uint32_t node = child->first_member, next; node != LWI_NO_INDEX; node = next) {
            next = tree->members[node].next;
            lwi_district_enrol(tree, heir, node);
        }
        lwi_front_free(tree, child);
        child->parent = tree->free_district;
        tree->free_district = index;
        tree->districts[district].child[side] = LWI_NO_INDEX;
    }
}

static bool is_worn(const lwi_hierarchy *tree, const lwi_district *district)
{
    if (district->child[0] == LWI_NO_INDEX)
        return district->members > LWI_LEAF_NODES * 3 / 2;
    uint32_t larger = LWI_MAX(tree->districts[district->child[0]].population,
                              tree->districts[district->child[1]].population);
    return district->population < LWI_LEAF_NODES / 2 || larger > LOPSIDED * district->population ||
           district->members > district->members_when_cut * 3 / 2 + LWI_LEAF_NODES / 2;
}

static lw_status recut_where_worn(lwi_hierarchy *tree, uint32_t index)
{
    if (index == LWI_NO_INDEX || !tree->districts[index].stale_below)
        return LW_OK;
    if (is_worn(tree, &tree->districts[index])) {
        dissolve_children(tree, index, index);
        tree->districts[index].stale = true;
        return lwi_district_dissect(tree, index);
    }
    LWI_TRY(recut_where_worn(tree, tree->districts[index].child[0]));
    return recut_where_worn(tree, tree->districts[index].child[1]);
}

static void for_touched(lwi_hierarchy *tree, void (*step)(lwi_hierarchy *tree, uint32_t node))
{
    const lwi_backlog *touched = &tree->roads->cache->touched_nodes;
    for (uint32_t node = lwi_backlog_first(touched); node != LWI_NO_INDEX;
         node = lwi_backlog_next(touched, node))
        step(tree, node);
}

static lw_status catch_up(lwi_hierarchy *tree)
{
    const lw_roads *roads = tree->roads;
    uint32_t count = roads->node_ids.used;
    if (!lwi_grow(roads->context, &tree->addresses, &tree->address_capacity, count,
                  sizeof *tree->addresses) ||
        !lwi_grow(roads->context, &tree->members, &tree->member_capacity, count,
                  sizeof *tree->members))
        return LW_ERROR_MEMORY;
    for (; tree->node_count < count; tree->node_count++) {
        tree->addresses[tree->node_count] = (lwi_address){LWI_NO_INDEX, 0};
        tree->members[tree->node_count] = (lwi_member){.mark = LWI_NO_INDEX};
    }
    if (tree->district_count) {
        for_touched(tree, evict_if_gone);
        for_touched(tree, place_if_new);
        for_touched(tree, lift_if_astride);
    } else if (lwi_district_add(tree, LWI_NO_INDEX) == LWI_ROOT) {
        for (uint32_t node = 0; node < count; node++)
            place_if_new(tree, node);
    } else {
        return LW_ERROR_MEMORY;
    }
    LWI_TRY(recut_where_worn(tree, LWI_ROOT));
    return lwi_fronts_refresh(tree);
}

lw_status lwi_hierarchy_repair(const lw_roads *roads, lwi_hierarchy **hierarchy)
{
    if (!*hierarchy) {
        *hierarchy = lwi_alloc(roads->context, 1, sizeof **hierarchy);
        if (!*hierarchy)
            return LW_ERROR_MEMORY;
        uint32_t level = lwi_simd_level(roads->context);
        **hierarchy = (lwi_hierarchy){.roads = roads,
                                      .kernels = LWI_PICK_KERNELS(lwi_roads_rows, level),
                                      .free_district = LWI_NO_INDEX};
    }
    lw_status status = catch_up(*hierarchy);
    if (status != LW_OK) {
        lwi_hierarchy_destroy(*hierarchy);
        *hierarchy = NULL;
    }
    return status;
}

void lwi_hierarchy_destroy(lwi_hierarchy *tree)
{
    if (!tree)
        return;
    for (uint32_t i = 0; i < tree->district_count; i++)
        lwi_front_free(tree, &tree->districts[i]);
    lwi_free(tree->districts);
    lwi_free(tree->addresses);
    lwi_free(tree->members);
    lwi_free(tree);
}
