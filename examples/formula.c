/* Draws a formula of x and z as a PNG, in grey or as shaded land with the sea below 0.
 *
 *     example_formula FORMULA [FILE [grey|land [METRES]]]
 *
 * The picture shows the square from the origin, 1024 m wide by default. */
#include "formats/png.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <world/noise.h>

enum {
    SIDE = 512,
    PIXELS = SIDE * SIDE
};

static float heights[PIXELS];
static uint8_t pixels[3 * PIXELS];

/* Light from the north-west on the slope at a pixel: 1 where it is level. */
static double light_at(int pixel, double step)
{
    double east = pixel % SIDE > 0 ? (heights[pixel] - heights[pixel - 1]) / step : 0;
    double south = pixel >= SIDE ? (heights[pixel] - heights[pixel - SIDE]) / step : 0;
    return 0.3 + 0.7 * fmax(1 + 0.8 * (east + south), 0) / sqrt(1 + east * east + south * south);
}

static void paint(bool as_land, double step)
{
    static const double shallow[] = {96, 168, 200}, deep[] = {24, 66, 124};
    static const double low_land[] = {196, 180, 132}, high_land[] = {226, 200, 164};
    float low = heights[0], high = heights[0];
    for (int i = 0; i < PIXELS; i++) {
        low = fminf(low, heights[i]);
        high = fmaxf(high, heights[i]);
    }
    for (int i = 0; i < PIXELS; i++) {
        bool sea = heights[i] < 0;
        double share = heights[i] / (sea ? low : fmaxf(high, 1e-30f));
        for (int channel = 0; channel < 3; channel++) {
            double from = (sea ? shallow : low_land)[channel],
                   to = (sea ? deep : high_land)[channel];
            double colour = (from + (to - from) * sqrt(share)) * (sea ? 1 : light_at(i, step));
            double grey = high > low ? 255 * (heights[i] - low) / (high - low) : 128;
            pixels[3 * i + channel] = (uint8_t)fmin(as_land ? colour : grey, 255);
        }
    }
    printf("values run from %g to %g\n", low, high);
}

static bool write_picture(const char *path)
{
    buffer png = {0};
    FILE *file = png_encode(pixels, PNG_PIXELS_RGB8, SIDE, SIDE, &png) ? fopen(path, "wb") : NULL;
    bool written = file && fwrite(png.bytes, 1, png.size, file) == png.size;
    written = file && fclose(file) == 0 && written;
    buffer_free(&png);
    if (!written)
        fprintf(stderr, "cannot write %s\n", path);
    return written;
}

int main(int argc, char **argv)
{
    lw_formula_desc desc;
    lw_formula_desc_init(&desc, sizeof desc);
    desc.dimensions = 2;
    desc.text = argc > 1 ? argv[1] : "fbm(octaves=8, scale=300) + 0.3 - distance(512, 512) / 1000";

    lw_noise_grid_desc box;
    lw_noise_grid_desc_init(&box, sizeof box);
    box.count[0] = box.count[1] = SIDE;
    box.step[0] = box.step[1] = (argc > 4 ? strtod(argv[4], NULL) : 1024) / SIDE;
    if (!(box.step[0] > 0) ||
        (argc > 3 && strcmp(argv[3], "grey") != 0 && strcmp(argv[3], "land") != 0)) {
        fprintf(stderr, "usage: %s FORMULA [FILE [grey|land [METRES]]]\n", argv[0]);
        return 2;
    }

    lw_error error;
    lw_formula *formula;
    int failed = lw_formula_create(NULL, &desc, &formula, &error) ||
                 lw_formula_grid(formula, &box, heights, &error);
    lw_formula_destroy(formula);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    paint(argc > 3 && strcmp(argv[3], "land") == 0, box.step[0]);
    return !write_picture(argc > 2 ? argv[2] : "formula.png");
}
