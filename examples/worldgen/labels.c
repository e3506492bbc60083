/* Eight places about a sign are tried, in the order that map makers prefer. */
#include "labels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scalar.h"

/* The share of a name's box under clutter that is as bad as the next place in the order. */
#define CLUTTER_A_RANK 0.025f

/* Which side of the sign, then how far the name is slid along that side, in its own heights. */
static const struct {
    int right, down;
    float slide;
} PLACES[] = {{1, 0, -0.45f}, {1, 0, 0},      {1, 0, 0.55f}, {-1, 0, -0.45f},
              {-1, 0, 0},     {-1, 0, 0.55f}, {0, -1, 0},    {0, 1, 0}};

typedef struct span {
    size_t left, top, right, bottom;
} span;

static span span_of(const label_space *s, label_box box)
{
    float width = (float)s->size.width, height = (float)s->size.height;
    return (span){(size_t)clamp(box.left, 0, width), (size_t)clamp(box.top, 0, height),
                  (size_t)ceilf(clamp(box.right, 0, width)),
                  (size_t)ceilf(clamp(box.bottom, 0, height))};
}

bool labels_open(label_space *s, extent size)
{
    *s = (label_space){size, calloc(size.width, size.height)};
    return s->taken != NULL;
}

bool labels_is_free(const label_space *s, label_box box)
{
    if (box.left < 0 || box.top < 0 || box.right > (float)s->size.width ||
        box.bottom > (float)s->size.height)
        return false;
    span in = span_of(s, box);
    for (size_t y = in.top; y < in.bottom; y++)
        if (memchr(s->taken + y * s->size.width + in.left, 1, in.right - in.left))
            return false;
    return true;
}

void labels_take(label_space *s, label_box box)
{
    span in = span_of(s, box);
    for (size_t y = in.top; y < in.bottom; y++)
        memset(s->taken + y * s->size.width + in.left, 1, in.right - in.left);
}

void labels_clear(label_space *s)
{
    memset(s->taken, 0, (size_t)s->size.width * s->size.height);
}

static float share_hidden(const label_space *s, label_box box, const float *clutter)
{
    span in = span_of(s, box);
    float sum = 0;
    for (size_t y = in.top; y < in.bottom; y++)
        for (size_t x = in.left; x < in.right; x++)
            sum += clutter[y * s->size.width + x];
    return sum / larger((box.right - box.left) * (box.bottom - box.top), 1);
}

/* Where a length starts that lies before, astride or after another, on whole pixels. */
static float start_beside(float low, float high, float length, int side)
{
    return side > 0   ? ceilf(high)
           : side < 0 ? floorf(low) - ceilf(length)
                      : roundf((low + high - length) / 2);
}

bool labels_place(label_space *s, label_box sign, float width, float height, const float *clutter,
                  label_box *placed)
{
    float least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(PLACES) && (float)i * CLUTTER_A_RANK < least; i++) {
        float left = start_beside(sign.left, sign.right, width, PLACES[i].right);
        float top = start_beside(sign.top, sign.bottom, height, PLACES[i].down) +
                    roundf(PLACES[i].slide * height);
        label_box box = {left, top, left + width, top + height};
        if (!labels_is_free(s, box))
            continue;
        float cost = (float)i * CLUTTER_A_RANK + share_hidden(s, box, clutter);
        if (cost < least) {
            least = cost;
            *placed = box;
        }
    }
    if (least < INFINITY)
        labels_take(s, *placed);
    return least < INFINITY;
}
