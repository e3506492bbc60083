/* Two small towns on a road, and a day of their life that ends with a viewer in one. */
#include "scenario.h"

#define HOUR 3600000000

static lw_status found_towns(lw_realm *realm, lw_error *error)
{
    lw_realm_modules modules;
    lw_realm_get_modules(realm, &modules, sizeof modules);
    lw_roads_line_desc road;
    lw_roads_line_desc_init(&road, sizeof road);
    lw_status status = LW_OK;
    for (int i = 0; i < 2 && status == LW_OK; i++) {
        lw_realm_town_desc desc;
        lw_realm_town_desc_init(&desc, sizeof desc);
        desc.name = i ? "Brook" : "Ash";
        desc.population = 12;
        desc.position[0] = 2000.0 * i;
        lw_realm_town town = {0};
        status = lw_realm_add_town(realm, &desc, &town.id, error);
        lw_realm_get_town(realm, town.id, &town, sizeof town);
        *(i ? &road.to : &road.from) = town.node;
    }
    return status == LW_OK ? lw_roads_add_lines(modules.roads, &road, 1, NULL, error) : status;
}

lw_status scenario_realm(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.flags = LW_REALM_EMPTY;
    lw_realm *realm = NULL;
    lw_status status = lw_realm_create(context, &desc, &realm, error);
    if (status == LW_OK)
        status = found_towns(realm, error);
    if (status == LW_OK)
        status = lw_realm_advance(realm, 32 * HOUR - HOUR / 360, NULL, NULL, error);
    if (status == LW_OK)
        status = lw_realm_add_viewer(realm, (double[]){0, 0, 0}, 200, NULL, error);
    if (status == LW_OK)
        status = lw_realm_advance(realm, 32 * HOUR + HOUR / 60, NULL, NULL, error);
    scenario_fold(hash, &(uint64_t){lw_realm_hash(realm)}, sizeof(uint64_t));
    lw_realm_destroy(realm);
    return status;
}
