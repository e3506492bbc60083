/* An endless plain with its stream, for ground.gd. Godot has libworld's axes and units, but its
 * front faces run clockwise. */
#include <stdio.h>
#include <world/world.h>

#include "gdnative.h"

void godot_gdnative_init(const void *options);
void godot_gdnative_terminate(const void *options);
variant ground_open(const void *arguments);
variant ground_update(const void *arguments);
variant ground_dig(const void *arguments);
variant ground_height(const void *arguments);

static lw_context *context;
static lw_terrain *terrain;
static lw_voxel *field;
static lw_stream *stream;
static uint64_t viewer;
static lw_material materials[LW_TERRAIN_MAX_MATERIALS];
static lw_error error;

void godot_gdnative_init(const void *options)
{
    gdnative_start(options);
}

void godot_gdnative_terminate(const void *options)
{
    (void)options;
    lw_stream_destroy(stream);
    lw_voxel_destroy(field);
    lw_terrain_destroy(terrain);
    lw_context_destroy(context);
}

static void put_head(buffer *out, uint32_t type, uint32_t number)
{
    buffer_append(out, (uint32_t[]){type, number}, 2 * sizeof(uint32_t));
}

static void put_position(buffer *out, const double *position)
{
    buffer_append(out, &(uint32_t){GODOT_VECTOR3}, sizeof(uint32_t));
    buffer_append(out, (float[]){(float)position[0], (float)position[1], (float)position[2]},
                  3 * sizeof(float));
}

/* Starts an answer of so many things, having reported any failure. */
static buffer begin_answer(bool failed, uint32_t count)
{
    buffer out = {0};
    if (failed)
        fprintf(stderr, "libworld: %s\n", error.message);
    put_head(&out, GODOT_ARRAY, count);
    return out;
}

static bool open_stream(uint64_t seed)
{
    lw_terrain_desc land;
    lw_terrain_desc_init(&land, sizeof land);
    land.seed = seed;
    land.only_type = "plains";
    if (lw_context_create(NULL, &context, &error) ||
        lw_terrain_create(context, &land, &terrain, &error))
        return false;
    lw_terrain_list_materials(terrain, materials, sizeof *materials, LW_TERRAIN_MAX_MATERIALS,
                              NULL);
    lw_voxel_desc voxels;
    lw_voxel_desc_init(&voxels, sizeof voxels);
    voxels.terrain = terrain;
    voxels.voxel_size = 0.5;
    lw_mesh_desc form;
    lw_mesh_desc_init(&form, sizeof form);
    form.flags = LW_MESH_CLOCKWISE;
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    view.distance = 200;
    lw_stream_desc desc;
    lw_stream_desc_init(&desc, sizeof desc);
    desc.mesh = &form;
    desc.max_error = 0.1;
    if (lw_voxel_create(context, &voxels, &field, &error))
        return false;
    desc.voxel = field;
    return !lw_stream_create(context, &desc, &stream, &error) &&
           !lw_stream_add_viewer(stream, &view, &viewer, &error);
}

/* [seed] gives []. */
variant ground_open(const void *arguments)
{
    buffer out = begin_answer(!open_stream((uint64_t)gdnative_number(arguments, 0)), 0);
    return gdnative_answer(&out);
}

static void put_mesh(buffer *out, const lw_stream_item *item)
{
    lw_mesh_data mesh;
    lw_mesh_get_data(item->mesh, &mesh, sizeof mesh);
    put_head(out, GODOT_ARRAY, 6);
    put_head(out, GODOT_INT, (uint32_t)item->id);
    put_position(out, mesh.origin);
    put_head(out, GODOT_POOL_VECTOR3S, mesh.vertex_count);
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        buffer_append(out, mesh.vertices[i].position, sizeof mesh.vertices->position);
    put_head(out, GODOT_POOL_VECTOR3S, mesh.vertex_count);
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        buffer_append(out, mesh.vertices[i].normal, sizeof mesh.vertices->normal);
    put_head(out, GODOT_POOL_COLORS, mesh.vertex_count);
    for (const lw_vertex *v = mesh.vertices; v < mesh.vertices + mesh.vertex_count; v++) {
        float colour[4] = {0, 0, 0, 1};
        for (int k = 0; k < 4; k++)
            for (int c = 0; c < 3; c++)
                colour[c] += materials[v->material[k]].colour[c] * (float)v->weight[k] / 255;
        buffer_append(out, colour, sizeof colour);
    }
    put_head(out, GODOT_POOL_INTS, mesh.index_count);
    buffer_append(out, mesh.indices, mesh.index_count * sizeof(uint32_t));
}

/* [x, y, z] gives [1 if all is made, changes...]. A change is [id] for a mesh to remove, or
 * [id, origin, positions, normals, colours, indices] for one to add. */
variant ground_update(const void *arguments)
{
    const double eye[] = {gdnative_number(arguments, 0), gdnative_number(arguments, 1),
                          gdnative_number(arguments, 2)};
    bool failed = lw_stream_move_viewer(stream, viewer, eye, NULL, &error) ||
                  lw_stream_update(stream, &error);
    lw_stream_batch batch = {0};
    lw_stream_info info = {0};
    lw_stream_poll(stream, &batch, sizeof batch);
    lw_stream_get_info(stream, &info, sizeof info);
    buffer out = begin_answer(failed, 1 + batch.removed_count + batch.added_count);
    put_head(&out, GODOT_INT, info.idle);
    for (uint32_t i = 0; i < batch.removed_count; i++) {
        put_head(&out, GODOT_ARRAY, 1);
        put_head(&out, GODOT_INT, (uint32_t)batch.removed[i].id);
    }
    for (uint32_t i = 0; i < batch.added_count; i++)
        put_mesh(&out, &batch.added[i]);
    return gdnative_answer(&out);
}

/* [x, y, z, radius] gives []. */
variant ground_dig(const void *arguments)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = LW_EDIT_REMOVE;
    for (int axis = 0; axis < 3; axis++)
        edit.position[axis] = gdnative_number(arguments, axis);
    edit.radius = gdnative_number(arguments, 3);
    buffer out = begin_answer(lw_voxel_edit(field, &edit, 1, NULL, 0, &error), 0);
    return gdnative_answer(&out);
}

/* [x, z] gives [the ground's position there]. */
variant ground_height(const void *arguments)
{
    const double above[] = {gdnative_number(arguments, 0), 1000, gdnative_number(arguments, 1)};
    lw_voxel_hit hit = {0};
    buffer out = begin_answer(lw_voxel_ground_below(field, above, 1, 2000, 0, &hit, &error), 1);
    put_position(&out, hit.position);
    return gdnative_answer(&out);
}
