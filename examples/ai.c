/* A day in a town on one long street: a plot of who is doing what by the hour, as text and in
 * ai.png, and why one of them does what he does in the evening. */
#include <world/ai.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/file.h"
#include "formats/png.h"
#include "worldgen/font.h"

#define HOUR ((int64_t)3600000000)

enum {
    PEOPLE = 120,
    STREET = 2000, /* Metres. */
    PLOT_WIDTH = 60,
    SAMPLES_AN_HOUR = 30, /* Each is a column of the picture, */
    PERSON = 2,           /* and a person is so many of its pixels. */
    MARGIN = 36,
    KEY = MARGIN + 24 * SAMPLES_AN_HOUR + 14,
    WIDTH = KEY + 80,
    BASE = MARGIN + PERSON * PEOPLE,
    HEIGHT = BASE + MARGIN
};

static lw_error error;

static void check(lw_status status)
{
    if (status != LW_OK) {
        fprintf(stderr, "%s: %s\n", lw_status_name(status), error.message);
        exit(1);
    }
}

static lw_roads *lay_street(void)
{
    lw_roads *roads;
    uint64_t ends[2];
    check(lw_roads_create(NULL, NULL, &roads, &error));
    check(lw_roads_add_nodes(roads, (double[]){0, 0, 0, STREET, 0, 0}, NULL, 2, ends, &error));
    lw_roads_line_desc street;
    lw_roads_line_desc_init(&street, sizeof street);
    street.from = ends[0];
    street.to = ends[1];
    check(lw_roads_add_lines(roads, &street, 1, NULL, &error));
    return roads;
}

static uint64_t build(lw_traffic *traffic, double along)
{
    lw_traffic_building_desc desc;
    lw_traffic_building_desc_init(&desc, sizeof desc);
    desc.door[0] = along;
    desc.door[2] = 10;
    uint64_t building;
    check(lw_traffic_add_buildings(traffic, &desc, 1, &building, &error));
    return building;
}

static uint64_t add_soul(lw_ai *ai, const char *kind, uint64_t building, int64_t money)
{
    lw_ai_soul_desc desc;
    lw_ai_soul_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.building = building;
    uint64_t soul;
    check(lw_ai_add_souls(ai, &desc, 1, &soul, &error));
    check(lw_ai_add_goods(ai, "money", &soul, &money, 1, &error));
    return soul;
}

static void populate(lw_ai *ai, lw_traffic *traffic, uint64_t people[PEOPLE])
{
    uint64_t works = build(traffic, 0.1 * STREET), bakery = add_soul(ai, "bakery", works, 50000);
    for (int i = 1; i <= 2; i++) {
        uint64_t shop = add_soul(ai, "shop", build(traffic, 0.4 * i * STREET), 9000);
        check(lw_ai_set_links(ai, "supplier", &shop, &bakery, 1, &error));
    }
    for (int i = 0; i < PEOPLE; i++) {
        uint64_t home = build(traffic, STREET * (i + 0.5) / PEOPLE);
        people[i] = add_soul(ai, "townsperson", home, 200);
        check(lw_ai_set_links(ai, "home", &people[i], &home, 1, &error));
        check(lw_ai_set_links(ai, "workplace", &people[i], &works, 1, &error));
        check(lw_ai_set_links(ai, "employer", &people[i], &bakery, 1, &error));
        check(lw_ai_add_goods(ai, "bread", &people[i], &(int64_t){4 + i % 5}, 1, &error));
    }
}

static const struct {
    const char *action;
    char sign;
    uint8_t colour[3];
} doings[] = {{"sleep", 'z', {52, 66, 112}}, {"rest", '.', {150, 185, 215}},
              {"eat", 'o', {90, 165, 95}},   {"queue", '$', {140, 80, 160}},
              {"go", '>', {205, 65, 50}},    {"work", '#', {235, 190, 95}}};

#define DOINGS (sizeof doings / sizeof *doings)

static void tally(const lw_ai *ai, const uint64_t people[PEOPLE], int counts[DOINGS])
{
    for (int i = 0; i < PEOPLE; i++) {
        lw_ai_soul soul;
        check(lw_ai_get_soul(ai, people[i], &soul, sizeof soul));
        for (size_t j = 0; soul.action && j < DOINGS; j++)
            counts[j] += strcmp(soul.action, doings[j].action) == 0;
    }
}

