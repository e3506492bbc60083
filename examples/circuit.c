/* Runs two cities, bankrupts the main employer in one, and plots the migration, with maps of that
 * city's pollution and crime. It writes circuit.png, and the city's circuit as circuit.dot. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <world/world.h>

#include "formats/file.h"
#include "formats/png.h"
#include "worldgen/font.h"

enum {
    MONTHS = 72,
    FAILURE_MONTH = 12,
    SIDE = 280, /* Pixels along a map. */
    MARGIN = 40,
    PLOT_LEFT = 60,
    PLOT_WIDTH = 420,
    WIDTH = PLOT_LEFT + PLOT_WIDTH + 2 * SIDE + 60,
    HEIGHT = SIDE + 2 * MARGIN
};

#define THOUSANDS 100.0 /* Of people in each city. */
#define MAP_METRES 8000.0
#define CITY_SPACING 50000.0

/* So many of a type, spread over a square whose middle is (x, z) km from the city's. */
static const struct district {
    const char *type;
    int count;
    double x, z, km;
} districts[] = {
    {"factory", 1, 2, 1.8, 0},
    {"steel mill", 2, 1.6, 1, 1.6},
    {"mine", 2, 2.6, -2, 1.2},
    {"lower class home", 14, 0.3, 0.6, 3},
    {"middle class home", 6, -1, -1, 2.6},
    {"upper class home", 2, -2.4, -1.8, 1},
    {"farm", 2, -3, 3, 1},
    {"warehouse", 1, -2, 2, 0},
    {"mill", 1, -1.6, 2, 0},
    {"grocery", 4, -0.4, 0, 3},
    {"shop", 2, -0.4, 0, 2},
    {"restaurant", 2, -1, -1, 2},
    {"police station", 3, -1, -0.8, 2.4},
    {"park", 3, -1.6, -1.2, 2.6},
    {"school", 2, -0.6, -0.4, 2},
    {"hospital", 1, -0.4, -0.4, 0},
    {"museum", 1, -1, -1, 0},
};

static lw_error error;
static uint8_t pixels[HEIGHT][WIDTH][3];
static float coverage[HEIGHT * WIDTH];
static const view page = {.size = {WIDTH, HEIGHT}};
static const pen nib = {.view = &page, .coverage = coverage};
static const uint8_t black[3] = {40, 40, 40}, grey[3] = {215, 215, 215}, red[3] = {200, 50, 35},
                     green[3] = {30, 140, 70}, blue[3] = {35, 95, 190};

static void check(lw_status status)
{
    if (status != LW_OK) {
        fprintf(stderr, "%s: %s\n", lw_status_name(status), error.message);
        exit(1);
    }
}

/* ---- The economy ---- */

/* Gives the city, and its factory in `employer`. */
static uint64_t found_city(lw_circuit *circuit, uint64_t earth, double x, uint64_t *employer)
{
    lw_circuit_block_desc block;
    lw_circuit_block_desc_init(&block, sizeof block);
    block.type = "city";
    block.parent = earth;
    block.position[0] = x;
    uint64_t city;
    check(lw_circuit_add_blocks(circuit, &block, 1, &city, &error));
    for (size_t d = 0; d < sizeof districts / sizeof *districts; d++) {
        const struct district *district = &districts[d];
        for (int i = 0; i < district->count; i++) {
            uint64_t bits = lw_random(1, d, (uint64_t)i);
            double u = (double)(bits % 1000) - 500, v = (double)((bits >> 32) % 1000) - 500;
            block.type = district->type;
            block.parent = city;
            block.scale = THOUSANDS / district->count;
            block.filled = 0.87;
            block.position[0] = x + district->x * 1000 + district->km * u;
            block.position[2] = district->z * 1000 + district->km * v;
            check(lw_circuit_add_blocks(circuit, &block, 1, d == 0 ? employer : NULL, &error));
        }
    }
    return city;
}

static bool write_graph(const lw_circuit *circuit, uint64_t city)
{
    size_t size;
    check(lw_circuit_write_graphviz(circuit, city, NULL, 0, &size, &error));
    char *text = malloc(size);
    check(text ? lw_circuit_write_graphviz(circuit, city, text, size, NULL, &error)
               : LW_ERROR_MEMORY);
    bool ok = file_write_all("circuit.dot", text, size - 1);
    free(text);
    return ok;
}

/* ---- The picture ---- */

static void tint(uint8_t pixel[3], const uint8_t colour[3], double share)
{
    for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(pixel[c] + (colour[c] - pixel[c]) * share + 0.5);
}

/* Colours what has been drawn since the last call. */
static void ink(const uint8_t colour[3])
{
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        if (coverage[i] > 0)
            tint(pixels[i / WIDTH][i % WIDTH], colour, coverage[i]);
        coverage[i] = 0;
    }
}

static void label(const char *text, float left, float baseline)
{
    font_write(&nib, &(lettering){10, 1.3f, 0.6f}, text, left, baseline, 0);
}

