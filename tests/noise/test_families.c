/* What every family and fractal must do, with and without a warp and a period. */
#include "core/maths.h"
#include "core/random.h"
#include "fields.h"
#include "noise/lattice.h"

#include <float.h>

/* Every family, fractal and number of dimensions; plain, warped, periodic and both. */
enum {
    VARIANTS = 4 * 4 * 2 * 4
};

static lw_noise_desc variant(int number)
{
    uint64_t key = lwi_key(number, 1);
    lw_noise_desc desc = field_desc(number % 2, number, 1 + lwi_below(key, 0, 3));
    desc.family = number / 2 % 4;
    desc.fractal = number / 8 % 4;
    if (desc.family == LW_FAMILY_CELLULAR && desc.fractal == LW_FRACTAL_DAMPED)
        desc.fractal = LW_FRACTAL_FBM;
    desc.cell_result = lwi_below(key, 1, 4);
    desc.cell_distance = lwi_below(key, 2, 2);
    desc.jitter = lwi_below(key, 3, 2) ? 1 : 0.6;
    desc.scale = 0.7 + lwi_uniform(key, 4);
    desc.damping = 2 * lwi_uniform(key, 5);
    desc.ridge_offset = 0.5 + lwi_uniform(key, 6);
    if (number / 32 % 2) {
        desc.warp = 0.8;
        desc.warp_scale = 2 * lwi_below(key, 7, 2);
        desc.warp_octaves = 1 + lwi_below(key, 8, 2);
    }
    for (int axis = 0; axis < 3 && number / 64 % 2; axis++)
        desc.period[axis] = 0.75 + 1.25 * lwi_below(key, 9 + axis, 6);
    return desc;
}

static lw_noise *make(lw_context *context, const lw_noise_desc *desc)
{
    lw_noise *noise = NULL;
    EXPECT_OK(lw_noise_create(context, desc, &noise, &test_error));
    return noise;
}

static double *odd_numbers(size_t count)
{
    static const double odd[] = {NAN, INFINITY, -DBL_MAX, -0.0, 5e-324, -0x1p51, 0x1p70, 1e9};
    double *numbers = random_numbers(4, count, 0, 20);
    for (size_t i = 0; i < count; i += 13)
        numbers[i] = odd[i / 13 % LWI_COUNT(odd)];
    return numbers;
}

TEST(every_call_at_every_level_gives_the_same_bits)
{
    enum {
        WIDTH = 19,
        HEIGHT = 18,
        DEPTH = 3,
        COUNT = WIDTH * HEIGHT * DEPTH
    };
    const lw_noise_grid_desc box = {
        sizeof box, {WIDTH, HEIGHT, DEPTH}, {-5, 0, 9}, {0, 1e7, -3}, {0.3, 0.1, -0.7}};
    double *odd = odd_numbers(3 * COUNT), *regular = test_alloc(3 * COUNT, sizeof *regular);
    float *values = test_alloc(COUNT, sizeof *values);
    float *gradients = test_alloc(6 * COUNT, sizeof *gradients), *plain = gradients + 3 * COUNT;
    for (int number = 0; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        size_t dimensions = desc.dimensions == 2 ? 2 : 3,
               count = dimensions == 2 ? WIDTH * HEIGHT : COUNT;
        for (size_t i = 0; i < count; i++)
            for (size_t a = 0, rest = i; a < dimensions; rest /= box.count[a++])
                regular[i * dimensions + a] =
                    box.origin[a] +
                    (double)(box.first[a] + (int64_t)(rest % box.count[a])) * box.step[a];
        float *on_grid = field_points(NULL, &desc, regular, count);
        float *wanted = field_points(NULL, &desc, odd, count);
        for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
            lw_context *context = test_context(1, level);
            if (!context)
                continue;
            lw_noise *noise = make(context, &desc);
            EXPECT_OK(lw_noise_grid(noise, &box, values, &test_error));
            EXPECT(same_bits(values, on_grid, count), "variant %d, level %u", number, level);
            EXPECT_OK(lw_noise_points(noise, odd, count, values));
            EXPECT(same_bits(values, wanted, count), "variant %d, level %u", number, level);
            for (size_t i = 0; i < 50; i++) {
                const double *p = odd + i * dimensions;
                values[i] = lw_noise_point(noise, p[0], p[1], p[2]);
            }
            EXPECT(same_bits(values, wanted, 50));
            if (desc.family != LW_FAMILY_CELLULAR) {
                float *out = level == LW_SIMD_PLAIN ? plain : gradients;
                EXPECT_OK(lw_noise_gradients(noise, odd, count, values, out));
                EXPECT(same_bits(values, wanted, count), "variant %d, level %u", number, level);
                EXPECT(same_bits(out, plain, count * dimensions), "variant %d", number);
            }
            lw_noise_destroy(noise);
            lw_context_destroy(context);
        }
    }
}

