/* Saves and the hash. Wild plants are derived again, by the version of the placement that is saved.
 */
#include "flora/flora.h"

#include "core/random.h"

#define TAG "FLOR"
#define VERSION 1

/* Bytes that a species and a spacing take at least. */
#define LEAST_SPECIES_BYTES 64
#define SPACING_BYTES 20

static void write_species(lwi_writer *writer, const lwi_species *species)
{
    const lw_flora_species_desc *desc = &species->desc;
    lwi_write_text(writer, species->name);
    lwi_write_u32(writer, desc->flags);
    lwi_write_u32(writer, desc->form);
    lwi_write_u32(writer, desc->repeats);
    lwi_write(writer, desc->variants, sizeof desc->variants);
    for (const lwi_trait *trait = lwi_traits; trait < lwi_traits + LWI_TRAITS; trait++)
        lwi_write(writer, (const char *)desc + trait->offset, trait->count * sizeof(double));
    lwi_write_u32(writer, desc->spacing_count);
    for (uint32_t i = 0; i < desc->spacing_count; i++) {
        lwi_write_u32(writer, species->others[i]);
        lwi_write_f64(writer, desc->spacings[i].least);
        lwi_write_f64(writer, desc->spacings[i].most);
    }
}

void lwi_flora_content_write(lwi_writer *writer, const void *object)
{
    const lwi_flora_content *content = object;
    lwi_write_u32(writer, content->species_count);
    lwi_write_u32(writer, content->soil_count);
    for (uint32_t i = 0; i < content->species_count; i++)
        write_species(writer, &content->species[i]);
    for (uint32_t i = 0; i < content->soil_count; i++) {
        lwi_write_text(writer, content->soils[i].material);
        lwi_write_f64(writer, content->soils[i].fertility);
    }
}

static void write_bytes(void *writer, const void *bytes, size_t size)
{
    lwi_write(writer, bytes, size);
}

static void write_flora(lwi_writer *writer, const void *object)
{
    const lw_flora *flora = object;
    lwi_write_u32(writer, LWI_PLACEMENT);
    lwi_write_u64(writer, flora->seed);
    lwi_write_u64(writer, flora->revision);
    lwi_write_f64(writer, flora->datum.radius);
    lwi_flora_content_write(writer, flora->content);
    lwi_marks_write(&flora->marks, 0, write_bytes, writer);
}

typedef struct loader {
    lwi_reader *reader;
    lwi_scratch scratch;
    uint32_t species_count;
    char (*names)[LW_MAX_NAME + 1];
    lw_error *error;
} loader;

static lw_status read_species(loader *load, uint32_t index, lw_flora_species_desc *desc)
{
    lwi_reader *reader = load->reader;
    *desc = lwi_default_species;
    lwi_read_text(reader, load->names[index], sizeof *load->names);
    desc->name = load->names[index];
    desc->flags = lwi_read_u32(reader);
    desc->form = lwi_read_u32(reader);
    desc->repeats = lwi_read_u32(reader);
    lwi_read(reader, desc->variants, sizeof desc->variants);
    for (const lwi_trait *trait = lwi_traits; trait < lwi_traits + LWI_TRAITS; trait++)
        lwi_read(reader, (char *)desc + trait->offset, trait->count * sizeof(double));
    desc->spacing_count = lwi_read_u32(reader);
    if (!lwi_reader_has(reader, desc->spacing_count, SPACING_BYTES))
        return lwi_fail_damaged(reader, "a species is cut short", load->error);
    if (desc->spacing_count == 0)
        return LW_OK;
    lw_flora_spacing *rules = lwi_scratch_zero(&load->scratch, desc->spacing_count, sizeof *rules);
    if (!rules)
        return lwi_fail_memory(load->error);
    desc->spacings = rules;
    for (uint32_t i = 0; i < desc->spacing_count; i++) {
        uint32_t other = lwi_read_u32(reader);
        rules[i].other = other < load->species_count ? load->names[other] : NULL;
        rules[i].least = lwi_read_f64(reader);
        rules[i].most = lwi_read_f64(reader);
    }
    return LW_OK;
}

