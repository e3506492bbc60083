/* The passes that make a picture of the scenery. */
#ifndef VIEWER_PAINTER_H
#define VIEWER_PAINTER_H

#include "scenery.h"

/** What a picture passes through, up to its lighting. It starts as all zeros. */
typedef struct easel {
    target solids; /**< Albedo, normal and depth. */
    target lit;    /**< With the water. */
    target dry;    /**< A copy from before the water, for it to look through. */
} easel;

/** The sun's beams, in which shadows are cast. */
typedef struct shadows {
    target map;
    vec direction;
    sight beams[CASCADES];
    int count;
} shadows;

typedef struct backdrop backdrop;

typedef struct painter {
    easel easel;
    shadows shadows;
    target vapour, aired, developed;
    const program *light, *clouds, *air, *develop, *smooth;
    backdrop *backdrop; /**< NULL while flats are off. */
} painter;

void painter_create(painter *p);

/** Draws into the window, which has `width` by `height` pixels. */
void painter_paint(painter *p, scenery *s, const moment *m, const sight *from, int width,
                   int height, int samples);

/** Leaves the lit ground and water in `e->lit`, with no air. */
void painter_light(const painter *p, easel *e, scenery *s, const realm *r, const sight *from,
                   int width, int height);

void shadows_cast(shadows *sh, scenery *s, const moment *m, const sight *from);
void shadows_place(const shadows *sh, const sight *from, frame *f);

backdrop *backdrop_create(const realm *r);
void backdrop_destroy(backdrop *b);

/** Paints what flats are due. Gives the distance out to which things must be drawn for real. */
double backdrop_update(backdrop *b, const painter *p, scenery *s, const moment *m, int height);
void backdrop_draw(const backdrop *b, const sight *from);

#endif
