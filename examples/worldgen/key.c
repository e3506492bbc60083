/* The map's key: the year, what the signs mean, and a scale. A small picture gets the year alone.
 */
#include <math.h>
#include <stdio.h>

#include "sheet.h"

/* In the sheet's units. */
#define MARGIN 14.0f
#define PADDING 12.0f
#define COLUMN 88.0f
#define ROW 17.0f
#define HEADING 24.0f
#define SAMPLE 22.0f
#define ROWS 6
#define COLUMNS 3
/* The key takes at most this share of the picture's width, and of its height. */
#define LARGEST_SHARE 0.27f

typedef enum entry_kind {
    SIGN,
    WAY,
    LAND
} entry_kind;

static const struct {
    const char *text;
    entry_kind kind;
    uint32_t code, features;
} ENTRIES[ROWS * COLUMNS] = {
    {"City", SIGN, LW_RANK_CITY, 0},
    {"Town", SIGN, LW_RANK_TOWN, 0},
    {"Village", SIGN, LW_RANK_VILLAGE, 0},
    {"Hamlet", SIGN, LW_RANK_HAMLET, 0},
    {"Market", SIGN, LW_RANK_TOWN, LW_TOWN_MARKET},
    {"Port", SIGN, LW_RANK_RUIN, LW_TOWN_PORT},
    {"Road", WAY, LW_WAY_ROAD, 0},
    {"Track", WAY, LW_WAY_TRACK, 0},
    {"Path", WAY, LW_WAY_PATH, 0},
    {"Bridge", WAY, LW_WAY_BRIDGE, 0},
    {"Sea lane", WAY, LW_WAY_SEA_LANE, 0},
    {"Ruin", SIGN, LW_RANK_RUIN, 0},
    {"Fields", LAND, LW_LAND_FIELD, 0},
    {"Pasture", LAND, LW_LAND_PASTURE, 0},
    {"Forest", LAND, LW_LAND_FOREST, 0},
    {"Buildings", LAND, LW_LAND_BUILDING, 0},
};

static lettering letters_of(const sheet *s, float height, float weight)
{
    return (lettering){roundf(height * s->unit), larger(weight * s->unit, 1), 0};
}

static bool is_whole(const sheet *s, label_box box)
{
    return box.bottom - box.top > ROWS * ROW * s->unit;
}

static size_t towns_under(const sheet *s, label_box box)
{
    size_t weight = 0;
    for (const lw_settlement_town *t = s->people->towns;
         t < s->people->towns + s->people->town_count; t++) {
        float at[2];
        if (view_project(s->pen.view, t->position, at) && at[0] > box.left && at[0] < box.right &&
            at[1] > box.top && at[1] < box.bottom)
            weight += t->population;
    }
    return weight;
}

bool key_place(sheet *s, label_box *box)
{
    float across = (float)s->space.size.width, down = (float)s->space.size.height;
    float width = roundf((COLUMNS * COLUMN + 2 * PADDING) * s->unit);
    float height = roundf((HEADING + ROWS * ROW + 2 * PADDING) * s->unit);
    float margin = roundf(MARGIN * s->unit);
    bool whole = width <= LARGEST_SHARE * across && height <= LARGEST_SHARE * down &&
                 s->pen.view->projection != VIEW_GLOBE;
    if (!whole) {
        char year[32];
        lettering letters = letters_of(s, 14, 1.9f);
        snprintf(year, sizeof year, "Year %03u", s->people->info.year);
        width = ceilf(font_width(&letters, year) + (2 * PADDING + 4) * s->unit);
        height = roundf((14 + 2 * PADDING) * s->unit);
    }
    /* The year alone stays in one corner, since it may be one frame of many. */
    size_t least = SIZE_MAX;
    for (int corner = 0; corner < (whole ? 4 : 1); corner++) {
        float left = corner % 2 ? across - margin - width : margin;
        float top = corner / 2 ? margin : down - margin - height;
        label_box tried = {left, top, left + width, top + height};
        size_t hidden = towns_under(s, tried);
        if (hidden < least) {
            least = hidden;
            *box = tried;
        }
    }
    if (width > across / 2 || height > down / 4)
        return false;
    labels_take(&s->space, *box);
    return true;
}

static void print_text(sheet *s, label_box box, lettering letters, const char *text, float left,
                       float baseline)
{
    font_write(&s->pen, &letters, text, left, baseline, 0);
    sheet_ink_box(s, box, BLACK_INK, 1);
}

