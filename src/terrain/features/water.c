/* The water at points. */
#include "terrain/features/internal.h"

#include "terrain/terrain.h"

static const lw_water_sample no_water = {LW_WATER_NONE, -LW_PLANET_MAX_HEIGHT, {0, 0, 0}};

static lw_status sample_run(const lw_terrain *terrain, const double *positions, size_t count,
                            double resolution, lw_water_sample *samples)
{
    const lwi_datum *datum = &terrain->features->datum;
    lwi_vec3 points[LWI_BATCH / 2] = {{0, 0, 0}};
    lwi_cover covers[LWI_BATCH / 2];
    float densities[LWI_BATCH / 2];
    for (size_t i = 0; i < count; i++)
        points[i] = lwi_datum_foot(datum, lwi_vec3_at(positions + 3 * i));
    lwi_features_cover(terrain->features, points, count, resolution, covers);
    for (size_t i = 0; i < count; i++) {
        const lw_water_sample *water = &covers[i].water;
        points[i] = lwi_datum_lift(datum, points[i], water->kind ? water->level : 0);
    }
    LWI_TRY(lw_terrain_density(terrain, (const double *)points, count, resolution, densities));
    for (size_t i = 0; i < count; i++)
        samples[i] = covers[i].water.kind && densities[i] > 0 ? covers[i].water : no_water;
    return LW_OK;
}

lw_status lw_terrain_water(const lw_terrain *terrain, const double *positions, size_t count,
                           double resolution, lw_water_sample *samples)
{
    LWI_REQUIRE(terrain, NULL);
    LWI_TRY(lwi_check_range("resolution", resolution, 0, LWI_FARTHEST, NULL));
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(positions, NULL);
    LWI_REQUIRE(samples, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!lwi_is_near(lwi_vec3_at(positions + 3 * i)))
            return LW_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < count; i += LWI_BATCH / 2)
        LWI_TRY(sample_run(terrain, positions + 3 * i, LWI_MIN(count - i, LWI_BATCH / 2),
                           resolution, samples + i));
    return LW_OK;
}
