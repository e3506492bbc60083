/* Towns that are awake: their streets in the roads, and their buildings in the traffic. */
#include "realm/folk/folk.h"

#define BATCH 256 /* Corners, streets or buildings that come or go in a tick. */
#define SHOPS_A_TICK 16
#define WORKSHOPS_A_SHOP 3
#define PURPOSE_SHOP 0x73686f70

lwi_quarter *lwi_folk_quarter(const lw_realm *realm, uint32_t town)
{
    for (uint32_t i = 0; i < realm->folk->quarter_count; i++) {
        if (realm->folk->quarters[i].facts.town == town)
            return &realm->folk->quarters[i];
    }
    return NULL;
}

/* The town may have grown or shrunk since it was planned, so each home takes its share. */
static void share_out_seats(lwi_quarter *quarter)
{
    double housed = 0, so_far = 0, seated = 0;
    for (uint32_t i = 0; i < quarter->plot_count; i++)
        housed += quarter->plots[i].people;
    for (uint32_t i = 0; i < quarter->plot_count && housed > 0; i++) {
        so_far += quarter->plots[i].people;
        double due = floor(quarter->facts.population * so_far / housed);
        quarter->seats[i] = (uint8_t)lwi_clamp(due - seated, 0, LWI_MOST_SEATS);
        seated = due;
    }
}

/* Bread is sold at the market, the inn, the mill and some workshops, or else at the first house. */
static void find_trades(const lw_realm *realm, lwi_quarter *quarter)
{
    uint32_t workshops = 0;
    quarter->inn = LWI_NO_INDEX;
    for (uint32_t i = 0; i < quarter->plot_count; i++) {
        uint32_t use = quarter->plots[i].use;
        if (use == LW_STRUCTURE_USE_HOME)
            continue;
        quarter->workplaces[quarter->workplace_count++] = i;
        if (use == LW_STRUCTURE_USE_INN)
            quarter->inn = i;
        if (use == LW_STRUCTURE_USE_WORKSHOP ? workshops++ % WORKSHOPS_A_SHOP == 0
                                             : use != LW_STRUCTURE_USE_TEMPLE)
            quarter->shop_plots[quarter->shop_count++] = i;
    }
    if (quarter->shop_count == 0 && quarter->plot_count > 0)
        quarter->shop_plots[quarter->shop_count++] = 0;
    uint64_t key = lwi_draw(lwi_key(realm->facts.seed, PURPOSE_SHOP), quarter->facts.town);
    for (uint32_t i = 0; i < quarter->shop_count; i++)
        quarter->shop_keys[i] = lwi_draw(key, quarter->shop_plots[i]);
}

static lw_status find_local_time(const lw_realm *realm, lwi_quarter *quarter, lw_error *error)
{
    lw_planet_desc planet = {.spin = 1};
    if (realm->planet)
        LWI_TRY(lw_planet_get_desc(realm->planet, &planet, sizeof planet));
    lwi_vec3 at = realm->towns[quarter->facts.town].facts.position;
    lw_sky_view_desc view;
    LWI_TRY(lw_realm_get_sky_view(realm, (double[]){at.x, at.y, at.z}, &view, sizeof view, error));
    quarter->late = -planet.spin * view.longitude * 12 / LWI_PI;
    return LW_OK;
}

