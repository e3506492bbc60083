/* Water lies in its bed. */
#include "worlds.h"

#include "planet/planet.h"

#define ACROSS 9

/* Metres. Levels are floats, and water may lean a little where two rivers mix. */
#define CLIMB 0.02

typedef struct boat {
    lwi_vec3 at;
    lw_water_sample water;
    double width, lowest, distance;
} boat;

static lwi_vec3 flow_of(const lw_water_sample *water)
{
    return (lwi_vec3){water->flow[0], water->flow[1], water->flow[2]};
}

/* The width of the river nearest to the boat. */
static double width_at(const world *w, lwi_vec3 at)
{
    lwi_hit hits[LWI_MOST_REACHES];
    uint32_t found = lwi_box_tree_find(&w->features->rivers.tree, w->datum, &(lwi_extent){at, at},
                                       0, hits, LWI_MOST_REACHES);
    double nearest = INFINITY, width = 1;
    for (uint32_t i = 0; i < LWI_MIN(found, LWI_MOST_REACHES); i++) {
        const lwi_reach *r = &w->features->rivers.reaches[hits[i].item];
        lwi_vec3 run = {r->along[0], r->along[1], r->along[2]};
        lwi_vec3 offset = lwi_datum_offset(w->datum, r->from, at);
        double along = lwi_clamp(lwi_dot(offset, run), 0, r->length);
        double half = lwi_lerp(r->half_width[0], r->half_width[1], along / r->length);
        double gap = lwi_length(lwi_sub(offset, lwi_scale(run, along))) - half;
        width = gap < nearest ? 2 * half : width;
        nearest = LWI_MIN(gap, nearest);
    }
    return width;
}

/* Drifts with the current, and steers for where it is fastest. False if there is no water ahead. */
static bool drift(const world *w, boat *b)
{
    lwi_vec3 ahead = lwi_unit(flow_of(&b->water)), places[ACROSS];
    lwi_vec3 aside = lwi_cross(lwi_datum_up(w->datum, b->at), ahead);
    b->width = width_at(w, b->at);
    for (int i = 0; i < ACROSS; i++) {
        int swing = (i + 1) / 2;
        lwi_vec3 way = lwi_add(ahead, lwi_scale(aside, 0.15 * (i & 1 ? swing : -swing)));
        places[i] = lwi_datum_foot(w->datum, lwi_add(b->at, lwi_scale(way, 0.4 * b->width)));
    }
    lw_water_sample waters[ACROSS];
    EXPECT(lw_terrain_water(w->terrain, &places->x, ACROSS, 0, waters) == LW_OK);
    int best = 0;
    for (int i = 1; i < ACROSS; i++) {
        if (lwi_length(flow_of(&waters[i])) > 1.001 * lwi_length(flow_of(&waters[best])))
            best = i;
    }
    b->distance += lwi_length(lwi_sub(places[best], b->at));
    b->at = places[best];
    b->water = waters[best];
    return b->water.kind != LW_WATER_NONE;
}

static boat launch(const world *w, const lwi_reach *reach)
{
    lwi_vec3 run = {reach->along[0], reach->along[1], reach->along[2]};
    boat b = {.at = lwi_datum_foot(w->datum, lwi_add(reach->from, lwi_scale(run, reach->start)))};
    b.water = water_at(w, b.at, 0);
    b.lowest = b.water.level;
    EXPECT(b.water.kind != LW_WATER_NONE, "%s: reach %d is dry", w->name,
           (int)(reach - w->features->rivers.reaches));
    return b;
}

/* Whether a river may end here without meeting still water: at the edge of a map or a region. */
static bool at_an_edge(const world *w, const boat *b)
{
    const lw_surface *surface = lw_planet_surface(w->planet);
    if (w->features->plots.count > 0) {
        lwi_span open = lwi_plots_openness(&w->features->plots, w->datum, b->at, 0);
        return open.low > 0 && open.low < 1;
    }
    return lwi_surface_on_border(surface, lwi_surface_locate(surface, b->at, LW_NO_CELL));
}

