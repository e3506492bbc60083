/* Space colonization's search as it is first written: every bud for every point, in every round. */
#ifndef TREE_PLAIN_H
#define TREE_PLAIN_H

#include "tree/tree.h"

#include <stdlib.h>

static inline void search_every_bud(lwi_colony *colony, uint32_t first_new)
{
    (void)first_new;
    const lw_tree *tree = colony->tree;
    float(*buds)[3] = calloc(tree->joint_count, sizeof *buds);
    if (!buds)
        abort();
    for (uint32_t i = 0; i < tree->joint_count; i++) {
        lwi_vec3 at = tree->joints[i].at;
        memcpy(buds[i], (float[3]){(float)at.x, (float)at.y, (float)at.z}, sizeof *buds);
    }
    lwi_attractors points = colony->points;
    for (uint32_t p = 0; p < colony->point_count; p++) {
        float least = (float)(colony->reach * colony->reach);
        uint32_t nearest = 0;
        for (uint32_t i = colony->first_bud; i < tree->joint_count; i++) {
            float x = points.at[0][p] - buds[i][0], y = points.at[1][p] - buds[i][1];
            float z = points.at[2][p] - buds[i][2], square = x * x + y * y + z * z;
            if (square < least) {
                least = square;
                nearest = i;
            }
        }
        points.square[p] = least;
        points.nearest[p] = nearest;
    }
    free(buds);
}

#endif
