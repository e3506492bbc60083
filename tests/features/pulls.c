/* What the terrain is told: the same in any batch, continuous, and within its bounds. */
#include "worlds.h"

#define BATCH 200

static lwi_pull pull_at(const world *w, lwi_vec3 at, double resolution)
{
    lwi_pull pull = {0, 0, LWI_NO_FLOOR};
    lwi_features_pull(w->features, &at, 1, resolution, &pull);
    return pull;
}

static void lay_overlays(world *w)
{
    for (uint32_t i = 0; i < 60; i++) {
        double size;
        lwi_vec3 points[5] = {by_the_water(w, lwi_draw(5, i), &size)};
        size = LWI_MIN(size, 200);
        for (int k = 1; k < 5; k++)
            points[k] = scattered(w, points[k - 1], 8 * size, lwi_draw(i, k));
        lw_overlay_desc desc;
        lw_overlay_desc_init(&desc, sizeof desc);
        char name[] = {(char)('0' + i), 0};
        desc.name = name;
        desc.shape = i & 1;
        desc.flags = LW_OVERLAY_LEVEL;
        desc.points = &points->x;
        desc.point_count = 5;
        desc.width = desc.shoulder = desc.smoothing = size;
        EXPECT_OK(lw_terrain_set_overlays(w->terrain, &desc, 1, NULL, &test_error));
    }
}

static void check_batches(const world *w)
{
    for (uint32_t i = 0; i < 40; i++) {
        double size;
        lwi_vec3 centre = by_the_water(w, lwi_draw(5, i), &size), points[BATCH];
        double resolution = i % 3 * size, reach = size * (1u << i % 14);
        for (uint32_t k = 0; k < BATCH; k++)
            points[k] = scattered(w, centre, k & 1 ? reach : 3 * size, lwi_draw(i, k));
        lwi_pull pulls[BATCH];
        bool reached = lwi_features_pull(w->features, points, BATCH, resolution, pulls);
        for (uint32_t k = 0; k < BATCH; k++) {
            lwi_pull alone = pull_at(w, points[k], resolution);
            lwi_pull in_batch = reached ? pulls[k] : (lwi_pull){0, 0, LWI_NO_FLOOR};
            EXPECT(alone.altitude == in_batch.altitude && alone.weight == in_batch.weight &&
                       alone.floor == in_batch.floor,
                   "%s: batch %u, point %u", w->name, i, k);
        }
    }
}

/* Gives the mean of how far the altitude's bounds lie beyond its samples, in the ball's radii. */
static double check_bounds(const world *w, uint32_t balls)
{
    double looseness = 0;
    uint32_t measured = 0;
    for (uint32_t i = 0; i < balls; i++) {
        double size;
        lwi_vec3 centre = by_the_water(w, lwi_draw(5, i / 3), &size), points[BATCH];
        centre = scattered(w, centre, size * (1u << lwi_below(6, i, 7)), lwi_draw(6, i));
        double reach = size * (1u << lwi_below(7, i, 10)) / 8, coarsest = i % 4 * size;
        lwi_pull least = {0, 0, LWI_NO_FLOOR}, most = least, pulls[BATCH];
        lwi_features_bounds(w->features, centre, reach, coarsest, &least, &most);
        for (uint32_t k = 0; k < BATCH; k++) {
            double angle = 2 * LWI_PI * lwi_uniform(i, k), out = reach * sqrt((k + 0.9) / BATCH);
            points[k] = moved(w, centre, out * lwi_cos(angle), out * lwi_sin(angle));
        }
        if (!lwi_features_pull(w->features, points, BATCH, i % 3 * coarsest / 2, pulls))
            continue;
        lwi_span seen = lwi_no_span();
        for (const lwi_pull *p = pulls; p < pulls + BATCH; p++) {
            EXPECT(p->weight >= least.weight && p->weight <= most.weight,
                   "%s: ball %u: weight %g, not %g to %g", w->name, i, p->weight, least.weight,
                   most.weight);
            EXPECT(p->floor >= least.floor && p->floor <= most.floor,
                   "%s: ball %u: floor %g, not %g to %g", w->name, i, p->floor, least.floor,
                   most.floor);
            if (p->weight == 0)
                continue;
            EXPECT(p->altitude >= least.altitude && p->altitude <= most.altitude,
                   "%s: ball %u: altitude %g, not %g to %g", w->name, i, p->altitude,
                   least.altitude, most.altitude);
            seen = lwi_span_join(seen, (lwi_span){p->altitude, p->altitude});
        }
        if (seen.low <= seen.high) {
            looseness +=
                LWI_MIN((most.altitude - least.altitude - (seen.high - seen.low)) / reach, 5);
            measured++;
        }
    }
    return looseness / measured;
}

