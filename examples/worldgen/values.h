/* Reads the values of options. A failure names the option, its value and what it must be. */
#ifndef WORLDGEN_VALUES_H
#define WORLDGEN_VALUES_H

#include <stdint.h>

#include "formats/report.h"

#define MAX_LIST_ITEMS 64
#define MAX_ITEM_LENGTH 63

/** An option as it was typed. */
typedef struct argument {
    const char *name, *value;
    report *why;
} argument;

typedef struct extent {
    uint32_t width, height;
} extent;

typedef struct name_list {
    char items[MAX_LIST_ITEMS][MAX_ITEM_LENGTH + 1];
    int count;
} name_list;

bool value_number(argument a, double least, double most, double *number);

/** "A" or "A,B". One number sets both. */
bool value_pair(argument a, double least, double most, double pair[2]);

bool value_count(argument a, uint32_t least, uint32_t most, uint32_t *count);

/** Decimal or 0x hexadecimal; a negative one is taken in two's complement. */
bool value_seed(argument a, uint64_t *seed);

/** "WxH". */
bool value_extent(argument a, uint32_t least_side, uint32_t most_side, uint32_t most_area,
                  extent *size);

/** Gives the place of the value among `choices`, which are written "one|two|three". */
bool value_choice(argument a, const char *choices, uint32_t *index);

/** Adds the names in "A,B" that the list lacks. */
bool value_names(argument a, name_list *list);

#endif
