/* Setting and listing materials and types. */
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"
#include "terrain/terrain.h"

static const lw_terrain_type_desc type_defaults = {.size = sizeof type_defaults};

/* Names lie `stride` bytes apart. Gives `count` if there is none such. */
static uint32_t index_of(const char *names, size_t stride, uint32_t count, const char *name)
{
    uint32_t index = 0;
    while (index < count && strcmp(names + index * stride, name) != 0)
        index++;
    return index;
}

static lw_status find(const char *what, const char *names, size_t stride, uint32_t count,
                      const char *name, uint32_t *index, lw_error *error)
{
    uint32_t found = index_of(names, stride, count, name);
    if (found < count) {
        *index = found;
        return LW_OK;
    }
    lwi_suggestion suggestion = {.wrong = lwi_word_of(name)};
    for (uint32_t i = 0; i < count; i++)
        lwi_suggest(&suggestion, lwi_word_of(names + i * stride));
    lwi_report_unknown(error, what, &suggestion);
    if (error)
        error->status = LW_ERROR_NOT_FOUND;
    return LW_ERROR_NOT_FOUND;
}

lw_status lwi_content_find_material(const lwi_content *content, const char *name, uint32_t *id,
                                    lw_error *error)
{
    return find("material", (const char *)content->materials, sizeof(lw_material),
                content->material_count, name, id, error);
}

lw_status lwi_draft_begin(const lw_terrain *terrain, lwi_content **draft, lw_error *error)
{
    *draft = lwi_alloc(terrain->context, 1, sizeof **draft);
    if (!*draft)
        return lwi_fail_memory(error);
    **draft = terrain->content;
    return LW_OK;
}

lw_status lwi_draft_end(lw_terrain *terrain, lwi_content *draft, lw_status status)
{
    const lwi_content *dropped = status == LW_OK ? &terrain->content : draft;
    for (uint32_t i = 0; i < dropped->type_count; i++)
        if (draft->types[i] != terrain->content.types[i])
            lwi_type_destroy(dropped->types[i]);
    if (status == LW_OK)
        terrain->content = *draft;
    lwi_free(draft);
    return status;
}

lw_status lwi_draft_material(lwi_content *draft, const lw_material *material, uint32_t *id,
                             lw_error *error)
{
    if (!memchr(material->name, 0, sizeof material->name))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a material's name has at most %d bytes",
                        LW_MAX_NAME);
    LWI_TRY(lwi_check_name("a material's name", material->name, error));
    LWI_TRY(lwi_check_range("roughness", material->roughness, 0, 1, error));
    lw_material tidy = {.roughness = lwi_tidy(material->roughness)};
    memcpy(tidy.name, material->name, strlen(material->name));
    for (int i = 0; i < 3; i++) {
        LWI_TRY(lwi_check_range("colour", material->colour[i], 0, 1, error));
        tidy.colour[i] = lwi_tidy(material->colour[i]);
    }
    uint32_t index =
        index_of((const char *)draft->materials, sizeof tidy, draft->material_count, tidy.name);
    LWI_TRY(
        lwi_check_range("the number of materials", index + 1, 1, LW_TERRAIN_MAX_MATERIALS, error));
    draft->materials[index] = tidy;
    draft->material_count = LWI_MAX(draft->material_count, index + 1);
    if (id)
        *id = index;
    return LW_OK;
}

lw_status lwi_draft_name(lwi_content *draft, const char *name, uint32_t *index, lw_error *error)
{
    LWI_TRY(lwi_check_name("a type's name", name, error));
    *index = index_of((const char *)draft->type_names, LW_MAX_NAME + 1, draft->type_count, name);
    LWI_TRY(lwi_check_range("the number of types", *index + 1, 1, LW_TERRAIN_MAX_TYPES, error));
    memcpy(draft->type_names[*index], name, strlen(name));
    draft->type_count = LWI_MAX(draft->type_count, *index + 1);
    return LW_OK;
}

