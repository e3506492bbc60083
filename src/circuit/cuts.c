/* Marking the links whose ends share no road circuit. */
#include "circuit/plan.h"

/* No circuit has this name, since every id has a kind. */
#define EVERYWHERE 1

static bool is_on_streets(const lw_circuit *circuit, uint32_t block)
{
    uint32_t city = lwi_city_of(circuit, block);
    return city != LWI_NO_INDEX && city != block &&
           lwi_circuit_distance(circuit, block, city) <= circuit->desc.street_reach;
}

static bool is_intangible(const lw_circuit *circuit, uint32_t block)
{
    return lwi_block_is(circuit, block, LW_CIRCUIT_RELAY) ||
           lwi_block_is(circuit, block, LW_CIRCUIT_ACCOUNT);
}

/* A block with no road in reach is a circuit of its own, and so is a city with its streets. */
static lw_status name_circuits(const lw_circuit *circuit, lwi_scratch *scratch, uint64_t *names)
{
    const lwi_ids *ids = &circuit->block_ids;
    uint32_t *spots = lwi_scratch_alloc(scratch, ids->used, sizeof *spots), count = 0;
    double *positions = lwi_scratch_alloc(scratch, ids->living, 3 * sizeof *positions);
    uint64_t *found = lwi_scratch_alloc(scratch, ids->living, sizeof *found);
    if (scratch->failed)
        return LW_ERROR_MEMORY;
    for (uint32_t b = 0; b < ids->used; b++) {
        names[b] = !lwi_ids_lives(ids, b) || is_intangible(circuit, b) ? EVERYWHERE : 0;
        spots[b] = LWI_NO_INDEX;
        if (names[b] || is_on_streets(circuit, b))
            continue;
        /* A village's blocks come one after another, and need only one search. */
        const double *position = circuit->affairs[b].position;
        double *next = positions + 3 * (size_t)count;
        if (!count || next[-3] != position[0] || next[-2] != position[1] ||
            next[-1] != position[2]) {
            memcpy(next, position, 3 * sizeof *position);
            count++;
        }
        spots[b] = count - 1;
    }
    LWI_TRY(
        lw_roads_circuits_near(circuit->roads, positions, count, circuit->desc.road_reach, found));
    for (uint32_t b = 0; b < ids->used; b++) {
        if (spots[b] != LWI_NO_INDEX)
            names[b] = found[spots[b]] ? found[spots[b]] : lwi_id_at(ids, b);
    }
    for (uint32_t b = 0; b < ids->used; b++) {
        if (!names[b])
            names[b] = names[circuit->blocks[b].parent];
    }
    return LW_OK;
}

static void mark_edges(lwi_market *market, const uint64_t *names)
{
    const lwi_market_side *near = &market->sides[LWI_NEAR], *far = &market->sides[LWI_FAR];
    for (uint32_t p = 0; p < near->count; p++) {
        uint64_t here = names ? names[near->block[p]] : EVERYWHERE;
        for (uint32_t e = near->first[p]; e < near->first[p + 1]; e++) {
            uint64_t there = names ? names[far->block[market->edges[e].far]] : EVERYWHERE;
            market->edges[e].cut = here != there && here != EVERYWHERE && there != EVERYWHERE;
        }
    }
}

lw_status lwi_cut_links(lw_circuit *circuit, lw_error *error)
{
    lwi_scratch scratch = {.context = circuit->context};
    uint64_t *names = NULL;
    lw_status status = LW_OK;
    if (circuit->roads) {
        names = lwi_scratch_alloc(&scratch, circuit->block_ids.used, sizeof *names);
        status = name_circuits(circuit, &scratch, names);
    }
    for (uint32_t m = 0; m < 2 && status == LW_OK; m++)
        mark_edges(&circuit->plan->markets[m], names);
    circuit->cuts_are_new = true;
    lwi_scratch_free(&scratch);
    if (status == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    if (status != LW_OK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a block's position is not on the roads' map");
    return LW_OK;
}

void lwi_note_cuts(lw_circuit *circuit)
{
    for (uint32_t m = 0; m < 2 && circuit->cuts_are_new; m++) {
        const lwi_market *market = &circuit->plan->markets[m];
        const lwi_market_side *far = &market->sides[LWI_FAR];
        for (uint32_t p = 0; p < far->count; p++) {
            uint32_t i = far->first[p];
            while (i < far->first[p + 1] && market->edges[market->far_edges[i].edge].cut)
                i++;
            circuit->pools[far->kind].at[p].cut_off = i > far->first[p] && i == far->first[p + 1];
        }
    }
    circuit->cuts_are_new = false;
}