static void sail(const world *w, boat *b, uint32_t steps)
{
    for (uint32_t step = 0; step < steps && b->water.kind == LW_WATER_RIVER; step++) {
        if (!drift(w, b)) {
            EXPECT(at_an_edge(w, b), "%s: aground at %.2f %.2f %.2f", w->name, b->at.x, b->at.y,
                   b->at.z);
            return;
        }
        EXPECT(b->water.level <= b->lowest + CLIMB,
               "%s: climbs from %.3f to %.3f at %.2f %.2f %.2f", w->name, b->lowest, b->water.level,
               b->at.x, b->at.y, b->at.z);
        b->lowest = LWI_MIN(b->lowest, b->water.level);
        if (step % 8 == 0)
            EXPECT(height_at(w, b->at, 0) < b->water.level, "%s: bed above water at %.2f %.2f %.2f",
                   w->name, b->at.x, b->at.y, b->at.z);
    }
}

/* Most boats start just above a confluence, a mouth or a region's border. */
static void sail_rivers(const world *w, uint32_t boats, uint32_t steps)
{
    const lwi_rivers *rivers = &w->features->rivers;
    for (uint32_t i = 0; i < boats; i++) {
        uint32_t index = lwi_below(1, i, rivers->count);
        while (i % 4 && index + 1 < rivers->count && rivers->reaches[index + 1].bank[1] > 0 &&
               rivers->reaches[index].level[1] == rivers->reaches[index + 1].level[0] &&
               rivers->reaches[index + 1].start == 0)
            index++;
        boat b = launch(w, &rivers->reaches[index]);
        sail(w, &b, steps);
    }
}

/* Wherever water ends, the ground just beyond must be as high as it. */
static void check_edges(const world *w, uint32_t tries)
{
    uint32_t edges = 0;
    for (uint32_t i = 0; i < tries; i++) {
        double size;
        lwi_vec3 wet = by_the_water(w, lwi_draw(2, i), &size);
        lwi_vec3 dry = scattered(w, wet, 4 * size, lwi_draw(3, i));
        lw_water_sample water = water_at(w, wet, 0);
        if (water.kind == LW_WATER_NONE || water_at(w, dry, 0).kind == water.kind)
            continue;
        while (lwi_length(lwi_sub(wet, dry)) > 1e-3) {
            lwi_vec3 middle = lwi_datum_foot(w->datum, lwi_scale(lwi_add(wet, dry), 0.5));
            lw_water_sample found = water_at(w, middle, 0);
            *(found.kind == water.kind ? &wet : &dry) = middle;
            water = found.kind == water.kind ? found : water;
        }
        lw_water_sample beyond = water_at(w, dry, 0);
        double holder = beyond.kind ? beyond.level : height_at(w, dry, 0);
        EXPECT(holder > water.level - 0.05, "%s: kind %u at %.2f hangs over %.2f at %.2f %.2f %.2f",
               w->name, water.kind, water.level, holder, dry.x, dry.y, dry.z);
        edges++;
    }
    EXPECT(edges > tries / 10);
}

TEST(river_water_lies_in_its_bed_and_never_climbs)
{
    for (world_kind kind = 0; kind < WORLD_KINDS; kind++) {
        world w = make_world(kind, 1, 1);
        sail_rivers(&w, 16, 600);
        check_edges(&w, 600);
        free_world(&w);
    }
}

LONG_TEST(river_water_lies_in_its_bed_on_many_worlds)
{
    for (uint32_t seed = 2; seed < 5; seed++) {
        for (world_kind kind = 0; kind < WORLD_KINDS; kind++) {
            world w = make_world(kind, seed, seed);
            sail_rivers(&w, 100, 1500);
            check_edges(&w, 5000);
            free_world(&w);
        }
    }
}

static uint32_t source_at(const world *w, lwi_vec3 at)
{
    return lwi_plots_source(&w->features->plots, w->datum, at);
}

