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
    for (uint32_t p = 0; p < colony->point_count; p++) {
        lwi_attractor point = colony->points[p];
        point.square = (float)(colony->reach * colony->reach);
        point.nearest = 0;
        for (uint32_t i = colony->first_bud; i < tree->joint_count; i++) {
            float square = lwi_attractor_square(&point, buds[i]);
            if (square < point.square) {
                point.square = square;
                point.nearest = i;
            }
        }
        colony->points[p] = point;
    }
    free(buds);
}

#endif
