/* Heights from a PNG's pixels. */
#include <math.h>

#include "png.h"
#include "readers.h"

typedef struct pixel {
    uint32_t red, green, blue;
    bool transparent;
} pixel;

static pixel pixel_at(const png_image *image, size_t index)
{
    const uint16_t *s = image->samples + index * image->channels;
    const uint16_t *key = image->transparent_colour;
    bool keyed = image->has_transparent_colour && s[0] == key[0];
    switch (image->colour_type) {
    case PNG_GREY:
        return (pixel){s[0], s[0], s[0], keyed};
    case PNG_GREY_ALPHA:
        return (pixel){s[0], s[0], s[0], s[1] == 0};
    case PNG_RGB:
        return (pixel){s[0], s[1], s[2], keyed && s[1] == key[1] && s[2] == key[2]};
    case PNG_RGBA:
        return (pixel){s[0], s[1], s[2], s[3] == 0};
    default: {
        const uint8_t *entry = image->palette[s[0]];
        return (pixel){entry[0], entry[1], entry[2], entry[3] == 0};
    }
    }
}

/* Luma by Rec. 601, which leaves a grey exactly as it is. */
static float brightness(pixel p)
{
    return (float)((299 * p.red + 587 * p.green + 114 * p.blue) / 1000.0);
}

/* GIS programs mark no data as one transparent value. Where transparent pixels differ they hold
 * relief, and alpha is some other map that a painter kept there. */
static void mark_no_data(const png_image *image, heightmap *map)
{
    size_t count = (size_t)map->columns * map->rows, transparent = 0;
    float value = 0;
    for (size_t i = 0; i < count; i++) {
        if (!pixel_at(image, i).transparent)
            continue;
        if (transparent++ > 0 && map->samples[i] != value)
            return;
        value = map->samples[i];
    }
    for (size_t i = 0; transparent > 0 && i < count; i++)
        if (pixel_at(image, i).transparent)
            map->samples[i] = NAN;
}

static bool take_heights(const png_image *image, bool packed_rgb, heightmap *map, report *why)
{
    map->bit_depth = image->colour_type == PNG_PALETTE ? 8 : image->bit_depth;
    if (packed_rgb && (map->bit_depth != 8 || !(image->colour_type & PNG_RGB)))
        return FAIL(why, "--packed-rgb needs a colour PNG of 8 bits a channel");
    if (!heightmap_allocate(map, image->width, image->height, why))
        return false;
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++) {
        pixel p = pixel_at(image, i);
        map->samples[i] = packed_rgb ? (float)(p.red << 16 | p.green << 8 | p.blue) : brightness(p);
        if (!packed_rgb && !p.transparent && (p.red != p.green || p.green != p.blue))
            map->from_colour = true;
    }
    if (packed_rgb)
        map->bit_depth = 24;
    mark_no_data(image, map);
    return true;
}

bool png_read_heights(const uint8_t *bytes, size_t size, bool packed_rgb, heightmap *map,
                      report *why)
{
    png_image image;
    bool ok = png_decode(bytes, size, &image, why) && take_heights(&image, packed_rgb, map, why);
    png_free(&image);
    return ok;
}
