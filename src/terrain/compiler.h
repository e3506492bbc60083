/* Compiling one formula of a type. After the first mistake, every call does nothing. */
#ifndef LWI_TERRAIN_COMPILER_H
#define LWI_TERRAIN_COMPILER_H

#include "noise/tokens.h"
#include "terrain/formula.h"

typedef struct lwi_compiler {
    lwi_tokens tokens;
    const lwi_setting *setting;
    lwi_type *type;
    lwi_code code;
    uint32_t allowed; /* Inputs. */
    uint32_t top;     /* The first free temporary. */
    uint32_t depth;
} lwi_compiler;

static inline lwi_term lwi_constant_term(double value)
{
    return (lwi_term){0, value, LWI_ZERO};
}

static inline bool lwi_term_is_constant(lwi_term term)
{
    return term.from == LWI_ZERO;
}

/* term * scale + offset. */
static inline lwi_term lwi_term_map(lwi_term term, double scale, double offset)
{
    return (lwi_term){term.scale * scale, term.offset * scale + offset,
                      scale == 0 ? LWI_ZERO : term.from};
}

/* Gives the result as a constant if it is one. Otherwise it goes to the temporary `to`, and those
 * above that are free again. */
lwi_term lwi_emit(lwi_compiler *compiler, lwi_action action, uint32_t to, lwi_term a, lwi_term b);
lwi_term lwi_emit_operation(lwi_compiler *compiler, lwi_operation operation);

lwi_term lwi_compile_sum(lwi_compiler *compiler);
/* Notes that the formula reads these inputs, or refuses them in the name of `word`. */
void lwi_compile_use(lwi_compiler *compiler, uint32_t inputs, lwi_word word);

/* These read from after the opening bracket to before the closing one. */
lwi_term lwi_compile_call(lwi_compiler *compiler, lwi_word name);
lwi_term lwi_compile_noise(lwi_compiler *compiler, lwi_action action);

#endif
