/* Bytes that grow as they are appended. */
#ifndef FORMATS_BUFFER_H
#define FORMATS_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Starts as all zeros. Once memory runs out `failed` is set and nothing more is appended, so a
 * writer checks once, at its end. */
typedef struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

/** Makes room for `more` bytes past `size`. */
bool buffer_reserve(buffer *b, size_t more);

void buffer_append(buffer *b, const void *bytes, size_t size);
void buffer_append_big_u32(buffer *b, uint32_t value);
void buffer_free(buffer *b);

static inline uint32_t read_big_u16(const uint8_t *at)
{
    return (uint32_t)at[0] << 8 | at[1];
}

static inline uint32_t read_big_u32(const uint8_t *at)
{
    return read_big_u16(at) << 16 | read_big_u16(at + 2);
}

static inline uint32_t read_little_u16(const uint8_t *at)
{
    return (uint32_t)at[1] << 8 | at[0];
}

static inline uint32_t read_little_u32(const uint8_t *at)
{
    return read_little_u16(at + 2) << 16 | read_little_u16(at);
}

#endif
