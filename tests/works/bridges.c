/* Breaking and mending the only bridge between two towns. */
#include "lands.h"

static banks bridged(uint32_t without, uint32_t population)
{
    banks land = two_banks(NULL, without, population);
    EXPECT_OK(lw_realm_add_bridge(land.realm, land.line, 0, &test_error));
    return land;
}

static lw_realm_bridge only_bridge(const lw_realm *realm)
{
    size_t count;
    const lw_realm_bridge *bridges = bridges_in(realm, &count);
    EXPECT(count == 1, "%zu bridges", count);
    return bridges[0];
}

static lwi_vec3 middle_of(const lw_realm *realm)
{
    lw_realm_bridge bridge = only_bridge(realm);
    return lwi_scale(lwi_add(vec(bridge.ends[0]), vec(bridge.ends[1])), 0.5);
}

static bool are_joined(const banks *land)
{
    const lw_roads *roads = modules_of(land->realm).roads;
    return lw_roads_circuit(roads, town_of(land->realm, land->towns[0]).node) ==
           lw_roads_circuit(roads, town_of(land->realm, land->towns[1]).node);
}

static void blow_up(const banks *land)
{
    edit_ball(land->realm, LW_EDIT_EXPLODE, middle_of(land->realm), 5);
}

TEST(a_bridge_takes_only_its_span_of_a_line)
{
    banks land = two_banks(NULL, 0, 40);
    int64_t time = road_time(land.realm, land.towns[0], land.towns[1]);
    EXPECT_OK(lw_realm_add_bridge(land.realm, land.line, 0, &test_error));
    lw_realm_bridge bridge = only_bridge(land.realm);
    lw_roads_line span;
    size_t lines;
    lines_in(land.realm, &lines);
    EXPECT_OK(lw_roads_get_line(modules_of(land.realm).roads, bridge.line, &span, sizeof span));
    EXPECT(lines == 3 && span.kind == LW_WAY_BRIDGE && span.length < 30 && !bridge.built);
    EXPECT(span.from == bridge.nodes[0] && span.to == bridge.nodes[1]);
    EXPECT(fabs((double)(road_time(land.realm, land.towns[0], land.towns[1]) - time)) <= 3000);
    EXPECT(water_at(land.realm, middle_of(land.realm)) == LW_WATER_RIVER);
    lw_realm_destroy(land.realm);
}

TEST(blowing_up_the_only_bridge_cuts_the_road_with_no_viewer_and_undo_mends_it)
{
    banks land = bridged(0, 40);
    int64_t time = road_time(land.realm, land.towns[0], land.towns[1]);
    blow_up(&land);
    lw_realm *saved = copy_of(land.realm);
    pass(land.realm, HOUR);
    pass(saved, HOUR);
    size_t lines;
    lines_in(land.realm, &lines);
    EXPECT(!are_joined(&land) && lines == 2 && only_bridge(land.realm).line == 0);
    EXPECT(lw_realm_hash(saved) == lw_realm_hash(land.realm));

    /* A viewer who comes later finds it broken. */
    lw_realm_bridge bridge = only_bridge(land.realm);
    lw_character who = {0};
    build_near(land.realm, middle_of(land.realm), 50);
    memcpy(who.position, bridge.ends[0], sizeof who.position);
    EXPECT(!is_built_on(land.realm, middle_of(land.realm)));

    EXPECT_OK(lw_voxel_undo(modules_of(land.realm).voxel, &test_error));
    pass(land.realm, HOUR);
    EXPECT(are_joined(&land) && road_time(land.realm, land.towns[0], land.towns[1]) == time);
    EXPECT(is_built_on(land.realm, middle_of(land.realm)));
    EXPECT(walk_to(land.realm, &who, vec(bridge.ends[1])));
    lw_realm_destroy(saved);
    lw_realm_destroy(land.realm);
}

/* The top of the deck at its middle, which is built to find it. */
static lwi_vec3 crown_of(lw_realm *realm)
{
    lwi_vec3 from = above(realm, middle_of(realm), 20);
    lw_voxel_hit hit;
    build_near(realm, middle_of(realm), 1);
    EXPECT_OK(lw_voxel_ground_below(modules_of(realm).voxel, (const double *)&from, 1, 30, 0, &hit,
                                    &test_error));
    return vec(hit.position);
}

