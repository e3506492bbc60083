/* Saving, loading and hashing an automaton. */
#include "settlement/automaton/internal.h"

#define TAG "AUTO"
#define VERSION 1
#define NAME_BYTES (LW_MAX_NAME + 1)
#define RULE_HEAD_BYTES offsetof(lwi_book_rule, conditions)

_Static_assert(sizeof(lwi_book_state) == NAME_BYTES + 40 && sizeof(lwi_book_condition) == 152 &&
                   RULE_HEAD_BYTES == NAME_BYTES + 152,
               "items are saved as they are, and must have no padding");

static void write_item(lwi_writer *writer, const lw_automaton *automaton, lwi_shelf_kind kind,
                       const char *item)
{
    lwi_write_text(writer, item);
    size_t size = lwi_book_item_size(kind);
    if (kind == LWI_SHELF_LAYERS) {
        lwi_write(writer, ((const lwi_book_layer *)item)->values,
                  automaton->surface->count * sizeof(float));
        return;
    }
    if (kind == LWI_SHELF_RULES)
        size = RULE_HEAD_BYTES +
               ((const lwi_book_rule *)item)->condition_count * sizeof(lwi_book_condition);
    lwi_write(writer, item + NAME_BYTES, size - NAME_BYTES);
}

void lwi_automaton_write(lwi_writer *writer, const lw_automaton *automaton)
{
    lwi_write_u32(writer, VERSION);
    lwi_surface_write(writer, automaton->surface);
    lwi_write_u64(writer, automaton->seed);
    lwi_write_u32(writer, automaton->steps);
    lwi_write(writer, automaton->states, automaton->surface->count);
    lwi_write(writer, automaton->since, automaton->surface->count * sizeof *automaton->since);
    for (lwi_shelf_kind kind = 0; kind < LWI_SHELF_COUNT; kind++) {
        lwi_write_u32(writer, lwi_book_count(&automaton->book, kind));
        for (uint32_t i = 0; i < lwi_book_count(&automaton->book, kind); i++)
            write_item(writer, automaton, kind, lwi_book_item(&automaton->book, kind, i));
    }
}

static void write_object(lwi_writer *writer, const void *automaton)
{
    lwi_automaton_write(writer, automaton);
}

static bool read_rule(lwi_reader *reader, const lwi_book *book, lwi_book_rule *rule)
{
    lwi_read(reader, (char *)rule + NAME_BYTES, RULE_HEAD_BYTES - NAME_BYTES);
    if (rule->condition_count > LW_AUTOMATON_MAX_CONDITIONS)
        return false;
    lwi_read(reader, rule->conditions, rule->condition_count * sizeof *rule->conditions);
    return lwi_book_check_rule(book, rule, NULL) == LW_OK;
}

static bool read_numbers(lwi_reader *reader, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        numbers[i] = lwi_book_number(lwi_read_f64(reader));
        if (lwi_book_check_number("", numbers[i], NULL) != LW_OK)
            return false;
    }
    return true;
}

/* What follows an item's name. Gives whether it is sound. */
static bool read_body(lwi_reader *reader, const lw_automaton *automaton, lwi_shelf_kind kind,
                      void *item)
{
    switch (kind) {
    case LWI_SHELF_STATES:
        lwi_read(reader, (char *)item + NAME_BYTES, sizeof(lwi_book_state) - NAME_BYTES);
        return ((lwi_book_state *)item)->colour >> 24 == 0;
    case LWI_SHELF_TRAITS:
        return read_numbers(reader, ((lwi_book_trait *)item)->values, LW_AUTOMATON_MAX_STATES);
    case LWI_SHELF_GLOBALS:
        return read_numbers(reader, &((lwi_book_global *)item)->value, 1);
    case LWI_SHELF_LAYERS:
        lwi_read(reader, ((lwi_book_layer *)item)->values,
                 automaton->surface->count * sizeof(float));
        return true;
    case LWI_SHELF_RULES:
        return read_rule(reader, &automaton->book, item);
    default:
        return true;
    }
}

