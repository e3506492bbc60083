/* Materials and types from JSON. */
#include "core/json.h"
#include "noise/tokens.h"
#include "terrain/terrain.h"

#define USUAL_ROUGHNESS 0.9

typedef struct loader {
    const lw_terrain *terrain;
    lwi_content *draft;
    const lwi_json *json;
    lw_terrain_part_desc parts[LW_TERRAIN_MAX_PARTS];
    uint32_t part_count;
} loader;

typedef lw_status member_fn(loader *l, const lwi_json_value *member);

static lw_status read_each(loader *l, const lwi_json_value *parent, member_fn *read)
{
    for (const lwi_json_value *member = lwi_json_first(parent); member;
         member = lwi_json_next(member))
        LWI_TRY(read(l, member));
    return LW_OK;
}

static lw_status read_material(loader *l, const lwi_json_value *object)
{
    struct entry {
        const char *name;
        double colour[3], roughness;
    } entry = {.roughness = USUAL_ROUGHNESS};
    static const lwi_json_field fields[] = {
        {"name", LWI_FIELD_TEXT, offsetof(struct entry, name), .required = true},
        {"colour", LWI_FIELD_DOUBLES, offsetof(struct entry, colour), .required = true, .count = 3},
        {"roughness", LWI_FIELD_DOUBLE, offsetof(struct entry, roughness), .required = false}};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &entry));
    LWI_TRY(lwi_json_locate(l->json, object,
                            lwi_check_name("a material's name", entry.name, l->json->error)));
    lw_material material = {.roughness = lwi_tidy(entry.roughness)};
    memcpy(material.name, entry.name, strlen(entry.name));
    for (int i = 0; i < 3; i++)
        material.colour[i] = lwi_tidy(entry.colour[i]);
    return lwi_json_locate(l->json, object,
                           lwi_draft_material(l->draft, &material, NULL, l->json->error));
}

static lw_status add_part(loader *l, const lwi_json_value *at, lw_terrain_part_desc part)
{
    if (l->part_count == LW_TERRAIN_MAX_PARTS)
        return lwi_json_fail(l->json, at, "a type has at most %d parts", LW_TERRAIN_MAX_PARTS);
    l->parts[l->part_count++] = part;
    return LW_OK;
}

static lw_status read_let(loader *l, const lwi_json_value *value)
{
    LWI_TRY(lwi_json_expect(l->json, value, LWI_JSON_STRING));
    return add_part(l, value,
                    (lw_terrain_part_desc){
                        .kind = LW_TERRAIN_PART_LET, .name = value->key, .formula = value->text});
}

static bool uses_any(const char *formula, const lw_terrain_part_desc *lets, uint32_t count)
{
    lwi_tokens tokens = {.text = formula, .at = formula};
    for (lwi_skip_space(&tokens); *tokens.at; lwi_skip_space(&tokens)) {
        lwi_word name = lwi_accept_name(&tokens);
        tokens.at += name.length == 0;
        for (uint32_t i = 0; name.length && i < count; i++)
            if (lwi_word_is(name, lets[i].name))
                return true;
    }
    return false;
}

/* Tools reorder an object's keys, so each let is put after those that it uses. A circle is left
 * for the compiler to report. */
static void order_lets(lw_terrain_part_desc *lets, uint32_t count)
{
    for (; count > 1 && count <= LWI_MAX_LETS; lets++, count--) {
        uint32_t ready = 0;
        while (ready < count && uses_any(lets[ready].formula, lets, count))
            ready++;
        if (ready == count)
            continue;
        lw_terrain_part_desc next = lets[ready];
        memmove(lets + 1, lets, ready * sizeof *lets);
        *lets = next;
    }
}

static lw_status read_shape(loader *l, const lwi_json_value *object)
{
    struct entry {
        const char *density, *where;
        double adds, removes, extent;
    } entry = {.extent = LWI_USUAL_SHAPE_EXTENT};
    static const lwi_json_field fields[] = {
        {"density", LWI_FIELD_TEXT, offsetof(struct entry, density), .required = true},
        {"where", LWI_FIELD_TEXT, offsetof(struct entry, where), .required = false},
        {"adds", LWI_FIELD_DOUBLE, offsetof(struct entry, adds), .required = false},
        {"removes", LWI_FIELD_DOUBLE, offsetof(struct entry, removes), .required = false},
        {"extent", LWI_FIELD_DOUBLE, offsetof(struct entry, extent), .required = false}};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &entry));
    return add_part(l, object,
                    (lw_terrain_part_desc){.kind = LW_TERRAIN_PART_SHAPE,
                                           .adds = lwi_tidy(entry.adds),
                                           .removes = lwi_tidy(entry.removes),
                                           .extent = lwi_tidy(entry.extent),
                                           .formula = entry.density,
                                           .where = entry.where});
}

