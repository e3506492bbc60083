/* The water's meshes, against the water at points. */
#include "worlds.h"

/* Cells along a box's side. */
#define STEPS 16

#define PROBES 400

/* A place where water shows, and the sheets of mesh that a plumb line there passes through. */
typedef struct probe {
    lwi_vec3 at, up;
    lw_water_sample water;
    uint32_t sheets;
} probe;

typedef struct survey {
    const world *w;
    lw_mesh *mesh;
    probe probes[PROBES];
    uint32_t count;
    double coarsest;
} survey;

static lwi_vec3 vector_of(const float *v)
{
    return (lwi_vec3){v[0], v[1], v[2]};
}

static void pierce(survey *s, const lw_mesh_data *data, const uint32_t *index)
{
    lwi_vec3 corners[3];
    for (int k = 0; k < 3; k++)
        corners[k] =
            lwi_add(lwi_vec3_at(data->origin), vector_of(data->vertices[index[k]].position));
    lwi_vec3 normal = lwi_cross(lwi_sub(corners[1], corners[0]), lwi_sub(corners[2], corners[0]));
    EXPECT(lwi_dot(normal, lwi_datum_up(s->w->datum, corners[0])) > 0);
    lwi_extent box = lwi_widen(lwi_extent_of(corners, 3), s->coarsest);
    for (probe *p = s->probes; p < s->probes + s->count; p++) {
        bool inside = lwi_extents_touch(&box, &(lwi_extent){p->at, p->at});
        for (int k = 0; k < 3 && inside; k++) {
            lwi_vec3 side = lwi_sub(corners[(k + 1) % 3], corners[k]);
            inside = lwi_dot(lwi_cross(side, lwi_sub(p->at, corners[k])), p->up) > 0;
        }
        if (!inside)
            continue;
        double off = lwi_dot(lwi_sub(corners[0], p->at), normal) / lwi_dot(p->up, normal);
        EXPECT(fabs(off) < 0.1 * s->coarsest, "%s: kind %u is %g m off its level at %.2f %.2f %.2f",
               s->w->name, p->water.kind, off, p->at.x, p->at.y, p->at.z);
        lwi_vec3 flow = vector_of(data->flow + 3 * (size_t)index[0]),
                 wanted = vector_of(p->water.flow);
        /* The arms of a confluence may meet at an obtuse angle. */
        EXPECT(p->water.kind != LW_WATER_RIVER ||
                   lwi_dot(flow, wanted) > -0.5 * lwi_dot(wanted, wanted),
               "%s: %g of the flow at %.2f %.2f %.2f, at %g m", s->w->name,
               lwi_dot(flow, wanted) / lwi_dot(wanted, wanted), p->at.x, p->at.y, p->at.z,
               s->coarsest);
        p->sheets++;
    }
}

static void mesh_box(survey *s, lwi_vec3 least, double side)
{
    lwi_vec3 most = lwi_add(least, (lwi_vec3){side, side, side});
    EXPECT_OK(lw_terrain_water_mesh(
        s->w->terrain, &(lw_box){{least.x, least.y, least.z}, {most.x, most.y, most.z}},
        side / STEPS, s->mesh, &test_error));
    lw_mesh_data data;
    lw_mesh_get_data(s->mesh, &data, sizeof data);
    for (size_t index = 0; index < data.vertex_count; index++) {
        const lw_vertex *v = &data.vertices[index];
        for (int axis = 0; axis < 3; axis++)
            EXPECT(v->position[axis] > -0.01 * side && v->position[axis] < 1.01 * side);
        EXPECT(fabs(lwi_length(vector_of(v->normal)) - 1) < 1e-5);
    }
    for (uint32_t i = 0; i < data.index_count; i += 3)
        pierce(s, &data, (const uint32_t *)data.indices + i);
}

/* Tiles a cube with boxes of up to three sizes. */
static void tile(survey *s, lwi_vec3 least, double side, int depth, uint64_t key)
{
    if (depth == 3 || (depth > 0 && lwi_below(key, 8, 2))) {
        mesh_box(s, least, side);
        return;
    }
    for (int k = 0; k < 8; k++) {
        lwi_vec3 corner = {k & 1, k >> 1 & 1, k >> 2};
        tile(s, lwi_add(least, lwi_scale(corner, side / 2)), side / 2, depth + 1, lwi_draw(key, k));
    }
}

