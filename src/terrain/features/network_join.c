/* Joining rivers across the borders of regions. */
#include "terrain/features/network.h"

/* How far a loose end looks for its river, in the region's cells and in its own widths. */
#define SEARCH_CELLS 6.0
#define SEARCH_WIDTHS 2.0

/* It takes no river that is narrower than this share of itself, unless there is no other. */
#define LEAST_WIDTH 0.6

#define MOST_NEAR 1024

static lwi_extent node_box(const void *data, uint32_t item, double *coarsest)
{
    const lwi_river_node *node = (const lwi_river_node *)data + item;
    *coarsest = INFINITY;
    return (lwi_extent){node->at, node->at};
}

static bool runs_into(const lwi_network *network, uint32_t from, uint32_t to)
{
    while (from != LW_NO_INDEX && from != to)
        from = network->nodes[from].next;
    return from == to;
}

/* The size of the cells of the region at whose border a node lies. */
static double border_cell(const lwi_network *network, const lwi_river_node *node)
{
    const lwi_features *features = network->features;
    lwi_hit hits[16];
    lwi_extent box = lwi_extent_about(node->at, 0.01 * node->spacing);
    uint32_t found = lwi_box_tree_find(&features->plots.tree, &features->datum, &box, 0, hits, 16);
    double size = node->source ? node->spacing : 0;
    for (uint32_t i = 0; i < LWI_MIN(found, 16); i++)
        size = LWI_MAX(size, features->plots.plots[hits[i].item].cell_size);
    return size;
}

static void tie(lwi_network *network, const lwi_box_tree *tree, uint32_t index)
{
    const lwi_datum *datum = &network->features->datum;
    lwi_river_node *loose = &network->nodes[index];
    double range = SEARCH_CELLS * border_cell(network, loose) + SEARCH_WIDTHS * loose->width;
    lwi_hit hits[MOST_NEAR];
    lwi_extent box = lwi_extent_about(loose->at, range);
    uint32_t found = lwi_box_tree_find(tree, datum, &box, 0, hits, MOST_NEAR);
    double least_cost = INFINITY;
    for (uint32_t i = 0; i < LWI_MIN(found, MOST_NEAR); i++) {
        const lwi_river_node *node = &network->nodes[hits[i].item];
        double cost = lwi_length(lwi_datum_offset(datum, loose->at, node->at));
        if (node->source == loose->source || (node->flags & LWI_NODE_GONE) || cost > range)
            continue;
        cost += node->width < LEAST_WIDTH * loose->width ? range : 0;
        /* A brook does not climb to a river. A river of its own size is lowered to meet it. */
        if (node->level > loose->level && loose->width < LEAST_WIDTH * node->width)
            continue;
        if (cost < least_cost && !runs_into(network, hits[i].item, index)) {
            least_cost = cost;
            loose->next = hits[i].item;
        }
    }
}

/* A river that finds no other has run into the region's sea or one of its lakes, if it is low. */
static void end_in_still_water(const lwi_network *network, lwi_river_node *node)
{
    lwi_lake_sample lake;
    lwi_lake_at(network->features, node->at, &lake);
    float level = lake.fill > 1 ? lake.level : 0;
    if (node->ground < level && !lake.hollow) {
        node->level = node->least = level;
        node->flags |= LWI_NODE_DROWNED;
    }
}

void lwi_network_join(lwi_network *network)
{
    if (network->failed)
        return;
    uint32_t loose = 0;
    for (uint32_t i = 0; i < network->count; i++) {
        lwi_river_node *node = &network->nodes[i];
        if (node->flags & LWI_NODE_GONE) {
            node->next = LW_NO_INDEX;
            node->flags = LWI_NODE_GONE;
        } else if (node->next != LW_NO_INDEX && network->nodes[node->next].flags & LWI_NODE_GONE) {
            node->next = LW_NO_INDEX;
            node->flags &= ~(uint32_t)LWI_NODE_JOINT;
            node->flags |= node->flags & LWI_NODE_DROWNED ? 0 : LWI_NODE_LOOSE;
        }
        loose += (node->flags & LWI_NODE_LOOSE) != 0;
    }
    lwi_box_tree tree;
    network->failed = !lwi_box_tree_build(network->features->context, &tree,
                                          loose ? network->count : 0, node_box, network->nodes);
    for (uint32_t i = 0; i < network->count && !network->failed; i++) {
        if (!(network->nodes[i].flags & LWI_NODE_LOOSE))
            continue;
        tie(network, &tree, i);
        if (network->nodes[i].next == LW_NO_INDEX)
            end_in_still_water(network, &network->nodes[i]);
    }
    lwi_box_tree_free(&tree);
}
