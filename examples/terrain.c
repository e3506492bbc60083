/* Adds a terrain type of its own, and prints the ground along a walk across it.
 *
 *     example_terrain            the type below
 *     example_terrain FILE NAME  the type of that name, from a JSON file
 *     example_terrain --print    the built-in JSON, to start from */
#include <stdio.h>
#include <string.h>
#include <world/world.h>

#include "formats/file.h"

#define MOST_BYTES (1 << 24)
#define STEPS 16
#define STRIDE 40.0

static const char KARST[] =
    "{\"materials\": [{\"name\": \"jungle\", \"colour\": [0.15, 0.35, 0.12]}],\n"
    " \"types\": [{\n"
    "  \"name\": \"karst\",\n"
    "  \"occurs\": \"3 * smoothstep(1500, 2500, rainfall)\",\n"
    "  \"let\": {\"tower\": \"smoothstep(0.1, 0.7, fbm(scale=220, octaves=3))\"},\n"
    "  \"height\": \"90 * tower\",\n"
    "  \"paint\": [{\"material\": \"limestone\"},\n"
    "            {\"material\": \"jungle\", \"where\": \"smoothstep(1.2, 0.8, slope + "
    "depth)\"}]}]}";

static lw_status add_types(lw_terrain *terrain, const char *path, lw_error *error)
{
    if (!path)
        return lw_terrain_read_json(terrain, KARST, strlen(KARST), error);
    buffer text = {0};
    report why = {error->message, sizeof error->message};
    lw_status status = LW_ERROR_IO;
    if (file_read_all(path, MOST_BYTES, &text, &why))
        status = lw_terrain_read_json(terrain, text.size ? (const char *)text.bytes : "", text.size,
                                      error);
    buffer_free(&text);
    return status;
}

static void walk(const lw_terrain *terrain)
{
    static lw_material materials[LW_TERRAIN_MAX_MATERIALS];
    lw_terrain_list_materials(terrain, materials, sizeof *materials, LW_TERRAIN_MAX_MATERIALS,
                              NULL);
    for (int step = 0; step < STEPS; step++) {
        double position[3] = {step * STRIDE, 0, 0}, altitude;
        lw_terrain_heights(terrain, position, 1, 0, &altitude);
        position[1] = altitude;
        lw_material_mix mix;
        lw_terrain_mixes(terrain, position, NULL, 1, 0, &mix);
        printf("%5.0f m along, %6.1f m up: %s\n", position[0], altitude,
               materials[mix.material[0]].name);
    }
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : NULL;
    if (path && strcmp(path, "--print") == 0) {
        for (uint32_t i = 0; lw_terrain_built_in(i); i++)
            puts(lw_terrain_built_in(i));
        return 0;
    }
    lw_error error;
    lw_terrain *terrain = NULL;
    lw_status status = lw_terrain_create(NULL, NULL, &terrain, &error);
    if (status == LW_OK)
        status = add_types(terrain, path, &error);
    if (status == LW_OK)
        status = lw_terrain_set_only_type(terrain, argc > 2 ? argv[2] : "karst", &error);
    if (status == LW_OK)
        walk(terrain);
    else
        fprintf(stderr, "%s\n", error.message);
    lw_terrain_destroy(terrain);
    return status != LW_OK;
}
