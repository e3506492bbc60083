/* A formula's values must be finite, within its bounds, and the same from a grid as from points. */
#include "fuzz.h"

static const char *const SEEDS[] = {
    "40 * fbm(octaves=5, scale=300) - y",
    "let a = ridged(scale=9, warp=2, family=simplex); let b = cellular(scale=3); mix(a, b, "
    "smoothstep(0, 4, x))",
    "smooth_min(sphere(2), translate(box(1, 2, 3), 1, 0, 0), 0.5) + torus(3, 1) * cylinder(1, 2)",
    "curve(gradient(), [-1, 0, 0, 2, 1, 3]) + smooth_curve(x, [0, 0, 1, 1]) + terrace(z, 3, 2)",
    "rotate_y(scale(billow(seed=2) + damped(), 2), 0.3) / pow(abs(x), 1.5) + atan2(y, z) - mod(x, "
    "2)",
    "select(log(x) - exp(y), sqrt(z), floor(sin(x) * cos(y))) + clamp(fract(x), 0, 0.5) + map * "
    "level",
    "splat(count=20) + faults(count=9) + at(value(), z, y, x) + remap(length(x, y), 0, 1, 2, 3)",
    "segment(0, 0, 0, 1, 1, 1) + distance(1, 2) + max(x, y, z) # a comment"};

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    for (size_t i = 0; i < sizeof SEEDS / sizeof *SEEDS; i++)
        fuzz_seed((int)i, SEEDS[i], strlen(SEEDS[i]));
    return 0;
}

static void check(const lw_formula *formula, uint32_t dimensions)
{
    lw_noise_grid_desc grid = {sizeof grid, {5, 1, 1}, {0}, {-1.5, 0.25, 2}, {0.75, 1, 1}};
    const double most[3] = {1.5, 0.25, 2};
    float values[5], one, low, high;
    if (lw_formula_grid(formula, &grid, values, NULL) != LW_OK)
        return;
    REQUIRE(lw_formula_bounds(formula, grid.origin, most, &low, &high) == LW_OK);
    for (int i = 0; i < 5; i++) {
        const double at[3] = {-1.5 + 0.75 * i, 0.25, dimensions == 3 ? 2 : 0};
        REQUIRE(lw_formula_points(formula, at, 1, &one) == LW_OK && one == values[i]);
        REQUIRE(low <= one && one <= high && -low <= 2 * LW_FORMULA_MAX_VALUE &&
                high <= 2 * LW_FORMULA_MAX_VALUE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return 0;
    lw_formula_input_desc inputs[2];
    lw_formula_input_desc_init(&inputs[0], sizeof *inputs);
    inputs[1] = inputs[0];
    inputs[0].name = "level";
    inputs[1].name = "map";
    inputs[1].kind = LW_FORMULA_INPUT_RASTER + bytes[0] / 2 % 3;
    inputs[1].columns = inputs[1].rows = 2;
    inputs[1].samples = (const float[]){1, -2, 4, 8};
    char *text = fuzz_copy(bytes + 1, size - 1, 1);
    lw_formula_desc desc = {.size = sizeof desc,
                            .dimensions = 3 - bytes[0] % 2,
                            .input_count = 2,
                            .text = text,
                            .inputs = inputs};
    uint64_t held = fuzz_held();
    lw_formula *formula;
    lw_error error = {0};
    if (lw_formula_create(fuzz_context(), &desc, &formula, &error) == LW_OK)
        check(formula, desc.dimensions);
    REQUIRE(formula || error.message[0]);
    lw_formula_destroy(formula);
    free(text);
    REQUIRE(fuzz_held() == held);
    return 0;
}
