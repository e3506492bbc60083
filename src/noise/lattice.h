/* The square lattice under a family of noise: where a position falls on it, and the random bits of
 * its points. For kernels alone. */
#ifndef LWI_NOISE_LATTICE_H
#define LWI_NOISE_LATTICE_H

#include "core/simd.h"
#include "noise/noise.h"

/* A place along one axis. The offset is NaN for a position that is not finite, and the cell then
 * differs between platforms: let that NaN reach the result. */
typedef struct lwi_place {
    vu cell;   /* Modulo 2^32. */
    vf offset; /* From the cell's middle, so from -0.5 to 0.5. */
} lwi_place;

/* The low 32 bits of whole numbers with `first` added. Unlike a cast, defined for any size. */
LWI_INLINE vu lwi_lattice_number(const vd wholes[LWI_DOUBLE_PARTS], uint32_t first)
{
    vd sums[LWI_DOUBLE_PARTS];
    for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
        sums[part] = wholes[part] + (0x1.8p52 + first);
    return vu_low_words(sums);
}

/* Whole numbers modulo `wrap`. */
LWI_INLINE vu lwi_lattice_wrap(const vd wholes[LWI_DOUBLE_PARTS], uint32_t wrap)
{
    vd rests[LWI_DOUBLE_PARTS];
    for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
        rests[part] = wholes[part] - vd_round(wholes[part] / (double)wrap) * (double)wrap;
    vu rest = lwi_lattice_number(rests, 0);
    return rest + (wrap & (vu)vi_less((vi)rest, vi_set(0)));
}

/* Places LWI_LANES positions on an axis of an octave's lattice. Coordinates are split while they
 * are still doubles, so detail holds far from the origin. */
LWI_INLINE lwi_place lwi_lattice_place(const lwi_octave *octave, int axis, const double *positions)
{
    vd wholes[LWI_DOUBLE_PARTS], offsets[LWI_DOUBLE_PARTS];
    for (int part = 0; part < LWI_DOUBLE_PARTS; part++) {
        vd coordinate = vd_load(positions + part * LWI_DOUBLE_LANES) * octave->frequency[axis] +
                        octave->shift[axis];
        wholes[part] = vd_round(coordinate);
        offsets[part] = coordinate - wholes[part];
    }
    uint32_t first = octave->first_cell[axis], wrap = octave->wrap[axis];
    vu cell = wrap ? lwi_lattice_wrap(wholes, wrap) + first : lwi_lattice_number(wholes, first);
    return (lwi_place){cell, vf_from_doubles(offsets)};
}

LWI_INLINE vu lwi_lattice_next(const lwi_octave *octave, int axis, vu cell)
{
    uint32_t wrap = octave->wrap[axis];
    if (!wrap)
        return cell + 1;
    vi last = vi_equal((vi)cell, (vi)vu_set(octave->first_cell[axis] + wrap - 1));
    return cell + 1 - (wrap & (vu)last);
}

LWI_INLINE vu lwi_lattice_previous(const lwi_octave *octave, int axis, vu cell)
{
    uint32_t wrap = octave->wrap[axis];
    if (!wrap)
        return cell - 1;
    return cell - 1 + (wrap & (vu)vi_equal((vi)cell, (vi)vu_set(octave->first_cell[axis])));
}

LWI_INLINE uint32_t lwi_lattice_multiplier(int axis)
{
    return axis == 0 ? 0x9e3779b1u : axis == 1 ? 0x85ebca77u : 0xc2b2ae3du;
}

/* The key of a cell along an axis; keys repeat after 2^32 cells. The squares break the even spacing
 * of the products. A shift would cost as much, but leaves gradients along a row related at some
 * distances. */
LWI_INLINE vu lwi_lattice_key(int axis, vu cell)
{
    vu product = cell * lwi_lattice_multiplier(axis);
    return product ^ vu_square_halves(product);
}

/* The keys of a cell's two ends: its own and the next one's, which seldom needs a product. */
LWI_INLINE void lwi_lattice_keys(const lwi_octave *octave, int axis, vu cell, vu keys[2])
{
    vu high = cell * lwi_lattice_multiplier(axis) + lwi_lattice_multiplier(axis);
    keys[0] = lwi_lattice_key(axis, cell);
    keys[1] = octave->wrap[axis] ? lwi_lattice_key(axis, lwi_lattice_next(octave, axis, cell))
                                 : high ^ vu_square_halves(high);
}

/* The random bits of a lattice point, from its x key and its row's: the y key, or y ^ z. This is
 * multiply-shift hashing (Dietzfelbinger and others 1997), so use the high bits. */
LWI_INLINE vu lwi_lattice_hash(vu x_key, vu row_key)
{
    return x_key * row_key;
}

/* A slower hash of a point's keys, joined by exclusive or, in which every bit is of use. */
LWI_INLINE vu lwi_lattice_mix(vu keys)
{
    vu bits = keys * 0x2c1b3c6du;
    return (bits ^ bits >> 15) * 0x297a2d39u;
}

/* A number spread evenly from -1 to 1, from the same. */
LWI_INLINE vf lwi_lattice_value(vu keys)
{
    return vf_from_int((vi)lwi_lattice_mix(keys)) * 0x1p-31f;
}

/* The weights of a cell's two ends: Perlin's quintic (2002), which has no slope or curvature at
 * either, written about the middle. They are multiples of 2^-25, so three of them and a distance
 * can be multiplied without a denormal. */
LWI_INLINE void lwi_lattice_weights(vf offset, vf weights[2])
{
    vf square = offset * offset;
    vf odd = offset * ((square * 6.0f - 5.0f) * square + 1.875f);
    weights[0] = 0.5f - odd;
    weights[1] = 0.5f + odd;
}

#endif
