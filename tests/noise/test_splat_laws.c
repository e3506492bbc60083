/* What splat fields look like: their spread, placement, faults, guide and warp. */
#include "noise/splat_flat.h"
#include "noise/splat_sphere.h"
#include "splat_fields.h"

enum {
    POINTS = 2000
};

TEST(every_kind_of_splat_field_has_mean_zero_and_deviation_one)
{
    enum {
        SEEDS = 12,
        EACH = 400
    };
    for (uint32_t kind = 0; kind < SPLAT_KINDS; kind++) {
        lw_splat_desc desc = splats_on(kind % 3, kind / 3 % 6, 0);
        desc.placement = kind / 18;
        desc.count = 500;
        desc.cluster_size = 8;
        desc.min_radius = span_of(&desc) * (kind % 3 ? 0.03 : 0.1);
        /* One seed's endless faults are a few broad slopes, so their spread varies much more. */
        double tolerance = desc.profile == LW_PROFILE_FAULT ? 0.3 : 0.1;
        double *positions = spread_over(&desc, EACH), mean = 0, square = 0;
        for (desc.seed = 0; desc.seed < SEEDS; desc.seed++) {
            float *values = splat_values(&desc, positions, EACH);
            mean += mean_of(values, EACH) / SEEDS;
            for (int i = 0; i < EACH; i++)
                square += values[i] * values[i] / (SEEDS * EACH);
        }
        EXPECT(fabs(mean) < 0.2 && fabs(sqrt(square) - 1) < tolerance, "kind %u: %g, %g", kind,
               mean, sqrt(square));
    }
}

TEST(a_tile_wraps_and_the_plane_does_not)
{
    for (uint32_t kind = 0; kind < 12; kind++) {
        lw_splat_desc desc = splats_on(LW_SPLAT_TILE + kind % 2, kind / 2, kind);
        desc.count = 500;
        desc.warp = kind % 3 ? 0 : 16;
        double *positions = spread_over(&desc, 200);
        for (size_t i = 0; i < 400; i++)
            positions[i] = floor(positions[i]);
        float *here = splat_values(&desc, positions, 200);
        for (size_t i = 0; i < 400; i++)
            positions[i] += desc.extent * (i % 2 ? -3 : 1000);
        EXPECT(same_bits(here, splat_values(&desc, positions, 200), 200) ==
               (desc.domain == LW_SPLAT_TILE));
    }
}

TEST(a_square_on_the_sphere_covers_its_area)
{
    enum {
        COUNT = 100000
    };
    lw_splat_desc desc = splats_on(LW_SPLAT_SPHERE, LW_PROFILE_SQUARE, 0);
    double *positions = spread_over(&desc, COUNT);
    desc.count = 1;
    for (desc.seed = 0; desc.seed < 4; desc.seed++) {
        desc.min_radius = desc.max_radius = desc.seed ? 0.2 : 1;
        float *values = splat_values(&desc, positions, COUNT);
        double covered = 0;
        for (int i = 0; i < COUNT; i++)
            covered += fabsf(values[i]) > 1;
        EXPECT(fabs(mean_of(values, COUNT)) < 0.003);
        EXPECT(!desc.seed || fabs(covered / COUNT * 4 * LWI_PI / (0.4 * 0.4) - 1) < 0.04);
    }
}

enum {
    BOXES = 16
};

typedef struct census {
    double counts[BOXES * BOXES], radii, total;
} census;

static void count_centres(void *user, const lwi_patch *patches, uint32_t count)
{
    census *c = user;
    for (const lwi_patch *p = patches; p < patches + count; p++) {
        if ((uint32_t)p->x >= LWI_SPLAT_QUANTA || (uint32_t)p->y >= LWI_SPLAT_QUANTA)
            continue;
        c->counts[p->y / (LWI_SPLAT_QUANTA / BOXES) * BOXES + p->x / (LWI_SPLAT_QUANTA / BOXES)]++;
        c->radii += (double)p->radius / LWI_SPLAT_QUANTA;
        c->total++;
    }
}

/* Of centres in boxes of equal area. */
static census take_census(const lw_splat_desc *desc)
{
    census c = {0};
    if (desc->domain != LW_SPLAT_SPHERE) {
        lw_splat *splat = make_splats(NULL, desc);
        lwi_window square = {{0, 0}, {LWI_SPLAT_QUANTA, LWI_SPLAT_QUANTA}};
        lwi_splat_search(splat, &square, count_centres, &c);
        lw_splat_destroy(splat);
        return c;
    }
    for (; c.total < desc->count; c.total++) {
        lwi_disc d = lwi_splat_on_sphere(desc, (uint32_t)c.total);
        int band = (int)lwi_clamp((d.centre[1] + 1) / 2 * BOXES, 0, BOXES - 1);
        double turn = lwi_atan2(d.centre[0], d.centre[2]) / (2 * LWI_PI) + 0.5;
        c.counts[band * BOXES + (int)lwi_clamp(turn * BOXES, 0, BOXES - 1)]++;
    }
    return c;
}

