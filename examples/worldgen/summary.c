/* summary.json: the world's hash, its main figures, and what it cost to make. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "exports.h"
#include "life.h"
#include "region.h"
#include "scalar.h"

static void write_figure(outputs *out, const char *name, double value)
{
    if (isfinite(value))
        output_format(out, "  \"%s\": %.15g,\n", name, value);
    else
        output_format(out, "  \"%s\": null,\n", name);
}

static void write_shape(outputs *out, const world *w)
{
    const lw_surface_info *shape = &w->shape;
    output_format(out, "  \"surface\": \"%s\",\n",
                  world_is_round(w)       ? "sphere"
                  : world_has_hexagons(w) ? "hex"
                                          : "grid");
    write_figure(out, "cells", shape->cell_count);
    if (world_is_round(w)) {
        write_figure(out, "radius", shape->radius);
    } else {
        write_figure(out, "columns", shape->columns);
        write_figure(out, "rows", shape->rows);
        write_figure(out, "cell_size_x", shape->cell_size_x);
        write_figure(out, "cell_size_z", shape->cell_size_z);
    }
    write_figure(out, "area", shape->area);
}

static void write_extreme(outputs *out, const world *w, const char *name, const char *layer,
                          double (*pick)(double, double))
{
    const float *values = world_layer(w, layer, LW_LAYER_F32);
    double extreme = NAN;
    for (uint32_t i = 0; values && i < w->shape.cell_count; i++)
        extreme = pick(extreme, values[i]);
    write_figure(out, name, extreme);
}

static void write_planet(outputs *out, const world *w)
{
    lw_planet_info info = {0};
    lw_planet_get_info(w->planet, &info, sizeof info);
    write_figure(out, "land_fraction", info.land_fraction);
    write_extreme(out, w, "lowest", "elevation", fmin);
    write_extreme(out, w, "highest", "elevation", fmax);
    write_figure(out, "lakes", info.lake_count);
    write_figure(out, "rivers", info.river_count);
    write_extreme(out, w, "largest_basin", "drained_area", fmax);
    write_extreme(out, w, "largest_discharge", "discharge", fmax);
    write_figure(out, "rain", info.rain);
    write_figure(out, "evaporation", info.evaporation);
    write_figure(out, "outflow", info.outflow);
    write_figure(out, "uplifted", info.uplifted);
    write_figure(out, "eroded", info.eroded);
    write_figure(out, "deposited", info.deposited);
    write_figure(out, "exported", info.exported);
}

/* Each biome's share of the whole area. */
static void write_biomes(outputs *out, const world *w, const char *key)
{
    static const char *const NAMES[] = {"sea",
                                        "sea_ice",
                                        "lake",
                                        "ice_cap",
                                        "tundra",
                                        "alpine",
                                        "boreal_forest",
                                        "temperate_forest",
                                        "temperate_rainforest",
                                        "shrubland",
                                        "grassland",
                                        "cold_desert",
                                        "hot_desert",
                                        "savanna",
                                        "dry_forest",
                                        "rainforest",
                                        "marsh"};
    const uint8_t *biome = world_layer(w, "biome", LW_LAYER_U8);
    if (!biome)
        return;
    double areas[COUNT_OF(NAMES)] = {0};
    for (uint32_t cell = 0; cell < w->shape.cell_count; cell++) {
        double area = 0;
        lw_surface_areas(w->surface, cell, 1, &area);
        if (biome[cell] < COUNT_OF(NAMES))
            areas[biome[cell]] += area;
    }
    output_format(out, "  \"%s\": {", key);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        output_format(out, "%s\n    \"%s\": %.6f", i > 0 ? "," : "", NAMES[i],
                      areas[i] / w->shape.area);
    output_text(out, "\n  },\n");
}

static void write_region(outputs *out, const world *w)
{
    world region;
    if (!region_as_world(w, &region))
        return;
    lw_region_desc desc = {0};
    lw_planet_info info = {0};
    double place[2] = {0, 0};
    lw_region_get_desc(region.planet, &desc, sizeof desc);
    lw_planet_get_info(region.planet, &info, sizeof info);
    lw_surface_to_lat_lon(w->surface, desc.centre, 1, place, NULL);
    write_figure(out, "region_latitude", degrees(place[0]));
    write_figure(out, "region_longitude", degrees(place[1]));
    write_figure(out, "region_columns", desc.columns);
    write_figure(out, "region_rows", desc.rows);
    write_figure(out, "region_cell_size", desc.cell_size);
    write_figure(out, "region_land_fraction", info.land_fraction);
    write_extreme(out, &region, "region_highest", "elevation", fmax);
    write_figure(out, "region_lakes", info.lake_count);
    write_figure(out, "region_rivers", info.river_count);
    write_extreme(out, &region, "region_largest_discharge", "discharge", fmax);
    write_biomes(out, &region, "region_biomes");
}

