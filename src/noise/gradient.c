/* Gradient noise (Perlin 1985 and 2002), interpolated along x, then y, then z.
 *
 * Each lattice point holds a ramp that is 0 there. Blending two ramps along an axis gives a height
 * and the slopes along the axes that remain, so the work on a lattice row does not depend on y or
 * z, nor that on a lattice plane on z. A grid keeps those stages for all the samples that share
 * them. Scattered points go through the same functions, so the bits agree.
 *
 * Value noise is the same with a level of random height in place of each ramp. */
#include "noise/family.h"
#include "noise/lattice.h"
#include "noise/slopes.h"

/* The largest value comes where each corner has the gradient that points most nearly at the
 * sample. For unit gradients in 2D that is 0.695353, at (0.4734, 0.5) in the cell. For the 3D
 * gradients (sqrt 2 cos a, +-1, sqrt 2 sin a) it is 1.434536, at (0.4438, 0.5, 0.5). Values are
 * divided by these, rounded up. */
#define UNIT_2D (1 / 0.6954)
#define UNIT_3D ((float)(1 / 1.4346))

static const float arc_x[8] = LWI_ARC_X(UNIT_2D), arc_y[8] = LWI_ARC_Y(UNIT_2D);
static const float ring_x[8] = LWI_RING_X, ring_z[8] = LWI_RING_Z;

/* Constant wherever it is inlined. */
typedef struct kind {
    int dimensions;
    bool level; /* Value noise. */
} kind;

/* The two ends of the cell that a sample is in, along one axis. */
typedef struct span {
    vu key[2];
    vf weight[2];
    vf lever[2]; /* The weight times the sample's signed distance from that end. */
} span;

/* The same for each row or slice of a tile. */
typedef struct span_list {
    uint32_t key[2][LWI_TILE_ROWS];
    float weight[2][LWI_TILE_ROWS];
    float lever[2][LWI_TILE_ROWS];
} span_list;

/* A lattice row at the sample's x. */
typedef struct row {
    vf height, slope_y, slope_z;
} row;

/* A lattice plane at the sample's x and y. */
typedef struct plane {
    vf height, slope_z;
} plane;

LWI_INLINE span span_at(const lwi_octave *octave, int axis, lwi_place place)
{
    span s;
    lwi_lattice_keys(octave, axis, place.cell, s.key);
    lwi_lattice_weights(place.offset, s.weight);
    s.lever[0] = s.weight[0] * (place.offset + 0.5f);
    s.lever[1] = s.weight[1] * (place.offset - 0.5f);
    return s;
}

LWI_INLINE span find_span(const lwi_octave *octave, int axis, const double *positions)
{
    return span_at(octave, axis, lwi_lattice_place(octave, axis, positions));
}

LWI_INLINE vf blend(const vf weight[2], vf low, vf high)
{
    return low * weight[0] + high * weight[1];
}

LWI_INLINE row along_x(const span *x, vu row_key, kind k)
{
    if (k.level)
        return (row){blend(x->weight, lwi_lattice_value(x->key[0] ^ row_key),
                           lwi_lattice_value(x->key[1] ^ row_key)),
                     vf_set(0), vf_set(0)};
    vu low = lwi_lattice_hash(x->key[0], row_key), high = lwi_lattice_hash(x->key[1], row_key);
    vu i = low >> 28, j = high >> 28;
    if (k.dimensions == 2)
        return (row){blend(x->lever, vf_lookup8(arc_x, i), vf_lookup8(arc_x, j)),
                     blend(x->weight, vf_flip_sign(vf_lookup8(arc_y, i), low),
                           vf_flip_sign(vf_lookup8(arc_y, j), high)),
                     vf_set(0)};
    return (row){blend(x->lever, vf_lookup8(ring_x, i), vf_lookup8(ring_x, j)),
                 vf_flip_sign(x->weight[0], low) + vf_flip_sign(x->weight[1], high),
                 blend(x->weight, vf_lookup8(ring_z, i), vf_lookup8(ring_z, j))};
}

