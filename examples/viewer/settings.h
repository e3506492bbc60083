/* The command line. */
#ifndef VIEWER_SETTINGS_H
#define VIEWER_SETTINGS_H

#include "basics.h"
#include "worldgen/values.h"

typedef struct settings {
    uint64_t seed;
    uint32_t cells, years, days, threads, samples;
    double radius, cell_size, detail;
    extent island, size; /**< An island of no width is a planet. */
    const char *load, *save, *script, *out, *shaders;
    bool stills; /**< A script draws only its screenshots. */
} settings;

/** Exits after --help, and on a bad option. */
settings settings_read(int count, char **arguments);

#endif
