/* Flocks, against brute force and against what each rule is for. */
#include "town.h"

#define STEP (SECOND / 20)

static lw_flock_desc usual(void)
{
    lw_flock_desc desc;
    lw_flock_desc_init(&desc, sizeof desc);
    return desc;
}

/* In a cube about `middle`, flying every way. */
static lw_flock_bird *scatter(size_t count, double side, const double middle[3])
{
    lw_flock_bird *birds = test_alloc(count, sizeof *birds);
    for (size_t i = 0; i < 3 * count; i++) {
        birds[i / 3].position[i % 3] = middle[i % 3] + side * (test_chance(1, i) - 0.5);
        birds[i / 3].velocity[i % 3] = 10 * test_chance(2, i) - 5;
    }
    return birds;
}

static lw_flock *release(lw_context *context, lw_flock_desc desc, const lw_flock_bird *birds,
                         size_t count)
{
    lw_flock *flock;
    EXPECT_OK(lw_flock_create(context, &desc, &flock, &test_error));
    EXPECT_OK(lw_flock_add_birds(flock, birds, count, NULL, &test_error));
    return flock;
}

static double length(const double *v)
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static double distance(const double *a, const double *b)
{
    return length((double[]){a[0] - b[0], a[1] - b[1], a[2] - b[2]});
}

/* False if rounding could decide whether some bird is in sight, or much alter a push. */
static bool plain_rules(const lw_flock_desc *desc, const lw_flock_bird *birds, size_t count,
                        const lw_flock_bird *me, double sum[3])
{
    double lure[3] = {0}, seen = 0;
    for (const lw_flock_bird *other = birds; other < birds + count; other++) {
        double d = distance(me->position, other->position), s = desc->spacing;
        if (other == me || d > desc->sight + 0.006)
            continue;
        if (d > desc->sight - 0.006 || d < 0.7)
            return false;
        seen++;
        for (int axis = 0; axis < 3; axis++) {
            double off = other->position[axis] - me->position[axis];
            lure[axis] += desc->cohesion * off +
                          desc->alignment * (other->velocity[axis] - me->velocity[axis]);
            sum[axis] -= desc->separation / 1.5 * fmax(s / d - d / s, 0) * off / d;
        }
    }
    for (int axis = 0; axis < 3; axis++)
        sum[axis] += lure[axis] / fmax(seen, 1);
    return true;
}

/* A lone bird with the same index wavers in the same way, which is taken off. */
static void check_rules(size_t count, double side, double clump_gap)
{
    lw_flock_desc desc = usual();
    desc.acceleration = 1e4;
    desc.min_speed = 0;
    desc.max_speed = 300;
    lw_flock_bird *birds = scatter(count, side, (double[]){-3e6, 5, 70});
    lw_flock_bird *after[2] = {test_alloc(count, sizeof *birds), test_alloc(count, sizeof *birds)};
    for (size_t i = 0; i < count; i++) {
        birds[i].position[i % 3] += (double)(i % 2) * clump_gap;
        after[1][i] = birds[i];
        after[1][i].position[0] = 100.0 * (double)i;
    }
    for (int alone = 0; alone < 2; alone++) {
        lw_flock *flock = release(NULL, desc, alone ? after[1] : birds, count);
        EXPECT_OK(lw_flock_advance(flock, STEP, NULL, NULL, &test_error));
        EXPECT_OK(lw_flock_list_birds(flock, after[alone], count, NULL));
        lw_flock_destroy(flock);
    }
    for (size_t i = 0; i < count; i++)
        memcpy(birds[i].position, after[0][i].position, sizeof birds[i].position);
    size_t checked = 0;
    for (size_t i = 0; i < count; i++) {
        double wanted[3] = {0}, got[3];
        if (!plain_rules(&desc, birds, count, &birds[i], wanted))
            continue;
        for (int axis = 0; axis < 3; axis++)
            got[axis] = (after[0][i].velocity[axis] - after[1][i].velocity[axis]) * 20;
        EXPECT(distance(got, wanted) < 0.25, "bird %zu is off by %g", i, distance(got, wanted));
        checked++;
    }
    EXPECT(checked > count / 20, "%zu", checked);
}

