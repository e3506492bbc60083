/* A software renderer: a scene and a shot in, a picture out. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "formats/report.h"
#include "scene.h"

#define MAX_PICTURE_SIDE 8192

/** The camera and the light. */
typedef struct shot {
    vec eye;
    vec right, up, forward; /**< Of length 1, and square to each other. */
    double field_of_view;   /**< Radians, across the picture's longer side. */
    uint32_t width, height; /**< Pixels, from 1 to MAX_PICTURE_SIDE. */
    vec sun;                /**< The direction to it. */
    double reach;           /**< Metres at which the ground has faded into the sky. */
    bool wireframe;
} shot;

/** The level directions at a place. */
typedef struct compass {
    vec east, north, up;
} compass;

/** `radius` is 0 for flat ground. */
compass compass_at(double radius, vec place);

/** `heading` is in radians clockwise from north, and `pitch` above the level. */
vec compass_direction(const compass *c, double heading, double pitch);

/** The point straight above or below `place` at that altitude. */
vec at_altitude(double radius, vec place, double altitude);

double altitude_of(double radius, vec place);

/** Turns the camera, with the horizon level. */
void shot_aim(shot *s, double radius, double heading, double pitch);

/** Pixels from the eye to the picture's plane. */
double shot_focal_length(const shot *s);

/** Whether any of a ball may be in the picture. */
bool shot_sees(const shot *s, vec centre, double radius);

/** Gives rows of sRGB bytes, three a pixel, for the caller to free; NULL if memory ran out. */
uint8_t *render(const scene *world, const shot *camera);

/** Writes such rows as a PNG file. `pixels` may be NULL, which fails as render() did. */
bool picture_write(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                   report *why);

#endif
