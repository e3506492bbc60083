/* Splat noise on the sphere, against brute force and the laws of its sizes and places. */
#include "core/maths.h"
#include "core/vec3.h"
#include "fields.h"
#include "noise/splat_sphere.h"

static lw_splat_desc splat_desc(uint64_t seed, uint32_t count, uint32_t profile)
{
    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.seed = seed;
    desc.count = count;
    desc.profile = profile;
    desc.min_radius = 0.03;
    desc.max_radius = 0.6;
    return desc;
}

static float *splat_points(lw_context *context, const lw_splat_desc *desc, const double *positions,
                           size_t count)
{
    lw_splat *splat = NULL;
    float *values = test_alloc(count, sizeof *values);
    EXPECT_OK(lw_splat_create(context, desc, &splat, &test_error));
    EXPECT_OK(lw_splat_points(splat, positions, count, values));
    lw_splat_destroy(splat);
    return values;
}

static lwi_disc *all_discs(const lw_splat_desc *desc)
{
    lwi_disc *discs = test_alloc(desc->count, sizeof *discs);
    for (uint32_t i = 0; i < desc->count; i++)
        discs[i] = lwi_splat_on_sphere(desc, i);
    return discs;
}

/* A Fibonacci spiral: each point stands for the same area. */
static double *even_points(size_t count)
{
    double *p = test_alloc(3 * count, sizeof *p);
    for (size_t i = 0; i < count; i++) {
        double y = 1 - (2 * (double)i + 1) / (double)count, turn = (double)i * 2.399963229728653;
        p[3 * i] = sqrt(1 - y * y) * cos(turn);
        p[3 * i + 1] = y;
        p[3 * i + 2] = sqrt(1 - y * y) * sin(turn);
    }
    return p;
}

/* A random walk whose stride grows from a millionth of the sphere to all of it, so that every
 * size of group is met. */
static double *walking_points(uint64_t seed, size_t count)
{
    double *p = random_numbers(seed, 3 * count, 0, 1);
    for (size_t i = 3; i < 3 * count; i++) {
        double stride = pow(1e-6, pow(1 - (double)i / (3 * (double)count), 2));
        p[i] = p[i - 3] * (1 - stride) + p[i] * stride;
    }
    return p;
}

/* Every splat in turn, with no tree. */
static float brute_force(const lw_splat *splat, const lwi_disc *discs, const double *position)
{
    lwi_vec3 unit = lwi_unit((lwi_vec3){position[0], position[1], position[2]});
    int64_t sum = 0;
    for (uint32_t i = 0; i < splat->desc.count; i++) {
        const lwi_disc *d = &discs[i];
        float x = (float)unit.x - d->centre[0], y = (float)unit.y - d->centre[1];
        float z = (float)unit.z - d->centre[2];
        float inside = 1 - (x * x + y * y + z * z) * (1 / (d->chord * d->chord));
        float shape = splat->desc.profile == LW_PROFILE_SMOOTH ? inside * inside : 1;
        sum += inside > 0 ? (int64_t)(shape * (float)lwi_splat_height(d->traits)) : 0;
    }
    return ((float)sum - splat->mean) * splat->scale;
}

static void expect_brute_force(const lw_splat_desc *desc, const double *positions, size_t count)
{
    lw_splat *splat = NULL;
    EXPECT_OK(lw_splat_create(NULL, desc, &splat, &test_error));
    const lwi_disc *discs = all_discs(desc);
    float *wanted = test_alloc(count, sizeof *wanted);
    for (size_t i = 0; i < count; i++)
        wanted[i] = brute_force(splat, discs, positions + 3 * i);
    lw_splat_destroy(splat);
    for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
        lw_context *context = test_context(1, level);
        if (context)
            EXPECT(same_bits(splat_points(context, desc, positions, count), wanted, count),
                   "%u splats at level %u", desc->count, level);
        lw_context_destroy(context);
    }
}

