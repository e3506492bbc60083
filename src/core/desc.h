/* Structs whose size the caller states, so that they can grow between releases. */
#ifndef LWI_DESC_H
#define LWI_DESC_H

#include <world/core.h>

/* The body of every `_desc_init`: copies the defaults that fit, zeroes the rest, sets `size`. */
void lwi_desc_init(void *desc, size_t size, const void *defaults, size_t defaults_size);

/* Copies the caller's descriptor, which may be NULL, over `out`, which holds the defaults. An
 * older caller keeps the defaults it lacks; a newer caller's unknown fields must be zero. */
lw_status lwi_desc_read(void *out, size_t out_size, const void *desc, const char *type,
                        lw_error *error);

/* Likewise one of an array, whose stride is the first one's size. */
lw_status lwi_desc_read_nth(void *out, size_t out_size, const void *array, size_t index,
                            const char *type, lw_error *error);

/* Hands out a record: as much as fits in the caller's `size`, and zeros beyond. */
lw_status lwi_record_write(void *out, size_t size, const void *record, size_t record_size);

/* Hands out a list of `needed` items, by the rule for copies in the public header. `count` may be
 * NULL. The caller's items are `stride` bytes apart. */
lw_status lwi_list_write(void *out, size_t stride, size_t capacity, size_t *count,
                         const void *items, size_t item_size, size_t needed);

/* Likewise gives the count of a list whose records are then written one by one, unless `out` is
 * NULL. */
lw_status lwi_list_open(const void *out, size_t stride, size_t capacity, size_t *count,
                        size_t needed);

#endif
