/* Ground to build on. */
#ifndef STRUCTURE_GROUND_H
#define STRUCTURE_GROUND_H

#include "test.h"

#include <world/structure.h>

typedef struct ground {
    lw_formula *formula;
    lw_voxel *voxel;
} ground;

ground ground_of(const char *formula, double voxel_size, uint32_t flags);
void ground_free(ground *land);

lw_structure_desc structure_of(uint32_t kind, double age, uint64_t seed);

/* They last until the test ends. */
lw_structure_spot *spots_of(const lw_structure *structure, size_t *count);

#endif
