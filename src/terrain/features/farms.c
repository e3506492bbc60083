/* The host's calls on farmland, and its place in a save. */
#include "core/desc.h"
#include "core/random.h"
#include "terrain/features/internal.h"
#include "terrain/terrain.h"

#define MOST_RADIUS 1e7 /* Metres. */

static const char *const material_names[LWI_CROPS] = {[LW_CROP_GRAIN] = "grain",
                                                      [LW_CROP_GREENS] = "greens",
                                                      [LW_CROP_PLOUGHED] = "ploughland",
                                                      [LW_CROP_GRASS] = "meadow",
                                                      [LW_CROP_HEDGE] = "forest_floor"};

static bool is_sound(const lw_terrain_farm *farm)
{
    return lwi_is_near(lwi_vec3_at(farm->centre)) && farm->radius >= 0.01f &&
           farm->radius <= MOST_RADIUS && farm->use <= LW_FARM_YARD;
}

static lwi_extent farm_box(const void *data, uint32_t item, double *coarsest)
{
    const lw_terrain_farm *farm = (const lw_terrain_farm *)data + item;
    *coarsest = INFINITY;
    return lwi_extent_about(lwi_vec3_at(farm->centre), farm->radius);
}

void lwi_farms_free(lwi_farms *farms)
{
    lwi_free(farms->farms);
    lwi_box_tree_free(&farms->tree);
}

static lw_status make_farms(const lw_terrain *terrain, const lw_terrain_farm *given,
                            lwi_farms *made, lw_error *error)
{
    for (uint32_t crop = 0; crop < LWI_CROPS; crop++) {
        if (material_names[crop])
            LWI_TRY(lw_terrain_find_material(terrain, material_names[crop], &made->materials[crop],
                                             error));
    }
    made->key = lwi_key(terrain->seed, LWI_PURPOSE_PARCELS);
    made->farms = lwi_alloc(terrain->context, made->count, sizeof *made->farms);
    if (!made->farms)
        return lwi_fail_memory(error);
    const lwi_datum *datum = &terrain->features->datum;
    for (uint32_t i = 0; i < made->count; i++) {
        if (!is_sound(&given[i]))
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "the centre, radius or use of farm %u is out of range", i);
        made->farms[i] = given[i];
        lwi_vec3 centre = lwi_vec3_at(given[i].centre), foot = lwi_datum_foot(datum, centre);
        /* One that was copied out is set again with the same bits. */
        if (fabs(lwi_datum_altitude(datum, centre)) > 1e-12 * datum->radius)
            memcpy(made->farms[i].centre, &foot, sizeof foot);
    }
    return lwi_box_tree_build(terrain->context, &made->tree, made->count, farm_box, made->farms)
               ? LW_OK
               : lwi_fail_memory(error);
}

lw_status lw_terrain_set_farms(lw_terrain *terrain, const lw_terrain_farm *farms, size_t count,
                               lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    if (count)
        LWI_REQUIRE(farms, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_TERRAIN_MAX_FARMS, error));
    lwi_farms made = {.count = (uint32_t)count};
    lw_status status = count ? make_farms(terrain, farms, &made, error) : LW_OK;
    lwi_farms_free(status == LW_OK ? &terrain->features->farms : &made);
    if (status == LW_OK)
        terrain->features->farms = made;
    return status;
}

lw_status lw_terrain_list_farms(const lw_terrain *terrain, lw_terrain_farm *farms, size_t capacity,
                                size_t *count)
{
    LWI_REQUIRE(terrain, NULL);
    const lwi_farms *own = &terrain->features->farms;
    return lwi_list_write(farms, sizeof *farms, capacity, count, own->farms, sizeof *farms,
                          own->count);
}

lw_status lw_terrain_crops(const lw_terrain *terrain, const double *positions, size_t count,
                           uint8_t *crops)
{
    if (!terrain || (count && (!positions || !crops)))
        return LW_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        if (!lwi_is_near(lwi_vec3_at(positions + 3 * i)))
            return LW_ERROR_ARGUMENT;
    }
    lwi_farm_cursor cursor = {.features = terrain->features};
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 foot = lwi_datum_foot(&terrain->features->datum, lwi_vec3_at(positions + 3 * i));
        crops[i] = (uint8_t)lwi_crop_at(&cursor, foot);
    }
    return LW_OK;
}

void lwi_farms_write(lwi_writer *writer, const lwi_farms *farms)
{
    lwi_write_u32(writer, farms->count);
    if (farms->count == 0)
        return;
    lwi_write_u64(writer, farms->key);
    lwi_write(writer, farms->materials, sizeof farms->materials);
    lwi_write(writer, farms->farms, farms->count * sizeof *farms->farms);
}

lw_status lwi_farms_read(lwi_features *features, lwi_reader *reader, lw_error *error)
{
    lwi_farms *farms = &features->farms;
    farms->count = lwi_read_u32(reader);
    if (farms->count == 0)
        return LW_OK;
    farms->key = lwi_read_u64(reader);
    lwi_read(reader, farms->materials, sizeof farms->materials);
    if (farms->count > LW_TERRAIN_MAX_FARMS ||
        !lwi_reader_has(reader, farms->count, sizeof *farms->farms))
        return lwi_fail_damaged(reader, "its farms are cut short", error);
    farms->farms = lwi_alloc(features->context, farms->count, sizeof *farms->farms);
    if (!farms->farms)
        return lwi_fail_memory(error);
    lwi_read(reader, farms->farms, farms->count * sizeof *farms->farms);
    bool sound = true;
    for (uint32_t crop = 0; crop < LWI_CROPS; crop++)
        sound &= farms->materials[crop] < LW_TERRAIN_MAX_MATERIALS;
    for (uint32_t i = 0; i < farms->count; i++)
        sound &= is_sound(&farms->farms[i]);
    if (!sound)
        return lwi_fail_damaged(reader, "a farm is out of range", error);
    return lwi_box_tree_build(features->context, &farms->tree, farms->count, farm_box, farms->farms)
               ? LW_OK
               : lwi_fail_memory(error);
}
