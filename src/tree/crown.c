/* The space that a crown may fill: a union of ellipsoids, different for every seed. The gaps
 * between them are what breaks a crown's outline into boughs. */
#include "tree/tree.h"

#define OVERLAP 0.75 /* the share of the lobes' summed volume that their union has */

enum {
    DOME_LOBES = 17,
    TIERS = 18,
    BOUGHS = 6 /* in a tier */
};

/* Lobes in a spiral down a dome that stands from `base` to the top. Its lowest are at `lowest`,
 * the sine of their angle above its widest part, and each is `size` of the dome across. */
static void shape_dome(lw_tree *tree, double base, double lowest, double size)
{
    double half = (1 - base) / (1 - lowest * (1 - size) + size * 0.8), radius = tree->crown_radius;
    double first_turn = lwi_between(tree->key, LWI_DRAW_LOBES, 0, 2 * LWI_PI);
    for (uint32_t i = 0; i < DOME_LOBES; i++) {
        uint64_t key = lwi_tree_key(tree, LWI_DRAW_LOBES, i);
        double rise = lwi_asin(lwi_lerp(0.99, lowest, i / (DOME_LOBES - 1.0)));
        double turn = first_turn + i * LWI_GOLDEN_ANGLE + lwi_between(key, 0, -0.35, 0.35);
        double own = size * lwi_between(key, 1, 0.75, 1.2);
        double out = (1 - own * 0.85) * (i ? lwi_between(key, 2, 0.78, 1.1) : 1);
        lwi_vec3 way = lwi_scale(lwi_bearing(turn, rise), out);
        tree->lobes[tree->lobe_count++] = (lwi_lobe){
            {way.x * radius, 1 - half + way.y * half, way.z * radius},
            {{own * radius, 0, 0}, {0, 0.8 * own * half, 0}, {0, 0, own * radius}},
        };
    }
}

/* Whorls of flat boughs, which rise at the top and droop ever more below. */
static void shape_tiers(lw_tree *tree)
{
    double depth = 1 - tree->trunk_height;
    for (uint32_t i = 0; i < TIERS * BOUGHS; i++) {
        uint64_t key = lwi_tree_key(tree, LWI_DRAW_LOBES, i);
        uint32_t tier = i / BOUGHS;
        double down = (tier + lwi_between(key, 0, 0.7, 1.2)) / (TIERS + 1);
        down *= 0.7 + 0.3 * down; /* The tiers are closer near the top. */
        double turn = tier * LWI_GOLDEN_ANGLE +
                      (i % BOUGHS + lwi_between(key, 1, -0.3, 0.3)) * (2 * LWI_PI / BOUGHS);
        double half = 0.56 * tree->crown_radius * (0.06 + down) * lwi_between(key, 2, 0.75, 1.1);
        lwi_vec3 out = lwi_scale(lwi_bearing(turn, 0), half);
        out.y = LWI_MIN(half, 0.15 * depth) * lwi_lerp(0.15, -0.45, sqrt(down));
        tree->lobes[tree->lobe_count++] = (lwi_lobe){
            lwi_along((lwi_vec3){0, 1 - down * depth, 0}, out, 0.95),
            {out, {0, 0.014 * depth, 0}, {-0.5 * out.z, 0, 0.5 * out.x}},
        };
    }
}

void lwi_crown_shape(lw_tree *tree)
{
    double depth = 1 - tree->trunk_height;
    if (tree->form == LW_TREE_EVERGREEN)
        shape_tiers(tree);
    else if (tree->form == LW_TREE_GIANT) /* Its limbs climb bare before they spread. */
        shape_dome(tree, tree->trunk_height + 0.33 * depth, 0, 0.33);
    else if (tree->form == LW_TREE_SHRUB)
        shape_dome(tree, 0.06, -0.25, 0.36);
    else
        shape_dome(tree, tree->trunk_height, -0.6, 0.38);
}

static double lobe_volume(const lwi_lobe *lobe)
{
    return 4 * LWI_PI / 3 * fabs(lwi_dot(lobe->axes[0], lwi_cross(lobe->axes[1], lobe->axes[2])));
}

double lwi_crown_volume(const lw_tree *tree)
{
    double sum = 0;
    for (uint32_t i = 0; i < tree->lobe_count; i++)
        sum += lobe_volume(&tree->lobes[i]);
    return OVERLAP * sum;
}

void lwi_crown_scatter(const lw_tree *tree, lwi_attractor *points, uint32_t count)
{
    /* Shared by the root of the volume, or the small boughs at the top would get none. */
    double total = 0, sum = 0;
    for (uint32_t i = 0; i < tree->lobe_count; i++)
        total += sqrt(lobe_volume(&tree->lobes[i]));
    uint64_t key = lwi_tree_key(tree, LWI_DRAW_POINTS, count);
    for (uint32_t i = 0, lobe = 0; i < count; i++) {
        while (lobe < tree->lobe_count && sum <= (i + 0.5) / count * total)
            sum += sqrt(lobe_volume(&tree->lobes[lobe++]));
        /* The fourth root crowds them a little toward the light. */
        double out = sqrt(sqrt(lwi_uniform(key, 2 * (uint64_t)i)));
        lwi_vec3 way = lwi_unit(lwi_jitter(key, 2 * (uint64_t)i + 1));
        lwi_vec3 at = lwi_lobe_point(&tree->lobes[lobe - 1], lwi_scale(way, out));
        points[i] = (lwi_attractor){.at = {(float)at.x, (float)at.y, (float)at.z},
                                    .lobe = (uint16_t)(lobe - 1)};
    }
}
