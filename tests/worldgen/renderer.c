/* The examples' renderer, on scenes whose pictures can be worked out. */
#include <stdlib.h>
#include <string.h>

#include "render/rasterise.h"
#include "render/render.h"
#include "test.h"

enum {
    SIDE = 64, /* pixels */
    GREY = 0,
    RED = 1
};

static scene *new_scene(void)
{
    scene *s = test_alloc(1, sizeof *s);
    scene_set_material(s, GREY, &(lw_material){.colour = {0.5f, 0.5f, 0.5f}});
    scene_set_material(s, RED, &(lw_material){.colour = {0.8f, 0.1f, 0.1f}});
    return s;
}

/* Level, with a corner at `origin`. */
static void add_square(scene *s, vec origin, float side, uint8_t material, part_kind kind)
{
    static const uint16_t indices[] = {0, 2, 1, 1, 2, 3};
    lw_vertex vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] =
            (lw_vertex){{i & 1 ? side : 0, 0, i & 2 ? side : 0}, {0, 1, 0}, {material}, {255}};
    lw_mesh_data mesh = {.origin = {origin.x, origin.y, origin.z},
                         .vertex_count = 4,
                         .index_count = 6,
                         .index_size = 2,
                         .vertices = vertices,
                         .indices = indices};
    EXPECT(scene_add(s, &mesh, kind));
}

/* Straight down with north up, taking in twice the eye's height. It frees the scene. */
static const uint8_t *from_above(scene *s, vec eye, vec sun)
{
    shot camera = {.eye = eye,
                   .field_of_view = 90 * DEGREE,
                   .width = SIDE,
                   .height = SIDE,
                   .sun = vec_unit(sun),
                   .reach = 1e12};
    shot_aim(&camera, 0, 0, -90 * DEGREE);
    uint8_t *pixels = render(s, &camera), *kept = test_alloc(SIDE, sizeof(uint8_t[SIDE][3]));
    EXPECT(pixels);
    memcpy(kept, pixels, sizeof(uint8_t[SIDE][SIDE][3]));
    free(pixels);
    scene_free(s);
    return kept;
}

static const uint8_t *pixel(const uint8_t *picture, size_t x, size_t y)
{
    return picture + 3 * (y * SIDE + x);
}

TEST(ground_that_runs_behind_the_eye_has_no_gap_and_the_right_depth)
{
    scene *s = new_scene();
    for (int x = -20; x < 20; x++)
        for (int z = -20; z < 20; z++)
            add_square(s, (vec){x * 0.75, 0, z * 0.75}, 0.75f, GREY, PART_GROUND);
    projection view = {.eye = {0.1, 0.125, 0.2},
                       .x = {{60, 0, 80}, 0},
                       .y = {{0, -100, 0}, 0},
                       .z = {{0, 0, 0}, 1},
                       .w = {{0.8, 0, -0.6}, 0}};
    sample_grid grid;
    EXPECT(sample_grid_create(&grid, 300, 200, false) && rasterise(s, false, &view, &grid));
    for (int row = 0; row < 200; row++) {
        double nearness = greater(row - 99.5, 0) / 100 / 0.125;
        for (int column = 0; column < 300 && (row < 100 || row > 102); column++)
            EXPECT(fabs(grid.nearness[row * 300 + column] - nearness) < 0.001, "%d, %d", column,
                   row);
    }
    sample_grid_free(&grid);
    scene_free(s);
}

TEST(the_nearer_surface_wins_from_arms_length_to_orbit)
{
    static const double heights[] = {0.1, 100, 4e5}, far_out = 6371000;
    for (int i = 0; i < 6; i++) {
        double height = heights[i / 2];
        scene *s = new_scene();
        for (int k = 0; k < 2; k++) {
            bool upper = k == i % 2;
            add_square(s, (vec){far_out - height, upper * height * 1e-5, -height},
                       (float)(2 * height), upper ? RED : GREY, PART_GROUND);
        }
        const uint8_t *picture = from_above(s, (vec){far_out, height, 0}, (vec){0, 1, 0});
        for (size_t k = 8; k < SIDE - 8; k++)
            EXPECT(pixel(picture, k, 20)[0] > pixel(picture, k, 20)[1] + 40, "from %g m", height);
    }
}

