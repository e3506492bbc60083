/* Working out the districts' fronts and their times, from the leaves up. A change goes no higher
 * than the first district whose border does not feel it. */
#include "roads/hierarchy.h"

/* Limits beyond which plain searches serve better: the nodes in a front, and the times that are
 * kept, at all and for each node. A square grid needs about 400 a node. */
#define MOST_WIDTH 8192
#define FREE_ENTRIES 1000000
#define MOST_ENTRIES_A_NODE 1000

typedef struct workshop {
    lwi_hierarchy *tree;
    uint32_t *front; /* Each node in it is marked with its place. */
    uint32_t width, most_width;
    size_t ends; /* Of lines, at the district's own nodes. */
    bool too_wide, one_way;
    double *spare;
} workshop;

static uint64_t entries_of(const lwi_district *district)
{
    return (uint64_t)district->width * district->stride;
}

void lwi_front_free(lwi_hierarchy *tree, lwi_district *district)
{
    tree->all_widths -= district->width;
    tree->all_entries -= entries_of(district);
    lwi_free(district->ticks[0]);
    district->ticks[0] = NULL;
    district->width = 0;
}

static void add_to_front(workshop *shop, uint32_t node)
{
    if (shop->tree->members[node].mark != LWI_NO_INDEX)
        return;
    if (shop->width == shop->most_width) {
        shop->too_wide = true;
        return;
    }
    shop->tree->members[node].mark = shop->width;
    shop->front[shop->width++] = node;
}

static void list_front(workshop *shop, const lwi_district *district)
{
    lwi_hierarchy *tree = shop->tree;
    const lw_roads *roads = tree->roads;
    shop->width = 0;
    shop->ends = 0;
    shop->one_way = false;
    for (uint32_t node = district->first_member; node != LWI_NO_INDEX;
         node = tree->members[node].next) {
        tree->addresses[node].in_front = shop->width;
        shop->ends += roads->nodes[node].degree;
        add_to_front(shop, node);
    }
    uint32_t own = shop->width;
    for (int side = 0; side < 2 && district->child[side] != LWI_NO_INDEX; side++) {
        lwi_district *child = &tree->districts[district->child[side]];
        for (uint32_t i = child->own; i < child->width; i++) {
            add_to_front(shop, child->front[i]);
            child->in_parent[i - child->own] = tree->members[child->front[i]].mark;
        }
        shop->one_way |= child->ticks[0] != child->ticks[1];
    }
    for (uint32_t i = 0; i < own; i++) {
        for (uint32_t end = roads->nodes[shop->front[i]].first_end; end != LWI_NO_INDEX;
             end = lwi_next_end(roads, end)) {
            uint32_t other = lwi_far_node(roads, end);
            if (tree->districts[tree->addresses[other].district].depth > district->depth)
                continue;
            add_to_front(shop, other);
            shop->one_way |= !lwi_line_leaves(&roads->lines[end >> 1], 1);
        }
    }
}

static void lower_to(double *ticks, double other)
{
    *ticks = LWI_MIN(*ticks, other);
}

static void enter_child(const lwi_district *district, const lwi_district *child)
{
    size_t border = child->width - child->own;
    for (size_t i = 0; i < border; i++) {
        const double *from = child->ticks[0] + (child->own + i) * child->stride + child->own;
        double *to = district->ticks[0] + (size_t)child->in_parent[i] * district->stride;
        for (size_t j = 0; j < border; j++)
            lower_to(&to[child->in_parent[j]], from[j]);
    }
}

static void enter_lines(const lwi_hierarchy *tree, const lwi_district *district)
{
    const lw_roads *roads = tree->roads;
    size_t stride = district->stride;
    uint32_t arcs = 0;
    for (size_t i = 0; i < district->own; i++) {
        district->first_arc[i] = arcs;
        for (uint32_t end = roads->nodes[district->front[i]].first_end; end != LWI_NO_INDEX;
             end = lwi_next_end(roads, end)) {
            const lwi_line *line = &roads->lines[end >> 1];
            uint32_t other = tree->members[lwi_far_node(roads, end)].mark;
            if (lwi_line_leaves(line, end & 1)) {
                district->arcs[arcs] = lwi_arc_from(roads, end);
                district->arcs[arcs++].in_front =
                    other == LWI_NO_INDEX ? LWI_BELOW : (uint16_t)other;
            }
            if (other != LWI_NO_INDEX && lwi_line_leaves(line, end & 1))
                lower_to(&district->ticks[0][i * stride + other], line->ticks);
            if (other != LWI_NO_INDEX && lwi_line_leaves(line, ~end & 1))
                lower_to(&district->ticks[0][other * stride + i], line->ticks);
        }
    }
    district->first_arc[district->own] = arcs;
}

