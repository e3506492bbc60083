/* A planet's section of a save.
 *
 * The settings, the figures and each list are stored with their record's size, so a field that is
 * appended to a public struct needs no new version: an older save leaves it at its default. */
#include "planet/region.h"

#define TAG "PLAN"
#define VERSION 2 /* Version 1 has no regions. */

/* The settings end where the pointers begin. */
#define SETTINGS_BYTES offsetof(lw_planet_desc, surface)

static void write_records(lwi_writer *writer, const void *records, uint32_t count, size_t size)
{
    lwi_write_u32(writer, count);
    lwi_write_u32(writer, (uint32_t)size);
    lwi_write(writer, records, count * size);
}

static void write_one(lwi_writer *writer, const lw_planet *planet)
{
    const lwi_waters *waters = &planet->waters;
    lw_planet_desc desc = planet->desc;
    desc.size = 0; /* It depends on the size of a pointer. */
    write_records(writer, &desc, 1, SETTINGS_BYTES);
    write_records(writer, &planet->info, 1, sizeof planet->info);
    lwi_surface_write(writer, planet->surface);
    write_records(writer, waters->lakes, waters->lake_count, sizeof(lw_lake));
    write_records(writer, waters->rivers, waters->river_count, sizeof(lw_river));
    write_records(writer, waters->river_cells, waters->river_cell_count, sizeof(uint32_t));
    write_records(writer, waters->river_points, waters->river_point_count, sizeof(lw_river_point));
}

static void write_planet(lwi_writer *writer, const void *object)
{
    const lw_planet *planet = object;
    write_one(writer, planet);
    lwi_write_u32(writer, planet->region_count);
    for (uint32_t i = 0; i < planet->region_count; i++) {
        write_records(writer, &planet->regions[i]->region->centre, 1, sizeof(lwi_vec3));
        write_one(writer, planet->regions[i]);
    }
}

/* Gives the size of the records that follow, which are all there unless the reader has failed. */
static size_t read_list_header(lwi_reader *reader, size_t size, uint32_t *count)
{
    *count = lwi_read_u32(reader);
    size_t stored = lwi_read_u32(reader);
    if (stored == 0 || stored > size)
        reader->failed = true;
    if (!lwi_reader_has(reader, *count, stored))
        *count = 0;
    return stored;
}

static void read_record(lwi_reader *reader, void *record, size_t size)
{
    uint32_t count;
    size_t stored = read_list_header(reader, size, &count);
    if (count == 1)
        lwi_read(reader, record, stored);
    else
        reader->failed = true;
}

static void *read_records(lw_context *context, lwi_reader *reader, size_t size, uint32_t *count)
{
    size_t stored = read_list_header(reader, size, count);
    char *records = lwi_alloc_zero(context, *count, size);
    for (uint32_t i = 0; records && i < *count; i++)
        lwi_read(reader, records + i * size, stored);
    return records;
}

static bool run_fits(uint32_t first, uint32_t count, uint32_t total)
{
    return count >= 2 && first <= total && count <= total - first;
}

static bool river_fits(const lwi_waters *waters, uint32_t index)
{
    const lw_river *river = &waters->rivers[index];
    bool joins = river->mouth == LW_MOUTH_RIVER
                     ? river->next > index && river->next < waters->river_count
                 : river->mouth == LW_MOUTH_LAKE
                     ? river->next < waters->lake_count
                     : river->mouth <= LW_MOUTH_BORDER && river->next == LW_NO_INDEX;
    return joins && run_fits(river->first_cell, river->cell_count, waters->river_cell_count) &&
           run_fits(river->first_point, river->point_count, waters->river_point_count);
}

static bool waters_fit(const lwi_waters *waters, uint32_t cells)
{
    bool fit = true;
    for (uint32_t i = 0; i < waters->lake_count; i++) {
        const lw_lake *lake = &waters->lakes[i];
        fit = fit && lake->deepest_cell < cells &&
              (lake->outlet_cell < cells || lake->outlet_cell == LW_NO_CELL) &&
              (lake->river < waters->river_count || lake->river == LW_NO_INDEX);
    }
    for (uint32_t i = 0; i < waters->river_count; i++)
        fit = fit && river_fits(waters, i);
    for (uint32_t i = 0; i < waters->river_cell_count; i++)
        fit = fit && waters->river_cells[i] < cells;
    for (uint32_t i = 0; i < waters->river_point_count; i++) {
        const lw_river_point *point = &waters->river_points[i];
        const double *at = point->position;
        fit = fit && point->cell < cells && fabs(at[0]) + fabs(at[1]) + fabs(at[2]) < 1e19 &&
              isfinite(point->level + point->width + point->depth + point->speed);
    }
    return fit;
}

