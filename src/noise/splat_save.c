/* Splat noise in a save. Its values are frozen, so the descriptor is its whole state. */
#include "core/error.h"
#include "core/serial.h"
#include "noise/splat.h"

#define TAG "SPLT"
#define VERSION 1

static void write_splat(lwi_writer *writer, const void *object)
{
    const lw_splat_desc *desc = object;
    lwi_write_u64(writer, desc->seed);
    lwi_write_u32(writer, desc->domain);
    lwi_write_u32(writer, desc->count);
    lwi_write_u32(writer, desc->profile);
    lwi_write_f64(writer, desc->min_radius);
    lwi_write_f64(writer, desc->max_radius);
    lwi_write_f64(writer, desc->size_exponent);
}

static void read_splat(lwi_reader *reader, lw_splat_desc *desc)
{
    lw_splat_desc_init(desc, sizeof *desc);
    desc->seed = lwi_read_u64(reader);
    desc->domain = lwi_read_u32(reader);
    desc->count = lwi_read_u32(reader);
    desc->profile = lwi_read_u32(reader);
    desc->min_radius = lwi_read_f64(reader);
    desc->max_radius = lwi_read_f64(reader);
    desc->size_exponent = lwi_read_f64(reader);
}

lw_status lw_splat_save(const lw_splat *splat, lw_archive *archive, const char *name,
                        lw_error *error)
{
    LWI_REQUIRE(splat, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_splat, &splat->desc, error);
}

lw_status lw_splat_load(lw_context *context, const lw_archive *archive, const char *name,
                        lw_splat **splat, lw_error *error)
{
    LWI_REQUIRE(splat, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_splat_desc desc;
    read_splat(&reader, &desc);
    LWI_TRY(lwi_reader_finish(&reader, error));

    lw_error cause;
    lw_status status = lw_splat_create(context, &desc, splat, &cause);
    if (status == LW_ERROR_ARGUMENT)
        return lwi_fail_damaged(&reader, cause.message, error);
    return status == LW_OK ? LW_OK : lwi_fail_memory(error);
}