TEST(the_grid_steers_as_brute_force_does)
{
    check_rules(600, 60, 0);
    check_rules(900, 16, 0);      /* More neighbours than a tray holds. */
    check_rules(300, 20, 393216); /* Far clumps that share cells. */
    check_rules(12, 12, 0);
}

static int32_t hills(void *user, const double *positions, size_t count, double *heights)
{
    for (size_t i = 0; i < count; i++, positions += 3)
        heights[i] = *(double *)user + 20 * sin(positions[0] / 40) * cos(positions[2] / 50);
    return 0;
}

TEST(birds_fall_into_line_keep_apart_and_reach_a_goal_clear_of_the_hills)
{
    enum {
        COUNT = 100
    };
    for (uint32_t planet = 0; planet < 2; planet++) {
        /* On the planet they are at the south pole, where up is -Y. */
        double level = planet ? 3000 : 0, up = planet ? -1 : 1,
               goal[3] = {400, up * (level - 40), 0};
        lw_flock_desc desc = usual();
        desc.round = planet;
        lw_flock_bird *birds = scatter(COUNT, 15, (double[]){0, up * (level + 30), 0});
        lw_flock *flock = release(NULL, desc, birds, COUNT);
        EXPECT_OK(lw_flock_set_goal(flock, goal, 30, 3, &test_error));
        for (int64_t time = 0; time <= 60 * SECOND; time += SECOND / 4) {
            EXPECT_OK(lw_flock_advance(flock, time, hills, &level, &test_error));
            EXPECT_OK(lw_flock_list_birds(flock, birds, COUNT, NULL));
            double mean[3] = {0}, ground;
            for (const lw_flock_bird *bird = birds; bird < birds + COUNT; bird++) {
                hills(&level, bird->position, 1, &ground);
                double above = (planet ? length(bird->position) : bird->position[1]) - ground;
                EXPECT(above > 2, "%g m up", above);
                EXPECT(time == 0 || fabs(length(bird->velocity) - 10) < 4.001);
                for (int axis = 0; axis < 3; axis++)
                    mean[axis] += bird->velocity[axis] / length(bird->velocity) / COUNT;
                for (const lw_flock_bird *other = birds; time == 15 * SECOND && other < bird;
                     other++)
                    EXPECT(distance(bird->position, other->position) > 1);
            }
            EXPECT(time != 15 * SECOND || length(mean) > 0.9);
        }
        for (int i = 0; i < COUNT; i++)
            EXPECT(hypot(birds[i].position[0] - goal[0], birds[i].position[2]) < 100);
        lw_flock_destroy(flock);
    }
}

static lw_flock *reload(lw_flock *flock)
{
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_flock_save(flock, archive, "flock", &test_error));
    lw_flock_destroy(flock);
    EXPECT_OK(lw_flock_load(NULL, archive, "flock", &flock, &test_error));
    lw_archive_destroy(archive);
    return flock;
}

THREAD_TEST(a_flock_is_the_same_at_any_level_and_thread_count_and_after_a_save)
{
    enum {
        COUNT = 1100
    };
    uint64_t first = 0;
    double level = -20;
    lw_flock_bird *birds = scatter(COUNT, 25, (double[]){0, 0, 0}),
                  *now = scatter(COUNT, 0, birds->position);
    for (uint32_t simd = LW_SIMD_PLAIN; simd <= LW_SIMD_AVX512; simd++) {
        lw_context *context = test_context(simd, simd);
        if (!context)
            continue;
        lw_flock *flock = release(context, usual(), birds, COUNT);
        EXPECT_OK(lw_flock_list_birds(flock, now, COUNT, NULL));
        EXPECT_OK(lw_flock_remove_birds(flock, &now[7].id, 1, &test_error));
        EXPECT_OK(lw_flock_advance(flock, simd * (int64_t)41000, hills, &level, &test_error));
        flock = simd == LW_SIMD_BASELINE ? reload(flock) : flock;
        EXPECT_OK(lw_flock_advance(flock, 4 * STEP, hills, &level, &test_error));
        first = first ? first : lw_flock_hash(flock);
        EXPECT(lw_flock_hash(flock) == first);
        lw_flock_destroy(flock);
        lw_context_destroy(context);
    }
}

