/* Draws two small maps as text: ridged hills from a grid, and continents from splats. */
#include <math.h>
#include <stdio.h>
#include <world/noise.h>

enum {
    WIDTH = 78,
    HEIGHT = 22
};

static const double pi = 3.141592653589793;

/* Values from `low` to `high` get darker marks. */
static void draw(const float *values, float low, float high)
{
    static const char marks[] = " .:-=+*#%@";
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        float share = fminf(fmaxf((values[i] - low) / (high - low), 0), 1);
        putchar(marks[(int)(share * 9)]);
        if (i % WIDTH == WIDTH - 1)
            putchar('\n');
    }
    putchar('\n');
}

static lw_status sample_hills(float *values, lw_error *error)
{
    lw_noise_desc desc;
    lw_noise_desc_init(&desc, sizeof desc);
    desc.seed = 42;
    desc.dimensions = 2;
    desc.fractal = LW_FRACTAL_RIDGED;
    desc.octaves = 5;
    desc.scale = 900;

    lw_noise_grid_desc box;
    lw_noise_grid_desc_init(&box, sizeof box);
    box.count[0] = WIDTH;
    box.count[1] = HEIGHT;
    box.step[0] = 30;
    box.step[1] = 60; /* A character is twice as tall as it is wide. */

    lw_noise *noise = NULL;
    lw_status status = lw_noise_create(NULL, &desc, &noise, error);
    if (status == LW_OK)
        status = lw_noise_grid(noise, &box, values, error);
    lw_noise_destroy(noise);
    return status;
}

static lw_status sample_continents(float *values, lw_error *error)
{
    static double directions[3 * WIDTH * HEIGHT];
    double *next = directions;
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            double latitude = pi * (0.5 - (row + 0.5) / HEIGHT);
            double longitude = 2 * pi * (column + 0.5) / WIDTH;
            *next++ = cos(latitude) * sin(longitude);
            *next++ = sin(latitude);
            *next++ = cos(latitude) * cos(longitude);
        }
    }

    lw_splat_desc desc;
    lw_splat_desc_init(&desc, sizeof desc);
    desc.seed = 42;
    desc.size_exponent = 1;

    lw_splat *splat = NULL;
    lw_status status = lw_splat_create(NULL, &desc, &splat, error);
    if (status == LW_OK)
        status = lw_splat_points(splat, directions, WIDTH * HEIGHT, values);
    lw_splat_destroy(splat);
    return status;
}

int main(void)
{
    static float hills[WIDTH * HEIGHT], continents[WIDTH * HEIGHT];
    lw_error error = {0};
    if (sample_hills(hills, &error) != LW_OK || sample_continents(continents, &error) != LW_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    draw(hills, -0.5f, 0.9f);
    draw(continents, 0, 2.5f);
    return 0;
}
