/* Prints the towns' signs and names. The largest choose first, and whatever finds no room is left
 * out, so that a map of any size stays legible. */
#include <math.h>

#include "sheet.h"

/* Square units of the picture for each name, so that the land still shows between them. */
#define ROOM_A_NAME 14000.0f
/* The largest places get their signs before any name is placed. */
#define LEADING_SHARE 0.5f
/* A ruin is named if it had this share of the people that the largest place has. */
#define GREAT_RUIN 0.05

/* Lengths are in the sheet's units. */
typedef struct town_style {
    float radius, rim;
    lettering letters;
} town_style;

static const town_style STYLES[] = {
    [LW_RANK_RUIN] = {2.6f, 0, {8, 0.95f, 0.6f}},
    [LW_RANK_CAMP] = {1, 0, {8, 1, 0}},
    [LW_RANK_HAMLET] = {1.4f, 0, {8, 1, 0}},
    [LW_RANK_VILLAGE] = {2.7f, 1, {8.5f, 1.1f, 0}},
    [LW_RANK_TOWN] = {4.3f, 1.3f, {11, 1.5f, 0}},
    [LW_RANK_CITY] = {5.6f, 1.5f, {14.5f, 2.1f, 0.4f}},
};

static const char ANCHOR[] = "M0 5L0 -6M-3 3L3 3O0 -1 5.5 5 195 345O0 6.3 1.2 1.2 0 360";
#define ANCHOR_HEIGHT 9.0f
#define HALO 1.6f

static const town_style *style_of(uint32_t rank)
{
    return &STYLES[rank < COUNT_OF(STYLES) ? rank : LW_RANK_CITY];
}

static bool shows_anchor(uint32_t rank, uint32_t features)
{
    return rank >= LW_RANK_VILLAGE && (features & LW_TOWN_PORT);
}

static label_box grown(label_box box, float margin)
{
    return (label_box){box.left - margin, box.top - margin, box.right + margin,
                       box.bottom + margin};
}

static label_box sign_box(const sheet *s, uint32_t rank, const float at[2])
{
    return grown((label_box){at[0], at[1], at[0], at[1]}, (style_of(rank)->radius + 1) * s->unit);
}

/* Three dots, as is the custom. */
static void print_ruin(sheet *s, const float centre[2], label_box box)
{
    static const float DOTS[3][2] = {{0, -1.7f}, {-1.8f, 1.4f}, {1.8f, 1.4f}};
    for (int halo = 1; halo >= 0; halo--) {
        for (int i = 0; i < 3; i++) {
            const float at[2] = {centre[0] + DOTS[i][0] * s->unit,
                                 centre[1] + DOTS[i][1] * s->unit};
            pen_spot(&s->pen, at, (halo ? 1.9f : 1) * s->unit, false);
        }
        sheet_ink_box(s, box, halo ? PAPER : RUIN_INK, halo ? 0.55f : 1);
    }
}

static void print_anchor(sheet *s, const float at[2], label_box box)
{
    for (int halo = 1; halo >= 0; halo--) {
        font_sign(&s->pen, ANCHOR, at, ANCHOR_HEIGHT * s->unit, (halo ? 3.6f : 1.2f) * s->unit);
        sheet_ink_box(s, grown(box, 4 * s->unit), halo ? PAPER : PORT_INK, halo ? 0.8f : 1);
    }
}

void towns_print_sign(sheet *s, uint32_t rank, uint32_t features, const float centre[2])
{
    const town_style *style = style_of(rank);
    label_box box = grown(sign_box(s, rank, centre), 2 * s->unit);
    bool square = rank >= LW_RANK_CITY;
    if (rank == LW_RANK_RUIN && (features & LW_TOWN_PORT)) {
        print_anchor(s, centre, box);
        return;
    }
    if (rank == LW_RANK_RUIN) {
        print_ruin(s, centre, box);
        return;
    }
    pen_spot(&s->pen, centre, (style->radius + 0.9f) * s->unit, square);
    sheet_ink_box(s, box, PAPER, 0.6f);
    pen_spot(&s->pen, centre, style->radius * s->unit, square);
    sheet_ink_box(s, box, features & LW_TOWN_MARKET && style->rim == 0 ? MARKET_INK : BLACK_INK, 1);
    if (style->rim > 0) {
        pen_spot(&s->pen, centre, (style->radius - style->rim) * s->unit, square);
        sheet_ink_box(s, box, features & LW_TOWN_MARKET ? MARKET_INK : PAPER, 1);
    }
}

