/* What the rest of the module may do with an automaton, beyond its public calls. */
#ifndef LWI_AUTOMATON_H
#define LWI_AUTOMATON_H

#include "core/json.h"
#include "core/serial.h"

#include <world/settlement.h>

/* A layer's values, to change in place between steps at no further cost; NULL if there is none.
 * The pointer lasts as long as the automaton. Write no denormals, and no NaN. */
float *lwi_automaton_layer(const lw_automaton *automaton, const char *name);

/* Its geometry, with no layers. */
const lw_surface *lwi_automaton_surface(const lw_automaton *automaton);

/* As lw_automaton_set_cells(), for a cell and a state that exist. */
void lwi_automaton_set_cell(lw_automaton *automaton, uint32_t cell, uint32_t state);

uint32_t lwi_automaton_age(const lw_automaton *automaton, uint32_t cell);

/* Takes the memory that the next step needs. That step then cannot fail, unless a state or rule is
 * added first. */
lw_status lwi_automaton_prepare(lw_automaton *automaton, lw_error *error);

/* Walks the last step's changes with no buffer. Cells may be set meanwhile.
 *
 *     lw_automaton_change change;
 *     for (uint32_t at = 0; lwi_automaton_next_change(automaton, at, &change);
 *          at = change.cell + 1)
 */
bool lwi_automaton_next_change(const lw_automaton *automaton, uint32_t first,
                               lw_automaton_change *change);

/* As lw_automaton_read_json(), from an object within a larger text. */
lw_status lwi_automaton_read_object(lw_automaton *automaton, const lwi_json *json,
                                    const lwi_json_value *object);

/* All that a save holds, with a version of its own, for use inside any section. */
void lwi_automaton_write(lwi_writer *writer, const lw_automaton *automaton);
lw_status lwi_automaton_read(lw_context *context, lwi_reader *reader, lw_automaton **automaton,
                             lw_error *error);

/* Copies out a byte for each state: 1 if it is in the set `states`, otherwise 0. */
lw_status lwi_automaton_members(const lw_automaton *automaton, const char *states, uint8_t *members,
                                size_t capacity, size_t *count, lw_error *error);

/* Sets a layer from the layer `name`, of any type, of a surface with as many cells. */
lw_status lwi_automaton_import_layer(lw_automaton *automaton, const lw_surface *surface,
                                     const char *name, lw_error *error);

#endif
