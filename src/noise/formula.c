/* Making a formula from its descriptor. */
#include "noise/formula_parser.h"

#include "core/desc.h"
#include "core/memory.h"

static lw_status read_inputs(lw_formula *formula, const lw_formula_desc *desc, lw_error *error)
{
    if (desc->input_count == 0)
        return LW_OK;
    LWI_REQUIRE(desc->inputs, error);
    formula->inputs = lwi_alloc_zero(formula->context, desc->input_count, sizeof(lwi_input));
    if (!formula->inputs)
        return lwi_fail_memory(error);
    formula->input_count = desc->input_count;
    for (uint32_t i = 0; i < desc->input_count; i++) {
        const void *given = (const char *)desc->inputs + (size_t)i * desc->inputs->size;
        LWI_TRY(lwi_read_input(formula->context, given, &formula->inputs[i], error));
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(formula->inputs[earlier].name, formula->inputs[i].name) == 0)
                return lwi_fail(error, LW_ERROR_ARGUMENT, "two inputs are named \"%s\"",
                                formula->inputs[i].name);
        }
    }
    return LW_OK;
}

static lw_status build(lw_formula *formula, const lw_formula_desc *desc,
                       const char *const *variables, lw_error *error)
{
    size_t length = strlen(desc->text);
    LWI_TRY(
        lwi_check_range("the formula's length", (double)length, 0, LW_FORMULA_MAX_BYTES, error));
    formula->text = lwi_alloc(formula->context, length + 1, 1);
    if (!formula->text)
        return lwi_fail_memory(error);
    memcpy(formula->text, desc->text, length + 1);
    LWI_TRY(read_inputs(formula, desc, error));
    return lwi_formula_compile(formula, variables, error);
}

lw_status lwi_formula_create(lw_context *context, const lw_formula_desc *desc,
                             const char *const *variables, lw_formula **formula, lw_error *error)
{
    LWI_REQUIRE(formula, error);
    *formula = NULL;
    lw_formula_desc full;
    lw_formula_desc_init(&full, sizeof full);
    LWI_TRY(lwi_desc_read(&full, sizeof full, desc, "lw_formula_desc", error));
    LWI_TRY(lwi_check_range("dimensions", full.dimensions, 2, 3, error));
    LWI_TRY(lwi_check_range("input_count", full.input_count, 0, LW_FORMULA_MAX_INPUTS, error));
    LWI_TRY(lwi_check_range("reserved", full.reserved, 0, 0, error));
    if (!full.text)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "text is NULL");

    lw_formula *made = lwi_alloc(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    uint32_t level = lwi_simd_level(context);
    *made = (lw_formula){.context = context,
                         .kernels = LWI_PICK_KERNELS(lwi_formula_kernels, level),
                         .seed = full.seed,
                         .dimensions = full.dimensions};
    lw_status status = build(made, &full, variables, error);
    if (status == LW_OK)
        *formula = made;
    else
        lw_formula_destroy(made);
    return status;
}

void lw_formula_desc_init(lw_formula_desc *desc, size_t size)
{
    const lw_formula_desc defaults = {.dimensions = 3};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_formula_create(lw_context *context, const lw_formula_desc *desc, lw_formula **formula,
                            lw_error *error)
{
    LWI_REQUIRE_OUT(formula, error);
    return lwi_formula_create(context, desc, NULL, formula, error);
}

void lw_formula_destroy(lw_formula *formula)
{
    if (!formula)
        return;
    for (size_t i = 0; i < formula->input_count; i++)
        lwi_free(formula->inputs[i].samples);
    for (size_t i = 0; i < formula->list_count; i++)
        lwi_free(formula->lists[i].values);
    for (size_t i = 0; i < formula->field_count; i++) {
        lw_noise_destroy(formula->fields[i].noise);
        lw_splat_destroy(formula->fields[i].splat);
    }
    lwi_free(formula->inputs);
    lwi_free(formula->lists);
    lwi_free(formula->fields);
    lwi_free(formula->steps);
    lwi_free(formula->text);
    lwi_free(formula);
}
