/* Ways, streets and bridges as a settlement leaves them, on an island and on a small planet. */
#include "lands.h"

#define PACE 7.0 /* Metres between the places at which a way is looked at. */

static lwi_vec3 along(lw_realm *realm, uint64_t line, double fraction)
{
    double at[3];
    EXPECT_OK(
        lw_roads_positions(modules_of(realm).roads, &(lw_roads_place){line, fraction}, 1, at));
    return vec(at);
}

static void expect_ways_to_be_marked_and_dry(lw_realm *realm)
{
    size_t count;
    const lw_roads_line *lines = lines_in(realm, &count);
    double places = 0, marked = 0, wet = 0;
    for (const lw_roads_line *line = lines; line < lines + count; line++) {
        if (line->kind == LW_WAY_SEA_LANE || line->kind == LW_WAY_BRIDGE)
            continue;
        for (int i = (int)(line->length / PACE); i > 0; i--, places++) {
            lwi_vec3 at = along(realm, line->id, (i - 0.5) * PACE / line->length);
            marked += is_made_of(realm, at, "road") || is_made_of(realm, at, "paving");
            wet += water_at(realm, at) == LW_WATER_RIVER;
        }
    }
    EXPECT(places > 500 && marked > 0.98 * places && wet < 0.005 * places,
           "%g places, %g marked, %g wet", places, marked, wet);
}

/* Of its length, the share that heads within five degrees of one of a lattice's eight ways. */
static double lattice_share(const lw_roads *roads)
{
    size_t count;
    EXPECT_OK(lw_roads_list_lines(roads, NULL, 0, 0, &count));
    lw_roads_line *lines = test_alloc(count, sizeof *lines);
    EXPECT_OK(lw_roads_list_lines(roads, lines, sizeof *lines, count, NULL));
    double total = 0, aligned = 0;
    for (const lw_roads_line *line = lines; line < lines + count; line++) {
        for (size_t i = 1; line->kind != LW_WAY_SEA_LANE && i < line->bend_count; i++) {
            lwi_vec3 run = lwi_sub(vec(line->bends + 3 * i), vec(line->bends + 3 * i - 3));
            double eighths = atan2(run.z, run.x) / atan(1);
            total += lwi_length(run);
            aligned += fabs(eighths - round(eighths)) < 5.0 / 45 ? lwi_length(run) : 0;
        }
    }
    return aligned / total;
}

static bool is_on_plot(const lw_realm *realm, const lw_structure_plot *plot, lwi_vec3 at)
{
    lwi_vec3 up = up_at(realm, at), gap = lwi_sub(at, vec(plot->position));
    lwi_vec3 across = lwi_unit(lwi_cross(up, lwi_sub(vec(plot->door), vec(plot->position))));
    return fabs(lwi_dot(gap, across)) < plot->width / 2 &&
           fabs(lwi_dot(gap, lwi_cross(across, up))) < plot->depth / 2;
}

static void expect_no_way_through_a_building(lw_realm *realm)
{
    size_t count, plot_count, houses = 0, empty = 0;
    const lw_realm_town *towns = towns_in(realm, &count);
    const lw_roads *roads = modules_of(realm).roads;
    for (const lw_realm_town *town = towns; town < towns + count; town++) {
        const lw_structure_plot *plots = plots_in(realm, town->id, &plot_count);
        for (uint32_t i = 0; i < plot_count; i++) {
            if (plots[i].use == LW_STRUCTURE_USE_LAMP || plots[i].flags & LW_STRUCTURE_GATE)
                continue;
            lw_realm_place place;
            lw_roads_hit hit;
            lw_roads_line line;
            EXPECT_OK(lw_realm_places(realm, plots[i].position, 1, &place, sizeof place, NULL));
            lwi_vec3 foot = above(realm, vec(place.ground), -place.altitude);
            EXPECT_OK(lw_roads_nearest(roads, (const double *)&foot, 1, 30, &hit));
            houses++;
            if (lw_roads_get_line(roads, hit.place.id, &line, sizeof line) ||
                line.kind == LW_WAY_SEA_LANE || !is_on_plot(realm, &plots[i], vec(hit.position)))
                continue;
            lw_structure *structure = NULL;
            EXPECT_ERROR(lw_realm_design_plot(realm, town->id, i, &structure, NULL, &test_error),
                         LW_ERROR_NOT_FOUND, "stays empty");
            empty++;
        }
    }
    EXPECT(houses > 100 && empty * 100 < houses, "%zu of %zu", empty, houses);
}

