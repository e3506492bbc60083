/* Choosing chunks, and what a layout says of them. */
#include "fields.h"

#include <string.h>

typedef struct chosen {
    lw_chunk_layout *layout;
    lw_chunk *chunks;
    size_t count;
} chosen;

static chosen choose(const lw_voxel *voxel, const lw_voxel_view_desc *views, size_t count)
{
    chosen out;
    EXPECT_OK(lw_chunk_layout_choose(voxel, views, count, &out.layout, &test_error));
    EXPECT_OK(lw_chunk_layout_list_chunks(out.layout, NULL, 0, &out.count));
    out.chunks = test_alloc(out.count, sizeof *out.chunks);
    EXPECT_OK(lw_chunk_layout_list_chunks(out.layout, out.chunks, out.count, NULL));
    return out;
}

static lw_voxel_view_desc view_from(double x, double y, double z, double distance)
{
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    memcpy(view.position, (double[]){x, y, z}, sizeof view.position);
    view.distance = distance;
    return view;
}

static double distance_to(const lw_chunk *chunk, const double at[3])
{
    double side = LW_CHUNK_SIDE << chunk->level, square = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = chunk->index[axis] * side;
        square += pow(fmax(fmax(low - at[axis], at[axis] - low - side), 0), 2);
    }
    return sqrt(square);
}

static const ball WORLD = {{10, -900, 20}, 900};
static const shape GROUND = {ball_density, &WORLD};

TEST(a_layout_covers_its_views_once_and_is_finest_near_them)
{
    lw_voxel *voxel = field_of_shape(&GROUND, 1, 1);
    lw_voxel_view_desc views[2] = {view_from(5, 2, 5, 700), view_from(910, -900, 0, 300)};
    views[1].finest_level = 1;
    chosen it = choose(voxel, views, 2);
    for (uint64_t draw = 0; draw < 300; draw++) {
        const lw_voxel_view_desc *view = &views[draw % 2];
        double at[3];
        for (uint64_t axis = 0; axis < 3; axis++)
            at[axis] = view->position[axis] + view->distance * (test_chance(draw, axis) - 0.5);
        int holders = 0;
        for (size_t i = 0; i < it.count; i++) {
            if (distance_to(&it.chunks[i], at) > 0)
                continue;
            holders++;
            bool solid = ball_density(&WORLD, (lwi_vec3){at[0], at[1], at[2]}) < 0;
            EXPECT(it.chunks[i].content != (solid ? LW_CHUNK_EMPTY : LW_CHUNK_SOLID));
        }
        EXPECT(holders == 1);
    }
    double last = 0;
    size_t skipped = 0;
    for (const lw_chunk *chunk = it.chunks; chunk < it.chunks + it.count; chunk++) {
        double to[2] = {distance_to(chunk, views[0].position),
                        distance_to(chunk, views[1].position)};
        EXPECT(fmin(to[0], to[1]) > last - 1e-3 && (to[0] <= 700 || to[1] <= 300));
        last = fmin(to[0], to[1]);
        skipped += chunk->content != LW_CHUNK_SURFACE;
        for (int k = 0; k < 2 && chunk->content == LW_CHUNK_SURFACE; k++)
            EXPECT(chunk->level <= views[k].finest_level ||
                   to[k] >= 1.5 * (LW_CHUNK_SIDE << chunk->level));
        EXPECT(chunk->level > 0 || to[0] < 400);
    }
    EXPECT(skipped > it.count / 4);
    lw_chunk_layout_destroy(it.layout);
    lw_voxel_destroy(voxel);
}

TEST(the_coarsest_level_is_kept)
{
    lw_voxel *voxel = field_of_shape(&GROUND, 1, 1);
    lw_voxel_view_desc view = view_from(0, 0, 0, 500);
    view.finest_level = view.coarsest_level = 1;
    chosen it = choose(voxel, &view, 1);
    EXPECT(it.count > 200);
    for (size_t i = 0; i < it.count; i++)
        EXPECT(it.chunks[i].level == 1 || it.chunks[i].content != LW_CHUNK_SURFACE);
    lw_chunk_layout_destroy(it.layout);
    lw_voxel_destroy(voxel);
}

