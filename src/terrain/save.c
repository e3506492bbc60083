/* A terrain in a save: its sheets, and the text of its formulas.
 *
 * The version also names the algorithm that turns those into ground. Version 1 is frozen. */
#include "core/error.h"
#include "core/memory.h"
#include "terrain/terrain.h"

#define TAG "TERR"
#define VERSION 1

/* Sharpening overshoots, and no field of a place is near these. */
#define MOST_GROUND (8.0f * LW_PLANET_MAX_HEIGHT)
#define MOST_FIELD 1e24

static void write_terrain(lwi_writer *writer, const void *object)
{
    const lw_terrain *terrain = object;
    const lwi_content *content = &terrain->content;
    lwi_write_u64(writer, terrain->seed);
    lwi_write_f64(writer, terrain->detail);
    lwi_write_f64(writer, terrain->radius);
    lwi_write(writer, terrain->extent, sizeof terrain->extent);
    lwi_write_u32(writer, terrain->wrap);
    lwi_write_u32(writer, terrain->only_type);
    lwi_write_u32(writer, content->material_count);
    lwi_write(writer, content->materials, content->material_count * sizeof(lw_material));
    lwi_write_u32(writer, content->type_count);
    for (uint32_t i = 0; i < content->type_count; i++)
        lwi_write_text(writer, content->type_names[i]);
    for (uint32_t i = 0; i < content->type_count; i++)
        lwi_type_write(writer, content->types[i]);
    lwi_write_u32(writer, terrain->sheet_count);
    for (uint32_t i = 0; i < terrain->sheet_count; i++) {
        const lwi_sheet *sheet = &terrain->sheets[i];
        lwi_write(writer, &sheet->place, sizeof sheet->place);
        lwi_write(writer, sheet->texels,
                  sizeof(lwi_texel) * sheet->place.size[0] * sheet->place.size[1]);
        lwi_type_write(writer, sheet->relief);
    }
    lwi_features_write(writer, terrain->features);
}

static bool within(double value, double least, double most)
{
    return value >= least && value <= most;
}

static lw_status read_settings(lw_terrain *terrain, lwi_reader *reader, lw_error *error)
{
    terrain->seed = lwi_read_u64(reader);
    terrain->detail = lwi_read_f64(reader);
    terrain->radius = lwi_read_f64(reader);
    lwi_read(reader, terrain->extent, sizeof terrain->extent);
    terrain->wrap = lwi_read_u32(reader);
    terrain->only_type = lwi_read_u32(reader);
    double least = terrain->wrap ? 1e-6 : 0;
    if (!within(terrain->detail, 0, 4) || !within(terrain->radius, 0, LW_TERRAIN_MAX_COORDINATE) ||
        !within(terrain->extent[0], least, MOST_FIELD) ||
        !within(terrain->extent[1], least, MOST_FIELD) || terrain->wrap > (LW_WRAP_X | LW_WRAP_Z))
        return lwi_fail_damaged(reader, "the terrain's settings are out of range", error);
    return LW_OK;
}

static lw_status read_content(lw_terrain *terrain, lwi_reader *reader, lw_error *error)
{
    lwi_content *content = &terrain->content;
    for (uint32_t i = 0, count = lwi_read_u32(reader); i < count; i++) {
        lw_material material;
        uint32_t id;
        lwi_read(reader, &material, sizeof material);
        if (lwi_draft_material(content, &material, &id, NULL) != LW_OK || id != i)
            return lwi_fail_damaged(reader, "a material is malformed", error);
    }
    uint32_t count = lwi_read_u32(reader);
    if (count > LW_TERRAIN_MAX_TYPES ||
        (terrain->only_type != LWI_EVERY_TYPE && terrain->only_type >= count))
        return lwi_fail_damaged(reader, "the number of types is out of range", error);
    /* The names come first, since a type that was replaced may be near() a later one. */
    content->type_count = count;
    for (uint32_t i = 0; i < count; i++)
        lwi_read_text(reader, content->type_names[i], sizeof content->type_names[i]);
    lwi_setting setting = lwi_terrain_setting(terrain, content, error);
    for (uint32_t i = 0; i < count; i++)
        LWI_TRY(lwi_type_read(&setting, reader, &content->types[i]));
    return LW_OK;
}

