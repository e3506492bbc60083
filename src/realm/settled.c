/* A settlement's ways and towns, brought into the realm. The realm has roads of its own, since the
 * settlement's lie on its region and cannot be cut. */
#include "core/jobs.h"
#include "core/maths.h"
#include "core/memory.h"
#include "realm/towns.h"

#define PLANS_A_REPORT 256
#define USUAL_PASTURE 0.2

typedef struct copy {
    lw_realm *realm;
    lwi_scratch scratch;
    uint64_t *nodes; /* The realm's, by the index of the settlement's. */
    lw_error *error;
} copy;

static lw_status copy_nodes(copy *work, const lw_roads *roads, size_t count)
{
    lw_roads_node *nodes = lwi_scratch_alloc(&work->scratch, count, sizeof *nodes);
    double *positions = lwi_scratch_alloc(&work->scratch, count, sizeof(double[3]));
    uint64_t *ids = lwi_scratch_alloc(&work->scratch, count, sizeof *ids);
    if (work->scratch.failed)
        return lwi_fail_memory(work->error);
    LWI_TRY(lw_roads_list_nodes(roads, nodes, sizeof *nodes, count, NULL));
    for (size_t i = 0; i < count; i++)
        memcpy(positions + 3 * i, nodes[i].position, sizeof nodes[i].position);
    LWI_TRY(lwi_realm_from_settled(work->realm, positions, count, work->error));
    LWI_TRY(lw_roads_add_nodes(work->realm->roads, positions, NULL, count, ids, work->error));

    size_t indexes = count ? (uint32_t)nodes[count - 1].id + (size_t)1 : 0;
    work->nodes = lwi_scratch_zero(&work->scratch, indexes, sizeof *work->nodes);
    if (work->scratch.failed)
        return lwi_fail_memory(work->error);
    for (size_t i = 0; i < count; i++)
        work->nodes[(uint32_t)nodes[i].id] = ids[i];
    return LW_OK;
}

static lw_status copy_lines(copy *work, const lw_roads *roads, size_t count)
{
    lw_roads_line *lines = lwi_scratch_alloc(&work->scratch, count, sizeof *lines);
    lw_roads_line_desc *descs = lwi_scratch_alloc(&work->scratch, count, sizeof *descs);
    if (work->scratch.failed)
        return lwi_fail_memory(work->error);
    LWI_TRY(lw_roads_list_lines(roads, lines, sizeof *lines, count, NULL));
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += lines[i].bend_count;
    double *bends = lwi_scratch_alloc(&work->scratch, total, sizeof(double[3])), *next = bends;
    if (work->scratch.failed)
        return lwi_fail_memory(work->error);
    for (size_t i = 0; i < count; next += 3 * (size_t)lines[i++].bend_count) {
        const lw_roads_line *line = &lines[i];
        lw_roads_line_desc_init(&descs[i], sizeof *descs);
        descs[i].kind = line->kind;
        descs[i].from = work->nodes[(uint32_t)line->from];
        descs[i].to = work->nodes[(uint32_t)line->to];
        descs[i].key = line->key;
        descs[i].time = line->time;
        descs[i].bend_count = line->bend_count;
        descs[i].bends = next;
        descs[i].cell_count = line->cell_count;
        descs[i].cells = line->cells;
        if (line->bend_count)
            memcpy(next, line->bends, line->bend_count * sizeof(double[3]));
    }
    LWI_TRY(lwi_realm_from_settled(work->realm, bends, total, work->error));
    return lw_roads_add_lines(work->realm->roads, descs, count, NULL, work->error);
}

typedef struct land_use {
    lw_settlement_state *states;
    uint8_t *cells;
} land_use;

