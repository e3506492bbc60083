/* The finished relief, on which roads, towns and the key are printed, one ink after another. */
#ifndef WORLDGEN_SHEET_H
#define WORLDGEN_SHEET_H

#include "colours.h"
#include "font.h"
#include "labels.h"
#include "people.h"

typedef struct sheet {
    const people *people;
    uint8_t *pixels; /**< Red, green and blue. */
    pen pen;         /**< What it has covered is the next thing to be printed. */
    float *clutter;  /**< From 0 to 1, as a name would hide something at a pixel. */
    float unit;      /**< Pixels: the size of a fine line, which all else is measured by. */
    label_space space;
} sheet;

/** Prints the ways, the towns and the key. `rivers` is the share of each pixel that they cover.
 * Both rasters are overwritten. */
bool sheet_print_all(const people *p, const view *v, uint8_t *pixels, float *coverage,
                     float *rivers, report *why);

/** Prints what the pen has covered, and wipes that. */
void sheet_ink(sheet *s, colour ink, float opacity);

/** The same, where the pen has covered nothing outside a box. */
void sheet_ink_box(sheet *s, label_box box, colour ink, float opacity);

void roads_print(sheet *s);

/** A short piece of a kind of way, for the key. */
void roads_print_sample(sheet *s, uint32_t kind, const float centre[2], float length);

void towns_print(sheet *s);

/** The sign of a town of that LW_RANK_ with those LW_TOWN_ bits. */
void towns_print_sign(sheet *s, uint32_t rank, uint32_t features, const float centre[2]);

/** Finds the key a corner and keeps the names out of it. False if the picture has no room. */
bool key_place(sheet *s, label_box *box);

void key_print(sheet *s, label_box box);

#endif
