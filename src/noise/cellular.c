/* Cellular noise (Worley 1996), with one site in each lattice cell.
 *
 * The search is exact. It takes the 4 or 8 cells that meet nearest the sample, then goes outward
 * for as long as a cell could hold a site that matters to any lane. A cell that one lane visits for
 * another's sake changes nothing in it, so the bits do not depend on the number of lanes. */
#include "noise/family.h"
#include "noise/lattice.h"

/* Cells along an axis, in order of distance: the sample's own, then 1, -1, 2, -2 and 3 toward the
 * nearer border. The second nearest site is within 2.5 cells plus the sample's least offset by
 * either measure, which is as near as the cell at -3 comes. */
#define RANKS 6

/* Farther than any site that is looked at, even squared. */
#define FAR 100.0f

typedef struct span {
    vu key[RANKS];
    vf offset; /* Of the sample from its cell's middle. */
    vf step;   /* Toward the nearer border: 1 or -1. */
} span;

/* The fields that are not floats are constant wherever a search is inlined. */
typedef struct rules {
    int dimensions;
    bool manhattan;
    uint32_t
        result; /* Never LW_NOISE_CELL_DIFFERENCE, which searches as LW_NOISE_CELL_SECOND does. */
    float jitter;
} rules;

/* Euclidean distances are squared. */
typedef struct found {
    vf nearest, second;
    vu hash; /* The nearest site's. */
} found;

LWI_INLINE span find_span(const lwi_octave *octave, int axis, const double *positions,
                          int dimensions)
{
    (void)dimensions;
    lwi_place place = lwi_lattice_place(octave, axis, positions);
    vi below = vf_less(place.offset, vf_set(0));
    span s;
    s.offset = place.offset;
    s.step = vf_select(below, vf_set(-1), vf_set(1));
    s.key[0] = lwi_lattice_key(axis, place.cell);
    vu up = place.cell, down = place.cell;
    for (int rank = 1; rank < RANKS; rank += 2) {
        up = lwi_lattice_next(octave, axis, up);
        down = lwi_lattice_previous(octave, axis, down);
        vu toward = vu_select(below, down, up);
        s.key[rank] = lwi_lattice_key(axis, toward);
        if (rank + 1 < RANKS)
            s.key[rank + 1] = lwi_lattice_key(axis, toward ^ up ^ down);
    }
    return s;
}

/* From the sample to the middle of a cell. */
LWI_INLINE vf to_middle(const span *s, int rank)
{
    static const float cells[RANKS] = {0, 1, -1, 2, -2, 3};
    return rank == 0 ? -s->offset : s->step * cells[rank] - s->offset;
}

LWI_INLINE vf measure(rules r, vf along_axis)
{
    return r.manhattan ? vf_abs(along_axis) : along_axis * along_axis;
}

/* The least that an axis can add to the distance of a cell's site, rounding included. */
LWI_INLINE vf gap(rules r, const span *s, int rank)
{
    if (rank == 0)
        return vf_set(0);
    return measure(r, vf_max(vf_set(0), vf_abs(to_middle(s, rank)) - r.jitter * 0.5f));
}

/* A site's x, y and z start at bits 31, 20 and 9 of its hash. */
LWI_INLINE vf to_site(rules r, const span *s, int rank, vu bits)
{
    return measure(r, to_middle(s, rank) + vf_from_int((vi)bits) * (r.jitter * 0x1p-32f));
}

LWI_INLINE void visit(rules r, const span *x, const span *y, const span *z, int i, int j, int k,
                      found *f)
{
    vu hash = lwi_lattice_mix(x->key[i] ^ (r.dimensions == 3 ? y->key[j] ^ z->key[k] : y->key[j]));
    vf distance = to_site(r, y, j, hash << 11);
    if (r.dimensions == 3)
        distance += to_site(r, z, k, hash << 22);
    distance += to_site(r, x, i, hash);
    if (r.result == LW_NOISE_CELL_VALUE)
        f->hash = vu_select(vf_less(distance, f->nearest), hash, f->hash);
    if (r.result == LW_NOISE_CELL_SECOND)
        f->second = vf_min(f->second, vf_max(f->nearest, distance));
    f->nearest = vf_min(f->nearest, distance);
}

