/* Simplex noise (Perlin 2001): each corner of the triangle or tetrahedron round a sample adds a
 * ramp that fades out as (reach^2 - distance^2)^3.
 *
 * The lattice is taken as two box lattices, the second at the centres of the first's cells. With
 * cubes that is the body-centred lattice of the usual skew, and with boxes of 1 by sqrt 3 it is the
 * equilateral one. Lying along the axes, it can repeat along each, and a grid shares the work of an
 * axis. Each box lattice supplies its nearest point, and the next one along the axis on which the
 * sample is farthest from that. */
#include "noise/family.h"
#include "noise/lattice.h"
#include "noise/slopes.h"

/* The square of a simplex's height, so a corner has faded out when it stops being one. */
#define REACH_2D 0.75f
#define REACH_3D 0.5f

/* One over the largest sum, rounded up, which comes where each corner has the slope that points
 * most nearly at the sample. */
#define UNIT_2D (1 / 0.12474)
#define UNIT_3D ((float)(1 / 0.044095))

/* Added to the second lattice's cell numbers, to give it slopes of its own. */
#define SECOND_LATTICE 0x3c6ef372u

static const float arc_x[8] = LWI_ARC_X(UNIT_2D), arc_y[8] = LWI_ARC_Y(UNIT_2D);
static const float ring_x[8] = LWI_RING_X, ring_z[8] = LWI_RING_Z;

/* The two points of one box lattice that a sample lies between, along one axis. */
typedef struct pair {
    vu key, key_change; /* The nearer one's key, and the bits in which the other's differs. */
    vf distance;        /* Signed, from the nearer one. */
    vf step;            /* From the nearer one to the other: 1 or -1. */
    vf size;            /* Of the distance. */
} pair;

typedef struct span {
    pair lattice[2];
} span;

typedef struct corner {
    vu hash;
    vf distance[3];
    vf room; /* reach^2 - distance^2 */
} corner;

LWI_INLINE pair make_pair(vu near_key, vu far_key, vf distance, vf step)
{
    return (pair){near_key, near_key ^ far_key, distance, step, vf_abs(distance)};
}

LWI_INLINE span find_span(const lwi_octave *octave, int axis, const double *positions,
                          int dimensions)
{
    lwi_place place = lwi_lattice_place(octave, axis, positions);
    vi below = vf_less(place.offset, vf_set(0));
    vf step = vf_select(below, vf_set(-1), vf_set(1));
    vu cell = place.cell, next = lwi_lattice_next(octave, axis, cell);
    vu beside = vu_select(below, lwi_lattice_previous(octave, axis, cell), next);
    /* The second lattice's point i is on the lower border of cell i. */
    vu near = vu_select(below, cell, next), far = near ^ cell ^ next;
    vf distances[2] = {place.offset, place.offset - step * 0.5f};
    if (dimensions == 2 && axis == 1) {
        distances[0] *= (float)LWI_SIMPLEX_ROWS;
        distances[1] *= (float)LWI_SIMPLEX_ROWS;
    }
    return (span){
        {make_pair(lwi_lattice_key(axis, cell), lwi_lattice_key(axis, beside), distances[0], step),
         make_pair(lwi_lattice_key(axis, near + SECOND_LATTICE),
                   lwi_lattice_key(axis, far + SECOND_LATTICE), distances[1], -step)}};
}

/* The room at the other point of a pair, from that at the nearer one. */
LWI_INLINE vf room_beyond(vf room, vf size)
{
    return room + (size + size - 1.0f);
}

LWI_INLINE void find_triangle(const span *xs, const span *ys, corner corners[3])
{
    const pair *x = xs->lattice, *y = ys->lattice;
    vf beyond[2];
    for (int i = 0; i < 2; i++) {
        vf room = (REACH_2D - x[i].size * x[i].size) - y[i].size * y[i].size;
        corners[i] = (corner){
            lwi_lattice_hash(x[i].key, y[i].key), {x[i].distance, y[i].distance, vf_set(0)}, room};
        beyond[i] = room_beyond(room, x[i].size);
    }
    vi second = vf_less(beyond[0], beyond[1]);
    corners[2] = (corner){
        lwi_lattice_hash(vu_select(second, x[1].key ^ x[1].key_change, x[0].key ^ x[0].key_change),
                         vu_select(second, y[1].key, y[0].key)),
        {vf_select(second, x[1].distance - x[1].step, x[0].distance - x[0].step),
         vf_select(second, y[1].distance, y[0].distance), vf_set(0)},
        vf_max(beyond[0], beyond[1])};
}

LWI_INLINE vf distance_beyond(const pair *p, vi moves)
{
    return p->distance - vf_from_bits(vf_bits(p->step) & moves);
}

/* The two corners that one box lattice supplies. Where two axes tie both move, which does no harm:
 * the second corner has no room there. */