static bool is_sound(const lwi_sheet_place *place, double radius)
{
    double fields[offsetof(lwi_sheet_place, size) / sizeof(double)];
    memcpy(fields, place, sizeof fields);
    for (size_t i = 0; i < LWI_COUNT(fields); i++)
        if (!within(fields[i], -MOST_FIELD, MOST_FIELD))
            return false;
    return place->size[0] >= 3 && place->size[1] >= 3 && place->cell > 0 &&
           (place->fade == 0 || place->fade >= 1) && (place->calm == 0 || place->calm >= 1) &&
           (radius == 0 || place->bias + place->horizon > 0.1);
}

static lw_status read_sheet(const lw_terrain *terrain, lwi_reader *reader, lwi_sheet *sheet,
                            lw_error *error)
{
    lwi_read(reader, &sheet->place, sizeof sheet->place);
    uint64_t stated = (uint64_t)sheet->place.size[0] * sheet->place.size[1];
    if (!is_sound(&sheet->place, terrain->radius) ||
        !lwi_reader_has(reader, stated, sizeof(lwi_texel)))
        return lwi_fail_damaged(reader, "a sheet's place is malformed", error);
    size_t count = (size_t)stated;
    sheet->texels = lwi_alloc(terrain->context, count, sizeof(lwi_texel));
    if (!sheet->texels)
        return lwi_fail_memory(error);
    lwi_read(reader, sheet->texels, count * sizeof(lwi_texel));
    for (size_t i = 0; i < count; i++)
        if (!within(sheet->texels[i].ground, -MOST_GROUND, MOST_GROUND))
            return lwi_fail_damaged(reader, "a height is out of range", error);
    lwi_setting setting = lwi_terrain_setting(terrain, &terrain->content, error);
    setting.cell = sheet->place.cell;
    LWI_TRY(lwi_type_read(&setting, reader, &sheet->relief));
    return lwi_sheet_build_hulls(terrain->context, sheet, error);
}

static lw_status read_terrain(lw_terrain *terrain, lwi_reader *reader, lw_error *error)
{
    LWI_TRY(read_settings(terrain, reader, error));
    LWI_TRY(read_content(terrain, reader, error));
    uint32_t count = lwi_read_u32(reader);
    if (count == 0 || !lwi_reader_has(reader, count, sizeof(lwi_sheet_place)))
        return lwi_fail_damaged(reader, "the number of sheets is out of range", error);
    terrain->sheets = lwi_alloc_zero(terrain->context, count, sizeof *terrain->sheets);
    if (!terrain->sheets)
        return lwi_fail_memory(error);
    while (terrain->sheet_count < count)
        LWI_TRY(read_sheet(terrain, reader, &terrain->sheets[terrain->sheet_count++], error));
    LWI_TRY(lwi_features_read(terrain->context, reader, &terrain->features, error));
    return lwi_reader_finish(reader, error);
}

lw_status lw_terrain_save(const lw_terrain *terrain, lw_archive *archive, const char *name,
                          lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_terrain, terrain, error);
}

lw_status lw_terrain_load(lw_context *context, const lw_archive *archive, const char *name,
                          lw_terrain **terrain, lw_error *error)
{
    LWI_REQUIRE_OUT(terrain, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_terrain *made = lwi_terrain_allocate(context);
    if (!made)
        return lwi_fail_memory(error);
    lw_status status = read_terrain(made, &reader, error);
    if (status == LW_OK)
        *terrain = made;
    else
        lw_terrain_destroy(made);
    return status;
}

uint64_t lw_terrain_hash(const lw_terrain *terrain)
{
    return terrain ? lwi_hash_object(write_terrain, terrain) : 0;
}
