/* The compressions of a TIFF's strips and tiles. */
#include <string.h>

#include "deflate.h"
#include "tiff.h"

enum {
    LZW_CLEAR = 256,
    LZW_END = 257,
    LZW_FIRST = 258,
    LZW_CODES = 4096,
    LZW_MOST_RATIO = 2560, /* A code of 12 bits stands for 3,839 bytes at most. */
    PACK_BITS_MOST_RATIO = 64
};

size_t tiff_most_expansion(uint64_t compression)
{
    return compression == TIFF_PLAIN                                        ? 1
           : compression == TIFF_LZW                                        ? LZW_MOST_RATIO
           : compression == TIFF_PACK_BITS                                  ? PACK_BITS_MOST_RATIO
           : compression == TIFF_DEFLATE || compression == TIFF_OLD_DEFLATE ? DEFLATE_MAX_RATIO
                                                                            : 0;
}

/* Each code after a clear makes a string of its own output and the byte after that, so a string is
 * only a place in the output. Gives the bytes made. */
static size_t expand_lzw(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size)
{
    size_t starts[LZW_CODES + 1], made = 0, read = 0;
    uint32_t next = LZW_FIRST, held = 0, held_bits = 0;
    while (made < out_size) {
        uint32_t width = next < 512 ? 9 : next < 1024 ? 10 : next < 2048 ? 11 : 12;
        for (; held_bits < width && read < size; held_bits += 8)
            held = (held & 0xffff) << 8 | bytes[read++];
        if (held_bits < width)
            break;
        held_bits -= width;
        uint32_t code = held >> held_bits & ((1u << width) - 1);
        if (code == LZW_END || code >= next)
            break;
        if (code == LZW_CLEAR) {
            next = LZW_FIRST;
            continue;
        }
        if (next <= LZW_CODES)
            starts[next++] = made;
        if (code < LZW_CLEAR) {
            out[made++] = (uint8_t)code;
            continue;
        }
        for (size_t from = starts[code]; from <= starts[code + 1] && made < out_size; from++)
            out[made++] = out[from];
    }
    return made;
}

static size_t expand_pack_bits(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size)
{
    size_t made = 0, read = 0;
    while (read + 1 < size) {
        size_t head = bytes[read++], length = head < 128 ? head + 1 : head > 128 ? 257 - head : 0;
        size_t taken = head < 128 ? length : head > 128;
        if (length > out_size - made || taken > size - read)
            break;
        if (head < 128)
            memcpy(out + made, bytes + read, length);
        else
            memset(out + made, bytes[read], length);
        made += length;
        read += taken;
    }
    return made;
}

bool tiff_expand(uint64_t compression, const uint8_t *bytes, size_t size, uint8_t *out,
                 size_t out_size, report *why)
{
    size_t made = size < out_size ? size : out_size;
    if (compression == TIFF_PLAIN)
        memcpy(out, bytes, made);
    else if (compression == TIFF_LZW)
        made = expand_lzw(bytes, size, out, out_size);
    else if (compression == TIFF_PACK_BITS)
        made = expand_pack_bits(bytes, size, out, out_size);
    else
        return inflate_zlib(bytes, size, out, out_size, why);
    return made == out_size || FAIL(why, "the samples are cut short or damaged");
}
