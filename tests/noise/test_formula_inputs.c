/* The host's values, rasters and callbacks in formulas. */
#include "formulas.h"

#include <math.h>

static lw_formula_input_desc named(const char *name, uint32_t kind)
{
    lw_formula_input_desc input;
    lw_formula_input_desc_init(&input, sizeof input);
    input.name = name;
    input.kind = kind;
    return input;
}

static lw_formula_input_desc raster(uint32_t kind)
{
    static const float samples[] = {0, 0.1f, 0.2f, 0.3f, 0.5f, 0.6f, 0.7f, 0.8f};
    lw_formula_input_desc input = named("map", kind);
    input.samples = samples;
    input.columns = 4;
    input.rows = 2;
    input.origin[0] = 100;
    input.step[0] = 10;
    return input;
}

/* Counts its samples, and fails once the count is negative. */
static int32_t slope(void *user, const double *positions, size_t count, float *values)
{
    long *samples = user;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(positions[3 * i] + 10 * positions[3 * i + 1]);
    *samples += (long)count;
    return *samples < 0;
}

static lw_formula_input_desc callback(const char *name, uint32_t kind, long *samples)
{
    lw_formula_input_desc input = named(name, kind);
    input.callback = slope;
    input.user = samples;
    return input;
}

TEST(rasters_are_read_bilinearly_and_wrap_as_their_kind_says)
{
    static const struct {
        uint32_t kind;
        double x, y, z, expected;
    } cases[] = {
        {LW_FORMULA_INPUT_RASTER, 115, 9, 0.5, 0.4}, {LW_FORMULA_INPUT_RASTER, 900, 0, -3, 0.3},
        {LW_FORMULA_INPUT_TILE, 135, 0, 0, 0.15},    {LW_FORMULA_INPUT_TILE, 70, 0, -1, 0.6},
        {LW_FORMULA_INPUT_GLOBE, 0, 0, 5, 0.4},      {LW_FORMULA_INPUT_GLOBE, 1, 9, 0, 0.25},
        {LW_FORMULA_INPUT_GLOBE, 0, -9, -1, 0.65},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        lw_formula_input_desc input = raster(cases[i].kind);
        lw_formula *formula = compile_in(NULL, "map", 3, &input, 1);
        EXPECT(fabs(lw_formula_point(formula, cases[i].x, cases[i].y, cases[i].z) -
                    cases[i].expected) < 1e-6,
               "case %zu", i);
        lw_formula_destroy(formula);
    }
}

TEST(shared_parts_run_once_and_flat_parts_once_a_column)
{
    long solid = 0, flat = 0;
    lw_formula_input_desc inputs[] = {callback("solid", LW_FORMULA_INPUT_CALLBACK, &solid),
                                      callback("flat", LW_FORMULA_INPUT_FLAT_CALLBACK, &flat)};
    lw_formula *formula = compile_in(
        NULL, "translate(solid, 1, 0, 0) + flat * y - translate(solid, 1, 0, 0)", 3, inputs, 2);
    lw_noise_grid_desc box = {sizeof box, {50, 40, 30}, .step = {1, 1, 1}};
    float *grid = test_alloc(50 * 40 * 30, sizeof *grid);
    EXPECT_OK(lw_formula_grid(formula, &box, grid, &test_error));
    EXPECT(solid == 50 * 40 * 30 && flat == 50 * 30);
    EXPECT(grid[50 * 40 * 30 - 1] == 49 * 39);

    solid = -1000000;
    EXPECT_ERROR(lw_formula_grid(formula, &box, grid, &test_error), LW_ERROR_CALLBACK, "callback");
    EXPECT(lw_formula_points(formula, box.origin, 1, grid) == LW_ERROR_CALLBACK);
    lw_formula_destroy(formula);
}

TEST(a_bad_input_is_named)
{
    lw_formula_input_desc inputs[] = {raster(LW_FORMULA_INPUT_TILE),
                                      named("map", LW_FORMULA_INPUT_VALUE)};
    lw_formula_desc desc = {
        .size = sizeof desc, .dimensions = 2, .input_count = 2, .text = "1", .inputs = inputs};
    lw_formula *formula;
    EXPECT_ERROR(lw_formula_create(NULL, &desc, &formula, &test_error), LW_ERROR_ARGUMENT,
                 "two inputs are named \"map\"");
    inputs[1].value = NAN;
    EXPECT_ERROR(lw_formula_create(NULL, &desc, &formula, &test_error), LW_ERROR_ARGUMENT,
                 "input \"map\": value is NaN");
    inputs[0].rows = UINT32_MAX;
    EXPECT_ERROR(lw_formula_create(NULL, &desc, &formula, &test_error), LW_ERROR_ARGUMENT,
                 "columns x rows");
    inputs[0].name = "sea level";
    EXPECT_ERROR(lw_formula_create(NULL, &desc, &formula, &test_error), LW_ERROR_ARGUMENT,
                 "letters, digits");
}

TEST(a_saved_formula_keeps_its_inputs_and_needs_its_callback_again)
{
    long samples = 0;
    lw_formula_input_desc inputs[] = {raster(LW_FORMULA_INPUT_GLOBE),
                                      named("size", LW_FORMULA_INPUT_VALUE),
                                      callback("slope", LW_FORMULA_INPUT_CALLBACK, &samples)};
    inputs[1].value = 7;
    inputs[2].most = 5;
    lw_formula_desc desc = {
        sizeof desc, 3, 99, 3, 0, "map + slope + fbm(scale=size) + splat(count=50, guide=map)",
        inputs};
    lw_formula *formula, *loaded;
    lw_archive *archive;
    EXPECT_OK(lw_formula_create(NULL, &desc, &formula, &test_error));
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_formula_save(formula, archive, "ground", &test_error));
    EXPECT_ERROR(lw_formula_load(NULL, NULL, 0, archive, "ground", &loaded, &test_error),
                 LW_ERROR_NOT_FOUND, "its callback \"slope\"");
    EXPECT_OK(lw_formula_load(NULL, &inputs[2], 1, archive, "ground", &loaded, &test_error));
    for (int x = -20; x < 20; x++)
        EXPECT(lw_formula_point(loaded, x, 0.2, 3) == lw_formula_point(formula, x, 0.2, 3));
    lw_formula_destroy(loaded);

    desc.seed++;
    EXPECT_OK(lw_formula_create(NULL, &desc, &loaded, &test_error));
    EXPECT(lw_formula_point(loaded, 1, 2, 3) != lw_formula_point(formula, 1, 2, 3));
    lw_formula_destroy(loaded);
    lw_formula_destroy(formula);
    lw_archive_destroy(archive);
}
