/* The tables of fluids, planes and types, which change through drafts. */
#include "circuit/circuit.h"
#include "core/text.h"

/* Each item of a table starts with its name. */
static uint32_t index_of(const void *table, size_t size, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp((const char *)table + i * size, name) == 0)
            return i;
    }
    return LWI_NO_INDEX;
}

static lw_status find(const void *table, size_t size, uint32_t count, const char *what,
                      const char *name, uint32_t *index, lw_error *error)
{
    if (!name)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is NULL", what);
    *index = index_of(table, size, count, name);
    if (*index != LWI_NO_INDEX)
        return LW_OK;
    lwi_suggestion suggestion = {.wrong = lwi_word_of(name)};
    for (uint32_t i = 0; i < count; i++)
        lwi_suggest(&suggestion, lwi_word_of((const char *)table + i * size));
    lwi_report_unknown(error, what, &suggestion);
    if (error)
        error->status = LW_ERROR_NOT_FOUND;
    return LW_ERROR_NOT_FOUND;
}

lw_status lwi_find_fluid(const lwi_circuit_content *content, const char *name, uint32_t *index,
                         lw_error *error)
{
    return find(content->fluids, sizeof *content->fluids, content->fluid_count, "fluid", name,
                index, error);
}

lw_status lwi_find_plane(const lwi_circuit_content *content, const char *name, uint32_t *index,
                         lw_error *error)
{
    return find(content->planes, sizeof *content->planes, content->plane_count, "plane", name,
                index, error);
}

lw_status lwi_find_block_type(const lwi_circuit_content *content, const char *name, uint32_t *index,
                              lw_error *error)
{
    return find(content->types, sizeof *content->types, content->type_count, "type", name, index,
                error);
}

lw_status lwi_copy_name(const char *what, const char *name, lwi_circuit_name out, lw_error *error)
{
    LWI_TRY(lwi_check_name(what, name, error));
    memset(out, 0, sizeof(lwi_circuit_name));
    memcpy(out, name, strlen(name) + 1);
    return LW_OK;
}

void lwi_circuit_content_free(lwi_circuit_content *content, uint32_t planes_kept)
{
    for (uint32_t i = planes_kept; i < content->plane_count; i++)
        lwi_plane_destroy(content->planes[i].plane);
    lwi_free(content->fluids);
    lwi_free(content->planes);
    lwi_free(content->types);
}

static void *copy_of(lw_context *context, const void *table, uint32_t count, size_t size)
{
    void *copy = lwi_alloc(context, count, size);
    if (copy && count)
        memcpy(copy, table, count * size);
    return copy;
}

lw_status lwi_revise_begin(lwi_revision *draft, lw_circuit *circuit, lw_error *error)
{
    const lwi_circuit_content *old = &circuit->content;
    *draft = (lwi_revision){circuit, *old, error};
    lwi_circuit_content *copy = &draft->content;
    copy->fluids = copy_of(circuit->context, old->fluids, old->fluid_count, sizeof *old->fluids);
    copy->planes = copy_of(circuit->context, old->planes, old->plane_count, sizeof *old->planes);
    copy->types = copy_of(circuit->context, old->types, old->type_count, sizeof *old->types);
    copy->fluid_capacity = old->fluid_count;
    copy->plane_capacity = old->plane_count;
    copy->type_capacity = old->type_count;
    if (copy->fluids && copy->planes && copy->types)
        return LW_OK;
    lwi_circuit_content_free(copy, old->plane_count);
    return lwi_fail_memory(error);
}

/* Checked last, since a part may be replaced after the city that names it. */
static lw_status check_parts(const lwi_circuit_content *content, lw_error *error)
{
    for (uint32_t t = 0; t < content->type_count; t++) {
        const lwi_block_type *type = &content->types[t];
        for (uint32_t i = 0; i < type->part_count; i++) {
            if (type->parts[i] >= content->type_count ||
                content->types[type->parts[i]].function != LW_CIRCUIT_HOUSEHOLDS)
                return lwi_fail(error, LW_ERROR_ARGUMENT,
                                "every part of \"%s\" must be a type of households", type->name);
        }
    }
    return LW_OK;
}

