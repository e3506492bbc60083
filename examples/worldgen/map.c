/* Draws a view of the world: samples the painted cells, smooths away their facets, finds the
 * shores, lights the relief, draws the rivers, and lays them over one another. */
#include "map.h"

#include <math.h>
#include <stdlib.h>

#include "canvas.h"
#include "region.h"
#include "sheet.h"

/* Pixels along the longer side. */
#define USUAL_SIDE 2048.0
#define LARGEST_USUAL_SIDE 4096.0
#define LARGEST_GLOBE 4096u
/* Pixels a cell, beyond which a grid starts to look blurred. */
#define SHARP_ZOOM 3
/* In cells: enough to round off facets and corners, and too little to lose a cell. */
#define HEIGHT_SMOOTHING 0.5
#define SHORE_SMOOTHING 0.8
#define SEA_FLOOR_SMOOTHING 0.8
/* Of the darker line along a shore. */
#define SHORE_STRENGTH 0.2f

extent map_usual_size(const world *w)
{
    const lw_surface_info *shape = &w->shape;
    if (world_is_round(w)) {
        bool fine = 2 * PI * shape->radius / shape->spacing > USUAL_SIDE / 1.5;
        uint32_t width = (uint32_t)(fine ? LARGEST_USUAL_SIDE : USUAL_SIDE);
        return (extent){width, width / 2};
    }
    /* A whole number of pixels a cell keeps a grid from beating against the pixels. */
    double longer = fmax(shape->width, shape->depth);
    double cells = longer / fmin(shape->cell_size_x, shape->cell_size_z);
    double least_zoom = world_has_hexagons(w) ? 12 : 1;
    double wanted = world_has_hexagons(w) ? USUAL_SIDE : fmax(SHARP_ZOOM * cells, USUAL_SIDE / 2);
    double zoom = fmax(round(fmin(wanted, USUAL_SIDE) / cells), least_zoom);
    double side = fmin(cells * zoom, LARGEST_USUAL_SIDE);
    return (extent){(uint32_t)fmax(round(side * shape->width / longer), 1),
                    (uint32_t)fmax(round(side * shape->depth / longer), 1)};
}

static bool canvas_allocate(canvas *c)
{
    c->light = raster_create(&c->view);
    c->river = raster_create(&c->view);
    c->spare = raster_create(&c->view);
    c->positions = calloc(c->view.size.width, 2 * 3 * sizeof *c->positions);
    bool ok = c->light && c->river && c->spare && c->positions;
    for (channel ch = 0; ch < CHANNEL_COUNT; ch++) {
        c->channels[ch] = raster_create(&c->view);
        ok = ok && c->channels[ch];
    }
    return ok;
}

static void canvas_free(canvas *c)
{
    for (channel ch = 0; ch < CHANNEL_COUNT; ch++)
        free(c->channels[ch]);
    free(c->light);
    free(c->river);
    free(c->spare);
    free(c->positions);
}

static void smooth_channels(canvas *c)
{
    const view *v = &c->view;
    double cell = c->world->shape.spacing;
    raster_blur(v, c->channels[CHANNEL_HEIGHT], HEIGHT_SMOOTHING * cell, c->spare);
    if (world_has_hexagons(c->world))
        return;
    raster_blur(v, c->channels[CHANNEL_DEPTH], SEA_FLOOR_SMOOTHING * cell, c->spare);
    raster_blur(v, c->channels[CHANNEL_SEA], SHORE_SMOOTHING * cell, c->spare);
    raster_blur(v, c->channels[CHANNEL_LAKE], SHORE_SMOOTHING * cell, c->spare);
    raster_to_coverage(v, c->channels[CHANNEL_SEA], c->spare);
    raster_to_coverage(v, c->channels[CHANNEL_LAKE], c->spare);
}

/* From 0 to 1, as a pixel lies on the edge of a coverage. */
static float edge_of(const canvas *c, channel ch, uint32_t x, uint32_t y)
{
    float g[2];
    raster_gradient(&c->view, c->channels[ch], x, y, g);
    return clamp(4 * (g[0] * g[0] + g[1] * g[1]), 0, 1);
}

