/* Every way to sample a field gives the same bits. */
#include "core/maths.h"
#include "core/random.h"
#include "core/sort.h"
#include "fields.h"
#include "noise/lattice.h"

#include <float.h>
#include <pthread.h>

static size_t box_samples(const lw_noise_grid_desc *box, uint32_t dimensions)
{
    return (size_t)box->count[0] * box->count[1] * (dimensions == 3 ? box->count[2] : 1);
}

static double *box_positions(const lw_noise_grid_desc *box, uint32_t dimensions)
{
    size_t count = box_samples(box, dimensions);
    double *positions = test_alloc(count * dimensions, sizeof *positions);
    for (size_t i = 0; i < count; i++)
        for (size_t axis = 0, rest = i; axis < dimensions; rest /= box->count[axis++]) {
            int64_t index = box->first[axis] + (int64_t)(rest % box->count[axis]);
            positions[i * dimensions + axis] = box->origin[axis] + (double)index * box->step[axis];
        }
    return positions;
}

static lw_noise_grid_desc random_box(uint64_t key)
{
    static const double steps[] = {0.01, 0.1, 0.3, -0.3, 1, 1, -1, 2, 7.7, 0, 0.05, 1e307};
    static const double origins[] = {0, -3.3, 1e7, 0.5, -1e12, 17, 1e18};
    lw_noise_grid_desc box;
    lw_noise_grid_desc_init(&box, sizeof box);
    for (int axis = 0; axis < 3; axis++) {
        box.count[axis] = 1 + lwi_below(key, axis, 36);
        box.first[axis] = (int64_t)lwi_below(key, 3 + axis, 40) - 20;
        box.step[axis] = steps[lwi_below(key, 6 + axis, LWI_COUNT(steps))];
        box.origin[axis] = origins[lwi_below(key, 9 + axis, LWI_COUNT(origins))];
    }
    return box;
}

TEST(grids_equal_points_at_every_level)
{
    for (int trial = 0; trial < 30 * FIELD_KINDS; trial++) {
        lw_noise_desc desc = field_desc(trial % FIELD_KINDS, trial, 1 + trial % 3);
        lw_noise_grid_desc box = random_box(lwi_key(trial, 0));
        size_t count = box_samples(&box, desc.dimensions);
        float *wanted = field_points(NULL, &desc, box_positions(&box, desc.dimensions), count);
        for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
            lw_context *context = test_context(1, level);
            if (!context)
                continue;
            lw_noise *noise = NULL;
            float *values = test_alloc(count + 1, sizeof *values);
            values[count] = 7;
            EXPECT_OK(lw_noise_create(context, &desc, &noise, &test_error));
            EXPECT_OK(lw_noise_grid(noise, &box, values, &test_error));
            EXPECT(same_bits(values, wanted, count), "trial %d, level %u", trial, level);
            EXPECT(values[count] == 7);
            lw_noise_destroy(noise);
            lw_context_destroy(context);
        }
    }
}

/* Finds two cells, counted from the origin, whose low ends have one key. */
static void find_twin_cells(const lw_noise *noise, int axis, uint32_t twins[2])
{
    enum {
        CELLS = 1 << 19
    };
    uint64_t *items = test_alloc(2 * CELLS, sizeof *items);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        vu keys[2];
        lwi_lattice_keys(noise->octaves, axis, noise->octaves[0].first_cell[axis] + cell, keys);
        items[cell] = (uint64_t)keys[0] << 32 | cell;
    }
    lwi_sort(items, items + CELLS, CELLS);
    size_t i = 1;
    while (i < CELLS && items[i] >> 32 != items[i - 1] >> 32)
        i++;
    EXPECT(i < CELLS);
    twins[0] = (uint32_t)items[i - 1];
    twins[1] = (uint32_t)items[i];
}

TEST(a_grid_tells_apart_cells_that_share_a_key)
{
    lw_noise_desc desc = field_desc(1, 1, 1);
    lw_noise *noise = NULL;
    EXPECT_OK(lw_noise_create(NULL, &desc, &noise, &test_error));
    for (int axis = 1; axis < 3; axis++) {
        uint32_t twins[2];
        find_twin_cells(noise, axis, twins);
        lw_noise_grid_desc box;
        lw_noise_grid_desc_init(&box, sizeof box);
        box.count[axis] = 2;
        box.origin[axis] = twins[0] - noise->octaves[0].shift[axis];
        box.step[axis] = twins[1] - twins[0];
        float values[2];
        EXPECT_OK(lw_noise_grid(noise, &box, values, &test_error));
        EXPECT(same_bits(values, field_points(NULL, &desc, box_positions(&box, 3), 2), 2));
    }
    lw_noise_destroy(noise);
}

/* Ordinary coordinates, with every size and kind of double among them. */
static double *awkward_numbers(size_t count)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY, DBL_MAX, -0.0, 5e-324, -0x1p51, 0x1p52};
    double *numbers = random_numbers(4, count, 0, 20);
    for (size_t i = 0; i < count; i += 7)
        numbers[i] = i % 5 ? ldexp(numbers[i], (int)(i % 120) - 10) : odd[i / 35 % LWI_COUNT(odd)];
    return numbers;
}

