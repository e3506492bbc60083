/* Locating, sampling and resampling. */
#include "fixtures.h"

static float sample(const lw_surface *surface, lwi_vec3 position)
{
    double xyz[3] = {position.x, position.y, position.z};
    float value = 0;
    EXPECT(lw_surface_sample(surface, "v", xyz, 1, &value, NULL) == LW_OK);
    return value;
}

static void check_locate(lw_surface *surface)
{
    enum {
        COUNT = 300
    };
    lwi_vec3 positions[COUNT];
    uint32_t cells[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        positions[i] = random_position(surface, i);
    EXPECT_OK(lw_surface_locate(surface, (const void *)positions, COUNT, cells, &test_error));
    for (uint32_t i = 0; i < COUNT; i++) {
        double found = distance_to(surface, cells[i], positions[i]);
        for (uint32_t cell = 0; cell < surface->count; cell++)
            EXPECT(found <= distance_to(surface, cell, positions[i]) + 1e-9);
    }
}

TEST(the_cell_at_a_position_has_the_nearest_centre)
{
    for_small_grids(check_locate);
    for (uint32_t cells = 100; cells <= 100000; cells *= 10) {
        lw_surface *sphere = make(sphere_desc(cells, cells));
        check_locate(sphere);
        lw_surface_destroy(sphere);
    }
}

TEST(a_hint_never_changes_the_cell_even_at_a_corner)
{
    lw_surface *sphere = make(sphere_desc(5000, 2));
    for (uint32_t cell = 0; cell < sphere->count; cell++) {
        double xyz[3 * LW_SURFACE_MAX_NEIGHBOURS];
        EXPECT_OK(lw_surface_list_corners(sphere, cell, xyz, LW_SURFACE_MAX_NEIGHBOURS, NULL));
        lwi_vec3 corner = {xyz[0], xyz[1], xyz[2]};
        lwi_ring ring = lwi_surface_ring(sphere, cell);
        uint32_t found = lwi_surface_locate(sphere, corner, LW_NO_CELL);
        for (uint32_t k = 0; k < ring.count; k++)
            EXPECT(lwi_surface_locate(sphere, corner, cell + (uint32_t)ring.step[k]) == found);
    }
    lw_surface_destroy(sphere);
}

static void check_sampling(lw_surface *surface)
{
    const float *values = set_noise(surface);
    for (uint32_t cell = 0; cell < surface->count; cell++)
        EXPECT(sample(surface, lwi_surface_position(surface, cell)) == values[cell]);

    /* Short steps along a long line cross every kind of edge and seam. */
    lwi_vec3 from = random_position(surface, 1), to = random_position(surface, 2);
    if (surface->kind != LW_SURFACE_SPHERE)
        to = lwi_add(from, (lwi_vec3){2.3 * surface->width, 0, 1.7 * surface->depth});
    uint32_t steps = (uint32_t)(200 * lwi_length(lwi_sub(to, from)) / surface->spacing);
    float before = sample(surface, from);
    for (uint32_t i = 1; i <= steps; i++) {
        float value =
            sample(surface, lwi_add(from, lwi_scale(lwi_sub(to, from), (double)i / steps)));
        EXPECT(value >= 0 && value <= 1 && fabsf(value - before) < 0.05f);
        before = value;
    }
}

TEST(sampling_is_continuous_and_exact_at_centres)
{
    for_small_grids(check_sampling);
    for (uint32_t cells = 100; cells <= 10000; cells *= 10) {
        lw_surface *sphere = make(sphere_desc(cells, 1));
        check_sampling(sphere);
        lw_surface_destroy(sphere);
    }
}

TEST(a_stencils_weights_give_back_its_position)
{
    for (uint32_t kind = LW_SURFACE_SPHERE; kind <= LW_SURFACE_HEX_FLAT; kind++) {
        lw_surface *surface = make(kind ? grid_desc(kind, 8, 6, 3) : sphere_desc(3000, 4));
        uint32_t hint = LW_NO_CELL;
        for (uint32_t i = 0; i < 50000; i++) {
            lwi_vec3 position = random_position(surface, i), miss = {0, 0, 0};
            lwi_stencil stencil;
            lwi_surface_stencil(surface, position, &hint, &stencil);
            double total = 0;
            for (int k = 0; k < 4; k++) {
                lwi_vec3 centre = lwi_surface_position(surface, stencil.cell[k]);
                lwi_vec3 offset = lwi_surface_offset(surface, position, centre);
                EXPECT(stencil.weight[k] >= 0);
                miss = lwi_add(miss, lwi_scale(offset, stencil.weight[k]));
                total += stencil.weight[k];
            }
            if (kind == LW_SURFACE_SPHERE)
                miss = lwi_cross(miss, lwi_unit(position));
            EXPECT(fabs(total - 1) < 1e-6 && lwi_length(miss) < 1e-6 * surface->spacing);
        }
        lw_surface_destroy(surface);
    }
}

TEST(latitude_and_longitude_follow_the_stated_axes)
{
    lw_surface *sphere = make(sphere_desc(100, 0)), *map = make(grid_desc(1, 8, 4, 0));
    double lat_lon[] = {0, 0, 0, PI / 2, PI / 2, 0, -0.3, -2.5}, xyz[12], back[8];
    EXPECT_OK(lw_surface_from_lat_lon(sphere, lat_lon, 4, xyz, &test_error));
    EXPECT(fabs(xyz[2] - 6371000) + fabs(xyz[3] - 6371000) + fabs(xyz[7] - 6371000) < 1e-6);
    EXPECT_OK(lw_surface_to_lat_lon(sphere, xyz, 4, back, &test_error));
    EXPECT(fabs(back[6] + 0.3) + fabs(back[7] + 2.5) < 1e-14);
    EXPECT_OK(lw_surface_from_lat_lon(map, lat_lon, 4, xyz, &test_error));
    EXPECT(xyz[0] == 120 && xyz[3] == 180 && xyz[8] == 0);
    EXPECT_OK(lw_surface_to_lat_lon(map, xyz, 4, back, &test_error));
    EXPECT(fabs(back[6] + 0.3) + fabs(back[7] + 2.5) < 1e-14);
    lat_lon[0] = 45;
    EXPECT_ERROR(lw_surface_from_lat_lon(sphere, lat_lon, 1, xyz, &test_error), LW_ERROR_ARGUMENT,
                 "latitude is 45");
    lw_surface_destroy(sphere);
    lw_surface_destroy(map);
}

TEST(wild_positions_are_refused_or_land_on_a_cell)
{
    for (uint32_t kind = LW_SURFACE_SPHERE; kind <= LW_SURFACE_HEX_FLAT; kind++) {
        lw_surface *surface = make(kind ? grid_desc(kind, 4, 4, kind) : sphere_desc(100, 4));
        set_noise(surface);
        double xyz[] = {0, 0, 0, 1e18, 0, -1e18, 1e-310, 0, 0, 1, 2, NAN};
        uint32_t cells[4] = {LW_NO_CELL};
        float values[3];
        EXPECT_ERROR(lw_surface_locate(surface, xyz, 4, cells, &test_error), LW_ERROR_ARGUMENT,
                     "z of position 3");
        EXPECT(cells[0] == LW_NO_CELL);
        EXPECT_OK(lw_surface_locate(surface, xyz, 3, cells, &test_error));
        EXPECT_OK(lw_surface_sample(surface, "v", xyz, 3, values, &test_error));
        for (int i = 0; i < 3; i++)
            EXPECT(cells[i] < surface->count && values[i] >= 0 && values[i] <= 1);
        lw_surface_destroy(surface);
    }
}

/* A smooth field on the globe, with no symmetry. */
static float field_at(const lw_surface *surface, uint32_t cell)
{
    double latitude, longitude;
    lwi_surface_lat_lon(surface, lwi_surface_position(surface, cell), &latitude, &longitude);
    lwi_vec3 v = lwi_direction(latitude, longitude);
    return (float)(v.x + 0.5 * v.y + 0.7 * v.z * v.y - 0.3 * v.z);
}

static void set_field(lw_surface *surface)
{
    float *values = test_alloc(surface->count, sizeof *values);
    for (uint32_t cell = 0; cell < surface->count; cell++)
        values[cell] = field_at(surface, cell);
    EXPECT_OK(lw_surface_set_layer(surface, "v", LW_LAYER_F32, values, surface->count, NULL));
}

THREAD_TEST(a_smooth_field_survives_resampling_between_any_two_kinds)
{
    lw_context *context = test_context(3, LW_SIMD_BEST);
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t source = i / 4, target = i % 4;
        lw_surface *from = make(source ? grid_desc(source, 201, 100, 0) : sphere_desc(15000, 1));
        lw_surface_desc desc = target ? grid_desc(target, 110, 55, 0) : sphere_desc(5000, 2);
        lw_surface *to;
        EXPECT_OK(lw_surface_create(context, &desc, &to, &test_error));
        set_field(from);
        for (uint32_t mode = LW_RESAMPLE_SMOOTH; mode <= LW_RESAMPLE_MEAN; mode++) {
            EXPECT_OK(lw_surface_resample(from, "v", to, "w", mode, &test_error));
            const float *values = lwi_surface_layer(to, "w", LW_LAYER_F32);
            bool exact = mode == LW_RESAMPLE_SMOOTH && (source < 2 || target == 0);
            for (uint32_t cell = 0; cell < to->count; cell++) {
                float miss = fabsf(values[cell] - field_at(to, cell));
                EXPECT(miss < (exact ? 0.006 : 0.05), "%u to %u, mode %u: %g", source, target, mode,
                       miss);
            }
        }
        lw_surface_destroy(from);
        lw_surface_destroy(to);
    }
    lw_context_destroy(context);
}

