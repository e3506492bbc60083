/* The gradients of the terrain's noise: one of a cube's eight diagonals at each lattice point.
 * For the kernels, and in the one-lane form for estimates. */
#ifndef LWI_TERRAIN_GRADIENTS_H
#define LWI_TERRAIN_GRADIENTS_H

#include "noise/lattice.h"

/* The keys of a cell's two ends along an axis. */
LWI_INLINE void lwi_corner_keys(int axis, vu cell, vu keys[2])
{
    vu low = cell * lwi_lattice_multiplier(axis), high = low + lwi_lattice_multiplier(axis);
    keys[0] = low ^ vu_square_halves(low);
    keys[1] = high ^ vu_square_halves(high);
}

LWI_INLINE vu lwi_corner_bits(vu x_key, vu row_key)
{
    return lwi_lattice_hash(x_key, row_key);
}

/* `x` times the gradient's part along an axis. */
LWI_INLINE vf lwi_corner_times(vu bits, int axis, vf x)
{
    return vf_from_bits(vf_bits(x) ^ (vi)(bits << axis & 0x80000000u));
}

LWI_INLINE vf lwi_corner_gradient(vu bits, int axis)
{
    return lwi_corner_times(bits, axis, vf_set(1));
}

#endif
