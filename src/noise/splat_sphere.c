/* Drawing splats on the sphere. Under uniform placement each depends on the seed and its number
 * alone, so a larger count keeps the splats of a smaller one. */
#include "noise/splat_sphere.h"

#include "core/memory.h"
#include "core/vec3.h"
#include "noise/splat_law.h"

#define RESCALE 0x1p700
#define LEAST_COORDINATE 1e-270

/* Bands of equal height have equal area, so even draws of `u` and `v` are even on the sphere. */
static lwi_vec3 on_sphere(double u, double v)
{
    double y = 2 * v - 1, ring = sqrt(1 - y * y), turn = 2 * LWI_PI * u;
    return (lwi_vec3){ring * lwi_cos(turn), y, ring * lwi_sin(turn)};
}

static lwi_vec3 anywhere(uint64_t key)
{
    return on_sphere(lwi_uniform(key, LWI_DRAW_X), lwi_uniform(key, LWI_DRAW_Y));
}

/* A point up to `angle` from `centre`, likelier near it. */
static lwi_vec3 scattered(lwi_vec3 centre, double angle, uint64_t key)
{
    double offset[2];
    lwi_splat_scatter(key, offset);
    lwi_vec3 aside = fabs(centre.y) < 0.5 ? (lwi_vec3){0, 1, 0} : (lwi_vec3){1, 0, 0};
    lwi_vec3 first = lwi_unit(lwi_cross(centre, aside)), second = lwi_cross(centre, first);
    lwi_vec3 way = lwi_add(lwi_scale(first, offset[0]), lwi_scale(second, offset[1]));
    angle *= lwi_length(way);
    return lwi_add(lwi_scale(centre, lwi_cos(angle)), lwi_scale(lwi_unit(way), lwi_sin(angle)));
}

static lwi_vec3 centre_of(const lw_splat_desc *desc, uint32_t index, uint64_t key)
{
    if (desc->placement == LW_PLACEMENT_UNIFORM || desc->profile == LW_PROFILE_FAULT)
        return anywhere(key);
    double spacing = sqrt(4 * LWI_PI / desc->count);
    if (desc->placement == LW_PLACEMENT_EVEN) {
        /* A Fibonacci spiral, shaken enough to hide its arms. */
        double turn = index * LWI_GOLDEN_STEP + lwi_uniform(lwi_cluster_key(desc, 0), LWI_DRAW_X);
        return scattered(on_sphere(turn - floor(turn), (index + 0.5) / desc->count), spacing / 2,
                         key);
    }
    double radius = desc->cluster_spread * spacing * sqrt(LWI_MIN(desc->cluster_size, desc->count));
    return scattered(anywhere(lwi_cluster_key(desc, index / desc->cluster_size)), radius, key);
}

/* A square's disc passes through its corners. */
static double chord_of(const lw_splat_desc *desc, double u)
{
    if (desc->profile == LW_PROFILE_FAULT)
        return LWI_MAX(sqrt(2 - 2 * u * desc->fault_offset), LWI_LEAST_SPLAT_ANGLE);
    double radius = lwi_splat_radius(desc, u);
    return 2 * lwi_sin((desc->profile == LW_PROFILE_SQUARE ? sqrt(2) * radius : radius) / 2);
}

lwi_disc lwi_splat_on_sphere(const lw_splat_desc *desc, uint32_t index)
{
    uint64_t key = lwi_splat_key(desc, index);
    lwi_vec3 centre = centre_of(desc, index, key);
    return (lwi_disc){
        {(float)centre.x, (float)centre.y, (float)centre.z},
        (float)chord_of(desc, lwi_uniform(key, LWI_DRAW_RADIUS)),
        lwi_splat_traits(key),
    };
}

/* The share of the sphere under a square, seen from straight above, with corners at `chord`. */
static double square_area(double chord)
{
    double half2 = chord * chord * (0.5 - chord * chord / 8), half = sqrt(half2);
    return (2 * half * lwi_asin(half / sqrt(1 - half2)) - lwi_atan2(half2, sqrt(1 - 2 * half2))) /
           LWI_PI;
}

static void measure(lw_splat *splat, const lwi_disc *discs)
{
    lwi_splat_tally tally = lwi_splat_tally_start(splat);
    double chord_sum = 0, cover = 0;
    for (uint32_t i = 0; i < splat->desc.count; i++) {
        double chord = discs[i].chord, area = chord * chord / 4;
        lwi_splat_tally_add(&tally, splat->profile == LW_PROFILE_SQUARE ? square_area(chord) : area,
                            discs[i].traits);
        chord_sum += chord;
        cover += area;
    }
    lwi_splat_normalise(splat, &tally);
    splat->chord_sum = (float)chord_sum;
    splat->cover = (float)cover;
}

static void steer(const lw_splat *splat, lwi_disc *disc)
{
    double u = 0.5 + lwi_atan2(disc->centre[0], disc->centre[2]) / (2 * LWI_PI);
    disc->traits = lwi_splat_steer(splat, u, lwi_acos(disc->centre[1]) / LWI_PI, disc->traits);
}

bool lwi_splat_make_sphere(lw_splat *splat)
{
    uint32_t count = splat->desc.count;
    lwi_disc *discs = lwi_alloc(splat->context, count, sizeof *discs);
    if (!discs)
        return false;
    for (uint32_t i = 0; i < count; i++)
        discs[i] = lwi_splat_on_sphere(&splat->desc, i);
    measure(splat, discs);
    for (uint32_t i = 0; splat->guide && i < count; i++)
        steer(splat, &discs[i]);
    bool built = lwi_splat_tree_build(splat->context, discs, count, &splat->tree);
    lwi_free(discs);
    return built;
}

bool lwi_splat_rescale(double p[3])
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
