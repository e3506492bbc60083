/* A plain sans serif. Capitals are 14 units high and small letters 10, and y points up.
 *
 *     M x y                    lifts the pen and moves it
 *     L x y                    a line
 *     C x y x y x y            a cubic Bezier curve
 *     A x y rx ry from to      a line to an arc of an ellipse, and the arc, in degrees
 *     O x y rx ry from to      the arc alone
 */
#include "font.h"

#include <math.h>
#include <stdlib.h>

#include "scalar.h"

#define CAPITAL 14.0f
#define LETTER_GAP 2.1f /* units, between the strokes' edges */
#define CURVE_STEPS 8
#define DEGREES_A_STEP 20

typedef struct glyph {
    float width;
    const char *strokes;
} glyph;

/* clang-format off */
static const glyph GLYPHS[128] = {
    [' '] = {3, ""},
    ['\''] = {0.5f, "M.5 15L0 11"},
    ['!'] = {0.6f, "M.3 14L.3 4.5O.3 .3 .3 .3 0 360"},
    ['"'] = {3.5f, "M.5 15L0 11M3.5 15L3 11"},
    ['#'] = {9, "M3.5 13L2 1M7 13L5.5 1M.5 9.2L9 9.2M0 4.8L8.5 4.8"},
    ['%'] = {11, "O2.2 11 2.2 3 0 360O8.8 3 2.2 3 0 360M9.5 14L1.5 0"},
    ['('] = {3, "M3 15.5C-1 10 -1 2 3 -3.5"},
    [')'] = {3, "M0 15.5C4 10 4 2 0 -3.5"},
    ['*'] = {6, "M3 11L3 4M0 9.3L6 5.7M0 5.7L6 9.3"},
    ['+'] = {7, "M3.5 9.5L3.5 2.5M0 6L7 6"},
    ['/'] = {5, "M5 15L0 -2"},
    [':'] = {0.5f, "O.25 .3 .3 .3 0 360O.25 8.5 .3 .3 0 360"},
    [';'] = {0.8f, "M.8 .8L0 -2.5O.6 8.5 .3 .3 0 360"},
    ['?'] = {6.5f, "O3.2 10.8 3.2 3.2 160 -70L3 4.5O3 .3 .3 .3 0 360"},
    ['_'] = {7, "M0 -2L7 -2"},
    [','] = {0.8f, "M.8 .8L0 -2.5"},
    ['-'] = {4.5f, "M0 5.5L4.5 5.5"},
    ['.'] = {0.5f, "O.25 .3 .3 .3 0 360"},
    ['0'] = {8, "O4 7 4 7 0 360"},
    ['1'] = {7, "M1 11L4.5 14L4.5 0"},
    ['2'] = {8, "O4 10.3 3.7 3.7 160 -35L0 0L8 0"},
    ['3'] = {8, "O3.8 10.7 3.5 3.3 150 -90A3.8 3.7 4.2 3.7 90 -155"},
    ['4'] = {8.5f, "M6.5 0L6.5 14L0 4L8.5 4"},
    ['5'] = {8, "M7.3 14L1.5 14A3.7 4.4 4.3 4.4 132 -148"},
    ['6'] = {8, "O4 4.3 4 4.3 0 360M0 4.3C0 11 2.5 14 6.5 14"},
    ['7'] = {8, "M0 14L8 14L2.8 0"},
    ['8'] = {8, "O4 10.8 3.4 3.2 0 360O4 3.8 4 3.8 0 360"},
    ['9'] = {8, "O4 9.7 4 4.3 0 360M8 9.7C8 3 5.5 0 1.5 0"},
    ['A'] = {11, "M0 0L5.5 14L11 0M1.8 4.4L9.2 4.4"},
    ['B'] = {8.6f, "M0 7.5A4.6 10.75 3.3 3.25 -90 90L0 14L0 0A4.8 3.75 3.8 3.75 -90 90"},
    ['C'] = {10.6f, "O6.3 7 6.3 7 48 312"},
    ['D'] = {10.2f, "M0 0L0 14A3.8 7 6.4 7 90 -90L0 0"},
    ['E'] = {7.6f, "M7.6 14L0 14L0 0L7.6 0M0 7.3L6.8 7.3"},
    ['F'] = {7, "M7.4 14L0 14L0 0M0 7.2L6.6 7.2"},
    ['G'] = {11.2f, "O6.4 7 6.4 7 48 318L11.2 6.6L6.8 6.6"},
    ['H'] = {9.8f, "M0 0L0 14M9.8 0L9.8 14M0 7.3L9.8 7.3"},
    ['I'] = {0.6f, "M.3 0L.3 14"},
    ['J'] = {5.6f, "M5.6 14A2.6 3.4 3 3.4 0 -150"},
    ['K'] = {8.8f, "M0 0L0 14M8.4 14L0 5.2M3 8.2L9 0"},
    ['L'] = {6.8f, "M0 14L0 0L7.2 0"},
    ['M'] = {12.6f, "M0 0L.4 14L6.3 1.5L12.2 14L12.6 0"},
    ['N'] = {10, "M0 0L0 14L10 0L10 14"},
    ['O'] = {12.4f, "O6.2 7 6.2 7 0 360"},
    ['P'] = {8, "M0 0L0 14A4.3 9.9 4 4.1 90 -90L0 5.8"},
    ['Q'] = {12.4f, "O6.2 7 6.2 7 0 360M7.5 3L12.4 -1.8"},
    ['R'] = {8.7f, "M0 0L0 14A4.3 10.2 3.9 3.8 90 -90L0 6.4M4.2 6.4L8.8 0"},
    ['S'] = {8.4f, "M7.8 12.8C5 15 .4 14 .4 10.6C.4 6.8 8.4 8 8.4 3.7C8.4 -.3 3 -.9 0 1.5"},
    ['T'] = {9, "M0 14L10 14M5 14L5 0"},
    ['U'] = {9.8f, "M0 14A4.9 4.8 4.9 4.8 180 360L9.8 14"},
    ['V'] = {10, "M0 14L5.3 0L10.6 14"},
    ['W'] = {15.4f, "M0 14L3.8 0L8 13.5L12.2 0L16 14"},
    ['X'] = {9.6f, "M.3 14L9.6 0M9.3 14L0 0"},
    ['Y'] = {9, "M0 14L5 6L10 14M5 6L5 0"},
    ['Z'] = {9.2f, "M.3 14L9 14L0 0L9.2 0"},
    ['a'] = {7, "M.9 9.1C3 10.6 7 10.6 7 6.6L7 0M7 5.7C3 5.7 0 5.3 0 2.6C0 -.9 5.5 -.7 7 2.8"},
    ['b'] = {7.8f, "M0 15L0 0O3.9 5 3.9 5 0 360"},
    ['c'] = {6.8f, "O4.3 5 4.3 5 52 308"},
    ['d'] = {7.8f, "M7.8 15L7.8 0O3.9 5 3.9 5 0 360"},
    ['e'] = {7.8f, "M0 5.3A4 5 4 5 3 315"},
    ['f'] = {4.8f, "M1.8 0A4.4 12.2 2.6 2.8 180 65M-.3 10L5 10"},
    ['g'] = {7.8f, "O3.9 5.2 3.9 4.8 0 360M7.8 10A3.9 -.8 3.9 3.6 0 -140"},
    ['h'] = {7.2f, "M0 15L0 0M0 6C1 11 7.2 11.6 7.2 6.4L7.2 0"},
    ['i'] = {0.4f, "M.2 0L.2 10M.2 13.9L.2 14.3"},
    ['j'] = {1.6f, "M1.4 10A-.8 -2 2.2 2.4 0 -90M1.4 13.9L1.4 14.3"},
    ['k'] = {6.6f, "M0 15L0 0M6.3 10L0 3.8M2.4 6L6.9 0"},
    ['l'] = {0.4f, "M.2 0L.2 15"},
    ['m'] = {12.4f, "M0 10L0 0M0 6C1 11 6.2 11.6 6.2 6.6L6.2 0M6.2 6C7.2 11 12.4 11.6 12.4 6.6L12.4 0"},
    ['n'] = {7.2f, "M0 10L0 0M0 6C1 11 7.2 11.6 7.2 6.4L7.2 0"},
    ['o'] = {8.4f, "O4.2 5 4.2 5 0 360"},
    ['p'] = {7.8f, "M0 10L0 -4.4O3.9 5 3.9 5 0 360"},
    ['q'] = {7.8f, "M7.8 10L7.8 -4.4O3.9 5 3.9 5 0 360"},
    ['r'] = {4.4f, "M0 10L0 0M0 5.6C.6 8.8 2.4 10.3 4.8 9.9"},
    ['s'] = {6.4f, "M5.9 9.2C3.8 10.6 .2 10.1 .2 7.5C.2 4.6 6.4 5.7 6.4 2.6C6.4 -.3 2.2 -.6 0 1"},
    ['t'] = {5, "M1.7 13A4 2.4 2.3 2.4 180 300M-.3 10L5 10"},
    ['u'] = {7.2f, "M7.2 10L7.2 0M7.2 4C6.2 -1 0 -1.6 0 3.6L0 10"},
    ['v'] = {7.4f, "M-.2 10L3.7 0L7.6 10"},
    ['w'] = {12, "M-.2 10L2.8 0L6 9.6L9.2 0L12.2 10"},
    ['x'] = {7, "M.2 10L7 0M6.8 10L0 0"},
    ['y'] = {7.4f, "M-.2 10L3.8 0M7.6 10L3.2 -1.6C2.5 -3.6 1.8 -4.5 .2 -4.3"},
    ['z'] = {6.6f, "M.2 10L6.5 10L0 0L6.6 0"},
};
/* clang-format on */

