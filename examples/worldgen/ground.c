#include "ground.h"

#include <stdlib.h>

#include "render/gather.h"
#include "render/gltf.h"
#include "render/plants.h"
#include "viewpoint.h"

#define FIELD_OF_VIEW (65 * DEGREE)
#define SUN_TURN (85 * DEGREE) /* from the heading: light from the side shows relief */
#define SUN_HEIGHT (21 * DEGREE)
#define PIXELS_PER_SPLIT 320.0 /* across the picture, which makes a voxel 8 pixels or fewer */

#define WHOLE_RADIUS 10e3    /* metres: a planet up to this is exported whole */
#define WHOLE_DIAGONAL 100e3 /* and a flat world up to this */
#define VOXELS_ACROSS 200    /* such a world, at the least */
#define EXPORT_ERROR 0.15    /* voxels by which the exported ground is simplified */

#define LEAST_PIXELS 7.0          /* of a plant in the picture */
#define EXPORT_FOCAL_LENGTH 400.0 /* pixels: the file's plants are as for a small picture */
#define EXPORT_LEAST_PIXELS 8.0
#define ABOVE_THE_SHRUBS 15.0 /* metres: from an eye so high, trees that reach it are felled */
#define ABOVE_THE_TREES 100.0

enum {
    MOST_VIEWED_PLANTS = 400000,
    MOST_EXPORTED_PLANTS = 20000,
    MOST_EXPORTED_BUILDINGS = 1500 /* of about 30 KB each */
};

static const extent USUAL_SIZE = {1280, 720};

/* The terrain, and what stands on it. */
typedef struct landscape {
    lw_terrain *terrain;
    lw_flora *flora; /* NULL before there is a climate. */
    townscape towns;
    viewpoint from;
} landscape;

static bool gather_all(const landscape *land, const survey *ground, planting plants,
                       size_t most_buildings, scene *out, report *why)
{
    plants.flora = land->flora;
    return gather(ground, out, why) &&
           townscape_add_to_scene(&land->towns, most_buildings, out, why) &&
           (!land->flora || gather_plants(ground, &plants, out, why));
}

/* A small map is a preview, and its view is as small. */
static extent view_size(const options *o)
{
    uint32_t width = o->map_size.width;
    if (o->view.size.width)
        return o->view.size;
    return width && width < USUAL_SIZE.width ? (extent){width, (width * 9 + 15) / 16} : USUAL_SIZE;
}

static bool write_view(const world *w, const landscape *land, survey ground, extent size,
                       outputs *out, report *why)
{
    const viewpoint *from = &land->from;
    double radius = world_is_round(w) ? w->shape.radius : 0;
    compass c = compass_at(radius, from->eye);
    shot camera = {.eye = from->eye,
                   .field_of_view = FIELD_OF_VIEW,
                   .width = size.width,
                   .height = size.height,
                   .sun = compass_direction(&c, from->heading + SUN_TURN, SUN_HEIGHT),
                   .reach = VIEW_DISTANCE + 4 * fabs(altitude_of(radius, from->eye))};
    shot_aim(&camera, radius, from->heading, from->pitch);
    ground.camera = &camera;
    ground.distance = camera.reach;
    ground.split = within(greater(size.width, size.height) / PIXELS_PER_SPLIT, 1, 8);
    ground.voxel_size = ground.split < 2 ? 2 : 0.5;
    scene seen = {0};
    planting plants = {.focal_length = shot_focal_length(&camera),
                       .least_pixels = LEAST_PIXELS,
                       .most_plants = MOST_VIEWED_PLANTS};
    bool ok = gather_all(land, &ground, plants, SIZE_MAX, &seen, why);
    uint8_t *pixels = ok ? render(&seen, &camera) : NULL;
    scene_free(&seen);
    ok = ok && (pixels || FAIL(why, "out of memory for view.png")) &&
         output_png(out, "view", pixels, PNG_PIXELS_RGB8, size, why);
    free(pixels);
    return ok;
}

static bool write_gltf(const world *w, const landscape *land, survey ground, outputs *out,
                       report *why)
{
    bool round = world_is_round(w);
    double across = round ? 2 * w->shape.radius : hypot(w->shape.width, w->shape.depth);
    lw_terrain_info info;
    lw_terrain_get_info(ground.terrain, &info, sizeof info);
    double altitude = altitude_of(info.radius, ground.eye);
    ground.distance = VIEW_DISTANCE + fabs(altitude);
    if (across <= (round ? 2 * WHOLE_RADIUS : WHOLE_DIAGONAL)) {
        double top = greater(info.highest, altitude), relief = top - lesser(info.lowest, 0);
        ground.distance = round ? across + 2 * fabs(top) : hypot(across, relief);
        ground.coarsest_voxel = greater(across / VOXELS_ACROSS, 1);
        /* Or a speck of a world with great heights would be searched at the finest level. */
        ground.coarsest_voxel =
            greater(ground.coarsest_voxel, ground.distance / 10 / VOXELS_ACROSS);
    }
    ground.voxel_size = 1;
    ground.split = 1.5;
    ground.max_error = EXPORT_ERROR;
    ground.bounded = true;
    scene all = {0};
    buffer file = {0};
    planting plants = {.focal_length = EXPORT_FOCAL_LENGTH,
                       .least_pixels = EXPORT_LEAST_PIXELS,
                       .most_plants = MOST_EXPORTED_PLANTS,
                       .finest_level = 1};
    bool ok = gather_all(land, &ground, plants, MOST_EXPORTED_BUILDINGS, &all, why) &&
              gltf_encode(&all, &file, why) && output_begin(out, "terrain", ".glb", why);
    if (ok) {
        output_bytes(out, file.bytes, file.size);
        ok = output_end(out, why);
    }
    scene_free(&all);
    buffer_free(&file);
    return ok;
}