lw_status lwi_draft_type(const lw_terrain *terrain, lwi_content *draft, lwi_setting *setting,
                         const lw_terrain_type_desc *desc)
{
    uint32_t index;
    LWI_TRY(lwi_draft_name(draft, desc->name, &index, setting->error));
    lwi_type *type;
    LWI_TRY(lwi_type_create(setting, desc, &type));
    if (draft->types[index] != terrain->content.types[index])
        lwi_type_destroy(draft->types[index]);
    draft->types[index] = type;
    return LW_OK;
}

lw_status lw_terrain_define_material(lw_terrain *terrain, const lw_material *material, size_t size,
                                     uint32_t *id, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    LWI_REQUIRE(material, error);
    if (size < sizeof *material)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "size is %zu; it must be sizeof(lw_material)",
                        size);
    return lwi_draft_material(&terrain->content, material, id, error);
}

lw_status lw_terrain_list_materials(const lw_terrain *terrain, lw_material *materials, size_t size,
                                    size_t capacity, size_t *count)
{
    LWI_REQUIRE(terrain, NULL);
    return lwi_list_write(materials, size, capacity, count, terrain->content.materials,
                          sizeof(lw_material), terrain->content.material_count);
}

lw_status lw_terrain_find_material(const lw_terrain *terrain, const char *name, uint32_t *id,
                                   lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    LWI_REQUIRE(name, error);
    LWI_REQUIRE(id, error);
    return lwi_content_find_material(&terrain->content, name, id, error);
}

void lw_terrain_type_desc_init(lw_terrain_type_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &type_defaults, sizeof type_defaults);
}

void lw_terrain_part_desc_init(lw_terrain_part_desc *desc, size_t size)
{
    const lw_terrain_part_desc defaults = {.extent = LWI_USUAL_SHAPE_EXTENT};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status read_parts(const lw_terrain_type_desc *desc, lw_terrain_part_desc *parts,
                            lw_error *error)
{
    LWI_TRY(lwi_check_range("part_count", desc->part_count, 0, LW_TERRAIN_MAX_PARTS, error));
    for (uint32_t i = 0; i < desc->part_count; i++) {
        LWI_REQUIRE(desc->parts, error);
        lw_terrain_part_desc_init(&parts[i], sizeof *parts);
        LWI_TRY(lwi_desc_read_nth(&parts[i], sizeof *parts, desc->parts, i, "lw_terrain_part_desc",
                                  error));
    }
    return LW_OK;
}

lw_status lw_terrain_define_type(lw_terrain *terrain, const lw_terrain_type_desc *desc,
                                 lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    lw_terrain_type_desc wanted = type_defaults;
    LWI_TRY(lwi_desc_read(&wanted, sizeof wanted, desc, "lw_terrain_type_desc", error));
    lw_terrain_part_desc parts[LW_TERRAIN_MAX_PARTS];
    LWI_TRY(read_parts(&wanted, parts, error));
    wanted.parts = parts;
    lwi_content *draft;
    LWI_TRY(lwi_draft_begin(terrain, &draft, error));
    lwi_setting setting = lwi_terrain_setting(terrain, draft, error);
    return lwi_draft_end(terrain, draft, lwi_draft_type(terrain, draft, &setting, &wanted));
}

lw_status lw_terrain_list_types(const lw_terrain *terrain, lw_terrain_type *types, size_t size,
                                size_t capacity, size_t *count)
{
    LWI_REQUIRE(terrain, NULL);
    const lwi_content *content = &terrain->content;
    lw_terrain_type records[LW_TERRAIN_MAX_TYPES];
    for (uint32_t i = 0; i < content->type_count; i++) {
        memcpy(records[i].name, content->type_names[i], sizeof records[i].name);
        records[i].flags = content->types[i]->flags;
    }
    return lwi_list_write(types, size, capacity, count, records, sizeof *records,
                          content->type_count);
}

lw_status lw_terrain_set_only_type(lw_terrain *terrain, const char *name, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    const lwi_content *content = &terrain->content;
    uint32_t index = LWI_EVERY_TYPE;
    if (name) {
        LWI_TRY(find("type", (const char *)content->type_names, LW_MAX_NAME + 1,
                     content->type_count, name, &index, error));
        if (content->types[index]->flags & LW_TERRAIN_TYPE_COVER)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%s\" is a cover, which has no ground",
                            name);
    }
    terrain->only_type = index;
    return LW_OK;
}
