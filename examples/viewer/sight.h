/* What a pass sees, and what all its shaders are told. */
#ifndef VIEWER_SIGHT_H
#define VIEWER_SIGHT_H

#include "model.h"
#include "realm.h"

#define CASCADES 4

/** Shaders get every position as an offset from `eye`, which is taken in doubles. */
typedef struct sight {
    vec eye, forward, right, above;
    double spread_x, spread_y; /**< Tangents of half of the field of view. */
    double nearest, farthest;  /**< Metres from the eye between which things are wanted. */
    double detail;             /**< As in the settings. */
    /** Above 0 for the sun's sight: half the width of a beam along `forward` through `centre`. */
    double beam;
    vec centre;
} sight;

/** The block Frame of frame.glsl, which says what each member is. */
typedef struct frame {
    float right[3], spread_x, above[3], spread_y, forward[3], nearest;
    float up[3], eye_altitude, east[3], radius, north[3], pixel_angle;
    float eye_wrapped[3], seconds, eye_position[3], space;
    float survey_east[4], survey_north[4];
    float light_direction[3], darkness, light[3], overcast;
    float sun_direction[3], sun_radius, sunlight[3], air_height;
    float moon_direction[3], moon_radius, moon_sunward[3], exposure;
    float ambient[3], visibility, sky_tint[3], wetness;
    float wind[3], faintest, star_axes[3][4];
    float cloud_east[2][4], cloud_north[2][4];
    float cloud_shift[3], cloud_base, cloud_top, cirrus_altitude, cloud_width, flash;
    float overlay_east[4], overlay_north[4];
    float beam_right[3], cascade_count, beam_above[3], shadow_side;
    float beams[CASCADES][4], beam[4];
} frame;

/** Looks along `forward`, with `up` toward the top. */
sight sight_toward(vec eye, vec forward, vec up, double spread_x, double spread_y);

/** Whether any of a sphere may be wanted. */
bool sight_sees(const sight *s, vec centre, double radius);

/** The direction through a place in the picture, from -1 to 1 rightward and upward. */
vec sight_ray(const sight *s, double x, double y);

/** The reverse. False if it is out of sight. */
bool sight_project(const sight *s, vec position, double *x, double *y);

/** Fills in the members that follow from the eye, for a picture so many pixels high. */
void frame_look(frame *f, const realm *r, const sight *s, int height);

void frame_send(const frame *f);

/** Gives the shaders' `dot(vec4(position, 1), out)`: the distance from `origin` along `axis`. */
void frame_ruler(float out[4], const sight *s, vec origin, vec axis);

#endif
