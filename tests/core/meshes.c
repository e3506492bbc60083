/* Finishing a mesh: simplifying, splitting, winding and indices. */
#include "test.h"

#include "core/maths.h"
#include "core/mesh.h"

enum {
    SIDE = 25
};

typedef double (*relief_fn)(double x, double z);

static double hills(double x, double z)
{
    return 2 * sin(0.2 * x) * cos(0.15 * z + 1) + 0.03 * sin(5 * x * z);
}

static double roof(double x, double z)
{
    return 0.25 * z - fabs(x - 12);
}

/* A square of ground. With more than one material, each vertex has a random mix of them. */
static lw_mesh_data fill(lw_mesh *mesh, relief_fn relief, uint32_t materials, double max_error)
{
    lwi_draft *draft = lwi_mesh_begin(mesh, (lwi_vec3){1, 2, 3}, false);
    EXPECT(lwi_draft_reserve(draft, SIDE * SIDE, 6 * SIDE * SIDE));
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE, z = i / SIDE;
        lw_vertex *vertex = &draft->vertices[draft->vertex_count++];
        *vertex = (lw_vertex){{(float)x, (float)relief(x, z), (float)z}, {0, 1, 0}, {0}, {0}};
        float weights[6];
        for (uint32_t k = 0; k < materials; k++)
            weights[k] = (float)(lw_random(i, 0, k) % 100);
        lwi_vertex_mix(vertex, (uint8_t[]){9, 3, 200, 0, 255, 7}, weights, materials);
        if (x == 0 || z == 0)
            continue;
        uint32_t quad[6] = {i, i - SIDE, i - 1, i - 1, i - SIDE, i - SIDE - 1};
        memcpy(draft->indices + draft->index_count, quad, sizeof quad);
        draft->index_count += 6;
    }
    lw_mesh_data data;
    EXPECT_OK(lwi_mesh_finish(mesh, max_error, &test_error));
    EXPECT_OK(lw_mesh_get_data(mesh, &data, sizeof data));
    return data;
}

static lw_mesh *make_mesh(uint32_t flags, uint32_t index_size, double crease_angle)
{
    lw_mesh *mesh;
    lw_mesh_desc desc = {sizeof desc, flags, index_size, 0, crease_angle};
    EXPECT_OK(lw_mesh_create(NULL, &desc, &mesh, &test_error));
    return mesh;
}

static const lw_vertex *corner_of(const lw_mesh_data *data, uint32_t corner)
{
    return &data->vertices[data->index_size == 2 ? ((const uint16_t *)data->indices)[corner]
                                                 : ((const uint32_t *)data->indices)[corner]];
}

static lwi_vec3 place_of(const lw_mesh_data *data, uint32_t corner)
{
    const float *at = corner_of(data, corner)->position;
    return (lwi_vec3){at[0], at[1], at[2]};
}

static lwi_vec3 normal_of(const lw_mesh_data *data, uint32_t first)
{
    lwi_vec3 a = place_of(data, first);
    return lwi_cross(lwi_sub(place_of(data, first + 1), a), lwi_sub(place_of(data, first + 2), a));
}

static double distance_to(const lw_mesh_data *data, lwi_vec3 point)
{
    double least = INFINITY;
    for (uint32_t first = 0; first < data->index_count; first += 3) {
        lwi_vec3 normal = lwi_unit(normal_of(data, first));
        bool over = true;
        for (uint32_t k = 0; k < 3; k++) {
            lwi_vec3 from = place_of(data, first + k), out = lwi_sub(point, from);
            lwi_vec3 edge = lwi_sub(place_of(data, first + (k + 1) % 3), from);
            double along = lwi_clamp(lwi_dot(out, edge) / lwi_dot(edge, edge), 0, 1);
            least = LWI_MIN(least, lwi_length(lwi_sub(out, lwi_scale(edge, along))));
            over &= lwi_dot(lwi_cross(edge, out), normal) >= 0;
        }
        if (over)
            least = LWI_MIN(least, fabs(lwi_dot(lwi_sub(point, place_of(data, first)), normal)));
    }
    return least;
}

static double farthest(const lw_mesh_data *from, const lw_mesh_data *to)
{
    double most = 0;
    for (uint32_t corner = 0; corner < from->index_count; corner += 2) {
        lwi_vec3 a = place_of(from, corner), b = place_of(from, lwi_corner_after(corner));
        double along = (double)(lw_random(0, 0, corner) % 3) / 3;
        most = fmax(most, distance_to(to, lwi_add(a, lwi_scale(lwi_sub(b, a), along))));
    }
    return most;
}

