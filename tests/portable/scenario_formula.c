/* A formula with every kind of step, through a save, on a grid and over a box. */
#include "scenario.h"

#include <world/noise.h>

static const char text[] =
    "let a = fbm(octaves=2, scale=9); let b = splat(count=20, domain=tile, table=[1, 0.2, 0]);"
    "let c = smooth_curve(a, [-1, 0, 0, 1, 1, 5]) + terrace(9 * a, 3) + pow(abs(a), b);"
    "let d = rotate_y(box(2, 3, 1) + map, 0.3) + a * 1e-25 * 1e-14 * 1e17 * 1e17;"
    "smooth_min(c, d, 2) + select(b, sin(x), log(a)) / 1e17 + mix(fract(a), exp(a), atan2(y, z))";

lw_status scenario_formula(lw_context *context, uint64_t *hash, lw_error *error)
{
    const float samples[] = {1, 2, 3, 5, 8, 13};
    lw_formula_input_desc map = {sizeof map, LW_FORMULA_INPUT_TILE, .step = {2, 3},    .columns = 3,
                                 .rows = 2,  .name = "map",         .samples = samples};
    lw_formula_desc desc = {sizeof desc, 3, 4, 1, 0, text, &map};
    lw_noise_grid_desc box = {sizeof box, {19, 5, 3}, .origin = {-5, -1, 2}, .step = {0.7, 0.6, 3}};
    float values[19 * 5 * 3 + 2] = {0};
    lw_formula *formula = NULL, *loaded = NULL;
    lw_archive *archive = NULL;
    lw_status status = lw_formula_create(context, &desc, &formula, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_formula_save(formula, archive, "formula", error);
    if (status == LW_OK)
        status = lw_formula_load(context, NULL, 0, archive, "formula", &loaded, error);
    if (status == LW_OK)
        status = lw_formula_grid(loaded, &box, values + 2, error);
    if (status == LW_OK)
        status = lw_formula_bounds(loaded, box.origin, box.step, &values[0], &values[1]);
    scenario_fold(hash, values, sizeof values);
    lw_formula_destroy(formula);
    lw_formula_destroy(loaded);
    lw_archive_destroy(archive);
    return status;
}
