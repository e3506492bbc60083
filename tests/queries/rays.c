#include "places.h"

TEST(rays_meet_a_ball_where_geometry_says_at_any_scale_of_density)
{
    const char *texts[] = {"sqrt(x*x + y*y + z*z) - 5", "1000 * (x*x + y*y + z*z - 25)",
                           "0.0001 * (x*x + y*y + z*z - 25)"};
    for (uint64_t k = 0, state = 0; k < 3; k++) {
        place *p = formula_place(texts[k], 1);
        for (int i = 0; i < 100; i++) {
            lwi_vec3 from = lwi_scale(lwi_unit(draw_point(&state, 1)), 300);
            lwi_vec3 way = lwi_unit(lwi_sub(draw_point(&state, 5), from));
            double along = -lwi_dot(from, way), square = 25 - (90000 - along * along);
            lw_voxel_hit hit = shoot(p, from, way, 1000);
            if (fabs(square) < 0.01)
                continue;
            EXPECT(hit.kind == (square > 0 ? LW_HIT_SURFACE : LW_HIT_NOTHING));
            EXPECT(fabs(hit.distance - (square > 0 ? along - sqrt(square) : 1000)) < 0.0011);
            lwi_vec3 at = lwi_vec3_read(hit.position);
            EXPECT(square < 0 ||
                   (!is_solid(p, at) && lwi_dot(lwi_vec3_read(hit.normal), lwi_unit(at)) > 0.9999));
        }
        leave(p);
    }
}

static void expect_brute_force_agrees(const place *p, lwi_vec3 from, lwi_vec3 way, double length,
                                      double thickest_missed)
{
    enum {
        MOST = 2048
    };
    static double positions[MOST][3];
    static float densities[MOST];
    lw_voxel_hit hit = shoot(p, from, way, length);
    EXPECT((hit.kind == LW_HIT_INSIDE) == is_solid(p, from));
    if (hit.kind == LW_HIT_SURFACE) {
        lwi_vec3 at = lwi_vec3_read(hit.position);
        EXPECT(!is_solid(p, at) && capsule_is_solid(p, at, at, 0.002, 256));
    }
    size_t count = (size_t)(hit.distance / 0.05), run = 0;
    for (size_t i = 0; i < count; i++)
        lwi_vec3_write(positions[i], lwi_along(from, way, 0.05 * (double)i));
    EXPECT(!lw_voxel_sample(p->voxel, (double *)positions, count, densities, NULL, NULL));
    for (size_t i = 0; i < count; i++) {
        run = densities[i] < 0 ? run + 1 : 0;
        EXPECT(0.05 * (double)run <= thickest_missed, "missed solid %g m along", 0.05 * (double)i);
    }
}

static void shoot_over_terrains(int rays)
{
    const char *types[] = {"alpine", "desert", "old_world", "volcanic", "ice", "coast"};
    for (uint64_t k = 0, state = 0; k < LWI_COUNT(types); k++) {
        place *p = terrain_place(types[k]);
        for (int i = 0; i < rays; i++) {
            lwi_vec3 from = draw_point(&state, 5000), way = draw_point(&state, 1);
            EXPECT(!lw_terrain_heights(p->terrain, (double[]){from.x, 0, from.z}, 1, 1, &from.y));
            from.y += 1.7, way.y *= 0.2;
            expect_brute_force_agrees(p, from, lwi_unit(way), 100, 0.5);
        }
        leave(p);
    }
}

TEST(rays_over_terrain_agree_with_brute_force)
{
    shoot_over_terrains(20);
}

LONG_TEST(many_rays_over_terrain_agree_with_brute_force)
{
    shoot_over_terrains(3000);
}

TEST(rays_among_edits_miss_no_corner)
{
    for (uint64_t k = 0, state = 0; k < 3; k++) {
        place *p = level_place(WORLDS[k], 1);
        for (int i = 0; i < 25; i++)
            put_random(p, &state, V(0, 0, 0), 12);
        for (int i = 0; i < 150; i++) {
            lwi_vec3 from = to_world(p, draw_point(&state, 15));
            lwi_vec3 way = lwi_unit(lwi_sub(to_world(p, draw_point(&state, 8)), from));
            expect_brute_force_agrees(p, from, way, 40, 0.05);
        }
        leave(p);
    }
}

