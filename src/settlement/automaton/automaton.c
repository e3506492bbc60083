/* An automaton's life. */
#include "core/desc.h"
#include "settlement/automaton/internal.h"

static const lw_automaton_desc defaults = {.size = sizeof defaults};

static lw_status allocate_cells(lw_automaton *automaton, lw_error *error)
{
    lwi_scratch *memory = &automaton->memory;
    size_t cells = automaton->words * 64;
    automaton->states = lwi_scratch_zero(memory, cells, 1);
    automaton->since = lwi_scratch_zero(memory, cells, sizeof *automaton->since);
    automaton->changed = lwi_scratch_zero(memory, automaton->words, sizeof *automaton->changed);
    automaton->before = lwi_scratch_zero(memory, cells, 1);
    automaton->after = lwi_scratch_zero(memory, cells, 1);
    for (int byte = 0; byte < 2; byte++)
        automaton->cause[byte] = lwi_scratch_zero(memory, cells, 1);
    return memory->failed ? lwi_fail_memory(error) : LW_OK;
}

void lw_automaton_desc_init(lw_automaton_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_automaton_create(lw_context *context, const lw_automaton_desc *desc,
                              lw_automaton **automaton, lw_error *error)
{
    LWI_REQUIRE_OUT(automaton, error);
    lw_automaton_desc given = defaults;
    LWI_TRY(lwi_desc_read(&given, sizeof given, desc, "lw_automaton_desc", error));
    LWI_TRY(lwi_check_range("reserved", given.reserved, 0, 0, error));
    const lw_surface *surface = given.surface;
    LWI_REQUIRE(surface, error);
    lw_automaton *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = made->book.context = made->memory.context = context;
    made->seed = given.seed;
    made->simd = lwi_simd_level(context);
    made->words = ((size_t)surface->count + 63) / 64;

    lw_surface bare = *surface;
    bare.layer_count = 0;
    lw_status status = lw_surface_copy(&bare, &made->surface, error);
    if (status == LW_OK)
        status = allocate_cells(made, error);
    if (status == LW_OK)
        *automaton = made;
    else
        lw_automaton_destroy(made);
    return status;
}

void lw_automaton_destroy(lw_automaton *automaton)
{
    if (!automaton)
        return;
    lwi_scratch_free(&automaton->plan.memory);
    lwi_scratch_free(&automaton->memory);
    lwi_rings_free(&automaton->rings);
    lwi_book_free(&automaton->book, 0);
    lw_surface_destroy(automaton->surface);
    lwi_free(automaton);
}

lw_status lw_automaton_get_info(const lw_automaton *automaton, lw_automaton_info *info, size_t size)
{
    LWI_REQUIRE(automaton, NULL);
    lw_automaton_info made = {.seed = automaton->seed,
                              .cell_count = automaton->surface->count,
                              .steps = automaton->steps,
                              .state_count = lwi_book_count(&automaton->book, LWI_SHELF_STATES),
                              .rule_count = lwi_book_count(&automaton->book, LWI_SHELF_RULES),
                              .layer_count = lwi_book_count(&automaton->book, LWI_SHELF_LAYERS),
                              .global_count = lwi_book_count(&automaton->book, LWI_SHELF_GLOBALS)};
    return lwi_record_write(info, size, &made, sizeof made);
}

const lw_surface *lwi_automaton_surface(const lw_automaton *automaton)
{
    return automaton->surface;
}
