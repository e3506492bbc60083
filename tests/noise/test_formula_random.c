/* Random formulas: every way to sample one gives the same bits, within its bounds. */
#include "formulas.h"

#include "core/maths.h"
#include "scenario.h"

#include <stdio.h>

typedef struct writer {
    char text[8192];
    size_t length;
    uint64_t seed, draws;
} writer;

/* Each @ stands for another expression. */
static const char *const branches[] = {"(@ + @)",
                                       "(@ - @)",
                                       "(@ * @)",
                                       "(@ / @)",
                                       "(@ < @)",
                                       "(@ * 1e17)",
                                       "(@ * 1e-29)",
                                       "abs(@)",
                                       "sqrt(@)",
                                       "floor(@)",
                                       "fract(@)",
                                       "sin(@)",
                                       "cos(@)",
                                       "exp(@)",
                                       "log(@)",
                                       "pow(@, @)",
                                       "atan2(@, @)",
                                       "min(@, @)",
                                       "max(@, @)",
                                       "mix(@, @, @)",
                                       "select(@, @, @)",
                                       "smooth_min(@, @, @)",
                                       "smoothstep(@)",
                                       "terrace(@, @)",
                                       "curve(@, [-1, 2, 0, -3, 2, 5])",
                                       "smooth_curve(@, [-1, 2, 0, 3, 1, 9, 2, 0])",
                                       "translate(@, @, 1, 0)",
                                       "rotate_y(@, 0.4)",
                                       "scale(@, 3)",
                                       "length(@, @)"};

static const char *const leaves[] = {"x",
                                     "y",
                                     "z",
                                     "0",
                                     "2.5",
                                     "-0.3",
                                     "map",
                                     "tile",
                                     "globe",
                                     "fbm(octaves=2, scale=9)",
                                     "ridged(octaves=2, dimensions=2, scale=5)",
                                     "simplex(scale=4)",
                                     "cellular(scale=7)",
                                     "splat(count=30)",
                                     "splat(count=40, domain=plane, extent=60, profile=cone)",
                                     "box(3, 4, 5)"};

static void write_expression(writer *out, int depth)
{
    uint64_t draw = lw_random(out->seed, 0, out->draws++);
    const char *form = depth == 0 || draw % 8 == 0 ? leaves[draw / 8 % LWI_COUNT(leaves)]
                                                   : branches[draw / 8 % LWI_COUNT(branches)];
    for (; *form; form++) {
        if (*form == '@')
            write_expression(out, depth - 1);
        else
            out->text[out->length++] = *form;
    }
}

static lw_formula *random_formula(lw_context *context, uint64_t seed, writer *out)
{
    static const char *const names[] = {"map", "tile", "globe"};
    float samples[6 * 5];
    for (size_t i = 0; i < LWI_COUNT(samples); i++)
        samples[i] = (float)(4 * spread(5, i));
    lw_formula_input_desc inputs[3];
    for (uint32_t i = 0; i < 3; i++)
        inputs[i] = (lw_formula_input_desc){sizeof inputs[i],   LW_FORMULA_INPUT_RASTER + i,
                                            .origin = {-7, -5}, .step = {3, 2},
                                            .columns = 6,       .rows = 5,
                                            .name = names[i],   .samples = samples};
    *out = (writer){.seed = seed};
    write_expression(out, 1 + (int)(seed % 4));
    return compile_in(context, out->text, seed % 5 ? 3 : 2, inputs, 3);
}

static lw_noise_grid_desc random_box(uint64_t seed)
{
    lw_noise_grid_desc box = {.size = sizeof box};
    for (uint64_t axis = 0; axis < 3; axis++) {
        uint64_t draw = lw_random(seed, 1, axis);
        box.count[axis] = 1 + (uint32_t)(draw % (axis == seed % 3 ? 40 : 6));
        box.first[axis] = (int64_t)(draw >> 60) - 8;
        box.origin[axis] = seed % 7 ? 10 * spread(seed, axis) : 0;
        box.step[axis] = seed % 31 ? pow(10, spread(seed, 3) * 2 - 1.5) : 1e17;
    }
    if (seed % 5 == 0)
        box.count[2] = 1;
    return box;
}

static size_t size_of(const lw_noise_grid_desc *box)
{
    return (size_t)box->count[0] * box->count[1] * box->count[2];
}

