/* Decimal numbers to and from text, whatever the C locale. */
#ifndef FORMATS_NUMBER_H
#define FORMATS_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Room for any number that is printed here. None is terminated. */
#define NUMBER_CAPACITY 32

/** Reads all of `text` as a number such as -1.5e3, with a point or a comma as its decimal mark.
 * One too large for a double gives infinity. */
bool number_parse(const char *text, size_t length, double *value);

/** Prints a few digits, nine at most, that read back as exactly `value`, whether they are read as
 * a float or by way of a double. Returns the length. */
size_t number_print_float(char *text, float value);

/** Prints `decimals` places, up to 9, less trailing zeros, or fewer where a double has no more. */
size_t number_print_fixed(char *text, double value, int decimals);

size_t number_print_integer(char *text, int64_t value);

#endif
