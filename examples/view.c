/* Pictures one terrain type on an endless plain, or a place on a saved world. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "render/gather.h"
#include "worldgen/values.h"

static const char USAGE[] =
    "Usage: example_view [OPTION...]\n\n"
    "  --type NAME        a terrain type, alone on an endless plain\n"
    "  --seed N           (0)\n"
    "  --load FILE        a world that worldgen saved, instead\n"
    "  --at A,B           x,z in metres, or on a planet latitude,longitude in degrees (0,0)\n"
    "  --height METRES    of the eye above the ground or the water (30)\n"
    "  --look TURN,TILT   degrees from north toward east, and above the level (0,-8)\n"
    "  --fov DEGREES      across the longer side (65)\n"
    "  --sun TURN,TILT    as for --look, but turned from the camera's heading (100,28)\n"
    "  --distance METRES  how far the ground goes (20000)\n"
    "  --voxel METRES     the finest voxels, or cells of tiles (0.5)\n"
    "  --split F          from 1 to 16; more keeps detail further out (4)\n"
    "  --simplify F       the error allowed, in voxels (0)\n"
    "  --tiles            heightfield tiles in place of voxels\n"
    "  --wireframe        draw the triangles' edges\n"
    "  --size WxH         (1280x720)\n"
    "  --out FILE         (view.png)\n";

typedef struct request {
    const char *type, *load, *out;
    uint64_t seed;
    double at[2], look[2], sun[2], height, fov;
    extent size;
    survey ground;
    shot camera;
} request;

static bool read_value(argument a, request *r)
{
    const struct {
        const char *name;
        const char **text;
        double *number, *pair, least, most;
    } options[] = {
        {"--type", .text = &r->type},
        {"--load", .text = &r->load},
        {"--out", .text = &r->out},
        {"--at", .pair = r->at, -1e8, 1e8},
        {"--look", .pair = r->look, -360, 360},
        {"--sun", .pair = r->sun, -360, 360},
        {"--height", .number = &r->height, .least = -1e5, 1e9},
        {"--fov", .number = &r->fov, .least = 1, 150},
        {"--distance", .number = &r->ground.distance, .least = 1, 1e10},
        {"--voxel", .number = &r->ground.voxel_size, .least = 0.01, 10000},
        {"--split", .number = &r->ground.split, .least = 1, 16},
        {"--simplify", .number = &r->ground.max_error, .least = 0, 1},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (strcmp(a.name, options[i].name) != 0)
            continue;
        if (options[i].pair)
            return value_pair(a, options[i].least, options[i].most, options[i].pair);
        if (options[i].number)
            return value_number(a, options[i].least, options[i].most, options[i].number);
        *options[i].text = a.value;
        return a.value[0] || FAIL(a.why, "%s needs a value", a.name);
    }
    if (strcmp(a.name, "--seed") == 0)
        return value_seed(a, &r->seed);
    if (strcmp(a.name, "--size") == 0)
        return value_extent(a, 1, MAX_PICTURE_SIDE, UINT32_MAX, &r->size);
    return FAIL(a.why, "\"%.60s\" is not an option; --help lists them", a.name);
}

static bool read_options(char **words, request *r, report *why)
{
    for (; *words; words++) {
        if (strcmp(*words, "--tiles") == 0)
            r->ground.tiles = true;
        else if (strcmp(*words, "--wireframe") == 0)
            r->camera.wireframe = true;
        else if (read_value((argument){words[0], words[1] ? words[1] : "", why}, r))
            words++;
        else
            return false;
    }
    return true;
}

static bool make_terrain(const request *r, lw_terrain **terrain, report *why)
{
    lw_context *context = r->ground.context;
    lw_archive *archive = NULL;
    lw_planet *planet = NULL;
    lw_error error;
    bool failed = r->load && (lw_archive_read_file(context, r->load, &archive, &error) ||
                              (lw_planet_load(context, archive, "realm.planet", &planet, NULL) &&
                               lw_planet_load(context, archive, "planet", &planet, &error)));
    lw_planet_desc settings = {.seed = r->seed};
    if (planet)
        lw_planet_get_desc(planet, &settings, sizeof settings);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.seed = settings.seed;
    desc.planet = planet;
    desc.only_type = r->type;
    failed = failed || lw_terrain_create(context, &desc, terrain, &error);
    lw_planet_destroy(planet);
    lw_archive_destroy(archive);
    return !failed || FAIL(why, "%s", error.message);
}

static void place_camera(request *r)
{
    lw_terrain_info info;
    lw_terrain_get_info(r->ground.terrain, &info, sizeof info);
    double north = r->at[0] * DEGREE, east = r->at[1] * DEGREE, ground = 0;
    vec place = info.radius > 0 ? (vec){cos(north) * sin(east), sin(north), cos(north) * cos(east)}
                                : (vec){r->at[0], 0, r->at[1]};
    place = at_altitude(info.radius, place, 0);
    const double foot[3] = {place.x, place.y, place.z};
    lw_water_sample water = {.level = -LW_PLANET_MAX_HEIGHT};
    lw_terrain_heights(r->ground.terrain, foot, 1, 0, &ground);
    lw_terrain_water(r->ground.terrain, foot, 1, 0, &water);
    ground = greater(ground, water.level);
    shot *s = &r->camera;
    s->eye = r->ground.eye = at_altitude(info.radius, place, ground + r->height);
    s->width = r->size.width;
    s->height = r->size.height;
    s->field_of_view = r->fov * DEGREE;
    s->reach = r->ground.distance;
    shot_aim(s, info.radius, r->look[0] * DEGREE, r->look[1] * DEGREE);
    compass c = compass_at(info.radius, s->eye);
    s->sun = compass_direction(&c, (r->look[0] + r->sun[0]) * DEGREE, r->sun[1] * DEGREE);
    r->ground.camera = s;
}

static bool draw(request *r, report *why)
{
    static scene world;
    place_camera(r);
    clock_t start = clock();
    bool ok = gather(&r->ground, &world, why);
    clock_t meshed = clock();
    uint8_t *pixels = ok ? render(&world, &r->camera) : NULL;
    clock_t drawn = clock();
    ok = ok && picture_write(r->out, pixels, r->size.width, r->size.height, why);
    if (ok)
        printf("Wrote %s: %zu triangles in %u meshes, made in %.2f and drawn in %.2f CPU-seconds\n",
               r->out, world.indices.size / sizeof(uint32_t[3]), scene_part_count(&world),
               (double)(meshed - start) / CLOCKS_PER_SEC,
               (double)(drawn - meshed) / CLOCKS_PER_SEC);
    free(pixels);
    scene_free(&world);
    return ok;
}

int main(int count, char **arguments)
{
    if (count > 1 && strcmp(arguments[1], "--help") == 0)
        return fputs(USAGE, stdout) < 0;
    request r = {.out = "view.png",
                 .look = {0, -8},
                 .sun = {100, 28},
                 .height = 30,
                 .fov = 65,
                 .size = {1280, 720},
                 .ground = {.distance = 20000, .voxel_size = 0.5, .split = 4}};
    char message[1024] = "out of memory";
    report why = {message, sizeof message};
    lw_terrain *terrain = NULL;
    bool ok = read_options(arguments + 1, &r, &why) &&
              lw_context_create(NULL, &r.ground.context, NULL) == LW_OK &&
              make_terrain(&r, &terrain, &why);
    r.ground.terrain = terrain;
    ok = ok && draw(&r, &why);
    if (!ok)
        fprintf(stderr, "example_view: %s\n", message);
    lw_terrain_destroy(terrain);
    lw_context_destroy(r.ground.context);
    return !ok;
}
