/* Making a type from its parts, and keeping their text for saves. */
#include "terrain/formula.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

#define MAX_TEXT 65536
#define MAX_REACH 10000

static const char *or_else(const char *text, const char *usual)
{
    return text ? text : usual;
}

/* A part, with a text for each NULL. */
static lw_terrain_part_desc part_of(const lw_terrain_type_desc *desc, uint32_t index)
{
    lw_terrain_part_desc part = desc->parts[index];
    part.name = or_else(part.name, "");
    part.formula = or_else(part.formula, "");
    part.where = or_else(part.where, "1");
    return part;
}

static const char *keep_text(char **room, const char *text)
{
    char *kept = *room;
    size_t size = strlen(text) + 1;
    memcpy(kept, text, size);
    *room += size;
    return kept;
}

static lw_status copy_parts(const lwi_setting *setting, const lw_terrain_type_desc *desc,
                            lwi_type **made)
{
    size_t head = sizeof(lwi_type) + desc->part_count * sizeof(lwi_part), size = head;
    for (uint32_t i = 0; i < desc->part_count; i++) {
        lw_terrain_part_desc part = part_of(desc, i);
        size_t length = strlen(part.name) + strlen(part.formula) + strlen(part.where);
        LWI_TRY(lwi_check_range("the length of a part's text", (double)length, 0, MAX_TEXT,
                                setting->error));
        size += length + 3;
    }
    lwi_type *type = *made = lwi_alloc_zero(setting->context, 1, size);
    if (!type)
        return lwi_fail_memory(setting->error);
    memcpy(type->name, desc->name, strlen(desc->name));
    type->flags = desc->flags;
    type->part_count = desc->part_count;
    char *room = (char *)type + head;
    for (uint32_t i = 0; i < desc->part_count; i++) {
        lw_terrain_part_desc part = part_of(desc, i);
        part.name = keep_text(&room, part.name);
        part.formula = keep_text(&room, part.formula);
        part.where = keep_text(&room, part.where);
        type->parts[i].source = part;
    }
    return LW_OK;
}

static lw_status compile(lwi_setting *setting, lwi_type *type, const char *text, uint32_t allowed,
                         lwi_code *code)
{
    setting->faulty = text;
    return lwi_type_compile(setting, type, text, allowed, LWI_RESULT, code);
}

static lw_status check_let_name(const lwi_type *type, const lwi_part *part, lw_error *error)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    const char *name = part->source.name;
    LWI_TRY(lwi_check_name("a let's name", name, error));
    if (lwi_is_digit(*name) || name[strspn(name, letters)])
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "a let's name is letters, digits and _, which \"%s\" is not", name);
    bool taken = false;
    for (const lwi_part *other = type->parts; other < part; other++)
        taken |= other->source.kind == LW_TERRAIN_PART_LET && strcmp(other->source.name, name) == 0;
    for (int input = 0; input < LWI_INPUTS; input++)
        taken |= strcmp(lwi_terrain_inputs[input].name, name) == 0;
    return taken ? lwi_fail(error, LW_ERROR_ARGUMENT, "the name \"%s\" is taken", name) : LW_OK;
}

static lw_status add_let(lwi_setting *setting, lwi_type *type, const lwi_part *part,
                         const char *text)
{
    uint32_t let = type->let_count;
    LWI_TRY(check_let_name(type, part, setting->error));
    LWI_TRY(lwi_check_range("the number of lets", let + 1, 0, LWI_MAX_LETS, setting->error));
    LWI_TRY(
        lwi_type_compile(setting, type, text, UINT32_MAX, LWI_FIRST_LET + let, &type->lets[let]));
    if (type->lets[let].inputs & LWI_UPRIGHT_INPUTS)
        type->upright_lets |= LWI_BIT(let);
    type->let_count++;
    return LW_OK;
}

static lw_status add_shape(lwi_setting *setting, lwi_type *type, lwi_part *part,
                           const lw_terrain_part_desc *given)
{
    LWI_TRY(lwi_check_range("adds", given->adds, 0, MAX_REACH, setting->error));
    LWI_TRY(lwi_check_range("removes", given->removes, 0, MAX_REACH, setting->error));
    LWI_TRY(lwi_check_range("the shape's extent", given->extent, 0.01, MAX_REACH, setting->error));
    LWI_TRY(compile(setting, type, given->formula, LWI_MAP_INPUTS | LWI_UPRIGHT_INPUTS,
                    &part->formula));
    return compile(setting, type, given->where, LWI_MAP_INPUTS, &part->where);
}

static lw_status add_single(lwi_setting *setting, lwi_type *type, const char *text, lwi_code *code)
{
    if (code->count)
        return lwi_fail(setting->error, LW_ERROR_ARGUMENT,
                        "a type has one height, and occurs once");
    return compile(setting, type, text, LWI_MAP_INPUTS, code);
}

