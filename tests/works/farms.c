/* Farmland, in the ground and in the flora. */
#include "lands.h"

static uint8_t crop_at(lw_realm *realm, lwi_vec3 at)
{
    uint8_t crop;
    EXPECT_OK(lw_terrain_crops(modules_of(realm).terrain, (const double *)&at, 1, &crop));
    return crop;
}

static lwi_vec3 root_of(const lw_flora_plant *plant)
{
    return lwi_add(vec(plant->position),
                   (lwi_vec3){plant->to_root[0], plant->to_root[1], plant->to_root[2]});
}

TEST(crops_follow_the_settlements_cells_but_not_their_borders)
{
    lw_realm *realm = island(NULL, 40, 0);
    double places[LW_LAND_RUIN + 1] = {0}, tilled[LW_LAND_RUIN + 1] = {0},
                                 wild[LW_LAND_RUIN + 1] = {0};
    double changes[2] = {0}, crops[LW_CROP_YARD + 1] = {0};
    for (uint64_t i = 0; i < 6000; i++) {
        lwi_vec3 at = {16000 * test_chance(1, i), 0, 16000 * test_chance(2, i)};
        lw_realm_place place;
        EXPECT_OK(lw_realm_places(realm, (const double *)&at, 1, &place, sizeof place, NULL));
        uint8_t crop = crop_at(realm, at);
        places[place.land]++;
        crops[crop]++;
        wild[place.land] += crop == LW_CROP_NONE;
        tilled[place.land] += crop >= LW_CROP_GRAIN && crop <= LW_CROP_PLOUGHED;
        /* Across a border of cells, and across their middles. */
        for (int half = 0; half < 2; half++) {
            at.x = 400 * floor(at.x / 400) + 200 * half;
            changes[half] += crop_at(realm, (lwi_vec3){at.x - 10, 0, at.z}) !=
                             crop_at(realm, (lwi_vec3){at.x + 10, 0, at.z});
        }
    }
    EXPECT(places[LW_LAND_FIELD] > 100 && tilled[LW_LAND_FIELD] > 0.5 * places[LW_LAND_FIELD]);
    EXPECT(wild[LW_LAND_FIELD] < 0.1 * places[LW_LAND_FIELD]);
    EXPECT(tilled[LW_LAND_PASTURE] < 0.25 * places[LW_LAND_PASTURE]);
    EXPECT(wild[LW_LAND_WATER] > 0.9 * places[LW_LAND_WATER]);
    EXPECT(fabs(changes[0] - changes[1]) < 0.25 * changes[1], "%g, %g", changes[0], changes[1]);
    for (int crop = 0; crop <= LW_CROP_YARD; crop++)
        EXPECT(crops[crop] > 0, "crop %d", crop);
    lw_realm_destroy(realm);
}

static size_t trees_about(lw_realm *realm, lwi_vec3 at)
{
    size_t count, trees = 0;
    const lw_flora_plant *plants = plants_about(realm, at, 30, &count);
    for (size_t i = 0; i < count; i++)
        trees += species_of(realm, &plants[i]).height > 1.5;
    return trees;
}