TEST(a_position_that_is_not_finite_gives_zero_and_a_huge_one_stays_in_range)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY, 1e300, -0x1p53, 3e15};
    for (int number = 0; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        lw_noise *noise = make(NULL, &desc);
        for (size_t i = 0; i < desc.dimensions * LWI_COUNT(odd); i++) {
            double p[3] = {0.3, 0.4, 0.5}, x = odd[i / desc.dimensions];
            p[i % desc.dimensions] = x;
            float value = lw_noise_point(noise, p[0], p[1], p[2]), g[3] = {0, 0, 0};
            EXPECT(isfinite(x) ? fabsf(value) <= 1 : value == 0, "variant %d", number);
            if (desc.family != LW_FAMILY_CELLULAR)
                EXPECT_OK(lw_noise_gradients(noise, p, 1, NULL, g));
            for (int a = 0; a < 3; a++)
                EXPECT(isfinite(x) ? isfinite(g[a]) : g[a] == 0, "variant %d", number);
        }
        lw_noise_destroy(noise);
    }
}

TEST(each_family_fills_its_range_and_a_smooth_one_is_never_clipped)
{
    enum {
        COUNT = 300000
    };
    double *positions = random_numbers(2, 3 * COUNT, 0, 3000);
    for (int kind = 0; kind < 2 * (3 + 8); kind++) {
        lw_noise_desc desc = field_desc(kind % 2, 5, 1);
        desc.family = LWI_MIN(kind / 2, LW_FAMILY_CELLULAR);
        desc.cell_result = kind / 2 % 4;
        desc.cell_distance = kind / 2 >= 7;
        float *values = field_points(NULL, &desc, positions, COUNT), low = 0, high = 0;
        size_t clipped = 0;
        for (size_t i = 0; i < COUNT; i++) {
            low = fminf(low, values[i]);
            high = fmaxf(high, values[i]);
            clipped += fabsf(values[i]) == 1;
        }
        EXPECT(low >= -1 && low < -0.75 && high > 0.75 && high <= 1, "kind %d: %g to %g", kind, low,
               high);
        EXPECT(clipped <= (desc.family == LW_FAMILY_CELLULAR ? COUNT / 2000 : 0), "kind %d: %zu",
               kind, clipped);
    }
}

/* A jump shows as a step that no shorter stride makes smaller. */
TEST(fields_are_continuous_across_cells_and_periods)
{
    enum {
        COUNT = 20000
    };
    double *line = test_alloc(3 * COUNT, sizeof *line);
    for (int number = 0; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        desc.cell_result %= LW_NOISE_CELL_VALUE;
        desc.damping = 0.1;
        desc.octaves = 1;
        static const double stride[3] = {5e-4, -4.3e-4, 3.7e-4};
        for (size_t i = 0; i < COUNT; i++)
            for (size_t a = 0; a < LWI_MIN(desc.dimensions, 3); a++)
                line[i * desc.dimensions + a] = ((double)i - COUNT / 2.0) * stride[a];
        float *values = field_points(NULL, &desc, line, COUNT);
        double most = (desc.warp > 0 ? 0.04 : 0.01) * (desc.fractal ? 4 : 1);
        for (size_t i = 1; i < COUNT; i++)
            EXPECT(fabsf(values[i] - values[i - 1]) < most, "variant %d, step %zu", number, i);
    }
}