/* It compiles the caller's own texts, so that `faulty` tells a loader which was at fault. */
static lw_status add_part(lwi_setting *setting, lwi_type *type, lwi_part *part,
                          const lw_terrain_part_desc *given)
{
    setting->faulty = given->formula;
    if ((type->flags & LW_TERRAIN_TYPE_COVER) && given->kind != LW_TERRAIN_PART_LET &&
        given->kind != LW_TERRAIN_PART_PAINT)
        return lwi_fail(setting->error, LW_ERROR_ARGUMENT, "a cover has only lets and paint");
    switch (given->kind) {
    case LW_TERRAIN_PART_LET:
        return add_let(setting, type, part, given->formula);
    case LW_TERRAIN_PART_OCCURS:
        return add_single(setting, type, given->formula, &type->occurs);
    case LW_TERRAIN_PART_HEIGHT:
        return add_single(setting, type, given->formula, &type->height);
    case LW_TERRAIN_PART_SHAPE:
        return add_shape(setting, type, part, given);
    case LW_TERRAIN_PART_PAINT:
        setting->faulty = given->name;
        LWI_TRY(lwi_content_find_material(setting->content, given->name, &part->material,
                                          setting->error));
        return compile(setting, type, given->where, LWI_PAINT_INPUTS, &part->where);
    default:
        return lwi_fail(setting->error, LW_ERROR_ARGUMENT, "%u is no kind of part", given->kind);
    }
}

static lw_status add_parts(lwi_setting *setting, const lw_terrain_type_desc *desc, lwi_type *type)
{
    for (uint32_t i = 0; i < desc->part_count; i++) {
        lw_terrain_part_desc given = part_of(desc, i);
        LWI_TRY(add_part(setting, type, &type->parts[i], &given));
    }
    if (!type->occurs.count)
        LWI_TRY(compile(setting, type, "1", 0, &type->occurs));
    return type->height.count ? LW_OK : compile(setting, type, "0", 0, &type->height);
}

lw_status lwi_type_create(lwi_setting *setting, const lw_terrain_type_desc *desc, lwi_type **type)
{
    lw_error *error = setting->error;
    LWI_TRY(lwi_check_name("a type's name", desc->name, error));
    LWI_TRY(lwi_check_range("a type's flags", desc->flags, 0, LW_TERRAIN_TYPE_COVER, error));
    LWI_TRY(lwi_check_range("part_count", desc->part_count, 0, LW_TERRAIN_MAX_PARTS, error));
    if (desc->part_count)
        LWI_REQUIRE(desc->parts, error);
    lwi_type *made = NULL;
    LWI_TRY(copy_parts(setting, desc, &made));
    lw_status status = add_parts(setting, desc, made);
    if (status == LW_OK)
        *type = made;
    else
        lwi_type_destroy(made);
    return status;
}

void lwi_type_destroy(lwi_type *type)
{
    if (!type)
        return;
    lwi_free(type->operations);
    lwi_free(type->octaves);
    lwi_free(type);
}

/* With its terminator, so that a loader can use it where it lies. */
static void write_terminated(lwi_writer *writer, const char *text)
{
    lwi_write(writer, text, strlen(text) + 1);
}

static const char *read_terminated(lwi_reader *reader)
{
    const unsigned char *text = reader->at;
    const unsigned char *end =
        reader->failed || !reader->left ? NULL : memchr(text, 0, reader->left);
    if (!end) {
        reader->failed = true;
        return "";
    }
    reader->left -= (size_t)(end + 1 - text);
    reader->at = end + 1;
    return (const char *)text;
}

void lwi_type_write(lwi_writer *writer, const lwi_type *type)
{
    write_terminated(writer, type->name);
    lwi_write_u32(writer, type->flags);
    lwi_write_u32(writer, type->part_count);
    for (uint32_t i = 0; i < type->part_count; i++) {
        const lw_terrain_part_desc *part = &type->parts[i].source;
        lwi_write_u32(writer, part->kind);
        lwi_write_f32(writer, part->adds);
        lwi_write_f32(writer, part->removes);
        lwi_write_f32(writer, part->extent);
        write_terminated(writer, part->name);
        write_terminated(writer, part->formula);
        write_terminated(writer, part->where);
    }
}

lw_status lwi_type_read(lwi_setting *setting, lwi_reader *reader, lwi_type **type)
{
    lw_terrain_part_desc parts[LW_TERRAIN_MAX_PARTS];
    lw_terrain_type_desc desc = {.parts = parts};
    desc.name = read_terminated(reader);
    desc.flags = lwi_read_u32(reader);
    desc.part_count = lwi_read_u32(reader);
    for (uint32_t i = 0; i < LWI_MIN(desc.part_count, LW_TERRAIN_MAX_PARTS); i++) {
        parts[i].kind = lwi_read_u32(reader);
        parts[i].adds = lwi_read_f32(reader);
        parts[i].removes = lwi_read_f32(reader);
        parts[i].extent = lwi_read_f32(reader);
        parts[i].name = read_terminated(reader);
        parts[i].formula = read_terminated(reader);
        parts[i].where = read_terminated(reader);
    }
    lw_status status = reader->failed ? LW_ERROR_DAMAGED : lwi_type_create(setting, &desc, type);
    if (status == LW_OK || status == LW_ERROR_MEMORY)
        return status;
    return lwi_fail_damaged(reader, "a terrain type is malformed", setting->error);
}
