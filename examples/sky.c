/* Draws the night sky over Tikal and a dusk there, and prints a week of its weather.
 *
 *     example_sky [STARS.csv [WIDTH]]
 *
 * Without a catalogue the stars come from the seed. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <world/sky.h>

#include "formats/file.h"
#include "formats/png.h"

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)
#define MINUTE INT64_C(60000000)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define MAX_WIDTH 4096
#define DUSK_PANELS 6
#define CONTRAST 1.45 /* As a film has. */

/* Times count from the start of 2000, in Greenwich. Tikal's clocks are six hours behind. */
#define NIGHT (154 * DAY + 6 * HOUR)
#define EVENING (156 * DAY + 24 * HOUR + 30 * MINUTE)

/* Part of a picture: a stereographic view, in linear light where 1 is nearly white. */
typedef struct panel {
    float *pixels;
    int width, height;
    double azimuth, reach; /* Of its middle, and the radians from there to either side. */
} panel;

static double pixels_a_unit(const panel *on)
{
    return on->width / (2 * tan(on->reach / 2));
}

/* The horizon lies just above the bottom edge. */
static double horizon_row(const panel *on)
{
    return 0.94 * on->height;
}

static void direction_at(const panel *on, int column, int row, float *direction)
{
    double right = (column + 0.5 - on->width / 2.0) / pixels_a_unit(on);
    double up = (horizon_row(on) - row - 0.5) / pixels_a_unit(on);
    double ahead = (1 - right * right - up * up) / 2;
    direction[0] = (float)(right * cos(on->azimuth) + ahead * sin(on->azimuth));
    direction[1] = (float)up;
    direction[2] = (float)(right * sin(on->azimuth) - ahead * cos(on->azimuth));
}

/* Spreads a point's light over a few pixels, and more of them if it is bright. */
static void draw_point(const panel *on, double x, double y, double z, const float *lux, double gain)
{
    double ahead = x * sin(on->azimuth) - z * cos(on->azimuth), unit = pixels_a_unit(on);
    if (ahead < -0.5 || lux[1] <= 0)
        return;
    double column =
        on->width / 2.0 + (x * cos(on->azimuth) + z * sin(on->azimuth)) / (1 + ahead) * unit;
    double row = horizon_row(on) - y / (1 + ahead) * unit;
    double strength = lux[1] * gain * unit * unit / 4; /* Over a pixel's solid angle. */
    double spread = fmin(0.5 + 0.2 * log1p(strength / 3), 2);
    for (int r = (int)fmax(row - 12, 0); r < fmin(row + 12, horizon_row(on)); r++) {
        for (int k = (int)fmax(column - 12, 0); k < fmin(column + 12, on->width); k++) {
            double away = hypot(k + 0.5 - column, r + 0.5 - row) / spread;
            double share = exp(-away * away / 2) / (2 * PI * spread * spread);
            for (int c = 0; c < 3; c++)
                on->pixels[3 * (r * on->width + k) + c] +=
                    (float)(strength * share * lux[c] / lux[1]);
        }
    }
}

static lw_status draw_glow(const lw_sky *sky, const lw_sky_view_desc *view, const panel *on,
                           double gain, lw_error *error)
{
    static float directions[3 * MAX_WIDTH], galaxy[3 * MAX_WIDTH];
    lw_status status = LW_OK;
    size_t width = (size_t)on->width;
    for (int row = 0; row < on->height && status == LW_OK; row++) {
        float *line = on->pixels + 3 * width * (size_t)row;
        for (int column = 0; column < on->width; column++)
            direction_at(on, column, row, directions + 3 * (size_t)column);
        status = lw_sky_colours(sky, view, directions, width, line, error);
        if (status == LW_OK)
            status = lw_sky_milky_way(sky, view, directions, width, galaxy, error);
        for (size_t i = 0; i < 3 * width; i++)
            line[i] = row > horizon_row(on) ? 0 : (float)((line[i] + galaxy[i]) * gain);
    }
    return status;
}

static lw_status draw_sky(const lw_sky *sky, const lw_sky_view_desc *view, const panel *on,
                          lw_error *error)
{
    lw_sky_light light;
    lw_sky_body bodies[1 + LW_SKY_MAX_ORBITS];
    size_t body_count, star_count;
    lw_status status = lw_sky_get_light(sky, view, &light, sizeof light, error);
    if (status == LW_OK)
        status = lw_sky_list_bodies(sky, view, bodies, sizeof *bodies, COUNT_OF(bodies),
                                    &body_count, error);
    if (status == LW_OK)
        status = lw_sky_list_stars(sky, view, light.faintest, NULL, 0, 0, &star_count, error);
    if (status != LW_OK)
        return status;
    /* An eye adapts, but never wholly: the night stays darker than the day. */
    double gain = 0.3 * pow(light.ambient[1], -0.94);
    lw_sky_star *stars = malloc((star_count + 1) * sizeof *stars);
    if (!stars) {
        snprintf(error->message, sizeof error->message, "out of memory");
        return LW_ERROR_MEMORY;
    }
    status = draw_glow(sky, view, on, gain, error);
    if (status == LW_OK)
        status = lw_sky_list_stars(sky, view, light.faintest, stars, sizeof *stars, star_count,
                                   NULL, error);
    for (size_t i = 0; i < star_count && status == LW_OK; i++) {
        const float *at = stars[i].direction;
        draw_point(on, at[0], at[1], at[2], stars[i].light, 4 * gain);
    }
    for (size_t i = 0; i < body_count; i++) {
        const double *at = bodies[i].direction;
        draw_point(on, at[0], at[1], at[2], bodies[i].light, 4 * gain);
    }
    free(stars);
    return status;
}

