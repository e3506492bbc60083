/* Opens any section of a save and puts it to use, for the released saves and for the fuzzer. */
#ifndef SECTIONS_H
#define SECTIONS_H

#include "whole_world.h"

/* Loads it, and folds its hash and what is derived from it into `digest`. Then it runs it on a
 * little, which may fail but must do no harm, and destroys it.
 *
 * @param sound  A realm from the same save, whose terrain, field and roads are borrowed.
 */
lw_status section_open(lw_context *context, const lw_archive *archive, const char *name,
                       lw_realm *sound, uint64_t *digest, lw_error *error);

#endif
