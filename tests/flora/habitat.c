/* Plants against the ground that they stand on. */
#include "../features/worlds.h"
#include "woods.h"

static lw_planet *make_planet(uint32_t cells, uint64_t seed)
{
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.cells = cells;
    desc.seed = seed;
    lw_planet *planet;
    EXPECT_OK(lw_planet_create(NULL, &desc, &planet, &test_error));
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    return planet;
}

static wood wood_of(const lw_planet *planet)
{
    lw_terrain_desc desc = {sizeof desc, .detail = 1, .planet = planet};
    lw_terrain *terrain;
    EXPECT_OK(lw_terrain_create(NULL, &desc, &terrain, &test_error));
    return wood_on(terrain, NULL);
}

static lwi_vec3 on_ground(const wood *place, lwi_vec3 at)
{
    double altitude;
    lw_terrain_heights(place->terrain, (const double *)&at, 1, 0, &altitude);
    return place->radius > 0 ? lwi_scale(lwi_unit(at), place->radius + altitude)
                             : (lwi_vec3){at.x, altitude, at.z};
}

/* Gives how many stand in water. */
static size_t expect_grounded(const wood *place, plants all)
{
    static const uint32_t permits[] = {0, LW_FLORA_IN_SEA, LW_FLORA_IN_LAKES, LW_FLORA_IN_RIVERS};
    size_t wet = 0;
    for (const lw_flora_plant *plant = all.at; plant < all.at + all.count; plant++) {
        lw_flora_species_desc desc = species_of(place, plant);
        lwi_vec3 root = root_of(plant),
                 up = place->radius > 0 ? lwi_unit(root) : (lwi_vec3){0, 1, 0};
        lw_water_sample water;
        float density;
        lw_terrain_water(place->terrain, (const double *)&root, 1, 0, &water);
        lw_terrain_density(place->terrain, (const double *)&root, 1, 0, &density);
        EXPECT(fabsf(density) < 0.02f, "%s is %g m off the ground", desc.name, density);
        EXPECT(!water.kind || (desc.flags & permits[water.kind]), "%s is in water", desc.name);
        wet += water.kind != LW_WATER_NONE;
        double rise = lwi_dot(
            lwi_sub((lwi_vec3){plant->position[0], plant->position[1], plant->position[2]}, root),
            up);
        if (desc.flags & LW_FLORA_FLOATS)
            EXPECT(fabs(lwi_dot(root, up) + rise - place->radius - water.level) < 1e-3);
        else
            EXPECT(rise < 1e-4 || plant->repeat, "%s floats by %g m", desc.name, rise);
    }
    return wet;
}

/* Of a cell's centre. */
static lwi_vec3 cell_at(const lw_surface *surface, uint32_t cell)
{
    lwi_vec3 centre;
    EXPECT(lw_surface_positions(surface, cell, 1, (double *)&centre) == LW_OK);
    return centre;
}

static const uint8_t *bytes_of(const lw_surface *surface, const char *name, uint32_t cells)
{
    uint8_t *values = test_alloc(cells, 1);
    EXPECT_OK(lw_surface_list_values(surface, name, LW_LAYER_U8, values, cells, NULL, &test_error));
    return values;
}

typedef struct census {
    double places, planted, plants, trees;
    size_t by_species[LW_FLORA_MAX_SPECIES];
} census;

static void survey_biomes(uint32_t cells, uint64_t seed, double places)
{
    lw_planet *planet = make_planet(cells, seed);
    wood place = wood_of(planet);
    const uint8_t *biomes = bytes_of(lw_planet_surface(planet), "biome", cells);
    census *counts = test_alloc(LW_BIOME_MARSH + 1, sizeof *counts);
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t cell = (uint32_t)((uint64_t)i * 7919 % cells);
        census *own = &counts[biomes[cell]];
        if (own->places == places)
            continue;
        plants all = plants_in(
            &place, box_at(on_ground(&place, cell_at(lw_planet_surface(planet), cell)), 16));
        expect_grounded(&place, (plants){all.at, LWI_MIN(all.count, 30)});
        own->places++;
        own->planted += all.count > 0;
        own->plants += (double)all.count;
        for (size_t k = 0; k < all.count; k++) {
            lw_flora_species_desc desc = species_of(&place, &all.at[k]);
            own->trees += desc.height > 12;
            own->by_species[all.at[k].species]++;
        }
    }
    for (int biome = 0; biome <= LW_BIOME_MARSH; biome++) {
        const census *own = &counts[biome];
        bool forest = biome == LW_BIOME_RAINFOREST || biome == LW_BIOME_DRY_FOREST ||
                      (biome >= LW_BIOME_BOREAL_FOREST && biome <= LW_BIOME_TEMPERATE_RAINFOREST);
        bool open = biome == LW_BIOME_TUNDRA || biome == LW_BIOME_ALPINE ||
                    biome == LW_BIOME_HOT_DESERT || biome == LW_BIOME_COLD_DESERT;
        if (own->places < places)
            continue;
        EXPECT(biome > LW_BIOME_SEA_ICE || own->planted < 0.05 * places); /* An islet. */
        EXPECT(biome != LW_BIOME_ICE_CAP || own->plants < places);
        EXPECT(biome < LW_BIOME_TUNDRA ||
                   own->planted > (biome == LW_BIOME_ALPINE ? 0.4 : 0.7) * places,
               "biome %d has plants in %g places", biome, own->planted);
        EXPECT(!forest || own->trees > 3 * places, "biome %d has %g trees", biome, own->trees);
        EXPECT(!open || own->trees < 0.5 * places, "biome %d has %g trees", biome, own->trees);
    }
    EXPECT(counts[LW_BIOME_RAINFOREST].by_species[species_named(&place, "mahogany")] > 0);
    EXPECT(counts[LW_BIOME_RAINFOREST].by_species[species_named(&place, "spruce")] == 0);
    EXPECT(counts[LW_BIOME_BOREAL_FOREST].by_species[species_named(&place, "spruce")] > 0);
    EXPECT(counts[LW_BIOME_BOREAL_FOREST].by_species[species_named(&place, "mahogany")] == 0);
    wood_end(&place);
    lw_planet_destroy(planet);
}

