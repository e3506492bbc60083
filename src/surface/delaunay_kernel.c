/* Delaunay stars by gift wrapping, one cell to a lane.
 *
 * A point's nearest neighbour is a Delaunay neighbour. Given one, the next counter-clockwise is the
 * point on the left of their edge that sees it under the widest angle. */
#include "core/bits.h"
#include "core/simd.h"
#include "surface/sphere.h"

/* A candidate's index rides in the low bits of its score, so a minimum finds both. */
#define INDEX_BITS 31
#define MAX_CANDIDATES 24 /* Twice the points within range of a cell, on average. */
#define MAX_BOXED 192     /* Points within range of any lane. */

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

/* The part of a patch that lies around the lanes' points. */
typedef struct box {
    uint32_t count;
    float x[MAX_BOXED + 32], y[MAX_BOXED + 32];
    uint32_t cell[MAX_BOXED + 32];
} box;

/* Each lane's own candidates, a row for each rank. */
typedef struct candidates {
    int32_t count; /* The greatest length. */
    int32_t length[LWI_LANES];
    float x[MAX_CANDIDATES][LWI_LANES], y[MAX_CANDIDATES][LWI_LANES];
    uint32_t cell[MAX_CANDIDATES][LWI_LANES];
} candidates;

LWI_INLINE vf with_index(vf score, vi index)
{
    return vf_from_bits((vf_bits(score) & ~INDEX_BITS) | index);
}

/* False if the box holds too many points. */
static bool fill_box(const lwi_patch *patch, const float *x, const float *y, box *near)
{
    float west = x[0], east = x[0], south = y[0], north = y[0];
    for (int lane = 1; lane < LWI_LANES; lane++) {
        west = LWI_MIN(west, x[lane]);
        east = LWI_MAX(east, x[lane]);
        south = LWI_MIN(south, y[lane]);
        north = LWI_MAX(north, y[lane]);
    }
    float middle_x = 0.5f * (west + east), middle_y = 0.5f * (south + north);
    vf half_x = vf_set(east - middle_x + LWI_STAR_RANGE);
    vf half_y = vf_set(north - middle_y + LWI_STAR_RANGE);
    size_t count = 0;
    for (size_t word = 0; word < patch->count && count < MAX_BOXED; word += 32) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 32; i += LWI_LANES) {
            vi inside = vf_less(vf_abs(vf_load(patch->x + word + i) - middle_x), half_x) &
                        vf_less(vf_abs(vf_load(patch->y + word + i) - middle_y), half_y);
            bits |= vi_mask_bits(inside) << i;
        }
        for (; bits; bits &= bits - 1, count++) {
            size_t point = word + lwi_lowest_bit(bits);
            near->x[count] = patch->x[point];
            near->y[count] = patch->y[point];
            near->cell[count] = patch->cell[point];
        }
    }
    near->count = (uint32_t)count;
    return count < MAX_BOXED;
}

/* Sets bit i of a lane's words if point i of the box is another point within its range. */
static void mark_in_range(const box *near, vf x, vf y, vi cells, uint32_t words[][LWI_LANES])
{
    for (size_t word = 0; 32 * word < near->count; word++) {
        vu bits = vu_set(0);
        for (size_t i = LWI_MIN(32 * word + 32, near->count); i > 32 * word; i--) {
            vf dx = near->x[i - 1] - x, dy = near->y[i - 1] - y;
            vi inside = vf_less(dx * dx + dy * dy, vf_set(LWI_STAR_RANGE * LWI_STAR_RANGE));
            inside &= ~vi_equal(cells, vi_set((int32_t)near->cell[i - 1]));
            bits = bits + bits - (vu)inside;
        }
        memcpy(words[word], &bits, sizeof bits);
    }
}

/* False if there are too many. */
static bool find_candidates(const lwi_patch *patch, const float *xs, const float *ys, vi cells,
                            candidates *found)
{
    box near;
    uint32_t words[MAX_BOXED / 32][LWI_LANES] = {{0}};
    if (!fill_box(patch, xs, ys, &near))
        return false;
    mark_in_range(&near, vf_load(xs), vf_load(ys), cells, words);
    size_t longest = 0;
    for (size_t lane = 0; lane < LWI_LANES; lane++) {
        size_t count = 0;
        for (size_t word = 0; 32 * word < near.count; word += 2) {
            uint64_t bits = (uint64_t)words[word + 1][lane] << 32 | words[word][lane];
            for (; bits && count < MAX_CANDIDATES; bits &= bits - 1, count++) {
                size_t point = 32 * word + lwi_lowest_bit(bits);
                found->x[count][lane] = near.x[point];
                found->y[count][lane] = near.y[point];
                found->cell[count][lane] = near.cell[point];
            }
        }
        found->length[lane] = (int32_t)count;
        longest = LWI_MAX(longest, count);
    }
    found->count = (int32_t)longest;
    return longest < MAX_CANDIDATES;
}

/* Makes the candidates offsets from each lane's point, and pads the shorter lists with zeros, which
 * are in line with every edge. Returns the nearest, scored by squared distance. */