/* In the colour of the commonest state of that kind, leaving aside mills, mines and their like. */
static colour swatch_of(const people *p, uint32_t land)
{
    const lw_settlement_state *commonest = NULL;
    for (const lw_settlement_state *state = p->states; state < p->states + p->info.state_count;
         state++)
        if (state->land == land && !state->features &&
            (!commonest || state->cell_count > commonest->cell_count))
            commonest = state;
    land_cell mild = {.temperature = 10, .moisture = 1, .forest = 0.7f};
    if (!commonest)
        return PAPER;
    return colour_mix(used_land_colour(land_colour(&mild), commonest, mild.forest, 0), PAPER, WASH);
}

static void print_entry(sheet *s, label_box box, size_t i)
{
    size_t column = i / ROWS, row = i % ROWS;
    float u = s->unit, left = box.left + (PADDING + (float)column * COLUMN) * u;
    const float at[2] = {left + SAMPLE / 2 * u,
                         floorf(box.top + (PADDING + HEADING + ((float)row + 0.5f) * ROW) * u) +
                             0.5f};
    if (ENTRIES[i].kind == LAND ||
        ENTRIES[i].code == (ENTRIES[i].kind == WAY ? LW_WAY_SEA_LANE : ~0u)) {
        pen_box(&s->pen, left, at[1] - 5.5f * u, left + SAMPLE * u, at[1] + 5.5f * u);
        sheet_ink_box(
            s, box,
            ENTRIES[i].kind == LAND ? swatch_of(s->people, ENTRIES[i].code) : sea_colour(0.05f), 1);
    }
    if (ENTRIES[i].kind == SIGN)
        towns_print_sign(s, ENTRIES[i].code, ENTRIES[i].features, at);
    if (ENTRIES[i].kind == WAY)
        roads_print_sample(s, ENTRIES[i].code, at, (SAMPLE - 4) * u);
    print_text(s, box, letters_of(s, 9, 1.1f), ENTRIES[i].text, left + (SAMPLE + 6) * u,
               at[1] + 4.5f * u);
}

/* The longest of 1, 2 or 5 times a power of ten that fits in the last column. */
static void print_scale(sheet *s, label_box box)
{
    double most = (COLUMN - 6) * s->unit * s->pen.view->pixel_x;
    double metres = pow(10, floor(log10(most)));
    metres *= most >= 5 * metres ? 5 : most >= 2 * metres ? 2 : 1;
    float u = s->unit, left = roundf(box.right - (PADDING + COLUMN) * u);
    float right = left + (float)(metres / s->pen.view->pixel_x);
    float y = roundf(box.bottom - (PADDING + 3) * u);
    pen_box(&s->pen, left, y - 2, right, y);
    pen_box(&s->pen, left, y - 6 * u, left + 1, y);
    pen_box(&s->pen, right - 1, y - 6 * u, right, y);
    char text[32];
    snprintf(text, sizeof text, metres < 1000 ? "%g m" : "%g km",
             metres < 1000 ? metres : metres / 1000);
    print_text(s, box, letters_of(s, 9, 1.1f), text, left, y - 10 * u);
}

void key_print(sheet *s, label_box box)
{
    pen_box(&s->pen, box.left, box.top, box.right, box.bottom);
    sheet_ink_box(s, box, BLACK_INK, 1);
    pen_box(&s->pen, box.left + 1, box.top + 1, box.right - 1, box.bottom - 1);
    sheet_ink_box(s, box, PAPER, 1);
    char text[64], count[COUNT_TEXT_SIZE];
    float left = box.left + PADDING * s->unit, baseline = box.top + (PADDING + 14) * s->unit;
    snprintf(text, sizeof text, "Year %u", s->people->info.year);
    print_text(s, box, letters_of(s, 14, 1.9f), text, left, baseline);
    if (!is_whole(s, box))
        return;
    lettering small = letters_of(s, 9, 1.1f);
    snprintf(text, sizeof text, "%s people", count_text(s->people->info.population, count));
    print_text(s, box, small, text, box.right - PADDING * s->unit - font_width(&small, text),
               baseline);
    for (size_t i = 0; i < COUNT_OF(ENTRIES) && ENTRIES[i].text; i++)
        print_entry(s, box, i);
    if (s->pen.view->projection == VIEW_FLAT)
        print_scale(s, box);
}