static void work_out_times(const workshop *shop, const lwi_district *district)
{
    const lwi_hierarchy *tree = shop->tree;
    size_t own = district->own, width = district->width, stride = district->stride;
    double *ticks = district->ticks[0];
    for (size_t i = 0; i < width * stride; i++)
        ticks[i] = LWI_NEVER;
    for (size_t i = 0; i < width; i++)
        ticks[i * stride + i] = 0;
    for (int side = 0; side < 2 && district->child[side] != LWI_NO_INDEX; side++)
        enter_child(district, &tree->districts[district->child[side]]);
    enter_lines(tree, district);

    tree->kernels->close(ticks, own, stride);
    for (size_t i = own; i < width; i++)
        tree->kernels->cross(ticks, own, stride, LWI_NEVER, ticks + i * stride, shop->spare);
    for (size_t i = 0; i < width && shop->one_way; i++) {
        for (size_t j = 0; j < stride; j++)
            district->ticks[1][i * stride + j] = j < width ? ticks[j * stride + i] : LWI_NEVER;
    }
}

/* Gives `district` a new block for the front that has been listed. */
static lw_status allot(const workshop *shop, lwi_district *district)
{
    lwi_hierarchy *tree = shop->tree;
    uint32_t lanes = tree->kernels->lanes;
    district->own = district->members;
    district->width = shop->width;
    district->stride = (shop->width + lanes - 1) / lanes * lanes;
    size_t entries = (size_t)entries_of(district), all = shop->one_way ? 2 * entries : entries;
    uint64_t population = tree->districts[LWI_ROOT].population;
    if (shop->too_wide ||
        tree->all_entries + entries > FREE_ENTRIES + MOST_ENTRIES_A_NODE * population)
        return LW_ERROR_CAPACITY;
    /* In doubles: the times, the arcs, and 2 * width + 1 indexes. */
    size_t arcs = shop->ends * (sizeof(lwi_arc) / sizeof(double));
    double *block = lwi_alloc(tree->roads->context, all + arcs + shop->width + 1, sizeof *block);
    if (!block)
        return LW_ERROR_MEMORY;
    district->ticks[0] = block;
    district->ticks[1] = block + all - entries;
    district->arcs = (lwi_arc *)(block + all);
    district->in_parent = (uint32_t *)(block + all + arcs);
    district->first_arc = district->in_parent + (district->width - district->own);
    district->front = district->first_arc + district->own + 1;
    memcpy(district->front, shop->front, shop->width * sizeof *shop->front);
    tree->all_widths += district->width;
    tree->all_entries += entries;
    tree->widest = LWI_MAX(tree->widest, district->stride);
    return LW_OK;
}

static bool same_border(const lwi_district *a, const lwi_district *b)
{
    size_t border = a->width - a->own;
    if (!b->ticks[0] || border != b->width - b->own ||
        memcmp(a->front + a->own, b->front + b->own, border * sizeof *a->front) != 0)
        return false;
    for (size_t i = 0; i < border; i++) {
        if (memcmp(a->ticks[0] + (a->own + i) * a->stride + a->own,
                   b->ticks[0] + (b->own + i) * b->stride + b->own, border * sizeof(double)) != 0)
            return false;
    }
    return true;
}

static lw_status renew(workshop *shop, lwi_district *district)
{
    lwi_hierarchy *tree = shop->tree;
    lwi_district renewed = *district;
    list_front(shop, district);
    /* A failure ends the hierarchy, so the marks can stay. */
    LWI_TRY(allot(shop, &renewed));
    work_out_times(shop, &renewed);
    for (uint32_t i = 0; i < shop->width; i++)
        tree->members[shop->front[i]].mark = LWI_NO_INDEX;
    if (same_border(&renewed, district))
        memcpy(renewed.in_parent, district->in_parent,
               (renewed.width - renewed.own) * sizeof *renewed.in_parent);
    else if (district->parent != LWI_NO_INDEX)
        tree->districts[district->parent].stale = true;
    lwi_front_free(tree, district);
    *district = renewed;
    return LW_OK;
}

static lw_status refresh(workshop *shop, lwi_district *district)
{
    if (!district->stale_below)
        return LW_OK;
    uint32_t below = 0;
    for (int side = 0; side < 2 && district->child[side] != LWI_NO_INDEX; side++) {
        lwi_district *child = &shop->tree->districts[district->child[side]];
        LWI_TRY(refresh(shop, child));
        below = LWI_MAX(below, child->height);
    }
    if (district->stale)
        LWI_TRY(renew(shop, district));
    district->height = district->own + below;
    district->stale = district->stale_below = false;
    return LW_OK;
}

lw_status lwi_fronts_refresh(lwi_hierarchy *tree)
{
    lwi_district *root = &tree->districts[LWI_ROOT];
    lwi_scratch scratch = {.context = tree->roads->context};
    workshop shop = {.tree = tree, .most_width = LWI_MIN(root->population, MOST_WIDTH)};
    size_t row = (size_t)shop.most_width + LWI_MOST_DOUBLE_LANES;
    shop.front = lwi_scratch_alloc(&scratch, row, sizeof *shop.front);
    shop.spare = lwi_scratch_alloc(&scratch, 2 * row, sizeof *shop.spare);
    lw_status status = scratch.failed ? LW_ERROR_MEMORY : refresh(&shop, root);
    lwi_scratch_free(&scratch);
    return status;
}
