/* Lays the land's use over its natural colour, as a patchwork.
 *
 * The picture is cut into parcels about scattered points, and each takes the state of the cell
 * under its point and a tone of its own. That hides the cells' grid, whatever their size. A hex map
 * is meant to show its tiles, so there a parcel gives only the tone. */
#include <math.h>
#include <stdlib.h>

#include "canvas.h"

/* Of a cell that holds many parcels: how far off each may look for its state. */
#define STRAY 0.3
#define LEAST_PARCEL 3.0   /* pixels */
#define PARCELS_A_CELL 3.5 /* along its side */

typedef struct parcel {
    float x, y, tone; /* pixels, and from -1 to 1 */
    uint32_t cell;
} parcel;

typedef struct patchwork {
    parcel *parcels;
    uint32_t columns, rows;
    float wash, stray;   /* a share, and pixels */
    float side;          /* pixels */
    const float *forest; /* each cell's share before people came */
} patchwork;

static float share_of(uint64_t bits)
{
    return (float)(bits & 0xffff) / 0x10000;
}

static void scatter(const canvas *c, patchwork *p)
{
    for (size_t i = 0; i < (size_t)p->columns * p->rows; i++) {
        uint64_t bits = lw_random(0, 0, i);
        size_t column = i % p->columns, row = i / p->columns;
        parcel *here = &p->parcels[i];
        here->x = ((float)column + 0.1f + 0.8f * share_of(bits)) * p->side;
        here->y = ((float)row + 0.1f + 0.8f * share_of(bits >> 16)) * p->side;
        here->tone = 2 * share_of(bits >> 32) - 1;
        double position[3];
        view_position(&c->view, larger(here->x + p->stray * (2 * share_of(bits >> 48) - 1), 0),
                      larger(here->y + p->stray * (2 * share_of(bits >> 8) - 1), 0), position);
        lw_surface_locate(c->people->surface, position, 1, &here->cell, NULL);
    }
}

/* Gives a pixel's two nearest parcels, and returns the second's share of it. Distance is counted
 * along two slanted axes, which gives parcels straight sides and square corners. */
static float find_parcels(const patchwork *p, float x, float y, const parcel *nearest[2])
{
    uint32_t column = (uint32_t)(x / p->side), row = (uint32_t)(y / p->side);
    float least[2] = {INFINITY, INFINITY};
    nearest[0] = nearest[1] = p->parcels;
    for (uint32_t r = row - (row > 0); r <= row + 1 && r < p->rows; r++) {
        for (uint32_t k = column - (column > 0); k <= column + 1 && k < p->columns; k++) {
            const parcel *here = &p->parcels[(size_t)r * p->columns + k];
            float dx = here->x - x, dy = here->y - y;
            float distance = larger(fabsf(0.92f * dx + 0.39f * dy), fabsf(0.92f * dy - 0.39f * dx));
            int place = distance < least[0] ? 0 : 1;
            if (distance < least[1]) {
                least[1] = least[0];
                nearest[1] = nearest[0];
                least[place] = distance;
                nearest[place] = here;
            }
        }
    }
    return clamp(0.5f - (least[1] - least[0]) / 2, 0, 0.5f);
}

static void cover_row(canvas *c, const patchwork *p, uint32_t y, uint32_t *tiles)
{
    const people *who = c->people;
    if (tiles) {
        view_row_positions(&c->view, y, c->positions);
        lw_surface_locate(who->surface, c->positions, c->view.size.width, tiles, NULL);
    }
    for (uint32_t x = 0; x < c->view.size.width; x++) {
        size_t i = (size_t)y * c->view.size.width + x;
        if (c->channels[CHANNEL_SEA][i] >= 1)
            continue;
        float *red = &c->channels[CHANNEL_RED][i], *green = &c->channels[CHANNEL_GREEN][i];
        float *blue = &c->channels[CHANNEL_BLUE][i];
        const parcel *nearest[2];
        float second = find_parcels(p, (float)x + 0.5f, (float)y + 0.5f, nearest);
        colour used[2];
        for (int k = 0; k < 2; k++) {
            uint32_t cell = tiles ? tiles[x] : nearest[k]->cell;
            used[k] =
                used_land_colour((colour){*red, *green, *blue}, &who->states[who->cells[cell]],
                                 p->forest ? p->forest[cell] : 0, nearest[k]->tone);
        }
        colour seen = colour_mix(colour_mix(used[0], used[1], second), PAPER, p->wash);
        c->light[i] = lerp(c->light[i], 1, p->wash);
        *red = seen.red;
        *green = seen.green;
        *blue = seen.blue;
    }
}

bool parcels_draw(canvas *c, report *why)
{
    const view *v = &c->view;
    double cell = c->people->shape.spacing / v->pixel_y;
    patchwork p = {.side = (float)fmax(cell / PARCELS_A_CELL, LEAST_PARCEL)};
    p.stray = (float)(STRAY * fmax(cell - LEAST_PARCEL, 0));
    p.wash = c->people->town_count > 0 && v->projection == VIEW_FLAT ? WASH : 0;
    p.columns = (uint32_t)((float)v->size.width / p.side) + 1;
    p.rows = (uint32_t)((float)v->size.height / p.side) + 1;
    p.parcels = calloc((size_t)p.columns * p.rows, sizeof *p.parcels);
    p.forest = surface_layer(c->people->surface, "forest", LW_LAYER_F32);
    uint32_t *tiles = calloc(v->size.width, sizeof *tiles);
    bool ok = (p.parcels && tiles) || FAIL(why, "out of memory for the fields");
    if (ok)
        scatter(c, &p);
    for (uint32_t y = 0; ok && y < v->size.height; y++)
        cover_row(c, &p, y, world_has_hexagons(c->world) ? tiles : NULL);
    free(p.parcels);
    free(tiles);
    return ok;
}
