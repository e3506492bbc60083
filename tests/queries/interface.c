#include "places.h"

#include <pthread.h>

TEST(bad_queries_are_refused_by_name_and_change_nothing)
{
    place *p = level_place(0, 1);
    lw_error *e = &test_error;
    lw_voxel_hit hits[2] = {{.distance = -1}};
    lw_ray rays[2] = {{{0, 1, 0}, {0, -1, 0}, 5}, {{0, 1, 0}, {0, 0, 0}, 5}};
    EXPECT_ERROR(lw_voxel_cast_rays(p->voxel, rays, 2, 0, hits, e), LW_ERROR_ARGUMENT, "direction");
    EXPECT_ERROR(lw_voxel_cast_rays(p->voxel, rays, 1, 2, hits, e), LW_ERROR_ARGUMENT, "flags");
    EXPECT_ERROR(lw_voxel_cast_rays(p->voxel, rays, 1, 0, NULL, e), LW_ERROR_ARGUMENT, "hits");
    EXPECT_ERROR(lw_voxel_ground_below(p->voxel, rays->origin, 1, INFINITY, 0, hits, e),
                 LW_ERROR_ARGUMENT, "depth");
    lw_sweep shape = {.direction = {1}};
    EXPECT_ERROR(lw_voxel_sweep(p->voxel, &shape, 1, 0, hits, e), LW_ERROR_ARGUMENT, "radius");
    EXPECT(hits[0].distance == -1);

    lw_character two[2] = {{.position = {0, 5, 0}}, {.walk = {NAN}}};
    size_t size = sizeof *two;
    lw_collider thing = {.shape = 3};
    EXPECT_ERROR(lw_voxel_move(p->voxel, NULL, NULL, 0, 1, two, size, 2, e), LW_ERROR_ARGUMENT,
                 "walk");
    EXPECT_ERROR(lw_voxel_move(p->voxel, NULL, NULL, 0, 2, two, size, 1, e), LW_ERROR_ARGUMENT,
                 "seconds");
    EXPECT_ERROR(lw_voxel_move(p->voxel, NULL, NULL, 0, 1, two, 8, 1, e), LW_ERROR_ARGUMENT,
                 "size");
    EXPECT_ERROR(lw_voxel_move(p->voxel, NULL, &thing, 1, 1, two, size, 1, e), LW_ERROR_ARGUMENT,
                 "shape");
    p->build.height = 0.5;
    EXPECT_ERROR(lw_voxel_move(p->voxel, &p->build, NULL, 0, 1, two, size, 1, e), LW_ERROR_ARGUMENT,
                 "height");
    EXPECT(two[0].position[1] == 5);
    leave(p);
}

static int32_t fails_in_time(void *user, const double *positions, size_t count, float *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (float)positions[3 * i + 1];
    return (*(int *)user)-- == 0;
}

TEST(a_callback_that_fails_at_any_moment_leaves_the_character_as_it_was)
{
    int calls, round = 0;
    lw_voxel_desc desc = {sizeof desc, 0, 1, .density = fails_in_time, .user = &calls};
    lw_voxel *voxel;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &voxel, &test_error));
    lw_character who = {.position = {0, -0.1, 0}, .walk = {3}};
    for (lw_status status = LW_ERROR_CALLBACK; status != LW_OK; round++) {
        EXPECT(status == LW_ERROR_CALLBACK && who.position[1] == -0.1);
        calls = round;
        status = lw_voxel_move(voxel, NULL, NULL, 0, FRAME, &who, sizeof who, 1, NULL);
    }
    EXPECT(round > 5 && calls >= 0 && who.position[0] > 0.049);
    lw_voxel_destroy(voxel);
}

typedef struct crowd {
    const place *p;
    lw_character people[8];
} crowd;

static void *move_crowd(void *data)
{
    crowd *c = data;
    lw_voxel_move(c->p->voxel, NULL, NULL, 0, 0.2, c->people, sizeof *c->people, 8, NULL);
    return NULL;
}

THREAD_TEST(threads_that_move_crowds_at_once_agree)
{
    place *p = terrain_place("alpine");
    uint64_t state = 0;
    crowd crowds[3] = {{.p = p}};
    for (int i = 0; i < 8; i++) {
        put_random(p, &state, V(0, 0, 0), 5);
        lwi_vec3_write(crowds[0].people[i].position, to_world(p, draw_point(&state, 3)));
        crowds[0].people[i].walk[0] = 3;
    }
    crowds[1] = crowds[2] = crowds[0];
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, move_crowd, &crowds[0]) == 0);
    move_crowd(&crowds[1]);
    pthread_join(thread, NULL);
    for (int i = 0; i < 8; i++) {
        double x = crowds[0].people[i].position[0];
        EXPECT(x == crowds[1].people[i].position[0] && x != crowds[2].people[i].position[0]);
    }
    leave(p);
}
