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

/* Splits lattice coordinates while they are still doubles, so detail holds far from the origin.
 * The cell about coordinate 0 is numbered `first_cell`. */
LWI_INLINE lwi_place lwi_lattice_split(const vd coordinates[LWI_DOUBLE_PARTS], uint32_t first_cell)
{
    vd cells[LWI_DOUBLE_PARTS], offsets[LWI_DOUBLE_PARTS];
    for (int part = 0; part < LWI_DOUBLE_PARTS; part++) {
        vd whole = vd_round(coordinates[part]);
        offsets[part] = coordinates[part] - whole;
        /* This leaves the integer in the low bits and, unlike a cast, is defined for any size. */
        cells[part] = whole + (0x1.8p52 + first_cell);
    }
    return (lwi_place){vu_low_words(cells), vf_from_doubles(offsets)};
}

/* Places LWI_LANES positions on an axis of an octave's lattice. */
LWI_INLINE lwi_place lwi_lattice_place(const lwi_octave *octave, int axis, const double *positions)
{
    vd coordinates[LWI_DOUBLE_PARTS];
    for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
        coordinates[part] =
            vd_load(positions + part * LWI_DOUBLE_LANES) * octave->frequency + octave->shift[axis];
    return lwi_lattice_split(coordinates, octave->first_cell[axis]);
}

/* The keys of a cell's two ends along an axis; they repeat after 2^32 cells. The squares break the
 * even spacing of the products. A shift would cost as much, but leaves gradients along a row
 * related at some distances. */
LWI_INLINE void lwi_lattice_keys(int axis, vu cell, vu keys[2])
{
    const uint32_t multiplier = axis == 0 ? 0x9e3779b1u : axis == 1 ? 0x85ebca77u : 0xc2b2ae3du;
    vu low = cell * multiplier;
    vu high = low + multiplier;
    keys[0] = low ^ vu_square_halves(low);
    keys[1] = high ^ vu_square_halves(high);
}

/* The random bits of a lattice point, from its x key and its row's: the y key, or y ^ z. This is
 * multiply-shift hashing (Dietzfelbinger and others 1997), so use the high bits. */
LWI_INLINE vu lwi_lattice_hash(vu x_key, vu row_key)
{
    return x_key * row_key;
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