TEST(a_simplified_mesh_stays_within_its_error_and_keeps_its_border)
{
    lw_mesh *whole = make_mesh(0, 4, 0), *simple = make_mesh(0, 4, 0);
    lw_mesh_data before = fill(whole, hills, 1, 0);
    for (int round = 0; round < 2; round++) {
        double bound = round ? 0.5 : 0.15, area = 0;
        lw_mesh_data after = fill(simple, hills, 1, bound);
        double moved = fmax(farthest(&before, &after), farthest(&after, &before));
        EXPECT(moved <= bound && moved > 0.3 * bound, "%g", moved);
        EXPECT(after.index_count < before.index_count / (round ? 4 : 2), "%u", after.index_count);
        for (uint32_t first = 0; first < after.index_count; first += 3) {
            EXPECT(normal_of(&after, first).y > 0);
            area += normal_of(&after, first).y / 2;
        }
        EXPECT(area == (SIDE - 1) * (SIDE - 1));
        /* Euler's count for a disc with its whole border. */
        EXPECT(after.index_count / 3 == 2 * after.vertex_count - 4 * (SIDE - 1) - 2);
    }
    lw_mesh_destroy(whole);
    lw_mesh_destroy(simple);
}

TEST(a_crease_survives_simplifying_and_gets_a_normal_for_each_side)
{
    lw_mesh *mesh = make_mesh(0, 4, 0.6);
    EXPECT(fill(mesh, roof, 1, 0).vertex_count == SIDE * SIDE + SIDE);
    lw_mesh_data data = fill(mesh, roof, 1, 1e-3);
    EXPECT(data.vertex_count < SIDE * SIDE / 4, "%u", data.vertex_count);
    for (uint32_t corner = 0; corner < data.index_count; corner++) {
        const lw_vertex *vertex = corner_of(&data, corner);
        lwi_vec3 face = lwi_unit(normal_of(&data, corner - corner % 3));
        EXPECT(fabs(fabs(face.x) - face.y) < 1e-6 && fabs(face.z + 0.25 * face.y) < 1e-6);
        EXPECT(vertex->position[0] != 12 || fabs(vertex->normal[0] - face.x) < 1e-6);
    }
    lw_mesh_destroy(mesh);
}

static int weight_of(const lw_vertex *vertex, uint8_t material)
{
    int weight = 0;
    for (int i = 0; i < 4; i++)
        weight += vertex->material[i] == material ? vertex->weight[i] : 0;
    return weight;
}

TEST(shared_materials_agree_across_each_triangle_in_either_winding)
{
    lw_mesh *plain = make_mesh(0, 4, 0);
    lw_mesh *shared = make_mesh(LW_MESH_SHARED_MATERIALS | LW_MESH_CLOCKWISE, 2, 0);
    for (uint32_t materials = 1; materials <= 6; materials++) {
        lw_mesh_data before = fill(plain, hills, materials, 0);
        lw_mesh_data after = fill(shared, hills, materials, 0);
        EXPECT(after.index_size == 2 && after.index_count == before.index_count);
        for (uint32_t corner = 0; corner < after.index_count; corner++) {
            uint32_t first = corner - corner % 3;
            const lw_vertex *now = corner_of(&after, corner);
            const lw_vertex *was = corner_of(&before, first + (3 - corner % 3) % 3);
            EXPECT(now->position[0] == was->position[0] && now->position[2] == was->position[2]);
            EXPECT(memcmp(now->material, corner_of(&after, first)->material, 4) == 0);
            EXPECT(now->weight[0] + now->weight[1] + now->weight[2] + now->weight[3] == 255);
            EXPECT(was->weight[0] >= was->weight[1] && was->weight[1] >= was->weight[3]);
            EXPECT(weight_of(now, was->material[0]) >= was->weight[0]);
            for (int i = 0; i < 4 && materials <= 4; i++)
                EXPECT(weight_of(now, was->material[i]) == weight_of(was, was->material[i]));
        }
    }
    lw_mesh_destroy(plain);
    lw_mesh_destroy(shared);
}

TEST(a_bad_mesh_descriptor_is_refused_by_name)
{
    lw_mesh *mesh = NULL;
    lw_mesh_desc desc = {sizeof desc, 0, 3, 0, 0};
    EXPECT_ERROR(lw_mesh_create(NULL, &desc, &mesh, &test_error), LW_ERROR_ARGUMENT, "index_size");
    desc = (lw_mesh_desc){sizeof desc, 0, 2, 0, 30};
    EXPECT_ERROR(lw_mesh_create(NULL, &desc, &mesh, &test_error), LW_ERROR_ARGUMENT,
                 "crease_angle");
    EXPECT(!mesh);
}