TEST(a_field_repeats_exactly_after_its_period)
{
    enum {
        COUNT = 300
    };
    double *here = random_numbers(3, 3 * COUNT, 0, 9), there[3 * COUNT];
    for (size_t i = 0; i < 3 * COUNT; i++)
        here[i] = floor(here[i] * 4096) / 4096;
    for (int number = VARIANTS / 2; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        for (size_t i = 0; i < 3 * COUNT; i++)
            there[i] =
                here[i] + desc.period[i % desc.dimensions] * ((double)lwi_below(1, i, 9) - 4);
        float *values = field_points(NULL, &desc, here, COUNT);
        EXPECT(same_bits(values, field_points(NULL, &desc, there, COUNT), COUNT), "variant %d",
               number);
        EXPECT(deviation_of(values, COUNT) > 0 || desc.cell_result == LW_NOISE_CELL_VALUE ||
               desc.family == LW_FAMILY_VALUE);
    }
}

TEST(a_period_of_billions_of_cells_has_no_seam)
{
    for (uint32_t family = 0; family <= LW_FAMILY_CELLULAR; family++) {
        lw_noise_desc desc = field_desc(0, 1, 1);
        desc.family = family;
        desc.period[0] = 5e9 + 0.3;
        lw_noise *noise = make(NULL, &desc);
        /* Positions are brought into one period at about this place. */
        double cut = desc.period[0] * (0.5 + 1 / LWI_PI);
        for (int y = 0; y < 20; y++)
            EXPECT(fabsf(lw_noise_point(noise, cut - 1e-3, y, 0) -
                         lw_noise_point(noise, cut + 1e-3, y, 0)) < 0.02);
        lw_noise_destroy(noise);
    }
}

TEST(gradients_match_finite_differences)
{
    enum {
        COUNT = 300
    };
    const double h = 2e-4;
    double *positions = random_numbers(7, 3 * COUNT, 0, 9);
    for (int number = 0; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        if (desc.family == LW_FAMILY_CELLULAR)
            continue;
        lw_noise *noise = make(NULL, &desc);
        float gradients[3 * COUNT];
        EXPECT_OK(lw_noise_gradients(noise, positions, COUNT, NULL, gradients));
        size_t misses = 0, dimensions = desc.dimensions;
        for (size_t i = 0; i < COUNT * dimensions; i++) {
            double p[3] = {0, 0, 0};
            memcpy(p, positions + i - i % dimensions, dimensions * sizeof *p);
            p[i % dimensions] += h;
            double above = lw_noise_point(noise, p[0], p[1], p[2]);
            p[i % dimensions] -= 2 * h;
            double slope = (above - lw_noise_point(noise, p[0], p[1], p[2])) / (2 * h);
            misses += fabs(slope - gradients[i]) > 0.01 + 0.005 * fabs(slope);
        }
        /* A few differences straddle a crease. */
        bool creased = desc.fractal == LW_FRACTAL_RIDGED || desc.fractal == LW_FRACTAL_BILLOW;
        EXPECT(misses <= (creased ? COUNT / 15 : 0), "variant %d: %zu", number, misses);
        lw_noise_destroy(noise);
    }
}

