/* Any layer of the planet or its settlement, or any plane of the circuit, as a map under the eye.
 * Its colours span the values that are on the map, so it gains contrast as the eye comes down. */
#include <stdio.h>

#include "scenery.h"

#define SIDE 256
#define TEXELS (SIDE * SIDE)
#define WIDTH_A_HEIGHT 6.0 /* the map's width over the eye's height */
#define LEAST_WIDTH 2000.0 /* metres */
#define PLANE_SECONDS 2.0  /* between looks at a plane, which changes */

typedef enum source {
    PLANET,
    SETTLEMENT,
    PLANE
} source;

typedef struct choice {
    char name[LW_MAX_NAME + 1];
    source source;
    bool codes; /* Its values name things, and measure nothing. */
} choice;

struct overlay {
    const realm *realm;
    LIST(choice) choices; /* The first is none. */
    size_t chosen, painted;
    double painted_seconds, width;
    vec centre;
    compass compass;
    GLuint texture;
    char legend[200];
    double places[TEXELS][3], on_region[TEXELS][3], values[TEXELS];
    float samples[TEXELS];
    uint32_t cells[TEXELS];
    uint8_t texels[TEXELS][4];
};

static size_t find(const overlay *o, const char *name)
{
    size_t i = 0;
    while (i < o->choices.count && strcmp(o->choices.items[i].name, name) != 0)
        i++;
    return i;
}

static void offer(overlay *o, const char *name, source from, bool codes)
{
    choice c = {.source = from, .codes = codes};
    snprintf(c.name, sizeof c.name, "%s", name);
    if (find(o, name) == o->choices.count)
        PUSH(o->choices) = c;
}

static void offer_layers(overlay *o, const lw_surface *surface, source from)
{
    lw_layer layer;
    for (uint32_t i = 0; lw_surface_get_layer(surface, i, &layer, sizeof layer) == LW_OK; i++)
        offer(o, layer.name, from, layer.type != LW_LAYER_F32);
}

overlay *overlay_create(const realm *r)
{
    overlay *o = zeros(1, sizeof *o);
    o->realm = r;
    offer(o, "none", PLANET, false);
    offer_layers(o, lw_planet_surface(r->has.planet), PLANET);
    offer_layers(o, lw_settlement_surface(r->has.settlement), SETTLEMENT);
    for (uint32_t i = 0; lw_circuit_plane_name(r->has.circuit, i); i++)
        offer(o, lw_circuit_plane_name(r->has.circuit, i), PLANE, false);
    return o;
}

void overlay_destroy(overlay *o)
{
    free(o->choices.items);
    free(o);
}

static bool is_a_month(const char *name)
{
    const char *tail = strrchr(name, '_');
    return tail && (tail[1] == '0' || tail[1] == '1');
}

bool overlay_choose(overlay *o, const char *name)
{
    size_t count = o->choices.count, found = find(o, name);
    size_t step = strcmp(name, "next") == 0 ? 1 : strcmp(name, "previous") == 0 ? count - 1 : 0;
    if (step) {
        do
            o->chosen = (o->chosen + step) % count;
        while (is_a_month(o->choices.items[o->chosen].name));
    } else if (found < count) {
        o->chosen = found;
    }
    return step || found < count;
}

/* The map is the ground as it looks from far overhead. */
static void lay_out(overlay *o, double altitude)
{
    double radius = o->realm->info.radius;
    for (int i = 0; i < TEXELS; i++) {
        int row = i / SIDE;
        double x = ((i % SIDE + 0.5) / SIDE - 0.5) * o->width;
        double y = ((row + 0.5) / SIDE - 0.5) * o->width;
        double drop = radius > 0 ? sqrt(greater(radius * radius - x * x - y * y, 0)) - radius : 0;
        vec level = vec_step(vec_step(o->centre, o->compass.east, x), o->compass.north, y);
        vec_put(o->places[i], realm_lift(o->realm, vec_step(level, o->compass.up, drop), altitude));
        o->values[i] = NAN;
    }
}

/* Takes a surface's values wherever it has any. */
static void read_layer(overlay *o, const lw_surface *surface, const double *places, bool bounded)
{
    const choice *c = &o->choices.items[o->chosen];
    lw_layer layer;
    lw_surface_info shape = {0};
    if (lw_surface_find_layer(surface, c->name, &layer, sizeof layer) != LW_OK)
        return;
    MUST(lw_surface_get_info(surface, &shape, sizeof shape));
    if (c->codes)
        MUST(lw_surface_locate(surface, places, TEXELS, o->cells, &error));
    else
        MUST(lw_surface_sample(surface, c->name, places, TEXELS, o->samples, &error));
    for (int i = 0; i < TEXELS; i++) {
        double x = places[3 * i], z = places[3 * i + 2];
        if (bounded && (x < 0 || x > shape.width || z < 0 || z > shape.depth))
            continue;
        if (!c->codes)
            o->values[i] = o->samples[i];
        else if (layer.type == LW_LAYER_U8)
            o->values[i] = ((const uint8_t *)layer.values)[o->cells[i]];
        else
            o->values[i] = ((const uint32_t *)layer.values)[o->cells[i]];
    }
}