TEST(arrays_equal_single_points_at_every_level)
{
    enum {
        COUNT = 3000
    };
    double *positions = awkward_numbers(3 * COUNT + 1);
    for (int kind = 0; kind < FIELD_KINDS; kind++) {
        lw_noise_desc desc = field_desc(kind, 21, 5);
        float *wanted = field_points(NULL, &desc, positions, COUNT);
        for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
            lw_context *context = test_context(1, level);
            if (!context)
                continue;
            EXPECT(same_bits(field_points(context, &desc, positions, COUNT), wanted, COUNT));
            lw_noise *noise = NULL;
            EXPECT_OK(lw_noise_create(context, &desc, &noise, &test_error));
            for (size_t i = 0; i < COUNT; i++) {
                const double *p = positions + i * desc.dimensions;
                float value = lw_noise_point(noise, p[0], p[1], p[2]);
                EXPECT(same_bits(&value, &wanted[i], 1));
            }
            lw_noise_destroy(noise);
            lw_context_destroy(context);
        }
    }
}

TEST(nothing_is_written_past_an_array_of_any_length)
{
    enum {
        MOST = 530,
        GUARD = 32
    };
    /* Each array ends where this block does, so a sanitizer sees a read past it too. */
    double *end = random_numbers(5, 3 * MOST, 0, 9) + 3 * MOST;
    lw_splat_desc splat_desc;
    lw_splat_desc_init(&splat_desc, sizeof splat_desc);
    splat_desc.count = 20;
    for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
        lw_context *context = test_context(1, level);
        if (!context)
            continue;
        lw_noise *noises[2] = {NULL, NULL};
        lw_splat *splat = NULL;
        for (int kind = 0; kind < 2; kind++) {
            lw_noise_desc desc = field_desc(kind, 1, 1);
            EXPECT_OK(lw_noise_create(context, &desc, &noises[kind], &test_error));
        }
        EXPECT_OK(lw_splat_create(context, &splat_desc, &splat, &test_error));
        for (size_t trial = 0; trial < 3 * (MOST + 1); trial++) {
            size_t count = trial / 3, kind = trial % 3;
            float out[MOST + GUARD];
            for (size_t i = 0; i < count + GUARD; i++)
                out[i] = NAN;
            EXPECT_OK(kind < 2 ? lw_noise_points(noises[kind], end - (2 + kind) * count, count, out)
                               : lw_splat_points(splat, end - 3 * count, count, out));
            for (size_t i = 0; i < count + GUARD; i++)
                EXPECT(!isnan(out[i]) == (i < count));
        }
        lw_noise_destroy(noises[0]);
        lw_noise_destroy(noises[1]);
        lw_splat_destroy(splat);
        lw_context_destroy(context);
    }
}

enum {
    JOBS = 16,
    SHARE = 300
};

typedef struct shared_fields {
    lw_noise *noise;
    lw_splat *splat;
    const double *positions;
    float values[JOBS][2][SHARE];
} shared_fields;

static void *sample_shared(void *data)
{
    shared_fields *fields = data;
    for (size_t i = 0; i < JOBS; i++) {
        const double *positions = fields->positions + 3 * SHARE * i;
        lw_noise_points(fields->noise, positions, SHARE, fields->values[i][0]);
        lw_splat_points(fields->splat, positions, SHARE, fields->values[i][1]);
    }
    return NULL;
}

THREAD_TEST(threads_can_share_a_field)
{
    enum {
        THREADS = 4
    };
    shared_fields *each = test_alloc(THREADS + 1, sizeof *each);
    EXPECT_OK(lw_noise_create(NULL, NULL, &each->noise, &test_error));
    EXPECT_OK(lw_splat_create(NULL, NULL, &each->splat, &test_error));
    each->positions = random_numbers(6, 3 * SHARE * JOBS, 0, 9);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        each[i + 1] = *each;
        EXPECT(pthread_create(&threads[i], NULL, sample_shared, &each[i + 1]) == 0);
    }
    sample_shared(each);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        EXPECT(same_bits(each[i + 1].values, each->values, JOBS * 2 * SHARE));
    }
    lw_noise_destroy(each->noise);
    lw_splat_destroy(each->splat);
}

static uint64_t fold_values(uint64_t hash, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = lwi_draw(hash, lwi_float_bits(values[i]));
    return hash;
}

/* Saves and shared seeds depend on these. If one fails, mend the code and keep the number. */
TEST(values_never_change)
{
    enum {
        COUNT = 2000
    };
    double *positions = awkward_numbers(3 * COUNT);
    uint64_t noise_hash = 0, splat_hash = 0;
    for (int kind = 0; kind < FIELD_KINDS; kind++) {
        lw_noise_desc desc = field_desc(kind, 42, 40);
        noise_hash = fold_values(noise_hash, field_points(NULL, &desc, positions, COUNT), COUNT);
    }
    for (uint32_t trial = 0; trial < 4; trial++) {
        lw_splat_desc desc;
        lw_splat_desc_init(&desc, sizeof desc);
        desc.profile = trial % 2;
        desc.size_exponent = trial;
        lw_splat *splat = NULL;
        float values[COUNT];
        EXPECT_OK(lw_splat_create(NULL, &desc, &splat, &test_error));
        EXPECT_OK(lw_splat_points(splat, positions, COUNT, values));
        splat_hash = fold_values(splat_hash, values, COUNT);
        lw_splat_destroy(splat);
    }
    EXPECT(noise_hash == 0x91bfa483c39c40f7u && splat_hash == 0xaa8e65073fd554ecu, "%llx and %llx",
           (unsigned long long)noise_hash, (unsigned long long)splat_hash);
}
