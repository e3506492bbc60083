/* The stream's ground and water, kept on the graphics card. */
#include "scenery.h"

#define UPLOAD_SECONDS 0.004 /* of a frame, after which batches wait for the next */
#define CREASE (50 * DEGREE)
#define WALL_VOXEL 0.3 /* metres; in wider voxels buildings fall apart */
/* Metres. A sea of wider voxels sags below its own floor, so it is painted on the ground. */
#define SEA_VOXEL 100.0
#define MOUNTAIN 1500.0          /* metres */
#define FLAT_WORLD_SIGHT 60000.0 /* metres */

typedef struct piece {
    uint64_t id;
    model model;
    bool painted_sea;
} piece;

typedef LIST(piece) pieces;

struct land {
    const realm *realm;
    woods *woods;
    lw_stream *stream;
    uint64_t viewer;
    lw_voxel_view_desc view;
    pieces ground, water;
    const program *ground_program, *water_program;
};

land *land_create(const realm *r, woods *w)
{
    land *l = zeros(1, sizeof *l);
    lw_mesh_desc mesh;
    lw_mesh_desc_init(&mesh, sizeof mesh);
    mesh.flags = LW_MESH_SHARED_MATERIALS;
    mesh.index_size = 2;
    mesh.crease_angle = CREASE;
    lw_stream_desc desc;
    lw_stream_desc_init(&desc, sizeof desc);
    desc.flags = LW_STREAM_WATER | LW_STREAM_FLUIDS;
    desc.voxel = r->has.voxel;
    desc.flora = r->has.flora;
    desc.mesh = &mesh;
    MUST(lw_stream_create(r->context, &desc, &l->stream, &error));
    l->realm = r;
    l->woods = w;
    l->ground_program = program_load("ground", true);
    l->water_program = program_load("water", false);
    return l;
}

void land_destroy(land *l)
{
    lw_stream_destroy(l->stream);
    free(l->ground.items);
    free(l->water.items);
    free(l);
}

/* The true altitude under each vertex, as the first of its three floats of flow. */
static float *sound(const land *l, const lw_mesh_data *data, double resolution)
{
    size_t count = data->vertex_count;
    double *places = zeros(count, sizeof(double[3])), *altitudes = zeros(count, sizeof(double));
    float *soundings = zeros(count, sizeof(float[3]));
    for (size_t i = 0; i < count; i++)
        vec_put(places + 3 * i, vec_add(vec_at(data->origin), vec_of(data->vertices[i].position)));
    MUST(lw_terrain_heights(l->realm->has.terrain, places, count, resolution, altitudes));
    for (size_t i = 0; i < count; i++)
        soundings[3 * i] = (float)altitudes[i];
    free(places);
    free(altitudes);
    return soundings;
}

static void add_ground(land *l, const lw_stream_item *item, lw_mesh_data data, double voxel_size)
{
    lw_vertex *vertices = NULL;
    float *soundings = NULL;
    if (voxel_size > SEA_VOXEL) {
        data.flow = soundings = sound(l, &data, voxel_size);
    } else if (voxel_size > WALL_VOXEL) {
        vertices = zeros(data.vertex_count, sizeof *vertices);
        memcpy(vertices, data.vertices, data.vertex_count * sizeof *vertices);
        flatten_buildings(l->realm, &data, vertices, voxel_size);
        data.vertices = vertices;
    }
    PUSH(l->ground) = (piece){item->id, model_of_data(&data), soundings != NULL};
    free(vertices);
    free(soundings);
}

static void add(land *l, const lw_stream_item *item)
{
    if (item->part == LW_STREAM_PART_PLANTS) {
        woods_add(l->woods, item);
        return;
    }
    lw_mesh_data data = {0};
    MUST(lw_mesh_get_data(item->mesh, &data, sizeof data));
    double voxel_size = ldexp(l->realm->info.voxel_size, item->chunk.level);
    if (item->part == LW_STREAM_PART_GROUND)
        add_ground(l, item, data, voxel_size);
    else
        PUSH(l->water) = (piece){item->id, model_of_data(&data), voxel_size > SEA_VOXEL};
}

