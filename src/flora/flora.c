/* Making a flora, and setting its content. */
#include "flora/flora.h"

#include "core/desc.h"
#include "core/random.h"
#include "terrain/terrain.h"

enum {
    PURPOSE_PATCHES = 0x5000,
    PURPOSE_SHAPE = 0x5001
};

static const lw_flora_desc defaults = {.size = sizeof defaults};

static lw_status read_desc(const lw_flora_desc *given, lw_flora_desc *desc, lw_error *error)
{
    *desc = defaults;
    LWI_TRY(lwi_desc_read(desc, sizeof *desc, given, "lw_flora_desc", error));
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_FLORA_EMPTY, error));
    if (desc->voxel && desc->terrain && desc->voxel->desc.terrain != desc->terrain)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "voxel is not a field of terrain");
    if (desc->voxel)
        desc->terrain = desc->voxel->desc.terrain;
    if (!desc->terrain)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a flora needs a terrain, or a field of one");
    return LW_OK;
}

lw_status lwi_flora_begin(lw_context *context, const lw_flora_desc *desc, const uint64_t *seed,
                          lw_flora **flora, lw_error *error)
{
    lw_flora_desc read;
    LWI_TRY(read_desc(desc, &read, error));
    lw_flora *made = *flora = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    lwi_mutex_init(&made->lock);
    made->context = context;
    made->terrain = read.terrain;
    made->voxel = read.voxel;
    uint32_t level = lwi_simd_level(context);
    made->kernels = LWI_PICK_KERNELS(lwi_thinning, level);
    made->datum.radius = made->marks.datum.radius = read.terrain->radius;
    made->seed = seed ? *seed : read.seed;
    lw_noise_desc patches;
    lw_noise_desc_init(&patches, sizeof patches);
    patches.seed = lwi_key(made->seed, PURPOSE_PATCHES);
    patches.family = LW_FAMILY_SIMPLEX;
    patches.octaves = 2;
    patches.lacunarity = 2.7;
    return lw_noise_create(context, &patches, &made->patches, error);
}

lw_status lwi_flora_adopt(lw_flora *flora, lwi_flora_draft *draft, lw_error *error)
{
    lwi_flora_content *made;
    LWI_TRY(
        lwi_flora_content_make(flora->context, flora->seed, flora->content, draft, &made, error));
    lwi_free(flora->content);
    flora->content = made;
    flora->materials = flora->terrain->content.material_count;
    for (uint32_t id = 0; id < flora->materials; id++)
        flora->fertility[id] = lwi_fertility_of(made, flora->terrain->content.materials[id].name);
    lwi_flora_log(flora, LWI_EVERYWHERE);
    return LW_OK;
}

lw_status lwi_flora_check_position(const char *name, const double *position, lw_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range(name, position[axis], -LW_FLORA_MAX_COORDINATE,
                                LW_FLORA_MAX_COORDINATE, error));
    return LW_OK;
}

lw_status lwi_flora_check_species(const lw_flora *flora, uint32_t species, lw_error *error)
{
    if (species >= flora->content->species_count)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no species %u; there are %u", species,
                        flora->content->species_count);
    return LW_OK;
}

