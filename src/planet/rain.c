/* Air is followed along the prevailing wind to each point of a coarse map. It takes up moisture
 * over the sea, loses it over land and loses more wherever it climbs. */
#include "planet/rain.h"

#include "core/jobs.h"
#include "core/maths.h"

#define MAP_CELLS 16384
#define PATH_STEPS 32

/* The distances, as shares of Earth's radius or of a planet's own, over which air loses its
 * moisture above land and regains it at sea; and how far it is followed. */
#define DRYING_DISTANCE 0.7
#define MOISTENING_DISTANCE 0.12
#define PATH_LENGTH 0.6

/* The climb, in m, that wrings out all but 1/e of the moisture. */
#define WRINGING_HEIGHT 3000.0

/* The climb over the last two steps, in m, that doubles the rain. */
#define DOUBLING_CLIMB 500.0

typedef struct rain_map {
    const lwi_stage *stage;
    const lw_surface *surface;
    const float *height;
    float *rainfall;
    double radius; /* Of the planet that the winds blow round, in the map's cells. */
    double step;   /* Likewise. */
} rain_map;

static double bell(double x, double centre, double width)
{
    return lwi_exp(-(x - centre) * (x - centre) / (width * width));
}

/* mm a year from moist air on level ground: the equator's rising air, and the storm tracks. */
static double zonal_rain(double latitude)
{
    double degrees = fabs(latitude) / LWI_DEGREE;
    return 200 + 2300 * bell(degrees, 0, 14) + 950 * bell(degrees, 48, 17);
}

/* Where the wind comes from: the trades, the westerlies and the polar easterlies. */
static lwi_vec3 upwind(double latitude)
{
    double degrees = fabs(latitude) / LWI_DEGREE;
    double westerly = lwi_smoothstep(22, 38, degrees) - lwi_smoothstep(58, 74, degrees);
    double poleward = 0.35 * lwi_clamp(latitude / (5 * LWI_DEGREE), -1, 1);
    return lwi_scale((lwi_vec3){1, 0, -poleward}, 1 - 2 * westerly);
}

static double rain_at(const rain_map *map, lwi_vec3 position)
{
    double south = position.z / map->surface->depth;
    double latitude =
        map->stage->surface->kind == LW_SURFACE_SPHERE
            ? LWI_PI * (0.5 - south)
            : lwi_lerp(map->stage->desc->north_latitude, map->stage->desc->south_latitude, south);
    lwi_vec3 step = lwi_scale(upwind(latitude), map->step);
    if (map->stage->surface->kind == LW_SURFACE_SPHERE)
        step.x /= LWI_MAX(lwi_cos(latitude), 0.2);
    double drying = lwi_exp(-map->step / (DRYING_DISTANCE * map->radius));
    double moistening = 1 - lwi_exp(-map->step / (MOISTENING_DISTANCE * map->radius));

    double moisture = 1, ground = 0, climb = 0;
    for (int i = PATH_STEPS; i >= 0; i--) {
        lwi_vec3 at = lwi_add(position, lwi_scale(step, i));
        lwi_stencil stencil;
        lwi_surface_stencil(map->surface, at, NULL, &stencil);
        double height = lwi_stencil_apply(&stencil, map->height);
        double rise = i == PATH_STEPS ? 0 : LWI_MAX(height, 0) - ground;
        ground = LWI_MAX(height, 0);
        climb = 0.5 * climb + rise;
        if (height < 0)
            moisture += (1 - moisture) * moistening;
        else
            moisture *= drying / (1 + LWI_MAX(rise, 0) / WRINGING_HEIGHT);
    }
    double lift = lwi_exp(lwi_clamp(0.7 * climb / DOUBLING_CLIMB, -0.7, 1.1));
    return map->stage->desc->wetness * zonal_rain(latitude) * moisture * lift;
}

static void rain_on_cells(void *data, size_t begin, size_t end)
{
    const rain_map *map = data;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++)
        map->rainfall[cell] = lwi_tidy(rain_at(map, lwi_surface_position(map->surface, cell)));
}

static lw_status make_map(const lw_surface *surface, lw_surface **map, lw_error *error)
{
    bool sphere = surface->kind == LW_SURFACE_SPHERE;
    double width = sphere ? 2 * LWI_PI * surface->radius : surface->width;
    double depth = sphere ? LWI_PI * surface->radius : surface->depth;
    double size = sqrt(width * depth / LWI_MIN(surface->count, MAP_CELLS));
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = LW_SURFACE_GRID;
    desc.columns = (uint32_t)lwi_clamp(width / size, 3, MAP_CELLS);
    desc.rows = (uint32_t)lwi_clamp(depth / size, 3, MAP_CELLS);
    desc.wrap = sphere ? LW_WRAP_X : surface->wrap;
    /* Its cells are unit squares: only the share of the way across it matters. */
    return lw_surface_create(surface->context, &desc, map, error);
}

lw_status lwi_estimate_rain(lwi_stage *stage, const float *height, float *rainfall)
{
    const lw_surface *surface = stage->surface;
    lw_surface *coarse;
    LWI_TRY(make_map(surface, &coarse, stage->error));
    float *ground = lwi_scratch_alloc(&stage->scratch, coarse->count, sizeof *ground);
    rain_map map = {stage, coarse, ground,
                    .rainfall = lwi_scratch_alloc(&stage->scratch, coarse->count, sizeof(float))};
    if (!stage->scratch.failed) {
        double span = fabs(stage->desc->north_latitude - stage->desc->south_latitude);
        double on_earth = LWI_EARTH_RADIUS * coarse->rows / LWI_MAX(surface->depth, 1e-3);
        map.radius = surface->kind == LW_SURFACE_SPHERE ? coarse->rows / LWI_PI
                     : span * on_earth > coarse->rows   ? coarse->rows / span
                                                        : on_earth;
        map.step = LWI_MIN(PATH_LENGTH * map.radius, 0.6 * coarse->columns) / PATH_STEPS;
        lwi_surface_resample(surface, height, coarse, ground, LW_RESAMPLE_MEAN);
        lwi_parallel(surface->context, coarse->count, 512, rain_on_cells, &map);
        lwi_surface_resample(coarse, map.rainfall, surface, rainfall, LW_RESAMPLE_SMOOTH);
    }
    lw_surface_destroy(coarse);
    return stage->scratch.failed ? lwi_fail_memory(stage->error) : LW_OK;
}