TEST(splats_equal_brute_force_at_every_level)
{
    static const uint32_t counts[] = {1, 15, 16, 17, 256, 257, 4000, 4097};
    static const double radii[][2] = {{0.03, 0.6}, {1e-4, LWI_PI}, {0.1, 0.1}};
    for (uint32_t trial = 0; trial < 3 * LWI_COUNT(counts); trial++) {
        lw_splat_desc desc = splat_desc(trial, counts[trial / 3], trial % 2);
        desc.min_radius = radii[trial % 3][0];
        desc.max_radius = radii[trial % 3][1];
        desc.size_exponent = trial % 3 ? 1 : 2;
        expect_brute_force(&desc, walking_points(trial, 3001 + trial), 3001 + trial);
    }
}

TEST(points_on_a_rim_equal_brute_force)
{
    /* Here a bounding ball that is short by one rounding error would lose a splat. */
    enum {
        SPLATS = 300,
        EACH = 32
    };
    lw_splat_desc desc = splat_desc(8, SPLATS, LW_PROFILE_CYLINDER);
    desc.min_radius = 1e-4;
    desc.max_radius = 3;
    desc.size_exponent = 1;
    const lwi_disc *discs = all_discs(&desc);
    lwi_vec3 *points = test_alloc(SPLATS * EACH, sizeof *points);
    for (int i = 0; i < SPLATS * EACH; i++) {
        const lwi_disc *d = &discs[i / EACH];
        lwi_vec3 centre = lwi_unit((lwi_vec3){d->centre[0], d->centre[1], d->centre[2]});
        lwi_vec3 side = lwi_unit(lwi_cross(centre, (lwi_vec3){0, 1, 0}));
        double angle = 2 * asin(d->chord / 2.0) + (i % EACH - 4) * 3e-8;
        points[i] = lwi_add(lwi_scale(centre, cos(angle)), lwi_scale(side, sin(angle)));
    }
    expect_brute_force(&desc, (const double *)(const void *)points, SPLATS * EACH);
}

LONG_TEST(the_most_splats_equal_brute_force)
{
    lw_splat_desc desc = splat_desc(1, LW_SPLAT_MAX_COUNT, LW_PROFILE_SMOOTH);
    desc.min_radius = 0.001;
    expect_brute_force(&desc, walking_points(1, 600), 600);
}

TEST(a_splat_covers_the_cap_of_its_radius)
{
    enum {
        COUNT = 100000
    };
    double *positions = even_points(COUNT);
    for (int trial = 0; trial < 6; trial++) {
        lw_splat_desc desc = splat_desc(trial, 1, LW_PROFILE_CYLINDER);
        desc.min_radius = desc.max_radius = 0.2 + 0.5 * trial;
        float *values = splat_points(NULL, &desc, positions, COUNT);
        lwi_disc disc = lwi_splat_on_sphere(&desc, 0);
        double covered = 0;
        for (size_t i = 0; i < COUNT; i++)
            covered += values[i] * (float)lwi_splat_height(disc.traits) > 0;
        EXPECT(fabs(covered / COUNT - (1 - cos(desc.min_radius)) / 2) < 5e-4);
    }
}

HEAVY_TEST(splat_fields_have_mean_zero_and_deviation_one)
{
    enum {
        COUNT = 20000,
        SEEDS = 12
    };
    double *positions = even_points(COUNT);
    for (uint32_t profile = 0; profile <= LW_PROFILE_SMOOTH; profile++) {
        double deviations = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            lw_splat_desc desc = splat_desc(seed, 4000, profile);
            float *values = splat_points(NULL, &desc, positions, COUNT);
            EXPECT(fabs(mean_of(values, COUNT)) < 0.005);
            EXPECT(fabs(deviation_of(values, COUNT) - 1) < 0.2);
            deviations += deviation_of(values, COUNT);
        }
        EXPECT(fabs(deviations / SEEDS - 1) < 0.05, "%g", deviations / SEEDS);
    }
}

