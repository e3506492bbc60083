/* Makes a small world, lets it live a day, and prints its hash. Each binding does the same. */
#include <stdio.h>
#include <world/world.h>

int main(void)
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

    lw_error error = {.message = "too many towns"};
    lw_realm *realm;
    lw_realm_info info;
    lw_realm_town towns[64] = {0}, *largest = towns;
    size_t count = 0;
    int failed = lw_realm_create(NULL, &desc, &realm, &error) ||
                 lw_realm_get_info(realm, &info, sizeof info) ||
                 lw_realm_advance(realm, info.time + info.day_length, NULL, NULL, &error) ||
                 lw_realm_list_towns(realm, towns, sizeof *towns, 64, &count);
    for (size_t i = 0; !failed && i < count; i++)
        largest = towns[i].population > largest->population ? &towns[i] : largest;
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%s has %u people\n%016llx\n", largest->name, largest->population,
               (unsigned long long)lw_realm_hash(realm));
    lw_realm_destroy(realm);
    return failed;
}