static bool find_pixel(const sheet *s, const lw_settlement_town *town, float at[2])
{
    return view_project(s->pen.view, town->position, at);
}

static bool place_sign(sheet *s, const lw_settlement_town *town)
{
    float at[2];
    if (!find_pixel(s, town, at) || !labels_is_free(&s->space, sign_box(s, town->rank, at)))
        return false;
    labels_take(&s->space, sign_box(s, town->rank, at));
    towns_print_sign(s, town->rank, town->rank == LW_RANK_RUIN ? 0 : town->features, at);
    return true;
}

/* A port's anchor follows its name. */
static bool place_name(sheet *s, const lw_settlement_town *town)
{
    lettering letters = style_of(town->rank)->letters;
    letters = (lettering){roundf(letters.height * s->unit + 0.3f),
                          larger(letters.weight * s->unit, 1), letters.spacing * s->unit};
    float at[2], margin = 2 * s->unit, text = font_width(&letters, town->name);
    float anchor = shows_anchor(town->rank, town->features) ? (ANCHOR_HEIGHT + 3) * s->unit : 0;
    float height = letters.height * (1 + FONT_DESCENT) + 2 * margin;
    label_box box;
    find_pixel(s, town, at);
    if (!labels_place(&s->space, sign_box(s, town->rank, at), text + anchor + 2 * margin, height,
                      s->clutter, &box))
        return false;
    float left = box.left + margin, baseline = box.top + margin + 1.1f * letters.height;
    font_write(&s->pen, &letters, town->name, left, baseline, HALO * s->unit);
    sheet_ink_box(s, grown(box, 2 * margin), PAPER, 0.82f);
    font_write(&s->pen, &letters, town->name, left, baseline, 0);
    sheet_ink_box(s, grown(box, 2 * margin), town->rank == LW_RANK_RUIN ? RUIN_INK : BLACK_INK, 1);
    if (anchor > 0) {
        const float middle[2] = {left + text + 0.65f * anchor, baseline - letters.height / 2};
        print_anchor(s, middle, box);
    }
    return true;
}

/* The forest hides a ruin that it has taken back. */
static bool stands_in_ruins(const people *p, const lw_settlement_town *town)
{
    return town->rank == LW_RANK_RUIN && p->states[p->cells[town->cell]].land == LW_LAND_RUIN;
}

void towns_print(sheet *s)
{
    enum {
        MAX_LEADING = 512
    };
    const people *p = s->people;
    float area = (float)s->space.size.width * (float)s->space.size.height;
    float names = area / (ROOM_A_NAME * larger(s->unit * s->unit, 1));
    size_t living = p->info.living_count;
    size_t leading = (size_t)clamp(fminf(LEADING_SHARE * names, (float)living), 0, MAX_LEADING);
    bool shown[MAX_LEADING];
    for (size_t i = 0; i < leading; i++)
        shown[i] = place_sign(s, &p->towns[i]);
    for (size_t i = 0; i < p->town_count; i++) {
        const lw_settlement_town *town = &p->towns[i];
        if (town->rank == LW_RANK_RUIN && !stands_in_ruins(p, town))
            continue;
        if (!(i < leading ? shown[i] : place_sign(s, town)))
            continue;
        if (town->rank == LW_RANK_RUIN
                ? town->peak_population > GREAT_RUIN * p->towns[0].peak_population
                : names >= 1)
            names -= place_name(s, town) ? 1.0f : 0;
    }
}