static int32_t sudden_wall(void *user, const double *positions, size_t count, float *out)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        out[i] = fabs(positions[3 * i] - 20.25) < 0.25 ? -1 : 1000;
    return 0;
}

/* Each has its near face at x = 20. */
static place *thin_wall(int kind)
{
    static float samples[40 * 2 * 2];
    if (kind == 0)
        return formula_place("min(1, 500 * (abs(x - 20.25) - 0.25))", 1);
    place *p = level_place(0, 1);
    p->origin.y = kind == 1 ? 500 : 0;
    if (kind == 1) {
        put_box(p, LW_EDIT_ADD, V(20, -40, -40), V(20.5, 40, 40));
        return p;
    }
    lw_voxel_desc desc = {.size = sizeof desc, .voxel_size = 1, .density = sudden_wall};
    if (kind == 3) {
        for (int i = 0; i < 160; i++)
            samples[i] = i % 40 == 20 ? -1 : 3;
        desc = (lw_voxel_desc){sizeof desc, 0, 1, .sample_count = {40, 2, 2}, .samples = samples};
        p->origin.x = -0.25;
    }
    lw_voxel_destroy(p->voxel);
    EXPECT_OK(lw_voxel_create(NULL, &desc, &p->voxel, &test_error));
    return p;
}

TEST(a_wall_of_half_a_voxel_stops_everything_in_any_source)
{
    uint64_t state = 0;
    for (int kind = 0; kind < 4; kind++) {
        place *p = thin_wall(kind);
        p->build.gravity = 0;
        for (int i = 0; i < 8; i++) {
            lwi_vec3 own = lwi_add(draw_point(&state, 3), V(12, 0, 0)), from = to_world(p, own);
            lwi_vec3 way = lwi_unit(lwi_add(draw_point(&state, 0.6), V(1, 0, 0)));
            EXPECT(fabs(shoot(p, from, way, 60).distance * way.x + own.x - 20) < 0.002, "%d", kind);
            double radius = i % 2 ? 0.02 : 0.6;
            lw_voxel_hit hit = sweep(p, from, lwi_add(from, V(0, i % 3, 0)), radius, way, 60);
            double gap = 20 - own.x - hit.distance * way.x - radius;
            EXPECT(fabs(gap) < (kind % 2 ? 0.002 : 0.06), "%d: %g", kind, gap);
            lw_character who = {.position = {from.x, from.y, from.z}};
            walk(p, &who, lwi_scale(way, 100), 12);
            EXPECT(fabs(to_own(p, who.position).x - 19.65) < 0.06, "%d", kind);
        }
        leave(p);
    }
}

TEST(the_ground_below_is_found_on_each_floor_and_in_a_cave)
{
    for (int k = 0; k < 3; k++) {
        place *p = level_place(WORLDS[k], 1);
        put_box(p, LW_EDIT_ADD, V(-3, 3, -3), V(0, 3.5, 3));
        put_box(p, LW_EDIT_ADD, V(0, 3, -3), V(3, 3.5, 3));
        put(p, LW_EDIT_REMOVE, LW_BRUSH_SPHERE, V(0, -10, 0), V(4, 4, 4), NULL);
        const double from[] = {50, 2, -8, -3, 200}, found[] = {3.5, 0, -14, -3};
        double positions[5][3];
        lw_voxel_hit hits[5];
        for (int i = 0; i < 5; i++)
            lwi_vec3_write(positions[i], to_world(p, V(0, from[i], 0)));
        EXPECT_OK(lw_voxel_ground_below(p->voxel, (double *)positions, 5, 100, LW_QUERY_MATERIALS,
                                        hits, &test_error));
        for (int i = 0; i < 4; i++) {
            EXPECT(hits[i].kind == (i < 3 ? LW_HIT_SURFACE : LW_HIT_INSIDE));
            EXPECT(fabs(to_own(p, hits[i].position).y - found[i]) < 0.002);
            EXPECT(unturned(p->turn, lwi_vec3_read(hits[i].normal)).y > 0.999, "%d", i);
            EXPECT(hits[i].mix.material[0] == (i ? 0 : 7));
        }
        EXPECT(hits[4].kind == LW_HIT_NOTHING && hits[4].distance == 100);
        leave(p);
    }
}