LWI_INLINE void find_edge(const pair *x, const pair *y, const pair *z, corner corners[2])
{
    vf room = (REACH_3D - x->size * x->size - z->size * z->size) - y->size * y->size;
    vu row_key = y->key ^ z->key;
    corners[0] =
        (corner){lwi_lattice_hash(x->key, row_key), {x->distance, y->distance, z->distance}, room};
    vf most = vf_max(vf_max(x->size, z->size), y->size);
    vi on_x = vf_equal(x->size, most), on_y = vf_equal(y->size, most);
    vi on_z = vf_equal(z->size, most);
    row_key ^= (y->key_change & (vu)on_y) ^ (z->key_change & (vu)on_z);
    corners[1] =
        (corner){lwi_lattice_hash(x->key ^ (x->key_change & (vu)on_x), row_key),
                 {distance_beyond(x, on_x), distance_beyond(y, on_y), distance_beyond(z, on_z)},
                 room_beyond(room, most)};
}

LWI_INLINE void find_corners(const span *x, const span *y, const span *z, int dimensions,
                             corner corners[4])
{
    if (dimensions == 2) {
        find_triangle(x, y, corners);
        return;
    }
    find_edge(&x->lattice[0], &y->lattice[0], &z->lattice[0], corners);
    find_edge(&x->lattice[1], &y->lattice[1], &z->lattice[1], corners + 2);
}

/* The height of a corner's ramp, were the sample at `distance` from it. */
LWI_INLINE vf ramp(vu hash, const vf distance[3], int dimensions)
{
    vu i = hash >> 28;
    if (dimensions == 2)
        return vf_lookup8(arc_x, i) * distance[0] +
               vf_flip_sign(vf_lookup8(arc_y, i) * distance[1], hash);
    return vf_lookup8(ring_x, i) * distance[0] + vf_lookup8(ring_z, i) * distance[2] +
           vf_flip_sign(distance[1], hash);
}

LWI_INLINE vf corner_value(const corner *c, int dimensions)
{
    vf room = vf_max(vf_set(0), c->room);
    return (room * room) * (room * ramp(c->hash, c->distance, dimensions));
}

LWI_INLINE vf sum_corners(const corner c[4], int dimensions)
{
    vf two = corner_value(&c[0], dimensions) + corner_value(&c[1], dimensions);
    if (dimensions == 2)
        return two + corner_value(&c[2], 2);
    return (two + (corner_value(&c[2], 3) + corner_value(&c[3], 3))) * UNIT_3D;
}

LWI_INLINE vf value_at(const lw_noise *noise, const span *x, const span *y, const span *z,
                       int dimensions)
{
    (void)noise;
    corner corners[4];
    find_corners(x, y, z, dimensions, corners);
    return sum_corners(corners, dimensions);
}

#include "noise/walk.h"

LWI_INLINE void add_derivatives(const corner *c, int dimensions, bool curved, lwi_jet *jet)
{
    const float unit = dimensions == 2 ? 1 : UNIT_3D;
    const vf *d = c->distance;
    vu i = c->hash >> 28;
    vf slope[3] = {vf_lookup8(dimensions == 2 ? arc_x : ring_x, i),
                   vf_flip_sign(dimensions == 2 ? vf_lookup8(arc_y, i) : vf_set(1), c->hash),
                   vf_lookup8(ring_z, i)};
    vf room = vf_max(vf_set(0), c->room), height = ramp(c->hash, d, dimensions);
    vf fade = room * room * room * unit, fall = room * room * (-6 * unit);
    for (int a = 0; a < dimensions; a++)
        jet->slope[a] += fade * slope[a] + fall * height * d[a];
    if (!curved)
        return;
    vf bend = room * height * (24 * unit);
    for (int a = 0; a < dimensions; a++) {
        for (int b = 0; b < dimensions; b++)
            jet->curve[a][b] += fall * (slope[a] * d[b] + slope[b] * d[a]) + bend * (d[a] * d[b]);
        jet->curve[a][a] += fall * height;
    }
}

LWI_INLINE void find_jet(const lwi_octave *octave, const double *const axes[3], bool curved,
                         int dimensions, lwi_jet *jet)
{
    span x = find_span(octave, 0, axes[0], dimensions);
    span y = find_span(octave, 1, axes[1], dimensions);
    span z = dimensions == 3 ? find_span(octave, 2, axes[2], 3) : y;
    corner corners[4];
    find_corners(&x, &y, &z, dimensions, corners);
    lwi_jet sum = {.value = sum_corners(corners, dimensions)};
    for (int i = 0; i <= dimensions; i++)
        add_derivatives(&corners[i], dimensions, curved, &sum);
    *jet = sum;
}

LWI_DEFINE_JET(find_jet2, find_jet, 2)
LWI_DEFINE_JET(find_jet3, find_jet, 3)

const lwi_family LWI_KERNEL(lwi_simplex)[2] = {{add_run2, add_tile2, find_jet2},
                                               {add_run3, add_tile3, find_jet3}};
