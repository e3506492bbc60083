/* The vectorised loops that build a sphere. Each lane holds one point or one edge. */
#include "surface/kernels.h"

#include "core/maths.h"
#include "core/simd.h"

/* ---- Repulsion ---- */

/* Keeps the push between coincident points finite; far below any squared spacing. */
#define SOFTENING 1e-16f

static void repel(const lwi_repulsion *round, size_t begin, size_t end)
{
    const float *xs = round->from[0], *ys = round->from[1], *zs = round->from[2];
    for (size_t i = begin; i < end; i += LWI_LANES) {
        vf x = vf_load(xs + i), y = vf_load(ys + i), z = vf_load(zs + i);
        vf push_x = vf_set(0), push_y = push_x, push_z = push_x;
        for (uint32_t k = 0; k < round->offset_count; k++) {
            ptrdiff_t other = (ptrdiff_t)i + round->offsets[k];
            vf dx = x - vf_load(xs + other), dy = y - vf_load(ys + other);
            vf dz = z - vf_load(zs + other);
            vf distance = vf_sqrt(dx * dx + dy * dy + (dz * dz + SOFTENING));
            vf shortfall = vf_max(round->range / distance - 1.0f, vf_set(0));
            push_x += dx * shortfall;
            push_y += dy * shortfall;
            push_z += dz * shortfall;
        }
        x += push_x * round->stiffness;
        y += push_y * round->stiffness;
        z += push_z * round->stiffness;
        vf scale = 1.0f / vf_sqrt(x * x + y * y + z * z);
        vf_store(round->to[0] + i, x * scale);
        vf_store(round->to[1] + i, y * scale);
        vf_store(round->to[2] + i, z * scale);
    }
}

/* ---- Stars, by gift wrapping ----
 *
 * A point's nearest neighbour is a Delaunay neighbour. Given one, the next counter-clockwise is the
 * point on the left of their edge that sees it under the widest angle. */

/* A candidate's index rides in the low bits of its score, so a minimum finds both. */
#define MAX_CANDIDATES 128
#define INDEX_BITS (MAX_CANDIDATES - 1)

/* A patch's coordinates are good to 10^-6, so among points at least CLOSEST apart an angle is good
 * to 3 * 10^-5 radians. Two that differ by less than DOUBT are left to exact arithmetic. */
#define CLOSEST 0.2f
#define DOUBT 2e-4f

/* Twice the area under which a triangle counts as flat, so that its apex cannot be next. */
#define IN_LINE 1e-6f

/* A right angle's score of 0 would be denormal with an index in it, and a host may flush those. */
#define NEVER_ZERO 1e-20f

/* Above any real score, with a square that is still finite. */
#define WORST 1e15f

typedef struct candidates {
    int32_t count;
    uint16_t point[MAX_CANDIDATES]; /* In the patch. */
    float x[MAX_CANDIDATES], y[MAX_CANDIDATES];
} candidates;

LWI_INLINE uint32_t lowest_bit(uint32_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctz(bits);
#else
    uint32_t bit = 0;
    while (!(bits >> bit & 1))
        bit++;
    return bit;
#endif
}

/* Lists the patch's points that are within range of the lanes' bounding box. */
static uint32_t near_box(const lwi_patch *patch, const float *x, const float *y, uint16_t *near)
{
    float west = x[0], east = x[0], south = y[0], north = y[0];
    for (int lane = 1; lane < LWI_LANES; lane++) {
        west = LWI_MIN(west, x[lane]);
        east = LWI_MAX(east, x[lane]);
        south = LWI_MIN(south, y[lane]);
        north = LWI_MAX(north, y[lane]);
    }
    uint32_t count = 0;
    for (uint32_t word = 0; word < patch->count; word += 32) {
        uint32_t bits = 0;
        for (uint32_t i = word; i < word + 32 && i < patch->count; i += LWI_LANES) {
            vf px = vf_load(patch->x + i), py = vf_load(patch->y + i);
            vf dx = vf_max(vf_max(west - px, px - east), vf_set(0));
            vf dy = vf_max(vf_max(south - py, py - north), vf_set(0));
            vi inside = vf_less(dx * dx + dy * dy, vf_set(LWI_STAR_RANGE * LWI_STAR_RANGE));
            bits |= vi_mask_bits(inside) << (i - word);
        }
        for (; bits; bits &= bits - 1)
            near[count++] = (uint16_t)(word + lowest_bit(bits));
    }
    return count;
}

