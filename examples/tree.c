/* Grows plants and pictures them: each form, or some forms at each level of detail and in voxels.
 *
 *     example_tree [--levels] [--side PIXELS] [--seed N] [--out FILE] [FORM...] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/render.h"
#include "worldgen/values.h"

#define FORM_NAMES "broadleaf|evergreen|giant|shrub|palm|fern|grass|vine|cactus"

enum {
    FORMS = LW_TREE_CACTUS + 1,
    MOST_ROWS = 16,
    BARE = LW_TREE_LEVELS, /* Two more ways to show a plant. */
    VOXELS,
    WAYS,
    VOXELS_HIGH = 90
};

/* Roots, trunk and crown, in sRGB. */
static const double colours[FORMS][9] = {
    {0.38, 0.31, 0.24, 0.42, 0.35, 0.28, 0.33, 0.48, 0.16},
    {0.35, 0.26, 0.20, 0.40, 0.29, 0.22, 0.19, 0.36, 0.21},
    {0.52, 0.48, 0.39, 0.60, 0.56, 0.48, 0.25, 0.45, 0.16},
    {0.38, 0.31, 0.24, 0.42, 0.35, 0.28, 0.38, 0.48, 0.20},
    {0.48, 0.42, 0.33, 0.58, 0.51, 0.41, 0.33, 0.50, 0.16},
    {0.30, 0.24, 0.16, 0.30, 0.24, 0.16, 0.29, 0.52, 0.18},
    {0.40, 0.38, 0.20, 0.40, 0.38, 0.20, 0.48, 0.58, 0.23},
    {0.36, 0.29, 0.20, 0.38, 0.32, 0.22, 0.24, 0.46, 0.17},
    {0.45, 0.40, 0.30, 0.46, 0.44, 0.30, 0.38, 0.52, 0.31},
};

typedef struct sheet {
    const char *out;
    bool levels;
    uint64_t seed;
    uint32_t side, forms[MOST_ROWS], form_count;
    lw_error error;
} sheet;

static bool add_mesh(sheet *s, const lw_tree *tree, uint32_t form, uint32_t level, scene *world)
{
    lw_mesh *mesh = NULL;
    lw_mesh_data data;
    instance plant = {.rotation = {0, 0, 0, 1}, .scale = 1, .model = scene_part_count(world)};
    bool ok = !lw_mesh_create(NULL, NULL, &mesh, &s->error) &&
              !lw_tree_mesh(tree, level, mesh, &s->error) &&
              !lw_mesh_get_data(mesh, &data, sizeof data) &&
              (data.index_count == 0 ||
               (scene_add_model(world, &data, colours[form]) && scene_add_instance(world, &plant)));
    lw_mesh_destroy(mesh);
    return ok;
}

static int32_t take_chunk(void *world, const lw_chunk *chunk, const lw_mesh *mesh)
{
    (void)chunk;
    lw_mesh_data data;
    return lw_mesh_get_data(mesh, &data, sizeof data) || !scene_add(world, &data, PART_GROUND);
}

/* Builds the tree in a field of air, and meshes that. */
static bool add_voxels(sheet *s, const lw_tree *tree, double size, scene *world)
{
    static const float air[8] = {1e3f, 1e3f, 1e3f, 1e3f, 1e3f, 1e3f, 1e3f, 1e3f};
    lw_voxel_desc field = {.size = sizeof field,
                           .voxel_size = size / VOXELS_HIGH,
                           .samples = air,
                           .sample_count = {2, 2, 2}};
    lw_tree_edits_desc desc;
    lw_tree_edits_desc_init(&desc, sizeof desc);
    desc.wood = LW_TREE_TRUNK;
    desc.leaves = LW_TREE_CROWN;
    desc.voxel_size = field.voxel_size;
    size_t count = 0;
    lw_tree_list_edits(tree, &desc, NULL, 0, 0, &count, NULL);
    lw_edit_desc *edits = calloc(count + 1, sizeof *edits);
    lw_voxel_view_desc view = {.size = sizeof view, .distance = 1.1 * size, .split = 1};
    lw_voxel *voxel = NULL;
    lw_chunk_layout *layout = NULL;
    lw_error *error = &s->error;
    bool ok = edits && !lw_tree_list_edits(tree, &desc, edits, sizeof *edits, count, NULL, error) &&
              !lw_voxel_create(NULL, &field, &voxel, error) &&
              !lw_voxel_edit(voxel, edits, count, NULL, 0, error) &&
              !lw_chunk_layout_choose(voxel, &view, 1, &layout, error) &&
              !lw_voxel_mesh_layout(voxel, layout, NULL, 0, take_chunk, world, error);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
    free(edits);
    return ok;
}

