/* Tells a heightmap's format, and turns its reader's samples into heights. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "file.h"
#include "readers.h"

typedef struct signature {
    const char *bytes;
    size_t size;
    const char *advice;
} signature;

/* Formats that people will try, and what to do about each. */
static const signature FOREIGN[] = {
    {"PK\3\4", 4, "this is a zip archive; unpack it first"},
    {"\x1f\x8b\x08\0", 4, "this is a gzip file; unpack it first"},
    {"\x1f\x8b\x08\x08", 4, "this is a gzip file; unpack it first"},
    {"\xff\xd8\xff\xe0", 4, "JPEG is not read; save the relief as a 16-bit grey PNG"},
    {"\xff\xd8\xff\xe1", 4, "JPEG is not read; save the relief as a 16-bit grey PNG"},
    {"\x76\x2f\x31\x01", 4, "OpenEXR is not read; save the relief as a 16-bit grey PNG"},
};

bool heightmap_check_size(double columns, double rows, report *why)
{
    if (columns >= 1 && rows >= 1 && columns <= HEIGHTMAP_MAX_SIDE && rows <= HEIGHTMAP_MAX_SIDE &&
        columns * rows <= HEIGHTMAP_MAX_CELLS)
        return true;
    return FAIL(why, "the grid is %.15g x %.15g; it must have 1 to %u cells a side and %u in all",
                columns, rows, HEIGHTMAP_MAX_SIDE, HEIGHTMAP_MAX_CELLS);
}

bool heightmap_allocate(heightmap *map, uint32_t columns, uint32_t rows, report *why)
{
    if (!heightmap_check_size(columns, rows, why))
        return false;
    map->columns = columns;
    map->rows = rows;
    map->samples = calloc(rows, columns * sizeof *map->samples);
    return map->samples || FAIL(why, "out of memory for %u x %u cells", columns, rows);
}

uint32_t square_side(size_t cells)
{
    size_t side = (size_t)sqrt((double)cells);
    return side * side == cells ? (uint32_t)side : 0;
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *start, size_t length)
{
    return size >= length && memcmp(bytes, start, length) == 0;
}

static bool is_headerless(const char *extension, const heightmap_options *options)
{
    return text_is(extension, ".raw") || text_is(extension, ".r8") || text_is(extension, ".r16") ||
           text_is(extension, ".r32") || options->raw_columns || options->raw_bits ||
           options->raw_order != BYTE_ORDER_UNKNOWN;
}

static bool read_text(const uint8_t *bytes, size_t size, const char *extension, heightmap *map,
                      report *why)
{
    buffer ascii = {0};
    if (!text_to_ascii(bytes, size, &ascii))
        return FAIL(why, "out of memory");
    scanner text = scanner_start(ascii.bytes, ascii.size), peek = text;
    peek.commas_separate = true;
    word first = scanner_next(&peek);
    bool ok;
    if (word_is(first, "p2"))
        ok = pgm_read_plain(text, map, why);
    else if (esri_is_keyword(first) || text_is(extension, ".asc"))
        ok = esri_read(text, map, why);
    else if (text_is(extension, ".pgm"))
        ok = FAIL(why, "line %zu: a PGM starts with P2 or P5, not \"%.*s\"", first.line,
                  QUOTE(first));
    else
        ok = FAIL(why,
                  "it is not a GeoTIFF, PNG, PGM or ESRI ASCII grid, nor named .hgt, .raw or .r16");
    buffer_free(&ascii);
    return ok;
}

static bool read_samples(const uint8_t *bytes, size_t size, const char *name,
                         const heightmap_options *options, heightmap *map, report *why)
{
    const char *extension = path_extension(name);
    if (size == 0)
        return FAIL(why, "the file is empty");
    if (starts_with(bytes, size, "\x89PNG", 4))
        return png_read_heights(bytes, size, options->packed_rgb, map, why);
    if (is_headerless(extension, options))
        return raw_read(bytes, size, extension, options, map, why);
    if (starts_with(bytes, size, "II*\0", 4) || starts_with(bytes, size, "MM\0*", 4) ||
        starts_with(bytes, size, "II+\0", 4) || starts_with(bytes, size, "MM\0+", 4))
        return tiff_read(bytes, size, map, why);
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++)
        if (starts_with(bytes, size, FOREIGN[i].bytes, FOREIGN[i].size))
            return FAIL(why, "%s", FOREIGN[i].advice);
    if (text_is(extension, ".hgt"))
        return srtm_read(bytes, size, path_name(name), map, why);
    if (starts_with(bytes, size, "P5", 2))
        return pgm_read_binary(bytes, size, map, why);
    if (text_is(extension, ".png"))
        return png_read_heights(bytes, size, options->packed_rgb, map, why);
    return read_text(bytes, size, extension, map, why);
}

