/* UTF-8, and the UTF-16 that some Windows programs save. */
#ifndef LWI_UNICODE_H
#define LWI_UNICODE_H

#include <world/core.h>

/* The bytes in the character at `text`, which is terminated; 0 if they are not valid UTF-8. */
size_t lwi_utf8_length(const char *text);

/* Writes up to four bytes, and gives their count. */
size_t lwi_utf8_put(char *out, uint32_t code);

/* The character that two halves stand for, or 0 if they are no pair. */
uint32_t lwi_join_surrogates(uint32_t high, uint32_t low);

/* A terminated copy for lwi_free(), in UTF-8 if `bytes` is UTF-16 with a byte-order mark. `size`
 * becomes its length. NULL if memory is short. */
char *lwi_copy_as_utf8(lw_context *context, const char *bytes, size_t *size);

#endif
