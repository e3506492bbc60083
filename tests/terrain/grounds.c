#include "grounds.h"

#define MAP_SIDE 24

const char *const built_in_types[8] = {"desert", "old_world", "volcanic",  "alpine",
                                       "plains", "coast",     "sea_floor", "ice"};

lw_planet *make_planet(uint32_t cells, double radius, uint64_t seed)
{
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.cells = cells;
    desc.radius = radius;
    desc.seed = seed;
    lw_planet *planet;
    EXPECT_OK(lw_planet_create(NULL, &desc, &planet, &test_error));
    EXPECT_OK(lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &test_error));
    lw_region_desc place;
    lw_region_desc_init(&place, sizeof place);
    place.columns = place.rows = 48;
    EXPECT_OK(lw_planet_suggest_region(planet, &place, place.centre, &test_error));
    EXPECT_OK(lw_planet_add_region(planet, &place, NULL, NULL, NULL, &test_error));
    return planet;
}

lw_surface *make_map(uint32_t kind, uint32_t wrap, double cell_size)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.wrap = wrap;
    desc.columns = desc.rows = MAP_SIDE;
    desc.cell_size_x = cell_size;
    lw_surface *surface;
    EXPECT_OK(lw_surface_create(NULL, &desc, &surface, &test_error));
    float heights[MAP_SIDE * MAP_SIDE];
    for (uint32_t i = 0; i < LWI_COUNT(heights); i++) {
        uint32_t column = i % MAP_SIDE, row = i / MAP_SIDE;
        heights[i] =
            (float)(180 + 380 * sin(column * 0.52) * cos(row * 0.26) + 40 * lwi_uniform(1, i));
    }
    EXPECT_OK(lw_surface_set_layer(surface, "elevation", LW_LAYER_F32, heights, LWI_COUNT(heights),
                                   &test_error));
    return surface;
}

static lw_terrain *create(const lw_planet *planet, const lw_surface *surface, const char *only_type,
                          double detail)
{
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.planet = planet;
    desc.surface = surface;
    desc.only_type = only_type;
    desc.detail = detail;
    lw_terrain *terrain;
    EXPECT_OK(lw_terrain_create(NULL, &desc, &terrain, &test_error));
    return terrain;
}

lw_terrain *make_terrain(const lw_planet *planet, const lw_surface *surface, const char *only_type)
{
    return create(planet, surface, only_type, 1);
}

lw_terrain *make_bare_terrain(const lw_planet *planet, const lw_surface *surface)
{
    return create(planet, surface, NULL, 0);
}

lw_terrain_info info_of(const lw_terrain *terrain)
{
    lw_terrain_info info;
    EXPECT(lw_terrain_get_info(terrain, &info, sizeof info) == LW_OK);
    return info;
}

double density_at(const lw_terrain *terrain, lwi_vec3 at, double resolution)
{
    float density;
    EXPECT(lw_terrain_density(terrain, (double[]){at.x, at.y, at.z}, 1, resolution, &density) ==
           LW_OK);
    return density;
}

double height_at(const lw_terrain *terrain, lwi_vec3 at, double resolution)
{
    double height;
    EXPECT(lw_terrain_heights(terrain, (double[]){at.x, at.y, at.z}, 1, resolution, &height) ==
           LW_OK);
    return height;
}

double weight_at(const lw_terrain *terrain, lwi_vec3 at, const char *material)
{
    uint32_t id, weight = 0;
    lw_material_mix mix;
    EXPECT(lw_terrain_find_material(terrain, material, &id, NULL) == LW_OK);
    EXPECT(lw_terrain_mixes(terrain, (double[]){at.x, at.y, at.z}, NULL, 1, 0, &mix) == LW_OK);
    for (int i = 0; i < 4; i++)
        weight += mix.material[i] == id ? mix.weight[i] : 0;
    return weight / 255.0;
}

lwi_vec3 at_altitude(double radius, lwi_vec3 at, double altitude)
{
    return radius > 0 ? lwi_scale(lwi_unit(at), radius + altitude)
                      : (lwi_vec3){at.x, altitude, at.z};
}

lwi_vec3 random_offset(uint64_t index, double reach)
{
    lwi_vec3 unit = {lwi_uniform(11, index) - 0.5, lwi_uniform(12, index) - 0.5,
                     lwi_uniform(13, index) - 0.5};
    return lwi_scale(unit, 2 * reach);
}

lwi_vec3 random_ground(const lw_terrain *terrain, double radius, uint64_t index)
{
    lwi_vec3 at = random_offset(lwi_mix(index), 20000);
    return at_altitude(radius, at, height_at(terrain, at, 0));
}
