/* The square lattice under a family of noise: where a position falls on it, and the random bits of
 * its points. For kernels alone. */
#ifndef LWI_NOISE_LATTICE_H
#define LWI_NOISE_LATTICE_H

#include "core/simd.h"
#include "noise/noise.h"

/* A place along one axis. The fraction is NaN for a position that is not finite, and the cell then
 * differs between platforms: let that NaN reach the result. */
typedef struct lwi_place {
    vu cell;     /* Modulo 2^32. */
    vf fraction; /* From 0 to 1, in steps of 2^-23. */
} lwi_place;

/* Splits lattice coordinates while they are still doubles, so detail holds far from the origin. */
LWI_INLINE lwi_place lwi_lattice_split(const vd coordinates[LWI_DOUBLE_PARTS])
{
    vd cells[LWI_DOUBLE_PARTS], fractions[LWI_DOUBLE_PARTS];
    for (int part = 0; part < LWI_DOUBLE_PARTS; part++) {
        vd whole = vd_floor(coordinates[part]);
        fractions[part] = coordinates[part] - whole;
        /* This leaves the integer in the low bits and, unlike a cast, is defined for any size. */
        cells[part] = whole + 0x1.8p52;
    }
    /* Rounding to a fixed step keeps the fraction's powers from being denormal. */
    return (lwi_place){vu_low_words(cells), (vf_from_doubles(fractions) + 1.0f) - 1.0f};
}

/* Places LWI_LANES positions on an axis of an octave's lattice. */
LWI_INLINE lwi_place lwi_lattice_place(const lwi_octave *octave, int axis, const double *positions)
{
    vd coordinates[LWI_DOUBLE_PARTS];
    for (int part = 0; part < LWI_DOUBLE_PARTS; part++)
        coordinates[part] =
            vd_load(positions + part * LWI_DOUBLE_LANES) * octave->frequency + octave->shift[axis];
    return lwi_lattice_split(coordinates);
}

/* The keys of a cell's two ends along an axis. Each axis has its own permutation of the 2^32 cell
 * numbers, so nothing repeats sooner. The shift breaks the even spacing of the products, which
 * would otherwise show as stripes. */
LWI_INLINE void lwi_lattice_keys(const lwi_octave *octave, int axis, vu cell, vu keys[2])
{
    const uint32_t multiplier = axis == 0 ? 0x9e3779b1u : axis == 1 ? 0x85ebca77u : 0xc2b2ae3du;
    vu low = (cell + octave->first_cell[axis]) * multiplier;
    vu high = low + multiplier;
    keys[0] = low ^ (low >> 15);
    keys[1] = high ^ (high >> 15);
}

/* The random bits of a lattice point, from its x key and its row's: the y key, or y ^ z. This is
 * multiply-shift hashing (Dietzfelbinger and others 1997), so use the high bits. */
LWI_INLINE vu lwi_lattice_hash(vu x_key, vu row_key)
{
    return x_key * row_key;
}

/* Perlin's quintic (2002): it rises from 0 to 1 with no slope or curvature at either end. */
LWI_INLINE vf lwi_lattice_fade(vf t)
{
    return (t * t * t) * (t * (t * 6.0f - 15.0f) + 10.0f);
}

#endif