static lw_status write_picture(const char *path, const float *pixels, int width, int height,
                               lw_error *error)
{
    size_t count = 3 * (size_t)width * (size_t)height;
    uint8_t *bytes = malloc(count);
    for (size_t i = 0; bytes && i < count; i++)
        bytes[i] = (uint8_t)(255 * pow(1 - exp(-(double)pixels[i]), CONTRAST / 2.2) + 0.5);
    buffer png = {0};
    bool good =
        bytes && png_encode(bytes, PNG_PIXELS_RGB8, (uint32_t)width, (uint32_t)height, &png);
    FILE *file = good ? file_open(path, true) : NULL;
    good = file && fwrite(png.bytes, 1, png.size, file) == png.size;
    good = file && fclose(file) == 0 && good;
    buffer_free(&png);
    free(bytes);
    if (good)
        printf("wrote %s\n", path);
    else
        snprintf(error->message, sizeof error->message, "cannot write %s", path);
    return good ? LW_OK : LW_ERROR_IO;
}

/* `pixels` has room for a square picture. */
static lw_status draw_tikal(const lw_sky *sky, float *pixels, int width, lw_error *error)
{
    lw_sky_view_desc view;
    lw_sky_view_desc_init(&view, sizeof view);
    view.latitude = 17.222 * DEGREE;
    view.longitude = -89.624 * DEGREE;
    view.height = 300;
    view.time = NIGHT;
    panel south = {pixels, width, width * 9 / 16, 170 * DEGREE, 72 * DEGREE};
    lw_status status = draw_sky(sky, &view, &south, error);
    if (status == LW_OK)
        status = write_picture("tikal-night.png", pixels, width, south.height, error);

    static const int minutes[DUSK_PANELS] = {-60, -12, 6, 20, 38, 62}; /* From sunset. */
    lw_sky_daylight daylight = {0};
    view.time = EVENING;
    if (status == LW_OK)
        status = lw_sky_get_daylight(sky, &view, &daylight, sizeof daylight, error);
    int height = width / DUSK_PANELS;
    for (int i = 0; i < DUSK_PANELS && status == LW_OK; i++) {
        panel west = {pixels + 3 * (size_t)(i * height * width), width, height, 285 * DEGREE,
                      75 * DEGREE};
        view.time = daylight.sunset + minutes[i] * MINUTE;
        status = draw_sky(sky, &view, &west, error);
    }
    if (status == LW_OK)
        status = write_picture("tikal-dusk.png", pixels, width, height * DUSK_PANELS, error);
    return status;
}

static lw_status print_a_wet_week(lw_error *error)
{
    lw_sky_climate_desc tikal = {
        .size = sizeof tikal,
        .temperature = {22, 23, 25, 27, 28, 28, 27, 27, 27, 26, 24, 22},
        .rainfall = {70, 45, 40, 50, 130, 220, 190, 180, 230, 200, 120, 85},
        .wind_east = -3};
    lw_sky_weather *weather;
    lw_status status = lw_sky_weather_create(NULL, NULL, &weather, error);
    for (int64_t day = 250; day < 257 && status == LW_OK; day++) {
        lw_sky_weather_day total;
        status = lw_sky_weather_days(weather, &tikal, 1, day * DAY, &total, sizeof total, error);
        if (status == LW_OK)
            printf("day %d: %.0f to %.0f C, %.1f mm of rain\n", (int)day, total.coldest,
                   total.warmest, total.rain);
    }
    lw_sky_weather_destroy(weather);
    return status;
}

static lw_status read_catalogue(lw_sky *sky, const char *path, lw_error *error)
{
    buffer text = {0};
    report why = {error->message, sizeof error->message};
    lw_status status = LW_ERROR_IO;
    if (file_read_all(path, LW_SKY_MAX_CSV_BYTES, &text, &why))
        status =
            lw_sky_read_stars_csv(sky, text.size ? (const char *)text.bytes : "", text.size, error);
    if (status != LW_OK)
        report_prefix(&why, path);
    buffer_free(&text);
    return status;
}

int main(int count, char **words)
{
    char *end = "";
    long width = count > 2 ? strtol(words[2], &end, 10) : 240;
    if (count > 3 || *end || width < 16 || width > MAX_WIDTH) {
        fprintf(stderr, "usage: example_sky [STARS.csv [WIDTH from 16 to %d]]\n", MAX_WIDTH);
        return 2;
    }
    lw_error error = {.message = "out of memory"};
    lw_sky_desc desc;
    lw_sky_desc_init(&desc, sizeof desc);
    desc.earth = 1;
    lw_sky *sky = NULL;
    float *pixels = calloc(3 * (size_t)(width * width), sizeof *pixels);
    lw_status status = pixels ? lw_sky_create(NULL, &desc, &sky, &error) : LW_ERROR_MEMORY;
    if (status == LW_OK && count > 1)
        status = read_catalogue(sky, words[1], &error);
    if (status == LW_OK)
        status = draw_tikal(sky, pixels, (int)width, &error);
    if (status == LW_OK)
        status = print_a_wet_week(&error);
    if (status != LW_OK)
        fprintf(stderr, "%s\n", error.message);
    lw_sky_destroy(sky);
    free(pixels);
    return status != LW_OK;
}
