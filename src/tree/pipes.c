/* The pipe model: a branch is a bundle of pipes, one for each joint that it carries, so its cross
 * section is the sum of those above it. */
#include "tree/tree.h"

void lwi_tree_weigh(lw_tree *tree)
{
    lwi_joint *joints = tree->joints;
    for (uint32_t i = tree->stem_count - 1; i > 0; i--) {
        lwi_joint *parent = &joints[joints[i].parent];
        parent->load += ++joints[i].load;
        if (!parent->heir || joints[i].load >= joints[parent->heir].load)
            parent->heir = i;
    }
    joints[0].load++;
}

/* Wood that thickens fills in its kinks. */
void lwi_tree_smooth(lw_tree *tree)
{
    lwi_joint *joints = tree->joints;
    for (uint32_t i = 2; i < tree->stem_count; i++) {
        if (!joints[i].heir)
            continue;
        lwi_vec3 ends = lwi_add(joints[joints[i].parent].at, joints[joints[i].heir].at);
        joints[i].at = lwi_along(lwi_scale(joints[i].at, 0.5), ends, 0.25);
    }
}

void lwi_tree_thicken(lw_tree *tree)
{
    double per_pipe = 1.0 / tree->joints[0].load;
    for (uint32_t i = 0; i < tree->stem_count; i++)
        tree->joints[i].radius = tree->trunk_radius * sqrt(tree->joints[i].load * per_pipe);
}