LWI_INLINE plane along_y(const span *y, row low, row high, kind k)
{
    if (k.level)
        return (plane){blend(y->weight, low.height, high.height), vf_set(0)};
    return (plane){blend(y->weight, low.height, high.height) +
                       blend(y->lever, low.slope_y, high.slope_y),
                   blend(y->weight, low.slope_z, high.slope_z)};
}

LWI_INLINE vf along_z(const span *z, plane low, plane high, kind k)
{
    vf height = blend(z->weight, low.height, high.height);
    if (k.level)
        return height;
    return (height + blend(z->lever, low.slope_z, high.slope_z)) * UNIT_3D;
}

/* ---- Scattered points ---- */

LWI_INLINE plane plane_at(const span *x, const span *y, vu z_key, kind k)
{
    return along_y(y, along_x(x, y->key[0] ^ z_key, k), along_x(x, y->key[1] ^ z_key, k), k);
}

LWI_INLINE void find_spans(const lwi_octave *octave, int axis, const lwi_run *run, span out[][3])
{
    const lwi_octave copy = *octave; /* The stores cannot alias this, so it stays in registers. */
    const double *positions = run->axes[axis];
    size_t vectors = run->vectors;
    lwi_place places[LWI_RUN_SAMPLES / LWI_LANES];
    for (size_t i = 0; i < vectors; i++)
        places[i] = lwi_lattice_place(&copy, axis, positions + i * LWI_LANES);
    for (size_t i = 0; i < vectors; i++)
        out[i][axis] = span_at(&copy, axis, places[i]);
}

/* Two passes an axis, then one for the corners. As a single loop, the chain from a coordinate to
 * its value is longer than a processor can look ahead. */
LWI_INLINE void add_run(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run, kind k,
                        lwi_sum *sums)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    size_t vectors = run->vectors;
    span spans[LWI_RUN_SAMPLES / LWI_LANES][3];
    find_spans(octave, 0, run, spans);
    find_spans(octave, 1, run, spans);
    if (k.dimensions == 3)
        find_spans(octave, 2, run, spans);
    for (size_t i = 0; i < vectors; i++) {
        const span *x = &spans[i][0], *y = &spans[i][1], *z = &spans[i][2];
        vf value = k.dimensions == 2
                       ? plane_at(x, y, vu_set(0), k).height
                       : along_z(z, plane_at(x, y, z->key[0], k), plane_at(x, y, z->key[1], k), k);
        lwi_fractal_add(fold, value, &sums[i]);
    }
}

/* ---- Grids ---- */

LWI_INLINE void list_spans(const lwi_octave *octave, int axis, const double *positions,
                           uint32_t count, span_list *list)
{
    uint32_t i = 0;
    do {
        span s = find_span(octave, axis, positions + i);
        for (int end = 0; end < 2; end++) {
            vi_store(&list->key[end][i], (vi)s.key[end]);
            vf_store(&list->weight[end][i], s.weight[end]);
            vf_store(&list->lever[end][i], s.lever[end]);
        }
        i += LWI_LANES;
    } while (i < count);
}

LWI_INLINE span listed_span(const span_list *list, uint32_t i)
{
    return (span){{vu_set(list->key[0][i]), vu_set(list->key[1][i])},
                  {vf_set(list->weight[0][i]), vf_set(list->weight[1][i])},
                  {vf_set(list->lever[0][i]), vf_set(list->lever[1][i])}};
}

/* Whether entry i can use the lattice points of the one before. Two cells may share one key. */
LWI_INLINE bool repeats_keys(const span_list *list, uint32_t i)
{
    return list->key[0][i] == list->key[0][i - 1] && list->key[1][i] == list->key[1][i - 1];
}

