/* Hash chains with lazy matching: a match is put off if the next byte starts a longer one. */
#include "lz77.h"

#include <string.h>

#include "buffer.h"

enum {
    /* Bytes hashed, and so the shortest match. Filtered pixels cost few bits as literals, and a
     * shorter match seldom pays for its distance. */
    MIN_LENGTH = 5,
    /* Candidates tried at a position. Most of the time goes here, and more gain little. */
    MAX_TRIES = 12,
    /* A match of this many bytes is taken without looking for a better one. */
    GOOD_LENGTH = 128
};

static inline uint32_t hash_at(const uint8_t *at)
{
    uint64_t key = (uint64_t)at[4] << 32 | read_little_u32(at);
    return (uint32_t)(key * 0x9e3779b97f4a7c15u >> (64 - LZ77_HASH_BITS));
}

/* Positions are kept modulo 2^32. A stale one is harmless, since every match is compared. */
static inline void hash_through(lz77 *z, size_t last)
{
    for (; z->hashed <= last; z->hashed++) {
        uint32_t *newest = &z->newest[hash_at(z->bytes + z->hashed)];
        uint32_t step = (uint32_t)z->hashed - *newest;
        z->step_back[z->hashed % LZ77_WINDOW] = (uint16_t)(step < LZ77_WINDOW ? step : 0);
        *newest = (uint32_t)z->hashed;
    }
}

static inline uint32_t common_length(const uint8_t *a, const uint8_t *b, uint32_t limit)
{
    uint32_t length = 0;
    while (length + 8 <= limit && memcmp(a + length, b + length, 8) == 0)
        length += 8;
    while (length < limit && a[length] == b[length])
        length++;
    return length;
}

/* The longest match at `at` of more than `to_beat` bytes. Its distance is 0 if there is none. */
static lz77_token find_match(lz77 *z, size_t at, uint32_t to_beat)
{
    lz77_token best = {(uint16_t)to_beat, 0};
    uint32_t limit = z->size - at < LZ77_MAX_LENGTH ? (uint32_t)(z->size - at) : LZ77_MAX_LENGTH;
    if (limit <= to_beat)
        return best;
    hash_through(z, at);
    const uint8_t *here = z->bytes + at;
    size_t distance = 0;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        uint32_t step = z->step_back[(at - distance) % LZ77_WINDOW];
        distance += step;
        if (step == 0 || distance >= LZ77_WINDOW)
            break;
        const uint8_t *there = here - distance;
        if (there[best.value] != here[best.value])
            continue;
        uint32_t length = common_length(there, here, limit);
        if (length > best.value)
            best = (lz77_token){(uint16_t)length, (uint16_t)distance};
        if (length >= GOOD_LENGTH || length == limit)
            break;
    }
    return best;
}

size_t lz77_next_tokens(lz77 *z, lz77_token *tokens, size_t capacity)
{
    size_t count = 0;
    lz77_token put_off = {0, 0};
    while (count < capacity && z->at < z->size) {
        lz77_token match = put_off.distance ? put_off : find_match(z, z->at, MIN_LENGTH - 1);
        put_off.distance = 0;
        if (match.distance && match.value < GOOD_LENGTH)
            put_off = find_match(z, z->at + 1, match.value);
        if (match.distance && !put_off.distance) {
            tokens[count++] = match;
            z->at += match.value;
        } else {
            tokens[count++] = (lz77_token){z->bytes[z->at++], 0};
        }
    }
    return count;
}
