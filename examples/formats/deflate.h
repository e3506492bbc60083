/* Deflate (RFC 1951) in its zlib wrapper (RFC 1950). */
#ifndef FORMATS_DEFLATE_H
#define FORMATS_DEFLATE_H

#include "buffer.h"
#include "report.h"

/** No stream expands by more than this factor, which lets a reader refuse a false size at once. */
#define DEFLATE_MAX_RATIO 1032

/** Appends the compressed form of `bytes` to `out`. False if memory ran out. */
bool deflate_zlib(const uint8_t *bytes, size_t size, buffer *out);

/** Expands a stream that must hold exactly `out_size` bytes, and verifies its checksum. */
bool inflate_zlib(const uint8_t *bytes, size_t size, uint8_t *out, size_t out_size, report *why);

#endif