static bool add_ground(scene *world, uint32_t form, float reach)
{
    static const uint32_t indices[] = {0, 1, 3, 0, 3, 2};
    lw_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            (lw_vertex){{i & 2 ? reach : -reach, 0, i & 1 ? reach : -reach}, {0, 1, 0}, {0}, {255}};
    scene_set_material(world, 0, &(lw_material){"ground", {0.58f, 0.55f, 0.40f}, 0.6f});
    for (int id = LW_TREE_TRUNK; id <= LW_TREE_CROWN; id++) {
        const double *c = &colours[form][3 * (size_t)id];
        scene_set_material(world, (uint8_t)id,
                           &(lw_material){"", {(float)c[0], (float)c[1], (float)c[2]}, 1});
    }
    lw_mesh_data data = {.vertex_count = 4,
                         .index_count = 6,
                         .index_size = 4,
                         .vertices = corners,
                         .indices = indices};
    return scene_add(world, &data, PART_GROUND);
}

static uint8_t *draw_panel(sheet *s, uint32_t form, uint32_t way, uint64_t seed)
{
    lw_tree_desc desc;
    lw_tree_desc_init(&desc, sizeof desc);
    desc.form = form;
    desc.seed = seed;
    desc.foliage = way == BARE ? 0 : 1;
    lw_tree *tree = NULL;
    if (lw_tree_create(NULL, &desc, &tree, &s->error) != LW_OK)
        return NULL;
    lw_tree_info info;
    lw_tree_get_info(tree, &info, sizeof info);
    double size = greater(info.height, 1.9 * info.crown_radius);
    shot camera = {.eye = {0, 0.36 * size, 2.2 * size},
                   .field_of_view = 30 * DEGREE,
                   .width = s->side,
                   .height = s->side,
                   .sun = vec_unit((vec){-0.6, 0.7, 0.5}),
                   .reach = 12 * size};
    shot_aim(&camera, 0, 0, (0.48 * info.height - camera.eye.y) / camera.eye.z);
    scene world = {0};
    bool ok = add_ground(&world, form, (float)camera.reach) &&
              (way == VOXELS ? add_voxels(s, tree, size, &world)
                             : add_mesh(s, tree, form, way == BARE ? 0 : way, &world));
    uint8_t *pixels = ok ? render(&world, &camera) : NULL;
    scene_free(&world);
    lw_tree_destroy(tree);
    return pixels;
}

static bool draw_sheet(sheet *s, report *why)
{
    uint32_t panels = s->form_count * (s->levels ? WAYS : 1);
    uint32_t columns = s->levels    ? WAYS
                       : panels < 3 ? panels
                                    : 3,
             rows = (panels - 1) / columns + 1;
    size_t line = (size_t)3 * s->side;
    uint8_t *pixels = calloc((size_t)rows * s->side, columns * line);
    bool ok = pixels;
    for (uint32_t i = 0; i < panels && ok; i++) {
        uint8_t *panel = s->levels ? draw_panel(s, s->forms[i / WAYS], i % WAYS, s->seed)
                                   : draw_panel(s, s->forms[i], 0, s->seed + i);
        ok = panel;
        for (size_t y = 0, top = (size_t)(i / columns) * s->side; y < s->side && ok; y++)
            memcpy(pixels + ((top + y) * columns + i % columns) * line, panel + y * line, line);
        free(panel);
    }
    ok = (ok || FAIL(why, "%s", s->error.message)) &&
         picture_write(s->out, pixels, columns * s->side, rows * s->side, why);
    free(pixels);
    return ok;
}

static bool read_options(char **words, sheet *s, report *why)
{
    for (bool ok = true; *words; words++) {
        argument a = {words[0], words[1] ? words[1] : "", why};
        if (strcmp(*words, "--levels") == 0)
            s->levels = true;
        else if (strcmp(*words, "--side") == 0)
            ok = value_count(a, 1, 2048, &s->side) && ++words;
        else if (strcmp(*words, "--seed") == 0)
            ok = value_seed(a, &s->seed) && ++words;
        else if (strcmp(*words, "--out") == 0)
            ok = words[1] ? (s->out = *++words) != NULL : FAIL(why, "--out needs a value");
        else
            ok = (s->form_count < MOST_ROWS || FAIL(why, "more than %d forms", MOST_ROWS)) &&
                 value_choice((argument){"a form", *words, why}, FORM_NAMES,
                              &s->forms[s->form_count++]);
        if (!ok)
            return false;
    }
    for (bool all = s->form_count == 0; all && s->form_count < FORMS; s->form_count++)
        s->forms[s->form_count] = s->form_count;
    return true;
}

int main(int count, char **arguments)
{
    sheet s = {.out = "trees.png", .side = 128, .error.message = "out of memory"};
    char message[1024];
    report why = {message, sizeof message};
    if (count < 1 || !read_options(arguments + 1, &s, &why) || !draw_sheet(&s, &why)) {
        fprintf(stderr, "example_tree: %s\n", count < 1 ? "no arguments" : message);
        return 1;
    }
    printf("Wrote %s\n", s.out);
    return 0;
}
