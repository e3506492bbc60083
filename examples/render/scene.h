/* Meshes kept for drawing or writing out, and the colours of their materials. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include <world/flora.h>

#include "formats/buffer.h"
#include "vector.h"

typedef enum part_kind {
    PART_GROUND,
    PART_WATER,
    PART_BUILDING,
    PART_PLANT /**< A model, which shows only where it has instances. */
} part_kind;

/** One mesh. Its indices count from its own first vertex. */
typedef struct part {
    part_kind kind;
    vec origin;
    float least[3], most[3]; /**< Of its vertices. */
    uint32_t first_vertex, vertex_count, first_index, index_count;
    vec colours[LW_TREE_SHADE + 1]; /**< A plant's own, by material, in linear light. */
} part;

/** A model, scaled, turned and moved. */
typedef struct instance {
    vec position;
    float rotation[4]; /**< A unit quaternion: x, y, z and w. */
    float scale;
    float tint;     /**< From -1, dark and blue, to 1, light and yellow. */
    uint32_t model; /**< A part's index. */
} instance;

/** Where a mesh's origin and axes lie in the world. */
typedef struct pose {
    vec origin, axes[3];
} pose;

/** Starts as all zeros. */
typedef struct scene {
    double radius; /**< Metres to the sea of a planet about the origin; 0 for flat ground. */
    vec colours[LW_TERRAIN_MAX_MATERIALS]; /**< In linear light. */
    double roughness[LW_TERRAIN_MAX_MATERIALS];
    buffer parts, vertices, indices; /**< Of part, lw_vertex and uint32_t. */
    buffer instances;
} scene;

void scene_set_material(scene *s, uint8_t id, const lw_material *material);

/** Copies a counter-clockwise mesh in, unless it is empty. False if memory ran out. */
bool scene_add(scene *s, const lw_mesh_data *mesh, part_kind kind);

/** Copies in a mesh from lw_tree_mesh() that is not empty, as the next part. `colours` is red,
 * green and blue in sRGB for the roots, the trunk and the crown. False if memory ran out. */
bool scene_add_model(scene *s, const lw_mesh_data *mesh, const double *colours);

bool scene_add_instance(scene *s, const instance *plant);

void scene_free(scene *s);

/** What is drawn is numbered through the parts and on through the instances. Gives its part. */
const part *scene_thing(const scene *s, uint32_t index, pose *where);

static inline vec pose_turn(const pose *p, vec v)
{
    return vec_step(vec_step(vec_scale(p->axes[0], v.x), p->axes[1], v.y), p->axes[2], v.z);
}

static inline uint32_t scene_instance_count(const scene *s)
{
    return (uint32_t)(s->instances.size / sizeof(instance));
}

static inline const instance *scene_instance(const scene *s, uint32_t index)
{
    return (const instance *)s->instances.bytes + index;
}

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