TEST(a_mesh_stays_the_same_while_its_seams_do)
{
    lw_voxel *voxel = field_of_shape(&GROUND, 1, 1);
    lw_voxel_view_desc here = view_from(0, 0, 0, 200), there = view_from(40, 0, 9, 200);
    chosen a = choose(voxel, &here, 1), b = choose(voxel, &there, 1);
    lw_mesh *mesh;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    size_t kept = 0, changed = 0;
    for (const lw_chunk *chunk = a.chunks; chunk < a.chunks + a.count; chunk++) {
        if (lw_voxel_mesh(voxel, b.layout, chunk, 0, mesh, NULL) != LW_OK)
            continue;
        uint64_t then = lw_mesh_hash(mesh);
        EXPECT_OK(lw_voxel_mesh(voxel, a.layout, chunk, 0, mesh, &test_error));
        bool same_seams =
            lw_chunk_layout_seams(a.layout, chunk) == lw_chunk_layout_seams(b.layout, chunk);
        EXPECT(!same_seams || then == lw_mesh_hash(mesh));
        kept += same_seams;
        changed += then != lw_mesh_hash(mesh);
    }
    EXPECT(kept > 50 && changed > 3, "%zu and %zu", kept, changed);
    lw_mesh_destroy(mesh);
    lw_chunk_layout_destroy(a.layout);
    lw_chunk_layout_destroy(b.layout);
    lw_voxel_destroy(voxel);
}

TEST(bad_layouts_are_refused)
{
    lw_chunk_layout *layout = NULL;
    lw_chunk nested[] = {{{-1, 0, 0}, 2, 0}, {{-3, 1, 2}, 0, 0}, {{-1, 0, 0}, 2, 0}};
    EXPECT_ERROR(lw_chunk_layout_create(NULL, nested, 2, &layout, &test_error), LW_ERROR_ARGUMENT,
                 "chunk -3, 1, 2 of level 0 overlaps");
    EXPECT_ERROR(lw_chunk_layout_create(NULL, nested + 1, 2, &layout, &test_error),
                 LW_ERROR_ARGUMENT, "overlaps");
    lw_chunk steep[] = {{{-1, 0, 0}, 9, LW_CHUNK_SURFACE}, {{0, 0, 0}, 0, 0}};
    EXPECT_ERROR(lw_chunk_layout_create(NULL, steep, 2, &layout, &test_error), LW_ERROR_ARGUMENT,
                 "more than 8 levels");
    EXPECT_ERROR(
        lw_chunk_layout_create(NULL, &(lw_chunk){{0, 1 << 27, 0}, 1, 0}, 1, &layout, &test_error),
        LW_ERROR_ARGUMENT, "index");
    EXPECT_ERROR(lw_chunk_layout_create(NULL, &(lw_chunk){{0}, 29, 0}, 1, &layout, &test_error),
                 LW_ERROR_ARGUMENT, "level");
    EXPECT_ERROR(lw_chunk_layout_create(NULL, &(lw_chunk){{0}, 0, 3}, 1, &layout, &test_error),
                 LW_ERROR_ARGUMENT, "content");
    EXPECT_ERROR(lw_chunk_layout_create(NULL, NULL, 1, &layout, &test_error), LW_ERROR_ARGUMENT,
                 "chunks");

    lw_voxel *voxel = field_of_shape(&GROUND, 1, 1);
    lw_voxel_view_desc view = view_from(0, NAN, 0, 100);
    EXPECT_ERROR(lw_chunk_layout_choose(voxel, &view, 1, &layout, &test_error), LW_ERROR_ARGUMENT,
                 "position");
    view = view_from(0, 0, 0, 100);
    view.split = 0.5;
    EXPECT_ERROR(lw_chunk_layout_choose(voxel, &view, 1, &layout, &test_error), LW_ERROR_ARGUMENT,
                 "split");
    EXPECT(!layout);
    lw_voxel_destroy(voxel);
}
