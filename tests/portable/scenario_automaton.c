/* Life on a torus and a sphere; then with chance, a layer and a wider count, through a save. */
#include "scenario.h"

#define COLUMNS 30
#define ROWS 9
#define CELLS ((size_t)COLUMNS * ROWS)

static const char life[] =
    "{\"states\": [{\"name\": \"off\"}, {\"name\": \"on\", \"groups\": \"live\"}], \"rules\": ["
    "{\"name\": \"birth\", \"from\": \"*\", \"to\": \"on\","
    " \"when\": [{\"count\": \"live\", \"least\": 3, \"most\": 3}]},"
    "{\"name\": \"life\", \"from\": \"on\", \"to\": \"on\","
    " \"when\": [{\"count\": \"on\", \"least\": 2, \"most\": 2}]},"
    "{\"name\": \"death\", \"from\": \"on\", \"to\": \"off\"}]}";

static const char seeds[] =
    "{\"layers\": [\"soil\"], \"rules\": [{\"name\": \"sow\", \"from\": \"off\", \"to\": \"on\","
    " \"chance\": 0.03, \"when\": [{\"count\": \"on\", \"radius\": 3, \"times\": true},"
    " {\"layer\": \"soil\", \"ramp\": [-0.7, 0.4]}, {\"age\": true, \"least\": 2}]}]}";

static lw_status fold_steps(lw_automaton *automaton, uint64_t *hash, lw_error *error)
{
    lw_status status = LW_OK;
    for (int step = 0; step < 4 && status == LW_OK; step++) {
        lw_automaton_change changes[CELLS];
        size_t count = 0;
        status = lw_automaton_step(automaton, error);
        lw_automaton_list_changes(automaton, changes, CELLS, &count);
        scenario_fold(hash, changes, count * sizeof *changes);
    }
    uint64_t whole = lw_automaton_hash(automaton);
    scenario_fold(hash, &whole, sizeof whole);
    return status;
}

static lw_status fold_surface(lw_context *context, uint32_t kind, uint64_t *hash, lw_error *error)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.cells = CELLS;
    desc.columns = COLUMNS;
    desc.rows = ROWS;
    desc.wrap = kind == LW_SURFACE_GRID ? LW_WRAP_X | LW_WRAP_Z : 0;
    uint8_t cells[CELLS];
    for (size_t cell = 0; cell < CELLS; cell++)
        cells[cell] = lw_random(1, 2, cell) % 3 == 0;
    lw_surface *surface = NULL;
    lw_archive *archive = NULL;
    lw_automaton *first = NULL, *loaded = NULL;
    lw_status status = lw_surface_create(context, &desc, &surface, error);
    lw_automaton_desc board = {.size = sizeof board, .surface = surface};
    if (status == LW_OK)
        status = lw_automaton_create(context, &board, &first, error);
    if (status == LW_OK)
        status = lw_automaton_read_json(first, life, sizeof life - 1, error);
    if (status == LW_OK)
        status = lw_automaton_set_cells(first, NULL, cells, CELLS, error);
    if (status == LW_OK)
        status = fold_steps(first, hash, error);
    if (status == LW_OK)
        status = lw_automaton_read_json(first, seeds, sizeof seeds - 1, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_automaton_save(first, archive, "life", error);
    if (status == LW_OK)
        status = lw_automaton_load(context, archive, "life", &loaded, error);
    if (status == LW_OK)
        status = fold_steps(loaded, hash, error);
    lw_automaton_destroy(loaded);
    lw_automaton_destroy(first);
    lw_archive_destroy(archive);
    lw_surface_destroy(surface);
    return status;
}

lw_status scenario_automaton(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_status status = fold_surface(context, LW_SURFACE_GRID, hash, error);
    return status == LW_OK ? fold_surface(context, LW_SURFACE_SPHERE, hash, error) : status;
}
