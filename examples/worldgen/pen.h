/* Antialiased lines and shapes. Each is drawn as the share of every pixel that it covers, and where
 * two overlap the greater share is kept, so that joints do not darken. */
#ifndef WORLDGEN_PEN_H
#define WORLDGEN_PEN_H

#include "view.h"

typedef struct pen {
    const view *view;
    float *coverage; /**< A raster of the view. */
    float dash, gap; /**< Pixels, for pen_join(). With no gap the line is whole. */
    float travelled; /**< Pixels since the last dash began. */
} pen;

/** A place on a line that lies on the ground. */
typedef struct pen_point {
    double position[3];
    float pixel[2];
    float width; /**< Pixels. */
    bool visible;
} pen_point;

pen_point pen_point_at(const pen *p, const double position[3], float width);

/** Joins two places the short way over the ground. */
void pen_join(pen *p, const pen_point *a, const pen_point *b);

/** A straight stroke with round ends, between two places in the picture. */
void pen_stroke(const pen *p, const float from[2], const float to[2], float width);

/** A disc, or a square whose sides lie `radius` from its centre. */
void pen_spot(const pen *p, const float centre[2], float radius, bool square);

/** Fills from one corner to the other. */
void pen_box(const pen *p, float left, float top, float right, float bottom);

#endif
