/* The splat calls under bad input, extreme input and saving. */
#include "core/maths.h"
#include "core/random.h"
#include "splat_fields.h"

static const float guide[] = {1, -1, 0.5f, 0, 1, -0.3f};

static lw_splat_desc full_desc(uint32_t kind)
{
    lw_splat_desc desc = varied_splats(kind, kind);
    desc.guide = desc.profile == LW_PROFILE_FAULT ? NULL : guide;
    desc.guide_width = 2;
    desc.guide_height = 3;
    desc.guide_strength = 1.5;
    desc.warp = kind % 2 ? span_of(&desc) / 30 : 0;
    desc.warp_radius = span_of(&desc) / 3;
    desc.warp_profile = LW_PROFILE_CONE;
    return desc;
}

#define EXPECT_REFUSED(field, value, words)                                                        \
    do {                                                                                           \
        lw_splat_desc desc = splats_on(LW_SPLAT_TILE, LW_PROFILE_TABLE, 0);                        \
        desc.guide = guide;                                                                        \
        desc.guide_width = desc.guide_height = 2;                                                  \
        desc.min_radius = 20;                                                                      \
        desc.field = value;                                                                        \
        lw_splat *splat = NULL;                                                                    \
        EXPECT_ERROR(lw_splat_create(NULL, &desc, &splat, &test_error), LW_ERROR_ARGUMENT, words); \
        EXPECT(!splat);                                                                            \
    } while (0)

TEST(a_bad_flat_splat_field_is_refused_by_name)
{
    static const float bad[] = {0, 1, NAN, 0, 0, 0};
    EXPECT_REFUSED(extent, 0, "extent");
    EXPECT_REFUSED(min_radius, 0.1, "min_radius");
    EXPECT_REFUSED(max_radius, 19, "max_radius");
    EXPECT_REFUSED(max_radius, 513, "max_radius");
    EXPECT_REFUSED(cone_top, 1, "cone_top");
    EXPECT_REFUSED(fault_offset, -1, "fault_offset");
    EXPECT_REFUSED(placement, 3, "placement");
    EXPECT_REFUSED(cluster_size, 0, "cluster_size");
    EXPECT_REFUSED(cluster_spread, NAN, "cluster_spread");
    EXPECT_REFUSED(warp, INFINITY, "warp");
    EXPECT_REFUSED(warp_radius, 1, "warp_radius");
    EXPECT_REFUSED(warp_profile, LW_PROFILE_TABLE, "warp_profile");
    EXPECT_REFUSED(table, NULL, "table is NULL");
    EXPECT_REFUSED(table, bad, "table[2]");
    EXPECT_REFUSED(table_count, 1, "table_count");
    EXPECT_REFUSED(guide, bad, "guide[2]");
    EXPECT_REFUSED(guide_width, 0, "guide_width");
    EXPECT_REFUSED(guide_height, UINT32_MAX, "guide_height");
    EXPECT_REFUSED(guide_strength, -1, "guide_strength");
    EXPECT_REFUSED(profile, LW_PROFILE_FAULT, "guide cannot");
}

TEST(a_bad_splat_box_is_refused)
{
    lw_splat_desc desc = splats_on(LW_SPLAT_PLANE, LW_PROFILE_CONE, 0);
    lw_splat *splat = make_splats(NULL, &desc);
    lw_noise_grid_desc box = {sizeof box, {1, 1, 9}, {0}, {0, 0, NAN}, {1, 1, 1}};
    float out, high;
    EXPECT_OK(lw_splat_grid(splat, &box, &out, &test_error));
    EXPECT_ERROR(lw_splat_grid(NULL, &box, &out, &test_error), LW_ERROR_ARGUMENT, "splat");
    EXPECT_ERROR(lw_splat_grid(splat, &box, NULL, &test_error), LW_ERROR_ARGUMENT, "out");
    box.count[0] = box.count[1] = UINT32_MAX;
    EXPECT_ERROR(lw_splat_grid(splat, &box, &out, &test_error), LW_ERROR_ARGUMENT, "counts");
    box.count[0] = 0;
    EXPECT_OK(lw_splat_grid(splat, &box, NULL, &test_error));
    box.step[1] = INFINITY;
    EXPECT_ERROR(lw_splat_grid(splat, &box, &out, &test_error), LW_ERROR_ARGUMENT, "step[1]");
    const double corners[] = {0, 0, 1, -1, NAN, 0};
    EXPECT(lw_splat_bounds(splat, corners, corners + 2, &out, &high) == LW_ERROR_ARGUMENT);
    EXPECT(lw_splat_bounds(splat, corners, corners + 4, &out, &high) == LW_ERROR_ARGUMENT);
    EXPECT(lw_splat_point(NULL, 1, 1, 1) == 0);
    lw_splat_destroy(splat);
}

