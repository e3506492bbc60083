#include "buffer.h"

#include <stdlib.h>
#include <string.h>

bool buffer_reserve(buffer *b, size_t more)
{
    if (b->failed)
        return false;
    if (b->bytes && more <= b->capacity - b->size)
        return true;
    uint8_t *grown = NULL;
    size_t capacity = b->size + more + b->size / 2 + 64;
    if (more < SIZE_MAX / 4 && b->size < SIZE_MAX / 4)
        grown = realloc(b->bytes, capacity);
    if (!grown) {
        b->failed = true;
        return false;
    }
    b->bytes = grown;
    b->capacity = capacity;
    return true;
}

void buffer_append(buffer *b, const void *bytes, size_t size)
{
    if (size > 0 && buffer_reserve(b, size)) {
        memcpy(b->bytes + b->size, bytes, size);
        b->size += size;
    }
}

void buffer_append_big_u32(buffer *b, uint32_t value)
{
    uint8_t bytes[4] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                        (uint8_t)value};
    buffer_append(b, bytes, sizeof bytes);
}

void buffer_free(buffer *b)
{
    free(b->bytes);
    *b = (buffer){0};
}
