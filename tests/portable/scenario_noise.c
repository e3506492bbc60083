/* Each kind of field, saved, loaded and sampled at ordinary and awkward positions. */
#include "scenario.h"

#include <math.h>
#include <world/noise.h>

enum {
    POINTS = 150,
    WIDTH = 19,
    HEIGHT = 18,
    DEPTH = 3
};

/* The first points lie close together; the rest are scattered, with odd numbers among them. */
static void make_positions(double positions[3 * POINTS])
{
    static const double odd[] = {NAN, -INFINITY, 1e300, -0x1.8p52, 3e15, 1e7, 5e-324, -0.0, 1e-40};
    for (size_t i = 0; i < 3 * POINTS; i++) {
        double number = (double)(int32_t)(lw_random(1, 3, i) >> 40) * 0x1p-20 - 8;
        positions[i] = i < 3 * 64 ? 1 + number / 64 : number;
    }
    for (size_t i = 0; i < sizeof odd / sizeof *odd; i++)
        positions[3 * 70 + 7 * i] = odd[i];
}

static lw_status sample_noise(const lw_noise *noise, const double *positions, uint64_t *hash,
                              lw_error *error)
{
    float values[WIDTH * HEIGHT * DEPTH] = {0};
    lw_status status = lw_noise_points(noise, positions, POINTS, values);
    scenario_fold(hash, values, POINTS * sizeof *values);

    const lw_noise_grid_desc box = {
        sizeof box, {WIDTH, HEIGHT, DEPTH}, {-5, 0, 9}, {0, 1e7, -3}, {0.3, 0.1, -0.7}};
    if (status == LW_OK)
        status = lw_noise_grid(noise, &box, values, error);
    scenario_fold(hash, values, sizeof values);

    const double most[3] = {0.02, 1e7 + 0.01, -3};
    if (status == LW_OK)
        status = lw_noise_bounds(noise, box.origin, most, &values[0], &values[1]);
    scenario_fold(hash, values, 2 * sizeof *values);
    return status;
}

static lw_status sample_gradients(const lw_noise *noise, const double *positions, uint64_t *hash)
{
    float gradients[3 * POINTS] = {0};
    lw_status status = lw_noise_gradients(noise, positions, POINTS, NULL, gradients);
    scenario_fold(hash, gradients, sizeof gradients);
    return status;
}

/* Past the first four kinds, which are gradient noise, each family comes in both dimensions. */
static void choose_family(uint32_t kind, lw_noise_desc *desc)
{
    static const uint32_t fractals[] = {LW_FRACTAL_DAMPED, LW_FRACTAL_BILLOW, LW_FRACTAL_RIDGED,
                                        LW_FRACTAL_DAMPED, LW_FRACTAL_FBM,    LW_FRACTAL_BILLOW};
    desc->family = kind / 2 - 1;
    desc->fractal = fractals[kind - 4];
    desc->octaves = 3;
    desc->cell_result = kind % 2 ? LW_NOISE_CELL_DIFFERENCE : LW_NOISE_CELL_VALUE;
    desc->cell_distance = kind % 2 ? LW_DISTANCE_EUCLIDEAN : LW_DISTANCE_MANHATTAN;
    desc->warp = kind % 3 == 1 ? 0.9 : 0;
    desc->period[kind % 2] = kind % 3 == 2 ? 0 : 5.3;
}

static lw_status run_noise(lw_context *context, lw_archive *archive, uint32_t kind,
                           const double *positions, uint64_t *hash, lw_error *error)
{
    lw_noise_desc desc;
    lw_noise_desc_init(&desc, sizeof desc);
    desc.seed = kind;
    desc.dimensions = 2 + kind % 2;
    desc.fractal = kind / 2;
    desc.octaves = desc.dimensions == 2 ? 36 : 4;
    desc.scale = 1.7;
    desc.ridge_gain = 0.3;
    if (kind >= 4)
        choose_family(kind, &desc);
    lw_noise *made = NULL, *loaded = NULL;
    lw_status status = lw_noise_create(context, &desc, &made, error);
    if (status == LW_OK)
        status = lw_noise_save(made, archive, "noise", error);
    if (status == LW_OK)
        status = lw_noise_load(context, archive, "noise", &loaded, error);
    if (status == LW_OK)
        status = sample_noise(loaded, positions, hash, error);
    if (status == LW_OK && desc.family != LW_FAMILY_CELLULAR)
        status = sample_gradients(loaded, positions, hash);
    lw_noise_destroy(made);
    lw_noise_destroy(loaded);
    return status;
}

static lw_status run_splats(lw_context *context, lw_archive *archive, uint32_t profile,
                            const double *positions, uint64_t *hash, lw_error *error)
{
    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.count = 300;
    desc.profile = profile;
    desc.size_exponent = profile;
    lw_splat *made = NULL, *loaded = NULL;
    float values[POINTS];
    lw_status status = lw_splat_create(context, &desc, &made, error);
    if (status == LW_OK)
        status = lw_splat_save(made, archive, "splats", error);
    if (status == LW_OK)
        status = lw_splat_load(context, archive, "splats", &loaded, error);
    if (status == LW_OK)
        status = lw_splat_points(loaded, positions, POINTS, values);
    if (status == LW_OK)
        scenario_fold(hash, values, sizeof values);
    lw_splat_destroy(made);
    lw_splat_destroy(loaded);
    return status;
}

lw_status scenario_noise(lw_context *context, uint64_t *hash, lw_error *error)
{
    double positions[3 * POINTS];
    make_positions(positions);
    lw_archive *archive = NULL;
    lw_status status = lw_archive_create(context, &archive, error);
    for (uint32_t kind = 0; kind < 10 && status == LW_OK; kind++)
        status = run_noise(context, archive, kind, positions, hash, error);
    for (uint32_t profile = 0; profile <= LW_PROFILE_SMOOTH && status == LW_OK; profile++)
        status = run_splats(context, archive, profile, positions, hash, error);
    lw_archive_destroy(archive);
    return status;
}