/* Sails each river that reaches a border, and gives how many cross it. */
static uint32_t check_borders(const world *w)
{
    uint32_t sailed = 0;
    const lwi_rivers *rivers = &w->features->rivers;
    for (const lwi_reach *r = rivers->reaches; r < rivers->reaches + rivers->count; r++) {
        lwi_vec3 run = {r->along[0], r->along[1], r->along[2]};
        lwi_vec3 end = lwi_datum_foot(w->datum, lwi_add(r->from, lwi_scale(run, r->length + 1)));
        if (source_at(w, r->from) == source_at(w, end) || r->bank[1] < 0)
            continue;
        boat b = launch(w, r);
        sail(w, &b, 400);
        sailed += b.water.kind != LW_WATER_NONE && source_at(w, b.at) != source_at(w, r->from);
    }
    return sailed;
}

TEST(rivers_run_on_across_the_border_of_a_region)
{
    world w = make_world(PLANET, 1, 1);
    EXPECT(check_borders(&w) >= 2);
    free_world(&w);
}

/* Against the planet's own figures, where a line's point is not near another river. */
TEST(a_bed_has_its_rivers_width_and_depth)
{
    world w = make_world(HEXAGONS, 1, 1);
    const lwi_waters *waters = &w.planet->waters;
    uint32_t sections = 0;
    for (const lw_river *r = waters->rivers; r < waters->rivers + waters->river_count; r++) {
        const lw_river_point *point = &waters->river_points[r->first_point + r->point_count / 2];
        lwi_vec3 at = lwi_vec3_at(point->position);
        lw_water_sample water = water_at(&w, at, 0);
        if (r->point_count < 8 || water.kind != LW_WATER_RIVER || sections == 12)
            continue;
        lwi_vec3 aside = lwi_cross((lwi_vec3){0, 1, 0}, lwi_unit(flow_of(&water)));
        double width = 0, area = 0, step = point->width / 50.0;
        for (int i = -50; i <= 50; i++) {
            double height = height_at(&w, lwi_add(at, lwi_scale(aside, i * step)), 0);
            width += height < water.level ? step : 0;
            area += step * LWI_MAX(water.level - height, 0);
            EXPECT(abs(i) < 50 || height > water.level + 0.2, "a bank is %g", height - water.level);
        }
        EXPECT(fabs(width / point->width - 1) < 0.15, "%g wide, not %g", width, point->width);
        EXPECT(fabs(area / width / point->depth - 1) < 0.2, "%g deep, not %g", area / width,
               point->depth);
        sections++;
    }
    EXPECT(sections >= 5);
    free_world(&w);
}

static double sinuosity(world_kind kind)
{
    world w = make_world(kind, 1, 1);
    double sailed = 0, straight = 0;
    for (uint32_t i = 0; i < 20; i++) {
        boat b = launch(&w, &w.features->rivers.reaches[lwi_below(4, i, w.features->rivers.count)]);
        lwi_vec3 start = b.at;
        sail(&w, &b, 100);
        sailed += b.distance;
        straight += lwi_length(lwi_sub(b.at, start));
    }
    free_world(&w);
    return sailed / straight;
}

TEST(large_rivers_and_brooks_meander)
{
    double river = sinuosity(HEXAGONS), brook = sinuosity(HEIGHTMAP);
    EXPECT(river > 1.1 && brook > 1.08, "sinuosities %g and %g", river, brook);
}

TEST(lakes_stand_at_their_level_and_the_sea_stays_out_of_hollows)
{
    world w = make_world(HEIGHTMAP, 1, 1);
    const lw_surface *map = lw_planet_surface(w.planet);
    const lwi_waters *waters = &w.planet->waters;
    uint32_t deep = 0;
    for (const lw_lake *lake = waters->lakes; lake < waters->lakes + waters->lake_count; lake++) {
        lw_water_sample water = water_at(&w, lwi_surface_position(map, lake->deepest_cell), 0);
        if (lake->depth > 15) {
            EXPECT(water.kind == LW_WATER_LAKE && water.level == (float)lake->level);
            deep++;
        }
    }
    EXPECT(deep > 0);
    lwi_vec3 hollow = {0.4 * map->width, 0, 0.72 * map->depth};
    EXPECT(height_at(&w, hollow, 0) < 0 && water_at(&w, hollow, 0).kind != LW_WATER_SEA);
    EXPECT(water_at(&w, (lwi_vec3){45, 0, 45}, 0).kind == LW_WATER_SEA);
    free_world(&w);
}

