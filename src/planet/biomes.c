/* The biomes stage: what follows from the ground, the climate and the water. */
#include "planet/biomes.h"

#include "core/jobs.h"
#include "planet/runoff.h"

static lw_status read_layers(const lwi_stage *stage, lwi_biomes *in)
{
    const float top = LW_PLANET_MAX_HEIGHT, hottest = LWI_MAX_TEMPERATURE;
    LWI_TRY(lwi_stage_input(stage, "elevation", -top, top, &in->elevation));
    LWI_TRY(lwi_seasons_read(stage, &in->seasons));
    if (!in->seasons.year_temperature)
        return lwi_stage_input(stage, "temperature", -hottest, hottest,
                               &in->seasons.year_temperature);
    /* A year without seasons would pass for a mild one, with no monsoon and no winter. */
    if (!in->seasons.temperature[0] || !in->seasons.rain[0])
        return lwi_fail(stage->error, LW_ERROR_NOT_FOUND,
                        "the biomes stage needs the twelve months of \"%s\": set them, or run the "
                        "climate stage without LW_PLANET_YEARLY_ONLY",
                        in->seasons.temperature[0] ? "rainfall" : "temperature");
    LWI_TRY(lwi_stage_input(stage, "potential_evaporation", 0, LWI_MAX_RAIN,
                            &in->potential_evaporation));
    LWI_TRY(lwi_stage_input(stage, "water_level", -top, top, &in->level));
    LWI_TRY(lwi_stage_input(stage, "discharge", 0, 1e30f, &in->discharge));
    in->water = lwi_surface_layer(stage->surface, "water", LW_LAYER_U8);
    if (!in->water)
        return lwi_fail(
            stage->error, LW_ERROR_NOT_FOUND,
            "the biomes stage needs the layer \"water\", of bytes: run the water stage");
    LWI_TRY(lwi_stage_optional(stage, "sediment", 0, 2 * top, &in->sediment));
    LWI_TRY(lwi_stage_optional(stage, "volcanism", 0, 1, &in->volcanism));
    LWI_TRY(lwi_stage_optional(stage, "rock_age", 0, 1e5f, &in->rock_age));
    LWI_TRY(lwi_stage_optional(stage, "uplift", -top, top, &in->uplift));
    return lwi_stage_optional(stage, "sea_ice", 0, 1, &in->sea_ice);
}

lw_status lwi_biome_stage(lwi_stage *stage)
{
    lwi_biomes biomes = {.stage = stage};
    LWI_TRY(read_layers(stage, &biomes));
    biomes.koppen = lwi_stage_output(stage, "koppen", LW_LAYER_U8);
    biomes.biome = lwi_stage_output(stage, "biome", LW_LAYER_U8);
    biomes.stone = lwi_stage_output(stage, "stone", LW_LAYER_U8);
    biomes.ore = lwi_stage_output(stage, "ore", LW_LAYER_U8);
    biomes.snow = lwi_stage_output(stage, "snow", LW_LAYER_F32);
    biomes.soil_depth = lwi_stage_output(stage, "soil_depth", LW_LAYER_F32);
    biomes.fertility = lwi_stage_output(stage, "fertility", LW_LAYER_F32);
    biomes.marsh = lwi_stage_output(stage, "marsh", LW_LAYER_F32);
    biomes.forest = lwi_stage_output(stage, "forest", LW_LAYER_F32);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    lwi_parallel(stage->surface->context, stage->surface->count, LWI_CELL_GRAIN, lwi_cover_cells,
                 &biomes);
    LWI_TRY(lwi_progress_report(&stage->progress, 0.7, stage->error));
    return lwi_lay_rock(&biomes);
}
