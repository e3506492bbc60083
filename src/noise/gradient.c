/* Gradient noise (Perlin 1985 and 2002), interpolated along x, then y, then z.
 *
 * Each lattice point holds a ramp that is 0 there. Blending two ramps along an axis gives a height
 * and the slopes along the axes that remain, so the work on a lattice row does not depend on y or
 * z, nor that on a lattice plane on z. A grid keeps those stages for all the samples that share
 * them. Scattered points go through the same functions, so the bits agree.
 *
 * The sixteen gradients of either dimension are equally long, have the same variance along every
 * direction, and avoid the axes. In 2D they are evenly spread round the circle. In 3D they form two
 * rings of eight about the y axis, so that level ground sees evenly spread directions. */
#include "noise/family.h"
#include "noise/lattice.h"

/* The largest value comes where each corner has the gradient that points most nearly at the
 * sample. For unit gradients in 2D that is 0.695353, at (0.4734, 0.5) in the cell. For the 3D
 * gradients (sqrt 2 cos a, +-1, sqrt 2 sin a) it is 1.434536, at (0.4438, 0.5, 0.5). Values are
 * divided by these, rounded up. */
#define UNIT_2D (1 / 0.6954)
#define UNIT_3D ((float)(1 / 1.4346))

/* Cosines of 1, 3, 5 and 7 sixteenths of pi. */
#define C1 ((float)(0.9807852804032304 * UNIT_2D))
#define C3 ((float)(0.8314696123025452 * UNIT_2D))
#define C5 ((float)(0.5555702330196022 * UNIT_2D))
#define C7 ((float)(0.1950903220161283 * UNIT_2D))

/* The square root of 2 times the cosine and the sine of an eighth of pi. */
#define LONG 1.30656296f
#define SHORT 0.5411961f

/* Bits 28 to 30 of a hash choose from these, and bit 31 is the sign of the y component. */
static const float arc_x[8] = {C1, C3, C5, C7, -C7, -C5, -C3, -C1};
static const float arc_y[8] = {C7, C5, C3, C1, C1, C3, C5, C7};
static const float ring_x[8] = {LONG, SHORT, -SHORT, -LONG, -LONG, -SHORT, SHORT, LONG};
static const float ring_z[8] = {SHORT, LONG, LONG, SHORT, -SHORT, -LONG, -LONG, -SHORT};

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

LWI_INLINE span span_at(int axis, lwi_place place)
{
    span s;
    lwi_lattice_keys(axis, place.cell, s.key);
    lwi_lattice_weights(place.offset, s.weight);
    s.lever[0] = s.weight[0] * (place.offset + 0.5f);
    s.lever[1] = s.weight[1] * (place.offset - 0.5f);
    return s;
}

LWI_INLINE span find_span(const lwi_octave *octave, int axis, const double *positions)
{
    return span_at(axis, lwi_lattice_place(octave, axis, positions));
}

LWI_INLINE vf blend(const vf weight[2], vf low, vf high)
{
    return low * weight[0] + high * weight[1];
}

LWI_INLINE row along_x(const span *x, vu row_key, int dimensions)
{
    vu low = lwi_lattice_hash(x->key[0], row_key), high = lwi_lattice_hash(x->key[1], row_key);
    vu i = low >> 28, j = high >> 28;
    if (dimensions == 2)
        return (row){blend(x->lever, vf_lookup8(arc_x, i), vf_lookup8(arc_x, j)),
                     blend(x->weight, vf_flip_sign(vf_lookup8(arc_y, i), low),
                           vf_flip_sign(vf_lookup8(arc_y, j), high)),
                     vf_set(0)};
    return (row){blend(x->lever, vf_lookup8(ring_x, i), vf_lookup8(ring_x, j)),
                 vf_flip_sign(x->weight[0], low) + vf_flip_sign(x->weight[1], high),
                 blend(x->weight, vf_lookup8(ring_z, i), vf_lookup8(ring_z, j))};
}

LWI_INLINE plane along_y(const span *y, row low, row high)
{
    return (plane){blend(y->weight, low.height, high.height) +
                       blend(y->lever, low.slope_y, high.slope_y),
                   blend(y->weight, low.slope_z, high.slope_z)};
}

LWI_INLINE vf along_z(const span *z, plane low, plane high)
{
    vf height = blend(z->weight, low.height, high.height);
    return (height + blend(z->lever, low.slope_z, high.slope_z)) * UNIT_3D;
}

/* ---- Scattered points ---- */

LWI_INLINE plane plane_at(const span *x, const span *y, vu z_key, int dimensions)
{
    return along_y(y, along_x(x, y->key[0] ^ z_key, dimensions),
                   along_x(x, y->key[1] ^ z_key, dimensions));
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
        out[i][axis] = span_at(axis, places[i]);
}

/* Two passes an axis, then one for the corners. As a single loop, the chain from a coordinate to
 * its value is longer than a processor can look ahead. */
LWI_INLINE void add_run(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run,
                        int dimensions, lwi_sum *sums)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    size_t vectors = run->vectors;
    span spans[LWI_RUN_SAMPLES / LWI_LANES][3];
    find_spans(octave, 0, run, spans);
    find_spans(octave, 1, run, spans);
    if (dimensions == 3)
        find_spans(octave, 2, run, spans);
    for (size_t i = 0; i < vectors; i++) {
        const span *x = &spans[i][0], *y = &spans[i][1], *z = &spans[i][2];
        vf value = dimensions == 2
                       ? plane_at(x, y, vu_set(0), 2).height
                       : along_z(z, plane_at(x, y, z->key[0], 3), plane_at(x, y, z->key[1], 3));
        lwi_fractal_add(fold, value, &sums[i]);
    }
}

static void add_run2(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run,
                     lwi_sum *sums)
{
    add_run(noise, octave, run, 2, sums);
}

static void add_run3(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run,
                     lwi_sum *sums)
{
    add_run(noise, octave, run, 3, sums);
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
                           int dimensions, plane *out)
{
    uint32_t high_key = ys->key[0][0];
    row high = along_x(x, vu_set(high_key ^ z_key), dimensions);
    for (uint32_t i = 0; i < rows;) {
        uint32_t low_key = ys->key[0][i];
        row low = low_key == high_key ? high : along_x(x, vu_set(low_key ^ z_key), dimensions);
        high_key = ys->key[1][i];
        high = along_x(x, vu_set(high_key ^ z_key), dimensions);
        do {
            span y = listed_span(ys, i);
            out[i] = along_y(&y, low, high);
        } while (++i < rows && repeats_keys(ys, i));
    }
}

static void add_tile2(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                      lwi_sum *sums)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    uint32_t rows = tile->rows;
    span x = find_span(octave, 0, tile->x);
    span_list ys;
    plane values[LWI_TILE_ROWS];
    list_spans(octave, 1, tile->y, rows, &ys);
    fill_plane(&x, &ys, rows, 0, 2, values);
    for (uint32_t i = 0; i < rows; i++)
        lwi_fractal_add(fold, values[i].height, &sums[i]);
}

static void add_tile3(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                      lwi_sum *sums)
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
                fill_plane(&x, &ys, rows, low_key, 3, low);
            }
            fill_plane(&x, &ys, rows, zs.key[1][slice], 3, high);
        }
        span z = listed_span(&zs, slice);
        for (uint32_t i = 0; i < rows; i++)
            lwi_fractal_add(fold, along_z(&z, low[i], high[i]), &sums[i]);
    }
}

const lwi_family LWI_KERNEL(lwi_gradient2) = {add_run2, add_tile2};
const lwi_family LWI_KERNEL(lwi_gradient3) = {add_run3, add_tile3};
