/* Planets that keep the year's layers only. */
#include "world.h"

#define MONTHLY_LAYERS (3 * LW_MONTHS)

static lw_status run(lw_planet *planet, uint32_t first, uint32_t last)
{
    return lw_planet_run(planet, first, last, NULL, NULL, &test_error);
}

static void set_flags(lw_planet *planet, uint64_t flags)
{
    lw_planet_desc desc;
    EXPECT_OK(lw_planet_get_desc(planet, &desc, sizeof desc));
    desc.flags = flags;
    EXPECT_OK(lw_planet_set_desc(planet, &desc, &test_error));
}

static lw_planet *watered_planet(uint64_t flags)
{
    lw_planet_desc desc = default_desc(4, 2000);
    desc.flags = flags;
    desc.river_discharge = 1e4;
    lw_planet *planet = make_planet(desc, NULL);
    EXPECT_OK(run(planet, LW_STAGE_LAND, LW_STAGE_WATER));
    return planet;
}

static lw_planet *add_region(lw_planet *planet)
{
    lw_region_desc desc;
    lw_region_desc_init(&desc, sizeof desc);
    desc.columns = desc.rows = 24;
    desc.cell_size = 100e3;
    lw_planet *region;
    EXPECT_OK(lw_planet_add_region(planet, &desc, NULL, NULL, &region, &test_error));
    return region;
}

static uint32_t count_months(const lw_planet *planet)
{
    uint32_t count = 0;
    lw_layer layer;
    const lw_surface *surface = lw_planet_surface(planet);
    for (uint32_t i = 0; lw_surface_get_layer(surface, i, &layer, sizeof layer) == LW_OK; i++)
        count += strpbrk(layer.name, "01") != NULL;
    return count;
}

static void expect_layers_within(const lw_planet *part, const lw_planet *whole)
{
    lw_layer layer;
    const lw_surface *surface = lw_planet_surface(part);
    for (uint32_t i = 0; lw_surface_get_layer(surface, i, &layer, sizeof layer) == LW_OK; i++) {
        size_t bytes = (size_t)layer.count * (layer.type == LW_LAYER_U8 ? 1 : 4);
        EXPECT(memcmp(layer.values, layer_of(whole, layer.name), bytes) == 0, "%s", layer.name);
    }
}

TEST(leaving_out_the_months_changes_nothing_else)
{
    lw_planet *yearly = watered_planet(LW_PLANET_YEARLY_ONLY), *monthly = watered_planet(0);
    EXPECT(count_months(yearly) == 0 && count_months(monthly) == MONTHLY_LAYERS);
    expect_layers_within(yearly, monthly);
    world a = read_world(yearly), b = read_world(monthly);
    EXPECT(a.info.river_count > 0 && a.info.river_point_count == b.info.river_point_count);
    EXPECT(memcmp((const void *)a.river_points, (const void *)b.river_points,
                  a.info.river_point_count * sizeof *a.river_points) == 0);

    set_flags(monthly, LW_PLANET_YEARLY_ONLY);
    EXPECT_OK(run(monthly, LW_STAGE_CLIMATE, LW_STAGE_WATER));
    EXPECT(lw_planet_hash(monthly) == lw_planet_hash(yearly));
    lw_planet_destroy(yearly);
    lw_planet_destroy(monthly);
}

TEST(biomes_are_refused_until_the_climate_has_months)
{
    lw_planet *planet = watered_planet(LW_PLANET_YEARLY_ONLY);
    EXPECT_ERROR(run(planet, LW_STAGE_BIOMES, LW_STAGE_BIOMES), LW_ERROR_NOT_FOUND,
                 "without LW_PLANET_YEARLY_ONLY");
    set_flags(planet, 0);
    EXPECT_ERROR(run(planet, LW_STAGE_WATER, LW_STAGE_BIOMES), LW_ERROR_NOT_FOUND,
                 "months of \"temperature\"");
    EXPECT_OK(run(planet, LW_STAGE_CLIMATE, LW_STAGE_BIOMES));
    EXPECT_OK(lw_surface_remove_layer(lw_planet_edit_surface(planet), "rainfall_07", &test_error));
    EXPECT_ERROR(run(planet, LW_STAGE_BIOMES, LW_STAGE_BIOMES), LW_ERROR_NOT_FOUND,
                 "months of \"rainfall\"");
    lw_planet_destroy(planet);
}

TEST(a_region_has_months_when_its_parent_has)
{
    lw_planet *planet = watered_planet(LW_PLANET_YEARLY_ONLY), *monthly = watered_planet(0);
    lw_planet *region = add_region(planet);
    EXPECT(count_months(region) == 0 && read_world(region).info.last_stage == LW_STAGE_WATER);
    expect_layers_within(region, add_region(monthly));

    set_flags(planet, 0);
    EXPECT_OK(run(planet, LW_STAGE_CLIMATE, LW_STAGE_WATER));
    EXPECT_OK(run(region, LW_STAGE_CLIMATE, LW_STAGE_BIOMES));
    EXPECT(count_months(region) == MONTHLY_LAYERS);
    EXPECT(lw_planet_hash(planet) == lw_planet_hash(monthly));

    set_flags(planet, LW_PLANET_YEARLY_ONLY);
    EXPECT_OK(run(planet, LW_STAGE_CLIMATE, LW_STAGE_WATER));
    EXPECT_OK(run(region, LW_STAGE_CLIMATE, LW_STAGE_WATER));
    EXPECT(count_months(region) == 0);
    lw_planet_destroy(planet);
    lw_planet_destroy(monthly);
}

TEST(an_unknown_flag_is_refused)
{
    lw_planet *planet;
    lw_planet_desc desc = default_desc(0, 100);
    desc.flags = (uint64_t)1 << 40;
    EXPECT_ERROR(lw_planet_create(NULL, &desc, &planet, &test_error), LW_ERROR_UNSUPPORTED,
                 "flags");
}
