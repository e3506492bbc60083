/* What C11 leaves to the system: the terminal, signals and the command line's encoding. */
#ifndef WORLDGEN_PLATFORM_H
#define WORLDGEN_PLATFORM_H

#include <stdbool.h>

/** Turns signals that would kill the program in mid-write into failures that it can clean up. */
void platform_catch_signals(void);

/** Whether the user has asked the program to stop. */
bool platform_interrupted(void);

bool platform_stderr_is_terminal(void);

/** Seconds on a clock that does not jump. */
double platform_seconds(void);

/** The arguments in UTF-8. They last as long as the program. */
char **platform_arguments(int *count, char **arguments);

#endif