/* Works out one lattice plane at every row of a tile. */
LWI_INLINE void fill_plane(const span *x, const span_list *ys, uint32_t rows, uint32_t z_key,
                           kind k, plane *out)
{
    uint32_t high_key = ys->key[0][0];
    row high = along_x(x, vu_set(high_key ^ z_key), k);
    for (uint32_t i = 0; i < rows;) {
        uint32_t low_key = ys->key[0][i];
        row low = low_key == high_key ? high : along_x(x, vu_set(low_key ^ z_key), k);
        high_key = ys->key[1][i];
        high = along_x(x, vu_set(high_key ^ z_key), k);
        do {
            span y = listed_span(ys, i);
            out[i] = along_y(&y, low, high, k);
        } while (++i < rows && repeats_keys(ys, i));
    }
}

LWI_INLINE void add_sheet(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                          kind k, lwi_sum *sums)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    uint32_t rows = tile->rows;
    span x = find_span(octave, 0, tile->x);
    span_list ys;
    plane values[LWI_TILE_ROWS];
    list_spans(octave, 1, tile->y, rows, &ys);
    fill_plane(&x, &ys, rows, 0, k, values);
    for (uint32_t i = 0; i < rows; i++)
        lwi_fractal_add(fold, values[i].height, &sums[i]);
}

LWI_INLINE void add_block(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                          kind k, lwi_sum *sums)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    uint32_t rows = tile->rows;
    span x = find_span(octave, 0, tile->x);
    span_list ys, zs;
    list_spans(octave, 1, tile->y, rows, &ys);
    list_spans(octave, 2, tile->z, tile->slices, &zs);

    plane planes[2][LWI_TILE_ROWS];
    plane *low = planes[0], *high = planes[1];
    for (uint32_t slice = 0; slice < tile->slices; slice++, sums += rows) {
        uint32_t low_key = zs.key[0][slice];
        if (slice == 0 || !repeats_keys(&zs, slice)) {
            if (slice > 0 && low_key == zs.key[1][slice - 1]) {
                plane *spare = low;
                low = high;
                high = spare;
            } else {
                fill_plane(&x, &ys, rows, low_key, k, low);
            }
            fill_plane(&x, &ys, rows, zs.key[1][slice], k, high);
        }
        span z = listed_span(&zs, slice);
        for (uint32_t i = 0; i < rows; i++)
            lwi_fractal_add(fold, along_z(&z, low[i], high[i], k), &sums[i]);
    }
}

LWI_INLINE void add_tile(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                         kind k, lwi_sum *sums)
{
    if (k.dimensions == 2)
        add_sheet(noise, octave, tile, k, sums);
    else
        add_block(noise, octave, tile, k, sums);
}

/* ---- Derivatives ---- */

/* A span, then its first and second derivatives. The value is linear in each span's weights and
 * levers, so putting these in their place differentiates it. */
LWI_INLINE void differentiate_span(const lwi_octave *octave, int axis, const double *positions,
                                   span out[3])
{
    lwi_place place = lwi_lattice_place(octave, axis, positions);
    vf bell = place.offset * place.offset - 0.25f;
    vf slope = bell * bell * 30.0f, curve = bell * place.offset * 120.0f;
    out[0] = out[1] = out[2] = span_at(octave, axis, place);
    for (int end = 0; end < 2; end++) {
        vf distance = place.offset + (end ? -0.5f : 0.5f);
        out[1].weight[end] = end ? slope : -slope;
        out[2].weight[end] = end ? curve : -curve;
        out[1].lever[end] = out[1].weight[end] * distance + out[0].weight[end];
        out[2].lever[end] = out[2].weight[end] * distance + out[1].weight[end] * 2.0f;
    }
}

/* The lattice rows round a sample, by z and y. */
typedef struct cell_rows {
    row at[2][2];
} cell_rows;

