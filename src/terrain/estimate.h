/* What a type's formulas can give within a box. */
#ifndef LWI_ESTIMATE_H
#define LWI_ESTIMATE_H

#include "terrain/affine.h"
#include "terrain/formula.h"

typedef struct lwi_estimate {
    lwi_affine registers[LWI_REGISTERS];
    lwi_affine datum[3], up[3];
    double radius;     /* Of the planet, or 0. */
    double resolution; /* Estimates hold for any finer one too. */
    const lwi_type *type;
    uint32_t known_lets;
    const char *danger; /* Why a formula may not be finite; or NULL. */
} lwi_estimate;

/* For anywhere at all, with every input at its widest. */
void lwi_estimate_anywhere(lwi_estimate *estimate);

lwi_affine lwi_estimate_formula(lwi_estimate *estimate, const lwi_type *type, const lwi_code *code);
lwi_affine lwi_estimate_noise(const lwi_estimate *estimate, const lwi_operation *operation,
                              lwi_affine lift);

/* Sets the channels that shape the ground, from `datum` and `up`. */
void lwi_estimate_sheets(const lw_terrain *terrain, lwi_estimate *estimate);

/* The farthest that a point gets from its middle. */
double lwi_estimate_reach(const lwi_affine *point);

/* Why the formula may not be finite for some inputs, or NULL if it always is. */
const char *lwi_find_danger(const lwi_type *type, const lwi_code *code);

/* The value of ABS, SQRT, STEP or TERRACE. */
double lwi_constant_result(lwi_action action, double x, double steepness);

/* What is left of a form whose mean is 0, as it fades. */
static inline lwi_affine lwi_estimate_fading(lwi_affine form, double showing)
{
    return showing < 1 ? lwi_affine_multiply(form, lwi_affine_range(showing, 1)) : form;
}

#endif