TEST(billow_and_damped_follow_their_formulas)
{
    enum {
        COUNT = 500
    };
    double *positions = random_numbers(8, 3 * COUNT, 0, 9);
    for (uint32_t family = 0; family < LW_FAMILY_CELLULAR; family++) {
        lw_noise_desc desc = field_desc(1, 3, 1);
        desc.family = family;
        desc.damping = 3;
        lw_noise *noise = make(NULL, &desc);
        float values[COUNT], gradients[COUNT][3];
        EXPECT_OK(lw_noise_gradients(noise, positions, COUNT, values, (float *)gradients));
        lw_noise_destroy(noise);
        desc.fractal = LW_FRACTAL_BILLOW;
        float *billow = field_points(NULL, &desc, positions, COUNT);
        desc.fractal = LW_FRACTAL_DAMPED;
        float *damped = field_points(NULL, &desc, positions, COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            const float *g = gradients[i];
            EXPECT(fabsf(billow[i] - (2 * fabsf(values[i]) - 1)) < 1e-6);
            EXPECT(fabsf(damped[i] -
                         values[i] / (1 + 3 * (g[0] * g[0] + g[1] * g[1] + g[2] * g[2]))) < 1e-6);
        }
    }
}

/* Looks at every site within four cells, in doubles. */
static double cellular_by_brute_force(const lw_noise *noise, const double *position)
{
    static const double reach[2][2][3] = {{{1.05, 1.25, 1.1}, {1.4, 1.6, 1.35}},
                                          {{1.05, 1.2, 0.95}, {1.6, 1.75, 1.4}}};
    const lw_noise_desc *desc = &noise->desc;
    const lwi_octave *octave = noise->octaves;
    int dimensions = desc->dimensions == 2 ? 2 : 3;
    double middles[3][9], nearest = INFINITY, second = INFINITY, value = 0;
    uint32_t keys[3][9];
    for (int a = 0; a < dimensions; a++) {
        double at = position[a] * octave->frequency[a] + octave->shift[a];
        for (int i = 0; i < 9; i++) {
            int64_t cell = (int64_t)floor(at) + i - 4, wrap = octave->wrap[a];
            middles[a][i] = (double)cell - at;
            cell = wrap ? (cell % wrap + wrap) % wrap : cell;
            keys[a][i] = lwi_lattice_key(a, (uint32_t)cell + octave->first_cell[a]);
        }
    }
    for (int cell = 0; cell < (dimensions == 2 ? 81 : 729); cell++) {
        int index[3] = {cell % 9, cell / 9 % 9, cell / 81};
        uint32_t key = 0;
        for (int a = 0; a < dimensions; a++)
            key ^= keys[a][index[a]];
        uint32_t hash = lwi_lattice_mix(key);
        double distance = 0;
        for (int a = 0; a < dimensions; a++) {
            double d = middles[a][index[a]] + (int32_t)(hash << 11 * a) * 0x1p-32 * desc->jitter;
            distance += desc->cell_distance ? fabs(d) : d * d;
        }
        if (distance < nearest)
            value = lwi_lattice_value(hash);
        second = LWI_MIN(second, LWI_MAX(nearest, distance));
        nearest = LWI_MIN(nearest, distance);
    }
    if (desc->cell_result == LW_NOISE_CELL_VALUE)
        return value;
    if (desc->cell_distance == LW_DISTANCE_EUCLIDEAN) {
        nearest = sqrt(nearest);
        second = sqrt(second);
    }
    double results[3] = {nearest, second, second - nearest};
    return fmin(2 * results[desc->cell_result] /
                        reach[dimensions - 2][desc->cell_distance][desc->cell_result] -
                    1,
                1);
}

TEST(cellular_noise_equals_brute_force)
{
    enum {
        COUNT = 6000
    };
    double *positions = random_numbers(9, 3 * COUNT, 0, 500);
    for (int kind = 0; kind < 2 * 4 * 2 * 3; kind++) {
        lw_noise_desc desc = field_desc(kind % 2, kind, 1);
        desc.family = LW_FAMILY_CELLULAR;
        desc.cell_result = kind / 2 % 4;
        desc.cell_distance = kind / 8 % 2;
        desc.jitter = kind / 16 == 1 ? 0.4 : 1;
        for (int a = 0; a < 3 && kind / 16 == 2; a++)
            desc.period[a] = 2 + 3 * a;
        /* With one lane, no sample is helped by the cells that another visits. */
        lw_context *context = test_context(1, LW_SIMD_PLAIN);
        lw_noise *noise = make(context, &desc);
        size_t count = kind < 16 ? COUNT : COUNT / 10;
        float *values = field_points(context, &desc, positions, count);
        for (size_t i = 0; i < count; i++)
            EXPECT(fabs(values[i] -
                        cellular_by_brute_force(noise, positions + i * desc.dimensions)) < 2e-6,
                   "kind %d, sample %zu", kind, i);
        lw_noise_destroy(noise);
        lw_context_destroy(context);
    }
}