TEST(a_hole_that_can_be_passed_cuts_nothing_and_filling_a_gap_mends_it_after_a_save)
{
    banks land = bridged(0, 40);
    lwi_vec3 crown = crown_of(land.realm);
    edit_ball(land.realm, LW_EDIT_REMOVE, crown, 1.2);
    pass(land.realm, HOUR);
    EXPECT(are_joined(&land) && !is_solid(land.realm, above(land.realm, crown, -0.3)));
    edit_ball(land.realm, LW_EDIT_REMOVE, crown, 3.8);
    pass(land.realm, HOUR);
    EXPECT(!are_joined(&land));

    lw_realm *before = land.realm;
    land.realm = copy_of(before);
    lw_realm_destroy(before);
    lw_realm_bridge bridge = only_bridge(land.realm);
    const lwi_vec3 plank[] = {vec(bridge.ends[0]), crown, vec(bridge.ends[1])};
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.brush = LW_BRUSH_PATH;
    edit.radius = 0.4;
    edit.points = (const double *)plank;
    edit.point_count = 3;
    EXPECT_OK(lw_voxel_edit(modules_of(land.realm).voxel, &edit, 1, NULL, 0, &test_error));
    pass(land.realm, HOUR);
    EXPECT(are_joined(&land) && only_bridge(land.realm).line != 0);
    lw_realm_destroy(land.realm);
}

/* The highest point of its mesh, and whether every corner of that is at the field's solid. */
static double top_of_design(lw_realm *realm, uint32_t *altered, bool *stands)
{
    lw_structure *structure = NULL;
    lw_mesh *mesh = NULL;
    lw_mesh_data data;
    EXPECT_OK(lw_realm_design_bridge(realm, 0, &structure, altered, &test_error));
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    EXPECT_OK(lw_structure_mesh(structure, mesh, &test_error));
    EXPECT_OK(lw_mesh_get_data(mesh, &data, sizeof data));
    double top = -INFINITY;
    *stands = true;
    for (const lw_vertex *v = data.vertices; v < data.vertices + data.vertex_count; v++) {
        lwi_vec3 at =
            lwi_add(vec(data.origin), (lwi_vec3){v->position[0], v->position[1], v->position[2]});
        float density;
        EXPECT_OK(lw_voxel_sample(modules_of(realm).voxel, &at.x, 1, &density, NULL, &test_error));
        *stands &= density < 0.05;
        top = fmax(top, at.y);
    }
    lw_mesh_destroy(mesh);
    lw_structure_destroy(structure);
    return top;
}