TEST(a_new_town_clears_the_forest_from_its_plots_and_sows_its_fields)
{
    lw_realm *realm = valley(NULL, 0, 45);
    lwi_vec3 site = ground_at(realm, (lwi_vec3){3000, 0, VALLEY_AXIS + 900});
    EXPECT(trees_about(realm, site) > 10);
    uint64_t cursor = 0, town = add_town(realm, town_at("Barnby", 300, site.x, site.z));
    lw_box changed;
    EXPECT_OK(lw_voxel_list_changes(modules_of(realm).voxel, &cursor, &changed, 1, NULL));
    EXPECT(cursor == 1 && changed.least[0] < site.x - 600 && changed.most[2] > site.z + 600);
    size_t count;
    const lw_structure_plot *plots = plots_in(realm, town, &count);
    for (size_t i = 0; i < count; i++)
        EXPECT(crop_at(realm, vec(plots[i].position)) == LW_CROP_YARD);
    lw_realm_town record = town_of(realm, town);
    EXPECT(trees_about(realm, vec(record.position)) == 0);

    size_t wheat = 0, painted = 0, hedges = 0;
    for (int i = 0; i < 8; i++) {
        lwi_vec3 at = ground_at(realm, lwi_add(site, (lwi_vec3){400 * cos(i), 0, 400 * sin(i)}));
        const lw_flora_plant *plants = plants_about(realm, at, 25, &count);
        for (const lw_flora_plant *plant = plants; plant < plants + count; plant++) {
            lw_flora_species_desc species = species_of(realm, plant);
            uint8_t crop = crop_at(realm, root_of(plant));
            bool is_wheat = strcmp(species.name, "wheat") == 0;
            EXPECT(is_wheat == (crop == LW_CROP_GRAIN) && crop != LW_CROP_PLOUGHED);
            EXPECT(species.height <= 1.5 || crop == LW_CROP_NONE || crop == LW_CROP_HEDGE);
            painted += is_wheat && wheat++ % 50 == 0 && is_made_of(realm, root_of(plant), "grain");
            hedges += strcmp(species.name, "hedge_thorn") == 0;
        }
    }
    EXPECT(wheat > 1000 && 50 * painted > 0.85 * (double)wheat && hedges > 10, "%zu, %zu, %zu",
           wheat, painted, hedges);
    lw_realm_destroy(realm);
}

TEST(farmland_is_the_same_in_any_company_and_after_a_save)
{
    lw_realm *realm = small_planet(1500, 5000), *copy = copy_of(realm);
    size_t count;
    lwi_vec3 centre = vec(markets_of(realm, &count)[0].position), places[500];
    for (uint64_t i = 0; i < 500; i++) {
        double reach = i < 250 ? 8.0 * (double)i : 5000;
        lwi_vec3 aside = {reach * test_chance(1, i / 8), 3.0 * (double)i,
                          reach * test_chance(2, i / 8)};
        places[i] = ground_at(realm, lwi_add(centre, aside));
    }
    lw_material_mix together[500], alone;
    uint8_t crops[500];
    const lw_terrain *terrain = modules_of(realm).terrain;
    EXPECT_OK(lw_terrain_mixes(terrain, (const double *)places, NULL, 500, 2, together));
    EXPECT_OK(lw_terrain_crops(terrain, (const double *)places, 500, crops));
    int farmed = 0;
    for (size_t i = 0; i < 500; i++) {
        EXPECT_OK(lw_terrain_mixes(modules_of(copy).terrain, (const double *)&places[i], NULL, 1, 2,
                                   &alone));
        EXPECT(memcmp(&alone, &together[i], sizeof alone) == 0 &&
               crops[i] == crop_at(copy, places[i]));
        farmed += crops[i] != LW_CROP_NONE;
    }
    EXPECT(farmed > 20 && farmed < 500);
    lw_realm_destroy(copy);
    lw_realm_destroy(realm);
}

TEST(a_bad_farm_is_refused_and_changes_nothing)
{
    lw_terrain *terrain = NULL;
    EXPECT_OK(lw_terrain_create(NULL, NULL, &terrain, &test_error));
    uint64_t wild = lw_terrain_hash(terrain);
    lw_terrain_farm farms[] = {{{0, 0, 0}, 500, LW_FARM_FIELDS}, {{0, 0, 0}, NAN, LW_FARM_YARD}};
    EXPECT_OK(lw_terrain_set_farms(terrain, farms, 1, &test_error));
    uint64_t farmed = lw_terrain_hash(terrain);
    EXPECT_ERROR(lw_terrain_set_farms(terrain, farms, 2, &test_error), LW_ERROR_ARGUMENT, "farm 1");
    EXPECT(lw_terrain_hash(terrain) == farmed && farmed != wild);
    EXPECT_OK(lw_terrain_set_farms(terrain, NULL, 0, &test_error));
    EXPECT(lw_terrain_hash(terrain) == wild);
    lw_terrain_destroy(terrain);
}
