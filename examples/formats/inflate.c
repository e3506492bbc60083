/* Expands deflate streams. A short code is found in one look-up, a long one bit by bit. */
#include <string.h>

#include "checksum.h"
#include "deflate.h"
#include "huffman.h"

enum {
    FAST_BITS = 10,
    NO_SYMBOL = 0xffff
};

typedef struct decoder {
    uint16_t fast[1 << FAST_BITS]; /* symbol * 16 + length, or 0 for a longer code */
    uint16_t count[MAX_CODE_BITS + 1];
    uint16_t by_code[FIXED_LITERAL_SYMBOLS];
} decoder;

typedef struct stream {
    const uint8_t *in;
    size_t in_size, in_at; /* Zeros are read past the end; see overran(). */
    uint64_t bits;
    uint32_t bit_count;
    uint8_t *out;
    size_t out_size, out_at;
} stream;

/* Each step returns NULL, or what is wrong with the stream. */
static const char TOO_LONG[] = "holds more than it should";
static const char BAD_CODE[] = "has an invalid Huffman code";
static const char CUT_SHORT[] = "is cut short";

static inline void refill(stream *s)
{
    for (; s->bit_count <= 56; s->bit_count += 8, s->in_at++)
        s->bits |= (uint64_t)(s->in_at < s->in_size ? s->in[s->in_at] : 0) << s->bit_count;
}

static inline bool overran(const stream *s)
{
    return s->in_at - s->bit_count / 8 > s->in_size;
}

static inline uint32_t take_bits(stream *s, uint32_t count)
{
    if (s->bit_count < count)
        refill(s);
    uint32_t value = (uint32_t)(s->bits & ((1u << count) - 1));
    s->bits >>= count;
    s->bit_count -= count;
    return value;
}

static inline uint32_t take_range(stream *s, symbol_range range)
{
    return range.base + take_bits(s, range.extra_bits);
}

static bool build_decoder(decoder *d, const uint8_t *lengths, uint32_t symbols)
{
    memset(d, 0, sizeof *d);
    for (uint32_t s = 0; s < symbols; s++)
        d->count[lengths[s]]++;
    uint32_t start[MAX_CODE_BITS + 2] = {0};
    int32_t unused = 1;
    for (uint32_t bits = 1; bits <= MAX_CODE_BITS; bits++) {
        unused = 2 * unused - d->count[bits];
        if (unused < 0)
            return false;
        start[bits + 1] = start[bits] + d->count[bits];
    }
    uint16_t codes[FIXED_LITERAL_SYMBOLS];
    huffman_assign_codes(lengths, symbols, codes);
    for (uint32_t s = 0; s < symbols; s++) {
        if (lengths[s] == 0)
            continue;
        d->by_code[start[lengths[s]]++] = (uint16_t)s;
        if (lengths[s] <= FAST_BITS)
            for (uint32_t i = codes[s]; i < 1u << FAST_BITS; i += 1u << lengths[s])
                d->fast[i] = (uint16_t)(s * 16 + lengths[s]);
    }
    return true;
}

static inline uint32_t take_symbol(stream *s, const decoder *d)
{
    if (s->bit_count < MAX_CODE_BITS)
        refill(s);
    uint32_t entry = d->fast[s->bits & ((1u << FAST_BITS) - 1)];
    if (entry) {
        take_bits(s, entry % 16);
        return entry / 16;
    }
    /* `rank` is the code's place among those of its length, and `before` counts shorter codes. */
    for (uint32_t bits = 1, rank = 0, before = 0; bits <= MAX_CODE_BITS; bits++) {
        rank = 2 * rank + take_bits(s, 1);
        if (rank < d->count[bits])
            return d->by_code[before + rank];
        rank -= d->count[bits];
        before += d->count[bits];
    }
    return NO_SYMBOL;
}

static const char *copy_stored(stream *s)
{
    take_bits(s, s->bit_count % 8);
    uint32_t size = take_bits(s, 16);
    if ((size ^ take_bits(s, 16)) != 0xffff)
        return "has a stored block whose length is damaged";
    size_t at = s->in_at - s->bit_count / 8;
    if (at > s->in_size || size > s->in_size - at)
        return CUT_SHORT;
    if (size > s->out_size - s->out_at)
        return TOO_LONG;
    memcpy(s->out + s->out_at, s->in + at, size);
    s->out_at += size;
    s->in_at = at + size;
    s->bits = s->bit_count = 0;
    return NULL;
}