DATA_TEST(real_ground_holds_its_rivers_and_lakes)
{
    world w = make_real_world();
    sail_rivers(&w, 40, 600);
    check_edges(&w, 2000);
    free_world(&w);
}

TEST(overlapping_regions_share_a_lake_and_its_rivers)
{
    world w = make_world(HEIGHTMAP, 1, 2);
    const lw_lake *lake = w.planet->waters.lakes;
    for (uint32_t i = 0; i < w.planet->waters.lake_count; i++)
        lake = w.planet->waters.lakes[i].cell_count > lake->cell_count ? &w.planet->waters.lakes[i]
                                                                       : lake;
    lwi_vec3 deepest = lwi_surface_position(lw_planet_surface(w.planet), lake->deepest_cell);
    lw_region_desc region;
    lw_region_desc_init(&region, sizeof region);
    region.columns = region.rows = 80;
    region.cell_size = 30;
    region.erosion_steps = 4;
    for (int i = 0; i < 2; i++) {
        region.centre[0] = deepest.x - 1200 - 900 * i;
        region.centre[2] = deepest.z + 300 * i;
        EXPECT_OK(lw_planet_add_region(w.planet, &region, NULL, NULL, NULL, &test_error));
    }
    add_terrain(&w, 1);
    for (int x = -100; x <= 100; x += 5) {
        lw_water_sample water = water_at(&w, (lwi_vec3){deepest.x + x, 0, deepest.z}, 0);
        EXPECT(water.level == (float)lake->level, "%d m from the border: %g, not %g", x,
               water.level, lake->level);
    }
    EXPECT(check_borders(&w) > 0);
    check_edges(&w, 1500);
    free_world(&w);
}

static void check_land_is_dry(const world *w, const lw_planet *planet, uint32_t source)
{
    const lw_surface *map = lw_planet_surface(planet);
    const uint8_t *water = lwi_surface_layer(map, "water", LW_LAYER_U8);
    const float *elevation = lwi_surface_layer(map, "elevation", LW_LAYER_F32);
    for (uint32_t cell = 0; cell < map->count; cell++) {
        lwi_vec3 at = lwi_surface_position(map, cell);
        if (source > 0)
            EXPECT_OK(lw_region_to_parent(planet, &at.x, 1, &at.x, &test_error));
        lwi_pull pull = {0};
        lwi_features_pull(w->features, &at, 1, 0, &pull);
        bool in_estuary = pull.weight > 0.95 && pull.altitude < 0;
        if (water[cell] == LW_WATER_NONE && source_at(w, at) == source && !in_estuary)
            EXPECT(water_at(w, at, 0).kind != LW_WATER_SEA, "%s: cell %u of %u, at %g m, is at %g",
                   w->name, cell, source, elevation[cell], height_at(w, at, 0));
    }
}

static void check_worlds_are_dry(uint64_t seed, uint32_t scale)
{
    for (world_kind kind = 0; kind < WORLD_KINDS; kind++) {
        world w = make_world(kind, seed, scale);
        check_land_is_dry(&w, w.planet, 0);
        if (kind == PLANET)
            check_land_is_dry(&w, lw_planet_region(w.planet, 0), 1);
        free_world(&w);
    }
}

TEST(the_sea_covers_no_land_cells_centre)
{
    check_worlds_are_dry(1, 1);
}

LONG_TEST(the_sea_covers_no_land_cells_centre_on_many_worlds)
{
    for (uint32_t seed = 2; seed < 8; seed++)
        check_worlds_are_dry(seed, 2 + seed % 3);
}
