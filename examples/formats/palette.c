/* Splits the group of colours with the greatest spread at its mean, until there are enough. */
#include "palette.h"

#include <math.h>
#include <stdlib.h>

#define KEYS (1u << 3 * PALETTE_BITS)

typedef struct shade {
    double rgb[3], weight;
    uint32_t key;
} shade;

typedef struct group {
    shade *first, *end;
    double mean[3], spread;
    int axis; /* of the greatest spread */
} group;

/* Weighing by the root of the count keeps rare colours, such as those of lines and letters. */
static size_t gather_shades(const uint8_t *pixels, size_t count, shade *shades)
{
    for (size_t i = 0; i < count; i++, pixels += 3) {
        shade *s = &shades[palette_key(pixels)];
        for (int k = 0; k < 3; k++)
            s->rgb[k] += pixels[k];
        s->weight++;
    }
    size_t used = 0;
    for (uint32_t key = 0; key < KEYS; key++) {
        shade s = shades[key];
        if (s.weight > 0)
            shades[used++] =
                (shade){{s.rgb[0] / s.weight, s.rgb[1] / s.weight, s.rgb[2] / s.weight},
                        sqrt(s.weight),
                        key};
    }
    return used;
}

static group measure(shade *first, shade *end)
{
    group g = {.first = first, .end = end};
    for (int k = 0; k < 3; k++) {
        double weight = 0, spread = 0;
        for (const shade *s = first; s < end; s++) {
            g.mean[k] += s->weight * s->rgb[k];
            weight += s->weight;
        }
        g.mean[k] /= weight;
        for (const shade *s = first; s < end; s++)
            spread += s->weight * (s->rgb[k] - g.mean[k]) * (s->rgb[k] - g.mean[k]);
        if (end - first > 1 && spread > g.spread) {
            g.spread = spread;
            g.axis = k;
        }
    }
    return g;
}

static bool split(group *g, group *other)
{
    shade *middle = g->first;
    for (shade *s = g->first; s < g->end; s++) {
        if (s->rgb[g->axis] < g->mean[g->axis]) {
            shade moved = *s;
            *s = *middle;
            *middle++ = moved;
        }
    }
    if (middle == g->first || middle == g->end)
        return false;
    *other = measure(middle, g->end);
    *g = measure(g->first, middle);
    return true;
}

static uint8_t nearest_group(const group *groups, uint32_t count, const shade *s)
{
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double distance = 0;
        for (int k = 0; k < 3; k++)
            distance += (s->rgb[k] - groups[i].mean[k]) * (s->rgb[k] - groups[i].mean[k]);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return (uint8_t)best;
}

static void fill(palette *p, shade *shades, size_t used)
{
    group groups[PALETTE_MAX_COLOURS] = {measure(shades, shades + used)};
    for (p->count = 1; p->count < PALETTE_MAX_COLOURS; p->count++) {
        group *widest = groups;
        for (uint32_t i = 1; i < p->count; i++)
            widest = groups[i].spread > widest->spread ? &groups[i] : widest;
        if (!split(widest, &groups[p->count]))
            break;
    }
    for (uint32_t i = 0; i < p->count; i++)
        for (int k = 0; k < 3; k++)
            p->colours[i][k] = (uint8_t)(groups[i].mean[k] + 0.5);
    for (size_t i = 0; i < used; i++)
        p->nearest[shades[i].key] = nearest_group(groups, p->count, &shades[i]);
}

palette *palette_choose(const uint8_t *pixels, size_t count)
{
    shade *shades = calloc(KEYS, sizeof *shades);
    palette *p = shades ? calloc(1, sizeof *p) : NULL;
    if (p)
        fill(p, shades, gather_shades(pixels, count, shades));
    free(shades);
    return p;
}
