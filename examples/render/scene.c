#include "scene.h"

static double linear_light(double srgb)
{
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

void scene_set_material(scene *s, uint8_t id, const lw_material *material)
{
    const float *c = material->colour;
    s->colours[id] = (vec){linear_light(c[0]), linear_light(c[1]), linear_light(c[2])};
    s->roughness[id] = material->roughness;
}

static void find_bounds(const lw_mesh_data *mesh, part *p)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float at = mesh->vertices[i].position[axis];
            p->least[axis] = i == 0 || at < p->least[axis] ? at : p->least[axis];
            p->most[axis] = i == 0 || at > p->most[axis] ? at : p->most[axis];
        }
    }
}

bool scene_add(scene *s, const lw_mesh_data *mesh, part_kind kind)
{
    if (mesh->index_count == 0)
        return true;
    size_t vertices = s->vertices.size / sizeof(lw_vertex);
    size_t indices = s->indices.size / sizeof(uint32_t);
    if (mesh->vertex_count > UINT32_MAX - vertices || mesh->index_count > UINT32_MAX - indices ||
        !buffer_reserve(&s->parts, sizeof(part)) ||
        !buffer_reserve(&s->vertices, mesh->vertex_count * sizeof(lw_vertex)) ||
        !buffer_reserve(&s->indices, mesh->index_count * sizeof(uint32_t)))
        return false;
    part p = {.kind = kind,
              .origin = {mesh->origin[0], mesh->origin[1], mesh->origin[2]},
              .first_vertex = (uint32_t)vertices,
              .vertex_count = mesh->vertex_count,
              .first_index = (uint32_t)indices,
              .index_count = mesh->index_count};
    find_bounds(mesh, &p);
    buffer_append(&s->parts, &p, sizeof p);
    buffer_append(&s->vertices, mesh->vertices, mesh->vertex_count * sizeof(lw_vertex));
    uint32_t *wide = (uint32_t *)s->indices.bytes + indices;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        wide[i] = mesh->index_size == 2 ? ((const uint16_t *)mesh->indices)[i]
                                        : ((const uint32_t *)mesh->indices)[i];
    s->indices.size += mesh->index_count * sizeof(uint32_t);
    return true;
}

bool scene_add_model(scene *s, const lw_mesh_data *mesh, const double *colours)
{
    if (mesh->index_count == 0 || !scene_add(s, mesh, PART_PLANT))
        return false;
    part *p = (part *)s->parts.bytes + scene_part_count(s) - 1;
    for (int i = 0; i < LW_TREE_SHADE; i++, colours += 3)
        p->colours[i] =
            (vec){linear_light(colours[0]), linear_light(colours[1]), linear_light(colours[2])};
    return true;
}

bool scene_add_instance(scene *s, const instance *plant)
{
    buffer_append(&s->instances, plant, sizeof *plant);
    return !s->instances.failed;
}

const part *scene_thing(const scene *s, uint32_t index, pose *where)
{
    *where = (pose){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (index < scene_part_count(s)) {
        where->origin = scene_part(s, index)->origin;
        return scene_part(s, index);
    }
    const instance *plant = scene_instance(s, index - scene_part_count(s));
    vec axis = vec_of(plant->rotation);
    for (int i = 0; i < 3; i++) {
        vec twice = vec_scale(vec_cross(axis, where->axes[i]), 2);
        vec turned =
            vec_add(vec_step(where->axes[i], twice, plant->rotation[3]), vec_cross(axis, twice));
        where->axes[i] = vec_scale(turned, plant->scale);
    }
    where->origin = plant->position;
    return scene_part(s, plant->model);
}

void scene_free(scene *s)
{
    buffer_free(&s->instances);
    buffer_free(&s->parts);
    buffer_free(&s->vertices);
    buffer_free(&s->indices);
}