LWI_INLINE cell_rows rows_at(const span *x, const span *y, const span *z, kind k)
{
    cell_rows rows;
    for (int end = 0; end < 2; end++) {
        vu z_key = k.dimensions == 3 ? z->key[end] : vu_set(0);
        rows.at[end][0] = along_x(x, y->key[0] ^ z_key, k);
        rows.at[end][1] = along_x(x, y->key[1] ^ z_key, k);
    }
    return rows;
}

LWI_INLINE vf across_rows(const cell_rows *rows, const span *y, const span *z, kind k)
{
    plane low = along_y(y, rows->at[0][0], rows->at[0][1], k);
    if (k.dimensions == 2)
        return low.height;
    return along_z(z, low, along_y(y, rows->at[1][0], rows->at[1][1], k), k);
}

LWI_INLINE void find_jet(const lwi_octave *octave, const double *const axes[3], bool curved, kind k,
                         lwi_jet *jet)
{
    span x[3], y[3], z[3];
    differentiate_span(octave, 0, axes[0], x);
    differentiate_span(octave, 1, axes[1], y);
    differentiate_span(octave, 2, axes[k.dimensions - 1], z);
    cell_rows rows = rows_at(&x[0], y, z, k), sloped = rows_at(&x[1], y, z, k);
    jet->value = across_rows(&rows, &y[0], &z[0], k);
    jet->slope[0] = across_rows(&sloped, &y[0], &z[0], k);
    jet->slope[1] = across_rows(&rows, &y[1], &z[0], k);
    if (k.dimensions == 3)
        jet->slope[2] = across_rows(&rows, &y[0], &z[1], k);
    if (!curved)
        return;
    cell_rows bent = rows_at(&x[2], y, z, k);
    jet->curve[0][0] = across_rows(&bent, &y[0], &z[0], k);
    jet->curve[1][1] = across_rows(&rows, &y[2], &z[0], k);
    jet->curve[0][1] = jet->curve[1][0] = across_rows(&sloped, &y[1], &z[0], k);
    if (k.dimensions == 2)
        return;
    jet->curve[2][2] = across_rows(&rows, &y[0], &z[2], k);
    jet->curve[0][2] = jet->curve[2][0] = across_rows(&sloped, &y[0], &z[1], k);
    jet->curve[1][2] = jet->curve[2][1] = across_rows(&rows, &y[1], &z[1], k);
}

LWI_DEFINE_RUN(add_run_ramps2, add_run, ((kind){2, false}))
LWI_DEFINE_TILE(add_tile_ramps2, add_tile, ((kind){2, false}))
LWI_DEFINE_RUN(add_run_ramps3, add_run, ((kind){3, false}))
LWI_DEFINE_TILE(add_tile_ramps3, add_tile, ((kind){3, false}))
LWI_DEFINE_RUN(add_run_levels2, add_run, ((kind){2, true}))
LWI_DEFINE_TILE(add_tile_levels2, add_tile, ((kind){2, true}))
LWI_DEFINE_RUN(add_run_levels3, add_run, ((kind){3, true}))
LWI_DEFINE_TILE(add_tile_levels3, add_tile, ((kind){3, true}))
LWI_DEFINE_JET(find_jet_ramps2, find_jet, ((kind){2, false}))
LWI_DEFINE_JET(find_jet_ramps3, find_jet, ((kind){3, false}))
LWI_DEFINE_JET(find_jet_levels2, find_jet, ((kind){2, true}))
LWI_DEFINE_JET(find_jet_levels3, find_jet, ((kind){3, true}))

const lwi_family LWI_KERNEL(lwi_gradient)[2] = {{add_run_ramps2, add_tile_ramps2, find_jet_ramps2},
                                                {add_run_ramps3, add_tile_ramps3, find_jet_ramps3}};
const lwi_family LWI_KERNEL(lwi_value)[2] = {{add_run_levels2, add_tile_levels2, find_jet_levels2},
                                             {add_run_levels3, add_tile_levels3, find_jet_levels3}};
