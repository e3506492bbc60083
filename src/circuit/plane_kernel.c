/* Finding the modifiers under a disc, and the exact volume of each within it.
 *
 * Take the modifier's radius as 1, and u as the squared distance from its centre. By the divergence
 * theorem, the integral of a profile f(u) over the lens that the two discs share is that of
 * G(u) x.n round the lens, where G is half the mean of f from 0 to u. On the modifier's own rim
 * that is a constant. On the integrator's, it is a cubic in the versine (1 - cos) of the angle. */
#include "circuit/plane_state.h"
#include "core/bits.h"
#include "core/maths.h"
#include "core/simd_doubles.h"

/* That are summed at once: a whole number of vectors at every level. */
#define PAIRS 64

/* It divides LWI_PLANE_FAN. */
#define CHILDREN_AT_ONCE 4

/* Each of these gives a bit for every child of a node that the search's disc may touch. */
LWI_INLINE uint32_t touched_discs(const lwi_plane_search *search, const lwi_plane_node *leaf)
{
    uint32_t bits = 0;
    for (int i = 0; i < LWI_PLANE_FAN; i += LWI_LANES) {
        vf x = vf_load(leaf->discs.centre[0] + i) - search->centre[0];
        vf y = vf_load(leaf->discs.centre[1] + i) - search->centre[1];
        vf z = vf_load(leaf->discs.centre[2] + i) - search->centre[2];
        vf reach = vf_load(leaf->discs.reach + i) + search->reach;
        bits |= vi_mask_bits(vf_less(x * x + y * y + z * z, reach * reach)) << i;
    }
    return bits;
}

LWI_INLINE uint32_t touched_boxes(const lwi_plane_search *search, const lwi_plane_node *node)
{
    uint32_t bits = 0;
    for (int i = 0; i < LWI_PLANE_FAN; i += LWI_LANES) {
        vi meets = vi_set(-1);
        for (int axis = 0; axis < 3; axis++) {
            meets &= vf_less(vf_load(node->boxes.least[axis] + i), vf_set(search->most[axis])) &
                     vf_less(vf_set(search->least[axis]), vf_load(node->boxes.most[axis] + i));
        }
        bits |= vi_mask_bits(meets) << i;
    }
    return bits;
}

static void start(lwi_plane_search *search)
{
    search->level = search->index->levels - 1;
    lwi_plane_front *top = &search->fronts[search->level];
    top->next = top->nodes[0] = 0;
    top->count = 1;
}

/* Lists the touched children of as many of a front's nodes as there is room for. These tests do not
 * wait for each other, as those of a walk that went depth first would. */
LWI_INLINE uint32_t expand(lwi_plane_search *search, uint32_t level, uint32_t *children,
                           uint32_t room)
{
    lwi_plane_front *front = &search->fronts[level];
    const lwi_plane_node *nodes = search->index->nodes + search->index->first[level];
    uint32_t count = 0, next = front->next, end = front->count;
    while (next < end && count + LWI_PLANE_FAN <= room) {
        uint32_t node = front->nodes[next++];
        uint32_t bits =
            level ? touched_boxes(search, nodes + node) : touched_discs(search, nodes + node);
        uint32_t *out = children + count;
        count += lwi_count_bits(bits);
        /* A few at a time, wanted or not, which spares branches that cannot be foreseen. */
        do {
            for (int i = 0; i < CHILDREN_AT_ONCE; i++, bits &= bits - 1)
                *out++ = node * LWI_PLANE_FAN + lwi_lowest_bit(bits | 1u << LWI_PLANE_FAN);
        } while (bits);
    }
    front->next = next;
    return count;
}

static size_t find(lwi_plane_search *search, uint32_t *found)
{
    const lwi_plane_index *index = search->index;
    uint32_t level = search->level;
    for (; level > 0; level--) {
        lwi_plane_front *below = &search->fronts[level - 1];
        below->next = 0;
        below->count = expand(search, level, below->nodes, LWI_PLANE_FRONT);
    }
    size_t count = expand(search, 0, found, LWI_PLANE_BATCH);
    for (size_t i = 0; i < count; i++)
        found[i] = index->order[found[i]];
    while (level < index->levels && search->fronts[level].next == search->fronts[level].count)
        level++;
    search->level = level;
    return count;
}

/* The angle, from 0 to pi, that has this versine. Good to 13 digits. */
LWI_INLINE vd angle_of(vd versine)
{
    /* A Chebyshev fit of asin(x) / x in x squared, up to x = 1/2. */
    static const double fit[] = {0.032063007354736335, -0.0029900789260864187, 0.01870109289884566,
                                 0.016456951206782835, 0.022474948801027482,   0.03037484678700366,
                                 0.044643136580727126, 0.07499999444076617,    0.16666666670941602,
                                 0.999999999999945};
    vd cosine = 1 - versine, half = vd_min(versine, 2 - versine) * 0.5, quarter = vd_set(0.25);
    vd squared = vd_if_less(half, quarter, half, cosine * cosine), sum = vd_set(fit[0]);
    for (size_t i = 1; i < LWI_COUNT(fit); i++)
        sum = sum * squared + fit[i];
    vd near_end = 2 * vd_sqrt(half) * sum;
    near_end = vd_if_less(versine, vd_set(1), near_end, LWI_PI - near_end);
    return vd_if_less(half, quarter, near_end, LWI_PI / 2 - cosine * sum);
}

/* The integrals of the versine's powers 0 to 3, from 0 to `angle`, whose versine is `w`. The
 * closed form cancels for a short arc, so that takes a series; the rest follow downward, where
 * every term is positive. */
