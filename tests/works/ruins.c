/* Ruins, and what grows on them. A settlement seldom leaves a ruined temple in a rainforest, so the
 * one here is a town of the host's that is turned into one. */
#include "lands.h"
#include "realm/realm.h"
#include "structure/town.h"

static uint64_t add_ruin(lw_realm *realm, double age)
{
    uint64_t id = add_town(realm, town_at("Tikal", 150, 3000, VALLEY_AXIS + 900));
    lwi_realm_town *town = &realm->towns[0];
    town->plan->age = town->facts.abandoned = age;
    return id;
}

static uint32_t temple_of(lw_realm *realm, uint64_t town, lw_structure_info *info)
{
    size_t count;
    const lw_structure_plot *plots = plots_in(realm, town, &count);
    uint32_t plot = 0;
    while (plots[plot].use != LW_STRUCTURE_USE_TEMPLE)
        EXPECT(++plot < count);
    lw_structure *structure = NULL;
    EXPECT_OK(lw_realm_design_plot(realm, town, plot, &structure, NULL, &test_error));
    EXPECT_OK(lw_structure_get_info(structure, info, sizeof *info));
    lw_structure_destroy(structure);
    return plot;
}

TEST(an_old_temple_is_a_pyramid_only_in_a_rainforest_and_bears_the_plants_of_its_climate)
{
    for (int tropical = 0; tropical < 2; tropical++) {
        lw_realm *realm = valley(NULL, LW_REALM_GROUND, tropical ? 3 : 45);
        uint64_t town = add_ruin(realm, 400);
        lw_structure_info temple;
        temple_of(realm, town, &temple);
        EXPECT(temple.kind == (tropical ? LW_STRUCTURE_PYRAMID : LW_STRUCTURE_TEMPLE));
        build_near(realm, vec(temple.floor), 15);
        EXPECT(!tropical || is_built_on(realm, vec(temple.floor)));
        size_t count, placed = 0, lights = 1;
        const lw_flora_plant *plants = plants_about(realm, vec(temple.floor), 25, &count);
        for (size_t i = 0; i < count; i++) {
            if (!(plants[i].flags & LW_FLORA_PLACED))
                continue;
            lw_flora_species_desc species = species_of(realm, &plants[i]);
            EXPECT(tropical ? species.temperature[3] > 24 : species.temperature[0] < 14, "%s",
                   species.name);
            placed++;
        }
        EXPECT_OK(lw_realm_list_lights(realm, temple.floor, 500, NULL, 0, 0, &lights));
        EXPECT(placed > 3 && lights == 0, "%zu plants", placed);
        lw_realm_destroy(realm);
    }
}