static lw_status read_land_use(copy *work, land_use *use)
{
    const lw_settlement *settlement = work->realm->settlement;
    size_t states = 0, cells = 0;
    LWI_TRY(lw_settlement_list_states(settlement, NULL, 0, 0, &states));
    LWI_TRY(lw_settlement_list_cells(settlement, NULL, 0, &cells));
    use->states = lwi_scratch_alloc(&work->scratch, states, sizeof *use->states);
    use->cells = lwi_scratch_alloc(&work->scratch, cells, 1);
    if (work->scratch.failed)
        return lwi_fail_memory(work->error);
    LWI_TRY(lw_settlement_list_states(settlement, use->states, sizeof *use->states, states, NULL));
    return lw_settlement_list_cells(settlement, use->cells, cells, NULL);
}

static size_t neighbours_of(const lw_surface *surface, uint32_t cell, uint32_t *neighbours)
{
    uint64_t starts[2];
    size_t count = 0;
    return lw_surface_list_neighbours(surface, cell, 1, starts, neighbours,
                                      LW_SURFACE_MAX_NEIGHBOURS, &count)
               ? 0
               : count;
}

/* Of what the farmland within two cells yields; the nearer, which is reached more ways, counts
 * more.
 */
static double pasture_share(const lw_surface *surface, const land_use *use, uint32_t cell)
{
    uint32_t inner[LW_SURFACE_MAX_NEIGHBOURS], outer[LW_SURFACE_MAX_NEIGHBOURS];
    double herds = 0, fields = 0;
    for (size_t i = neighbours_of(surface, cell, inner); i-- > 0;) {
        for (size_t j = neighbours_of(surface, inner[i], outer); j-- > 0;) {
            const lw_settlement_state *state = &use->states[use->cells[outer[j]]];
            herds += state->land == LW_LAND_PASTURE ? state->yield : 0;
            fields += state->land == LW_LAND_FIELD ? state->yield : 0;
        }
    }
    return herds + fields > 0 ? herds / (herds + fields) : USUAL_PASTURE;
}

static lw_status take_town(copy *work, const land_use *use, const lw_settlement_town *record,
                           uint32_t year)
{
    lw_realm *realm = work->realm;
    bool ruin = record->rank == LW_RANK_RUIN;
    lwi_town_facts facts = {
        .record = record->id,
        .node = record->road_node ? work->nodes[(uint32_t)record->road_node] : 0,
        .food = ruin ? 0 : record->food / LWI_MAX((double)record->population, 1),
        .pasture = pasture_share(lw_settlement_surface(realm->settlement), use, record->cell),
        .age = (double)year - record->founded,
        .abandoned = ruin ? year - record->ended + 1.0 : 0,
        .market = LWI_NO_INDEX,
        .population = LWI_MAX(ruin ? record->peak_population : record->population, 1),
        .features = record->features,
        .cell = record->cell};
    memcpy(facts.name, record->name, strlen(record->name));
    double site[3];
    memcpy(site, record->position, sizeof site);
    LWI_TRY(lwi_realm_from_settled(realm, site, 1, work->error));
    memcpy(&facts.site, site, sizeof site);
    LWI_TRY(lw_realm_get_climate(realm, site, &facts.climate, sizeof facts.climate, work->error));
    if (!ruin && !facts.node)
        LWI_TRY(lw_roads_add_nodes(realm->roads, site, NULL, 1, &facts.node, work->error));
    realm->towns[lwi_ids_take(&realm->town_ids, record->key)] = (lwi_realm_town){facts, NULL};
    return LW_OK;
}