static const char *expand_symbols(stream *s, const decoder *literals, const decoder *distances)
{
    while (!overran(s)) {
        uint32_t symbol = take_symbol(s, literals);
        if (symbol < END_OF_BLOCK) {
            if (s->out_at == s->out_size)
                return TOO_LONG;
            s->out[s->out_at++] = (uint8_t)symbol;
            continue;
        }
        if (symbol == END_OF_BLOCK)
            return NULL;
        if (symbol >= LITERAL_SYMBOLS)
            return BAD_CODE;
        uint32_t length = take_range(s, length_range(symbol - FIRST_LENGTH_SYMBOL));
        symbol = take_symbol(s, distances);
        if (symbol >= DISTANCE_SYMBOLS)
            return BAD_CODE;
        uint32_t distance = take_range(s, distance_range(symbol));
        if (distance > s->out_at)
            return "refers to bytes before its start";
        if (length > s->out_size - s->out_at)
            return TOO_LONG;
        uint8_t *to = s->out + s->out_at;
        const uint8_t *from = to - distance;
        for (uint32_t i = 0; i < length; i++)
            to[i] = from[i];
        s->out_at += length;
    }
    return CUT_SHORT;
}

static bool read_code_lengths(stream *s, uint8_t *lengths, uint32_t total)
{
    uint8_t header_lengths[HEADER_SYMBOLS] = {0};
    uint32_t listed = take_bits(s, 4) + 4;
    for (uint32_t i = 0; i < listed; i++)
        header_lengths[huffman_header_order[i]] = (uint8_t)take_bits(s, 3);
    decoder header;
    if (!build_decoder(&header, header_lengths, HEADER_SYMBOLS))
        return false;
    for (uint32_t at = 0; at < total;) {
        uint32_t symbol = take_symbol(s, &header);
        if (symbol < REPEAT_LAST) {
            lengths[at++] = (uint8_t)symbol;
            continue;
        }
        if (symbol == NO_SYMBOL || (symbol == REPEAT_LAST && at == 0))
            return false;
        uint32_t run = take_range(s, repeat_range(symbol));
        if (run > total - at)
            return false;
        memset(lengths + at, symbol == REPEAT_LAST ? lengths[at - 1] : 0, run);
        at += run;
    }
    return true;
}

static const char *expand_block(stream *s, uint32_t type)
{
    uint8_t lengths[FIXED_LITERAL_SYMBOLS + FIXED_DISTANCE_SYMBOLS] = {0};
    uint32_t literal_count = FIXED_LITERAL_SYMBOLS, distance_count = FIXED_DISTANCE_SYMBOLS;
    if (type == BLOCK_STORED)
        return copy_stored(s);
    if (type == BLOCK_FIXED) {
        huffman_fixed_lengths(lengths, lengths + literal_count);
    } else if (type == BLOCK_DYNAMIC) {
        literal_count = take_bits(s, 5) + FIRST_LENGTH_SYMBOL;
        distance_count = take_bits(s, 5) + 1;
        if (!read_code_lengths(s, lengths, literal_count + distance_count))
            return BAD_CODE;
    } else {
        return "has a block of an unknown type";
    }
    decoder literals, distances;
    if (!build_decoder(&literals, lengths, literal_count) ||
        !build_decoder(&distances, lengths + literal_count, distance_count))
        return BAD_CODE;
    return expand_symbols(s, &literals, &distances);
}

static const char *expand_stream(stream *s)
{
    uint32_t method = take_bits(s, 8), flags = take_bits(s, 8);
    bool needs_dictionary = flags & 32;
    if (method % 16 != 8 || method / 16 > 7 || (method * 256 + flags) % 31 || needs_dictionary)
        return "has no valid zlib header";
    for (bool last = false; !last;) {
        last = take_bits(s, 1);
        const char *fault = expand_block(s, take_bits(s, 2));
        if (fault)
            return fault;
    }
    take_bits(s, s->bit_count % 8);
    uint32_t checksum = 0;
    for (int i = 0; i < 4; i++)
        checksum = checksum << 8 | take_bits(s, 8);
    if (s->out_at < s->out_size)
        return "holds less than it should";
    return checksum == checksum_adler32(s->out, s->out_size) ? NULL : "fails its checksum";
}

bool inflate_zlib(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size, report *why)
{
    stream s = {.in = bytes, .in_size = size, .out = out, .out_size = out_size};
    const char *fault = expand_stream(&s);
    if (overran(&s))
        fault = CUT_SHORT;
    return !fault || FAIL(why, "the compressed data %s", fault);
}
