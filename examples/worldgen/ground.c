#include "ground.h"

#include <stdlib.h>

#include "render/gather.h"
#include "render/gltf.h"
#include "viewpoint.h"

#define FIELD_OF_VIEW (65 * DEGREE)
#define SUN_TURN (85 * DEGREE) /* from the heading: light from the side shows relief */
#define SUN_HEIGHT (21 * DEGREE)
#define PIXELS_PER_SPLIT 320.0 /* across the picture, which makes a voxel 8 pixels or fewer */

#define WHOLE_RADIUS 10e3    /* metres: a planet up to this is exported whole */
#define WHOLE_DIAGONAL 100e3 /* and a flat world up to this */
#define VOXELS_ACROSS 200    /* such a world, at the least */
#define EXPORT_ERROR 0.15    /* voxels by which the exported ground is simplified */

static const extent USUAL_SIZE = {1280, 720};

/* A small map is a preview, and its view is as small. */
static extent view_size(const options *o)
{
    uint32_t width = o->map_size.width;
    if (o->view.size.width)
        return o->view.size;
    return width && width < USUAL_SIZE.width ? (extent){width, (width * 9 + 15) / 16} : USUAL_SIZE;
}

static bool write_view(const world *w, survey ground, const viewpoint *from, extent size,
                       outputs *out, report *why)
{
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
    bool ok = gather(&ground, &seen, why);
    uint8_t *pixels = ok ? render(&seen, &camera) : NULL;
    scene_free(&seen);
    ok = ok && (pixels || FAIL(why, "out of memory for view.png")) &&
         output_png(out, "view", pixels, PNG_PIXELS_RGB8, size, why);
    free(pixels);
    return ok;
}

static bool write_gltf(const world *w, survey ground, outputs *out, report *why)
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
    bool ok = gather(&ground, &all, why) && gltf_encode(&all, &file, why) &&
              output_begin(out, "terrain", ".glb", why);
    if (ok) {
        output_bytes(out, file.bytes, file.size);
        ok = output_end(out, why);
    }
    scene_free(&all);
    buffer_free(&file);
    return ok;
}

static bool make_terrain(const world *w, lw_terrain **terrain, report *why)
{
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

bool ground_write_all(const world *w, const options *o, progress *p, outputs *out,
                      view_options *where, report *why)
{
    bool viewed = o->view.choice != VIEW_NONE, exported = o->exports & EXPORT_GLTF;
    if (!viewed && !exported)
        return true;
    progress_begin(p, "terrain");
    lw_terrain *terrain = NULL;
    if (!make_terrain(w, &terrain, why))
        return false;
    viewpoint from = viewpoint_choose(w, terrain, &o->view);
    viewpoint_describe(w, &from, where);
    survey ground = {.context = w->context,
                     .terrain = terrain,
                     .eye = from.eye,
                     .progress = progress_report,
                     .user = p};
    bool ok = true;
    if (viewed) {
        ground.task = "view";
        progress_begin(p, ground.task);
        ok = write_view(w, ground, &from, view_size(o), out, why);
    }
    if (exported && ok) {
        ground.task = "gltf";
        progress_begin(p, ground.task);
        ok = write_gltf(w, ground, out, why);
    }
    lw_terrain_destroy(terrain);
    return ok;
}
