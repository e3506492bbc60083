/* The archive's fields, for core alone. */
#ifndef LWI_ARCHIVE_H
#define LWI_ARCHIVE_H

#include <world/core.h>

typedef struct lwi_section {
    char name[LW_MAX_NAME + 1]; /* Padded with zeros. */
    char tag[4];
    uint32_t version;
    size_t size;
    unsigned char *bytes;
} lwi_section;

struct lw_archive {
    lw_context *context;
    lwi_section *sections; /* In the order of their names. */
    size_t count, capacity;
};

const lwi_section *lwi_archive_find(const lw_archive *archive, const char *name);

/* Puts in a section of `bytes`, a block that the archive then owns; on failure it is freed. The
 * name has been checked. A NULL block means that memory was short. */
lw_status lwi_archive_adopt(lw_archive *archive, const char *name, const char *tag,
                            uint32_t version, unsigned char *bytes, size_t size, lw_error *error);

#endif