TEST(a_map_has_no_seam_on_the_globe)
{
    lw_surface *sphere = make(sphere_desc(100000, 1));
    for (uint32_t kind = LW_SURFACE_GRID; kind <= LW_SURFACE_HEX_FLAT; kind++) {
        lw_surface *map = make(grid_desc(kind, 5, 3, 0));
        set_noise(map);
        EXPECT_OK(lw_surface_resample(map, "v", sphere, NULL, LW_RESAMPLE_SMOOTH, &test_error));
        const float *values = lwi_surface_layer(sphere, "v", LW_LAYER_F32);
        for (uint32_t cell = 0; cell < sphere->count; cell++) {
            lwi_ring ring = lwi_surface_ring(sphere, cell);
            for (uint32_t k = 0; k < ring.count; k++)
                EXPECT(fabsf(values[cell] - (values + cell)[ring.step[k]]) < 0.08f);
        }
        lw_surface_destroy(map);
    }
    lw_surface_destroy(sphere);
}

TEST(a_mean_is_the_mean_of_the_cells_inside)
{
    lw_surface *fine = make(sphere_desc(100000, 1)), *coarse = make(sphere_desc(150, 2));
    const float *values = set_noise(fine);
    EXPECT_OK(lw_surface_resample(fine, "v", coarse, NULL, LW_RESAMPLE_MEAN, &test_error));
    const float *means = lwi_surface_layer(coarse, "v", LW_LAYER_F32);
    double sums[150] = {0}, areas[150] = {0};
    for (uint32_t cell = 0; cell < fine->count; cell++) {
        uint32_t owner = lwi_surface_locate(coarse, fine->directions[cell], LW_NO_CELL);
        sums[owner] += values[cell] * fine->areas[cell];
        areas[owner] += fine->areas[cell];
    }
    /* The means themselves scatter by 0.011. */
    for (uint32_t cell = 0; cell < coarse->count; cell++)
        EXPECT(fabs(means[cell] - sums[cell] / areas[cell]) < 0.011);
    lw_surface_destroy(fine);
    lw_surface_destroy(coarse);
}

