/* A TIFF's header, and the tags of its first image. */
#include <string.h>

#include "tiff.h"

enum {
    BYTE = 1,
    ASCII = 2,
    SHORT = 3,
    LONG = 4,
    DOUBLE = 12,
    LONG_LONG = 16,
    BIG_TIFF = 43
};

uint64_t tiff_bits(const uint8_t *at, size_t size, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | at[big_endian ? i : size - 1 - i];
    return bits;
}

static size_t size_of_type(uint32_t type)
{
    return type == BYTE || type == ASCII         ? 1
           : type == SHORT                       ? 2
           : type == LONG                        ? 4
           : type == DOUBLE || type == LONG_LONG ? 8
                                                 : 0;
}

static size_t entry_size(const tiff *file)
{
    return 4 + 2 * file->word;
}

bool tiff_open(const uint8_t *bytes, size_t size, tiff *file, report *why)
{
    if (size < 16)
        return FAIL(why, "the TIFF is cut short in its header");
    bool big_endian = bytes[0] == 'M';
    size_t wide = tiff_bits(bytes + 2, 2, big_endian) == BIG_TIFF ? 8 : 4;
    size_t count_size = wide == 8 ? 8 : 2;
    uint64_t first = tiff_bits(bytes + wide, wide, big_endian);
    if (first > size - count_size)
        return FAIL(why, "the TIFF is cut short before its tags");
    uint64_t count = tiff_bits(bytes + first, count_size, big_endian);
    *file = (tiff){bytes, size, big_endian, wide, bytes + first + count_size, (size_t)count};
    return count <= (size - first - count_size) / entry_size(file) ||
           FAIL(why, "the TIFF is cut short in its tags");
}

tiff_tag tiff_find(const tiff *file, uint32_t code)
{
    for (size_t i = 0; i < file->entry_count; i++) {
        const uint8_t *entry = file->entries + i * entry_size(file), *own = entry + 4 + file->word;
        if (tiff_bits(entry, 2, file->big_endian) != code)
            continue;
        uint32_t type = (uint32_t)tiff_bits(entry + 2, 2, file->big_endian);
        uint64_t count = tiff_bits(entry + 4, file->word, file->big_endian);
        uint64_t offset = tiff_bits(own, file->word, file->big_endian);
        size_t each = size_of_type(type);
        if (each && count <= file->word / each)
            return (tiff_tag){own, (size_t)count, type};
        if (each && offset <= file->size && count <= (file->size - offset) / each)
            return (tiff_tag){file->bytes + offset, (size_t)count, type};
    }
    return (tiff_tag){0};
}

uint64_t tiff_integer(const tiff *file, tiff_tag tag, size_t index, uint64_t otherwise)
{
    size_t each = size_of_type(tag.type);
    return index < tag.count && tag.type != DOUBLE
               ? tiff_bits(tag.values + index * each, each, file->big_endian)
               : otherwise;
}

double tiff_double(const tiff *file, tiff_tag tag, size_t index, double otherwise)
{
    if (index >= tag.count || tag.type != DOUBLE)
        return otherwise;
    uint64_t bits = tiff_bits(tag.values + 8 * index, 8, file->big_endian);
    memcpy(&otherwise, &bits, sizeof bits);
    return otherwise;
}
