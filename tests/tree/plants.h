/* Plants for the tests. What these give lasts until the test ends. */
#ifndef TREE_PLANTS_H
#define TREE_PLANTS_H

#include "core/maths.h"
#include "core/vec3.h"
#include "test.h"

#include <world/flora.h>

#define FORMS (LW_TREE_CACTUS + 1)

typedef struct plant {
    lw_tree *tree; /* The caller destroys it. */
    lw_tree_info info;
    lw_tree_node *nodes;
} plant;

lw_tree_desc plant_desc(uint32_t form, uint64_t seed, uint32_t points);
plant plant_grow(lw_tree_desc desc);

/* Any legal descriptor, often at its limits. */
lw_tree_desc plant_odd_desc(uint64_t seed);

lw_mesh_data plant_mesh(const plant *p, uint32_t level);

static inline lwi_vec3 vec_of(const float *at)
{
    return (lwi_vec3){at[0], at[1], at[2]};
}

#endif