/* Gives the number of probes. Half lie very near a plane between boxes, where gaps would be. */
static uint32_t survey_water(const world *w, lwi_vec3 place, double resolution, uint64_t key)
{
    survey *s = test_alloc(1, sizeof *s);
    *s = (survey){.w = w, .coarsest = resolution};
    EXPECT_OK(lw_mesh_create(NULL, NULL, &s->mesh, &test_error));
    lw_water_sample there = water_at(w, place, 0);
    lwi_vec3 middle = lwi_datum_lift(w->datum, place, there.kind ? there.level : 0);
    double side = 2 * STEPS * resolution, grain = side / 4;
    middle =
        (lwi_vec3){grain * floor(middle.x / grain + 0.5), grain * floor(middle.y / grain + 0.5),
                   grain * floor(middle.z / grain + 0.5)};
    lwi_extent inner = lwi_extent_about(middle, 0.45 * side);
    for (uint32_t i = 0; i < 20 * PROBES && s->count < PROBES; i++) {
        lwi_vec3 at = scattered(w, place, side / 2, lwi_draw(key, i));
        /* On a sphere, meshes that differ in a sloping river's level meet a plane a little apart.
         */
        double gap = w->datum->radius > 0 && water_at(w, at, 0).kind != LW_WATER_SEA ? 0.02 : 0.002;
        for (int round = 0; round < 6 && i % 2; round++) {
            double *across = i & 2 ? &at.x : &at.z, nudge = i & 4 ? gap : -gap;
            at = lwi_datum_lift(w->datum, at, there.kind ? there.level : 0);
            *across = grain * floor(*across / grain + 0.5) + nudge * resolution;
            at = lwi_datum_foot(w->datum, at);
        }
        lw_water_sample water = water_at(w, at, 0);
        probe p = {lwi_datum_lift(w->datum, at, water.level), lwi_datum_up(w->datum, at), water, 0};
        if (water.kind && lwi_extents_touch(&inner, &(lwi_extent){p.at, p.at}) &&
            height_at(w, at, resolution) < water.level - 0.02 * resolution)
            s->probes[s->count++] = p;
    }
    tile(s, lwi_extent_about(middle, side / 2).least, side, 0, key);
    for (const probe *p = s->probes; p < s->probes + s->count; p++)
        EXPECT(p->sheets == 1, "%s: %u sheets of kind %u at %.3f %.3f %.3f, resolution %g", w->name,
               p->sheets, p->water.kind, p->at.x, p->at.y, p->at.z, resolution);
    lw_mesh_destroy(s->mesh);
    return s->count;
}

static void survey_worlds(uint64_t seed, uint32_t places)
{
    for (world_kind kind = 0; kind < WORLD_KINDS; kind++) {
        world w = make_world(kind, seed, 1);
        uint32_t probes = 0;
        for (uint32_t i = 0; i < places; i++) {
            double size, resolution = 0.25;
            lwi_vec3 place = by_the_water(&w, lwi_draw(seed, i), &size);
            while (resolution < size / 4 && resolution < 64)
                resolution *= 2;
            probes += survey_water(&w, place, resolution, i);
        }
        EXPECT(probes > 50 * places, "%s: %u", w.name, probes);
        free_world(&w);
    }
}

HEAVY_TEST(boxes_of_mixed_sizes_show_all_water_once)
{
    survey_worlds(1, 4);
}

LONG_TEST(boxes_show_all_water_once_in_many_places)
{
    survey_worlds(2, 100);
}

static world ocean(double radius)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.radius = radius;
    desc.cells = 100;
    lw_surface *sphere = NULL;
    EXPECT_OK(lw_surface_create(NULL, &desc, &sphere, &test_error));
    float floor[100];
    for (int i = 0; i < 100; i++)
        floor[i] = (float)-LWI_MIN(0.2 * radius, 3000);
    EXPECT_OK(lw_surface_set_layer(sphere, "elevation", LW_LAYER_F32, floor, 100, &test_error));
    lw_terrain_desc terrain;
    lw_terrain_desc_init(&terrain, sizeof terrain);
    terrain.surface = sphere;
    terrain.detail = 0;
    world w = {.name = "ocean"};
    EXPECT_OK(lw_terrain_create(NULL, &terrain, &w.terrain, &test_error));
    lw_surface_destroy(sphere);
    w.features = w.terrain->features;
    w.datum = &w.features->datum;
    return w;
}

