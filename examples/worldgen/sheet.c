#include "sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Pixels along the longer side of a picture whose unit is one pixel. Letters cannot shrink as far
 * as a picture can, and a thumbnail shows the land alone. */
#define USUAL_SIDE 1600.0f
#define LEAST_UNIT 0.8f
#define THUMBNAIL 160
/* Units. Signs shrink where cells are narrower than the first, and grow beyond the second. */
#define CROWDED_CELL 3.0f
#define ROOMY_CELL 12.0f
#define MOST_ZOOM 1.6f

void sheet_ink_box(sheet *s, label_box box, colour ink, float opacity)
{
    extent size = s->pen.view->size;
    size_t top = (size_t)clamp(box.top, 0, (float)size.height);
    size_t bottom = (size_t)clamp(box.bottom + 1, 0, (float)size.height);
    bool over_seam = box.left < 0 || box.right + 1 > (float)size.width;
    size_t left = over_seam ? 0 : (size_t)box.left;
    size_t right = over_seam ? size.width : (size_t)(box.right + 1);
    for (size_t y = top; y < bottom; y++) {
        for (size_t i = y * size.width + left; i < y * size.width + right; i++) {
            if (s->pen.coverage[i] == 0)
                continue;
            uint8_t *rgb = s->pixels + 3 * i;
            colour under = {rgb[0], rgb[1], rgb[2]};
            colour_store(colour_mix(under, ink, opacity * s->pen.coverage[i]), rgb);
            s->pen.coverage[i] = 0;
        }
    }
}

void sheet_ink(sheet *s, colour ink, float opacity)
{
    extent size = s->pen.view->size;
    sheet_ink_box(s, (label_box){-1, 0, (float)size.width, (float)size.height}, ink, opacity);
}

bool sheet_print_all(const people *p, const view *v, uint8_t *pixels, float *coverage,
                     float *rivers, report *why)
{
    float side = larger((float)v->size.width, (float)v->size.height);
    if (side < THUMBNAIL || p->town_count == 0)
        return true;
    sheet s = {.people = p, .pen = {.view = v, .coverage = coverage}, .clutter = rivers};
    s.pixels = pixels;
    float unit = larger(sqrtf(side / USUAL_SIDE), LEAST_UNIT);
    float cell = (float)(p->shape.spacing / v->pixel_y) / unit;
    float zoom = cell < CROWDED_CELL ? larger(cell / CROWDED_CELL, LEAST_UNIT / unit)
                                     : clamp(sqrtf(cell / ROOMY_CELL), 1, MOST_ZOOM);
    memset(coverage, 0, (size_t)v->size.width * v->size.height * sizeof *coverage);
    if (!labels_open(&s.space, v->size))
        return FAIL(why, "out of memory for the map's names");
    label_box key;
    s.unit = unit * zoom;
    roads_print(&s);
    s.unit = unit;
    bool has_key = key_place(&s, &key);
    s.unit = unit * zoom;
    towns_print(&s);
    s.unit = unit;
    if (has_key)
        key_print(&s, key);
    free(s.space.taken);
    return true;
}
