/* Finds repeats for deflate. */
#ifndef FORMATS_LZ77_H
#define FORMATS_LZ77_H

#include <stddef.h>
#include <stdint.h>

enum {
    LZ77_WINDOW = 32768,
    LZ77_MAX_LENGTH = 258,
    LZ77_HASH_BITS = 16
};

/** A copy of `value` bytes from `distance` back; at distance 0, the literal byte `value`. */
typedef struct lz77_token {
    uint16_t value, distance;
} lz77_token;

/** Starts as all zeros but for `bytes` and `size`. It is too large for a stack. */
typedef struct lz77 {
    const uint8_t *bytes;
    size_t size;
    size_t at;     /**< The first byte that no token covers yet. */
    size_t hashed; /**< The first position that is in no chain yet. */
    uint32_t newest[1 << LZ77_HASH_BITS];
    uint16_t step_back[LZ77_WINDOW]; /**< To the last position with the same hash, or 0. */
} lz77;

/** Gives the next tokens, up to `capacity`, and returns their count. */
size_t lz77_next_tokens(lz77 *z, lz77_token *tokens, size_t capacity);

#endif
