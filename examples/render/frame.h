/* One picture in the making: what the renderer's own files share. Positions are from the eye. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "rasterise.h"
#include "render.h"

enum {
    SAMPLES = 2, /**< Along each side of a pixel. */
    CASCADES = 4
};

/** The scene from the sun, for the points up to some depth. */
typedef struct cascade {
    double far;   /**< Metres of depth. */
    double texel; /**< Metres. */
    projection view;
    sample_grid grid;
} cascade;

typedef struct frame {
    const scene *world;
    const shot *camera;
    double focal_length; /**< Pixels. */
    sample_grid ground, water;
    cascade cascades[CASCADES];
    float *openness; /**< For each pixel, the share of the sky that the ground nearby leaves. */
    vec zenith;      /**< At the eye. */
    double altitude; /**< Of the eye. */
    vec sunlight;
} frame;

/** The point of a triangle that a ray meets. */
typedef struct hit {
    vec position, normal;
    vec ray; /**< Of length 1. */
    double depth, distance;
    const part *part;
    uint32_t thing;
    const lw_vertex *corners[3];
    double shares[3];
    double edge_distance; /**< Pixels to the nearest edge, for a wireframe. */
} hit;

/** The way through a place in the picture, given in pixels, for each metre of depth. */
static inline vec frame_ray(const frame *f, double x, double y)
{
    const shot *s = f->camera;
    double scale = 1 / f->focal_length;
    return vec_step(vec_step(s->forward, s->right, (x - s->width / 2.0) * scale), s->up,
                    (s->height / 2.0 - y) * scale);
}

/* Those that give false are short of memory. */
bool shadows_cast(frame *f);
bool occlusion_find(frame *f);

/** The share of the sun that reaches a point. */
double sun_share(const frame *f, const hit *h);

/** Smooth noise from -1 to 1 with features a unit apart, and its gradient. */
double grain(vec at, vec *gradient);

vec sky_sunlight(const frame *f);
vec sky_colour(const frame *f, vec ray);
vec sky_clear(const frame *f, vec ray); /* With no clouds and no sun. */

/** What is left of a colour at the eye, with the light that the air adds. */
vec sky_haze(const frame *f, const hit *h, vec colour);

vec shade_ground(const frame *f, const hit *h, double openness);
vec shade_plant(const frame *f, const hit *h, double openness);

/** `bed` is the colour of the ground that lies `thickness` metres on along the ray. */
vec shade_water(const frame *f, const hit *h, vec bed, double thickness);

#endif
