#define _XOPEN_SOURCE 700
#include "program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void *keep(const void *bytes, size_t size)
{
    return memcpy(test_alloc(size + 1, 1), bytes, size);
}

static _Noreturn void become_worldgen(const char *folder, size_t file_limit, char **words)
{
    struct rlimit limit = {file_limit, file_limit};
    if (chdir(folder) == 0 && freopen("stdout", "w", stdout) && freopen("stderr", "w", stderr) &&
        (file_limit == 0 || setrlimit(RLIMIT_FSIZE, &limit) == 0))
        execv(WORLDGEN_PATH, words);
    _exit(127);
}

outcome run_limited(size_t file_limit, const char *arguments)
{
    char *words[64] = {"worldgen", "--view=none"};
    bool bakes = strstr(arguments, "--bake");
    size_t count = bakes || strstr(arguments, "--view") || strstr(arguments, "--out view") ? 1 : 2;
    if (!bakes && !strstr(arguments, "--until") && !strstr(arguments, "--years") &&
        !strstr(arguments, "--rules"))
        words[count++] = "--until=climate";
    for (char *word = strtok(keep(arguments, strlen(arguments)), " "); word;
         word = strtok(NULL, " "))
        words[count++] = word;
    const char *folder = test_scratch_path("");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        become_worldgen(folder, file_limit, words);
    int status;
    EXPECT(child > 0 && waitpid(child, &status, 0) == child);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     read_text("stdout"), read_text("stderr")};
}

outcome run(const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    /* The analyser loses track of va_start when it is given several files. */
    vsnprintf(text, sizeof text, format, arguments); // NOLINT(clang-analyzer-valist.*)
    va_end(arguments);
    outcome result = run_limited(0, text);
    EXPECT(result.status == 0, "%s gave %d: %s", text, result.status, result.err);
    return result;
}

void expect_failure(outcome result, const char *words)
{
    EXPECT(result.status == 1 || result.status == 2, "%d for \"%s\": %s", result.status, words,
           result.err);
    EXPECT(strstr(result.err, words), "\"%s\" lacks \"%s\"", result.err, words);
    EXPECT(strcspn(result.err, "\n") + 1 == strlen(result.err) && !result.out[0], "%s", result.err);
}

void expect_same_file(const char *a, const char *b)
{
    size_t size_a, size_b;
    const void *bytes_a = test_read_file(test_scratch_path(a), &size_a);
    const void *bytes_b = test_read_file(test_scratch_path(b), &size_b);
    EXPECT(size_a == size_b && memcmp(bytes_a, bytes_b, size_a) == 0, "%s and %s differ", a, b);
}

char *read_text(const char *name)
{
    return test_read_file(test_scratch_path(name), NULL);
}

void write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(test_scratch_path(name), "wb");
    EXPECT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

bool exists(const char *name)
{
    return access(test_scratch_path(name), F_OK) == 0;
}

png_image read_png(const char *name)
{
    char message[200];
    size_t size;
    const uint8_t *bytes = test_read_file(test_scratch_path(name), &size);
    png_image image;
    EXPECT(png_decode(bytes, size, &image, &(report){message, sizeof message}), "%s", message);
    png_image kept = image;
    kept.samples = keep(image.samples, 2 * (size_t)image.width * image.height * image.channels);
    png_free(&image);
    return kept;
}

heightmap read_grid(const char *name)
{
    char message[500];
    heightmap map;
    EXPECT(heightmap_read(name[0] == '/' ? name : test_scratch_path(name), &map, message,
                          sizeof message),
           "%s", message);
    heightmap kept = map;
    kept.samples = keep(map.samples, sizeof(float) * map.columns * map.rows);
    heightmap_free(&map);
    return kept;
}

const char *summary_text(const char *folder, const char *key)
{
    char path[100], quoted[100];
    snprintf(path, sizeof path, "%s/summary.json", folder);
    snprintf(quoted, sizeof quoted, "\"%s\": ", key);
    char *at = strstr(read_text(path), quoted);
    EXPECT(at, "the summary has no %s", key);
    at += strlen(quoted);
    at[strcspn(at, ",\n")] = 0;
    return at;
}

double summary_number(const char *folder, const char *key)
{
    return strtod(summary_text(folder, key), NULL);
}

static const char *next_field(const char *at)
{
    return at + strcspn(at, ",\n") + 1;
}

double *read_column(const char *heading, size_t *rows)
{
    const char *text = read_text("out/cells.csv");
    size_t column = 0, length = strlen(heading);
    for (const char *at = text; strcspn(at, ",\n") != length || strncmp(at, heading, length) != 0;
         column++) {
        at = next_field(at);
        EXPECT(at[-1] == ',', "cells.csv has no %s", heading);
    }
    double *values = test_alloc(strlen(text) / 8, sizeof *values);
    *rows = 0;
    for (const char *line = strchr(text, '\n') + 1; *line; line += strcspn(line, "\n") + 1) {
        const char *at = line;
        for (size_t k = 0; k < column; k++)
            at = next_field(at);
        values[(*rows)++] = strtod(at, NULL);
    }
    return values;
}