LWI_INLINE void arc_moments(vd w, vd angle, vd moments[4])
{
    vd sine = vd_sqrt(w * (2 - w)), series = vd_set(1), squared = w * w;
    for (int k = 13; k >= 4; k--)
        series = 1 + series * (w * (k / (2.0 * k + 1)));
    vd closed = 2.5 * angle - sine * (2.5 + w * (5.0 / 6) + squared * (1.0 / 3));
    moments[3] = vd_if_less(w, vd_set(0.25), sine * squared * w * series * (1.0 / 7), closed);
    moments[2] = (3 * moments[3] + sine * squared) * 0.2;
    moments[1] = (2 * moments[2] + sine * w) * (1.0 / 3);
    moments[0] = moments[1] + sine;
}

/* The volume of a modifier of radius and height 1 within a disc of radius r, at distance d. Half of
 * each rim's arc in the lens has an angle, and the disc's also has the versine `w`. */
LWI_INLINE vd lens_volume(vd profile, vd r, vd d, vd w, vd angle, vd own_angle)
{
    vd moments[4];
    arc_moments(w, angle, moments);

    /* G(u) = 1/2 + g1 u + g2 u^2, where u = u0 + u1 w; and x.n ds = (n0 + n1 w) d(angle). */
    vd g1 = profile * -0.25, g2 = profile * (profile - 1) * (1.0 / 12);
    vd n0 = r * (r - d), n1 = d * r, u0 = (r - d) * (r - d), u1 = 2 * n1;
    vd c0 = 0.5 + u0 * (g1 + g2 * u0), c1 = u1 * (g1 + 2 * g2 * u0), c2 = g2 * u1 * u1;
    vd arc = n0 * (c0 * moments[0] + c1 * moments[1] + c2 * moments[2]) +
             n1 * (c0 * moments[1] + c1 * moments[2] + c2 * moments[3]);
    return vd_max(2 * (arc + (0.5 + g1 + g2) * own_angle), vd_set(0));
}

/* Pairs of a modifier and the disc. Each step goes through them all before the next starts, since
 * one pair's steps are a long chain in which the processor would mostly wait. */
typedef struct pairs {
    size_t padded;
    double radius[PAIRS], profile[PAIRS], volume[PAIRS];
    double r[PAIRS], d[PAIRS], versine[PAIRS], angle[PAIRS], own[PAIRS];
} pairs;

LWI_INLINE void gather(pairs *p, const lwi_modifier *modifiers, const uint32_t *found, size_t count,
                       const lwi_disc *disc)
{
    p->padded = (count + LWI_DOUBLE_LANES - 1) / LWI_DOUBLE_LANES * LWI_DOUBLE_LANES;
    for (size_t i = 0; i < p->padded; i += LWI_DOUBLE_LANES) {
        vd x = {0}, y = {0}, z = {0}, radius = {0}, profile = {0}, height = {0};
        for (size_t lane = 0; lane < LWI_DOUBLE_LANES; lane++) {
            const lwi_modifier *modifier = &modifiers[found[LWI_MIN(i + lane, count - 1)]];
            LWI_LANE(x, lane) = modifier->disc.centre[0];
            LWI_LANE(y, lane) = modifier->disc.centre[1];
            LWI_LANE(z, lane) = modifier->disc.centre[2];
            LWI_LANE(radius, lane) = modifier->disc.radius;
            LWI_LANE(profile, lane) = modifier->profile;
            LWI_LANE(height, lane) = modifier->height;
        }
        x -= disc->centre[0];
        y -= disc->centre[1];
        z -= disc->centre[2];
        vd inverse = 1 / radius;
        vd_store(p->radius + i, radius);
        vd_store(p->profile + i, profile);
        vd_store(p->volume + i, height);
        vd_store(p->r + i, disc->radius * inverse);
        /* Equal discs with one centre would give 0 / 0. */
        vd_store(p->d + i, vd_max(vd_sqrt(x * x + y * y + z * z) * inverse, vd_set(1e-15)));
    }
}

LWI_INLINE void find_angles(pairs *p)
{
    for (size_t i = 0; i < p->padded; i += LWI_DOUBLE_LANES) {
        vd r = vd_load(p->r + i), d = vd_load(p->d + i);
        vd overlap = vd_max((1 + r) - d, vd_set(0)) / (2 * d * r);
        vd_store(p->own + i, vd_clamp(((r - 1) + d) * overlap * r, 0, 2));
        vd_store(p->versine + i, vd_clamp(((1 - r) + d) * overlap, 0, 2));
    }
    for (size_t i = 0; i < p->padded; i += LWI_DOUBLE_LANES) {
        vd_store(p->own + i, angle_of(vd_load(p->own + i)));
        vd_store(p->angle + i, angle_of(vd_load(p->versine + i)));
    }
}

static double add(const lwi_modifier *modifiers, const uint32_t *found, size_t count,
                  const lwi_disc *disc, double sum)
{
    for (size_t first = 0; first < count; first += PAIRS) {
        size_t taken = LWI_MIN(count - first, PAIRS);
        pairs p;
        gather(&p, modifiers, found + first, taken, disc);
        find_angles(&p);
        for (size_t i = 0; i < p.padded; i += LWI_DOUBLE_LANES) {
            vd size = vd_load(p.radius + i);
            vd lens = lens_volume(vd_load(p.profile + i), vd_load(p.r + i), vd_load(p.d + i),
                                  vd_load(p.versine + i), vd_load(p.angle + i), vd_load(p.own + i));
            vd_store(p.volume + i, vd_load(p.volume + i) * (size * size * lens));
        }
        for (size_t i = 0; i < LWI_MIN(taken, p.padded); i++)
            sum += p.volume[i];
    }
    return sum;
}

const lwi_plane_kernels LWI_KERNEL(lwi_plane_sums) = {start, find, add};
