/* Splat noise in a save. Its values are frozen, so the descriptor is its whole state. */
#include "core/error.h"
#include "core/memory.h"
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
    lwi_write_u32(writer, desc->placement);
    lwi_write_u32(writer, desc->cluster_size);
    lwi_write_u32(writer, desc->warp_profile);
    lwi_write_u32(writer, desc->table_count);
    lwi_write_u32(writer, desc->guide_width);
    lwi_write_u32(writer, desc->guide_height);
    lwi_write_f64(writer, desc->min_radius);
    lwi_write_f64(writer, desc->max_radius);
    lwi_write_f64(writer, desc->size_exponent);
    lwi_write_f64(writer, desc->extent);
    lwi_write_f64(writer, desc->cone_top);
    lwi_write_f64(writer, desc->fault_offset);
    lwi_write_f64(writer, desc->cluster_spread);
    lwi_write_f64(writer, desc->warp);
    lwi_write_f64(writer, desc->warp_radius);
    lwi_write_f64(writer, desc->guide_strength);
    if (desc->table)
        lwi_write(writer, desc->table, desc->table_count * sizeof(float));
    if (desc->guide)
        lwi_write(writer, desc->guide, sizeof(float) * desc->guide_width * desc->guide_height);
}

/* NULL for none, for more than the section holds, or if memory runs out. */
static const float *read_heights(lwi_reader *reader, lwi_scratch *scratch, uint64_t count)
{
    if (count == 0 || !lwi_reader_has(reader, count, sizeof(float)))
        return NULL;
    float *heights = lwi_scratch_alloc(scratch, (size_t)count, sizeof *heights);
    if (heights)
        lwi_read(reader, heights, (size_t)count * sizeof *heights);
    return heights;
}

static void read_splat(lwi_reader *reader, lwi_scratch *scratch, lw_splat_desc *desc)
{
    lw_splat_desc_init(desc, sizeof *desc);
    desc->seed = lwi_read_u64(reader);
    desc->domain = lwi_read_u32(reader);
    desc->count = lwi_read_u32(reader);
    desc->profile = lwi_read_u32(reader);
    desc->placement = lwi_read_u32(reader);
    desc->cluster_size = lwi_read_u32(reader);
    desc->warp_profile = lwi_read_u32(reader);
    desc->table_count = lwi_read_u32(reader);
    desc->guide_width = lwi_read_u32(reader);
    desc->guide_height = lwi_read_u32(reader);
    desc->min_radius = lwi_read_f64(reader);
    desc->max_radius = lwi_read_f64(reader);
    desc->size_exponent = lwi_read_f64(reader);
    desc->extent = lwi_read_f64(reader);
    desc->cone_top = lwi_read_f64(reader);
    desc->fault_offset = lwi_read_f64(reader);
    desc->cluster_spread = lwi_read_f64(reader);
    desc->warp = lwi_read_f64(reader);
    desc->warp_radius = lwi_read_f64(reader);
    desc->guide_strength = lwi_read_f64(reader);
    desc->table = read_heights(reader, scratch, desc->table_count);
    desc->guide = read_heights(reader, scratch, (uint64_t)desc->guide_width * desc->guide_height);
}

static lw_status load(lwi_reader *reader, lwi_scratch *scratch, lw_splat **splat, lw_error *error)
{
    lw_splat_desc desc;
    read_splat(reader, scratch, &desc);
    if (scratch->failed)
        return lwi_fail_memory(error);
    LWI_TRY(lwi_reader_finish(reader, error));

    lw_error cause;
    lw_status status = lw_splat_create(scratch->context, &desc, splat, &cause);
    if (status == LW_ERROR_ARGUMENT)
        return lwi_fail_damaged(reader, cause.message, error);
    return status == LW_OK ? LW_OK : lwi_fail_memory(error);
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
    LWI_REQUIRE_OUT(splat, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lwi_scratch scratch = {.context = context};
    lw_status status = load(&reader, &scratch, splat, error);
    lwi_scratch_free(&scratch);
    return status;
}
