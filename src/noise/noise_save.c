/* Fractal noise in a save. Its values are frozen, so the descriptor is its whole state. */
#include "core/error.h"
#include "core/serial.h"
#include "noise/noise.h"

#define TAG "NOIS"
#define VERSION 1

static void write_noise(lwi_writer *writer, const void *object)
{
    const lw_noise_desc *desc = object;
    lwi_write_u64(writer, desc->seed);
    lwi_write_u32(writer, desc->dimensions);
    lwi_write_u32(writer, desc->fractal);
    lwi_write_u32(writer, desc->octaves);
    lwi_write_f64(writer, desc->scale);
    lwi_write_f64(writer, desc->lacunarity);
    lwi_write_f64(writer, desc->gain);
    lwi_write_f64(writer, desc->ridge_offset);
    lwi_write_f64(writer, desc->ridge_gain);
    lwi_write_u32(writer, desc->family);
    lwi_write_u32(writer, desc->cell_result);
    lwi_write_u32(writer, desc->cell_distance);
    lwi_write_u32(writer, desc->warp_octaves);
    lwi_write_f64(writer, desc->jitter);
    lwi_write_f64(writer, desc->damping);
    lwi_write_f64(writer, desc->warp);
    lwi_write_f64(writer, desc->warp_scale);
    for (int axis = 0; axis < 3; axis++)
        lwi_write_f64(writer, desc->period[axis]);
}

static void read_noise(lwi_reader *reader, lw_noise_desc *desc)
{
    lw_noise_desc_init(desc, sizeof *desc);
    desc->seed = lwi_read_u64(reader);
    desc->dimensions = lwi_read_u32(reader);
    desc->fractal = lwi_read_u32(reader);
    desc->octaves = lwi_read_u32(reader);
    desc->scale = lwi_read_f64(reader);
    desc->lacunarity = lwi_read_f64(reader);
    desc->gain = lwi_read_f64(reader);
    desc->ridge_offset = lwi_read_f64(reader);
    desc->ridge_gain = lwi_read_f64(reader);
    desc->family = lwi_read_u32(reader);
    desc->cell_result = lwi_read_u32(reader);
    desc->cell_distance = lwi_read_u32(reader);
    desc->warp_octaves = lwi_read_u32(reader);
    desc->jitter = lwi_read_f64(reader);
    desc->damping = lwi_read_f64(reader);
    desc->warp = lwi_read_f64(reader);
    desc->warp_scale = lwi_read_f64(reader);
    for (int axis = 0; axis < 3; axis++)
        desc->period[axis] = lwi_read_f64(reader);
}

lw_status lw_noise_save(const lw_noise *noise, lw_archive *archive, const char *name,
                        lw_error *error)
{
    LWI_REQUIRE(noise, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_noise, &noise->desc, error);
}

lw_status lw_noise_load(lw_context *context, const lw_archive *archive, const char *name,
                        lw_noise **noise, lw_error *error)
{
    LWI_REQUIRE_OUT(noise, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_noise_desc desc;
    read_noise(&reader, &desc);
    LWI_TRY(lwi_reader_finish(&reader, error));

    lw_error cause;
    lw_status status = lw_noise_create(context, &desc, noise, &cause);
    if (status == LW_ERROR_ARGUMENT)
        return lwi_fail_damaged(&reader, cause.message, error);
    return status == LW_OK ? LW_OK : lwi_fail_memory(error);
}