LWI_INLINE vf with_index(vf score, vi index)
{
    return vf_from_bits((vf_bits(score) & ~INDEX_BITS) | index);
}

/* Collects the points within range of any lane. False if there are too many. */
static bool find_candidates(const lwi_patch *patch, const float *xs, const float *ys,
                            candidates *found)
{
    uint16_t near[LWI_PATCH_POINTS + LWI_SURFACE_PAD];
    uint32_t count = near_box(patch, xs, ys, near);
    vf x = vf_load(xs), y = vf_load(ys);
    int32_t kept = 0;
    for (uint32_t i = 0; i < count && kept < MAX_CANDIDATES; i++) {
        float px = patch->x[near[i]], py = patch->y[near[i]];
        vf dx = px - x, dy = py - y;
        vi inside = vf_less(dx * dx + dy * dy, vf_set(LWI_STAR_RANGE * LWI_STAR_RANGE));
        found->point[kept] = near[i];
        found->x[kept] = px;
        found->y[kept] = py;
        kept += vi_mask_bits(inside) != 0;
    }
    found->count = kept;
    return kept > 0 && kept < MAX_CANDIDATES;
}

/* Each lane's nearest candidate after itself, scored by 1 + the squared distance. The 1 keeps its
 * own score from being denormal. */
static vf find_nearest(const candidates *found, vf x, vf y)
{
    vf best = vf_set(WORST), second = best;
    vi index = vi_set(0);
    for (int32_t i = 0; i < found->count; i++, index += 1) {
        vf dx = found->x[i] - x, dy = found->y[i] - y;
        vf score = with_index(dx * dx + dy * dy + 1.0f, index);
        second = vf_min(second, vf_max(best, score));
        best = vf_min(best, score);
    }
    return second;
}

/* The candidate that follows the edge from (x, y) to its end, scored by the cotangent of the angle
 * under which it sees that edge. */
LWI_INLINE vf find_next(const candidates *found, vf x, vf y, vf end_x, vf end_y, vf *runner_up)
{
    vf best = vf_set(WORST), second = best;
    vi index = vi_set(0);
    for (int32_t i = 0; i < found->count; i++, index += 1) {
        vf ax = found->x[i] - x, ay = found->y[i] - y;
        vf bx = found->x[i] - end_x, by = found->y[i] - end_y;
        vf sine = ax * by - ay * bx;
        vf cotangent = with_index((ax * bx + ay * by + NEVER_ZERO) / sine, index);
        vf score = vf_select(vf_less(vf_set(IN_LINE), sine), cotangent, vf_set(WORST));
        second = vf_min(second, vf_max(best, score));
        best = vf_min(best, score);
    }
    *runner_up = second;
    return best;
}

