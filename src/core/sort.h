/* Stable sorting, in time linear in the count. */
#ifndef LWI_SORT_H
#define LWI_SORT_H

#include "core/maths.h"

/* Sorts by the upper 32 bits, so the lower can carry an index. `spare` is as long as `items`. */
void lwi_sort(uint64_t *items, uint64_t *spare, size_t count);

/* An item that sorts as `value` does. */
static inline uint64_t lwi_sort_item(float value, uint32_t index)
{
    uint32_t bits = lwi_float_bits(value + 0.0f);
    return (uint64_t)(bits >> 31 ? ~bits : bits | 0x80000000u) << 32 | index;
}

#endif
