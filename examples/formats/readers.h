/* The reader of each heightmap format, and what they share.
 *
 * A reader gives the file's own samples, with NaN where there is no data. It may leave samples
 * allocated when it fails. */
#ifndef FORMATS_READERS_H
#define FORMATS_READERS_H

#include "heightmap.h"
#include "report.h"
#include "text.h"

/** GIS programs mark no data with the largest float, and print it to varying precision. */
#define NO_DATA_MAGNITUDE 1e30f

bool png_read_heights(const uint8_t *bytes, size_t size, bool packed_rgb, heightmap *map,
                      report *why);

bool pgm_read_binary(const uint8_t *bytes, size_t size, heightmap *map, report *why);
bool pgm_read_plain(scanner text, heightmap *map, report *why);

/** Whether a word can open an ESRI ASCII grid. */
bool esri_is_keyword(word w);

/** Gives the place in the file's coordinates, and leaves their units to georeference_resolve(). */
bool esri_read(scanner text, heightmap *map, report *why);

bool tiff_read(const uint8_t *bytes, size_t size, heightmap *map, report *why);

bool srtm_read(const uint8_t *bytes, size_t size, const char *name, heightmap *map, report *why);

bool raw_read(const uint8_t *bytes, size_t size, const char *extension,
              const heightmap_options *options, heightmap *map, report *why);

/** Checks a size against the limits. */
bool heightmap_check_size(double columns, double rows, report *why);

/** Checks the size and allocates the samples. */
bool heightmap_allocate(heightmap *map, uint32_t columns, uint32_t rows, report *why);

/** The side of a square of `cells` cells, or 0 if there is none. */
uint32_t square_side(size_t cells);

/** Settles the units of `map->place`, and from them the cell size in metres. */
bool georeference_resolve(heightmap *map, report *why);

/** Gives every NaN cell a height, and counts them. Heights are in metres by now. */
bool no_data_replace(heightmap *map, no_data_rule rule, report *why);

/** Replaces each NaN by a smooth blend of the values around it, of which there must be one.
 * False if memory ran out. */
bool inpaint(float *values, size_t columns, size_t rows);

#endif
