/* Fields and layouts for the tests. */
#ifndef FIELDS_H
#define FIELDS_H

#include "soup.h"

typedef double shape_fn(const void *data, lwi_vec3 at);

typedef struct shape {
    shape_fn *density;
    const void *data;
} shape;

/* The shape must outlive the field. */
lw_voxel *field_of_shape(const shape *solid, double voxel_size, double max_slope);

typedef struct ball {
    lwi_vec3 centre;
    double radius;
} ball;

shape_fn ball_density;

/* The eight chunks of `level` round the corner `middle` of that level's chunks, split at random:
 * each with the chance `odds`, and those that hold `focus`, in voxels from that corner, always. */
lw_chunk_layout *random_layout(uint64_t seed, uint32_t level, int32_t middle, double odds,
                               const lwi_vec3 *focus);

#endif
