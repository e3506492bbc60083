/* Choosing a place for a region, where people would do well and the land has something to show. */
#include "planet/region.h"

/* The year's mean at its best, and how far from that it is half as good, in deg C. */
#define MILD 12.0
#define MILD_RANGE 6.0

/* The best share of sea, and the step between the parent's cells, in m, that is half of the hills
 * that one could wish for. */
#define BEST_SEA 0.25
#define SOME_HILLS 150.0

/* A river that sheds this much from an area like the region's, in mm a year, is half as good as the
 * greatest. */
#define GOOD_RIVER 900.0

/* The best cells are judged again by this many samples along each side of a region around them. */
#define SAMPLES 7
#define MOST_TRIED 3000

typedef struct site {
    const lw_surface *surface;
    const lw_region_desc *desc;
    const float *level, *temperature, *discharge, *fertility;
    const uint8_t *water;
} site;

static double comfort_of(const site *s, uint32_t cell)
{
    double off = (s->temperature[cell] - MILD) / MILD_RANGE;
    bool dry = s->water[cell] != LW_WATER_SEA && s->water[cell] != LW_WATER_LAKE;
    return dry * (0.05 + s->fertility[cell]) / (1 + off * off);
}

static double river_of(const site *s, double discharge)
{
    double area =
        (double)s->desc->columns * s->desc->rows * s->desc->cell_size * s->desc->cell_size;
    return discharge / (discharge + GOOD_RIVER * LWI_MM_A_YEAR * area);
}

static double score_of(const site *s, const lwi_region *place, uint32_t hint)
{
    const double share = 1.0 / (SAMPLES * SAMPLES);
    double comfort = 0, sea = 0, discharge = 0, lowest = LW_PLANET_MAX_HEIGHT,
           highest = -LW_PLANET_MAX_HEIGHT;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int column = i % SAMPLES, row = i / SAMPLES;
        lwi_vec3 at = lwi_region_to_parent(place, (2 * column + 1) * place->half_width / SAMPLES,
                                           (2 * row + 1) * place->half_depth / SAMPLES);
        uint32_t cell = hint = lwi_surface_locate(s->surface, at, hint);
        bool inner = column > 0 && row > 0 && column + 1 < SAMPLES && row + 1 < SAMPLES;
        comfort += share * comfort_of(s, cell);
        sea += share * (s->water[cell] == LW_WATER_SEA);
        if (inner && s->water[cell] != LW_WATER_SEA)
            discharge = LWI_MAX(discharge, s->discharge[cell]);
        lowest = LWI_MIN(lowest, s->level[cell]);
        highest = LWI_MAX(highest, s->level[cell]);
    }
    double coast = LWI_MIN(sea / BEST_SEA, 1), range = highest - lowest;
    return comfort * (0.15 + coast) * (0.1 + river_of(s, discharge)) *
           (0.1 + range / (range + SOME_HILLS));
}

static lw_status read_site(const lw_planet *planet, site *s, lw_error *error)
{
    const lwi_stage view = {.surface = s->surface, .error = error};
    s->water = lwi_surface_layer(planet->surface, "water", LW_LAYER_U8);
    LWI_TRY(lwi_stage_optional(&view, "water_level", -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT,
                               &s->level));
    LWI_TRY(lwi_stage_optional(&view, "temperature", -1e4f, 1e4f, &s->temperature));
    LWI_TRY(lwi_stage_optional(&view, "discharge", 0, 1e30f, &s->discharge));
    LWI_TRY(lwi_stage_optional(&view, "fertility", 0, 1, &s->fertility));
    if (!s->water || !s->level || !s->temperature || !s->discharge || !s->fertility)
        return lwi_fail(error, LW_ERROR_NOT_FOUND,
                        "choosing a region needs the layers of every stage: run the biomes stage");
    return LW_OK;
}

lw_status lw_planet_suggest_region(const lw_planet *planet, const lw_region_desc *desc,
                                   double *centre, lw_error *error)
{
    LWI_REQUIRE(planet, error);
    LWI_REQUIRE(centre, error);
    lw_region_desc wanted;
    LWI_TRY(lwi_region_read_desc(planet, desc, &wanted, error));
    const lw_surface *surface = planet->surface;
    site s = {.surface = surface, .desc = &wanted};
    LWI_TRY(read_site(planet, &s, error));

    /* Each run of cells puts forward its best. */
    uint32_t run = 1 + surface->count / MOST_TRIED;
    double best_score = -1;
    lwi_vec3 best = {0, 0, 0};
    for (uint32_t first = 0; first < surface->count; first += run) {
        uint32_t chosen = first;
        double most = 0;
        for (uint32_t cell = first; cell < LWI_MIN(first + run, surface->count); cell++) {
            double promise = comfort_of(&s, cell) * (0.1 + river_of(&s, s.discharge[cell]));
            chosen = promise > most ? cell : chosen;
            most = LWI_MAX(promise, most);
        }
        lwi_vec3 at = lwi_region_fit(surface, &wanted, lwi_surface_position(surface, chosen));
        lwi_region place = lwi_region_place(planet, at, wanted.columns * wanted.cell_size,
                                            wanted.rows * wanted.cell_size);
        double score = most > 0 ? score_of(&s, &place, chosen) : 0;
        best = score > best_score ? at : best;
        best_score = LWI_MAX(score, best_score);
    }
    memcpy(centre, &best, sizeof best);
    return LW_OK;
}
