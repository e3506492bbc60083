/* The settlement's fields and pastures, and each town's yards, as the terrain's farms. */
#include "realm/works/works.h"
#include "settlement/settlement.h"
#include "terrain/features/farms.h"

/* A cell's disc, over the root of its area. Four of them all but meet at a corner. */
#define CELL_DISC 0.66

/* Metres. */
#define STREET_YARD 32.0 /* From a street's middle: it holds the houses on both sides. */
#define PLOT_YARD 3.0    /* Round a building. */
#define COMMON 60.0      /* Of grazing round a town. */
#define WIDEST_FARM 20000.0

#define FEEDS_ONE 5000.0 /* Square metres. */

typedef struct farm_list {
    lw_realm *realm;
    lw_terrain_farm *at;
    size_t count, capacity;
    bool failed;
} farm_list;

static void add_farm(farm_list *list, lwi_vec3 centre, double radius, uint32_t use)
{
    list->failed = list->failed || !lwi_grow(list->realm->context, &list->at, &list->capacity,
                                             list->count + 1, sizeof *list->at);
    if (!list->failed)
        list->at[list->count++] = (lw_terrain_farm){
            {centre.x, centre.y, centre.z}, (float)lwi_clamp(radius, 1, 1e7), use};
}

static lw_status add_cells(farm_list *list, lw_error *error)
{
    const lw_settlement *settlement = list->realm->settlement;
    const lw_surface *surface = lw_settlement_surface(settlement);
    lw_surface_info shape;
    LWI_TRY(lw_surface_get_info(surface, &shape, sizeof shape));
    for (uint32_t cell = 0; cell < shape.cell_count; cell++) {
        uint32_t land = settlement->meanings[settlement->states[cell]].land;
        if (land < LW_LAND_PASTURE || land > LW_LAND_BUILDING)
            continue;
        double centre[3], area;
        LWI_TRY(lw_surface_positions(surface, cell, 1, centre));
        LWI_TRY(lw_surface_areas(surface, cell, 1, &area));
        LWI_TRY(lwi_realm_from_settled(list->realm, centre, 1, error));
        add_farm(list, lwi_vec3_at(centre), CELL_DISC * sqrt(area),
                 land == LW_LAND_PASTURE ? LW_FARM_PASTURE : LW_FARM_FIELDS);
    }
    return LW_OK;
}

static lwi_vec3 middle_of(const lw_structure_street *street)
{
    return lwi_scale(lwi_add(lwi_vec3_at(street->ends[0]), lwi_vec3_at(street->ends[1])), 0.5);
}

static double yard_of(double width, double depth)
{
    return sqrt(width * width + depth * depth) / 2 + PLOT_YARD;
}

/* A disc for each street, which is widened to hold its plots; a wall has discs of its own. */
static void add_yards(farm_list *list, const lw_structure_plan *plan)
{
    size_t first = list->count;
    for (size_t i = 0; i < plan->street_count; i++)
        add_farm(list, middle_of(&plan->streets[i]), STREET_YARD, LW_FARM_YARD);
    for (size_t i = 0; i < plan->plot_count && !list->failed; i++) {
        const lw_structure_plot *plot = &plan->plots[i];
        double yard = yard_of(plot->width, plot->depth);
        if (plot->use == LW_STRUCTURE_USE_WALL) {
            add_farm(list, lwi_vec3_at(plot->position), yard, LW_FARM_YARD);
            continue;
        }
        lw_terrain_farm *farm = &list->at[first + plot->street];
        yard += lwi_length(lwi_sub(lwi_vec3_at(plot->position), lwi_vec3_at(farm->centre)));
        farm->radius = LWI_MAX(farm->radius, (float)yard);
    }
}

static void add_town(farm_list *list, uint32_t index)
{
    const lwi_town_facts *town = &list->realm->towns[index].facts;
    const lw_structure_plan *plan = list->realm->towns[index].plan;
    if (!plan)
        return;
    uint32_t pyramid = lwi_works_pyramid(list->realm, index);
    if (pyramid != LWI_NO_INDEX) {
        lwi_footprint base = lwi_works_footprint(list->realm, index, pyramid);
        add_farm(list, base.middle, yard_of(2 * base.half_width, 2 * base.half_depth),
                 LW_FARM_YARD);
    }
    if (!lwi_works_is_tended(town))
        return;
    add_yards(list, plan);
    double common = plan->info.radius + COMMON;
    add_farm(list, town->position, common, LW_FARM_PASTURE);
    if (town->cell != LW_NO_CELL)
        return;
    /* A town of the host's has no cells, so it gets the land that feeds it. */
    double area = FEEDS_ONE * town->population * town->food / LWI_PI + common * common;
    double tilled = lwi_lerp(area, common * common, town->pasture);
    add_farm(list, town->position, LWI_MIN(sqrt(tilled), WIDEST_FARM), LW_FARM_FIELDS);
    add_farm(list, town->position, LWI_MIN(sqrt(area), WIDEST_FARM), LW_FARM_PASTURE);
}

/* Tells the field, and so any stream, of the ground under the farms from `first` on. */
static lw_status announce(const farm_list *list, size_t first, lw_error *error)
{
    lw_terrain_info ground;
    LWI_TRY(lw_terrain_get_info(list->realm->terrain, &ground, sizeof ground));
    const lwi_datum *datum = &list->realm->works->datum;
    lw_box box = LWI_NOWHERE;
    for (size_t i = 2 * first; i < 2 * list->count; i++) {
        const lw_terrain_farm *farm = &list->at[i / 2];
        lw_box disc = lwi_box_about(lwi_datum_lift(datum, lwi_works_foot(list->realm, farm->centre),
                                                   i % 2 ? ground.highest : ground.lowest),
                                    farm->radius + LWI_PARCEL_REACH);
        lwi_box_include(&box, disc.least, disc.most);
    }
    return lw_voxel_source_changed(list->realm->voxel, &box, error);
}

static lw_status lay(farm_list *list, uint32_t first, lw_error *error)
{
    lw_realm *realm = list->realm;
    bool is_new = !realm->works->facts.has_ways;
    size_t before = 0;
    LWI_TRY(lw_terrain_list_farms(realm->terrain, NULL, 0, &before));
    if (!lwi_grow(realm->context, &list->at, &list->capacity, before + 1, sizeof *list->at))
        return lwi_fail_memory(error);
    LWI_TRY(lw_terrain_list_farms(realm->terrain, list->at, before, &list->count));
    if (is_new)
        LWI_TRY(add_cells(list, error));
    for (uint32_t town = first; town < realm->town_ids.used; town++)
        add_town(list, town);
    if (list->failed)
        return lwi_fail_memory(error);
    if (list->count == before)
        return LW_OK;
    LWI_TRY(lw_terrain_set_farms(realm->terrain, list->at, list->count, error));
    return is_new ? LW_OK : announce(list, before, error);
}

lw_status lwi_works_lay_farms(lw_realm *realm, uint32_t first, lw_error *error)
{
    farm_list list = {.realm = realm};
    lw_status status = lay(&list, first, error);
    lwi_free(list.at);
    return status;
}
