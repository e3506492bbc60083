/* Summing the splats over points of the sphere.
 *
 * Points that lie together search the tree once, and each splat found is added to a vector of them
 * at a time. A point far from its neighbours searches alone, and takes a vector of splats at a
 * time. Both use the same arithmetic. */
#include "core/maths.h"
#include "core/simd.h"
#include "noise/splat.h"

/* Points in the largest and the smallest group that shares a search. */
#define BLOCK 256
#define LEAST_GROUP 16

/* A search costs about as much as adding this many splats to a vector of points. */
#define SEARCH_COST 128.0f

/* Squared lengths within this factor of 1 neither overflow nor feel denormals. */
#define SAFE_SQUARE 0x1p500
#define RESCALE 0x1p700
#define LEAST_COORDINATE 1e-270

/* Unit vectors. Past the count they repeat the last one, up to a whole LEAST_GROUP. */
typedef struct block {
    _Alignas(64) float axes[3][BLOCK];
    uint32_t sums[BLOCK];
    bool has_direction[BLOCK];
} block;

/* Some consecutive points of a block, and a ball about them. */
typedef struct group {
    block *points;
    uint32_t first, count;
    float centre[3], radius;
} group;

/* The slow way, for vectors of extreme length. */
static bool rescale(double p[3])
{
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (!isfinite(p[axis]))
            return false;
        largest = LWI_MAX(largest, fabs(p[axis]));
    }
    if (largest < LEAST_COORDINATE)
        return false;
    for (int axis = 0; axis < 3; axis++)
        p[axis] *= largest < 1 ? RESCALE : 1 / RESCALE;
    return true;
}

LWI_INLINE bool find_direction(const double *position, float direction[3])
{
    double p[3] = {position[0], position[1], position[2]};
    double square = p[0] * p[0] + p[1] * p[1] + p[2] * p[2];
    if (!(square > 1 / SAFE_SQUARE && square < SAFE_SQUARE)) {
        if (!rescale(p))
            return false;
        square = p[0] * p[0] + p[1] * p[1] + p[2] * p[2];
    }
    double scale = 1 / sqrt(square);
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = (float)(p[axis] * scale);
    return true;
}

static void fill_block(block *points, const double *positions, uint32_t count)
{
    float direction[3] = {0, 1, 0};
    for (size_t i = 0; i < count || i % LEAST_GROUP; i++) {
        points->has_direction[i] = i < count && find_direction(positions + 3 * i, direction);
        for (int axis = 0; axis < 3; axis++)
            points->axes[axis][i] = direction[axis];
        points->sums[i] = 0;
    }
}

/* The squared distances from `point` to a vector of others. */
LWI_INLINE vf distance2(const float *x, const float *y, const float *z, const float point[3])
{
    vf dx = vf_load(x) - point[0], dy = vf_load(y) - point[1], dz = vf_load(z) - point[2];
    return dx * dx + dy * dy + dz * dz;
}

LWI_INLINE vf to_points(const block *points, uint32_t i, const float point[3])
{
    return distance2(&points->axes[0][i], &points->axes[1][i], &points->axes[2][i], point);
}

LWI_INLINE vf to_children(const lwi_splat_node *node, uint32_t i, const float point[3])
{
    return distance2(&node->centre[0][i], &node->centre[1][i], &node->centre[2][i], point);
}

LWI_INLINE vu splat_height(uint32_t profile, vf chord2, vf falloff, vf height)
{
    vf inside = vf_max(1.0f - chord2 * falloff, vf_set(0));
    if (profile == LW_PROFILE_SMOOTH)
        return (vu)vf_to_int(inside * inside * height);
    return (vu)(vf_to_int(height) & vf_less(vf_set(0), inside));
}

/* One bit for each child whose ball touches the group's. */
LWI_INLINE uint32_t children_near(const lwi_splat_node *node, const group *g)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < LWI_SPLAT_FAN; i += LWI_LANES) {
        vf reach = vf_load(&node->radius[i]) + g->radius;
        bits |= vi_mask_bits(vf_less(to_children(node, i, g->centre), reach * reach)) << i;
    }
    return bits;
}

LWI_INLINE void add_leaf_to_point(const lw_splat *splat, uint32_t index, const group *g)
{
    const lwi_splat_node *node = &splat->tree.levels[0][index];
    const lwi_splat_leaf *leaf = &splat->tree.leaves[index];
    vu sum = vu_set(0);
    for (uint32_t i = 0; i < LWI_SPLAT_FAN; i += LWI_LANES)
        sum += splat_height(splat->desc.profile, to_children(node, i, g->centre),
                            vf_load(&leaf->falloff[i]), vf_load(&leaf->height[i]));
    g->points->sums[g->first] += vu_sum(sum);
}

