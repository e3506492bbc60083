/* Fill, spill and merge (Barnes, Callaghan and Wickert 2021), with flows in place of volumes.
 *
 * Depressions nest in binary trees: two that fill to the pass between them become one. A lake
 * rises until its surface evaporates all that flows in, or until it spills into the basin beyond
 * its pass. */
#include "planet/lake_levels.h"

#include "core/sets.h"
#include "core/sort.h"

#define NONE UINT32_MAX

/* The first nodes are the basins, and those after them are mergers of two earlier nodes. */
typedef struct depression {
    uint32_t child[2];
    uint32_t spills_into; /* A basin; NONE while no pass has been found. */
    uint32_t lowest_cell;
    uint32_t first_cell, last_cell; /* Those that flood at this node, as a list in `next_cell`. */
    uint32_t first_basin, basins;   /* Its run of places in `inflow`. */
    float spill;                    /* The height of its pass. */
    float level;
    bool settled;    /* Whether an ancestor's lake covers it. */
    bool drains_out; /* Whether it is the root of a tree that has found its way to an outlet. */
    double thirst;   /* What it evaporates when it is full. */
} depression;

typedef struct forest {
    lwi_drainage *drainage;
    const float *height, *thirst;
    depression *nodes;
    uint32_t node_count;
    uint32_t *group; /* Sets of nodes, whose root is the newest. */
    uint32_t *roots; /* In the order in which they found their way out. */
    uint32_t root_count;
    uint32_t *next_cell;
    double *inflow; /* Each basin's, in a Fenwick tree, since a node needs the sum over a run. */
} forest;

static void add_inflow(forest *trees, uint32_t basin, double flow)
{
    uint32_t count = trees->drainage->basin_count;
    if (basin == 0)
        return;
    for (uint32_t at = trees->nodes[basin].first_basin + 1; at <= count; at += at & (0 - at))
        trees->inflow[at] += flow;
}

static double inflow_before(const forest *trees, uint32_t place)
{
    double sum = 0;
    for (; place > 0; place &= place - 1)
        sum += trees->inflow[place];
    return sum;
}

static double surplus_of(const forest *trees, const depression *node)
{
    return inflow_before(trees, node->first_basin + node->basins) -
           inflow_before(trees, node->first_basin) - node->thirst;
}

static depression new_depression(void)
{
    return (depression){.child = {NONE, NONE},
                        .spills_into = NONE,
                        .lowest_cell = NONE,
                        .first_cell = NONE,
                        .basins = 1,
                        .spill = INFINITY};
}

static void flood_cell(forest *trees, uint32_t cell)
{
    depression *node = &trees->nodes[lwi_set_root(trees->group, trees->drainage->basin[cell])];
    if (node->drains_out)
        return;
    *(node->first_cell == NONE ? &node->first_cell : &trees->next_cell[node->last_cell]) = cell;
    node->last_cell = cell;
    trees->next_cell[cell] = NONE;
    node->thirst += trees->thirst[cell];
    if (node->lowest_cell == NONE)
        node->lowest_cell = cell;
}

static void merge(forest *trees, const uint32_t pair[2])
{
    uint32_t index = trees->node_count++;
    const depression *a = &trees->nodes[pair[0]], *b = &trees->nodes[pair[1]];
    depression *node = &trees->nodes[index];
    *node = new_depression();
    memcpy(node->child, pair, sizeof node->child);
    node->basins = a->basins + b->basins;
    node->thirst = a->thirst + b->thirst;
    bool b_deeper =
        a->lowest_cell == NONE ||
        (b->lowest_cell != NONE && trees->height[b->lowest_cell] < trees->height[a->lowest_cell]);
    node->lowest_cell = (b_deeper ? b : a)->lowest_cell;
    trees->group[pair[0]] = trees->group[pair[1]] = trees->group[index] = index;
}

static void cross_pass(forest *trees, const lwi_pass *pass)
{
    uint32_t pair[2];
    for (int side = 0; side < 2; side++)
        pair[side] = lwi_set_root(trees->group, pass->basin[side]);
    if (pair[0] == pair[1])
        return;
    bool out = trees->nodes[pair[0]].drains_out || trees->nodes[pair[1]].drains_out;
    for (int side = 0; side < 2; side++) {
        depression *node = &trees->nodes[pair[side]];
        if (node->drains_out)
            continue;
        node->spill = pass->height;
        node->spills_into = pass->basin[1 - side];
        node->drains_out = out;
        if (out)
            trees->roots[trees->root_count++] = pair[side];
    }
    if (!out)
        merge(trees, pair);
}

/* Raises the water everywhere at once, through `cells` and the passes in order of height. */
static void grow_trees(forest *trees, const uint64_t *cells, uint32_t count)
{
    const lwi_drainage *drainage = trees->drainage;
    for (uint32_t basin = 0; basin < drainage->basin_count; basin++) {
        trees->nodes[basin] = new_depression();
        trees->group[basin] = basin;
    }
    trees->node_count = drainage->basin_count;
    trees->nodes[0].drains_out = true;

    uint32_t flooded = 0;
    for (size_t i = 0; i < drainage->pass_count; i++) {
        uint64_t pass = drainage->pass_order[i];
        for (; flooded < count && cells[flooded] >> 32 < pass >> 32; flooded++)
            flood_cell(trees, (uint32_t)cells[flooded]);
        cross_pass(trees, &drainage->passes[(uint32_t)pass]);
    }
    /* With no outlet anywhere, one tree holds the whole surface and never spills. */
    if (trees->root_count == 0) {
        for (; flooded < count; flooded++)
            flood_cell(trees, (uint32_t)cells[flooded]);
        trees->roots[trees->root_count++] = trees->node_count - 1;
    }
}