lw_status lwi_revise_finish(lwi_revision *draft, lw_status status)
{
    lw_circuit *circuit = draft->circuit;
    if (status == LW_OK)
        status = check_parts(&draft->content, draft->error);
    if (status != LW_OK) {
        lwi_circuit_content_free(&draft->content, circuit->content.plane_count);
        return status;
    }
    lwi_circuit_content_free(&circuit->content, circuit->content.plane_count);
    circuit->content = draft->content;
    for (uint32_t t = 0; t < circuit->content.type_count; t++)
        lwi_block_type_derive(&circuit->content, &circuit->content.types[t], circuit->beat_days);
    circuit->plan_is_stale = true;
    return LW_OK;
}

static lw_status make_room(lwi_revision *draft, const char *what, void *table, size_t *capacity,
                           uint32_t count, size_t size)
{
    if (count == LW_CIRCUIT_MAX_NAMES)
        return lwi_fail(draft->error, LW_ERROR_ARGUMENT, "there can be no more than %d %s",
                        LW_CIRCUIT_MAX_NAMES, what);
    if (!lwi_grow(draft->circuit->context, table, capacity, count + 1, size))
        return lwi_fail_memory(draft->error);
    return LW_OK;
}

lw_status lwi_revise_plane(lwi_revision *draft, const char *name)
{
    lwi_circuit_content *content = &draft->content;
    const lw_circuit *circuit = draft->circuit;
    lwi_named_plane plane;
    LWI_TRY(lwi_copy_name("a plane's name", name, plane.name, draft->error));
    if (index_of(content->planes, sizeof plane, content->plane_count, name) != LWI_NO_INDEX)
        return LW_OK;
    LWI_TRY(make_room(draft, "planes", &content->planes, &content->plane_capacity,
                      content->plane_count, sizeof plane));
    plane.plane = lwi_plane_create(circuit->context, circuit->desc.wrap_x, circuit->desc.wrap_z);
    if (!plane.plane)
        return lwi_fail_memory(draft->error);
    content->planes[content->plane_count++] = plane;
    return LW_OK;
}

lw_status lwi_revise_fluid(lwi_revision *draft, const lwi_circuit_fluid *fluid)
{
    lwi_circuit_content *content = &draft->content;
    lw_error *error = draft->error;
    if (strcmp(fluid->name, "money") == 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a fluid cannot be named \"money\"");
    LWI_TRY(lwi_check_number("price", fluid->price, error));
    LWI_TRY(lwi_check_range("decay", fluid->decay, 0, 1, error));
    LWI_TRY(lwi_check_number("haulage", fluid->haulage, error));
    LWI_TRY(lwi_check_number("pay", fluid->pay, error));
    uint32_t index = index_of(content->fluids, sizeof *fluid, content->fluid_count, fluid->name);
    if (index == LWI_NO_INDEX) {
        LWI_TRY(make_room(draft, "fluids", &content->fluids, &content->fluid_capacity,
                          content->fluid_count, sizeof *fluid));
        content->fluids[content->fluid_count++] = *fluid;
        return LW_OK;
    }
    lwi_circuit_fluid *old = &content->fluids[index];
    if ((old->pay > 0) != (fluid->pay > 0))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%s\" cannot change between labour and goods",
                        fluid->name);
    memcpy(old, fluid, offsetof(lwi_circuit_fluid, tally));
    return LW_OK;
}

lw_status lwi_revise_type(lwi_revision *draft, const lwi_block_type *type)
{
    lwi_circuit_content *content = &draft->content;
    LWI_TRY(lwi_block_type_check(content, type, draft->error));
    uint32_t index = index_of(content->types, sizeof *type, content->type_count, type->name);
    if (index == LWI_NO_INDEX) {
        LWI_TRY(make_room(draft, "types", &content->types, &content->type_capacity,
                          content->type_count, sizeof *type));
        content->types[content->type_count++] = *type;
        return LW_OK;
    }
    lwi_block_type *old = &content->types[index];
    if ((old->block_count || index == 0) && !lwi_block_types_fit(old, type))
        return lwi_fail(draft->error, LW_ERROR_ARGUMENT,
                        "\"%s\" is in use, so its function, period, ports and discs must stay",
                        type->name);
    memcpy(old, type, offsetof(lwi_block_type, roles));
    return LW_OK;
}

lw_status lw_circuit_define_plane(lw_circuit *circuit, const char *name, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    lwi_revision draft;
    LWI_TRY(lwi_revise_begin(&draft, circuit, error));
    return lwi_revise_finish(&draft, lwi_revise_plane(&draft, name));
}
