/* Every way to sample splats, against brute force and against each other. */
#include "core/random.h"
#include "noise/splat_flat.h"
#include "noise/splat_sphere.h"
#include "splat_fields.h"

/* A plain account of the round profiles, in the kernels' order of operations. */
static int32_t round_height(const lw_splat_desc *desc, float t2, float height)
{
    t2 = fminf(t2, 1);
    if (desc->profile == LW_PROFILE_CONE)
        return (int32_t)(fminf((1 - sqrtf(t2)) * (float)(1 / (1 - desc->cone_top)), 1) * height);
    if (desc->profile != LW_PROFILE_TABLE)
        return (int32_t)((1 - t2) * (1 - t2) * height);
    float along = sqrtf(t2) * (float)(desc->table_count - 1);
    uint32_t i = LWI_MIN((uint32_t)along, desc->table_count - 2);
    const float *table = desc->table;
    return (int32_t)((table[i] + (table[i + 1] - table[i]) * (along - (float)i)) * height);
}

static int32_t flat_height(const lw_splat_desc *desc, const lwi_patch *patch, int64_t dx,
                           int64_t dy)
{
    float x = (float)dx, y = (float)dy, r = (float)patch->radius;
    int32_t height = lwi_splat_height(patch->traits);
    if (desc->profile == LW_PROFILE_SQUARE)
        return fabsf(x) < r && fabsf(y) < r ? height : 0;
    if (desc->profile == LW_PROFILE_CYLINDER)
        return fabsf(y) < r && fabsf(x) < floorf(sqrtf(r * r - y * y)) ? height : 0;
    if (x * x + y * y >= r * r)
        return 0;
    double angle = (patch->traits & 0xffffff) * (LWI_PI / 0x1000000);
    if (desc->profile == LW_PROFILE_FAULT &&
        x * (float)lwi_cos(angle) + y * (float)lwi_sin(angle) < 0)
        height = -height;
    return round_height(desc, (x * x + y * y) * (1 / (r * r)), (float)height);
}

static int32_t sphere_height(const lw_splat_desc *desc, const lwi_disc *disc, const double *unit)
{
    const float *c = disc->centre;
    float x = (float)unit[0] - c[0], y = (float)unit[1] - c[1], z = (float)unit[2] - c[2];
    float chord2 = disc->chord * disc->chord, t2 = (x * x + y * y + z * z) * (1 / chord2);
    int32_t height = lwi_splat_height(disc->traits);
    if (t2 >= 1)
        return 0;
    if (desc->profile == LW_PROFILE_CYLINDER || desc->profile == LW_PROFILE_FAULT)
        return height;
    if (desc->profile != LW_PROFILE_SQUARE)
        return round_height(desc, t2, (float)height);
    float ring2 = c[0] * c[0] + c[2] * c[2], limit = chord2 * (0.5f - chord2 / 8) * ring2;
    float east = x * c[2] - z * c[0], north = y * ring2 - (x * c[0] + z * c[2]) * c[1];
    return east * east < limit && north * north < limit ? height : 0;
}

typedef struct all_splats {
    const lw_splat *splat;
    lwi_disc *discs;
    lwi_patch *patches;
    int64_t sum;
} all_splats;

static all_splats list_splats(const lw_splat *splat)
{
    const lw_splat_desc *desc = &splat->desc;
    all_splats all = {splat, test_alloc(desc->count, sizeof(lwi_disc)),
                      test_alloc(desc->count, sizeof(lwi_patch)), 0};
    for (uint32_t i = 0; i < desc->count; i++) {
        if (desc->domain == LW_SPLAT_SPHERE)
            all.discs[i] = lwi_splat_on_sphere(desc, i);
        else
            all.patches[i] = lwi_splat_on_tile(desc, i);
    }
    return all;
}

/* The plane has no list, so its splats are taken from a window twice as wide as any can reach. */
static void add_about_centre(void *user, const lwi_patch *patches, uint32_t count)
{
    all_splats *all = user;
    for (const lwi_patch *p = patches; p < patches + count; p++)
        all->sum += flat_height(&all->splat->desc, p, LWI_SPLAT_QUANTA - (int64_t)p->x,
                                LWI_SPLAT_QUANTA - (int64_t)p->y);
}

static int64_t nearest_image(int64_t offset)
{
    return ((offset + LWI_SPLAT_QUANTA / 2) & (LWI_SPLAT_QUANTA - 1)) - LWI_SPLAT_QUANTA / 2;
}

