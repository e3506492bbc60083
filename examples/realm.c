/* Three towns on one road. A drought strikes the first, and the last one's innkeeper hears of it.
 */
#include <stdio.h>
#include <world/world.h>

#define TOWNS 3
#define DAY 86400000000

static lw_status found_towns(lw_realm *realm, lw_roads *roads, lw_realm_town *towns,
                             lw_error *error)
{
    static const char *const names[TOWNS] = {"Ashford", "Brook", "Colne"};
    lw_status status = LW_OK;
    for (int i = 0; i < TOWNS && status == LW_OK; i++) {
        lw_realm_town_desc town;
        lw_realm_town_desc_init(&town, sizeof town);
        town.name = names[i];
        town.population = 2000;
        town.position[0] = 40000.0 * i;
        uint64_t id = 0;
        status = lw_realm_add_town(realm, &town, &id, error);
        if (status != LW_OK || lw_realm_get_town(realm, id, &towns[i], sizeof *towns) || i == 0)
            continue;
        lw_roads_line_desc road;
        lw_roads_line_desc_init(&road, sizeof road);
        road.from = towns[i - 1].node;
        road.to = towns[i].node;
        status = lw_roads_add_lines(roads, &road, 1, NULL, error);
    }
    return status;
}

static lw_status live(lw_realm *realm, lw_error *error)
{
    lw_realm_modules modules;
    lw_realm_get_modules(realm, &modules, sizeof modules);
    lw_realm_town towns[TOWNS];
    lw_sky_forcing_desc drought;
    lw_sky_forcing_desc_init(&drought, sizeof drought);
    drought.radius = 10000;
    drought.rain_factor = 0.1f;
    lw_status status = found_towns(realm, modules.roads, towns, error);
    if (status == LW_OK)
        status = lw_sky_weather_add_forcing(modules.weather, &drought, NULL, error);

    lw_realm_fortune fortune = {0};
    for (int day = 60; day <= 420 && status == LW_OK; day += 60) {
        status = lw_realm_advance(realm, day * DAY, NULL, NULL, error);
        printf("Grain on day %3d:", day);
        for (int i = 0; i < TOWNS; i++) {
            lw_realm_get_fortune(realm, towns[i].id, &fortune, sizeof fortune);
            printf("  %s %5.2f", towns[i].name, fortune.grain_price);
        }
        printf("\n");
    }
    char talk[2048] = "";
    if (status == LW_OK)
        status = lw_realm_ask(realm, fortune.innkeeper, 0, 4, NULL, talk, sizeof talk, NULL, error);
    printf("The innkeeper of Colne says:\n%s", talk);
    return status;
}

int main(void)
{
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.flags = LW_REALM_EMPTY; /* Without this it makes and settles a planet. */
    lw_error error;
    lw_realm *realm = NULL;
    int failed = lw_realm_create(NULL, &desc, &realm, &error) || live(realm, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    lw_realm_destroy(realm);
    return failed;
}
