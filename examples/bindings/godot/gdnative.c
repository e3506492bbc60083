#include "gdnative.h"

#include <string.h>

/* Places in the table of version 1.0, which every Godot 3 keeps. */
enum {
    BYTES_NEW = 155,
    BYTES_RESIZE = 164,
    BYTES_LOCK = 166,
    BYTES_DESTROY = 170,
    LOCK_POINTER = 296,
    LOCK_DESTROY = 298,
    ARRAY_ITEM = 335,
    ARRAY_SIZE = 356,
    VARIANT_OF_BYTES = 530,
    VARIANT_AS_REAL = 540
};

typedef struct core_table {
    uint32_t type, major, minor;
    const void *next;
    uint32_t extension_count;
    const void *extensions;
    void (*functions[])(void);
} core_table;

typedef struct start_options {
    bool in_editor;
    uint64_t hashes[3];
    const void *reporters[2], *library;
    const core_table *core;
} start_options;

static const core_table *core;

#define CALL(place, type) ((type)core->functions[place])

void gdnative_start(const void *options)
{
    core = ((const start_options *)options)->core;
}

double gdnative_number(const void *arguments, int index)
{
    if (index >= CALL(ARRAY_SIZE, int (*)(const void *))(arguments))
        return 0;
    const void *item = CALL(ARRAY_ITEM, const void *(*)(const void *, int))(arguments, index);
    return CALL(VARIANT_AS_REAL, double (*)(const void *))(item);
}

variant gdnative_answer(buffer *bytes)
{
    void *pool;
    variant answer;
    CALL(BYTES_NEW, void (*)(void **))(&pool);
    CALL(BYTES_RESIZE, void (*)(void **, int))(&pool, (int)bytes->size);
    void *lock = CALL(BYTES_LOCK, void *(*)(void **))(&pool);
    if (bytes->size > 0)
        memcpy(CALL(LOCK_POINTER, void *(*)(void *))(lock), bytes->bytes, bytes->size);
    CALL(LOCK_DESTROY, void (*)(void *))(lock);
    CALL(VARIANT_OF_BYTES, void (*)(variant *, void **))(&answer, &pool);
    CALL(BYTES_DESTROY, void (*)(void **))(&pool);
    buffer_free(bytes);
    return answer;
}
