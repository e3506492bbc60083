/* Disjoint sets, as an array in which each member names its parent and a root names itself. */
#ifndef LWI_SETS_H
#define LWI_SETS_H

#include <stdint.h>

static inline uint32_t lwi_set_root(uint32_t *parent, uint32_t member)
{
    while (parent[member] != member) {
        parent[member] = parent[parent[member]];
        member = parent[member];
    }
    return member;
}

#endif
