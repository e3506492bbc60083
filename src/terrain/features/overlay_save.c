/* Overlays in a save, in the order of their names. */
#include "terrain/features/internal.h"

/* Bytes that the smallest overlay takes. */
#define LEAST_BYTES (4 + sizeof(lwi_overlay_style) + 4 + 2 * sizeof(lwi_knot))

void lwi_overlays_write(lwi_writer *writer, const lwi_overlays *overlays)
{
    lwi_write_u32(writer, overlays->count);
    for (uint32_t i = 0; i < overlays->count; i++) {
        const lwi_overlay *overlay = overlays->by_name[i];
        lwi_write_u32(writer, overlay->count);
        lwi_write_text(writer, overlay->name);
        lwi_write(writer, &overlay->style, sizeof overlay->style);
        lwi_write(writer, overlay->knots, overlay->count * sizeof(lwi_knot));
    }
}

static bool is_sound(const lwi_overlay *overlay)
{
    const lwi_overlay_style *style = &overlay->style;
    bool sound = overlay->name[0] && style->shape <= LW_OVERLAY_AREA &&
                 style->material < LW_TERRAIN_MAX_MATERIALS && style->half_width >= 0 &&
                 style->half_width <= LW_OVERLAY_MAX_WIDTH && style->shoulder > 0 &&
                 style->shoulder <= LW_OVERLAY_MAX_WIDTH;
    for (uint32_t i = 0; i < overlay->count; i++)
        sound &= lwi_is_near(overlay->knots[i].at) &&
                 fabs(overlay->knots[i].altitude) <= 2.0 * LW_PLANET_MAX_HEIGHT;
    return sound;
}

static lw_status read_overlay(const lwi_features *features, lwi_reader *reader, const char *before,
                              lwi_overlay **out, lw_error *error)
{
    uint32_t count = lwi_read_u32(reader);
    if (count < 2 || count > LW_OVERLAY_MAX_LINE_POINTS ||
        !lwi_reader_has(reader, count, sizeof(lwi_knot)))
        return lwi_fail_damaged(reader, "an overlay has the wrong number of points", error);
    lwi_overlay *overlay = *out = lwi_overlay_alloc(features->context, count);
    if (!overlay)
        return lwi_fail_memory(error);
    lwi_read_text(reader, overlay->name, sizeof overlay->name);
    lwi_read(reader, &overlay->style, sizeof overlay->style);
    lwi_read(reader, overlay->knots, count * sizeof(lwi_knot));
    if (reader->failed || !is_sound(overlay) || strcmp(before, overlay->name) >= 0)
        return lwi_fail_damaged(reader, "an overlay is out of range or out of order", error);
    return lwi_overlay_derive(features->context, &features->datum, overlay)
               ? LW_OK
               : lwi_fail_memory(error);
}

lw_status lwi_overlays_read(lwi_features *features, lwi_reader *reader, lw_error *error)
{
    uint32_t count = lwi_read_u32(reader);
    if (count > LW_TERRAIN_MAX_OVERLAYS || !lwi_reader_has(reader, count, LEAST_BYTES))
        return lwi_fail_damaged(reader, "its overlays are cut short", error);
    if (count == 0)
        return LW_OK;
    lwi_overlay **list = lwi_alloc_zero(features->context, count, sizeof(lwi_overlay *));
    if (!list)
        return lwi_fail_memory(error);
    lw_status status = LW_OK;
    for (uint32_t i = 0; i < count && status == LW_OK; i++)
        status = read_overlay(features, reader, i ? list[i - 1]->name : "", &list[i], error);
    if (status == LW_OK &&
        !lwi_overlays_change(features->context, &features->overlays, list, count, NULL, 0))
        status = lwi_fail_memory(error);
    for (uint32_t i = 0; i < count && status != LW_OK; i++)
        lwi_overlay_free(list[i]);
    lwi_free(list);
    return status;
}