static lw_status copy_plan(const lw_structure_plan *plan, lwi_quarter *quarter, lw_error *error)
{
    lw_structure_plan_info info;
    size_t streets, plots;
    LWI_TRY(lw_structure_plan_get_info(plan, &info, sizeof info));
    LWI_TRY(lw_structure_plan_list_streets(plan, NULL, 0, &streets));
    LWI_TRY(lw_structure_plan_list_plots(plan, NULL, 0, 0, &plots));
    lwi_scratch *memory = &quarter->memory;
    quarter->corners = lwi_scratch_alloc(memory, info.corner_count, sizeof *quarter->corners);
    quarter->streets = lwi_scratch_alloc(memory, streets, sizeof *quarter->streets);
    quarter->plots = lwi_scratch_alloc(memory, plots, sizeof *quarter->plots);
    if (memory->failed)
        return lwi_fail_memory(error);
    LWI_TRY(lw_structure_plan_list_streets(plan, quarter->streets, streets, NULL));
    LWI_TRY(
        lw_structure_plan_list_plots(plan, quarter->plots, sizeof *quarter->plots, plots, NULL));
    quarter->corner_count = info.corner_count;
    quarter->street_count = (uint32_t)streets;
    for (uint32_t i = 0; i < info.corner_count; i++)
        quarter->corners[i] = lwi_folk_point(info.centre);
    for (size_t i = 0; i < 2 * streets; i++) {
        const lw_structure_street *street = &quarter->streets[i / 2];
        quarter->corners[street->corners[i % 2]] = lwi_folk_point(street->ends[i % 2]);
    }
    for (const lw_structure_plot *plot = quarter->plots;
         quarter->plot_count < plots &&
         !(plot->use & (LW_STRUCTURE_USE_WALL | LW_STRUCTURE_USE_LAMP));
         plot++)
        quarter->plot_count++;
    return LW_OK;
}

lw_status lwi_quarter_survey(const lw_realm *realm, lwi_quarter *quarter, lw_error *error)
{
    lwi_scratch *memory = &quarter->memory;
    memory->context = realm->context;
    LWI_TRY(copy_plan(realm->towns[quarter->facts.town].plan, quarter, error));
    size_t plots = quarter->plot_count;
    quarter->nodes = lwi_scratch_zero(memory, quarter->corner_count, sizeof *quarter->nodes);
    quarter->lines = lwi_scratch_zero(memory, quarter->street_count, sizeof *quarter->lines);
    quarter->buildings = lwi_scratch_zero(memory, plots, sizeof *quarter->buildings);
    quarter->awake = lwi_scratch_zero(memory, plots, 1);
    quarter->seats = lwi_scratch_zero(memory, plots, 1);
    quarter->shop_plots = lwi_scratch_alloc(memory, plots, sizeof *quarter->shop_plots);
    quarter->shop_keys = lwi_scratch_alloc(memory, plots, sizeof *quarter->shop_keys);
    quarter->workplaces = lwi_scratch_alloc(memory, plots, sizeof *quarter->workplaces);
    if (memory->failed)
        return lwi_fail_memory(error);
    share_out_seats(quarter);
    find_trades(realm, quarter);
    quarter->shops = lwi_scratch_zero(memory, quarter->shop_count, sizeof *quarter->shops);
    return memory->failed ? lwi_fail_memory(error) : find_local_time(realm, quarter, error);
}

lw_status lwi_quarter_open(lw_realm *realm, uint32_t town, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    if (!lwi_grow(realm->context, &folk->quarters, &folk->quarter_capacity,
                  (size_t)folk->quarter_count + 1, sizeof *folk->quarters))
        return lwi_fail_memory(error);
    int64_t people = lwi_life_people(realm, town) / LW_CIRCUIT_UNIT;
    lwi_quarter quarter = {
        .facts = {.town = town, .population = (uint32_t)lwi_clamp((double)people, 0, UINT32_MAX)}};
    lw_status status = lwi_quarter_survey(realm, &quarter, error);
    if (status == LW_OK)
        folk->quarters[folk->quarter_count++] = quarter;
    else
        lwi_scratch_free(&quarter.memory);
    return status;
}

static lw_status lay_corners(lw_realm *realm, lwi_quarter *quarter, lw_error *error)
{
    uint32_t first = quarter->facts.corners, count = LWI_MIN(quarter->corner_count - first, BATCH);
    double positions[3 * BATCH];
    memcpy(positions, quarter->corners + first, count * sizeof *quarter->corners);
    LWI_TRY(
        lw_roads_add_nodes(realm->streets, positions, NULL, count, quarter->nodes + first, error));
    quarter->facts.corners += count;
    return LW_OK;
}