TEST(a_mean_between_square_grids_keeps_the_total)
{
    for (uint32_t i = 0; i < 50; i++) {
        lw_surface *from = make(grid_desc(1, 1 + lwi_below(1, i, 60), 1 + lwi_below(2, i, 60), 0));
        lw_surface *to = make(grid_desc(1, 1 + lwi_below(3, i, 20), 1 + lwi_below(4, i, 20), 0));
        const float *values = set_noise(from);
        EXPECT_OK(lw_surface_resample(from, "v", to, NULL, LW_RESAMPLE_MEAN, &test_error));
        const float *means = lwi_surface_layer(to, "v", LW_LAYER_F32);
        double difference = 0;
        for (uint32_t cell = 0; cell < from->count; cell++)
            difference += (double)values[cell] / from->count;
        for (uint32_t cell = 0; cell < to->count; cell++)
            difference -= (double)means[cell] / to->count;
        EXPECT(fabs(difference) < 1e-7);
        lw_surface_destroy(from);
        lw_surface_destroy(to);
    }
}

static void check_identity(lw_surface *surface)
{
    const float *values = set_noise(surface);
    for (uint32_t mode = LW_RESAMPLE_SMOOTH; mode <= LW_RESAMPLE_MEAN; mode++) {
        EXPECT_OK(lw_surface_resample(surface, "v", surface, NULL, mode, &test_error));
        const void *after = lwi_surface_layer(surface, "v", LW_LAYER_F32);
        EXPECT(!memcmp(after, values, surface->count * sizeof *values));
    }
}

TEST(resampling_to_the_same_cells_changes_nothing)
{
    for_small_grids(check_identity);
    lw_surface *sphere = make(sphere_desc(2000, 1));
    check_identity(sphere);
    lw_surface_destroy(sphere);
}

TEST(integer_layers_are_resampled_by_the_nearest_cell_alone)
{
    lw_surface *from = make(grid_desc(1, 2, 1, 0)), *to = make(sphere_desc(500, 0));
    const uint32_t wide[] = {0xfffffff1, 0x7f800001};
    const uint8_t narrow[] = {3, 200};
    EXPECT_OK(lw_surface_set_layer(from, "wide", LW_LAYER_U32, wide, 2, &test_error));
    EXPECT_OK(lw_surface_set_layer(from, "narrow", LW_LAYER_U8, narrow, 2, &test_error));
    EXPECT_ERROR(lw_surface_resample(from, "wide", to, NULL, LW_RESAMPLE_MEAN, &test_error),
                 LW_ERROR_ARGUMENT, "integers");
    EXPECT_OK(lw_surface_resample(from, "wide", to, NULL, LW_RESAMPLE_NEAREST, &test_error));
    EXPECT_OK(lw_surface_resample(from, "narrow", to, NULL, LW_RESAMPLE_NEAREST, &test_error));
    const uint32_t *wides = lwi_surface_layer(to, "wide", LW_LAYER_U32);
    const uint8_t *narrows = lwi_surface_layer(to, "narrow", LW_LAYER_U8);
    for (uint32_t cell = 0; cell < to->count; cell++) {
        bool east = to->directions[cell].x > 0;
        EXPECT(wides[cell] == wide[east] && narrows[cell] == narrow[east]);
    }
    lw_surface_destroy(from);
    lw_surface_destroy(to);
}
