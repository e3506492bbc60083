/* The pen, the lettering and the placing of names. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "test.h"
#include "worldgen/font.h"
#include "worldgen/labels.h"

#define SIDE 64

static const view PAGE = {.size = {SIDE, SIDE}, .pixel_x = 1, .pixel_y = 1};

static pen blank_page(const view *v)
{
    return (pen){.view = v, .coverage = test_alloc(SIDE * SIDE, sizeof(float))};
}

static double ink_on(const pen *p)
{
    double sum = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++)
        sum += p->coverage[i];
    return sum;
}

TEST(a_stroke_covers_its_area_at_any_angle)
{
    for (int i = 0; i < 12; i++) {
        pen p = blank_page(&PAGE);
        const float from[2] = {10.3f, 10.6f};
        const float to[2] = {from[0] + 40 * cosf(0.13f * (float)i),
                             from[1] + 40 * sinf(0.13f * (float)i)};
        pen_stroke(&p, from, to, 3);
        EXPECT(fabs(ink_on(&p) - (120 + acos(-1) * 2.25)) < 3, "%g", ink_on(&p));
    }
}

TEST(a_line_takes_the_short_way_over_a_seam)
{
    view wrapped = PAGE;
    wrapped.wraps = true;
    pen p = blank_page(&wrapped);
    pen_point a = pen_point_at(&p, (const double[]){60, 0, 20.5}, 1);
    pen_point b = pen_point_at(&p, (const double[]){4, 0, 20.5}, 1);
    pen_join(&p, &a, &b);
    EXPECT(p.coverage[20 * SIDE] == 1 && p.coverage[20 * SIDE + 63] == 1 && ink_on(&p) < 10);
}

TEST(every_letter_differs_from_the_others_and_keeps_to_its_box)
{
    static const char LETTERS[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789',-.?";
    const lettering style = {20, 2, 0};
    pen pages[sizeof LETTERS];
    for (size_t i = 0; LETTERS[i]; i++) {
        const char text[2] = {LETTERS[i], 0};
        pages[i] = blank_page(&PAGE);
        font_write(&pages[i], &style, text, 10, 40, 0);
        EXPECT(ink_on(&pages[i]) > 3, "%s", text);
        float right = 10 + font_width(&style, text);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                EXPECT(pages[i].coverage[y * SIDE + x] < 0.5f ||
                           (x >= 8 && (float)x < right + 1.5f && y >= 16 && y < 47),
                       "%s", text);
        for (size_t k = 0; k < i; k++) {
            double difference = 0;
            for (size_t n = 0; n < SIDE * SIDE; n++)
                difference += fabsf(pages[i].coverage[n] - pages[k].coverage[n]);
            EXPECT(difference > 1, "%c and %c", LETTERS[i], LETTERS[k]);
        }
    }
}

TEST(names_cover_no_sign_and_no_other_name)
{
    label_space space;
    label_box boxes[200];
    size_t count = 0, names = 0;
    EXPECT(labels_open(&space, PAGE.size));
    const float *clutter = blank_page(&PAGE).coverage;
    for (uint64_t i = 0; i < 100; i++) {
        float x = (float)(lw_random(1, 0, i) % 640) / 10,
              y = (float)(lw_random(2, 0, i) % 640) / 10;
        label_box sign = {x - 1, y - 1, x + 1, y + 1};
        if (!labels_is_free(&space, sign))
            continue;
        labels_take(&space, boxes[count++] = sign);
        bool placed = labels_place(&space, sign, 12.5f, 4.2f, clutter, &boxes[count]);
        count += placed;
        names += placed;
    }
    free(space.taken);
    EXPECT(names > 15);
    for (const label_box *a = boxes; a < boxes + count; a++) {
        EXPECT(a->left >= 0 && a->top >= 0 && a->right <= SIDE && a->bottom <= SIDE);
        for (const label_box *b = boxes; b < a; b++)
            EXPECT(a->left >= b->right || b->left >= a->right || a->top >= b->bottom ||
                   b->top >= a->bottom);
    }
}