TEST(a_planets_plants_follow_its_biomes)
{
    survey_biomes(4000, 1, 12);
}

LONG_TEST(many_planets_plants_follow_their_biomes)
{
    for (uint64_t seed = 2; seed < 4; seed++)
        survey_biomes(50000, seed, 100);
}

TEST(only_water_plants_stand_in_water)
{
    world map = make_world(HEIGHTMAP, 1, 1);
    wood place = wood_on(
        map.terrain, "{\"species\": [{\"name\": \"anywhere\", \"density\": 2000, \"spacing\": 0},"
                     " {\"name\": \"tree\", \"density\": 100, \"spacing\": 0},"
                     " {\"name\": \"weed\", \"density\": 500, \"spacing\": 0, \"in_rivers\": true},"
                     " {\"name\": \"lily\", \"density\": 500, \"spacing\": 0, \"in_lakes\": true, "
                     "\"floats\": true,"
                     " \"above_water\": [-9, -8, 0, 0]}]}");
    size_t wet = 0, dry = 0, lilies = 0;
    for (uint64_t key = 0; key < 100; key++) {
        double size;
        plants all =
            plants_in(&place, box_at(on_ground(&place, by_the_water(&map, key, &size)), 10));
        wet += expect_grounded(&place, all);
        dry += all.count;
        for (size_t i = 0; i < all.count; i++)
            lilies += all.at[i].species == 3;
    }
    EXPECT(lilies > 20 && wet > lilies + 20 && dry > wet + 1000, "%zu, %zu, %zu", lilies, wet, dry);
    place.terrain = NULL;
    wood_end(&place);
    free_world(&map);
}

TEST(plants_keep_off_steep_ground_and_lean_with_it)
{
    lw_surface *map = test_flat_surface(LW_SURFACE_GRID, 64, 4, 10, 0);
    float heights[64 * 4];
    for (int i = 0; i < 64 * 4; i++)
        heights[i] = (float)(100 + 0.1 * (i % 64) * (i % 64));
    EXPECT_OK(lw_surface_set_layer(map, "elevation", LW_LAYER_F32, heights, LWI_COUNT(heights),
                                   &test_error));
    lw_terrain *terrain;
    EXPECT_OK(lw_terrain_create(NULL, &(lw_terrain_desc){sizeof(lw_terrain_desc), .surface = map},
                                &terrain, &test_error));
    wood place = wood_on(terrain, "{\"species\": [{\"name\": \"turf\", \"density\": 2000, "
                                  "\"spacing\": 0, \"tilt\": 0, \"slope_tilt\": 1,"
                                  " \"slope\": [-1, -1, 0.3, 0.5]},"
                                  " {\"name\": \"crag pine\", \"density\": 100, \"tilt\": 0, "
                                  "\"trunk_radius\": 1, \"slope\": [0.7, 0.8, 9, 9]}]}");
    plants all = plants_in(&place, (lw_box){{20, 0, 0}, {600, 999, 30}});
    double full = 0, fading = 0, pines = 0;
    for (const lw_flora_plant *plant = all.at; plant < all.at + all.count; plant++) {
        double slope = 0.002 * (plant->position[0] - 5),
               tilt = acos(turned(plant->rotation, (lwi_vec3){0, 1, 0}).y);
        EXPECT(plant->species ? slope > 0.69 : slope < 0.52, "on a slope of %g", slope);
        EXPECT(fabs(tilt - (plant->species ? 0 : atan(slope))) < 0.02);
        /* The low side of a foot is in the ground. */
        EXPECT(!plant->species || plant->to_root[1] > 0.98 * fmin(slope, 1) * plant->scale);
        full += slope > 0.1 && slope < 0.3;
        fading += slope > 0.3 && slope < 0.5;
        pines += plant->species;
    }
    EXPECT(fabs(full / 600 - 1) < 0.1 && fabs(fading / 300 - 1) < 0.15 && pines > 30, "%g, %g, %g",
           full, fading, pines);
    lw_surface_destroy(map);
    wood_end(&place);
}

