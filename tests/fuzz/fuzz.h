/* What the targets share. Each writes its own first inputs when it is run with SEEDS=FOLDER. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <world/world.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition);                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* With a limit, as a host that takes strangers' files would set. */
static inline lw_context *fuzz_context(void)
{
    static lw_context *context;
    lw_context_desc desc = {.size = sizeof desc, .threads = 1, .memory_limit = 64 << 20};
    REQUIRE(context || lw_context_create(&desc, &context, NULL) == LW_OK);
    return context;
}

/* The sanitizer cannot see a leak of what a context's own allocator hands out, so it is counted. */
static inline uint64_t fuzz_held(void)
{
    lw_context_info info;
    lw_context_get_info(fuzz_context(), &info, sizeof info);
    return info.bytes;
}

/* `kind` is a first byte that picks among a target's readers, or -1 for none. */
static inline void fuzz_seed(int kind, const void *bytes, size_t size)
{
    static int count;
    const char *folder = getenv("SEEDS");
    if (!folder)
        return;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed%d", folder, count++);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && (kind < 0 || fputc(kind, file) == kind) &&
            fwrite(bytes, 1, size, file) == size);
    REQUIRE(fclose(file) == 0);
}

static inline void *fuzz_copy(const void *bytes, size_t size, size_t zeros)
{
    void *copy = calloc(size + zeros + (size + zeros == 0), 1);
    REQUIRE(copy);
    return memcpy(copy, bytes, size);
}

#endif
