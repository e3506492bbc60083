/* Runs worldgen as a user does, in the test's scratch folder, and reads what it wrote. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "formats/heightmap.h"
#include "formats/png.h"
#include "test.h"

/* Worlds that take a moment, even under a sanitizer. */
#define SMALL_PLANET "--cells 3000 --map-size 128x64"
#define SMALL_ISLAND "--island 48x40 --cell-size 200 --map-size 96x80"

typedef struct outcome {
    int status; /* The exit status, or 128 plus the signal. */
    const char *out, *err;
} outcome;

/* The arguments are split at spaces. No file may grow past `file_limit` bytes, unless that is 0.
 * To save time there is no view.png, unless they have a --view option or "--out view", and
 * no settlement, unless they have --until, --years or --rules. */
outcome run_limited(size_t file_limit, const char *arguments);

/* Expects success. */
outcome run(const char *format, ...) PRINTF_LIKE(1, 2);

/* Expects an orderly failure, with one line that contains `words`. */
void expect_failure(outcome result, const char *words);

/* Names are relative to the scratch folder, and results last until the test ends. */
char *read_text(const char *name);
void write_bytes(const char *name, const void *bytes, size_t size);
bool exists(const char *name);
void expect_same_file(const char *a, const char *b);
png_image read_png(const char *name);
heightmap read_grid(const char *name);

/* The text after "key": in a folder's summary.json, up to the comma. */
const char *summary_text(const char *folder, const char *key);
double summary_number(const char *folder, const char *key);

/* A column of out/cells.csv. */
double *read_column(const char *heading, size_t *rows);

#endif