bool ground_terrain(const world *w, lw_terrain **terrain, report *why)
{
    lw_realm_modules modules;
    if (lw_realm_get_modules(w->realm, &modules, sizeof modules) == LW_OK) {
        *terrain = modules.terrain;
        return true;
    }
    lw_planet_desc settings;
    lw_planet_get_desc(w->planet, &settings, sizeof settings);
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.seed = settings.seed;
    desc.planet = w->planet;
    lw_error error;
    return lw_terrain_create(w->context, &desc, terrain, &error) == LW_OK ||
           FAIL(why, "terrain: %s", error.message);
}

/* Or the picture would be of the inside of a crown. */
static bool clear_the_view(const world *w, const landscape *land, double height, report *why)
{
    vec eye = land->from.eye;
    compass c = compass_at(world_is_round(w) ? w->shape.radius : 0, eye);
    vec ahead = land->towns.plan && vec_length(vec_sub(land->towns.centre, eye)) < 10 * height
                    ? land->towns.centre
                    : vec_step(eye, compass_direction(&c, land->from.heading, 0), 2 * height);
    lw_flora_clearing strip = {.key = UINT32_MAX,
                               .ends = {{eye.x, eye.y, eye.z}, {ahead.x, ahead.y, ahead.z}},
                               .half_width = 3 * ABOVE_THE_SHRUBS,
                               .spares = (float)(0.4 * height)};
    lw_error error;
    return height < ABOVE_THE_SHRUBS || height > ABOVE_THE_TREES ||
           succeeded(lw_flora_set_clearings(land->flora, &strip, 1, &error), &error, why);
}

/* A copy, since clearing the view must not change the world. */
static bool copy_flora(const world *w, const lw_flora_desc *desc, lw_flora **copy, report *why)
{
    lw_realm_modules modules;
    lw_realm_get_modules(w->realm, &modules, sizeof modules);
    lw_archive *archive = NULL;
    lw_error error;
    bool ok = !lw_archive_create(w->context, &archive, &error) &&
              !lw_flora_save(modules.flora, archive, "flora", &error) &&
              !lw_flora_load(w->context, desc, archive, "flora", copy, &error);
    lw_archive_destroy(archive);
    return ok || FAIL(why, "flora: %s", error.message);
}

static bool make_flora(const world *w, const options *o, landscape *land, report *why)
{
    if (!world_layer(w, "biome", LW_LAYER_U8))
        return true;
    lw_planet_desc settings;
    lw_planet_get_desc(w->planet, &settings, sizeof settings);
    lw_flora_desc desc;
    lw_flora_desc_init(&desc, sizeof desc);
    desc.seed = settings.seed;
    desc.terrain = land->terrain;
    if (w->realm)
        return copy_flora(w, &desc, &land->flora, why) &&
               clear_the_view(w, land, o->view.height, why);
    lw_error error;
    return succeeded(lw_flora_create(w->context, &desc, &land->flora, &error), &error, why) &&
           townscape_clear(&land->towns, land->from.eye, land->flora, why) &&
           clear_the_view(w, land, o->view.height, why);
}

bool ground_write_all(const world *w, const options *o, progress *p, outputs *out,
                      view_options *where, report *why)
{
    bool viewed = o->view.choice != VIEW_NONE, exported = o->exports & EXPORT_GLTF;
    if (!viewed && !exported)
        return true;
    progress_begin(p, "terrain");
    landscape land = {0};
    bool ok = ground_terrain(w, &land.terrain, why) && townscape_read(w, &land.towns, why) &&
              viewpoint_choose(w, land.terrain, &o->view, &land.towns, &land.from, why) &&
              townscape_build(&land.towns, land.terrain, land.from.eye, why) &&
              make_flora(w, o, &land, why);
    viewpoint_describe(w, &land.from, where);
    survey ground = {.context = w->context,
                     .terrain = land.terrain,
                     .eye = land.from.eye,
                     .progress = progress_report,
                     .user = p};
    if (viewed && ok) {
        ground.task = "view";
        progress_begin(p, ground.task);
        ok = write_view(w, &land, ground, view_size(o), out, why);
    }
    if (exported && ok) {
        ground.task = "gltf";
        progress_begin(p, ground.task);
        ok = write_gltf(w, &land, ground, out, why);
    }
    lw_flora_destroy(land.flora);
    townscape_free(&land.towns);
    if (!w->realm)
        lw_terrain_destroy(land.terrain);
    return ok;
}
