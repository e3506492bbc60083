/* Counts what grows on a hectare of the endless plain, fells a tree, and walks into another.
 *
 *     example_flora          with the built-in species
 *     example_flora FILE     with those of a JSON file besides
 *     example_flora --print  the built-in JSON, to start from */
#include <stdio.h>
#include <string.h>
#include <world/flora.h>

#include "formats/file.h"

#define MOST_BYTES (1 << 24)
#define MOST_TRUNKS 16

static const lw_box hectare = {{0, -1000, 0}, {100, 1000, 100}};

static lw_status add_species(lw_flora *flora, const char *path, lw_error *error)
{
    buffer text = {0};
    report why = {error->message, sizeof error->message};
    lw_status status = LW_ERROR_IO;
    if (file_read_all(path, MOST_BYTES, &text, &why))
        status =
            lw_flora_read_json(flora, text.size ? (const char *)text.bytes : "", text.size, error);
    buffer_free(&text);
    return status;
}

/* A renderer would make one instanced draw of each run, with lw_flora_get_shape()'s meshes. */
static lw_status count_plants(const lw_flora *flora, lw_flora_stand *list, lw_error *error)
{
    lw_status status = lw_flora_in_box(flora, &hectare, NULL, list, error);
    size_t count;
    const lw_flora_plant *plants = lw_flora_stand_plants(list, &count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && plants[end].species == plants[first].species)
            end++;
        lw_flora_species_desc species;
        lw_flora_get_species(flora, plants[first].species, &species, sizeof species);
        printf("%6zu %s\n", end - first, species.name);
    }
    return status;
}

static lw_status fell(lw_flora *flora, const lw_flora_plant *tree, lw_error *error)
{
    float before = 0, after = 0;
    lw_status status = lw_flora_light(flora, tree->position, 1, NULL, &before, error);
    status = status ? status : lw_flora_remove(flora, tree, 1, error);
    status = status ? status : lw_flora_light(flora, tree->position, 1, NULL, &after, error);
    printf("felling a tree takes the light under it from %.0f%% to %.0f%%\n", 100.0 * before,
           100.0 * after);
    return status;
}

static lw_status walk_into(const lw_flora *flora, const lw_voxel *voxel,
                           const lw_flora_plant *trees, size_t count, lw_error *error)
{
    const double *foot = trees->position;
    lw_character walker = {.position = {foot[0] - 3, foot[1] + 1, foot[2]}, .walk = {1.5, 0, 0}};
    lw_status status = LW_OK;
    for (int frame = 0; frame < 180 && status == LW_OK && walker.touched_count == 0; frame++) {
        lw_collider trunks[MOST_TRUNKS];
        size_t near = 0;
        status = lw_flora_list_colliders(flora, trees, count, walker.position, 2, trunks, NULL,
                                         MOST_TRUNKS, &near, error);
        status = status ? status
                        : lw_voxel_move(voxel, NULL, trunks, near, 1.0 / 60, &walker, sizeof walker,
                                        1, error);
    }
    printf("a walker meets a trunk %.2f m from its middle\n", foot[0] - walker.position[0]);
    return status;
}

static lw_status play(lw_flora *flora, const lw_voxel *voxel, lw_flora_stand *list, lw_error *error)
{
    lw_flora_query_desc trunks;
    lw_flora_query_desc_init(&trunks, sizeof trunks);
    trunks.flags = LW_FLORA_SOLID_ONLY;
    lw_status status = count_plants(flora, list, error);
    status = status ? status : lw_flora_in_box(flora, &hectare, &trunks, list, error);
    size_t count;
    const lw_flora_plant *trees = lw_flora_stand_plants(list, &count);
    if (status != LW_OK || count < 2)
        return status;
    status = fell(flora, trees, error);
    return status ? status : walk_into(flora, voxel, trees + 1, count - 1, error);
}

int main(int argc, char **argv)
{
    if (argc > 1 && !strcmp(argv[1], "--print")) {
        for (uint32_t i = 0; lw_flora_built_in(i); i++)
            puts(lw_flora_built_in(i));
        return 0;
    }
    lw_voxel_desc field;
    lw_voxel_desc_init(&field, sizeof field);
    lw_flora_desc desc;
    lw_flora_desc_init(&desc, sizeof desc);

    lw_error error;
    lw_terrain *terrain = NULL;
    lw_voxel *voxel = NULL;
    lw_flora *flora = NULL;
    lw_flora_stand *list = NULL;
    int failed = lw_terrain_create(NULL, NULL, &terrain, &error);
    field.terrain = terrain;
    failed = failed || lw_voxel_create(NULL, &field, &voxel, &error);
    desc.voxel = voxel;
    failed = failed || lw_flora_create(NULL, &desc, &flora, &error) ||
             (argc > 1 && add_species(flora, argv[1], &error)) ||
             lw_flora_stand_create(NULL, &list, &error) || play(flora, voxel, list, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    lw_flora_stand_destroy(list);
    lw_flora_destroy(flora);
    lw_voxel_destroy(voxel);
    lw_terrain_destroy(terrain);
    return failed;
}