static void draw_map(const lw_circuit *circuit, const char *plane, const char *title, int left,
                     double half, const uint8_t below_zero[3])
{
    for (int y = 0; y < SIDE; y++) {
        double positions[SIDE][3], values[SIDE];
        for (int x = 0; x < SIDE; x++) {
            positions[x][0] = ((x + 0.5) / SIDE - 0.5) * MAP_METRES;
            positions[x][1] = 0;
            positions[x][2] = ((y + 0.5) / SIDE - 0.5) * MAP_METRES;
        }
        check(lw_circuit_sample(circuit, plane, positions[0], SIDE, values, &error));
        for (int x = 0; x < SIDE; x++) {
            uint8_t *pixel = pixels[MARGIN + y][left + x];
            tint(pixel, grey, 0.3);
            tint(pixel, values[x] > 0 ? red : below_zero,
                 fabs(values[x]) / (fabs(values[x]) + half));
        }
    }
    label(title, (float)left, MARGIN - 12);
}

static void plot_point(int month, double thousands, float point[2])
{
    point[0] = PLOT_LEFT + PLOT_WIDTH * (float)month / MONTHS;
    point[1] = MARGIN + SIDE * (float)((120 - thousands) / 40);
}

static void plot_line(int month, double from, int next_month, double to, float width)
{
    float a[2], b[2];
    plot_point(month, from, a);
    plot_point(next_month, to, b);
    pen_stroke(&nib, a, b, width);
}

static void draw_plot(double people[2][MONTHS + 1])
{
    char text[32];
    float at[2];
    for (int thousands = 80; thousands <= 120; thousands += 10)
        plot_line(0, thousands, MONTHS, thousands, 1);
    plot_line(FAILURE_MONTH, 80, FAILURE_MONTH, 120, 1);
    ink(grey);
    for (int city = 0; city < 2; city++) {
        for (int month = 0; month < MONTHS; month++)
            plot_line(month, people[city][month], month + 1, people[city][month + 1], 2.5f);
        plot_point(MONTHS - 22, people[city][MONTHS] + (city ? 1.5 : -3), at);
        label(city ? "The other city" : "The stricken city", at[0], at[1]);
        ink(city ? blue : red);
    }
    for (int thousands = 80; thousands <= 120; thousands += 10) {
        plot_point(0, thousands, at);
        snprintf(text, sizeof text, "%d", thousands);
        label(text, at[0] - 34, at[1] + 5);
    }
    for (int year = 0; year * 12 <= MONTHS; year++) {
        plot_point(year * 12, 80, at);
        snprintf(text, sizeof text, "%d", year);
        label(text, at[0] - 4, at[1] + 20);
    }
    label("Thousands of people, by year. A factory fails in year 1", PLOT_LEFT, MARGIN - 12);
    ink(black);
}

int main(void)
{
    lw_circuit_desc desc;
    lw_circuit_desc_init(&desc, sizeof desc);
    desc.beat_length *= 6; /* Coarser than the usual hour, to be quick. */
    lw_circuit *circuit;
    check(lw_circuit_create(NULL, &desc, &circuit, &error));
    lw_circuit_block_desc block;
    lw_circuit_block_desc_init(&block, sizeof block);
    block.type = "world";
    uint64_t earth, cities[2], employers[2];
    check(lw_circuit_add_blocks(circuit, &block, 1, &earth, &error));
    for (int i = 0; i < 2; i++)
        cities[i] = found_city(circuit, earth, i * CITY_SPACING, &employers[i]);
    lw_circuit_connect_desc wiring;
    lw_circuit_connect_desc_init(&wiring, sizeof wiring);
    wiring.neighbours = 0; /* People move between the cities, but goods do not. */
    check(lw_circuit_connect(circuit, &wiring, &error));

    static const uint8_t white[3] = {255, 255, 255};
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        tint(pixels[i / WIDTH][i % WIDTH], white, 1);
    double people[2][MONTHS + 1];
    for (int month = 0; month <= MONTHS; month++) {
        check(lw_circuit_advance(circuit, desc.year_length / 12 * month, NULL, NULL, &error));
        for (int i = 0; i < 2; i++) {
            lw_circuit_census census;
            check(lw_circuit_get_census(circuit, cities[i], NULL, &census, sizeof census));
            people[i][month] = (double)census.people / LW_CIRCUIT_UNIT / 1000;
            if (month % 12 == 0)
                printf("year %d, city %d: %.0f people, %.0f%% in work\n", month / 12, i,
                       people[i][month] * 1000, census.employment * 100);
        }
        if (month == FAILURE_MONTH) {
            draw_map(circuit, "pollution", "Pollution and parks before", WIDTH - 2 * SIDE - 40,
                     0.02, green);
            check(lw_circuit_adjust(circuit, LW_CIRCUIT_OPEN, &employers[0], (double[]){0}, 1,
                                    &error));
        }
        if (month == FAILURE_MONTH + 12)
            draw_map(circuit, "crime", "Crime and police a year after", WIDTH - SIDE - 20, 0.015,
                     blue);
    }
    ink(black);
    draw_plot(people);

    buffer png = {0};
    bool ok = png_encode(pixels, PNG_PIXELS_RGB8, WIDTH, HEIGHT, &png) &&
              file_write_all("circuit.png", png.bytes, png.size) && write_graph(circuit, cities[0]);
    buffer_free(&png);
    lw_circuit_destroy(circuit);
    return !ok;
}