static lw_status read_paint(loader *l, const lwi_json_value *object)
{
    static const lwi_json_field fields[] = {
        {"material", LWI_FIELD_TEXT, offsetof(lw_terrain_part_desc, name), .required = true},
        {"where", LWI_FIELD_TEXT, offsetof(lw_terrain_part_desc, where), .required = false}};
    lw_terrain_part_desc part = {.kind = LW_TERRAIN_PART_PAINT};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &part));
    return add_part(l, object, part);
}

/* The string within `value` whose text is at that address, or NULL. */
static const lwi_json_value *find_text(const lwi_json_value *value, const char *text)
{
    if (value->kind == LWI_JSON_STRING)
        return value->text == text ? value : NULL;
    const lwi_json_value *found = NULL;
    for (const lwi_json_value *member = lwi_json_first(value); member && !found;
         member = lwi_json_next(member))
        found = find_text(member, text);
    return found;
}

static lw_status read_type(loader *l, const lwi_json_value *object)
{
    struct entry {
        const char *name, *occurs, *height;
        const lwi_json_value *lets, *shapes, *paint;
        uint32_t cover;
    } entry = {0};
    static const lwi_json_field fields[] = {
        {"name", LWI_FIELD_TEXT, offsetof(struct entry, name), .required = true},
        {"cover", LWI_FIELD_FLAG, offsetof(struct entry, cover), .required = false},
        {"let", LWI_FIELD_OBJECT, offsetof(struct entry, lets), .required = false},
        {"occurs", LWI_FIELD_TEXT, offsetof(struct entry, occurs), .required = false},
        {"height", LWI_FIELD_TEXT, offsetof(struct entry, height), .required = false},
        {"shapes", LWI_FIELD_ARRAY, offsetof(struct entry, shapes), .required = false},
        {"paint", LWI_FIELD_ARRAY, offsetof(struct entry, paint), .required = false}};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &entry));
    l->part_count = 0;
    LWI_TRY(read_each(l, entry.lets, read_let));
    order_lets(l->parts, l->part_count);
    if (entry.occurs)
        LWI_TRY(add_part(
            l, object,
            (lw_terrain_part_desc){.kind = LW_TERRAIN_PART_OCCURS, .formula = entry.occurs}));
    if (entry.height)
        LWI_TRY(add_part(
            l, object,
            (lw_terrain_part_desc){.kind = LW_TERRAIN_PART_HEIGHT, .formula = entry.height}));
    LWI_TRY(read_each(l, entry.shapes, read_shape));
    LWI_TRY(read_each(l, entry.paint, read_paint));

    lw_terrain_type_desc desc = {.flags = entry.cover ? LW_TERRAIN_TYPE_COVER : 0,
                                 .part_count = l->part_count,
                                 .name = entry.name,
                                 .parts = l->parts};
    lwi_setting setting = lwi_terrain_setting(l->terrain, l->draft, l->json->error);
    lw_status status = lwi_draft_type(l->terrain, l->draft, &setting, &desc);
    const lwi_json_value *faulty = find_text(object, setting.faulty);
    return lwi_json_locate(l->json, faulty ? faulty : object, status);
}

/* So that the types of one text can be near() each other. */
static lw_status name_type(loader *l, const lwi_json_value *object)
{
    LWI_TRY(lwi_json_expect(l->json, object, LWI_JSON_OBJECT));
    const lwi_json_value *name = lwi_json_find(object, "name");
    uint32_t index;
    if (!name || name->kind != LWI_JSON_STRING)
        return LW_OK;
    return lwi_json_locate(l->json, name,
                           lwi_draft_name(l->draft, name->text, &index, l->json->error));
}

static lw_status read_root(const lw_terrain *terrain, lwi_content *draft, const lwi_json *json)
{
    struct entry {
        const lwi_json_value *materials, *types;
    } entry = {0};
    static const lwi_json_field fields[] = {
        {"materials", LWI_FIELD_ARRAY, offsetof(struct entry, materials), .required = false},
        {"types", LWI_FIELD_ARRAY, offsetof(struct entry, types), .required = false}};
    LWI_TRY(lwi_json_read(json, json->root, fields, LWI_COUNT(fields), &entry));
    loader l = {.terrain = terrain, .draft = draft, .json = json};
    LWI_TRY(read_each(&l, entry.materials, read_material));
    LWI_TRY(read_each(&l, entry.types, name_type));
    return read_each(&l, entry.types, read_type);
}

lw_status lw_terrain_read_json(lw_terrain *terrain, const char *text, size_t size, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    LWI_REQUIRE(text, error);
    lwi_json json;
    LWI_TRY(lwi_json_parse(terrain->context, text, size, &json, error));
    lwi_content *draft;
    lw_status status = lwi_draft_begin(terrain, &draft, error);
    if (status == LW_OK)
        status = lwi_draft_end(terrain, draft, read_root(terrain, draft, &json));
    lwi_json_free(&json);
    return status;
}
