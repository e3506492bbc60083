/* Heightmaps as people have them: GeoTIFF, PNG, PGM, ESRI ASCII, SRTM .hgt and headerless .raw.
 *
 * A file is known by its content, or by its extension where the format has no header. Messages
 * that suggest a remedy name worldgen's options. */
#ifndef FORMATS_HEIGHTMAP_H
#define FORMATS_HEIGHTMAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HEIGHTMAP_MAX_SIDE 65536u
#define HEIGHTMAP_MAX_CELLS (1u << 28)
#define HEIGHTMAP_MAX_BYTES 2147483647u
#define HEIGHTMAP_MAX_PROJECTION 2048

typedef enum map_units {
    MAP_UNITS_NONE,
    MAP_UNITS_PROJECTED,
    MAP_UNITS_DEGREES
} map_units;

/** Where a grid lies, in the file's own coordinates. */
typedef struct georeference {
    map_units units;       /**< MAP_UNITS_NONE if the file does not say. */
    double west, south;    /**< The grid's outer corner. */
    double step_x, step_y; /**< A cell's sides. */
    char
        projection[HEIGHTMAP_MAX_PROJECTION]; /**< Well-known text, "EPSG:" and a code, or empty. */
} georeference;

typedef struct heightmap {
    uint32_t columns, rows;
    float *samples;        /**< Row 0 is north and column 0 west. All are finite. */
    double cell_x, cell_z; /**< Metres; 0 if the file does not say. */
    georeference place;
    double metres_per_unit; /**< Of its coordinates, where the file itself says; otherwise 0. */
    uint32_t epsg;          /**< Likewise its projection's code. */
    uint32_t bit_depth;     /**< Of the file's integer samples; 0 for decimal or float ones. */
    bool from_colour;       /**< The image was in colour, and its brightness was taken. */
    bool units_guessed;     /**< With no .prj file, small coordinates were taken for degrees. */

    size_t no_data_cells; /**< Cells that had no height. They are the sum of the next three. */
    size_t filled_cells;  /**< Voids, filled smoothly from their surroundings. */
    size_t sea_cells;     /**< Those beyond a coast, made sea. */
    size_t outside_cells; /**< Those around clipped land, laid level with its lowest edge. */
} heightmap;

typedef enum byte_order {
    BYTE_ORDER_UNKNOWN,
    BYTE_ORDER_LITTLE,
    BYTE_ORDER_BIG
} byte_order;

/** What becomes of cells without data. */
typedef enum no_data_rule {
    NO_DATA_AUTO,
    NO_DATA_FILL,
    NO_DATA_SEA
} no_data_rule;

/** All zeros are the defaults. */
typedef struct heightmap_options {
    double scale, offset; /**< A height is sample x scale + offset. A scale of 0 stands for 1. */
    no_data_rule no_data;
    bool flip;       /**< The file's first row is south. */
    bool packed_rgb; /**< A colour's sample is 65536 red + 256 green + blue, as in web tiles. */

    /* For a headerless file; what is 0 is worked out. Any of them marks the file as headerless. */
    uint32_t raw_columns, raw_rows;
    uint32_t raw_bits; /**< 8 or 16 for unsigned integers, 32 for floats. */
    byte_order raw_order;
} heightmap_options;

/** Reads a file, and the .prj file beside an ESRI grid. On failure `message`, which may be NULL,
 * names the file and the cause, and `out` holds nothing to free. */
bool heightmap_read(const char *path, heightmap *out, char *message, size_t capacity);

/** Likewise, with options, which may be NULL. */
bool heightmap_read_with(const char *path, const heightmap_options *options, heightmap *out,
                         char *message, size_t capacity);

/** Likewise from memory. `name` gives the extension and an SRTM tile's place, and may be "". */
bool heightmap_decode(const void *bytes, size_t size, const char *name,
                      const heightmap_options *options, heightmap *out, char *message,
                      size_t capacity);

void heightmap_free(heightmap *map);

#endif