static lw_status read_content(loader *load, lw_flora *flora)
{
    lwi_reader *reader = load->reader;
    uint32_t count = load->species_count = lwi_read_u32(reader), soil_count = lwi_read_u32(reader);
    if (count > LW_FLORA_MAX_SPECIES || soil_count > LW_FLORA_MAX_SOILS ||
        !lwi_reader_has(reader, count, LEAST_SPECIES_BYTES))
        return lwi_fail_damaged(reader, "it has too many species or soils", load->error);
    lw_flora_species_desc *species = lwi_scratch_alloc(&load->scratch, count, sizeof *species);
    lwi_soil *soils = lwi_scratch_alloc(&load->scratch, soil_count, sizeof *soils);
    load->names = lwi_scratch_zero(&load->scratch, count, sizeof *load->names);
    if (load->scratch.failed)
        return lwi_fail_memory(load->error);
    for (uint32_t i = 0; i < count; i++)
        LWI_TRY(read_species(load, i, &species[i]));
    lw_error cause = {.status = LW_OK};
    for (uint32_t i = 0; i < count && cause.status == LW_OK; i++)
        lwi_check_species(&species[i], &cause);
    for (uint32_t i = 0; i < soil_count && cause.status == LW_OK; i++) {
        char material[LW_MAX_NAME + 1] = "";
        lwi_read_text(reader, material, sizeof material);
        lwi_make_soil(material, lwi_read_f64(reader), &soils[i], &cause);
    }
    if (cause.status == LW_OK)
        lwi_flora_adopt(flora, &(lwi_flora_draft){species, count, soils, soil_count, 0}, &cause);
    if (cause.status == LW_ERROR_MEMORY)
        return lwi_fail_memory(load->error);
    if (cause.status != LW_OK)
        return lwi_fail_damaged(reader, cause.message, load->error);
    if (flora->content->species_count != count || flora->content->soil_count != soil_count)
        return lwi_fail_damaged(reader, "a name comes twice", load->error);
    return LW_OK;
}

static lw_status read_flora(lwi_reader *reader, lw_flora *flora, lw_error *error)
{
    flora->revision = lwi_read_u64(reader);
    double radius = lwi_read_f64(reader);
    if (reader->failed || flora->revision > LWI_LAST_REVISION)
        return lwi_fail_damaged(reader, "it has no sound revision", error);
    if (radius != flora->datum.radius)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the flora was saved on ground of radius %g, and this has %g", radius,
                        flora->datum.radius);
    loader load = {reader, {.context = flora->context}, .error = error};
    lw_status status = read_content(&load, flora);
    lwi_scratch_free(&load.scratch);
    lwi_mark_list marks = {0};
    if (status == LW_OK)
        status = lwi_marks_read(flora, reader, 0, flora->revision, &marks, error);
    if (status == LW_OK)
        status = lwi_marks_reserve(flora->context, &flora->marks, marks.count, error);
    for (size_t i = 0; status == LW_OK && i < marks.count; i++)
        lwi_marks_put(&flora->marks, &marks.at[i]);
    lwi_free(marks.at);
    flora->logged = 0;
    return status == LW_OK ? lwi_reader_finish(reader, error) : status;
}

lw_status lw_flora_save(const lw_flora *flora, lw_archive *archive, const char *name,
                        lw_error *error)
{
    LWI_REQUIRE(flora, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_flora, flora, error);
}

lw_status lw_flora_load(lw_context *context, const lw_flora_desc *desc, const lw_archive *archive,
                        const char *name, lw_flora **flora, lw_error *error)
{
    LWI_REQUIRE_OUT(flora, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    uint32_t placement = lwi_read_u32(&reader);
    uint64_t seed = lwi_read_u64(&reader);
    if (reader.failed || placement == 0)
        return lwi_fail_damaged(&reader, "it names no placement", error);
    if (placement > LWI_PLACEMENT)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED,
                        "the flora's plants were placed by version %u, and libworld %s has only %d",
                        placement, lw_version(), LWI_PLACEMENT);
    lw_flora *made = NULL;
    lw_status status = lwi_flora_begin(context, desc, &seed, &made, error);
    if (status == LW_OK)
        status = read_flora(&reader, made, error);
    if (status == LW_OK)
        *flora = made;
    else
        lw_flora_destroy(made);
    return status;
}

uint64_t lwi_flora_rules_hash(const lw_flora *flora)
{
    return lwi_draw(lwi_key(flora->seed, LWI_PLACEMENT), flora->content->hash);
}

uint64_t lw_flora_hash(const lw_flora *flora)
{
    return flora ? lwi_draw(lwi_flora_rules_hash(flora), flora->marks.hash) : 0;
}