TEST(counts_vary_less_than_poisson_when_even_and_more_when_clustered)
{
    static const double least[] = {0.75, 0, 8}, most[] = {1.3, 0.3, 100};
    for (uint32_t kind = 0; kind < 9; kind++) {
        lw_splat_desc desc = splats_on(kind % 3, LW_PROFILE_CYLINDER, kind);
        desc.placement = kind / 3;
        desc.count = 40000;
        desc.min_radius = 0.01 * span_of(&desc);
        desc.max_radius = 0.1 * span_of(&desc);
        census c = take_census(&desc);
        double mean = c.total / (BOXES * BOXES), variance = 0;
        for (int i = 0; i < BOXES * BOXES; i++)
            variance += (c.counts[i] - mean) * (c.counts[i] - mean) / (BOXES * BOXES);
        EXPECT(variance / mean > least[kind / 3] && variance / mean < most[kind / 3], "kind %u: %g",
               kind, variance / mean);
        EXPECT(fabs(c.total / desc.count - 1) < (kind == 8 ? 0.12 : 0.02));
    }
}

TEST(flat_radii_follow_the_power_law)
{
    for (uint32_t trial = 0; trial < 12; trial++) {
        lw_splat_desc desc = splats_on(LW_SPLAT_TILE + trial % 2, LW_PROFILE_CYLINDER, trial);
        desc.count = 50000;
        desc.placement = trial % 3;
        desc.size_exponent = floor(trial / 2.0);
        double weight = 0, moment = 0;
        for (int i = 0; i < 10000; i++) {
            double radius = lwi_lerp(1.0 / 100, 1.0 / 6, (i + 0.5) / 10000);
            weight += pow(radius, -desc.size_exponent);
            moment += pow(radius, 1 - desc.size_exponent);
        }
        census c = take_census(&desc);
        EXPECT(fabs(c.radii / c.total / (moment / weight) - 1) < 0.02, "trial %u", trial);
    }
}

TEST(only_faults_through_the_centre_make_an_antisymmetric_world)
{
    for (uint32_t trial = 0; trial < 4; trial++) {
        lw_splat_desc desc = splats_on(trial % 2 * LW_SPLAT_PLANE, LW_PROFILE_FAULT, trial);
        desc.count = 500;
        desc.fault_offset = trial >= 2;
        double *positions = spread_over(&desc, POINTS);
        float *here = splat_values(&desc, positions, POINTS);
        for (size_t i = 0; i < 3 * POINTS; i++)
            positions[i] = (trial % 2 ? desc.extent : 0) - positions[i];
        float *opposite = splat_values(&desc, positions, POINTS);
        int mirrored = 0;
        for (int i = 0; i < POINTS; i++)
            mirrored += fabsf(here[i] + opposite[i]) < 1e-4f;
        EXPECT(trial < 2 ? mirrored > 0.995 * POINTS : mirrored < 0.2 * POINTS);
    }
}

TEST(land_comes_where_the_guide_says)
{
    /* Land in the first half of the rows and the second half of the columns. */
    static float guide[32 * 32];
    for (int i = 0; i < 32 * 32; i++)
        guide[i] = i / 32 < 16 && i % 32 >= 16 ? 1 : -1;
    for (uint32_t kind = 0; kind < 15; kind++) {
        lw_splat_desc desc = splats_on(kind % 3, kind / 3, kind);
        desc.count = 30000;
        desc.min_radius = desc.max_radius = span_of(&desc) * (kind % 3 ? 0.03 : 0.1);
        desc.guide = guide;
        desc.guide_width = desc.guide_height = 32;
        double *p = spread_over(&desc, POINTS), land = 0, sea = 0;
        float *values = splat_values(&desc, p, POINTS);
        for (size_t i = 0; i < POINTS; i++) {
            bool east = kind % 3 ? p[2 * i] > desc.extent / 2 : p[3 * i] > 0;
            *(i < POINTS / 2 && east ? &land : &sea) += values[i] / POINTS;
        }
        EXPECT(fabs(land * 4 - 1.85) < 0.4 && fabs(sea * 4 / 3 + 1.95) < 0.3, "kind %u: %g, %g",
               kind, land * 4, sea * 4 / 3);
    }
}

TEST(a_warp_reads_the_field_at_a_position_that_other_fields_have_moved)
{
    for (uint32_t domain = 0; domain < 3; domain++) {
        lw_splat_desc desc = splats_on(domain, LW_PROFILE_SMOOTH, 5);
        lw_splat *plain = make_splats(NULL, &desc);
        desc.warp = 0.02 * span_of(&desc);
        lw_splat *warped = make_splats(NULL, &desc);
        uint32_t dimensions = dimensions_of(&desc);
        double *positions = spread_over(&desc, POINTS);
        float shifts[3][POINTS];
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            EXPECT_OK(lw_splat_points(warped->warps[axis], positions, POINTS, shifts[axis]));
            EXPECT(fabs(deviation_of(shifts[axis], POINTS) - 1) < 0.15);
        }
        EXPECT(fabs(correlation_of(shifts[0], shifts[1], POINTS)) < 0.15);
        for (size_t i = 0; i < POINTS; i++) {
            double *p = positions + i * dimensions, moved[3] = {0};
            for (uint32_t axis = 0; axis < dimensions; axis++)
                moved[axis] = p[axis] + desc.warp * shifts[axis][i];
            EXPECT(fabsf(lw_splat_point(warped, p[0], p[1], p[2]) -
                         lw_splat_point(plain, moved[0], moved[1], moved[2])) < 1e-4f);
        }
        lw_splat_destroy(plain);
        lw_splat_destroy(warped);
    }
}