static void drop(land *l, const lw_stream_item *item)
{
    if (item->part == LW_STREAM_PART_PLANTS) {
        woods_remove(l->woods, item->id);
        return;
    }
    pieces *list = item->part == LW_STREAM_PART_GROUND ? &l->ground : &l->water;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].id == item->id) {
            model_free(&list->items[i].model);
            list->items[i] = list->items[--list->count];
            return;
        }
    }
}

static bool take_batch(land *l)
{
    lw_stream_batch batch;
    if (lw_stream_poll(l->stream, &batch, sizeof batch) != LW_OK)
        return false;
    for (uint32_t i = 0; i < batch.removed_count; i++)
        drop(l, &batch.removed[i]);
    for (uint32_t i = 0; i < batch.added_count; i++)
        add(l, &batch.added[i]);
    return true;
}

/* From high up few levels are in sight, so each can be finer. */
static void place_viewer(land *l, const moment *m)
{
    double radius = l->realm->info.radius, ground = realm_altitude(l->realm, m->eye) - m->height;
    double height = exp2(round(log2(greater(m->height, 1))));
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    vec_put(view.position, m->eye);
    view.split = within(m->detail * (1.75 + 0.2 * greater(log2(height / 64), 0)), 1, 8);
    /* As far as the horizon, and as far again as a mountain shows over it. */
    double top = 1.5 * height + greater(exp2(ceil(log2(greater(ground, 1)))), 256);
    view.distance = radius > 0 ? sqrt(top * (2 * radius + top)) + sqrt(2 * radius * MOUNTAIN)
                               : FLAT_WORLD_SIGHT + 3 * height;
    if (!l->viewer)
        MUST(lw_stream_add_viewer(l->stream, &view, &l->viewer, &error));
    else if (view.split != l->view.split || view.distance != l->view.distance)
        MUST(lw_stream_set_viewer(l->stream, l->viewer, &view, &error));
    l->view = view;
    MUST(lw_stream_move_viewer(l->stream, l->viewer, view.position, XYZ(m->velocity), &error));
}

void land_update(land *l, const moment *m)
{
    place_viewer(l, m);
    if (m->thorough) {
        do
            MUST(lw_stream_wait(l->stream, &error));
        while (take_batch(l));
        return;
    }
    MUST(lw_stream_update(l->stream, &error));
    double until = platform_seconds() + UPLOAD_SECONDS;
    while (take_batch(l) && platform_seconds() < until)
        continue;
}

/* Whether a sphere lies wholly beyond the planet's own bulge. */
static bool below_horizon(const realm *r, const sight *s, const model *m)
{
    double core = 0.97 * r->info.radius, eye = vec_length(s->eye);
    double top = lesser(vec_length(m->centre) + m->radius, 1.1 * r->info.radius);
    return core > 0 && eye > core && top > core &&
           vec_distance(s->eye, m->centre) - m->radius >
               sqrt(eye * eye - core * core) + sqrt(top * top - core * core);
}

static void draw(const land *l, const pieces *list, const program *p, const sight *s)
{
    program_use(p, s->beam > 0);
    for (size_t i = 0; i < list->count; i++) {
        const model *m = &list->items[i].model;
        if (!sight_sees(s, m->centre, m->radius) || below_horizon(l->realm, s, m) ||
            (s->beam > 0 && list->items[i].painted_sea))
            continue;
        float object[3][4] = {{0, 0, 0, list->items[i].painted_sea}};
        vec_put_floats(object[0], vec_sub(m->origin, s->eye));
        program_set(p, s->beam > 0, object[0], 3);
        model_draw(m);
    }
}

void land_draw(const land *l, const sight *s)
{
    draw(l, &l->ground, l->ground_program, s);
}

void land_draw_water(const land *l, const sight *s)
{
    draw(l, &l->water, l->water_program, s);
}

lw_stream_info land_info(const land *l)
{
    lw_stream_info info = {0};
    MUST(lw_stream_get_info(l->stream, &info, sizeof info));
    return info;
}
