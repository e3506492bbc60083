/* Running stages, each whole or not at all. */
#include "planet/stage.h"

#include "core/maths.h"
#include "planet/region.h"

static const struct {
    uint32_t id;
    const char *name;
    lwi_stage_fn *run, *run_in_region;
} stages[] = {
    {LW_STAGE_LAND, "land", lwi_land_stage, lwi_region_land_stage},
    {LW_STAGE_EROSION, "erosion", lwi_erosion_stage, lwi_region_erosion_stage},
    {LW_STAGE_CLIMATE, "climate", lwi_climate_stage, lwi_region_climate_stage},
    {LW_STAGE_WATER, "water", lwi_water_stage, lwi_water_stage},
    {LW_STAGE_BIOMES, "biomes", lwi_biome_stage, lwi_biome_stage},
};

static lw_status find_stage(const char *what, uint32_t id, size_t *index, lw_error *error)
{
    for (*index = 0; *index < LWI_COUNT(stages); ++*index) {
        if (stages[*index].id == id)
            return LW_OK;
    }
    return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is %u, which is no stage", what, id);
}

static void name_month(const char *name, int month, char out[LW_MAX_NAME + 1])
{
    size_t length = strlen(name);
    memcpy(out, name, length + 1);
    memcpy(out + length,
           (char[]){'_', (char)('0' + (month + 1) / 10), (char)('0' + (month + 1) % 10), '\0'}, 4);
}

static void remove_months(lw_surface *surface, const char *name)
{
    for (int month = 0; month < LW_MONTHS; month++) {
        char layer[LW_MAX_NAME + 1];
        name_month(name, month, layer);
        (void)lw_surface_remove_layer(surface, layer, NULL); /* It need not be there. */
    }
}

static lw_status commit(lw_planet *planet, lwi_stage *stage)
{
    LWI_TRY(lwi_progress_report(&stage->progress, 1, stage->error));
    LWI_TRY(lwi_surface_reserve_layers(planet->surface, stage->output_count, stage->error));
    for (uint32_t i = 0; i < stage->output_count; i++) {
        const lwi_layer *layer = &stage->outputs[i];
        lwi_surface_adopt_layer(planet->surface, layer->name, layer->type,
                                lwi_scratch_keep(&stage->scratch, layer->values));
    }
    for (uint32_t i = 0; i < stage->dropped_count; i++)
        remove_months(planet->surface, stage->dropped[i]);
    if (stage->waters) {
        lwi_waters_free(&planet->waters);
        planet->waters = *stage->waters;
        stage->waters = NULL;
    }
    planet->info = stage->info;
    return LW_OK;
}

static lw_status run_stage(lw_planet *planet, size_t index, lw_progress_fn progress, void *user,
                           lw_error *error)
{
    lwi_stage stage = {
        .desc = &planet->desc,
        .surface = planet->surface,
        .region = planet->region,
        .progress = {progress, user, stages[index].name},
        .error = error,
        .scratch = {.context = planet->context},
        .info = planet->info,
    };
    stage.info.last_stage = stages[index].id;
    lw_status status = lwi_progress_report(&stage.progress, 0, error);
    if (status == LW_OK)
        status = (planet->region ? stages[index].run_in_region : stages[index].run)(&stage);
    if (status == LW_OK)
        status = commit(planet, &stage);
    if (stage.waters)
        lwi_waters_free(stage.waters);
    lwi_scratch_free(&stage.scratch);
    return status;
}

lw_status lwi_check_values(const char *name, const float *values, uint32_t count, float least,
                           float most, lw_error *error)
{
    /* No early exit, so that the usual case vectorises. */
    int all_fit = 1;
    for (uint32_t cell = 0; cell < count; cell++)
        all_fit &= (values[cell] >= least) & (values[cell] <= most);
    for (uint32_t cell = 0; !all_fit && cell < count; cell++) {
        if (!(values[cell] >= least && values[cell] <= most))
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "%s is %g in cell %u; it must be from %g to %g", name, values[cell],
                            cell, least, most);
    }
    return LW_OK;
}

lw_status lwi_stage_optional(const lwi_stage *stage, const char *name, float least, float most,
                             const float **values)
{
    lw_layer layer;
    *values = NULL;
    if (lw_surface_find_layer(stage->surface, name, &layer, sizeof layer) != LW_OK)
        return LW_OK;
    if (layer.type != LW_LAYER_F32)
        return lwi_fail(stage->error, LW_ERROR_ARGUMENT, "the layer \"%s\" must hold floats", name);
    *values = layer.values;
    return lwi_check_values(name, *values, layer.count, least, most, stage->error);
}

lw_status lwi_stage_input(const lwi_stage *stage, const char *name, float least, float most,
                          const float **values)
{
    LWI_TRY(lwi_stage_optional(stage, name, least, most, values));
    if (!*values)
        return lwi_fail(stage->error, LW_ERROR_NOT_FOUND,
                        "the %s stage needs the layer \"%s\": set it, or run the stages before",
                        stage->progress.task, name);
    return LW_OK;
}

void *lwi_stage_array(lwi_stage *stage, size_t size)
{
    return lwi_scratch_alloc(&stage->scratch, stage->surface->count, size);
}

void *lwi_stage_output(lwi_stage *stage, const char *name, uint32_t type)
{
    lwi_layer *layer = &stage->outputs[stage->output_count++];
    memcpy(layer->name, name, strlen(name) + 1);
    layer->type = type;
    layer->values = lwi_stage_array(stage, type == LW_LAYER_U8 ? 1 : 4);
    return layer->values;
}

bool lwi_has_months(const lw_surface *surface, const char *name)
{
    for (int month = 0; month < LW_MONTHS; month++) {
        char layer[LW_MAX_NAME + 1];
        name_month(name, month, layer);
        if (!lwi_surface_layer(surface, layer, LW_LAYER_F32))
            return false;
    }
    return true;
}

lw_status lwi_stage_months(const lwi_stage *stage, const char *name, float least, float most,
                           const float *months[LW_MONTHS])
{
    bool all = true;
    for (int month = 0; month < LW_MONTHS; month++) {
        char layer[LW_MAX_NAME + 1];
        name_month(name, month, layer);
        LWI_TRY(lwi_stage_optional(stage, layer, least, most, &months[month]));
        all = all && months[month];
    }
    for (int month = 0; month < LW_MONTHS && !all; month++)
        months[month] = NULL;
    return LW_OK;
}

void lwi_stage_output_months(lwi_stage *stage, const char *name, float *months[LW_MONTHS])
{
    for (int month = 0; month < LW_MONTHS; month++) {
        char layer[LW_MAX_NAME + 1];
        name_month(name, month, layer);
        months[month] = lwi_stage_output(stage, layer, LW_LAYER_F32);
    }
}

void lwi_stage_drop_months(lwi_stage *stage, const char *name)
{
    stage->dropped[stage->dropped_count++] = name;
}

lw_status lw_planet_run(lw_planet *planet, uint32_t first, uint32_t last, lw_progress_fn progress,
                        void *user, lw_error *error)
{
    LWI_REQUIRE(planet, error);
    size_t from, to;
    LWI_TRY(find_stage("first", first, &from, error));
    LWI_TRY(find_stage("last", last, &to, error));
    if (from > to)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "first is %s, which comes after last, %s",
                        stages[from].name, stages[to].name);
    for (size_t index = from; index <= to; index++)
        LWI_TRY(run_stage(planet, index, progress, user, error));
    return LW_OK;
}
