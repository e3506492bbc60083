/* A mesh's storage. */
#include "core/mesh.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/serial.h"

/* Far beyond any chunk, and small enough that no count or size wraps on 32 bits. */
#define MOST_ITEMS (1u << 26)

static const lw_mesh_desc defaults = {.size = sizeof defaults, .index_size = 4};

lwi_draft *lwi_mesh_begin(lw_mesh *mesh, lwi_vec3 origin, bool flows)
{
    lwi_draft *draft = &mesh->draft;
    draft->origin = origin;
    draft->flows = flows;
    draft->vertex_count = draft->index_count = 0;
    return draft;
}

bool lwi_draft_reserve(lwi_draft *draft, size_t vertices, size_t indices)
{
    if (vertices > MOST_ITEMS - draft->vertex_count || indices > MOST_ITEMS - draft->index_count)
        return false;
    vertices += draft->vertex_count;
    indices += draft->index_count;
    lw_context *context = draft->context;
    return lwi_grow(context, &draft->vertices, &draft->vertex_capacity, vertices,
                    sizeof(lw_vertex)) &&
           lwi_grow(context, &draft->indices, &draft->index_capacity, indices, sizeof(uint32_t)) &&
           lwi_grow(context, &draft->flow, &draft->flow_capacity, draft->flows ? vertices : 0,
                    3 * sizeof(float));
}

void *lwi_mesh_room(lw_mesh *mesh, size_t size)
{
    if (mesh->room && size <= mesh->room_size)
        return mesh->room;
    lwi_free(mesh->room);
    mesh->room_size = size + size / 4;
    mesh->room = lwi_alloc(mesh->draft.context, mesh->room_size, 1);
    return mesh->room;
}

void lwi_link_corners(const lwi_draft *draft, uint32_t *first, uint32_t *next)
{
    memset(first, 0xff, draft->vertex_count * sizeof *first);
    for (uint32_t corner = draft->index_count; corner-- > 0;) {
        next[corner] = first[draft->indices[corner]];
        first[draft->indices[corner]] = corner;
    }
}

void lwi_vertex_mix(lw_vertex *vertex, const uint8_t *materials, const float *weights,
                    uint32_t count)
{
    float top[4] = {0};
    uint8_t ids[4] = {materials[0], materials[0], materials[0], materials[0]};
    for (uint32_t i = 0; i < count; i++) {
        int place = 4;
        for (; place > 0 && weights[i] > top[place - 1]; place--) {
            if (place < 4) {
                top[place] = top[place - 1];
                ids[place] = ids[place - 1];
            }
        }
        if (place < 4) {
            top[place] = weights[i];
            ids[place] = materials[i];
        }
    }
    float sum = top[0] + top[1] + top[2] + top[3], scale = sum > 1e-20f ? 255 / sum : 0;
    vertex->weight[0] = 255;
    vertex->material[0] = ids[0];
    for (int i = 1; i < 4; i++) {
        vertex->weight[i] = (uint8_t)lwi_clampf(top[i] * scale, 0, 127);
        vertex->material[i] = vertex->weight[i] ? ids[i] : ids[0];
        vertex->weight[0] -= vertex->weight[i];
    }
}

static void narrow_indices(lwi_draft *draft)
{
    for (size_t i = 0; i < draft->index_count; i++) {
        uint16_t index = (uint16_t)draft->indices[i];
        memcpy((char *)draft->indices + 2 * i, &index, sizeof index);
    }
}

lw_status lwi_mesh_finish(lw_mesh *mesh, double max_error, lw_error *error)
{
    lwi_draft *draft = &mesh->draft;
    const lw_mesh_desc *desc = &mesh->desc;
    if (draft->index_count &&
        ((max_error > 0 && !lwi_simplify(mesh, max_error)) ||
         (desc->crease_angle > 0 && !lwi_split_creases(mesh)) ||
         ((desc->flags & LW_MESH_SHARED_MATERIALS) && !lwi_share_materials(mesh))))
        return lwi_fail_memory(error);
    for (uint32_t i = 0; (desc->flags & LW_MESH_CLOCKWISE) && i < draft->index_count; i += 3) {
        uint32_t second = draft->indices[i + 1];
        draft->indices[i + 1] = draft->indices[i + 2];
        draft->indices[i + 2] = second;
    }
    mesh->index_size = draft->vertex_count > UINT16_MAX ? 4 : desc->index_size;
    if (mesh->index_size == 2)
        narrow_indices(draft);
    lwi_draft spare = mesh->shown;
    mesh->shown = *draft;
    *draft = spare;
    return LW_OK;
}

