/* Codes LZ77 tokens as deflate blocks, each stored, fixed or dynamic, whichever is shortest. */
#include "deflate.h"

#include <stdlib.h>
#include <string.h>

#include "checksum.h"
#include "huffman.h"
#include "lz77.h"

enum {
    /* Few enough that the codes follow an image from sea to land, and enough to pay for them. */
    BLOCK_TOKENS = 16384,
    MAX_STORED = 65535,
    MAX_HEADER_BITS = 7,
    /* A token is at most 48 bits, and a block's header under 600 bytes. */
    MAX_BLOCK_BYTES = 6 * BLOCK_TOKENS + 1024
};

typedef struct block_code {
    uint8_t literal_bits[FIXED_LITERAL_SYMBOLS], distance_bits[FIXED_DISTANCE_SYMBOLS];
} block_code;

/* A dynamic block's code lengths, run-length coded. */
typedef struct block_header {
    uint32_t literal_count, distance_count, listed, count;
    uint8_t symbol[LITERAL_SYMBOLS + DISTANCE_SYMBOLS], extra[LITERAL_SYMBOLS + DISTANCE_SYMBOLS];
    uint8_t bits[HEADER_SYMBOLS];
} block_header;

typedef struct compressor {
    lz77 matcher;
    lz77_token tokens[BLOCK_TOKENS];
    size_t token_count;
    uint32_t literal_counts[LITERAL_SYMBOLS], distance_counts[DISTANCE_SYMBOLS];
    uint8_t length_index[LZ77_MAX_LENGTH + 1], distance_symbol[LZ77_WINDOW + 1];
    buffer *out;
    uint64_t bits;
    uint32_t bit_count;
} compressor;

static inline void put_bits(compressor *c, uint32_t value, uint32_t count)
{
    c->bits |= (uint64_t)value << c->bit_count;
    for (c->bit_count += count; c->bit_count >= 8; c->bit_count -= 8, c->bits >>= 8)
        c->out->bytes[c->out->size++] = (uint8_t)c->bits;
}

static void pad_to_byte(compressor *c)
{
    put_bits(c, 0, (8 - c->bit_count) % 8);
}

static void fill_symbol_table(uint8_t *table, uint32_t last, uint32_t symbols,
                              symbol_range (*range_of)(uint32_t))
{
    for (uint32_t s = 0; s < symbols; s++) {
        uint32_t end = s + 1 < symbols ? range_of(s + 1).base : last + 1;
        memset(table + range_of(s).base, (int)s, end - range_of(s).base);
    }
}

static void count_symbols(compressor *c)
{
    memset(c->literal_counts, 0, sizeof c->literal_counts);
    memset(c->distance_counts, 0, sizeof c->distance_counts);
    c->literal_counts[END_OF_BLOCK] = 1;
    for (size_t i = 0; i < c->token_count; i++) {
        lz77_token token = c->tokens[i];
        if (token.distance) {
            c->literal_counts[FIRST_LENGTH_SYMBOL + c->length_index[token.value]]++;
            c->distance_counts[c->distance_symbol[token.distance]]++;
        } else {
            c->literal_counts[token.value]++;
        }
    }
}

static size_t coded_bits(const compressor *c, const block_code *code)
{
    size_t bits = 0;
    for (uint32_t s = 0; s < LITERAL_SYMBOLS; s++) {
        uint32_t extra = s > END_OF_BLOCK ? length_range(s - FIRST_LENGTH_SYMBOL).extra_bits : 0;
        bits += (size_t)c->literal_counts[s] * (code->literal_bits[s] + extra);
    }
    for (uint32_t s = 0; s < DISTANCE_SYMBOLS; s++)
        bits +=
            (size_t)c->distance_counts[s] * (code->distance_bits[s] + distance_range(s).extra_bits);
    return bits;
}

static uint32_t trimmed_count(const uint8_t *lengths, uint32_t count)
{
    while (lengths[count - 1] == 0)
        count--;
    return count;
}

static void run_length_code(block_header *h, const uint8_t *lengths, uint32_t total)
{
    for (uint32_t at = 0; at < total; h->count++) {
        uint32_t run = 1, symbol = lengths[at];
        while (at + run < total && lengths[at + run] == lengths[at])
            run++;
        if (run >= 3 && lengths[at] == 0)
            symbol = run >= repeat_range(REPEAT_ZERO_LONG).base ? REPEAT_ZERO_LONG : REPEAT_ZERO;
        else if (run >= 3 && at > 0 && lengths[at - 1] == lengths[at])
            symbol = REPEAT_LAST;
        symbol_range range = symbol >= REPEAT_LAST ? repeat_range(symbol) : (symbol_range){1, 0};
        uint32_t most = range.base + (1u << range.extra_bits) - 1;
        run = run < most ? run : most;
        h->symbol[h->count] = (uint8_t)symbol;
        h->extra[h->count] = (uint8_t)(run - range.base);
        at += run;
    }
}

static uint32_t header_extra_bits(uint32_t symbol)
{
    return symbol >= REPEAT_LAST ? repeat_range(symbol).extra_bits : 0;
}

