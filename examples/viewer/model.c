#include "model.h"

/* The attributes' locations in the shaders. */
enum {
    POSITION,
    NORMAL,
    MATERIALS,
    WEIGHTS,
    FLOW,
    PLACING /* And the two that follow. */
};

static GLuint instance_buffer;

static void attribute(GLuint location, int count, GLenum type, size_t stride, size_t offset)
{
    gl.EnableVertexAttribArray(location);
    gl.VertexAttribPointer(location, count, type, location == WEIGHTS, (GLsizei)stride,
                           (const void *)offset); /* NOLINT(performance-no-int-to-ptr) */
}

static void measure(model *m, const lw_mesh_data *data)
{
    vec least = {INFINITY, INFINITY, INFINITY}, most = vec_scale(least, -1);
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        vec p = vec_of(data->vertices[i].position);
        least = (vec){lesser(least.x, p.x), lesser(least.y, p.y), lesser(least.z, p.z)};
        most = (vec){greater(most.x, p.x), greater(most.y, p.y), greater(most.z, p.z)};
    }
    m->centre = vec_add(m->origin, vec_mix(least, most, 0.5));
    m->radius = vec_distance(least, most) / 2;
}

model model_of_data(const lw_mesh_data *data)
{
    model m = {.origin = vec_at(data->origin),
               .index_type = data->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
               .count = (int)(data->indices ? data->index_count : data->vertex_count)};
    if (!m.count)
        return m;
    measure(&m, data);
    size_t size = data->vertex_count * sizeof(lw_vertex), flow_stride = 3 * sizeof(float);
    size_t flow_size = data->flow ? data->vertex_count * flow_stride : 0;
    gl.GenVertexArrays(1, &m.array);
    gl.BindVertexArray(m.array);
    gl.GenBuffers(1, &m.vertices);
    gl.BindBuffer(GL_ARRAY_BUFFER, m.vertices);
    gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(size + flow_size), NULL, GL_STATIC_DRAW);
    gl.BufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, data->vertices);
    attribute(POSITION, 3, GL_FLOAT, sizeof(lw_vertex), offsetof(lw_vertex, position));
    attribute(NORMAL, 3, GL_FLOAT, sizeof(lw_vertex), offsetof(lw_vertex, normal));
    attribute(MATERIALS, 4, GL_UNSIGNED_BYTE, sizeof(lw_vertex), offsetof(lw_vertex, material));
    attribute(WEIGHTS, 4, GL_UNSIGNED_BYTE, sizeof(lw_vertex), offsetof(lw_vertex, weight));
    if (data->flow) {
        gl.BufferSubData(GL_ARRAY_BUFFER, (GLintptr)size, (GLsizeiptr)flow_size, data->flow);
        attribute(FLOW, 3, GL_FLOAT, flow_stride, size);
    }
    if (data->indices) {
        gl.GenBuffers(1, &m.indices);
        gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, m.indices);
        gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)data->index_count * data->index_size,
                      data->indices, GL_STATIC_DRAW);
    }
    return m;
}

model model_of_mesh(const lw_mesh *mesh)
{
    lw_mesh_data data = {0};
    MUST(lw_mesh_get_data(mesh, &data, sizeof data));
    return model_of_data(&data);
}

model model_of_soup(soup *s, vec origin)
{
    lw_mesh_data data = {.vertex_count = (uint32_t)s->count, .vertices = s->items};
    vec_put(data.origin, origin);
    model m = model_of_data(&data);
    free(s->items);
    *s = (soup){0};
    return m;
}

void model_free(model *m)
{
    gl.DeleteVertexArrays(1, &m->array);
    gl.DeleteBuffers(1, &m->vertices);
    gl.DeleteBuffers(1, &m->indices);
    *m = (model){0};
}

static void draw(const model *m, GLenum mode, size_t copies)
{
    if (m->indices)
        gl.DrawElementsInstanced(mode, m->count, m->index_type, NULL, (GLsizei)copies);
    else
        gl.DrawArraysInstanced(mode, 0, m->count, (GLsizei)copies);
}

void model_draw(const model *m)
{
    if (!m->count)
        return;
    gl.BindVertexArray(m->array);
    draw(m, GL_TRIANGLES, 1);
}

void model_draw_part(const model *m, int first, int count)
{
    if (!count)
        return;
    gl.BindVertexArray(m->array);
    gl.DrawArrays(GL_TRIANGLES, first, count);
}

void model_draw_copies(const model *m, GLenum mode, const instances *copies)
{
    if (!m->count || !copies->count)
        return;
    if (!instance_buffer)
        gl.GenBuffers(1, &instance_buffer);
    gl.BindVertexArray(m->array);
    gl.BindBuffer(GL_ARRAY_BUFFER, instance_buffer);
    gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(copies->count * sizeof(instance)), copies->items,
                  GL_STREAM_DRAW);
    for (GLuint i = 0; i < 3; i++) {
        attribute(PLACING + i, 4, GL_FLOAT, sizeof(instance), i * sizeof(float[4]));
        gl.VertexAttribDivisor(PLACING + i, 1);
    }
    draw(m, mode, copies->count);
}

void soup_triangle(soup *s, vec a, vec b, vec c, int material)
{
    const vec corners[3] = {a, b, c};
    lw_vertex vertex = {.material = {(uint8_t)material}, .weight = {255}};
    vec_put_floats(vertex.normal, vec_unit(vec_cross(vec_sub(b, a), vec_sub(c, a))));
    for (int i = 0; i < 3; i++) {
        vec_put_floats(vertex.position, corners[i]);
        PUSH(*s) = vertex;
    }
}

void soup_quad(soup *s, vec a, vec b, vec c, vec d, int material)
{
    soup_triangle(s, a, b, c, material);
    soup_triangle(s, a, c, d, material);
}

void instance_face(instance *copy, vec forward, vec up)
{
    vec z = vec_unit(forward), x = vec_unit(vec_cross(up, z)), y = vec_cross(z, x);
    /* Each row is the quaternion times one of its own parts. The longest is the most exact. */
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    for (int i = 0; i < 4; i++)
        copy->rotation[i] = (float)(rows[best][i] / (2 * sqrt(rows[best][best])));
}