static void number_basins(forest *trees)
{
    uint32_t place = 0;
    for (uint32_t i = 0; i < trees->root_count; i++) {
        trees->nodes[trees->roots[i]].first_basin = place;
        place += trees->nodes[trees->roots[i]].basins;
    }
    for (uint32_t index = trees->node_count; index-- > trees->drainage->basin_count;) {
        const depression *node = &trees->nodes[index];
        depression *first = &trees->nodes[node->child[0]];
        first->first_basin = node->first_basin;
        trees->nodes[node->child[1]].first_basin = node->first_basin + first->basins;
    }
}

/* Halfway from the highest wet cell to what stays dry, but always above the former. */
static float level_between(float wet, float dry)
{
    float level = lwi_tidy_height(wet + 0.5f * (dry - wet));
    return level > wet ? level : dry;
}

/* Lowers a full lake by as many of its highest cells as it lacks the water for. */
static float closed_level(const forest *trees, const depression *node, double shortfall)
{
    double spare = -shortfall;
    for (uint32_t cell = node->first_cell; cell != NONE; cell = trees->next_cell[cell])
        spare += trees->thirst[cell];
    float wet = trees->height[node->first_cell];
    for (uint32_t cell = node->first_cell; cell != NONE; cell = trees->next_cell[cell]) {
        float next = trees->height[cell];
        if (spare <= 0 && next > wet)
            return level_between(wet, next);
        spare -= trees->thirst[cell];
        wet = next;
    }
    /* Every cell is wet, but there is nothing left to spill. */
    return level_between(wet, isfinite(node->spill) ? node->spill : wet + 1);
}

/* Decides a node's level, or leaves that to its children, the fuller spilling into the other. */
static void settle(forest *trees, depression *node)
{
    double surplus = surplus_of(trees, node);
    if (surplus >= 0 && node->spills_into != NONE) {
        node->level = node->spill;
        node->settled = true;
        return;
    }
    if (node->child[0] != NONE) {
        depression *a = &trees->nodes[node->child[0]], *b = &trees->nodes[node->child[1]];
        double over_a = surplus_of(trees, a), over_b = surplus_of(trees, b);
        if (over_a + over_b < 0 || node->first_cell == NONE) {
            if (over_a > 0 && over_b < 0)
                add_inflow(trees, a->spills_into, over_a);
            else if (over_b > 0 && over_a < 0)
                add_inflow(trees, b->spills_into, over_b);
            return;
        }
    }
    node->settled = true;
    if (node->first_cell == NONE) {
        node->level = node->spill;
        return;
    }
    node->level = closed_level(trees, node, -surplus);
    trees->drainage->outlet[node->lowest_cell] = LWI_OUTLET_SINK;
}

static void share_water(forest *trees)
{
    /* A tree spills into one that found its way out earlier. */
    for (uint32_t i = trees->root_count; i-- > 0;) {
        const depression *root = &trees->nodes[trees->roots[i]];
        double surplus = surplus_of(trees, root);
        if (surplus > 0 && root->spills_into != NONE)
            add_inflow(trees, root->spills_into, surplus);
    }
    /* A parent comes after its children. */
    for (uint32_t index = trees->node_count; index-- > 1;) {
        depression *node = &trees->nodes[index];
        if (!node->settled)
            settle(trees, node);
        for (int side = 0; side < 2 && node->settled && node->child[side] != NONE; side++) {
            trees->nodes[node->child[side]].settled = true;
            trees->nodes[node->child[side]].level = node->level;
        }
    }
    trees->nodes[0].level = -INFINITY;
}

bool lwi_find_lake_levels(lwi_drainage *drainage, const float *height, const float *runoff,
                          const float *thirst, float *level)
{
    if (!lwi_drainage_basins(drainage, height))
        return false;
    uint32_t cells = drainage->surface->count, basins = drainage->basin_count, inland = 0;
    const uint32_t *basin = drainage->basin;
    for (uint32_t cell = 0; cell < cells; cell++)
        inland += basin[cell] != 0;

    lwi_scratch scratch = {.context = drainage->surface->context};
    forest trees = {drainage, height, thirst, .next_cell = drainage->order};
    trees.nodes = lwi_scratch_alloc(&scratch, 2 * (size_t)basins, sizeof *trees.nodes);
    trees.group = lwi_scratch_alloc(&scratch, 2 * (size_t)basins, sizeof *trees.group);
    trees.roots = lwi_scratch_alloc(&scratch, basins, sizeof *trees.roots);
    trees.inflow = lwi_scratch_zero(&scratch, basins + 1, sizeof *trees.inflow);
    double *yield = lwi_scratch_zero(&scratch, basins, sizeof *yield);
    uint64_t *rising = lwi_scratch_alloc(&scratch, 2 * (size_t)inland, sizeof *rising);
    bool found = !scratch.failed;
    if (found) {
        for (uint32_t cell = 0, at = 0; cell < cells; cell++) {
            yield[basin[cell]] += runoff[cell];
            if (basin[cell] != 0)
                rising[at++] = lwi_sort_item(height[cell], cell);
        }
        lwi_sort(rising, rising + inland, inland);
        grow_trees(&trees, rising, inland);
        number_basins(&trees);
        for (uint32_t i = 1; i < basins; i++)
            add_inflow(&trees, i, yield[i]);
        share_water(&trees);
        for (uint32_t cell = 0; cell < cells; cell++)
            level[cell] = LWI_MAX(trees.nodes[basin[cell]].level, height[cell]);
    }
    lwi_scratch_free(&scratch);
    return found;
}