void lw_flora_desc_init(lw_flora_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_flora_create(lw_context *context, const lw_flora_desc *desc, lw_flora **flora,
                          lw_error *error)
{
    LWI_REQUIRE_OUT(flora, error);
    lw_flora_desc read;
    LWI_TRY(read_desc(desc, &read, error));
    lw_flora *made = NULL;
    lw_status status = lwi_flora_begin(context, &read, NULL, &made, error);
    if (status == LW_OK)
        status = lwi_flora_adopt(made, &(lwi_flora_draft){0}, error);
    for (uint32_t i = 0; status == LW_OK && !(read.flags & LW_FLORA_EMPTY) && lw_flora_built_in(i);
         i++)
        status =
            lw_flora_read_json(made, lw_flora_built_in(i), strlen(lw_flora_built_in(i)), error);
    if (status != LW_OK) {
        lw_flora_destroy(made);
        return status;
    }
    made->logged = 0;
    *flora = made;
    return LW_OK;
}

void lw_flora_destroy(lw_flora *flora)
{
    if (!flora)
        return;
    lwi_marks_free(&flora->marks);
    lwi_mutex_destroy(&flora->lock);
    lw_noise_destroy(flora->patches);
    lwi_free(flora->content);
    lwi_free(flora);
}

lw_status lw_flora_get_info(const lw_flora *flora, lw_flora_info *info, size_t size)
{
    LWI_REQUIRE(flora, NULL);
    lw_flora_info record = {.revision = flora->revision,
                            .species_count = flora->content->species_count,
                            .felled_count = lwi_marks_living(&flora->marks, LWI_ID_WILD_PLANT),
                            .placed_count = lwi_marks_living(&flora->marks, LWI_ID_PLACED_PLANT),
                            .clearing_count = lwi_marks_living(&flora->marks, LWI_ID_CLEARING)};
    return lwi_record_write(info, size, &record, sizeof record);
}

static lw_status read_species(const lw_flora_species_desc *descs, size_t count,
                              lw_flora_species_desc *read, lw_error *error)
{
    for (size_t i = 0; i < count; i++) {
        read[i] = lwi_default_species;
        LWI_TRY(lwi_desc_read(&read[i], sizeof *read, (const char *)descs + i * descs->size,
                              "lw_flora_species_desc", error));
        LWI_TRY(lwi_check_species(&read[i], error));
    }
    return LW_OK;
}

lw_status lw_flora_define_species(lw_flora *flora, const lw_flora_species_desc *descs, size_t count,
                                  lw_error *error)
{
    LWI_REQUIRE(flora, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(descs, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_FLORA_MAX_SPECIES, error));
    lw_flora_species_desc *read = lwi_alloc(flora->context, count, sizeof *read);
    lw_status status = read ? read_species(descs, count, read, error) : lwi_fail_memory(error);
    if (status == LW_OK)
        status = lwi_flora_adopt(flora, &(lwi_flora_draft){.species = read, .species_count = count},
                                 error);
    lwi_free(read);
    return status;
}

lw_status lw_flora_get_species(const lw_flora *flora, uint32_t species, lw_flora_species_desc *desc,
                               size_t size)
{
    LWI_REQUIRE(flora, NULL);
    LWI_TRY(lwi_flora_check_species(flora, species, NULL));
    if (!desc || size < sizeof desc->size)
        return LW_ERROR_ARGUMENT;
    lwi_desc_init(desc, size, &flora->content->species[species].desc, sizeof *desc);
    return LW_OK;
}

lw_status lw_flora_find_species(const lw_flora *flora, const char *name, uint32_t *species,
                                lw_error *error)
{
    LWI_REQUIRE(flora, error);
    LWI_REQUIRE(species, error);
    LWI_TRY(lwi_check_name("name", name, error));
    uint32_t found = lwi_species_named(flora->content, name);
    if (found == flora->content->species_count)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no species \"%s\"", name);
    *species = found;
    return LW_OK;
}

lw_status lw_flora_get_shape(const lw_flora *flora, uint32_t species, uint32_t variant,
                             lw_tree_desc *shape, size_t size)
{
    LWI_REQUIRE(flora, NULL);
    LWI_TRY(lwi_flora_check_species(flora, species, NULL));
    if (!shape || size < sizeof shape->size)
        return LW_ERROR_ARGUMENT;
    const lwi_species *own = &flora->content->species[species];
    lw_tree_desc record = {.form = own->desc.form,
                           .seed = lwi_draw(lwi_key(own->key, PURPOSE_SHAPE), variant),
                           .height = own->desc.height,
                           .crown_radius = own->desc.crown_radius,
                           .trunk_height = own->desc.trunk_height,
                           .trunk_radius = own->desc.trunk_radius,
                           .foliage = own->desc.foliage};
    lwi_desc_init(shape, size, &record, sizeof record);
    return LW_OK;
}

lw_status lw_flora_define_soil(lw_flora *flora, const char *material, double fertility,
                               lw_error *error)
{
    LWI_REQUIRE(flora, error);
    lwi_soil soil;
    LWI_TRY(lwi_make_soil(material, fertility, &soil, error));
    return lwi_flora_adopt(flora, &(lwi_flora_draft){.soils = &soil, .soil_count = 1}, error);
}