LWI_INLINE bool may_matter(rules r, const found *f, vf least)
{
    return vi_mask_bits(
               vf_less(least, r.result == LW_NOISE_CELL_SECOND ? f->second : f->nearest)) != 0;
}

LWI_INLINE found search(rules r, const span *x, const span *y, const span *z)
{
    found f = {vf_set(FAR), vf_set(FAR), vu_set(0)};
    for (int k = 0; k < r.dimensions - 1; k++) {
        visit(r, x, y, z, 0, 0, k, &f);
        visit(r, x, y, z, 1, 0, k, &f);
        visit(r, x, y, z, 0, 1, k, &f);
        visit(r, x, y, z, 1, 1, k, &f);
    }
    for (int k = 0; k < (r.dimensions == 3 ? RANKS : 1); k++) {
        vf slice_gap = gap(r, z, k);
        if (k >= 2 && !may_matter(r, &f, slice_gap))
            break;
        for (int j = 0; j < RANKS; j++) {
            vf row_gap = gap(r, y, j) + slice_gap;
            bool begun = j < 2 && k < 2;
            if (!begun && !may_matter(r, &f, row_gap))
                break;
            for (int i = begun ? 2 : 0; i < RANKS && may_matter(r, &f, row_gap + gap(r, x, i)); i++)
                visit(r, x, y, z, i, j, k, &f);
        }
    }
    return f;
}

LWI_INLINE vf measured_value(const lw_noise *noise, rules r, const span *x, const span *y,
                             const span *z)
{
    uint32_t result = noise->desc.cell_result;
    if (result == LW_NOISE_CELL_VALUE) {
        r.result = LW_NOISE_CELL_VALUE;
        return lwi_lattice_value(search(r, x, y, z).hash);
    }
    vf distance;
    if (result == LW_NOISE_CELL_NEAREST) {
        r.result = LW_NOISE_CELL_NEAREST;
        distance = search(r, x, y, z).nearest;
        distance = r.manhattan ? distance : vf_sqrt(distance);
    } else {
        r.result = LW_NOISE_CELL_SECOND;
        found f = search(r, x, y, z);
        distance = r.manhattan ? f.second : vf_sqrt(f.second);
        if (result == LW_NOISE_CELL_DIFFERENCE)
            distance -= r.manhattan ? f.nearest : vf_sqrt(f.nearest);
    }
    return vf_min(distance * noise->cell_slope - 1.0f, vf_set(1));
}

LWI_INLINE vf cell_value(const lw_noise *noise, const span *x, const span *y, const span *z,
                         int dimensions)
{
    rules euclidean = {dimensions, false, 0, noise->jitter};
    rules manhattan = {dimensions, true, 0, noise->jitter};
    vf value = noise->desc.cell_distance == LW_DISTANCE_MANHATTAN
                   ? measured_value(noise, manhattan, x, y, z)
                   : measured_value(noise, euclidean, x, y, z);
    /* The search loses the NaN of a position that is not finite. */
    return value + (x->offset + y->offset + z->offset) * 0.0f;
}

/* Runs and tiles share these, which are long. */
static void cell_value2(const lw_noise *noise, const span *x, const span *y, vf *value)
{
    *value = cell_value(noise, x, y, y, 2);
}

static void cell_value3(const lw_noise *noise, const span *x, const span *y, const span *z,
                        vf *value)
{
    *value = cell_value(noise, x, y, z, 3);
}

LWI_INLINE vf value_at(const lw_noise *noise, const span *x, const span *y, const span *z,
                       int dimensions)
{
    vf value;
    if (dimensions == 2)
        cell_value2(noise, x, y, &value);
    else
        cell_value3(noise, x, y, z, &value);
    return value;
}

#include "noise/walk.h"

const lwi_family LWI_KERNEL(lwi_cellular)[2] = {{add_run2, add_tile2, NULL},
                                                {add_run3, add_tile3, NULL}};