/* Each kind's share of the land that is not water. */
static void write_land_use(outputs *out, const people *p)
{
    double cells[LW_LAND_RUIN + 1] = {0};
    for (uint32_t i = 0; i < p->info.state_count; i++)
        if (p->states[i].land < COUNT_OF(cells))
            cells[p->states[i].land] += p->states[i].cell_count;
    double land = fmax(p->shape.cell_count - cells[LW_LAND_WATER], 1);
    write_figure(out, "field_fraction", cells[LW_LAND_FIELD] / land);
    write_figure(out, "pasture_fraction", cells[LW_LAND_PASTURE] / land);
    write_figure(out, "forest_fraction", cells[LW_LAND_FOREST] / land);
}

static void write_way_lengths(outputs *out, const people *p)
{
    output_text(out, "  \"way_lengths\": {");
    for (uint32_t kind = LW_WAY_PATH; kind <= LW_WAY_SEA_LANE; kind++) {
        double length = 0;
        for (size_t i = 0; i < p->way_count; i++)
            length += p->ways[i].kind == kind ? p->ways[i].length : 0;
        output_format(out, "%s\n    \"%s\": %.0f", kind > LW_WAY_PATH ? "," : "", way_name(kind),
                      length);
    }
    output_text(out, "\n  },\n");
}

static bool write_settlement(outputs *out, const world *w, report *why)
{
    people p;
    bool ok = people_read(w->settlement, &p, why);
    if (ok) {
        write_figure(out, "years", p.info.year);
        write_figure(out, "settlement_cell_size", p.shape.spacing);
        write_figure(out, "population", (double)p.info.population);
        write_figure(out, "towns", p.info.living_count);
        write_figure(out, "markets", p.info.market_count);
        write_figure(out, "ruins", p.info.town_count - p.info.living_count);
        write_figure(out, "largest_town", p.towns[0].population);
        write_land_use(out, &p);
        write_way_lengths(out, &p);
    }
    people_free(&p);
    return ok;
}

static bool write_life(outputs *out, const lw_realm *realm, report *why)
{
    size_t count = 0;
    lw_realm_town *towns = life_towns(realm, &count, why);
    double living = 0;
    for (size_t i = 0; towns && i < count; i++)
        living += towns[i].population;
    write_figure(out, "days", life_days(realm));
    write_figure(out, "living_population", living);
    bool ok = towns != NULL;
    free(towns);
    return ok;
}

/* An unsettled world's is its planet's. */
static uint64_t hash_of(const world *w)
{
    if (w->realm)
        return lw_realm_hash(w->realm);
    uint64_t hash = lw_planet_hash(w->planet);
    return w->settlement ? lw_random(hash, 0, lw_settlement_hash(w->settlement)) : hash;
}

static void write_costs(outputs *out, const world *w, const progress *times)
{
    static const char *const LEVELS[] = {"best", "plain", "baseline", "avx2", "avx512"};
    lw_context_info info = {0};
    lw_context_get_info(w->context, &info, sizeof info);
    write_figure(out, "threads", info.thread_count);
    output_format(out, "  \"simd\": \"%s\",\n",
                  LEVELS[info.simd < COUNT_OF(LEVELS) ? info.simd : 0]);
    write_figure(out, "peak_bytes", (double)w->peak_bytes);
    output_text(out, "  \"seconds\": {");
    for (int i = 0; i < times->task_count; i++)
        output_format(out, "%s\n    \"%s\": %.6f", i > 0 ? "," : "", times->tasks[i].name,
                      times->tasks[i].seconds);
    output_text(out, "\n  }\n");
}

bool export_summary(const world *w, const progress *times, height_code code,
                    const view_options *view, outputs *out, report *why)
{
    if (!output_begin(out, "summary", ".json", why))
        return false;
    lw_planet_desc desc = {0};
    lw_planet_get_desc(w->planet, &desc, sizeof desc);
    output_format(out, "{\n  \"hash\": \"%016" PRIx64 "\",\n", hash_of(w));
    output_format(out, "  \"version\": \"%s\",\n", lw_version());
    write_figure(out, "generator_revision", lw_generator_revision());
    output_format(out, "  \"seed\": %" PRIu64 ",\n", desc.seed);
    write_figure(out, "erosion", desc.erosion);
    write_shape(out, w);
    write_planet(out, w);
    write_biomes(out, w, "biomes");
    write_region(out, w);
    if (w->settlement && !write_settlement(out, w, why))
        return false;
    if (w->realm && !write_life(out, w->realm, why))
        return false;
    if (code.scale != 0) {
        write_figure(out, "height_scale", code.scale);
        write_figure(out, "height_offset", code.offset);
    }
    if (view->choice == VIEW_AT_PLACE) {
        write_figure(out, world_is_round(w) ? "view_latitude" : "view_x", view->place[0]);
        write_figure(out, world_is_round(w) ? "view_longitude" : "view_z", view->place[1]);
        write_figure(out, "view_heading", degrees(view->heading));
    }
    write_costs(out, w, times);
    output_text(out, "}\n");
    return output_end(out, why);
}
