#include "settings.h"

#include <stdio.h>

#include "commands.h"

#define EXIT_BAD_OPTIONS 2
#define LONGEST_SIDE 4096 /* pixels */

static const char USAGE[] =
    "Usage: examples/run --view [OPTION...]\n"
    "Makes or loads a living world, and shows it in a window. H lists the keys.\n\n"
    "  --seed N           any 64-bit number (0)\n"
    "  --cells N          a planet's cells (200000)\n"
    "  --radius METRES    a planet's radius (6371000)\n"
    "  --island WxH       a flat island instead\n"
    "  --cell-size METRES its cells (30)\n"
    "  --years N          years of settlement (500)\n"
    "  --load FILE        a save instead, such as worldgen's world.lw\n"
    "  --days N           days of life before the window opens (0)\n"
    "  --save FILE        save the world on leaving\n"
    "  --threads N        default: one a core\n"
    "  --size WxH         the window's pixels (1280x720)\n"
    "  --detail F         from 0.25, which is fastest, to 3 (1)\n"
    "  --samples N        draw 1, 2 or 3 times as finely each way, for smooth edges (1)\n"
    "  --script FILE      follow these commands, and then leave; - is the standard input\n"
    "  --stills           draw only the script's screenshots\n"
    "  --out DIR          where screenshots go (out)\n"
    "  --shaders DIR      where the shaders are (in the source tree)\n"
    "  --help             print this\n\n"
    "A script has a command a line:\n\n";

static bool is(argument a, const char *name)
{
    return strcmp(a.name, name) == 0;
}

static bool take_path(argument a, const char **path)
{
    *path = a.value;
    return *a.value || FAIL(a.why, "%s needs a value", a.name);
}

/* Sets `*known` if the option describes a new world. */
static bool take_world(settings *s, argument a, bool *known)
{
    *known = true;
    if (is(a, "--seed"))
        return value_seed(a, &s->seed);
    if (is(a, "--cells"))
        return value_count(a, LW_SURFACE_MIN_SPHERE_CELLS, LW_SURFACE_MAX_SPHERE_CELLS, &s->cells);
    if (is(a, "--radius"))
        return value_number(a, 100, 1e8, &s->radius);
    if (is(a, "--island"))
        return value_extent(a, 8, 16384, 1u << 26, &s->island);
    if (is(a, "--cell-size"))
        return value_number(a, 1, 10000, &s->cell_size);
    if (is(a, "--years"))
        return value_count(a, 0, LW_SETTLEMENT_MAX_YEARS, &s->years);
    *known = false;
    return true;
}

static bool take_other(settings *s, argument a)
{
    if (is(a, "--days"))
        return value_count(a, 0, 100000, &s->days);
    if (is(a, "--threads"))
        return value_count(a, 1, LW_MAX_THREADS, &s->threads);
    if (is(a, "--size"))
        return value_extent(a, 64, LONGEST_SIDE, LONGEST_SIDE * LONGEST_SIDE, &s->size);
    if (is(a, "--detail"))
        return value_number(a, 0.25, 3, &s->detail);
    if (is(a, "--samples"))
        return value_count(a, 1, 3, &s->samples);
    const char **path = is(a, "--load")      ? &s->load
                        : is(a, "--save")    ? &s->save
                        : is(a, "--script")  ? &s->script
                        : is(a, "--out")     ? &s->out
                        : is(a, "--shaders") ? &s->shaders
                                             : NULL;
    return path ? take_path(a, path)
                : FAIL(a.why, "there is no option \"%s\"; --help lists them", a.name);
}

static bool take_all(settings *s, int count, char **arguments, report *why)
{
    bool new_world = false;
    for (int i = 1; i < count; i++) {
        char name[64];
        const char *equals = strchr(arguments[i], '=');
        snprintf(name, sizeof name, "%.*s", (int)strcspn(arguments[i], "="), arguments[i]);
        argument a = {name, equals ? equals + 1 : "", why};
        if (is(a, "--help")) {
            fputs(USAGE, stdout);
            commands_print();
            exit(EXIT_SUCCESS);
        }
        if (is(a, "--stills")) {
            s->stills = true;
            continue;
        }
        if (!equals && i + 1 < count && strncmp(arguments[i + 1], "--", 2) != 0)
            a.value = arguments[++i];
        bool known;
        if (!take_world(s, a, &known) || (!known && !take_other(s, a)))
            return false;
        new_world |= known;
    }
    if (new_world && s->load)
        return FAIL(why, "--load takes the world as it was saved, so no option may describe one");
    return s->script || !s->stills || FAIL(why, "--stills needs --script FILE");
}

settings settings_read(int count, char **arguments)
{
    settings s = {.cells = 200000,
                  .years = 500,
                  .samples = 1,
                  .radius = 6371000,
                  .cell_size = 30,
                  .detail = 1,
                  .size = {1280, 720},
                  .out = "out",
                  .shaders = SHADER_FOLDER};
    char text[300];
    if (!take_all(&s, count, arguments, &(report){text, sizeof text})) {
        fprintf(stderr, "viewer: %s\n", text);
        exit(EXIT_BAD_OPTIONS);
    }
    return s;
}