TEST(birds_move_at_their_velocity_between_steps_and_two_at_one_point_part)
{
    lw_flock_bird birds[2] = {{.velocity = {8}}, {.velocity = {8}}}, now[2];
    lw_flock *flock = release(NULL, usual(), birds, 2);
    for (int64_t frame = 1; frame <= 400; frame++) {
        EXPECT_OK(lw_flock_advance(flock, frame * 10000, NULL, NULL, &test_error));
        EXPECT_OK(lw_flock_list_birds(flock, now, 2, NULL));
        EXPECT(fabs(distance(now->position, birds->position) - length(birds->velocity) / 100) <
               1e-9);
        birds[0] = now[0];
    }
    EXPECT(distance(now[0].position, now[1].position) > 1);
    lw_flock_destroy(flock);
}

static int32_t broken_ground(void *user, const double *positions, size_t count, double *heights)
{
    (void)positions;
    for (size_t i = 0; i < count; i++)
        heights[i] = NAN;
    return user != NULL;
}

TEST(bad_input_to_a_flock_is_refused_and_changes_nothing)
{
    lw_flock_desc desc = usual();
    lw_flock_bird *birds = scatter(8, 5, (double[]){0, 0, 0});
    lw_flock *flock = release(NULL, desc, birds, 8), *other = release(NULL, desc, birds, 8);
    birds[1].velocity[2] = NAN;
    EXPECT_ERROR(lw_flock_add_birds(flock, birds, 2, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "birds[1]");
    EXPECT_ERROR(lw_flock_remove_birds(flock, &birds->id, 1, &test_error), LW_ERROR_NOT_FOUND,
                 "ids[0]");
    EXPECT_ERROR(lw_flock_set_goal(flock, birds->position, -1, 1, &test_error), LW_ERROR_ARGUMENT,
                 "radius");
    EXPECT_ERROR(lw_flock_advance(flock, SECOND, broken_ground, flock, &test_error),
                 LW_ERROR_CALLBACK, "ground");
    EXPECT_OK(lw_flock_advance(flock, SECOND, broken_ground, NULL, &test_error));
    EXPECT_OK(lw_flock_advance(other, SECOND, NULL, NULL, &test_error));
    EXPECT(lw_flock_hash(flock) == lw_flock_hash(other));
    lw_flock_destroy(other);
    lw_flock_destroy(flock);
    desc.spacing = 7;
    EXPECT_ERROR(lw_flock_create(NULL, &desc, &flock, &test_error), LW_ERROR_ARGUMENT, "spacing");
}

TEST(a_damaged_save_is_refused_or_is_a_flock_that_flies)
{
    lw_flock_bird *birds = scatter(3, 5, (double[]){0, 0, 0});
    lw_flock *flock = release(NULL, usual(), birds, 3);
    lw_archive *archive;
    lw_archive_section section;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_flock_save(flock, archive, "flock", &test_error));
    EXPECT_OK(lw_archive_find_section(archive, "flock", &section, sizeof section));
    lw_flock_destroy(flock);
    unsigned char *bytes = test_alloc((size_t)section.size, 1);
    section.bytes = memcpy(bytes, section.bytes, (size_t)section.size);
    for (size_t bit = 0; bit < 8 * section.size; bit += 3) {
        bytes[bit / 8] ^= 1 << bit % 8;
        EXPECT_OK(lwi_archive_store(archive, "changed", "FLOK", 1, write_section, &section, NULL));
        bytes[bit / 8] ^= 1 << bit % 8;
        lw_status status = lw_flock_load(NULL, archive, "changed", &flock, NULL);
        lw_flock_info info;
        EXPECT(status == LW_OK || status == LW_ERROR_DAMAGED);
        if (lw_flock_get_info(flock, &info, sizeof info) == LW_OK &&
            lw_flock_advance(flock, info.time + 2 * STEP, NULL, NULL, NULL) == LW_OK) {
            EXPECT_OK(lw_flock_list_birds(flock, birds, 3, NULL));
            EXPECT(isfinite(length(birds[1].position) + length(birds[1].velocity)));
        }
        lw_flock_destroy(flock);
    }
    lw_archive_destroy(archive);
}