TEST(splats_at_huge_and_undefined_positions_are_defined)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY, 1.7e308, -1e300, 1e19, 1e-320, 0.25};
    static const double least[] = {-INFINITY, -INFINITY, -INFINITY};
    static const double most[] = {INFINITY, INFINITY, INFINITY};
    for (uint32_t kind = 0; kind < SPLAT_KINDS; kind++) {
        lw_splat_desc desc = full_desc(kind);
        lw_splat *splat = make_splats(NULL, &desc);
        uint32_t dimensions = dimensions_of(&desc);
        double positions[3 * 64];
        float values[64], low, high;
        for (size_t i = 0; i < 64; i++) {
            positions[i * dimensions + dimensions - 1] = 1;
            positions[i * dimensions] = odd[i % 8];
            positions[i * dimensions + 1] = odd[i / 8];
        }
        EXPECT_OK(lw_splat_points(splat, positions, 64, values));
        EXPECT_OK(lw_splat_bounds(splat, least, most, &low, &high));
        for (size_t i = 0; i < 64; i++) {
            EXPECT(values[i] == lw_splat_point(splat, odd[i % 8], odd[i / 8], 1));
            EXPECT(low <= values[i] && values[i] <= high && isfinite(high - low));
            EXPECT((i % 8 > 2 && i / 8 > 2) || values[i] == 0);
        }
        lw_noise_grid_desc box = {sizeof box, {3, 1, 1}, {0}, {1e308, 1, 1}, {5e307, 1, 1}};
        EXPECT_OK(lw_splat_grid(splat, &box, values, &test_error));
        EXPECT(values[0] == lw_splat_point(splat, 1e308, 1, 1) && values[2] == 0);
        lw_splat_destroy(splat);
    }
}

TEST(splat_fields_work_at_the_ends_of_their_ranges)
{
    for (uint32_t trial = 0; trial < 4 * SPLAT_KINDS; trial++) {
        lw_splat_desc desc = full_desc(trial % SPLAT_KINDS);
        uint64_t bits = lwi_key(trial, 1);
        desc.extent = bits & 1 ? 1e-6 : 1e12;
        desc.count = bits & 2 ? 1 : 300;
        desc.min_radius = bits & 4 ? span_of(&desc) / 10000 : span_of(&desc) / 2;
        desc.max_radius = bits & 8 ? desc.min_radius : span_of(&desc) / 2;
        desc.size_exponent = bits & 16 ? 0 : 8;
        desc.cluster_size = bits & 32 ? 1 : 65536;
        desc.cluster_spread = bits & 64 ? 0.01 : 1;
        desc.guide_strength = 100;
        desc.warp = bits & 128 ? 0 : span_of(&desc);
        desc.warp_radius = span_of(&desc) / 2;
        float *values = splat_values(&desc, spread_over(&desc, 4), 4);
        for (int i = 0; i < 4; i++)
            EXPECT(isfinite(values[i]));
    }
}

TEST(a_saved_splat_field_keeps_its_own_table_and_guide)
{
    lw_archive *archive = NULL;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    for (uint32_t kind = 0; kind < SPLAT_KINDS; kind++) {
        lw_splat_desc desc = full_desc(kind);
        double *positions = spread_over(&desc, 100);
        float *wanted = splat_values(&desc, positions, 100), got[100], lent[2][6];
        desc.table = memcpy(lent[0], desc.table, sizeof lent[0]);
        desc.guide = desc.guide ? memcpy(lent[1], guide, sizeof lent[1]) : NULL;
        lw_splat *splat = make_splats(NULL, &desc);
        memset(lent, 0, sizeof lent);
        EXPECT_OK(lw_splat_save(splat, archive, "land", &test_error));
        lw_splat_destroy(splat);
        EXPECT_OK(lw_splat_load(NULL, archive, "land", &splat, &test_error));
        EXPECT_OK(lw_splat_points(splat, positions, 100, got));
        EXPECT(same_bits(got, wanted, 100), "kind %u", kind);
        lw_splat_destroy(splat);
    }
    lw_archive_destroy(archive);
}

TEST(splat_values_never_change)
{
    /* Only exact arithmetic makes these fields and positions, so any C library gives the same. */
    uint64_t hash = 0;
    for (uint32_t kind = 0; kind < 2 * SPLAT_KINDS; kind++) {
        lw_splat_desc desc = splats_on(kind % 3, kind / 3 % 6, kind);
        desc.placement = kind / 18 % 3;
        desc.count = 500;
        if (kind >= SPLAT_KINDS) {
            desc.guide = desc.profile == LW_PROFILE_FAULT ? NULL : guide;
            desc.guide_width = desc.guide_height = 2;
            desc.warp = span_of(&desc) / 32;
            desc.warp_radius = span_of(&desc) / 2;
        }
        float *values = splat_values(&desc, random_numbers(kind, 3 * 50, 0, 1000), 50);
        for (int i = 0; i < 50; i++)
            hash = lwi_draw(hash, lwi_float_bits(values[i]));
    }
    EXPECT(hash == 0xdecd54c72a5d0101u, "%llx", (unsigned long long)hash);
}
