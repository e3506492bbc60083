/* The little of Godot 3's GDNative that the bridge needs, so that it builds with no headers of
 * Godot's. Numbers come in as an Array. An answer goes out in the format of `bytes2var`. */
#ifndef GDNATIVE_H
#define GDNATIVE_H

#include <stdint.h>

#include "formats/buffer.h"

typedef struct variant {
    uint64_t opaque[3];
} variant;

/* Types in an answer. */
enum {
    GODOT_INT = 2,
    GODOT_VECTOR3 = 7,
    GODOT_ARRAY = 19,
    GODOT_POOL_INTS = 21,
    GODOT_POOL_VECTOR3S = 25,
    GODOT_POOL_COLORS = 26
};

/* Takes what Godot passes to godot_gdnative_init(). */
void gdnative_start(const void *options);

/* 0 beyond the last. */
double gdnative_number(const void *arguments, int index);

/* Frees the buffer. */
variant gdnative_answer(buffer *bytes);

#endif