static void expect_ways_to_reach_the_squares(lw_realm *realm)
{
    size_t count, reached = 0;
    const lw_realm_town *towns = towns_in(realm, &count);
    for (const lw_realm_town *town = towns; town < towns + count; town++) {
        lw_roads_node node;
        if (!town->node || !lw_realm_town_plan(realm, town->id))
            continue;
        EXPECT_OK(lw_roads_get_node(modules_of(realm).roads, town->node, &node, sizeof node));
        lwi_vec3 square = ground_at(realm, vec(node.position));
        EXPECT(apart(square, vec(town->position)) < 0.5, "%s", town->name);
        EXPECT(is_made_of(realm, square, "road") || is_made_of(realm, square, "paving"));
        reached += node.degree > 0;
    }
    EXPECT(reached > 2);
}

/* A small land has little traffic, and so few bridges of its own. */
static void bridge_the_fords(lw_realm *realm)
{
    size_t count;
    const lw_roads_line *lines = lines_in(realm, &count);
    for (const lw_roads_line *line = lines; line < lines + count; line++) {
        lw_status status =
            line->kind == LW_WAY_FORD ? lw_realm_add_bridge(realm, line->id, 0, NULL) : LW_OK;
        EXPECT(status == LW_OK || status == LW_ERROR_NOT_FOUND);
    }
}

static void expect_bridges_to_be_walked(lw_realm *realm, size_t least)
{
    size_t own, count;
    bridges_in(realm, &own);
    bridge_the_fords(realm);
    const lw_realm_bridge *bridges = bridges_in(realm, &count);
    EXPECT(own >= least && count > own, "%zu and %zu bridges", own, count);
    for (const lw_realm_bridge *bridge = bridges; bridge < bridges + count; bridge++) {
        lwi_vec3 from = vec(bridge->ends[0]), to = vec(bridge->ends[1]), run = lwi_sub(to, from);
        int wet = 0;
        for (int i = 1; i < 100; i++)
            wet += water_at(realm, lwi_add(from, lwi_scale(run, i / 100.0))) == LW_WATER_RIVER;
        EXPECT(wet > 0 && !water_at(realm, from) && !water_at(realm, to), "bridge %td",
               bridge - bridges);
        EXPECT(bridge >= bridges + own ||
               (is_made_of(realm, from, "road") && is_made_of(realm, to, "road")));
        build_near(realm, from, 1);
        lw_character who = {0};
        lwi_vec3 start = ground_at(realm, lwi_sub(from, lwi_scale(lwi_unit(run), 1.5)));
        memcpy(who.position, &start, sizeof start);
        EXPECT(walk_to(realm, &who, ground_at(realm, lwi_add(to, lwi_scale(lwi_unit(run), 1.5)))),
               "bridge %td", bridge - bridges);
        /* A dab of paint has it inspected. */
        edit_ball(realm, LW_EDIT_PAINT, from, 0.5);
    }
    pass(realm, HOUR);
    const lw_realm_bridge *after = bridges_in(realm, &count);
    for (size_t i = 0; i < count; i++)
        EXPECT(after[i].built && after[i].line == bridges[i].line, "bridge %zu", i);
}

static void expect_sound_ways(lw_realm *realm, size_t bridges)
{
    expect_ways_to_be_marked_and_dry(realm);
    expect_ways_to_reach_the_squares(realm);
    expect_no_way_through_a_building(realm);
    expect_bridges_to_be_walked(realm, bridges);
    lw_realm_destroy(realm);
}

HEAVY_TEST(an_islands_ways_wind_from_square_to_square_and_over_its_bridges)
{
    lw_realm *realm = island(NULL, 56, 0);
    lw_realm_modules modules = modules_of(realm);
    /* Headings at random would give 0.22. */
    double own = lattice_share(modules.roads);
    EXPECT(lattice_share(lw_settlement_roads(modules.settlement)) > 0.99 && own < 0.35, "%g", own);
    expect_sound_ways(realm, 0);
}

TEST(so_do_a_small_planets)
{
    expect_sound_ways(small_planet(4000, 7700), 1);
}

LONG_TEST(so_do_those_of_larger_lands)
{
    expect_sound_ways(island(NULL, 128, 0), 0); /* Its settlement has fords alone. */
    expect_sound_ways(small_planet(20000, 7700), 0);
    expect_sound_ways(small_planet(20000, 6371000), 40);
}

TEST(without_its_wiring_the_ground_has_no_mark)
{
    lw_realm *realm = island(NULL, 32, LW_REALM_GROUND);
    size_t towns, overlays, farms;
    towns_in(realm, &towns);
    EXPECT_OK(lw_terrain_list_overlays(modules_of(realm).terrain, NULL, 0, 0, &overlays));
    EXPECT_OK(lw_terrain_list_farms(modules_of(realm).terrain, NULL, 0, &farms));
    EXPECT(towns > 0 && overlays == 0 && farms == 0);
    lw_realm_destroy(realm);
}