static void wrap_lanes(const lwi_patch *patch, const float *xs, const float *ys, lwi_star *stars)
{
    candidates found;
    for (int lane = 0; lane < LWI_LANES; lane++)
        stars[lane].count = 0;
    if (!find_candidates(patch, xs, ys, &found))
        return;
    vf x = vf_load(xs), y = vf_load(ys), nearest = find_nearest(&found, x, y);
    vi first = vf_bits(nearest) & INDEX_BITS, current = first, count = vi_set(0);
    vi open = vf_less(vf_set(1 + CLOSEST * CLOSEST), nearest) & vf_less(nearest, vf_set(WORST));

    for (int32_t step = 0; step < LWI_MAX_RING && vi_mask_bits(open); step++) {
        int32_t index[LWI_LANES];
        float end_xs[LWI_LANES], end_ys[LWI_LANES];
        vi_store(index, current & open);
        for (int lane = 0; lane < LWI_LANES; lane++) {
            stars[lane].cell[step] = patch->cell[found.point[index[lane]]];
            end_xs[lane] = found.x[index[lane]];
            end_ys[lane] = found.y[index[lane]];
        }
        vf end_x = vf_load(end_xs), end_y = vf_load(end_ys);
        vf second, best = find_next(&found, x, y, end_x, end_y, &second);
        vf dx = end_x - x, dy = end_y - y, stretch = 1.0f + best * best;
        vf diameter_squared = (dx * dx + dy * dy) * stretch;
        open &= vf_less(diameter_squared, vf_set(0.99f * LWI_STAR_RANGE * LWI_STAR_RANGE));
        open &= vf_less(DOUBT * stretch, second - best);
        current = vf_bits(best) & INDEX_BITS;
        vi closed = open & vi_equal(current, first);
        count |= closed & (step + 1);
        open &= ~closed;
    }
    int32_t counts[LWI_LANES];
    vi_store(counts, count);
    for (int lane = 0; lane < LWI_LANES; lane++)
        stars[lane].count = (uint32_t)counts[lane];
}

static void find_stars(const lwi_patch *patch, const float *x, const float *y, uint32_t count,
                       lwi_star *stars)
{
    for (uint32_t i = 0; i < count; i += LWI_LANES)
        wrap_lanes(patch, x + i, y + i, stars + i);
}

/* ---- Voronoi sides and areas ----
 *
 * These need doubles, so they are plain loops for the compiler to vectorise. */

/* Arguments stay under 0.4, and under 0.2 on any sphere that the library makes, where the series
 * is good to 10^-12. */
LWI_INLINE double small_atan(double x)
{
    double s = x * x, s2 = s * s;
    double low = (1 - s * (1.0 / 3)) + s2 * (1.0 / 5 - s * (1.0 / 7));
    double high = (1.0 / 9 - s * (1.0 / 11)) + s2 * (1.0 / 13 - s * (1.0 / 15));
    return x * (low + s2 * s2 * high);
}

/* The tangent of half the signed arc from an edge's middle to a triangle's circumcentre, from the
 * squared chords of its sides. Exchanging `a` and `b` changes no bit. */
LWI_INLINE double to_circumcentre(double edge, double chord, double a, double b)
{
    double cosine = a + b - edge, sine_squared = 4 * (a * b) - cosine * cosine;
    double volume = sqrt(fabs(sine_squared - a * b * edge));
    return cosine * chord / (2 * volume + sqrt(fabs((4 - edge) * sine_squared)));
}

/* Half an edge and the arc to a circumcentre are the legs of a right triangle, whose area E has
 * tan(E / 2) = the product of the tangents of half of each. */
static void measure(lwi_edges *restrict edges, uint32_t count, double radius, float *restrict reach,
                    float *restrict border)
{
    for (size_t i = 0; i < count; i++) {
        double edge = edges->chord[i], chord = sqrt(edge);
        double half = chord / (2 + sqrt(4 - edge));
        double left = to_circumcentre(edge, chord, edges->left_near[i], edges->left_far[i]);
        double right = to_circumcentre(edge, chord, edges->right_near[i], edges->right_far[i]);
        reach[i] = 1 / (float)(4 * radius * small_atan(half));
        border[i] = (float)fabs(2 * radius * (small_atan(left) + small_atan(right)));
        edges->area[i] = 2 * (small_atan(half * left) + small_atan(half * right));
    }
}

const lwi_surface_kernel_table LWI_KERNEL(lwi_surface_kernels) = {repel, find_stars, measure};
