/* Pictures a ruined pyramid in a rainforest: a structure's edits in a field, a flora on that field,
 * and the shapes of its species.
 *
 *     example_forest [FILE [WxH]] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <world/structure.h>

#include "render/plants.h"
#include "worldgen/values.h"

#define SITE 2000.0 /* metres along x and z */
#define AGE 600     /* years */
#define FRONT (200 * DEGREE)
#define LOOK (54 * DEGREE)
#define RANGE 112.0 /* metres from the pyramid to the eye */
#define EYE_HEIGHT 40.0

enum {
    CELLS = 9, /* along each side of the land, which is level, hot and wet */
    MOST_SPOTS = 1024
};

typedef struct jungle {
    lw_terrain *terrain;
    lw_voxel *voxel;
    lw_flora *flora;
    lw_structure *pyramid;
    vec site, eye;
    lw_error error;
} jungle;

static bool make_land(jungle *j, double voxel_size)
{
    static const struct {
        const char *name;
        float value;
    } layers[] = {{"elevation", 200}, {"temperature", 26}, {"rainfall", 2600}, {"forest", 1}};
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.kind = LW_SURFACE_GRID;
    grid.columns = grid.rows = CELLS;
    grid.cell_size_x = 2 * SITE / CELLS;
    lw_surface *surface = NULL;
    bool ok = !lw_surface_create(NULL, &grid, &surface, &j->error);
    for (size_t i = 0; i < COUNT_OF(layers) && ok; i++) {
        float values[CELLS * CELLS];
        for (int cell = 0; cell < CELLS * CELLS; cell++)
            values[cell] = layers[i].value;
        ok = !lw_surface_set_layer(surface, layers[i].name, LW_LAYER_F32, values, COUNT_OF(values),
                                   &j->error);
    }
    lw_terrain_desc land;
    lw_terrain_desc_init(&land, sizeof land);
    land.surface = surface;
    ok = ok && !lw_terrain_create(NULL, &land, &j->terrain, &j->error);
    lw_surface_destroy(surface);
    lw_voxel_desc field = {.size = sizeof field, .voxel_size = voxel_size, .terrain = j->terrain};
    ok = ok && !lw_voxel_create(NULL, &field, &j->voxel, &j->error);
    lw_flora_desc plants = {.size = sizeof plants, .voxel = j->voxel};
    return ok && !lw_flora_create(NULL, &plants, &j->flora, &j->error);
}

static bool build_ruin(jungle *j)
{
    lw_structure_desc desc;
    lw_structure_desc_init(&desc, sizeof desc);
    desc.kind = LW_STRUCTURE_PYRAMID;
    desc.position[0] = desc.position[2] = SITE;
    desc.heading = FRONT;
    desc.width = desc.depth = 52;
    desc.height = 34;
    desc.age = AGE;
    lw_terrain_heights(j->terrain, desc.position, 1, 0, &desc.position[1]);
    j->site = (vec){SITE, desc.position[1], SITE};
    j->eye = vec_add(j->site, (vec){-RANGE * sin(LOOK), EYE_HEIGHT, RANGE * cos(LOOK)});
    /* Only low plants grow on its old plaza. */
    lw_flora_clearing plaza = {
        .ends = {{SITE, 0, SITE}, {j->eye.x, 0, j->eye.z}}, .half_width = 42, .spares = 8};
    return !lw_structure_design(j->voxel, &desc, &j->pyramid, &j->error) &&
           !lw_structure_build(j->voxel, &j->pyramid, 1, &j->error) &&
           !lw_flora_set_clearings(j->flora, &plaza, 1, &j->error);
}

/* The ruin says where plants have taken root on it, and how far they have grown. */
static bool overgrow(jungle *j)
{
    static const char *const SPECIES[] = {"sword_fern", "piper", "heliconia",
                                          "tree_fern",  "piper", "cacao"};
    static lw_structure_spot spots[MOST_SPOTS];
    size_t count = 0;
    bool ok = !lw_structure_list_spots(j->pyramid, spots, MOST_SPOTS, &count);
    for (size_t i = 0; i < count && ok; i++) {
        if (spots[i].kind != LW_STRUCTURE_SPOT_PLANT)
            continue;
        uint32_t species = 0;
        size_t stage = (size_t)(999 * spots[i].growth) * COUNT_OF(SPECIES) / 1000;
        ok = !lw_flora_find_species(j->flora, SPECIES[stage], &species, &j->error);
        lw_flora_plant plant = {.species = (uint16_t)species, .flags = LW_FLORA_FIXED};
        memcpy(plant.position, spots[i].position, sizeof plant.position);
        ok = ok && !lw_flora_place(j->flora, &plant, 1, NULL, &j->error);
    }
    return ok;
}

static bool draw(const jungle *j, survey ground, extent size, const char *path, report *why)
{
    compass c = compass_at(0, j->eye);
    shot camera = {.eye = j->eye,
                   .field_of_view = 62 * DEGREE,
                   .width = size.width,
                   .height = size.height,
                   .sun = compass_direction(&c, LOOK + 95 * DEGREE, 40 * DEGREE),
                   .reach = ground.distance};
    shot_aim(&camera, 0, LOOK, -9 * DEGREE);
    ground.camera = &camera;
    planting plants = {j->flora, shot_focal_length(&camera), 6, UINT32_MAX, 0};
    static scene world;
    bool ok = gather(&ground, &world, why) && gather_plants(&ground, &plants, &world, why);
    uint8_t *pixels = ok ? render(&world, &camera) : NULL;
    ok = ok && picture_write(path, pixels, size.width, size.height, why);
    if (ok)
        printf("Wrote %s, with %u plants\n", path, scene_instance_count(&world));
    free(pixels);
    scene_free(&world);
    return ok;
}

int main(int count, char **arguments)
{
    char message[1024];
    report why = {message, sizeof message};
    extent size = {96, 54};
    bool ok = count < 3 || value_extent((argument){"the size", arguments[2], &why}, 1,
                                        MAX_PICTURE_SIDE, UINT32_MAX, &size);
    bool is_small = size.width < 320;
    survey ground = {.distance = is_small ? 300 : 2500,
                     .voxel_size = is_small ? 1 : 0.25,
                     .split = is_small ? 1.5 : 8};
    jungle j = {.error.message = "the ruin has too many plants"};
    ok = ok && ((make_land(&j, ground.voxel_size) && build_ruin(&j) && overgrow(&j)) ||
                FAIL(&why, "%s", j.error.message));
    ground.terrain = j.terrain;
    ground.voxel = j.voxel;
    ground.eye = j.eye;
    ok = ok && draw(&j, ground, size, count > 1 ? arguments[1] : "forest.png", &why);
    if (!ok)
        fprintf(stderr, "example_forest: %s\n", message);
    lw_structure_destroy(j.pyramid);
    lw_flora_destroy(j.flora);
    lw_voxel_destroy(j.voxel);
    lw_terrain_destroy(j.terrain);
    return !ok;
}
