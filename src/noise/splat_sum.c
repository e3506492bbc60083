/* Summing the splats over points of the sphere.
 *
 * Points that lie together search the tree once, and each splat found is added to a vector of them
 * at a time. A point far from its neighbours searches alone, and takes a vector of splats at a
 * time. Both use the same arithmetic. */
#include "noise/splat_profile.h"
#include "noise/splat_sphere.h"

/* Points in the largest and the smallest group that shares a search. */
#define BLOCK LWI_SPLAT_BLOCK
#define LEAST_GROUP 16

/* A search costs about as much as adding this many splats to a vector of points. */
#define SEARCH_COST 128.0f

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

static void fill_block(block *points, const double *const axes[3], size_t at, size_t stride,
                       uint32_t count)
{
    double direction[3] = {0, 1, 0};
    for (size_t i = 0; i < count || i % LEAST_GROUP; i++) {
        points->has_direction[i] =
            i < count && lwi_splat_direction(axes, (at + i) * stride, direction);
        for (int axis = 0; axis < 3; axis++)
            points->axes[axis][i] = (float)direction[axis];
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

/* Whether an offset from a square's centre lies between its sides, which face north and east.
 * Both directions are left as long as the centre's distance from the axis. */
LWI_INLINE vi between_sides(const vf centre[3], const vf offset[3], vf chord)
{
    vf ring2 = centre[0] * centre[0] + centre[2] * centre[2], chord2 = chord * chord;
    vf east = offset[0] * centre[2] - offset[2] * centre[0];
    vf north = offset[1] * ring2 - (offset[0] * centre[0] + offset[2] * centre[2]) * centre[1];
    return vf_less(vf_max(east * east, north * north), chord2 * (0.5f - chord2 * 0.125f) * ring2);
}

/* Either the points or the splats are the same in every lane. */
typedef struct pairing {
    vf point[3], centre[3], chord, falloff, height;
} pairing;

LWI_INLINE vu splat_height(const lw_splat *splat, uint32_t profile, const pairing *p)
{
    vf offset[3] = {p->point[0] - p->centre[0], p->point[1] - p->centre[1],
                    p->point[2] - p->centre[2]};
    vf t2 = (offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]) * p->falloff;
    vi inside = vf_less(t2, vf_set(1));
    if (profile == LW_PROFILE_SQUARE)
        inside &= between_sides(p->centre, offset, p->chord);
    return (vu)(lwi_radial_height(splat, profile, t2, p->height) & inside);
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

LWI_INLINE void add_leaf_to_point(const lw_splat *splat, uint32_t profile, uint32_t index,
                                  const group *g)
{
    const lwi_splat_node *node = &splat->tree.levels[0][index];
    const lwi_splat_leaf *leaf = &splat->tree.leaves[index];
    vu sum = vu_set(0);
    for (uint32_t i = 0; i < LWI_SPLAT_FAN; i += LWI_LANES) {
        pairing p = {
            {vf_set(g->centre[0]), vf_set(g->centre[1]), vf_set(g->centre[2])},
            {vf_load(&node->centre[0][i]), vf_load(&node->centre[1][i]),
             vf_load(&node->centre[2][i])},
            vf_load(&node->radius[i]),
            vf_load(&leaf->falloff[i]),
            vf_load(&leaf->height[i]),
        };
        sum += splat_height(splat, profile, &p);
    }
    g->points->sums[g->first] += vu_sum(sum);
}

LWI_INLINE void add_leaf_to_group(const lw_splat *splat, uint32_t profile, uint32_t index,
                                  const group *g)
{
    const lwi_splat_node *node = &splat->tree.levels[0][index];
    const lwi_splat_leaf *leaf = &splat->tree.leaves[index];
    block *points = g->points;
    uint32_t first = g->first, end = first + g->count;
    for (uint32_t bits = children_near(node, g); bits; bits &= bits - 1) {
        uint32_t child = lwi_lowest_bit(bits);
        pairing p = {
            .centre = {vf_set(node->centre[0][child]), vf_set(node->centre[1][child]),
                       vf_set(node->centre[2][child])},
            .chord = vf_set(node->radius[child]),
            .falloff = vf_set(leaf->falloff[child]),
            .height = vf_set(leaf->height[child]),
        };
        for (uint32_t i = first; i < end; i += LWI_LANES) {
            p.point[0] = vf_load(&points->axes[0][i]);
            p.point[1] = vf_load(&points->axes[1][i]);
            p.point[2] = vf_load(&points->axes[2][i]);
            lwi_add_heights(&points->sums[i], splat_height(splat, profile, &p));
        }
    }
}

LWI_INLINE void add_leaf(uint32_t profile, const lw_splat *splat, uint32_t index, const group *g)
{
    if (g->count == 1)
        add_leaf_to_point(splat, profile, index, g);
    else
        add_leaf_to_group(splat, profile, index, g);
}

static void add_node(const lw_splat *splat, uint32_t level, uint32_t index, const group *g)
{
    if (level > 0) {
        const lwi_splat_node *node = &splat->tree.levels[level][index];
        for (uint32_t bits = children_near(node, g); bits; bits &= bits - 1)
            add_node(splat, level - 1, index * LWI_SPLAT_FAN + lwi_lowest_bit(bits), g);
    } else {
        LWI_WITH_PROFILE(splat->profile, add_leaf, splat, index, g);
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

static void sum_points(const lw_splat *splat, const double *const axes[3], size_t stride,
                       size_t count, float *out)
{
    block points;
    for (size_t at = 0; at < count; at += BLOCK) {
        uint32_t length = (uint32_t)LWI_MIN(count - at, BLOCK);
        fill_block(&points, axes, at, stride, length);
        add_splats(splat, &points, 0, length);
        for (uint32_t i = 0; i < length; i++)
            out[at + i] = points.has_direction[i] ? lwi_splat_value(splat, points.sums[i]) : 0;
    }
}

const lwi_splat_sampler LWI_KERNEL(lwi_splat_sum) = {sum_points};
