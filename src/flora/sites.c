/* The slope, the soil and the water where plants may stand. */
#include "flora/search.h"

#include "terrain/features/internal.h"

/* Metres between the heights from which a slope is taken: about the spread of a plant's roots. */
#define SLOPE_STEP 1.0

/* Metres above water of dry ground that has none beside it, and the least of any dry ground. */
#define HIGH_AND_DRY 1e5
#define BARELY_DRY 1e-3

void lwi_survey_water(const lw_flora *flora, const lwi_vec3 *feet, const double *altitudes,
                      size_t count, lwi_site *sites)
{
    lwi_cover covers[LWI_SITES];
    lwi_features_cover(flora->terrain->features, feet, count, 0, covers);
    for (size_t i = 0; i < count; i++) {
        const lw_water_sample *water = &covers[i].water;
        bool wet = water->kind != LW_WATER_NONE && altitudes[i] < water->level;
        bool by_river =
            !wet && water->kind != LW_WATER_LAKE && covers[i].river_level > LWI_NO_FLOOR;
        double above = by_river      ? altitudes[i] - covers[i].river_level
                       : water->kind ? altitudes[i] - water->level
                                     : HIGH_AND_DRY;
        sites[i].above_water = wet ? above : LWI_MAX(above, BARELY_DRY);
        sites[i].water = wet ? water->kind : LW_WATER_NONE;
    }
}

void lwi_survey_sites(const lw_flora *flora, lwi_survey_room *room, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        lwi_level_frame frame = lwi_level_frame_at(&flora->datum, room->feet[i]);
        room->probes[2 * i] = lwi_add(room->feet[i], lwi_scale(frame.across, SLOPE_STEP));
        room->probes[2 * i + 1] = lwi_add(room->feet[i], lwi_scale(frame.along, SLOPE_STEP));
    }
    flora->terrain->kernels->heights(flora->terrain, (const double *)room->probes, 2 * count, 0,
                                     room->beside);
    for (size_t i = 0; i < count; i++) {
        lwi_level_frame frame = lwi_level_frame_at(&flora->datum, room->feet[i]);
        double across = (room->beside[2 * i] - room->altitudes[i]) / SLOPE_STEP;
        double along = (room->beside[2 * i + 1] - room->altitudes[i]) / SLOPE_STEP;
        lwi_vec3 rise = lwi_add(lwi_scale(frame.across, across), lwi_scale(frame.along, along));
        room->sites[i].root = lwi_datum_lift(&flora->datum, room->feet[i], room->altitudes[i]);
        room->sites[i].normal = lwi_unit(lwi_sub(frame.up, rise));
        room->sites[i].slope = lwi_length(rise);
    }
    lwi_survey_water(flora, room->feet, room->altitudes, count, room->sites);
}

static double fertility_of(const lwi_search *search, const lw_material_mix *mix)
{
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += mix->weight[i] * (double)search->fertility[mix->material[i]];
    return sum / UINT8_MAX;
}

void lwi_survey_soil(const lwi_search *search, size_t count)
{
    const lw_flora *flora = search->flora;
    lwi_survey_room *room = &search->list->room;
    for (size_t i = 0; i < count; i++) {
        room->probes[i] = room->sites[i].root;
        room->normals[3 * i] = lwi_tidy(room->sites[i].normal.x);
        room->normals[3 * i + 1] = lwi_tidy(room->sites[i].normal.y);
        room->normals[3 * i + 2] = lwi_tidy(room->sites[i].normal.z);
    }
    flora->terrain->kernels->mixes(flora->terrain, (const double *)room->probes, room->normals,
                                   count, 0, room->mixes);
    for (size_t i = 0; i < count; i++)
        room->fertility[i] = fertility_of(search, &room->mixes[i]);
}

double lwi_site_suits(const lwi_species *species, const lwi_site *site)
{
    static const uint32_t permits[] = {[LW_WATER_SEA] = LW_FLORA_IN_SEA,
                                       [LW_WATER_LAKE] = LW_FLORA_IN_LAKES,
                                       [LW_WATER_RIVER] = LW_FLORA_IN_RIVERS};
    const lw_flora_species_desc *desc = &species->desc;
    if (site->water != LW_WATER_NONE && !(desc->flags & permits[site->water]))
        return 0;
    return lwi_thriving(desc->slope, site->slope) *
           lwi_thriving(desc->above_water, site->above_water);
}
