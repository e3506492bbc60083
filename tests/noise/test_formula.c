/* The formula language: what it means, and how it reports mistakes. */
#include "formulas.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static float value_of(const char *text, double x, double y, double z)
{
    lw_formula *formula = compile(text, 3);
    float value = lw_formula_point(formula, x, y, z);
    lw_formula_destroy(formula);
    return value;
}

TEST(functions_equal_the_same_sums_written_in_c)
{
    const double x = 1.5, y = -2.25, z = 4;
    const struct {
        const char *text;
        double expected;
    } cases[] = {
        {"1 + 2 * x - y / 3 - -z", 1 + 2 * x - y / 3 + z},
        {"(x < y) + 2 * (x > y) + 4 * (x <= 1.5) + 8 * (x >= 2)", 6},
        {"let a = x + 1; let a = a * a; a - z; # a comment", 2.25},
        {"\xef\xbb\xbf.5e1 +\r\n// another\r\n pi", 5 + 4 * atan(1)},
        {"abs(y) + sqrt(z) + floor(y) + fract(y)", 2.25 + 2 - 3 + 0.75},
        {"sin(x) + cos(y) + exp(x) + log(z)", sin(x) + cos(y) + exp(x) + log(z)},
        {"pow(z, x) + atan2(y, x) + mod(y, 2)", 8 + atan2(y, x) + 1.75},
        {"min(x, z, y) + max(y, z, x) + clamp(z, 0, x)", y + z + x},
        {"mix(x, z, 0.2) + select(y, 10, 20) + remap(x, 1, 2, 10, 30)", 2 + 20 + 20},
        {"smoothstep(1, 3, x) + smoothstep(3, 1, x) * 2", 0.15625 + 2 * 0.84375},
        {"smooth_min(x, z, 1) + smooth_min(x, x, 2) + smooth_max(x, x, 2)", x + 1 + 2},
        {"terrace(z + 1.9, 4, 2) + terrace(x - 0.25, 4) + terrace(x, 4)", 6 + 1 + 1.5},
        {"curve(x, [0, 0, 1, 10, 3, 30, 9, 0]) + curve(y, [0, 7, 1, 9])", 15 + 7},
        {"smooth_curve(x, [1, 0, 3, 8])", 8 * 0.15625},
        {"at(x * 100 + y * 10 + z, z, 1, y)", 410 + y},
        {"translate(x + y + z, 1, 2, 3) + scale(x, 3) + scale(z, 1, 1, 8)", x + y + z - 6 + 1},
        {"rotate_y(x, pi / 2) + 10 * rotate_x(y, pi / 2) + 100 * rotate_z(x, pi / 2)",
         -z + 10 * z + 100 * y},
        {"let x = 9; translate(x + z, 1, 1, 1)", 12},
        {"length(3, z) + distance(x, 1) + distance(0, y, 2)", 5 + 3 + 2.5},
        {"sphere(1)", sqrt(x * x + y * y + z * z) - 1},
        {"box(1, 5, 3) + box(5, 5, 5)", hypot(0.5, 1) - 1},
        {"cylinder(9, 2) + torus(3, 1)", 0.25 + hypot(hypot(x, z) - 3, y) - 1},
        {"segment(0, -9, 0, 0, 9, 0) + segment(x, 0, z, x, 5, z)", hypot(x, z) + 2.25},
        {"sqrt(y) + 0 / (x - x) + (1 / (x - x) > 1e17) + (log(y) < -1e17)", 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        float got = value_of(cases[i].text, x, y, z);
        EXPECT(fabs(got - cases[i].expected) < 1e-5, "%s gives %g", cases[i].text, got);
    }
}

TEST(coordinates_keep_their_detail_at_a_planets_radius)
{
    EXPECT(fabs(value_of("sphere(6371000) + 0 * fbm()", 0, 6371000.001, 0) - 0.001) < 1e-8);
}

TEST(a_formula_samples_the_fields_that_the_c_interface_makes)
{
    lw_noise_desc ridges;
    lw_noise_desc_init(&ridges, sizeof ridges);
    ridges.fractal = LW_FRACTAL_RIDGED;
    ridges.octaves = 6;
    ridges.scale = 900;
    lw_noise *noise;
    lw_splat *splat;
    EXPECT_OK(lw_noise_create(NULL, &ridges, &noise, &test_error));
    EXPECT_OK(lw_splat_create(NULL, NULL, &splat, &test_error));
    lw_formula *formula =
        compile("let land = splat(count=4000);"
                "land + 0.3 * ridged(octaves=6, scale=900) * smoothstep(0, 0.4, land)",
                3);
    for (uint64_t i = 0; i < 500; i++) {
        double x = spread(i, 0) * 1e4, y = spread(i, 1) * 1e4, z = spread(i, 2) * 1e4;
        double land = lw_splat_point(splat, x, y, z), t = fmin(fmax(land / 0.4, 0), 1);
        double expected = land + 0.3 * lw_noise_point(noise, x, y, z) * t * t * (3 - 2 * t);
        EXPECT(fabs(lw_formula_point(formula, x, y, z) - expected) < 1e-6);
    }
    lw_formula_destroy(formula);
    lw_noise_destroy(noise);
    lw_splat_destroy(splat);
}

static void expect_mistake(const char *text, uint32_t line, uint32_t column, const char *words)
{
    lw_formula_desc desc = {.size = sizeof desc, .dimensions = 3, .text = text};
    lw_formula *formula;
    lw_status status = lw_formula_create(NULL, &desc, &formula, &test_error);
    EXPECT(!formula && test_error.line == line && (column == 0 || test_error.column == column),
           "%s", test_error.message);
    EXPECT_ERROR(status, LW_ERROR_ARGUMENT, words);
}

TEST(a_mistake_has_its_line_its_column_and_the_nearest_name)
{
    expect_mistake("let land = 1;\r\n  lnad * 2", 2, 3,
                   "unknown name \"lnad\"; the nearest is \"land\"");
    expect_mistake("1 + Rigded()", 1, 5, "unknown function \"Rigded\"; the nearest is \"ridged\"");
    expect_mistake("fbm(octave=3)", 1, 5, "the nearest is \"octaves\"");
    expect_mistake("fbm(family=simplx)", 1, 12, "the nearest is \"simplex\"");
    expect_mistake("2 * fbm(octaves=99)", 1, 5, "octaves is 99; it must be from 1 to 64");
    expect_mistake("fbm(octaves=2.5)", 1, 13, "a whole number");
    expect_mistake("fbm(scale=x)", 1, 11, "scale must not depend on the position");
    expect_mistake("fbm(5)", 1, 5, "a named argument");
    expect_mistake("fbm + 1", 1, 1, "needs brackets");
    expect_mistake("clamp(x, 1)", 1, 1, "clamp takes 3 arguments, not 2");
    expect_mistake("curve(x, [1, 2, 0, 3])", 1, 10, "inputs rising");
    expect_mistake("# \xc3\xa9\n(x \xe2\x88\x92 1)", 2, 4,
                   "expected \")\", but found \"\xe2\x88\x92\"");
    expect_mistake("1,5", 1, 2, "expected an operator or the end");
    expect_mistake("1e99", 1, 1, "beyond the limit");
    expect_mistake("", 1, 1, "the formula ends");
}

static char *repeated(const char *start, const char *part, int count, const char *end)
{
    size_t size = strlen(start) + (size_t)count * (strlen(part) + 8) + strlen(end) + 1;
    char *text = test_alloc(size, 1);
    size_t at = (size_t)snprintf(text, size, "%s", start);
    for (int i = 0; i < count; i++)
        at += (size_t)snprintf(text + at, size - at, part, i);
    snprintf(text + at, size - at, "%s", end);
    return text;
}

TEST(a_formula_that_is_too_deep_or_too_large_is_refused)
{
    expect_mistake(repeated("", "(", 100000, "x"), 1, 66, "nested more than 64 deep");
    expect_mistake(repeated("", "abs(", 60000, "x"), 1, 0, "nested");
    expect_mistake(repeated("", "fbm(gain=", 20000, "1"), 1, 0, "nested");
    expect_mistake(repeated("", "abs(", 100000, "x"), 0, 0, "the formula's length");
    expect_mistake(repeated("y", "+x", 100000, ""), 1, 0, "more than 4096");
    expect_mistake(repeated("let f = sin(x);", "let f = at(f, f, y, z);", 40, "f"), 1, 0,
                   "more than 4096");
    expect_mistake(repeated("0", "+fbm(seed=%d)", 300, ""), 1, 0, "more than 256 different");
    expect_mistake(repeated("x", "+%d", 300, ""), 0, 0, "more than 256 numbers");
    EXPECT(value_of(repeated("", "-", 100001, "x"), 2, 0, 0) == -2);
    EXPECT(value_of(repeated("x", "+%d", 250, ""), 1, 0, 0) == 1 + 249 * 125);
}

TEST(no_cut_or_changed_text_does_harm)
{
    const char *whole =
        "let a = splat(count=9, domain=tile, table=[1, 0], radius=[40, 90]);\n"
        "smooth_curve(a, [0, 1, 2, 3]) - box(1, 2, -3e0) * max(y, fbm(period=4) < 0)";
    size_t length = strlen(whole), compiled = 0;
    char *text = test_alloc(length + 1, 1);
    for (uint64_t i = 0; i < 4000; i++) {
        memcpy(text, whole, length + 1);
        text[lw_random(i, 0, 0) % length] = whole[lw_random(i, 1, 0) % (length + 1)];
        lw_formula_desc desc = {.size = sizeof desc, .dimensions = 3, .text = text};
        lw_formula *formula;
        lw_status status = lw_formula_create(NULL, &desc, &formula, &test_error);
        EXPECT(status == LW_OK ? isfinite(lw_formula_point(formula, 1, 2, 3)) : test_error.line > 0,
               "%s", text);
        compiled += status == LW_OK;
        lw_formula_destroy(formula);
    }
    EXPECT(compiled > 100 && compiled < 3000);
}
