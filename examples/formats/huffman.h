/* Deflate's alphabets and their canonical Huffman codes, shared by both directions. */
#ifndef FORMATS_HUFFMAN_H
#define FORMATS_HUFFMAN_H

#include <stdint.h>

enum {
    MAX_CODE_BITS = 15,
    END_OF_BLOCK = 256,
    FIRST_LENGTH_SYMBOL = 257,
    LITERAL_SYMBOLS = 286,
    DISTANCE_SYMBOLS = 30,
    /* The fixed codes have two symbols more each, which no stream may use. */
    FIXED_LITERAL_SYMBOLS = 288,
    FIXED_DISTANCE_SYMBOLS = 32,
    HEADER_SYMBOLS = 19
};

enum {
    BLOCK_STORED,
    BLOCK_FIXED,
    BLOCK_DYNAMIC
};

/** The header alphabet's symbols past the lengths 0 to 15. */
enum {
    REPEAT_LAST = 16,
    REPEAT_ZERO = 17,
    REPEAT_ZERO_LONG = 18
};

/** A symbol stands for `base` plus a number that follows it in `extra_bits` bits. */
typedef struct symbol_range {
    uint32_t base, extra_bits;
} symbol_range;

/** `index` counts from FIRST_LENGTH_SYMBOL. */
static inline symbol_range length_range(uint32_t index)
{
    if (index < 8 || index == 28)
        return (symbol_range){index < 8 ? index + 3 : 258, 0};
    uint32_t extra = index / 4 - 1;
    return (symbol_range){3 + ((4 + index % 4) << extra), extra};
}

static inline symbol_range distance_range(uint32_t symbol)
{
    if (symbol < 4)
        return (symbol_range){symbol + 1, 0};
    uint32_t extra = symbol / 2 - 1;
    return (symbol_range){1 + ((2 + symbol % 2) << extra), extra};
}

static inline symbol_range repeat_range(uint32_t symbol)
{
    if (symbol == REPEAT_ZERO_LONG)
        return (symbol_range){11, 7};
    return (symbol_range){3, symbol == REPEAT_LAST ? 2 : 3};
}

/** The order in which a dynamic block lists the lengths of its header code. */
extern const uint8_t huffman_header_order[HEADER_SYMBOLS];

void huffman_fixed_lengths(uint8_t literals[FIXED_LITERAL_SYMBOLS],
                           uint8_t distances[FIXED_DISTANCE_SYMBOLS]);

/** The lengths, of at most `max_bits`, of a complete code for symbols that occur `counts` times. */
void huffman_choose_lengths(const uint32_t *counts, uint32_t symbols, uint32_t max_bits,
                            uint8_t *lengths);

/** The canonical code of each symbol, with its first bit lowest. */
void huffman_assign_codes(const uint8_t *lengths, uint32_t symbols, uint16_t *codes);

#endif
