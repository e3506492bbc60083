/* A sheet: a raster of the channels over part of the ground, read as a quadratic B-spline.
 *
 * A flat surface is one sheet, a sphere is the six faces of a cube, and each region is one more.
 * Later sheets lie over earlier ones and fade out toward their own edges, so no seam shows. */
#ifndef LWI_SHEET_H
#define LWI_SHEET_H

#include "core/vec3.h"
#include "terrain/formula.h"

#define LWI_BYTE_CHANNELS (LWI_CHANNELS - LWI_ROOM)
#define LWI_SHEET_LEVELS 32

/* Texels beyond each edge of a surface, in which the sharpening's own edge dies away. */
#define LWI_APRON 6

/* K for each metre of altitude. Sheets hold the temperature as it would be at the sea. */
#define LWI_LAPSE 0.0065

typedef struct lwi_texel {
    float ground;
    uint16_t ruggedness;
    uint8_t bytes[LWI_BYTE_CHANNELS];
} lwi_texel;

/* A channel is its stored number times `step`, plus `least`. */
typedef struct lwi_coding {
    double step, least;
} lwi_coding;

static const lwi_coding lwi_codings[LWI_CHANNELS] = {
    {1, 0},         {1.0 / 65535, 0}, {1.0 / 255, 0}, {1.0 / 255, 0}, {0.5, -70}, {20, 0},
    {1.0 / 255, 0}, {16, 0},          {1.0 / 255, 0}, {1.0 / 255, 0}, {1, 0},     {1, 0}};

static inline double lwi_texel_number(const lwi_texel *texel, int channel)
{
    return channel == LWI_GROUND       ? (double)texel->ground
           : channel == LWI_RUGGEDNESS ? (double)texel->ruggedness
                                       : (double)texel->bytes[channel - LWI_ROOM];
}

/* Where a sheet lies. It is saved as it is.
 *
 * A position in texels is the sheet's middle, plus `scale` times a projection. On flat ground that
 * is the offset from `centre`. On a sphere it is up . axes / (bias + up . centre): gnomonic for a
 * bias of 0, and stereographic for 1. */
typedef struct lwi_sheet_place {
    lwi_vec3 centre, axes[2];
    double bias, scale[2];
    double horizon; /* The sheet has no weight where up . centre is less. */
    /* Its weight is 0 `margin` texels inside its outermost ones, and 1 after `fade` more. With a
     * fade of 0 it has full weight everywhere, and its edge runs on. */
    double margin, fade;
    /* A region's rivers know nothing of the relief that is added to the sheets under it. That is
     * left out there, and returns over this many texels beyond the region's edge. */
    double calm;
    double cell; /* Metres across the cells that it was made from. */
    uint32_t size[2];
} lwi_sheet_place;

/* The least and the most of each channel that shapes the ground, in stored numbers. */
typedef struct lwi_hull {
    float low[LWI_SHAPING_CHANNELS], high[LWI_SHAPING_CHANNELS];
} lwi_hull;

typedef struct lwi_sheet {
    lwi_sheet_place place;
    lwi_texel *texels;
    /* Its height is what the cells were too coarse to hold. Where it `occurs` less, as in its
     * valleys, the types have less room. */
    lwi_type *relief;
    /* A pyramid, in which level k has a hull for each square of 4 << k texels a side. */
    lwi_hull *hulls;
    size_t first_hull[LWI_SHEET_LEVELS];
} lwi_sheet;

static inline double lwi_sheet_middle(const lwi_sheet_place *place, int axis)
{
    return (place->size[axis] - 1.0) / 2;
}

/* Makes the terrain's sheets, without their hulls. Both sources may be NULL. */
lw_status lwi_sheets_create(lw_terrain *terrain, const lw_planet *planet, const lw_surface *surface,
                            lw_error *error);

/* Raises the sheets where the sea would cover a land cell's centre. The terrain must be whole but
 * for its hulls. */
void lwi_sheets_dry_land(lw_terrain *terrain, const lw_planet *planet, const lw_surface *surface);

/* A texel for each cell, from whichever layers there are. Free it with lwi_free(). */
lw_status lwi_survey(lw_context *context, const lw_surface *surface, lwi_texel **cells,
                     lw_error *error);
lwi_texel lwi_plain_texel(void);

lw_status lwi_sheet_build_hulls(lw_context *context, lwi_sheet *sheet, lw_error *error);
/* A hull of at least the texels from `first` to `last` along each axis. */
lwi_hull lwi_sheet_hull(const lwi_sheet *sheet, const uint32_t first[2], const uint32_t last[2]);

#endif