static lw_status read_one(lw_planet *planet, lwi_reader *reader, lw_error *error)
{
    lw_context *context = planet->context;
    lw_planet_desc_init(&planet->desc, sizeof planet->desc);
    read_record(reader, &planet->desc, SETTINGS_BYTES);
    planet->desc.size = sizeof planet->desc;
    read_record(reader, &planet->info, sizeof planet->info);
    if (reader->failed)
        return lwi_reader_finish(reader, error);
    LWI_TRY(lwi_surface_read(context, reader, &planet->surface, error));

    lwi_waters *waters = &planet->waters;
    waters->lakes = read_records(context, reader, sizeof(lw_lake), &waters->lake_count);
    waters->rivers = read_records(context, reader, sizeof(lw_river), &waters->river_count);
    waters->river_cells =
        read_records(context, reader, sizeof(uint32_t), &waters->river_cell_count);
    waters->river_points =
        read_records(context, reader, sizeof(lw_river_point), &waters->river_point_count);
    if (!waters->lakes || !waters->rivers || !waters->river_cells || !waters->river_points)
        return lwi_fail_memory(error);
    if (reader->failed)
        return lwi_reader_finish(reader, error);

    lw_error cause;
    if (lwi_planet_check_desc(&planet->desc, planet->surface, &cause) != LW_OK)
        return lwi_fail_damaged(reader, cause.message, error);
    if (!waters_fit(waters, planet->surface->count))
        return lwi_fail_damaged(reader, "a lake or a river refers to what is not there", error);
    return LW_OK;
}

static lw_status read_region(lw_planet *planet, lwi_reader *reader, lw_error *error)
{
    lw_planet *region = NULL;
    if (lwi_grow(planet->context, (void *)&planet->regions, &planet->region_capacity,
                 planet->region_count + 1, sizeof(lw_planet *)))
        region = lwi_alloc_zero(planet->context, 1, sizeof *region);
    if (!region)
        return lwi_fail_memory(error);
    region->context = planet->context;
    planet->regions[planet->region_count++] = region;
    lwi_vec3 centre = {0, 0, 0};
    read_record(reader, &centre, sizeof centre);
    LWI_TRY(read_one(region, reader, error));
    lw_error cause;
    lw_status status = lwi_region_attach(region, planet, centre, &cause);
    if (status == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    return status == LW_OK ? LW_OK : lwi_fail_damaged(reader, cause.message, error);
}

static lw_status read_planet(lw_planet *planet, lwi_reader *reader, lw_error *error)
{
    LWI_TRY(read_one(planet, reader, error));
    uint32_t regions = reader->version > 1 ? lwi_read_u32(reader) : 0;
    if (regions > LW_PLANET_MAX_REGIONS)
        return lwi_fail_damaged(reader, "it has too many regions", error);
    for (uint32_t i = 0; i < regions; i++)
        LWI_TRY(read_region(planet, reader, error));
    return lwi_reader_finish(reader, error);
}

lw_status lw_planet_save(const lw_planet *planet, lw_archive *archive, const char *name,
                         lw_error *error)
{
    LWI_REQUIRE(planet, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_planet, planet, error);
}

lw_status lw_planet_load(lw_context *context, const lw_archive *archive, const char *name,
                         lw_planet **planet, lw_error *error)
{
    LWI_REQUIRE_OUT(planet, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_planet *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    lw_status status = read_planet(made, &reader, error);
    if (status == LW_OK)
        *planet = made;
    else
        lw_planet_destroy(made);
    return status;
}

uint64_t lw_planet_hash(const lw_planet *planet)
{
    return planet ? lwi_hash_object(write_planet, planet) : 0;
}
