#include "region.h"

#include <math.h>

#include "scalar.h"

/* Metres. A smaller planet's own cells are fine enough to settle. */
#define LARGE_RADIUS 500e3
#define FINE_SPACING 1600.0

/* Cells. A region's default side is less on a planet of few cells, so that a preview is quick. */
#define USUAL_SIDE 512.0
#define USUAL_PLANET 200000.0
#define LEAST_SIDE 32.0

static bool is_wanted(const world *w, const options *o)
{
    if (o->region.choice != REGION_IF_LARGE)
        return o->region.choice != REGION_NONE;
    return o->last_stage >= LW_STAGE_BIOMES && lw_planet_region_count(w->planet) == 0 &&
           world_is_round(w) && w->shape.radius >= LARGE_RADIUS && w->shape.spacing > FINE_SPACING;
}

bool region_is_expected(const world *w, const options *o)
{
    return lw_planet_region_count(w->planet) > 0 || is_wanted(w, o);
}

static uint32_t usual_side(const world *w, double cell_size)
{
    const lw_surface_info *shape = &w->shape;
    double side = USUAL_SIDE * sqrt(shape->cell_count / USUAL_PLANET);
    double room = world_is_round(w) ? shape->radius : fmin(shape->width, shape->depth) / 2;
    side = fmin(world_is_round(w) ? fmax(side, LEAST_SIDE) : USUAL_SIDE, USUAL_SIDE);
    double cell = cell_size > 0 ? cell_size : fmin(400, shape->spacing / 4);
    return (uint32_t)fmax(fmin(side, room / cell), LW_REGION_MIN_SIDE);
}

/* A region's stages share one bar, of which erosion takes most. */
static int32_t report_progress(void *user, const char *task, float fraction)
{
    static const char STAGES[] = "lecwb";
    static const float STARTS[] = {0, 0.15f, 0.7f, 0.78f, 0.9f, 1};
    size_t i = 0;
    while (STAGES[i + 1] && STAGES[i] != task[0])
        i++;
    return progress_report(user, "region", lerp(STARTS[i], STARTS[i + 1], fraction));
}

static lw_status add(world *w, const region_options *o, progress *p, lw_error *error)
{
    lw_region_desc desc;
    lw_region_desc_init(&desc, sizeof desc);
    desc.cell_size = o->cell_size;
    desc.columns = o->size.width ? o->size.width : usual_side(w, o->cell_size);
    desc.rows = o->size.width ? o->size.height : desc.columns;
    lw_status status = o->choice == REGION_AT_PLACE
                           ? lw_surface_from_lat_lon(w->surface, o->place, 1, desc.centre, error)
                           : lw_planet_suggest_region(w->planet, &desc, desc.centre, error);
    if (status != LW_OK)
        return status;
    return lw_planet_add_region(w->planet, &desc, report_progress, p, NULL, error);
}

bool region_make(world *w, const options *o, progress *p, report *why)
{
    uint32_t stale = w->first_stage <= LW_STAGE_WATER ? lw_planet_region_count(w->planet) : 0;
    bool wanted = is_wanted(w, o);
    if (stale == 0 && !wanted)
        return true;
    uint32_t last = o->last_stage < LW_STAGE_BIOMES ? o->last_stage : LW_STAGE_BIOMES;
    lw_error error;
    lw_status status = LW_OK;
    progress_begin(p, "region");
    for (uint32_t i = 0; i < stale && status == LW_OK; i++)
        status = lw_planet_run(lw_planet_edit_region(w->planet, i), LW_STAGE_LAND, last,
                               report_progress, p, &error);
    if (wanted && status == LW_OK)
        status = add(w, &o->region, p, &error);
    return status == LW_OK || FAIL(why, "region: %s", error.message);
}

bool region_as_world(const world *w, world *region)
{
    uint32_t count = lw_planet_region_count(w->planet);
    if (count == 0)
        return false;
    *region = world_of_planet(w->context, lw_planet_edit_region(w->planet, count - 1));
    region->settlement = w->settlement;
    return true;
}
