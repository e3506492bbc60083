/* Radix sort, least significant byte first. */
#include "core/sort.h"

/* Below this, clearing and summing the counts costs more than the sorting. */
#define FEW 48

static void insertion_sort(uint64_t *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1] >> 32 > item >> 32; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

void lwi_sort(uint64_t *items, uint64_t *spare, size_t count)
{
    if (count < FEW) {
        insertion_sort(items, count);
        return;
    }
    size_t starts[4][256] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (int byte = 0; byte < 4; byte++)
            starts[byte][items[i] >> (32 + 8 * byte) & 255]++;
    }
    uint64_t *from = items, *to = spare;
    for (int byte = 0; byte < 4; byte++) {
        int shift = 32 + 8 * byte;
        size_t *start = starts[byte];
        if (start[from[0] >> shift & 255] == count)
            continue;
        for (size_t digit = 0, sum = 0; digit < 256; digit++) {
            size_t tally = start[digit];
            start[digit] = sum;
            sum += tally;
        }
        for (size_t i = 0; i < count; i++)
            to[start[from[i] >> shift & 255]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}
