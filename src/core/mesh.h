/* Filling a mesh. A maker writes a draft, which replaces what the mesh shows only when it is
 * finished, so a failure changes nothing:
 *
 *     lwi_draft *draft = lwi_mesh_begin(mesh, origin, false);
 *     if (!lwi_draft_reserve(draft, vertices, indices))
 *         return lwi_fail_memory(error);
 *     ... append to draft->vertices and draft->indices, counter-clockwise, and raise the counts ...
 *     return lwi_mesh_finish(mesh, 0, error);
 */
#ifndef LWI_MESH_H
#define LWI_MESH_H

#include "core/vec3.h"

#include <stdbool.h>
#include <world/core.h>

#define LWI_NO_CORNER UINT32_MAX

typedef struct lwi_draft {
    lw_context *context;
    lwi_vec3 origin;
    lw_vertex *vertices;
    uint32_t *indices;
    float *flow; /* Three for each vertex, if it `flows`. */
    uint32_t vertex_count, index_count;
    bool flows;
    size_t vertex_capacity, index_capacity, flow_capacity;
} lwi_draft;

struct lw_mesh {
    lw_mesh_desc desc;
    lwi_draft draft, shown;
    uint32_t index_size; /* Of `shown`. */
    void *room;
    size_t room_size;
    /* What a maker keeps from one fill to the next, and how to free it. */
    void *workshop;
    void (*close_workshop)(void *workshop);
};

lwi_draft *lwi_mesh_begin(lw_mesh *mesh, lwi_vec3 origin, bool flows);

/* Makes room for so many more. The arrays may move. */
bool lwi_draft_reserve(lwi_draft *draft, size_t vertices, size_t indices);

/* Working room that the mesh keeps between fills, so that they need not allocate; NULL if memory is
 * short. Its content is lost when it grows, and when the mesh is finished. */
void *lwi_mesh_room(lw_mesh *mesh, size_t size);

/* Simplifies the draft to within `max_error` metres if that is above 0, gives it the form that the
 * mesh's descriptor asks for, and shows it. */
lw_status lwi_mesh_finish(lw_mesh *mesh, double max_error, lw_error *error);

/* A copy of what a mesh shows, to be read and never filled or destroyed. It lies wholly in `room`,
 * which has lwi_mesh_frozen_size() bytes and is aligned for a double and a pointer. */
size_t lwi_mesh_frozen_size(const lw_mesh *mesh);
const lw_mesh *lwi_mesh_freeze(const lw_mesh *mesh, void *room);

/* Sets a vertex's materials to the heaviest four of `count` different ones. No weight is negative,
 * and if all are 0 the first material has the whole. */
void lwi_vertex_mix(lw_vertex *vertex, const uint8_t *materials, const float *weights,
                    uint32_t count);

static inline lwi_vec3 lwi_vertex_position(const lwi_draft *draft, uint32_t vertex)
{
    const float *at = draft->vertices[vertex].position;
    return (lwi_vec3){at[0], at[1], at[2]};
}

/* ---- Between the mesh's own files. Those that give false are short of memory. ---- */

/* Threads each vertex's corners, which are places in `indices`, into a list. */
void lwi_link_corners(const lwi_draft *draft, uint32_t *first, uint32_t *next);

static inline uint32_t lwi_corner_after(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

bool lwi_simplify(lw_mesh *mesh, double max_error);
bool lwi_split_creases(lw_mesh *mesh);
bool lwi_share_materials(lw_mesh *mesh);

#endif
