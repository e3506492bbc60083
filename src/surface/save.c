/* A surface's section of a save: its dimensions, a sphere's points, and the layers. The Delaunay
 * triangulation of the points is unique, so it is built again on loading. */
#include "surface/internal.h"

#define TAG "SURF"
#define VERSION 1

static void write_object(lwi_writer *writer, const void *surface)
{
    lwi_surface_write(writer, surface);
}

static lw_status read_desc(lwi_reader *reader, lw_surface_desc *desc, lw_error *error)
{
    uint32_t version = lwi_read_u32(reader);
    if (version > VERSION)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED,
                        "section \"%s\" holds a surface of version %u; this library reads up to %d",
                        reader->name, version, VERSION);
    lw_surface_desc_init(desc, sizeof *desc);
    desc->kind = lwi_read_u32(reader);
    if (desc->kind == LW_SURFACE_SPHERE) {
        desc->cells = lwi_read_u32(reader);
        desc->radius = lwi_read_f64(reader);
        lwi_reader_has(reader, desc->cells, sizeof(lwi_vec3));
    } else {
        desc->columns = lwi_read_u32(reader);
        desc->rows = lwi_read_u32(reader);
        desc->wrap = lwi_read_u32(reader);
        desc->cell_size_x = lwi_read_f64(reader);
        desc->cell_size_z = lwi_read_f64(reader);
    }
    if (reader->failed)
        return lwi_fail_damaged(reader, "the surface is cut short", error);
    if (version == 0)
        return lwi_fail_damaged(reader, "the surface has no version", error);
    lw_error cause;
    if (lwi_surface_check_desc(desc, &cause) != LW_OK)
        return lwi_fail_damaged(reader, cause.message, error);
    return LW_OK;
}

static lw_status read_layer(lwi_reader *reader, lw_surface *surface, lw_error *error)
{
    char name[LW_MAX_NAME + 1] = "";
    lwi_read_text(reader, name, sizeof name);
    uint32_t type = lwi_read_u32(reader);
    size_t size = lwi_layer_value_size(type), before = surface->layer_count;
    if (reader->failed || !size || lwi_check_name("name", name, NULL) != LW_OK)
        return lwi_fail_damaged(reader, "a layer has no valid name or type", error);
    if (before && strcmp(surface->layers[before - 1].name, name) >= 0)
        return lwi_fail_damaged(reader, "the layers are out of order", error);
    if (!lwi_reader_has(reader, surface->count, size))
        return lwi_fail_damaged(reader, "a layer is cut short", error);
    void *values;
    LWI_TRY(lwi_layer_prepare(surface, name, type, &values, error));
    lwi_read(reader, values, surface->count * size);
    if (type == LW_LAYER_F32)
        lwi_layer_tidy(values, surface->count);
    lwi_surface_adopt_layer(surface, name, type, values);
    return LW_OK;
}

static lw_status read_layers(lwi_reader *reader, lw_surface *surface, lw_error *error)
{
    uint32_t count = lwi_read_u32(reader);
    if (reader->failed || count > LW_SURFACE_MAX_LAYERS)
        return lwi_fail_damaged(reader, "the count of layers is missing or too large", error);
    for (uint32_t i = 0; i < count; i++)
        LWI_TRY(read_layer(reader, surface, error));
    return LW_OK;
}

/* Floats go out as a load would leave them, so a stage's stray minus zero cannot change a hash. */
static void write_floats(lwi_writer *writer, const float *values, size_t count)
{
    float tidy[1024];
    for (size_t at = 0; at < count; at += LWI_COUNT(tidy)) {
        size_t length = LWI_MIN(count - at, LWI_COUNT(tidy));
        memcpy(tidy, values + at, length * sizeof *tidy);
        lwi_layer_tidy(tidy, length);
        lwi_write(writer, tidy, length * sizeof *tidy);
    }
}

void lwi_surface_write(lwi_writer *writer, const lw_surface *surface)
{
    lwi_write_u32(writer, VERSION);
    lwi_write_u32(writer, surface->kind);
    if (surface->kind == LW_SURFACE_SPHERE) {
        lwi_write_u32(writer, surface->count);
        lwi_write_f64(writer, surface->radius);
        lwi_write(writer, surface->directions, surface->count * sizeof *surface->directions);
    } else {
        lwi_write_u32(writer, surface->columns);
        lwi_write_u32(writer, surface->rows);
        lwi_write_u32(writer, surface->wrap);
        lwi_write_f64(writer, surface->cell_size_x);
        lwi_write_f64(writer, surface->cell_size_z);
    }
    lwi_write_u32(writer, (uint32_t)surface->layer_count);
    for (size_t i = 0; i < surface->layer_count; i++) {
        const lwi_layer *layer = &surface->layers[i];
        lwi_write_text(writer, layer->name);
        lwi_write_u32(writer, layer->type);
        if (layer->type == LW_LAYER_F32)
            write_floats(writer, layer->values, surface->count);
        else
            lwi_write(writer, layer->values, surface->count * lwi_layer_value_size(layer->type));
    }
}

lw_status lwi_surface_read(lw_context *context, lwi_reader *reader, lw_surface **surface,
                           lw_error *error)
{
    lw_surface_desc desc;
    lw_surface *made;
    LWI_TRY(read_desc(reader, &desc, error));
    LWI_TRY(lwi_surface_build(context, &desc, reader, &made, error));
    return lwi_surface_deliver(read_layers(reader, made, error), made, surface);
}

lw_status lw_surface_save(const lw_surface *surface, lw_archive *archive, const char *name,
                          lw_error *error)
{
    LWI_REQUIRE(surface, error);
    LWI_REQUIRE(archive, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_object, surface, error);
}

lw_status lw_surface_load(lw_context *context, const lw_archive *archive, const char *name,
                          lw_surface **surface, lw_error *error)
{
    LWI_REQUIRE_OUT(surface, error);
    LWI_REQUIRE(archive, error);
    lwi_reader reader;
    lw_surface *made;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    LWI_TRY(lwi_surface_read(context, &reader, &made, error));
    return lwi_surface_deliver(lwi_reader_finish(&reader, error), made, surface);
}

uint64_t lw_surface_hash(const lw_surface *surface)
{
    return surface ? lwi_hash_object(write_object, surface) : 0;
}