TEST(no_sample_leaves_the_bounds_of_its_box)
{
    enum {
        SIDE = 5,
        BOXES = 150
    };
    for (int number = 0; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        lw_noise *noise = make(NULL, &desc);
        for (int trial = 0; trial < BOXES; trial++) {
            uint64_t key = lwi_key(number, trial);
            lw_noise_grid_desc box = {.size = sizeof box, .count = {SIDE, SIDE, SIDE}};
            double most[3], size = trial % 10 ? ldexp(1, -(int)lwi_below(key, 9, 12)) : 0;
            for (int a = 0; a < 3; a++) {
                box.origin[a] = (lwi_uniform(key, a) - 0.5) * (trial % 7 ? 100 : 1e13);
                box.step[a] = lwi_below(key, 6 + a, 3) ? size * lwi_uniform(key, 3 + a) : 0;
                most[a] = box.origin[a] + (SIDE - 1) * box.step[a];
            }
            float low, high, values[SIDE * SIDE * SIDE];
            EXPECT_OK(lw_noise_bounds(noise, box.origin, most, &low, &high));
            EXPECT_OK(lw_noise_grid(noise, &box, values, &test_error));
            EXPECT(low >= -1 && high <= 1);
            for (int i = 0; i < SIDE * SIDE * (desc.dimensions == 2 ? 1 : SIDE); i++)
                EXPECT(low <= values[i] && values[i] <= high, "variant %d, box %d", number, trial);
            bool stepped =
                desc.family == LW_FAMILY_CELLULAR && desc.cell_result == LW_NOISE_CELL_VALUE;
            EXPECT(size > 0 || trial % 7 == 0 || stepped || high - low < 0.01, "variant %d: %g",
                   number, high - low);
        }
        lw_noise_destroy(noise);
    }
}

static double pick(uint64_t key, uint64_t index, double a, double b, double c)
{
    return (const double[]){a, b, c}[lwi_below(key, index, 3)];
}

TEST(descriptors_at_their_limits_keep_their_bounds_and_their_bits)
{
    lw_context *plain = test_context(1, LW_SIMD_PLAIN);
    for (int trial = 0; trial < 40 * VARIANTS; trial++) {
        uint64_t key = lwi_key(trial, 2);
        lw_noise_desc desc = variant(trial % VARIANTS);
        desc.octaves = (uint32_t)pick(key, 0, 1, 5, LW_NOISE_MAX_OCTAVES);
        desc.scale = pick(key, 1, 1e-9, 1, 1e15);
        desc.lacunarity = pick(key, 2, 1, 2, 16);
        desc.gain = pick(key, 3, 0, 0.5, 1);
        desc.ridge_offset = pick(key, 4, 0.01, 1, 4);
        desc.ridge_gain = pick(key, 5, 0, 2, 16);
        desc.damping = pick(key, 6, 1e-300, 1, 1000);
        desc.jitter = pick(key, 7, 0, 1e-30, 1);
        desc.warp *= pick(key, 8, 1e-300, 1, 1e15);
        for (int a = 0; a < 3; a++)
            desc.period[a] = desc.period[a] > 0 ? pick(key, 9 + a, 1e-9, 3, 1e15) : 0;
        double corners[2][3];
        for (int a = 0; a < 3; a++) {
            corners[0][a] = lwi_uniform(key, 12 + a) * pick(key, 15, -1e-6, 50, 1e14);
            corners[1][a] = corners[0][a] + pick(key, 16, 0, 1e-11, 0.01);
        }
        lw_noise *noise = make(plain, &desc), *widest = make(NULL, &desc);
        float low, high;
        EXPECT_OK(lw_noise_bounds(noise, corners[0], corners[1], &low, &high));
        for (int i = 0; i < 2; i++) {
            const double *p = corners[i];
            float value = lw_noise_point(noise, p[0], p[1], p[2]);
            EXPECT(low <= value && value <= high, "trial %d", trial);
            EXPECT(value == lw_noise_point(widest, p[0], p[1], p[2]), "trial %d", trial);
        }
        lw_noise_destroy(noise);
        lw_noise_destroy(widest);
    }
    lw_context_destroy(plain);
}

