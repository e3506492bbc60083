/* A map for each day, of who has heard of the killing. */
#include "news_world.h"

#include "formats/apng.h"
#include "formats/file.h"
#include "worldgen/font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CELL 72 /* Pixels between markets. */
#define HEADING 34
#define WIDTH (COLUMNS * CELL)
#define HEIGHT (ROWS * CELL + HEADING + 28)
#define PIXELS ((size_t)WIDTH * HEIGHT)
#define MOST_LINES (2 * MARKETS)

static const uint8_t road[3] = {196, 180, 150}, ink[3] = {60, 50, 45};
static const uint8_t unaware[3] = {150, 165, 175}, aware[3] = {200, 40, 30};

struct film {
    uint8_t *pixels; /* The frames, and then the map that they share. */
    uint32_t frames;
    view view;
    pen pen;
};

/* Lays what the pen has drawn on a frame, and wipes it. */
static void lay(film *f, uint8_t *frame, const uint8_t tint[3])
{
    for (size_t i = 0; i < PIXELS; i++) {
        float share = f->pen.coverage[i];
        if (share == 0)
            continue;
        for (size_t k = 3 * i; k < 3 * i + 3; k++)
            frame[k] = (uint8_t)((float)frame[k] + share * (float)(tint[k % 3] - frame[k]));
        f->pen.coverage[i] = 0;
    }
}

static void project(const double position[3], float pixel[2])
{
    pixel[0] = (float)(position[0] / SPACING * CELL);
    pixel[1] = (float)(position[2] / SPACING * CELL + HEADING);
}

static void draw_map(film *f, const country *c, uint8_t *map)
{
    for (size_t k = 0; k < 3 * PIXELS; k++)
        map[k] = (uint8_t)(248 - 7 * (k % 3));
    lw_roads_line lines[MOST_LINES];
    size_t count = 0;
    lw_roads_list_lines(c->roads, lines, sizeof *lines, COUNT_OF(lines), &count);
    for (size_t i = 0; i < count; i++) {
        double ends[6];
        float from[2], to[2];
        lw_roads_positions(c->roads, (lw_roads_place[]){{lines[i].from, 0}, {lines[i].to, 0}}, 2,
                           ends);
        project(ends, from);
        project(ends + 3, to);
        pen_stroke(&f->pen, from, to, lines[i].kind ? 5 : 1.5f);
    }
    lay(f, map, road);
    const lettering small = {7.5f, 1, 0.3f};
    for (int i = 0; i < MARKETS; i++) {
        lw_news_subject market = subject_of(c, c->markets[i]);
        float at[2];
        project(market.position, at);
        font_write(&f->pen, &small, market.name, at[0] - font_width(&small, market.name) / 2,
                   at[1] + 26, 0);
    }
    font_write(&f->pen, &(lettering){9, 1.1f, 0.3f},
               "Red has heard. A disc is an innkeeper, a ring the residents, a square a merchant "
               "on the road.",
               14, HEIGHT - 10, 0);
    lay(f, map, ink);
}

static bool has_heard(const country *c, uint64_t person)
{
    size_t links = 0;
    lw_news_trace(c->news, person, c->killing, NULL, 0, 0, &links);
    return links > 0;
}

/* Draws those who have heard, or those who have not, and counts them. */
static tally draw_people(film *f, const country *c, bool heard)
{
    tally drawn = {0};
    float at[2];
    for (int i = 0; i < MARKETS; i++) {
        project(subject_of(c, c->markets[i]).position, at);
        if (has_heard(c, c->keepers[i]) == heard) {
            pen_spot(&f->pen, at, i == SCENE ? 9 : 6.5f, false);
            drawn.inns++;
        }
        int count = 0;
        for (int k = 0; k < RESIDENTS_EACH; k++)
            count += has_heard(c, c->residents[i * RESIDENTS_EACH + k]) == heard;
        for (int k = 0; k < count; k++) {
            float turn = ((float)k + 0.5f) * (heard ? 6.2832f : -6.2832f) / RESIDENTS_EACH;
            pen_spot(&f->pen, (float[]){at[0] + 13 * sinf(turn), at[1] - 13 * cosf(turn)}, 1.7f,
                     false);
        }
        drawn.residents += count;
    }
    for (int i = 0; i < MERCHANTS; i++) {
        lw_news_subject merchant = subject_of(c, c->merchants[i]);
        const lw_news_subject from = subject_of(c, merchant.at);
        project(merchant.position, at);
        if (merchant.position[0] != from.position[0] && has_heard(c, merchant.id) == heard)
            pen_spot(&f->pen, at, 2.5f, true);
    }
    return drawn;
}

film *film_begin(uint32_t frames)
{
    film *f = calloc(1, sizeof *f);
    if (!f)
        fail("out of memory");
    f->frames = frames;
    f->view.size = (extent){WIDTH, HEIGHT};
    f->pen = (pen){.view = &f->view, .coverage = calloc(PIXELS, sizeof(float))};
    f->pixels = calloc(frames + 1, 3 * PIXELS);
    if (!f->pixels || !f->pen.coverage)
        fail("out of memory");
    return f;
}

tally film_add_day(film *f, const country *c, int day)
{
    uint8_t *map = f->pixels + 3 * PIXELS * f->frames,
            *frame = f->pixels + 3 * PIXELS * (size_t)day;
    if (day == 0)
        draw_map(f, c, map);
    memcpy(frame, map, 3 * PIXELS);
    draw_people(f, c, false);
    lay(f, frame, unaware);
    tally heard = draw_people(f, c, true);
    lay(f, frame, aware);
    char title[96];
    snprintf(title, sizeof title, "On day %d, %d of %d inns know that Fred killed Joe", day,
             heard.inns, MARKETS);
    font_write(&f->pen, &(lettering){13, 1.6f, 0.4f}, title, 14, 26, 0);
    lay(f, frame, ink);
    return heard;
}

void film_finish(film *f, const char *path)
{
    animation frames = {f->pixels, WIDTH, HEIGHT, f->frames, 1200, 600, 0};
    buffer bytes = {0};
    FILE *file = apng_encode(&frames, &bytes) ? file_open(path, true) : NULL;
    bool written = file && fwrite(bytes.bytes, 1, bytes.size, file) == bytes.size;
    written = file && fclose(file) == 0 && written;
    buffer_free(&bytes);
    free(f->pixels);
    free(f->pen.coverage);
    free(f);
    if (!written) {
        char message[512];
        snprintf(message, sizeof message, "cannot write %s", path);
        fail(message);
    }
}