static const glyph MISSING = {6, "M0 0L0 10L6 10L6 0L0 0"};

typedef struct nib {
    const pen *pen;
    float origin[2], scale, width;
    float x, y; /* units */
} nib;

static void move(nib *n, float x, float y, bool draw)
{
    const float from[2] = {n->origin[0] + n->scale * n->x, n->origin[1] - n->scale * n->y};
    const float to[2] = {n->origin[0] + n->scale * x, n->origin[1] - n->scale * y};
    if (draw)
        pen_stroke(n->pen, from, to, n->width);
    n->x = x;
    n->y = y;
}

static void draw_curve(nib *n, const float v[6])
{
    float x = n->x, y = n->y;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        float t = (float)i / CURVE_STEPS, s = 1 - t;
        float a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
        move(n, a * x + b * v[0] + c * v[2] + d * v[4], a * y + b * v[1] + c * v[3] + d * v[5],
             true);
    }
}

static void draw_arc(nib *n, const float v[6], bool joined)
{
    int steps = (int)(fabsf(v[5] - v[4]) / DEGREES_A_STEP) + 1;
    for (int i = 0; i <= steps; i++) {
        float angle = (float)radians(lerp(v[4], v[5], (float)i / (float)steps));
        move(n, v[0] + v[2] * cosf(angle), v[1] + v[3] * sinf(angle), joined || i > 0);
    }
}

