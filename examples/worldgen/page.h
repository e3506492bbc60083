/* Prose, broken into lines. */
#ifndef WORLDGEN_PAGE_H
#define WORLDGEN_PAGE_H

#include "outputs.h"
#include "people.h"

/* Words are gathered until the paragraph ends, and then broken into lines. */
typedef struct page {
    outputs *out;
    const people *people;
    char words[2048];
    size_t length;
} page;

void say(page *p, const char *format, ...) PRINTF_LIKE(2, 3);

/** As "no bridges", "one bridge" or "1,200 bridges". */
void say_count(page *p, uint64_t count, const char *one, const char *many);

/** Lines after the first are indented. */
void end_paragraph(page *p, int indent);

#endif
