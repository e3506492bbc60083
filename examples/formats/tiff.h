/* The parts of the GeoTIFF reader. Only a file's first image is read, and only its first band. */
#ifndef FORMATS_TIFF_H
#define FORMATS_TIFF_H

#include "readers.h"

typedef struct tiff {
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
    size_t word; /**< Bytes in an offset: 4, or 8 in a BigTIFF. */
    const uint8_t *entries;
    size_t entry_count;
} tiff;

/** A tag's values, all of which lie in the file. One that is missing or unsound has none. */
typedef struct tiff_tag {
    const uint8_t *values;
    size_t count;
    uint32_t type;
} tiff_tag;

/* ---- tiff_tags.c ---- */

bool tiff_open(const uint8_t *bytes, size_t size, tiff *file, report *why);
tiff_tag tiff_find(const tiff *file, uint32_t code);

/** An unsigned number of 1 to 8 bytes. */
uint64_t tiff_bits(const uint8_t *at, size_t size, bool big_endian);

/** Each gives `otherwise` if the tag has no such value. */
uint64_t tiff_integer(const tiff *file, tiff_tag tag, size_t index, uint64_t otherwise);
double tiff_double(const tiff *file, tiff_tag tag, size_t index, double otherwise);

/* ---- tiff_expand.c ---- */

enum {
    TIFF_PLAIN = 1,
    TIFF_LZW = 5,
    TIFF_DEFLATE = 8,
    TIFF_PACK_BITS = 32773,
    TIFF_OLD_DEFLATE = 32946
};

/** The most by which a compression expands, or 0 if it is not one of those. */
size_t tiff_most_expansion(uint64_t compression);

/** Fills all of `out` from one strip or tile. */
bool tiff_expand(uint64_t compression, const uint8_t *bytes, size_t size, uint8_t *out,
                 size_t out_size, report *why);

/* ---- tiff_place.c ---- */

/** What the tags say of the samples. A height is sample x scale + offset. */
typedef struct tiff_meaning {
    double no_data; /**< NaN for none. */
    double scale, offset;
    bool south_first;
} tiff_meaning;

/** Also sets the place of a map whose size is known. */
bool tiff_read_place(const tiff *file, heightmap *map, tiff_meaning *meaning, report *why);

#endif