static vf centre_candidates(candidates *found, vf x, vf y)
{
    vf best = vf_set(WORST);
    vi index = vi_set(0), length = vi_load(found->length);
    for (int32_t i = 0; i < found->count; i++, index += 1) {
        vi real = vi_less(index, length);
        vf dx = vf_select(real, vf_load(found->x[i]) - x, vf_set(0));
        vf dy = vf_select(real, vf_load(found->y[i]) - y, vf_set(0));
        vf_store(found->x[i], dx);
        vf_store(found->y[i], dy);
        best = vf_min(best, vf_select(real, with_index(dx * dx + dy * dy, index), vf_set(WORST)));
    }
    return best;
}

/* The candidate that follows the edge to (end_x, end_y), scored by the cotangent of the angle under
 * which it sees that edge. */
LWI_INLINE vf find_next(const candidates *found, vf end_x, vf end_y, vf *runner_up)
{
    vf best = vf_set(WORST), second = best;
    vi index = vi_set(0);
    for (int32_t i = 0; i < found->count; i++, index += 1) {
        vf ax = vf_load(found->x[i]), ay = vf_load(found->y[i]);
        vf bx = ax - end_x, by = ay - end_y, sine = ax * by - ay * bx;
        vf cotangent = with_index((ax * bx + ay * by + NEVER_ZERO) / sine, index);
        vf score = vf_select(vf_less(vf_set(IN_LINE), sine), cotangent, vf_set(WORST));
        second = vf_min(second, vf_max(best, score));
        best = vf_min(best, score);
    }
    *runner_up = second;
    return best;
}

static void wrap_lanes(const lwi_patch *patch, const float *xs, const float *ys, vi own,
                       candidates *found, lwi_star *stars)
{
    for (int lane = 0; lane < LWI_LANES; lane++)
        stars[lane].count = 0;
    if (!find_candidates(patch, xs, ys, own, found))
        return;
    vf nearest = centre_candidates(found, vf_load(xs), vf_load(ys));
    vi first = vf_bits(nearest) & INDEX_BITS, current = first, count = vi_set(0);
    vi open = vf_less(vf_set(CLOSEST * CLOSEST), nearest) & vf_less(nearest, vf_set(WORST));
    vi lowest_cell = vi_set(INT32_MAX), lowest = vi_set(0);

    for (int32_t step = 0; step < LWI_MAX_RING && vi_mask_bits(open); step++) {
        int32_t index[LWI_LANES];
        uint32_t cells[LWI_LANES];
        float end_xs[LWI_LANES], end_ys[LWI_LANES];
        vi_store(index, current & open);
        for (int lane = 0; lane < LWI_LANES; lane++) {
            stars[lane].cell[step] = cells[lane] = found->cell[index[lane]][lane];
            end_xs[lane] = found->x[index[lane]][lane];
            end_ys[lane] = found->y[index[lane]][lane];
        }
        vi lower = open & vi_less(vi_load(cells), lowest_cell);
        lowest_cell = vi_select(lower, vi_load(cells), lowest_cell);
        lowest = vi_select(lower, vi_set(step), lowest);

        vf end_x = vf_load(end_xs), end_y = vf_load(end_ys);
        vf second, best = find_next(found, end_x, end_y, &second), stretch = 1.0f + best * best;
        vf diameter_squared = (end_x * end_x + end_y * end_y) * stretch;
        open &= vf_less(diameter_squared, vf_set(0.999f * LWI_STAR_RANGE * LWI_STAR_RANGE));
        open &= vf_less(DOUBT * stretch, second - best);
        current = vf_bits(best) & INDEX_BITS;
        vi closed = open & vi_equal(current, first);
        count |= closed & (step + 1);
        open &= ~closed;
    }
    for (int lane = 0; lane < LWI_LANES; lane++) {
        stars[lane].count = (uint32_t)LWI_LANE(count, lane);
        stars[lane].lowest = (uint32_t)LWI_LANE(lowest, lane);
    }
}

static void find_stars(const lwi_patch *patch, const float *x, const float *y, uint32_t first,
                       uint32_t count, lwi_star *stars)
{
    candidates found = {0};
    for (uint32_t i = 0; i < count; i += LWI_LANES)
        wrap_lanes(patch, x + i, y + i, vi_lanes() + (int32_t)(first + i), &found, stars + i);
}

/* This needs doubles, so it is a plain loop for the compiler to vectorise. */
static void project(const lwi_projection *plane, const lwi_vec3 *points, size_t count,
                    float *restrict x, float *restrict y)
{
    for (size_t i = 0; i < count; i++) {
        double scale = 1 / (1 + lwi_dot(points[i], plane->centre));
        x[i] = (float)(lwi_dot(points[i], plane->x_axis) * scale);
        y[i] = (float)(lwi_dot(points[i], plane->y_axis) * scale);
    }
}

const lwi_delaunay_table LWI_KERNEL(lwi_delaunay) = {project, find_stars};
