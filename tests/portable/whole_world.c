#include "whole_world.h"

#include <string.h>

#define SECOND INT64_C(1000000)
#define HOUR (3600 * SECOND)

lw_realm_town whole_world_capital(const lw_realm *realm)
{
    lw_realm_town towns[64], largest = {0};
    size_t count = 0;
    if (lw_realm_list_towns(realm, towns, sizeof *towns, 64, &count) != LW_OK)
        return largest;
    for (size_t i = 0; i < count; i++)
        largest = towns[i].population > largest.population ? towns[i] : largest;
    return largest;
}

static lw_status grow(lw_context *context, lw_realm **realm, lw_error *error)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.cells = 300;
    planet.radius = 2500;
    planet.ocean_fraction = 0.4;
    planet.erosion_steps = 6;
    planet.wetness = 2;
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.seed = 10;
    desc.years = 150;
    desc.planet_desc = &planet;
    return lw_realm_create(context, &desc, realm, error);
}

/* A player digs a pond, plants a tree by it, prays for rain and spreads a rumour. */
static lw_status play(const lw_realm_modules *modules, const lw_realm_town *town, lw_error *error)
{
    lw_edit_desc pit;
    lw_edit_desc_init(&pit, sizeof pit);
    pit.action = LW_EDIT_REMOVE;
    memcpy(pit.position, town->position, sizeof pit.position);
    STEP(lw_voxel_edit(modules->voxel, &pit, 1, NULL, 0, error));
    STEP(lw_fluid_pour(modules->voxel, LW_FLUID_WATER, pit.position, 9 * LW_FLUID_FULL, NULL,
                       error));
    lw_flora_plant tree = {.flags = LW_FLORA_FIXED};
    memcpy(tree.position, town->position, sizeof tree.position);
    STEP(lw_flora_place(modules->flora, &tree, 1, NULL, error));
    lw_sky_forcing_desc rain;
    lw_sky_forcing_desc_init(&rain, sizeof rain);
    rain.rain_factor = 2;
    STEP(lw_sky_weather_add_forcing(modules->weather, &rain, NULL, error));
    lw_news_event_desc rumour;
    lw_news_event_desc_init(&rumour, sizeof rumour);
    rumour.place = town->place;
    rumour.text = "a stranger has dug up the square";
    rumour.flags = LW_NEWS_PINNED;
    return lw_news_report(modules->news, &rumour, NULL, error);
}

lw_status whole_world_create(lw_context *context, lw_realm **realm, lw_error *error)
{
    STEP(grow(context, realm, error));
    lw_realm_info info;
    lw_realm_modules modules;
    STEP(lw_realm_get_info(*realm, &info, sizeof info));
    STEP(lw_realm_get_modules(*realm, &modules, sizeof modules));
    lw_realm_town town = whole_world_capital(*realm);
    int64_t morning = info.start + 80 * HOUR;
    STEP(lw_realm_advance(*realm, morning, NULL, NULL, error));
    STEP(lw_realm_set_max_souls(*realm, 12, error));
    STEP(lw_realm_add_viewer(*realm, town.position, 25, NULL, error));
    STEP(lw_realm_advance(*realm, morning + 3 * SECOND, NULL, NULL, error));
    STEP(play(&modules, &town, error));
    return lw_realm_advance(*realm, morning + 13 * SECOND / 4, NULL, NULL, error);
}