void font_sign(const pen *p, const char *strokes, const float origin[2], float height, float width)
{
    nib n = {p, {origin[0], origin[1]}, height / CAPITAL, width, 0, 0};
    while (*strokes) {
        char command = *strokes++, *end;
        float v[6];
        for (int k = 0; k < (command == 'M' || command == 'L' ? 2 : 6); k++, strokes = end)
            v[k] = strtof(strokes, &end);
        if (command == 'M' || command == 'L')
            move(&n, v[0], v[1], command == 'L');
        else if (command == 'C')
            draw_curve(&n, v);
        else
            draw_arc(&n, v, command == 'A');
    }
}

static const glyph *next_glyph(const char **text)
{
    unsigned char first = (unsigned char)*(*text)++;
    while (((unsigned char)**text & 0xc0) == 0x80)
        ++*text;
    return first < COUNT_OF(GLYPHS) && GLYPHS[first].strokes ? &GLYPHS[first] : &MISSING;
}

static float gap_of(const lettering *style)
{
    return LETTER_GAP * style->height / CAPITAL + style->spacing;
}

static float advance_of(const lettering *style, const glyph *g)
{
    return g->width * style->height / CAPITAL + style->weight + gap_of(style);
}

float font_width(const lettering *style, const char *text)
{
    float width = 0;
    while (*text)
        width += advance_of(style, next_glyph(&text));
    return larger(width - gap_of(style), 0);
}

void font_write(const pen *p, const lettering *style, const char *text, float left, float baseline,
                float spread)
{
    /* The foot of each letter lies on a pixel's edge, which keeps small ones sharp. */
    float origin[2] = {left + style->weight / 2, roundf(baseline) - style->weight / 2};
    while (*text) {
        const glyph *g = next_glyph(&text);
        font_sign(p, g->strokes, origin, style->height, style->weight + 2 * spread);
        origin[0] += advance_of(style, g);
    }
}
