/* Headerless heightmaps, as Unity and Unreal export them.
 *
 * What the options and the extension leave open is found by trying each layout that fits the
 * file's length: read rightly, ground is far smoother than read wrongly. */
#include <math.h>
#include <string.h>

#include "readers.h"

/* The best layout must be this many times smoother than any other. */
#define CLEAR_MARGIN 1.5
/* Noise has a roughness of about 1.3, and ground of a few dozen cells a side under 0.3. */
#define MAX_ROUGHNESS 0.7
/* Rows cut at the wrong width differ this many times more than columns do. */
#define MAX_ANISOTROPY 8.0
/* Metres. Bytes misread as floats are mostly far larger than this, or tiny. */
#define MAX_FLOAT_HEIGHT 1e7f
#define MIN_FLOAT_HEIGHT 1e-20f

typedef struct layout {
    uint32_t columns, rows, bits;
    bool big_endian;
    /* The mean step to the next cell, over the mean distance from the mean height. */
    double rough_across, rough_down;
} layout;

static float sample_at(const uint8_t *bytes, const layout *l, size_t index)
{
    const uint8_t *at = bytes + index * (l->bits / 8);
    if (l->bits == 8)
        return *at;
    if (l->bits == 16)
        return (float)(l->big_endian ? read_big_u16(at) : read_little_u16(at));
    uint32_t bits = l->big_endian ? read_big_u32(at) : read_little_u32(at);
    float value;
    memcpy(&value, &bits, sizeof value);
    return fabsf(value) < NO_DATA_MAGNITUDE ? value : NAN;
}

static double roughness(const layout *l)
{
    return (l->rough_across + l->rough_down) / 2;
}

static double step_between(float a, float b)
{
    return isnan(a) || isnan(b) ? 0 : fabs((double)a - b);
}

static void measure_roughness(const uint8_t *bytes, layout *l)
{
    size_t count = (size_t)l->columns * l->rows, known = 0;
    double sum = 0, spread = 0, across = 0, down = 0;
    l->rough_across = l->rough_down = INFINITY;
    for (size_t i = 0; i < count; i++) {
        float h = sample_at(bytes, l, i);
        if (fabsf(h) > MAX_FLOAT_HEIGHT || (h != 0 && fabsf(h) < MIN_FLOAT_HEIGHT))
            return;
        sum += isnan(h) ? 0 : h;
        known += !isnan(h);
    }
    if (known == 0)
        return;
    float mean = (float)(sum / (double)known);
    for (size_t i = 0; i < count; i++) {
        float h = sample_at(bytes, l, i);
        spread += step_between(h, mean);
        across += i % l->columns > 0 ? step_between(h, sample_at(bytes, l, i - 1)) : 0;
        down += i >= l->columns ? step_between(h, sample_at(bytes, l, i - l->columns)) : 0;
    }
    l->rough_across = spread > 0 ? across / spread : 0;
    l->rough_down = spread > 0 ? down / spread : 0;
}

static bool reads_alike_both_ways(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i + 1 < size; i += 2)
        if (bytes[i] != bytes[i + 1])
            return false;
    return true;
}

/* Lists the layouts that fit the length and the options, and returns their count. */
static size_t list_layouts(const uint8_t *bytes, size_t size, const heightmap_options *given,
                           layout layouts[6])
{
    size_t count = 0;
    for (uint32_t bits = 8; bits <= 32; bits *= 2) {
        layout l = {.columns = given->raw_columns, .rows = given->raw_rows, .bits = bits};
        if (l.columns == 0)
            l.columns = l.rows = square_side(size / (bits / 8));
        if ((given->raw_bits && given->raw_bits != bits) ||
            (uint64_t)l.columns * l.rows * (bits / 8) != size)
            continue;
        l.big_endian = given->raw_order == BYTE_ORDER_BIG;
        layouts[count++] = l;
        bool order_matters = bits == 32 || (bits == 16 && !reads_alike_both_ways(bytes, size));
        l.big_endian = true;
        if (given->raw_order == BYTE_ORDER_UNKNOWN && order_matters)
            layouts[count++] = l;
    }
    return count;
}

static bool looks_like_ground(const layout *l)
{
    return roughness(l) < MAX_ROUGHNESS &&
           (l->rough_down < MAX_ROUGHNESS / 2 || l->rough_down < MAX_ANISOTROPY * l->rough_across);
}

static bool choose_layout(const uint8_t *bytes, size_t size, const heightmap_options *given,
                          bool little_by_custom, layout *chosen, report *why)
{
    layout layouts[6];
    size_t count = list_layouts(bytes, size, given, layouts), best = 0;
    if (count == 0 && given->raw_columns)
        return FAIL(why, "its %zu bytes are not %u x %u samples of %s bits", size,
                    given->raw_columns, given->raw_rows,
                    given->raw_bits ? "that many" : "8, 16 or 32");
    if (count == 0)
        return FAIL(why, "its %zu bytes make no square; if it is whole, give --raw-size WxH", size);
    for (size_t i = 0; i < count; i++) {
        measure_roughness(bytes, &layouts[i]);
        if (roughness(&layouts[i]) < roughness(&layouts[best]))
            best = i;
    }
    *chosen = layouts[best];
    if (!given->raw_columns && !given->raw_bits && !looks_like_ground(chosen) && chosen->bits != 16)
        return FAIL(why,
                    "as %u x %u samples of %u bits it does not look like ground; give "
                    "--raw-size WxH",
                    chosen->columns, chosen->rows, chosen->bits);
    if (!given->raw_columns && roughness(chosen) < MAX_ROUGHNESS && !looks_like_ground(chosen))
        return FAIL(why, "its rows do not line up as a square of %u; give --raw-size WxH",
                    chosen->columns);
    for (size_t i = 0; i < count; i++) {
        if (i == best || roughness(&layouts[i]) > CLEAR_MARGIN * roughness(&layouts[best]))
            continue;
        if (layouts[i].bits != chosen->bits)
            return FAIL(why, "it could have %u or %u bits a sample; give --raw-bits", chosen->bits,
                        layouts[i].bits);
        if (!little_by_custom)
            return FAIL(why, "its byte order is unclear; give --raw-order little (Unity's "
                             "\"Windows\") or big (\"Mac\")");
        chosen->big_endian = false;
    }
    return true;
}

bool raw_read(const uint8_t *bytes, size_t size, const char *extension,
              const heightmap_options *options, heightmap *map, report *why)
{
    uint32_t named_bits = text_is(extension, ".r8")    ? 8
                          : text_is(extension, ".r16") ? 16
                          : text_is(extension, ".r32") ? 32
                                                       : 0;
    heightmap_options given = *options;
    given.raw_bits = given.raw_bits ? given.raw_bits : named_bits;
    if (given.raw_columns && !heightmap_check_size(given.raw_columns, given.raw_rows, why))
        return false;
    layout l;
    if (!choose_layout(bytes, size, &given, named_bits != 0, &l, why) ||
        !heightmap_allocate(map, l.columns, l.rows, why))
        return false;
    for (size_t i = 0; i < (size_t)l.columns * l.rows; i++)
        map->samples[i] = sample_at(bytes, &l, i);
    map->bit_depth = l.bits == 32 ? 0 : l.bits;
    return true;
}