static size_t flow_size(const lwi_draft *draft)
{
    return draft->flows ? draft->vertex_count * sizeof(float[3]) : 0;
}

size_t lwi_mesh_frozen_size(const lw_mesh *mesh)
{
    const lwi_draft *shown = &mesh->shown;
    return sizeof *mesh + shown->vertex_count * sizeof(lw_vertex) + flow_size(shown) +
           (size_t)shown->index_count * mesh->index_size;
}

static void *append(char **end, const void *bytes, size_t size)
{
    *end += size;
    return size ? memcpy(*end - size, bytes, size) : NULL;
}

const lw_mesh *lwi_mesh_freeze(const lw_mesh *mesh, void *room)
{
    const lwi_draft *shown = &mesh->shown;
    lw_mesh *copy = room;
    char *end = (char *)(copy + 1);
    *copy = (lw_mesh){.desc = mesh->desc, .shown = *shown, .index_size = mesh->index_size};
    copy->shown.vertices = append(&end, shown->vertices, shown->vertex_count * sizeof(lw_vertex));
    copy->shown.flow = append(&end, shown->flow, flow_size(shown));
    copy->shown.indices =
        append(&end, shown->indices, (size_t)shown->index_count * mesh->index_size);
    return copy;
}

void lw_mesh_desc_init(lw_mesh_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_mesh_create(lw_context *context, const lw_mesh_desc *desc, lw_mesh **mesh,
                         lw_error *error)
{
    LWI_REQUIRE_OUT(mesh, error);
    lw_mesh_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_mesh_desc", error));
    LWI_TRY(lwi_check_range("flags", read.flags, 0, LW_MESH_CLOCKWISE | LW_MESH_SHARED_MATERIALS,
                            error));
    LWI_TRY(lwi_check_range("reserved", read.reserved, 0, 0, error));
    LWI_TRY(lwi_check_range("crease_angle", read.crease_angle, 0, LWI_PI, error));
    if (read.index_size != 2 && read.index_size != 4)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "index_size is %u; it must be 2 or 4",
                        read.index_size);
    lw_mesh *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->desc = read;
    made->index_size = read.index_size;
    made->draft.context = made->shown.context = context;
    *mesh = made;
    return LW_OK;
}

static void free_draft(lwi_draft *draft)
{
    lwi_free(draft->vertices);
    lwi_free(draft->indices);
    lwi_free(draft->flow);
}

void lw_mesh_destroy(lw_mesh *mesh)
{
    if (!mesh)
        return;
    free_draft(&mesh->draft);
    free_draft(&mesh->shown);
    if (mesh->workshop)
        mesh->close_workshop(mesh->workshop);
    lwi_free(mesh->room);
    lwi_free(mesh);
}

lw_status lw_mesh_get_data(const lw_mesh *mesh, lw_mesh_data *data, size_t size)
{
    LWI_REQUIRE(mesh, NULL);
    const lwi_draft *shown = &mesh->shown;
    lw_mesh_data record = {
        .origin = {shown->origin.x, shown->origin.y, shown->origin.z},
        .vertex_count = shown->vertex_count,
        .index_count = shown->index_count,
        .index_size = mesh->index_size,
        .vertices = shown->vertices,
        .indices = shown->indices,
        .flow = shown->flows ? shown->flow : NULL,
    };
    return lwi_record_write(data, size, &record, sizeof record);
}

static void write_mesh(lwi_writer *writer, const void *object)
{
    const lw_mesh *mesh = object;
    const lwi_draft *shown = &mesh->shown;
    lwi_write(writer, &shown->origin, sizeof shown->origin);
    lwi_write(writer, shown->vertices, shown->vertex_count * sizeof(lw_vertex));
    lwi_write(writer, shown->indices, (size_t)shown->index_count * mesh->index_size);
    lwi_write(writer, shown->flow, flow_size(shown));
}

uint64_t lw_mesh_hash(const lw_mesh *mesh)
{
    return mesh ? lwi_hash_object(write_mesh, mesh) : 0;
}
