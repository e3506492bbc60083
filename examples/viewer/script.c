/* A file of commands, a line each. A # starts a comment. */
#include "commands.h"
#include "formats/file.h"
#include "viewer.h"

#define LONGEST_SCRIPT (1 << 24) /* bytes */

static char *trimmed(char *line)
{
    size_t length = strcspn(line, "#");
    while (length > 0 && strchr(" \t\r\n", line[length - 1]))
        length--;
    line[length] = 0;
    return line + strspn(line, " \t");
}

/* Someone at a terminal or a pipe may make a mistake and go on. */
static void follow_input(viewer *v)
{
    char line[1024], text[600];
    while (!v->leaving && fgets(line, sizeof line, stdin)) {
        const char *command = trimmed(line);
        if (*command && !command_run(v, command, &(report){text, sizeof text}))
            fprintf(stderr, "viewer: %s\n", text);
        fflush(stdout);
    }
}

static void follow_file(viewer *v, const char *path)
{
    char text[600];
    report why = {text, sizeof text};
    buffer file = {0};
    if (!file_read_all(path, LONGEST_SCRIPT, &file, &why))
        give_up("%s: %s", path, text);
    buffer_append(&file, "", 1);
    if (file.failed)
        give_up("out of memory");
    char *next = (char *)file.bytes;
    for (int number = 1; next && !(v && v->leaving); number++) {
        char *line = next;
        next = strchr(line, '\n');
        if (next)
            *next++ = 0;
        line = trimmed(line);
        if (*line && !command_run(v, line, &why))
            give_up("%s, line %d: %s", path, number, text);
    }
    buffer_free(&file);
}

void script_follow(viewer *v, const char *path)
{
    if (strcmp(path, "-") != 0)
        follow_file(v, path);
    else if (v)
        follow_input(v);
}
