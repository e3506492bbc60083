/* What the tests of formulas share. */
#ifndef TEST_FORMULAS_H
#define TEST_FORMULAS_H

#include "test.h"

#include <world/noise.h>

static inline lw_formula *compile_in(lw_context *context, const char *text, uint32_t dimensions,
                                     const lw_formula_input_desc *inputs, uint32_t input_count)
{
    lw_formula_desc desc = {.size = sizeof desc,
                            .dimensions = dimensions,
                            .text = text,
                            .inputs = inputs,
                            .input_count = input_count};
    lw_formula *formula;
    EXPECT(lw_formula_create(context, &desc, &formula, &test_error) == LW_OK, "%s: %s", text,
           test_error.message);
    return formula;
}

static inline lw_formula *compile(const char *text, uint32_t dimensions)
{
    return compile_in(NULL, text, dimensions, NULL, 0);
}

/* From -1 up to 1. */
static inline double spread(uint64_t seed, uint64_t index)
{
    return (double)(lw_random(seed, 77, index) >> 11) * 0x1p-52 - 1;
}

#endif
