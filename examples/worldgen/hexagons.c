/* A hex map shows its tiles: each has one colour and an outline, over the smooth relief. */
#include <math.h>
#include <stdlib.h>

#include "canvas.h"

/* Outlines dim the light by this much, and more on the sea, which is dark already. They fade out
 * on tiles too small to carry them. */
#define OUTLINE_SHADE 0.32f
#define SEA_OUTLINE 1.4f
#define SMALLEST_OUTLINED 3.0f
#define FULLY_OUTLINED 12.0f

/* The directions to three of a pointy hexagon's neighbours; the others are their opposites. */
static const double SIDES[3][2] = {{1, 0}, {0.5, 0.86602540378443865}, {-0.5, 0.86602540378443865}};

/* Gives the centre of the tile across a position's nearest side, and returns the metres to that
 * side, which are negative beyond the map's ragged edge. */
static double nearest_side(const canvas *c, uint32_t cell, const double position[3],
                           double across[3])
{
    const lw_surface_info *shape = &c->world->shape;
    lw_surface_positions(c->world->surface, cell, 1, across);
    double dx = position[0] - across[0], dz = position[2] - across[2];
    if (shape->wrap & LW_WRAP_X)
        dx -= shape->width * floor(dx / shape->width + 0.5);
    if (shape->wrap & LW_WRAP_Z)
        dz -= shape->depth * floor(dz / shape->depth + 0.5);
    int flat = shape->kind == LW_SURFACE_HEX_FLAT, best = 0;
    double out[3];
    for (int k = 0; k < 3; k++) {
        out[k] = dx * SIDES[k][flat] + dz * SIDES[k][!flat];
        best = fabs(out[k]) > fabs(out[best]) ? k : best;
    }
    double step = copysign(shape->cell_size_x, out[best]);
    across[0] += step * SIDES[best][flat];
    across[2] += step * SIDES[best][!flat];
    return shape->cell_size_x / 2 - fabs(out[best]);
}

static float tile_value(const canvas *c, channel ch, uint32_t cell)
{
    float value = c->painted[cell].values[ch];
    return ch == CHANNEL_SEA || ch == CHANNEL_LAKE ? (value > 0 ? 1.0f : 0.0f) : value;
}

/* `cells` has room for two rows: each pixel's tile, then the tile across its nearest side. */
static lw_status draw_row(canvas *c, uint32_t y, uint32_t *cells, lw_error *error)
{
    size_t width = c->view.size.width;
    double *across = c->positions + 3 * width;
    float *inset = c->spare, pixel = (float)c->view.pixel_x;
    view_row_positions(&c->view, y, c->positions);
    lw_status status = lw_surface_locate(c->world->surface, c->positions, width, cells, error);
    for (size_t x = 0; x < width && status == LW_OK; x++)
        inset[x] = (float)nearest_side(c, cells[x], c->positions + 3 * x, across + 3 * x) / pixel;
    if (status == LW_OK)
        status = lw_surface_locate(c->world->surface, across, width, cells + width, error);

    float tile = (float)c->world->shape.cell_size_x / pixel;
    float shade = OUTLINE_SHADE * ease(SMALLEST_OUTLINED, FULLY_OUTLINED, tile);
    for (size_t x = 0; x < width && status == LW_OK; x++) {
        size_t i = y * width + x;
        float other = inset[x] < 0 ? 0 : clamp(0.5f - inset[x], 0, 1);
        for (channel ch = 0; ch < CHANNEL_COUNT; ch++)
            c->channels[ch][i] =
                lerp(tile_value(c, ch, cells[x]), tile_value(c, ch, cells[width + x]), other);
        float outline = clamp(1 + tile / 120 - fabsf(inset[x]), 0, 1);
        outline *= lerp(1, SEA_OUTLINE, c->channels[CHANNEL_SEA][i]);
        float relief = lerp(c->light[i], 1, c->channels[CHANNEL_SEA][i]);
        c->light[i] = lerp(1, relief, 0.7f) - shade * outline;
        c->light[i] = lerp(c->light[i], 0, clamp(-inset[x], 0, 1));
    }
    return status;
}

bool hexagons_draw(canvas *c, report *why)
{
    uint32_t *cells = calloc(c->view.size.width, 2 * sizeof *cells);
    bool ok = cells || FAIL(why, "out of memory for the map");
    lw_error error;
    for (uint32_t y = 0; ok && y < c->view.size.height; y++)
        ok = succeeded(draw_row(c, y, cells, &error), &error, why);
    free(cells);
    return ok;
}