TEST(bounds_take_endless_boxes_and_refuse_disordered_ones)
{
    lw_noise_desc desc = field_desc(0, 1, 3);
    lw_noise *noise = make(NULL, &desc);
    double least[3] = {1, 2, -INFINITY}, most[3] = {1.01, 2.01, INFINITY};
    float low, high;
    EXPECT_OK(lw_noise_bounds(noise, least, most, &low, &high));
    EXPECT(high - low < 0.1);
    most[0] = INFINITY;
    EXPECT_OK(lw_noise_bounds(noise, least, most, &low, &high));
    EXPECT(low == -1 && high == 1);
    most[0] = 0;
    EXPECT(lw_noise_bounds(noise, least, most, &low, &high) == LW_ERROR_ARGUMENT);
    most[0] = NAN;
    EXPECT(lw_noise_bounds(noise, least, most, &low, &high) == LW_ERROR_ARGUMENT);
    EXPECT(lw_noise_bounds(noise, least, NULL, &low, &high) == LW_ERROR_ARGUMENT);
    lw_noise_destroy(noise);
}

TEST(cellular_noise_refuses_what_needs_slopes)
{
    lw_noise_desc desc = field_desc(0, 1, 1);
    desc.family = LW_FAMILY_CELLULAR;
    lw_noise *noise = make(NULL, &desc);
    float gradient[2];
    EXPECT(lw_noise_gradients(noise, (double[]){1, 2}, 1, NULL, gradient) == LW_ERROR_ARGUMENT);
    lw_noise_destroy(noise);
    desc.fractal = LW_FRACTAL_DAMPED;
    EXPECT_ERROR(lw_noise_create(NULL, &desc, &noise, &test_error), LW_ERROR_ARGUMENT, "damped");
}

TEST(a_save_keeps_every_field_of_the_descriptor)
{
    lw_archive *archive = NULL;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    for (int number = 0; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        lw_noise *noise = make(NULL, &desc), *loaded = NULL;
        EXPECT_OK(lw_noise_save(noise, archive, "field", &test_error));
        EXPECT_OK(lw_noise_load(NULL, archive, "field", &loaded, &test_error));
        EXPECT(same_bits(&loaded->desc, &desc, sizeof desc / sizeof(float)));
        lw_noise_destroy(noise);
        lw_noise_destroy(loaded);
    }
    lw_archive_destroy(archive);
}

/* Saves and shared seeds depend on these. If this fails, mend the code and keep the number. */
TEST(family_values_never_change)
{
    enum {
        COUNT = 300
    };
    double *positions = odd_numbers(3 * COUNT);
    uint64_t hash = 0;
    for (int number = 0; number < VARIANTS; number++) {
        lw_noise_desc desc = variant(number);
        float *values = field_points(NULL, &desc, positions, COUNT);
        for (size_t i = 0; i < COUNT; i++)
            hash = lwi_draw(hash, lwi_float_bits(values[i]));
    }
    EXPECT(hash == 0x3cda6143f349af9cu, "%llx", (unsigned long long)hash);
}
