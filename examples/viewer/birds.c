/* A flock that keeps the eye company. It is the viewer's own, and no part of the world. */
#include "scenery.h"

#define BIRDS 90
#define CEILING 1500.0    /* metres above the ground from which they cannot be seen */
#define LEFT_BEHIND 900.0 /* metres, at which another flock is started */
#define WHEEL 110.0       /* metres: the radius of the circuit that they fly */
#define LAP_SECONDS 75.0
#define CRUISE 42.0 /* metres above the ground */

struct birds {
    const realm *realm;
    lw_flock *flock;
    lw_flock_bird all[BIRDS];
    size_t count;
    double seconds;
    instances copies;
    model figure;
    const program *program;
};

birds *birds_create(void)
{
    birds *b = zeros(1, sizeof *b);
    b->figure = figure_of_bird();
    b->program = program_load("figure", true);
    return b;
}

void birds_destroy(birds *b)
{
    lw_flock_destroy(b->flock);
    free(b->copies.items);
    free(b);
}

static int32_t find_ground(void *user, const double *places, size_t count, double *heights)
{
    const realm *r = ((const birds *)user)->realm;
    lw_status status = lw_terrain_heights(r->has.terrain, places, count, 8, heights);
    for (size_t i = 0; i < count && status == LW_OK; i++)
        heights[i] = r->info.radius + greater(heights[i], 0);
    return status;
}

static vec goal_of(const moment *m)
{
    compass c = realm_compass(m->realm, m->eye);
    vec out = compass_direction(c, 2 * HALF_TURN * m->seconds / LAP_SECONDS, 0);
    vec ahead = vec_step(m->eye, vec_across(m->forward, c.up), 1.3 * WHEEL);
    return vec_step(realm_surface(m->realm, vec_step(ahead, out, WHEEL / 2)), c.up, CRUISE);
}

static void hatch(birds *b, const moment *m, vec goal)
{
    lw_flock_desc desc;
    lw_flock_desc_init(&desc, sizeof desc);
    desc.round = m->realm->info.radius > 0;
    desc.time = (int64_t)(m->seconds * MICROSECONDS);
    desc.step = 16000;
    desc.ground_interval = 16;
    desc.clearance = 28;
    desc.sight = 9;
    desc.spacing = 4.5;
    MUST(lw_flock_create(m->realm->context, &desc, &b->flock, &error));
    compass c = realm_compass(m->realm, goal);
    for (uint64_t i = 0; i < BIRDS; i++) {
        vec out = compass_direction(c, 2 * HALF_TURN * chance(i, 0), 0.7 * chance(i, 1) - 0.35);
        vec_put(b->all[i].position, vec_step(goal, out, 35 * sqrt(chance(i, 2))));
        vec_put(b->all[i].velocity, vec_scale(compass_direction(c, 1 + chance(i, 3), 0), 9));
    }
    MUST(lw_flock_add_birds(b->flock, b->all, BIRDS, NULL, &error));
}

void birds_update(birds *b, const moment *m, bool flying)
{
    bool wanted = flying && m->height < CEILING;
    vec goal = goal_of(m);
    if (!wanted || vec_distance(vec_at(b->all[0].position), goal) > LEFT_BEHIND ||
        m->seconds > b->seconds + LAP_SECONDS) {
        lw_flock_destroy(b->flock);
        b->flock = NULL;
        b->count = 0;
    }
    b->realm = m->realm;
    b->seconds = m->seconds;
    if (!wanted)
        return;
    if (!b->flock)
        hatch(b, m, goal);
    MUST(lw_flock_set_goal(b->flock, XYZ(goal), WHEEL / 2, 4, &error));
    MUST(lw_flock_advance(b->flock, (int64_t)(m->seconds * MICROSECONDS), find_ground, b, &error));
    MUST(lw_flock_list_birds(b->flock, b->all, BIRDS, &b->count));
}

void birds_draw(birds *b, const sight *s)
{
    b->copies.count = 0;
    for (size_t i = 0; i < b->count; i++) {
        vec position = vec_at(b->all[i].position);
        double beat = b->seconds * (2.5 + chance(i, 4)) + chance(i, 5);
        instance copy = {.scale = 1.3f, .traits = {(float)(beat - floor(beat))}};
        vec_put_floats(copy.position, vec_sub(position, s->eye));
        instance_face(&copy, vec_at(b->all[i].velocity), realm_compass(b->realm, position).up);
        PUSH(b->copies) = copy;
    }
    program_use(b->program, s->beam > 0);
    model_draw_copies(&b->figure, GL_TRIANGLES, &b->copies);
}
