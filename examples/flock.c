/* Birds find one another, and wheel about a hilltop without touching it. */
#include <math.h>
#include <stdio.h>
#include <world/ai.h>

enum {
    BIRDS = 500
};

static double hill(const double *position)
{
    return 60 / (1 + (position[0] * position[0] + position[2] * position[2]) / 5000);
}

/* A game would ask its terrain here, for all the positions at once. */
static int32_t ground(void *user, const double *positions, size_t count, double *heights)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        heights[i] = hill(positions + 3 * i);
    return 0;
}

static void describe(int seconds, const lw_flock_bird *birds)
{
    double lowest = INFINITY, distance = 0;
    for (const lw_flock_bird *bird = birds; bird < birds + BIRDS; bird++) {
        lowest = fmin(lowest, bird->position[1] - hill(bird->position));
        distance += hypot(bird->position[0], bird->position[2]) / BIRDS;
    }
    printf("%2d s: %3.0f m from the hilltop, and the lowest bird is %4.1f m up\n", seconds,
           distance, lowest);
}

int main(void)
{
    static lw_flock_bird birds[BIRDS];
    for (uint64_t i = 0; i < BIRDS; i++) {
        for (int axis = 0; axis < 3; axis++)
            birds[i].position[axis] = (double)(lw_random(1, axis, i) % 4000) / 100 + 15;
        birds[i].position[0] -= 300;
    }

    lw_error error;
    lw_flock *flock;
    lw_status status = lw_flock_create(NULL, NULL, &flock, &error);
    if (status == LW_OK)
        status = lw_flock_add_birds(flock, birds, BIRDS, NULL, &error);
    if (status == LW_OK)
        status = lw_flock_set_goal(flock, (double[]){0, 70, 0}, 50, 3, &error);
    for (int seconds = 10; seconds <= 60 && status == LW_OK; seconds += 10) {
        status = lw_flock_advance(flock, seconds * (int64_t)1000000, ground, NULL, &error);
        if (status == LW_OK && lw_flock_list_birds(flock, birds, BIRDS, NULL) == LW_OK)
            describe(seconds, birds);
    }
    if (status != LW_OK)
        fprintf(stderr, "%s\n", error.message);
    lw_flock_destroy(flock);
    return status != LW_OK;
}