static float brute_force(all_splats all, const double *p)
{
    const lw_splat *splat = all.splat;
    const lw_splat_desc *desc = &splat->desc;
    int64_t x = lwi_splat_quantum(splat, p[0]), y = lwi_splat_quantum(splat, p[1]);
    if (desc->domain == LW_SPLAT_SPHERE) {
        double unit[3];
        if (!lwi_splat_direction((const double *const[3]){p, p + 1, p + 2}, 0, unit))
            return 0;
        for (uint32_t i = 0; i < desc->count; i++)
            all.sum += sphere_height(desc, &all.discs[i], unit);
    } else if (desc->domain == LW_SPLAT_TILE) {
        for (const lwi_patch *s = all.patches; s < all.patches + desc->count; s++)
            all.sum += flat_height(desc, s, nearest_image(x - s->x), nearest_image(y - s->y));
    } else if (splat->flat.faults) {
        for (uint32_t i = 0; i < desc->count; i++)
            all.sum += lwi_fault_raises(&splat->flat.faults[i], (double)x, (double)y)
                           ? LWI_SPLAT_HEIGHT
                           : -LWI_SPLAT_HEIGHT;
    } else {
        int64_t reach = LWI_SPLAT_QUANTA;
        lwi_window wide = {{x - reach, y - reach}, {x + reach, y + reach}};
        lwi_splat_search(splat, &wide, add_about_centre, &all);
    }
    return ((float)all.sum - splat->mean) * splat->scale;
}

/* Steps from far below a quantum to far above the extent, of either sign or none, near and far. */
static lw_noise_grid_desc varied_box(const lw_splat_desc *desc, uint64_t key)
{
    static const double steps[] = {1.0 / 64, 0.013, 0.003, 0.021, 1e-8, 0, 0.4, 300};
    static const double origins[] = {0, 1, 1, 50, 1e6, 1e12};
    lw_noise_grid_desc box;
    lw_noise_grid_desc_init(&box, sizeof box);
    for (uint32_t axis = 0; axis < dimensions_of(desc); axis++) {
        uint64_t own = lwi_draw(key, axis);
        box.count[axis] = 1 + lwi_below(own, 0, axis == 2 ? 2 : 50);
        box.first[axis] = (int64_t)lwi_below(own, 1, 100) - 50;
        box.step[axis] = steps[lwi_below(own, 2, lwi_below(own, 3, 2) ? 4 : LWI_COUNT(steps))] *
                         (lwi_below(own, 4, 3) ? 1 : -1) * span_of(desc);
        box.origin[axis] =
            origins[lwi_below(own, 5, dimensions_of(desc) == 3 ? 3 : LWI_COUNT(origins))] *
            (2 * lwi_uniform(own, 6) - 1) * span_of(desc);
    }
    return box;
}

static size_t samples_in(const lw_noise_grid_desc *box)
{
    return (size_t)box->count[0] * box->count[1] * box->count[2];
}

static double *positions_in(const lw_noise_grid_desc *box, uint32_t dimensions)
{
    double *p = test_alloc(3 * samples_in(box) + 1, sizeof *p);
    for (size_t i = 0; i < samples_in(box); i++) {
        size_t rest = i;
        for (uint32_t axis = 0; axis < dimensions; rest /= box->count[axis++])
            p[i * dimensions + axis] =
                box->origin[axis] +
                (double)(box->first[axis] + (int64_t)(rest % box->count[axis])) * box->step[axis];
    }
    return p;
}

/* Gives the values on which all calls and levels agree. */
static float *expect_agreement(const lw_splat_desc *desc, const lw_noise_grid_desc *box)
{
    size_t count = samples_in(box), dimensions = dimensions_of(desc);
    double *p = positions_in(box, dimensions_of(desc));
    float *wanted = splat_values(desc, p, count), *got = test_alloc(count, sizeof *got);
    for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
        lw_context *context = test_context(1, level);
        if (!context)
            continue;
        lw_splat *splat = make_splats(context, desc);
        EXPECT_OK(lw_splat_points(splat, p, count, got));
        EXPECT(same_bits(got, wanted, count), "points, level %u", level);
        memset(got, 0xff, count * sizeof *got);
        EXPECT_OK(lw_splat_grid(splat, box, got, &test_error));
        EXPECT(same_bits(got, wanted, count), "grid: domain %u, profile %u, seed %u, level %u",
               desc->domain, desc->profile, (unsigned)desc->seed, level);
        for (size_t i = 0; i < count; i += 37) {
            const double *at = p + i * dimensions;
            float value = lw_splat_point(splat, at[0], at[1], at[2]);
            EXPECT(same_bits(&value, &wanted[i], 1));
        }
        lw_splat_destroy(splat);
        lw_context_destroy(context);
    }
    return wanted;
}

static void expect_brute_force(uint32_t trials)
{
    for (uint32_t trial = 0; trial < trials; trial++) {
        lw_splat_desc desc = varied_splats(trial % SPLAT_KINDS, trial);
        lw_noise_grid_desc box = varied_box(&desc, lwi_key(trial, 99));
        float *values = expect_agreement(&desc, &box);
        double *p = positions_in(&box, dimensions_of(&desc));
        lw_splat *splat = make_splats(NULL, &desc);
        all_splats all = list_splats(splat);
        for (size_t i = 0; i < samples_in(&box); i += desc.domain == LW_SPLAT_PLANE ? 13 : 3) {
            float wanted = brute_force(all, p + i * dimensions_of(&desc));
            EXPECT(same_bits(&values[i], &wanted, 1), "trial %u, sample %zu", trial, i);
        }
        lw_splat_destroy(splat);
    }
}

TEST(point_array_and_grid_equal_brute_force_at_every_level)
{
    expect_brute_force(4 * SPLAT_KINDS);
}