/* At a pole, where boxes graze the sea; at a corner of the lattice's cube; and all round. */
TEST(the_sea_is_whole_anywhere_on_a_sphere)
{
    static const double radii[] = {200, 7700, 6371000};
    static const lwi_vec3 ways[] = {{0.01, 1, 0.02}, {1, 1, 1}, {-1, 0.3, -1}};
    for (size_t i = 0; i < LWI_COUNT(radii); i++) {
        world w = ocean(radii[i]);
        for (size_t k = 0; k < LWI_COUNT(ways); k++) {
            lwi_vec3 place = lwi_datum_foot(w.datum, ways[k]);
            EXPECT(survey_water(&w, place, i ? 64 : 16, k) == PROBES);
        }
        free_world(&w);
    }
}

static uint32_t count_edges(const lw_mesh_data *data, uint32_t from, uint32_t to)
{
    const uint32_t *index = data->indices;
    uint32_t count = 0;
    for (uint32_t i = 0; i < data->index_count; i++)
        count += index[i] == from && index[i / 3 * 3 + (i + 1) % 3] == to;
    return count;
}

/* A T-junction would leave edges without a twin inside the box, and lengthen the outline. */
TEST(open_water_has_few_triangles_and_no_t_junctions)
{
    world w = ocean(6371000);
    lw_mesh *mesh = NULL;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    const double least[3] = {0.3, 6371000 - 16, 0.3}, most[3] = {32.3, 6371000 + 16, 32.3};
    EXPECT_OK(lw_terrain_water_mesh(
        w.terrain, &(lw_box){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}}, 1, mesh,
        &test_error));
    lw_mesh_data data;
    lw_mesh_get_data(mesh, &data, sizeof data);
    EXPECT(data.index_count / 3 < 32 * 32, "%u triangles", data.index_count / 3);
    const uint32_t *index = data.indices;
    for (uint32_t i = 0; i < data.index_count; i++) {
        uint32_t from = index[i], to = index[i / 3 * 3 + (i + 1) % 3];
        const float *a = data.vertices[from].position, *b = data.vertices[to].position;
        bool inner = fabsf(a[0] + b[0] - 32) < 28 && fabsf(a[2] + b[2] - 32) < 28;
        EXPECT(!inner || count_edges(&data, to, from) == 1);
    }
    lw_mesh_destroy(mesh);
    free_world(&w);
}

TEST(a_box_with_no_water_in_sight_has_no_mesh)
{
    world w = make_world(HEIGHTMAP, 1, 1);
    lw_mesh *mesh = NULL;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    static const struct {
        double least[3];
        bool wet;
    } boxes[] = {
        {{0, 0, 0}, true}, {{0, -32, 0}, false}, {{0, 32, 0}, false}, {{5500, 0, 500}, false}};
    for (size_t i = 0; i < LWI_COUNT(boxes); i++) {
        const double *least = boxes[i].least,
                     most[3] = {least[0] + 32, least[1] + 32, least[2] + 32};
        EXPECT_OK(lw_terrain_water_mesh(
            w.terrain, &(lw_box){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}}, 1,
            mesh, &test_error));
        lw_mesh_data data;
        lw_mesh_get_data(mesh, &data, sizeof data);
        EXPECT((data.index_count > 0) == boxes[i].wet, "box %zu", i);
    }
    const double least[3] = {0, 0, 0}, most[3] = {32, 32, 32}, bad[3] = {0, NAN, 0};
    EXPECT_ERROR(lw_terrain_water_mesh(
                     w.terrain,
                     &(lw_box){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}}, 0.01,
                     mesh, &test_error),
                 LW_ERROR_ARGUMENT, "resolution is 0.01");
    EXPECT_ERROR(lw_terrain_water_mesh(
                     w.terrain,
                     &(lw_box){{most[0], most[1], most[2]}, {least[0], least[1], least[2]}}, 1,
                     mesh, &test_error),
                 LW_ERROR_ARGUMENT, "most is 0");
    EXPECT_ERROR(lw_terrain_water_mesh(
                     w.terrain, &(lw_box){{bad[0], bad[1], bad[2]}, {most[0], most[1], most[2]}}, 1,
                     mesh, &test_error),
                 LW_ERROR_ARGUMENT, "least");
    lw_water_sample water;
    EXPECT(lw_terrain_water(w.terrain, bad, 1, 0, &water) == LW_ERROR_ARGUMENT);
    lw_mesh_destroy(mesh);
    free_world(&w);
}
