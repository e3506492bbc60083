/* The output folder, changed all at once.
 *
 * Each file is written under a temporary name, and none takes its own until all are whole and on
 * the disk. A failure before that leaves the folder as it was. */
#ifndef WORLDGEN_OUTPUTS_H
#define WORLDGEN_OUTPUTS_H

#include <stdio.h>

#include "formats/png.h"
#include "values.h"

#define MAX_OUTPUTS (3 * MAX_LIST_ITEMS + 32)
#define MAX_OUTPUT_NAME 80
#define MAX_OUTPUT_PATH 4096

/** Starts as all zeros. */
typedef struct outputs {
    const char *folder;
    size_t first_made; /**< The length of the path of the outermost folder made here, or 0. */
    uint32_t tag;      /**< Keeps apart the temporary names of runs that share a folder. */
    char names[MAX_OUTPUTS][MAX_OUTPUT_NAME];
    int count;
    bool committed;

    FILE *file;     /**< The one being written. */
    buffer pending; /**< Its bytes that have yet to be handed to the system. */
    int fault;      /**< Its first errno. */
} outputs;

/** Makes the folder if need be, and checks that it can be written to. */
bool outputs_open(outputs *out, const char *folder, report *why);

/** Gives every file its name. */
bool outputs_commit(outputs *out, report *why);

/** Without a commit, removes every trace of the run. */
void outputs_close(outputs *out);

/** Starts a file. The calls that write to it keep their first failure for output_end(). */
bool output_begin(outputs *out, const char *stem, const char *extension, report *why);

bool output_end(outputs *out, report *why);

/** False once a write has failed or the user has interrupted, so that a long loop can stop. */
bool output_is_sound(const outputs *out);

bool output_bytes(outputs *out, const void *bytes, size_t size);
void output_text(outputs *out, const char *text);
void output_format(outputs *out, const char *format, ...) PRINTF_LIKE(2, 3);

/** Each writes `before`, unless that is 0, and then a number. */
void output_float(outputs *out, char before, float value);
void output_fixed(outputs *out, char before, double value, int decimals);
void output_integer(outputs *out, char before, int64_t value);

/** Writes a whole PNG file. */
bool output_png(outputs *out, const char *stem, const void *pixels, png_pixels format, extent size,
                report *why);

#endif