LONG_TEST(thousands_of_splat_fields_equal_brute_force)
{
    expect_brute_force(60 * SPLAT_KINDS);
}

TEST(marks_are_exact_across_a_rim_at_one_quantum_a_sample)
{
    for (uint32_t trial = 0; trial < 6 * 12; trial++) {
        lw_splat_desc desc = splats_on(LW_SPLAT_TILE, trial % 6, trial);
        desc.extent = LWI_SPLAT_QUANTA;
        desc.count = 1;
        desc.max_radius = trial / 6 % 2 ? desc.extent / 2 : desc.extent / 5000;
        desc.min_radius = desc.max_radius * 0.9;
        lw_splat *splat = make_splats(NULL, &desc);
        all_splats all = list_splats(splat);
        uint32_t eighths = trial / 12;
        double angle = eighths * LWI_PI / 4;
        lw_noise_grid_desc box = {sizeof box, {40, 40, 1}, {-20, -20, 0}, {0}, {1, 1, 1}};
        box.origin[0] = all.patches->x + all.patches->radius * cos(angle);
        box.origin[1] = all.patches->y + all.patches->radius * sin(angle);
        float *values = expect_agreement(&desc, &box);
        double *p = positions_in(&box, 2);
        for (size_t i = 0; i < samples_in(&box); i++)
            EXPECT(values[i] == brute_force(all, p + 2 * i));
        lw_splat_destroy(splat);
    }
}

TEST(a_grid_of_several_panels_has_no_seam)
{
    for (uint32_t trial = 0; trial < 24; trial++) {
        lw_splat_desc desc = splats_on(LW_SPLAT_TILE + trial % 2, trial / 2 % 6, trial);
        desc.count = trial < 12 ? 200 : 10;
        /* The later steps are so long that a panel's width in quanta ends it first. */
        double step = trial < 12 ? 0.7 : -150;
        lw_noise_grid_desc box = {sizeof box, {5, 5, 1}, {0}, {-3, 8, 0}, {step, step, 0}};
        box.count[trial % 4 / 2] = 2100;
        expect_agreement(&desc, &box);
    }
}

static void add_guide_and_warp(lw_splat_desc *desc)
{
    static const float guide[] = {1, -1, 0.5f, 0, 1, -0.3f};
    desc->guide = desc->profile == LW_PROFILE_FAULT ? NULL : guide;
    desc->guide_width = 3;
    desc->guide_height = 2;
    desc->warp = desc->seed % 2 ? 0.02 * span_of(desc) : 0;
    desc->warp_radius = span_of(desc) / 2;
    desc->warp_profile = desc->seed / 2 % 4;
}

TEST(guided_and_warped_splats_agree_in_every_call)
{
    for (uint32_t kind = 0; kind < SPLAT_KINDS; kind++) {
        lw_splat_desc desc = varied_splats(kind, kind);
        add_guide_and_warp(&desc);
        lw_noise_grid_desc box = varied_box(&desc, lwi_key(kind, 7));
        expect_agreement(&desc, &box);
    }
}

TEST(no_splat_sample_leaves_its_bounds)
{
    for (uint32_t trial = 0; trial < 4 * SPLAT_KINDS; trial++) {
        lw_splat_desc desc = varied_splats(trial % SPLAT_KINDS, trial + trial / SPLAT_KINDS);
        if (trial >= 2 * SPLAT_KINDS)
            add_guide_and_warp(&desc);
        lw_splat *splat = make_splats(NULL, &desc);
        for (uint32_t round = 0; round < 30; round++) {
            double *least = random_numbers(trial * 100 + round, 3, 0, span_of(&desc)), most[3];
            double side = round ? span_of(&desc) * pow(0.55, round - 4.0) : 0;
            for (int axis = 0; axis < 3; axis++)
                most[axis] = least[axis] + side;
            float low, high;
            EXPECT_OK(lw_splat_bounds(splat, least, most, &low, &high));
            for (uint32_t i = 0; i < 24; i++) {
                double p[3];
                for (uint32_t axis = 0; axis < 3; axis++)
                    p[axis] = least[axis] + side * (i < 8 ? i >> axis & 1 : lwi_uniform(i, axis));
                float value = lw_splat_point(splat, p[0], p[1], p[2]);
                EXPECT(low <= value && value <= high, "trial %u, round %u", trial, round);
            }
        }
        lw_splat_destroy(splat);
    }
}

TEST(a_small_box_has_close_splat_bounds)
{
    for (uint32_t kind = 0; kind < 18; kind++) {
        lw_splat_desc desc = splats_on(kind % 3, kind / 3, kind);
        lw_splat *splat = make_splats(NULL, &desc);
        double span = span_of(&desc), least[3] = {0.3 * span, 0.6 * span, 0.7}, most[3];
        for (int axis = 0; axis < 3; axis++)
            most[axis] = least[axis] + span / 5000;
        float low, high;
        EXPECT_OK(lw_splat_bounds(splat, least, most, &low, &high));
        EXPECT(high - low < 1, "kind %u: %g", kind, high - low);
        lw_splat_destroy(splat);
    }
}