TEST(point_array_and_grid_agree_and_stay_within_the_bounds)
{
    for (uint64_t seed = 0; seed < 3000; seed++) {
        writer text;
        lw_formula *formula = random_formula(NULL, seed, &text);
        lw_noise_grid_desc box = random_box(seed);
        size_t count = size_of(&box), dimensions = seed % 5 ? 3 : 2;
        double positions[3 * 40 * 36 + 1] = {0};
        float grid[40 * 36], array[40 * 36], low, high;
        for (size_t i = 0; i < count; i++) {
            for (size_t axis = 0, rest = i; axis < dimensions; rest /= box.count[axis++])
                positions[i * dimensions + axis] =
                    box.origin[axis] +
                    (double)(box.first[axis] + (int64_t)(rest % box.count[axis])) * box.step[axis];
        }
        EXPECT_OK(lw_formula_grid(formula, &box, grid, &test_error));
        EXPECT_OK(lw_formula_points(formula, positions, count, array));
        EXPECT_OK(lw_formula_bounds(formula, positions, positions + (count - 1) * dimensions, &low,
                                    &high));
        for (size_t i = 0; i < count; i++) {
            EXPECT(lwi_float_bits(grid[i]) == lwi_float_bits(array[i]), "%s", text.text);
            EXPECT(grid[i] >= low && grid[i] <= high && fabsf(grid[i]) <= LW_FORMULA_MAX_VALUE,
                   "%s: %g is not from %g to %g", text.text, grid[i], low, high);
        }
        EXPECT(lw_formula_point(formula, positions[0], positions[1], positions[2]) == grid[0]);
        EXPECT(isfinite(lw_formula_point(formula, NAN, -INFINITY, 1e300)));
        lw_formula_destroy(formula);
    }
}

static uint64_t hash_of_many(uint32_t level)
{
    lw_context *context = test_context(1, level);
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        writer text;
        lw_formula *formula = random_formula(context, seed, &text);
        lw_noise_grid_desc box = random_box(seed);
        float grid[40 * 36];
        EXPECT_OK(lw_formula_grid(formula, &box, grid, &test_error));
        scenario_fold(&hash, grid, size_of(&box) * sizeof *grid);
        lw_formula_destroy(formula);
    }
    lw_context_destroy(context);
    return hash;
}

TEST(formulas_give_one_hash_at_every_level_and_with_flush_to_zero)
{
    uint64_t plain = hash_of_many(LW_SIMD_PLAIN);
    for (uint32_t level = LW_SIMD_BASELINE; level <= LW_SIMD_AVX512; level++)
        EXPECT(hash_of_many(level) == plain, "level %u", level);
    scenario_flush_to_zero();
    EXPECT(hash_of_many(LW_SIMD_BEST) == plain);
}

TEST(a_wide_floor_joins_across_its_blocks)
{
    lw_formula *formula = compile("fbm(scale=40) + splat(count=200, extent=300) + x - 2 * z", 2);
    lw_noise_grid_desc box = {sizeof box, {300, 270, 1}, .step = {1, 1, 1}};
    float *grid = test_alloc(size_of(&box), sizeof *grid);
    EXPECT_OK(lw_formula_grid(formula, &box, grid, &test_error));
    for (int i = 0; i < 300 * 270; i += 7) {
        int row = i / 300;
        EXPECT(grid[i] == lw_formula_point(formula, i % 300, row, 0));
    }
    lw_formula_destroy(formula);
}

TEST(bounds_rule_out_most_chunks_that_the_ground_misses)
{
    lw_formula *formula = compile("60 * fbm(octaves=4, scale=400, dimensions=2) - y", 3);
    int undecided = 0;
    for (uint64_t column = 0; column < 100; column++) {
        for (int level = -10; level < 10; level++) {
            double least[3] = {1e4 * spread(column, 0), 8 * level, 1e4 * spread(column, 1)};
            double most[3] = {least[0] + 8, least[1] + 8, least[2] + 8};
            float low, high;
            EXPECT_OK(lw_formula_bounds(formula, least, most, &low, &high));
            undecided += low <= 0 && high >= 0;
        }
    }
    /* The noise's whole range would leave 16 of each column's 20. */
    EXPECT(undecided >= 100 && undecided < 400, "%d", undecided);
    lw_formula_destroy(formula);
}