static void flip_rows(heightmap *map)
{
    for (size_t row = 0; row < map->rows / 2; row++) {
        float *north = map->samples + row * map->columns;
        float *south = map->samples + (map->rows - 1 - row) * map->columns;
        for (size_t column = 0; column < map->columns; column++) {
            float kept = north[column];
            north[column] = south[column];
            south[column] = kept;
        }
    }
}

static bool scale_to_metres(heightmap *map, const heightmap_options *options, report *why)
{
    /* Leaves room to add a few heights together. */
    const double most = FLT_MAX / 16;
    double scale = options->scale == 0 ? 1 : options->scale;
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++) {
        if (isnan(map->samples[i]))
            continue;
        double height = map->samples[i] * scale + options->offset;
        if (!(fabs(height) <= most))
            return FAIL(why, "row %zu, column %zu: the height %g is out of range",
                        i / map->columns + 1, i % map->columns + 1, height);
        map->samples[i] = (float)height;
    }
    return true;
}

/* `map` is clear but for its projection. */
static bool decode(const uint8_t *bytes, size_t size, const char *name,
                   const heightmap_options *options, heightmap *map, report *why)
{
    static const heightmap_options DEFAULTS = {0};
    options = options ? options : &DEFAULTS;
    bool ok = read_samples(bytes, size, name, options, map, why) &&
              georeference_resolve(map, why) && scale_to_metres(map, options, why) &&
              no_data_replace(map, options->no_data, why);
    if (!ok)
        heightmap_free(map);
    else if (options->flip)
        flip_rows(map);
    return ok;
}

/* A .prj file is optional, so one that cannot be read is passed over. */
static void read_projection(const char *path, georeference *place)
{
    static const char *const EXTENSIONS[] = {".prj", ".PRJ"};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS) && !place->projection[0]; i++) {
        buffer name = {0}, file = {0}, ascii = {0};
        report ignored = {0};
        buffer_append(&name, path, (size_t)(path_extension(path) - path));
        buffer_append(&name, EXTENSIONS[i], strlen(EXTENSIONS[i]) + 1);
        if (!name.failed && file_read_all((char *)name.bytes, 1 << 16, &file, &ignored) &&
            text_to_ascii(file.bytes, file.size, &ascii) && ascii.size < sizeof place->projection)
            memcpy(place->projection, ascii.bytes, ascii.size);
        buffer_free(&name);
        buffer_free(&file);
        buffer_free(&ascii);
    }
}

bool heightmap_decode(const void *bytes, size_t size, const char *name,
                      const heightmap_options *options, heightmap *out, char *message,
                      size_t capacity)
{
    report why = {message, capacity};
    *out = (heightmap){0};
    return decode(bytes, size, name, options, out, &why);
}

bool heightmap_read_with(const char *path, const heightmap_options *options, heightmap *out,
                         char *message, size_t capacity)
{
    report why = {message, capacity};
    buffer file = {0};
    *out = (heightmap){0};
    read_projection(path, &out->place);
    bool ok = file_read_all(path, HEIGHTMAP_MAX_BYTES, &file, &why) &&
              decode(file.bytes, file.size, path, options, out, &why);
    buffer_free(&file);
    if (!ok)
        report_prefix(&why, path);
    return ok;
}

bool heightmap_read(const char *path, heightmap *out, char *message, size_t capacity)
{
    return heightmap_read_with(path, NULL, out, message, capacity);
}

void heightmap_free(heightmap *map)
{
    free(map->samples);
    *map = (heightmap){0};
}