TEST(a_bridges_design_is_what_gets_built_and_says_when_that_is_altered)
{
    banks land = bridged(0, 40);
    uint64_t hash = lw_realm_hash(land.realm);
    uint32_t altered = 1;
    bool stands;
    double top = top_of_design(land.realm, &altered, &stands);
    EXPECT(!altered && !stands && lw_realm_hash(land.realm) == hash);
    double parapet = top - crown_of(land.realm).y;
    EXPECT(parapet > 0.5 && parapet < 1.5, "%g m", parapet);
    EXPECT(top_of_design(land.realm, &altered, &stands) == top && !altered && stands);
    blow_up(&land);
    EXPECT(top_of_design(land.realm, &altered, &stands) == top && altered && !stands);
    lw_structure *structure = NULL;
    EXPECT_ERROR(lw_realm_design_bridge(land.realm, 1, &structure, NULL, &test_error),
                 LW_ERROR_NOT_FOUND, "no bridge 1");
    EXPECT_ERROR(lw_realm_design_bridge(land.realm, 0, NULL, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "structure");
    lw_realm_destroy(land.realm);
}

TEST(a_broken_bridge_cuts_nothing_until_its_wiring_is_on)
{
    banks land = bridged(LW_REALM_BRIDGES, 40);
    blow_up(&land);
    pass(land.realm, 2 * HOUR);
    EXPECT(are_joined(&land));
    EXPECT_OK(lw_realm_set_wiring(land.realm, 0, &test_error));
    pass(land.realm, HOUR);
    EXPECT(!are_joined(&land));
    lw_realm_destroy(land.realm);
}

TEST(a_line_that_the_host_removed_is_not_mended)
{
    banks land = bridged(0, 40);
    uint64_t span = only_bridge(land.realm).line;
    EXPECT_OK(lw_roads_remove(modules_of(land.realm).roads, &span, 1, &test_error));
    blow_up(&land);
    pass(land.realm, HOUR);
    EXPECT_OK(lw_voxel_undo(modules_of(land.realm).voxel, &test_error));
    pass(land.realm, HOUR);
    EXPECT(!are_joined(&land));
    lw_realm_destroy(land.realm);
}

TEST(a_whole_line_can_be_a_bridge_and_bad_ones_are_refused)
{
    banks land = two_banks(NULL, 0, 40);
    lw_realm *realm = land.realm, *empty = empty_realm(NULL, 0);
    lw_roads *roads = modules_of(realm).roads;
    static const double places[] = {3000, 0, 1100, 3030, 0, 1100};
    uint64_t nodes[2], dry;
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    EXPECT_OK(lw_roads_add_nodes(roads, places, NULL, 2, nodes, &test_error));
    line.from = nodes[0];
    line.to = nodes[1];
    EXPECT_OK(lw_roads_add_lines(roads, &line, 1, &dry, &test_error));
    uint64_t hash = lw_realm_hash(realm);
    EXPECT_ERROR(lw_realm_add_bridge(realm, dry, 0, &test_error), LW_ERROR_NOT_FOUND, "no river");
    EXPECT_ERROR(lw_realm_add_bridge(realm, dry, 2, &test_error), LW_ERROR_ARGUMENT, "flags");
    EXPECT_ERROR(lw_realm_add_bridge(realm, nodes[0], 0, &test_error), LW_ERROR_NOT_FOUND, "line");
    EXPECT_ERROR(lw_realm_add_bridge(realm, land.line, LW_REALM_WHOLE_LINE, &test_error),
                 LW_ERROR_ARGUMENT, "distance");
    EXPECT_ERROR(lw_realm_add_bridge(empty, dry, 0, &test_error), LW_ERROR_NOT_FOUND, "no ground");
    EXPECT(lw_realm_hash(realm) == hash);

    EXPECT_OK(lw_realm_add_bridge(realm, dry, LW_REALM_WHOLE_LINE, &test_error));
    lw_realm_bridge bridge = only_bridge(realm);
    EXPECT(bridge.nodes[0] == nodes[0] && bridge.nodes[1] == nodes[1]);
    EXPECT_ERROR(lw_realm_add_bridge(realm, bridge.line, 0, &test_error), LW_ERROR_ARGUMENT,
                 "already");
    edit_ball(realm, LW_EDIT_REMOVE, middle_of(realm), 6);
    pass(realm, HOUR);
    EXPECT(lw_roads_circuit(roads, nodes[0]) != lw_roads_circuit(roads, nodes[1]));
    lw_realm_destroy(empty);
    lw_realm_destroy(realm);
}

/* The hours, in so many days, at which a merchant was bound for one town from the other. */
static int hours_of_trade(const banks *land, int days)
{
    const lw_news *news = modules_of(land->realm).news;
    int hours = 0;
    for (int hour = 0; hour < 24 * days; hour++) {
        lw_realm_cargo cargoes[256];
        size_t count = 0;
        pass(land->realm, HOUR);
        EXPECT_OK(lw_realm_list_cargoes(land->realm, cargoes, sizeof *cargoes, 256, &count));
        bool trades = false;
        for (size_t i = 0; i < count; i++) {
            lw_news_subject who;
            EXPECT_OK(lw_news_get_subject(news, cargoes[i].merchant, &who, sizeof who));
            uint64_t home = town_of(land->realm, cargoes[i].town).place;
            trades |= who.destination && who.destination != home;
        }
        hours += trades;
    }
    return hours;
}

TEST(blowing_up_the_only_bridge_stops_trade_and_news)
{
    banks land = bridged(LW_REALM_GROUND, 2000);
    lw_realm *realm = land.realm;
    pass(realm, 200 * DAY);
    EXPECT(hours_of_trade(&land, 30) > 0);
    blow_up(&land);
    pass(realm, HOUR);
    int64_t cut = now(realm);
    pass(realm, 3 * DAY);
    uint64_t item = flag_event(realm, land.towns[0]);
    EXPECT(hours_of_trade(&land, 30) == 0 && !item_known_at(realm, land.towns[1], item).item);
    EXPECT(price_known_at(realm, land.towns[1], land.towns[0], "grain").time <= cut);
    EXPECT(happening_at(realm, LW_REALM_ROAD_CUT, 0).time >= cut);

    EXPECT_OK(lw_voxel_undo(modules_of(realm).voxel, &test_error));
    EXPECT(hours_of_trade(&land, 30) > 0 && item_known_at(realm, land.towns[1], item).item);
    lw_realm_destroy(realm);
}