TEST(a_barren_material_bears_nothing)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_box box = box_at((lwi_vec3){MIDDLE, LEVEL, MIDDLE}, 15);
    EXPECT(plants_in(&place, box).count > 100);
    EXPECT_OK(lw_flora_define_soil(place.flora, "forest_floor", 0, &test_error));
    EXPECT_OK(lw_flora_define_soil(place.flora, "grass", 0, &test_error));
    EXPECT(plants_in(&place, box).count == 0);
    wood_end(&place);
}

/* All that lies within `inside` goes, and all beyond `outside` stays as it was. */
static void expect_cleared(plants before, plants after, double (*gap)(lwi_vec3), double outside)
{
    size_t gone = 0;
    for (size_t i = 0; i < after.count; i++)
        EXPECT(gap(root_of(&after.at[i])) > 0 && plant_with(before, after.at[i].id));
    for (size_t i = 0; i < before.count; i++) {
        bool stays = plant_with(after, before.at[i].id) != NULL;
        EXPECT(stays || gap(root_of(&before.at[i])) < outside);
        gone += !stays;
    }
    EXPECT(gone > 50);
}

/* Metres outside a road along x, and a field to one side of it. */
static double off_road_and_field(lwi_vec3 at)
{
    double x = at.x - MIDDLE, z = at.z - MIDDLE;
    return fmin(fabs(z) - 2, fmax(fabs(x) - 10, fabs(z - 20) - 5));
}

TEST(plants_keep_off_overlays_and_return_when_they_go)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_box box = box_at((lwi_vec3){MIDDLE, LEVEL, MIDDLE}, 36);
    plants before = plants_in(&place, box);
    const double road[] = {MIDDLE - 99, 0, MIDDLE, MIDDLE + 99, 0, MIDDLE};
    const double field[] = {MIDDLE - 10, 0, MIDDLE + 15, MIDDLE + 10, 0, MIDDLE + 15,
                            MIDDLE + 10, 0, MIDDLE + 25, MIDDLE - 10, 0, MIDDLE + 25};
    /* Neither is of a barren material, so it is the overlay itself that they shun. */
    lw_overlay_desc overlays[] = {{sizeof *overlays, LW_OVERLAY_LINE, LW_OVERLAY_LEVEL, 0, 2, 0, 4,
                                   4, 24, "road", NULL, road, NULL},
                                  {sizeof *overlays, LW_OVERLAY_AREA, LW_OVERLAY_PAINT, 0, 4, 0, 4,
                                   4, 24, "field", "forest_floor", field, NULL}};
    EXPECT_OK(lw_terrain_set_overlays(place.terrain, overlays, 2, NULL, &test_error));
    plants after = plants_in(&place, box);
    expect_cleared(before, after, off_road_and_field, 5);
    for (size_t i = 0; i < after.count; i++)
        EXPECT(off_road_and_field(root_of(&after.at[i])) >
               species_of(&place, &after.at[i]).collision_radius);
    EXPECT_OK(lw_terrain_remove_overlays(place.terrain, (const char *[]){"road", "field"}, 2, NULL,
                                         &test_error));
    EXPECT(sum_of(plants_in(&place, box)) == sum_of(before));
    wood_end(&place);
}

TEST(plants_keep_off_clearings_and_return_when_they_go)
{
    wood place = wood_on(hot_ground(0, 0), NULL);
    lw_box box = box_at((lwi_vec3){MIDDLE, LEVEL, MIDDLE}, 36);
    plants before = plants_in(&place, box);
    lw_flora_clearing strips[200] = {
        {0, {{MIDDLE - 9000, 0, MIDDLE}, {MIDDLE + 99, 0, MIDDLE}}, 2, 0, 0},
        {1,
         {{MIDDLE - 10, 0, MIDDLE + 20}, {MIDDLE + 10, 0, MIDDLE + 20}},
         5,
         0,
         LW_FLORA_SQUARE_ENDS}};
    for (uint32_t i = 2; i < LWI_COUNT(strips); i++)
        strips[i] = (lw_flora_clearing){i, {{i * 10.0, 0, 0}, {i * 10.0, 0, 0}}, 5, 0, 0};
    EXPECT_OK(lw_flora_set_clearings(place.flora, strips, LWI_COUNT(strips), &test_error));
    expect_cleared(before, plants_in(&place, box), off_road_and_field, 5);

    strips[0].half_width = 99;
    strips[0].spares = 0.9f;
    EXPECT_OK(lw_flora_set_clearings(place.flora, strips, 1, &test_error));
    plants pasture = plants_in(&place, box);
    first_of(&place, pasture, "sword_fern");
    for (size_t i = 0; i < pasture.count; i++)
        EXPECT(species_of(&place, &pasture.at[i]).height <= 0.9);
    EXPECT_OK(lw_flora_remove_clearings(place.flora, (uint64_t[]){1, 0}, 2, &test_error));
    EXPECT(sum_of(plants_in(&place, box)) == sum_of(before));
    EXPECT_ERROR(lw_flora_remove_clearings(place.flora, (uint64_t[]){2, 1}, 2, &test_error),
                 LW_ERROR_NOT_FOUND, "key 1");
    wood_end(&place);
}