static void plot(int hour, const int counts[DOINGS])
{
    int total = 0, sum = 0, drawn = 0;
    for (size_t j = 0; j < DOINGS; j++)
        total += counts[j];
    printf("%02d:00 ", hour);
    for (size_t j = 0; total > 0 && j < DOINGS; j++) {
        for (sum += counts[j]; drawn < (sum * PLOT_WIDTH + total / 2) / total; drawn++)
            putchar(doings[j].sign);
    }
    putchar('\n');
}

static uint8_t pixels[HEIGHT][WIDTH][3];

static void fill(int left, int top, int width, int height, const uint8_t colour[3])
{
    for (int i = 0; i < width * height; i++)
        memcpy(pixels[top + i / width][left + i % width], colour, 3);
}

static void draw_column(int column, const int counts[DOINGS])
{
    /* Each is drawn up to the top, so the few who are between two actions leave no gap. */
    for (int j = 0, bottom = BASE; j < (int)DOINGS; bottom -= PERSON * counts[j++]) {
        if (counts[j] > 0)
            fill(MARGIN + column, MARGIN, 1, bottom - MARGIN, doings[j].colour);
    }
}

static bool finish_picture(const char *path)
{
    static float coverage[HEIGHT * WIDTH];
    const pen nib = {.view = &(view){.size = {WIDTH, HEIGHT}}, .coverage = coverage};
    const lettering style = {10, 1.3f, 0.6f};
    font_write(&nib, &style, "What the townspeople are doing, by the hour", MARGIN, MARGIN - 12, 0);
    for (int hour = 0; hour <= 24; hour += 2) {
        char text[8];
        snprintf(text, sizeof text, "%d", hour);
        float left = (float)(MARGIN + hour * SAMPLES_AN_HOUR) - font_width(&style, text) / 2;
        font_write(&nib, &style, text, left, BASE + 18, 0);
    }
    for (int j = 0, line = BASE; j < (int)DOINGS; j++, line -= 20) {
        fill(KEY, line - 12, 12, 12, doings[j].colour);
        font_write(&nib, &style, doings[j].action, KEY + 18, (float)line - 1, 0);
    }
    for (int i = 0; i < 3 * HEIGHT * WIDTH; i++) {
        uint8_t *value = &pixels[i / 3 / WIDTH][i / 3 % WIDTH][i % 3];
        *value = (uint8_t)((float)*value * (1 - 0.85f * coverage[i / 3]));
    }
    buffer png = {0};
    bool ok = png_encode(pixels, PNG_PIXELS_RGB8, WIDTH, HEIGHT, &png) &&
              file_write_all(path, png.bytes, png.size);
    buffer_free(&png);
    return ok;
}

int main(void)
{
    lw_roads *roads = lay_street();
    lw_ai_desc desc;
    lw_ai_desc_init(&desc, sizeof desc);
    desc.tick = 1000000;
    lw_traffic_desc rules;
    lw_traffic_desc_init(&rules, sizeof rules);
    rules.roads = roads;
    check(lw_traffic_create(NULL, &rules, &desc.traffic, &error));
    lw_ai *ai;
    check(lw_ai_create(NULL, &desc, &ai, &error));
    const char *content = lw_ai_built_in(0);
    check(lw_ai_read_json(ai, content, strlen(content), &error));
    uint64_t people[PEOPLE];
    populate(ai, desc.traffic, people);

    for (size_t j = 0; j < DOINGS; j++)
        printf("%c %s%s", doings[j].sign, doings[j].action, j + 1 < DOINGS ? "   " : "\n");
    memset(pixels, 255, sizeof pixels);
    char why[4096];
    for (int hour = 0; hour < 24; hour++) {
        int counts[DOINGS] = {0};
        for (int sample = 1; sample <= SAMPLES_AN_HOUR; sample++) {
            check(lw_ai_advance(ai, hour * HOUR + sample * HOUR / SAMPLES_AN_HOUR, &error));
            int now[DOINGS] = {0};
            tally(ai, people, now);
            draw_column(hour * SAMPLES_AN_HOUR + sample - 1, now);
            for (size_t j = 0; j < DOINGS; j++)
                counts[j] += now[j];
        }
        plot(hour, counts);
        if (hour == 17)
            check(lw_ai_explain(ai, people[PEOPLE / 2], why, sizeof why, NULL, &error));
    }
    printf("\n%s", why);

    lw_ai_destroy(ai);
    lw_traffic_destroy(desc.traffic);
    lw_roads_destroy(roads);
    return !finish_picture("ai.png");
}
