/* Meshes kept for drawing or writing out, and the colours of their materials. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include <world/terrain.h>

#include "formats/buffer.h"
#include "vector.h"

typedef enum part_kind {
    PART_GROUND,
    PART_WATER
} part_kind;

/** One mesh. Its indices count from its own first vertex. */
typedef struct part {
    part_kind kind;
    vec origin;
    float least[3], most[3]; /**< Of its vertices. */
    uint32_t first_vertex, vertex_count, first_index, index_count;
} part;

/** Starts as all zeros. */
typedef struct scene {
    double radius; /**< Metres to the sea of a planet about the origin; 0 for flat ground. */
    vec colours[LW_MAX_MATERIALS]; /**< In linear light. */
    double roughness[LW_MAX_MATERIALS];
    buffer parts, vertices, indices; /**< Of part, lw_vertex and uint32_t. */
} scene;

void scene_set_material(scene *s, uint8_t id, const lw_material *material);

/** Copies a counter-clockwise mesh in, unless it is empty. False if memory ran out. */
bool scene_add(scene *s, const lw_mesh_data *mesh, part_kind kind);

void scene_free(scene *s);

static inline uint32_t scene_part_count(const scene *s)
{
    return (uint32_t)(s->parts.size / sizeof(part));
}

static inline const part *scene_part(const scene *s, uint32_t index)
{
    return (const part *)s->parts.bytes + index;
}

static inline const lw_vertex *part_vertices(const scene *s, const part *p)
{
    return (const lw_vertex *)s->vertices.bytes + p->first_vertex;
}

static inline const uint32_t *part_indices(const scene *s, const part *p)
{
    return (const uint32_t *)s->indices.bytes + p->first_index;
}

#endif