static void read_layers(overlay *o, source from)
{
    const lw_realm_modules *has = &o->realm->has;
    uint32_t regions = lw_planet_region_count(has->planet);
    const lw_planet *region = regions ? lw_planet_region(has->planet, regions - 1) : NULL;
    const lw_surface *settled = lw_settlement_surface(has->settlement);
    if (from == PLANET || !region)
        read_layer(o, from == PLANET ? lw_planet_surface(has->planet) : settled, o->places[0],
                   o->realm->info.radius == 0);
    if (region) {
        MUST(lw_region_from_parent(region, o->places[0], TEXELS, o->on_region[0], &error));
        read_layer(o, from == PLANET ? lw_planet_surface(region) : settled, o->on_region[0], true);
    }
}

static vec ramp(double share)
{
    static const vec STOPS[] = {
        {60, 20, 110}, {40, 110, 175}, {45, 180, 140}, {235, 220, 70}, {225, 70, 40}};
    size_t last = COUNT_OF(STOPS) - 1;
    double along = within(share, 0, 0.9999) * (double)last;
    return vec_mix(STOPS[(int)along], STOPS[(int)along + 1], along - floor(along));
}

static void colour_in(overlay *o, const choice *c)
{
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i < TEXELS; i++) {
        least = fmin(least, o->values[i]);
        most = fmax(most, o->values[i]);
    }
    for (int i = 0; i < TEXELS; i++) {
        double value = isnan(o->values[i]) ? 0 : o->values[i];
        uint64_t bits = c->codes ? lw_random(0, 0, (uint64_t)value) : 0;
        vec colour = c->codes ? (vec){(double)(60 + bits % 180), (double)(60 + (bits >> 16) % 180),
                                      (double)(60 + (bits >> 32) % 180)}
                              : ramp((value - least) / (most - least));
        const uint8_t texel[4] = {(uint8_t)colour.x, (uint8_t)colour.y, (uint8_t)colour.z,
                                  isnan(o->values[i]) ? 0 : 255};
        memcpy(o->texels[i], texel, sizeof texel);
    }
    texture_fill(&o->texture, UNIT_OVERLAY, GL_RGBA8, SIDE, SIDE, o->texels);
    if (least > most)
        snprintf(o->legend, sizeof o->legend, "%s: none here", c->name);
    else if (c->codes)
        snprintf(o->legend, sizeof o->legend, "%s: a colour for each code", c->name);
    else
        snprintf(o->legend, sizeof o->legend, "%s: from %.4g (violet) to %.4g (red)", c->name,
                 least, most);
}

void overlay_update(overlay *o, const moment *m)
{
    const realm *r = o->realm;
    const choice *c = &o->choices.items[o->chosen];
    vec below = realm_lift(r, m->eye, 0);
    double width = greater(WIDTH_A_HEIGHT * m->height, LEAST_WIDTH);
    width = r->info.radius > 0 ? lesser(width, 2 * r->info.radius) : width;
    bool fresh = o->painted == o->chosen && !m->thorough && fabs(log(width / o->width)) < 0.3 &&
                 vec_distance(below, o->centre) < width / 10 &&
                 (c->source != PLANE || m->seconds < o->painted_seconds + PLANE_SECONDS);
    o->painted = o->chosen;
    if (fresh || !o->chosen)
        return;
    o->painted_seconds = m->seconds;
    o->width = width;
    o->centre = below;
    o->compass = realm_compass(r, below);
    lay_out(o, c->source == PLANE ? realm_altitude(r, m->eye) - m->height : 0);
    if (c->source == PLANE)
        MUST(lw_circuit_sample(r->has.circuit, c->name, o->places[0], TEXELS, o->values, &error));
    else
        read_layers(o, c->source);
    colour_in(o, c);
}

void overlay_place(const overlay *o, const sight *s, frame *f)
{
    double scale = o->painted ? 1 / o->width : 0;
    frame_ruler(f->overlay_east, s, o->centre, vec_scale(o->compass.east, scale));
    frame_ruler(f->overlay_north, s, o->centre, vec_scale(o->compass.north, scale));
}

const char *overlay_legend(const overlay *o)
{
    return o->painted ? o->legend : "";
}
