/* A formula in a save. The language is frozen, so its text and inputs are its whole state. */
#include "noise/formula.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/serial.h"

#define TAG "FORM"
#define VERSION 1

/* An input's numbers lie together, between its `size` and its pointers. */
#define NUMBERS_AT offsetof(lw_formula_input_desc, kind)
#define NUMBERS_BYTES (offsetof(lw_formula_input_desc, name) - NUMBERS_AT)

static void write_formula(lwi_writer *writer, const void *object)
{
    const lw_formula *formula = object;
    lwi_write_u32(writer, formula->dimensions);
    lwi_write_u64(writer, formula->seed);
    lwi_write_text(writer, formula->text);
    lwi_write_u32(writer, (uint32_t)formula->input_count);
    for (size_t i = 0; i < formula->input_count; i++) {
        const lwi_input *input = &formula->inputs[i];
        lwi_write_text(writer, input->name);
        lwi_write(writer, (const char *)&input->desc + NUMBERS_AT, NUMBERS_BYTES);
        if (input->samples)
            lwi_write(writer, input->samples,
                      sizeof(float) * input->desc.columns * input->desc.rows);
    }
}

static lw_status bind_callback(lw_formula_input_desc *input, const lw_formula_input_desc *given,
                               uint32_t count, lw_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        lw_formula_input_desc offered = {0};
        LWI_TRY(lwi_desc_read(&offered, sizeof offered,
                              (const char *)given + (size_t)i * given->size,
                              "lw_formula_input_desc", error));
        if (offered.name && offered.callback && strcmp(offered.name, input->name) == 0) {
            input->callback = offered.callback;
            input->user = offered.user;
            return LW_OK;
        }
    }
    return lwi_fail(error, LW_ERROR_NOT_FOUND, "the formula needs its callback \"%s\"",
                    input->name);
}

static const char *read_text(lwi_reader *reader, size_t capacity, lwi_scratch *scratch)
{
    char *text = lwi_scratch_alloc(scratch, capacity, 1);
    if (text)
        lwi_read_text(reader, text, capacity);
    return text;
}

static void read_input(lwi_reader *reader, lw_formula_input_desc *input, lwi_scratch *scratch)
{
    lw_formula_input_desc_init(input, sizeof *input);
    input->name = read_text(reader, LW_MAX_NAME + 1, scratch);
    lwi_read(reader, (char *)input + NUMBERS_AT, NUMBERS_BYTES);
    uint64_t count = (uint64_t)input->columns * input->rows;
    if (!lwi_is_raster(input->kind) || !lwi_reader_has(reader, count, sizeof(float)))
        return;
    float *samples = lwi_scratch_alloc(scratch, (size_t)count, sizeof(float));
    if (samples)
        lwi_read(reader, samples, (size_t)count * sizeof(float));
    input->samples = samples;
}

static lw_status read_formula(lwi_reader *reader, const lw_formula_input_desc *given,
                              uint32_t given_count, lwi_scratch *scratch, lw_formula **formula,
                              lw_error *error)
{
    lw_formula_desc desc;
    lw_formula_desc_init(&desc, sizeof desc);
    desc.dimensions = lwi_read_u32(reader);
    desc.seed = lwi_read_u64(reader);
    desc.text = read_text(reader, LWI_MIN(reader->left, LW_FORMULA_MAX_BYTES + 1) + 1, scratch);
    desc.input_count = lwi_read_u32(reader);
    if (!lwi_reader_has(reader, desc.input_count, NUMBERS_BYTES))
        desc.input_count = 0;
    lw_formula_input_desc *inputs = lwi_scratch_alloc(scratch, desc.input_count, sizeof *inputs);
    for (uint32_t i = 0; i < desc.input_count && !scratch->failed; i++)
        read_input(reader, &inputs[i], scratch);
    if (scratch->failed)
        return lwi_fail_memory(error);
    LWI_TRY(lwi_reader_finish(reader, error));
    for (uint32_t i = 0; i < desc.input_count; i++) {
        if (inputs[i].kind == LW_FORMULA_INPUT_CALLBACK ||
            inputs[i].kind == LW_FORMULA_INPUT_FLAT_CALLBACK)
            LWI_TRY(bind_callback(&inputs[i], given, given_count, error));
    }
    desc.inputs = inputs;
    lw_error cause;
    lw_status status = lw_formula_create(scratch->context, &desc, formula, &cause);
    if (status == LW_ERROR_ARGUMENT)
        return lwi_fail_damaged(reader, cause.message, error);
    return status == LW_OK ? LW_OK : lwi_fail_memory(error);
}

lw_status lw_formula_save(const lw_formula *formula, lw_archive *archive, const char *name,
                          lw_error *error)
{
    LWI_REQUIRE(formula, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_formula, formula, error);
}

lw_status lw_formula_load(lw_context *context, const lw_formula_input_desc *inputs,
                          size_t input_count, const lw_archive *archive, const char *name,
                          lw_formula **formula, lw_error *error)
{
    LWI_REQUIRE_OUT(formula, error);
    if (input_count > 0)
        LWI_REQUIRE(inputs, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lwi_scratch scratch = {.context = context};
    lw_status status = read_formula(&reader, inputs, input_count, &scratch, formula, error);
    lwi_scratch_free(&scratch);
    return status;
}
