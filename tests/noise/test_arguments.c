/* Bad arguments and saves. */
#include "core/serial.h"
#include "fields.h"

#include <math.h>

#define EXPECT_REFUSED(type, field, value)                                                         \
    do {                                                                                           \
        type##_desc desc;                                                                          \
        type##_desc_init(&desc, sizeof desc);                                                      \
        desc.field = value;                                                                        \
        type *made = NULL; /* NOLINT(bugprone-macro-parentheses): a type */                        \
        EXPECT_ERROR(type##_create(NULL, &desc, &made, &test_error), LW_ERROR_ARGUMENT, #field);   \
        EXPECT(!made);                                                                             \
    } while (0)

TEST(a_bad_noise_field_is_refused_by_name)
{
    EXPECT_REFUSED(lw_noise, dimensions, 4);
    EXPECT_REFUSED(lw_noise, fractal, 99);
    EXPECT_REFUSED(lw_noise, octaves, 0);
    EXPECT_REFUSED(lw_noise, octaves, LW_NOISE_MAX_OCTAVES + 1);
    EXPECT_REFUSED(lw_noise, scale, 0);
    EXPECT_REFUSED(lw_noise, scale, NAN);
    EXPECT_REFUSED(lw_noise, lacunarity, INFINITY);
    EXPECT_REFUSED(lw_noise, gain, -0.1);
    EXPECT_REFUSED(lw_noise, ridge_offset, 0);
    EXPECT_REFUSED(lw_noise, ridge_gain, NAN);
    EXPECT_REFUSED(lw_noise, family, 4);
    EXPECT_REFUSED(lw_noise, cell_result, 4);
    EXPECT_REFUSED(lw_noise, cell_distance, 2);
    EXPECT_REFUSED(lw_noise, jitter, 1.1);
    EXPECT_REFUSED(lw_noise, damping, -1);
    EXPECT_REFUSED(lw_noise, warp, NAN);
    EXPECT_REFUSED(lw_noise, warp_scale, 1e-12);
    EXPECT_REFUSED(lw_noise, warp_octaves, 0);
    EXPECT_REFUSED(lw_noise, period[2], -1);
}

TEST(a_bad_splat_field_is_refused_by_name)
{
    EXPECT_REFUSED(lw_splat, domain, 99);
    EXPECT_REFUSED(lw_splat, count, 0);
    EXPECT_REFUSED(lw_splat, count, UINT32_MAX);
    EXPECT_REFUSED(lw_splat, profile, 99);
    EXPECT_REFUSED(lw_splat, min_radius, -1);
    EXPECT_REFUSED(lw_splat, max_radius, 4);
    EXPECT_REFUSED(lw_splat, size_exponent, NAN);
}

TEST(a_bad_box_is_refused_and_an_empty_one_writes_nothing)
{
    lw_noise *noise = NULL;
    EXPECT_OK(lw_noise_create(NULL, NULL, &noise, &test_error));
    lw_noise_grid_desc boxes[5];
    for (int i = 0; i < 5; i++)
        lw_noise_grid_desc_init(&boxes[i], sizeof boxes[i]);
    boxes[0].origin[1] = NAN;
    boxes[1].step[2] = INFINITY;
    boxes[2].first[0] = INT64_MIN;
    boxes[3].count[0] = boxes[3].count[1] = 1 << 20;
    boxes[4].count[1] = 0;
    static const char *const causes[] = {"origin[1]", "step[2]", "first[0]", "counts"};
    float out = 7;
    for (int i = 0; i < 4; i++)
        EXPECT_ERROR(lw_noise_grid(noise, &boxes[i], &out, &test_error), LW_ERROR_ARGUMENT,
                     causes[i]);
    EXPECT_OK(lw_noise_grid(noise, &boxes[4], &out, &test_error));
    EXPECT_OK(lw_noise_grid(noise, &boxes[4], NULL, &test_error));
    EXPECT_ERROR(lw_noise_grid(noise, NULL, NULL, &test_error), LW_ERROR_ARGUMENT, "out");
    EXPECT(out == 7);
    lw_noise_destroy(noise);
}

TEST(missing_arrays_are_refused_unless_empty)
{
    lw_noise *noise = NULL;
    lw_splat *splat = NULL;
    double position[3] = {1, 2, 3};
    float out = 7;
    EXPECT_OK(lw_noise_create(NULL, NULL, &noise, &test_error));
    EXPECT_OK(lw_splat_create(NULL, NULL, &splat, &test_error));
    EXPECT_OK(lw_noise_points(noise, NULL, 0, NULL));
    EXPECT_OK(lw_splat_points(splat, NULL, 0, NULL));
    EXPECT(lw_noise_points(NULL, position, 1, &out) == LW_ERROR_ARGUMENT);
    EXPECT(lw_noise_points(noise, NULL, 1, &out) == LW_ERROR_ARGUMENT);
    EXPECT(lw_noise_points(noise, position, SIZE_MAX, &out) == LW_ERROR_ARGUMENT);
    EXPECT(lw_splat_points(NULL, position, 1, &out) == LW_ERROR_ARGUMENT);
    EXPECT(lw_splat_points(splat, position, 1, NULL) == LW_ERROR_ARGUMENT);
    EXPECT(lw_splat_points(splat, position, SIZE_MAX, &out) == LW_ERROR_ARGUMENT);
    EXPECT(out == 7 && lw_noise_point(NULL, 1, 2, 3) == 0);
    lw_noise_destroy(noise);
    lw_splat_destroy(splat);
    lw_noise_destroy(NULL);
    lw_splat_destroy(NULL);
}

TEST(loaded_fields_equal_the_saved_ones)
{
    enum {
        COUNT = 200
    };
    lw_noise_desc noise_desc = field_desc(2, UINT64_MAX, 5);
    noise_desc.scale = 3.5;
    noise_desc.lacunarity = 2.2;
    noise_desc.gain = 0.4;
    noise_desc.ridge_offset = 0.7;
    noise_desc.ridge_gain = 1.5;
    lw_splat_desc splat_desc;
    lw_splat_desc_init(&splat_desc, sizeof splat_desc);
    splat_desc.seed = UINT64_MAX;
    lw_archive *archive = NULL;
    lw_noise *noises[2] = {NULL, NULL};
    lw_splat *splats[2] = {NULL, NULL};
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_noise_create(NULL, &noise_desc, &noises[0], &test_error));
    EXPECT_OK(lw_splat_create(NULL, &splat_desc, &splats[0], &test_error));
    EXPECT_OK(lw_noise_save(noises[0], archive, "hills", &test_error));
    EXPECT_OK(lw_splat_save(splats[0], archive, "land", &test_error));
    EXPECT(lw_noise_load(NULL, archive, "land", &noises[1], NULL) != LW_OK && !noises[1]);
    EXPECT_OK(lw_noise_load(NULL, archive, "hills", &noises[1], &test_error));
    EXPECT_OK(lw_splat_load(NULL, archive, "land", &splats[1], &test_error));

    double *positions = random_numbers(1, 3 * COUNT, 0, 30);
    float values[2][2][COUNT];
    for (int i = 0; i < 2; i++) {
        EXPECT_OK(lw_noise_points(noises[i], positions, COUNT, values[i][0]));
        EXPECT_OK(lw_splat_points(splats[i], positions, COUNT, values[i][1]));
        lw_noise_destroy(noises[i]);
        lw_splat_destroy(splats[i]);
    }
    EXPECT(same_bits(values[0], values[1], 2 * COUNT));
    lw_archive_destroy(archive);
}

static void write_ones(lwi_writer *writer, const void *size)
{
    for (size_t i = 0; i < *(const size_t *)size; i++)
        lwi_write(writer, "\xff", 1);
}

TEST(a_section_of_nonsense_is_damaged_at_any_length)
{
    lw_archive *archive = NULL;
    lw_noise *noise = NULL;
    lw_splat *splat = NULL;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    for (size_t size = 0; size < 80; size++) {
        EXPECT_OK(lwi_archive_store(archive, "a", "NOIS", 1, write_ones, &size, &test_error));
        EXPECT_OK(lwi_archive_store(archive, "b", "SPLT", 1, write_ones, &size, &test_error));
        EXPECT_ERROR(lw_noise_load(NULL, archive, "a", &noise, &test_error), LW_ERROR_DAMAGED,
                     "\"a\"");
        EXPECT_ERROR(lw_splat_load(NULL, archive, "b", &splat, &test_error), LW_ERROR_DAMAGED,
                     "\"b\"");
    }
    EXPECT(!noise && !splat);
    lw_archive_destroy(archive);
}
