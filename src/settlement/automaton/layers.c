/* The numbers that rules read: layers, with one for each cell, and globals. */
#include "core/desc.h"
#include "settlement/automaton/internal.h"

static float *values_at(const lw_automaton *automaton, uint32_t index)
{
    return ((lwi_book_layer *)lwi_book_item(&automaton->book, LWI_SHELF_LAYERS, index))->values;
}

static lw_status check_count(const lw_automaton *automaton, size_t count, lw_error *error)
{
    if (count != automaton->surface->count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the layer has %zu values for %u cells", count,
                        automaton->surface->count);
    return LW_OK;
}

lw_status lwi_automaton_enter_layer(lw_automaton *automaton, const char *name, float **values,
                                    lw_error *error)
{
    uint32_t index;
    LWI_TRY(lwi_book_enter(&automaton->book, LWI_SHELF_LAYERS, lwi_word_of(name), &index, error));
    lwi_book_layer *layer = lwi_book_item(&automaton->book, LWI_SHELF_LAYERS, index);
    if (!layer->values)
        layer->values = lwi_alloc_zero(automaton->context, automaton->words, 64 * sizeof(float));
    if (!layer->values) {
        automaton->book.shelves[LWI_SHELF_LAYERS].count--;
        return lwi_fail_memory(error);
    }
    *values = layer->values;
    return LW_OK;
}

float *lwi_automaton_layer(const lw_automaton *automaton, const char *name)
{
    uint32_t index = lwi_book_search(&automaton->book, LWI_SHELF_LAYERS, lwi_word_of(name));
    return index < lwi_book_count(&automaton->book, LWI_SHELF_LAYERS) ? values_at(automaton, index)
                                                                      : NULL;
}

lw_status lw_automaton_set_layer(lw_automaton *automaton, const char *name, const float *values,
                                 size_t count, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(name, error);
    LWI_TRY(check_count(automaton, count, error));
    float *layer;
    LWI_TRY(lwi_automaton_enter_layer(automaton, name, &layer, error));
    for (size_t cell = 0; cell < count; cell++)
        layer[cell] = values ? lwi_tidy(values[cell]) : 0;
    return LW_OK;
}

lw_status lwi_automaton_import_layer(lw_automaton *automaton, const lw_surface *surface,
                                     const char *name, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(surface, error);
    LWI_REQUIRE(name, error);
    lw_layer source;
    if (lw_surface_find_layer(surface, name, &source, sizeof source) != LW_OK)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the surface has no layer \"%s\"", name);
    if (source.type == LW_LAYER_F32)
        return lw_automaton_set_layer(automaton, name, source.values, source.count, error);
    LWI_TRY(check_count(automaton, source.count, error));
    float *layer;
    LWI_TRY(lwi_automaton_enter_layer(automaton, name, &layer, error));
    for (size_t cell = 0; cell < source.count; cell++)
        layer[cell] = source.type == LW_LAYER_U8 ? (float)((const uint8_t *)source.values)[cell]
                                                 : (float)((const uint32_t *)source.values)[cell];
    return LW_OK;
}

lw_status lw_automaton_update_layer(lw_automaton *automaton, const char *name,
                                    const uint32_t *cells, const float *values, size_t count,
                                    lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    uint32_t index;
    LWI_TRY(lwi_book_find(&automaton->book, LWI_SHELF_LAYERS, name, &index, error));
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(cells, error);
    LWI_REQUIRE(values, error);
    for (size_t i = 0; i < count; i++) {
        if (cells[i] >= automaton->surface->count)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "there is no cell %u; there are %u", cells[i],
                            automaton->surface->count);
    }
    float *layer = values_at(automaton, index);
    for (size_t i = 0; i < count; i++)
        layer[cells[i]] = lwi_tidy(values[i]);
    return LW_OK;
}

lw_status lw_automaton_list_values(const lw_automaton *automaton, const char *name, float *values,
                                   size_t capacity, size_t *count, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    uint32_t index, cells = automaton->surface->count;
    LWI_TRY(lwi_book_find(&automaton->book, LWI_SHELF_LAYERS, name, &index, error));
    if (lwi_list_write(values, sizeof *values, capacity, count, values_at(automaton, index),
                       sizeof *values, cells) != LW_OK)
        return lwi_fail(error, LW_ERROR_CAPACITY, "capacity is %zu; there are %u cells", capacity,
                        cells);
    return LW_OK;
}

lw_status lw_automaton_set_global(lw_automaton *automaton, const char *name, double value,
                                  lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(name, error);
    LWI_TRY(lwi_book_check_number("a global", value, error));
    uint32_t index;
    LWI_TRY(lwi_book_enter(&automaton->book, LWI_SHELF_GLOBALS, lwi_word_of(name), &index, error));
    lwi_book_global *global = lwi_book_item(&automaton->book, LWI_SHELF_GLOBALS, index);
    global->value = lwi_book_number(value);
    return LW_OK;
}

lw_status lw_automaton_get_global(const lw_automaton *automaton, const char *name, double *value,
                                  lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(value, error);
    uint32_t index;
    LWI_TRY(lwi_book_find(&automaton->book, LWI_SHELF_GLOBALS, name, &index, error));
    *value = lwi_automaton_global(automaton, index);
    return LW_OK;
}
