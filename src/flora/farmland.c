/* Which seeds the terrain's farmland lets grow. */
#include "flora/sowing.h"
#include "terrain/features/farms.h"

/* Metres. Taller plants are cut or grazed away. */
#define GRAZED_HEIGHT 1.5

/* In place of a crop, at a node that no farm is near. */
#define FAR_FROM_FARMS UINT8_MAX

#define CROP(name) (1u << LW_CROP_##name)

/* A bit for each crop among which it grows. */
static uint32_t crops_of(const lw_flora_species_desc *desc)
{
    uint32_t own = (desc->flags & LW_FLORA_IN_GRAIN ? CROP(GRAIN) : 0) |
                   (desc->flags & LW_FLORA_IN_GREENS ? CROP(GREENS) : 0) |
                   (desc->flags & LW_FLORA_IN_HEDGES ? CROP(HEDGE) : 0);
    uint32_t low = desc->height <= GRAZED_HEIGHT ? CROP(GRASS) | CROP(YARD) : 0;
    return own ? own : CROP(NONE) | CROP(HEDGE) | low;
}

bool lwi_sample_crops(const lwi_search *search, size_t count)
{
    lw_flora_stand *list = search->list;
    const lwi_vec3 *nodes = list->nodes.at;
    lwi_farm_cursor cursor = {.features = search->flora->terrain->features};
    list->crops.count = 0;
    if (!lwi_farms_reach(cursor.features, lwi_extent_of(nodes, count)))
        return true;
    if (!LWI_LIST_ROOM(list->context, list->crops, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        bool near = lwi_farms_reach(cursor.features, (lwi_extent){nodes[i], nodes[i]});
        list->crops.at[i] = near ? (uint8_t)lwi_crop_at(&cursor, nodes[i]) : FAR_FROM_FARMS;
    }
    list->crops.count = count;
    return true;
}

double lwi_vigour_at(const lwi_sower *sow, size_t node)
{
    const lw_flora_stand *list = sow->search->list;
    uint32_t crops = crops_of(&sow->species->desc);
    uint32_t crop = list->crops.count ? list->crops.at[node] : FAR_FROM_FARMS;
    lwi_local_climate climate = list->climates.at[node];
    if (crop == FAR_FROM_FARMS && !(crops & CROP(NONE)))
        return 0;
    if (crop != FAR_FROM_FARMS && crop != LW_CROP_NONE && crops & CROP(GRASS))
        climate.forest = 0;
    return lwi_vigour_in(&sow->species->desc, &climate);
}

size_t lwi_weed(const lwi_sower *sow, size_t count)
{
    lwi_survey_room *room = &sow->search->list->room;
    lwi_farm_cursor cursor = {.features = sow->search->flora->terrain->features};
    uint32_t crops = crops_of(&sow->species->desc);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        room->seeds[kept] = room->seeds[i];
        kept += crops >> lwi_crop_at(&cursor, room->feet[room->seeds[i]]) & 1;
    }
    return kept;
}
