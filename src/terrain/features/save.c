/* Features in a save: the reaches, discs and overlays themselves, and no index. */
#include "terrain/features/internal.h"

#define VERSION 1

/* No length in a save may be beyond these, in metres, so no product of a few overflows. */
#define SHORTEST 1e-5
#define LONGEST 1e12

_Static_assert(sizeof(lwi_reach) == 144 && sizeof(lwi_disc) == 48 && sizeof(lwi_plot) == 96,
               "records are saved whole");

void lwi_features_write(lwi_writer *writer, const lwi_features *features)
{
    lwi_write_u32(writer, VERSION);
    lwi_write_u32(writer, features->has_sea);
    lwi_write(writer, &features->datum, sizeof features->datum);
    lwi_write_u32(writer, features->plots.count);
    lwi_write(writer, features->plots.plots, features->plots.count * sizeof(lwi_plot));
    lwi_write_u32(writer, features->lakes.count);
    lwi_write(writer, features->lakes.discs, features->lakes.count * sizeof(lwi_disc));
    lwi_write_u32(writer, features->rivers.count);
    lwi_write(writer, features->rivers.reaches, features->rivers.count * sizeof(lwi_reach));
    lwi_overlays_write(writer, &features->overlays);
    lwi_farms_write(writer, &features->farms);
}

static bool is_length(double x)
{
    return x >= SHORTEST && x <= LONGEST;
}

static bool within(const float *values, size_t count, double least, double most)
{
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= values[i] >= least && values[i] <= most;
    return all;
}

static bool is_plot(const void *record)
{
    const lwi_plot *plot = record;
    return lwi_is_near(plot->centre) && lwi_length(plot->east) < 1.01 &&
           lwi_length(plot->south) < 1.01 && is_length(plot->half_width) &&
           is_length(plot->half_depth) && is_length(plot->cell_size);
}

static bool is_disc(const void *record)
{
    const lwi_disc *disc = record;
    return lwi_is_near(disc->centre) && is_length(disc->radius) && is_length(disc->spacing) &&
           fabsf(disc->level) <= LW_PLANET_MAX_HEIGHT && fabsf(disc->bed) <= LW_PLANET_MAX_HEIGHT;
}

static bool is_reach(const void *record)
{
    const lwi_reach *r = record;
    const double highest = 4.0 * LW_PLANET_MAX_HEIGHT;
    return lwi_is_near(r->from) && within(r->along, 3, -1.01, 1.01) &&
           within(r->across, 3, -1.01, 1.01) && is_length(r->length) &&
           within(&r->start, 1, 0, r->length) && is_length(1 / (double)r->per_span) &&
           within(r->level, 2, -highest, highest) && within(r->bank, 2, -highest, highest) &&
           within(r->half_width, 2, SHORTEST, 1e6) && within(&r->size, 1, SHORTEST, 1e6) &&
           is_length(r->bank_width) && within(&r->depth, 1, SHORTEST, highest) &&
           within(&r->speed, 1, 0, 1e3) && is_length(r->plain) && is_length(r->toe) &&
           is_length(r->valley) && r->valley >= 2 * r->plain && within(&r->side, 1, 0, 1) &&
           within(&r->amplitude, 1, 0, LWI_MIN(r->plain, 1 / (double)r->per_span)) &&
           within(r->waves, 2, 0, 1e4) && within(r->phase, 2, 0, 1) && within(&r->ramp, 1, 2, 1e4);
}

/* `list` is the address of the pointer that takes the records. */
static lw_status read_list(lw_context *context, lwi_reader *reader, void *list, uint32_t *count,
                           size_t size, bool (*is_sound)(const void *), lw_error *error)
{
    *count = lwi_read_u32(reader);
    if (*count > LWI_MOST_FEATURES || !lwi_reader_has(reader, *count, size))
        return lwi_fail_damaged(reader, "its waters are cut short", error);
    if (*count == 0)
        return LW_OK;
    char *records = lwi_alloc(context, *count, size);
    if (!records)
        return lwi_fail_memory(error);
    memcpy(list, (const void *)&records, sizeof records);
    lwi_read(reader, records, *count * size);
    for (size_t i = 0; i < *count; i++) {
        if (!is_sound(records + i * size))
            return lwi_fail_damaged(reader, "a river, lake or region is out of range", error);
    }
    return LW_OK;
}

static lw_status read_into(lwi_features *f, lwi_reader *reader, lw_error *error)
{
    if (lwi_read_u32(reader) != VERSION)
        return lwi_fail_damaged(reader, "its waters have an unknown version", error);
    f->has_sea = lwi_read_u32(reader) != 0;
    lwi_read(reader, &f->datum, sizeof f->datum);
    const double sizes[] = {f->datum.radius, f->datum.period_x, f->datum.period_z};
    for (size_t i = 0; i < LWI_COUNT(sizes); i++) {
        if (sizes[i] != 0 && !(sizes[i] >= SHORTEST && sizes[i] <= 1e19))
            return lwi_fail_damaged(reader, "the size of its world is out of range", error);
    }
    LWI_TRY(read_list(f->context, reader, &f->plots.plots, &f->plots.count, sizeof(lwi_plot),
                      is_plot, error));
    LWI_TRY(read_list(f->context, reader, &f->lakes.discs, &f->lakes.count, sizeof(lwi_disc),
                      is_disc, error));
    LWI_TRY(read_list(f->context, reader, &f->rivers.reaches, &f->rivers.count, sizeof(lwi_reach),
                      is_reach, error));
    if (!lwi_plots_index(f->context, &f->datum, &f->plots) ||
        !lwi_lakes_index(f->context, &f->lakes) ||
        !lwi_rivers_index(f->context, &f->datum, &f->rivers))
        return lwi_fail_memory(error);
    LWI_TRY(lwi_overlays_read(f, reader, error));
    return lwi_farms_read(f, reader, error);
}

lw_status lwi_features_read(lw_context *context, lwi_reader *reader, lwi_features **features,
                            lw_error *error)
{
    lwi_features *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    lw_status status = read_into(made, reader, error);
    if (status == LW_OK)
        *features = made;
    else
        lwi_features_destroy(made);
    return status;
}