/* The ground that a pull would make of a plain at `base`. */
static double ground_of(lwi_pull pull, double base)
{
    return LWI_MAX(lwi_lerp(base, pull.altitude, pull.weight), pull.floor);
}

/* Halves the range, of places or of resolutions, toward the greater change. A jump would remain. */
static void check_no_jump(const world *w, lwi_vec3 from, lwi_vec3 to, double fine, double coarse)
{
    lwi_pull start = pull_at(w, from, fine);
    double base = start.altitude - 10, first = ground_of(start, base);
    double last = ground_of(pull_at(w, to, coarse), base);
    for (int i = 0; i < 28 && start.weight > 0; i++) {
        lwi_vec3 at = lwi_datum_foot(w->datum, lwi_scale(lwi_add(from, to), 0.5));
        double resolution = (fine + coarse) / 2,
               middle = ground_of(pull_at(w, at, resolution), base);
        bool lower = fabs(middle - first) > fabs(last - middle);
        *(lower ? &to : &from) = at;
        *(lower ? &coarse : &fine) = resolution;
        *(lower ? &last : &first) = middle;
    }
    EXPECT(start.weight == 0 || fabs(last - first) < 0.03, "%s: a jump of %g at %.2f %.2f %.2f, %g",
           w->name, last - first, from.x, from.y, from.z, fine);
}

static void check_continuity(const world *w, uint32_t tries)
{
    for (uint32_t i = 0; i < tries; i++) {
        double size;
        lwi_vec3 at = by_the_water(w, lwi_draw(5, i), &size);
        check_no_jump(w, at, scattered(w, at, size * (1u << i % 8), i), 0, 0);
        check_no_jump(w, at, at, 0, size * (1u << i % 12));
        lwi_pull gone;
        EXPECT(!lwi_features_pull(w->features, &at, 1, 1e8, &gone) ||
               (gone.weight == 0 && gone.floor == LWI_NO_FLOOR));
    }
}

static void check_pulls(uint64_t seed, uint32_t scale, uint32_t effort)
{
    for (world_kind kind = 0; kind < WORLD_KINDS; kind++) {
        world w = make_world(kind, seed, scale);
        lay_overlays(&w);
        check_batches(&w);
        double looseness = check_bounds(&w, 4 * effort);
        EXPECT(looseness < 0.7, "%s: %g", w.name, looseness);
        check_continuity(&w, effort);
        free_world(&w);
    }
}

TEST(pulls_are_continuous_bounded_and_the_same_in_any_batch)
{
    check_pulls(1, 1, 200);
}

LONG_TEST(pulls_hold_on_larger_worlds)
{
    check_pulls(2, 3, 5000);
}

static void write_features(lwi_writer *writer, const void *features)
{
    lwi_features_write(writer, features);
}

TEST(a_damaged_save_is_refused_or_gives_finite_ground)
{
    world w = make_world(HEIGHTMAP, 1, 1);
    lay_overlays(&w);
    lw_archive *archive = NULL;
    lwi_reader whole;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lwi_archive_store(archive, "f", "FEAT", 1, write_features, w.features, &test_error));
    EXPECT_OK(lwi_archive_open(archive, "f", "FEAT", 1, &whole, &test_error));
    unsigned char *bytes = test_alloc(whole.left + 4, 1);
    uint32_t refused = 0, size = (uint32_t)whole.left;
    for (uint32_t i = 0; i < 200; i++) {
        memcpy(bytes, whole.at, size);
        bytes[lwi_below(9, i, i % 4 ? size : 64) | 3] = i & 1 ? 0xff : 0x7e;
        lwi_reader reader = {bytes, i % 10 ? size : size / 200 * i, "f", 1, false};
        lwi_features *features = NULL;
        refused += lwi_features_read(NULL, &reader, &features, &test_error) == LW_ERROR_DAMAGED;
        for (uint32_t k = 0; features && k < 100; k++) {
            double across;
            lwi_vec3 at = by_the_water(&w, k, &across);
            lwi_pull pull = {0, 0, 0};
            lwi_features_pull(features, &at, 1, 0, &pull);
            EXPECT(isfinite(pull.altitude + pull.weight + pull.floor), "damage %u", i);
        }
        lwi_features_destroy(features);
    }
    EXPECT(refused > 100, "%u", refused);
    lw_archive_destroy(archive);
    free_world(&w);
}