static lw_status read_shelf(lwi_reader *reader, lw_automaton *automaton, lwi_shelf_kind kind,
                            lw_error *error)
{
    lwi_book *book = &automaton->book;
    for (uint32_t i = 0, count = lwi_read_u32(reader); i < count; i++) {
        char name[NAME_BYTES] = "";
        lwi_read_text(reader, name, sizeof name);
        if (reader->failed)
            return lwi_fail_damaged(reader, "a list of the automaton's is cut short", error);
        uint32_t index;
        float *values;
        lw_status status = kind == LWI_SHELF_LAYERS
                               ? lwi_automaton_enter_layer(automaton, name, &values, NULL)
                               : lwi_book_enter(book, kind, lwi_word_of(name), &index, NULL);
        if (status == LW_ERROR_MEMORY)
            return lwi_fail_memory(error);
        if (lwi_book_count(book, kind) != i + 1)
            return lwi_fail_damaged(reader, "a name is wrong, repeated or one too many", error);
        if (!read_body(reader, automaton, kind, lwi_book_item(book, kind, i)))
            return lwi_fail_damaged(reader, "a state, rule or number is impossible", error);
    }
    return LW_OK;
}

static lw_status read_contents(lwi_reader *reader, lw_automaton *automaton, lw_error *error)
{
    uint32_t cells = automaton->surface->count;
    automaton->seed = lwi_read_u64(reader);
    automaton->steps = lwi_read_u32(reader);
    lwi_read(reader, automaton->states, cells);
    lwi_read(reader, automaton->since, cells * sizeof *automaton->since);
    for (lwi_shelf_kind kind = 0; kind < LWI_SHELF_COUNT; kind++)
        LWI_TRY(read_shelf(reader, automaton, kind, error));
    uint32_t states = LWI_MAX(lwi_book_count(&automaton->book, LWI_SHELF_STATES), 1);
    bool sound = !reader->failed && automaton->steps <= LW_AUTOMATON_MAX_STEPS;
    for (uint32_t cell = 0; cell < cells; cell++)
        sound &= automaton->states[cell] < states && automaton->since[cell] <= automaton->steps;
    return sound ? LW_OK : lwi_fail_damaged(reader, "the cells are short or impossible", error);
}

lw_status lwi_automaton_read(lw_context *context, lwi_reader *reader, lw_automaton **automaton,
                             lw_error *error)
{
    uint32_t version = lwi_read_u32(reader);
    if (version > VERSION)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED,
                        "section \"%s\" has an automaton of version %u; this library reads %d",
                        reader->name, version, VERSION);
    lw_surface *surface;
    LWI_TRY(lwi_surface_read(context, reader, &surface, error));
    lw_automaton *made = NULL;
    lw_automaton_desc desc;
    lw_automaton_desc_init(&desc, sizeof desc);
    desc.surface = surface;
    lw_status status = lwi_reader_has(reader, surface->count, 1 + sizeof *made->since)
                           ? lw_automaton_create(context, &desc, &made, error)
                           : lwi_fail_damaged(reader, "the cells are cut short", error);
    lw_surface_destroy(surface);
    if (status == LW_OK)
        status = read_contents(reader, made, error);
    if (status == LW_OK)
        *automaton = made;
    else
        lw_automaton_destroy(made);
    return status;
}

lw_status lw_automaton_save(const lw_automaton *automaton, lw_archive *archive, const char *name,
                            lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_object, automaton, error);
}

lw_status lw_automaton_load(lw_context *context, const lw_archive *archive, const char *name,
                            lw_automaton **automaton, lw_error *error)
{
    LWI_REQUIRE_OUT(automaton, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_automaton *made;
    LWI_TRY(lwi_automaton_read(context, &reader, &made, error));
    lw_status status = lwi_reader_finish(&reader, error);
    if (status == LW_OK)
        *automaton = made;
    else
        lw_automaton_destroy(made);
    return status;
}

uint64_t lw_automaton_hash(const lw_automaton *automaton)
{
    return automaton ? lwi_hash_object(write_object, automaton) : 0;
}
