/* Shaded relief after Imhof: light from the north-west with fill from either side, the large forms
 * shown as well as the small, and valleys a little darker than ridges.
 *
 * Slopes are exaggerated until the picture's own mean slope is a set one, so that a valley in
 * 30 m cells and a planet in 50 km cells both read. */
#include <math.h>
#include <string.h>

#include "canvas.h"

#define LAND_SLOPE 0.56f
#define SEA_FLOOR_SLOPE 0.14f
/* Gentle land gets somewhat less than the full slope, so that it still looks gentler. */
#define ADAPTATION 0.93f
/* The large forms are those wider than this share of the picture. */
#define LARGE_FORM 0.007
#define LARGE_FORM_WEIGHT 0.25f
#define VALLEY_SHADE 0.08f

typedef struct lamp {
    float right, down, up, weight;
} lamp;

/* Unit directions: north-west at 40 degrees, west-south-west and north-north-east at 50. */
static const lamp LAMPS[] = {{-0.542f, -0.542f, 0.643f, 0.60f},
                             {-0.621f, 0.166f, 0.766f, 0.22f},
                             {0.166f, -0.621f, 0.766f, 0.18f}};

static float light_on(float slope_right, float slope_down)
{
    /* Cliffs are eased, so that they keep some detail. */
    float steepness = sqrtf(slope_right * slope_right + slope_down * slope_down);
    float eased = 1 / (1 + 0.3f * steepness), lit = 0, level = 0;
    for (size_t i = 0; i < COUNT_OF(LAMPS); i++) {
        const lamp *l = &LAMPS[i];
        float facing = l->up - eased * (slope_right * l->right + slope_down * l->down);
        lit += l->weight * larger(facing, 0);
        level += l->weight * l->up;
    }
    float tilt = 1 + 0.6f * eased * eased * steepness * steepness;
    return lit / (level * sqrtf(tilt));
}

/* Turns a gradient a pixel into one a metre. A globe's rim is seen edge on. */
static inline void slope_at(const view *v, const float *heights, uint32_t x, uint32_t y,
                            float stretch, float slope[2])
{
    float normal[3] = {0, 0, 1};
    if (v->projection == VIEW_GLOBE)
        view_globe_normal(v, x, y, normal);
    raster_gradient(v, heights, x, y, slope);
    slope[0] *= normal[2] * stretch / (float)v->pixel_x;
    slope[1] *= normal[2] / (float)v->pixel_y;
}

/* Over the sea or over the land. Steep pixels count for more than in a plain mean, since wide
 * plains should not drive the mountains to black and white. */
static float typical_slope(const canvas *c, const float *heights, bool sea)
{
    enum {
        STEP = 3
    };
    const view *v = &c->view;
    double sum = 0, weights = 0;
    for (uint32_t y = 0; y < v->size.height; y += STEP) {
        float stretch = view_row_stretch(v, y);
        for (uint32_t x = 0; x < v->size.width; x += STEP) {
            float s[2];
            if ((c->channels[CHANNEL_SEA][(size_t)y * v->size.width + x] > 0.5f) != sea)
                continue;
            slope_at(v, heights, x, y, stretch, s);
            float steepness = sqrtf(s[0] * s[0] + s[1] * s[1]), weight = sqrtf(steepness) / stretch;
            sum += weight * steepness;
            weights += weight;
        }
    }
    return weights > 0 ? (float)(sum / weights) : 0;
}

void shading_light(canvas *c)
{
    const view *v = &c->view;
    const float *height = c->channels[CHANNEL_HEIGHT], *depth = c->channels[CHANNEL_DEPTH];
    float *large = c->river;
    double across = fmax(v->size.width * v->pixel_x, v->size.height * v->pixel_y);
    double large_form = fmax(LARGE_FORM * across, 2 * c->world->shape.spacing);
    memcpy(large, height, (size_t)v->size.width * v->size.height * sizeof *large);
    raster_blur(v, large, large_form, c->spare);

    float land = typical_slope(c, height, false), floor_slope = typical_slope(c, depth, true);
    float land_gain = land > 0 ? powf(LAND_SLOPE / land, ADAPTATION) : 0;
    float floor_gain = floor_slope > 0 ? -SEA_FLOOR_SLOPE / floor_slope : 0;
    float ridge_gain = land > 0 ? 8 / (land * (float)large_form) : 0;

    for (uint32_t y = 0; y < v->size.height; y++) {
        float stretch = view_row_stretch(v, y);
        for (uint32_t x = 0; x < v->size.width; x++) {
            size_t i = (size_t)y * v->size.width + x;
            float small[2], broad[2];
            if (c->channels[CHANNEL_SEA][i] == 1) {
                slope_at(v, depth, x, y, stretch, small);
                c->light[i] = lerp(1, light_on(floor_gain * small[0], floor_gain * small[1]), 0.6f);
                continue;
            }
            slope_at(v, height, x, y, stretch, small);
            slope_at(v, large, x, y, stretch, broad);
            float ridge = ridge_gain * (height[i] - large[i]);
            c->light[i] = light_on(land_gain * (small[0] + LARGE_FORM_WEIGHT * broad[0]),
                                   land_gain * (small[1] + LARGE_FORM_WEIGHT * broad[1])) +
                          VALLEY_SHADE * ridge / (1 + fabsf(ridge));
        }
    }
}
