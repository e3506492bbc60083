/* Commands, which keys and scripts share. */
#ifndef VIEWER_COMMANDS_H
#define VIEWER_COMMANDS_H

#include "basics.h"

struct viewer;

/** Carries out one line, or with a NULL viewer only checks its form. */
bool command_run(struct viewer *v, const char *line, report *why);

/** Lists them on the standard output. */
void commands_print(void);

#endif
