#include "raster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scalar.h"

/* Columns blurred together, so that memory is read a cache line or more at a time. */
enum {
    STRIP = 256
};

/* A box filter of any width: `whole` pixels either side, and a part of the next. */
typedef struct box {
    int32_t whole;
    double part, scale;
} box;

float *raster_create(const view *v)
{
    return calloc((size_t)v->size.width * v->size.height, sizeof(float));
}

static box box_of_width(double pixels, uint32_t most)
{
    double reach = (fmin(fmax(pixels, 1), most) - 1) / 2;
    return (box){(int32_t)reach, reach - floor(reach), 1 / (2 * reach + 1)};
}

static inline int32_t inside(int32_t index, int32_t count, bool wraps)
{
    if (index < 0)
        return wraps ? index + count : 0;
    return index < count ? index : wraps ? index - count : count - 1;
}

static void blur_row(const float *in, float *out, int32_t count, box b, bool wraps)
{
    double sum = 0;
    for (int32_t i = -b.whole; i <= b.whole; i++)
        sum += in[inside(i, count, wraps)];
    double before = in[inside(-b.whole - 1, count, wraps)];
    for (int32_t i = 0; i < count; i++) {
        double after = in[inside(i + b.whole + 1, count, wraps)];
        out[i] = (float)((sum + b.part * (before + after)) * b.scale);
        before = in[inside(i - b.whole, count, wraps)];
        sum += after - before;
    }
}

static void blur_strip(const float *in, float *out, size_t columns, extent size, box b)
{
    double sums[STRIP] = {0};
    size_t width = size.width;
    int32_t rows = (int32_t)size.height;
    for (int32_t y = -b.whole; y <= b.whole; y++)
        for (size_t x = 0; x < columns; x++)
            sums[x] += in[(size_t)inside(y, rows, false) * width + x];
    for (int32_t y = 0; y < rows; y++, out += width) {
        const float *before = in + (size_t)inside(y - b.whole - 1, rows, false) * width;
        const float *first = in + (size_t)inside(y - b.whole, rows, false) * width;
        const float *after = in + (size_t)inside(y + b.whole + 1, rows, false) * width;
        for (size_t x = 0; x < columns; x++) {
            out[x] = (float)((sums[x] + b.part * (before[x] + after[x])) * b.scale);
            sums[x] += (double)after[x] - first[x];
        }
    }
}

void raster_blur(const view *v, float *values, double metres, float *spare)
{
    size_t width = v->size.width;
    for (uint32_t y = 0; y < v->size.height; y++) {
        double pixels = metres / v->pixel_x * view_row_stretch(v, y);
        if (pixels > 1) {
            box across = box_of_width(pixels, v->size.width);
            blur_row(values + y * width, spare, (int32_t)width, across, v->wraps);
            blur_row(spare, values + y * width, (int32_t)width, across, v->wraps);
        }
    }
    box down = box_of_width(metres / v->pixel_y, v->size.height);
    for (size_t x = 0; metres > v->pixel_y && x < width; x += STRIP) {
        size_t columns = width - x < STRIP ? width - x : STRIP;
        blur_strip(values + x, spare + x, columns, v->size, down);
        blur_strip(spare + x, values + x, columns, v->size, down);
    }
}

/* A value over its gradient is the distance to the region's edge, in pixels. */
void raster_to_coverage(const view *v, float *values, float *spare)
{
    size_t width = v->size.width;
    memcpy(spare, values, width * v->size.height * sizeof *values);
    for (uint32_t y = 0; y < v->size.height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            float g[2], value = spare[y * width + x];
            raster_gradient(v, spare, x, y, g);
            float squared = g[0] * g[0] + g[1] * g[1];
            if (4 * value * value >= squared)
                values[y * width + x] = value > 0 ? 1.0f : 0.0f;
            else
                values[y * width + x] = 0.5f + value / sqrtf(squared);
        }
    }
}
