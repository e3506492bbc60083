/* A list of plants, with the working memory of the searches that fill it. */
#include "flora/search.h"

lw_status lw_flora_stand_create(lw_context *context, lw_flora_stand **stand, lw_error *error)
{
    LWI_REQUIRE_OUT(stand, error);
    lw_flora_stand *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    *stand = made;
    return LW_OK;
}

void lw_flora_stand_destroy(lw_flora_stand *stand)
{
    if (!stand)
        return;
    void *blocks[] = {stand->plants.at, stand->found.at,    stand->seeds.at,
                      stand->rivals.at, stand->bins.at,     stand->chosen.at,
                      stand->nodes.at,  stand->climates.at, stand->vigour.at,
                      stand->order.at,  stand->marks.at,    stand->soundings.at,
                      stand->uses.at,   stand->crops.at,    stand};
    for (size_t i = 0; i < LWI_COUNT(blocks); i++)
        lwi_free(blocks[i]);
}

const lw_flora_plant *lw_flora_stand_plants(const lw_flora_stand *stand, size_t *count)
{
    if (count)
        *count = stand ? stand->plants.count : 0;
    return stand ? stand->plants.at : NULL;
}

lw_status lwi_check_plants(const lw_flora *flora, const lw_flora_plant *plants, size_t count,
                           lw_error *error)
{
    if (count)
        LWI_REQUIRE(plants, error);
    for (size_t i = 0; i < count; i++) {
        const lw_flora_plant *plant = &plants[i];
        if (plant->species >= flora->content->species_count ||
            !lwi_is_near(lwi_vec3_at(plant->position)) ||
            !(plant->scale >= 0.01f && plant->scale <= 100) ||
            !(plant->phase >= 0 && plant->phase <= 1))
            return lwi_fail(
                error, LW_ERROR_ARGUMENT,
                "plant %zu has a species, position, scale or phase that no search gives", i);
    }
    return LW_OK;
}
