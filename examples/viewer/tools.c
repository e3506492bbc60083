#include "tools.h"

#define REACH 400.0      /* metres */
#define SPADE_RADIUS 1.1 /* metres */
#define BLAST_RADIUS 5.0 /* metres */
#define BLOCK 0.5        /* metres from a block's centre to its faces */
#define BUCKET 400       /* cells of water */

static void raise_house(const realm *r, vec position, vec direction)
{
    compass c = realm_compass(r, position);
    lw_structure_desc desc;
    lw_structure *house = NULL;
    lw_structure_desc_init(&desc, sizeof desc);
    vec_put(desc.position, position);
    desc.heading = atan2(-vec_dot(direction, c.east), -vec_dot(direction, c.north));
    /* Not all ground will bear one. */
    if (lw_structure_design(r->has.voxel, &desc, &house, NULL) == LW_OK)
        MUST(lw_structure_build(r->has.voxel, &house, 1, &error));
    lw_structure_destroy(house);
}

static void edit(const realm *r, tool which, vec position, vec normal)
{
    lw_edit_desc desc;
    lw_edit_desc_init(&desc, sizeof desc);
    if (which == TOOL_BUILD) {
        desc.brush = LW_BRUSH_BOX;
        vec_put(desc.half_size, (vec){BLOCK, BLOCK, BLOCK});
        position = vec_step(position, normal, 0.8 * BLOCK);
        lw_terrain_find_material(r->has.terrain, "masonry", &desc.material, NULL);
    } else {
        desc.action = which == TOOL_DIG ? LW_EDIT_REMOVE : LW_EDIT_EXPLODE;
        desc.radius = which == TOOL_DIG ? SPADE_RADIUS : BLAST_RADIUS;
        if (which == TOOL_BLAST)
            lw_terrain_find_material(r->has.terrain, "soil", &desc.material, NULL);
    }
    vec_put(desc.position, position);
    MUST(lw_voxel_edit(r->has.voxel, &desc, 1, NULL, 0, &error));
}

bool tool_use(const realm *r, tool which, vec from, vec direction)
{
    lw_ray ray = {.length = REACH};
    lw_voxel_hit hit = {0};
    vec_put(ray.origin, from);
    vec_put(ray.direction, direction);
    MUST(lw_voxel_cast_rays(r->has.voxel, &ray, 1, 0, &hit, &error));
    if (hit.kind != LW_HIT_SURFACE)
        return false;
    vec position = vec_at(hit.position), above = vec_add(position, vec_at(hit.normal));
    if (which == TOOL_POUR)
        MUST(lw_fluid_pour(r->has.voxel, LW_FLUID_WATER, XYZ(above), BUCKET * LW_FLUID_FULL, NULL,
                           &error));
    else if (which == TOOL_HOUSE)
        raise_house(r, position, direction);
    else
        edit(r, which, position, vec_at(hit.normal));
    return true;
}

void weather_force(const realm *r, uint32_t weather, uint64_t *forcing)
{
    static const struct {
        float cloud, rain, mist, thunder, temperature;
    } WEATHERS[WEATHER_COUNT] = {{0, 0, 0, 0, 0},      {0, 0, 0, 0, 15},  {0.3f, 0, 0, 0, 15},
                                 {1, 5, 0, 0, 12},     {1, 20, 0, 8, 15}, {1, 1.5f, 0, 0, -5},
                                 {0.5f, 0, 0.7f, 0, 8}};
    if (*forcing)
        MUST(lw_sky_weather_remove_forcing(r->has.weather, *forcing, &error));
    *forcing = 0;
    if (!weather)
        return;
    lw_sky_forcing_desc desc;
    lw_sky_forcing_desc_init(&desc, sizeof desc);
    desc.flags = LW_SKY_FORCE_CLOUD | LW_SKY_FORCE_RAIN | LW_SKY_FORCE_MIST | LW_SKY_FORCE_THUNDER;
    desc.flags |= WEATHERS[weather].rain > 0 ? LW_SKY_FORCE_TEMPERATURE : 0;
    desc.start = r->info.time - 1;
    desc.ease = 1;
    desc.cloud = WEATHERS[weather].cloud;
    desc.rain = WEATHERS[weather].rain;
    desc.mist = WEATHERS[weather].mist;
    desc.thunder = WEATHERS[weather].thunder;
    desc.temperature = WEATHERS[weather].temperature;
    MUST(lw_sky_weather_add_forcing(r->has.weather, &desc, forcing, &error));
}