TEST(a_shadow_falls_where_the_sun_throws_it)
{
    scene *s = new_scene();
    add_square(s, (vec){-50, 0, -50}, 100, GREY, PART_GROUND);
    add_square(s, (vec){100, 100, -8}, 16, GREY,
               PART_GROUND); /* Above the eye, and off to the east. */
    const uint8_t *picture = from_above(s, (vec){0, 32, 0}, (vec){1, 1, 0});
    int lit = pixel(picture, 5, 5)[0];
    for (size_t x = 0; x < SIDE; x++) {
        int red = pixel(picture, x, 32)[0];
        EXPECT(x < 36 || x > 45 || red < lit * 2 / 3, "%zu is lit", x);
        EXPECT((x > 28 && x < 52) || red > lit - 8, "%zu is dark", x);
    }
}

TEST(an_edge_that_halves_a_pixel_gives_it_both_colours)
{
    scene *s = new_scene();
    add_square(s, (vec){-50, -2, -50}, 100, GREY, PART_GROUND);
    add_square(s, (vec){0.5, 0, -50}, 100, RED, PART_GROUND);
    const uint8_t *picture = from_above(s, (vec){0, 32, 0}, (vec){-1, 1, 0});
    int grey = pixel(picture, 31, 9)[1], both = pixel(picture, 32, 9)[1];
    EXPECT(both < grey - 15 && both > pixel(picture, 33, 9)[1] + 15);
}

TEST(deeper_water_hides_more_of_its_bed)
{
    int last = 256;
    for (int i = 0; i < 3; i++) {
        scene *s = new_scene();
        add_square(s, (vec){-50, -0.2 * pow(4, i), -50}, 100, RED, PART_GROUND);
        add_square(s, (vec){-50, 0, -50}, 100, GREY, PART_WATER);
        int red = pixel(from_above(s, (vec){0, 10, 0}, (vec){1, 1, 0}), 32, 32)[0];
        EXPECT(red < last - 15, "%d after %d", red, last);
        last = red;
    }
}

TEST(an_instance_is_scaled_turned_and_moved_and_casts_its_shadow)
{
    static const double green[9] = {0, 0, 0, 0, 0, 0, 0.1, 0.8, 0.1};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    lw_vertex leaf[4]; /* From 0 to 8 along x, 2 wide and 8 up. */
    for (int i = 0; i < 4; i++)
        leaf[i] =
            (lw_vertex){{i & 1 ? 8 : 0, 8, i & 2 ? 1 : -1}, {0, 1, 0}, {LW_TREE_CROWN}, {255}};
    lw_mesh_data mesh = {
        .vertex_count = 4, .index_count = 6, .index_size = 4, .vertices = leaf, .indices = indices};
    scene *s = new_scene();
    add_square(s, (vec){-50, 0, -50}, 100, GREY, PART_GROUND);
    /* A quarter turn takes +x to north. Halfway to the eye, a metre is two pixels. */
    instance plant = {{-4, 0, 4}, {0, 0.70710678f, 0, 0.70710678f}, .scale = 2, .model = 1};
    EXPECT(scene_add_model(s, &mesh, green) && scene_add_instance(s, &plant));
    const uint8_t *picture = from_above(s, (vec){0, 32, 0}, (vec){-1, 1, 0});
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            bool is_green = pixel(picture, x, y)[1] > pixel(picture, x, y)[0] + 60;
            EXPECT(is_green == (x >= 20 && x < 28 && y >= 8 && y < 40), "%zu, %zu", x, y);
        }
    }
    int lit = pixel(picture, 54, 28)[0];
    EXPECT(pixel(picture, 44, 28)[0] < lit * 3 / 4 && pixel(picture, 44, 44)[0] > lit - 8);
}