static lw_status lay_streets(lw_realm *realm, lwi_quarter *quarter, lw_error *error)
{
    uint32_t first = quarter->facts.lines, count = LWI_MIN(quarter->street_count - first, BATCH);
    lw_roads_line_desc lines[BATCH];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = quarter->streets[first + i].corners;
        lw_roads_line_desc_init(&lines[i], sizeof *lines);
        lines[i].from = quarter->nodes[corners[0]];
        lines[i].to = quarter->nodes[corners[1]];
        lines[i].key = first + i;
    }
    LWI_TRY(lw_roads_add_lines(realm->streets, lines, count, quarter->lines + first, error));
    quarter->facts.lines += count;
    return LW_OK;
}

/* Sets `any` if there were some. */
static lw_status pull_down_buildings(lw_realm *realm, lwi_quarter *quarter, bool *any,
                                     lw_error *error)
{
    uint64_t buildings[BATCH];
    uint32_t count = 0, end = 0;
    for (; end < quarter->plot_count && count < BATCH; end++) {
        if (quarter->buildings[end])
            buildings[count++] = quarter->buildings[end];
    }
    LWI_TRY(lw_ai_remove_buildings(realm->ai, buildings, count, error));
    memset(quarter->buildings, 0, end * sizeof *quarter->buildings);
    *any = count > 0;
    return LW_OK;
}

/* Takes the last batch of `*count` lines or nodes out of the streets. */
static lw_status take_up(lw_realm *realm, uint64_t *ids, uint32_t *count, lw_error *error)
{
    uint32_t batch = LWI_MIN(*count, BATCH), first = *count - batch;
    LWI_TRY(lw_roads_remove(realm->streets, ids + first, batch, error));
    memset(ids + first, 0, batch * sizeof *ids);
    *count = first;
    return LW_OK;
}

static lw_status take_down(lw_realm *realm, lwi_quarter *quarter, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    for (uint32_t i = 0; i < quarter->shop_count && folk->facts.spent < SHOPS_A_TICK; i++) {
        bool open = quarter->shops[i].place;
        LWI_TRY(lwi_shop_close(realm, quarter, i, error));
        folk->facts.spent += open;
    }
    bool busy = folk->facts.spent > 0;
    if (!busy)
        LWI_TRY(pull_down_buildings(realm, quarter, &busy, error));
    if (busy)
        return LW_OK;
    if (quarter->facts.lines)
        return take_up(realm, quarter->lines, &quarter->facts.lines, error);
    if (quarter->facts.corners)
        return take_up(realm, quarter->nodes, &quarter->facts.corners, error);
    LWI_TRY(lwi_folk_pay_wages(realm, quarter, error));
    lwi_scratch_free(&quarter->memory);
    *quarter = folk->quarters[--folk->quarter_count];
    return LW_OK;
}

lw_status lwi_folk_tend_streets(lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    for (uint32_t i = 0; i < folk->quarter_count; i++) {
        lwi_quarter *quarter = &folk->quarters[i];
        if (lwi_quarter_is_ready(quarter))
            continue;
        folk->facts.unsurveyed = 1;
        if (quarter->facts.closing)
            return take_down(realm, quarter, error);
        return quarter->facts.corners < quarter->corner_count ? lay_corners(realm, quarter, error)
                                                              : lay_streets(realm, quarter, error);
    }
    return LW_OK;
}

lw_status lwi_quarter_build(lw_realm *realm, lwi_quarter *quarter, uint32_t plot, lw_error *error)
{
    if (plot == LWI_NO_INDEX || quarter->buildings[plot])
        return LW_OK;
    const lw_structure_plot *site = &quarter->plots[plot];
    lw_traffic_building_desc building;
    lw_traffic_building_desc_init(&building, sizeof building);
    building.key = plot;
    building.place = (lw_roads_place){quarter->lines[site->street], site->fraction};
    memcpy(building.door, site->door, sizeof building.door);
    return lw_traffic_add_buildings(realm->traffic, &building, 1, &quarter->buildings[plot], error);
}
