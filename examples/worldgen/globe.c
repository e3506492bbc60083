/* A planet seen from space: which side to show, and its sunlight and air. */
#include <math.h>

#include "canvas.h"

/* Unit directions, right, up and towards the eye: to the sun, and halfway between that and the eye.
 */
static const float SUN[3] = {-0.48f, 0.40f, 0.781f};
static const float GLINT[3] = {-0.254f, 0.212f, 0.944f};

/* Of the globe's radius: how far the air's glow takes to fade to a third. */
#define AIR_HEIGHT 0.016f
/* What the night side keeps, so that its land can still be made out. */
#define NIGHT_LIGHT 0.28f

/* Land near the middle counts for most, and snow, which shows little, for nothing. */
static double land_in_sight(const world *w, const view *v)
{
    enum {
        SAMPLES = 3000
    };
    const uint8_t *water = world_layer(w, "water", LW_LAYER_U8);
    const float *temperature = world_layer(w, "temperature", LW_LAYER_F32);
    double score = 0;
    for (uint32_t i = 0; water && temperature && i < SAMPLES; i++) {
        uint32_t cell = (uint32_t)((uint64_t)i * w->shape.cell_count / SAMPLES);
        if (water[cell] == LW_WATER_SEA || temperature[cell] < -10)
            continue;
        double p[3];
        lw_surface_positions(w->surface, cell, 1, p);
        double facing = (p[0] * v->front[0] + p[1] * v->front[1] + p[2] * v->front[2]) / v->radius;
        score += facing > 0 ? facing * facing : 0;
    }
    return score;
}

view globe_best_view(const world *w, uint32_t side)
{
    view best = view_of_globe(w, side, 0, 0);
    double most = 0;
    for (int latitude = -30; latitude <= 30; latitude += 15) {
        for (int longitude = -180; longitude < 180; longitude += 15) {
            view v = view_of_globe(w, side, radians(latitude), radians(longitude));
            double land = land_in_sight(w, &v);
            if (land > most) {
                most = land;
                best = v;
            }
        }
    }
    return best;
}

static float facing(const float normal[3], const float direction[3])
{
    return normal[0] * direction[0] + normal[1] * direction[1] + normal[2] * direction[2];
}

colour globe_finish(const view *v, uint32_t x, uint32_t y, colour ground, float sea)
{
    float normal[3], distance = view_globe_normal(v, x, y, normal);
    float sun = facing(normal, SUN), day = ease(-0.55f, 0.55f, sun);
    float glow = 0.75f * lerp(0.12f, 1, day) * expf(-larger(distance - 1, 0) / AIR_HEIGHT);
    colour sky = colour_mix(SPACE_COLOUR, AIR_COLOUR, glow);
    float on_disc = clamp((1 - distance) * (float)v->disc + 0.5f, 0, 1);
    if (on_disc == 0)
        return sky;

    float glint = sea * 0.10f * powf(larger(facing(normal, GLINT), 0), 50);
    float slant = 1 - normal[2];
    colour seen = colour_mix(ground, (colour){255, 255, 255}, glint);
    seen = colour_mix(seen, AIR_COLOUR, 0.7f * slant * slant * slant);
    float sunlight = 0.76f * ease(-0.45f, 0.55f, sun) + 0.32f * ease(0, 1.2f, sun);
    return colour_mix(sky, colour_times(seen, lerp(NIGHT_LIGHT, 1, sunlight)), on_disc);
}