TEST(splats_are_as_dense_at_the_poles_as_at_the_equator)
{
    enum {
        COUNT = 200000,
        BANDS = 20
    };
    lw_splat_desc desc = splat_desc(2, COUNT, 0);
    desc.cluster_size = 2;
    for (uint32_t trial = 0; trial < 9; trial++) {
        desc.placement = trial / 3;
        const lwi_disc *discs = all_discs(&desc);
        uint32_t axis = trial % 3;
        int bands[BANDS] = {0};
        for (int i = 0; i < COUNT; i++)
            bands[(int)lwi_clamp((discs[i].centre[axis] + 1) / 2 * BANDS, 0, BANDS - 1)]++;
        for (int band = 0; band < BANDS; band++)
            EXPECT(fabs(bands[band] * (double)BANDS / COUNT - 1) < 0.045);
    }
}

TEST(radii_follow_the_power_law_and_signs_are_fair)
{
    enum {
        COUNT = 50000
    };
    static const double exponents[] = {0, 1, 1 + 1e-7, 2, 3.5, 8};
    for (size_t trial = 0; trial < LWI_COUNT(exponents); trial++) {
        lw_splat_desc desc = splat_desc(trial, COUNT, 0);
        desc.size_exponent = exponents[trial];
        double weight = 0, moment = 0, radii = 0, signs = 0;
        for (int i = 0; i < 10000; i++) {
            double radius = lwi_lerp(desc.min_radius, desc.max_radius, (i + 0.5) / 10000);
            weight += pow(radius, -desc.size_exponent);
            moment += pow(radius, 1 - desc.size_exponent);
        }
        const lwi_disc *discs = all_discs(&desc);
        for (int i = 0; i < COUNT; i++) {
            double radius = 2 * asin(discs[i].chord / 2.0);
            EXPECT(radius > desc.min_radius - 1e-6 && radius < desc.max_radius + 1e-6);
            radii += radius;
            signs += (double)lwi_splat_height(discs[i].traits) / LWI_SPLAT_HEIGHT;
        }
        EXPECT(fabs(radii / COUNT / (moment / weight) - 1) < 0.02 && fabs(signs / COUNT) < 0.02);
    }
}

TEST(nearby_seeds_give_unrelated_splats)
{
    enum {
        COUNT = 10000
    };
    double *positions = even_points(COUNT);
    lw_splat_desc desc = splat_desc(0, 20000, LW_PROFILE_SMOOTH);
    desc.max_radius = 0.05;
    float *first = splat_points(NULL, &desc, positions, COUNT);
    for (desc.seed = 1; desc.seed < 5; desc.seed++)
        EXPECT(fabs(correlation_of(first, splat_points(NULL, &desc, positions, COUNT), COUNT)) <
               0.06);
}

TEST(only_the_direction_counts)
{
    enum {
        COUNT = 500
    };
    static const int powers[] = {-850, -260, -20, 23, 260, 1000};
    lw_splat_desc desc = splat_desc(3, 1000, LW_PROFILE_SMOOTH);
    double *positions = even_points(COUNT);
    float *wanted = splat_points(NULL, &desc, positions, COUNT);
    for (size_t i = 0; i < 3 * COUNT; i++)
        positions[i] = ldexp(positions[i], powers[i / 3 % LWI_COUNT(powers)]);
    EXPECT(same_bits(splat_points(NULL, &desc, positions, COUNT), wanted, COUNT));

    static const double none[][3] = {{0, 0, 0}, {1, NAN, 1}, {1, 1, -INFINITY}, {1e-300, 0, 0}};
    for (size_t i = 0; i < LWI_COUNT(none); i++) {
        memcpy(positions + 30 * i, none[i], sizeof none[i]);
        wanted[10 * i] = 0;
    }
    EXPECT(same_bits(splat_points(NULL, &desc, positions, COUNT), wanted, COUNT));
}

TEST(splats_that_cover_everything_give_a_flat_field)
{
    lw_splat_desc desc = splat_desc(3, 101, LW_PROFILE_CYLINDER);
    desc.min_radius = desc.max_radius = LWI_PI;
    float *values = splat_points(NULL, &desc, even_points(100), 100);
    for (int i = 0; i < 100; i++)
        EXPECT(values[i] == 0);
}
