#include "lettering.h"

#include <stdio.h>

#include "basics.h"
#include "worldgen/font.h"

#define LEADING 1.75f /* capitals' heights from line to line */
#define MARGIN 0.8f   /* likewise, round the text */
#define MOST_LINES 60

typedef struct line {
    char text[200], second[200];
    bool heading;
} line;

/* Takes as many words as fit, and gives what is left. */
static const char *take_line(line *l, const char *text, const lettering *style, float widest)
{
    *l = (line){.heading = *text == '#'};
    text += l->heading;
    size_t length = strcspn(text, "\t\n");
    snprintf(l->text, sizeof l->text, "%.*s", (int)length, text);
    while (font_width(style, l->text) > widest && strrchr(l->text, ' ') > l->text)
        *strrchr(l->text, ' ') = 0;
    text += strlen(l->text);
    if (*text == '\t') {
        length = strcspn(++text, "\n");
        snprintf(l->second, sizeof l->second, "%.*s", (int)length, text);
        text += length;
    }
    return text + (*text == '\n' || *text == ' ');
}

static void write_lines(const pen *p, const lettering *style, const line *lines, int count,
                        bool headings, float column)
{
    for (int i = 0; i < count; i++) {
        float left = MARGIN * style->height;
        float baseline = style->height * (MARGIN + 1 + LEADING * (float)i);
        if (lines[i].heading == headings) {
            font_write(p, style, lines[i].text, left, baseline, 0);
            font_write(p, style, lines[i].second, left + column, baseline, 0);
        }
    }
}

inking letter(const char *text, float size, float widest)
{
    const lettering style = {size, (float)greater(size / 8, 1), 0};
    line *lines = zeros(MOST_LINES, sizeof *lines);
    int count = 0;
    double column = 0, second = 0, width = 0;
    for (; *text && count < MOST_LINES; count++) {
        text = take_line(&lines[count], text, &style, widest);
        double first = font_width(&style, lines[count].text);
        width = greater(width, first);
        column = *lines[count].second ? greater(column, first + 1.5 * size) : column;
        second = greater(second, font_width(&style, lines[count].second));
    }
    inking ink = {NULL, (int)(greater(width, column + second) + 2 * MARGIN * size) + 1,
                  (int)(size * (2 * MARGIN + 1 + LEADING * (float)(count - 1))) + 1};
    size_t pixels = (size_t)ink.width * (size_t)ink.height;
    const view sheet = {.size = {(uint32_t)ink.width, (uint32_t)ink.height}};
    pen plain = {.view = &sheet, .coverage = zeros(pixels, sizeof(float))};
    pen gold = {.view = &sheet, .coverage = zeros(pixels, sizeof(float))};
    write_lines(&plain, &style, lines, count, false, (float)column);
    write_lines(&gold, &style, lines, count, true, (float)column);
    for (size_t i = 0; i < pixels; i++)
        plain.coverage[i] -= gold.coverage[i];
    ink.coverage = plain.coverage;
    free(gold.coverage);
    free(lines);
    return ink;
}