/* Returns the header's size in bits. */
static size_t plan_header(block_header *h, const block_code *code)
{
    uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS];
    h->literal_count = trimmed_count(code->literal_bits, LITERAL_SYMBOLS);
    h->distance_count = trimmed_count(code->distance_bits, DISTANCE_SYMBOLS);
    memcpy(lengths, code->literal_bits, h->literal_count);
    memcpy(lengths + h->literal_count, code->distance_bits, h->distance_count);
    run_length_code(h, lengths, h->literal_count + h->distance_count);

    uint32_t counts[HEADER_SYMBOLS] = {0};
    for (uint32_t i = 0; i < h->count; i++)
        counts[h->symbol[i]]++;
    huffman_choose_lengths(counts, HEADER_SYMBOLS, MAX_HEADER_BITS, h->bits);
    h->listed = HEADER_SYMBOLS;
    while (h->listed > 4 && h->bits[huffman_header_order[h->listed - 1]] == 0)
        h->listed--;
    size_t bits = 5 + 5 + 4 + 3 * h->listed;
    for (uint32_t s = 0; s < HEADER_SYMBOLS; s++)
        bits += counts[s] * (h->bits[s] + header_extra_bits(s));
    return bits;
}

static void put_header(compressor *c, const block_header *h)
{
    uint16_t codes[HEADER_SYMBOLS];
    huffman_assign_codes(h->bits, HEADER_SYMBOLS, codes);
    put_bits(c, h->literal_count - FIRST_LENGTH_SYMBOL, 5);
    put_bits(c, h->distance_count - 1, 5);
    put_bits(c, h->listed - 4, 4);
    for (uint32_t i = 0; i < h->listed; i++)
        put_bits(c, h->bits[huffman_header_order[i]], 3);
    for (uint32_t i = 0; i < h->count; i++) {
        put_bits(c, codes[h->symbol[i]], h->bits[h->symbol[i]]);
        put_bits(c, h->extra[i], header_extra_bits(h->symbol[i]));
    }
}

static void put_tokens(compressor *c, const block_code *code)
{
    uint16_t literals[FIXED_LITERAL_SYMBOLS], distances[FIXED_DISTANCE_SYMBOLS];
    huffman_assign_codes(code->literal_bits, FIXED_LITERAL_SYMBOLS, literals);
    huffman_assign_codes(code->distance_bits, FIXED_DISTANCE_SYMBOLS, distances);
    for (size_t i = 0; i < c->token_count; i++) {
        lz77_token token = c->tokens[i];
        if (!token.distance) {
            put_bits(c, literals[token.value], code->literal_bits[token.value]);
            continue;
        }
        uint32_t symbol = FIRST_LENGTH_SYMBOL + c->length_index[token.value];
        symbol_range range = length_range(symbol - FIRST_LENGTH_SYMBOL);
        put_bits(c, literals[symbol], code->literal_bits[symbol]);
        put_bits(c, token.value - range.base, range.extra_bits);
        symbol = c->distance_symbol[token.distance];
        range = distance_range(symbol);
        put_bits(c, distances[symbol], code->distance_bits[symbol]);
        put_bits(c, token.distance - range.base, range.extra_bits);
    }
    put_bits(c, literals[END_OF_BLOCK], code->literal_bits[END_OF_BLOCK]);
}

/* Writes the tokens in hand, which stand for the `size` bytes at `plain`. */
static void put_block(compressor *c, const uint8_t *plain, size_t size, bool last)
{
    block_code fixed, dynamic = {0};
    block_header header = {0};
    count_symbols(c);
    huffman_fixed_lengths(fixed.literal_bits, fixed.distance_bits);
    huffman_choose_lengths(c->literal_counts, LITERAL_SYMBOLS, MAX_CODE_BITS, dynamic.literal_bits);
    huffman_choose_lengths(c->distance_counts, DISTANCE_SYMBOLS, MAX_CODE_BITS,
                           dynamic.distance_bits);
    size_t fixed_bits = coded_bits(c, &fixed);
    size_t dynamic_bits = plan_header(&header, &dynamic) + coded_bits(c, &dynamic);
    size_t stored_bits = size <= MAX_STORED ? 8 * (size + 5) : SIZE_MAX;

    put_bits(c, last, 1);
    if (stored_bits < fixed_bits && stored_bits < dynamic_bits) {
        put_bits(c, BLOCK_STORED, 2);
        pad_to_byte(c);
        put_bits(c, (uint32_t)size, 16);
        put_bits(c, (uint32_t)size ^ 0xffff, 16);
        buffer_append(c->out, plain, size);
    } else if (fixed_bits <= dynamic_bits) {
        put_bits(c, BLOCK_FIXED, 2);
        put_tokens(c, &fixed);
    } else {
        put_bits(c, BLOCK_DYNAMIC, 2);
        put_header(c, &header);
        put_tokens(c, &dynamic);
    }
    if (last)
        pad_to_byte(c);
}

bool deflate_zlib(const uint8_t *bytes, size_t size, buffer *out)
{
    static const uint8_t ZLIB_HEADER[] = {0x78, 0x9c};
    compressor *c = calloc(1, sizeof *c);
    if (!c)
        return false;
    c->matcher.bytes = bytes;
    c->matcher.size = size;
    c->out = out;
    fill_symbol_table(c->length_index, LZ77_MAX_LENGTH, LITERAL_SYMBOLS - FIRST_LENGTH_SYMBOL,
                      length_range);
    fill_symbol_table(c->distance_symbol, LZ77_WINDOW, DISTANCE_SYMBOLS, distance_range);

    buffer_append(out, ZLIB_HEADER, sizeof ZLIB_HEADER);
    for (bool last = false; !last && buffer_reserve(out, MAX_BLOCK_BYTES);) {
        size_t start = c->matcher.at;
        c->token_count = lz77_next_tokens(&c->matcher, c->tokens, BLOCK_TOKENS);
        last = c->matcher.at == size;
        put_block(c, bytes + start, c->matcher.at - start, last);
    }
    buffer_append_big_u32(out, checksum_adler32(bytes, size));
    free(c);
    return !out->failed;
}
