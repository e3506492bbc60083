/* The checksum of saves, which also hashes objects. It is part of the save format. */
#ifndef LWI_CHECKSUM_H
#define LWI_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. How the bytes are cut into calls does not matter. */
typedef struct lwi_checksum {
    uint64_t lanes[4];
    uint64_t size;
    unsigned char pending[32];
} lwi_checksum;

void lwi_checksum_add(lwi_checksum *sum, const void *bytes, size_t size);
uint64_t lwi_checksum_value(const lwi_checksum *sum);

uint64_t lwi_checksum_of(const void *bytes, size_t size);

#endif
