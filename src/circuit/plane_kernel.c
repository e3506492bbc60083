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

/* One bit for each child of a node that the search's disc may touch. */
LWI_INLINE uint32_t touched(const lwi_plane_search *search, uint32_t level, uint32_t number)
{
    const lwi_plane_node *node = &search->index->nodes[search->index->first[level] + number];
    uint32_t bits = 0;
    for (int i = 0; i < LWI_PLANE_FAN; i += LWI_LANES) {
        vf squared = vf_set(0), reach = vf_load(node->reach + i) + search->reach;
        for (int axis = 0; axis < 3; axis++) {
            vf gap = vf_max(vf_max(vf_load(node->least[axis] + i) - search->centre[axis],
                                   search->centre[axis] - vf_load(node->most[axis] + i)),
                            vf_set(0));
            squared += gap * gap;
        }
        bits |= vi_mask_bits(vf_less(squared, reach * reach)) << i;
    }
    return bits;
}

static void start(lwi_plane_search *search)
{
    search->level = 0;
    if (search->index->levels) {
        uint32_t top = search->level = search->index->levels - 1;
        search->node[top] = 0;
        search->waiting[top] = touched(search, top, 0);
    }
}

static size_t find(lwi_plane_search *search, uint32_t *found)
{
    size_t count = 0;
    uint32_t level = search->level, levels = search->index->levels;
    while (level < levels && count + LWI_PLANE_FAN <= LWI_PLANE_BATCH) {
        uint32_t waiting = search->waiting[level], first = search->node[level] * LWI_PLANE_FAN;
        if (level == 0) {
            for (; waiting; waiting &= waiting - 1)
                found[count++] = search->index->order[first + lwi_lowest_bit(waiting)];
            level++;
        } else if (!waiting) {
            level++;
        } else {
            search->waiting[level--] = waiting & (waiting - 1);
            search->node[level] = first + lwi_lowest_bit(waiting);
            search->waiting[level] = touched(search, level, search->node[level]);
        }
    }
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

/* The integrals of the versine's powers 0 to 3, from 0 to the angle whose versine is `w`. The
 * closed form cancels for a short arc, so that takes a series; the rest follow downward, where
 * every term is positive. */
LWI_INLINE void arc_moments(vd w, vd moments[4])
{
    vd sine = vd_sqrt(w * (2 - w)), series = vd_set(1), squared = w * w;
    for (int k = 13; k >= 4; k--)
        series = 1 + series * (w * (k / (2.0 * k + 1)));
    vd closed = 2.5 * angle_of(w) - sine * (2.5 + w * (5.0 / 6) + squared * (1.0 / 3));
    moments[3] = vd_if_less(w, vd_set(0.25), sine * squared * w * series * (1.0 / 7), closed);
    moments[2] = (3 * moments[3] + sine * squared) * 0.2;
    moments[1] = (2 * moments[2] + sine * w) * (1.0 / 3);
    moments[0] = moments[1] + sine;
}

/* The volume of a modifier of radius and height 1 within a disc of radius r, at distance d. */
LWI_INLINE vd lens_volume(vd profile, vd r, vd d)
{
    /* Equal discs with one centre would give 0 / 0. */
    d = vd_max(d, vd_set(1e-15));
    vd overlap = vd_max((1 + r) - d, vd_set(0)) / (2 * d * r);
    vd own = vd_clamp(((r - 1) + d) * overlap * r, 0, 2);
    vd other = vd_clamp(((1 - r) + d) * overlap, 0, 2), moments[4];
    arc_moments(other, moments);

    /* G(u) = 1/2 + g1 u + g2 u^2, where u = u0 + u1 w; and x.n ds = (n0 + n1 w) d(angle). */
    vd g1 = profile * -0.25, g2 = profile * (profile - 1) * (1.0 / 12);
    vd n0 = r * (r - d), n1 = d * r, u0 = (r - d) * (r - d), u1 = 2 * n1;
    vd c0 = 0.5 + u0 * (g1 + g2 * u0), c1 = u1 * (g1 + 2 * g2 * u0), c2 = g2 * u1 * u1;
    vd arc = n0 * (c0 * moments[0] + c1 * moments[1] + c2 * moments[2]) +
             n1 * (c0 * moments[1] + c1 * moments[2] + c2 * moments[3]);
    return vd_max(2 * (arc + (0.5 + g1 + g2) * angle_of(own)), vd_set(0));
}

static double add(const lwi_modifier *modifiers, const uint32_t *found, size_t count,
                  const lwi_disc *disc, double sum)
{
    double squared[LWI_PLANE_BATCH], radius[LWI_PLANE_BATCH], profile[LWI_PLANE_BATCH],
        volume[LWI_PLANE_BATCH];
    size_t padded = (count + LWI_DOUBLE_LANES - 1) / LWI_DOUBLE_LANES * LWI_DOUBLE_LANES;
    for (size_t i = 0; i < padded; i++) {
        const lwi_modifier *modifier = &modifiers[found[i < count ? i : 0]];
        double x = modifier->disc.centre[0] - disc->centre[0];
        double y = modifier->disc.centre[1] - disc->centre[1];
        double z = modifier->disc.centre[2] - disc->centre[2];
        squared[i] = x * x + y * y + z * z;
        radius[i] = modifier->disc.radius;
        profile[i] = modifier->profile;
        volume[i] = modifier->height;
    }
    for (size_t i = 0; i < padded; i += LWI_DOUBLE_LANES) {
        vd size = vd_load(radius + i), inverse = 1 / size;
        vd lens = lens_volume(vd_load(profile + i), disc->radius * inverse,
                              vd_sqrt(vd_load(squared + i)) * inverse);
        vd_store(volume + i, vd_load(volume + i) * (size * size * lens));
    }
    for (size_t i = 0; i < LWI_MIN(count, padded); i++)
        sum += volume[i];
    return sum;
}

const lwi_plane_kernels LWI_KERNEL(lwi_plane_sums) = {start, find, add};