static colour compose_pixel(const canvas *c, uint32_t x, uint32_t y)
{
    size_t i = (size_t)y * c->view.size.width + x;
    float *const *ch = c->channels, sea = ch[CHANNEL_SEA][i], light = c->light[i];
    colour seen = {0, 0, 0};
    if (sea < 1) {
        colour land = {ch[CHANNEL_RED][i], ch[CHANNEL_GREEN][i], ch[CHANNEL_BLUE][i]};
        colour river = colour_mix(RIVER_COLOUR, ICE_COLOUR, 0.8f * ch[CHANNEL_FROST][i]);
        colour still = colour_mix(LAKE_COLOUR, ICE_COLOUR, ch[CHANNEL_FROST][i]);
        float lake = ch[CHANNEL_LAKE][i];
        /* Water lies level, but a hexagon's outline crosses it. */
        float lake_light = world_has_hexagons(c->world) ? light : 1;
        seen = colour_mix(lit_colour(land, light), river, c->river[i]);
        seen = colour_mix(seen, lit_colour(still, lake_light), lake);
        seen = colour_mix(seen, river, 0.6f * lake * edge_of(c, CHANNEL_LAKE, x, y));
    }
    float pack = ease(0.25f, 0.85f, ch[CHANNEL_FROST][i]);
    if (sea > 0) {
        colour open = lit_colour(sea_colour(ch[CHANNEL_DEPTH][i]), light);
        seen = colour_mix(seen, colour_mix(open, ICE_COLOUR, pack), sea);
    }
    seen = colour_mix(seen, SHORE_COLOUR, SHORE_STRENGTH * edge_of(c, CHANNEL_SEA, x, y));
    if (c->view.projection == VIEW_GLOBE)
        return globe_finish(&c->view, x, y, seen, sea * (1 - pack));
    return seen;
}

static bool draw(canvas *c, const river_lines *lines, uint8_t *pixels, report *why)
{
    if (!sampler_fill(c, why))
        return false;
    smooth_channels(c);
    shading_light(c);
    if (world_has_hexagons(c->world) && !hexagons_draw(c, why))
        return false;
    if (c->people && !parcels_draw(c, why))
        return false;
    rivers_draw(c, lines);
    for (uint32_t y = 0; y < c->view.size.height; y++)
        for (uint32_t x = 0; x < c->view.size.width; x++, pixels += 3)
            colour_store(compose_pixel(c, x, y), pixels);
    return true;
}

/* What every view of a world is drawn from. */
typedef struct subject {
    const world *world;
    river_lines lines;
    painted_cell *painted;
    people people;
} subject;

/* Free it whether or not this succeeds. */
static bool subject_read(const world *w, subject *s, report *why)
{
    *s = (subject){.world = w};
    s->painted = river_lines_read(w, &s->lines, why) ? paint_cells(w, why) : NULL;
    return s->painted && (!world_is_settled(w) || people_read(w->settlement, &s->people, why));
}

static void subject_free(subject *s)
{
    free(s->painted);
    river_lines_free(&s->lines);
    people_free(&s->people);
}

static bool draw_view(const subject *s, view v, uint8_t *pixels, report *why)
{
    canvas c = {.world = s->world, .painted = s->painted, .view = v};
    c.people = s->people.settlement ? &s->people : NULL;
    bool ok = (canvas_allocate(&c) && pixels) ||
              FAIL(why, "out of memory for a map of %u x %u", v.size.width, v.size.height);
    ok = ok && draw(&c, &s->lines, pixels, why) &&
         (!c.people || sheet_print_all(c.people, &v, pixels, c.spare, c.river, why));
    canvas_free(&c);
    return ok;
}

static bool write_view(const subject *s, view v, const char *stem, outputs *out, report *why)
{
    uint8_t *pixels = calloc((size_t)v.size.width * v.size.height, 3);
    bool ok =
        draw_view(s, v, pixels, why) && output_png(out, stem, pixels, PNG_PIXELS_RGB8, v.size, why);
    free(pixels);
    return ok;
}

static bool write_world(const world *w, extent size, const char *stem, outputs *out, report *why)
{
    subject s;
    bool ok = subject_read(w, &s, why) && write_view(&s, view_of_map(w, size), stem, out, why);
    if (ok && world_is_round(w)) {
        uint32_t side = size.height < LARGEST_GLOBE ? size.height : LARGEST_GLOBE;
        ok = write_view(&s, globe_best_view(w, side), "globe", out, why);
    }
    subject_free(&s);
    return ok;
}

bool map_draw(const world *w, extent size, uint8_t *pixels, report *why)
{
    subject s;
    bool ok = subject_read(w, &s, why) && draw_view(&s, view_of_map(w, size), pixels, why);
    subject_free(&s);
    return ok;
}

bool map_write_all(const world *w, extent size, outputs *out, report *why)
{
    world region;
    return write_world(w, size, "map", out, why) &&
           (!region_as_world(w, &region) ||
            write_world(&region, map_usual_size(&region), "region", out, why));
}
