/* Making a settlement, and the order of its year. */
#include "settlement/settlement.h"

#include "core/desc.h"

/* Metres: the coarsest cells on which villages an hour's walk apart still have fields between. */
#define COARSEST_CELL 1600.0

/* A year's new towns are at most so many, and one more for each so many cells. */
#define FOUNDINGS 64
#define CELLS_A_FOUNDING 256

static const lw_settlement_desc defaults = {
    .size = sizeof defaults, .min_cell_size = 300, .newcomers = 1};

void lw_settlement_desc_init(lw_settlement_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status allocate_cells(lw_settlement *s, lw_error *error)
{
    lwi_scratch *memory = &s->memory;
    uint32_t count = s->surface->count;
    s->site = lwi_scratch_zero(memory, count, sizeof *s->site);
    s->footing = lwi_scratch_zero(memory, count, sizeof *s->footing);
    s->farming = lwi_scratch_zero(memory, count, sizeof *s->farming);
    s->fording = lwi_scratch_zero(memory, count, sizeof *s->fording);
    s->wear = lwi_scratch_zero(memory, count, s->slots * sizeof *s->wear);
    s->grade = lwi_scratch_zero(memory, count, s->slots * sizeof *s->grade);
    s->step_effort = lwi_scratch_zero(memory, count, s->slots * sizeof *s->step_effort);
    s->trodden = lwi_scratch_zero(memory, count, sizeof *s->trodden);
    s->bridged = lwi_scratch_zero(memory, count, sizeof *s->bridged);
    s->lands = lwi_scratch_alloc(memory, count, sizeof *s->lands);
    s->catchments = lwi_scratch_alloc(memory, count, sizeof *s->catchments);
    s->town_at = lwi_scratch_alloc(memory, count, sizeof *s->town_at);
    s->queue = lwi_queue_create(memory, count);
    if (memory->failed)
        return lwi_fail_memory(error);
    memset(s->lands, 0xff, count * sizeof *s->lands);
    memset(s->catchments, 0xff, count * sizeof *s->catchments);
    memset(s->town_at, 0xff, count * sizeof *s->town_at);
    return LW_OK;
}

lw_status lwi_settlement_equip(lw_settlement *s, lw_error *error)
{
    if (!lwi_ground_bind(s))
        return lwi_fail(error, LW_ERROR_DAMAGED, "a layer of the ground is missing or damaged");
    s->stretch = LWI_MAX(s->surface->spacing / COARSEST_CELL, 1);
    s->cell_size = s->surface->spacing / s->stretch;
    s->effort_metres = s->cell_size / LWI_CELL_EFFORT;
    s->slope_scale = lwi_slope_scale(s->surface);
    s->slots = 1;
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        s->slots = LWI_MAX(s->slots, lwi_surface_ring(s->surface, cell).count);
    s->memory.context = s->context;
    LWI_TRY(allocate_cells(s, error));
    LWI_TRY(lwi_towns_reserve(s, 1, error));
    return lwi_sites_survey(s, error);
}

static void look_out(lw_settlement *s)
{
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        lwi_outlook_at(s, cell);
}

static void find_catchments(lw_settlement *s)
{
    lwi_reach_all(s, s->catchments);
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        lwi_outlook_market_at(s, cell, LWI_NO_TOWN);
}

/* One step in year 0 lets the rules lay out the wilderness. Nobody lives there yet. */
static lw_status lay_out_wilderness(lw_settlement *s, lw_error *error)
{
    look_out(s);
    find_catchments(s);
    LWI_TRY(lw_automaton_step(s->automaton, error));
    lwi_towns_follow_changes(s, 0);
    lwi_ways_price_all(s);
    return lwi_network_rebuild(s, LW_NO_CELL, error);
}

static lw_status make(lw_settlement *s, const lw_surface *surface, const lw_settlement_desc *desc,
                      lw_error *error)
{
    LWI_TRY(lwi_ground_make_cells(s, surface, desc->min_cell_size, error));
    LWI_TRY(lwi_rules_read(s, desc->rules ? desc->rules : lw_settlement_built_in(0), error));
    LWI_TRY(lwi_ground_copy_layers(s, surface, error));
    LWI_TRY(lwi_settlement_equip(s, error));
    return lay_out_wilderness(s, error);
}

lw_status lw_settlement_create(lw_context *context, const lw_settlement_desc *desc,
                               lw_settlement **settlement, lw_error *error)
{
    LWI_REQUIRE_OUT(settlement, error);
    lw_settlement_desc own = defaults;
    LWI_TRY(lwi_desc_read(&own, sizeof own, desc, "lw_settlement_desc", error));
    LWI_TRY(lwi_check_range("flags", own.flags, 0, LW_SETTLEMENT_NO_ROAD_FEEDBACK, error));
    LWI_TRY(lwi_check_range("min_cell_size", own.min_cell_size, 0, 1e6, error));
    LWI_TRY(lwi_check_range("newcomers", own.newcomers, 0, 100, error));
    const lw_surface *surface = own.surface;
    LWI_REQUIRE(surface, error);
    lw_settlement *s = lwi_alloc_zero(context, 1, sizeof *s);
    if (!s)
        return lwi_fail_memory(error);
    s->context = context;
    s->seed = own.seed;
    s->flags = own.flags;
    s->newcomers = own.newcomers;
    lw_status status = make(s, surface, &own, error);
    if (status == LW_OK)
        *settlement = s;
    else
        lw_settlement_destroy(s);
    return status;
}

void lw_settlement_destroy(lw_settlement *settlement)
{
    if (!settlement)
        return;
    lwi_network_free(&settlement->network);
    lwi_scratch_free(&settlement->memory);
    lwi_free(settlement->towns);
    lwi_free(settlement->estates);
    lwi_free(settlement->hubs);
    lwi_free(settlement->name_table);
    lwi_free(settlement->events);
    lwi_free(settlement->census);
    lw_automaton_destroy(settlement->automaton);
    lw_surface_destroy(settlement->surface);
    lwi_free(settlement);
}

/* Sends a decade's trips down the easiest routes. New towns and markets claim their cells at once,
 * so the two searches that follow the changing ways can take turns. */
static void survey(lw_settlement *s)
{
    if (s->year / LWI_SURVEY_YEARS % 2) {
        find_catchments(s);
    } else {
        lwi_reach_all(s, s->lands);
        lwi_estates_count(s);
    }
    lwi_ways_fade(s);
    lwi_visit_neighbours(s);
    lwi_trade(s);
    lwi_ways_regrade(s);
    look_out(s);
}

static lw_status run_year(lw_settlement *s, lw_error *error)
{
    uint32_t room = FOUNDINGS + s->surface->count / CELLS_A_FOUNDING;
    LWI_TRY(lwi_towns_reserve(s, room, error));
    LWI_TRY(lwi_automaton_prepare(s->automaton, error));
    /* Nothing fails from here on. */
    s->year++;
    lwi_outlook_begin_year(s);
    LWI_TRY(lw_automaton_step(s->automaton, error));
    lwi_towns_follow_changes(s, room);
    lwi_towns_update_features(s);
    if (s->year % LWI_SURVEY_YEARS == 0)
        survey(s);
    lwi_people_live(s);

    if (s->year % LW_SETTLEMENT_CENSUS_YEARS == 0)
        lwi_people_count(s);
    return LW_OK;
}

lw_status lw_settlement_run(lw_settlement *settlement, uint32_t years, lw_progress_fn progress,
                            void *user, lw_error *error)
{
    LWI_REQUIRE(settlement, error);
    LWI_TRY(lwi_check_range("years", years, 0, LW_SETTLEMENT_MAX_YEARS - settlement->year, error));
    lwi_progress report = {progress, user, "settlement"};
    lw_status status = LW_OK;
    for (uint32_t done = 0; status == LW_OK && done < years; done++) {
        status = run_year(settlement, error);
        if (status == LW_OK)
            status = lwi_progress_report(&report, (done + 1.0) / years, error);
    }
    if (!settlement->network_is_stale)
        return status;
    lw_status built = lwi_network_rebuild(settlement, LW_NO_CELL, status == LW_OK ? error : NULL);
    return status == LW_OK ? built : status;
}