LWI_INLINE void add_leaf_to_group(const lw_splat *splat, uint32_t index, const group *g)
{
    const lwi_splat_node *node = &splat->tree.levels[0][index];
    const lwi_splat_leaf *leaf = &splat->tree.leaves[index];
    block *points = g->points;
    uint32_t profile = splat->desc.profile, first = g->first, end = first + g->count;
    for (uint32_t bits = children_near(node, g); bits; bits &= bits - 1) {
        uint32_t child = lwi_first_lane(bits);
        float centre[3] = {node->centre[0][child], node->centre[1][child], node->centre[2][child]};
        vf falloff = vf_set(leaf->falloff[child]), height = vf_set(leaf->height[child]);
        for (uint32_t i = first; i < end; i += LWI_LANES) {
            vu added = splat_height(profile, to_points(points, i, centre), falloff, height);
            vi_store(&points->sums[i], (vi)((vu)vi_load(&points->sums[i]) + added));
        }
    }
}

static void add_node(const lw_splat *splat, uint32_t level, uint32_t index, const group *g)
{
    if (level > 0) {
        const lwi_splat_node *node = &splat->tree.levels[level][index];
        for (uint32_t bits = children_near(node, g); bits; bits &= bits - 1)
            add_node(splat, level - 1, index * LWI_SPLAT_FAN + lwi_first_lane(bits), g);
    } else if (g->count == 1) {
        add_leaf_to_point(splat, index, g);
    } else {
        add_leaf_to_group(splat, index, g);
    }
}

static group lone_point(block *points, uint32_t i)
{
    return (group){points,
                   i,
                   1,
                   {points->axes[0][i], points->axes[1][i], points->axes[2][i]},
                   LWI_SPLAT_MARGIN};
}

/* `first` is a multiple of LEAST_GROUP, and so is `count` unless the block ends there. */
static group bound_group(block *points, uint32_t first, uint32_t count)
{
    group g = {.points = points, .first = first, .count = count};
    uint32_t end = first + count, vectors = (count + LWI_LANES - 1) / LWI_LANES;
    for (int axis = 0; axis < 3; axis++) {
        vf sum = vf_set(0);
        for (uint32_t i = first; i < end; i += LWI_LANES)
            sum += vf_load(&points->axes[axis][i]);
        for (int lane = 0; lane < LWI_LANES; lane++)
            g.centre[axis] += LWI_LANE(sum, lane);
        g.centre[axis] /= (float)(vectors * LWI_LANES);
    }
    vf farthest = vf_set(0);
    for (uint32_t i = first; i < end; i += LWI_LANES)
        farthest = vf_max(farthest, to_points(points, i, g.centre));
    farthest = vf_sqrt(farthest);
    for (int lane = 0; lane < LWI_LANES; lane++)
        g.radius = LWI_MAX(g.radius, LWI_LANE(farthest, lane));
    g.radius += LWI_SPLAT_MARGIN;
    return g;
}

/* How many more splats a ball is expected to touch than a point. A chord c spans a share c^2 / 4
 * of the sphere. */
static float extra_splats(const lw_splat *splat, float radius)
{
    return radius * (radius * (float)splat->desc.count + 2 * splat->chord_sum) / 4;
}

/* Chooses the cheapest way. The choice varies with the level, and the sums do not. */
static void add_splats(const lw_splat *splat, block *points, uint32_t first, uint32_t count)
{
    if (count > 1) {
        group g = bound_group(points, first, count);
        uint32_t vectors = (count + LWI_LANES - 1) / LWI_LANES;
        float waste = extra_splats(splat, g.radius) * (float)vectors;
        float search = SEARCH_COST + splat->cover;
        if (count > LEAST_GROUP && waste > 6 * search) {
            uint32_t half = (count / 2 + LEAST_GROUP - 1) / LEAST_GROUP * LEAST_GROUP;
            add_splats(splat, points, first, half);
            add_splats(splat, points, first + half, count - half);
            return;
        }
        if (count > LEAST_GROUP || waste < (float)count * search) {
            add_node(splat, splat->tree.top, 0, &g);
            return;
        }
    }
    for (uint32_t i = first; i < first + count; i++) {
        group g = lone_point(points, i);
        add_node(splat, splat->tree.top, 0, &g);
    }
}

static void sum_points(const lw_splat *splat, const double *positions, size_t count, float *out)
{
    block points;
    float mean = splat->mean, scale = splat->scale;
    for (size_t at = 0; at < count; at += BLOCK) {
        uint32_t length = (uint32_t)LWI_MIN(count - at, BLOCK);
        fill_block(&points, positions + 3 * at, length);
        add_splats(splat, &points, 0, length);
        for (uint32_t i = 0; i < length; i++) {
            float value = ((float)(int32_t)points.sums[i] - mean) * scale;
            out[at + i] = points.has_direction[i] ? value : 0;
        }
    }
}

const lwi_splat_sampler LWI_KERNEL(lwi_splat_sum) = {sum_points};