/* Records are oldest first, and their ids rise. */
static uint32_t index_of_record(const lw_settlement_town *records, size_t count, uint64_t id)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (records[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && records[low].id == id ? (uint32_t)low : LWI_NO_INDEX;
}

/* A ruin whose cell has been settled again is gone from the ground, and is left out. */
static size_t keep_standing(const land_use *use, lw_settlement_town *records, size_t count,
                            uint8_t *taken)
{
    size_t kept = count;
    for (size_t i = count; i-- > 0;) {
        uint32_t cell = records[i].cell, land = use->states[use->cells[cell]].land;
        bool ruin = records[i].rank == LW_RANK_RUIN;
        if (!ruin || (!taken[cell] && land != LW_LAND_FIELD && land != LW_LAND_BUILDING &&
                      land != LW_LAND_DWELLING))
            records[--kept] = records[i];
        taken[cell] = 1;
    }
    memmove(records, records + kept, (count - kept) * sizeof *records);
    return count - kept;
}

static lw_status take_towns(copy *work)
{
    lw_realm *realm = work->realm;
    lw_settlement_info info;
    lw_surface_info surface;
    land_use use;
    LWI_TRY(lw_settlement_get_info(realm->settlement, &info, sizeof info));
    LWI_TRY(
        lw_surface_get_info(lw_settlement_surface(realm->settlement), &surface, sizeof surface));
    LWI_TRY(lwi_check_range("the number of towns", info.town_count, 0, LW_REALM_MAX_TOWNS,
                            work->error));
    LWI_TRY(read_land_use(work, &use));
    lw_settlement_town *records =
        lwi_scratch_alloc(&work->scratch, info.town_count, sizeof *records);
    uint8_t *taken = lwi_scratch_zero(&work->scratch, surface.cell_count, 1);
    if (work->scratch.failed || !lwi_realm_reserve_towns(realm, info.town_count))
        return lwi_fail_memory(work->error);
    LWI_TRY(lw_settlement_list_towns(realm->settlement, records, sizeof *records, info.town_count,
                                     NULL));
    size_t count = keep_standing(&use, records, info.town_count, taken);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(take_town(work, &use, &records[i], info.year));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t market = index_of_record(records, count, records[i].market);
        bool trades_there = market != LWI_NO_INDEX && records[market].rank != LW_RANK_RUIN &&
                            records[market].market == records[market].id;
        if (records[i].rank != LW_RANK_RUIN)
            realm->towns[i].facts.market = trades_there ? market : i;
    }
    return LW_OK;
}

typedef struct planning {
    lw_realm *realm;
    size_t first;
    lw_status statuses[PLANS_A_REPORT];
} planning;

static void plan_some(void *data, size_t begin, size_t end)
{
    planning *job = data;
    for (size_t i = begin; i < end; i++) {
        uint32_t index = (uint32_t)(job->first + i);
        job->statuses[i] = lwi_realm_plan_town(job->realm, index, &job->realm->towns[index], NULL);
    }
}

static lw_status plan_towns(lw_realm *realm, const lwi_progress *progress, lw_error *error)
{
    size_t count = realm->town_ids.used;
    for (planning job = {.realm = realm}; job.first < count; job.first += PLANS_A_REPORT) {
        size_t batch = LWI_MIN(count - job.first, PLANS_A_REPORT);
        LWI_TRY(lwi_progress_report(progress, 0.5 * (double)job.first / (double)count, error));
        lwi_parallel(realm->context, batch, 4, plan_some, &job);
        for (size_t i = 0; i < batch; i++) {
            if (job.statuses[i] != LW_OK)
                return lwi_fail_memory(error);
        }
    }
    return lwi_progress_report(progress, 0.5, error);
}

lw_status lwi_realm_take_settlement(lw_realm *realm, const lwi_progress *progress, lw_error *error)
{
    const lw_roads *roads = lw_settlement_roads(realm->settlement);
    lw_roads_info info = {0};
    lw_roads_get_info(roads, &info, sizeof info);
    copy work = {realm, {.context = realm->context}, .error = error};
    lw_status status = info.node_count ? copy_nodes(&work, roads, info.node_count) : LW_OK;
    if (status == LW_OK && info.node_count && info.line_count)
        status = copy_lines(&work, roads, info.line_count);
    if (status == LW_OK)
        status = take_towns(&work);
    lwi_scratch_free(&work.scratch);
    LWI_TRY(status);
    LWI_TRY(plan_towns(realm, progress, error));
    return lwi_realm_wire_towns(realm, 0, error);
}
