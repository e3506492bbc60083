/* The checksums of PNG chunks and zlib streams. */
#ifndef FORMATS_CHECKSUM_H
#define FORMATS_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

uint32_t checksum_crc32(const uint8_t *bytes, size_t size);
uint32_t checksum_adler32(const uint8_t *bytes, size_t size);

#endif
